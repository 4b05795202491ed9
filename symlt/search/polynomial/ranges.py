"""Rational bounds on atoms and on their sums, from the bounds among the facts. Either end may be missing."""

from math import prod
from typing import NamedTuple

from flint import arb, fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.polynomial import Polynomial, add_to, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, monomial_term, scale
from symlt.search.context import Context
from symlt.search.hypotheses import hypotheses
from symlt.search.lemmas import RISING
from symlt.search.logic import combine, restate, rhs, split, use
from symlt.search.normal import normal
from symlt.search.polynomial.cone import relation, summed
from symlt.search.polynomial.orthant import by_orthant
from symlt.search.polynomial.system import System
from symlt.search.rows import Row
from symlt.search.signs import sign_of
from symlt.terms.build import ONE, ZERO
from symlt.terms.term import Term, make, num

BITS = 40  # of a bound that has to be rounded
_LARGEST = 10**60


class End(NamedTuple):
    """The row is t − value for a lower end of t, and value − t for an upper one."""

    value: fmpq
    row: Row


Range = tuple[End | None, End | None]


def outward(x: arb, side: int, bits: int = BITS) -> fmpq:
    """A short number a little below x if `side` is 1, and a little above it if −1."""
    mantissa, exponent = x.mid().man_exp()
    unit = fmpq(2) ** max(int(exponent) + mantissa.bit_length() - bits, -200)
    return ((x.mid().fmpq() / unit).floor() + (-1 if side > 0 else 2)) * unit if abs(x) > unit else -2 * side * unit


def _slack(p: Polynomial, side: int, value: fmpq) -> Polynomial:
    return scale(add_to(dict(p), {(): -value}), side)


def comparison(t: Term, side: int, value: fmpq) -> Term:
    return num(value) <= t if side > 0 else t <= num(value)


def end_of(ctx: Context, p: Polynomial, side: int) -> End | None:
    """A lower (1) or upper (−1) bound, from one on each monomial."""
    value, parts = p.get((), fmpq(0)), []
    for monomial, c in p.items():
        if monomial:
            end = atom_range(ctx, monomial_term(monomial))[(side > 0) != (c > 0)]
            if end is None:
                return None
            value += c * end.value
            parts.append((abs(c), end.row))
    return End(value, summed(_slack(p, side, value), "le", parts))


def _stated(ctx: Context, t: Term, side: int) -> list[End]:
    """From each fact that compares a multiple of t with something bounded."""
    p = polynomial(t)
    (monomial,) = p
    found = []
    for row in dict.fromkeys(row for hypothesis in hypotheses(ctx) for row in (hypothesis.normal, hypothesis.core)):
        c = row.p.get(monomial)
        if c and (c * side > 0 or row.op == "eq"):
            rest = {m: -d / c for m, d in row.p.items() if m != monomial}
            if end := end_of(ctx, rest, side):
                parts = [(side / c, row), (fmpq(1), end.row)]
                found.append(End(end.value, summed(_slack(p, side, end.value), "le", parts)))
    return found


def _enclosed(t: Term, side: int, ranges: dict[Term, tuple[End, End]]) -> End | None:
    found = enclosure(t, {x: (low.value, high.value) for x, (low, high) in ranges.items()}, 64)
    if found is None or not abs(found[side < 0]) < _LARGEST:
        return None
    value = outward(found[side < 0], side)

    def prove() -> Theorem:
        bounds = [
            restate(comparison(x, s, end.value), end.row.theorem)
            for x, ends in ranges.items()
            for s, end in zip((1, -1), ends, strict=True)
        ]
        return rules.enclose(comparison(t, side, value), tuple(bounds), 80)

    return End(value, Row(_slack(polynomial(t), side, value), "le", prove))


def _constant_end(ctx: Context, t: Term, side: int) -> End | None:
    x = t.args[0].value
    if x in (0, 1) or (t.op == "sqrt" and x > 0 and (x.p * x.q).is_square()):
        form = normal(ctx, t)
        if rhs(form).op == "num":
            value = rhs(form).value
            return End(value, summed(_slack(polynomial(t), side, value), "le", [(-side, Row.of(form))]))
    return _enclosed(t, side, {})


