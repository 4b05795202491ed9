"""A few floating-point points that satisfy a context's facts. They steer the search and prove nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.numeric.sampling import can_sample, sample
from symlt.search.algebra import operators
from symlt.terms.sorts import REAL, SPACE
from symlt.terms.term import Term, make, rebuild, variables

Point = dict[Term, Any]
COUNT = 16
TOLERANCE = 1e-9


@lru_cache(maxsize=4096)
def has_space(t: Term) -> bool:
    """Whether `t` speaks of a probability space."""
    return t.sort == SPACE or any(map(has_space, t.args))


def _unsigned(t: Term) -> Term:
    """`t` with nothing that could cancel."""
    if t.op in ("add", "sub", "mul", "lam"):
        parts = [_unsigned(arg) for arg in t.args]
        return make("add", *parts) if t.op == "sub" else rebuild(t, parts)
    if t.op == "sum" and t.args[0].op == "lam":
        return make("sum", _unsigned(t.args[0]), *t.args[1:])
    return make("abs", t)


@lru_cache(maxsize=4096)
def _gauge(t: Term) -> Callable[[Point], float]:
    """`magnitude`, compiled."""
    if t.op in ("add", "sub", "mul"):
        a, b = map(_gauge, t.args)
        return (lambda point: a(point) * b(point)) if t.op == "mul" else lambda point: a(point) + b(point)
    if t.op in ("neg", "abs"):
        return _gauge(t.args[0])
    if t.op == "div":
        a, b, divisor = _gauge(t.args[0]), _gauge(t.args[1]), evaluator(t.args[1])
        return lambda point: a(point) / d * b(point) / d if (d := divisor(point)) else 0.0
    if t.op == "sum":
        return evaluator(_unsigned(t))
    value, extra = evaluator(t), t.op in ("log", "sin", "cos")
    return lambda point: abs(value(point)) + extra


def magnitude(t: Term, point: Point) -> float:
    """The size of what was added up to evaluate `t`, by which to judge rounding errors."""
    return _gauge(t)(point)


def sign_at(t: Term, point: Point) -> int | None:
    """0 if rounding could explain the value, and None if there is none."""
    value = evaluator(t)(point)
    if value != value:
        return None
    return 0 if not abs(value) > TOLERANCE * magnitude(t, point) + 1e-200 else 1 if value > 0 else -1


def vanishes(t: Term, values: Mapping[Term, Term], points: Sequence[Point]) -> bool:
    """Whether `t` seems to be 0 at each of the points, once some variables have been moved to these values."""
    moved = (point | {x: evaluator(value)(point) for x, value in values.items()} for point in points)
    return all(sign_at(t, point) == 0 for point in moved)


@lru_cache(maxsize=4096)
def cost(t: Term) -> int:
    """How much longer `t` takes to evaluate than a term without binders."""
    return min(100, max(map(cost, t.args), default=1) * {"lam": 6, "series": 10}.get(t.op, 1))


class Samples:
    def __init__(self, facts: Sequence[Theorem], outer: Samples | None, spend: Callable[[int], None]) -> None:
        self._facts, self._spend = facts, spend
        self._outer, self._inherited = outer, len(facts)
        self._points: list[Point] | None = None
        self._without_universals: Samples | None = None
        self._variables: frozenset[Term] = frozenset()

    def points(self, *terms: Term) -> list[Point]:
        """Points that give a value to each variable of the terms. There may be none."""
        statements = [fact.statement for fact in self._facts]
        if any(map(has_space, (*terms, *statements))):
            return []  # `probability.scalars` names the expectations first
        if all(v.integer and v.sort == REAL for t in terms for v in t.free) and (plain := self._plain()):
            return plain.points(*terms)
        if self._points is None and self._outer:
            self._inherit(self._outer, statements[self._inherited :])
        if self._points is None or not all(t.free <= self._variables for t in terms):
            names = variables(*terms, *statements, *self._variables)
            self._spend(20 + 15 * sum(map(cost, statements)) * can_sample(statements))
            self._points, self._variables = sample(statements, names, COUNT), frozenset(names)
        return self._points

    def _inherit(self, outer: Samples, added: Sequence[Term]) -> None:
        """Take over the points of the outer context, if most of them satisfy the facts that have been added."""
        if outer._points and all(p.free <= outer._variables for p in added):
            kept = [point for point in outer._points if all(evaluator(p)(point) is True for p in added)]
            if len(kept) >= COUNT * 2 // 3:
                self._points, self._variables = kept, outer._variables

    def _plain(self) -> Samples | None:
        """Without the universal facts, if there are any: they are slow to meet, and seldom bear on indices alone."""
        kept = [fact for fact in self._facts if "forall" not in operators(fact.statement)]
        if len(kept) < len(self._facts) and self._without_universals is None:
            self._without_universals = Samples(kept, None, self._spend)
        return self._without_universals

    def signs(self, t: Term) -> set[int]:
        """The signs that `t` was seen to take."""
        points = self.points(t)
        self._spend(len(points) * cost(t))
        value, seen = evaluator(t), set()
        for point in points:
            y = value(point)
            if (y > 0) - (y < 0) not in seen and (sign := sign_at(t, point)) is not None:
                seen.add(sign)
        return seen

    def refute(self, goal: Term) -> bool:
        """Whether a comparison clearly fails at some point."""
        if any(fact.statement.op == "exists" and fact.statement.free for fact in self._facts):
            return False  # the points need not satisfy such a fact
        gap = goal.args[1] - goal.args[0]
        value, points = evaluator(gap), self.points(gap)
        self._spend(len(points) * cost(gap) // 2)
        if any(fact.statement.op == "eq" for fact in self._facts):  # a multiple root is found only roughly
            points = [point for point in points if abs(value(point)) > 1e-4 * magnitude(gap, point)]
        if goal.op == "eq":
            return any(sign_at(gap, point) for point in points)
        return any(value(point) < 0 and sign_at(gap, point) for point in points)
