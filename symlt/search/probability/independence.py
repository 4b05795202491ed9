"""Independence and identical distribution: the expectation of a product is the product of the expectations."""

from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, total
from symlt.search.context import Context
from symlt.search.logic import chain, combine, conjoin, lhs, reflexive, rhs, split, symmetric, transport, use
from symlt.search.normal import equal
from symlt.search.probability.events import form, ranged
from symlt.search.probability.instances import informed
from symlt.search.probability.integrability import integrable
from symlt.search.probability.outcomes import (
    W,
    always,
    body_of,
    exponent,
    function,
    indices,
    is_indicator,
    is_random,
    mean,
    random_parts,
    stated,
)
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import apply, plainly
from symlt.terms.build import FALSE, ONE, eq, exp, integer, ne
from symlt.terms.random import for_each, listed
from symlt.terms.term import Term, fresh, lam, make, num, replace

Both = tuple[Theorem, Theorem]  # that an expectation exists, and its value


def expressed(ctx: Context, t: Term, source: Term) -> tuple[Term, Theorem] | None:
    """A function h, and t = h(source)."""
    x = fresh("x·", t, source)
    if not is_random(plain := replace(t, {source: x})):
        return lam(x, plain), reflexive(t)
    same = form(ctx, source)
    parts = dict(random_parts(polynomial(rhs(same))))
    shift = parts.pop((), num(0))
    if len(parts) != 1 or next(iter(parts.values())).op != "num":
        return None
    ((monomial, slope),) = parts.items()
    inner, target = monomial_term(monomial), form(ctx, t)
    if is_random(plain := replace(rhs(target), {inner: (x - shift) / slope})):
        return None
    solved = combine(eq(inner, (source - shift) / slope), (-1 / slope, same))
    return lam(x, plain), chain(target, rules.congruence(rhs(target), lam(x, plain)(source), (solved,)))


def determined(ctx: Context, t: Term, source: Term) -> Theorem | None:
    found = expressed(ctx, t, source)
    return found and use("determined_intro", always(found[1]), f=function(t), g=function(source), h=found[0])


def restated(space: Term, t: Term, both: Both, equation: Theorem | None = None) -> Both:
    """What is known of a variable, for `t`. It is the same polynomial, unless an equation from `t` says why."""
    other = body_of(both[0].statement)
    if other is t:
        return both
    equation = equation or combine(eq(t, other))
    same = use("expect_equal", always(equation), S=space, f=function(t), g=function(other))
    return use("integrable_equal", both[0], always(symmetric(equation)), g=function(t)), chain(same, both[1])


def factorised(ctx: Context, space: Term, monomial: Monomial) -> Both | None:
    t = monomial_term(monomial)
    for fact in stated(ctx, space, "independent", "mutually_independent"):
        if fact.statement.op == "independent":
            found = _of_pair(ctx, fact, monomial)
        else:
            found = _of_members(ctx, fact, monomial)
            if found is None and (whole := _of_range(ctx, fact, monomial)):
                return whole
        if found:
            return restated(space, t, found)
    return None


def narrowed(ctx: Context, fact: Theorem, x: Term, y: Term) -> Theorem | None:
    """That x and y are independent, as functions of two independent variables."""
    f, g = (side(W) for side in fact.statement.args[1:])
    for _ in range(2):
        first = determined(ctx, x, f)
        second = first and determined(ctx, y, g)
        if first and second:
            return use("independent_function", use("independent_function", fact, first), second)
        if not (swap := determined(ctx, f, f)):
            return None
        fact, f, g = use("independent_function", fact, swap), g, f
    return None


def _of_pair(ctx: Context, fact: Theorem, monomial: Monomial) -> Both | None:
    space = fact.statement.args[0]
    for side in fact.statement.args[1:] if len(set(monomial)) > 1 else ():
        chosen = tuple([atom for atom in monomial if expressed(ctx, atom, side(W))])
        x, y = monomial_term(chosen), monomial_term(tuple([atom for atom in monomial if atom not in chosen]))
        if x is not ONE and y is not ONE and (pair := narrowed(ctx, fact, x, y)):
            first, second = integrable(ctx, space, x), integrable(ctx, space, y)
            if first and second:
                exists, value = split(use("independent_product", pair, first, second))
                return exists, value
    return None


class Member(NamedTuple):
    place: Term
    inside: list[Theorem]  # the index is an integer of the range
    determined: Theorem


def member(ctx: Context, family: Term, t: Term) -> Member | None:
    """The member of an independent family of which `t` is a function."""
    _, table, low, high = family.args
    for j in [num(n + 1) for n in range(len(listed(family) or ()))] or indices(t):
        if (found := determined(ctx, t, table(j, W))) and (inside := plainly(ctx, integer(j), low <= j, j <= high)):
            return Member(j, inside, found)
    return None


def _of_members(ctx: Context, fact: Theorem, monomial: Monomial) -> Both | None:
    space, table, low, high = fact.statement.args
    groups: dict[Term, list[Term]] = {}
    for atom in monomial if len(set(monomial)) > 1 else ():
        found = member(ctx, fact.statement, atom)
        if found is None:
            return None
        groups.setdefault(found.place, []).append(atom)
    if len(groups) < 2:
        return None
    built = use("built_from_none", S=space, F=table, a=low, b=high)
    exists, value = split(use("expect_constant", S=space, c=1))
    earlier: list[Term] = []
    for j, atoms in groups.items():
        factor = monomial_term(tuple(atoms))
        found, new = member(ctx, fact.statement, factor), _differs(ctx, j, earlier)
        each = new and integrable(ctx, space, factor)
        if not (found and new and each):
            return None
        built, exists, step = split(use("built_from_more", fact, built, *found.inside, new, found.determined, each))
        value = transport(eq(lhs(step), rhs(value) * mean(space, factor)), step, value)
        earlier.append(j)
    return exists, value


