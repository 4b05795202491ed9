"""Limits, series, integrals and difference quotients, in any number system.

Each result carries an estimate of its error, not a bound. An end or a limit point is a number or a float infinity.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from symlt.numeric.numbers import UNDEFINED, Number, Numbers, UnknownError, UnrefutedError

Function = Callable[[Number], Number]

MAX_LEVEL = 7  # halvings of the step of the quadrature
LONG = 5_000  # terms, past which a finite sum is estimated
_END = 300
MAX_TERMS = 300  # of a series that is summed directly


def infinite(x: Number) -> int:
    """1 for ∞, −1 for −∞, and otherwise 0."""
    return (1 if x > 0 else -1) if isinstance(x, float) and math.isinf(x) else 0


def _size(x: Number) -> float:
    return abs(float(x))


def _approaches(numbers: Numbers, to: Number) -> list[list[Number]]:
    """From each side, three points that come ever closer."""
    step = numbers.of(2.0 ** round(math.log2(numbers.tolerance) / 3)) * numbers.of(0.8125)
    gaps = [step, step * step, step * step * step]
    numbers.spend(6)
    if infinite(to):
        return [[numbers.of(infinite(to)) / gap for gap in gaps]]
    return [[to + gap for gap in gaps], [to - gap for gap in gaps]]


def _settle(numbers: Numbers, values: list[Number]) -> Number:
    """What three successive values tend to: a number or an infinity."""
    first, second, third = values
    early, late = _size(second - first), _size(third - second)
    if late <= max(early / 2, numbers.tolerance * (1 + _size(third))):
        return numbers.blur(third, 3 * abs(third - second))
    trend = numbers.compare(third, second)
    if late > 0.01 and trend and trend == numbers.compare(second, first) and late >= 0.5 * early:
        return trend * math.inf
    raise UnknownError


def _same(numbers: Numbers, a: Number, b: Number) -> bool:
    return infinite(a) == infinite(b) if infinite(a) or infinite(b) else not numbers.compare(a, b)


def _seemingly(numbers: Numbers, reason: str) -> ValueError:
    numbers.ties += 1
    return ValueError(reason)


def _finite(numbers: Numbers, value: Number) -> Number:
    if infinite(value):
        raise _seemingly(numbers, "it diverges")
    return value


def _tendency(numbers: Numbers, f: Function, to: Number) -> Number:
    sides = [_settle(numbers, [f(x) for x in side]) for side in _approaches(numbers, to)]
    if not _same(numbers, sides[0], sides[-1]):
        raise _seemingly(numbers, "the two sides differ")
    return sides[0]


def limit(numbers: Numbers, f: Function, to: Number) -> Number:
    return _finite(numbers, _tendency(numbers, f, to))


def derivative(numbers: Numbers, f: Function, x: Number) -> Number:
    value = f(x)
    return limit(numbers, lambda y: (f(y) - value) / (y - x), x)


def near(numbers: Numbers, holds: Callable[[Number], bool], to: Number) -> bool:
    if all(holds(side[-1]) for side in _approaches(numbers, to)):
        raise UnrefutedError
    return False


def _levin(numbers: Numbers, terms: list[Number], sums: list[Number]) -> Number:
    """Levin's u-transform of the partial sums."""
    order, top, bottom = len(terms) - 1, numbers.of(0), numbers.of(0)
    for j, (a, s) in enumerate(zip(terms, sums, strict=True)):
        weight = numbers.of((-1) ** j * math.comb(order, j) * (j + 1) ** (order - 2)) / a
        top, bottom = top + weight * s, bottom + weight
    return top / bottom


