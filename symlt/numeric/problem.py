"""A claim made ready for numeric trials: where to look, whether it fails there, and by what margin it holds."""

import math
import time
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from symlt.kernel.meaning import defined, holds
from symlt.numeric.balls import FINE, FINEST, ROUGH
from symlt.numeric.floats import FLOATS
from symlt.numeric.numbers import NO_VALUE, UNDEFINED, Number, Numbers, Point, UnrefutedError
from symlt.numeric.region import NOTHING_PINNED, USUAL, Layout, Pinned, region_of
from symlt.numeric.semantics import compiled
from symlt.terms.build import OUTCOME, conjunction, conjuncts, integer, negated
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, subterms

OUTSIDE = 1e12
FUEL, FLOAT_FUEL = 4_000, 1_500  # loop steps for one point
_DEARER: dict[Numbers, int] = {FINE: 3, FINEST: 30}


class Status(IntEnum):
    """What was seen at a point. Failures come first, the most telling first."""

    FALSE = 0
    FALSE_BY_TIE = 1  # it rests on a guess, such as that numbers which agree to every digit computed are equal
    UNDEFINED = 2
    UNDEFINED_BY_TIE = 3
    HOLDS = 4
    UNKNOWN = 5
    OUTSIDE = 6

    @property
    def fails(self) -> bool:
        return self < Status.HOLDS

    @property
    def is_certain(self) -> bool:
        """Whether it is a failure that rests on no guess."""
        return self in (Status.FALSE, Status.UNDEFINED)


class Spot(NamedTuple):
    """A point of a region."""

    coordinates: Sequence[float]
    pinned: Pinned = NOTHING_PINNED


class Found(NamedTuple):
    """A failure."""

    problem: "Problem"
    spot: Spot
    status: Status


@lru_cache(maxsize=1024)
def _conditions(p: Term) -> list[Term]:
    """The conditions for `p` to be defined that evaluating it would not check: those of powers, and of unused parts."""
    lazy = p.op not in ("le", "lt", "eq")
    wanted = [c for c in conjuncts(defined(p)) if lazy or c.op == "or"]
    return [c for c in wanted if all(t.op != "lam" for t in subterms(c))]


def _opened(claim: Claim) -> Claim:
    """The claim with its outermost quantifiers and premises taken as variables and assumptions."""
    goal, assumptions = claim
    while True:
        if goal.op == "forall" and goal.args[0].sort[0] == REAL:
            x = fresh("·x", goal, *assumptions)
            whole = goal.args[0](x).op == "implies" and goal.args[0](x).args[0] is integer(x)
            goal = goal.args[0](fresh("·x", goal, *assumptions, integer=whole))
        elif goal.op == "forall":
            goal = goal.args[0](fresh("·x", goal, *assumptions, sort=goal.args[0].sort[0]))
        elif goal.op == "implies" and negated(goal) is None and not _conditions(goal.args[0]):
            goal, assumptions = goal.args[1], (*assumptions, goal.args[0])
        else:
            return Claim(goal, assumptions)


def _summands(t: Term) -> list[Term]:
    return [s for arg in t.args for s in _summands(arg)] if t.op in ("add", "sub", "neg") and t.depth < 12 else [t]


def _has_tiny_exponential(x: Number) -> bool:
    """Whether exp(−|x|) is lost beside 1 in fine balls, but not in the finest."""
    return bool(FINE.precision / 4 < abs(x) < FINEST.precision / 4)


