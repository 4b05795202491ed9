"""Hermite's two-point rule of order n = 2m, for integrals that are wanted to many digits.

With K(t) = ((t − x)·(t − y))ᵐ and G′ = f, the function S = n!·G − K⁽ⁿ⁻¹⁾·f + K⁽ⁿ⁻²⁾·f′ − … + K·f⁽ⁿ⁻¹⁾ has the
derivative K·f⁽ⁿ⁾. By the mean value theorem the integral from x to y differs from a sum of the first m derivatives at
the two ends by (y − x)·K(t)·f⁽ⁿ⁾(t)/n!, for some t between them.
"""

import math
from math import factorial

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import scaled, total
from symlt.search.boxes import box
from symlt.search.boxes.taylor import Derivatives, opened
from symlt.search.calculus.bounds import Bounds, Piece, enclosed, rounded, subdivided
from symlt.search.calculus.points import before
from symlt.search.calculus.slopes import settled
from symlt.search.calculus.spans import Span
from symlt.search.context import Context
from symlt.search.logic import close, combine, conjoin, detach, specialize, split, transport, use
from symlt.search.polynomial.ranges import outward
from symlt.search.reduction import scaled_gap
from symlt.terms.build import absolute, eq, forall, implies, point
from symlt.terms.term import Term, lam, make, num, substitute


class Rule:
    """For one function, on the pieces [x, y] of the range from `low` to `high`."""

    def __init__(self, ctx: Context, function: Term, low: fmpq, high: fmpq, order: int) -> None:
        self.ctx, self.function, self.a, self.b = ctx, function, num(low), num(high)
        self.t, self.x, self.y, self.r = t, x, y, _ = [ctx.fresh(name, function) for name in ("t", "x·", "y·", "r·")]
        self.f = Derivatives(ctx, function(t), t)
        self.m = m = self.f.reach(order) // 2
        self.kernel = ((t - (x + y) / 2) ** 2 - ((y - x) / 2) ** 2) ** m
        self.rate = self.kernel * self.f.found[2 * m]
        weights = [fmpq(math.comb(m, j + 1), math.perm(2 * m, j + 1)) for j in range(m)]
        ends = [[substitute(f, {t: end}) for end in (x, y)] for f in self.f.found[:m]]
        terms = [num(weights[j]) * (y - x) ** (j + 1) * (u + (-1) ** j * v) for j, (u, v) in enumerate(ends)]
        self.estimate = total(terms)

    def area(self, end: Term) -> Term:
        return make("integral", self.function, point(self.a), point(end))

    def piece(self, low: fmpq, high: fmpq) -> Piece:
        at = {self.t: (low, high), self.x: (low, low), self.y: (high, high)}
        found = box.Evaluator(self.ctx)(self.rate, at)
        if found is None or not abs(found[0]) + abs(found[1]) < 1e200:
            return Piece(-math.inf, low, high, fmpq(0), fmpq(0))
        bound = 2 * outward((abs(found[0]) + abs(found[1]) + 1e-60).upper(), -1, 8)
        return Piece(-float(bound * (high - low)) / factorial(2 * self.m), low, high, fmpq(0), bound)

    def _rising_area(self, inner: Context) -> Theorem | None:
        """G′(t) = f(t). The ends need room on both sides."""
        room = (self.b.value - self.a.value) / 2**100
        left, right = point(num(self.a.value - room)), point(num(self.b.value + room))
        span = Span(self.ctx, left, right, self.function)
        smooth = span.continuous(self.function(span.t), 2)
        order = inner.prove_all(
            [p for x in (self.a, self.t) for p in (before(left, point(x)), before(point(x), right))], 0
        )
        return use("d_integral", span.throughout(smooth), *order, f=self.function) if smooth and order else None

    def _derivative(self) -> Theorem | None:
        """S′(t) = K(t)·f⁽ⁿ⁾(t), where a ≤ t ≤ b."""
        t, n, inner = self.t, 2 * self.m, self.ctx.assuming(self.a <= self.t, self.t <= self.b)
        kernels = Derivatives(self.ctx, self.kernel, t)
        kernels.get(n)
        parts = total([(-1) ** (k + 1) * kernels.found[n - 1 - k] * self.f.found[k] for k in range(n)])
        self.ctx.spend(40 * self.m * sum(map(len, map(polynomial, self.f.found[: n + 1]))))
        general = self.f.along(parts, t, self.rate - factorial(n) * self.function(t))
        rest, area = settled(inner, general, 2), self._rising_area(inner)
        if rest is None or area is None:
            return None
        whole = use("d_add", use("d_scale", area, c=factorial(n)), rest)
        function, _, slope = whole.statement.args
        return transport(make("has_derivative", function, t, self.rate), whole, combine(eq(slope, self.rate)))

    def lemma(self) -> Theorem | None:
        """For all x, y and r, where a ≤ x ≤ y ≤ b and |K·f⁽ⁿ⁾| ≤ r from x to y: the two bounds on G(y) − G(x)."""
        t, x, y, r, a, b = self.t, self.x, self.y, self.r, self.a, self.b
        derivative = self._derivative()
        if derivative is None:
            return None
        ranges, inside = [a <= x, x <= y, y <= b], [x <= t, t <= y]
        (first, order, last), (after, until) = map(rules.assume, ranges), map(rules.assume, inside)
        moved = detach(
            close(derivative, (), [a <= t, t <= b]), combine(a <= t, first, after), combine(t <= b, until, last)
        )
        ends = combine(x <= x), order, order, combine(y <= y)
        mean = use(
            "mean_between", *ends, close(moved, [t], inside), f=derivative.statement.args[0], g=lam(t, self.rate)
        )
        bounded = forall(t, implies(x <= t, implies(t <= y, absolute(self.rate) <= r)))
        error, share = self.area(y) - self.area(x) - self.estimate, fmpq(1, factorial(2 * self.m))

        def bounds(*known: Theorem) -> Theorem:
            small, sides = detach(specialize(rules.assume(bounded), t), *known[:2]), []
            for sign, name in ((1, "le_abs"), (-1, "neg_le_abs")):
                slack = combine(r - sign * self.rate >= 0, small, use(name, x=self.rate))
                whole = scaled_gap(slack, order)
                sides.append(
                    combine(sign * error <= scaled(share, r * (y - x)), (share, whole), (sign * share, known[-1]))
                )
            return conjoin(*sides)

        return close(opened(mean, t, self.f.u, bounds), [x, y, r], [*ranges, bounded])


