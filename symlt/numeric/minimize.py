"""Where the margin of a claim is least, near a spot. Coordinates on a boundary stay there.

Nelder and Mead's simplex search works on the logarithms of the coordinates, and needs no smoothness. Newton's method
then follows narrow valleys, and gives many digits.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import combinations
from typing import Any

from flint import arb, arb_mat

from symlt.numeric.balls import ROUGH
from symlt.numeric.problem import Problem, Spot

Vector = list[float]
_NEWTON_STEPS, _MAX_MOVING = 14, 8


def nelder_mead(f: Callable[[Vector], float], start: Vector, steps: int, enough: float) -> None:
    """Call `f` ever closer to a minimum, until a value is less than `enough`."""
    corners = [start] + [[x + 0.4 * (i == j) for j, x in enumerate(start)] for i in range(len(start))]
    simplex = sorted((f(corner), corner) for corner in corners)
    for _ in range(steps):
        (least, best), (greatest, worst) = simplex[0], simplex[-1]
        if least < enough or max((abs(a - b) for a, b in zip(best, worst, strict=True)), default=0) < 1e-13:
            break
        centre = [sum(column) / len(start) for column in zip(*[corner for _, corner in simplex[:-1]], strict=True)]
        reflected = _along(f, worst, centre, 2)
        if reflected[0] < least:
            simplex[-1] = min(reflected, _along(f, worst, centre, 3))
        elif reflected[0] < simplex[-2][0]:
            simplex[-1] = reflected
        elif (inner := _along(f, worst, centre, 1.5 if reflected[0] < greatest else 0.5))[0] < greatest:
            simplex[-1] = inner
        else:
            simplex[1:] = [_along(f, corner, best, 0.5) for _, corner in simplex[1:]]
        simplex.sort()


def _along(f: Callable[[Vector], float], a: Vector, b: Vector, share: float) -> tuple[float, Vector]:
    corner = [x + share * (y - x) for x, y in zip(a, b, strict=True)]
    return f(corner), corner


def _moving(problem: Problem, spot: Spot) -> list[int]:
    return [
        i
        for i, (axis, s) in enumerate(zip(problem.region.axes, spot.coordinates, strict=True))
        if 0 < abs(s) < math.inf and not axis.solutions and axis.variable not in spot.pinned
    ]


def descend(problem: Problem, spot: Spot, limit: int, relative: bool = True, enough: float = 0) -> tuple[float, Spot]:
    """The least margin near the spot, and where, for as long as the problem's work is under `limit`."""
    moving = _moving(problem, spot)

    # A coordinate without bounds moves on a scale that passes through 0, unless it is there for being tiny.
    axes = problem.region.axes
    signed = {i for i in moving if not axes[i].bounds and abs(spot.coordinates[i]) > 0.03}

    def moved(position: Vector) -> Spot:
        coordinates = list(spot.coordinates)
        for i, u in zip(moving, position, strict=True):
            u = max(-690, min(u, 690))
            coordinates[i] = math.sinh(u) if i in signed else math.copysign(math.exp(u), coordinates[i])
        return Spot(coordinates, spot.pinned)

    start = [math.asinh(s) if i in signed else math.log(abs(s)) for i in moving for s in [spot.coordinates[i]]]
    best = math.inf, start

    def margin(position: Vector) -> float:
        if not problem.may_work(limit):
            raise _SpentError
        nonlocal best
        best = min(best, (value := problem.margin(moved(position), relative), position))
        return value

    with suppress(_SpentError):
        nelder_mead(margin, start, 50 * len(moving) + 15 * len(moving) ** 2, enough)
    return best[0], moved(best[1])


def polish(problem: Problem, spot: Spot, limit: int) -> tuple[float, Spot]:
    """Newton's steps, while they lessen the gap and it is positive: the gap, and a spot with balls for coordinates."""
    moving = [i for i in _moving(problem, spot) if not problem.region.axes[i].whole]
    units = [max(abs(spot.coordinates[i]), 0 if problem.region.axes[i].bounds else 1) for i in moving]

    def moved(shift: Vector) -> Spot:
        coordinates: list[Any] = list(spot.coordinates)
        with ROUGH.working():
            for i, unit, u in zip(moving, units, shift, strict=True):
                coordinates[i] = (arb(coordinates[i]) + u * unit).mid()
        return Spot(coordinates, spot.pinned)

    gap = problem.gap(spot)
    for _ in range(_NEWTON_STEPS if 0 < len(moving) <= _MAX_MOVING else 0):
        if not 1e-68 < gap < math.inf or not problem.may_work(limit):
            break
        step = _newton_step(lambda shift: problem.gap(moved(shift)), gap, len(moving), min(gap**0.4, 1e-5))
        lesser = problem.gap(moved(step)) if step else math.inf
        if not step or not lesser < 0.7 * gap:
            break
        gap, spot = lesser, moved(step)
    return gap, spot


def _newton_step(f: Callable[[Vector], float], here: float, size: int, h: float) -> Vector | None:
    """From 0, by differences of width h. A little damping keeps the step short along a valley that is flat."""

    def at(sign: int, *places: int) -> float:
        return f([sign * h * (i in places) for i in range(size)])

    up, down = ([at(sign, i) for i in range(size)] for sign in (1, -1))
    bends = [a + b - 2 * here for a, b in zip(up, down, strict=True)]
    curvature = [[bends[i] * (i == j) + 1e-10 * max(bends) * (i == j) for j in range(size)] for i in range(size)]
    for i, j in combinations(range(size), 2):
        curvature[i][j] = curvature[j][i] = (at(1, i, j) + at(-1, i, j) - 2 * here - bends[i] - bends[j]) / 2
    slopes = [[(b - a) * h / 2] for a, b in zip(up, down, strict=True)]
    if not math.isfinite(sum(map(sum, curvature))):
        return None
    with ROUGH.working():
        step = [float(u) for u in arb_mat(curvature).solve(arb_mat(slopes), nonstop=True).entries()]
    return step if math.isfinite(sum(step)) else None


class _SpentError(Exception):
    pass
