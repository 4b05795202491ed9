"""Floating-point points that satisfy polynomial rows, with the atoms taken as independent. They prove nothing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from random import Random

from symlt.kernel.polynomial import Monomial, Polynomial
from symlt.numeric.floats import evaluator
from symlt.search.algebra import atom_set, rank
from symlt.search.rows import Row, satisfies
from symlt.terms.term import Term

Point = dict[Term, float]
Floats = list[tuple[Monomial, float]]

_TOLERANCE = 1e-10
_RANDOM = Random(1)
_UNIFORM = [_RANDOM.random() for _ in range(1009)]
_SCALES = (1.0, 3.0, 0.3, 1.0, 30.0, 0.03, 2.0, 1000.0, 1.0, 8.0, 0.001)


def floats(p: Polynomial) -> Floats:
    try:
        return [(monomial, int(c.p) / int(c.q)) for monomial, c in p.items()]
    except OverflowError:
        return [((), float("nan"))]


def sign_at(p: Floats, point: Point) -> int:
    """0 if rounding could explain the value."""
    value = size = 0.0
    for monomial, part in p:
        for atom in monomial:
            part *= point[atom]
        value += part
        size += abs(part)
    return 1 if value > _TOLERANCE * size else -1 if value < -_TOLERANCE * size else 0


def holds(p: Floats, op: str, point: Point) -> bool:
    return satisfies(sign_at(p, point), op)


def _roots(p: Floats, x: Term, point: Point) -> list[float]:
    """Those of a quadratic or a binomial in x, the other atoms being fixed."""
    by_power: dict[int, float] = {}
    for monomial, part in p:
        n = 0
        for atom in monomial:
            if atom is x:
                n += 1
            else:
                part *= point[atom]
        by_power[n] = by_power.get(n, 0.0) + part
    top = max(by_power)
    a, c = by_power[top], by_power.get(0, 0.0)
    if not a or not top:
        return []
    if top == 1:
        return [-c / a]
    if top > 2:
        root = abs(c / a) ** (1 / top)
        return [root, -root]
    b = by_power.get(1, 0.0)
    discriminant = b * b - 4 * a * c
    if abs(discriminant) <= _TOLERANCE * b * b:
        return [-b / (2 * a)]
    return [(s * sqrt(discriminant) - b) / (2 * a) for s in (1, -1)] if discriminant >= 0 else []


def sample(atoms: Sequence[Term], rows: Sequence[Row], start: int, tries: int) -> Iterator[Point]:
    """Choose the atoms in turn: each at, between or beyond the roots of the rows that it completes."""
    solved = {max(inside, key=rank) for row in rows if row.op == "eq" and (inside := atom_set(row.p))}
    numeric = [(floats(row.p), row.op, atom_set(row.p)) for row in rows]
    plans = []
    for order in (
        sorted(atoms, key=lambda x: bool(x.free)),
        sorted(atoms, key=lambda x: (bool(x.free), x in solved, -atoms.index(x))),
    ):
        place = {atom: n for n, atom in enumerate(order)}
        last = [max(map(place.__getitem__, inside), default=-1) for _, _, inside in numeric]
        plans.append([(x, [r for r, k in zip(numeric, last, strict=True) if k == n]) for n, x in enumerate(order)])
    draw = 37 * start
    for attempt in range(start, start + tries):
        point: Point = {}
        for x, completed in plans[attempt % 2]:
            if not x.free:
                point[x] = evaluator(x)({})
                continue
            draw += 2
            u, v = _UNIFORM[draw % 1009], _UNIFORM[(draw + 1) % 1009]
            reach = (0.1 + 2 * u) * _SCALES[(attempt if attempt % 3 else draw) % len(_SCALES)]
            roots = sorted([root for p, _, _ in completed for root in _roots(p, x, point)]) or [0.0]
            share = u if v < 0.7 else u**4 if v < 0.85 else 1 - u**4
            options = [roots[0] - reach, roots[-1] + reach, *[a + (b - a) * share for a, b in pairwise(roots) if a < b]]
            turn = int(v * 997) % len(options)
            options = options[turn:] + options[:turn]
            if int(u * 997) % 2:
                roots.reverse()
            for value in roots + options if int(v * 9973) % 6 == 0 else options + roots:
                point[x] = value
                if all(holds(p, op, point) for p, op, _ in completed):
                    break
            else:
                break
        else:
            yield point
