"""Terms in mpmath, at a precision of their own that leaves mpmath's global one alone."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flint import fmpq
from mpmath import MPContext

from symlt.numeric.numbers import Number, Numbers, UnknownError

_LARGEST_ARGUMENT = 10**120  # past this, mpmath's exponentials and circular functions take ever longer
_ANY_SIZE = ("sqrt", "log", "atan")


class Multiprecision(Numbers):
    tolerance = 1e-25

    def __init__(self, dps: int) -> None:
        super().__init__()
        self.mp = MPContext()
        self.mp.dps, self.of = dps, self._of
        self.tie = self.mp.mpf(10) ** (5 - dps)

    def _of(self, value: Any) -> Number:
        return self.mp.mpf(int(value.p)) / int(value.q) if type(value) is fmpq else self.mp.mpf(value)

    def pi(self) -> Number:
        return +self.mp.pi

    def function(self, name: str) -> Callable[[Number], Number]:
        f: Callable[[Number], Number] = getattr(self.mp, name)
        return f if name in _ANY_SIZE else lambda x: f(_moderate(x))

    def power(self, base: Number, exponent: Number) -> Number:
        return base ** _moderate(exponent)

    def compare(self, a: Number, b: Number) -> int:
        return 0 if abs(a - b) <= self.tie * (abs(a) + abs(b)) else 1 if a > b else -1

    def floor(self, x: Number) -> int:
        if not abs(x) * self.tie < 1:
            raise UnknownError
        nearest = self.mp.nint(x)
        return int(self.mp.floor(x) if self.compare(x, nearest) else nearest)

    def binomial(self, n: int, k: int) -> Number:
        return self.mp.binomial(_moderate(n), k)

    def blur(self, value: Number, error: Number) -> Number:
        if not error <= 1e-12 * (1 + abs(value)):
            raise UnknownError
        return value


def _moderate(x: Number) -> Number:
    if abs(x) > _LARGEST_ARGUMENT:
        raise UnknownError
    return x


@lru_cache(maxsize=8)
def multiprecision(dps: int) -> Multiprecision:
    return Multiprecision(dps)
