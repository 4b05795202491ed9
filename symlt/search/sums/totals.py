"""Sums whose values the facts give, as in Σ p(k) = 1: put the values into the normal form."""

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, tidy, to_term
from symlt.search.context import Context, memo
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import combine
from symlt.search.splitting import in_normal_form
from symlt.search.sums.bounding import normal_form
from symlt.search.sums.ranges import defining, occurring, stated_comparisons
from symlt.terms.build import eq
from symlt.terms.term import Term, num

_GLANCE = 1200


def with_totals(ctx: Context) -> Context:
    """A context whose normal forms put in the values that equations give to sums."""
    found = []
    for hypothesis in hypotheses(ctx):
        row = hypothesis.normal
        sums = [t for t in atoms(row.p) if t.op == "sum"] if row.op == "eq" else []
        if len(sums) == 1 and (sums[0],) in row.p and sum(sums[0] in m for m in row.p) == 1:
            c = row.p[sums[0],]
            value = tidy(sums[0] - to_term(row.p) / num(c))
            if sums[0] not in occurring(("sum",), value):
                found.append(combine(eq(sums[0], value), (-1 / c, row.theorem)))
    return memo(ctx.passing, "with totals", lambda: defining(ctx, found)) if found else ctx


def by_totals(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    inner = with_totals(ctx)
    changed = inner is not ctx and normal_form(inner, goal).goal is not normal_form(ctx, goal).goal
    if changed and depth <= 1 and goal.op != "eq":  # the methods to come may need the equations as they are
        return ctx.search.within(_GLANCE, lambda: in_normal_form(inner, goal, 0))
    return in_normal_form(inner, goal, depth) if changed else None


def sums_in_sight(ctx: Context, *terms: Term) -> list[Term]:
    return occurring(("sum",), *terms, *stated_comparisons(ctx))
