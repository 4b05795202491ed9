"""Goals about series.

A series whose value is known gives way to it. Otherwise its first terms are kept and the rest is bounded by the ratio
test or as an alternating series; or the goal is proved of every long enough finite sum, and passes to the limit.
"""

from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.balls import estimate
from symlt.search.algebra import atoms, tidy
from symlt.search.context import Context
from symlt.search.logic import applied, close, combine, lhs, reflexive, rhs, split, use
from symlt.search.sums.bounding import Form, coefficient, forms, replacing, wanted_side
from symlt.search.sums.closed import with_values
from symlt.search.sums.convergence import alternating_tail, geometric_tail, summability
from symlt.search.sums.indices import index, instances_at
from symlt.search.sums.induction import MAX_NESTING
from symlt.search.sums.known import added, value_of
from symlt.search.sums.ranges import apply, contained, occurring, plainly
from symlt.terms.build import ONE, ZERO, absolute, integer
from symlt.terms.term import Term, make, num, replace

_HEADS = (0, 1, 2, 4, 8, 16, 32, 64, 128, 390)
_LONG = 400  # terms of a finite sum, past those that an estimate may keep
_ENDLESS = 10**30
_MARGIN = num(fmpq(1, 10**12))  # the share by which a strict inequality is proved of the finite sums


def _finite(t: Term, high: Term) -> Term:
    return make("sum", *t.args, high)


def below_series(ctx: Context, t: Term, depth: int) -> Theorem | None:
    """A finite sum of non-negative terms is at most their series, and less if they are positive."""
    f, low, high = t.args
    whole = make("series", f, low)
    at = index(ctx, whole, t)
    each = at.ctx.quick(f(at.k) > 0) or at.ctx.prove(f(at.k) >= 0, min(depth, 2))
    ends = each and plainly(ctx, integer(high), low <= high + 1)
    summable = ends and summability(ctx, whole, depth)
    if not (each and ends and summable):
        return None
    halves = use("series_split", summable, *ends)
    rest, later = rhs(halves).args[1], use("summable_from", summable, b=high + 1)
    n = ctx.fresh("n", t, integer=True)
    guards = integer(n), high + 1 <= n
    inner = ctx.knowing(at.always(each)).assuming(*guards)
    strict = ctx.quick(f(high + 1) > 0) if each.statement.op == "lt" else None
    part = _at_least(inner, _finite(rest, n), at.always(each), first=bool(strict))
    always = close(combine(-1 * rhs(part) <= -lhs(part), part), [n], guards)
    limit = use("series_bounded", later, always, b=high + 1, c=-1, s=-lhs(part))
    return combine(t < whole, (-1, halves), limit, strict) if strict else combine(t <= whole, (-1, halves), limit)


def _at_least(ctx: Context, t: Term, signs: Theorem, first: bool) -> Theorem:
    """The sum is at least 0, or its first term, where `signs` speaks of each term from some earlier index on."""
    at, low = index(ctx, t), t.args[1]
    (each,) = instances_at(at.ctx, [signs], [at.k])
    always = at.always(combine(t.args[0](at.k) >= 0, each))
    inside = contained(ctx, t, low)
    return apply("term_le_sum", t, always, *inside) if first and inside else apply("sum_nonneg", t, always)


def _by_tail(ctx: Context, form: Form, t: Term, depth: int) -> Theorem | None:
    """Keep the first terms, and bound the size of the rest."""
    above, tries = wanted_side(ctx, form, t), 0
    for head in _HEADS if above is not None else ():
        start = tidy(t.args[1] + head)
        if head > 2 and t.free:
            break
        kept = _finite(t, tidy(start - 1))
        for tail in (geometric_tail, alternating_tail):
            plan = tail(ctx, make("series", t.args[0], start))
            if plan is None:
                continue
            bound = kept + plan.middle + (plan.radius if above else -plan.radius)
            rest = make(form.goal.op, ZERO, replace(form.term, {t: bound}))
            ctx.spend(20 + 3 * head)
            if ctx.samples.refute(rest) if rest.free else estimate(rest) is False:
                continue
            known = plan.prove(depth)
            ends = plainly(ctx, integer(kept.args[2]), t.args[1] <= kept.args[2] + 1)
            if known and ends:
                summable, size = split(known)
                halves = use("series_split", use("summable_from", summable, b=t.args[1]), *ends)
                later = applied(rhs(halves).args[1], reflexive(make("series", t.args[0], start)))
                side, sign = use("le_abs" if above else "neg_le_abs", x=lhs(size).args[0]), 1 if above else -1
                theorem = combine(t <= bound if above else bound <= t, size, side, (sign, halves), (sign, later))
                if found := replacing(ctx, form, t, theorem, depth):
                    return found
            if (tries := tries + 1) >= 2:
                return None
    return None


def _by_finite_sums(ctx: Context, form: Form, depth: int) -> Theorem | None:
    """Take the series from one index together, and prove the goal of their finite sums."""
    found = [t for t in atoms(polynomial(form.term)) if t.op == "series"]
    found = [t for t in found if t.args[1] is found[0].args[1]]
    weights = [coefficient(form.term, t) for t in found]
    known = [summability(ctx, t, depth) for t in found]
    parts = [(c, summable) for c, summable in zip(weights, known, strict=True) if c and summable]
    if not found or len(parts) < len(found):
        return None
    if len(parts) == 1:
        (factor, summable), spread = parts[0], []
    else:
        summable, equation = added(ctx, parts)
        factor, spread = ONE, [equation]
    whole, rest = make("series", *summable.statement.args), replace(form.term, dict.fromkeys(found, ZERO))
    margin = (ctx.quick(_MARGIN * rest > 0) or ctx.quick(-_MARGIN * rest > 0)) if form.goal.op == "lt" else None
    if form.goal.op == "lt" and margin is None:
        return None
    low, n = whole.args[1], ctx.fresh("n", form.goal, integer=True)
    upper = len(parts) == 1 and wanted_side(ctx, form, whole)
    far = low + _LONG if upper else (absolute(low) + 10) ** 6 if low.free else num(_ENDLESS)
    guards, room = (integer(n), tidy(far) <= n), rest - rhs(margin) if margin else rest
    inner = ctx.assuming(*guards)
    inner.lasting |= {"inductions": MAX_NESTING, "within a series": True}
    each = inner.prove(-factor * _finite(whole, n) <= room, depth)
    if each is None:
        return None
    limit = use("series_bounded", summable, close(each, [n], guards), b=tidy(far), c=-factor, s=room)
    return form.back(combine(form.goal, limit, *spread, *([margin] if margin else [])))


def by_series(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    form = next(forms(ctx, goal))
    values = [split(found)[1] for t in occurring(("series",), form.term) if (found := value_of(ctx, t, depth))]
    if goal.op != "eq":  # a tail is easier to bound than the finite sum that it leaves out
        values = [value for value in values if not any(s.args[2].free for s in occurring(("sum",), rhs(value)))]
    if values:
        found = with_values(ctx, form.goal, values, depth)
        return found and form.back(ctx.note(found, "series", *[value.statement for value in values]))
    if goal.op == "eq":
        return None
    *_, form = forms(ctx, goal)
    present = occurring(("series",), form.term)
    found = _by_tail(ctx, form, present[0], depth) if len(present) == 1 and depth > 0 else None
    return found or _by_finite_sums(ctx, form, depth)
