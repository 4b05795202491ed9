"""Vectors and matrices of symbolic size, lowered to indexed sums.

An array is a term of sort ARRAY that packs its entries, a function of two indices from 1, with its numbers of rows and
columns. A vector has one column, and an array with one entry is that entry. Arrays exist only while a formula is being
read: every number or relation built from them is an ordinary term. The operations here take numbers and arrays alike.
"""

from collections.abc import Callable

from symlt.terms.linear.arrays import (
    ARRAY,
    COLUMN,
    DIMENSION,
    MARK,
    MAX_WRITTEN,
    OF_ARRAY,
    ROW,
    SizeError,
    array,
    checked_size,
    constant,
    describe,
    entry,
    entrywise,
    identity,
    indexed,
    involves_arrays,
    is_array,
    is_vector,
    literal,
    marking,
    matrix,
    places,
    resolved,
    shape,
    stacked,
    table,
    unmarked,
    vector,
)
from symlt.terms.linear.functions import (
    abstracted,
    applied,
    as_function,
    gradient,
    hessian,
    jacobian,
    partial,
    unknown,
    unpacked,
)
from symlt.terms.linear.operations import (
    add,
    determinant,
    diagonal,
    divide,
    frobenius,
    inner,
    inverse,
    is_squared_norm,
    multiply,
    negative,
    norm,
    power,
    subtract,
    trace,
    transpose,
)
from symlt.terms.linear.relations import (
    compare,
    definite,
    equal,
    invertible,
    orthogonal,
    over_range,
    ranges,
    semidefinite,
    symmetric,
)
from symlt.terms.term import Term

__all__ = [
    "ARRAY", "CALLS", "COLUMN", "DIMENSION", "MARK", "MAX_WRITTEN", "OF_ARRAY", "ROW", "SizeError", "abstracted", "add",
    "applied", "array", "as_function", "checked_size", "compare", "constant", "definite", "describe", "determinant",
    "diagonal", "divide", "entry", "entrywise", "equal", "frobenius", "gradient", "hessian", "identity", "indexed",
    "inner", "inverse", "invertible", "involves_arrays", "is_array", "is_squared_norm", "is_vector", "jacobian",
    "literal", "marking", "matrix", "multiply", "negative", "norm", "orthogonal", "over_range", "partial", "places",
    "power", "ranges", "resolved", "semidefinite", "shape", "stacked", "subtract", "symmetric", "table", "trace",
    "transpose", "unknown", "unmarked", "unpacked", "vector",
]  # fmt: skip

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
