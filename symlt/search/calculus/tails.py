"""Derivative descent from a limit: f(x) ≥ 0 because f falls from x on, to a limit that is not negative.

The limit is taken at ∞, at −∞, or at a bound on x where f has no value.
"""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.calculus.points import before
from symlt.search.calculus.scales import destination
from symlt.search.calculus.spans import HIGH, LOW, Span, end_limit
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.derivatives import continuity, differentiate, slope
from symlt.search.descent import Form, forms, from_form, sloping
from symlt.search.hypotheses import bounds
from symlt.search.logic import combine, detach, rhs, specialize, use
from symlt.search.normal import normal
from symlt.search.reduction import gap, split_signs
from symlt.search.solving import roots
from symlt.terms.build import INFINITY, MINUS_INFINITY, ZERO, point
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, make, variables


def _ends(ctx: Context, f: Term, x: Term, side: int) -> Iterator[Term]:
    """Where x may run to on one side, other than the points at which f is continuous."""
    found = [bound for sign, bound in bounds(ctx, x) if (sign > 0) == (side == LOW)]
    yield from (point(bound) for bound in found if not continuity(ctx, f, x, bound, 0))
    if ctx.quick(x > 0 if side == LOW else x < 0) and ZERO not in found and not continuity(ctx, f, x, ZERO, 0):
        yield point(ZERO)
    yield MINUS_INFINITY if side == LOW else INFINITY


def by_limit_at_end(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    turning = []
    for x in [x for x in variables(rhs(normal(ctx, gap(goal)))) if x.sort == REAL][:3]:
        for form in forms(ctx, goal, x)[:3]:
            derivative = differentiate(form.f, x)
            if derivative is None or x not in form.f.free:
                continue
            core = split_signs(ctx, slope(derivative), strict=True).core
            signs = ctx.samples.signs(core) - {0}
            if len(signs) == 1 and (found := _from_end(ctx, goal, form, x, LOW if 1 in signs else HIGH, depth)):
                return found
            turning += [(form.f, core, x)] if len(signs) == 2 else []
    return _turned(ctx, goal, *turning[0], depth) if turning and depth > 2 and "tail" not in ctx.lasting else None


def by_removable_end(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """For one variable and an end at which the goal tends to an equality, but has no value: as sin(x)/x at 0."""
    f = gap(goal)
    if len(f.free) != 1:
        return None
    (x,) = f.free
    for sign, bound in bounds(ctx, x):
        end = evaluator(bound)({})
        at, beside, further = (evaluator(f)({x: end + sign * step}) for step in (0, 1e-3, 1e-1))
        if at != at and abs(beside) < abs(further) / 50:
            return by_limit_at_end(ctx, goal, depth)
    return None


def _vanishing(ctx: Context, f: Term, x: Term, end: Term, side: int) -> bool:
    limit = end_limit(ctx, lam(x, f), end, side, 0)
    return limit is not None and ctx.quick(destination(limit) >= 0) is not None


def _turned(ctx: Context, goal: Term, f: Term, core: Term, x: Term, depth: int) -> Theorem | None:
    """A function that turns, and then falls to a limit, is taken apart at the turning point."""
    if not any(_vanishing(ctx, f, x, end, side) for side in (HIGH, LOW) for end in _ends(ctx, f, x, side)):
        return None
    inner = [root for root in roots(ctx, core, x) if ctx.samples.signs(x - root) >= {1, -1}]
    either = use("le_or_lt", x=inner[0], y=x) if inner else use("le_or_lt", x=ZERO, y=core)
    for case in either.statement.args if len(inner) < 2 else ():
        ctx.assuming(case).lasting["tail"] = True
    return by_either(ctx, either, goal, depth - 1)


def _from_end(ctx: Context, goal: Term, form: Form, x: Term, side: int, depth: int) -> Theorem | None:
    rising = form.f if side == LOW else -form.f
    for end in _ends(ctx, form.f, x, side):
        ends = (end, point(x)) if side == LOW else (point(x), end)
        order = ctx.prove(before(*ends), 0)
        limit = order and end_limit(ctx, lam(x, rising), end, side, min(depth - 1, 1))
        if not order or not limit:
            continue
        height = destination(limit) * (1 if side == LOW else -1)
        strictly = goal.op == "lt" and not ctx.prove(height > 0, min(depth - 1, 2))
        start = ctx.prove(make("le" if strictly else goal.op, ZERO, height), depth - 1)
        smooth = start and continuity(ctx, rising, x, x, min(depth, 2))
        span = Span(ctx, *ends, goal, rising)
        reals = [use("lt_of_before", rules.assume(guard)) for guard in span.guards if all(p.args for p in guard.args)]
        inside = [real.statement for real in reals]
        steep = smooth and sloping(ctx, rising, x, span.t, inside, "lt" if strictly else "le", depth - 1)
        if start and smooth and steep:
            here = detach(specialize(steep, span.t), *reals)
            name = f"rising_{'strictly_' * strictly}{('above', 'below')[side]}"
            g = lam(span.t, here.statement.args[0].args[2])
            rise = use(name, limit, order, smooth, span.throughout(here), g=g)
            signed = ctx.note(combine(make(goal.op, ZERO, form.f), start, rise), "descent", form.f, x, end)
            return from_form(ctx, goal, form, signed, depth)
    return None
