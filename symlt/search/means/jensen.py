"""Jensen's inequality for the logarithm of a sum S = Σ sᵢ: for any weights tᵢ > 0 with sum T,

    T·log(S/T) ≥ Σ tᵢ·log(sᵢ/tᵢ).

With the right weights this is AM-GM, Young, Hölder, Gibbs, the log-sum inequality or the convexity of exp and of
log-sum-exp. The weights are guessed from the goal as written, and chosen by their values at the samples. What is left
may be a divergence of the weights from some others, which the tangent of exp bounds: so come power means and Radon.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice, permutations
from itertools import product as choices
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import atoms, coefficients, operators, product, to_term, total
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.logic import close, combine, detach, restate, rhs, specialize, use
from symlt.search.normal import normal, normal_polynomial
from symlt.search.order import cancel, times
from symlt.search.reduction import gap, scaled_gap
from symlt.search.samples import Point
from symlt.search.signs import sign_of
from symlt.search.splitting import in_normal_form, vanishing
from symlt.search.written import factors, powers, seen_sign, sides, summands
from symlt.terms.build import ONE, ZERO, exp, log
from symlt.terms.term import Term, fresh, make, subterms

MAX_SUMMANDS = 5
MAX_GUESSES = 100
_POINTS = 5


class Logarithm(NamedTuple):
    """The goal has weight·log(Σ parts)."""

    weight: Term
    parts: list[Term]


class Choice(NamedTuple):
    sums: Sequence[Logarithm]  # each with its parts in the order of the weights
    weights: Sequence[Term]
    exact: bool  # nothing is left over at the samples


def _expanded(f: Term, weight: Term = ONE) -> Iterator[tuple[Term, Term]]:
    """Bases b with coefficients c, where f is near enough to Σ c·log(b) for guessing. A variable x is log(exp(x))."""
    p = polynomial(f)
    for atom in atoms(p):
        parts = coefficients(p, atom)
        if len(parts) == 2 and atom.op in ("log", "var"):
            c = weight * to_term(parts[1])
            for base, exponent in powers(atom.args[0]) if atom.args else ():
                yield from _expanded(base.args[0], c * exponent) if base.op == "exp" else [(base, c * exponent)]
            if not atom.args:
                yield exp(atom), c


def _logarithms(f: Term) -> dict[Term, Term]:
    found: dict[Term, Term] = {}
    for base, c in _expanded(f):
        found[base] = found[base] + c if base in found else c
    return found


def _parts(ctx: Context, base: Term) -> list[Term]:
    """The summands that are not 0, if all are positive. A sum that is one factor of a summand is opened too."""
    found = []
    for sign, t in summands(base):
        signs = ctx.samples.signs(t)
        if sign < 0 or -1 in signs:
            return []
        if signs == {0}:
            continue
        inner = [factor for factor in factors(t) if factor.op == "add" and _is_curved(factor)]
        rest = product(factor for factor in factors(t) if factor not in inner)
        found += [rest * part for part in _parts(ctx, inner[0])] or [t] if len(inner) == 1 else [t]
    return found


def _is_algebraic(exponent: Term) -> bool:
    """Whether the polynomial methods take a power with this exponent."""
    value = constant(polynomial(exponent))
    return value is not None and value.q <= 2


def _is_curved(t: Term) -> bool:
    return any(u.op == "exp" or (u.op == "pow" and not _is_algebraic(u.args[1])) for u in subterms(t))


def paired(ours: Sequence[Term], theirs: Sequence[Term]) -> list[tuple[Term, ...]]:
    """The orders of `theirs` in which they share the most variables with `ours`, place by place."""
    orders = list(permutations(theirs)) if len(ours) == len(theirs) else []
    return sorted(orders, key=lambda order: -sum(len(a.free & b.free) for a, b in zip(ours, order, strict=True)))


def _own_weights(part: Term, others: dict[Term, Term]) -> list[Term]:
    """Those that cancel one of its bases against the rest of the goal, and those that it is written with."""
    cancelling = [-others[base] / c for base, c in _logarithms(log(part)).items() if base in others and base.free]
    plain = [factor for factor in factors(part) if not _is_curved(factor)]
    return list(dict.fromkeys([*cancelling[:3], product(plain), *plain[:3], ONE]))


def _balancing(parts: list[Term], of: Logarithm, others: dict[Term, Term]) -> Iterator[Sequence[Term]]:
    """For two summands with a common base: the weights at which its exponent is that of the rest of the goal."""
    first, second = (_logarithms(log(part)) for part in parts)
    for base in [base for base in first if base in second and base.free]:
        wanted = -others.get(base, ZERO) / of.weight
        yield [
            (wanted - second[base]) / (first[base] - second[base]),
            (first[base] - wanted) / (first[base] - second[base]),
        ]


def _gain(of: Logarithm, t: Sequence[float], point: Point) -> tuple[float, float]:
    """What the inequality gives away at a point, and the size of the terms in that."""
    s, c = [evaluator(part)(point) for part in of.parts], evaluator(of.weight)(point)
    if not all(1e-100 < x < 1e100 for x in (*s, *t)):
        return math.nan, math.nan
    mean = sum(b * math.log(a / b) for a, b in zip(s, t, strict=True)) / sum(t)
    return c * (math.log(sum(s) / sum(t)) - mean), abs(c) * (1 + abs(mean))


def _leftovers(ctx: Context, f: Term, sums: Sequence[Logarithm], weights: Sequence[Term]) -> list[float]:
    """What is left of f at some samples, as a share of its terms. Empty unless that and the weights are positive."""
    found = []
    for point in ctx.samples.points(f)[:12]:
        ctx.spend(2 * len(sums))
        value, t = evaluator(f)(point), [evaluator(weight)(point) for weight in weights]
        gain, size = map(sum, zip(*[_gain(of, t, point) for of in sums], strict=True))
        left = (value - gain) / (abs(value) + size + 1e-100)
        if left < -1e-9 or any(x < 0 for x in t):
            return []
        found += [left] if left == left else []
        if len(found) == _POINTS and max(found) < 1e-9:
            break
    return found


def _choice(ctx: Context, f: Term) -> Choice | None:
    present = _logarithms(f)
    sums = [Logarithm(c, parts) for base, c in present.items() if base.op == "add" and (parts := _parts(ctx, base))]
    sums = [of for of in sums if 1 < len(of.parts) <= MAX_SUMMANDS and any(part.free for part in of.parts)]
    positive = [of for of in sums if seen_sign(ctx, of.weight) > 0]
    for other in [of for of in sums if of not in positive] if len(positive) > 1 else ():  # as in Hölder's inequality
        alike = [Logarithm(c, list(order)) for c, parts in positive for order in paired(other.parts, parts)[:1]]
        if alike and (left := _leftovers(ctx, f, alike, other.parts)) and max(left) < 1e-9:
            return Choice(alike, other.parts, exact=True)
    inexact = None
    for of in positive[:3]:
        borrowed = [order for other in sums if other is not of for order in paired(of.parts, other.parts)[:2]]
        bases = [product(base for base, c in _logarithms(log(part)).items() if c.free) for part in of.parts]
        borrowed += [tuple(bases)] if ONE not in bases else []
        own = choices(*[_own_weights(part, present) for part in of.parts])
        balancing = _balancing(of.parts, of, present) if len(of.parts) == 2 else ()
        for weights in (*borrowed, *islice(own, MAX_GUESSES), *balancing):
            left = _leftovers(ctx, f, [of], weights)
            if left and max(left) < 1e-9:
                return Choice([of], weights, exact=True)
            curved = any(all(_is_curved(s) or not s.free for s in terms) for terms in (of.parts, weights))
            if left and curved and inexact is None and weights in borrowed:
                inexact = Choice([of], weights, exact=False)
    return inexact


@cache
def _one_term() -> Theorem:
    """For positive s, t, S and T: t·(log s − log t − log S + log T) ≤ s·T/S − t."""
    names = s, t, whole, count = [fresh(name) for name in "stST"]
    given = [rules.assume(x > 0) for x in names]
    top, bottom = use("mul_pos", given[0], given[3]), use("mul_pos", given[1], given[2])
    down = use("inverse_pos", bottom)
    tangent = use("log_tangent", use("mul_pos", top, down))
    split = [use("log_mul", top, down), use("log_mul", given[0], given[3]), use("log_inverse", bottom)]
    ratio = log(s) - log(t) - log(whole) + log(count)
    slack = s * count * (1 / (t * whole)) - 1 - ratio
    below = combine(slack >= 0, tangent, *[(-1, e) for e in split], use("log_mul", given[1], given[2]))
    scaled = times(given[1], below)
    undo = use("inverse", use("ne_of_pos", given[1]))
    apart = use("inverse_mul", x=t, y=whole)
    bound = combine(t * ratio <= s * count / whole - t, scaled, (s * count * t, apart), (s * count / whole, undo))
    return close(bound, names, [x > 0 for x in names])


def _jensen(parts: Sequence[Theorem], weights: Sequence[Theorem]) -> Theorem:
    """0 ≤ Σ tᵢ·(log S − log T − log sᵢ + log tᵢ), from 0 < sᵢ and 0 < tᵢ."""
    whole, count = (combine(total([rhs(p) for p in terms]) > 0, *terms) for terms in (parts, weights))
    bounds = [
        detach(specialize(_one_term(), *map(rhs, given)), *given)
        for given in [(s, t, whole, count) for s, t in zip(parts, weights, strict=True)]
    ]
    gain = -total([bound.statement.args[0] for bound in bounds])
    return combine(gain >= 0, *bounds, (rhs(count), use("inverse", use("ne_of_pos", whole))))


def _rate(ctx: Context, share: Term, count: Term) -> Term:
    """k, where the share is k·log(t/(T·u))."""
    top = max(atoms(normal_polynomial(ctx, log(count))), key=lambda atom: (len(atom.free), atom.depth))
    return -to_term(coefficients(normal_polynomial(ctx, share), top)[-1])


def _divergence(ctx: Context, weights: Sequence[Theorem], shares: Sequence[Term], k: Term) -> list[Theorem] | None:
    """0 ≤ tᵢ·(Lᵢ − k·(1 − exp(−Lᵢ/k))), for k > 0"""
    positive = ctx.prove(k > 0, 0)
    tangents = [use("exp_tangent", x=rhs(normal(ctx, -share / k))) for share in shares]
    if positive is None:
        return None
    return [scaled_gap(use("mul_pos", t, positive), tangent) for t, tangent in zip(weights, tangents, strict=True)]


def _entropy(ctx: Context, weights: Sequence[Theorem], k: Term) -> list[Theorem] | None:
    """0 ≤ −k·tᵢ·log(T/tᵢ), for k ≤ 0"""
    count, sign = total([rhs(t) for t in weights]), ctx.prove(-k >= 0, 0)
    below = [use("log_le", t, combine(rhs(t) <= count, *weights[:n], *weights[n + 1 :])) for n, t in enumerate(weights)]
    return [scaled_gap(sign, scaled_gap(t, bound)) for t, bound in zip(weights, below, strict=True)] if sign else None


def _signed(
    ctx: Context, goal: Term, f: Term, choice: Choice, conclude: Callable[[Theorem], Theorem], *also: Term
) -> Theorem | None:
    """The goal, which `conclude` makes of 0 ~ f where the terms `also` are positive."""
    weights, count = choice.weights, total(choice.weights)
    needed = [*weights, *[part for of in choice.sums for part in of.parts], *also]
    if either := vanishing(ctx, needed):
        return by_either(ctx, either, goal, 1)
    given = ctx.prove_all([t > 0 for t in needed], 1)
    scales = ctx.prove_all([of.weight >= 0 for of in choice.sums], 1)
    if given is None or scales is None:
        return None
    signs, positive = dict(zip(needed, given, strict=True)), given[: len(weights)]
    above = combine(count > 0, *positive)
    wholes = [combine(total(of.parts) > 0, *[signs[part] for part in of.parts]) for of in choice.sums]
    inner = ctx.knowing(*[t for t in (*given, above, *wholes) if not sign_of(ctx, rhs(normal(ctx, rhs(t))))])
    slacks: list[Theorem] | None = []
    if not choice.exact:
        ((c, parts),) = choice.sums
        shares = [
            f - c * (log(total(parts)) - log(count) - log(s) + log(t)) for s, t in zip(parts, weights, strict=True)
        ]
        k = _rate(inner, shares[0], count)
        if seen_sign(ctx, k) > 0 and (either := vanishing(ctx, [k])):
            return by_either(ctx, either, goal, 1)
        slacks = _divergence(inner, positive, shares, k) if seen_sign(ctx, k) > 0 else _entropy(inner, positive, k)
    if slacks is None:
        return None
    for of, scale in zip(choice.sums, scales, strict=True):
        slacks.append(scaled_gap(scale, _jensen([signs[part] for part in of.parts], positive)))
    found = in_normal_form(inner, make(goal.op, ZERO, count * f - total([rhs(slack) for slack in slacks])), 0)
    if found is None:
        return None
    both = combine(make(goal.op, ZERO, count * f), found, *slacks)
    return conclude(cancel(above, both))


def by_jensen(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if any(not ctx.quick(t > 0) for t in subterms(goal) if t.op == "abs" and not t.loose):
        return None  # its cases come first
    if len(goal.free) < 2 or not (_is_curved(goal) or "log" in operators(goal)) or "lam" in operators(goal):
        return None
    if "log" in operators(goal) and (choice := _choice(ctx, gap(goal))):
        return _signed(ctx, goal, gap(goal), choice, partial(restate, goal))
    pair = sides(ctx, goal) if _is_curved(goal) else None
    if pair is None:
        return None
    low, high = pair

    def conclude(signed: Theorem) -> Theorem:
        positive = ctx.prove_all([low > 0, high > 0], 1) or []
        return restate(goal, use(f"{goal.op}_of_logs", *positive, restate(make(goal.op, log(low), log(high)), signed)))

    choice = _choice(ctx, log(high) - log(low))
    return choice and _signed(ctx, goal, log(high) - log(low), choice, conclude, low, high)
