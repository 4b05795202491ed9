"""A picture of a comparison: both sides and their gap along one variable, with a slider for each of the others.

Pictures are drawn in floats and prove nothing. Functions are those of the lemma's example, and a random variable is
one with a few values that meets the assumptions.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from flint import fmpq

from symlt.numeric.differentiate import differentiate
from symlt.numeric.floats import evaluator
from symlt.teaching.document import Piece, say
from symlt.teaching.sharpness import Point, sample_points
from symlt.teaching.tidy import tidy
from symlt.terms.build import OMEGA, OUTCOME, TRUE, ZERO, conjunction, conjuncts, eq
from symlt.terms.claim import Claim
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, fresh, lam, length, make, num, rebuild, substitute, subterms, variables

# What `reports/assets/figure.js` can evaluate.
_DRAWABLE = (
    "num var bound lam pi neg abs sqrt exp log sin cos tan atan sinh cosh tanh floor ceiling factorial add sub mul div "
    "pow min max binomial ite true false integer le lt eq and or implies sum product maximum minimum"
)
DRAWABLE = frozenset(_DRAWABLE.split())
MAX_SLIDERS, _LONGEST, _MOST_WHOLE, _FARTHEST = 6, 300, 60, 1e12
_REALS, _WHOLE = [n / 20 for n in range(-80, 81)], [float(n) for n in range(-10, 31)]
_SUPPORTS = ((0, 1, 3), (-2, 1, 1), (0, 0, 1), (-1, 0, 1))  # of random variables; each value has probability 1/3


class Range(NamedTuple):
    variable: Term
    low: float
    high: float
    value: float = 0.0  # where a slider starts

    @property
    def step(self) -> float:
        return 1 if self.variable.integer else 0.01


class Curve(NamedTuple):
    label: Term
    value: Term


class Mark(NamedTuple):
    """A point, drawn `when` that holds. If it `flips`, a click changes that entry of the figure's labels."""

    x: Term
    y: Term
    when: Term = TRUE
    flips: int = 0


