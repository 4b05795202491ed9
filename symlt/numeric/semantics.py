"""The meaning of each operator, in any number system.

A term is compiled once into nested closures. Evaluation raises one of UNDEFINED where the term has no value, and
UnknownError or OverflowError where the value cannot be had. Unlike in `kernel.meaning`, an exponent is an integer by
its value, and `and` and `or` look no further than they must. To add an operator, add it to `operators` if it needs
only its arguments' values, and to FORMS otherwise.
"""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial, reduce
from typing import Any

from symlt.numeric import analysis
from symlt.numeric.differentiate import differentiate
from symlt.numeric.numbers import ELEMENTARY, UNDEFINED, Compiled, Number, Numbers, Point, UnknownError, UnrefutedError
from symlt.numeric.solve import roots
from symlt.terms.build import TWO, conjuncts, integer
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, fresh, lam, substitute

MAX_SIZE = 50_000  # operators in a term written out as a tree
MAX_COMPILED = 8_000
_LARGE = 600
_EAGER = ("add", "sub", "mul", "div", "pow", "neg", "abs", *ELEMENTARY)
_COSTLY = ("sum", "product", "series", "integral", "summable", "has_integral")
_PROBES = (1, 2, 3, 0, 4, 5, -1, -2, 7, 20, -20)
_VECTORS = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1), (1, -1, 0), (1, 2, -1), (2, 1, 1), (2, -1, -1), (1, -2, 1))
_FRACTIONS = (0.5, 0.125, 0.875, 2**-10, 1 - 2**-10)


def compiled(t: Term, numbers: Numbers) -> Compiled:
    """The function from points to the value of `t`. Set `numbers.fuel` before calling it."""
    found = numbers.compiled.get(t)
    if found is None:
        if len(numbers.compiled) > MAX_COMPILED:
            numbers.compiled.clear()
        if t.depth > 8 and t.op in _EAGER and _tree_size(t) > _LARGE:
            found = numbers.compiled[t] = _straight_line(t, numbers)
        else:
            function = FORMS.get(t.op, _strict)(t, numbers)
            if t.op in _COSTLY and not t.free:
                function = _once(function, numbers)
            size = 1
            for arg in t.args:
                size += numbers.compiled.get(arg, (None, 1))[1]
            found = numbers.compiled[t] = (function if size <= MAX_SIZE else _unknown), size
    return found[0]


def _once(function: Compiled, numbers: Numbers) -> Compiled:
    """For a costly term without variables. Its value is kept, but paid for each time, so that counts are the same."""
    kept: list[tuple[Any, int, int]] = []

    def evaluate(at: Point) -> Any:
        if not kept:
            fuel, ties = numbers.fuel, numbers.ties
            kept.append((function(at), fuel - numbers.fuel, numbers.ties - ties))
            return kept[0][0]
        value, steps, ties = kept[0]
        numbers.spend(steps)
        numbers.ties += ties
        return value

    return evaluate


def _unknown(*_: Any) -> Any:
    raise UnknownError


