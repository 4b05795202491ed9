"""Enclosures by plain interval arithmetic, with Arb for the end points. An answer is certain; None means no answer.

It knows only what Coq's `interval` tactic can replay.
"""

from collections.abc import Callable, Mapping

from flint import arb, ctx, fmpq

from symlt.terms.term import Term

Interval = tuple[arb, arb]  # exact end points
Box = Mapping[Term, tuple[fmpq, fmpq]]

_RISING: dict[str, Callable[[arb], arb]] = {"exp": arb.exp, "log": arb.log, "sqrt": arb.sqrt, "atan": arb.atan}
_MAX_EXP = 10**6  # Coq's time to add grows with the gap between exponents
_MAX_POWER = 1000


class _NoEnclosureError(Exception):
    pass


def _hull(*balls: arb) -> Interval:
    if not all(map(arb.is_finite, balls)):
        raise _NoEnclosureError
    return min(map(arb.lower, balls)), max(map(arb.upper, balls))


def _wave(low: arb, high: arb, f: Callable[[arb], arb], slope: Callable[[arb], arb]) -> Interval:
    """Between points less than π apart, sine and cosine turn at most once, and the slopes at the ends tell how."""
    if not high - low < 3:
        return arb(-1), arb(1)
    first, last = slope(low), slope(high)
    peak = [] if low == high or first < 0 or last > 0 else [arb(1)]
    trough = [] if low == high or first > 0 or last < 0 else [arb(-1)]
    return _hull(f(low), f(high), *peak, *trough)


def _apply(t: Term, of: Callable[[Term], Interval]) -> Interval:
    op = t.op
    if op in ("num", "pi"):
        return _hull(arb(t.value) if op == "num" else arb.pi())
    if op in ("add", "sub", "mul", "div"):
        (a, b), (c, d) = of(t.args[0]), of(t.args[1])
        if op in ("add", "sub"):
            return _hull(a + c, b + d) if op == "add" else _hull(a - d, b - c)
        if op == "mul":
            return _hull(a * c, a * d, b * c, b * d)
        if c > 0 or d < 0:
            return _hull(a / c, a / d, b / c, b / d)
    elif op == "pow" and t.args[1].op == "num" and t.args[1].value.q == 1 and 1 <= t.args[1].value <= _MAX_POWER:
        (a, b), n = of(t.args[0]), int(t.args[1].value)
        return _hull(a**n, b**n, *([arb(0)] if a < 0 < b else []))
    elif op in ("neg", "abs", "sin", "cos", *_RISING):
        a, b = of(t.args[0])
        if op == "neg":
            return _hull(-a, -b)
        if op == "abs":
            return _hull(abs(a), abs(b), *([arb(0)] if a < 0 < b else []))
        if op in ("sin", "cos"):
            return _wave(a, b, arb.sin, arb.cos) if op == "sin" else _wave(a, b, arb.cos, lambda x: -x.sin())
        if op != "exp" or (a > -_MAX_EXP and b < _MAX_EXP):
            return _hull(_RISING[op](a), _RISING[op](b))
    raise _NoEnclosureError


def enclosure(t: Term, box: Box, precision: int) -> Interval | None:
    """Bounds on `t`, given bounds on some of its subterms."""
    with ctx.workprec(precision):
        known = {subterm: _hull(arb(low), arb(high)) for subterm, (low, high) in box.items()}

        def of(t: Term) -> Interval:
            if t not in known:
                known[t] = _apply(t, of)
            return known[t]

        try:
            return of(t)
        except _NoEnclosureError:
            return None
