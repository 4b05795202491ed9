"""Changes of variable: those that leave fewer variables or a shorter goal, and those that bring infinity to 0."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, collect, monomial_term, operators, real_variables, size, tidy, total
from symlt.search.context import Context, memo
from symlt.search.hypotheses import bounds, hypotheses
from symlt.search.logic import at_values, symmetric, transport
from symlt.search.naming import comparisons, in_new_variables
from symlt.search.reduction import from_core, gap, split_signs, supersede
from symlt.search.rows import COMPARISONS
from symlt.search.signs import sign_of
from symlt.terms.build import ZERO, eq, exp, log
from symlt.terms.term import Term, make, num, substitute, subterms

MAX_TRIES = 2


class Change(NamedTuple):
    """The old variable `x` is `old`, a term in the new variable `u`, which is `new`, a term in `x`."""

    x: Term
    old: Term
    u: Term
    new: Term

    def sign(self, ctx: Context) -> list[tuple[Term, Theorem]]:
        """The sign of `u`, with a proof of it for `new`, if there is one."""
        found = sign_of(ctx, self.new)
        if found is None:
            return []
        return [(make("lt" if found.strict else "le", ZERO, self.u if found.sign > 0 else -self.u), found.of(self.new))]


def _changed(ctx: Context, goal: Term, change: Change, depth: int) -> Theorem | None:
    x, old, u, new = change
    back = substitute(old, {u: new})
    same = ctx.quick(eq(x, back))
    if same is None:
        return None
    premises = change.sign(ctx) + [
        (substitute(fact.statement, {x: old}), transport(substitute(fact.statement, {x: back}), fact, same))
        for fact in comparisons(ctx)
    ]
    # The goal and the facts go on in their simplest forms, which show that a variable has gone.
    inner = ctx.only(rules.assume(p) for p, _ in premises)
    moved = substitute(goal, {x: old})
    cores = [h.core.theorem for h in hypotheses(inner)]
    cores += [fact for fact in inner.facts if fact.statement.op not in COMPARISONS]
    split = split_signs(inner, gap(moved), strict=goal.op != "le")
    simple = in_new_variables(ctx, ("changed", goal, change), _about(split.core, cores))
    found = simple.prove(make(goal.op, ZERO, split.core), depth)
    if found is None:
        return None
    result = at_values(from_core(moved, split, found), {u: new}, premises)
    return ctx.note(transport(goal, result, symmetric(same)), "substitution", u, new)


def _about(t: Term, facts: list[Theorem]) -> list[Theorem]:
    """The facts that share a variable with `t`, or with such a fact."""
    reached = t.free
    while True:
        near = [fact for fact in facts if not reached.isdisjoint(fact.statement.free)]
        more = reached.union(*[fact.statement.free for fact in near])
        if more == reached:
            return near
        reached = more


def _cofactors(core: Term, x: Term) -> list[Term]:
    """What x is multiplied by, inside the arguments of functions."""
    inner = [polynomial(t.args[0]) for t in subterms(core) if t.op in ("exp", "sin", "cos") and not t.loose]
    found = [
        monomial_term(tuple(a for a in m if a is not x)) for p in inner for m in p if m.count(x) == 1 and len(m) > 1
    ]
    return [t for t in dict.fromkeys(found) if x not in t.free][:2]


def _exponents(core: Term) -> list[Term]:
    """The sums of several variables that the goal has as an exponent, or as the argument of another function."""
    products = collect(polynomial(core), lambda atom: atom.op == "exp")
    found = [total([atom.args[0] for atom in monomial]) for monomial in products]
    found += [atom.args[0] for atom in atoms(polynomial(core)) if atom.op in ("log", "sqrt", "atan")]
    return [t for t in found if len(t.free) > 1 and len(polynomial(t)) > 1][:3]


def _at_infinity(ctx: Context, core: Term, x: Term) -> bool:
    """Whether x is unbounded and the goal may be tight as it grows: it has log(x) beside log(x + c), or 1/x."""
    calls = [t for t in subterms(core) if t.op in ("log", "sin", "cos", "atan") and not t.loose]
    direct = [t for t in calls if not {x, 1 / x}.isdisjoint(atoms(polynomial(t.args[0])))]
    reciprocal = any(1 / x in subterms(t) for t in direct) or sum(t.op == "log" for t in direct) > 1
    return reciprocal and all(side > 0 for side, _ in bounds(ctx, x))


def _candidates(ctx: Context, core: Term, sums: Sequence[Term], u: Term) -> Iterator[tuple[int, Change]]:
    """Each with the number of variables that it must remove to be worth trying."""
    names = real_variables(core)[:5]
    positive = [x for x in names if ctx.quick(x > 0)]
    for x in names:
        for w in _cofactors(core, x):
            if (sign := sign_of(ctx, w)) and sign.strict:
                yield (0 if w.free else -1), Change(x, u / w, u, x * w)
    for inner in sums:
        p = polynomial(inner)
        for x in [x for x in names if (x,) in p and sum(x in monomial_term(m).free for m in p) == 1][:1]:
            yield 1, Change(x, tidy(x + (u - inner) / num(p[x,])), u, inner)
    for x, y in permutations(names, 2):
        if y in positive and (x not in positive or ctx.quick(x <= y) or (x.order < y.order and not ctx.quick(y <= x))):
            yield 1, Change(x, u * y, u, x / y)
        if x.order < y.order and x not in positive:
            yield 1, Change(x, y + u, u, x - y)
    for x in positive:
        powers = [
            w for w in _cofactors(core, log(x)) if w.free and x not in w.free and (s := sign_of(ctx, w)) and s.strict
        ]
        for w in powers:
            yield 0, Change(x, exp(log(u) / w), u, exp(w * log(x)))
        if _at_infinity(ctx, core, x) and "changes" not in ctx.lasting:
            yield -1, Change(x, 1 / u, u, 1 / x)


def _worthwhile(ctx: Context, goal: Term) -> tuple[list[Change], list[Change]]:
    """The change that removes the most variables; or if none does, the others that are worth trying."""
    core = gap(goal)
    u = ctx.fresh("u", goal)
    ranked: list[tuple[int, bool, int, int, Change]] = []
    for wanted, change in _candidates(ctx, core, _exponents(core), u):
        known = [p for p, _ in change.sign(ctx)]
        known += [substitute(fact.statement, {change.x: change.old}) for fact in comparisons(ctx)]
        inner = ctx.only(map(rules.assume, known))
        hypotheses(inner)
        after = split_signs(inner, substitute(core, {change.x: change.old}), strict=goal.op != "le").core
        removed = len(core.free) - len(after.free)
        if removed > 0 or wanted < 0 or (wanted == 0 and size(after) < size(core)):
            ranked.append((-removed, wanted < 0, size(after), len(ranked), change))
    ranked.sort()
    if ranked and ranked[0][0] < 0:
        return [ranked[0][-1]], []
    return [], [entry[-1] for entry in ranked[:MAX_TRIES]]


def _changes(ctx: Context, goal: Term) -> tuple[list[Change], list[Change]]:
    if ctx.lasting.get("changes", 0) >= 4 or "lam" in operators(goal):
        return [], []
    return memo(ctx.passing, ("changes", goal), lambda: _worthwhile(ctx, goal))


def by_fewer_variables(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for change in _changes(ctx, goal)[0]:
        supersede(ctx, goal, "by_fewer_variables")
        return _changed(ctx, goal, change, depth)
    return None


def by_substitution(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for n, change in enumerate(_changes(ctx, goal)[1]):
        if found := _changed(ctx, goal, change, depth - n):
            return found
    return None
