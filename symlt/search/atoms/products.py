"""The argument of a logarithm or a root, as a product of factors that are each known to be positive."""

from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import scale, to_term
from symlt.search.context import Context
from symlt.search.factors import factored, joined
from symlt.search.logic import chain, combine, lhs, rhs, transport, use
from symlt.search.signs import sign_of
from symlt.terms.build import ONE, eq
from symlt.terms.term import Term, num, replace

_SMALL_PRIMES = 200


def prime_powers(value: fmpq) -> list[tuple[Term, int]]:
    """A positive rational as powers of numbers, which are prime unless they are large."""
    return [
        (num(int(prime)), sign * int(exponent))
        for whole, sign in ((value.p, 1), (value.q, -1))
        for prime, exponent in whole.factor(trial_limit=_SMALL_PRIMES)
    ]


def positive_factors(ctx: Context, x: Term, strict: bool) -> tuple[list[tuple[Term, int]], Theorem] | None:
    """Factors with x = `joined(1, factors)`, and that equation. Those of unknown sign are multiplied into one.

    Unless `strict`, a factor may be 0, and an even power stands whatever the sign of its base.
    """
    content, factors, form = factored(ctx, x)
    if not content:
        return None
    sign = 1 if content > 0 else -1
    result, rest, flips = prime_powers(abs(content)), [], []
    for base, exponent in factors:
        found = sign_of(ctx, base)
        if found and (found.strict or (not strict and exponent > 0)):
            sign *= found.sign ** abs(exponent)
            result.append((base if found.sign > 0 else to_term(scale(polynomial(base), -1)), exponent))
            if found.sign < 0 and exponent < 0:
                flips.append((base, result[-1][0]))
        elif not strict and exponent > 0 and exponent % 2 == 0:
            result.append((base, exponent))
        else:
            rest.append((base, exponent))
    if rest or sign < 0:
        result.append((to_term(polynomial(joined(sign, rest))), 1))
    for base, opposite in flips:
        form = _flipped(form, base, opposite)
    return result, chain(form, combine(eq(rhs(form), joined(1, result))))


def _flipped(form: Theorem, base: Term, opposite: Term) -> Theorem:
    """Write 1/base as −1/opposite on the right of an equation."""
    turned = use("inverse_opposite", combine(eq(base + opposite, 0)))
    return transport(eq(lhs(form), replace(rhs(form), {ONE / base: rhs(turned)})), form, turned)
