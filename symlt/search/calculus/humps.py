"""A function that rises and then falls lies above the smaller of its limits at the two ends.

That its derivative changes sign only once, from + to −, is shown by Rolle's argument: a function does so if it falls;
or if it starts out ≥ 0 and its derivative does so; or if it ends ≤ 0 and minus its derivative does so. Before each
differentiation the function may be divided by a positive one, to be rid of a transcendental atom or a root.
"""

import math
from collections.abc import Iterator
from itertools import groupby

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import atoms, coefficients, size, to_term
from symlt.search.calculus.points import before
from symlt.search.calculus.scales import destination
from symlt.search.calculus.slopes import derivative_of
from symlt.search.calculus.spans import HIGH, LOW, Span, end_limit
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.derivatives import differentiate, slope
from symlt.search.descent import forms
from symlt.search.hypotheses import bounds
from symlt.search.logic import cases, combine, conjoin, detach, rhs, specialize, split, use
from symlt.search.normal import normal
from symlt.search.reduction import gap, split_signs
from symlt.search.samples import sign_at
from symlt.search.sums.ranges import occurring
from symlt.terms.build import INFINITY, MINUS_INFINITY, ZERO, eq, point
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, substitute, subterms, variables

Signs = tuple[int, ...]
_GRID = [-4 + k / 3 for k in range(25)]
_FALLING, _CROSSING = (-1,), (1, -1)
_LEAF_WORK = 8_000  # for the sign of the last derivative
_LONGEST = 5  # chain of derivatives


