"""Known comparisons with 0, and the linear combinations of them that prove a goal (Farkas's lemma)."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from flint import fmpq

from symlt.kernel.polynomial import Monomial, Polynomial, difference, multiply
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, scale, to_term
from symlt.search.logic import absurd, combine, restate, rhs
from symlt.search.simplex import nonnegative_solution
from symlt.terms.build import FALSE, ONE, ZERO
from symlt.terms.term import Term, make

COMPARISONS = ("le", "lt", "eq")
Sides = tuple[set[Monomial], set[Monomial]]
Weights = list[tuple[fmpq, "Row"]]
Conclusion = Callable[[Term], Theorem]  # proves the goal, however its sides are written
_ZERO = fmpq(0)
_STRICT: dict[Any, fmpq] = {"strict": fmpq(1)}


def satisfies(value: fmpq | int, op: str) -> bool:
    """Whether 0 ~ value."""
    return bool(value == 0 if op == "eq" else value > 0 if op == "lt" else value >= 0)


def _sides(p: Polynomial) -> Sides:
    rising = {monomial for monomial, c in p.items() if monomial and c.p > 0}
    return rising, p.keys() - rising - {()}


@lru_cache(maxsize=4096)
def limits(p: Term) -> tuple[frozenset[Term], frozenset[Term]]:
    """The variables that a proposition may keep from falling for ever, and those that it may keep from rising."""
    if p.op not in ("le", "lt"):
        return (frozenset(),) * 2 if p.op == "integer" and p.args[0].op == "var" else (p.free, p.free)
    rising: set[Term] = set()
    falling: set[Term] = set()
    bent: set[Term] = set()
    for monomial, c in difference(p).items():
        if len(monomial) == 1 and monomial[0].op == "var":
            (rising if c.p > 0 else falling).add(monomial[0])
        else:
            for atom in monomial:
                bent |= atom.free
    return frozenset(rising | bent), frozenset(falling | bent)


class Deferred:
    """Holds a theorem, or a function that makes it when it is first wanted."""

    __slots__ = ("_source",)
    _source: Theorem | Callable[[], Theorem]

    @property
    def theorem(self) -> Theorem:
        if not isinstance(self._source, Theorem):
            self._source = self._source()
        return self._source


class Row(Deferred):
    """0 ≤ p, 0 < p or 0 = p, as `op` says. The theorem, whose sides differ by p, is made only if it is used."""

    __slots__ = ("_sides", "op", "p")

    def __init__(self, p: Polynomial, op: str, source: Theorem | Callable[[], Theorem]) -> None:
        self.p, self.op, self._source = p, op, source
        self._sides: Sides | None = None

    @staticmethod
    def of(theorem: Theorem) -> "Row":
        return Row(difference(theorem.statement), theorem.statement.op, theorem)

    @property
    def sides(self) -> Sides:
        """The monomials that the row bounds from below, and those that it bounds from above."""
        if self._sides is None:
            self._sides = (self.p.keys() - {()},) * 2 if self.op == "eq" else _sides(self.p)
        return self._sides

    def from_zero(self, op: str) -> Theorem:
        """The theorem, with 0 on its left and the sign `op`."""
        known = self.theorem.statement
        return restate(make(op, ZERO, known.args[1] if known.args[0] is ZERO else to_term(self.p)), self.theorem)

    def multiple(self, by: Polynomial) -> "Row":
        """Any multiple of an equation."""

        def prove() -> Theorem:
            zero = self.from_zero("eq")
            return combine(make("eq", ZERO, to_term(by) * rhs(zero)), (to_term(by), zero))

        return Row(multiply(self.p, by), "eq", prove)


UNIT_ROW = Row(UNIT, "lt", lambda: combine(ZERO < ONE))


def combination(goal: Term, rows: Sequence[Row], spend: Callable[[int], None]) -> Theorem | None:
    """A comparison, or False, as a linear combination of rows; or from a contradiction among them."""
    found = implied({} if goal is FALSE else difference(goal), "lt" if goal is FALSE else goal.op, rows, spend)
    return found and found(goal)


def implied(gap: Polynomial, op: str, rows: Sequence[Row], spend: Callable[[int], None]) -> Conclusion | None:
    """If the rows give 0 ~ gap: the function that proves a comparison whose sides differ by `gap`."""
    if op == "eq":
        signed = [(sign, row) for sign in (1, -1) for row in rows if row.op == "eq"]
        found = nonnegative_solution([_signed(*pair) for pair in signed], gap, spend) if signed or not gap else None
        return None if found is None else partial(_sum, [(w * signed[n][0], signed[n][1]) for n, w in found.items()])
    spend(1 + len(rows) // 4)
    rows = _useful(rows, gap)
    bounds = _bounds(rows)
    return _by_simplex(gap, op, rows, spend) if bounds is None else _by_bounds(gap, op, bounds)


def _signed(sign: int, row: Row) -> Polynomial:
    return row.p if sign > 0 else scale(row.p, -1)


def _sum(weights: Weights, goal: Term) -> Theorem:
    return combine(goal, *[(weight, row.theorem) for weight, row in weights])


def _useful(rows: Sequence[Row], gap: Polynomial) -> Sequence[Row]:
    """Without each row that has a monomial which neither another row nor the goal could cancel."""
    rising, falling = _sides(gap)
    while rows:
        sides = [row.sides for row in rows]
        below, above = falling.union(*[up for up, _ in sides]), rising.union(*[down for _, down in sides])
        kept = [row for row, (up, down) in zip(rows, sides, strict=True) if up <= above and down <= below]
        if len(kept) == len(rows):
            break
        rows = kept
    return rows


def _bounds(rows: Sequence[Row]) -> dict[tuple[Monomial, bool], tuple[fmpq, Row]] | None:
    """The best b with m + b ≥ 0 (True) or −m + b ≥ 0 (False) for each monomial m.

    None unless the rows say nothing else, and leave room for each monomial.
    """
    best: dict[tuple[Monomial, bool], tuple[fmpq, Row]] = {}
    for row in rows:
        up, down = row.sides
        if len(up) + len(down) != 1:
            return None
        (monomial,) = up or down
        b, other = row.p.get((), _ZERO) / abs(row.p[monomial]), best.get((monomial, bool(up)))
        if other is None or b < other[0] or (b == other[0] and row.op == "lt" != other[1].op):
            best[monomial, bool(up)] = b, row
        if (opposite := best.get((monomial, not up))) and (b + opposite[0]).p <= 0:
            return None
    return best


def _by_bounds(gap: Polynomial, op: str, bounds: dict[tuple[Monomial, bool], tuple[fmpq, Row]]) -> Conclusion | None:
    weights, slack = [], gap.get((), _ZERO)
    for monomial, c in gap.items():
        if monomial:
            if (bound := bounds.get((monomial, c.p > 0))) is None:
                return None
            slack -= abs(c) * bound[0]
            weights.append((c / bound[1].p[monomial], bound[1]))
    holds = slack.p > 0 if slack else op == "le" or any(row.op == "lt" for _, row in weights)
    return partial(_sum, weights) if holds else None


def contradiction(rows: Sequence[Row], spend: Callable[[int], None]) -> Weights | None:
    """Weights with which the rows add up to 0, the strict ones weighing 1 in all. Earlier rows are preferred."""
    signed = [(1, row) for row in rows] + [(-1, row) for row in rows if row.op == "eq"]
    columns = [row.p | _STRICT if row.op == "lt" else _signed(sign, row) for sign, row in signed]
    found = nonnegative_solution(columns, _STRICT, spend)
    return [(w * signed[n][0], signed[n][1]) for n, w in found.items()] if found else None


def _by_simplex(gap: Polynomial, op: str, rows: Sequence[Row], spend: Callable[[int], None]) -> Conclusion | None:
    """From a contradiction among the rows and the denial of the goal, of which only the weight is used."""
    denial = Row(scale(gap, -1), "lt" if op == "le" else "le", UNIT_ROW.theorem)
    found = contradiction([denial, UNIT_ROW, *rows], spend)
    if found is None:
        return None
    unit = next((w for w, row in found if row is denial), None)
    weights = [(w / unit if unit else w, row) for w, row in found if row is not denial and row is not UNIT_ROW]
    return partial(_sum, weights) if unit else lambda goal: absurd(goal, _sum(weights, FALSE))
