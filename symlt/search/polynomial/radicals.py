"""Isolate a square root and square: with s ≥ 0 and s² = r, the sign of A + B·s follows from those of A, B, A² − B²·r.

An absolute value is such a root too. Higher roots are treated likewise in goals that are linear in them.
"""

from typing import Literal

from symlt.kernel.polynomial import Polynomial, multiply
from symlt.search.algebra import atom_set, coefficients, degree, scale, subtract
from symlt.search.polynomial.cone import by_powers, by_sign, product, raised, relation, summed
from symlt.search.polynomial.monomials import with_signs
from symlt.search.polynomial.pivots import Prover, pseudo_division
from symlt.search.polynomial.system import System, relevant
from symlt.search.rows import UNIT_ROW, Row
from symlt.terms.term import Term


class _Root:
    def __init__(self, system: System, s: Term, equation: Row, sign: Row, prove: Prover) -> None:
        self.system, self.s, self.equation, self.sign, self.prove = system, s, equation, sign, prove
        self.order = degree(equation.p, s)

    def reduced(self, p: Polynomial) -> tuple[Polynomial, Polynomial]:
        """q and r, of lower degree in s, with p = q·equation + r."""
        self.system.spend(3 * len(p))
        return pseudo_division(p, self.equation.p, self.s, UNIT_ROW)[1:]

    def parts(self, p: Polynomial) -> tuple[Polynomial, Polynomial]:
        by_power = [*coefficients(self.reduced(p)[1], self.s), {}]
        return by_power[0], by_power[1]

    def lifted(self, p: Polynomial, row: Row) -> Row:
        """p, from a row that differs from it by a multiple of the equation."""
        return summed(p, row.op, [(1, row)], [(self.reduced(subtract(p, row.p))[0], self.equation)])

    def awkwardness(self, p: Polynomial) -> tuple[int, int]:
        """Least for a root that stands alone on its side, with no need for cases."""
        a, b = self.parts(p)
        signs = [self.system.seen(q) - {0} for q in (a, b)]
        return sum(len(seen) > 1 for seen in signs), int(signs[0] == signs[1])

    def goal(self, p: Polynomial, strict: bool) -> Row | None:
        system, op = self.system, relation(strict)
        a, b = self.parts(p)
        if not b:
            found = self.prove(_projected(system, a), a, strict)
            return found and self.lifted(p, found)
        bs = multiply(b, self.sign.p)
        inner = _projected(system, a | b | coefficients(self.equation.p, self.s)[0])
        below = [system.refutes(q) for q in (a, b)]
        if not any(below) and (second := self.prove(inner, b, False)):
            term = product([second, self.sign])
            if first := self.prove(inner, a, strict and term.op != "lt"):
                return self.lifted(p, summed(subtract(a, scale(bs, -1)), op, [(1, first), (1, term)]))
        for index, (y, x) in enumerate(((a, scale(bs, -1)), (bs, scale(a, -1)))):
            if below[index]:
                continue
            system.spend(min(len(a) + len(b), 99) ** min(self.order, 3) // 3)
            powers = subtract(raised(y, self.order), raised(x, self.order))
            gap = self.reduced(powers)[1]
            larger = None if system.refutes(gap) else self.prove(inner, (a, b)[index], False)
            if larger and (compared := self.prove(inner, gap, strict)):
                larger = product([larger, self.sign]) if index else larger
                return self.lifted(p, by_powers(larger, x, self.order, self.lifted(powers, compared)))
        for q in sorted((b, a), key=len):
            if system.seen(q) >= {1, -1}:
                return by_sign(q, op, lambda case: self.prove(with_signs(system.extended(case)), p, strict))
        return None

    def consequences(self, row: Row) -> list[Row] | None:
        """Rows without s that say as much as this one, if the signs of its two parts allow that."""
        a, b = self.parts(row.p)
        linear = self.lifted(subtract(a, scale(multiply(b, self.sign.p), -1)), row)
        if not b:
            return [linear]
        conjugate = subtract(a, multiply(b, self.sign.p))
        if row.op == "eq":
            return None
        if slope := self.prove(self.system, scale(b, -1), False):
            term = product([slope, self.sign])
            found, side = [summed(a, row.op, [(1, linear), (1, term)])], 1
        elif rest := self.prove(self.system, scale(a, -1), False):
            found, side, term = [], -1, rest
        else:
            return None
        whole = product([linear, summed(scale(conjugate, side), row.op, [(1, linear), (2, term)])])
        return [*found, self.lifted(self.reduced(whole.p)[1], whole)]

    def hypothesis(self, row: Row, p: Polynomial, strict: bool) -> Row | None:
        system = self.system
        if (found := self.consequences(row)) is not None:
            rows = [other for other in system.rows if other is not row]
            return self.prove(system.changed([*rows, *found]), p, strict)
        a = self.parts(row.p)[0]
        if row.op == "eq" or not system.seen(a) >= {1, -1}:
            return None
        rest = [other for other in system.rows if other is not row]

        def case(known: Row) -> Row | None:
            return self.prove(system.changed([*(rest if known.op == "le" else system.rows), known]), p, strict)

        return by_sign(a, relation(strict), case)


def roots(system: System) -> list[tuple[Term, Row, Row]]:
    """Each root with its equation and its sign, outermost first."""
    found = []
    for row in system.rows:
        for s in reversed(system.atoms) if row.op == "eq" else ():
            having = [m for m in row.p if s in m]
            alone = len(having) == 1 < len(having[0]) and set(having[0]) == {s}
            if alone and (sign := system.sign((s,))) and sign.p[s,] > 0:
                found.append((s, row, sign))
                break
    return sorted(found, key=lambda root: -system.atoms.index(root[0]))


def _projected(system: System, goal: Polynomial) -> System:
    """The system without the roots that neither the goal nor a hypothesis needs."""
    found, rows = roots(system), system.rows
    for s, equation, sign in found:
        own = [row for row in rows if s in atom_set(row.p)]
        idle = all(row is equation or row in system.idle or row.p == sign.p for row in own)
        if idle and s not in atom_set(goal) and not any(row in own and other is not s for other, row, _ in found):
            rows = [row for row in rows if row not in own]
    return system if rows is system.rows else system.changed(relevant(rows, atom_set(goal)), atom_set(goal))


def by_reduction(system: System, p: Polynomial, strict: bool, prove: Prover) -> Row | Literal[False] | None:
    """Put radicands for powers of their roots, and forget the roots that are then idle. False if nothing changes."""
    rest, multiples = p, []
    for s, equation, _ in roots(system):
        if degree(rest, s) >= degree(equation.p, s):
            system.spend(3 * len(rest))
            _, quotient, rest = pseudo_division(rest, equation.p, s, UNIT_ROW)
            multiples.append((quotient, equation))
    inner = _projected(system, rest)
    if inner is system:
        return False
    found = prove(inner, rest, strict)
    return found and summed(p, found.op, [(1, found)], multiples)


def calls_for_squaring(system: System, p: Polynomial) -> bool:
    """Whether the goal has a root that cannot simply take the place of its radicand."""
    return any(s in atom_set(p) and (len(row.p) > 2 or () in row.p) for s, row, _ in roots(system))


def by_squaring(system: System, p: Polynomial, strict: bool, prove: Prover) -> Row | None:
    every = [_Root(system, *root, prove) for root in roots(system)]
    nested = {x for root in every for x in atom_set(root.equation.p) if x is not root.s}
    outer = [root for root in every if root.s not in nested]
    inside = [root for root in outer if root.s in atom_set(p)] or [root for root in every if root.s in atom_set(p)]
    if linear := [root for root in inside if degree(root.reduced(p)[1], root.s) < 2]:
        return min(linear, key=lambda root: (not root.s.free, root.awkwardness(p))).goal(p, strict)
    for root in outer if not inside else ():
        needing = [row for row in system.rows if root.s in atom_set(row.p) and row not in system.idle]
        needing = [row for row in needing if row.op != "eq" and row.p != root.sign.p]
        if needing and root.order == 2:
            return root.hypothesis(needing[0], p, strict)
    return None
