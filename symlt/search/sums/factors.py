"""Compare products factor by factor."""

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import combine, conjoin, lhs
from symlt.search.sums.indices import Index, index
from symlt.search.sums.ranges import apply, offset, over
from symlt.search.sums.terms import of_terms
from symlt.search.sums.termwise import gather, same_range
from symlt.terms.build import ONE, ZERO, eq, exp
from symlt.terms.term import Term


def _as_product(ctx: Context, side: Term, like: Term, at: Index) -> Theorem | None:
    """A product over the range of `like` that equals `side`."""
    if side.op == "product" and same_range(side, like):
        return combine(eq(side, side))
    count = like.args[2] + 1 - like.args[1]
    if side.op == "exp":
        whole, rest, _ = gather(polynomial(side.args[0]), like, at.k)
        body = exp(whole.args[0](at.k) + (rest if rest is ZERO else rest / count))
    elif side is ONE or (side.op == "pow" and offset(side.args[1], count) == 0):
        body = side if side is ONE else side.args[0]
    else:
        return None
    return ctx.quick(eq(over(like, at.k, body), side))


def by_factors(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Π f ≤ Π g where 0 ≤ f ≤ g. An exponential of a sum, a power and 1 count as products."""
    like = next((side for side in goal.args if side.op == "product"), None)
    if like is None or goal.op == "lt":
        return None
    at = index(ctx, like, goal)
    left, right = (_as_product(ctx, side, like, at) for side in goal.args)
    if left is None or right is None:
        return None
    f, g = lhs(left).args[0], lhs(right).args[0]
    wanted = [eq(f(at.k), g(at.k))] if goal.op == "eq" else [f(at.k) >= 0, f(at.k) <= g(at.k)]
    each = []
    for p in wanted:
        if not (found := of_terms(at.ctx, p, at.k, depth)):
            return None
        each.append(found)
    found = apply("product_equal" if goal.op == "eq" else "product_le", like, at.always(conjoin(*each)), f=f, g=g)
    return combine(goal, found, (-1, left), right)
