"""Minkowski's inequality: c·‖z‖ ≤ Σ cₖ·‖xₖ‖ where c·z ≤ Σ cₖ·xₖ in each entry. For p < 1 all of this is reversed.

The norm is ‖x‖ᵖ = Σ wᵢ·xᵢᵖ. Its tangent plane at z has the slopes sᵢ = (zᵢ/‖z‖)ᵖ⁻¹, so that Σ wᵢ·sᵢ·zᵢ = ‖z‖, and
Σ wᵢ·sᵢ·xᵢ ≤ ‖x‖ by Bernoulli's inequality in each entry. The summands that are not written as norms of as many
entries, such as a number, must be large enough to be the norm of what the others leave of z.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from itertools import product as choices
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import product, total
from symlt.search.context import Context, memo
from symlt.search.logic import (
    Weighted,
    at_values,
    cases,
    close,
    combine,
    conjoin,
    detach,
    lhs,
    reflexive,
    rhs,
    specialize,
    use,
)
from symlt.search.means.jensen import MAX_SUMMANDS, paired
from symlt.search.means.terms import PowerSum, for_any_bases, powers_in
from symlt.search.normal import normal
from symlt.search.order import cancel, times, weakened
from symlt.search.reduction import gap, scaled_gap
from symlt.search.sums.ranges import occurring
from symlt.search.written import factors, summands
from symlt.terms.build import ONE, TWO, ZERO, absolute, eq, ne
from symlt.terms.term import Term, make

MAX_ORDERS = 40  # ways to pair off the entries that are tried


class Norm(NamedTuple):
    """The summand scale·term, where the term is at least the norm of the entries; at most, if p < 1."""

    scale: Term
    term: Term
    entries: Sequence[Term]


def _is_root(ctx: Context, t: Term, p: Term) -> bool:
    return t.op == "pow" and ctx.samples.signs(t.args[1] * p - 1) == {0}


def _with_numbers_raised(ctx: Context, inside: PowerSum) -> PowerSum:
    """With 2³ for 8·1³."""
    for n, (w, x) in enumerate(zip(inside.weights, inside.bases, strict=True)):
        if x is ONE and w.op == inside.exponent.op == "num" and w.value > 0:
            inside.weights[n], inside.bases[n] = ONE, rhs(normal(ctx, w ** (1 / inside.exponent)))
    return inside


def _read(ctx: Context, t: Term) -> tuple[Norm, PowerSum] | None:
    """A summand that is written as a multiple of a norm. Square roots are left to the methods for polynomials."""
    for root in [factor for factor in factors(t) if factor.op == "pow"]:
        exponents = [s.args[1] for s in occurring(("pow",), root.args[0])]
        p = next((p for p in dict.fromkeys(exponents) if p is not TWO and _is_root(ctx, root, p)), None)
        inside = p and powers_in(root.args[0], p)
        if inside and 1 < len(inside.bases) <= MAX_SUMMANDS:
            inside = _with_numbers_raised(ctx, inside)
            sizes = [absolute(x) if -1 in ctx.samples.signs(x) else x for x in inside.bases]
            return Norm(product(other for other in factors(t) if other is not root), root, sizes), inside
    return None


def _ordered(low: Term, high: Term, sign: int) -> Term:
    return low <= high if sign > 0 else high <= low


def _matchings(ctx: Context, z: Norm, shape: PowerSum, others: list[Term], sign: int) -> Iterator[list[Norm]]:
    """The other summands as norms, with their entries in an order that seems to fit those of z."""
    read = [(t, _read(ctx, t)) for t in others]
    fitting = {t: found[0] for t, found in read if found and len(found[0].entries) == len(z.entries)}
    written, rest = [fitting[t] for t in others if t in fitting], [t for t in others if t not in fitting]
    if not written:
        return  # a norm is at most the sum of its entries by Jensen's inequality
    for orders in islice(choices(*[paired(z.entries, x.entries) for x in written]), MAX_ORDERS):
        norms = [x._replace(entries=order) for x, order in zip(written, orders, strict=True)]
        if rest:
            norms.append(Norm(ONE, total(rest), [rhs(normal(ctx, -spare)) for spare in _spare(z, norms)]))
        wanted = [_ordered(ZERO, spare, sign) for spare in _spare(z, norms)]
        wanted += [entry >= 0 for entry in norms[-1].entries]
        wanted += [_ordered(shape.of(x.entries), x.term**shape.exponent, sign) for x in norms if sign > 0]
        if not any(map(ctx.samples.refute, wanted)):
            yield norms


def _spare(z: Norm, norms: list[Norm]) -> list[Term]:
    """Σ cₖ·xₖ − c·z, by entries."""
    return [total([x.scale * x.entries[n] for x in norms]) - z.scale * entry for n, entry in enumerate(z.entries)]


def _slope(z: Term, size: Term, p: Term) -> Term:
    """It is 0 where z is."""
    return z**p / size**p * size / z


def _tangent(ctx: Context, p: Term, sign: int) -> Theorem | None:
    """For x, z, B, C and q = (z/C)ᵖ: s·z = C·q, and s·x ≤ B·((x/B)ᵖ + (p − 1)·q)/p, where s is the slope.

    B and C are positive. So are x and z if the inequality is reversed; otherwise they may be 0.
    """
    ctx = ctx.only(fact for fact in ctx.facts if fact.statement.free <= p.free)
    y, *names = [ctx.fresh(name, p) for name in ("y·", "x·", "z·", "B·", "C·")]
    x, z, b, c = names
    s, q, ratio = _slope(z, c, p), z**p / c**p, x * c / (z * b)
    goal = make("and", eq(s * z, c * q), _ordered(s * x, b * (x**p / b**p + (p - 1) * q) / p, sign))
    # Bernoulli's inequality is proved most easily for an exponent below 1.
    wanted, ratio = (y ** (1 / p) <= 1 + (y - 1) / p, ratio**p) if sign > 0 else ((y**p - 1) / p <= y - 1, ratio)
    bernoulli = ctx.assuming(y > 0).deepening(wanted, range(4))
    inner = ctx.assuming(*[name > 0 for name in names])
    known = bernoulli and inner.prove_all([ratio > 0, b * q >= 0, goal.args[0]], -1)
    if not (bernoulli and known):
        return None
    slack = scaled_gap(known[1], at_values(bernoulli, {y: ratio}, [(y > 0, known[0])]))
    same = inner.quick(eq(rhs(slack), gap(goal.args[1])))
    found = same and conjoin(known[2], combine(goal.args[1], slack, same))
    if sign < 0:
        return found and close(found, names, [name > 0 for name in names])
    for name, other in ((x, z > 0), (z, x >= 0)):
        at_zero = found and ctx.assuming(eq(ZERO, name), other, b > 0, c > 0).prove(goal, 0)
        found = found and at_zero and cases(use("le_cases", rules.assume(name >= 0)), found, at_zero)
    return found and close(found, names, [x >= 0, z >= 0, b > 0, c > 0])


class Plane:
    """The tangent plane at z, where 0 < ‖z‖ is a fact. `lemma` is that of `_tangent`."""

    def __init__(self, ctx: Context, z: Norm, shape: PowerSum, lemma: Theorem, sign: int) -> None:
        self.ctx, self.z, self.shape, self.lemma, self.sign = ctx, z, shape, lemma, sign
        self.p = shape.exponent
        self.slopes = [w * _slope(entry, z.term, self.p) for w, entry in zip(shape.weights, z.entries, strict=True)]

    def height(self, entries: Sequence[Term]) -> Term:
        return total([s * x for s, x in zip(self.slopes, entries, strict=True)])

    def _power(self, x: Norm, op: str) -> Theorem | None:
        """Σ wᵢ·xᵢᵖ ~ the p-th power of the term"""
        ctx, raised = self.ctx, x.term**self.p
        is_root = _is_root(ctx, x.term, self.p) and not ctx.quick(x.term.args[0] > 0)
        same = for_any_bases(ctx, eq(raised, x.term.args[0]), x.term.args[:1]) if is_root else reflexive(raised)
        found = same and ctx.deepening(make(op, self.shape.of(x.entries), rhs(same)), range(3))
        return same and found and combine(make(op, lhs(found), raised), found, (-1, same))

    def _shares(self, x: Norm, positive: Theorem) -> Theorem | None:
        """Σ wᵢ·xᵢᵖ/‖x‖ᵖ = 1"""
        same, undo = self._power(x, "eq"), use("inverse", use("ne_of_pos", use("pow_pos", positive, y=self.p)))
        return same and combine(eq(lhs(same) / rhs(same), ONE), (1 / rhs(same), same), undo)

    def _each(self, entries: Sequence[Term], bound: Theorem) -> list[tuple[Theorem, Theorem]] | None:
        """The two halves of the lemma for each entry, where B is what `bound` says to be positive."""
        found, op = [], "le" if self.sign > 0 else "lt"
        for x, z in zip(entries, self.z.entries, strict=True):
            known = self.ctx.prove_all([make(op, ZERO, x), make(op, ZERO, z), self.z.term > 0], 0)
            if known is None:
                return None
            both = detach(specialize(self.lemma, x, z, rhs(bound), self.z.term), *known[:2], bound, known[2])
            found.append((use("and_left", both), use("and_right", both)))
        return found

    def _holder(self, x: Norm, shares: Theorem, weights: list[Theorem]) -> Theorem | None:
        """Σ wᵢ·sᵢ·xᵢ ≤ ‖x‖, or the reverse. B is the height on the left, if that is positive; or ‖x‖, in reverse."""
        ctx, p, sign, height = self.ctx, self.p, self.sign, self.height(x.entries)
        size = ctx.prove(x.term >= 0 if sign > 0 else x.term > 0, 0)
        bound = rules.assume(height > 0) if sign > 0 else size
        each, signed = bound and self._each(x.entries, bound), ctx.quick(p > 0 if sign > 0 else ne(p, 0))
        own = size and (self._power(x, "le") if sign > 0 else self._shares(x, size))
        if not (size and bound and each and own and signed):
            return None
        b, undo = rhs(bound), use("inverse", use("ne_of_pos", signed) if sign > 0 else signed)
        slacks: list[Theorem | Weighted] = [scaled_gap(w, order) for w, (_, order) in zip(weights, each, strict=True)]
        slacks += [(sign * b * (p - 1) / p, shares), (sign * b, undo)]
        if sign < 0:
            return combine(x.term <= height, *slacks, (-b / p, own))
        large = use("pow_pos", bound, y=p)
        weight = times(times(bound, use("inverse_pos", signed)), use("inverse_pos", large))
        margin = combine(
            rhs(weight) * (lhs(own) - b**p) >= 0, *slacks, (b / p, use("inverse", use("ne_of_pos", large)))
        )
        above = use("le_of_powers", size, signed, combine(b**p <= rhs(own), cancel(weight, margin), own))
        return cases(use("le_or_lt", x=height, y=0), combine(height <= x.term, size, rules.assume(height <= 0)), above)

    def compared(self, norms: list[Norm], goal: Term) -> Theorem | None:
        """The goal, since the plane touches the norm at z, is monotone, and lies on one side of the norm elsewhere."""
        ctx, z = self.ctx, self.z
        positive = ctx.known[z.term > 0]
        weights = ctx.prove_all([w >= 0 for w in self.shape.weights], 0)
        shares, each = self._shares(z, positive), self._each(z.entries, positive)
        spare = ctx.prove_all([_ordered(ZERO, t, self.sign) for t in _spare(z, norms)], 1)
        if not (weights and shares and each and spare):
            return None
        parts: list[Theorem | Weighted] = [(-self.sign * z.scale * z.term, shares)]
        for weight, entry, (touching, _), order in zip(weights, z.entries, each, spare, strict=True):
            base = ctx.known.get(entry >= 0) or weakened(ctx.known[entry > 0])
            ups = use("pow_nonneg", base, y=self.p), use("inverse_pos", use("pow_pos", positive, y=self.p))
            slope = reduce(times, [weight, *ups, positive, use("inverse_nonneg", base)])
            parts += [scaled_gap(slope, order), (-self.sign * z.scale * rhs(weight), touching)]
        for x in norms:
            scale = ctx.prove(x.scale >= 0, 0)
            holder = scale and self._holder(x, shares, weights)
            if not (scale and holder):
                return None
            parts.append(scaled_gap(scale, holder))
        return combine(goal, *parts)


def _compared(ctx: Context, goal: Term, z: Norm, shape: PowerSum, norms: list[Norm], sign: int) -> Theorem | None:
    lemma = memo(ctx.passing, ("tangent plane", shape.exponent, sign), lambda: _tangent(ctx, shape.exponent, sign))
    found = lemma and Plane(ctx.assuming(z.term > 0), z, shape, lemma, sign).compared(norms, goal)
    if found is None:
        return None
    if sign < 0:
        return (positive := ctx.prove(z.term > 0, 0)) and detach(rules.discharge(z.term > 0, found), positive)
    signs = ctx.prove_all([z.scale >= 0, *[t >= 0 for x in norms for t in (x.scale, x.term)]], 0)
    if signs is None:
        return None
    at_zero = combine(goal, scaled_gap(signs[0], rules.assume(z.term <= 0)), *map(times, signs[1::2], signs[2::2]))
    return cases(use("le_or_lt", x=z.term, y=0), at_zero, found)


def by_duality(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    parts = list(summands(gap(goal))) if goal.op == "le" else []
    for sign in (1, -1) if len(parts) > 2 else ():
        alone, others = ([t for side, t in parts if side == wanted] for wanted in (-sign, sign))
        found = _read(ctx, alone[0]) if len(alone) == 1 else None
        if found is None or ctx.samples.refute(_ordered(ONE, found[1].exponent, sign)):
            continue
        for norms in islice(_matchings(ctx, *found, others, sign), 2):
            if theorem := _compared(ctx, goal, *found, norms, sign):
                return theorem
    return None
