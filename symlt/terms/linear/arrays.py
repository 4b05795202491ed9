"""What an array is: its entries and its shape, and how one is made, indexed and fitted to another."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, reduce

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.build import ONE, ZERO
from symlt.terms.random import for_each
from symlt.terms.sorts import FUNCTION, MATRIX, REAL, Sort
from symlt.terms.term import Operand, Term, lam, make, num, rebuild, substitute, subterms, term, var

ARRAY = "vector or matrix"
OF_ARRAY = "function of a vector or matrix"  # it packs a function with an array of the shape that it takes
DIMENSION = var("dim", integer=True)  # the size of whatever is declared without one
MAX_WRITTEN = 6  # up to this size, sums and equations are written out
MAX_POWER = 8
ROW, COLUMN, INNER = (var(f"{name}··", integer=True) for name in "ijk")  # each operation binds those that it uses
Shape = tuple[Term, Term]
_TESTS = {"eq": operator.eq, "le": operator.le, "lt": operator.lt}
_PACK = var("array·", (MATRIX, (REAL, (REAL, ARRAY))))
_ANY = var("size·", integer=True)  # the size of an identity, until it meets another array
MARK = var("index·", MATRIX)  # of an index and a size
_is_marking = ContextVar("is_marking", default=False)


class SizeError(SymltError):
    def __init__(self, message: str, *sizes: Term) -> None:
        """`sizes` are two that would have to be equal."""
        super().__init__(message)
        self.sizes = sizes


def is_array(t: Term) -> bool:
    return t.sort == ARRAY


def involves_arrays(sort: Sort) -> bool:
    return sort in (ARRAY, OF_ARRAY) if isinstance(sort, str) else involves_arrays(sort[1])


def shape(a: Term) -> Shape:
    return (a.args[0].args[1], a.args[1]) if is_array(a) else (ONE, ONE)


def is_vector(a: Term) -> bool:
    return is_array(a) and ONE in shape(a)


def entries(a: Term) -> Term:
    """The function of a row and a column."""
    return a.args[0].args[0].args[1]


def array(rows: Term, columns: Term, value: Callable[[Term, Term], Term]) -> Term:
    """The array whose entry in row i and column j is value(i, j)."""
    body = value(ONE if rows is ONE else ROW, ONE if columns is ONE else COLUMN)
    if body.sort != REAL:
        raise SymltError("the entries of a vector or matrix are numbers")
    return body if rows is columns is ONE else _PACK(lam(ROW, lam(COLUMN, body)), rows, columns)


def vector(name: str, size: Term = DIMENSION, *labels: Term) -> Term:
    """An unknown vector; with `labels`, a member of a family such as x₁, …, xₙ. Labels come before the index."""
    return array(size, ONE, lambda i, _: _unknown(name, *labels, i))


def matrix(name: str, rows: Term = DIMENSION, columns: Term | None = None, *labels: Term) -> Term:
    return array(rows, columns or rows, lambda i, j: _unknown(name, *labels, i, j))


def _unknown(name: str, *indices: Term) -> Term:
    return var(name, reduce(lambda sort, _: (REAL, sort), indices[1:], FUNCTION))(*indices)


def identity(size: Term = _ANY) -> Term:
    return array(size, size, lambda i, j: build.indicator(build.eq(i, j)))


def constant(value: Operand, rows: Term, columns: Term = ONE) -> Term:
    return array(rows, columns, lambda *_: term(value))


def literal(rows: Sequence[Sequence[Term]]) -> Term:
    """The matrix with these rows of numbers."""
    if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
        raise SymltError("the rows of a matrix must have the same length")
    if any(value.sort != REAL for row in rows for value in row):
        raise SymltError("the entries of a vector or matrix are numbers")
    return array(num(len(rows)), num(len(rows[0])), lambda i, j: table(i, [table(j, row) for row in rows]))


def stacked(parts: Sequence[Term]) -> Term:
    """The vector of these numbers, or the matrix whose rows are these short vectors."""
    if any(shape(part)[1] is not ONE or shape(part)[0].op != "num" or shape(part)[0].value > 100 for part in parts):
        raise SymltError("write a vector as [a, b], and a matrix as [[a, b], [c, d]]")
    return literal([[entry(part, num(k + 1)) for k in range(int(shape(part)[0].value))] for part in parts])


def table(index: Term, values: Sequence[Term], first: int = 1) -> Term:
    """The value at a place, counted from `first`; the last value at any other place."""
    result = values[-1]
    for place in reversed(range(len(values) - 1)):
        result = make("ite", build.eq(index, place + first), values[place], result)
    return result


@lru_cache(maxsize=1 << 14)
def resolved(t: Term) -> Term:
    """`t` with each case distinction between two numerals decided."""
    while t.op == "ite" and t.args[0].op in _TESTS and all(side.op == "num" for side in t.args[0].args):
        t = t.args[1 if _TESTS[t.args[0].op](*[side.value for side in t.args[0].args]) else 2]
    return rebuild(t, list(map(resolved, t.args))) if t.args else t


def entry(a: Term, i: Term, j: Term = ONE) -> Term:
    if not is_array(a):
        return a
    value = entries(a)(i, j)
    return resolved(value) if "num" in (i.op, j.op) else value


def component(a: Term, i: Term) -> Term:
    """Of a row or a column."""
    return entry(a, ONE, i) if shape(a)[0] is ONE else entry(a, i)


@contextmanager
def marking() -> Iterator[None]:
    """Read each x[i] as x[i]·√MARK(i, size), so that the conditions of definedness tell where each index stands."""
    token = _is_marking.set(True)
    try:
        yield
    finally:
        _is_marking.reset(token)


def unmarked(t: Term) -> Term:
    return substitute(t, {MARK: lam(ROW, lam(COLUMN, ONE))})


def indexed(a: Term, *indices: Term) -> Term:
    """x[i], A[i, j], or the row A[i] as a vector."""
    sizes = [size for size in shape(a) if size is not ONE] if len(indices) == 1 else shape(a)
    if not 1 <= len(indices) <= 2 or any(index.sort != REAL for index in indices):
        raise SymltError("a vector takes one index, and a matrix two")
    for index, size in zip(indices, sizes, strict=False):
        if index.op == "num" and (
            index.value.q != 1 or index.value < 1 or (size.op == "num" and index.value > size.value)
        ):
            raise SymltError(f"the index {index} is not one of 1, …, {size}")
    limits = [(i, size) for i, size in zip(indices, sizes, strict=False) if i.op != "num" and size.op == "num"]
    inside = build.conjunction([p for i, size in limits for p in (build.integer(i), i >= ONE, i <= size)])
    pairs = zip(indices, sizes, strict=False) if _is_marking.get() else ()
    marks = [(i, size) for i, size in pairs if size is not _ANY and i is not ONE and not i.op == size.op == "num"]

    def checked(value: Term) -> Term:
        """Entries that are written out have no value outside their range."""
        if limits and any(t.op == "ite" for t in subterms(value)):
            value = make("ite", inside, value, ONE / ZERO)
            if len(limits) == len(marks):
                return value
        return reduce(lambda value, pair: value * build.sqrt(MARK(*pair)), marks, value)

    if len(indices) == 2 or is_vector(a):
        return checked(entry(a, *indices) if len(indices) == 2 else component(a, indices[0]))
    return array(shape(a)[1], ONE, lambda j, _: checked(entry(a, indices[0], j)))


def places(size: Term) -> list[Term] | None:
    """1, …, size, if that is short enough to write out."""
    return [num(k + 1) for k in range(int(size.value))] if size.op == "num" and size.value <= MAX_WRITTEN else None


def sized(size: Term) -> Term:
    if size is _ANY:
        raise SymltError("the size of I is not clear here: write Identity(n)")
    return size


def total(size: Term, value: Callable[[Term], Term], index: Term = INNER) -> Term:
    listed = places(size)
    return reduce(Term.__add__, map(value, listed)) if listed else build.summation(value(index), index, 1, sized(size))


def every(size: Term, holds: Callable[[Term], Term], index: Term) -> Term:
    listed = places(size)
    return build.conjunction(map(holds, listed)) if listed else for_each(index, 1, sized(size), holds(index))


def describe(a: Term) -> str:
    rows, columns = (size if size is not _ANY else "n" for size in shape(a))
    return (
        "a number"
        if not is_array(a)
        else f"a vector of size {rows}"
        if columns is ONE
        else f"a {rows}×{columns} matrix"
    )


def fitted(a: Term, size: Term) -> Term:
    return substitute(a, {_ANY: size}) if _ANY in a.free else a


def alike(a: Term, b: Term, verb: str) -> tuple[Term, Term]:
    """Both with one shape, where 0 is the zero of any shape."""
    a, b = constant(0, *shape(b)) if a is ZERO else a, constant(0, *shape(a)) if b is ZERO else b
    if is_array(a) and is_array(b):
        a, b = fitted(a, shape(b)[0]), fitted(b, shape(a)[0])
    for one, other in zip(shape(a), shape(b), strict=True):
        if one is not other:
            raise SizeError(f"cannot {verb} {describe(a)} and {describe(b)}", one, other)
    return a, b


def entrywise(function: Callable[..., Term], a: Term, *others: Term) -> Term:
    """Apply a function of numbers to each entry: also for a sum over a family, or an expectation."""
    if not any(map(is_array, (a, *others))):
        return function(a, *others)
    for other in others:
        a = alike(a, other, "combine")[0]
    operands = [a, *(alike(a, other, "combine")[1] for other in others)]
    return array(*shape(a), lambda i, j: function(*(entry(x, i, j) for x in operands)))


def side_of(a: Term, purpose: str) -> Term:
    rows, columns = shape(a)
    if rows is not columns:
        raise SizeError(f"{purpose} needs a square matrix, not {describe(a)}", rows, columns)
    return rows


def checked_size(size: Term) -> Term:
    if size.sort != REAL or (size.op == "num" and (size.value.q != 1 or size.value < 1)):
        raise SymltError("a size is a whole number from 1")
    return size
