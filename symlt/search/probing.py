"""Before a subgoal gets a long search, look for a point at which it fails.

The samples are ordinary points, and most false subgoals fail only near an edge of the domain or in a narrow valley. So
go downhill from the worst of them, one coordinate at a time. A point that is found joins the samples.
"""

import math
from collections.abc import Sequence

from symlt.numeric.floats import FLOATS, evaluator
from symlt.numeric.numbers import NO_VALUE
from symlt.numeric.region import Region, region_of
from symlt.numeric.sampling import ordinary
from symlt.search.algebra import operators, size
from symlt.search.context import Context, memo
from symlt.search.reduction import gap
from symlt.search.samples import Point, magnitude
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, variables

_NEAREST, _FARTHEST = 2e-3, 3e2  # beyond these coordinates, rounding errors pass for failures
_CLEAR = 1e-5  # the share of its terms by which the goal must fail
_STARTS = 8
_STEPS = (1000.0, 5.0, 5.0, 2.0, 1.3)
_UNSURE = ("lam", "app", "forall", "exists", "floor", "ceiling", "ite")


class _Valley:
    def __init__(self, ctx: Context, f: Term, facts: Sequence[Term], names: Sequence[Term]) -> None:
        def region() -> Region:
            ctx.spend(20 + 15 * len(facts))
            return region_of(tuple(facts), tuple(names))

        self.region = memo(ctx.search.shared, ("region", *facts, *names), region)
        self.ctx, self.f, self.facts = ctx, f, [evaluator(fact) for fact in facts]
        self.cost = 2 + len(names) // 2 + size(f) // 25
        self.lowest, self.point = math.inf, Point()
        self.place = ordinary(0, len(self.region.axes))

    def visit(self, place: tuple[float, ...]) -> None:
        self.ctx.spend(self.cost)
        try:
            point = self.region.place(FLOATS, place)
        except NO_VALUE:
            return
        scale = magnitude(self.f, point)
        height = evaluator(self.f)(point) / scale if 1e-30 < scale < 1e30 else math.inf
        if height < self.lowest and all(fact(point) is True for fact in self.facts):
            self.lowest, self.point, self.place = height, point, place

    def descend(self) -> Point | None:
        for index in range(_STARTS):
            self.visit(ordinary(index, len(self.place)))
        for step in _STEPS if self.point else ():
            for n in range(len(self.place)):
                s = self.place[n]
                for factor in (1 / step, step):
                    moved = math.copysign(min(max(abs(s) * factor, _NEAREST), _FARTHEST), s)
                    self.visit((*self.place[:n], moved, *self.place[n + 1 :]))
                if self.lowest < -_CLEAR:
                    return self.point
        return None

    def touches_zero(self) -> bool:
        """Whether the function vanishes on a closed edge of the domain, though not at a point beside it."""
        start = ordinary(1, len(self.place))
        for place in [start, *[(*start[:n], 0.0, *start[n + 1 :]) for n in range(len(start))]]:
            try:
                point = self.region.place(FLOATS, place)
            except NO_VALUE:
                continue
            value = evaluator(self.f)(point)
            if place is start and not value > _CLEAR:
                return False
            if value == 0 and all(fact(point) is True for fact in self.facts):
                return True
        return False


def _probe(ctx: Context, goal: Term) -> bool:
    facts = [fact.statement for fact in ctx.facts]
    names = variables(goal, *facts)
    plain = all(operators(p).isdisjoint(_UNSURE) and p.op != "eq" for p in (goal, *facts))
    if not (plain and goal.free and all(x.sort == REAL for x in names) and (known := ctx.samples.points(goal))):
        return False
    valley = _Valley(ctx, gap(goal), facts, names)
    if point := valley.descend():
        known.append(known[0] | point)
    return bool(point) or (goal.op == "lt" and valley.touches_zero())


def fails_somewhere(ctx: Context, goal: Term) -> bool:
    """For an inequality. Rounding makes the answer unsure, so it may only steer the search."""
    return memo(ctx.passing, ("probed", goal), lambda: _probe(ctx, goal))