class Figure(NamedTuple):
    axis: Range
    curves: Sequence[Curve]
    sliders: Sequence[Range] = ()
    gap: Curve | None = None
    admissible: Term = TRUE  # nothing is drawn elsewhere
    marks: Sequence[Mark] = ()
    readouts: Sequence[Curve] = ()
    labels: tuple[Term, Sequence[int]] | None = None  # a sequence of zeros and ones, and its first entries
    caption: Sequence[Piece] = ()
    log_x: bool = False
    log_y: bool = False
    view: tuple[float, float] | None = None  # a fixed range for the values
    samples: int = 241

    def places(self) -> list[float]:
        low, high = self.axis.low, self.axis.high
        if self.axis.variable.integer:
            return [float(n) for n in range(int(low), int(high) + 1, int(high - low) // _MOST_WHOLE + 1)]
        shares = [n / (self.samples - 1) for n in range(self.samples)]
        return [low * (high / low) ** s if self.log_x else round(low + (high - low) * s, 12) for s in shares]

    def start(self) -> dict[Term, object]:
        point: dict[Term, object] = {slider.variable: float(slider.value) for slider in self.sliders}
        if self.labels:
            entries = self.labels[1]
            point[self.labels[0]] = lambda i: float(entries[int(i) - 1])
        return point

    def values(self, t: Term) -> list[float]:
        """Along the axis, with the sliders where they start; nan where there is nothing to draw."""
        value, allowed, start = evaluator(t), evaluator(self.admissible), self.start()
        points = (start | {self.axis.variable: x} for x in self.places())
        return [value(point) if allowed(point) is True else math.nan for point in points]


def _explicit(t: Term, outcomes: int = 3) -> Term:
    """With derivatives worked out, and expectations as means over equally likely outcomes."""
    if t.op == "expect":
        values = [_explicit(t.args[1](n)) for n in range(outcomes)]
        return sum(values[1:], values[0]) / outcomes
    if t.op == "integrable":
        return TRUE
    if t.op == "derivative":
        x = fresh("x", t)
        slope = differentiate(_explicit(t.args[0](x)), x)
        return t if slope is None else substitute(slope, {x: _explicit(t.args[1])})
    if t.op == "lam":
        x = fresh("x", t, sort=t.sort[0])
        return lam(x, _explicit(t(x)))
    return rebuild(t, [_explicit(arg) for arg in t.args]) if t.args else t


def _drawable(t: Term) -> bool:
    return length(t) <= _LONGEST and all(s.op in DRAWABLE and (s.op != "var" or s.sort == REAL) for s in subterms(t))


def _models(claim: Claim, example: Mapping[Term, Term]) -> Iterator[tuple[dict[Term, Term], list[Piece]]]:
    """Values for the variables that are not numbers, and words for them."""
    others = [v for v in claim.variables if v.sort != REAL and v is not OMEGA]
    if OMEGA not in claim.variables:
        known = {v: example[v] for v in others if v in example}
        yield known, [say("here", [say("is", v, tidy(t)) for v, t in known.items()])] * bool(known)
    elif len(others) == 1 and others[0].sort == FUNCTION:
        for support in _SUPPORTS:
            values = [num(n) for n in support]
            choice = make("ite", eq(OUTCOME, 0), values[0], make("ite", eq(OUTCOME, 1), *values[1:]))
            yield {others[0]: lam(OUTCOME, choice)}, [say("equally likely", others[0], [*values])]


def _range(x: Term, base: Point, admissible: Term, anywhere: Sequence[Point]) -> Range:
    """The values near the base at which the assumptions can hold."""
    holds, start = evaluator(admissible), base[x]
    grid = _WHOLE if x.integer else _REALS
    scale = 1 if grid[0] <= start <= grid[-1] else math.ceil(abs(start) / grid[-1] * 2)
    good = [v * scale for v in grid if any(holds(p | {x: v * scale}) is True for p in (base, *anywhere))] or [start]
    return Range(x, min(*good, start), max(*good, start), start)


def _figure(goal: Term, shown: Term, given: list[Term], example: Mapping[Term, Term]) -> Figure | None:
    names = variables(goal)
    for _ in given:
        names = variables(*names, *(p for p in given if not p.free.isdisjoint(names)))
    related = [p for p in given if p.free <= {*names}]
    if not goal.free or len(names) > MAX_SLIDERS + 1 or not all(map(_drawable, (goal, *related))):
        return None
    admissible, (left, right) = conjunction(related), goal.args
    near = {v: evaluator(example[v])({}) for v in names if v in example}
    near = {v: value for v, value in near.items() if abs(value) < _FARTHEST}
    points = sorted(islice(sample_points(names, related), 12), key=lambda p: sum(abs(abs(x) - 0.8) for x in p.values()))
    first = [p | near for p in points[:1] or [dict.fromkeys(names, 1.0)] if near]

    def weight(x: Term) -> tuple[bool, bool, int]:
        return x in left.free and x in right.free, not x.integer, sum(x in t.args for t in subterms(goal))

    for x in sorted(variables(goal), key=weight, reverse=True)[:2]:
        for base in (p for p in chain(first, points[:3]) if evaluator(admissible)(p) is True):
            axis = _range(x, base, admissible, ())
            sliders = [_range(v, base, admissible, points) for v in names if v is not x]
            curves = [Curve(shown.args[0], left), Curve(shown.args[1], right)]
            gap = Curve(shown.args[1] - shown.args[0], right - left) if goal.op != "eq" and left is not ZERO else None
            figure = Figure(axis, curves, sliders, gap, admissible)
            seen = {round(y, 9) for side in goal.args for y in figure.values(side) if math.isfinite(y)}
            if len(seen) > 3:
                return figure._replace(log_y=min(seen) > 0 and max(seen) > 1e4 * min(seen) and max(seen) > 1e3)
    return None


def figure_of(claim: Claim, parts: Sequence[tuple[Term, Term]], example: Mapping[Term, Term]) -> Figure | None:
    """`parts` are those of the claim's goal, each in full and as it is shown. `example` is a point to start from."""
    usable = [(p, shown) for p, shown in parts if p.op in ("le", "lt", "eq") and shown.op == p.op]
    for p, shown in sorted(usable, key=lambda pair: pair[0].op == "eq")[:3]:
        if OUTCOME in p.free or length(p) > _LONGEST:
            continue
        about = [q for a in claim.assumptions for q in conjuncts(a)]
        if all(v.sort == REAL for v in p.free):
            about = [q for q in about if all(v.sort == REAL for v in q.free) and OUTCOME not in q.free]
        for model, words in _models(Claim(p, tuple(about)), example):
            given = [substitute(q, model) for q in about]
            given = [_explicit(substitute(q, {OUTCOME: num(fmpq(n))})) for q in given for n in range(3)]
            fixed = {v: example[v] for q in given if not _drawable(q) for v in q.free if v in example}
            given = [q for q in dict.fromkeys(substitute(q, fixed) for q in given) if q.free or _drawable(q)]
            if found := _figure(substitute(_explicit(substitute(p, model)), fixed), shown, given, example):
                held: list[Piece] = [eq(v, fixed[v]) for v in variables(*fixed)]
                return found._replace(caption=[*words, *[say("here", held)] * bool(held)])
    return None
