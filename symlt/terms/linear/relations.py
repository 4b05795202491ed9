"""Statements about arrays: comparisons entry by entry, and the properties of a matrix."""

from collections.abc import Callable

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.linear.arrays import (
    COLUMN,
    ROW,
    alike,
    entries,
    entry,
    every,
    identity,
    is_array,
    is_vector,
    places,
    shape,
    side_of,
    sized,
    vector,
)
from symlt.terms.linear.operations import determinant, inner, multiply, transpose
from symlt.terms.random import quantified_range
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, fresh, make


def invertible(a: Term) -> Term:
    size = sized(side_of(a, "an inverse"))
    return build.ne(determinant(a), 0) if places(size) else make("invertible", entries(a), size)


def compare(relation: Callable[[Term, Term], Term], a: Term, b: Term) -> Term:
    """The relation holds between each pair of entries."""
    if not is_array(a) and not is_array(b):
        return relation(a, b)
    a, b = alike(a, b, "compare")
    if relation is not build.eq and not is_vector(a):
        raise SymltError("an inequality between matrices is ambiguous: write PositiveSemidefinite(B - A)")
    rows, columns = shape(a)
    return every(rows, lambda i: every(columns, lambda j: relation(entry(a, i, j), entry(b, i, j)), COLUMN), ROW)


def equal(a: Term, b: Term) -> Term:
    return compare(build.eq, a, b)


def over_range(p: Term, k: Term) -> tuple[Term, Term] | None:
    """The n and q(k) of a statement that q holds of 1, …, n."""
    found = quantified_range(p, k) if p.op == "forall" and k not in p.free else None
    return found[1:] if found and found[0] is build.ONE and ROW not in found[1].free else None


def ranges(p: Term) -> tuple[Term, ...]:
    """The sizes, if `p` is an equation between all entries of two vectors or matrices."""
    sizes: list[Term] = []
    while len(sizes) < 2 and (found := over_range(p, (ROW, COLUMN)[len(sizes)])):
        sizes, p = [*sizes, found[0]], found[1]
    return tuple(sizes) if p.op == "eq" else ()


def symmetric(a: Term) -> Term:
    side_of(a, "symmetry")
    return equal(transpose(a), a)


def orthogonal(a: Term) -> Term:
    """AᵀA = I; and AAᵀ = I, if A is square."""
    sides = [transpose(a), a] if shape(a)[0] is shape(a)[1] else [transpose(a)]
    return build.conjunction(equal(multiply(b, transpose(b)), identity()) for b in sides)


def semidefinite(a: Term, strict: bool = False) -> Term:
    """A is symmetric, and vᵀAv ≥ 0 for all v; if strict, also > 0 for all v ≠ 0."""
    size, name = sized(side_of(a, "definiteness")), fresh("v", a, sort=FUNCTION)
    v = vector(name.name, size)
    form = multiply(transpose(v), multiply(a, v))
    signs = [build.implies(inner(v, v) > 0, form > 0), form >= 0][not strict :]
    return build.conjunction([symmetric(a), *(build.forall(name, sign) for sign in signs)])


def definite(a: Term) -> Term:
    return semidefinite(a, strict=True)
