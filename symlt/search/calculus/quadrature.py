"""Rational bounds on an integral without variables.

The midpoint rule covers a closed part of the range, on pieces so short that the second derivative varies little on
each; for many digits, Hermite's rule does.

What is left at an infinite or singular end is bounded by the integral of a multiple of a plain function.
"""

import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import total
from symlt.search.calculus.enclosures import Bounds, enclosed, exact, renamed, rounded
from symlt.search.calculus.hermite import by_hermite
from symlt.search.calculus.integrals import amount, by_antiderivative, combined, exists, join
from symlt.search.calculus.scales import flat
from symlt.search.calculus.slopes import derivative_of
from symlt.search.calculus.spans import HIGH, LOW, Span
from symlt.search.context import Context
from symlt.search.derivatives import differentiate, slope
from symlt.search.logic import close, combine, conjoin, rhs, split, transport, use
from symlt.search.normal import normal
from symlt.terms.build import ONE, absolute, eq, exp, point, sqrt
from symlt.terms.term import Term, lam, make, num

MAX_PIECES = 400
_HUGE = 1e200
_TAIL_DEPTH = 4
_MANY_BITS = 16


class Piece(NamedTuple):
    """On [low, high], the second derivative is within `radius` of `centre`."""

    urgency: float  # minus the error
    low: fmpq
    high: fmpq
    centre: fmpq
    radius: fmpq


def _piece(h: Term, t: Term, low: fmpq, high: fmpq) -> Piece:
    found = enclosure(h, {t: (low, high)}, 40)
    if found is None or not abs(found[0]) + abs(found[1]) < _HUGE:
        return Piece(-math.inf, low, high, fmpq(0), fmpq(0))
    least, most = rounded(exact(found[0]), exact(found[1]), 16)
    return Piece(-float((most - least) * (high - low) ** 3 / 48), low, high, (least + most) / 2, (most - least) / 2)


def _pieces(ctx: Context, h: Term, t: Term, low: fmpq, high: fmpq, error: float) -> list[Piece] | None:
    heap = [_piece(h, t, low, high)]
    while -sum(piece.urgency for piece in heap) > error:
        if len(heap) >= MAX_PIECES:
            return None
        ctx.spend(20)
        worst = heapq.heappop(heap)
        middle = (worst.low + worst.high) / 2
        heapq.heappush(heap, _piece(h, t, worst.low, middle))
        heapq.heappush(heap, _piece(h, t, middle, worst.high))
    return sorted(heap, key=lambda piece: piece.low)


def _flat_derivative(ctx: Context, f: Term, t: Term) -> Theorem | None:
    found = derivative_of(ctx, lam(t, f), t, 2)
    plain = found and combine(eq(slope(found), flat(slope(found))))
    return found and plain and transport(make("has_derivative", lam(t, f), t, rhs(plain)), found, plain)


def _by_midpoints(ctx: Context, function: Term, low: fmpq, high: fmpq, error: float, bits: int) -> Bounds | None:
    t, a, b = ctx.fresh("t", function), num(low), num(high)
    inner = ctx.assuming(a <= t, t <= b)
    first = _flat_derivative(inner, function(t), t)
    second = first and _flat_derivative(inner, slope(first), t)
    pieces = second and _pieces(ctx, slope(second), t, low, high, error)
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


class Tail(NamedTuple):
    integral: Theorem  # that it exists
    bounds: Bounds


