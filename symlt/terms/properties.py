"""Properties of a function, each written out as its definition: convexity, monotony and Lipschitz continuity.

The function takes a number or a vector. For a number, two more arguments give a closed interval on which the property
holds; either end may be infinite.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from symlt.errors import SymltError
from symlt.terms import build, linear
from symlt.terms.linear import add, applied, multiply, norm, subtract
from symlt.terms.sorts import FUNCTION, POINT, REAL
from symlt.terms.term import Term, fresh


def _points(f: Term, *avoid: Term) -> list[Term]:
    """Any two arguments of f."""
    if f.sort == FUNCTION:
        return [fresh(name, f, *avoid) for name in "xy"]
    if f.sort != linear.OF_ARRAY:
        raise SymltError(f"expected a function of one argument, found '{f}': declare it, or write Lambda(x, ...)")
    rows, columns = linear.shape(f.args[1])
    names = [fresh(name, f, *avoid).name for name in "xy"]
    return [linear.vector(name, rows) if columns is build.ONE else linear.matrix(name, rows, columns) for name in names]


def _for_all(points: Sequence[Term], ends: Sequence[Term], guards: Sequence[Term], body: Term, *others: Term) -> Term:
    if len(ends) not in (0, 2) or (ends and points[0].sort != REAL):
        raise SymltError("the domain of a property is an interval of numbers, given by its two ends")
    if ends and (ends[0] is build.INFINITY or ends[1] is build.MINUS_INFINITY):
        raise SymltError("the interval is empty")
    inside = [x <= end if place else end <= x for x in points for place, end in enumerate(ends) if end.sort != POINT]
    body = reduce(lambda rest, guard: build.implies(guard, rest), reversed([*inside, *guards]), body)
    return reduce(lambda rest, x: build.forall(linear.unknown(x), rest), reversed([*points, *others]), body)


def _distance(x: Term, y: Term) -> Term:
    return linear.frobenius(subtract(x, y))


def curved(f: Term, *ends: Term, concave: bool = False, strict: bool = False, modulus: Term | None = None) -> Term:
    """f(tx + (1 − t)y) ≤ t·f(x) + (1 − t)·f(y) − modulus/2·t(1 − t)‖x − y‖², or the reverse."""
    given = (*ends, modulus or f)
    (x, y), t = _points(f, *given), fresh("t", f, *given)
    between = applied(f, add(multiply(t, x), multiply(1 - t, y)))
    chord = t * applied(f, x) + (1 - t) * applied(f, y)
    if modulus is not None:
        squared = (x - y) ** 2 if x.sort == REAL else linear.power(_distance(x, y), build.TWO)
        chord -= modulus / 2 * t * (1 - t) * squared
    low, high = (chord, between) if concave else (between, chord)
    if strict:
        return _for_all([x, y], ends, [t > 0, t < 1, build.negation(linear.equal(x, y))], low < high, t)
    return _for_all([x, y], ends, [t >= 0, t <= 1], low <= high, t)


def monotone(f: Term, *ends: Term, falling: bool = False, strict: bool = False) -> Term:
    x, y = _points(f, *ends)
    if x.sort != REAL:
        raise SymltError("only a function of a number can be monotone")
    low, high = (f(y), f(x)) if falling else (f(x), f(y))
    return _for_all([x, y], ends, [x < y if strict else x <= y], low < high if strict else low <= high)


def lipschitz(f: Term, bound: Term, *ends: Term) -> Term:
    x, y = _points(f, bound, *ends)
    return _for_all([x, y], ends, [], norm(subtract(applied(f, x), applied(f, y))) <= bound * _distance(x, y))


def subgradient(g: Term, f: Term, x: Term) -> Term:
    """f(y) ≥ f(x) + ⟨g, y − x⟩ for all y"""
    y = _points(f, g, x)[1]
    return _for_all([y], (), [], applied(f, x) + linear.inner(g, subtract(y, x)) <= applied(f, y))


# The claim language's names.
CALLS: dict[str, Callable[..., Term]] = {
    "Convex": curved,
    "Concave": partial(curved, concave=True),
    "StrictlyConvex": partial(curved, strict=True),
    "StrictlyConcave": partial(curved, concave=True, strict=True),
    "StronglyConvex": lambda f, modulus, *ends: curved(f, *ends, modulus=modulus),
    "Increasing": monotone,
    "Decreasing": partial(monotone, falling=True),
    "StrictlyIncreasing": partial(monotone, strict=True),
    "StrictlyDecreasing": partial(monotone, falling=True, strict=True),
    "Lipschitz": lipschitz,
    "Subgradient": subgradient,
}
