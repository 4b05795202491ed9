"""Where the search calls the polynomial methods, and how it shares its work among the costly ones."""

from collections.abc import Callable
from functools import partial

from symlt.kernel.polynomial import Polynomial, constant, difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, atom_set, operators, scale, total_degree
from symlt.search.context import Context, memo
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import absurd, combine, restate
from symlt.search.polynomial.cone import relation, statement
from symlt.search.polynomial.conics import by_parameter
from symlt.search.polynomial.decision import (
    MAX_DEGREE,
    MAX_TERMS,
    SMALL,
    by_contraposition,
    by_factors,
    by_interior,
    clash,
    decide,
)
from symlt.search.polynomial.gathering import system_for
from symlt.search.polynomial.orthant import by_orthant
from symlt.search.polynomial.pivots import Prover, by_equation, has_linear_equation
from symlt.search.polynomial.products import by_products
from symlt.search.polynomial.radicals import by_reduction, by_squaring, roots
from symlt.search.polynomial.squares import by_squares
from symlt.search.polynomial.symmetry import by_symmetry
from symlt.search.polynomial.system import System
from symlt.search.rows import Row
from symlt.terms.build import FALSE
from symlt.terms.term import Term

_TRANSCENDENTAL = ("exp", "log", "sin", "cos", "atan")


def _method(attempt: Prover) -> Callable[[Context, Term, int], Theorem | None]:
    def method(ctx: Context, goal: Term, depth: int) -> Theorem | None:
        p = difference(goal)
        if constant(p) is not None or len(p) > MAX_TERMS or total_degree(p) > MAX_DEGREE:
            return None
        system = memo(ctx.passing, ("system", goal), lambda: system_for(ctx, p, goal))
        found = system and attempt(system, p, goal.op == "lt")
        return restate(goal, found.theorem) if found else None

    return method


def by_isolating_root(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Square away one root among transcendental atoms, and leave the rest to the whole search."""
    p = difference(goal)
    if not any(p) or len(p) > SMALL or operators(goal).isdisjoint(_TRANSCENDENTAL):
        return None
    system = system_for(ctx, p, goal) if any(atom.op == "sqrt" and atom.free for atom in atom_set(p)) else None
    if system is None:
        return None

    def prove(inner: System, q: Polynomial, strict: bool) -> Row | None:
        cases = [row.theorem for row in inner.rows if row not in system.rows]
        found = (ctx.knowing(*cases) if cases else ctx).prove(statement(q, relation(strict)), depth - 1)
        return Row.of(found) if found else None

    found = by_squaring(system.at(ctx.samples.points(*system.atoms)), p, goal.op == "lt", prove)
    return restate(goal, found.theorem) if found else None


def by_inconsistency(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Anything, where no point satisfies the hypotheses."""
    if all(total_degree(hypothesis.core.p) < 2 for hypothesis in hypotheses(ctx)) or ctx.samples.points():
        return None
    system = system_for(ctx, {}, FALSE)
    if system is None or system.points(4):
        return None
    if parts := clash(system, min(depth + 1, 3)):
        return absurd(goal, combine(FALSE, *[(w, row.theorem) for w, row in parts]))
    minus_one = scale(UNIT, -1)
    found = by_products(system, minus_one, False, most=90) or (
        by_squares(system, minus_one, True, 3) if depth > 1 else None
    )
    return absurd(goal, combine(FALSE, found.theorem)) if found else None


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
    if not changed and not any(() in equation.p for _, equation, _ in roots(system)):
        return None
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
