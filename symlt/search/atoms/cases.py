"""|x|, min, max and case distinctions give way to the case that the facts select."""

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.factors import factored
from symlt.search.logic import chain, combine, rhs, use
from symlt.terms.build import absolute as abs_of
from symlt.terms.build import eq, negation
from symlt.terms.term import Term, num


def absolute(ctx: Context, atom: Term) -> Theorem | None:
    x = atom.args[0]
    if found := ctx.quick(x >= 0):
        return use("abs_of_nonneg", found)
    if found := ctx.quick(x <= 0):
        return use("abs_of_nonpos", found)
    if x.op == "div":
        return use("abs_inverse", x=x.args[1])
    content, _, form = factored(ctx, x)
    y = rhs(form)
    if content == -1 and y.op == "mul":
        same = rules.congruence(atom, abs_of(y), (form,))
        apart, one = use("abs_mul", x=y.args[0], y=y.args[1]), use("abs_of_nonpos", combine(y.args[0] <= 0))
        return combine(eq(atom, abs_of(y.args[1])), same, apart, (abs_of(y.args[1]), one))
    if y.op == "pow" and y.args[1].op == "num" and polynomial(y) != {(y,): 1}:
        y = y.args[0] * (y.args[0] ** num(y.args[1].value - 1))
    if y.op != "mul":
        return None
    return chain(
        rules.congruence(atom, abs_of(y), (combine(eq(x, y), form),)), use("abs_mul", x=y.args[0], y=y.args[1])
    )


def extreme(ctx: Context, atom: Term) -> Theorem | None:
    x, y = atom.args
    first, second = (x <= y, y <= x) if atom.op == "min" else (y <= x, x <= y)
    if found := ctx.quick(first):
        return use(f"{atom.op}_left", found)
    return (found := ctx.quick(second)) and use(f"{atom.op}_right", found)


def conditional(ctx: Context, atom: Term) -> Theorem | None:
    condition, x, y = atom.args
    if found := ctx.quick(condition):
        return use("ite_true", found, x=x, y=y)
    return (found := ctx.quick(negation(condition))) and use("ite_false", found, x=x, y=y)
