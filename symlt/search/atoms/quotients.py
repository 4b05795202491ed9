"""1/x is the product of the inverses of the factors of x."""

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.factors import factored
from symlt.search.logic import chain, combine, reflexive, rhs, use
from symlt.terms.build import ONE, eq
from symlt.terms.term import Term


def _spread(x: Term) -> Theorem:
    """1/x, taken into a product of powers."""
    if x.op == "mul":
        left, right = map(_spread, x.args)
        whole = use("inverse_mul", x=x.args[0], y=x.args[1])
        return chain(whole, rules.congruence(rhs(whole), rhs(left) * rhs(right), (left, right)))
    if x.op == "pow" and x.args[1].op == "num" and x.args[1].value.q == 1 and x.args[1].value > 1:
        base, n = x.args[0], int(x.args[1].value)
        halves = (base ** (n // 2) if n > 3 else base) * (base ** (n - n // 2) if n > 2 else base)
        if n <= 64:
            return chain(rules.congruence(ONE / x, ONE / halves, (combine(eq(x, halves)),)), _spread(halves))
    if x.op == "div":
        return use("inverse_inverse", x=x.args[1])
    return reflexive(ONE / x)


def inverse(ctx: Context, atom: Term) -> Theorem | None:
    x = atom.args[1]
    content, factors, form = factored(ctx, x)
    if content == 0 or (content == 1 and len(factors) == 1 and factors[0][1] == 1):
        return None
    return chain(rules.congruence(atom, ONE / rhs(form), (form,)), _spread(rhs(form)))
