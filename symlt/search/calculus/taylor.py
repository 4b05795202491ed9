"""Taylor's theorem at 0 with Peano's remainder: f(s) = P(s) + sⁿ·R(s), where R is continuous at 0."""

from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import power, tidy, total
from symlt.search.calculus.nearby import eventually, near
from symlt.search.calculus.scales import NoExpansionError, destination, with_value
from symlt.search.calculus.slopes import by_structure, derivative_of
from symlt.search.context import Context
from symlt.search.derivatives import conditions_of, slope
from symlt.search.logic import combine, rhs, transport, use
from symlt.search.normal import normal
from symlt.terms.build import ZERO, eq, integer, point
from symlt.terms.term import Term, lam, make, num, substitute


class Taylor(NamedTuple):
    coefficients: list[Term]  # of P
    vanishes: Theorem  # f(0) − P(0) = 0
    limit: Theorem  # of (f(s) − P(s))/sⁿ at 0


def horner(coefficients: list[Term], s: Term) -> Term:
    return total([c * power(s, k) for k, c in enumerate(coefficients) if c is not ZERO])


def taylor(ctx: Context, f: Term, s: Term, order: int, depth: int) -> Taylor:
    """For an order ≥ 1."""
    return ctx.remember(("taylor", f, s, order, depth), lambda: _taylor(ctx, f, s, order, depth))


def _taylor(ctx: Context, f: Term, s: Term, order: int, depth: int) -> Taylor:
    ctx.spend(50)
    derivative = by_structure(f, s)
    start = normal(ctx, substitute(f, {s: ZERO}))
    inner = taylor(ctx, tidy(slope(derivative)), s, order - 1, depth) if order > 1 else None
    coefficients = [rhs(start), *[tidy(c / (k + 1)) for k, c in enumerate(inner.coefficients if inner else ())]]
    rest = f - horner(coefficients, s)
    vanishes = combine(eq(substitute(rest, {s: ZERO}), 0), start)
    at_zero = derivative_of(ctx, lam(s, rest), ZERO, depth)
    if at_zero is None:
        raise NoExpansionError
    if inner is None:
        limit = use("peano_first", at_zero, vanishes)
    else:
        m, n = num(order - 1), num(order)
        below = inner.limit.statement.args[0](s).args[0]
        numerals = rules.literal(integer(m)), combine(m >= 0), combine(eq(n, m + 1))
        slopes, smooth = _near_zero(ctx, rest, below, s, depth), use("c_of_derivative", at_zero)
        limit = use("peano_next", inner.limit, slopes, smooth, vanishes, *numerals, g=lam(s, below), m=m)
    return Taylor(coefficients, vanishes, with_value(limit, normal(ctx, destination(limit))))


def _near_zero(ctx: Context, f: Term, wanted: Term, s: Term, depth: int) -> Theorem:
    """That f has the wanted derivative near 0."""
    found = by_structure(f, s)
    supports = ctx.prove_all([near(s, p, point(ZERO)) for p in conditions_of(found)], depth)
    if supports is None:
        raise NoExpansionError
    restated = transport(make("has_derivative", lam(s, f), s, wanted), found, combine(eq(slope(found), wanted)))
    return eventually(s, restated, point(ZERO), supports)