def by_hermite(ctx: Context, function: Term, low: fmpq, high: fmpq, error: float, bits: int) -> Bounds | None:
    rule = Rule(ctx, function, low, high, 6 if bits < 28 else 8)
    pieces = subdivided(rule.piece, low, high, error) if rule.m > 1 else None
    lemma = pieces and rule.lemma()
    if not pieces or not lemma:
        return None
    steps, estimates, margin = [], [], fmpq(0)
    for _, start, stop, _, bound in pieces:
        ctx.spend(150 + 5 * len(polynomial(rule.estimate)))
        x, y, inside = num(start), num(stop), box.within(rule.t, start, stop)
        small = box.enclosed(absolute(substitute(rule.rate, {rule.x: x, rule.y: y})) <= num(bound), {rule.t: inside})
        order = [combine(p) for p in (rule.a <= x, x <= y, y <= rule.b)]
        bounded = close(small, [rule.t], [end.statement for end in inside])
        steps.append(split(detach(specialize(lemma, x, y, num(bound)), *order, bounded)))
        estimates.append(substitute(rule.estimate, {rule.x: x, rule.y: y}))
        margin += bound * (stop - start) / factorial(2 * rule.m)
    rough = [found for estimate in estimates if (found := enclosed(estimate, [], bits + 20))]
    if len(rough) < len(estimates):
        return None
    least, most = (sum([found.ends[side] for found in rough], fmpq(0)) for side in (0, 1))
    least, most = rounded(least - margin, most + margin, bits + 10)
    nothing = use("integral_value", use("integral_empty", f=function, U=point(rule.a)))
    return Bounds(
        combine(num(least) <= rule.area(rule.b), (-1, nothing), *[b.low for b in rough], *[step[1] for step in steps]),
        combine(rule.area(rule.b) <= num(most), nothing, *[b.high for b in rough], *[step[0] for step in steps]),
    )
