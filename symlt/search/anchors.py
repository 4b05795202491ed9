"""Where derivative descent may start: a point from which, at every sample, a function only rises."""

from collections.abc import Iterator
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from symlt.numeric.floats import evaluator
from symlt.search.algebra import atoms, real_variables, size
from symlt.search.context import Context
from symlt.search.hypotheses import bounds
from symlt.search.normal import normal_polynomial
from symlt.search.samples import TOLERANCE, Point, magnitude, sign_at, vanishes
from symlt.search.solving import roots
from symlt.terms.build import ONE, ZERO
from symlt.terms.term import Term, subterms

_STEPS = (1e-13, 0.03, 0.3, 0.65, 0.97, 1.0)


class Start(NamedTuple):
    anchor: Term
    good: frozenset[int]  # the sides (1 for x ≥ anchor) that were seen, and on which the function rises from it
    bad: frozenset[int]
    tight: bool  # the function was seen to be 0 there


def candidates(ctx: Context, f: Term, written: Term, x: Term) -> Iterator[Term]:
    """The bounds on x, 0, 1, each c in x − c, the other variables, and where a log is 0 or an exp is 1."""
    yield from (bound for _, bound in bounds(ctx, x))
    yield from (ZERO, ONE)
    yield from (t.args[1] for t in subterms(written) if t.op == "sub" and t.args[0] is x and not t.args[1].free)
    others = [other for other in real_variables(f) if other is not x]
    yield from others
    yield from (-other for other in others)
    for t in subterms(written) if written.free.isdisjoint(ctx.definitions) else ():
        if t.op in ("log", "exp", "sin", "cos") and x in t.free and not t.loose:
            yield from roots(ctx, t.args[0] - 1 if t.op == "log" else t.args[0], x)
    logarithms = [atom for atom in atoms(normal_polynomial(ctx, f)) if atom.op == "log"][:5]
    for n, first in enumerate(logarithms):
        for second in logarithms[:n]:
            if x in first.free or x in second.free:
                yield from roots(ctx, first.args[0] - second.args[0], x)
    yield from _proportions(ctx, f, x, others[:5])


def _proportions(ctx: Context, f: Term, x: Term, others: list[Term]) -> Iterator[Term]:
    """The terms a·b/c at which f was seen to vanish, and (a + b)/2 if it does at x = a = b."""
    points = ctx.samples.points(f)[:3]
    for a, b in combinations(others, 2):
        if points and vanishes(f, {x: a, b: a}, points):
            yield (a + b) / 2
    for a, b, c in permutations(others, 3):
        guess = a * b / c
        if a.name < b.name and points and vanishes(f, {x: guess}, points):
            yield guess


def examine(ctx: Context, f: Term, x: Term, anchor: Term) -> Start | None:
    """None if the anchor serves on neither side."""
    value, place = evaluator(f), evaluator(anchor)
    cost = 1 + size(f) // 30
    paths: list[tuple[int, Point, Point]] = []
    bad: set[int] = set()
    for point in ctx.samples.points(f, anchor):  # first the ends alone, which rule most anchors out
        a, end = place(point), point[x]
        side = 1 if end > a else -1
        if a != a:
            return None
        if side in bad or abs(end - a) < 1e-12:
            continue
        ctx.spend(cost)
        start = point | {x: a}
        first, last = value(start), value(point)
        if first != first and _tame(f):
            first = value(start := point | {x: a + (end - a) * 1e-13})
        if last == last:
            paths.append((side, start, point))
            if not 0 <= first <= last and not min(first, last - first) >= -_noise(f, start, point):
                bad.add(side)
    for side, start, point in paths:
        if side not in bad:
            ctx.spend(2 * cost)
            heights = [value(point | {x: start[x] + (point[x] - start[x]) * step}) for step in _STEPS]
            if any(not b >= a and not b >= a - _noise(f, start, point) for a, b in pairwise(heights)):
                bad.add(side)
    good = [(side, start) for side, start, _ in paths if side not in bad]
    tight = any(sign_at(f, start) == 0 for _, start in good[:3])
    return Start(anchor, frozenset(side for side, _ in good), frozenset(bad), tight) if good else None


def _noise(f: Term, *points: Point) -> float:
    return TOLERANCE * max(magnitude(f, point) for point in points)


def _tame(f: Term) -> bool:
    """Whether every logarithm is in a product x·log(x), which is continuous at 0."""
    if f.op == "mul" and f.args[1].op == "log" and f.args[1].args[0] is f.args[0]:
        return True
    return f.op not in ("log", "pow") and (f.op != "div" or not f.args[1].free) and all(map(_tame, f.args))
