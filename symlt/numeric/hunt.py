"""The hunt for a counterexample: a first look in floats, and a deep search in ball arithmetic.

The deep search scatters points, sweeps the small integers, visits the places where something in the goal vanishes or
changes case, tries values too large for floats, and descends from the points of least margin into narrow windows and
onto equality cases.
"""

import math
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from symlt.numeric import exact
from symlt.numeric.balls import FINE, ROUGH
from symlt.numeric.equality import CLOSE, equality_case
from symlt.numeric.floats import FLOATS
from symlt.numeric.minimize import descend, polish
from symlt.numeric.problem import FUEL, OUTSIDE, Problem, Spot, Status
from symlt.numeric.region import USUAL, Axis, Layout
from symlt.numeric.shrink import Candidate, shrink
from symlt.numeric.spots import extremity, first_look, lattice, scatter
from symlt.terms.build import FALSE, OMEGA, ONE, ZERO, cos, eq, negated
from symlt.terms.claim import Claim
from symlt.terms.term import Term, num, subterms

# Work is counted in evaluations of a small formula.
FIRST_LOOK, SCATTER, LANDMARK, SWEEP, DESCENT = 400, 4_000, 120, 5_000, 14_000
SURVEYED = 5_000  # work of the proof search
POINTS, MAX_LANDMARKS, MAX_DOUBTFUL = 1_200, 14, 3
LAYOUTS = (USUAL, Layout(2), Layout(4, 0), Layout(5))
_FIRST_FUEL, LONG_FUEL = 1_500, 30_000
_ERRATIC = ("floor", "ceiling", "sin", "cos", "tan")
_ENOUGH = 8  # failures among the scattered points, from which to choose the tamest
_UNGAINLY = 12  # the complexity of a value
_PLAINLY = 1e-3  # a margin

Found = tuple[Problem, Spot, Status]


class Stage(NamedTuple):
    """A part of a hunt, and the work of a proof search after which it is worth its cost."""

    after: int
    run: Callable[[], Iterator[Candidate]]


