"""Sample-size conditions: c·x − a·log(B) + b ≥ 0 for all x beyond a threshold, where B is linear in x.

The tangent of log at the point where the logarithm takes the share 1/λ of the slope c leaves a goal that is linear in
x, to which the threshold applies. A few λ are tried at the samples.
"""

from collections.abc import Iterator

from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, to_term
from symlt.search.context import Context
from symlt.search.contradiction import by_contraposition
from symlt.search.elimination import Bound, log_tangent, subtracted
from symlt.search.hypotheses import bounds
from symlt.search.logic import rhs
from symlt.search.methods.method import GROWING
from symlt.search.normal import normal
from symlt.search.probing import fails_somewhere
from symlt.search.reduction import gap
from symlt.search.written import seen_sign
from symlt.terms.build import ZERO
from symlt.terms.term import Term, make, num, variables

_SHARES = tuple(fmpq(*pair) for pair in ((1, 1), (2, 1), (4, 1), (3, 2), (3, 1), (8, 1), (5, 4), (16, 1)))
MAX_TRIES = 2


def _tangents(ctx: Context, f: Term, x: Term) -> Iterator[Bound]:
    p = polynomial(f)
    curved = [atom for atom in atoms(p) if x in atom.free and atom is not x]
    if (
        len(curved) != 1
        or curved[0].op != "log"
        or any(x in a.free and a.args for a in atoms(polynomial(curved[0].args[0])))
    ):
        return
    inside = curved[0].args[0]
    parts, linear, rising = coefficients(p, curved[0]), coefficients(p, x), coefficients(polynomial(inside), x)
    if not len(parts) == len(linear) == len(rising) == 2:
        return
    weight, slope, rate = to_term(parts[1]), to_term(linear[1]), to_term(rising[1])
    if x in (weight * slope * rate).free or seen_sign(ctx, weight) >= 0:
        return
    balance = -weight * rate / slope
    places = [num(share) * balance for share in _SHARES] + [to_term(rising[0]) + rate * b for _, b in bounds(ctx, x)]
    for place in places:
        if ctx.samples.signs(place) == {1}:
            yield from log_tangent(ctx, inside / rhs(normal(ctx, place)), weight)


def by_threshold(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    f = gap(goal)
    for x in variables(f):
        tries = 0
        for bound in _tangents(ctx, f, x):
            rest = make(goal.op, ZERO, bound.rest(goal))
            if tries < MAX_TRIES and not ctx.samples.refute(rest) and not fails_somewhere(ctx, rest):
                if found := subtracted(ctx, goal, bound, depth + (depth < 3 and tries == 0)):
                    return found
                tries += 1
    return None


def _is_solved(comparison: Term, other: Term) -> bool:
    """Whether it bounds a variable outright that the other has inside a function."""
    p, inside = polynomial(gap(comparison)), [a for a in atoms(polynomial(gap(other))) if a.op in GROWING]
    alone = [x for x in atoms(p) if x.op == "var" and [m for m in p if any(x in atom.free for atom in m)] == [(x,)]]
    return any(x in atom.free for x in alone for atom in inside)


def by_implicit_bound(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A fact such as x ≤ a·log(x) + b bounds x outright if it fails beyond that bound, which is a threshold."""
    facts = [fact.statement for fact in ctx.facts if fact.statement.op in ("le", "lt") and len(fact.statement.free) > 1]
    if not any(_is_solved(goal, fact) and not _is_solved(fact, goal) for fact in facts):
        return None
    return by_contraposition(ctx, goal, depth + 1)
