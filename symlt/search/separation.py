"""A sum of parts that share no variable is not negative if no part is, each with an equal share of the constant.

Where a linear equation ties the variables together, each part is compared with its tangent at the point where they are
all equal, and the tangents add up to a constant.
"""

from flint import fmpq

from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import scale, to_term, total
from symlt.search.context import Context, memo
from symlt.search.derivatives import differentiate, slope
from symlt.search.logic import combine
from symlt.search.reduction import gap
from symlt.terms.build import ZERO
from symlt.terms.term import Term, make, num, substitute


def _groups(p: Polynomial) -> list[Polynomial]:
    groups: list[tuple[frozenset[Term], Polynomial]] = []
    for monomial, c in p.items():
        names, part = frozenset(x for atom in monomial for x in atom.free), {monomial: c}
        for group in [group for group in groups if not names.isdisjoint(group[0])]:
            groups.remove(group)
            names, part = names | group[0], group[1] | part
        groups += [(names, part)] if names else []
    return [part for _, part in groups]


def by_separation(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    p = polynomial(gap(goal))
    groups = _groups(p)
    if len(groups) < 3:
        return None
    share = num(fmpq(1, len(groups))) * to_term({m: c for m, c in p.items() if not any(atom.free for atom in m)})
    parts = [make(goal.op, ZERO, to_term(group) + share) for group in groups]
    found = None if any(map(ctx.samples.refute, parts)) else ctx.prove_all(parts, depth)
    return combine(goal, *found) if found else None


def _tangent_gap(ctx: Context, part: Term, centre: Term, end: Term, depth: int) -> Theorem | None:
    """That a function of one variable lies above its tangent, knowing only bounds on the variable."""
    (x,) = part.free
    derivative = differentiate(part, x)
    if derivative is None:
        return None
    tangent = substitute(part, {x: centre}) + substitute(slope(derivative), {x: centre}) * (x - centre)
    limits = [found for p in (x < end, x <= end) if (found := ctx.quick(p))][:1]
    own = [fact for fact in ctx.facts if fact.statement.free == {x} and fact.statement.op != "eq"]
    return memo(ctx.passing, ("alone", x), lambda: ctx.only([*own, *limits])).prove(tangent <= part, depth)


def by_tangent_lines(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    groups = [to_term(group) for group in _groups(polynomial(gap(goal)))]
    if len(groups) < 2 or any(len(group.free) > 1 for group in groups):
        return None
    equations = [fact.statement for fact in ctx.facts if fact.statement.op == "eq"]
    for fact in [equation for equation in equations if equation.free == goal.free]:
        p = polynomial(gap(fact))
        rates = {p.get((x,)) for x in goal.free}
        fixed = {m: c for m, c in p.items() if not any(atom.free for atom in m)}
        if len(rates) > 1 or len(p) > len(fixed) + len(groups) or not (rate := rates.pop()):
            continue
        whole, above = to_term(scale(fixed, -1 / rate)), []
        for group in groups:
            if not (found := _tangent_gap(ctx, group, whole / len(groups), whole, depth)):
                return None
            above.append(found)
        rest = ctx.prove(make(goal.op, ZERO, gap(goal) - total([gap(found.statement) for found in above])), 0)
        return rest and combine(goal, rest, *above)
    return None