class Hunt:
    def __init__(self, claim: Claim, deadline: float | None = None) -> None:
        self.claim, self.deadline, self.problem = claim, deadline, Problem(claim, deadline=deadline)
        self.admissible = False  # whether a point was seen to satisfy the assumptions
        self._seen: list[dict[Term, Term]] = []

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
        """Sequences of two terms and 2×2 matrices come first, as they are the easiest to check on paper."""
        if self.problem.region.tables and OMEGA not in self.claim.variables:
            ends = [t.args[2] for t in subterms(self.claim.goal, *self.claim.assumptions) if t.op == "sum"]
            short = tuple(end <= 2 for end in dict.fromkeys(ends) if end.op == "var")
            yield from self._candidates(self._first_look(Problem(self.claim, Layout(2, 1, short), self.deadline)))
        yield from self._candidates(self._looks())

    def fails(self) -> bool:
        """Whether the first look sees the claim false or undefined somewhere. Nothing is shrunk."""
        return any(
            status in (Status.FALSE, Status.UNDEFINED)
            or (status is Status.FALSE_BY_TIE and problem.margin(spot) < -_PLAINLY)  # as for an integral
            for problem, spot, status in self._looks()
        )

    def _looks(self) -> Iterator[Found]:
        yield from self._first_look()
        if self.problem.region.has_totals:
            yield from self._first_look(Problem(self.claim, Layout(written=True), self.deadline))

    def deep(self) -> Iterator[Candidate]:
        for search in self._searches():
            yield from self._candidates(filter(None, search))

    def _searches(self) -> Iterator[Iterator[Found | None]]:
        """One for each layout. Each first gives None where its cheaper part ends."""
        layouts = [*LAYOUTS] if self.problem.region.tables else [USUAL]
        layouts += [] if self.problem.region.exact else [Layout(loose=True)]
        layouts += [Layout(written=True)] if self.problem.region.has_totals else []
        for layout in layouts:
            yield self._search(Problem(self.claim, layout, self.deadline), len(layouts))

    def guesses(self) -> Iterator[Candidate]:
        """Plain admissible points at which the goal could not be evaluated. A proof may still show it to fail."""
        spots = map(Spot, first_look(len(self.problem.region.axes))[:5])
        problem = Problem(self.claim, deadline=self.deadline)
        unknown = [spot for spot in spots if problem.may_work(SCATTER) and problem.judge(spot) is Status.UNKNOWN]
        return self._candidates((problem, spot, Status.UNKNOWN) for spot in unknown)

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

    def _judge(self, problem: Problem, spot: Spot) -> Status:
        status = problem.judge(spot)
        self.admissible |= status is not Status.OUTSIDE
        return status

    def _first_look(self, other: Problem | None = None) -> Iterator[Found]:
        problem, later, alarms = other or self.problem, [], 0
        cheap = False  # whether evaluation needs no loops, so that no point is worth ruling out first
        for place, coordinates in enumerate(first_look(len(problem.region.axes))):
            if (problem.work > FIRST_LOOK and place > 1) or alarms > 8:
                break
            if cheap and self.admissible and problem.passes(coordinates, _FIRST_FUEL):
                continue
            spot = Spot(coordinates)
            status = problem.status(FLOATS, spot, _FIRST_FUEL)
            steps = _FIRST_FUEL - FLOATS.fuel
            cheap = status is Status.HOLDS and not steps
            costly = steps > 100  # too much so to be repeated in balls
            if status is Status.HOLDS and (coordinates or costly):
                self.admissible = self.admissible or costly or problem.admits(spot)
            elif status.fails or (status is not Status.OUTSIDE and not self.admissible):
                alarms += status.fails
                if (status := self._judge(problem, spot)) is Status.FALSE:
                    yield problem, spot, status
                elif status.fails:
                    later.append((problem, spot, status))
        yield from sorted(later, key=lambda found: found[2])[:2]

    def _search(self, problem: Problem, share: int) -> Iterator[Found | None]:
        spots = [Spot(coordinates) for coordinates in scatter(len(problem.region.axes), POINTS // share)]
        holding: list[Spot] = []
        outside: list[Spot] = []
        failures: list[Found] = []
        plain = 0
        for index, spot in enumerate(spots):
            status = self._judge(problem, spot)
            if status is Status.HOLDS and problem.tied and index < 12 and ROUGH.fuel > FUEL - 300:
                status = problem.status(FINE, spot)  # the sides may differ by very little
            if status.fails:
                failures.append((problem, spot, status))
                plain += status is Status.FALSE
            elif status is not Status.UNKNOWN:
                (holding if status is Status.HOLDS else outside).append(spot)
            if plain >= _ENOUGH or not problem.may_work(SCATTER // share):
                break
        denied = negated(problem.goal)
        if denied or any(t.op in _ERRATIC for t in subterms(problem.goal)):
            yield from self._sweep(problem)
            yield from self._at_values(problem, exact.powers(), [Spot(first_look(len(problem.region.axes))[0])])
        if denied and denied.op == "eq" and len(problem.region.axes) > 1:
            yield from self._sweep(Problem(self.claim, problem.layout._replace(focus=(denied,)), self.deadline))
        failures = sorted(failures, key=lambda found: (found[2] is not Status.FALSE, _extremity(found[1])))[:3]
        yield from (found for found in failures if not _may_be_rounding(found))
        yield from self._landmarks(problem)
        giants = self._at_values(problem, exact.giants(), holding[:3] or spots[:3])
        yield from (found for found in giants if found[2] in (Status.FALSE, Status.UNDEFINED))  # ties abound out there
        starts = holding if len(holding) > 30 else holding + outside
        yield from self._long_sums(problem, holding[:1])
        yield from self._descents(problem, starts, problem.work + DESCENT // share)
        yield None
        yield from islice(filter(_may_be_rounding, failures), 2)

    def _tried(self, problem: Problem, spots: list[Spot], work: int) -> Iterator[Found]:
        """The most telling failure among the spots."""
        limit, failures = problem.work + work, []
        for spot in spots:
            if problem.may_work(limit) and (status := self._judge(problem, spot)).fails:
                failures.append((problem, spot, status))
        yield from sorted(failures, key=lambda found: found[2])[:1]

    def _landmarks(self, problem: Problem) -> Iterator[Found]:
        single = [(equation,) for equation in islice(dict.fromkeys(_landmarks(problem.goal)), MAX_LANDMARKS)]
        squares = tuple(eq(t.args[0], ZERO) for t in subterms(problem.goal) if _is_square(t))
        for focus in single + [squares] * (1 < len(squares) <= MAX_LANDMARKS):
            focused = Problem(self.claim, problem.layout._replace(focus=focus), self.deadline)
            yield from self._tried(focused, [Spot(c) for c in first_look(len(focused.region.axes))], LANDMARK)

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
            if not problem.passes(coordinates, _FIRST_FUEL) and (status := self._judge(problem, spot)).fails:
                yield problem, spot, status
                return

    def _at_values(self, problem: Problem, values: list[Term], bases: list[Spot]) -> Iterator[Found]:
        """Each variable in turn at each of the values, with the others as they are at the bases."""
        for axis in problem.region.axes:
            fitting = [t for t in values if not (axis.whole and t.op == "div")]
            spots = [Spot(base.coordinates, {axis.variable: t}) for t in fitting for base in bases]
            yield from self._tried(problem, spots, 3 * LANDMARK)

    def _long_sums(self, problem: Problem, bases: list[Spot]) -> Iterator[Found]:
        ends = [t.args[2] for t in subterms(problem.goal) if t.op == "sum"]
        counts = [axis.variable for axis in problem.region.axes if any(axis.variable in end.free for end in ends)]
        if not counts or problem.region.tables:
            return
        patient = Problem(self.claim, problem.layout, self.deadline, LONG_FUEL)
        yield from self._tried(
            patient, [Spot(b.coordinates, {counts[-1]: num(10**k)}) for b in bases for k in (4, 9)], SCATTER
        )

    def _descents(self, problem: Problem, spots: list[Spot], limit: int) -> Iterator[Found | None]:
        if not problem.region.axes or (problem.goal.op == "eq" and self.admissible):
            return
        budget, ranked = problem.work + (limit - problem.work) // 4, []
        for index, spot in enumerate(spots):
            if problem.may_work(budget):
                relative = index % 3 > 0
                ranked.append((problem.margin(spot, relative), spot, relative))
        touching, rest = [], problem.work + (limit - problem.work) // 5
        for spot, relative in _starts(ranked):
            if not problem.may_work(limit):
                break
            least, end = descend(problem, spot, limit, relative)
            self.admissible |= least < OUTSIDE
            if CLOSE < least < OUTSIDE and _extremity(end) < 4:
                gap, nearer = polish(problem, end, limit)
                if gap < 1e-30:
                    least, end = gap, Spot([float(s) for s in nearer.coordinates])
            if least <= 0 and (status := problem.judge(end)) is Status.FALSE:
                yield problem, end, status
            elif least < CLOSE and problem.goal.op != "le":
                touching.append(end)
            if problem.work > rest and not touching:
                rest = 2 * limit
                yield None
        for spot in sorted(touching, key=_extremity)[:2]:
            if _extremity(spot) < 4 and (found := equality_case(problem, spot, problem.work + DESCENT)):
                yield problem, *found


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
    return found[2] in (Status.FALSE_BY_TIE, Status.UNDEFINED_BY_TIE) and _extremity(found[1]) > 2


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


_TAMENESS = ((0, 0.7), (0.7, 1.5), (1.5, 4), (4, 400))


def _landmarks(goal: Term) -> Iterator[Term]:
    """Equations at which a part of the goal is undefined, changes case, or is at an extreme."""
    parts = [t for t in subterms(goal) if t.free and not t.loose]
    for t in parts:
        if t.op == "div" or (t.op in ("log", "sqrt", "abs", "gamma")):
            yield from (eq(factor, ZERO) for factor in _factors(t.args[-1]))
        elif t.op in ("le", "lt", "eq", "min", "max"):
            yield eq(*t.args)
        elif t.op == "tan":
            yield eq(cos(t.args[0]), ZERO)
    for t in parts:
        if t.op == "pow" and t.args[0].free and t.args[0].args:
            yield eq(t.args[0], ZERO)
        elif t.op in ("sin", "cos"):
            yield from (eq(t, value) for value in (ONE, num(-1), ZERO))


def _is_square(t: Term) -> bool:
    even = t.op == "pow" and t.args[1].op == "num" and (t.args[1].value / 2).q == 1
    return bool(t.free) and not t.loose and (even or t.op == "abs")


def _factors(t: Term) -> list[Term]:
    if t.op in ("mul", "div", "neg", "abs", "sqrt", "pow"):
        return [factor for arg in (t.args if t.op == "mul" else t.args[:1]) for factor in _factors(arg)]
    return [t] if t.free else []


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