def _through_rising(ctx: Context, t: Term, side: int) -> End | None:
    x = t.args[0]
    inner = end_of(ctx, polynomial(x), side)
    outer = inner and _constant_end(ctx, make(t.op, num(inner.value)), side)
    if not inner or not outer:
        return None
    positive = ctx.prove_all([(num(inner.value) if side > 0 else x) > 0] if t.op == "log" else [], -1)
    if positive is None:
        return None

    def prove() -> Theorem:
        rises = use(f"{t.op}_le", *positive, restate(comparison(x, side, inner.value), inner.row.theorem))
        return combine(comparison(t, side, outer.value), rises, outer.row.theorem)

    return End(outer.value, Row(_slack(polynomial(t), side, outer.value), "le", prove))


def _below_product(ctx: Context, t: Term) -> End | None:
    """The product of the lower ends, if none is negative."""
    (monomial,) = polynomial(t)
    ends = [atom_range(ctx, atom)[0] for atom in monomial] if len(monomial) > 1 else [None]
    known = [end for end in ends if end and end.value >= 0]
    if len(known) < len(ends):
        return None
    value = prod([end.value for end in known], start=fmpq(1))
    row = by_orthant(System(ctx.search, [end.row for end in known], ()), _slack(polynomial(t), 1, value), False)
    return End(value, row) if row else None


def _above_inverse(ctx: Context, t: Term) -> End | None:
    x = t.args[1]
    low = end_of(ctx, polynomial(x), 1)
    if low is None or low.value <= 0:
        return None

    def prove() -> Theorem:
        least = restate(num(low.value) <= x, low.row.theorem)
        return use("div_le_div", combine(ONE <= ONE), least, combine(ZERO <= ONE), combine(num(low.value) > ZERO))

    return End(1 / low.value, Row(_slack(polynomial(t), -1, 1 / low.value), "le", prove))


def _by_shape(ctx: Context, t: Term, side: int) -> End | None:
    if not t.free:
        return _enclosed(t, side, {})
    if t.op in RISING:
        return _through_rising(ctx, t, side)
    if t.op not in ("mul", "pow", "div", "sin", "cos", "abs"):
        return None
    ranges = {}
    for atom in atoms(*map(polynomial, t.args)):
        low, high = atom_range(ctx, atom)
        if low and high:
            ranges[atom] = low, high
    found = _enclosed(t, side, ranges)
    if found is None and t.op in ("mul", "pow") and side > 0:
        return _below_product(ctx, t)
    if found is None and t.op == "div" and side < 0:
        return _above_inverse(ctx, t)
    if t.op in ("sin", "cos") and (found is None or abs(found.value) > 1):
        return End(fmpq(-side), Row.of(split(use(f"{t.op}_bounds", x=t.args[0]))[side < 0]))
    return found


def _end(ctx: Context, t: Term, side: int) -> End | None:
    ctx.spend(5)
    found = [*_stated(ctx, t, side), _by_shape(ctx, t, side)]
    sign = sign_of(ctx, t)
    if sign and sign.sign == side:
        found.append(End(fmpq(0), Row(scale(polynomial(t), side), relation(sign.strict), lambda: sign.theorem)))
    return max(filter(None, found), key=lambda end: side * end.value, default=None)


def _range(ctx: Context, t: Term) -> Range:
    ctx.active.add(("range", t))
    try:
        return _end(ctx, t, 1), _end(ctx, t, -1)
    finally:
        ctx.active.discard(("range", t))


def atom_range(ctx: Context, t: Term) -> Range:
    """The range of an atom or a product of atoms."""
    ctx.search.misses += 1  # more facts may narrow it
    if ("range", t) in ctx.active:
        return None, None
    if ("range", t) not in ctx.passing:
        found = _range(ctx, t)
        if any(isinstance(name, tuple) and name[0] == "range" for name in ctx.active) and None in found:
            return found  # it may have been cut short by a cycle
        ctx.passing["range", t] = found
    result: Range = ctx.passing["range", t]
    return result
