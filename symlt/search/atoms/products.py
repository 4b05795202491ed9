"""The argument of a logarithm or a root, as a product of factors that are each known to be positive."""

from collections.abc import Callable

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import power, product, scale, scaled, tidy, to_term
from symlt.search.context import Context
from symlt.search.factors import factored, joined, raised
from symlt.search.logic import chain, combine, rhs, transport, use
from symlt.search.signs import sign_of
from symlt.terms.build import eq
from symlt.terms.term import Term, make, num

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
        result.append((tidy(joined(sign, rest)), 1))
    if flips:
        turned = {base: use("inverse_opposite", combine(eq(base + opposite, 0))) for base, opposite in flips}
        after = product(power(rhs(turned[b]), -n) if b in turned and n < 0 else raised(b, n) for b, n in factors)
        form = transport(eq(x, scaled(content, after)), form, *turned.values())
    return result, chain(form, combine(eq(rhs(form), joined(1, result))))


def over_factors(
    ctx: Context, atom: Term, spread: Callable[[Context, Term], Theorem | None], strict: bool
) -> Theorem | None:
    """f(x), with x written as a product of `positive_factors`, into which `spread` takes the function f."""
    found = positive_factors(ctx, atom.args[0], strict) if atom.args[0].op != "var" else None
    if found is None or (len(found[0]) == 1 and found[0][0][1] == 1):
        return None
    form = found[1]
    apart = spread(ctx, rhs(form))
    return apart and chain(rules.congruence(atom, make(atom.op, rhs(form)), (form,)), apart)
