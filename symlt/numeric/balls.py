"""Terms in Arb's balls, which neither overflow nor hide cancellation. Evaluate inside `with numbers.working():`.

Two narrow balls that overlap count as equal. That is a guess, so `ties` counts how often it was made.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from flint import arb, ctx, fmpz

from symlt.numeric.numbers import NO_VALUE, UNDEFINED, Numbers, UnknownError
from symlt.numeric.semantics import compiled
from symlt.terms.term import Term

_FUEL = 30_000
_NARROW = arb(2) ** -40
_LARGEST_WHOLE = arb(2) ** 4000


class Balls(Numbers):
    tolerance = 1e-25
    of = arb

    def __init__(self, precision: int) -> None:
        super().__init__()
        self.precision = precision

    def working(self) -> Any:
        return ctx.workprec(self.precision)

    def pi(self) -> arb:
        return arb.pi()

    def function(self, name: str) -> Callable[[arb], arb]:
        found: Callable[[arb], arb] = getattr(arb, name)
        return found

    def compare(self, a: arb, b: arb) -> int:
        if a < b:
            return -1
        if a > b:
            return 1
        if not (a - b).is_zero():
            if not (a - b).rad() < _NARROW * (1 + abs(a.mid()) + abs(b.mid())):
                raise UnknownError
            self.ties += 1
        return 0

    def floor(self, x: arb) -> int:
        if not abs(x) < _LARGEST_WHOLE:
            raise UnknownError
        whole = x.floor().unique_fmpz()
        if whole is None:
            # Not x.unique_fmpz(): FLINT aborts the process on a ball as tiny as exp(-exp(100)).
            whole = (x.mid() + 0.5).mid().floor().unique_fmpz()
            if whole is None or not x.rad() < _NARROW:
                raise UnknownError
            self.ties += 1
        return int(whole)

    def binomial(self, n: int, k: int) -> arb:
        if n < 5000:
            return +arb(fmpz.bin_uiui(n, k))
        return arb.fac(arb(n)) / (arb.fac(arb(k)) * arb.fac(arb(n - k)))

    def blur(self, value: arb, error: arb) -> arb:
        self.ties += 1
        return value + arb(0, abs(error).upper())

    def centre(self, x: arb) -> arb:
        return x.mid()


@cache
def balls(precision: int) -> Balls:
    return Balls(precision)


ROUGH, FINE, FINEST = balls(256), balls(2048), balls(16384)


def _closed(t: Term, numbers: Balls) -> Any:
    numbers.fuel = _FUEL
    with numbers.working():
        return compiled(t, numbers)({})


@lru_cache(maxsize=1024)
def estimate(t: Term, numbers: Balls = ROUGH) -> Any:
    """The value of a term without variables, or None."""
    ties = numbers.ties
    try:
        value = _closed(t, numbers)
    except NO_VALUE:
        value = None
    if numbers is ROUGH and (value is None or numbers.ties > ties) and _FUEL - numbers.fuel < 300:
        return estimate(t, FINE)
    return None if isinstance(value, arb) and not value.is_finite() else value


def undefined(t: Term) -> bool:
    """Whether a term without variables is seen to have no value."""
    try:
        _closed(t, FINE)
    except NO_VALUE as error:
        return isinstance(error, UNDEFINED)
    return False
