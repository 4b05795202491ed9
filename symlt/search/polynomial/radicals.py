"""Isolate a square root and square: with s ≥ 0 and s² = r, the sign of A + B·s follows from those of A, B, A² − B²·r.

An absolute value is such a root too. Higher roots are treated likewise in goals that are linear in them.
"""

from flint import fmpq

from symlt.kernel.polynomial import Polynomial, multiply
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import coefficients, degree, scale, subtract, to_term
from symlt.search.logic import combine, restate, use
from symlt.search.polynomial.cone import UNIT_ROW, by_sign, product, relation, summed
from symlt.search.polynomial.pivots import Prover, pseudo_division
from symlt.search.polynomial.system import System, atom_set, relevant
from symlt.search.rows import Row
from symlt.terms.build import ZERO
from symlt.terms.term import Term, make, num


class _Root:
    def __init__(self, system: System, s: Term, equation: Row, sign: Row, prove: Prover) -> None:
        self.system, self.s, self.equation, self.sign, self.prove = system, s, equation, sign, prove
        self.order = degree(equation.p, s)

    def raised(self, p: Polynomial) -> Polynomial:
        result = p
        for _ in range(self.order - 1):
            self.system.spend(len(result) * len(p) // 4)
            result = multiply(result, p)
        return result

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

    def without(self, goal: Polynomial) -> System:
        """The system without s, unless a hypothesis needs it."""
        rows = [row for row in self.system.rows if self.s not in atom_set(row.p) or not self.is_idle(row)]
        if any(self.s in atom_set(row.p) for row in rows):
            return self.system
        radicand = self.reduced({(self.s,) * self.order: fmpq(1)})[1]
        rows.append(self.lifted(radicand, product([self.sign] * self.order)))
        return self.system.changed(relevant(rows, atom_set(goal)), atom_set(goal))

    def is_idle(self, row: Row) -> bool:
        return (
            row is self.equation or row in self.system.idle or set(row.p) <= {(), (self.s,)} and row.p.get((), 0) == 0
        )

    def goal(self, p: Polynomial, strict: bool) -> Row | None:
        system, op = self.system, relation(strict)
        a, b = self.parts(p)
        if not b:
            found = self.prove(self.without(a), a, strict)
            return found and self.lifted(p, found)
        bs = multiply(b, self.sign.p)
        inner = self.without(a | b | coefficients(self.equation.p, self.s)[0])
        below = [system.refutes(q) for q in (a, b)]
        if not any(below) and (second := self.prove(inner, b, False)):
            term = product([second, self.sign])
            if first := self.prove(inner, a, strict and term.op != "lt"):
                return self.lifted(p, summed(subtract(a, scale(bs, -1)), op, [(1, first), (1, term)]))
        for index, (y, x) in enumerate(((a, bs), (bs, a))):
            gap = {} if below[index] else self.reduced(subtract(self.raised(y), self.raised(scale(x, -1))))[1]
            if not below[index] and not system.refutes(gap) and (larger := self.prove(inner, (a, b)[index], False)):
                if powers := self.prove(inner, gap, strict):
                    larger = product([larger, self.sign]) if index else larger
                    return self.lifted(p, self._by_powers(larger, scale(x, -1), powers, op))
        for q in (b, a):
            if system.seen(q) >= {1, -1}:
                return by_sign(q, op, lambda case: self.prove(system.extended(case), p, strict))
        return None

    def _by_powers(self, larger: Row, smaller: Polynomial, powers: Row, op: str) -> Row:
        """y − x ~ 0, from y ≥ 0 and yⁿ − xⁿ ~ 0."""

        def prove() -> Theorem:
            x, y, n = to_term(smaller), to_term(larger.p), num(self.order)
            both = self.lifted(subtract(self.raised(larger.p), self.raised(smaller)), powers)
            compared = restate(make(op, x**n, y**n), both.theorem)
            return use(f"{op}_of_powers", restate(y >= ZERO, larger.theorem), combine(n > ZERO), compared)

        return Row(subtract(larger.p, smaller), op, prove)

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
        elif term := self.prove(self.system, scale(a, -1), False):
            found, side = [], -1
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


def _roots(system: System) -> list[tuple[Term, Row, Row]]:
    """Each root with its equation and its sign, outermost first."""
    found = []
    for row in system.rows:
        for s in reversed(system.atoms) if row.op == "eq" else ():
            having = [m for m in row.p if s in m]
            if len(having) == 1 < len(having[0]) and set(having[0]) == {s}:
                if (sign := system.sign((s,))) and sign.p[s,] > 0:
                    found.append((s, row, sign))
                    break
    return sorted(found, key=lambda root: -system.atoms.index(root[0]))


def calls_for_squaring(system: System, p: Polynomial) -> bool:
    """Whether the goal's outermost root had better go than take the place of its radicand."""
    for s, equation, _ in _roots(system):
        if any(s in m for m in p):
            return len(equation.p) > 2 or () in equation.p or not any(m.count(s) % degree(equation.p, s) for m in p)
    return False


def by_squaring(system: System, p: Polynomial, strict: bool, prove: Prover) -> Row | None:
    roots = [_Root(system, *root, prove) for root in _roots(system)]
    inside = atom_set(p)
    for root in roots:
        if root.s in inside:
            return root.goal(p, strict) if degree(root.reduced(p)[1], root.s) < 2 else None
    for root in roots:
        needing = [row for row in system.rows if root.s in atom_set(row.p) and not root.is_idle(row)]
        if not needing:
            return prove(root.without(p), p, strict)
        if needing[0].op != "eq" and root.order == 2:
            return root.hypothesis(needing[0], p, strict)
    return None
