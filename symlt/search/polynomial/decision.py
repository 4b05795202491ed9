"""The cheap polynomial methods, tried in order of cost on a goal and on each of its parts."""

from functools import partial

from symlt.kernel.polynomial import Polynomial
from symlt.search.algebra import atom_set, factor, key, scale, total_degree
from symlt.search.context import OutOfWorkError
from symlt.search.polynomial.cone import (
    Part,
    by_denial,
    by_sign,
    by_vanishing,
    from_absurd,
    product,
    relation,
    square,
    summed,
)
from symlt.search.polynomial.monomials import by_monomials, with_signs
from symlt.search.polynomial.orthant import by_orthant
from symlt.search.polynomial.pivots import Prover, by_equation, by_pivot
from symlt.search.polynomial.products import by_products
from symlt.search.polynomial.radicals import by_reduction, by_squaring, calls_for_squaring
from symlt.search.polynomial.system import System
from symlt.search.polynomial.univariate import on_the_line
from symlt.search.rows import Row

MAX_TERMS = 400
MAX_DEGREE = 64
SMALL = 14  # terms


def by_factors(system: System, p: Polynomial, strict: bool, prove: Prover) -> Row | None:
    """Sign each factor, taking cases on those that have both signs."""
    system.spend(5 + 2 * len(p))
    content, factors = factor(p)
    if len(factors) == 1 and factors[0][1] == 1:
        return None
    rows = []
    for f, n in factors:
        rows += [square(f)] * (n // 2 * (not strict))
        if strict or n % 2:
            signs = system.seen(f) - {0}
            if len(signs) == 2:
                return by_sign(f, relation(strict), lambda case: prove(with_signs(system.extended(case)), p, strict))
            found = next(((s, row) for s in signs or (1, -1) if (row := prove(system, scale(f, s), strict))), None)
            if found is None:
                return None
            content *= found[0] ** n
            rows += [found[1]] * (n if strict else 1)
    return summed(p, relation(strict), [(content, product(rows))]) if content > 0 else None


def _weak_bounds(system: System, p: Polynomial) -> list[Row]:
    inside = atom_set(p)
    return [
        row
        for row in system.rows
        if row.op == "le" and total_degree(row.p) == 1 and atom_set(row.p) <= inside and row not in system.idle
    ]


def _on_boundary(system: System, row: Row, p: Polynomial, strict: bool, prove: Prover) -> Row | None:
    """Where a weak row is positive, and where it is 0."""
    rest = [other for other in system.rows if other is not row]
    return by_vanishing(row, relation(strict), lambda case: prove(system.changed([*rest, case]), p, strict))


def by_interior(system: System, p: Polynomial, strict: bool, effort: int) -> Row | None:
    """Inside the domain one may divide by what vanishes on its faces; and each face has an atom less."""
    same = partial(by_interior, effort=effort)
    if any(row.op == "eq" and total_degree(row.p) == 1 for row in system.rows):
        return by_equation(system, p, strict, lambda face, q, _: decide(face, q, strict, 1) or same(face, q, strict))
    weak = _weak_bounds(system, p)
    return _on_boundary(system, weak[0], p, strict, same) if weak else decide(system, p, strict, effort)


def decide(system: System, p: Polynomial, strict: bool, effort: int) -> Row | None:
    """A row that is p, and strict if that is asked for. `effort` bounds the nesting of steps that may fail late."""
    name = (key(p), strict)
    found = system.cache.get(name) or system.evident(p, strict)
    if found is None and (name, effort) not in system.cache:
        system.spend(3 + len(p))
        system.cache[name, effort] = None
        try:
            found = system.cache[name] = _decide(system, p, strict, effort)
        except OutOfWorkError:
            del system.cache[name, effort]
            raise
    return found


def _decide(system: System, p: Polynomial, strict: bool, effort: int) -> Row | None:
    """Before each dearer group of methods, more points are drawn at which the goal might be seen to fail."""
    same, less = partial(decide, effort=effort), partial(decide, effort=effort - 1)
    if len(p) > MAX_TERMS or total_degree(p) > MAX_DEGREE:
        return None
    for row in system.rows:
        if row.p == p and (row.op == "lt" or (row.op == "le" and not strict)):
            return row
    if system.refutes(p, 0):
        return None
    if (reduced := by_reduction(system, p, strict, same)) is not False:
        return reduced
    if found := by_orthant(system, p, strict):
        return found
    if system.refutes(p, 4):
        return None
    if any(p) and (found := by_factors(system, p, strict, same)):
        return found
    inside = atom_set(p) or set(system.atoms)
    if len(inside) == 1 and p:
        found = on_the_line(system, inside.pop(), p, strict)
        if found or len(system.atoms) == 1:
            return found
    if system.refutes(p):
        return None
    if len(p) == 2 and (found := by_monomials(system, p, strict)):
        return found
    if len(p) <= SMALL and (found := by_products(system, p, strict, most=40)):
        return found
    for eliminate in (by_squaring, by_equation) if calls_for_squaring(system, p) else (by_equation, by_squaring):
        if found := eliminate(system, p, strict, same):
            return found
    if effort <= 0:
        return None
    found = by_pivot(system, p, strict, less, less if effort > 1 else None)
    found = found or by_orthant(system, p, strict, cuts=5 if effort < 3 else 30)
    if found is None and strict and _weak_bounds(system, p) and less(system, p, False):
        return by_interior(system, p, strict, effort - 1)
    return found


def clash(system: System, effort: int) -> list[Part] | None:
    """Rows that add up to a contradiction, because the others show that one that is not linear fails."""
    stated = [row for row in system.rows if row not in system.idle and total_degree(row.p) > 1]
    stated.reverse()  # the latest is the likeliest
    for row in sorted(stated, key=lambda row: len(row.p) > 3 * SMALL)[:3]:
        rest = system.changed([other for other in system.rows if other is not row])
        for sign in (1, -1) if row.op == "eq" else (1,):
            if found := decide(rest, scale(row.p, -sign), row.op != "lt", effort):
                return [(sign, row), (1, found)]
    return None


def by_contraposition(system: System, p: Polynomial, strict: bool, effort: int) -> Row | None:
    """Deny the goal, and show that a hypothesis fails."""

    def prove(denial: Row) -> Row | None:
        system.idle.add(denial)
        parts = clash(system.extended(denial), effort)
        return None if parts is None else from_absurd(p, relation(strict), parts)

    return by_denial(p, strict, prove)
