"""The first few values of an integer variable, taken one at a time."""

import math
from collections.abc import Callable
from itertools import pairwise

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import operators, tidy
from symlt.search.context import Context
from symlt.search.hypotheses import bounds
from symlt.search.logic import cases, detach, restate, symmetric, transport, use
from symlt.search.reduction import gap
from symlt.search.samples import cost, sign_at
from symlt.search.splitting import in_normal_form
from symlt.search.sums.ranges import plainly
from symlt.terms.build import eq, integer
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, substitute, variables

MAX_CASES = 16
_FAR = (20, 30, 50, 100, 300, 10**3, 10**4, 10**6)


def least(ctx: Context, n: Term) -> Term | None:
    """The greatest integer that is known to be at most the integer n: a numeral, unless only another will do."""
    found = [bound for side, bound in bounds(ctx, n) if side > 0]
    numerals = [int(bound.value.ceil()) for bound in found if bound.op == "num"]
    options = [b for b in found if b.op != "num" and ctx.quick(integer(b))]
    options += [num(value) for value in sorted({*numerals, 2, 1, 0}, reverse=True)]
    valid = [option for option in options if ctx.quick(option <= n)]
    return next((a for a in valid if all(ctx.quick(b <= a) for b in valid)), valid[0] if valid else None)


def failures(ctx: Context, goal: Term, n: Term, low: Term) -> int | None:
    """For how many values of n, from `low` on, a comparison seems not to hold yet. None if they are many."""
    about = [p for fact in ctx.facts if n in (p := fact.statement).free and "lam" not in operators(p)]
    difference, count = gap(goal), 0
    steps = [*range(MAX_CASES + 1), *(_FAR[:2] if "lam" in operators(goal) else _FAR)]
    for point in ctx.samples.points(difference, n, low)[: 6 if len(goal.free) > 1 else 1]:
        ctx.spend(max(40, len(steps) * cost(difference) // 2))
        first = evaluator(low)(point)
        for step in steps if math.isfinite(first) else ():
            at = {**point, n: first + step}
            sign = sign_at(difference, at) if all(evaluator(p)(at) is True for p in about) else 0
            if sign == -1 or (sign == 1 and goal.op == "eq") or (sign is None and step < 3):
                count = max(count, step + 1)
        if count > MAX_CASES:
            return None
    return count


def _at_value(ctx: Context, goal: Term, n: Term, value: Term, depth: int) -> Theorem | None:
    """The goal, from the hypothesis value = n."""
    found = ctx.assuming(eq(n, value)).prove(substitute(goal, {n: value}), depth)
    same = rules.assume(eq(value, n))
    return found and detach(rules.discharge(eq(n, value), transport(goal, found, same)), symmetric(same))


def after_first(
    ctx: Context, goal: Term, n: Term, low: Term, count: int, rest: Callable[[Context], Theorem | None], depth: int
) -> Theorem | None:
    """Prove the goal for `count` values of n from `low`, and by `rest` where n is larger."""
    values = [tidy(low + step) for step in range(count + 1)]
    start = ctx.quick(values[0] <= n)
    result = start and rest(ctx.assuming(values[-1] <= n) if count else ctx)
    for value, following in reversed(list(pairwise(values))):
        whole = plainly(ctx, integer(value), integer(n))
        here = result and _at_value(ctx, goal, n, value, depth)
        if not (result and here and whole):
            return None
        beyond = restate(following <= n, use("integer_gap", *whole, rules.assume(value < n)))
        result = detach(rules.discharge(following <= n, result), beyond)
        result = cases(use("le_cases", rules.assume(value <= n)), result, here)
    return detach(rules.discharge(values[0] <= n, result), start) if result and start and count else result


def by_only_value(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Put in the value of an integer variable whose bounds meet."""
    for n in [v for v in variables(goal) if v.integer and v.sort == REAL and v not in ctx.definitions]:
        found = list(bounds(ctx, n))
        for value in [bound for side, bound in found if side > 0 and (-1, bound) in found]:
            if both := plainly(ctx, n <= value, value <= n):
                inner = ctx.knowing(use("le_antisymmetric", *both))
                return in_normal_form(inner, goal, depth) if n in inner.definitions else None
    return None
