"""From a point at which a claim fails to the simplest exact one at which it fails as tellingly.

The variables are pinned one by one, while those after keep their coordinates and so follow the bounds that they depend
on. Then each is simplified again with the others held.
"""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from flint import arb, fmpq

from symlt.numeric import exact
from symlt.numeric.balls import ROUGH
from symlt.numeric.numbers import NO_VALUE
from symlt.numeric.problem import FUEL, Problem, Spot, Status
from symlt.numeric.region import Axis
from symlt.numeric.shapes import trimmed
from symlt.numeric.spots import extremity
from symlt.terms.build import ONE, OUTCOME
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, substitute, subterms

WORK = 12_000
_AWKWARD = 3  # the complexity of a value
_COUNTING = {"sum": 1_000, "product": 1_000, "factorial": 50_000, "binomial": 50_000}  # counts worth lessening
_WHOLE = [t for t in exact.PLAIN if t.value.q == 1]


class Candidate(NamedTuple):
    """A counterexample that the kernel has not yet seen."""

    witness: dict[Term, Term]
    status: Status
    exact: bool

    @property
    def complexity(self) -> float:
        return max((exact.complexity(t) for t in self.witness.values() if t.sort == REAL), default=0)

    @property
    def credible(self) -> bool:
        """Agreement to every digit computed means little at an extreme point, where both sides may have saturated."""
        numerals = [t.value for t in subterms(*self.witness.values()) if t.op == "num"]
        return self.status.is_certain or (self.status.fails and all(value.height_bits() <= 4 for value in numerals))


def locate(problem: Problem, spot: Spot) -> dict[Term, Any] | None:
    ROUGH.fuel = FUEL
    try:
        with ROUGH.working():
            return problem.region.place(ROUGH, *spot)
    except NO_VALUE:
        return None


def _boundaries(axis: Axis, spot: Spot) -> list[Term]:
    """The exact values at which the axis meets an equation or a bound."""
    ends = [*axis.solutions, *(bound.root.value for bound in axis.bounds if not bound.strict)]
    known = {v: value for v, value in spot.pinned.items() if v is not axis.variable}
    return [exact.folded(substitute(end, known)) for end in ends if end.free.issubset(known)]


def options(axis: Axis, value: arb, spot: Spot, error: float = 1e-60) -> Iterator[Term]:
    """Values to try for a variable that is now at `value`, to within a relative `error`; the simplest first."""
    return chain(_plain(axis), _further(axis, value, spot, error))


def _plain(axis: Axis) -> list[Term]:
    return _WHOLE if axis.whole else exact.PLAIN


def _further(axis: Axis, value: arb, spot: Spot, error: float) -> Iterator[Term]:
    def fits(t: Term) -> bool:
        return not axis.whole or t.op != "num" or t.value.q == 1

    with ROUGH.working():
        reach = abs(abs(value).log())
        beyond = not reach < 140
        scales = exact.scales()[bool(value < 0) :: 2]
        rounder = list(takewhile(lambda t: abs(abs(arb(t.value)).log()) < reach, scales))
        roundings = exact.roundings(value)
        nearby = [] if beyond else list(islice(roundings, 40))
        itself = exact.rational(value, error)
    fractions = dict.fromkeys([*rounder, *nearby, *([] if itself is None else [num(itself)])])
    yield from sorted(filter(fits, fractions), key=exact.complexity)
    if beyond:
        yield from (t for t in exact.giants() if not (axis.whole and t.op == "div"))
    with ROUGH.working():
        nearby = list(dict.fromkeys(roundings))
        named = [] if axis.whole or beyond else list(exact.constants(value, error))
    yield from filter(fits, nearby)
    yield from named
    yield from [] if axis.whole else _boundaries(axis, spot)


