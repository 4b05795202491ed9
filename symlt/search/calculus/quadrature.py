"""Rational bounds on an integral without variables.

The midpoint rule covers a closed part of the range; for many digits, Hermite's rule does. What is left at an infinite
or singular end is bounded by the integral of a multiple of a plain function.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flint import fmpq

from symlt.kernel.interval import enclosure
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import tidy
from symlt.search.calculus.bounds import Bounds, enclosed, renamed
from symlt.search.calculus.hermite import by_hermite
from symlt.search.calculus.integrals import amount, by_antiderivative, combined, exists, join
from symlt.search.calculus.midpoints import by_midpoints
from symlt.search.calculus.spans import HIGH, LOW, Span
from symlt.search.context import Context
from symlt.search.derivatives import differentiate, slope
from symlt.search.logic import combine, rhs, use
from symlt.search.normal import normal
from symlt.terms.build import ONE, exp, point, sqrt
from symlt.terms.term import Term, num

_TAIL_DEPTH = 4
_MANY_BITS = 16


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
        yield near - sign * width, 1 / sqrt(tidy(sign * (end.args[0] - t))), spots, 2 * math.sqrt(float(width))
        return
    far = reach if reach < 12 else 2 ** (reach - 8)
    spots = [sign * far * 1.2**k for k in range(40)]
    for rate in (far // 2, 1) if 1 < far < 64 else ():
        yield fmpq(sign * far), exp(-rate * tidy(sign * t - far)), spots, 1 / rate
    for n in (4, 2):
        yield fmpq(sign * far), (far / t) ** n, spots, far / (n - 1)


def _tail(ctx: Context, function: Term, ends: tuple[Term, Term], side: int, error: float) -> Tail | None:
    t = ctx.fresh("t", function)
    place = ends[side].args and enclosure(ends[side].args[0], {}, 80)
    near = place[side == LOW].mid().fmpq() if place else fmpq(0)
    near = ends[side].args[0].value if place and ends[side].args[0].op == "num" else near
    tries = 0
    for reach in range(1, 80 if place else 30):
        for cut, envelope, spots, area in _envelopes(t, ends[side], side, near, reach):
            ctx.spend(20)
            ratios = [abs(r) for spot in spots if (r := evaluator(function(t) / envelope)({t: spot})) == r]
            if not ratios or 3 * max(ratios) * area > error or (len(ratios) > 3 and ratios[-1] > 1.1 * ratios[-3] > 0):
                continue
            low, high = (ends[LOW], point(num(cut))) if side == LOW else (point(num(cut)), ends[HIGH])
            span = Span(ctx, low, high, function)
            height = num(fmpq(2) ** math.floor(math.log2(error / area)))
            if span.strict(0):
                found = ctx.search.within(15_000, partial(_dominated, span, function, height * envelope))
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
        both = combined([(ONE, other), (num(sign), own)])
        wanted = span.integrand(both) >= 0
        inside = span.inner.deepening(wanted, range(_TAIL_DEPTH + 1))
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
    return bool(derivative and enclosure(tidy(slope(derivative)), {t: (end.args[0].value,) * 2}, 40))


def integral_bounds(ctx: Context, atom: Term, bits: int) -> Bounds | None:
    function, ends = atom.args[0], (atom.args[1], atom.args[2])
    guess = evaluator(atom)({})
    error = (abs(guess) if guess == guess and guess else 1.0) / 2**bits
    tails, cuts = [], []
    for side in (LOW, HIGH):
        is_smooth = _smooth_end(ctx, function, ends[side])
        tail = None if is_smooth else _tail(ctx, function, ends, side, error / 2)
        if not (is_smooth or tail):
            return None
        tails.append(tail)
        cuts.append(tail.integral.statement.args[2 - side] if tail else ends[side])
    low, high = (cut.args[0].value for cut in cuts)
    if not low < high:
        return None
    middle = by_hermite(ctx, function, low, high, error, bits) if bits >= _MANY_BITS else None
    middle = middle or by_midpoints(ctx, function, low, high, error, bits)
    if middle is None or not any(tails):
        return middle
    span = Span(ctx, cuts[LOW], cuts[HIGH], function)
    whole = exists(span, function(span.t), 2)
    first, last = tails
    whole = join(ctx, first.integral, whole, 2) if first and whole else whole
    whole = join(ctx, whole, last.integral, 2) if last and whole else whole
    parts = [middle, *[tail.bounds for tail in tails if tail]]
    return renamed(enclosed(amount(whole), parts, bits + 10), use("integral_value", whole)) if whole else None