def _pattern(span: Span, f: Term) -> Signs:
    """The signs that f is seen to take in turn, if that is the same at a few values of the other variables."""
    seen = set()
    for sample in span.inner.samples.points(f, span.t)[: 4 if len(f.free) > 1 else 1]:
        span.ctx.spend(len(_GRID) * (1 + size(f) // 30))
        low, high = (evaluator(end.args[0])(sample) if end.args else None for end in (span.low, span.high))
        if low is None:
            spots = [math.sinh(u) if high is None else high - math.exp(-u) for u in _GRID]
        else:
            spots = [low + (math.exp(u) if high is None else (high - low) / (1 + math.exp(-u))) for u in _GRID]
        signs = [sign_at(f, sample | {span.t: spot}) for spot in spots]
        seen.add(tuple(sign for sign, _ in groupby(filter(None, signs))))
    if _CROSSING in seen and seen <= {_CROSSING, _FALLING, (1,)}:
        return _CROSSING
    return seen.pop() if len(seen) == 1 else ()


def _multiples(span: Span, f: Term, roots: int = 2) -> Iterator[tuple[Term, Term]]:
    """Pairs h, g with f = h·g, where h seems positive and g may have a simpler derivative."""
    ctx = span.inner
    parts = split_signs(ctx, f, strict=True)
    weight, p = rhs(parts.weight.theorem), polynomial(parts.core)
    for root in [atom for atom in atoms(p) if atom.op == "sqrt" and span.t in atom.free and roots][-1:]:
        rational, radical = (to_term(c) for c in coefficients(p, root)[:2])
        conjugate = rational - radical * root
        if len(signs := _pattern(span, conjugate)) == 1:
            conjugate = conjugate if signs[0] > 0 else -conjugate
            square = rhs(normal(ctx, parts.core * conjugate))
            yield from ((weight * h / conjugate, g) for h, g in _multiples(span, square, roots - 1))
    yield from ((weight * form.divisor, form.f) for form in forms(ctx, f > 0, span.t) if form.divisor)
    yield weight, parts.core


class Humps:
    def __init__(self, span: Span, depth: int) -> None:
        self.span, self.depth = span, depth

    def candidates(self, f: Term) -> list[tuple[Term, Term, Signs]]:
        """The multiples of f, with the signs of their derivatives; the simplest derivative first."""
        span, found = self.span, {}
        for h, g in _multiples(span, f):
            if derivative := differentiate(g, span.t):
                core = split_signs(span.inner, slope(derivative), strict=True).core
                hard = [atom for atom in atoms(polynomial(core)) if span.t in atom.free and atom is not span.t]
                rooted = any(t.op == "sqrt" and span.t in t.free for t in subterms(*hard))
                if core not in found and len(signs := _pattern(span, core)) in (1, 2) and signs != (1,):
                    found[core] = (rooted, len(hard), len(signs), size(core)), (h, g, signs)
        return [entry for _, entry in sorted(found.values(), key=lambda entry: entry[0])]

    def end(self, g: Term, side: int, sign: int) -> list[Theorem] | None:
        """The limit at an end, and that it has the sign, or is 0."""
        span = self.span
        limit = end_limit(span.ctx, lam(span.t, g), (span.low, span.high)[side], side, min(self.depth, 1))
        signed = limit and span.ctx.prove(destination(limit) >= 0 if sign > 0 else destination(limit) <= 0, self.depth)
        return [limit, signed] if limit and signed else None

    def factor(self, f: Term, h: Term, g: Term) -> Theorem | None:
        """Throughout, 0 < h and f = h·g."""
        inner = self.span.inner
        for below in [atom.args[1] for atom in atoms(polynomial(h)) if atom.op == "div"]:
            inner = inner.knowing(*filter(None, [inner.prove(below > 0, self.depth)]))
        positive = inner.prove(h > 0, self.depth)
        same = positive and inner.knowing(positive).prove(eq(f, h * g), 0)
        return positive and same and self.span.throughout(conjoin(positive, same))

    def crossing(self, f: Term, fuel: int) -> Theorem | None:
        """That f is negative after any point where it is not positive."""
        span = self.span
        for h, g, signs in self.candidates(f)[:2] if fuel else ():
            found = self._crossing(g, signs, fuel)
            if found and (multiple := self.factor(f, h, g)):
                given = {"f": lam(span.t, f), "g": lam(span.t, g), "h": lam(span.t, h), "U": span.low, "V": span.high}
                return use("crossing_scaled", found, multiple, **given)
        return None

    def _crossing(self, g: Term, signs: Signs, fuel: int) -> Theorem | None:
        span = self.span
        derivative = derivative_of(span.inner, lam(span.t, g), span.t, min(self.depth, 2))
        if derivative is None:
            return None
        rate = slope(derivative)
        given = {"f": lam(span.t, g), "g": lam(span.t, rate), "U": span.low, "V": span.high}
        if signs == _FALLING:
            negative = span.ctx.search.within(_LEAF_WORK, lambda: span.inner.deepening(rate < 0, range(self.depth + 1)))
            return negative and use("crossing_of_falling", span.throughout(conjoin(derivative, negative)), **given)
        side = LOW if signs == _CROSSING else HIGH
        start = self.end(g, side, signs[0])
        inner = start and self.crossing(rate if side == LOW else -rate, fuel - 1)
        name = "crossing_from_above" if side == LOW else "crossing_from_below"
        return use(name, inner, span.throughout(derivative), *start, **given) if start and inner else None

    def positive(self, f: Term, x: Term, inside: list[Theorem]) -> Theorem | None:
        """0 < f at x"""
        span = self.span
        for h, g, _ in [entry for entry in self.candidates(f) if entry[2] == _CROSSING][:2]:
            first = self.end(g, LOW, 1)
            last = first and self.end(g, HIGH, 1)
            derivative = last and derivative_of(span.inner, lam(span.t, g), span.t, min(self.depth, 2))
            turning = derivative and self.crossing(slope(derivative), _LONGEST)
            multiple = turning and self.factor(f, h, g)
            if first and last and derivative and turning and multiple:
                given = {"f": lam(span.t, g), "g": lam(span.t, slope(derivative))}
                hump = use("positive_hump", turning, span.throughout(derivative), *first, *last, *inside, **given)
                weight, same = split(detach(specialize(multiple, x), *inside))
                whole = combine(substitute(f, {span.t: x}) > 0, use("mul_pos", weight, hump), (-1, same))
                return span.ctx.note(whole, "hump", lam(span.t, g))
        return None


def by_hump(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    f = gap(goal)
    if "hump" in ctx.lasting:
        return None
    for x in [x for x in variables(rhs(normal(ctx, f))) if x.sort == REAL][:2]:
        ends = [point(ZERO) if ctx.quick(x >= 0) else MINUS_INFINITY, INFINITY]
        for sign, bound in reversed(list(bounds(ctx, x))):
            ends[sign < 0] = point(bound)
        points = ctx.samples.points(f)
        if ctx.samples.signs(x) >= {1, -1} and points and all(sign_at(f, p | {x: 0.0}) == 0 for p in points):
            return by_either(ctx, use("le_or_lt", x=ZERO, y=x), goal, depth)
        span = Span(ctx, ends[LOW], ends[HIGH], goal)
        orders = [before(ends[LOW], x), before(x, ends[HIGH])]
        body = substitute(f, {x: span.t})
        span.inner = span.inner.knowing()
        span.inner.lasting["hump"] = True
        for root in occurring(("sqrt",), body, rhs(normal(span.inner, body))):
            if not span.inner.quick(root.args[0] > 0) and (positive := span.inner.prove(root.args[0] > 0, 2)):
                span.inner.learn(positive)
        if found := Humps(span, 3).positive(body, x, [rules.assume(order) for order in orders]):
            return _with_ends(ctx, goal, combine(goal, found), orders, depth)
    return None


def _with_ends(ctx: Context, goal: Term, theorem: Theorem, orders: list[Term], depth: int) -> Theorem | None:
    """The goal, from a proof of it that assumes x to be strictly between the ends."""
    for order in orders:
        if placed := ctx.quick(order):
            theorem = detach(rules.discharge(order, theorem), placed)
            continue
        a, b = (end.args[0] for end in order.args)
        weak, there = ctx.prove(a <= b, 1), ctx.assuming(eq(a, b)).prove(goal, depth)
        if not weak or not there:
            return None
        inside = detach(rules.discharge(order, theorem), use("before_finite", rules.assume(a < b)))
        theorem = cases(use("le_cases", weak), inside, there)
    return theorem
