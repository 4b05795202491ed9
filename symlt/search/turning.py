"""Cut the range of a variable into parts on each of which derivative descent can succeed."""

from itertools import islice

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import real_variables
from symlt.search.anchors import candidates
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.derivatives import differentiate, slope
from symlt.search.hypotheses import bounds
from symlt.search.logic import use
from symlt.search.reduction import gap
from symlt.search.samples import vanishes
from symlt.search.solving import roots
from symlt.terms.term import Term


def by_tight_point(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Take apart the two sides of an inner point at which the goal is an equality."""
    f = gap(goal)
    for x in real_variables(f)[:3]:
        for anchor in dict.fromkeys(islice(candidates(ctx, f, goal, x), 12)):
            points = ctx.samples.points(f, anchor)
            inner = x not in anchor.free and ctx.samples.signs(x - anchor) >= {1, -1}
            if inner and vanishes(f, {x: anchor}, points):
                return by_either(ctx, use("le_or_lt", x=anchor, y=x), goal, depth - 1)
    return None


def by_place_of_minimum(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Where the root of f′ lies within a bound for some values of the other variables only, take the two cases."""
    f = gap(goal)
    for x in real_variables(f)[:4]:
        derivative = differentiate(f, x)
        for root in islice(roots(ctx, slope(derivative), x), 2) if derivative else ():
            for _, end in bounds(ctx, x):
                if ctx.samples.signs(root - end) >= {1, -1}:
                    return by_either(ctx, use("le_or_lt", x=end, y=root), goal, depth - 1)
    return None