def _differs(ctx: Context, j: Term, earlier: list[Term]) -> Theorem | None:
    """not (j = iₙ or … or j = i₁ or False)"""
    result = rules.discharge(FALSE, rules.assume(FALSE))
    for i in earlier:
        found = ctx.quick(ne(j, i))
        if found is None:
            return None
        either = make("or", eq(j, i), lhs(result))
        result = rules.discharge(either, use("or_elim", rules.assume(either), found, result))
    return result


def as_product(ctx: Context, monomial: Monomial) -> Theorem | None:
    """A monomial as a product over a range: exp Σ is Π exp, and "each member is so" is a product of indicators."""
    t = monomial_term(monomial)
    if t.op == "product":
        return reflexive(t)
    if is_indicator(t) and t.args[0].op == "forall" and (found := ranged(ctx, t.args[0])):
        k, low, high, body = found
        whole = for_each(k, low, high, body) is t.args[0]
        return use("indicator_every", A=lam(k, body), a=low, b=high) if whole else None
    power = exponent(monomial)
    joined = power and as_sum(ctx, power)
    same = joined and equal(ctx, t, exp(joined))
    return chain(same, apply("exp_of_sum", joined)) if joined and same else None


def as_sum(ctx: Context, t: Term) -> Term | None:
    """One sum for a combination of random sums over the same range."""
    parts = random_parts(polynomial(t))
    if not parts or any(len(m) != 1 or m[0].op != "sum" or m[0].args[1:] != parts[0][0][0].args[1:] for m, _ in parts):
        return None
    k = ctx.fresh("κ", t)
    return make("sum", lam(k, total([c * m[0].args[0](k) for m, c in parts])), *parts[0][0][0].args[1:])


def _of_range(ctx: Context, fact: Theorem, monomial: Monomial) -> Both | None:
    same = as_product(ctx, monomial)
    found = same and of_product(ctx, fact, rhs(same))
    return restated(fact.statement.args[0], lhs(same), found, same) if same and found else None


def of_product(ctx: Context, fact: Theorem, t: Term) -> Both | None:
    """E[Π Gₖ] = Π E[Gₖ]"""
    space = fact.statement.args[0]
    at = index(ctx, t)
    factor = t.args[0](at.k)
    table = lam(at.k, function(factor))
    family = subfamily(ctx, fact, make("mutually_independent", space, table, *t.args[1:]))
    each = family and integrable(at.ctx, space, factor)
    itself = determined(at.ctx, factor, factor)
    if not (family and each and itself):
        return None
    exists, value = split(use("family_product", family, at.always(conjoin(itself, each)), G=table))
    return exists, value


def subfamily(ctx: Context, fact: Theorem, goal: Term) -> Theorem | None:
    """Functions of some of the members are independent."""
    if goal is fact.statement:
        return fact
    _, table, low, high = goal.args
    k = fresh("k", goal)
    at = index(ctx, make("sum", lam(k, table(k, W)), low, high), fact.statement)
    inside = plainly(at.ctx, fact.statement.args[2] <= at.k, at.k <= fact.statement.args[3])
    each = inside and determined(informed(at.ctx, table(at.k, W)), table(at.k, W), fact.statement.args[1](at.k, W))
    if not (inside and each):
        return None
    return use("family_function", fact, at.always(conjoin(*inside, each)), G=table, c=low, d=high)


def transferred(ctx: Context, space: Term, monomial: Monomial) -> Both | None:
    """A function of one variable has the expectation of that function of the first variable with its law."""
    t = monomial_term(monomial)
    for fact in stated(ctx, space, "same_law"):
        if fact.statement.args[1] is fact.statement.args[2]:
            continue
        found = expressed(ctx, t, body_of(fact.statement))
        other = found and integrable(ctx, space, found[0](fact.statement.args[2](W)))
        if found and other:
            exists, value = split(use("same_law_expect", fact, other, h=found[0]))
            return restated(space, t, (exists, value), found[1])
    return None


def returned(law: Theorem, exists: Theorem) -> Theorem | None:
    """If a function of one variable is integrable, so is that function of the first variable with its law."""
    t, x = body_of(exists.statement), body_of(law.statement)
    y = fresh("x·", t)
    if law.statement.args[1] is law.statement.args[2] or is_random(plain := replace(t, {x: y})) or y not in plain.free:
        return None
    return use("and_left", use("same_law_expect", use("same_law_symmetric", law), exists, h=lam(y, plain)))


def by_independence(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Goals that say variables are independent, or have one law."""
    space, inner = goal.args[0], informed(ctx, goal)
    if goal.op == "same_law":
        swapped = inner.known.get(make("same_law", space, goal.args[2], goal.args[1]))
        return inner.known.get(goal) or (swapped and use("same_law_symmetric", swapped))
    for fact in stated(inner, space, "independent", "mutually_independent"):
        found = None
        if goal.op == "mutually_independent":
            found = subfamily(inner, fact, goal) if fact.statement.op == goal.op else None
        elif pair := _pair(inner, fact, goal.args[1](W), goal.args[2](W)):
            found = narrowed(inner, pair, goal.args[1](W), goal.args[2](W))
        if found:
            return found
    return None


def _pair(ctx: Context, fact: Theorem, x: Term, y: Term) -> Theorem | None:
    if fact.statement.op == "independent":
        return fact
    first, second = member(ctx, fact.statement, x), member(ctx, fact.statement, y)
    distinct = first and second and ctx.quick(ne(first.place, second.place))
    return use("family_pair", fact, *first.inside, *second.inside, distinct) if first and second and distinct else None