class _Shrinker:
    def __init__(self, problem: Problem, spot: Spot, status: Status) -> None:
        self.problem, self.spot, self.status = problem, spot, status
        self.limit = problem.work + WORK * problem.fuel // FUEL
        self.solved = [axis for axis in problem.region.axes if axis.solutions or axis.equation is not None]
        self.irrational = any(axis.equation or not all(map(_is_rational, axis.solutions)) for axis in self.solved)

    def _rational(self, spot: Spot) -> bool:
        """Whether the variables that equations fix come out as fractions."""
        at = locate(self.problem, spot)
        with ROUGH.working():
            return at is not None and all(exact.rational(at[a.variable], 1e-20, 24) is not None for a in self.solved)

    def _accept(self, spot: Spot) -> bool:
        status = self.problem.judge(spot)
        no_worse = status <= self.status or (status, self.status) == (Status.UNDEFINED_BY_TIE, Status.UNDEFINED)
        if no_worse and status is not Status.HOLDS:
            self.spot, self.status = spot, status
            return True
        return False

    def tame(self) -> None:
        """Bring the coordinates towards 1 together, since they may only be extreme together."""
        coordinates, pinned = self.spot
        sizes = [abs(s) for s in coordinates if 0 < abs(s) < math.inf]
        if extremity(coordinates) < (1 if len(sizes) > 1 else 8):
            return
        tamer = [
            [math.copysign(abs(s) ** power, s) if 0 < abs(s) < math.inf else s for s in coordinates]
            for power in (0, 0.03, 0.1, 0.3, 0.6)
        ]
        for reference in sizes[:4]:
            tamer.append(
                [s / reference if s and abs(math.log10(abs(s)) - math.log10(reference)) < 3 else s for s in coordinates]
            )
        for trial in sorted(tamer, key=lambda trial: sum(extremity([s]) for s in trial)):
            if self._accept(Spot(trial, pinned)):
                return

    def pin_all(self) -> bool:
        """Plain values first, where they fit, as a variable that has none may get one once the others have moved."""
        axes = self.problem.region.axes
        if self.status is Status.FALSE and not self.solved and len(axes) > 1:
            axes = [axis for axis in axes if not self.pin(axis, plainly=True)]
        return all(map(self.pin, axes))

    def pin(self, axis: Axis, plainly: bool = False) -> bool:
        """Give the variable the simplest value that keeps the failure, if that is simpler than the one it has."""
        coordinates, pinned = self.spot
        x, current = axis.variable, pinned.get(axis.variable)
        exactly = _boundaries(axis, self.spot)[:1] if len(axis.solutions) == 1 else []
        if exactly and exactly[0].op == "num" and self._accept(Spot(coordinates, {**pinned, x: exactly[0]})):
            return True
        if self.irrational and axis not in self.solved:
            for t in _plain(axis):
                spot = Spot(coordinates, {**pinned, x: t})
                if self._rational(spot) and self._accept(spot):
                    return True
        # A cell of a table is simplest when it repeats the one before.
        before = list(pinned.values())[-1:] if current is None and x not in self.problem.claim.variables else []
        before = [t for t in before if t in exact.PLAIN[:6] and self.problem.region.tables and not axis.whole]
        for t in chain(before, _plain(axis), () if plainly else self._further(axis)):
            if not self.problem.may_work(self.limit) or (current is not None and _no_simpler(t, current)):
                break
            if self._accept(Spot(coordinates, {**pinned, x: t})):
                return True
        return current is not None

    def _further(self, axis: Axis) -> Iterator[Term]:
        if (at := locate(self.problem, self.spot)) is not None:
            yield from _further(axis, at[axis.variable], self.spot, 1e-20 if axis.equation is not None else 1e-60)

    def lessen(self, axis: Axis, most: int) -> None:
        """Bisect for the least count that fails, as each term of a sum or factor of a factorial has to be certified.

        A count beyond `most` will be certified by estimates instead, so it is rounded up to leave them room.
        """
        x, (coordinates, pinned) = axis.variable, self.spot
        if not most or pinned[x].op != "num" or not 10 < pinned[x].value < 10**9:
            return
        high = int(pinned[x].value)
        if high > most:
            self._accept(Spot(coordinates, {**pinned, x: num(10 ** len(str(high - 1)))}))
            return
        low = high // 3
        while high - low > max(1, high // 100) and self.problem.may_work(self.limit):
            middle = (low + high) // 2
            low, high = (low, middle) if self._accept(Spot(coordinates, {**pinned, x: num(middle)})) else (middle, high)

    def rescale(self) -> bool:
        """Divide the values by a common unit, which changes nothing in a claim that is homogeneous."""
        coordinates, pinned = self.spot
        sizes = [abs(t.value) for t in pinned.values() if t.op == "num" and t.value]
        if len(sizes) < 2 or any(t.op != "num" for t in pinned.values()):
            return False
        whole = [axis.variable for axis in self.problem.region.axes if axis.whole]
        for unit in dict.fromkeys(map(num, (min(sizes), max(sizes), reduce(fmpq.gcd, sizes)))):
            spot = Spot(coordinates, {x: num(t.value / unit.value) for x, t in pinned.items()})
            if unit is not ONE and all(spot.pinned[x].value.q == 1 for x in whole) and self._accept(spot):
                return True
        return False

    def round_off(self) -> bool:
        """Pin the variables that are left to decimals, if the failure is plain."""
        at, pinned = locate(self.problem, self.spot), dict(self.spot.pinned)
        if at is None or self.status > Status.FALSE:
            return False
        with ROUGH.working():
            for axis in self.problem.region.axes:
                pinned.setdefault(axis.variable, exact.decimal(at[axis.variable], 12))
        self.spot = Spot(self.spot.coordinates, pinned)
        return True

    def repin(self, start: Callable[[], bool]) -> None:
        """Pin each variable again after the move `start`, and keep the outcome only if it is simpler."""
        before = self.spot, self.status
        if not (start() and all(map(self.pin, self.problem.region.axes)) and _total(self.spot) < _total(before[0])):
            self.spot, self.status = before

    def release_solved(self) -> bool:
        """Let the variables that equations fix follow the others again."""
        solved = [axis.variable for axis in self.solved]
        self.spot = Spot(self.spot.coordinates, {v: t for v, t in self.spot.pinned.items() if v not in solved})
        return True

    def simplify(self) -> None:
        """For a spot at which every variable is pinned."""
        axes = self.problem.region.axes
        if len(axes) > 1 and any(t not in exact.PLAIN[:3] for t in self.spot.pinned.values()):
            self.repin(self.release_solved)
        if _total(self.spot) > _AWKWARD * len(axes):
            self.repin(self.rescale)
        for axis in [axis for axis in axes if axis.whole]:
            self.lessen(axis, max(_COUNTING.get(t.op, 0) for t in subterms(self.problem.goal)))


def _is_rational(t: Term) -> bool:
    if t.op == "pow":
        return t.args[1].op == "num" and t.args[1].value.q == 1 and _is_rational(t.args[0])
    return t.op in ("var", "num", "add", "sub", "mul", "div", "neg") and all(map(_is_rational, t.args))


def _no_simpler(t: Term, current: Term) -> bool:
    return t is current or (t.op == current.op == "num" and exact.complexity(t) > exact.complexity(current) + 1)


def shrink(problem: Problem, spot: Spot, status: Status) -> Candidate | None:
    """Where no exact point can be found, a plain failure is given at a rounded one, and any other is dropped."""
    shrinker = _Shrinker(problem, spot, status)
    shrinker.tame()
    is_exact = shrinker.pin_all()
    if not is_exact:
        if not shrinker.round_off():
            return None
        is_exact = problem.judge(shrinker.spot).fails
    if is_exact:
        shrinker.simplify()
    region, pinned = problem.region, shrinker.spot.pinned
    wanted = [v for v in problem.claim.variables if v is not OUTCOME and (v in pinned or v in region.tables)]
    witness = {v: pinned[v] if v in pinned else substitute(region.tables[v], pinned) for v in wanted}
    return Candidate({v: trimmed(t) for v, t in witness.items()}, shrinker.status, is_exact)


def _total(spot: Spot) -> float:
    """The complexity of the pinned values."""
    return sum(map(exact.complexity, spot.pinned.values()))
