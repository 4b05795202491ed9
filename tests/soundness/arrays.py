"""The referee's vectors and matrices: lists of rows. An array with one entry is that entry."""

import math
from fractions import Fraction
from itertools import combinations, permutations

from reals import FUNCTIONS as SCALAR
from reals import divide, mp, power, sign, sqrt, sure


def rows(a):
    return a if isinstance(a, list) else [[a]]


def packed(table):
    return table if len(table) * len(table[0]) > 1 else table[0][0]


def tabulated(f, height, width):
    sure(min(height, width) >= 1 and height * width <= 36)
    return packed([[f(Fraction(i + 1), Fraction(j + 1)) for j in range(width)] for i in range(height)])


def entries(a):
    return [x for row in rows(a) for x in row]


def entrywise(f, *arrays):
    """A number stands for each entry."""
    shape = next((a for a in arrays if isinstance(a, list)), [[0]])
    tables = [a if isinstance(a, list) else [[a] * len(shape[0])] * len(shape) for a in arrays]
    return packed([[f(*xs) for xs in zip(*lines, strict=True)] for lines in zip(*tables, strict=True)])


def transpose(a):
    return packed([list(column) for column in zip(*rows(a), strict=True)])


def dot(xs, ys):
    return sum(x * y for x, y in zip(xs, ys, strict=True))


def multiply(a, b):
    if not (isinstance(a, list) and isinstance(b, list)):
        return entrywise(lambda x, y: x * y, a, b)
    return packed([[dot(row, column) for column in zip(*b, strict=True)] for row in a])


def identity(n):
    return tabulated(lambda i, j: Fraction(i == j), int(n), int(n))


def determinant(a):
    a = rows(a)
    return sum(
        (-1) ** sum(i > j for i, j in combinations(order, 2)) * math.prod(a[i][j] for i, j in enumerate(order))
        for order in permutations(range(len(a)))
    )


def inverse(a):
    """By Cramer's rule."""
    a, whole = rows(a), determinant(a)

    def entry(i, j):
        changed = [[Fraction(r == j) if c == i else x for c, x in enumerate(row, 1)] for r, row in enumerate(a, 1)]
        return divide(determinant(changed), whole)

    return tabulated(entry, len(a), len(a))


def matrix_power(a, n):
    result = identity(len(a))
    for _ in range(abs(n)):
        result = multiply(result, a if n > 0 else inverse(a))
    return result


def norm(a, p=2):
    sizes = [abs(x) for x in entries(a)]
    if p == mp.inf:
        return SCALAR["Max"](*sizes)
    total = sum(power(x, Fraction(p), p in (1, 2)) for x in sizes)
    return sqrt(total) if p == 2 else power(total, divide(1, p), False)


def diagonal(a):
    a = rows(a)
    if len(a[0]) == 1:
        return tabulated(lambda i, j: a[int(i) - 1][0] * (i == j), len(a), len(a))
    return [[row[i]] for i, row in enumerate(a)]


def equal(a, b):
    return not any([sign(gap) for gap in entries(entrywise(lambda x, y: x - y, a, b))])  # noqa: C419


def _definite(a, least):
    """By the principal minors."""
    places = range(len(rows(a)))
    subsets = [subset for size in places for subset in combinations(places, size + 1)]
    minors = (determinant([[rows(a)[i][j] for j in subset] for i in subset]) for subset in subsets)
    return equal(a, transpose(a)) and all(sign(minor) >= least for minor in minors)


FUNCTIONS = {
    "Inner": lambda a, b: dot(entries(a), entries(b)),
    "Outer": lambda a, b: multiply(a, transpose(b)),
    "Hadamard": lambda a, b: entrywise(lambda x, y: x * y, a, b),
    "Norm": norm,
    "Frobenius": norm,
    "Trace": lambda a: sum(row[i] for i, row in enumerate(rows(a))),
    "Det": determinant,
    "Inverse": inverse,
    "Diag": diagonal,
    "Identity": identity,
    "Ones": lambda n: tabulated(lambda *_: Fraction(1), int(n), 1),
    "Symmetric": lambda a: equal(a, transpose(a)),
    "Orthogonal": lambda a: equal(multiply(transpose(a), a), identity(len(rows(a)))),
    "Invertible": lambda a: sign(determinant(a)) != 0,
    "PositiveSemidefinite": lambda a: _definite(a, 0),
    "PositiveDefinite": lambda a: _definite(a, 1),
}
