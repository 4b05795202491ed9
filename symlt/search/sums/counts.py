"""The normal form of a factorial or a binomial coefficient.

Numerals are computed. (n + c)! is written by n!, for a small whole c. binomial(n, k) is 0 outside 0 ≤ k ≤ n, and a
polynomial where k or n − k is a small number.
"""

import math

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import tidy
from symlt.search.context import Context
from symlt.search.logic import applied, combine, lhs, rhs, use
from symlt.search.sums.ranges import offset, plainly
from symlt.terms.build import ZERO, eq, integer
from symlt.terms.term import Term, make, num

MAX_SHIFT = 8
MAX_COMPUTED = 3000  # larger counts are bounded by Stirling's formula


def _computed(t: Term) -> Theorem | None:
    sizes = [offset(arg, ZERO) for arg in t.args]
    whole = [size for size in sizes if size is not None and 0 <= size <= MAX_COMPUTED]
    if len(whole) < len(sizes):
        return None
    return rules.literal(eq(t, math.factorial(*whole) if t.op == "factorial" else math.comb(*whole)))


def factorial(ctx: Context, t: Term) -> Theorem | None:
    n = t.args[0]
    if n.op == "num":
        return _computed(t)
    c = polynomial(n).get((), ZERO.value)
    if not 1 <= abs(c) <= MAX_SHIFT:
        return None
    below = tidy(n - 1) if c > 0 else n
    found = plainly(ctx, integer(below), below >= 0)
    if found is None:
        return None
    step = use("factorial_step", *found)
    if c > 0:
        return applied(t, step)
    inverse = use("inverse", use("ne_of_pos", combine(n + 1 > 0, found[1])))
    return combine(eq(t, lhs(step) / (n + 1)), (-1 / (n + 1), step), (-t, inverse))


def binomial(ctx: Context, t: Term) -> Theorem | None:
    n, k = t.args
    if n.op == k.op == "num" and (value := _computed(t)):
        return value
    is_inside = plainly(ctx, k >= 0, k <= n)  # which is quicker to show than the opposite is to give up on
    if outside := None if is_inside else ctx.quick(make("or", k < 0, n < k)):
        return use("binomial_outside", outside)
    count, rest = offset(k, ZERO), offset(n, k)
    if count is None or count > MAX_SHIFT:
        turned = rest is not None and 0 <= rest <= MAX_SHIFT
        return use("binomial_symmetric", n=n, k=k) if turned else _on_request(ctx, t)
    found = plainly(ctx, integer(n), n >= 0)
    if found is None:
        return None
    if count == 0:
        return use("binomial_zero", *found)
    step = use("binomial_step", found[0], rules.literal(integer(num(count - 1))), found[1])
    return applied(t, combine(eq(lhs(step).args[1], rhs(step) / k), (1 / k, step)))


def _on_request(ctx: Context, t: Term) -> Theorem | None:
    """Factorials, or Pascal's rule down to a given row, where `counting` has asked for them."""
    n, k = t.args
    if ctx.lasting.get("factorials") and (inside := plainly(ctx, k >= 0, k <= n)):
        return use("binomial_factorials", *inside)
    if any((offset(n, row) or 0) > 0 for row in ctx.lasting.get("rows", ())):
        found = plainly(ctx, integer(tidy(n - 1)), integer(k), tidy(n - 1) >= 0)
        return applied(t, use("pascal", *found)) if found else None
    return None
