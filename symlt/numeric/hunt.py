"""The hunt for a counterexample: a first look in floats, and then the search of `deep` in each layout of the region.

A failure that is seen is shrunk to a simple exact point, which is a candidate for the kernel.
"""

import math
from collections.abc import Callable, Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from symlt.numeric import exact
from symlt.numeric.floats import FLOATS
from symlt.numeric.problem import FLOAT_FUEL, FUEL, Found, Problem, Spot, Status
from symlt.numeric.region import USUAL, Layout
from symlt.numeric.shrink import Candidate, shrink
from symlt.numeric.spots import first_look
from symlt.terms.build import FALSE, OMEGA
from symlt.terms.claim import Claim
from symlt.terms.term import Term, subterms

FIRST_LOOK, GUESSING = 400, 4_000  # work, in evaluations of a small formula
SURVEYED = 5_000  # work of the proof search
MAX_DOUBTFUL = 3
LAYOUTS = (USUAL, Layout(2), Layout(4, 0), Layout(5))
_UNGAINLY = 12  # the complexity of a value
_PLAINLY = 1e-3  # a margin


class Stage(NamedTuple):
    """A part of a hunt, and the work of a proof search after which it is worth its cost."""

    after: int
    run: Callable[[], Iterator[Candidate]]


class Hunt:
    is_typical = False  # whether the claim was seen to hold at a point with nothing special about it

    def __init__(self, claim: Claim, deadline: float | None = None) -> None:
        self.claim, self.deadline, self.problem = claim, deadline, Problem(claim, deadline=deadline)
        self.admissible = False  # whether a point was seen to satisfy the assumptions
        self._seen: list[dict[Term, Term]] = []

    def problem_in(self, layout: Layout, fuel: int = FUEL) -> Problem:
        return Problem(self.claim, layout, self.deadline, fuel)

    def stages(self) -> list[Stage]:
        """`quick` and `deep` in pieces, to take turns with a search, so that a short proof waits for little."""
        searches: list[Iterator[Found | None]] = []

        def survey() -> Iterator[Candidate]:
            searches.extend(self._searches())
            for search in searches:
                yield from self._candidates(filter(None, takewhile(bool, search)))

        def rest() -> Iterator[Candidate]:
            for search in searches:
                yield from self._candidates(filter(None, search))

        return [Stage(0, self.quick), Stage(SURVEYED, survey), Stage(8 * SURVEYED, rest)]

    def quick(self) -> Iterator[Candidate]:
        yield from self._candidates(self._small_look())
        yield from self._candidates(self._looks())

    def finds_any(self) -> bool:
        """Whether `quick` or `deep` would see a failure. Nothing is shrunk."""
        return any(chain(self._looks(), self._small_look(), chain.from_iterable(self._searches())))

    def _small_look(self) -> Iterator[Found]:
        """At sequences of two terms and 2×2 matrices, which are the easiest to check on paper."""
        if self.problem.region.tables and OMEGA not in self.claim.variables:
            ends = [t.args[2] for t in subterms(self.claim.goal, *self.claim.assumptions) if t.op == "sum"]
            short = tuple(end <= 2 for end in dict.fromkeys(ends) if end.op == "var")
            yield from self._first_look(self.problem_in(Layout(2, 1, short)))

    def fails(self) -> bool:
        """Whether the first look sees the claim false or undefined somewhere. Nothing is shrunk."""
        return any(
            status.is_certain
            or (status is Status.FALSE_BY_TIE and problem.margin(spot) < -_PLAINLY)  # as for an integral
            for problem, spot, status in self._looks()
        )

    @property
    def _written(self) -> Layout:
        """The cells of a larger table with two indices would seldom leave room for a given total."""
        is_square = any(table.op == "lam" == table.args[0].op for table in self.problem.region.tables.values())
        return Layout(2, written=True) if is_square else Layout(written=True)

    def _looks(self) -> Iterator[Found]:
        yield from self._first_look(self.problem)
        if self.problem.region.has_totals:
            yield from self._first_look(self.problem_in(self._written))

    def deep(self) -> Iterator[Candidate]:
        for search in self._searches():
            yield from self._candidates(filter(None, search))

    def _searches(self) -> Iterator[Iterator[Found | None]]:
        """One for each layout. Each first gives None where its cheaper part ends."""
        from symlt.numeric.deep import DeepSearch  # a short proof never needs it

        layouts = [*LAYOUTS] if self.problem.region.tables else [USUAL]
        layouts += [] if self.problem.region.exact else [Layout(loose=True)]
        layouts += [self._written] if self.problem.region.has_totals else []
        for layout in layouts:
            yield DeepSearch(self, layout, len(layouts)).run()

    def guesses(self) -> Iterator[Candidate]:
        """Plain admissible points at which the goal could not be evaluated. A proof may still show it to fail."""
        spots = map(Spot, first_look(len(self.problem.region.axes))[:5])
        problem = self.problem_in(USUAL)
        unknown = [spot for spot in spots if problem.may_work(GUESSING) and problem.judge(spot) is Status.UNKNOWN]
        return self._candidates(Found(problem, spot, Status.UNKNOWN) for spot in unknown)

    def _candidates(self, failures: Iterator[Found]) -> Iterator[Candidate]:
        """Each distinct candidate. Of each kind of failure only the first few are shrunk, and the ungainly wait."""
        tried, waiting = dict.fromkeys(Status, 0), []
        for problem, spot, status in failures:
            tried[status] += 1
            candidate = shrink(problem, spot, status) if tried[status] <= MAX_DOUBTFUL else None
            if candidate and candidate.witness not in self._seen:
                self._seen.append(candidate.witness)
                if status is Status.FALSE and _UNGAINLY < candidate.complexity < exact.IRRATIONAL:
                    waiting.append(candidate)
                else:
                    yield candidate
            if tried[Status.FALSE] >= MAX_DOUBTFUL:
                break
        yield from sorted(waiting, key=lambda candidate: candidate.complexity)

    def judge(self, problem: Problem, spot: Spot) -> Status:
        """As `Problem.judge`, with a note of whether the spot is admissible."""
        status = problem.judge(spot)
        self.admissible |= status is not Status.OUTSIDE
        return status

    def _first_look(self, problem: Problem) -> Iterator[Found]:
        later, alarms = [], 0
        cheap = False  # whether evaluation needs no loops, so that no point is worth ruling out first
        for place, coordinates in enumerate(first_look(len(problem.region.axes))):
            if (problem.work > FIRST_LOOK and place > 1) or alarms > 8:
                break
            if cheap and self.admissible and problem.passes(coordinates):
                continue
            spot = Spot(coordinates)
            status = problem.status(FLOATS, spot, FLOAT_FUEL)
            steps = FLOAT_FUEL - FLOATS.fuel
            cheap = status is Status.HOLDS and not steps
            costly = steps > 100  # too much so to be repeated in balls
            if status is Status.HOLDS and (coordinates or costly):
                self.admissible = self.admissible or costly or problem.admits(spot)
                self.is_typical |= self.admissible and _is_typical(problem, spot)
            elif status.fails or (status is not Status.OUTSIDE and not self.admissible):
                alarms += status.fails
                if (status := self.judge(problem, spot)) is Status.FALSE:
                    yield Found(problem, spot, status)
                elif status.fails:
                    later.append(Found(problem, spot, status))
        yield from sorted(later, key=lambda found: found.status)[:2]


def _is_typical(problem: Problem, spot: Spot) -> bool:
    """No count is at its least value, and no number is a round one."""
    pairs = zip(problem.region.axes, spot.coordinates, strict=True)
    return all(abs(s) > 0.5 if axis.whole else math.isfinite(s) and s % 0.25 for axis, s in pairs)


def hunt_for(claim: Claim, deadline: float | None = None) -> Hunt:
    if OMEGA not in claim.variables:
        return Hunt(claim, deadline)
    from symlt.numeric.distributions.trials import DistributionHunt

    return DistributionHunt(claim, deadline)


def admissible_points(claim: Claim, deadline: float | None = None) -> Iterator[Candidate]:
    """Simple exact points that seem to satisfy the assumptions. Variables that they do not mention are left out."""
    hunt = hunt_for(Claim(FALSE, claim.assumptions), deadline)
    yield from hunt.quick()
    yield from hunt.deep()


def has_admissible_point(assumptions: tuple[Term, ...], deadline: float | None = None) -> bool:
    """Whether `admissible_points` would find one, at less cost."""
    return hunt_for(Claim(FALSE, assumptions), deadline).finds_any()
