"""Known comparisons with 0, and the linear combinations of them that prove a goal (Farkas's lemma)."""

from collections.abc import Callable, Sequence
from typing import Any

from flint import fmpq

from symlt.kernel.polynomial import Polynomial, difference, multiply
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, scale, to_term
from symlt.search.logic import absurd, combine, restate, rhs, use
from symlt.search.simplex import nonnegative_solution
from symlt.terms.build import FALSE, ZERO
from symlt.terms.term import Term, make

COMPARISONS = ("le", "lt", "eq")


class Row:
    """0 ≤ p, 0 < p or 0 = p, as `op` says. The theorem, whose sides differ by p, is made only if it is used."""

    __slots__ = ("_source", "op", "p")

    def __init__(self, p: Polynomial, op: str, source: Theorem | Callable[[], Theorem]) -> None:
        self.p, self.op, self._source = p, op, source

    @staticmethod
    def of(theorem: Theorem) -> "Row":
        return Row(difference(theorem.statement), theorem.statement.op, theorem)

    def __repr__(self) -> str:
        return repr(make(self.op, ZERO, to_term(self.p)))

    @property
    def theorem(self) -> Theorem:
        if not isinstance(self._source, Theorem):
            self._source = self._source()
        return self._source

    def from_zero(self, op: str) -> Theorem:
        """The theorem, with 0 on its left and the sign `op`."""
        known = self.theorem.statement
        return restate(make(op, ZERO, known.args[1] if known.args[0] is ZERO else to_term(self.p)), self.theorem)

    def times(self, other: "Row") -> "Row":
        """The product of two inequalities."""
        op, name = ("lt", "mul_pos") if self.op == other.op == "lt" else ("le", "mul_nonneg")
        return Row(multiply(self.p, other.p), op, lambda: use(name, self.from_zero(op), other.from_zero(op)))

    def multiple(self, by: Polynomial) -> "Row":
        """Any multiple of an equation."""

        def prove() -> Theorem:
            zero = self.from_zero("eq")
            return combine(make("eq", ZERO, to_term(by) * rhs(zero)), (to_term(by), zero))

        return Row(multiply(self.p, by), "eq", prove)


def combination(goal: Term, rows: Sequence[Row], spend: Callable[[int], None]) -> Theorem | None:
    """A comparison, or False, as a linear combination of rows; or from a contradiction among them."""
    gap = {} if goal is FALSE else difference(goal)
    signed = [(row, 1) for row in rows if goal.op != "eq" or row.op == "eq"]
    signed += [(row, -1) for row in rows if row.op == "eq"]
    columns: list[dict[Any, fmpq]] = [row.p if sign > 0 else scale(row.p, -1) for row, sign in signed]
    if goal.op == "eq":
        weights = nonnegative_solution(columns, gap, spend)
        return (
            None
            if weights is None
            else combine(goal, *[(w * signed[n][1], signed[n][0].theorem) for n, w in weights.items()])
        )
    # The rows, the denial of the goal and a constant add up to 0, with the strict ones weighing 1 in all.
    strict: dict[Any, fmpq] = {"strict": fmpq(1)}
    columns = [column | strict if row.op == "lt" else column for column, (row, _) in zip(columns, signed, strict=True)]
    denial: dict[Any, fmpq] = scale(gap, -1)
    weights = nonnegative_solution(
        [denial | strict if goal.op == "le" else denial, UNIT | strict, *columns], strict, spend
    )
    if weights is None:
        return None
    unit = weights.get(0, fmpq(1))
    parts = [(w * signed[n - 2][1] / unit, signed[n - 2][0].theorem) for n, w in weights.items() if n >= 2]
    return combine(goal, *parts) if 0 in weights else absurd(goal, combine(FALSE, *parts))
