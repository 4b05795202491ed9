"""f ≥ 0 on an interval: bisect until a Taylor form is positive on each piece.

Where f and its first k − 1 derivatives vanish at c, the form is (x − c)ᵏ times a bracket, whose sign is enclosed
instead. A piece at an end where f has no enclosure is left to the other methods.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from flint import fmpq

from symlt.kernel.interval import enclosure
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.boxes.box import Bounds, Evaluator, Plan, constraints, cut, enclosed, excluded, middle, within
from symlt.search.boxes.taylor import Derivatives, between
from symlt.search.context import Context
from symlt.search.logic import close, combine, detach, flipped, restate, transport, use
from symlt.search.order import times
from symlt.search.polynomial.ranges import outward
from symlt.search.polynomial.univariate import simplest
from symlt.terms.build import PI, ZERO, E, eq
from symlt.terms.term import Term, make, num, substitute, subterms

MAX_VANISHING = 10
MAX_DEPTH = 44
_UNIT = fmpq(0), fmpq(1)


class Zero(NamedTuple):
    """f vanishes at `point`, which lies from `low` to `high`. So do its derivatives before `order`."""

    point: Term
    low: fmpq
    high: fmpq
    order: int
    values: list[Theorem]


class Line:
    """The goal is 0 ~ f. `elsewhere` proves it, if it can, from bounds on x."""

    def __init__(self, ctx: Context, goal: Term, x: Term, elsewhere: Callable[[Context], Theorem | None]) -> None:
        self.ctx, self.goal, self.f, self.x, self.elsewhere = ctx, goal, goal.args[1], x, elsewhere
        self.evaluate, self.derivatives = Evaluator(ctx), Derivatives(ctx, self.f, x)
        self.zeros: list[Zero] = []
        self.singular: list[fmpq] = []
        self.constraints = constraints(ctx, {x: _UNIT})
        self.hopeless = False
        self._pieces = 0
        self._plans: dict[tuple[str, str], Plan | None] = {}  # kept when a higher order takes over
        self._forms: dict[tuple[int, int], Term] = {}

    def _vanishes(self, t: Term, point: Term) -> bool | None:
        found = self.evaluate(substitute(t, {self.x: point}), {})
        if found is None or not found[1] - found[0] < 1e6:
            return None
        return bool(found[0] <= 0 <= found[1])

    def _zero_at(self, point: Term, low: fmpq, high: fmpq) -> Zero | None:
        values: list[Theorem] = []
        for order in range(MAX_VANISHING + 1):
            derivative = self.derivatives.get(order)
            vanishes = derivative and self._vanishes(derivative, point)
            if derivative is None or vanishes is None:
                return None
            if not vanishes:
                return Zero(point, low, high, order, values)
            if not (value := self.ctx.quick(eq(substitute(derivative, {self.x: point}), 0))):
                return None
            values.append(value)
        return None

    def survey(self, candidates: Sequence[Term], low: fmpq, high: fmpq) -> None:
        """Find the candidates at which f is 0 or has no value."""
        for point in dict.fromkeys(candidates):
            found = enclosure(point, {}, 64)
            if found is None:
                continue
            first, last = (point.value,) * 2 if point.op == "num" else (outward(found[0], 1), outward(found[1], -1))
            known = [zero.low for zero in self.zeros] + self.singular
            if last < low or first > high or any(abs(first - other) < fmpq(1, 10**9) for other in known):
                continue
            vanishes = self._vanishes(self.f, point)
            if vanishes and (zero := self._zero_at(point, first, last)):
                self.zeros.append(zero)
            elif vanishes is not False:
                self.singular.append(min(max(first, low), high))

    def _form_sign(self, order: int, start: int, low: fmpq, high: fmpq, centre: tuple[fmpq, fmpq]) -> int:
        of, expansion = self.derivatives, self.derivatives.expansion(order)
        if expansion is None or not of.exist(self.evaluate, {self.x: (low, high)}):
            return 0
        if (order, start) not in self._forms:
            self._forms[order, start] = expansion.form(start)
        box = {self.x: (low, high), of.t: (low, high), of.u: _UNIT, of.c: centre}
        return self.evaluate.sign(self._forms[order, start], box)

    def _by_form(self, order: int, centre: fmpq) -> Plan:
        def finish(formula: Theorem, bounds: Bounds) -> Theorem:
            positive = enclosed(make(self.goal.op, ZERO, formula.statement.args[1]), bounds)
            return transport(self.goal, positive, flipped(formula))

        expansion = self.derivatives.expansion(order)
        assert expansion
        return lambda bounds: expansion.use(bounds, num(centre), {}, between(bounds, self.x, centre), finish)

    def _by_zero(self, zero: Zero, order: int, sign: int, low: fmpq, high: fmpq) -> Plan | None:
        expansion, c, x = self.derivatives.expansion(order), zero.point, self.x
        assert expansion
        low, high = min(low, zero.low), max(high, zero.high)
        side = (
            self.ctx.prove(_power_sign(self.goal.op, sign, x - c, zero.order), 0)
            if zero.order % 2 or self.goal.op == "lt"
            else None
        )
        if zero.order % 2 == 0 and self.goal.op == "le" and sign > 0:
            side = use("square_nonneg", x=(x - c) ** (zero.order // 2))
        if side is None:
            return None
        bracket = substitute(expansion.form(zero.order), {self.derivatives.c: c})

        def finish(formula: Theorem, bounds: Bounds) -> Theorem:
            whole = times(side, enclosed(make(self.goal.op, ZERO, sign * bracket), bounds))
            weights, factor = [], fmpq(1)
            for k, value in enumerate(zero.values):
                weights.append((-num(factor) * (x - c) ** k, value))
                factor /= k + 1
            return combine(self.goal, whole, (-1, formula), *weights)

        def plan(bounds: Bounds) -> Theorem:
            wider = {x: (restate(num(low) <= x, bounds[x][0]), restate(x <= num(high), bounds[x][1]))}
            inside = (
                between(wider, x, c.value)
                if c.op == "num"
                else (enclosed(num(low) <= c, {}), enclosed(c <= num(high), {}))
            )
            return expansion.use(wider, c, {}, inside, finish)

        return plan

    def _leaf(self, low: fmpq, high: fmpq, order: int, near: list[Zero]) -> Plan | None:
        if len(near) == 1:
            zero = near[0]
            n = max(self.derivatives.reach(zero.order + min(order, 4)), zero.order + 1)
            sign = self._form_sign(n, zero.order, min(low, zero.low), max(high, zero.high), (zero.low, zero.high))
            plan = self._by_zero(zero, n, sign, low, high) if sign else None
            self.hopeless = self.hopeless or bool(sign and not plan)
            return plan
        if near:
            return None
        if self.evaluate.sign(self.f, {self.x: (low, high)}) > 0:
            return lambda bounds: enclosed(self.goal, bounds)
        centre = middle(low, high)
        if self.evaluate.sign(self.f, {self.x: (centre, centre)}) <= 0:
            self.hopeless = not excluded(self.evaluate, self.constraints, {self.x: (centre, centre)}, self.goal)
            return None
        for n in (order, *[order + zero.order for zero in self.zeros[:1] if order > 2 and zero.order > 2]):
            if self._form_sign(n, 0, low, high, (centre, centre)) > 0:
                return self._by_form(n, centre)
        return None

    def _delegated(self, low: fmpq, high: fmpq) -> Plan | None:
        ends = within(self.x, low, high)
        name = ("piece", self.goal, *[end.statement for end in ends])
        if not self.ctx.passing.get(name):
            self.ctx.passing[name] = self.elsewhere(self.ctx.knowing(*ends))
        found: Theorem | None = self.ctx.passing[name]
        if found is None:
            return None
        return lambda bounds: detach(close(found, (), [end.statement for end in ends]), *bounds[self.x])

    def _piece(self, low: fmpq, high: fmpq, order: int, depth: int) -> Plan | None:
        name = str(low), str(high)
        if not self._plans.get(name):
            self._plans[name] = self._new_piece(low, high, order, depth)
        return self._plans[name]

    def _new_piece(self, low: fmpq, high: fmpq, order: int, depth: int) -> Plan | None:
        singular = [point for point in self.singular if low <= point <= high]
        near = [zero for zero in self.zeros if zero.low <= high and low <= zero.high]
        if plan := excluded(self.evaluate, self.constraints, {self.x: (low, high)}, self.goal):
            return plan
        if not singular and (plan := self._leaf(low, high, order, near)):
            return plan
        if len(singular) == 1 and not near and high - low <= fmpq(1, 2):
            plan = self._delegated(low, high) if depth % 3 == 0 or high - low > fmpq(1, 5) else None
            if plan or high - low < fmpq(1, 500):
                self.hopeless = self.hopeless or not plan
                return plan
        self._pieces -= 1
        self.hopeless = self.hopeless or depth > MAX_DEPTH
        if self.hopeless or self._pieces < 0:
            return None
        at = middle(low, high)
        if low >= 0 and high > 64 * (low + 1):
            at = fmpq((high * (low + 1)).ceil().isqrt())
        if any(zero.low == at for zero in near):
            at = simplest((2 * low + high) / 3, (5 * low + 4 * high) / 9)
        first, second = ((at, high), (low, at)) if singular and singular[0] > at else ((low, at), (at, high))
        one = self._piece(*first, order, depth + 1)
        other = one and self._piece(*second, order, depth + 1)
        return one and other and cut(self.x, at, *((one, other) if first[0] == low else (other, one)))

    def plan(self, low: fmpq, high: fmpq, order: int, pieces: int) -> Plan | None:
        self._pieces = pieces
        if self.hopeless or low >= high:
            return None
        return self._piece(low, high, max(self.derivatives.reach(order), 1), 0)


def _power_sign(op: str, sign: int, h: Term, n: int) -> Term:
    return make(op, ZERO, h**n if sign > 0 else -(h**n))


def landmarks(f: Term) -> Iterator[Term]:
    """The points at which inequalities are usually tight."""
    yield from (num(fmpq(n, 2)) for n in (0, 2, -2, 1, -1, 4))
    yield from [t for t in subterms(f) if t is E or (t.op == "num" and t.value.height_bits() < 6)][:4]
    if not operators(f).isdisjoint(("sin", "cos")):
        yield from (num(fmpq(n, 4)) * PI for n in (2, 4, -2, -4, 1, 8))
