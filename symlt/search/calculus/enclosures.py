"""Closed inequalities about erf, erfc, gamma and integrals, by rational bounds on each that grow ever closer.

Γ(a) is made of the two parts of Euler's integral, cut at some y; erfc(x) is one of them, for a = 1/2 and y = x².
"""

import math
from collections.abc import Callable

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import operators
from symlt.search.calculus.bounds import Bounds, enclosed, renamed
from symlt.search.calculus.euler import lower_part, upper_part
from symlt.search.context import Context, load, memo
from symlt.search.ground import Ground
from symlt.search.logic import at_values, combine, lhs, reflexive, rhs, symmetric, transport, use
from symlt.search.normal import normal
from symlt.search.reduction import from_core, gap, split_signs
from symlt.search.samples import magnitude
from symlt.search.sums.ranges import occurring
from symlt.terms.term import Term, num, replace, subterms

BITS = (4, 8, 12, 16, 20, 24, 48, 96, 192, 400, 800)
_HALF = fmpq(1, 2)
_TINY, _FAR = fmpq(1, 10**200), 3000  # the range of x² in which erfc(x) gets bounds of its own
_TRUSTED, _TRUSTED_INTEGRAL = 1e-7, 1e-13  # a failed attempt at an integral costs as much as a good one
_SPECIAL = ("erfc", "gamma", "integral")


def _formula(ctx: Context, name: str, x: Term) -> Theorem | None:
    """erfc(x) by one part of Euler's integral, where x is positive and its square is rational."""
    square, positive = normal(ctx, x**2), ctx.quick(x > 0)
    return (
        use(name, positive, symmetric(square), reflexive(num(_HALF))) if positive and rhs(square).op == "num" else None
    )


def _erfc_at(ctx: Context, x: Term, bits: int) -> Bounds | None:
    y = rhs(normal(ctx, x**2)).value
    if not _TINY < y < _FAR:
        return None
    name, part = "erfc_by_upper", upper_part(ctx, _HALF, y, bits)
    if part is None:
        bits += int((y * 3 / 2).ceil())  # what the subtraction from 1 loses
        name, part = "erfc_by_lower", lower_part(ctx, _HALF, y, bits)
    formula = part and _formula(ctx, name, x)
    return renamed(enclosed(rhs(formula), [part], bits), formula) if part and formula else None


def _erfc(ctx: Context, t: Term, bits: int) -> Bounds | None:
    x = t.args[0]
    if rhs(normal(ctx, x**2)).op == "num":
        return _erfc_at(ctx, x, bits)
    place = bounds(ctx, x, bits + 8)
    if place is None or not place.ends[0] > 0:
        return None
    high, low = (_erfc_at(ctx, num(end), bits) for end in place.ends)
    if not high or not low:
        return None
    return Bounds(
        combine(lhs(low.low) <= t, low.low, use("erfc_le", place.high)),
        combine(t <= rhs(high.high), high.high, use("erfc_le", place.low)),
    )


def _gamma(ctx: Context, t: Term, bits: int) -> Bounds | None:
    a, y = t.args[0], fmpq(bits * 3 // 4 + 2)
    if a.op != "num" or not 0 < a.value <= 1:
        return None
    lower, upper = lower_part(ctx, a.value, y, bits), upper_part(ctx, a.value, y, 0)
    formula = use("gamma_by_parts", combine(num(y) > 0), combine(a > 0))
    return renamed(enclosed(rhs(formula), [lower, upper], bits), formula) if lower and upper else None


def _special(ctx: Context, t: Term, bits: int) -> Bounds | None:
    way: Callable[[Context, Term, int], Bounds | None]
    way = _erfc if t.op == "erfc" else _gamma if t.op == "gamma" else load("calculus.quadrature:integral_bounds")
    return memo(ctx.lasting, ("bounds", t, bits), lambda: way(ctx, t, bits))


def _parts(ctx: Context, t: Term, bits: int) -> list[Bounds] | None:
    if t.op in _SPECIAL:
        found = _special(ctx, t, bits)
        return found and [found]
    parts = [_parts(ctx, arg, bits) for arg in t.args if any(u.op in _SPECIAL for u in subterms(arg))]
    return None if None in parts else list(dict.fromkeys(b for part in parts for b in part or ()))


def bounds(ctx: Context, t: Term, bits: int) -> Bounds | None:
    inner = _parts(ctx, t, bits)
    return None if inner is None else enclosed(t, inner, bits)


def _far_out(ctx: Context, t: Term, tail: Term) -> Theorem | None:
    """0 < t, where t holds an erfc that is too small for numerals. Its factor exp(−x²) is cancelled instead."""
    formula, v = _formula(ctx, "erfc_by_upper", tail.args[0]), ctx.fresh("v", t)
    if formula is None:
        return None
    factor, part = rhs(formula).args
    wanted = replace(t, {tail: factor * v}) > 0
    for bits in BITS:
        known = upper_part(ctx, _HALF, rhs(normal(ctx, tail.args[0] ** 2)).value, bits)
        if known is None:
            return None
        box = [lhs(known.low) <= v, v <= rhs(known.high)]
        parts = split_signs(ctx, gap(wanted), strict=True)
        found = enclosure(parts.core, {v: known.ends}, 2 * bits + 40)
        if found is None or found[1] < 0:
            return None
        if found[0] > 0:
            core = rules.enclose(parts.core > 0, tuple(map(rules.assume, box)), 2 * bits + 40)
            signed = at_values(from_core(wanted, parts, core), {v: part}, zip(box, known, strict=True))
            return transport(t > 0, signed, symmetric(formula))
    return None


def _precisions(t: Term) -> list[int]:
    """Those that may show 0 < t, to judge by floats."""
    share = evaluator(t)({}) / (magnitude(t, {}) or 1.0)
    if not abs(share) > (_TRUSTED if "integral" not in operators(t) else _TRUSTED_INTEGRAL):
        return list(BITS)
    least = 2 - math.floor(math.log2(abs(share)))
    return [least, *[bits for bits in BITS if bits > least + 1]] if share > 0 or "integral" not in operators(t) else []


def by_enclosures(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for an inequality whose normal form has no variables."""
    form = normal(ctx, gap(goal))
    if rhs(form).free or not any(t.op in _SPECIAL for t in subterms(rhs(form))):
        return None
    for tail in occurring(("erfc",), rhs(form)):
        if (square := rhs(normal(ctx, tail.args[0] ** 2))).op == "num" and square.value >= _FAR:
            far = _far_out(ctx, rhs(form), tail)
            return far and combine(goal, far, (-1, form))
    plain = Ground(ctx, ctx.quick).value(rhs(form))
    t = rhs(plain)
    for bits in _precisions(t):
        inner = _parts(ctx, t, bits)
        found = inner and enclosure(t, {b.term: b.ends for b in inner}, 2 * bits + 40)
        if inner is None or (found and found[1] < 0):
            return None
        if found and found[0] > 0:
            signed = rules.enclose(t > 0, tuple(theorem for b in inner for theorem in b), 2 * bits + 40)
            return combine(goal, signed, (-1, plain), (-1, form))
    return None
