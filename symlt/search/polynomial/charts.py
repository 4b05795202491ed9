"""A goal rewritten in generators: polynomials in the atoms, of which all but the free ones are known to be ≥ 0.

A hypothesis r = a·t − (positive terms) replaces the generator t. A hypothesis r = 1 − (positive linear terms) becomes
a new generator, and the goal is made homogeneous in it: that is Bernstein's basis of an interval or a simplex.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache, partial, reduce
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from symlt.kernel.polynomial import Polynomial, add_to, multiply
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, atom_set, lifted, to_term, total_degree
from symlt.search.logic import combine, use
from symlt.search.order import times
from symlt.search.polynomial.cone import Part, added, cancelled, product, relation, square, statement, summed
from symlt.search.polynomial.system import System
from symlt.search.rows import UNIT_ROW, Row

Exponents = tuple[int, ...]
Terms = list[tuple[Exponents, fmpq]]
FLAT = 12  # terms that are added up in one step
FREE = "free"  # in place of the operator, for a generator whose sign is unknown


def terms_of(q: fmpq_mpoly) -> Terms:
    return list(zip(q.monoms(), q.coeffs(), strict=True))


def _degree(q: fmpq_mpoly, group: Collection[int]) -> int:
    return max((int(sum([e[n] for n in group])) for e in q.monoms()), default=0)


def _homogeneous(q: fmpq_mpoly, group: Collection[int], slot: int, degree: int) -> fmpq_mpoly:
    terms = {(*e[:slot], degree - sum([e[n] for n in group]), *e[slot + 1 :]): c for e, c in terms_of(q)}
    return q.context().from_dict(terms)


def put(q: fmpq_mpoly, slot: int, value: fmpq_mpoly) -> fmpq_mpoly:
    """`q` with a value for one generator."""
    ring, slope = q.context(), q.derivative(slot)
    if slope.degrees()[slot] <= 0:  # composition is slow, as it replaces every generator
        return q + slope * (value - ring.gen(slot))
    generators = ring.gens()
    return q.compose(*generators[:slot], value, *generators[slot + 1 :])


class Chart(NamedTuple):
    """In terms of the generators, the product of `weights` is `unit`, and that times `p` is `goal`."""

    p: Polynomial
    strict: bool
    generators: tuple[Row, ...]
    goal: fmpq_mpoly
    unit: fmpq_mpoly
    rows: tuple[tuple[fmpq_mpoly, Row], ...]  # hypotheses not yet used
    weights: tuple[Row, ...] = ()
    grouped: frozenset[int] = frozenset()  # the generators in which the goal has been made homogeneous

    @staticmethod
    def of(system: System, p: Polynomial, strict: bool) -> Chart:
        rows = [row for row in system.rows if row.op != "eq"]
        slots = {atom: n for n, atom in enumerate(system.atoms)}
        ring = fmpq_mpoly_ctx.get(("t", 2 * len(slots) + 2), "lex")
        lift = partial(lifted, ring, slots)
        inside = atom_set(p)
        rows.sort(key=lambda row: (not atom_set(row.p) <= inside, total_degree(row.p), len(row.p)))
        free = tuple([Row({(atom,): fmpq(1)}, FREE, UNIT_ROW.theorem) for atom in slots])
        return Chart(p, strict, free, lift(p), ring.constant(1), tuple([(lift(row.p), row) for row in rows]))

    def is_nonnegative(self, q: fmpq_mpoly) -> bool:
        if not all(c > 0 for c in q.coeffs()):
            return False
        free = [n for n, row in enumerate(self.generators) if row.op == FREE]
        return not free or not any(e[n] % 2 for e in q.monoms() for n in free)

    def has_positive_term(self, q: fmpq_mpoly) -> bool:
        weak = [n for n, row in enumerate(self.generators) if row.op != "lt"]
        return any(not any(e[n] for n in weak) for e in q.monoms())

    def expanded(self, q: fmpq_mpoly) -> Polynomial:
        total: Polynomial = {}
        for exponents, c in terms_of(q):
            factors = [row.p for row, n in zip(self.generators, exponents, strict=False) for _ in range(n)]
            add_to(total, reduce(multiply, factors, UNIT), c)
        return total

    def row(self, p: Polynomial, q: fmpq_mpoly, more: Sequence[Part] = ()) -> Row:
        """p, which is the sum of `q`, whose terms are not negative, and of more rows."""
        op = relation(self.has_positive_term(q) or any(row.op == "lt" for _, row in more))

        @cache
        def monomial(powers: tuple[tuple[int, int], ...]) -> Theorem:
            if len(powers) > 1:
                return times(monomial(powers[:-1]), monomial(powers[-1:]))
            generator, k = self.generators[powers[0][0]], powers[0][1]
            if generator.op == FREE:
                return use("square_nonneg", x=to_term(generator.p) ** (k // 2) if k > 2 else to_term(generator.p))
            base = generator.from_zero(generator.op)
            return base if k == 1 else use("pow_pos" if generator.op == "lt" else "pow_nonneg", base, y=k)

        def prove() -> Theorem:
            if len(q) > FLAT:
                return summed(p, op, [(1, self._nested(q)), *more]).theorem
            parts = [
                (c, monomial(tuple([(n, int(k)) for n, k in enumerate(e) if k]))) for e, c in terms_of(q) if any(e)
            ]
            return combine(statement(p, op), *parts, *[(w, row.theorem) for w, row in more])

        return Row(p, op, prove)

    def _nested(self, q: fmpq_mpoly) -> Row:
        """The row for `q` by Horner's scheme, in which little has to be multiplied out."""
        if len(q) <= FLAT:
            return self.row(self.expanded(q), q)
        slot = next(n for n in range(len(self.generators)) if len({e[n] for e in q.monoms()}) > 1)
        groups: dict[int, dict[Exponents, fmpq]] = {}
        for e, c in terms_of(q):
            groups.setdefault(int(e[slot]), {})[e] = c
        parts: list[Part] = []
        for part in map(q.context().from_dict, groups.values()):
            common = part.term_content()
            factors = [] if common.is_constant() else [self.row(self.expanded(common), common)]
            parts.append((1, product([*factors, self._nested(part / common)])))
        return added(*parts)

    def conclusion(self) -> Row | None:
        """The goal, if its terms show it."""
        if not self.is_nonnegative(self.goal):
            return None
        weight, rest, more = product(self.weights), self.goal, []
        if self.strict and not self.has_positive_term(rest):
            margin = min(rest[e] / c for e, c in terms_of(self.unit))
            if not margin:
                return None
            rest, more = rest - margin * self.unit, [(margin, weight)]
        return cancelled(self.p, weight, self.row(multiply(weight.p, self.p), rest, more))

    def replaced(self, slot: int, r: fmpq_mpoly, row: Row) -> Chart:
        """With r = a·t + b for the generator t in this slot, where a > 0 unless it is a number: t = (r − b)/a."""
        t, a = r.context().gen(slot), r.derivative(slot)
        top = t - (r - a * t)
        generators = (*self.generators[:slot], row, *self.generators[slot + 1 :])
        if a.is_constant():
            value = top / a.coeffs()[0]
            rows = tuple([(put(q, slot, value), known) for q, known in self.rows if known is not row])
            goal, unit = put(self.goal, slot, value), put(self.unit, slot, value)
            return self._replace(generators=generators, goal=goal, unit=unit, rows=rows)
        weight, spare = self.row(self.expanded(a), a), len(r.context().gens()) - 1

        def cleared(q: fmpq_mpoly, degree: int) -> fmpq_mpoly:
            return put(put(_homogeneous(q, [slot], spare, degree), slot, top), spare, a)

        others = [(q, known, _degree(q, [slot])) for q, known in self.rows if known is not row]
        rows = tuple([(cleared(q, n), product([known, *[weight] * n])) for q, known, n in others])
        n = max(_degree(self.goal, [slot]), _degree(self.unit, [slot]))
        goal, unit, weights = cleared(self.goal, n), cleared(self.unit, n), self.weights + (weight,) * n
        return self._replace(generators=generators, goal=goal, unit=unit, rows=rows, weights=weights)

    def homogenized(self, group: Collection[int], row: Row, one: fmpq_mpoly) -> Chart:
        """With `row` as a new generator; `one` is linear in it and the group, and equals 1."""
        slot = len(self.generators)
        n = max(_degree(self.goal, group), _degree(self.unit, group))
        goal, unit = (put(_homogeneous(q, group, slot, n), slot, one) for q in (self.goal, self.unit))
        rows = [(_homogeneous(q, group, slot, _degree(q, group)), known) for q, known in self.rows if known is not row]
        return self._replace(
            generators=(*self.generators, row),
            goal=goal,
            unit=unit,
            rows=tuple([(put(q, slot, one), known) for q, known in rows]),
            grouped=self.grouped | {*group, slot},
        )

    def _replacing(self, r: fmpq_mpoly, row: Row, simple: bool) -> Chart | None:
        for slot, degree in reversed(list(enumerate(r.degrees()))):
            if degree != 1:
                continue
            a, free = r.derivative(slot), self.generators[slot].op == FREE
            divisible = a.is_constant() if simple else self.is_nonnegative(a) and self.has_positive_term(a)
            if divisible and (free or (a.coeffs()[0] > 0 and self.is_nonnegative(a * r.context().gen(slot) - r))):
                return self.replaced(slot, r, row)
        return None

    def _bounding(self, r: fmpq_mpoly, row: Row) -> Chart | None:
        ring = r.context()
        c = r[(0,) * ring.nvars()]
        has_room = len(self.generators) < ring.nvars() - 2
        if r.total_degree() != 1 or c <= 0 or not has_room or not self.is_nonnegative(c - r):
            return None
        group = [n for n, degree in enumerate(r.degrees()) if degree]
        return self.homogenized(group, row, (ring.gen(len(self.generators)) + c - r) / c)

    def step(self) -> Chart | None:
        """The chart that has absorbed one more hypothesis."""
        rows = tuple([(q, row) for q, row in self.rows if not self.is_nonnegative(q)])
        chart = self._replace(rows=rows)
        for r, row in rows:
            if found := chart._replacing(r, row, simple=True):
                return found
        for r, row in rows:
            if found := chart._replacing(r, row, simple=False):
                return found
        for r, row in sorted(rows, key=lambda pair: -len(pair[0])):
            if found := chart._bounding(r, row):
                return found
        return chart._squared()

    def _squared(self) -> Chart | None:
        """A free generator that occurs only in even powers gives way to its square."""
        everything = [self.goal, self.unit, *[q for q, _ in self.rows]]
        for slot, old in enumerate(self.generators):
            if old.op == FREE and not any(e[slot] % 2 for q in everything for e in q.monoms()):
                steps = [1 + (n == slot) for n in range(self.goal.context().nvars())]
                goal, unit, *rest = (q.deflate(steps) for q in everything)
                rows = tuple(zip(rest, [row for _, row in self.rows], strict=True))
                generators = (*self.generators[:slot], square(old.p), *self.generators[slot + 1 :])
                return self._replace(generators=generators, goal=goal, unit=unit, rows=rows)
        return None
