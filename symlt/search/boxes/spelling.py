"""Write a goal with only the functions that interval arithmetic encloses."""

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.boxes.box import flipped
from symlt.search.context import Context
from symlt.search.logic import (
    combine,
    rhs,
    transport,
    use,
)
from symlt.terms.build import absolute, eq, integer
from symlt.terms.term import Term, make, num

DEFINED = ("tan", "sinh", "cosh", "tanh")
CURVES = ("exp", "log", "sin", "cos", "atan", "sqrt", *DEFINED)
KNOWN = {*CURVES, "var", "num", "pi", "add", "sub", "mul", "div", "neg", "pow", "abs", "min", "max", "le", "lt"}


def _definition(ctx: Context, t: Term) -> Theorem | None:
    if t.op in DEFINED:
        return use(f"{t.op}_def", x=t.args[0])
    if t.op in ("min", "max"):
        x, y = t.args
        return ctx.prove(eq(t, (x + y + absolute(x - y)) / 2 if t.op == "max" else (x + y - absolute(x - y)) / 2), 0)
    if t.op != "pow":
        return None
    base, exponent = t.args
    value = constant(polynomial(exponent))
    if value is not None and exponent.op != "num":
        return rules.congruence(t, base ** num(value), (combine(eq(exponent, value)),))
    if value is not None and value.q == 1:
        if value < 0:
            opposite = use("pow_neg", rules.literal(integer(num(-value))), x=base)
            return transport(eq(t, rhs(opposite)), opposite, combine(eq(opposite.statement.args[0].args[1], exponent)))
        return None if value else combine(eq(t, 1))
    positive = ctx.quick(base > 0)
    return positive and use("pow_exp", positive, y=exponent)


def spelled(ctx: Context, goal: Term) -> tuple[Term, Theorem | None]:
    """The goal in the functions that can be enclosed, and that it implies the goal."""
    equations: list[Theorem] = []
    done: dict[Term, Term] = {}

    def walk(t: Term) -> Term:
        if t not in done:
            step = _definition(ctx, t)
            if step:
                after = walk(rhs(step))
                inner = rules.congruence(after, rhs(step), tuple(equations))
                equations.append(transport(eq(after, t), inner, flipped(step)))
                done[t] = after
            else:
                done[t] = make(t.op, *map(walk, t.args)) if t.args else t
        return done[t]

    after = walk(goal)
    return after, None if after is goal else rules.congruence(after, goal, tuple(equations))
