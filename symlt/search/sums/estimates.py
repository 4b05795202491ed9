"""Bound a sum by an integral.

With g' = f, the sum of a monotone f from a to b lies between g(b) − g(a) + f(a) and g(b) − g(a) + f(b). For a convex or
concave f it is g(b) − g(a) + (f(a) + f(b))/2, up to (f'(b) − f'(a))/8. The first terms are kept as they are, as many as
the goal needs. A sum of non-negative terms is also at most their series.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flint import fmpq

from symlt.kernel.theorem import Theorem
from symlt.numeric.balls import estimate
from symlt.search.algebra import operators, tidy
from symlt.search.calculus.antiderivatives import antiderivative
from symlt.search.context import Context, load
from symlt.search.derivatives import derivative_at, differentiate, slope
from symlt.search.logic import applied, close, combine, conjoin, reflexive, rhs, split, transport, use
from symlt.search.normal import normal
from symlt.search.samples import sign_at
from symlt.search.sums.binomials import tail_bounds
from symlt.search.sums.bounding import Form, forms, replacing, wanted_side
from symlt.search.sums.cases import after_first, failures, least
from symlt.search.sums.normal import long_sums
from symlt.search.sums.ranges import apply, between, offset, plainly
from symlt.search.sums.rewriting import split_after
from symlt.terms.build import ZERO, eq, integer
from symlt.terms.term import Term, lam, make, num, replace, variables

_HEADS = (0, 1, 2, 4, 8, 14, 24, 44, 120, 390)  # how many terms to keep
_MAX_APART = 48  # sums that are shorter than the terms to keep, and so are taken one by one
_SCALE = 10**14
_DISCRETE = ("app", "lam", "factorial", "binomial", "floor", "ceiling", "ite")


class Curve(NamedTuple):
    """The terms as a function of a real x: its antiderivative, itself and two derivatives."""

    x: Term
    g: Term
    f: Term
    h: Term
    bend: Term


def _curve(ctx: Context, t: Term) -> Curve | None:
    x = ctx.fresh("x", t)
    if not operators(t.args[0](x)).isdisjoint(_DISCRETE):
        return None
    inner = ctx.assuming(t.args[1] + 2 <= x)
    g = antiderivative(inner, t.args[0](x), x)
    first = g and differentiate(t.args[0](x), x)
    h = first and rhs(normal(inner, slope(first)))
    second = h and differentiate(h, x)
    return Curve(x, lam(x, g), t.args[0], lam(x, h), lam(x, slope(second))) if g and h and second else None


def _steady_sign(ctx: Context, function: Term, low: Term, high: Term) -> int | None:
    """The sign that a function seems to keep from `low` to `high`."""
    seen: set[int | None] = set()
    for share in ("0", "1/1000", "1/30", "1/3", "1"):
        place = function(low + num(fmpq(share)) * (high - low))
        points = ctx.samples.points(place)[:6]
        ctx.spend(5 * len(points))
        seen |= {sign_at(place, point) for point in points if sign_at(high - low, point) in (0, 1)}
    if seen and all(sign_at(function(low), point) is None for point in ctx.samples.points(function(low))[:3]):
        return None
    return None if {1, -1} <= seen else -1 if -1 in seen else 1


def _derivative(ctx: Context, function: Term, x: Term, value: Term, depth: int) -> Theorem | None:
    found = derivative_at(ctx, function(x), x, x, min(depth, 2))
    same = found and ctx.prove(eq(slope(found), value), 1)
    return transport(make("has_derivative", function, x, value), found, same) if found and same else None


def _comparison(ctx: Context, t: Term, curve: Curve, order: int, sign: int, depth: int) -> Theorem | None:
    """Both bounds on the sum, from the sign of the derivative of that order."""
    x, g, f, h, _ = curve
    low, high = t.args[1:]
    ends = plainly(ctx, integer(low), integer(high), low <= high)
    inner = ctx.assuming(low <= x, x <= high)
    first = ends and _derivative(inner, g, x, f(x), depth)
    second = first and _derivative(inner, f, x, h(x), depth)
    third = second and (derivative_at(inner, h(x), x, x, min(depth, 2)) if order == 2 else second)
    signed = third and inner.prove(sign * slope(third) >= 0, depth)
    if not (ends and first and second and third and signed):
        return None
    if order == 2:
        u = ctx.fresh("u", t, x)
        shape = lam(u, make("and", make("has_derivative", h, x, u), sign * u >= 0))
        signed = use("exists_intro", conjoin(third, signed), A=shape, x=slope(third))
    always = close(conjoin(first, second, signed), [x], [low <= x, x <= high])
    return apply("sum_convex" if order == 2 else "sum_monotone", t, *ends, always, c=sign, g=g, h=h)


def _bound(t: Term, curve: Curve, order: int, last: bool) -> Term:
    """The first or the last member of the fact's chain, without its sign."""
    (_, g, f, h, _), (a, b) = curve, t.args[1:]
    if order == 1:
        return g(b) - g(a) + f(b if last else a)
    middle = g(b) - g(a) + (f(a) + f(b)) / 2
    return middle + (h(b) - h(a)) / 8 if last else middle


