"""Inequalities between sums of unknown sequences: Jensen's, by a tangent at the mean, and Cauchy and Schwarz's."""

from collections.abc import Iterator
from itertools import combinations

from symlt.kernel.polynomial import difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, to_term
from symlt.search.context import Context
from symlt.search.derivatives import differentiate, slope
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import close, combine, conjoin, detach, lhs, rhs, specialize, use
from symlt.search.methods.method import SMOOTH
from symlt.search.normal import equal, normal
from symlt.search.sums.bounding import coefficient, forms, normal_form, normalised, replacing, wanted_side
from symlt.search.sums.normal import linear
from symlt.search.sums.ranges import apply, defining, index, occurring, over, plainly
from symlt.search.sums.termwise import nonnegative, same_range
from symlt.terms.build import ONE, eq, sqrt
from symlt.terms.term import Term, lam, num, replace, substitute

_MAX_SUMS = 7
_GLANCE = 1200


def with_totals(ctx: Context) -> Context:
    """A context whose normal forms put in the values that equations give to sums."""
    found = []
    for hypothesis in hypotheses(ctx):
        row = hypothesis.normal
        sums = [t for t in atoms(row.p) if t.op == "sum"] if row.op == "eq" else []
        if len(sums) == 1 and (sums[0],) in row.p and sum(sums[0] in m for m in row.p) == 1:
            c = row.p[sums[0],]
            value = to_term(polynomial(sums[0] - to_term(row.p) / num(c)))
            if sums[0] not in occurring(("sum",), value):
                found.append(combine(eq(sums[0], value), (-1 / c, row.theorem)))
    if found and "with totals" not in ctx.passing:
        ctx.passing["with totals"] = defining(ctx, found)
    inner: Context = ctx.passing["with totals"] if found else ctx
    return inner


def by_totals(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    inner = with_totals(ctx)
    changed = inner is not ctx and normal_form(inner, goal).goal is not normal_form(ctx, goal).goal
    if changed and depth <= 1 and goal.op != "eq":  # the methods to come may need the equations as they are
        return ctx.search.within(_GLANCE, lambda: normalised(inner, goal, 0))
    return normalised(inner, goal, depth) if changed else None


def _known_sums(ctx: Context, *terms: Term) -> list[Term]:
    stated = [fact.statement for fact in ctx.facts if fact.statement.op in ("le", "lt", "eq")]
    return occurring(("sum",), *terms, *stated)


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
    found = specialize(close(general, [level], limits), mean)
    found = detach(found, *[ctx.known[substitute(p, {level: mean})] for p in limits]) if limits else found
    total = with_totals(ctx)
    form = normal(total, over(t, k, substitute(line, {level: mean})))
    bound = t <= rhs(form) if above else rhs(form) <= t
    same = equal(total, rhs(found), bound.args[1] - bound.args[0])
    return same and combine(bound, found, same)


def _centres(ctx: Context, t: Term, goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """A sequence u of the sum, and a mean and a sequence w such that the tangents are taken at u = w·mean."""
    k = ctx.fresh("k", t, goal, integer=True)
    terms = [s for s in occurring(("app",), t.args[0](k)) if k in s.free and s.sort == "real"]
    for u in terms[:3]:
        others = [w for w in terms if w is not u]
        for w in (*others, ONE) if others else (ONE,):
            yield lam(k, u), over(t, k, w * u) / over(t, k, w), lam(k, ONE)
        for w in others:
            yield lam(k, u), over(t, k, u) / over(t, k, w), lam(k, w)


def by_tangent(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if ctx.lasting.get("tangents", 0) >= 1 or operators(goal).isdisjoint((*SMOOTH, "div", "abs")):
        return None
    known = {rhs(normal(ctx, s)) for s in _known_sums(ctx, goal, normal_form(ctx, goal).term)}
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
    """Jensen's inequality, where the goal is linear in sums but for one F(S).

    With the tangent at S, the goal is a sum. What is left of F is shared out among its terms by their weights.
    """
    p = difference(goal)
    curved = [t for t in atoms(p) if t.op != "sum" and "lam" in operators(t)]
    if len(curved) != 1 or curved[0].op not in ("log", "exp") or "app" not in operators(curved[0]):
        return None
    inside, sums = occurring(("sum",), curved[0]), [t for t in atoms(p) if t.op == "sum"]
    weights = [coefficient(to_term(p), t) for t in sums]
    if len(inside) != 1 or not sums or not all(weights) or not all(same_range(t, inside[0]) for t in sums):
        return None
    (mean,), x, k = inside, ctx.fresh("x", goal), ctx.fresh("k", goal, integer=True)
    outside = to_term({m: c for m, c in p.items() if not any(t in m for t in sums)})
    derivative = differentiate(replace(outside, {mean: x}), x)
    if derivative is None or mean in sums:
        return None
    rise = substitute(slope(derivative), {x: mean})
    parts = [(c, t.args[0](k)) for c, t in zip(weights, sums, strict=True) if c] + [(rise, mean.args[0](k))]
    for weight in _weights(ctx, mean, k):
        whole, left = normal(with_totals(ctx), over(mean, k, weight)), outside - rise * mean
        body, spread = linear(mean, k, [*parts, (left / rhs(whole), weight)])
        same = ctx.quick(eq(left / rhs(whole) * rhs(whole), left))
        if same and (found := nonnegative(ctx, over(mean, k, body), "le", depth)):
            return ctx.note(combine(goal, found, spread, (left / rhs(whole), whole), same), "Jensen's inequality")
    return None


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
    sums = _known_sums(ctx, normal_form(ctx, goal).term, goal)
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
