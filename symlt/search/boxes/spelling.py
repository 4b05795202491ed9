"""The form of a goal that suits interval arithmetic: in the functions that it encloses, without awkward quotients."""

from collections.abc import Callable

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, is_inverse, operators, power, scaled, total
from symlt.search.boxes.box import Evaluator, box_of
from symlt.search.boxes.domain import bounds_of
from symlt.search.boxes.taylor import horner
from symlt.search.context import Context
from symlt.search.logic import applied, combine, detach, flipped, rhs, transport, use
from symlt.search.order import cancel
from symlt.search.signs import Sign
from symlt.terms.build import ZERO, absolute, eq, integer, ne
from symlt.terms.term import Term, make, num

Prover = Callable[[Term], Theorem | None]
DEFINED = ("tan", "sinh", "cosh", "tanh")
CURVES = ("exp", "log", "sin", "cos", "atan", "sqrt", *DEFINED)
KNOWN = {*CURVES, "var", "num", "pi", "add", "sub", "mul", "div", "neg", "pow", "abs", "min", "max", "le", "lt"}


def _definition(ctx: Context, t: Term) -> Theorem | None:
    if t.op in DEFINED:
        return use(f"{t.op}_def", x=t.args[0])
    if t.op in ("min", "max"):
        x, y = t.args
        return ctx.prove(eq(t, (x + y + absolute(x - y)) / 2 if t.op == "max" else (x + y - absolute(x - y)) / 2), 0)
    if t.op == "div" and t.args[1].op == "div" and t.args[1].args[1].free:
        a, (b, c) = t.args[0], t.args[1].args
        apart = rules.congruence(1 / (b / c), 1 / (b * (1 / c)), (combine(eq(b / c, b * (1 / c))),))
        parts = (a, apart), (a, use("inverse_mul", x=b, y=1 / c)), (a / b, use("inverse_inverse", x=c))
        return combine(eq(t, a * c / b), *parts)
    if t.op != "pow":
        return None
    base, exponent = t.args
    value = constant(polynomial(exponent))
    if value is not None and exponent.op != "num":
        return rules.congruence(t, base ** num(value), (combine(eq(exponent, value)),))
    if value is not None and value.q == 1:
        if value < 0:
            return applied(t, use("pow_neg", rules.literal(integer(num(-value))), x=base))
        return None if value else combine(eq(t, 1))
    positive = ctx.quick(base > 0)
    return positive and use("pow_exp", positive, y=exponent)


def _spelled(ctx: Context, goal: Term) -> tuple[Term, Theorem | None]:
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


def _denominator(ctx: Context, f: Term) -> tuple[Term, Sign] | None:
    """An inverse that is worth clearing, as the derivatives are then shorter; and the sign of what it inverts."""
    p = polynomial(f)
    for inverse in reversed([atom for atom in atoms(p) if is_inverse(atom) and atom.free]):
        b, parts = inverse.args[1], coefficients(p, inverse)
        plain = operators(b).isdisjoint(CURVES) or any(any(part) for part in parts[1:])
        for sign, signed in ((1, b), (-1, -b)) if (plain and len(f.free) == 1) or _may_vanish(ctx, b) else ():
            if found := ctx.quick(signed > ZERO) or (
                not ctx.samples.refute(signed > ZERO) and ctx.prove(signed > ZERO, 1)
            ):
                return inverse, Sign(sign, found)
    return None


def cleared_of_quotients(ctx: Context, prove: Prover, goal: Term) -> Theorem | None:
    """0 ~ Σ pₖ/bᵏ, from 0 ~ Σ pₖ·bⁿ⁻ᵏ; and so on for each denominator."""
    choice = _denominator(ctx, goal.args[1])
    if choice is None:
        return prove(goal)
    inverse, sign, positive = choice[0], choice[1].sign, choice[1].theorem
    b, parts = inverse.args[1], coefficients(polynomial(goal.args[1]), inverse)
    n = len(parts) - 1
    cleared = total([horner(part) * power(b, n - k) for k, part in enumerate(parts) if part])
    found = cleared_of_quotients(ctx, prove, make(goal.op, ZERO, scaled(sign**n, cleared)))
    nonzero = found and ctx.knowing(positive).quick(ne(b, 0))
    if not found or not nonzero:
        return None
    weight = total(
        [horner(part) * power(b, n - k) * power(b * inverse, j) for k, part in enumerate(parts) for j in range(k)]
    )
    factor = use("pow_pos", positive, y=n)
    whole = combine(
        make(goal.op, ZERO, rhs(factor) * goal.args[1]), found, (-(sign**n) * weight, use("inverse", nonzero))
    )
    return cancel(factor, whole)


def spelled_out(ctx: Context, prove: Prover, goal: Term) -> Theorem | None:
    written, back = _spelled(ctx, goal)
    found = prove(written)
    return found and (detach(back, found) if back else found)


def _may_vanish(ctx: Context, t: Term) -> bool:
    """Or come close to it. The question waits until the term has been spelled out."""
    if not operators(t).isdisjoint(DEFINED):
        return False
    found = Evaluator(ctx)(t, box_of(bounds_of(ctx, t)))
    return found is None or not (16 * found[0] > found[1] or 16 * found[1] < found[0])
