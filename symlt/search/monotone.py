"""Peel off what both sides share: f(a) ≤ f(b) from a ≤ b, for a sum, a product or a rising function f.

A root or an absolute value that is the greater side is peeled off by squaring both.
"""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, product, total
from symlt.search.context import Context
from symlt.search.logic import combine, rhs, transport, use
from symlt.search.reduction import gap, supersede
from symlt.search.written import factors, summands
from symlt.terms.build import ZERO, eq
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, replace


def _ways(op: str, a: Term, b: Term) -> Iterator[tuple[str, list[Term]]]:
    """Base facts that conclude a ~ b, with their premises."""
    x, y = a.args[0], b.args[0]
    inner = make(op, x, y)
    if a.op == "exp":
        yield f"exp_{op}", [inner]
    elif a.op == "log":
        yield f"log_{op}", [x > 0, inner]
    elif a.op in ("sqrt", "atan", "floor", "ceiling") and op == "le":
        yield f"{a.op}_le" if a.op in ("sqrt", "atan") else f"{a.op}_mono", [inner]
    elif a.op == "pow" and op == "le" and a.args[1] is b.args[1]:
        yield "pow_le_base", [a.args[1] >= 0, x >= 0, inner]
    elif a.op in ("min", "max") and op == "le":
        yield f"{a.op}_le_{a.op}", [inner, a.args[1] <= b.args[1]]
    elif a.op == "mul" and op == "le":
        u, v = a.args[1], b.args[1]
        yield "mul_le_mul", [inner, u <= v, y >= ZERO, u >= ZERO]
        yield "mul_le_mul_other", [inner, u <= v, x >= ZERO, v >= ZERO]
    elif a.op == "div" and op == "le":
        yield "div_le_div", [inner, b.args[1] <= a.args[1], y >= ZERO, b.args[1] > 0]


def by_monotony(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    a, b = goal.args
    if a.op != b.op or not a.args or any(arg.sort != REAL for arg in a.args[a.op == "app" :]):
        return None
    pairs = [(x, y) for x, y in zip(a.args, b.args, strict=True) if x is not y]
    if goal.op == "eq":
        same = ctx.prove_all([eq(x, y) for x, y in pairs], depth) if all(x.sort == REAL for x, _ in pairs) else None
        return None if same is None else rules.congruence(a, b, tuple(same))
    if a.op in ("add", "sub"):
        (x, u), (y, v) = a.args, b.args
        parts = [make(goal.op, x, y), u <= v if a.op == "add" else v <= u]
        found = None if any(map(ctx.samples.refute, parts)) else ctx.prove_all(parts, depth)
        return combine(goal, *found) if found else None
    for name, premises in _ways(goal.op, a, b) if a.op != "app" else ():
        if not any(map(ctx.samples.refute, premises)) and (found := ctx.prove_all(premises, depth)):
            return use(name, *found)
    return None


def _square(ctx: Context, t: Term, depth: int) -> Theorem | None:
    """t² = the same without the roots and absolute values among the factors of t"""
    equations = []
    for factor in factors(t):
        if factor.op == "abs":
            equations.append(use("abs_square", x=factor.args[0]))
        elif factor.op == "sqrt":
            if not (nonnegative := ctx.prove(factor.args[0] >= 0, depth)):
                return None
            equations.append(use("sqrt_square", nonnegative))
    apart = product(factor**2 for factor in factors(t))
    plain = replace(apart, {equation.statement.args[0]: rhs(equation) for equation in equations})
    same = ctx.quick(eq(t**2, apart))
    return same and transport(eq(t**2, plain), same, *equations)


def _is_intricate(factor: Term) -> bool:
    """Whether a root or an absolute value has inside it what its normal form would obscure."""
    inside = {"sqrt": ("exp", "log", "sqrt", "sin", "cos"), "abs": ("sin", "cos")}.get(factor.op, ())
    return bool(inside and factor.free) and not operators(factor.args[0]).isdisjoint(inside)


def _apart(goal: Term) -> tuple[Term, Term] | None:
    """The goal as low ~ high, where one side is a single product that squaring makes plainer."""
    parts = list(summands(gap(goal)))
    intricate = [part for part in parts if any(map(_is_intricate, factors(part[1])))]
    if len(parts) == 2 and any(t.op == "sqrt" and t.args[0].op == "sum" for _, t in parts):  # two norms
        intricate += [part for part in parts if any(factor.op == "maximum" for factor in factors(part[1]))]
    if not intricate or (len(intricate) > 1 and len(parts) > 2):
        return None
    sign, alone = max(intricate, key=lambda part: part[0])
    parts.remove((sign, alone))
    rest = total([t if other != sign else -t for other, t in parts])
    if sign > 0:
        return rest, alone
    return (alone, rest) if any(factor.op == "sqrt" for factor in factors(alone)) else None


def by_squares_of_sides(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    pair = _apart(goal)
    if pair is None or ctx.samples.refute(pair[0] ** 2 <= pair[1] ** 2):
        return None
    low, high = pair
    nonnegative = ctx.prove(high >= 0, min(depth, 2) if "maximum" in operators(high) else 0)
    below = nonnegative and _square(ctx, low, depth)
    above = below and _square(ctx, high, depth)
    if not (nonnegative and below and above):
        return None
    supersede(ctx, goal, "by_squares_of_sides")
    found = ctx.prove(make(goal.op, rhs(below), rhs(above)), depth)
    squares = found and combine(make(goal.op, low**2, high**2), found, below, (-1, above))
    return squares and combine(goal, use(f"{goal.op}_of_squares", nonnegative, squares))
