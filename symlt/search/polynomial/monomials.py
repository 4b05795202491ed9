"""Multiplicative reasoning: rows of two terms, L ≥ R ≥ 0, are linear in the logarithms of their atoms.

Linear programming finds the powers to which to raise them so that their product is a power of the goal. The signs of
atoms are read off such rows first, and so are the zeros of powers.
"""

from collections.abc import Iterator
from math import lcm, log
from typing import Any, NamedTuple

from flint import fmpq

from symlt.kernel.polynomial import Monomial, Polynomial, add_to, multiply
from symlt.search.algebra import factor, monomial_of, quotient, scale, subtract, to_term, total_degree
from symlt.search.logic import restate, use
from symlt.search.polynomial.cone import (
    Part,
    added,
    by_powers,
    by_refuting,
    cancelled,
    inequalities,
    product,
    raised,
    relation,
    summed,
)
from symlt.search.polynomial.system import System
from symlt.search.rows import Row
from symlt.search.simplex import nonnegative_solution
from symlt.terms.build import ZERO

MAX_POWER = 60
_ONE = fmpq(1)


def _signs_from(system: System, row: Row) -> Iterator[Row]:
    """Where every other term of a row is plainly ≤ 0, the last is ≥ 0; and so is an atom of it, if the rest is."""
    for monomial, c in row.p.items():
        rest = system.evident({m: -d for m, d in row.p.items() if m != monomial}, False) if len(monomial) > 1 else None
        if rest is None:
            continue
        whole = summed({monomial: c}, relation("lt" in (row.op, rest.op)), [(1, row), (1, rest)])
        for x in dict.fromkeys(monomial):
            known, weight = system.sign((x,)), system.sign(quotient(monomial, (x,)) or ())
            if weight and "lt" in (weight.op, whole.op) and not (known and whole.op in (known.op, "le")):
                yield cancelled({(x,): c * next(iter(weight.p.values()))}, weight, whole)


def _vanishing(system: System, row: Row) -> Iterator[Row]:
    """f = 0, where c·fⁿ = 0, or where −c·f² ≥ 0."""
    if row.op == "lt" or total_degree(row.p) < 2 or (row.op == "le" and system.evident(row.p, False)):
        return
    content, factors = (
        factor(row.p) if row.op == "eq" or all(c < 0 for m, c in row.p.items() if system.sign(m)) else (_ONE, [])
    )
    if len(factors) != 1 or factors[0][1] < 2 or (row.op == "le" and (content > 0 or factors[0][1] % 2)):
        return
    (f, n), weight = factors[0], -1 / content

    def side(q: Polynomial) -> Row | None:
        def refute(denial: Row) -> list[Part]:
            sign = 1 if denial.p == f else (-1) ** n
            return [(1, product([denial] * n)), (sign * weight, row)]

        return by_refuting(q, False, refute)

    above, below = side(f), side(scale(f, -1))
    if above and below:
        t = to_term(f)
        yield Row(
            f,
            "eq",
            lambda: use("le_antisymmetric", restate(t >= ZERO, above.theorem), restate(t <= ZERO, below.theorem)),
        )


def with_zeros(system: System) -> System:
    found = {row: zero for row in system.rows if len(row.p) <= 20 for zero in _vanishing(system, row)}
    return system.changed([found.get(row, row) for row in system.rows]) if found else system


def with_signs(system: System) -> System:
    """The system with the signs of atoms that its products give away."""
    for _ in system.atoms:
        found = [sign for row in system.rows if len(row.p) <= 4 for sign in _signs_from(system, row)]
        if not found:
            break
        system = system.extended(*found)
    return system


class _Ratio(NamedTuple):
    """`excess` is a monomial less the monomial `low`."""

    excess: Row
    low: Row

    @property
    def high(self) -> Row:
        return added((1, self.excess), (1, self.low))

    def times(self, other: "_Ratio") -> "_Ratio":
        excess = added((1, product([self.excess, other.high])), (1, product([self.low, other.excess])))
        return _Ratio(excess, product([self.low, other.low]))

    def power(self, n: int) -> "_Ratio":
        if n == 1:
            return self
        half = self.power(n // 2)
        return half.times(half).times(self) if n % 2 else half.times(half)


def _logarithm(c: fmpq) -> fmpq:
    """Nearly; but additive, so that equal products get equal values."""
    parts = [(factor, sign * n) for whole, sign in ((c.p, 1), (c.q, -1)) for factor, n in whole.factor_smooth(16)]
    return fmpq(sum(int(n) * round(log(int(factor)) * 2**30) for factor, n in parts), 2**30)


def _sides(system: System, p: Polynomial) -> tuple[Polynomial, Row] | None:
    """L and the row R, where p = L − R."""
    for monomial, c in p.items() if len(p) == 2 else ():
        if low := system.evident({monomial: -c}, False):
            return add_to(dict(p), low.p), low
    return None


def _exponents(high: Polynomial, low: Polynomial) -> dict[Any, fmpq]:
    ((above, a),), ((below, b),) = high.items(), low.items()
    found: dict[Any, fmpq] = {x: fmpq(above.count(x) - below.count(x)) for x in above + below}
    return {name: n for name, n in (found | {(): _logarithm(abs(a / b))}).items() if n}


def _cancel(system: System, whole: _Ratio, high: Polynomial, low: Polynomial) -> Row | None:
    """high − low, from a product in which both have been multiplied by one monomial, and the lower one by more."""
    ((top, a),), ((wanted, c),) = whole.high.p.items(), high.items()
    missing: Monomial = tuple([x for x in dict.fromkeys(wanted) for _ in range(wanted.count(x) - top.count(x))])
    common = quotient(monomial_of(top + missing), wanted)
    shared, weight = system.sign(missing), common is not None and system.sign(common)
    if not shared or not weight or weight.op != "lt":
        return None
    ratio = a * shared.p[missing] / (c * next(iter(weight.p.values())))
    scaled = product([whole.excess, shared])
    goal = subtract(high, low)
    slack = system.evident(subtract(multiply(goal, weight.p), scale(scaled.p, 1 / ratio)), False) if ratio > 0 else None
    if slack is None:
        return None
    both = summed(multiply(goal, weight.p), relation("lt" in (scaled.op, slack.op)), [(1 / ratio, scaled), (1, slack)])
    return cancelled(goal, weight, both)


def by_monomials(system: System, p: Polynomial, strict: bool) -> Row | None:
    goal = _sides(system, p)
    if goal is None:
        return None
    rows = [half for row in system.rows if len(row.p) == 2 for half in inequalities(row)]
    ratios = [
        _Ratio(row, sides[1])
        for row in sorted(rows, key=lambda row: row.op != "lt")
        if (sides := _sides(system, row.p))
    ]
    columns = [_exponents(ratio.high.p, ratio.low.p) for ratio in ratios]
    weights = nonnegative_solution([*columns, {(): _ONE}], _exponents(goal[0], goal[1].p), system.spend) or {}
    weights.pop(len(ratios), None)
    n = lcm(*[int(weight.q) for weight in weights.values()])
    if not weights or any(n * weight > MAX_POWER for weight in (_ONE, *weights.values())):
        return None
    system.spend(40 * len(weights))
    whole, *others = (ratios[index].power(int(weight * n)) for index, weight in weights.items())
    for other in others:
        whole = whole.times(other)
    found = _cancel(system, whole, raised(goal[0], n), raised(goal[1].p, n))
    if found is None or (strict and found.op != "lt"):
        return None
    high = system.evident(goal[0], False)
    return found if n == 1 else high and by_powers(high, goal[1].p, n, found)
