"""Whether a series converges: by its value, by the ratio test, by alternation or by comparison.

Rates and constants are guessed from the terms in floats, and then proved from some index on.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.balls import estimate
from symlt.search.algebra import operators, tidy
from symlt.search.context import Context
from symlt.search.logic import combine, rhs, split, use
from symlt.search.normal import normal
from symlt.search.sums.differences import shape
from symlt.search.sums.indices import index
from symlt.search.sums.known import assembled, monomials, scaled, value_of
from symlt.search.sums.ranges import apply
from symlt.terms.build import ONE, ZERO, absolute, integer, log, negated
from symlt.terms.term import Term, lam, make, num

_LATE = 8  # the index from which the terms are compared
_FAR = 4096
_POWERS = tuple(map(fmpq, ("2", "3/2", "5/4", "9/8", "101/100", "1001/1000")))


class Tail(NamedTuple):
    """`prove`, given a depth, shows that the series is summable and within `radius` of `middle`."""

    middle: Term
    radius: Term
    prove: Callable[[int], Theorem | None]


def _size(t: Term) -> float:
    """log |t| for a term without variables; nan if it has no value."""
    value = estimate(t)
    return math.nan if value is None else -math.inf if value == 0 else float(abs(value).log().mid())


def _from(t: Term, start: Term | int) -> Term:
    return make("series", t.args[0], tidy(start))


def geometric_tail(ctx: Context, t: Term) -> Tail | None:
    """The ratio of the terms stays below a number, or below the first ratio."""
    f, low = t.args
    if t.free:
        q = rhs(normal(ctx, absolute(f(low + 1)) / absolute(f(low))))
        later = [absolute(f(low + n + 1)) <= q * absolute(f(low + n)) for n in (1, 5)]
        if "app" in operators(t) or any(map(ctx.samples.refute, [q < 1, *later])):
            return None
    else:
        ctx.spend(60)
        gains = [_size(f(low + n + 1)) - _size(f(low + n)) for n in (0, 1, 2, 5, 20, 200, _FAR)]
        last = _size(f(low + _FAR**2 + 1)) - _size(f(low + _FAR**2))  # a high power of k falls as fast, at first
        if not all(gain < -1e-3 for gain in gains) or last > -1e-3:
            return None
        q = num(_rounded_up(math.exp(max(gains))))

    def prove(depth: int) -> Theorem | None:
        at, known = index(ctx, t), ctx.prove_all([integer(low), q < 1], depth)
        each = known and at.throughout(absolute(f(at.k + 1)) <= q * absolute(f(at.k)), depth)
        return apply("series_ratio", t, *known, each) if known and each else None

    return Tail(ZERO, absolute(f(low)) / (1 - q), prove)


def _rounded_up(ratio: float) -> fmpq:
    """A simple fraction between a ratio and 1."""
    unit = 4 ** math.ceil(math.log(8 / (1 - ratio), 4))
    return fmpq(math.floor(ratio * unit + 1.5), unit)


def alternating_tail(ctx: Context, t: Term) -> Tail | None:
    f, low = t.args
    if not any(ctx.samples.signs(f(low + n) * f(low + n + 1)) == {-1} for n in (0, 1)):
        return None

    def prove(depth: int) -> Theorem | None:
        at, whole = index(ctx, t), ctx.quick(integer(low))
        here, following = f(at.k), f(at.k + 1)
        each = at.throughout(make("and", here * following <= 0, absolute(following) <= absolute(here)), depth)
        if not (each and whole):
            return None
        for m in map(num, (2, 4)):  # the terms tend to 0, since a power of them is summable
            if small := comparable(ctx, make("series", lam(at.k, here**m), low), depth):
                return apply("series_alternating", t, whole, each, rules.literal(integer(m)), combine(m >= 1), small)
        return None

    return Tail(f(low) / 2, absolute(f(low)) / 2, prove)


def _constant(f: Term, g: Term) -> Term | None:
    """A number c for which |f| ≤ c·g seems to hold from `_LATE` on."""
    if f.free or g.free:
        return None
    excess = [_size(f(n)) - _size(g(n)) for n in (_LATE, _LATE + 1, 12, 30, 100, 1000, _FAR, 10**8, 10**60)]
    excess = [value for value in excess if value == value]
    if len(excess) < 6 or not -math.inf < max(excess) < 200 or excess[-1] > max(excess[:-1]) + 0.1:
        return None
    return num(fmpq(2) ** math.ceil(max(excess) / math.log(2) + 0.3))


def _majorants(ctx: Context, t: Term, k: Term, depth: int) -> Iterator[Theorem]:
    """Summable series of positive terms, which may dominate those of `t`."""
    body, late = t.args[0](k), num(_LATE)
    p = polynomial(body)
    degree, geometric, ratio, others = shape(ctx, next(iter(p)) if len(p) == 1 else (body,), k)
    if geometric is not ONE and any("factorial" in operators(atom) for atom in others):
        yield split(use("exp_power_series", x=2**degree * absolute(ratio)))[0]
    if geometric is not ONE and (inside := ctx.prove(absolute(absolute(ratio)) < 1, depth)):
        for m in (degree, degree + 2) if others else (degree,):
            yield use("summable_geometric", inside, a=late, m=m)
    exponents = [-s.args[0] / log(k) for s in others if s.op == "exp"]
    exponents += [s.args[1].args[0] / log(k) for s in others if s.op == "div" and s.args[1].op == "exp"]
    rate = rhs(normal(ctx, sum(exponents, ZERO) + others.count(ONE / k) - degree))
    if rate.free and k not in rate.free and (above := ctx.prove(rate > 1, depth)):
        yield use("summable_power", above, a=late, c=1)
    slow = ("summable_log_power", _POWERS[:3] if "log" in operators(body) else ())
    for name, powers in (("summable_power", _POWERS[:4]), slow, ("summable_power", _POWERS[4:])):
        yield from (use(name, combine(num(exponent) > 1), a=late, c=1) for exponent in powers)


def _dominated(ctx: Context, t: Term, depth: int) -> Theorem | None:
    late = _from(t, _LATE)
    at, tries = index(ctx, late), 0
    known = [fact for fact in ctx.facts if fact.statement.op == "summable"]
    for majorant in (*known, *(_majorants(at.ctx, t, at.k, depth) if "app" not in operators(t) else ())):
        if majorant.hypotheses & set(at.guards):
            continue
        start = t.args[1] if majorant in known else late.args[1]
        here, g = index(ctx, _from(t, start)) if majorant in known else at, majorant.statement.args[0]
        c = _constant(t.args[0], g) if not (t.args[0].free or g.free) else ONE
        wanted = c and absolute(t.args[0](here.k)) <= c * g(here.k)
        if not c or not wanted or (t.free and here.ctx.samples.refute(wanted)):
            continue
        larger = make("series", lam(here.k, c * g(here.k)), tidy(start))
        bound = scaled(ctx, larger, c, use("summable_from", majorant, b=tidy(start)))
        if bound and (each := here.throughout(wanted, depth)):
            return use("summable_dominated", each, split(bound)[0], f=t.args[0])
        if (tries := tries + 1) >= 2:
            break
    return None


def _whole(ctx: Context, t: Term, depth: int) -> Theorem | None:
    """Without taking the terms apart."""
    found = ctx.known.get(make("summable", *t.args))
    for start in (_LATE, 8 * _LATE) if not found and not t.args[0].free else ():
        if tail := geometric_tail(ctx, _from(t, start)):
            found = (theorem := tail.prove(depth)) and split(theorem)[0]
            break
    found = found or _dominated(ctx, t, depth)
    for plan in (geometric_tail, alternating_tail) if t.args[0].free else (alternating_tail,):
        if not found and (tail := plan(ctx, _from(t, _LATE))) and (theorem := tail.prove(depth)):
            found = split(theorem)[0]
    return found and use("summable_from", found, b=t.args[1])


def _geometric(ctx: Context, t: Term, depth: int) -> Theorem | None:
    """The terms are kᵐ·rᵏ."""
    at = index(ctx, t)
    degree, geometric, ratio, others = shape(at.ctx, next(iter(polynomial(t.args[0](at.k)))), at.k)
    inside = ctx.prove(absolute(ratio) < 1, max(depth, 1)) if geometric is not ONE and not others else None
    found = inside and scaled(ctx, t, ONE, use("summable_geometric", inside, a=t.args[1], m=degree))
    return found and split(found)[0]


def comparable(ctx: Context, t: Term, depth: int) -> Theorem | None:
    """That a series is summable, without its value."""
    late, parts = _from(t, _LATE), []
    pieces = monomials(ctx, late)
    for c, part in pieces if len(pieces) <= 8 else ():
        found = _geometric(ctx, part, depth) or _whole(ctx, part, depth)
        if found is None:
            break
        parts.append((c, found))
    whole = assembled(ctx, late, parts) if parts and len(parts) == len(pieces) else None
    if whole:
        return use("summable_from", split(whole)[0], b=t.args[1])
    return _whole(ctx, t, depth) if len(pieces) > 1 or "app" in operators(t) else None


def summability(ctx: Context, t: Term, depth: int) -> Theorem | None:
    return ctx.prove(make("summable", *t.args), depth)


def by_convergence(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    t = make("series", *goal.args)
    for fact in ctx.facts:
        if fact.statement.op == "summable" and fact.statement.args[0] is t.args[0]:
            return use("summable_from", fact, b=t.args[1])
    value = value_of(ctx, t, depth)
    return split(value)[0] if value else comparable(ctx, t, depth)


def by_divergence(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The terms stay away from 0, or are no smaller than c/k or c/(k·log k)."""
    claim = negated(goal)
    if claim is None or claim.op != "summable" or claim.args[0].free:
        return None
    f, low = claim.args
    at = index(ctx, make("series", f, num(_LATE)))
    k, body = at.k, f(at.k)
    sign = -1 if estimate(f(_FAR) < 0) else 1
    for weight in (ONE, k, k * log(k)):
        c = _constant(lam(k, 1 / weight), f)
        if c is None:
            continue
        if weight is ONE:
            each = at.throughout(c * absolute(body) >= 1, depth)
            found = each and use("diverges", each, a=_LATE, b=low, c=c, f=f)
        else:
            c = num(sign * c.value)
            each = at.throughout(make("or", c * k * body >= 1, c * k * log(k) * body >= 1), depth)
            found = each and use("diverges_slowly", each, a=_LATE, b=low, c=c, f=f)
        if found:
            return found
    return None
