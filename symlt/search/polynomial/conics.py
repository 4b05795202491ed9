"""Rationalise a root s with s² = c² + a·x², such as √(1 − x²) or √(1 + x²).

With u = x/(c + s), the weight w = 1 − a·u² is positive, w·s = c·(1 + a·u²) and w·x = 2·c·u.
"""

from flint import fmpq

from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.logic import at_values, combine, use
from symlt.search.polynomial.cone import cancelled, summed, supposed
from symlt.search.polynomial.pivots import Prover
from symlt.search.polynomial.radicals import roots
from symlt.search.polynomial.system import System
from symlt.search.polynomial.univariate import with_bounds
from symlt.search.rows import Row
from symlt.terms.build import ZERO, eq
from symlt.terms.term import Term, fresh, num, substitute


def _conic(s: Term, equation: Polynomial) -> tuple[Term, fmpq, fmpq] | None:
    """x, a and c."""
    others = [m for m in equation if m and s not in m]
    if (s, s) not in equation or () not in equation or len(others) != 1 or others[0] != (others[0][0],) * 2:
        return None
    square = -equation[()] / equation[s, s]
    if square < 0 or not (square.p * square.q).is_square():
        return None
    return others[0][0], -equation[others[0]] / equation[s, s], square.sqrt()


def by_parameter(system: System, p: Polynomial, strict: bool, prove: Prover) -> Row | None:
    choice = next(((s, row, sign, conic) for s, row, sign in roots(system) if (conic := _conic(s, row.p))), None)
    if choice is None:
        return None
    s, equation, sign, (x, a, c) = choice
    u = fresh(f"u·{len(system.atoms)}·{s.order % 10**6}", *system.atoms)
    base, w = s + c, 1 - a * u**2
    positive = summed(polynomial(base), "lt", [(1, sign)])
    naming = supposed(polynomial(u * base - x), "eq")

    def divided(t: Term, by_naming: Term, by_equation: Term) -> Row:
        """t = 0, because (s + c)·t is this combination of the two equations."""

        def derive() -> Theorem:
            parts = (-by_naming, naming.theorem), (-by_equation / equation.p[s, s], equation.theorem)
            zero = use(
                "cancel_zero", use("ne_of_pos", combine(base > ZERO, sign.theorem)), combine(eq(base * t, 0), *parts)
            )
            return combine(eq(ZERO, t), (-1, zero))

        return Row(polynomial(t), "eq", derive)

    whole = divided(w * base - 2 * c, -a * (u * base + x), num(1))
    along = summed(polynomial(w * x - 2 * c * u), "eq", (), [(polynomial(u), whole), (polynomial(-w), naming)])
    weight = cancelled(polynomial(w), positive, summed(polynomial(w * base), "lt", [(1, whole)]))
    rows = [row for row in system.rows if row is not equation]
    found = prove(with_bounds(system.changed([*rows, weight, whole, along])), p, strict)
    if found is None:
        return None

    def unnamed() -> Theorem:
        named = naming.theorem.statement
        inverse = use("inverse", use("ne_of_pos", combine(base > ZERO, sign.theorem)))
        premise = combine(substitute(named, {u: x / base}), (-x, inverse))
        return at_values(found.theorem, {u: x / base}, [(named, premise)])

    return Row(p, found.op, unnamed)
