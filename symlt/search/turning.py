"""Cut the range of a variable into parts on each of which derivative descent can succeed."""

from functools import partial
from itertools import islice

from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import real_variables
from symlt.search.anchors import candidates, examine
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.derivatives import differentiate, slope
from symlt.search.descent import forms
from symlt.search.hypotheses import bounds
from symlt.search.logic import rhs, use
from symlt.search.normal import normal, normal_polynomial
from symlt.search.reduction import gap, split_signs
from symlt.search.samples import vanishes
from symlt.search.solving import roots
from symlt.terms.build import ZERO
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, variables


def by_turning_point(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Where f′ takes both signs between two bounds, descend from one bound or the other, as the sign at x says."""
    for x in real_variables(rhs(normal(ctx, gap(goal))))[:4]:
        ends = list(bounds(ctx, x))
        if len({side for side, _ in ends}) < 2 or ("turned", x) in ctx.lasting:
            continue
        for form in forms(ctx, goal, x):
            derivative = differentiate(form.f, x)
            core = derivative and split_signs(ctx, slope(derivative), strict=True).core
            if core and ctx.samples.signs(core) >= {1, -1} and len(normal_polynomial(ctx, core)) < 30:
                either = use("le_or_lt", x=ZERO, y=core)
                inners = [ctx.assuming(case) for case in either.statement.args]
                if all(any(map(partial(_serves, inner, form.f, x), ends)) for inner in inners):
                    for inner in inners:
                        inner.lasting["turned", x] = True
                    return by_either(ctx, either, goal, depth - 1)
    return None


def _serves(ctx: Context, f: Term, x: Term, end: tuple[int, Term]) -> bool:
    start = examine(ctx, f, x, end[1])
    return start is not None and not start.bad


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


def by_halves(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Halve the range of the only variable, so that the function turns less often on each part."""
    names = variables(gap(goal))
    if len(names) != 1 or names[0].sort != REAL:
        return None
    ends = sorted((evaluator(end)({}), side, end.order, end) for side, end in bounds(ctx, names[0]) if not end.free)
    low, high = ([end for _, side, _, end in ends if side == wanted] for wanted in (1, -1))
    if not low or not high:
        return None
    return by_either(ctx, use("le_or_lt", x=rhs(normal(ctx, (low[-1] + high[0]) / 2)), y=names[0]), goal, depth - 1)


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