class Estimate(NamedTuple):
    t: Term
    curve: Curve
    head: int
    order: int
    sign: int
    above: bool

    @property
    def tail(self) -> Term:
        return between(self.t, tidy(self.t.args[1] + self.head), self.t.args[2])

    @property
    def bound(self) -> Term:
        return self.rounded + _bound(self.tail, self.curve, self.order, self.above == (self.sign > 0))

    @property
    def kept(self) -> Term:
        return between(self.t, self.t.args[1], tidy(self.t.args[1] + self.head - 1)) if self.head else ZERO

    @property
    def rounded(self) -> Term:
        """The terms that are kept, or a number just beyond their sum."""
        value = estimate(self.kept) if self.head > 1 and not self.kept.free else None
        if value is None or not abs(value) < 1e300:
            return self.kept
        digits = int((value * _SCALE).mid().floor().unique_fmpz())
        return num(fmpq(digits + (2 if self.above else -1), _SCALE))

    def prove(self, form: Form, depth: int, ctx: Context) -> Theorem | None:
        both = _comparison(ctx, self.tail, self.curve, self.order, self.sign, depth)
        parts: list[tuple[int, Theorem]] = [(1, split(both)[self.above == (self.sign > 0)])] if both else []
        if both and self.head:
            halves = split_after(ctx, self.t, tidy(self.t.args[1] + self.head - 1))
            near = ctx.prove(self.kept <= self.rounded if self.above else self.rounded <= self.kept, depth)
            if halves is None or near is None:
                return None
            later = applied(rhs(halves).args[1], reflexive(self.tail))
            parts += [(1 if self.above else -1, halves), (1 if self.above else -1, later), (1, near)]
        bound = self.t <= self.bound if self.above else self.bound <= self.t
        return both and replacing(ctx, form.alone, self.t, combine(bound, *parts), depth)


def _estimates(ctx: Context, t: Term, above: bool) -> Iterator[Estimate]:
    curve = ctx.remember(("curve", t), lambda: _curve(ctx, t))
    if curve is None:
        return
    for head in _HEADS:
        low, high = tidy(t.args[1] + head), t.args[2]
        if (head > 2 and low.free) or ctx.quick(high < low) or (head > _MAX_APART and not ctx.quick(low <= high)):
            return
        for order in (1, 2) if head <= 2 else (2,):
            reach = high if ctx.quick(low <= high) else high + head + 1
            if sign := _steady_sign(ctx, curve.h if order == 1 else curve.bend, low, reach):
                yield Estimate(t, curve, head, order, sign, above)


def _follow(ctx: Context, form: Form, plan: Estimate, depth: int) -> tuple[bool, Theorem | None]:
    """Whether the estimate seemed good enough, and the proof by it."""
    t, (low, high) = plan.t, plan.tail.args[1:]
    rest = make(form.goal.op, ZERO, replace(form.term, {t: plan.bound}))
    if not rest.free:
        ctx.spend(20 + 3 * plan.head)
        return (True, plan.prove(form, depth, ctx)) if estimate(rest) is not False else (False, None)
    n = next((v for v in variables(high) if offset(high, v) is not None), None)
    first = least(ctx, n) if n else None
    short = offset(low - high + n, first) if n and first else None
    if n and first and (short is not None or ctx.quick(low <= high)):
        late = failures(ctx, rest, n, tidy(first + max(short or 0, 0)))
        count = None if late is None else max(short or 0, 0) + late
        if count is None or count > _MAX_APART:
            return False, None
        return True, after_first(ctx, form.goal, n, first, count, partial(plan.prove, form, depth), depth)
    return (False, None) if ctx.samples.refute(rest) else (True, plan.prove(form, depth, ctx))


def by_integrals(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for form in forms(ctx, goal):
        for t in long_sums(form.term)[:2]:
            above, tries = wanted_side(ctx, form, t), 0
            for plan in _estimates(ctx, t, above) if above is not None else ():
                tried, found = _follow(ctx, form, plan, depth)
                if found:
                    return form.back(ctx.note(found, "integral comparison", t, plan.bound))
                if (tries := tries + tried) >= 2:
                    break
    return None


def by_larger_sums(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Bound part of a binomial sum, or a sum of non-negative terms by their series."""
    for form in forms(ctx, goal):
        for t in [t for t in long_sums(form.term) if wanted_side(ctx, form, t)][:2]:
            for bound in tail_bounds(ctx, t, depth) if "binomial" in operators(t) else ():
                if found := replacing(ctx, form, t, bound, depth):
                    return found
            beside = replace(form.term, {t: ZERO})
            if (
                "within a series" not in ctx.lasting
                and "app" not in operators(t)
                and t.args[2].free.isdisjoint(beside.free | t.args[0].free)
            ):
                whole = load("sums.series:below_series")(ctx, t, depth)
                if whole and (found := replacing(ctx, form, t, whole, depth)):
                    return found
    return None
