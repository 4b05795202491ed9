"""The cone of known rows: sums, products, squares, cancellation and cases. Each is proved only if it is used."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, add_to, multiply
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import scale, subtract, to_term
from symlt.search.logic import absurd, cases, combine, restate, rhs, use
from symlt.search.order import cancel, times
from symlt.search.rows import UNIT_ROW, Row
from symlt.terms.build import FALSE, ZERO
from symlt.terms.term import Term, make, num

Part = tuple[fmpq | int, Row]


def relation(strict: bool) -> str:
    return "lt" if strict else "le"


def statement(p: Polynomial, op: str) -> Term:
    return make(op, ZERO, to_term(p))


def summed(p: Polynomial, op: str, parts: Iterable[Part] = (), multiples: Iterable[tuple[Polynomial, Row]] = ()) -> Row:
    """p, which is a weighted sum of rows, of polynomial multiples of equations, and of a constant ≥ 0."""
    weighted, cofactors = list(parts), list(multiples)

    def prove() -> Theorem:
        equations = [(to_term(q), row.theorem) for q, row in cofactors]
        return combine(statement(p, op), *[(w, row.theorem) for w, row in weighted], *equations)

    return Row(p, op, prove)


class Product(Row):
    __slots__ = ("factors",)

    def __init__(self, p: Polynomial, rows: Sequence[Row]) -> None:
        op = relation(all(row.op == "lt" for row in rows))
        super().__init__(p, op, lambda: reduce(times, [row.from_zero(op) for row in rows]))
        self.factors: list[Row] = [f for row in rows for f in (row.factors if isinstance(row, Product) else [row])]


def added(*parts: Part) -> Row:
    """A sum of rows with positive weights, of which at least one is an inequality."""
    total: Polynomial = {}
    for weight, row in parts:
        add_to(total, row.p, weight)
    return summed(total, relation(any(row.op == "lt" for _, row in parts)), parts)


def inequalities(row: Row) -> list[Row]:
    """An equation as two inequalities; any other row as it is."""
    return [summed(scale(row.p, sign), "le", [(sign, row)]) for sign in (1, -1)] if row.op == "eq" else [row]


def product(rows: Sequence[Row], p: Polynomial | None = None) -> Row:
    """The product of inequalities, whose polynomial may be given."""
    rows = [row for row in rows if row is not UNIT_ROW]
    if len(rows) < 2:
        return rows[0] if rows else UNIT_ROW
    return Product(reduce(multiply, [row.p for row in rows]) if p is None else p, rows)


def square(p: Polynomial) -> Row:
    return Row(multiply(p, p), "le", lambda: use("square_nonneg", x=to_term(p)))


def cancelled(p: Polynomial, weight: Row, whole: Row) -> Row:
    """From weight > 0 and weight·p ~ 0: p ~ 0."""
    if weight is UNIT_ROW:
        return whole

    def prove() -> Theorem:
        known = weight.from_zero("le" if whole.op == "lt" else "lt")
        return cancel(known, restate(make(whole.op, ZERO, rhs(known) * to_term(p)), whole.theorem))

    return Row(p, whole.op, prove)


def raised(p: Polynomial, n: int) -> Polynomial:
    return reduce(multiply, [p] * n)


def by_powers(larger: Row, smaller: Polynomial, n: int, powers: Row) -> Row:
    """y − x ~ 0, from y ≥ 0 and yⁿ − xⁿ ~ 0."""

    def prove() -> Theorem:
        x, y, op = to_term(smaller), to_term(larger.p), powers.op
        compared = restate(make(op, x**n, y**n), powers.theorem)
        return use(f"{op}_of_powers", restate(y >= ZERO, larger.theorem), combine(num(n) > ZERO), compared)

    return Row(subtract(larger.p, smaller), powers.op, prove)


def supposed(p: Polynomial, op: str) -> Row:
    return Row(p, op, lambda: rules.assume(statement(p, op)))


def from_absurd(p: Polynomial, op: str, parts: Sequence[Part]) -> Row:
    """Anything, from rows that add up to a contradiction."""
    return Row(p, op, lambda: absurd(statement(p, op), combine(FALSE, *[(w, row.theorem) for w, row in parts])))


def _joined(either: Callable[[], Theorem], op: str, first: Row, second: Row) -> Row:
    def prove() -> Theorem:
        goal = statement(first.p, op)
        return cases(either(), restate(goal, first.theorem), restate(goal, second.theorem))

    return Row(first.p, op, prove)


def by_sign(q: Polynomial, op: str, case: Callable[[Row], Row | None]) -> Row | None:
    """What `case` proves both from q ≥ 0 and from −q > 0."""
    first = case(supposed(q, "le"))
    second = first and case(Row(scale(q, -1), "lt", lambda: rules.assume(to_term(q) < ZERO)))
    return first and second and _joined(lambda: use("le_or_lt", x=ZERO, y=to_term(q)), op, first, second)


def by_vanishing(row: Row, op: str, case: Callable[[Row], Row | None]) -> Row | None:
    """What `case` proves both where a row is positive and where it is 0."""
    first = case(supposed(row.p, "lt"))
    second = first and case(supposed(row.p, "eq"))
    if not first or not second:
        return None
    return _joined(lambda: use("le_cases", restate(statement(row.p, "le"), row.theorem)), op, first, second)


def by_denial(p: Polynomial, strict: bool, prove: Callable[[Row], Row | None]) -> Row | None:
    """p ~ 0, if `prove` shows that when it is given the opposite."""
    return by_sign(
        scale(p, -1) if strict else p, relation(strict), lambda r: r if (r.op == "lt") == strict else prove(r)
    )


def by_refuting(p: Polynomial, strict: bool, refute: Callable[[Row], Sequence[Part] | None]) -> Row | None:
    """p ~ 0, if `refute` finds rows that add up to a contradiction when it is given the opposite."""
    op, direct = relation(strict), []

    def prove(denial: Row) -> Row | None:
        parts = refute(denial)
        if parts is None:
            return None
        weight = sum([fmpq(w) for w, row in parts if row is denial], fmpq(0))
        if weight and all(denial not in row.factors for _, row in parts if isinstance(row, Product)):
            direct.append(summed(p, op, [(w / weight, row) for w, row in parts if row is not denial]))
        return from_absurd(p, op, parts)

    found = by_denial(p, strict, prove)
    return direct[0] if direct else found
