"""Two bounds on the generating function of a bounded variable, each derived once from the chord of exp over [0, 1]."""

from functools import cache

from symlt.kernel import rules
from symlt.kernel.theorem import KernelError, Theorem
from symlt.search.context import Context, Search
from symlt.search.logic import (
    at_values,
    cases,
    chain,
    close,
    combine,
    conjoin,
    detach,
    lhs,
    restate,
    rhs,
    specialize,
    split,
    use,
)
from symlt.search.probability.outcomes import W, always, function, mean
from symlt.search.probability.pointwise import averaged
from symlt.search.prover import FULL, deepen
from symlt.search.reduction import scaled_gap
from symlt.terms.build import OMEGA, ONE, conjunction, eq, exp
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, make, var

_F, _G = var("f", FUNCTION), var("g", FUNCTION)
_A, _B, _S, _X = var("a"), var("b"), var("s"), var("x")


def _between(low: Term | int, x: Term, high: Term | int) -> Term:
    return make("and", low <= x, x <= high)


def _context(*facts: Theorem) -> Context:
    ctx = Context(Search(FULL.work))
    ctx.learn(*facts)
    return ctx


def _required(found: Theorem | None) -> Theorem:
    if found is None:
        raise KernelError("a bound on the generating function was not derived")
    return found


def _proved(goal: Term, *facts: Theorem) -> Theorem:
    return _required(deepen(_context(*facts), goal, FULL.depth))


def _on_unit_interval(goal: Term, x: Term, inside: Theorem) -> Theorem:
    """A scalar inequality for `_X` in [0, 1], at x."""
    unit = _between(0, _X, 1)
    return at_values(_proved(goal, rules.assume(unit)), {_X: x}, [(unit, inside)])


@cache
def _by_chord() -> tuple[Theorem, Theorem, Theorem]:
    """For G in [0, 1] with mean m: that hypothesis, 0 ≤ m ≤ 1, and E[exp(s·G)] ≤ 1 − m + m·exp(s)."""
    g, m = _G(W), mean(OMEGA, _G(W))
    given = rules.assume(make("forall", function(_between(0, g, 1))))
    chord_ = _on_unit_interval(exp(_S * _X) <= 1 - _X + _X * exp(_S), g, specialize(given, W))
    parts = [(ONE, ONE), (exp(_S) - 1, g), (-ONE, exp(_S * g))]
    found = _required(averaged(_context(given, chord_), OMEGA, "le", parts, 0))
    return given, _proved(_between(0, m, 1), given), restate(mean(OMEGA, exp(_S * g)) <= 1 - m + m * exp(_S), found)


@cache
def chord() -> Theorem:
    """For all S, g, s: if 0 ≤ g ≤ 1 with mean m, then E[exp(s·g)] ≤ exp(m·(exp(s) − 1))."""
    given, _, found = _by_chord()
    tangent = use("exp_tangent", x=mean(OMEGA, _G(W)) * (exp(_S) - 1))
    return close(combine(lhs(found) <= rhs(tangent), found, tangent), [OMEGA, _G, _S], [given.statement])


def _place() -> Theorem:
    """For all x in [a, b]: u = (x − a)/(b − a) is in [0, 1], and x = a + u·(b − a). If the ends meet, u is 0."""
    width, within = _B - _A, _between(_A, _X, _B)
    place, (low, high) = (_X - _A) / width, split(rules.assume(within))
    wanted = conjunction([_between(0, place, 1), eq(_X, _A + place * width)])
    apart = _proved(wanted, rules.assume(within), rules.assume(_A < _B))
    start = use("le_antisymmetric", combine(_X <= _A, high, (-1, rules.assume(eq(_A, _B)))), low)
    zero = combine(eq(place, 0), (1 / width, start))
    inside = conjoin(combine(place >= 0, (-1, zero)), combine(place <= 1, zero))
    together = conjoin(inside, combine(wanted.args[1], start, (-width, zero)))
    return close(cases(use("le_cases", combine(_A <= _B, low, high)), apart, together), [_X], [within])


@cache
def hoeffding() -> Theorem:
    """For all S, f, a, b, s: if a ≤ f ≤ b with mean m, then E[exp(s·f)] ≤ exp(s·m + s²(b − a)²/8)."""
    given, inside, found = _by_chord()
    cumulant = _on_unit_interval(1 - _X + _X * exp(_S) <= exp(_S * _X + _S**2 / 8), mean(OMEGA, _G(W)), inside)
    x, width = _F(W), _B - _A
    unit = specialize(close(chain(found, cumulant), [_S]), _S * width)
    scaled = scaled_gap(use("exp_pos", x=_S * _A), unit)
    affine = make("forall", function(eq(x, _A + _G(W) * width)))
    goal = mean(OMEGA, exp(_S * x)) <= exp(_S * mean(OMEGA, x) + _S**2 * width**2 / 8)
    general = close(_proved(goal, given, rules.assume(affine), scaled), [_G], [given.statement, affine])
    bounds = make("forall", function(_between(_A, x, _B)))
    placed = detach(specialize(_place(), x), specialize(rules.assume(bounds), W))
    result = detach(
        specialize(general, function((x - _A) / width)),
        always(use("and_left", placed)),
        always(use("and_right", placed)),
    )
    return close(result, [OMEGA, _F, _A, _B, _S], [bounds])
