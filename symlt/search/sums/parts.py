"""A sum of non-negative terms is at least any one of them, and |Σ f| ≤ Σ |f|."""

from collections.abc import Iterator

from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import rhs
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.search.sums.bounding import forms, replacing
from symlt.search.sums.extremes import indices
from symlt.search.sums.ranges import apply, index, occurring, plainly
from symlt.terms.build import integer
from symlt.terms.term import Term


def _single_terms(ctx: Context, goal: Term, depth: int) -> Iterator[Theorem]:
    about = [fact.statement for fact in ctx.facts if fact.statement.op in ("le", "lt", "eq")]
    places = indices(ctx, *occurring(("app",), goal))[:4]
    for t in occurring(("sum",), goal, rhs(normal(ctx, gap(goal))), *about)[:6]:
        inside = [found for j in places if (found := plainly(ctx, integer(j), t.args[1] <= j, j <= t.args[2]))]
        if (inside or not ctx.quick(t >= 0)) and ctx.samples.signs(t) <= {0, 1}:
            at = index(ctx, t, goal)
            if each := at.throughout(t.args[0](at.k) >= 0, min(depth, 1)):
                yield apply("sum_nonneg", t, each)
                yield from (apply("term_le_sum", t, each, *found) for found in inside)


def by_parts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for form in forms(ctx, goal):
        for t in occurring(("abs",), form.term):
            if t.args[0].op == "sum" and (found := replacing(ctx, form, t, apply("abs_sum", t.args[0]), depth)):
                return found
    if "parts" in ctx.lasting:
        return None
    known = [theorem for theorem in _single_terms(ctx, goal, depth) if not ctx.quick(theorem.statement)]
    if not known:
        return None
    inner = ctx.knowing(*known)
    inner.lasting["parts"] = True
    return inner.prove(goal, depth)