class Problem:
    def __init__(self, claim: Claim, layout: Layout = USUAL, deadline: float | None = None, fuel: int = FUEL) -> None:
        self.deadline, self.fuel = deadline, fuel
        self.last: Point = {}  # the point whose status was asked last
        self.claim, self.layout, self.work = claim, layout, 0
        self.tied = False  # whether the goal's truth there rested on a guess
        assumptions = [holds(p) if OUTCOME in p.free else p for p in claim.assumptions]
        opened = _opened(Claim(claim.goal, tuple(assumptions)))
        hypotheses = [c for p in opened.assumptions for c in (*_conditions(p), p)]
        self.region = region_of(tuple(hypotheses), tuple(opened.variables), layout)
        self.goal = self.region.tabulate(opened.goal)
        self.conditions = self.region.tabulate(conjunction(_conditions(opened.goal)))
        parts = list(subterms(self.goal, *hypotheses))
        self.cost = 1 + len(parts) // 25
        self._step = 1 + len([t for t in parts if t.loose]) // 12  # of a loop, in thirds of a unit of work

    def may_work(self, limit: int) -> bool:
        return self.work <= limit and (self.deadline is None or time.monotonic() < self.deadline)

    def passes(self, coordinates: Sequence[float]) -> bool:
        """Whether floats see the goal hold there. It then matters little whether the point is admissible."""
        FLOATS.fuel = FLOAT_FUEL
        try:
            at = self.region.place(FLOATS, coordinates)
            passed = compiled(self.conditions, FLOATS)(at) and compiled(self.goal, FLOATS)(at)
        except NO_VALUE:
            return False
        self.work += self.cost + (FLOAT_FUEL - FLOATS.fuel) * self._step // 3 if passed else 0
        return bool(passed)

    def admits(self, spot: Spot) -> bool:
        """Whether the hypotheses hold in ball arithmetic."""
        ROUGH.fuel = self.fuel
        try:
            with ROUGH.working():
                return self.region.admits(ROUGH, self.region.place(ROUGH, *spot))
        except NO_VALUE:
            return False

    def status(self, numbers: Numbers, spot: Spot, fuel: int = 0) -> Status:
        numbers.fuel = fuel = fuel or self.fuel
        with numbers.working():
            status = self._status(numbers, spot)
        self.work += (self.cost + (fuel - numbers.fuel) * self._step // 3) * _DEARER.get(numbers, 1)
        return status

    def _status(self, numbers: Numbers, spot: Spot) -> Status:
        try:
            at = self.last = self.region.place(numbers, *spot)
            if not self.region.admits(numbers, at):
                return Status.OUTSIDE
        except NO_VALUE:
            return Status.OUTSIDE
        ties = numbers.ties
        try:
            if not compiled(self.conditions, numbers)(at):
                failure = Status.UNDEFINED
            elif compiled(self.goal, numbers)(at):
                self.tied = numbers.ties > ties
                return Status.HOLDS
            else:
                failure = Status.FALSE
        except UnrefutedError:
            return Status.HOLDS
        except UNDEFINED:
            failure = Status.UNDEFINED
        except NO_VALUE:
            return Status.UNKNOWN
        return Status(failure + (numbers.ties > ties))

    def judge(self, spot: Spot) -> Status:
        """The status in ball arithmetic, at a higher precision if it may be due to rounding."""
        ties = ROUGH.ties
        status = self.status(ROUGH, spot)
        close = status is Status.HOLDS and self.tied and self.goal.op != "eq"
        doubtful = close or status is Status.UNKNOWN or (status.fails and ROUGH.ties > ties)
        if not doubtful or self.fuel - ROUGH.fuel >= 300:
            return status
        status = self.status(FINE, spot)
        if status is Status.HOLDS and self.tied and close and any(map(_has_tiny_exponential, self.last.values())):
            return self.status(FINEST, spot)
        return status

    def margin(self, spot: Spot, relative: bool = True) -> float:
        """How far the claim is from failing: negative where it fails, and infinite where nothing is known.

        Outside the region it is OUTSIDE, plus the amount by which the hypotheses are missed.
        """
        return self._measure(spot, relative, damped=True)

    def gap(self, spot: Spot) -> float:
        """The absolute margin, which is as smooth as the claim; infinite outside the region."""
        return self._measure(spot, False, damped=False)

    def _measure(self, spot: Spot, relative: bool, damped: bool) -> float:
        ROUGH.fuel = FUEL
        try:
            with ROUGH.working():
                at = self.region.place(ROUGH, *spot)
                if self.region.admits(ROUGH, at):
                    margin = _margin(self.goal, at, relative)
                    return margin if margin < 1 or not damped else 1 + math.log(margin)
                if not damped:
                    return math.inf
                return OUTSIDE * (1 + sum(max(0.0, -_margin(p, at, relative)) for p in self.region.hypotheses))
        except NO_VALUE:
            return math.inf
        finally:
            self.work += 2 * self.cost + (FUEL - ROUGH.fuel) * self._step // 3


def _margin(p: Term, at: Point, relative: bool) -> float:
    denied = negated(p)
    if denied is not None:
        return -_margin(denied, at, relative)
    if p.op in ("and", "or", "implies"):
        left, right = (_margin(part, at, relative) for part in p.args)
        return min(left, right) if p.op == "and" else max(left if p.op == "or" else -left, right)
    if p.op not in ("le", "lt", "eq"):
        return 1.0 if compiled(p, ROUGH)(at) else -1.0
    left_side, right_side = (compiled(side, ROUGH)(at) for side in p.args)
    gap: Number = right_side - left_side
    if not (gap < 0 or gap > 0):
        ROUGH.compare(left_side, right_side)  # raises if the balls are wide
        return 0.0
    if relative:
        sides = [left_side, right_side]
        if left_side.is_zero() or right_side.is_zero():
            parts = [t for side in p.args for t in _summands(side)]
            sides = [compiled(t, ROUGH)(at) for t in parts] if len(parts) > 2 else [gap, 1]
        gap /= sum(map(abs, sides))
    return -abs(float(gap)) if p.op == "eq" else float(gap)
