"""Exact points at which a strict inequality is tight.

Where the margin all but vanishes, Newton's method finds the place to some thirty digits. One variable after another is
then pinned: to the constant that those digits spell, or else to a plain value at which the margin can still vanish.
"""

import math
from collections.abc import Iterator
from itertools import islice

from flint import arb

from symlt.numeric import exact
from symlt.numeric.balls import ROUGH, estimate
from symlt.numeric.differentiate import differentiate
from symlt.numeric.minimize import descend, polish
from symlt.numeric.problem import OUTSIDE, Problem, Spot, Status
from symlt.numeric.region import Axis
from symlt.numeric.shrink import locate, options
from symlt.numeric.solve import roots
from symlt.numeric.spots import extremity
from symlt.terms.build import ZERO
from symlt.terms.term import Term, num, substitute

CLOSE, _TOUCHING, _PRECISE = 1e-8, 1e-16, 1e-60  # margins
_PLAIN_TRIES = 6


def equality_case(problem: Problem, spot: Spot, limit: int) -> tuple[Spot, Status] | None:
    """The variable that is pinned last may need a closed form, so several get their turn at that."""
    free = [axis for axis in problem.region.axes if not axis.solutions]
    relative = problem.margin(spot) < CLOSE
    found: list[tuple[float, Spot, Status]] = []
    for last in [axis for axis in reversed(free) if not axis.whole][:3] or free[-1:]:
        near: Spot | None = spot
        for axis in free:
            near = near if axis is last else near and _pinned(problem, near, axis, limit, relative)
        for t in _values(problem, near, last, limit) if near else ():
            trial = Spot(spot.coordinates, {**(near or spot).pinned, last.variable: t})
            if (status := problem.judge(trial)).fails:
                found.append((sum(map(exact.complexity, trial.pinned.values())), trial, status))
                break
        if found and found[-1][0] < exact.IRRATIONAL:
            break
    return min(found, key=lambda entry: entry[0])[1:] if found else None


def _guesses(problem: Problem, spot: Spot, axis: Axis, limit: int) -> tuple[arb, list[Term]] | None:
    """The variable's value where the margin is least, and the constants that this could be."""
    gap, precise = polish(problem, spot, limit)
    is_precise = abs(gap) < _PRECISE
    at = locate(problem, precise if is_precise else spot)
    if at is None:
        return None
    value, error = at[axis.variable], 1e-27 if is_precise else 1e-5
    with ROUGH.working():
        near = exact.rational(value, error, 32 if is_precise else 16) if abs(value) > error else ZERO.value
        return value, [*([] if near is None else [num(near)]), *exact.constants(value, error)]


def _pinned(problem: Problem, spot: Spot, axis: Axis, limit: int, relative: bool) -> Spot | None:
    """With one more variable pinned, and the others moved so that the margin vanishes again."""
    value, guesses = _guesses(problem, spot, axis, limit) or (None, [])
    if value is None:
        return None

    def trial(t: Term) -> Spot:
        return Spot(spot.coordinates, {**spot.pinned, axis.variable: t})

    admissible = (t for t in islice(options(axis, value, spot), 60) if problem.margin(trial(t)) < OUTSIDE)
    plain = list(islice(admissible, _PLAIN_TRIES))
    with ROUGH.working():
        plain += [t for t in islice(exact.roundings(value), 2) if not axis.whole]
    sure = [t for t in guesses[:1] if exact.complexity(t) < 3 and not axis.whole]
    share = problem.work + (limit - problem.work) // 3
    for t in dict.fromkeys([*sure, *plain, *guesses]):
        if not problem.may_work(share if t in plain[:-2] else limit):
            continue
        least, end = descend(problem, trial(t), limit, relative, _TOUCHING) if t in plain else (0, trial(t))
        gap, precise = polish(problem, end, limit)
        if abs(gap) < _PRECISE:
            least, end = 0, Spot([float(s) for s in precise.coordinates], end.pinned)
        elif t not in plain:
            least = problem.margin(end, relative)
        if least < CLOSE / 100 and extremity(end.coordinates) < 4:
            return end
    return None


def _values(problem: Problem, spot: Spot, axis: Axis, limit: int) -> Iterator[Term]:
    """For the last variable: constants, and the places where the slope of the margin is 0."""
    value, guesses = _guesses(problem, spot, axis, limit) or (None, [])
    if value is None:
        return
    yield from islice(options(axis, value, spot), 6)
    yield from guesses
    if problem.goal.op == "lt":
        slope = differentiate(substitute(problem.goal.args[1] - problem.goal.args[0], spot.pinned), axis.variable)
        for root in roots(exact.folded(slope), ZERO, axis.variable) if slope else ():
            if (found := estimate(root.value)) is not None and math.isclose(found, value, rel_tol=1e-4):
                yield exact.folded(root.value)