class Operators:
    """The operators that need only the values of their arguments, each under its own name."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers, self.zero, self.one = numbers, numbers.of(0), numbers.of(1)
        self.plain = {name: numbers.function(name) for name in ELEMENTARY}

    def sign(self, x: Number) -> int:
        return self.numbers.compare(x, self.zero)

    def div(self, a: Number, b: Number) -> Number:
        if not self.sign(b):
            raise ZeroDivisionError
        return a / b

    def sqrt(self, x: Number) -> Number:
        sign = self.sign(x)
        if sign < 0:
            raise ValueError("the root of a negative number")
        return self.plain["sqrt"](x) if sign else self.zero

    def log(self, x: Number) -> Number:
        if self.sign(x) <= 0:
            raise ValueError("the logarithm of a number that is not positive")
        return self.plain["log"](x)

    def tan(self, x: Number) -> Number:
        return self.div(self.plain["sin"](x), self.plain["cos"](x))

    def gamma(self, x: Number) -> Number:
        if self.sign(x) <= 0 and self.numbers.is_whole(x):
            raise ValueError("a pole")
        return self.plain["gamma"](x)

    def pow(self, base: Number, exponent: Number) -> Number:
        sign = self.sign(base)
        if sign:
            return self.numbers.power(base, exponent if sign > 0 else self.numbers.whole(exponent))
        sign = self.sign(exponent)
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
            if not self.sign(rows[k][k]):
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


def operators(numbers: Numbers) -> dict[str, Callable[..., Any]]:
    """The meaning of each operator that needs only the values of its arguments."""
    if numbers not in _OPERATORS:
        own = Operators(numbers)
        table: dict[str, Callable[..., Any]] = {
            **own.plain,
            **{name: getattr(own, name) for name in vars(Operators) if not name.startswith("_")},
            **{name: partial(function, numbers) for name, function in analysis.OPERATORS.items()},
            "pi": numbers.pi,
            "abs": abs,
            "neg": lambda x: -x,
            "finite": lambda x: x,
            "app": lambda f, x: f(x),
            "true": lambda: True,
            "false": lambda: False,
            "infinity": lambda: math.inf,
            "minus_infinity": lambda: -math.inf,
            **numbers.shortcuts,
        }
        _OPERATORS[numbers] = table
    return _OPERATORS[numbers]


_OPERATORS: dict[Numbers, dict[str, Callable[..., Any]]] = {}


def _strict(t: Term, numbers: Numbers) -> Compiled:
    f: Callable[..., Any] = operators(numbers).get(t.op, _unknown)
    args = [compiled(arg, numbers) for arg in t.args]
    if len(args) == 1:
        a = args[0]
        return lambda at: f(a(at))
    if len(args) == 2:
        a, b = args
        return lambda at: f(a(at), b(at))
    return lambda at: f(*[arg(at) for arg in args])


@lru_cache(maxsize=MAX_COMPILED)
def _tree_size(t: Term) -> int:
    return 1 + sum(map(_tree_size, t.args))


def _straight_line(t: Term, numbers: Numbers) -> tuple[Compiled, int]:
    """For a large term: evaluate each subterm once, however often it occurs."""
    table = {**operators(numbers), "add": operator.add, "sub": operator.sub, "mul": operator.mul}
    places: dict[Term, int] = {}
    steps: list[tuple[Callable[..., Any], list[int]]] = []

    def visit(s: Term) -> int:
        if s not in places:
            step = (table[s.op], [visit(arg) for arg in s.args]) if s.op in _EAGER else (compiled(s, numbers), [0])
            steps.append(step)
            places[s] = len(steps)
        return places[s]

    def evaluate(at: Point) -> Any:
        numbers.spend(len(steps) // 8)
        values = [at]
        for f, args in steps:
            values.append(f(*[values[i] for i in args]))
        return values[-1]

    visit(t)
    return evaluate, sum(1 if s.op in _EAGER else numbers.compiled.get(s, (None, 1))[1] for s in places)


def _number(t: Term, numbers: Numbers) -> Compiled:
    try:
        value = numbers.of(t.value)
    except OverflowError:
        return _unknown
    return lambda _: value


def _inline(form: Callable[..., Compiled]) -> Callable[[Term, Numbers], Compiled]:
    return lambda t, numbers: form(numbers.compare, compiled(t.args[0], numbers), compiled(t.args[1], numbers))


def _cases(t: Term, numbers: Numbers) -> Compiled:
    p, a, b = (compiled(arg, numbers) for arg in t.args)
    return lambda at: a(at) if p(at) else b(at)


def _power(t: Term, numbers: Numbers) -> Compiled:
    exponent = t.args[1]
    if exponent is TWO:
        base = compiled(t.args[0], numbers)
        return lambda at: (x := base(at)) * x
    return _strict(t, numbers)


def _opened(function: Term) -> tuple[Term, Term]:
    x = fresh("·", function, sort=function.sort[0])
    return x, function(x)


def _function(t: Term, numbers: Numbers) -> Compiled:
    x, body = _opened(t)
    value = compiled(body, numbers)
    return lambda at: lambda argument: value({**at, x: argument})


def _derivative(t: Term, numbers: Numbers) -> Compiled:
    """By the rules of calculus where they apply, and by difference quotients elsewhere."""
    x, body = _opened(t.args[0])
    slope = differentiate(body, x)
    if slope is None:
        return _strict(t, numbers)
    value, rule = compiled(t.args[0](t.args[1]), numbers), compiled(substitute(slope, {x: t.args[1]}), numbers)

    def evaluate(at: Point) -> Number:
        value(at)
        try:
            return rule(at)
        except UNDEFINED:
            return _strict(t, numbers)(at)

    return evaluate


def _over_vectors(t: Term, numbers: Numbers) -> Compiled:
    """A few vectors can settle it one way only."""
    predicate, universal = compiled(t.args[0], numbers), t.op == "forall"
    probes = [partial(lambda v, k: numbers.of(v[min(max(numbers.floor(k), 1), 3) - 1]), v) for v in _VECTORS]

    def evaluate(at: Point) -> bool:
        holds = predicate(at)
        for probe in probes:
            with suppress(UnrefutedError):
                if holds(probe) != universal:
                    return not universal
        raise UnrefutedError if universal else UnknownError

    return evaluate


def _quantifier(t: Term, numbers: Numbers) -> Compiled:
    """Exact over a finite range of integers. Elsewhere a probe can settle it one way only."""
    x, body = _opened(t.args[0])
    if x.sort != REAL:
        return _over_vectors(t, numbers) if x.sort == FUNCTION else _unknown
    guards: list[Term] = []
    universal, rest = t.op == "forall", body
    while universal and rest.op == "implies":
        guards, rest = guards + conjuncts(rest.args[0]), rest.args[1]
    guards = guards if universal else conjuncts(body)
    bounds = [guard.args for guard in guards if guard.op in ("le", "lt")]
    lows = [compiled(a, numbers) for a, b in bounds if b is x and x not in a.free]
    highs = [compiled(b, numbers) for a, b in bounds if a is x and x not in b.free]
    equations = [p.args for p in guards if p.op == "eq"]
    solutions = [compiled(root.value, numbers) for sides in equations for root in roots(sides[0], sides[1], x)]
    whole, predicate = integer(x) in guards, compiled(lam(x, body), numbers)

    def evaluate(at: Point) -> bool:
        low, high = [f(at) for f in lows], [f(at) for f in highs]
        exhaustive = bool(whole and low and high)
        if exhaustive:
            first, last = max(map(numbers.floor, low)), min(map(numbers.floor, high))
            numbers.spend(max(last - first + 1, 0))
            probes = [numbers.of(k) for k in range(first, last + 1)]
        else:
            shifts = [numbers.of(k) for k in (*_PROBES, *(() if whole else _FRACTIONS))]
            probes = shifts + [end + shift for end in low + high for shift in shifts]
            probes += [a + (b - a) * numbers.of(part) for a in low for b in high for part in _FRACTIONS]
            numbers.spend(len(probes))
        for solution in solutions:
            with suppress(*UNDEFINED):
                probes.append(solution(at))
        holds = predicate(at)
        for probe in probes:
            try:
                if holds(probe) != universal:
                    return not universal
            except UnrefutedError:
                exhaustive = False
        if not exhaustive:
            raise UnrefutedError if universal else UnknownError
        return universal

    return evaluate


FORMS: dict[str, Callable[[Term, Numbers], Compiled]] = {
    "num": _number,
    "var": lambda t, _: operator.itemgetter(t),
    "add": _inline(lambda _, a, b: lambda at: a(at) + b(at)),
    "sub": _inline(lambda _, a, b: lambda at: a(at) - b(at)),
    "mul": _inline(lambda _, a, b: lambda at: a(at) * b(at)),
    "le": _inline(lambda compare, a, b: lambda at: compare(a(at), b(at)) <= 0),
    "lt": _inline(lambda compare, a, b: lambda at: compare(a(at), b(at)) < 0),
    "eq": _inline(lambda compare, a, b: lambda at: compare(a(at), b(at)) == 0),
    "and": _inline(lambda _, p, q: lambda at: p(at) and q(at)),
    "or": _inline(lambda _, p, q: lambda at: p(at) or q(at)),
    "implies": _inline(lambda _, p, q: lambda at: not p(at) or q(at)),
    "ite": _cases,
    "pow": _power,
    "lam": _function,
    "derivative": _derivative,
    "forall": _quantifier,
    "exists": _quantifier,
}
