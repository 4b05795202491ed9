"""The normal form of an expectation.

By linearity it is a combination of expectations of monomials. Each of those is then worked out, where it can be, from
an equation among the facts, a named law, independence, or another variable of the same law.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term
from symlt.search.context import Context, load
from symlt.search.logic import cases, chain, combine, lhs, restate, rhs, split, symmetric, use
from symlt.search.normal import normal
from symlt.search.probability import equations, independence, laws
from symlt.search.probability.equations import focused
from symlt.search.probability.events import form
from symlt.search.probability.integrability import integrable, split_integrable
from symlt.search.probability.outcomes import (
    always,
    body_of,
    function,
    indices,
    is_indicator,
    is_random,
    mean,
    mean_of_constant,
    random_parts,
    rewritten,
)
from symlt.search.signs import Sign, sign_of
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import apply
from symlt.terms.build import ONE, ZERO, eq, ne
from symlt.terms.term import Term, lam, make, substitute


class Spread(NamedTuple):
    """A linear combination of random variables, that it is integrable, and its expectation."""

    body: Term
    integrable: Theorem
    equation: Theorem


def spread(ctx: Context, space: Term, parts: Iterable[tuple[Term, Term]]) -> Spread | None:
    """E[c₁·X₁ + c₂·X₂ + …] = c₁·E[X₁] + c₂·E[X₂] + …, for pairs (c, X). X may be 1."""
    parts = list(parts)
    body = next((c for c, x in parts if x is ONE), ZERO)
    exists, equation = split(use("expect_constant", S=space, c=body))
    value, steps = body, [equation]
    for c, x in parts:
        if x is not ONE:
            each = integrable(ctx, space, x)
            if each is None:
                return None
            ctx.spend(12)
            exists, step = split(use("expect_linear", each, exists, c=c))
            body, value = c * x + body, c * mean(space, x) + value
            steps.append(step)
    return Spread(body, exists, combine(eq(mean(space, body), value), *steps))


def compared(ctx: Context, space: Term, comparison: Theorem) -> Theorem | None:
    """E[X] ~ E[Y], from X ~ Y at the outcome."""
    if comparison.statement.op == "eq":
        return rewritten(space, comparison)
    low = integrable(ctx, space, lhs(comparison))
    high = low and integrable(ctx, space, rhs(comparison))
    return use(f"expect_{comparison.statement.op}", low, high, always(comparison)) if low and high else None


def expectation(ctx: Context, atom: Term) -> Theorem | None:
    """The rule of `normal` for an expectation."""
    space = atom.args[0]
    if space.op != "var":
        value: Theorem | None = load("probability.finite:value")(ctx, atom)
        return value
    if is_random(atom):
        return None
    body = body_of(atom)
    if not is_random(body):
        return mean_of_constant(space, body)
    inner = focused(ctx, body)
    if inner is not ctx:
        ctx.search.misses += 1
        return normal(inner, atom)
    same = form(inner, body)
    parts = random_parts(polynomial(rhs(same)))
    if len(parts) == 1 and parts[0][1] is ONE:
        plain = monomial_term(parts[0][0])
        if plain is body:
            return _of_monomial(inner, space, parts[0][0])
        return rewritten(space, combine(eq(body, plain), same))
    inner = focused(inner, rhs(same))
    good, content, rest = split_integrable(inner, space, rhs(same))
    if rest is body:
        return equations.value(inner, atom)
    whole = spread(inner, space, [*good, *([(content, rest)] if rest else [])])
    if whole is None:
        return rewritten(space, same)
    return chain(rewritten(space, combine(eq(body, whole.body), same)), whole.equation)


def _of_monomial(ctx: Context, space: Term, monomial: Monomial) -> Theorem | None:
    atom = mean(space, monomial_term(monomial))
    if found := equations.value(ctx, atom) or laws.value(ctx, space, monomial):
        return found
    if both := _with_existence(ctx, space, monomial):
        return both[1]
    if sum(is_indicator(body_of(lhs(e))) for e in equations.solved(ctx) if e.statement.op == "eq") > 1:
        found = load("probability.masses:value")(ctx, space, monomial)
    return found or _of_sum(ctx, space, monomial) or _by_indices(ctx, space, monomial)


def _with_existence(ctx: Context, space: Term, monomial: Monomial) -> tuple[Theorem, Theorem] | None:
    for way in (laws.generating, independence.factorised, independence.transferred):
        if found := way(ctx, space, monomial):
            return found
    return None


def exists(ctx: Context, space: Term, monomial: Monomial) -> Theorem | None:
    """That a monomial is integrable, for a reason that also gives its expectation."""
    inner = focused(ctx, monomial_term(monomial))
    if inner is not ctx:
        return integrable(inner, space, monomial_term(monomial))
    both = _with_existence(ctx, space, monomial)
    return both[0] if both else None


def mean_of_sum(ctx: Context, space: Term, t: Term) -> Theorem | None:
    """E[Σ Xₖ] = Σ E[Xₖ], for the random sum `t`."""
    at = index(ctx, t)
    member = t.args[0](at.k)
    each = integrable(at.ctx, space, member)
    return each and apply("expect_sum", t, at.always(each), S=space, F=lam(at.k, function(member)))


def _of_sum(ctx: Context, space: Term, monomial: Monomial) -> Theorem | None:
    """E[X·Σ Yₖ] = Σ E[X·Yₖ]"""
    place = next((n for n, atom in enumerate(monomial) if atom.op == "sum"), None)
    if place is None:
        return None
    inside = apply("sum_scale", monomial[place], c=monomial_term(monomial[:place] + monomial[place + 1 :]))
    swapped = mean_of_sum(ctx, space, lhs(inside))
    return swapped and chain(rewritten(space, combine(eq(monomial_term(monomial), lhs(inside)), (-1, inside))), swapped)


def _by_indices(ctx: Context, space: Term, monomial: Monomial) -> Theorem | None:
    """E[Xᵢ·Xⱼ], by whether i is j, if more is known of it where they differ."""
    atom = mean(space, monomial_term(monomial))
    for i, j in combinations(sorted(indices(body_of(atom)), key=lambda i: (i.op != "var", i.name, i.order)), 2):
        i, j = (j, i) if j.op == "var" else (i, j)
        if i.op != "var" or i in j.free or ctx.quick(ne(i, j)) or ctx.quick(ne(j, i)):
            continue
        differing = normal(ctx.assuming(ne(i, j)), atom)
        if rhs(differing) is atom or ne(i, j) not in differing.hypotheses:
            continue
        merged = rules.congruence(atom, substitute(atom, {i: j}), (rules.assume(eq(i, j)),))
        branches = {"x": rhs(merged), "y": rhs(differing)}
        yes = use("ite_true", rules.assume(eq(i, j)), **branches)
        no = use("ite_false", rules.assume(ne(i, j)), **branches)
        return cases(use("excluded_middle", P=eq(i, j)), chain(merged, symmetric(yes)), chain(differing, symmetric(no)))
    return None


def sign(ctx: Context, t: Term) -> Sign | None:
    """An expectation has the sign that its variable has at every outcome."""
    space, body = t.args[0], body_of(t)
    if is_random(t):
        return None
    inner = focused(ctx, body)
    each = sign_of(inner, body)
    if each is None:
        return None
    op = "lt" if each.strict else "le"
    order = make(op, ZERO, body) if each.sign > 0 else make(op, body, ZERO)
    found = compared(inner, space, restate(order, each.theorem))
    if found is None:
        return None
    zero = mean_of_constant(space, 0)
    return Sign(each.sign, combine(make(op, ZERO, t if each.sign > 0 else -t), found, (-each.sign, zero)))
