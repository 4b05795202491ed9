"""The polynomial methods in order of cost, and the places where the search calls them."""

from collections.abc import Callable
from functools import partial

from symlt.kernel.polynomial import Polynomial, constant, difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, factor, key, scale
from symlt.search.context import Context, OutOfWorkError
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import absurd, combine, restate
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
from symlt.search.polynomial.conics import by_parameter
from symlt.search.polynomial.gathering import system_for
from symlt.search.polynomial.monomials import by_monomials, with_signs
from symlt.search.polynomial.orthant import by_orthant
from symlt.search.polynomial.pivots import Prover, by_equation, by_pivot, has_linear_equation
from symlt.search.polynomial.products import by_products
from symlt.search.polynomial.radicals import by_reduction, by_squaring, calls_for_squaring, roots
from symlt.search.polynomial.squares import by_squares
from symlt.search.polynomial.symmetry import by_symmetry
from symlt.search.polynomial.system import System, atom_set, total_degree
from symlt.search.polynomial.univariate import on_the_line
from symlt.search.rows import Row
from symlt.terms.build import FALSE
from symlt.terms.term import Term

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
        return by_equation(system, p, strict, lambda *goal: decide(*goal, effort=1) or same(*goal))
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
    return (
        by_pivot(system, p, strict, less, less if effort > 1 else None)
        or by_orthant(system, p, strict, cuts=5 if effort < 3 else 30)
        or (
            by_interior(system, p, strict, effort - 1)
            if strict and _weak_bounds(system, p) and less(system, p, False)
            else None
        )
    )


def _method(attempt: Prover) -> Callable[[Context, Term, int], Theorem | None]:
    def method(ctx: Context, goal: Term, depth: int) -> Theorem | None:
        p = difference(goal)
        if constant(p) is not None or len(p) > MAX_TERMS or total_degree(p) > MAX_DEGREE:
            return None
        if ("system", goal) not in ctx.passing:
            ctx.passing["system", goal] = system_for(ctx, p, goal)
        system = ctx.passing["system", goal]
        found = system and attempt(system, p, goal.op == "lt")
        return found and restate(goal, found.theorem)

    return method


def _clash(system: System, effort: int) -> list[Part] | None:
    """Rows that add up to a contradiction, because the others show that one that is not linear fails."""
    stated = [row for row in system.rows if row not in system.idle and total_degree(row.p) > 1]
    for row in sorted(reversed(stated), key=lambda row: len(row.p) > 3 * SMALL)[:3]:
        rest = system.changed([other for other in system.rows if other is not row])
        for sign in (1, -1) if row.op == "eq" else (1,):
            if found := decide(rest, scale(row.p, -sign), row.op != "lt", effort):
                return [(sign, row), (1, found)]
    return None


def by_contraposition(system: System, p: Polynomial, strict: bool, effort: int) -> Row | None:
    def prove(denial: Row) -> Row | None:
        system.idle.add(denial)
        parts = _clash(system.extended(denial), effort)
        return None if parts is None else from_absurd(p, relation(strict), parts)

    return by_denial(p, strict, prove)


def by_inconsistency(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Anything, where no point satisfies the hypotheses."""
    if all(total_degree(hypothesis.core.p) < 2 for hypothesis in hypotheses(ctx)) or ctx.samples.points():
        return None
    system = system_for(ctx, {}, FALSE)
    if system is None or system.points(4):
        return None
    if parts := _clash(system, min(depth + 1, 3)):
        return absurd(goal, combine(FALSE, *[(w, row.theorem) for w, row in parts]))
    minus_one = scale(UNIT, -1)
    found = by_products(system, minus_one, False, most=90) or (
        by_squares(system, minus_one, True, 3) if depth > 1 else None
    )
    return found and absurd(goal, combine(FALSE, found.theorem))


def _in_turn(points: int, *attempts: tuple[int, Prover]) -> Prover:
    """Each attempt with its share of work, unless one of so many points shows that the goal does not follow."""

    def prove(system: System, p: Polynomial, strict: bool) -> Row | None:
        if system.refutes(p, points):
            return None
        found = (system.search.within(work, partial(attempt, system, p, strict)) for work, attempt in attempts)
        return next(filter(None, found), None)

    return prove


_without_roots = _in_turn(
    30,
    (2500, partial(decide, effort=2)),
    (4000, partial(by_symmetry, prove=partial(decide, effort=3))),
    (20_000, partial(by_squares, tries=4)),
    (1500, partial(by_contraposition, effort=2)),
    (8000, partial(by_orthant, cuts=60)),
)


def _part(system: System, p: Polynomial, strict: bool) -> Row | None:
    if found := system.search.within(600, partial(decide, system, p, strict, 0)):
        return found
    return None if system.refutes(p) else _by_parts(system, p, strict) or _without_roots(system, p, strict)


def _by_parts(system: System, p: Polynomial, strict: bool) -> Row | None:
    """Take the goal apart by its roots or its factors, and spend real effort on each part."""
    if len(p) > MAX_TERMS or not any(p):
        return None
    if (reduced := by_reduction(system, p, strict, _part)) is not False:
        return reduced
    return by_factors(system, p, strict, _part) or by_squaring(system, p, strict, _part)


def _rationalised(system: System, p: Polynomial, strict: bool, changed: bool = False) -> Row | None:
    """Put rational functions of new atoms for all the roots."""
    if has_linear_equation(system, p):
        return by_equation(system, p, strict, partial(_rationalised, changed=changed))
    if roots(system):
        return by_parameter(system, p, strict, partial(_rationalised, changed=True))
    return _part(system, p, strict) if changed else None


by_routine_algebra = _method(partial(decide, effort=1))
by_algebra = _method(
    _in_turn(
        30,
        (1200, partial(decide, effort=0)),
        (800, partial(by_contraposition, effort=0)),
        (2500, partial(decide, effort=2)),
        (4000, partial(by_symmetry, prove=partial(decide, effort=1))),
        (1000, partial(by_products, most=90, extra=1)),
        (1500, partial(by_contraposition, effort=2)),
        (2000, partial(by_orthant, cuts=30)),
    )
)
by_hard_algebra = _method(
    _in_turn(
        100,
        (25_000, _rationalised),
        (50_000, _by_parts),
        (8000, partial(by_symmetry, prove=partial(decide, effort=3))),
        (20_000, partial(by_squares, tries=3)),
        (10_000, partial(by_interior, effort=2)),
        (10_000, partial(decide, effort=4)),
    )
)
by_hardest_algebra = _method(
    _in_turn(
        300,
        (60_000, partial(by_squares, tries=8)),
        (10_000, partial(by_contraposition, effort=3)),
        (20_000, partial(by_orthant, cuts=150)),
        (20_000, partial(decide, effort=6)),
    )
)
