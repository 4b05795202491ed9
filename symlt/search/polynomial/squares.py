"""Sums of squares, and the Positivstellensatz.

The goal is denied. A contradiction is a sum that is identically 0, of products of rows times sums of squares and of
multiples of equations, in which the weights of the strict products add up to 1. Degrees are tried from the least up.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, islice
from math import comb

from flint import fmpq

from symlt.kernel.polynomial import Monomial, Polynomial, add_to, multiply
from symlt.search.algebra import UNIT, monomial_of, total_degree
from symlt.search.polynomial.cone import Part, added, by_refuting, product, square, summed
from symlt.search.polynomial.system import System
from symlt.search.rows import UNIT_ROW, Row
from symlt.terms.term import Term

MAX_BASIS = 130  # before pruning
MAX_UNKNOWNS = 2500
MAX_FACTORS = 70
_ONE = fmpq(1)
Basis = tuple[Row, list[Monomial]]


class _Parities:
    """The monomials that no change of signs moves, if it fixes the rows. The others never need to appear."""

    def __init__(self, atoms: Sequence[Term], rows: Sequence[Row]) -> None:
        self.bits = {atom: 1 << n for n, atom in enumerate(atoms)}
        self.span: list[int] = []
        for monomial in (monomial for row in rows for monomial in row.p):
            if rest := self.of(monomial):
                self.span = sorted([*self.span, rest], reverse=True)

    def of(self, monomial: Monomial) -> int:
        vector = 0
        for atom in monomial:
            vector ^= self.bits[atom]
        for other in self.span:
            vector = min(vector, vector ^ other)
        return vector


def _pruned(system: System, bases: list[Basis], others: Sequence[tuple[Polynomial, bool]]) -> list[Basis]:
    """Drop b from a basis if some monomial of weight·b² has nothing to cancel it. `others` says which are free."""
    while True:
        system.spend(sum(len(basis) ** 2 * (1 + len(row.p)) for row, basis in bases) // 12)
        present = {
            (m, sign) for p, free in others for m, c in p.items() for sign in ((True, False) if free else (c > 0,))
        }
        for row, basis in bases:
            mixed = {monomial_of(a + b) for a, b in combinations(basis, 2)}
            present.update((monomial_of(m + n), sign) for m in row.p for n in mixed for sign in (True, False))
            present.update((monomial_of(m + b + b), c > 0) for m, c in row.p.items() for b in basis)
        kept = [
            (row, [b for b in basis if all((monomial_of(m + b + b), c < 0) in present for m, c in row.p.items())])
            for row, basis in bases
        ]
        if kept == bases:
            return bases
        bases = [(row, basis) for row, basis in kept if basis]


def _factors(rows: Sequence[Row], degree: int, count: int) -> list[Row]:
    found = [UNIT_ROW]
    for size in range(1, count + 1):
        chosen = [some for some in combinations(rows, size) if sum(total_degree(row.p) for row in some) <= degree]
        if size > 1 and len(found) + len(chosen) > MAX_FACTORS:
            break
        found += map(product, chosen)
    return found


def _refutation(
    system: System, rows: Sequence[Row], strict: Sequence[Row], degree: int, count: int
) -> list[Part] | None:
    """A certificate of this degree, with at most `count` rows in a product, and weight 1 on the `strict` ones."""
    atoms = sorted(system.atoms, key=lambda atom: atom.order)
    rows, strict = [row for row in rows if row.p], [row for row in strict if row.p]
    if comb(len(atoms) + degree // 2, len(atoms)) > MAX_BASIS:
        return None
    forms = all(len(set(map(len, row.p))) == 1 for row in (*rows, *strict))  # then so is the certificate homogeneous
    strict = [row for row in strict if total_degree(row.p) == degree or (not forms and total_degree(row.p) < degree)]
    parities = _Parities(atoms, [*rows, *strict])

    def monomials(room: int, step: int) -> Iterator[Monomial]:
        for n in range(room // step + 1):
            yield from combinations_with_replacement(atoms, n) if not forms or n * step == room else ()

    bases: list[Basis] = []
    for factor in _factors([row for row in rows if row.op != "eq"], degree, count) if strict else ():
        classes: dict[int, list[Monomial]] = {}
        for monomial in monomials(degree - total_degree(factor.p), 2):
            classes.setdefault(parities.of(monomial), []).append(monomial)
        bases += [(factor, basis) for basis in classes.values()]
    equations = [row for row in rows if row.op == "eq"]
    multiples = [
        (row, m) for row in equations for m in monomials(degree - total_degree(row.p), 1) if not parities.of(m)
    ]
    if len(multiples) > MAX_UNKNOWNS or sum(len(basis) ** 2 for _, basis in bases) > 12 * MAX_UNKNOWNS:
        return None
    free = [multiply(row.p, {m: _ONE}) for row, m in multiples]
    bases = _pruned(system, bases, [(p, True) for p in free] + [(row.p, False) for row in strict])
    if not bases or sum(len(basis) ** 2 for _, basis in bases) // 2 + len(free) > MAX_UNKNOWNS:
        return None
    from symlt.search.polynomial.gram import Block, solve  # it loads numpy and the solver

    strictness = {"strict": _ONE}
    sizes = {row: max(map(abs, row.p.values())) for row in (*strict, *[row for row, _ in bases])}
    normalised = {row: {m: c / size for m, c in row.p.items()} for row, size in sizes.items()}
    blocks = [Block(normalised[row] | strictness, [UNIT]) for row in strict]
    blocks += [Block(normalised[row], [{b: _ONE} for b in basis]) for row, basis in bases]
    solution = solve(blocks, free, strictness, system.search.spend)
    if solution is None:
        return None
    parts: list[Part] = []
    for row, squares in zip((*strict, *[row for row, _ in bases]), solution.squares, strict=True):
        if len(squares) == 1 and squares[0][1] == UNIT:
            parts.append((squares[0][0] / sizes[row], row))
        elif squares:
            parts.append((1 / sizes[row], product([row, _sum_of_squares(squares)])))
    cofactors: dict[Row, Polynomial] = {}
    for (row, monomial), c in zip(multiples, solution.numbers, strict=True):
        add_to(cofactors.setdefault(row, {}), {monomial: c})
    return parts + [(1, row.multiple(q)) for row, q in cofactors.items() if q]


def _sum_of_squares(squares: Sequence[tuple[fmpq, Polynomial]]) -> Row:
    return added(*[(weight, square(base)) for weight, base in squares])


def by_squares(system: System, p: Polynomial, strict: bool, tries: int) -> Row | None:
    """Try that many shapes of certificate."""
    own = total_degree(p)
    least = max([own, *[total_degree(row.p) for row in system.rows]])
    even = least + least % 2
    positive = [row for row in system.rows if row.op == "lt"]
    norm = _sum_of_squares([(_ONE, {(atom,): _ONE}) for atom in system.atoms])
    beyond = summed(norm.p | UNIT, "lt", [(1, norm)])

    def shapes(denial: Row) -> Iterator[tuple[list[Row], list[Row], int, int]]:
        """The rows, the strict products, the degree, and the most rows in one product."""
        rows = [*system.rows, denial]
        if strict:
            units = [UNIT_ROW, *positive, *[product(pair) for pair in combinations_with_replacement(positive[:5], 2)]]
            for degree in dict.fromkeys([least, even, least + 1, even + 2, even + 4]):
                yield rows, units, degree, 3
            return
        for degree in dict.fromkeys([own, least, even]):
            yield system.rows, [denial], degree, 3
        if any(total_degree(row.p) for row in system.rows):
            yield system.rows, [denial], even + 2, 2
        multiplied = [denial, product([denial, denial]), *[product([denial, row]) for row in (*positive, beyond)]]
        for degree in sorted({least + 1, even + 2, max(even, 2 * own), even + 4}):
            yield rows, multiplied, degree, 3

    def refute(denial: Row) -> list[Part] | None:
        return next(filter(None, (_refutation(system, *shape) for shape in islice(shapes(denial), tries))), None)

    return by_refuting(p, strict, refute)
