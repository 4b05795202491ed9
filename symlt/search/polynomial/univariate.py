"""One atom: a complete method.

The goal and the hypotheses are products of irreducible factors, of which no two share a root. The line is cut at
rational points until, on each piece, Bernstein's coefficients give the signs of all factors but one. In each case of
the sign of that one, either the goal holds or a hypothesis fails.
"""

from collections.abc import Hashable, Mapping

from flint import fmpq, fmpq_poly

from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atom_set, factor, key, scale, total_degree
from symlt.search.logic import combine, use
from symlt.search.polynomial.cone import by_sign, by_vanishing, from_absurd, product, relation, square, summed
from symlt.search.polynomial.orthant import by_orthant
from symlt.search.polynomial.system import System
from symlt.search.rows import Row, satisfies
from symlt.terms.term import Term, num

Signs = Mapping[Hashable, tuple[int, Row]]  # for a factor f, the sign s and the row s·f; s is 0 for the equation f = 0
End = tuple[fmpq, Row] | None
MAX_DEPTH = 120


def dense(p: Polynomial) -> fmpq_poly:
    values = [fmpq(0)] * (total_degree(p) + 1)
    for monomial, c in p.items():
        values[len(monomial)] = c
    return fmpq_poly(values)


def simplest(low: fmpq, high: fmpq) -> fmpq:
    """The fraction with the least denominator from one number to the other."""
    if low <= 0 <= high:
        return fmpq(0)
    if high < 0:
        return -simplest(-high, -low)
    whole = low.floor()
    return fmpq(low.ceil()) if low.ceil() <= high else whole + 1 / simplest(1 / (high - whole), 1 / (low - whole))


def _sign_between(f: fmpq_poly, low: End, high: End) -> int:
    """The sign that Bernstein's coefficients, or those at the end of a half-line, give to f; else 0."""
    if low and high:
        moved = fmpq_poly(f(fmpq_poly([low[0], high[0] - low[0]])).coeffs()[::-1])(fmpq_poly([1, 1]))
    elif end := low or high:
        moved = f(fmpq_poly([end[0], 1 if low else -1]))
    else:
        return 0
    values = moved.coeffs()
    if low and high and (len(values) <= f.degree() or not all(values)):
        return 0
    return next((sign for sign in (1, -1) if values[0] and all(sign * c >= 0 for c in values)), 0)


