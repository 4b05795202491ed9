"""The algebra of arrays: sums, products, norms, traces, determinants and inverses."""

from functools import reduce

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.build import ONE
from symlt.terms.linear.arrays import (
    COLUMN,
    INNER,
    MAX_POWER,
    MAX_WRITTEN,
    ROW,
    SizeError,
    alike,
    array,
    component,
    describe,
    entries,
    entry,
    entrywise,
    fitted,
    identity,
    is_array,
    is_vector,
    literal,
    places,
    shape,
    side_of,
    sized,
    total,
)
from symlt.terms.term import Term, lam, make


def add(a: Term, b: Term) -> Term:
    return entrywise(Term.__add__, *alike(a, b, "add")) if is_array(a) or is_array(b) else a + b


def subtract(a: Term, b: Term) -> Term:
    return entrywise(Term.__sub__, *alike(a, b, "subtract")) if is_array(a) or is_array(b) else a - b


def negative(a: Term) -> Term:
    return entrywise(Term.__neg__, a)


def multiply(a: Term, b: Term) -> Term:
    if not is_array(a):
        return entrywise(lambda x: a * x, b)
    if not is_array(b):
        return entrywise(lambda x: x * b, a)
    a, b = fitted(a, shape(b)[0]), fitted(b, shape(a)[1])
    (rows, size), (other, columns) = shape(a), shape(b)
    if size is not other:
        raise SizeError(f"cannot multiply {describe(a)} by {describe(b)}", size, other)
    return array(rows, columns, lambda i, j: total(size, lambda k: entry(a, i, k) * entry(b, k, j)))


def divide(a: Term, b: Term) -> Term:
    if is_array(b):
        raise SymltError(f"cannot divide by {describe(b)}")
    return entrywise(lambda x: x / b, a)


def transpose(a: Term) -> Term:
    return array(*shape(a)[::-1], lambda i, j: entry(a, j, i))


def is_squared_norm(t: Term) -> bool:
    if t.op != "sum" or t.args[0].op != "lam" or t.args[1] is not ONE:
        return False
    body = t.args[0].args[0]
    return (body.op == "pow" and body.args[1] is build.TWO) or is_squared_norm(body)


def power(a: Term, exponent: Term) -> Term:
    """Also the transpose, written A**T; and ‖x‖², which needs no square root."""
    if not is_array(a):
        return a.args[0] if a.op == "sqrt" and exponent is build.TWO and is_squared_norm(a.args[0]) else a**exponent
    if exponent.op == "var" and exponent.name == "T":
        return transpose(a)
    size = side_of(a, "a power")
    if exponent.op != "num" or exponent.value.q != 1 or abs(exponent.value) > MAX_POWER:
        raise SymltError(f"the exponent of a matrix is a whole number from -{MAX_POWER} to {MAX_POWER}")
    count = int(exponent.value)
    return reduce(multiply, [a if count > 0 else inverse(a)] * abs(count)) if count else identity(size)


def summed(a: Term) -> Term:
    """The sum of all entries."""
    rows, columns = shape(a)
    if ONE in (rows, columns):
        return total(columns if rows is ONE else rows, lambda k: component(a, k))
    return total(rows, lambda i: total(columns, lambda j: entry(a, i, j), COLUMN), ROW)


def inner(a: Term, b: Term) -> Term:
    """Of two vectors; of two matrices, the trace of AᵀB."""
    return summed(entrywise(Term.__mul__, *alike(a, b, "take the inner product of")))


def frobenius(a: Term) -> Term:
    return build.sqrt(summed(entrywise(lambda x: x**2, a))) if is_array(a) else build.absolute(a)


def norm(a: Term, order: Term = build.TWO) -> Term:
    """The p-norm of a vector, where p may be INFINITY."""
    if not is_array(a):
        return build.absolute(a)
    if not is_vector(a):
        raise SymltError("the only norm of a matrix is Frobenius(A)")
    if order is build.TWO:
        return frobenius(a)
    sizes = entrywise(build.absolute, a)
    if order is build.INFINITY:
        return make("maximum", lam(INNER, component(sizes, INNER)), ONE, next(n for n in shape(a) if n is not ONE))
    return summed(sizes) if order is ONE else summed(entrywise(lambda x: x**order, sizes)) ** (1 / order)


def trace(a: Term) -> Term:
    return total(side_of(a, "a trace"), lambda k: entry(a, k, k))


def diagonal(a: Term) -> Term:
    """The diagonal matrix of a vector, or the diagonal of a matrix."""
    if not is_vector(a):
        return array(side_of(a, "a diagonal"), ONE, lambda i, _: entry(a, i, i))
    size = next(n for n in shape(a) if n is not ONE)
    return array(size, size, lambda i, j: component(a, i) * entry(identity(size), i, j))


def _rows(a: Term, purpose: str) -> list[list[Term]] | None:
    listed = places(side_of(a, purpose))
    return [[entry(a, i, j) for j in listed] for i in listed] if listed else None


def _cofactor(rows: list[list[Term]], i: int, j: int) -> Term:
    minor = _expanded([row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :]])
    return -minor if (i + j) % 2 else minor


def _expanded(rows: list[list[Term]]) -> Term:
    if len(rows) <= 1:
        return rows[0][0] if rows else ONE
    result = rows[0][0] * _cofactor(rows, 0, 0)
    for j in range(1, len(rows)):
        part = rows[0][j] * _expanded([row[:j] + row[j + 1 :] for row in rows[1:]])
        result = result - part if j % 2 else result + part
    return result


def determinant(a: Term) -> Term:
    rows = _rows(a, "a determinant")
    if rows is None:
        raise SymltError(f"a determinant needs a matrix whose size is a number up to {MAX_WRITTEN}")
    return _expanded(rows)


def inverse(a: Term) -> Term:
    """Defined where the matrix is invertible."""
    size = sized(side_of(a, "an inverse"))
    if rows := _rows(a, "an inverse"):
        whole, count = _expanded(rows), range(len(rows))
        return literal([[_cofactor(rows, j, i) / whole for j in count] for i in count])
    return array(size, size, lambda i, j: make("inverse", entries(a), size, i, j))
