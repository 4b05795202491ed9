"""A power of a positive base is an exponential; other integer powers split by base and exponent; roots by factor."""

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import scale, subtract, to_term
from symlt.search.atoms.products import over_factors, positive_factors
from symlt.search.context import Context
from symlt.search.factors import factored
from symlt.search.logic import applied, chain, combine, continued, reflexive, rhs, symmetric, use
from symlt.terms.build import ONE, ZERO, eq, integer, ne, sqrt
from symlt.terms.term import Term, num


def power(ctx: Context, atom: Term) -> Theorem | None:
    base, exponent = atom.args
    whole = ctx.quick(integer(exponent))
    if whole and exponent.op == "num" and exponent.value < 0:
        return applied(atom, use("pow_neg", rules.literal(integer(-exponent)), x=base))
    if base is ZERO:
        positive = ctx.quick(exponent > 0)
        return positive and use("zero_pow", positive)
    if exponent.op == "num" and exponent.value.q == 2 and (nonnegative := ctx.quick(base >= 0)):
        if exponent.value == fmpq(1, 2):
            return use("pow_half", nonnegative)
        if exponent.value > 0:
            half, rest = num(fmpq(1, 2)), num(exponent.value - fmpq(1, 2))
            return applied(atom, use("pow_add_positive", nonnegative, combine(half > 0), combine(rest > 0)))
    if positive := ctx.quick(base > 0):
        return use("pow_exp", positive, y=exponent)
    return (_split_exponent(ctx, atom) or _split_base(ctx, atom, whole)) if whole else None


def _split_exponent(ctx: Context, atom: Term) -> Theorem | None:
    base, exponent = atom.args
    p = polynomial(exponent)
    if exponent.op == "num":
        return None
    monomial = () if () in p else min(p, key=lambda m: (p[m] < 0, [a.order for a in m]))
    c = p[monomial]
    if len(p) == 1:
        unit = to_term({monomial: fmpq(1 if c > 0 else -1)})
        if c == 1 or c.q != 1 or not (whole := ctx.quick(integer(unit))):
            return None
        if polynomial(base) == {(): -1}:  # only the parity of c matters
            unit = to_term({monomial: fmpq(1)})
            whole = ctx.quick(integer(unit))
            parity = whole and use("pow_pow", rules.literal(integer(num(c))), whole, x=base)
            return parity and applied(atom, symmetric(parity))
        if c == -1:
            opposite = ctx.quick(integer(to_term(scale(p, -1))))
            return opposite and applied(atom, use("pow_neg", opposite, x=base))
        powers = use("pow_pow", whole, rules.literal(integer(num(abs(c)))), x=base)
        return applied(atom, symmetric(powers))
    m, n = to_term({monomial: c}), to_term(subtract(p, {monomial: c}))
    if found := ctx.prove_all([integer(m), integer(n), m >= 0, n >= 0], -1):
        return applied(atom, use("pow_add_natural", *found, x=base))
    found = ctx.prove_all([ne(base, 0), integer(m), integer(n)], -1)
    return applied(atom, use("pow_add_integer", *found)) if found else None


def _split_base(ctx: Context, atom: Term, whole: Theorem) -> Theorem | None:
    base, exponent = atom.args
    if base.op == "div":
        return use("pow_inverse", whole, x=base.args[1])
    signed = positive_factors(ctx, base, strict=False)
    if signed and (len(signed[0]) > 1 or any(n != 1 for _, n in signed[0])):
        form = signed[1]
    else:
        content, factors, form = factored(ctx, base)
        if content < 0 or (content == 1 and (not factors or (len(factors) == 1 and factors[0][1] == 1))):
            return None
    x = rhs(form)
    if x.op == "pow" and x.args[1].op == "num":
        x = x.args[0] * (x.args[0] ** num(x.args[1].value - 1))
    if x.op != "mul":
        return None
    apart = use("pow_mul_base", whole, x=x.args[0], y=x.args[1])
    return chain(rules.congruence(atom, x**exponent, (combine(eq(base, x), form),)), apart)


def root(ctx: Context, atom: Term) -> Theorem | None:
    x = atom.args[0]
    if x is ZERO or x is ONE:
        return use("sqrt_unique", combine(x >= 0), combine(eq(x**2, x)))
    if x.op == "exp":
        return use("sqrt_exp", x=x.args[0])
    return over_factors(ctx, atom, _spread, strict=False)


def _spread(ctx: Context, x: Term) -> Theorem | None:
    """√x, taken into a product of powers."""
    if x.op == "div" and x.args[0] is ONE and (positive := ctx.quick(x.args[1] > 0)):
        return use("sqrt_inverse", positive)
    if x.op == "pow" and x.args[1].op == "num" and x.args[1].value.q == 1 and x.args[1].value > 1:
        base, n = x.args[0], int(x.args[1].value)
        even = (base ** (n // 2)) ** 2
        other = even * base if n % 2 else even
        inner = _spread(ctx, other) if n % 2 else use("sqrt_of_square", x=even.args[0])
        return inner and (
            inner if x is other else chain(rules.congruence(sqrt(x), sqrt(other), (combine(eq(x, other)),)), inner)
        )
    if x.op != "mul":
        return reflexive(sqrt(x))
    signs = ctx.prove_all([part >= 0 for part in x.args], -1)
    if signs is None:
        return None
    whole = use("sqrt_mul", *signs)
    parts = [found for part in x.args if (found := _spread(ctx, part))]
    return continued(whole, *parts)
