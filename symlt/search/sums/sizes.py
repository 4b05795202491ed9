"""Sums whose terms have an absolute value or a root: mean deviations, and their kin.

Where x is linear in the index, |x| is x except on one side of its zero. Otherwise Σ w·|x| ≤ √(Σ w·Σ w·x²).
"""

from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import coefficients, operators, product, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import combine, conjoin, rhs
from symlt.search.sums.bounding import forms, replacing, wanted_side
from symlt.search.sums.closed import with_values
from symlt.search.sums.indices import index
from symlt.search.sums.normal import long_sums
from symlt.search.sums.ranges import apply, between, over
from symlt.search.sums.rewriting import rewritten, split_after
from symlt.search.sums.schwarz import with_roots
from symlt.search.written import factors
from symlt.terms.build import eq, integer
from symlt.terms.term import Term, lam, make, num, replace, subterms

DEPTH = 4  # nothing is lost by taking the cases apart, so they get one thorough try
_SIZES = ("abs", "sqrt")


def _around_zero(ctx: Context, t: Term) -> Theorem | None:
    """The sum with x for |x|, corrected on the side where x is negative."""
    k = ctx.fresh("k", t, integer=True)
    size = next((s for s in subterms(t.args[0](k)) if s.op == "abs" and k in s.free and not s.loose), None)
    parts = coefficients(polynomial(size.args[0]), k) if size else []
    if size is None or len(parts) != 2 or k in to_term(parts[0]).free or not (slope := constant(parts[1])):
        return None
    x, zero = size.args[0] if slope > 0 else -size.args[0], tidy(-to_term(parts[0]) / num(slope))
    last = zero if ctx.quick(integer(zero)) else make("floor", zero)
    below, above = (over(t, k, replace(t.args[0](k), {size: value})) for value in (-x, x))
    ours, theirs = split_after(ctx, t, last), split_after(ctx, above, last)
    if not (ours and theirs):
        return None
    early, late = (rewritten(ctx, part, s.args[0], 0) for part, s in zip(rhs(ours).args, (below, above), strict=True))
    if not (early and late):
        return None
    value = above + between(below, t.args[1], last) - between(above, t.args[1], last)
    return combine(eq(t, value), ours, early, late, (-1, theirs))


def _by_squares(ctx: Context, t: Term) -> Theorem | None:
    at = index(ctx, t)
    parts = list(factors(body := t.args[0](at.k)))
    size = next((part for part in parts if part.op in _SIZES and at.k in part.free), None)
    if size is None:
        return None
    parts.remove(size)
    weight = product(parts)
    square = weight * (size.args[0] ** 2 if size.op == "abs" else size.args[0])
    each = at.ctx.prove_all([weight >= 0, square >= 0, body**2 <= weight * square], 0)
    if each is None:
        return None
    given = {"f": lam(at.k, weight), "g": lam(at.k, square), "h": t.args[0]}
    return next(iter(with_roots(ctx, apply("sum_cauchy_schwarz", t, at.always(conjoin(*each)), **given))), None)


def by_deviations(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    form = next(forms(ctx, goal))
    for t in [t for t in long_sums(form.term) if "app" not in operators(t) and not operators(t).isdisjoint(_SIZES)]:
        bound = _by_squares(ctx, t) if goal.op != "eq" and "binomial" in operators(t) else None
        if bound and wanted_side(ctx, form, t) and (found := replacing(ctx, form, t, bound, 2)):
            return found
        if (value := _around_zero(ctx, t)) and (found := with_values(ctx, form.goal, [value], DEPTH)):
            return form.back(found)
    return None
