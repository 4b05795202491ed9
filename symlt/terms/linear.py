"""Vectors and matrices of symbolic size, lowered to indexed sums.

An array is a term of sort ARRAY that packs its entries, a function of two indices from 1, with its numbers of rows and
columns. A vector has one column, and an array with one entry is that entry. Arrays exist only while a formula is being
read: every number or relation built from them is an ordinary term. The operations here take numbers and arrays alike.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.build import ONE, ZERO
from symlt.terms.random import for_each
from symlt.terms.sorts import FUNCTION, MATRIX, REAL, Sort
from symlt.terms.term import Operand, Term, fresh, lam, make, num, rebuild, substitute, term, var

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


def resolved(t: Term) -> Term:
    """`t` with each case distinction between two numerals decided."""
    done: dict[Term, Term] = {}

    def walk(t: Term) -> Term:
        while t.op == "ite" and t.args[0].op in _TESTS and all(side.op == "num" for side in t.args[0].args):
            t = t.args[1 if _TESTS[t.args[0].op](*[side.value for side in t.args[0].args]) else 2]
        if t not in done:
            done[t] = rebuild(t, [walk(arg) for arg in t.args]) if t.args else t
        return done[t]

    return walk(t)


def entry(a: Term, i: Term, j: Term = ONE) -> Term:
    if not is_array(a):
        return a
    value = entries(a)(i, j)
    return resolved(value) if "num" in (i.op, j.op) else value


def component(a: Term, i: Term) -> Term:
    """Of a row or a column."""
    return entry(a, ONE, i) if shape(a)[0] is ONE else entry(a, i)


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
    if len(indices) == 2:
        return entry(a, *indices)
    return component(a, indices[0]) if is_vector(a) else array(shape(a)[1], ONE, lambda j, _: entry(a, indices[0], j))


def places(size: Term) -> list[Term] | None:
    """1, …, size, if that is short enough to write out."""
    return [num(k + 1) for k in range(int(size.value))] if size.op == "num" and size.value <= MAX_WRITTEN else None


def _sized(size: Term) -> Term:
    if size is _ANY:
        raise SymltError("the size of I is not clear here: write Identity(n)")
    return size


def _total(size: Term, value: Callable[[Term], Term], index: Term = INNER) -> Term:
    listed = places(size)
    return reduce(Term.__add__, map(value, listed)) if listed else build.summation(value(index), index, 1, _sized(size))


def _every(size: Term, holds: Callable[[Term], Term], index: Term) -> Term:
    listed = places(size)
    return build.conjunction(map(holds, listed)) if listed else for_each(index, 1, _sized(size), holds(index))


def describe(a: Term) -> str:
    rows, columns = (size if size is not _ANY else "n" for size in shape(a))
    return (
        "a number"
        if not is_array(a)
        else f"a vector of size {rows}"
        if columns is ONE
        else f"a {rows}×{columns} matrix"
    )


def _fitted(a: Term, size: Term) -> Term:
    return substitute(a, {_ANY: size}) if _ANY in a.free else a


def _alike(a: Term, b: Term, verb: str) -> tuple[Term, Term]:
    """Both with one shape, where 0 is the zero of any shape."""
    a, b = constant(0, *shape(b)) if a is ZERO else a, constant(0, *shape(a)) if b is ZERO else b
    if is_array(a) and is_array(b):
        a, b = _fitted(a, shape(b)[0]), _fitted(b, shape(a)[0])
    if shape(a) != shape(b):
        raise SymltError(f"cannot {verb} {describe(a)} and {describe(b)}")
    return a, b


def entrywise(function: Callable[..., Term], a: Term, *others: Term) -> Term:
    """Apply a function of numbers to each entry: also for a sum over a family, or an expectation."""
    if not any(map(is_array, (a, *others))):
        return function(a, *others)
    for other in others:
        a = _alike(a, other, "combine")[0]
    operands = [a, *(_alike(a, other, "combine")[1] for other in others)]
    return array(*shape(a), lambda i, j: function(*(entry(x, i, j) for x in operands)))


def add(a: Term, b: Term) -> Term:
    return entrywise(Term.__add__, *_alike(a, b, "add")) if is_array(a) or is_array(b) else a + b


def subtract(a: Term, b: Term) -> Term:
    return entrywise(Term.__sub__, *_alike(a, b, "subtract")) if is_array(a) or is_array(b) else a - b


def negative(a: Term) -> Term:
    return entrywise(Term.__neg__, a)


def multiply(a: Term, b: Term) -> Term:
    if not is_array(a):
        return entrywise(lambda x: a * x, b)
    if not is_array(b):
        return entrywise(lambda x: x * b, a)
    a, b = _fitted(a, shape(b)[0]), _fitted(b, shape(a)[1])
    (rows, size), (other, columns) = shape(a), shape(b)
    if size is not other:
        raise SymltError(f"cannot multiply {describe(a)} by {describe(b)}")
    return array(rows, columns, lambda i, j: _total(size, lambda k: entry(a, i, k) * entry(b, k, j)))


def divide(a: Term, b: Term) -> Term:
    if is_array(b):
        raise SymltError(f"cannot divide by {describe(b)}")
    return entrywise(lambda x: x / b, a)


def transpose(a: Term) -> Term:
    return array(*shape(a)[::-1], lambda i, j: entry(a, j, i))


def _side(a: Term, purpose: str) -> Term:
    rows, columns = shape(a)
    if rows is not columns:
        raise SymltError(f"{purpose} needs a square matrix, not {describe(a)}")
    return rows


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
    size = _side(a, "a power")
    if exponent.op != "num" or exponent.value.q != 1 or abs(exponent.value) > MAX_POWER:
        raise SymltError(f"the exponent of a matrix is a whole number from -{MAX_POWER} to {MAX_POWER}")
    count = int(exponent.value)
    return reduce(multiply, [a if count > 0 else inverse(a)] * abs(count)) if count else identity(size)


def summed(a: Term) -> Term:
    """The sum of all entries."""
    rows, columns = shape(a)
    if ONE in (rows, columns):
        return _total(columns if rows is ONE else rows, lambda k: component(a, k))
    return _total(rows, lambda i: _total(columns, lambda j: entry(a, i, j), COLUMN), ROW)


def inner(a: Term, b: Term) -> Term:
    """Of two vectors; of two matrices, the trace of AᵀB."""
    return summed(entrywise(Term.__mul__, *_alike(a, b, "take the inner product of")))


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
    return _total(_side(a, "a trace"), lambda k: entry(a, k, k))


def diagonal(a: Term) -> Term:
    """The diagonal matrix of a vector, or the diagonal of a matrix."""
    if not is_vector(a):
        return array(_side(a, "a diagonal"), ONE, lambda i, _: entry(a, i, i))
    size = next(n for n in shape(a) if n is not ONE)
    return array(size, size, lambda i, j: component(a, i) * entry(identity(size), i, j))


def _rows(a: Term, purpose: str) -> list[list[Term]] | None:
    listed = places(_side(a, purpose))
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
    size = _sized(_side(a, "an inverse"))
    if rows := _rows(a, "an inverse"):
        whole, count = _expanded(rows), range(len(rows))
        return literal([[_cofactor(rows, j, i) / whole for j in count] for i in count])
    return array(size, size, lambda i, j: make("inverse", entries(a), size, i, j))


def invertible(a: Term) -> Term:
    size = _sized(_side(a, "an inverse"))
    return build.ne(determinant(a), 0) if places(size) else make("invertible", entries(a), size)


def compare(relation: Callable[[Term, Term], Term], a: Term, b: Term) -> Term:
    """The relation holds between each pair of entries."""
    if not is_array(a) and not is_array(b):
        return relation(a, b)
    a, b = _alike(a, b, "compare")
    if relation is not build.eq and not is_vector(a):
        raise SymltError("an inequality between matrices is ambiguous: write PositiveSemidefinite(B - A)")
    rows, columns = shape(a)
    return _every(rows, lambda i: _every(columns, lambda j: relation(entry(a, i, j), entry(b, i, j)), COLUMN), ROW)


def equal(a: Term, b: Term) -> Term:
    return compare(build.eq, a, b)


def over_range(p: Term, k: Term) -> tuple[Term, Term] | None:
    """The n and q(k) of a statement that q holds of 1, …, n."""
    rest = p.args[0](k) if p.op == "forall" and p.args[0].sort[0] == REAL else p
    guards: list[Term] = []
    while rest.op == "implies" and len(guards) < 3:
        guards, rest = [*guards, rest.args[0]], rest.args[1]
    is_ranged = len(guards) == 3 and guards[2].op == "le" and p is for_each(k, 1, guards[2].args[1], rest)
    return (guards[2].args[1], rest) if is_ranged and guards[2].args[1].free.isdisjoint((k, ROW)) else None


def ranges(p: Term) -> tuple[Term, ...]:
    """The sizes, if `p` is an equation between all entries of two vectors or matrices."""
    sizes: list[Term] = []
    while len(sizes) < 2 and (found := over_range(p, (ROW, COLUMN)[len(sizes)])):
        sizes, p = [*sizes, found[0]], found[1]
    return tuple(sizes) if p.op == "eq" else ()


def symmetric(a: Term) -> Term:
    _side(a, "symmetry")
    return equal(transpose(a), a)


def orthogonal(a: Term) -> Term:
    """AᵀA = I; and AAᵀ = I, if A is square."""
    sides = [transpose(a), a] if shape(a)[0] is shape(a)[1] else [transpose(a)]
    return build.conjunction(equal(multiply(b, transpose(b)), identity()) for b in sides)


def semidefinite(a: Term, strict: bool = False) -> Term:
    """A is symmetric, and vᵀAv ≥ 0 for all v; if strict, also > 0 for all v ≠ 0."""
    size, name = _sized(_side(a, "definiteness")), fresh("v", a, sort=FUNCTION)
    v = vector(name.name, size)
    form = multiply(transpose(v), multiply(a, v))
    signs = [build.implies(inner(v, v) > 0, form > 0), form >= 0][not strict :]
    return build.conjunction([symmetric(a), *(build.forall(name, sign) for sign in signs)])


def definite(a: Term) -> Term:
    return semidefinite(a, strict=True)


def unknown(a: Term) -> Term:
    """The variable of a vector or matrix that was declared."""
    if a.op == "var":
        return a
    head = entry(a, ROW, COLUMN)
    while head.op == "app":
        head = head.args[0]
    if head.op != "var" or a not in (vector(head.name, shape(a)[0]), matrix(head.name, *shape(a))):
        raise SymltError("expected the name of a variable, a vector or a matrix")
    return head


def as_function(a: Term) -> Term:
    """What stands for the variable of a vector or matrix that has this value."""
    return a if not is_array(a) else lam(ROW, entry(a, ROW)) if shape(a)[1] is ONE else entries(a)


def unpacked(t: Term) -> Term:
    """An ordinary term for anything that a name may mean: also for a family of arrays, or a function of one."""
    if t.sort == OF_ARRAY:
        t = t.args[0].args[1]
    if t.op == "lam" and involves_arrays(t.sort):
        x = fresh(t.name, t, sort=t.sort[0])
        return lam(x, unpacked(t(x)))
    return as_function(t)


def abstracted(x: Term, body: Term) -> Term:
    """The function x ↦ body, where x is a variable, or a vector or matrix that was declared."""
    if not is_array(x):
        return lam(x, body)
    function = lam(unknown(x), body)
    return var("function·", (function.sort, (ARRAY, OF_ARRAY)))(function, constant(0, *shape(x)))


def applied(f: Term, *arguments: Term) -> Term:
    """A function at its arguments, or an array at its indices."""
    if not arguments:
        return f
    if is_array(f):
        return indexed(f, *arguments)
    if f.sort != OF_ARRAY:
        return applied(f(arguments[0]), *arguments[1:])
    wanted, given = f.args[1], constant(0, *shape(f.args[1])) if arguments[0] is ZERO else arguments[0]
    if shape(given) != shape(wanted):
        raise SymltError(f"the function takes {describe(wanted)}, not {describe(given)}")
    return applied(f.args[0].args[1](as_function(given)), *arguments[1:])


def _partial(value: Term, x: Term, i: Term, j: Term) -> Term:
    """The derivative of value(x + t·eᵢⱼ) at t = 0."""
    if not is_array(x):
        return build.derivative(value, x)
    name, t = unknown(x), fresh("t··", value)
    p, q = fresh("p··", value), fresh("q··", value)
    step = t * build.indicator(build.eq(p, i))
    moved = (
        lam(p, name(p) + step)
        if name.sort == FUNCTION
        else lam(p, lam(q, name(p, q) + step * build.indicator(build.eq(q, j))))
    )
    return make("derivative", lam(t, substitute(value, {name: moved})), ZERO)


def gradient(value: Term, x: Term) -> Term:
    """The partial derivatives of a number in the entries of the variable x, in the shape of x."""
    if is_array(value):
        raise SymltError(f"a gradient is of a number, not of {describe(value)}")
    return array(*shape(x), lambda i, j: _partial(value, x, i, j))


def jacobian(value: Term, x: Term) -> Term:
    """Row i is the gradient of entry i."""
    if not is_array(x):
        return entrywise(lambda v: build.derivative(v, x), value)
    if shape(value)[1] is not ONE or shape(x)[1] is not ONE:
        raise SymltError("a Jacobian is of a vector in a vector")
    return array(shape(value)[0], shape(x)[0], lambda i, j: _partial(entry(value, i), x, j, ONE))


def hessian(value: Term, x: Term) -> Term:
    return jacobian(gradient(value, x), x)


# The claim language's names.
CALLS: dict[str, Callable[..., Term]] = {
    "Transpose": transpose,
    "Inner": inner,
    "Outer": lambda x, y: multiply(x, transpose(y)),
    "Hadamard": lambda a, b: entrywise(Term.__mul__, a, b),
    "Norm": norm,
    "Frobenius": frobenius,
    "Trace": trace,
    "Det": determinant,
    "Inverse": inverse,
    "Diag": diagonal,
    "Identity": lambda size: identity(checked_size(size)),
    "Ones": lambda *sizes: constant(1, *map(checked_size, sizes)),
    "Gradient": gradient,
    "Jacobian": jacobian,
    "Hessian": hessian,
    "Symmetric": symmetric,
    "Orthogonal": orthogonal,
    "Invertible": invertible,
    "PositiveSemidefinite": semidefinite,
    "PositiveDefinite": definite,
}


def checked_size(size: Term) -> Term:
    if size.sort != REAL or (size.op == "num" and (size.value.q != 1 or size.value < 1)):
        raise SymltError("a size is a whole number from 1")
    return size
