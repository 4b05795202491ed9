"""A few ordinary admissible points, in floats, at which the proof search can try a goal before it works on it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import Any

from symlt.numeric.floats import FLOATS, FUEL, evaluator
from symlt.numeric.numbers import NO_VALUE
from symlt.numeric.region import Region, region_of
from symlt.terms.term import Term

TRIES = 12  # for each point that is asked for
_ALL_FUEL = 2 * FUEL  # loop steps for all the points together


@cache
def ordinary(index: int, count: int) -> tuple[float, ...]:
    """The coordinates of the point of that index: of either sign, and mostly between 1/10 and 10 in size."""
    random = Random(index)
    spread = 1.0 if index % 3 else 1.8
    return tuple(random.lognormvariate(0, spread) * (-1 if random.random() < 0.4 else 1) for _ in range(count))


def can_sample(hypotheses: Sequence[Term]) -> bool:
    if not any(p.op in ("forall", "invertible") for p in hypotheses):
        return True
    from symlt.numeric.models import is_intricate

    return not any(map(is_intricate, hypotheses))


def sample(hypotheses: Sequence[Term], variables: Sequence[Term], count: int) -> list[dict[Term, Any]]:
    """Up to `count` points at which no hypothesis is seen to fail. They cover the hypotheses' variables too."""
    return list(_sample(region_of(tuple(hypotheses), tuple(variables)), count)) if can_sample(hypotheses) else []


@lru_cache(maxsize=256)
def _sample(region: Region, count: int) -> list[dict[Term, Any]]:
    points: list[dict[Term, Any]] = []
    FLOATS.fuel, left = FUEL, _ALL_FUEL
    for index in range(count * TRIES if region.axes else 1):
        left -= FUEL - FLOATS.fuel
        if left < (0 if len(points) < 3 else _ALL_FUEL // 2):
            break
        FLOATS.fuel = FUEL
        try:
            at = region.place(FLOATS, ordinary(index, len(region.axes)))
        except NO_VALUE:
            continue
        if region.admits(FLOATS, at, lenient=True):
            points.append({**at, **{v: evaluator(table)(at) for v, table in region.tables.items()}})
            if len(points) == count:
                break
    return points
