"""Jensen's inequality for sums of unknown sequences: bound each term by the tangent at the mean, and add."""

from collections.abc import Iterator

from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, to_term
from symlt.search.context import Context
from symlt.search.derivatives import differentiate, slope
from symlt.search.logic import at_values, combine, rhs
from symlt.search.methods.method import SMOOTH
from symlt.search.normal import equal, normal
from symlt.search.sums.bounding import coefficient, forms, normal_form, replacing, wanted_side
from symlt.search.sums.indices import index
from symlt.search.sums.normal import linear
from symlt.search.sums.ranges import occurring, over
from symlt.search.sums.termwise import nonnegative, same_range
from symlt.search.sums.totals import sums_in_sight, with_totals
from symlt.terms.build import ONE, ZERO, eq
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, replace, substitute


def _tangent(ctx: Context, t: Term, u: Term, mean: Term, weight: Term, above: bool, depth: int) -> Theorem | None:
    """Compare the sum with that of the tangents to its terms, as functions of u, at u = weight·mean."""
    at, x = index(ctx, t), ctx.fresh("x", t)
    k, level = at.k, ctx.fresh("level", t, x)
    body = replace(t.args[0](k), {u(k): x})
    derivative = differentiate(body, x)
    if derivative is None or x not in slope(derivative).free:
        return None
    point = weight(k) * level
    line = substitute(body, {x: point}) + substitute(slope(derivative), {x: point}) * (u(k) - point)
    gap = line - t.args[0](k) if above else t.args[0](k) - line
    limits = [p for p in (level > 0, level < 1) if not ctx.samples.refute(substitute(p, {level: mean}))]
    limits = [p for p in limits if ctx.prove(substitute(p, {level: mean}), 0)]
    general = nonnegative(ctx.assuming(*limits), over(t, k, gap), "le", depth)
    if general is None:
        return None
    found = at_values(general, {level: mean}, [(p, ctx.known[substitute(p, {level: mean})]) for p in limits])
    total = with_totals(ctx)
    form = normal(total, over(t, k, substitute(line, {level: mean})))
    bound = t <= rhs(form) if above else rhs(form) <= t
    same = equal(total, rhs(found), bound.args[1] - bound.args[0])
    return same and combine(bound, found, same)


def _centres(ctx: Context, t: Term, goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """A sequence u of the sum, and a mean and a sequence w such that the tangents are taken at u = w·mean."""
    k = ctx.fresh("k", t, goal, integer=True)
    terms = [s for s in occurring(("app",), t.args[0](k)) if k in s.free and s.sort == REAL]
    for u in terms[:3]:
        others = [w for w in terms if w is not u]
        for w in (*others, ONE) if others else (ONE,):
            yield lam(k, u), over(t, k, w * u) / over(t, k, w), lam(k, ONE)
        for w in others:
            yield lam(k, u), over(t, k, u) / over(t, k, w), lam(k, w)


def by_tangent(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if ctx.lasting.get("tangents", 0) >= 1 or operators(goal).isdisjoint((*SMOOTH, "div", "abs")):
        return None
    known = {rhs(normal(ctx, s)) for s in sums_in_sight(ctx, goal, normal_form(ctx, goal).term)}
    inner = with_totals(ctx).knowing()
    inner.lasting["tangents"] = 1
    for form in forms(ctx, goal):
        for t in occurring(("sum",), form.term)[:4]:
            above = wanted_side(ctx, form, t)
            for u, mean, weight in _centres(ctx, t, goal) if above is not None else ():
                if rhs(normal(ctx, mean.args[0])) in known and rhs(normal(ctx, mean.args[0])) is not t:
                    bound = _tangent(ctx, t, u, rhs(normal(inner, mean)), weight, bool(above), depth)
                    if bound and (found := replacing(inner, form, t, bound, depth)):
                        return found
    return None


def _weights(ctx: Context, like: Term, k: Term) -> list[Term]:
    """The terms of the sums whose values are known, and last 1."""
    known = [t for t in with_totals(ctx).definitions if t.op == "sum" and same_range(t, like)]
    return [*(t.args[0](k) for t in known[:2]), ONE]


def by_mean(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Jensen's or Hölder's inequality, where the goal is linear in sums but for an F(S) or an F(S, T).

    With the tangent plane at those sums, the goal is a sum. What is left of F is shared out by the terms' weights.
    """
    p = difference(goal)
    curved = [t for t in atoms(p) if t.op != "sum" and "lam" in operators(t)]
    is_product = len(curved) > 1 and all(t.op == "pow" for t in curved)
    is_single = len(curved) == 1 and (
        curved[0].op in ("log", "exp") or (curved[0].op == "pow" and curved[0].args[1].free)
    )
    if not (is_single or is_product) or not all("app" in operators(t) for t in curved):
        return None
    inside, sums = occurring(("sum",), *curved), [t for t in atoms(p) if t.op == "sum"]
    weights = [coefficient(to_term(p), t) for t in sums]
    if len(inside) != len(curved) or not sums or not all(weights):
        return None
    like, x, k = inside[0], ctx.fresh("x", goal), ctx.fresh("k", goal, integer=True)
    if not all(same_range(t, like) for t in (*sums, *inside)) or not set(inside).isdisjoint(sums):
        return None
    left = outside = to_term({m: c for m, c in p.items() if not any(t in m for t in sums)})
    parts = [(c, t.args[0](k)) for c, t in zip(weights, sums, strict=True) if c]
    for mean in inside:
        derivative = differentiate(replace(outside, {mean: x}), x)
        if derivative is None:
            return None
        rise = substitute(slope(derivative), {x: mean})
        parts.append((rise, mean.args[0](k)))
        left -= rise * mean
    if is_product and (vanishes := ctx.quick(eq(ZERO, left))):  # F is homogeneous
        body, spread = linear(like, k, parts)
        found = nonnegative(ctx, over(like, k, body), "le", max(depth, 1))
        return found and ctx.note(combine(goal, found, spread, vanishes), "Jensen's inequality")
    for weight in _weights(ctx, like, k):
        whole = normal(with_totals(ctx), over(like, k, weight))
        body, spread = linear(like, k, [*parts, (left / rhs(whole), weight)])
        same = ctx.quick(eq(left / rhs(whole) * rhs(whole), left))
        if same and (found := nonnegative(ctx, over(like, k, body), "le", depth)):
            return ctx.note(combine(goal, found, spread, (left / rhs(whole), whole), same), "Jensen's inequality")
    return None