class _Line:
    def __init__(self, system: System, x: Term, p: Polynomial, strict: bool) -> None:
        self.system, self.x, self.p, self.strict = system, x, p, strict
        self.rows = [(row, factor(row.p)) for row in system.rows if atom_set(row.p) == {x}]
        self.goal = factor(p)
        self.factors = {key(f): f for _, parts in (self.goal, *[pair[1] for pair in self.rows]) for f, _ in parts}

    def _signed(
        self, p: Polynomial, factored: tuple[fmpq, list[tuple[Polynomial, int]]], signs: Signs
    ) -> tuple[int, Row] | None:
        content, rows = factored[0], []
        for f, n in factored[1]:
            if key(f) not in signs:
                if n % 2:
                    return None
                rows += [square(f)] * (n // 2)
                continue
            sign, row = signs[key(f)]
            if not sign:
                return 0, summed(p, "eq", (), [(self._sparse(dense(p) // dense(f)), row)])
            content *= sign**n
            rows += [row] * n
        self.system.spend(3 * len(rows))
        whole, sign = product(rows), 1 if content > 0 else -1
        return sign, summed(scale(p, sign), whole.op, [(abs(content), whole)])

    def _settled(self, signs: Signs) -> Row | None:
        found = self._signed(self.p, self.goal, signs)
        if found and found[0] >= 0 and (found[1].op == "lt" or not self.strict):
            return summed(self.p, relation(self.strict), [(1, found[1])])
        for row, factored in self.rows:
            if found := self._signed(row.p, factored, signs):
                sign, known = found
                if "lt" in (row.op, known.op) and (sign <= 0 or row.op == "eq"):
                    return from_absurd(
                        self.p, "lt", [(1, row), (-1, known)] if not sign else [(-sign, row), (1, known)]
                    )
        return None

    def _cases(self, f: Polynomial, signs: Signs, low: End, high: End) -> Row | None:
        op = relation(self.strict)

        def case(row: Row) -> Row | None:
            sign = 1 if row.p == f else -1
            known = (sign, row) if row.op != "eq" else (0, summed(f, "eq", [(sign, row)]))
            found = self._settled({**signs, key(f): known})
            return found or (by_vanishing(row, op, case) if row.op == "le" else None)

        for side, end in ((1, low), (-1, high)):
            if end and not dense(f)(end[0]):
                return case(summed(scale(f, side), end[1].op, [(abs(f[self.x,] / end[1].p[self.x,]), end[1])]))
        return by_sign(f, op, case)

    def piece(self, low: End, high: End, signs: Signs, depth: int) -> Row | None:
        """The goal between two ends, where these signs of factors are known."""
        if low and high and low[0] >= high[0]:
            return self._at_point(low, high)
        signs, open_factors = dict(signs), []
        ends = System(self.system.search, [end[1] for end in (low, high) if end], [self.x])
        for name, f in self.factors.items():
            if name not in signs:
                self.system.spend(3 + len(f))
                sign = _sign_between(dense(f), low, high)
                if sign and (row := by_orthant(ends, scale(f, sign), strict=True)):
                    signs[name] = sign, row
                else:
                    open_factors.append(f)
        if (found := self._settled(signs)) or not open_factors or depth > MAX_DEPTH:
            return found
        if len(open_factors) == 1:
            found, curve = self._cases(open_factors[0], signs, low, high), dense(open_factors[0])
            if found or (low and high and curve(low[0]) * curve(high[0]) <= 0):  # then every case does occur
                return found
        if low and high:
            middle = simplest((2 * low[0] + high[0]) / 3, (low[0] + 2 * high[0]) / 3)
        elif end := low or high:
            middle = end[0] + (abs(end[0]) + 1) * (1 if low else -1)
        else:
            middle = fmpq(0)
        if self._fails_at(middle):
            return None

        def case(row: Row) -> Row | None:
            if row.op == "le":
                return self.piece((middle, row), high, signs, depth + 1)
            return self.piece(low, (middle, row), signs, depth + 1)

        return by_sign({(self.x,): fmpq(1)} | ({(): -middle} if middle else {}), relation(self.strict), case)

    def _at_point(self, low: tuple[fmpq, Row], high: tuple[fmpq, Row]) -> Row | None:
        """The ends meet or cross."""
        x, value = self.x, low[0]
        ends = [(1 / abs(row.p[x,]), row) for _, row in (low, high)]
        if value > high[0] or "lt" in (low[1].op, high[1].op):
            return from_absurd(self.p, "lt", ends)

        def prove() -> Theorem:
            sides = zip((num(value) <= x, x <= num(value)), ends, strict=True)
            return use("le_antisymmetric", *[combine(side, (w, row.theorem)) for side, (w, row) in sides])

        pinned, signs = Row(polynomial(x - value), "eq", prove), {}
        for name, f in self.factors.items():
            there = dense(f)(value)
            sign = 1 if there > 0 else -1 if there < 0 else 0
            multiple = scale(self._sparse(dense(f) // dense(pinned.p)), sign or 1)
            signs[name] = sign, summed(scale(f, sign or 1), "lt" if sign else "eq", (), [(multiple, pinned)])
        return self._settled(signs)

    def _sparse(self, f: fmpq_poly) -> Polynomial:
        return {(self.x,) * k: c for k, c in enumerate(f.coeffs()) if c}

    def _fails_at(self, value: fmpq) -> bool:
        admissible = all(satisfies(dense(row.p)(value), row.op) for row, _ in self.rows)
        return admissible and not satisfies(dense(self.p)(value), relation(self.strict))


def with_bounds(system: System) -> System:
    """Add the bounds that rows in one atom give at their rational roots, and drop the rows that bounds imply."""
    found, curved = [], []
    for row in system.rows:
        if row.op != "eq" and 1 < total_degree(row.p) <= 8 and len(inside := atom_set(row.p)) == 1:
            x = inside.pop()
            curved.append(row)
            for f in (f for f, _ in factor(row.p)[1] if total_degree(f) == 1):
                for side in (f, scale(f, -1)):
                    if not system.signed(side, False) and (bound := on_the_line(system, x, side, row.op == "lt")):
                        found.append(bound)
    if not curved:
        return system
    linear = System(
        system.search, [row for row in (*system.rows, *found) if total_degree(row.p) == 1 == len(atom_set(row.p))], ()
    )
    implied = [
        row for row in curved if atom_set(row.p) <= set(linear.atoms) and by_orthant(linear, row.p, row.op == "lt")
    ]
    return system.changed([row for row in (*system.rows, *found) if row not in implied]) if found or implied else system


def on_the_line(system: System, x: Term, p: Polynomial, strict: bool) -> Row | None:
    return _Line(system, x, p, strict).piece(system.bounds.get((x, 1)), system.bounds.get((x, -1)), {}, 0)
