"""A goal as its author wrote it: the summands and factors that a normal form would multiply out."""

from collections.abc import Iterator

from symlt.search.algebra import total
from symlt.search.context import Context
from symlt.search.reduction import gap
from symlt.terms.build import ONE, ZERO
from symlt.terms.term import Term, num


def summands(t: Term, sign: int = 1) -> Iterator[tuple[int, Term]]:
    if t.op in ("add", "sub"):
        yield from summands(t.args[0], sign)
        yield from summands(t.args[1], sign if t.op == "add" else -sign)
    elif t.op == "neg":
        yield from summands(t.args[0], -sign)
    elif t is not ZERO:
        yield sign, t


def factors(t: Term) -> Iterator[Term]:
    """A divisor y is the factor 1/y."""
    if t.op == "mul":
        yield from factors(t.args[0])
        yield from factors(t.args[1])
    elif t.op == "div":
        yield from factors(t.args[0])
        yield from (y.args[1] if y.op == "div" else ONE / y for y in factors(t.args[1]))
    elif t.op == "neg":
        yield num(-1)
        yield from factors(t.args[0])
    elif t is not ONE:
        yield t


def powers(t: Term, exponent: Term = ONE) -> Iterator[tuple[Term, Term]]:
    """The bases of which `t` is a product, with their exponents."""
    for factor in factors(t):
        if factor.op == "div":
            yield from powers(factor.args[1], -exponent)
        elif factor.op in ("pow", "sqrt"):
            inner = factor.args[1] if factor.op == "pow" else ONE / 2
            yield from powers(factor.args[0], inner if exponent is ONE else exponent * inner)
        else:
            yield factor, exponent


def seen_sign(ctx: Context, t: Term) -> int:
    """The one sign that `t` has at the samples, or 0."""
    signs = ctx.samples.signs(t) - {0}
    return signs.pop() if len(signs) == 1 else 0


def sides(ctx: Context, goal: Term) -> tuple[Term, Term] | None:
    """The goal as low ~ high, with each summand on the side where the samples show it to be positive."""
    low: list[Term] = []
    high: list[Term] = []
    for sign, t in summands(gap(goal)):
        seen = seen_sign(ctx, t)
        if not seen and ctx.samples.signs(t) != {0}:
            return None
        (high if sign * (seen or 1) > 0 else low).append(t if seen >= 0 else -t)
    return (total(low), total(high)) if low and high else None
