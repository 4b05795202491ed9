"""Terms in machine floats: fast, and never to be trusted."""

import math
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from symlt.numeric.numbers import NO_VALUE, Numbers, Point, UnknownError
from symlt.numeric.semantics import compiled
from symlt.terms.term import Term

FUEL = 5_000
TIE = 1e-12  # numbers that differ by less than this share of their size count as equal


class Floats(Numbers):
    tolerance = 1e-11
    of = float
    shortcuts = {"div": operator.truediv, "sqrt": math.sqrt, "log": math.log, "pow": math.pow, "min": min, "max": max}  # noqa: RUF012

    def pi(self) -> float:
        return math.pi

    def function(self, name: str) -> Callable[[float], float]:
        found: Callable[[float], float] = getattr(math, name)
        return found

    def compare(self, a: float, b: float) -> int:
        gap, size = a - b, abs(a) + abs(b)
        if not size < math.inf:
            raise UnknownError
        return 1 if gap > TIE * size else -1 if gap < -TIE * size else 0

    def floor(self, x: float) -> int:
        if not math.isfinite(x):
            raise UnknownError
        if x == (whole := round(x)):
            return whole
        return math.floor(x) if self.compare(x, whole) else whole

    def binomial(self, n: int, k: int) -> float:
        return math.exp(math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1))


FLOATS = Floats()


@lru_cache(maxsize=2048)
def evaluator(t: Term) -> Callable[[Point], Any]:
    """The value of `t` at a point: a float, a bool for a proposition, a callable for a function.

    It is nan wherever `t` is undefined, overflows or costs too much. Mind that nan is truthy: test with `is True`.
    """
    try:
        value = compiled(t, FLOATS)
    except RecursionError:
        return lambda _: math.nan

    def evaluate(at: Point) -> Any:
        FLOATS.fuel = FUEL
        try:
            result = value(at)
        except NO_VALUE:
            return math.nan
        return math.nan if type(result) is float and math.isinf(result) else result

    return evaluate
