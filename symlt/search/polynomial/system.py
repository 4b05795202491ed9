"""A system of polynomial rows, with the signs that it gives to monomials and a few points that satisfy it."""

from collections.abc import Hashable, Iterable, Sequence
from math import isfinite

from flint import fmpq

from symlt.kernel.polynomial import Monomial, Polynomial, constant
from symlt.numeric.floats import evaluator
from symlt.search.algebra import atom_set, atoms, key, scale, total_degree
from symlt.search.context import Search
from symlt.search.polynomial.cone import product, relation, square, summed
from symlt.search.polynomial.points import Point, floats, holds, sample, sign_at
from symlt.search.rows import UNIT_ROW, Row, satisfies
from symlt.terms.term import Term

_ONE = fmpq(1)
ENOUGH = 10  # points


def bound_of(row: Row) -> tuple[Term, int, fmpq] | None:
    """(x, 1, b) if the row says that the atom x is above the number b, and (x, −1, b) if below."""
    if len(row.p) - (() in row.p) != 1:
        return None
    monomial = next(m for m in row.p if m)
    slope = row.p[monomial]
    return (monomial[0], 1 if slope > 0 else -1, -row.p.get((), fmpq(0)) / slope) if len(monomial) == 1 else None


def _pruned(rows: Iterable[Row]) -> list[Row]:
    """Without repeats, rows that are plainly true, and bounds that others improve on."""
    kept: dict[Hashable, tuple[tuple[fmpq | int, bool], Row]] = {}
    for row in rows:
        value = constant(row.p)
        if value is None or not satisfies(value, row.op):
            bound = bound_of(row) if row.op != "eq" else None
            name = bound[:2] if bound else (key(row.p), row.op == "eq")
            strength = (bound[1] * bound[2] if bound else 0, row.op == "lt")
            if name not in kept or strength > kept[name][0]:
                kept[name] = strength, row
    return [row for _, row in kept.values()]


