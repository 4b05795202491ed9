"""The order of the reals with −∞ and ∞."""

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import absurd, cases, use
from symlt.terms.build import FALSE, point
from symlt.terms.term import Term, make


def before(a: Term, b: Term) -> Term:
    return make("before", point(a), point(b))


def by_order(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for before(U, V)."""
    low, high = goal.args
    if low.op == high.op == "finite":
        found = ctx.prove(low.args[0] < high.args[0], depth)
        return found and use("before_finite", found)
    if low.op == "finite":
        return use("before_infinity", a=low.args[0]) if high.op == "infinity" else None
    if low.op != "minus_infinity":
        return None
    if high.op == "finite":
        return use("after_minus_infinity", a=high.args[0])
    return use("infinities_in_order") if high.op == "infinity" else None


def between(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """An implication from "x is between the ends of an integral, in either order"."""
    either, conclusion = goal.args
    found = []
    for case in either.args:
        inner = ctx.assuming(case)
        empty = inner.quick(FALSE)
        theorem = absurd(conclusion, empty) if empty else inner.prove(conclusion, depth)
        if theorem is None:
            return None
        found.append(theorem)
    return rules.discharge(either, cases(rules.assume(either), *found))
