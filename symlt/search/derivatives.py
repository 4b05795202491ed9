"""Derivatives and continuity by structure."""

from collections.abc import Callable
from functools import lru_cache

from symlt.kernel import rules
from symlt.kernel.meaning import is_integer
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import at_values, combine, use
from symlt.terms.build import eq, integer, ne
from symlt.terms.term import Term, lam, make, num, substitute

# operator: what its argument must satisfy
_UNARY = {
    **dict.fromkeys(("neg", "exp", "sin", "cos", "atan", "sinh", "cosh", "tanh", "erf", "erfc")),
    "log": lambda x: x > 0,
    "sqrt": lambda x: x > 0,
    "abs": lambda x: ne(x, 0),
    "tan": lambda x: ne(make("cos", x), 0),
}
DIFFERENTIABLE = (*_UNARY, "add", "sub", "mul", "div", "pow")


@lru_cache(maxsize=4096)
def differentiate(body: Term, x: Term, beyond: Callable[[Term, Term], Theorem] | None = None) -> Theorem | None:
    """has_derivative(x ↦ body, x, slope). Its hypotheses are the conditions that it needs at x.

    `beyond` differentiates the terms that are not elementary.
    """
    if x not in body.free:
        return use("d_const", c=body, x=x)
    if body is x:
        return use("d_id", x=x)
    op, args = body.op, body.args
    if op not in DIFFERENTIABLE:
        return beyond(body, x) if beyond else None
    if op == "mul" and x not in args[0].free:
        inner = differentiate(args[1], x, beyond)
        return inner and use("d_scale", inner, c=args[0])
    first = differentiate(args[0], x, beyond)
    if first is None:
        return None
    if op in _UNARY:
        condition = _UNARY[op]
        return use(f"d_{op}", first, *([rules.assume(condition(args[0]))] if condition else []))
    if op == "div" and x not in args[1].free:
        return use("d_div_const", first, c=args[1])
    if op == "pow" and args[1].op == "num" and args[1].value.q == 1:
        n = args[1]
        if n.value < 1:
            return use("d_integer_power", first, rules.literal(integer(n)), rules.assume(ne(args[0], 0)))
        m = num(n.value - 1)
        return use("d_natural_power", first, rules.literal(integer(m)), combine(m >= 0), combine(eq(n, m + 1)))
    if beyond and op == "pow" and x not in args[1].free and is_integer(args[1]):
        either = make("or", ne(args[0], 0), args[1] >= 0)
        return use("d_whole_power", first, rules.assume(integer(args[1])), rules.assume(either))
    second = differentiate(args[1], x, beyond)
    conditions = [ne(args[1], 0)] if op == "div" else [args[0] > 0] if op == "pow" else []
    return second and use(f"d_{op}", first, second, *map(rules.assume, conditions))


def slope(derivative: Theorem) -> Term:
    return derivative.statement.args[2]


def conditions_of(derivative: Theorem) -> list[Term]:
    return sorted(derivative.hypotheses, key=lambda p: (p.depth, p.order))


def derivative_at(ctx: Context, body: Term, x: Term, point: Term, depth: int) -> Theorem | None:
    """has_derivative(x ↦ body, point, slope), with its conditions proved."""
    general = differentiate(body, x)
    if general is None:
        return None
    conditions = conditions_of(general)
    found = ctx.prove_all([substitute(p, {x: point}) for p in conditions], depth)
    if found is None:
        return None
    return at_values(general, {x: point}, zip(conditions, found, strict=True))


def continuity(ctx: Context, body: Term, x: Term, point: Term, depth: int) -> Theorem | None:
    """continuous(x ↦ body, point)"""
    if found := derivative_at(ctx, body, x, point, -1):
        return use("c_of_derivative", found)
    op, args = body.op, body.args
    if op == "mul" and args[1].op == "log" and args[1].args[0] is args[0]:
        inner = continuity(ctx, args[0], x, point, depth)
        return inner and use("c_xlogx", inner)
    if op == "pow" and x not in args[1].free and (positive := ctx.quick(args[1] > 0)):
        inner = continuity(ctx, args[0], x, point, depth)
        return inner and use("c_pow", inner, positive)
    if op in ("neg", "add", "sub", "mul", "div", "sqrt", "abs"):
        parts = [found for arg in args if (found := continuity(ctx, arg, x, point, depth))]
        if len(parts) < len(args):
            return None
        extra = ctx.prove_all([ne(substitute(args[1], {x: point}), 0)] if op == "div" else [], depth)
        return None if extra is None else use(f"c_{op}", *parts, *extra)
    if op not in _UNARY and (op != "pow" or x in args[1].free):
        return (found := derivative_at(ctx, body, x, point, depth)) and use("c_of_derivative", found)
    inner, outer = continuity(ctx, args[0], x, point, depth), make(op, x, *args[1:])
    smooth = inner and derivative_at(ctx, outer, x, substitute(args[0], {x: point}), depth)
    return use("c_compose", inner, use("c_of_derivative", smooth), g=lam(x, outer)) if inner and smooth else None
