"""Where derivative descent may start: a point from which, at every sample, a function only rises."""

from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from symlt.kernel.polynomial import polynomial
from symlt.numeric.floats import evaluator
from symlt.search.algebra import atoms
from symlt.search.context import Context
from symlt.search.hypotheses import bounds
from symlt.search.normal import normal_polynomial
from symlt.search.samples import TOLERANCE, magnitude, sign_at
from symlt.search.solving import roots
from symlt.terms.build import ONE, ZERO
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms, variables

_STEPS = (0.0, 0.02, 0.15, 0.4, 0.7, 0.95, 1.0)


class Start(NamedTuple):
    anchor: Term
    good: frozenset[int]  # the sides (1 for x ≥ anchor) that were seen, and on which the function rises from it
    bad: frozenset[int]
    tight: bool  # the function was seen to be 0 there


def candidates(ctx: Context, f: Term, written: Term, x: Term) -> Iterator[Term]:
    """The bounds on x, 0, 1, the other variables, and where an argument of log is 1 or one of exp is 0."""
    yield from (bound for _, bound in bounds(ctx, x))
    yield from (ZERO, ONE)
    yield from (other for other in variables(f) if other is not x and other.sort == REAL)
    yield from (-other for other in variables(f) if other is not x and other.sort == REAL)
    for t in subterms(written):
        if t.op in ("log", "exp", "sin", "cos") and x in t.free and not t.loose:
            yield from roots(ctx, t.args[0] - 1 if t.op == "log" else t.args[0], x)
    logarithms = [atom for atom in atoms(normal_polynomial(ctx, f)) if atom.op == "log"][:5]
    for n, first in enumerate(logarithms):
        for second in logarithms[:n]:
            if x in first.free or x in second.free:
                yield from roots(ctx, first.args[0] - second.args[0], x)
    yield from _proportions(ctx, f, x)


def _proportions(ctx: Context, f: Term, x: Term) -> Iterator[Term]:
    """The terms a·b/c in other variables at which f was seen to vanish."""
    others = [other for other in variables(f) if other is not x and other.sort == REAL][:5]
    points = ctx.samples.points(f)[:3]
    for a, b, c in permutations(others, 3):
        guess = a * b / c
        if a.name < b.name and points and all(sign_at(f, p | {x: evaluator(guess)(p)}) == 0 for p in points):
            yield guess


def examine(ctx: Context, f: Term, x: Term, anchor: Term) -> Start | None:
    """None if the anchor serves on neither side."""
    value, place = evaluator(f), evaluator(anchor)
    seen: set[int] = set()
    bad: set[int] = set()
    tight = False
    cost = 1 + len(polynomial(f)) // 3
    for point in ctx.samples.points(f, anchor):
        a, end = place(point), point[x]
        side = 1 if end > a else -1
        if a != a:
            return None
        if side in bad or abs(end - a) < 1e-12 or value(point) != value(point):
            continue
        ctx.spend(cost)
        moved = point | {x: a}
        start = sign_at(f, moved)
        if start is None:
            start = sign_at(f, moved := point | {x: a + (end - a) * 1e-13}) if _tame(f) else None
        seen.add(side)
        tight = tight or start == 0
        if start is None or start < 0:
            bad.add(side)
            continue
        ctx.spend(2 * cost)
        heights = [value(moved), *(value(point | {x: a + (end - a) * step}) for step in _STEPS[1:])]
        noise = TOLERANCE * max(magnitude(f, point), magnitude(f, moved))
        if not all(later >= earlier - noise for earlier, later in pairwise(heights)):
            bad.add(side)
    return Start(anchor, frozenset(seen - bad), frozenset(bad), tight) if seen - bad else None


def _tame(f: Term) -> bool:
    """Whether every logarithm is in a product x·log(x), which is continuous at 0."""
    if f.op == "mul" and f.args[1].op == "log" and f.args[1].args[0] is f.args[0]:
        return True
    return f.op not in ("log", "pow") and (f.op != "div" or not f.args[1].free) and all(map(_tame, f.args))