def _envelopes(
    t: Term, end: Term, side: int, near: fmpq, reach: int
) -> Iterator[tuple[fmpq, Term, list[float], float]]:
    """A cut, a function beyond it, points there, and the function's integral there."""
    sign = 1 if side == HIGH else -1
    if end.args:
        width = fmpq(1, 2**reach)
        spots = [float(near) - sign * float(width) / 2**k for k in range(0, 30, 2)]
        yield near - sign * width, ONE, spots, float(width)
        yield near - sign * width, 1 / sqrt(flat(sign * (end.args[0] - t))), spots, 2 * math.sqrt(float(width))
        return
    far = reach if reach < 12 else 2 ** (reach - 8)
    spots = [sign * far * 1.2**k for k in range(40)]
    for rate in (far // 2, 1) if 1 < far < 64 else ():
        yield fmpq(sign * far), exp(-rate * flat(sign * t - far)), spots, 1 / rate
    for n in (4, 2):
        yield fmpq(sign * far), (far / t) ** n, spots, far / (n - 1)


def _tail(ctx: Context, function: Term, ends: tuple[Term, Term], side: int, error: float) -> Tail | None:
    t = ctx.fresh("t", function)
    place = ends[side].args and enclosure(ends[side].args[0], {}, 80)
    near = exact(place[side == LOW]) if place else fmpq(0)
    near = ends[side].args[0].value if place and ends[side].args[0].op == "num" else near
    tries = 0
    for reach in range(1, 80 if place else 30):
        for cut, envelope, spots, area in _envelopes(t, ends[side], side, near, reach):
            ctx.spend(20)
            ratios = [abs(r) for spot in spots if (r := evaluator(function(t) / envelope)({t: spot})) == r]
            if not ratios or 3 * max(ratios) * area > error or (len(ratios) > 3 and ratios[-1] > 1.1 * ratios[-3] > 0):
                continue
            span = Span(
                ctx, *((ends[LOW], point(num(cut))) if side == LOW else (point(num(cut)), ends[HIGH])), function
            )
            height = num(fmpq(2) ** math.floor(math.log2(error / area)))
            if span.strict(0):
                found = ctx.search.within(15_000, lambda: _dominated(span, function, height * envelope))  # noqa: B023
                tries += 1
                if found or tries == 3:
                    return found
    return None


def _dominated(span: Span, function: Term, envelope: Term) -> Tail | None:
    f = function(span.t)
    own, order = exists(span, f, 1), span.ordered(0)
    other = own and by_antiderivative(span, envelope, 1)
    area = other and normal(span.ctx, amount(other))
    size = area and renamed(enclosed(rhs(area), [], 10), area)
    if not (own and order and other and size):
        return None
    sides = []
    for sign in (1, -1):
        both = combined(span, [(ONE, other), (num(sign), own)])
        wanted = span.integrand(both) >= 0
        inside = next((found for depth in range(_TAIL_DEPTH + 1) if (found := span.inner.prove(wanted, depth))), None)
        if inside is None:
            return None
        sides.append(use("integral_nonneg", both, order, span.throughout(inside)))
    top = rhs(size.high)
    return Tail(
        own, Bounds(combine(-top <= amount(own), sides[0], size.high), combine(amount(own) <= top, sides[1], size.high))
    )


def _smooth_end(ctx: Context, function: Term, end: Term) -> bool:
    if not end.args or end.args[0].op != "num":
        return False
    t = ctx.fresh("t", function)
    derivative = differentiate(function(t), t)
    return bool(derivative and enclosure(flat(slope(derivative)), {t: (end.args[0].value,) * 2}, 40))


def integral_bounds(ctx: Context, atom: Term, bits: int) -> Bounds | None:
    function, ends = atom.args[0], (atom.args[1], atom.args[2])
    guess = evaluator(atom)({})
    error = (abs(guess) if guess == guess and guess else 1.0) / 2**bits
    tails, cuts = [], []
    for side in (LOW, HIGH):
        tail = None if _smooth_end(ctx, function, ends[side]) else _tail(ctx, function, ends, side, error / 2)
        if tail is None and not _smooth_end(ctx, function, ends[side]):
            return None
        tails.append(tail)
        cuts.append(tail.integral.statement.args[2 - side] if tail else ends[side])
    low, high = (cut.args[0].value for cut in cuts)
    if not low < high:
        return None
    middle = by_hermite(ctx, function, low, high, error, bits) if bits >= _MANY_BITS else None
    middle = middle or _by_midpoints(ctx, function, low, high, error, bits)
    if middle is None or not any(tails):
        return middle
    span = Span(ctx, cuts[LOW], cuts[HIGH], function)
    whole = exists(span, function(span.t), 2)
    first, last = tails
    whole = join(ctx, first.integral, whole, 2) if first and whole else whole
    whole = join(ctx, whole, last.integral, 2) if last and whole else whole
    parts = [middle, *[tail.bounds for tail in tails if tail]]
    return renamed(enclosed(amount(whole), parts, bits + 10), use("integral_value", whole)) if whole else None
