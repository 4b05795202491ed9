"""The inequality of Cauchy and Schwarz: (Σ h)² ≤ Σ f·Σ g, where f and g are not negative and h² ≤ f·g."""

from collections.abc import Iterator
from itertools import combinations

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import Context
from symlt.search.logic import combine, conjoin, lhs, rhs, use
from symlt.search.normal import equal
from symlt.search.sums.bounding import normal_form
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import apply, plainly
from symlt.search.sums.termwise import same_range
from symlt.search.sums.totals import sums_in_sight, with_totals
from symlt.terms.build import ONE, sqrt
from symlt.terms.term import Term, lam

_MAX_SUMS = 7


def _products(ctx: Context, sums: list[Term]) -> Iterator[Theorem]:
    """(Σ h)² ≤ Σ f·Σ g, for those of the sums whose terms have h² = f·g."""
    at = index(ctx, sums[0], *sums)
    bodies = list(dict.fromkeys([*(t.args[0](at.k) for t in sums), ONE]))
    signs = {body: at.ctx.quick(body >= 0) for body in bodies}
    for f, g in combinations([body for body in bodies if signs[body]], 2):
        for h in bodies:
            same = equal(at.ctx, h**2, f * g) if h is not f and h is not g else None
            first, second = signs[f], signs[g]
            if same and first and second:
                each = at.always(conjoin(first, second, combine(h**2 <= f * g, same)))
                yield apply("sum_cauchy_schwarz", sums[0], each, f=lam(at.k, f), g=lam(at.k, g), h=lam(at.k, h))


def with_roots(ctx: Context, squares: Theorem) -> list[Theorem]:
    """|Σ h| ≤ √Σ f·√Σ g"""
    h, (f, g) = lhs(squares).args[0], rhs(squares).args
    root = sqrt(f) * sqrt(g)
    signs = plainly(ctx, root >= 0, f >= 0, g >= 0)
    if signs is None:
        return []
    back = [(-g, use("sqrt_square", signs[1])), (-(sqrt(f) ** 2), use("sqrt_square", signs[2]))]
    return [use("le_of_squares", signs[0], combine(x**2 <= root**2, squares, *back)) for x in (h, -h)]


def by_cauchy_schwarz(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if "products" in ctx.lasting or "app" not in operators(goal):
        return None
    sums = sums_in_sight(ctx, normal_form(ctx, goal).term, goal)
    found: dict[Term, Theorem] = {}
    for like in {t.args[1:]: t for t in sums}.values():
        for squares in _products(ctx, [t for t in sums if same_range(t, like)][:_MAX_SUMS]):
            found.setdefault(normal_form(ctx, squares.statement).goal, squares)
    facts = [squares for statement, squares in found.items() if not ctx.quick(statement)][:3]
    if not facts:
        return None
    if "sqrt" in operators(goal):
        facts += [root for squares in facts for root in with_roots(ctx, squares)]
    inner = with_totals(ctx).knowing(*facts)
    inner.lasting["products"] = True
    return inner.prove(goal, depth)
