"""Numeric checks for claims without a proof. Each gives the number of admissible points at which the claim held, and a
shrunk counterexample if it met one. mpmath evaluates; a failure counts only if ball arithmetic sees it too.
"""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from symlt.numeric.distributions.trials import checked
from symlt.numeric.hunt import LAYOUTS
from symlt.numeric.multiprecision import multiprecision
from symlt.numeric.problem import Problem, Spot, Status
from symlt.numeric.shrink import Candidate, shrink
from symlt.numeric.spots import extremity, scatter
from symlt.terms.build import OMEGA
from symlt.terms.claim import Claim

POINTS = 300
WORK = 40  # for each point asked for, in evaluations of a small formula
_MAX_SHRINKS = 4

_DRAWN = 3  # coordinates of a point that Hypothesis draws and shrinks
_PATIENCE = 3  # attempts for each example


class _Tally:
    def __init__(self, claim: Claim, dps: int, points: int, deadline: float | None) -> None:
        first = Problem(claim, deadline=deadline)
        self.problems = [Problem(claim, layout, deadline) for layout in LAYOUTS] if first.region.tables else [first]
        self.numbers, self.limit = multiprecision(dps), WORK * max(points, 100) // len(self.problems)
        self.held: set[tuple[str, ...]] = set()
        self.shrinks = 0

    def status(self, problem: Problem, coordinates: Sequence[float]) -> Status:
        if not problem.may_work(self.limit):
            return Status.UNKNOWN
        status = problem.status(self.numbers, Spot(coordinates))
        if status.fails:
            status = problem.judge(Spot(coordinates))
        if status is Status.HOLDS:
            self.held.add(tuple(str(problem.last[axis.variable]) for axis in problem.region.axes))
        return status

    def candidate(self, problem: Problem, coordinates: Sequence[float], status: Status) -> Candidate | None:
        self.shrinks += 1
        return shrink(problem, Spot(coordinates), status) if self.shrinks <= _MAX_SHRINKS else None


def with_mpmath(claim: Claim, dps: int, deadline: float | None = None) -> tuple[int, Candidate | None]:
    """At plain points, boundaries, and tiny and huge values."""
    if OMEGA in claim.variables:
        return checked(claim, lambda scalar: with_mpmath(scalar, dps, deadline))
    tally, doubtful = _Tally(claim, dps, POINTS, deadline), None
    for problem in tally.problems:
        for coordinates in scatter(len(problem.region.axes), POINTS // len(tally.problems), seed=1):
            status = tally.status(problem, coordinates)
            if status.fails and (candidate := tally.candidate(problem, coordinates, status)):
                if candidate.credible:
                    return len(tally.held), candidate
                doubtful = doubtful or candidate
    return len(tally.held), doubtful


def _number(bits: Sequence[bool]) -> int:
    return sum(bit << place for place, bit in enumerate(reversed(bits)))


def _coordinate(bits: Sequence[bool]) -> float:
    """A fraction, a boundary or an extreme value. The fewer bits are set, the simpler it is."""
    kind, scale, size, sign = _number(bits[:3]), _number(bits[3:7]), _number(bits[7:-1]), -1 if bits[-1] else 1
    if kind == 7:
        return math.inf if bits[-1] else 0.0
    return float(sign * ((size + 1) * 10.0 ** (3 * scale - 24) if kind == 6 else size / (scale + 1)))


def with_hypothesis(
    claim: Claim, examples: int, seed: int, deadline: float | None = None
) -> tuple[int, Candidate | None]:
    """At points that Hypothesis draws from the seed, and shrinks."""
    if OMEGA in claim.variables:
        return checked(claim, lambda scalar: with_hypothesis(scalar, examples, seed, deadline))
    import hypothesis
    from hypothesis import strategies as st

    tally = _Tally(claim, 50, examples, deadline)
    failures: list[tuple[Problem, Sequence[float], Status]] = []
    attempts = 0
    # Only bits are drawn. For numbers, Hypothesis mixes in constants from whatever source files are loaded, and caches
    # them on disk: the points would depend on more than the seed.
    coordinate = st.tuples(*[st.booleans()] * 13).map(_coordinate)

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(st.data())
    def check(data: Any) -> None:
        nonlocal attempts
        attempts += 1
        if attempts > _PATIENCE * examples and not failures:  # admissible points are rare, and those found must do
            return
        choice = data.draw(st.tuples(st.booleans(), st.booleans())) if len(tally.problems) > 1 else ()
        problem = tally.problems[_number(choice)]
        count = len(problem.region.axes)
        coordinates = data.draw(st.tuples(*[coordinate] * min(count, _DRAWN)))
        rest = random.Random(repr(coordinates))  # a draw is slow, so the first coordinates seed the others
        coordinates += tuple(_coordinate([rest.random() < 0.5 for _ in range(13)]) for _ in range(count - _DRAWN))
        status = tally.status(problem, coordinates)
        hypothesis.assume(status is not Status.OUTSIDE)
        if status.is_certain or (status.fails and extremity(coordinates) < 1.5):
            failures.append((problem, coordinates, status))
            raise _FailsError

    with suppress(_FailsError, hypothesis.errors.Unsatisfiable, hypothesis.errors.Flaky):
        check()
    return len(tally.held), tally.candidate(*failures[-1]) if failures else None


class _FailsError(Exception):
    pass
