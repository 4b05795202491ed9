"""Rational bounds on the two parts of Euler's integral, cut at a point y.

The parts, divided by yᵃ·e⁻ʸ, satisfy a·R(a) = 1 + y·R(a + 1) and y·T(a) = 1 + (a − 1)·T(a − 1). Those turn rough bounds
far from a into close bounds at a.
"""

import math

from flint import fmpq

from symlt.kernel.theorem import Theorem
from symlt.search.calculus.bounds import Bounds, rounded
from symlt.search.context import Context
from symlt.search.logic import combine, lhs, rhs, split, use
from symlt.terms.build import eq
from symlt.terms.term import num

MAX_TERMS = 1500


def _stepped(step: Theorem, known: Bounds, bits: int) -> Bounds:
    """From p·u = 1 + q·v and bounds on v: bounds on u."""
    (p, u), q = lhs(step).args, rhs(step).args[1].args[0].value
    below, above = known if q > 0 else known[::-1]
    ends = [(1 + q * end) / p.value for end in known.ends]
    low, high = rounded(min(ends), max(ends), bits)
    weight = abs(q) / p.value
    return Bounds(
        combine(num(low) <= u, (weight, below), (-1 / p.value, step)),
        combine(u <= num(high), (weight, above), (1 / p.value, step)),
    )


def _first(stated: Theorem, top: fmpq) -> Bounds:
    low, high = split(stated)
    return Bounds(low, combine(lhs(high) <= num(top), high))


def lower_part(ctx: Context, a: fmpq, y: fmpq, bits: int) -> Bounds | None:
    count, error, size = 0, 0.0, math.log2(float(y))
    while (error > -bits or a + count < y + 1) and count < MAX_TERMS:
        count, error = count + 1, error + size - math.log2(float(a + count))
    if count == MAX_TERMS:
        return None
    ctx.spend(count * (15 + bits // 50))
    positive, top = combine(num(y) > 0), a + count
    known = _first(use("lower_gamma_bounds", positive, combine(num(y) < num(top))), 1 / (top - y))
    for here in (num(a + k) for k in reversed(range(count))):
        step = use("lower_gamma_step", positive, combine(here > 0), combine(eq(num(here.value + 1), here + 1)))
        known = _stepped(step, known, bits + 12)
    return known


def upper_part(ctx: Context, a: fmpq, y: fmpq, bits: int) -> Bounds | None:
    """For a ≤ 1. None if the asymptotic series does not get so close."""
    count, error, size = 0, 0.0, math.log2(int(y.p)) - math.log2(int(y.q))
    while error > -bits:
        count, error = count + 1, error + math.log2(float(count + 1 - a) or 1e-300) - size
        if count > y:
            return None
    ctx.spend(count * (15 + bits // 50))
    positive = combine(num(y) > 0)
    known = _first(use("upper_gamma_bounds", positive, combine(num(a - count) <= 1)), 1 / y)
    for here in (num(a - k) for k in reversed(range(count))):
        known = _stepped(
            use("upper_gamma_step", positive, combine(eq(num(here.value - 1), here - 1))), known, bits + 12
        )
    return known
