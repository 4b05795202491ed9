"""Products of hypotheses and squares, combined by linear programming.

Only those products are formed that contain a wanted monomial: at first those of the goal, then those that the products
bring in. If that fails, the denial of the goal joins the hypotheses, and the aim is a contradiction.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from flint import fmpq

from symlt.kernel.polynomial import Monomial, Polynomial, multiply
from symlt.search.algebra import UNIT, monomial_of, quotient, total_degree
from symlt.search.polynomial.cone import by_refuting, product, square
from symlt.search.polynomial.system import System
from symlt.search.rows import UNIT_ROW, Row, Weights, contradiction

_ONE = fmpq(1)


class _Products:
    def __init__(self, system: System, factors: Sequence[Row], degree: int, most: int) -> None:
        self.system, self.degree, self.most = system, degree, most
        self.factors = [row for row in factors if row.op != "eq" and (len(row.p) > 1 or total_degree(row.p) > 1)]
        self.equations = [row for row in factors if row.op == "eq"]
        self.degrees = {row: total_degree(row.p) for row in factors}
        self.rows: dict[Hashable, Row] = {}
        self._ways: dict[tuple[Monomial, int], list[tuple[tuple[int, ...], Monomial]]] = {}
        self._products: dict[tuple[int, ...], Row] = {(): UNIT_ROW}

    def ways(self, wanted: Monomial, count: int) -> list[tuple[tuple[int, ...], Monomial]]:
        """Choices of at most `count` factors and of a signed monomial, whose product contains the wanted one."""
        if (wanted, count) not in self._ways:
            found: dict[tuple[tuple[int, ...], Monomial], None] = (
                {((), wanted): None} if self.system.sign(wanted) else {}
            )
            for n, row in enumerate(self.factors if count and wanted else ()):
                for monomial in row.p:
                    if monomial and monomial[0] in wanted and (rest := quotient(wanted, monomial)) is not None:
                        inner = self.ways(rest, count - 1)
                        found.update({((n, *more), last): None for more, last in inner if not more or n <= more[0]})
            self.system.spend(1 + len(self.factors) // 3 + len(found) // 4)
            self._ways[wanted, count] = list(found)
        return self._ways[wanted, count]

    def product(self, chosen: tuple[int, ...]) -> Row:
        if chosen not in self._products:
            self._products[chosen] = product([self.product(chosen[:-1]), self.factors[chosen[-1]]])
        return self._products[chosen]

    def add(self, name: Hashable, row: Row) -> None:
        self.system.spend(1 + len(row.p) // 2)
        self.rows[name] = row

    def cover(self, wanted: Monomial, count: int) -> None:
        for name in self.ways(wanted, count):
            chosen, monomial = name
            degree = len(monomial) + sum(self.degrees[self.factors[n]] for n in chosen)
            if name not in self.rows and degree <= self.degree and len(self.rows) < self.most:
                self.add(name, product([self.product(chosen), self.system.sign(monomial) or UNIT_ROW]))
        for row in self.equations:
            for part in row.p:
                rest = quotient(wanted, part)
                if rest is not None and (row, rest) not in self.rows and len(rest) + self.degrees[row] <= self.degree:
                    self.add((row, rest), row.multiple({rest: _ONE}) if rest else row)

    def add_squares(self, wanted: Sequence[Monomial]) -> None:
        """w·(a ± b)², wherever w·a², w·b² and w·a·b are all wanted and w has a sign."""
        present = set(wanted)
        signed = [monomial for monomial in wanted if self.system.sign(monomial)]
        self.system.spend(len(signed) ** 2 // 6)
        for first, second in combinations(signed, 2):
            if (len(first) + len(second)) % 2 or (first, second, 1) in self.rows or len(self.rows) >= self.most:
                continue
            both = monomial_of(first + second)
            middle = both[::2]
            if both[::2] == both[1::2] and middle in present:
                self._add_square(first, second, middle)

    def _add_square(self, first: Monomial, second: Monomial, middle: Monomial) -> None:
        common = tuple([x for x in dict.fromkeys(first) for _ in range(min(first.count(x), second.count(x)))])
        a, b = ((quotient(monomial, common) or ())[::2] for monomial in (first, second))
        weight, known = self.system.sign(common), self.system.sign(middle)
        if weight:
            for sign in (-known.p[middle] * weight.p[common],) if known else (_ONE, -_ONE):
                self.add((first, second, int(sign)), product([weight, square({a: _ONE, b: sign})]))
            self.rows.setdefault((first, second, 1), UNIT_ROW)


def _rounds(products: _Products, start: Sequence[Polynomial], count: int, rounds: int) -> Iterator[list[Row]]:
    wanted = dict.fromkeys(monomial for p in start for monomial in p)
    fresh = list(wanted)
    for _ in range(rounds):
        for monomial in fresh:
            products.cover(monomial, count)
        fresh = list(dict.fromkeys(m for row in products.rows.values() for m in row.p if m not in wanted))
        wanted.update(dict.fromkeys(fresh))
        products.add_squares(list(wanted))
        signs = [row for monomial in fresh if (row := products.system.sign(monomial))]
        yield [*signs, *products.rows.values()]
        if not fresh or len(products.rows) >= products.most:
            return


def by_products(system: System, p: Polynomial, strict: bool, *, most: int, extra: int = 0) -> Row | None:
    """At most `most` products, whose degree exceeds that of the goal and the rows by at most `extra`."""
    degree = max(total_degree(q) for q in (p, *[row.p for row in system.rows])) + extra

    def refute(denial: Row) -> Weights | None:
        factors = [*system.rows, *system.hints, *([denial] if extra else [])]
        start = [p, *[row.p for row in system.rows if extra]]
        if extra:  # the denial has to be multiplied, by a positive atom or by itself
            positive = [row.p for x in system.atoms if (row := system.sign((x,)))]
            start += [multiply(p, q) for q in (p, *positive) if total_degree(p) + total_degree(q) <= degree]
        products = _Products(system, factors, degree, most)
        for rows in _rounds(products, [UNIT, *start], min(degree, 2 if most < 100 else 4), 2 if most < 100 else 4):
            if found := contradiction(list(dict.fromkeys([denial, UNIT_ROW, *system.rows, *rows])), system.spend):
                return found
        return None

    return by_refuting(p, strict, refute)