def series(numbers: Numbers, f: Function, low: Number) -> Number:
    """Summed directly if the terms soon die away, and otherwise extrapolated."""
    first, total, quiet = numbers.whole(low), numbers.of(0), 0
    terms, sums, negligible = [], [], numbers.of(numbers.tolerance * 1e-3)
    for k in range(first, first + MAX_TERMS):
        numbers.spend(1)
        terms.append(f(numbers.of(k)))
        sums.append(total := total + terms[-1])
        quiet = quiet + 1 if abs(terms[-1]) <= negligible * abs(total) else 0
        if quiet >= 8 and (quiet >= MAX_TERMS or _size(total)):
            return numbers.blur(total, 100 * (abs(terms[-1]) + abs(terms[-2])))
    far = [(k, f(numbers.of(k))) for k in (abs(first) + 10**4, abs(first) + 10**8)]
    alternates = float(terms[-1]) * float(terms[-2]) <= 0
    early, late = (_size(a) * (1 if alternates else k * math.log(k)) for k, a in far)
    if late >= 0.99 * early > 0:
        raise _seemingly(numbers, "it diverges")
    if not all(map(_size, terms[2:50])):
        raise UnknownError
    count = 12 if numbers.tolerance > 1e-15 else 40
    rough, fine = (_levin(numbers, terms[2 : 2 + n], sums[2 : 2 + n]) for n in (count * 3 // 4, count))
    return numbers.blur(fine, 100 * abs(fine - rough))


@lru_cache(maxsize=1 << 13)
def _stretch(numbers: Numbers, t: float, steep: bool) -> tuple[Number, Number]:
    """The u(t) that runs from 0 to ∞, and u'(t)/u(t)."""
    exp = numbers.function("exp")
    up = exp(numbers.of(t))
    return (up * exp(-1 / up), 1 + 1 / up) if steep else (exp(up - 1 / up), up + 1 / up)


def _node(numbers: Numbers, t: float, low: Number, high: Number, steep: bool) -> tuple[Number, Number]:
    """The double-exponential substitution x(t), and x'(t). At most one end is infinite.

    An integrand that is `steep` dies away exponentially there of itself.
    """
    u, du = _stretch(numbers, t, steep)
    if infinite(low) or infinite(high):
        return (low + u if infinite(high) else high - u), u * du
    width = high - low
    return (low + width * u / (1 + u) if t < 0 else high - width / (1 + u)), width * du * u / ((1 + u) * (1 + u))


def integral(numbers: Numbers, f: Function, low: Number, high: Number) -> Number:
    """By the trapezium rule after a substitution that makes the integrand die away at both ends."""
    zero = numbers.of(0)
    if _same(numbers, low, high):
        return zero
    if infinite(low) > infinite(high):
        return -integral(numbers, f, high, low)
    if infinite(low) and infinite(high):
        return integral(numbers, f, low, zero) + integral(numbers, f, zero, high)

    reach, steep = (
        math.ceil(2 * math.log(-1.2 * math.log(numbers.tolerance))) / 2,
        bool(infinite(low) or infinite(high)),
    )

    def height(t: float) -> Number:
        numbers.spend(2)
        x, weight = _node(numbers, t, low, high, steep)
        return zero if _size(weight) < 1 and x in (low, high) else f(x) * weight

    steep = steep and _size(height(reach)) < numbers.tolerance * _size(height(0.5))
    for side in (-1, 1):
        if _size(height(side * reach)) > 1e-3:
            # The integrand times the distance to the end, which must come to 0.
            trend = [float(height(side * (reach - k / 4))) / math.cosh(reach - k / 4) for k in range(6)]
            if all(outer * inner > 0 and abs(outer) >= 0.999 * abs(inner) for outer, inner in pairwise(trend)):
                raise _seemingly(numbers, "it diverges")
    count, step, change = round(2 * reach), 0.5, zero
    total = error = sum([height(k * step) for k in range(-count, count + 1)], zero) / 2
    for level in range(1, MAX_LEVEL):
        count, step, before, earlier = 2 * count, step / 2, total, change
        total = total / 2 + numbers.of(step) * sum([height(k * step) for k in range(1 - count, count, 2)], zero)
        error = change = abs(total - before)
        if _size(change) < 1e-4 * _size(earlier):  # the digits are doubling
            error = change * change / earlier
        if level > 1 and _size(error) <= numbers.tolerance**0.8 * _size(total):
            break
    return numbers.blur(total, 4 * (error + abs(height(reach)) + abs(height(-reach))))


def long_sum(numbers: Numbers, f: Function, first: int, last: int) -> Number:
    """A sum of very many terms that vary smoothly: its two ends term by term, and the rest by Euler and Maclaurin."""
    numbers.spend(2 * _END)
    head, tail = ([f(numbers.of(k)) for k in range(start, start + _END)] for start in (first, last + 1 - _END))
    slopes, error, ties = [], numbers.of(0), numbers.ties
    try:
        for edge in (first + _END, last + 1 - _END):
            a, b, c, d = (f(numbers.of(edge + shift)) for shift in (-2, -1, 0, 1))
            third = d - 3 * c + 3 * b - a
            if _size(third) > 1e-3 * _size(c):
                raise UnknownError
            slopes.append(c - b)
            error += abs(third) / 50
        middle = integral(numbers, f, numbers.of(first + _END) - 0.5, numbers.of(last - _END) + 0.5)
    except UNDEFINED:  # as a factorial is, between the integers
        raise UnknownError from None
    total = numbers.blur(sum(head + tail, middle) - (slopes[1] - slopes[0]) / 24, error)
    numbers.ties = ties  # with both ends summed outright, little is left to guess
    return total


def _has(operator: Callable[..., Number]) -> Callable[..., bool]:
    """The statement that the operator has the value given as a last argument."""

    def holds(numbers: Numbers, *args: Any) -> bool:
        try:
            return _same(numbers, operator(numbers, *args[:-1]), args[-1])
        except UNDEFINED:
            return False

    return holds


OPERATORS: dict[str, Callable[..., Any]] = {
    "limit": limit,
    "derivative": derivative,
    "series": series,
    "integral": integral,
    "near": near,
    "tends": _has(_tendency),
    "has_derivative": _has(derivative),
    "has_integral": _has(integral),
    "continuous": lambda numbers, f, x: _has(limit)(numbers, f, x, f(x)),
    "summable": lambda numbers, f, low: _has(lambda *args: 0 * series(*args))(numbers, f, low, numbers.of(0)),
}
