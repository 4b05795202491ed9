"""Seeded coordinates to try: plain ones, and a mixture of boundaries, near ties, and tiny and huge values."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from random import Random

from symlt.numeric.sampling import ordinary

_PLAIN = (1.0, 0.0, 2.0, -1.0, math.inf, 0.5, 3.0, -2.0, 4.0, 0.25, -0.5, 9.0)
_EXTREME = (1e-3, 30.0, -30.0, -1e-3, 1e3)


@cache
def first_look(count: int) -> list[tuple[float, ...]]:
    """The few coordinates that every claim is tried at. The second are unrelated, as a dear claim gets only two."""
    random = Random(count)
    alike = [(s,) * count for s in _PLAIN[:5]]
    mixed = [tuple(random.choice(_PLAIN + _EXTREME) for _ in range(count)) for _ in range(4 + 2 * min(count, 4))]
    single = [(s,) for s in _PLAIN + _EXTREME] if count == 1 else []
    unrelated = [ordinary(index, count) for index in (1, 0, 2, 3, 4, 5)]
    return list(dict.fromkeys([alike[0], unrelated[0], *alike, *unrelated, *(single or mixed)]))


def _coordinate(random: Random, wildness: float) -> float:
    sign, kind = -1 if random.random() < 0.35 else 1, random.random()
    if random.random() < wildness:
        if kind < 0.4:
            return random.choice((0.0, math.inf))
        return float(sign * 10 ** (random.uniform(-1, 1) * random.choice((3, 6, 6, 12, 20, 60, 300))))
    if kind < 0.25:
        return random.choice(_PLAIN)
    return sign * (random.uniform(0, random.choice((4, 12, 100))) if kind < 0.5 else random.lognormvariate(0, 1.5))


def _scattered(random: Random, count: int) -> tuple[float, ...]:
    wildness = random.choice((0, 0.3, 0.6, 1))
    coordinates = [_coordinate(random, wildness) for _ in range(count)]
    if count > 1 and random.random() < 0.25:  # some equal, or nearly so
        model, gap = random.choice(coordinates), random.choice((0, 0, 1e-2, 1e-5))
        coordinates = [model * (1 + gap * random.gauss()) if random.random() < 0.7 else s for s in coordinates]
    return tuple(coordinates)


@lru_cache(maxsize=32)
def scatter(count: int, points: int, seed: int = 0) -> list[tuple[float, ...]]:
    """The first look, then a mixture of all kinds."""
    random = Random(seed)
    return list(dict.fromkeys([*first_look(count), *(_scattered(random, count) for _ in range(points))]))


@cache
def lattice(count: int, points: int) -> list[tuple[int, ...]]:
    """At most so many tuples of natural numbers, which fill a cube, the smallest first."""
    return sorted(product(range(int(points ** (1 / count))), repeat=count), key=max)


def extremity(coordinates: Sequence[float]) -> float:
    """How many powers of ten lie between 1 and the coordinate that is furthest from it, boundaries aside."""
    return max((abs(math.log10(abs(s))) for s in coordinates if 0 < abs(s) < math.inf), default=0)
