"""Remove one atom from a polynomial goal: by an equation, by a bound, between two bounds, or by a discriminant."""

from collections.abc import Callable, Iterator

from symlt.kernel.polynomial import Polynomial, add_to, multiply
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atom_set, coefficients, degree, key, scale, subtract, to_term, total_degree
from symlt.search.logic import restate, use
from symlt.search.polynomial.cone import added, by_sign, cancelled, product, relation, summed
from symlt.search.polynomial.orthant import by_orthant
from symlt.search.polynomial.system import System, relevant
from symlt.search.polynomial.univariate import with_bounds
from symlt.search.rows import UNIT_ROW, Row
from symlt.terms.build import ZERO
from symlt.terms.term import Term, make

Prover = Callable[[System, Polynomial, bool], Row | None]
Bound = tuple[Row, Row, int]  # a row that is linear in the atom; its slope or the opposite, positive; which of the two


def pseudo_division(p: Polynomial, divisor: Polynomial, x: Term, lead: Row) -> tuple[Row, Polynomial, Polynomial]:
    """w, q and r with w·p = q·divisor + r. `lead` is the divisor's leading coefficient in x or its opposite."""
    by_power = coefficients(divisor, x)
    n, top = len(by_power) - 1, by_power[-1]
    some = next(iter(top))
    ratio = lead.p[some] / top[some]
    weights: list[Row] = []
    quotient: Polynomial = {}
    while p and (k := degree(p, x)) >= n:
        part = multiply(coefficients(p, x)[-1], {(x,) * (k - n): ratio})
        if lead is not UNIT_ROW:
            p, quotient = multiply(p, lead.p), multiply(quotient, lead.p)
            weights.append(lead)
        p, quotient = subtract(p, multiply(part, divisor)), add_to(quotient, part)
    return product(weights), quotient, p


def _lead(system: System, top: Polynomial) -> tuple[int, Row] | None:
    """The sign of a coefficient, if it is plainly not 0, and the positive row to multiply by."""
    if set(top) == {()}:
        return 1 if top[()] > 0 else -1, UNIT_ROW
    stated = ((s, row) for row in system.rows if row.op == "lt" for s in (1, -1) if row.p == scale(top, s))
    found = system.signed(top, strict=True) or next(stated, None)
    if found or len(top) == 1 or (signs := system.seen(top, 4)) not in ({1}, {-1}):
        return found
    sign, name = signs.pop(), ("lead", key(top))
    if name not in system.cache:
        system.cache[name] = by_orthant(system, scale(top, sign), strict=True)
    return (sign, row) if (row := system.cache[name]) else None


def _solvable(system: System, p: Polynomial) -> Iterator[tuple[Row, Term, Row]]:
    """Equations, each with an atom whose degree in the goal or in another row it lowers."""
    found = []
    for row in system.rows:
        for x in system.atoms if row.op == "eq" else ():
            by_power = coefficients(row.p, x)
            n = len(by_power) - 1
            others = [p, *[other.p for other in system.rows if other is not row and n == 1]]
            even = n > 1 and (x.op == "var" or not system.sign((x,))) and not any(m.count(x) % n for m in p)
            if (n == 1 or even) and any(degree(q, x) >= n for q in others) and (lead := _lead(system, by_power[-1])):
                found.append(((n, x.op != "div", total_degree(by_power[-1]), degree(p, x)), row, x, lead[1]))
    return (entry[1:] for entry in sorted(found, key=lambda entry: entry[0]))


def has_linear_equation(system: System, p: Polynomial) -> bool:
    return any(degree(row.p, x) == 1 for row, x, _ in _solvable(system, p))


def by_equation(system: System, p: Polynomial, strict: bool, prove: Prover) -> Row | None:
    """Put an equation into the goal and the other rows."""
    for equation, x, lead in _solvable(system, p):
        rows = []
        for row in system.rows:
            if row is not equation:
                system.spend(2 + 2 * len(row.p))
                w, q, r = pseudo_division(row.p, equation.p, x, lead)
                whole = row.multiple(w.p) if row.op == "eq" else product([w, row])
                rows.append(summed(r, row.op, [(1, whole)], [(scale(q, -1), equation)]) if q else row)
                system.idle.update(rows[-1:] if row in system.idle else ())
        w, q, r = pseudo_division(p, equation.p, x, lead)
        system.spend(3 * len(q) + len(r))
        kept = [equation] if degree(equation.p, x) > 1 else []
        inner = system.changed(relevant([*rows, *kept], atom_set(r)) if any(r) else rows, atom_set(r))
        found = prove(with_bounds(inner), r, strict)
        return found and cancelled(p, w, summed(multiply(w.p, p), found.op, [(1, found)], [(q, equation)]))
    return None