class System:
    def __init__(
        self,
        search: Search,
        rows: Iterable[Row],
        present: Iterable[Term],
        hints: Sequence[Row] = (),
        idle: set[Row] | None = None,
    ) -> None:
        self.search = search
        self.rows = _pruned(rows)
        self.hints = hints  # true in any case: squares that the problem itself mentions
        self.idle = set() if idle is None else idle  # no hypotheses: they go with their root, and are never denied
        self.atoms = atoms(*[row.p for row in self.rows], {tuple(present): _ONE})
        self.bounds: dict[tuple[Term, int], tuple[fmpq, Row]] = {}
        self.cache: dict[Hashable, Row | None] = {}
        self._signs: dict[Monomial, Row | None] = {(): UNIT_ROW}
        self._points: list[Point] = []
        self._tries = 0
        self.faithful = False  # the points give the atoms their true values, so no others are to be added
        self.spend(2 + 2 * len(self.rows))
        for row in self.rows:
            if row.op != "eq" and (bound := bound_of(row)):
                x, side, value = bound
                self.bounds[x, side] = value, row
                if side * value >= 0:
                    op = "lt" if value else row.op
                    self._signs[x,] = summed({(x,): fmpq(side)}, op, [(1 / abs(row.p[x,]), row)])

        self.rows = [row for row in self.rows if total_degree(row.p) < 2 or not self._follows(row)]

    def spend(self, steps: int) -> None:
        """A step, such as multiplying two monomials, is about half a unit of work."""
        self.search.spend(steps // 2 + 1)

    def _follows(self, row: Row) -> bool:
        return row.op != "eq" and self.evident(row.p, row.op == "lt") is not None

    def changed(self, rows: Iterable[Row], present: Iterable[Term] | None = None) -> "System":
        """Other rows, with those of the points that satisfy them."""
        other = System(self.search, rows, self.atoms if present is None else present, (), self.idle)
        other.hints = [row for row in self.hints if atom_set(row.p) <= set(other.atoms)]
        added = [(floats(row.p), row.op) for row in other.rows if row not in self.rows]
        if set(other.atoms) <= set(self.atoms):
            self.spend(len(added) * len(self._points) // 3)
            other._points = [point for point in self._points if all(holds(p, op, point) for p, op in added)]
        other.faithful = self.faithful
        return other

    def at(self, points: Iterable[Point]) -> "System":
        """The same rows, judged at these values of the variables."""
        other = self.changed(self.rows)
        values = ({atom: evaluator(atom)(point) for atom in self.atoms} for point in points)
        other._points, other.faithful = [point for point in values if all(map(isfinite, point.values()))], True
        return other

    def extended(self, *rows: Row) -> "System":
        return self.changed([*self.rows, *rows])

    def sign(self, monomial: Monomial) -> Row | None:
        """A row that is the monomial or its opposite."""
        if monomial not in self._signs:
            self._signs[monomial] = self._sign(monomial) if len(monomial) > 1 else None
        return self._signs[monomial]

    def _sign(self, monomial: Monomial) -> Row | None:
        rows, halves, sign = [], [], _ONE
        for atom in dict.fromkeys(monomial):
            n, known = monomial.count(atom), self._signs.get((atom,))
            if not known or known.op != "lt":
                halves += [atom] * (n // 2)
                n %= 2
            if n:
                if known is None:
                    return None
                rows += [known] * n
                sign *= known.p[atom,] ** n
        return product([*rows, square({tuple(halves): _ONE})] if halves else rows, {monomial: sign})

    def evident(self, p: Polynomial, strict: bool) -> Row | None:
        """p ~ 0, because each of its terms is."""
        parts = []
        for monomial, c in p.items():
            row = self.sign(monomial)
            if row is None or (weight := c * row.p[monomial]) < 0:
                return None
            parts.append((weight, row))
        op = relation(any(row.op == "lt" for _, row in parts))
        return summed(p, op, [part for part in parts if part[1] is not UNIT_ROW]) if op == "lt" or not strict else None

    def signed(self, p: Polynomial, strict: bool) -> tuple[int, Row] | None:
        """p or −p, if either is evident."""
        if found := self.evident(p, strict):
            return 1, found
        return (-1, found) if (found := self.evident(scale(p, -1), strict)) else None

    def points(self, count: int = ENOUGH) -> list[Point]:
        while not self.faithful and len(self._points) < count and self._tries < 3 * count:
            tries = max(count // 2, 1)
            self.spend(tries * (1 + len(self.atoms) + sum(len(row.p) for row in self.rows) // 4))
            self._points += sample(self.atoms, self.rows, self._tries, tries)
            self._tries += tries
        return self._points

    def seen(self, p: Polynomial, count: int = ENOUGH) -> set[int]:
        """The signs that p takes at the points."""
        numeric, points = floats(p), self.points(count)
        self.spend(1 + len(p) * (len(points) + 4) // 25)
        return {sign_at(numeric, point) for point in points}

    def refutes(self, p: Polynomial, count: int = ENOUGH) -> bool:
        return -1 in self.seen(p, count)


def relevant(rows: Sequence[Row], wanted: set[Term]) -> list[Row]:
    """The rows linked to the wanted atoms, less those that some other atom can satisfy by growing or falling."""
    inside = {row: atom_set(row.p) for row in rows}
    live = list(rows)
    while True:
        ways: dict[Term, set[int]] = {}
        for row in live:
            for monomial, c in row.p.items():
                for atom in monomial:
                    if atom not in wanted:
                        simple = len(monomial) == 1 and row.op != "eq"
                        ways.setdefault(atom, set()).update([1 if c > 0 else -1] if simple else [1, -1])
        free = {atom for atom, directions in ways.items() if len(directions) == 1}
        if not free:
            break
        live = [row for row in live if free.isdisjoint(inside[row])]
    reached, count = set(wanted), -1
    while count != len(reached):
        count = len(reached)
        reached.update(*[inside[row] for row in live if not reached.isdisjoint(inside[row])])
    return [row for row in live if inside[row] <= reached]
