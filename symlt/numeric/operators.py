"""The operators that need only the values of their arguments, in any number system."""

import math
import operator
from collections.abc import Callable
from functools import cache, partial, reduce
from typing import Any

from symlt.numeric import analysis
from symlt.numeric.numbers import ELEMENTARY, Number, Numbers, UnknownError


class Operators:
    """Each under its own name."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers, self.zero, self.one = numbers, numbers.of(0), numbers.of(1)
        self.plain = {name: numbers.function(name) for name in ELEMENTARY}

    def _sign(self, x: Number) -> int:
        return self.numbers.compare(x, self.zero)

    def div(self, a: Number, b: Number) -> Number:
        if not self._sign(b):
            raise ZeroDivisionError
        return a / b

    def sqrt(self, x: Number) -> Number:
        sign = self._sign(x)
        if sign < 0:
            raise ValueError("the root of a negative number")
        return self.plain["sqrt"](x) if sign else self.zero

    def log(self, x: Number) -> Number:
        if self._sign(x) <= 0:
            raise ValueError("the logarithm of a number that is not positive")
        return self.plain["log"](x)

    def tan(self, x: Number) -> Number:
        return self.div(self.plain["sin"](x), self.plain["cos"](x))

    def gamma(self, x: Number) -> Number:
        if self._sign(x) <= 0 and self.numbers.is_whole(x):
            raise ValueError("a pole")
        return self.plain["gamma"](x)

    def pow(self, base: Number, exponent: Number) -> Number:
        sign = self._sign(base)
        if sign:
            return self.numbers.power(base, exponent if sign > 0 else self.numbers.whole(exponent))
        sign = self._sign(exponent)
        if sign < 0:
            raise ZeroDivisionError
        return self.zero if sign else self.one

    def min(self, a: Number, b: Number) -> Number:
        return a if self.numbers.compare(a, b) <= 0 else b

    def max(self, a: Number, b: Number) -> Number:
        return a if self.numbers.compare(a, b) >= 0 else b

    def floor(self, x: Number) -> Number:
        return self.numbers.of(self.numbers.floor(x))

    def ceiling(self, x: Number) -> Number:
        return self.numbers.of(-self.numbers.floor(-x))

    def _count(self, x: Number) -> int:
        n = self.numbers.whole(x)
        if n < 0:
            raise ValueError("a negative count")
        return n

    def factorial(self, x: Number) -> Number:
        n = self._count(x)
        return self.numbers.of(math.factorial(n)) if n < 200 else self.plain["gamma"](x + 1)

    def binomial(self, top: Number, bottom: Number) -> Number:
        n, k = self._count(top), self.numbers.whole(bottom)
        if not 0 <= k <= n:
            return self.zero
        return self.numbers.of(math.comb(n, k)) if n < 500 or min(k, n - k) < 20 else self.numbers.binomial(n, k)

    def integer(self, x: Number) -> bool:
        return self.numbers.is_whole(x)

    def before(self, a: Number, b: Number) -> bool:
        if analysis.infinite(a) or analysis.infinite(b):
            return analysis.infinite(a) < analysis.infinite(b)
        return self.numbers.compare(a, b) < 0

    def _over(self, f: Callable[[Number], Number], low: Number, high: Number) -> list[Number]:
        first, last = self.numbers.whole(low), self.numbers.whole(high)
        self.numbers.spend(max(last - first + 1, 0))
        return [f(self.numbers.of(k)) for k in range(first, last + 1)]

    def sum(self, f: Callable[[Number], Number], low: Number, high: Number) -> Number:
        if float(high - low) > analysis.LONG and self.numbers.fuel > analysis.LONG:
            return analysis.long_sum(self.numbers, f, self.numbers.whole(low), self.numbers.whole(high))
        return sum(self._over(f, low, high), self.zero)

    def product(self, *args: Any) -> Number:
        return math.prod(self._over(*args), start=self.one)

    def _extreme(self, choose: Callable[[Number, Number], Number], values: list[Number]) -> Number:
        if not values:
            raise ValueError("an empty range")
        return reduce(choose, values)

    def maximum(self, *args: Any) -> Number:
        return self._extreme(self.max, self._over(*args))

    def minimum(self, *args: Any) -> Number:
        return self._extreme(self.min, self._over(*args))

    def _inverted(self, f: Callable[[Number], Any], size: Number) -> list[list[Number]] | None:
        """By Gauss–Jordan elimination."""
        n = self.numbers.whole(size)
        self.numbers.spend(n**3)
        places = [self.numbers.of(k + 1) for k in range(n)]
        rows = [[*map(f(i), places), *(self.one if i is j else self.zero for j in places)] for i in places]
        for k in range(n):
            rows[k:] = sorted(rows[k:], key=lambda row: -abs(float(row[k])))
            if not self._sign(rows[k][k]):
                return None
            pivot = [x / rows[k][k] for x in rows[k]]
            pairs = [[(x, row[k] * y) for x, y in zip(row, pivot, strict=True)] for row in rows]
            rows = [[x - y if self.numbers.compare(x, y) else self.zero for x, y in row] for row in pairs]
            rows[k] = pivot
        return [row[n:] for row in rows]

    def invertible(self, f: Callable[[Number], Any], size: Number) -> bool:
        return self._inverted(f, size) is not None

    def inverse(self, f: Callable[[Number], Any], size: Number, *place: Number) -> Number:
        rows, (i, j) = self._inverted(f, size), map(self.numbers.whole, place)
        if rows is None:
            raise ZeroDivisionError
        if not (1 <= i <= len(rows) and 1 <= j <= len(rows)):
            raise UnknownError
        return rows[i - 1][j - 1]

    def expect(self, space: Any, f: Callable[[Number], Number]) -> Number:
        self.numbers.spend(len(space))
        return sum([weight * f(outcome) for outcome, weight in space], self.zero)

    def point_mass(self, outcome: Number) -> list[tuple[Number, Number]]:
        return [(outcome, self.one)]

    def mixture(self, p: Number, first: Any, second: Any) -> list[tuple[Number, Number]]:
        return [(outcome, share * weight) for share, part in ((p, first), (1 - p, second)) for outcome, weight in part]

    def integrable(self, space: Any, f: Callable[[Number], Number]) -> bool:
        self.expect(space, f)
        return True


@cache
def operators(numbers: Numbers) -> dict[str, Callable[..., Any]]:
    """The meaning of each operator that needs only the values of its arguments."""
    own = Operators(numbers)
    return {
        **own.plain,
        **{name: getattr(own, name) for name in vars(Operators) if not name.startswith("_")},
        **{name: partial(function, numbers) for name, function in analysis.OPERATORS.items()},
        "pi": numbers.pi,
        "abs": abs,
        "neg": operator.neg,
        "finite": lambda x: x,
        "app": operator.call,
        "true": lambda: True,
        "false": lambda: False,
        "infinity": lambda: math.inf,
        "minus_infinity": lambda: -math.inf,
        **numbers.shortcuts,
    }
