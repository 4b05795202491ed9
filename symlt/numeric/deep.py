"""The deep search for a counterexample, in ball arithmetic.

It scatters points, sweeps the small integers, visits the places where something in the goal vanishes or changes case,
tries values too large for floats, and descends from the points of least margin into narrow windows and onto equality
cases.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from symlt.numeric import exact
from symlt.numeric.balls import FINE, ROUGH
from symlt.numeric.equality import CLOSE, equality_case
from symlt.numeric.landmarks import landmarks
from symlt.numeric.minimize import descend, polish
from symlt.numeric.problem import FUEL, OUTSIDE, Found, Problem, Spot, Status
from symlt.numeric.region import Axis, Layout
from symlt.numeric.spots import extremity, first_look, lattice, scatter
from symlt.terms.build import negated
from symlt.terms.term import Term, num, subterms

if TYPE_CHECKING:
    from symlt.numeric.hunt import Hunt

# Work is counted in evaluations of a small formula.
SCATTER, LANDMARK, SWEEP, DESCENT = 4_000, 120, 5_000, 14_000
POINTS = 1_200
LONG_FUEL = 30_000
_ERRATIC = ("floor", "ceiling", "sin", "cos", "tan")
_ENOUGH = 8  # failures among the scattered points, from which to choose the tamest
_TAMENESS = ((0, 0.7), (0.7, 1.5), (1.5, 4), (4, 400))  # ranges of `extremity`


class DeepSearch:
    """In one layout, which has a share of 1/`share` in the work."""

    def __init__(self, hunt: "Hunt", layout: Layout, share: int) -> None:
        self.hunt, self.problem, self.share = hunt, hunt.problem_in(layout), share

    def run(self) -> Iterator[Found | None]:
        """The failures that are found, and None where the cheaper part of the search ends."""
        problem, axes = self.problem, self.problem.region.axes
        spots = [Spot(coordinates) for coordinates in scatter(len(axes), POINTS // self.share)]
        holding, outside, failures = self._scattered(spots)
        denied = negated(problem.goal)
        if denied or any(t.op in _ERRATIC for t in subterms(problem.goal)):
            yield from self._sweep(problem)
            yield from self._at_values(exact.powers(), spots[:1])
        if denied and denied.op == "eq" and len(axes) > 1:
            yield from self._sweep(self._focused(denied))
        failures = sorted(failures, key=lambda found: (found.status is not Status.FALSE, _extremity(found.spot)))[:3]
        yield from (found for found in failures if not _may_be_rounding(found))
        for focus in landmarks(problem.goal):
            focused = self._focused(*focus)
            yield from self._tried(focused, map(Spot, first_look(len(focused.region.axes))), LANDMARK)
        giants = self._at_values(exact.giants(), holding[:3] or spots[:3])
        yield from (found for found in giants if found.status.is_certain)  # ties abound out there
        yield from self._long_sums(holding[:1])
        yield from self._descents(holding if len(holding) > 30 else holding + outside)
        yield None
        yield from islice(filter(_may_be_rounding, failures), 2)

    def _focused(self, *equations: Term) -> Problem:
        return self.hunt.problem_in(self.problem.layout._replace(focus=equations))

    def _scattered(self, spots: list[Spot]) -> tuple[list[Spot], list[Spot], list[Found]]:
        """The spots at which the claim holds, those outside the region, and the failures."""
        problem, plain = self.problem, 0
        holding: list[Spot] = []
        outside: list[Spot] = []
        failures: list[Found] = []
        for index, spot in enumerate(spots):
            status = self.hunt.judge(problem, spot)
            if status is Status.HOLDS and problem.tied and index < 12 and ROUGH.fuel > FUEL - 300:
                status = problem.status(FINE, spot)  # the sides may differ by very little
            if status.fails:
                failures.append(Found(problem, spot, status))
                plain += status is Status.FALSE
            elif status is not Status.UNKNOWN:
                (holding if status is Status.HOLDS else outside).append(spot)
            if plain >= _ENOUGH or not problem.may_work(SCATTER // self.share):
                break
        return holding, outside, failures

    def _tried(self, problem: Problem, spots: Iterable[Spot], work: int) -> Iterator[Found]:
        """The most telling failure among the spots."""
        limit, failures = problem.work + work, []
        for spot in spots:
            if problem.may_work(limit) and (status := self.hunt.judge(problem, spot)).fails:
                failures.append(Found(problem, spot, status))
        yield from sorted(failures, key=lambda found: found.status)[:1]

    def _sweep(self, problem: Problem) -> Iterator[Found]:
        """Every small value of the integers, where the claim may fail at one and hold at its neighbours."""
        axes = problem.region.axes
        counts = [n for n, axis in enumerate(axes) if axis.whole and not axis.solutions]
        if not 1 <= len(counts) <= 4 or problem.region.tables:
            return
        limit, widths = problem.work + SWEEP, [_width(axes[n]) for n in counts]
        for steps in lattice(len(counts), SWEEP):
            coordinates = [1.0] * len(axes)
            for n, step, width in zip(counts, steps, widths, strict=True):
                coordinates[n] = _coordinate(step, width, bounded=bool(axes[n].bounds))
            if not problem.may_work(limit):
                return
            spot = Spot(coordinates)
            if not problem.passes(coordinates) and (status := self.hunt.judge(problem, spot)).fails:
                yield Found(problem, spot, status)
                return

    def _at_values(self, values: list[Term], bases: list[Spot]) -> Iterator[Found]:
        """Each variable in turn at each of the values, with the others as they are at the bases."""
        for axis in self.problem.region.axes:
            fitting = [t for t in values if not (axis.whole and t.op == "div")]
            spots = (Spot(base.coordinates, {axis.variable: t}) for t in fitting for base in bases)
            yield from self._tried(self.problem, spots, 3 * LANDMARK)

    def _long_sums(self, bases: list[Spot]) -> Iterator[Found]:
        region = self.problem.region
        ends = [t.args[2] for t in subterms(self.problem.goal) if t.op == "sum"]
        counts = [axis.variable for axis in region.axes if any(axis.variable in end.free for end in ends)]
        if counts and not region.tables:
            spots = [Spot(base.coordinates, {counts[-1]: num(10**k)}) for base in bases for k in (4, 9)]
            yield from self._tried(self.hunt.problem_in(self.problem.layout, LONG_FUEL), spots, SCATTER)

    def _descents(self, spots: list[Spot]) -> Iterator[Found | None]:
        problem, limit = self.problem, self.problem.work + DESCENT // self.share
        if not problem.region.axes or (problem.goal.op == "eq" and self.hunt.admissible):
            return
        budget, ranked = problem.work + (limit - problem.work) // 4, []
        for index, spot in enumerate(spots):
            if problem.may_work(budget):
                relative = index % 3 > 0
                ranked.append((problem.margin(spot, relative), spot, relative))
        touching, pause = [], problem.work + (limit - problem.work) // 5
        for spot, relative in _starts(ranked):
            if not problem.may_work(limit):
                break
            least, end = descend(problem, spot, limit, relative)
            self.hunt.admissible |= least < OUTSIDE
            if CLOSE < least < OUTSIDE and _extremity(end) < 4:
                gap, nearer = polish(problem, end, limit)
                if gap < 1e-30:
                    least, end = gap, Spot([float(s) for s in nearer.coordinates])
            if least <= 0 and problem.judge(end) is Status.FALSE:
                yield Found(problem, end, Status.FALSE)
            elif least < CLOSE and problem.goal.op != "le":
                touching.append(end)
            if problem.work > pause and not touching:
                pause = 2 * limit
                yield None
        for spot in sorted(touching, key=_extremity)[:2]:
            if _extremity(spot) < 4 and (found := equality_case(problem, spot, problem.work + DESCENT)):
                yield Found(problem, *found)


def _width(axis: Axis) -> float:
    """The distance between the bounds of an axis, if it has two that are numbers."""
    ends = [float(bound.root.value.value) for bound in axis.bounds if bound.root.value.op == "num"]
    return abs(ends[1] - ends[0]) if len(ends) == len(axis.bounds) == 2 else math.inf


def _coordinate(step: int, width: float, bounded: bool) -> float:
    """Of the integer that is so many steps from the lower bound; or from 0, to each side in turn."""
    if width < math.inf:
        return step / (width - step) if step < width else math.inf
    return step if bounded else (step + 1) // 2 * (1 if step % 2 else -1)


def _may_be_rounding(found: Found) -> bool:
    """A failure that rests on a guess, and far out, where both sides may have saturated."""
    return not found.status.is_certain and _extremity(found.spot) > 2


def _extremity(spot: Spot) -> float:
    return extremity(spot.coordinates)


def _starts(ranked: list[tuple[float, Spot, bool]]) -> Iterator[tuple[Spot, bool]]:
    """Spots of small margin that lie apart, from the tame ones to the wild; and whether the margin is relative."""
    ranked = sorted((entry for entry in ranked if 0 < entry[0] < math.inf), key=lambda entry: entry[0])
    groups = [
        ([spot for _, spot, kind in ranked if kind == relative and low <= _extremity(spot) < high], relative)
        for low, high in _TAMENESS
        for relative in ((True, False) if high < 4 else (True,))
    ]
    visited = set()
    for group, relative in groups * 8:
        for spot in group:
            cell = tuple((s > 0, round(math.log(abs(s))) if 0 < abs(s) < math.inf else s) for s in spot.coordinates)
            if cell not in visited:
                visited.add(cell)
                yield spot, relative
                break
