"""Nelder and Mead's simplex search, on the logarithms of a spot's coordinates. Those on a boundary stay there."""

import math
from collections.abc import Callable

from symlt.numeric.problem import Problem, Spot

Vector = list[float]


def nelder_mead(f: Callable[[Vector], float], start: Vector, steps: int, step: float = 0.4) -> tuple[float, Vector]:
    """The least value found, and where. It stops at a negative one."""
    corners = [start] + [[x + step * (i == j) for j, x in enumerate(start)] for i in range(len(start))]
    simplex = sorted((f(corner), corner) for corner in corners)
    for _ in range(steps):
        (least, best), (greatest, worst) = simplex[0], simplex[-1]
        if least < 0 or max((abs(a - b) for a, b in zip(best, worst, strict=True)), default=0) < 1e-13:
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
    return simplex[0]


def _along(f: Callable[[Vector], float], a: Vector, b: Vector, share: float) -> tuple[float, Vector]:
    corner = [x + share * (y - x) for x, y in zip(a, b, strict=True)]
    return f(corner), corner


def descend(problem: Problem, spot: Spot, limit: int, relative: bool = True) -> tuple[float, Spot]:
    """The least margin near the spot, and where, for as long as the problem's work is under `limit`."""
    moving = [
        i
        for i, (axis, s) in enumerate(zip(problem.region.axes, spot.coordinates, strict=True))
        if 0 < abs(s) < math.inf and not axis.solutions and axis.variable not in spot.pinned
    ]

    def moved(logarithms: Vector) -> Spot:
        coordinates = list(spot.coordinates)
        for i, size in zip(moving, logarithms, strict=True):
            coordinates[i] = math.copysign(math.exp(max(-690, min(size, 690))), coordinates[i])
        return Spot(coordinates, spot.pinned)

    def margin(logarithms: Vector) -> float:
        return problem.margin(moved(logarithms), relative) if problem.may_work(limit) else math.inf

    start = [math.log(abs(spot.coordinates[i])) for i in moving]
    least, where = nelder_mead(margin, start, 50 * len(moving) + 10 * len(moving) ** 2)
    return least, moved(where)
