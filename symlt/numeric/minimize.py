"""Nelder and Mead's simplex search, on the logarithms of a spot's coordinates. Those on a boundary stay there."""

import math
from collections.abc import Callable
from contextlib import suppress

from symlt.numeric.problem import Problem, Spot

Vector = list[float]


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


def descend(problem: Problem, spot: Spot, limit: int, relative: bool = True, enough: float = 0) -> tuple[float, Spot]:
    """The least margin near the spot, and where, for as long as the problem's work is under `limit`."""
    moving = [
        i
        for i, (axis, s) in enumerate(zip(problem.region.axes, spot.coordinates, strict=True))
        if 0 < abs(s) < math.inf and not axis.solutions and axis.variable not in spot.pinned
    ]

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


class _SpentError(Exception):
    pass
