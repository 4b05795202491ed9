"""The meaning of each operator, in any number system.

A term is compiled once into nested closures. Evaluation raises one of UNDEFINED where the term has no value, and
UnknownError or OverflowError where the value cannot be had. Unlike in `kernel.meaning`, an exponent is an integer by
its value, and `and` and `or` look no further than they must. To add an operator, add it to `operators` if it needs
only its arguments' values, and to FORMS otherwise.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from symlt.numeric.differentiate import differentiate
from symlt.numeric.numbers import ELEMENTARY, UNDEFINED, Compiled, Number, Numbers, Point, UnknownError, UnrefutedError
from symlt.numeric.operators import operators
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
    """For a costly term without variables. What comes of it depends on the fuel alone, and is kept.

    It is paid for each time, so that nothing depends on what has been evaluated before.
    """
    kept: dict[int, tuple[Any, int, int]] = {}

    def evaluate(at: Point) -> Any:
        fuel, ties = numbers.fuel, numbers.ties
        if fuel not in kept:
            kept[fuel] = function(at), numbers.fuel, numbers.ties - ties
        value, numbers.fuel, guesses = kept[fuel]
        numbers.ties = ties + guesses
        return value

    return evaluate


def _unknown(*_: Any) -> Any:
    raise UnknownError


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