def _bounds(system: System, x: Term) -> list[Bound]:
    found = []
    for row in system.rows:
        by_power = coefficients(row.p, x) if row.op != "eq" else []
        if len(by_power) == 2 and (lead := _lead(system, by_power[1])):
            found.append((row, lead[1], lead[0]))
    return found


def _without(system: System, x: Term, bounds: list[Bound], goal: Polynomial) -> System:
    """The rows without x, and that each lower bound on x is below each upper one."""
    rows = [row for row in system.rows if x not in atom_set(row.p)]
    for low, lead, side in bounds:
        for high, other, opposite_side in bounds:
            if side > 0 > opposite_side:
                a, b = product([low, other]), product([high, lead])
                slopes = [coefficients(row.p, x)[1] for row in (a, b)]
                some = next(iter(slopes[0]))
                ratio = -slopes[0][some] / slopes[1][some]
                rows.append(added((1, a), (ratio, b)))
    return system.changed(relevant(rows, atom_set(goal)), atom_set(goal))


def _at_bound(system: System, p: Polynomial, strict: bool, x: Term, bounds: list[Bound], prove: Prover) -> Row | None:
    """w·p = q·bound + r, where q ≥ 0 and r ≥ 0 is the value at the bound."""
    for row, lead, _ in bounds:
        system.spend(4 * len(p))
        w, q, r = pseudo_division(p, row.p, x, lead)
        if system.refutes(q) or system.refutes(r):
            continue
        inner = _without(system, x, bounds, r)
        value = prove(inner, r, strict) or (prove(inner, r, False) if strict and row.op == "lt" else None)
        slope = value and prove(system, q, strict and value.op != "lt")
        if value and slope:
            return cancelled(p, w, summed(multiply(w.p, p), relation(strict), [(1, value), (1, product([slope, row]))]))
    return None


def _by_discriminant(
    system: System, p: Polynomial, strict: bool, x: Term, bounds: list[Bound], prove: Prover
) -> Row | None:
    c, b, a = coefficients(p, x)
    system.spend(len(p) ** 2 // 4)
    gap = subtract(scale(multiply(a, c), 4), multiply(b, b))
    if system.refutes(a) or system.refutes(gap):
        return None
    inner = _without(system, x, bounds, a | b | c)
    found = []
    for q, strictly in ((a, False), (gap, True)) if strict else ((a, False), (c, False), (gap, False)):
        if not (row := prove(inner, q, strictly)):
            return None
        found.append(row)

    def proof() -> Theorem:
        first, second, third = to_term(a), to_term(b), to_term(c)
        sides = [first, *[third] * (not strict), 4 * first * third - second**2]
        signs = ["le", "lt"] if strict else ["le"] * 3
        premises = [restate(make(op, ZERO, t), row.theorem) for op, t, row in zip(signs, sides, found, strict=True)]
        return use("quadratic_pos" if strict else "quadratic_nonneg", *premises, x=x)

    return Row(p, relation(strict), proof)


def _by_slope(system: System, p: Polynomial, strict: bool, x: Term, bounds: list[Bound], prove: Prover) -> Row | None:
    """Take the cases: the goal rises from a bound that it holds at, or it does not."""
    for row, lead, _ in bounds:
        _, q, r = pseudo_division(p, row.p, x, lead)
        slope = pseudo_division(q, row.p, x, lead)[2]
        if not system.refutes(r) and system.seen(slope) >= {1, -1}:
            return by_sign(slope, relation(strict), lambda case: prove(system.extended(case), p, strict))
    return None


def by_pivot(system: System, p: Polynomial, strict: bool, prove: Prover, branch: Prover | None) -> Row | None:
    """`prove` is for goals without an atom or of lower degree, and `branch` for the goal itself in a case."""
    inside = atom_set(p)
    order = sorted((x for x in reversed(system.atoms) if x in inside), key=lambda x: degree(p, x))
    bounds = {x: _bounds(system, x) for x in order}
    system.spend(len(order) * (len(system.rows) + len(p)))
    for x in order:
        found = _at_bound(system, p, strict, x, bounds[x], prove)
        if found or (degree(p, x) == 2 and (found := _by_discriminant(system, p, strict, x, bounds[x], prove))):
            return found
    for x in order[:2] if branch else ():
        if branch and degree(p, x) <= 2 and (found := _by_slope(system, p, strict, x, bounds[x], branch)):
            return found
    return None
