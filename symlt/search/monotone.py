"""Peel off what both sides share: f(a) ≤ f(b) from a ≤ b, for a sum, a product or a rising function f."""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import combine, use
from symlt.terms.build import ZERO, eq
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make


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
