"""f > 0 on a box in several variables: branch and bound.

Where a partial derivative has one sign, its variable goes to the worse end. Otherwise the mean value form is tried, and
then the box is cut. A part in which a hypothesis fails is dropped.
"""

from collections.abc import Mapping

from flint import arb, fmpq

from symlt.kernel.interval import Box, Interval
from symlt.kernel.theorem import Theorem
from symlt.search.boxes.box import Bounds, Evaluator, Plan, constraints, cut, enclosed, excluded, middle
from symlt.search.boxes.taylor import Derivatives, between
from symlt.search.context import Context
from symlt.search.logic import combine, restate
from symlt.search.order import times
from symlt.search.polynomial.ranges import outward
from symlt.terms.build import ZERO
from symlt.terms.term import Term, make, num, substitute

Point = Mapping[Term, Term]
FINEST = 2**16  # parts of one side


def _occurrences(t: Term, x: Term) -> int:
    return 0 if x not in t.free else 1 if t is x else sum(_occurrences(arg, x) for arg in t.args)


class Volume:
    """A plan for a box proves 0 ~ f with the values of `point` for the variables that the box has narrowed to them."""

    def __init__(self, ctx: Context, goal: Term, box: Box, pieces: int) -> None:
        self.goal, self.f, self.pieces, self.evaluate = goal, goal.args[1], pieces, Evaluator(ctx)
        self.partials = {x: Derivatives(ctx, self.f, x) for x in box}
        self.whole = box
        self.repeated = {x for x in box if _occurrences(self.f, x) > 1}
        self.constraints = [fact for fact in constraints(ctx, box) if len(fact.statement.free) > 1]

    def _slopes(self, box: Box, point: Point) -> dict[Term, Interval | None]:
        slopes = {}
        for x, derivatives in self.partials.items():
            if x not in point:
                slope = derivatives.get(1)
                slopes[x] = self.evaluate(slope, box) if slope and derivatives.exist(self.evaluate, box) else None
        return slopes

    def _step(self, bounds: Bounds, point: Point, x: Term, centre: fmpq, loss: fmpq | int, rising: int = 0) -> Theorem:
        """f with x at the centre, less the loss, is at most f. There is no loss if f is known to rise or fall."""
        expansion = self.partials[x].expansion(1)
        assert expansion

        def finish(formula: Theorem, inner: Bounds) -> Theorem:
            f, form = formula.statement.args
            value, change = form.args
            if rising:
                side = restate(rising * change.args[0] >= ZERO, bounds[x][rising < 0])
                known = times(side, enclosed(rising * change.args[1] >= ZERO, inner))
            else:
                known = enclosed(num(-loss) <= change, inner)
            return combine(value - loss <= f, known, (-1, formula))

        return expansion.use(bounds, num(centre), point, between(bounds, x, centre), finish)

    def _by_mean_value(self, box: Box, point: Point, slopes: Mapping[Term, Interval | None]) -> Plan | None:
        steps = []
        for x, slope in slopes.items():
            if slope is None:
                return None
            (low, high), centre = box[x], middle(*box[x])
            loss = max(slope[1] * arb(centre - low), -slope[0] * arb(high - centre)).upper()
            steps.append((x, centre, outward(loss, -1, 12)))
        centres = {**box, **{x: (centre, centre) for x, centre, _ in steps}}
        value, total = self.evaluate(self.f, centres), sum([loss for _, _, loss in steps], fmpq(0))
        if value is None or not value[0] > arb(total):
            if value and value[1] < 0 and not self.constraints:
                self.pieces = 0
            return None

        def plan(bounds: Bounds) -> Theorem:
            moved, parts = dict(point), []
            for x, centre, loss in steps:
                parts.append(self._step(bounds, moved, x, centre, loss))
                moved[x] = num(centre)
            last = enclosed(make(self.goal.op, num(total), substitute(self.f, moved)), {})
            return combine(substitute(self.goal, point), last, *parts)

        return plan

    def _at_end(self, box: Box, point: Point, x: Term, rising: int) -> Plan | None:
        end = box[x][rising < 0]
        rest = self.plan({**box, x: (end, end)}, {**point, x: num(end)})
        goal = substitute(self.goal, point)
        return rest and (lambda bounds: combine(goal, rest(bounds), self._step(bounds, point, x, end, 0, rising)))

    def plan(self, box: Box, point: Point) -> Plan | None:
        if self.evaluate.sign(self.f, box) > 0:
            return lambda bounds: enclosed(substitute(self.goal, point), bounds)
        if found := excluded(self.evaluate, self.constraints, box, self.goal):
            return found
        slopes = self._slopes(box, point)
        for x, slope in slopes.items():
            if slope and (slope[0] > 0 or slope[1] < 0) and x in self.repeated and not self.constraints:
                return self._at_end(box, point, x, 1 if slope[0] > 0 else -1)
        if found := self._by_mean_value(box, point, slopes):
            return found
        self.pieces -= 1
        choices = [x for x in slopes if x in self.repeated or self.constraints]
        if self.pieces < 0 or not choices:
            return None

        def smear(x: Term) -> float:
            slope = slopes[x]
            return float(box[x][1] - box[x][0]) * (1e9 if slope is None else float(max(slope[1], -slope[0])))

        x = max(choices, key=smear)
        (low, high), at = box[x], middle(*box[x])
        if (high - low) * FINEST < self.whole[x][1] - self.whole[x][0]:
            return None
        left = self.plan({**box, x: (low, at)}, point)
        right = left and self.plan({**box, x: (at, high)}, point)
        return left and right and cut(x, at, left, right)
