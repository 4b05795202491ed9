"""The midpoint rule, on pieces so short that the second derivative varies little on each.

Where |f″ − c| ≤ r on [x, y], the integral is (y − x)·f((x + y)/2) + c·(y − x)³/24, up to r·(y − x)³/24.
"""

import math
from functools import partial

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import tidy, total
from symlt.search.calculus.bounds import Bounds, Piece, enclosed, rounded, subdivided
from symlt.search.calculus.slopes import derivative_of
from symlt.search.context import Context
from symlt.search.derivatives import slope
from symlt.search.logic import close, combine, conjoin, rhs, split, transport, use
from symlt.terms.build import absolute, eq, point
from symlt.terms.term import Term, lam, make, num

_HUGE = 1e200


def _piece(ctx: Context, h: Term, t: Term, low: fmpq, high: fmpq) -> Piece:
    ctx.spend(10)
    found = enclosure(h, {t: (low, high)}, 40)
    if found is None or not abs(found[0]) + abs(found[1]) < _HUGE:
        return Piece(-math.inf, low, high, fmpq(0), fmpq(0))
    least, most = rounded(found[0].mid().fmpq(), found[1].mid().fmpq(), 16)
    return Piece(-float((most - least) * (high - low) ** 3 / 48), low, high, (least + most) / 2, (most - least) / 2)


def _flat_derivative(ctx: Context, f: Term, t: Term) -> Theorem | None:
    found = derivative_of(ctx, lam(t, f), t, 2)
    plain = found and combine(eq(slope(found), tidy(slope(found))))
    return found and plain and transport(make("has_derivative", lam(t, f), t, rhs(plain)), found, plain)


def by_midpoints(ctx: Context, function: Term, low: fmpq, high: fmpq, error: float, bits: int) -> Bounds | None:
    t, a, b = ctx.fresh("t", function), num(low), num(high)
    inner = ctx.assuming(a <= t, t <= b)
    first = _flat_derivative(inner, function(t), t)
    second = first and _flat_derivative(inner, slope(first), t)
    pieces = second and subdivided(partial(_piece, ctx, slope(second), t), low, high, error)
    if not first or not second or not pieces:
        return None
    smooth, h = close(conjoin(first, second), [t], [a <= t, t <= b]), slope(second)
    given = {"f": function, "g": lam(t, slope(first)), "h": lam(t, h), "a": a, "b": b}
    steps, heights, margins = [], [], [fmpq(0), fmpq(0)]
    for _, start, stop, centre, radius in pieces:
        ctx.spend(80)
        x, y, c, r = num(start), num(stop), num(centre), num(radius)
        box = rules.assume(x <= t), rules.assume(t <= y)
        within = close(rules.enclose(absolute(h - c) <= r, box, 50), [t], [x <= t, t <= y])
        order = [combine(p) for p in (a <= x, x <= y, y <= b)]
        steps.append(split(use("midpoint_rule", smooth, within, *order, c=c, r=r, **given)))
        heights.append((y - x) * function((x + y) / 2))
        margins = [m + (centre + s * radius) * (stop - start) ** 3 / 24 for m, s in zip(margins, (-1, 1), strict=True)]
    rough = enclosed(total(heights), [], bits + 10)
    if rough is None:
        return None
    whole, nothing = make("integral", function, point(a), point(b)), use("integral_empty", f=function, U=point(a))
    least, most = rounded(rough.ends[0] + margins[0], rough.ends[1] + margins[1], bits + 10)
    start_value = use("integral_value", nothing)
    return Bounds(
        combine(num(least) <= whole, rough.low, (-1, start_value), *[step[0] for step in steps]),
        combine(whole <= num(most), rough.high, start_value, *[step[1] for step in steps]),
    )
