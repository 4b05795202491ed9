"""A sum of non-negative terms is at least any one of them, and |Σ f| ≤ Σ |f|."""

from collections.abc import Iterator

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import Context
from symlt.search.logic import rhs
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.search.sums.bounding import forms, replacing
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import apply, arguments, contained, occurring, stated_comparisons
from symlt.terms.build import integer
from symlt.terms.sorts import REAL
from symlt.terms.term import Term


def _places(ctx: Context, goal: Term) -> list[Term]:
    """The indices at which the goal takes a sequence."""
    return [t for t in arguments(goal) if t.sort == REAL and ctx.quick(integer(t))][:4]


def _single_terms(ctx: Context, goal: Term, depth: int) -> Iterator[Theorem]:
    about = stated_comparisons(ctx)
    places = _places(ctx, goal)
    for t in occurring(("sum",), goal, rhs(normal(ctx, gap(goal))), *about)[:6]:
        inside = [found for j in places if (found := contained(ctx, t, j))]
        if (inside or not ctx.quick(t >= 0)) and ctx.samples.signs(t) <= {0, 1}:
            at = index(ctx, t, goal)
            if each := at.throughout(t.args[0](at.k) >= 0, min(depth, 1)):
                yield apply("sum_nonneg", t, each)
                yield from (apply("term_le_sum", t, each, *found) for found in inside)


def by_one_term(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The goal has a term of a sum beside the sum, and needs no more than that the others are not negative."""
    if not _places(ctx, goal):
        return None
    known = list(_single_terms(ctx, goal, 0))
    return ctx.knowing(*known).quick(goal) if known else None


def by_parts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for form in forms(ctx, goal):
        for t in occurring(("abs",), form.term):
            if t.args[0].op == "sum" and (found := replacing(ctx, form, t, apply("abs_sum", t.args[0]), depth)):
                return found
    if "parts" in ctx.lasting or (depth <= 1 and "app" in operators(goal) and not _places(ctx, goal)):
        return None
    known = [theorem for theorem in _single_terms(ctx, goal, depth) if not ctx.quick(theorem.statement)]
    if not known:
        return None
    inner = ctx.knowing(*known)
    inner.lasting["parts"] = True
    return inner.prove(goal, depth)
