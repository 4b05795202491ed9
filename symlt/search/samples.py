"""A few floating-point points that satisfy a context's facts. They steer the search and prove nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.numeric.sampling import sample
from symlt.terms.term import Term, variables

Point = dict[Term, Any]
COUNT = 16
TOLERANCE = 1e-9


def magnitude(t: Term, point: Point) -> float:
    """The size of what was added up to evaluate `t`, by which to judge rounding errors."""
    if t.op in ("add", "sub", "neg"):
        return sum(magnitude(arg, point) for arg in t.args)
    if t.op == "mul":
        return magnitude(t.args[0], point) * magnitude(t.args[1], point)
    if t.op == "div":
        divisor = abs(evaluator(t.args[1])(point))
        return magnitude(t.args[0], point) / divisor * magnitude(t.args[1], point) / divisor if divisor else 0.0
    value = abs(evaluator(t)(point))
    return value + 1 if t.op == "log" else value


def sign_at(t: Term, point: Point) -> int | None:
    """0 if rounding could explain the value, and None if there is none."""
    value = evaluator(t)(point)
    if value != value:
        return None
    return 0 if not abs(value) > TOLERANCE * magnitude(t, point) + 1e-200 else 1 if value > 0 else -1


class Samples:
    def __init__(self, facts: Sequence[Theorem], outer: Samples | None, spend: Callable[[int], None]) -> None:
        self._facts, self._spend = facts, spend
        self._outer, self._inherited = outer, len(facts)
        self._points: list[Point] | None = None
        self._variables: frozenset[Term] = frozenset()

    def points(self, *terms: Term) -> list[Point]:
        """Points that give a value to each variable of the terms. There may be none."""
        if self._points is None and self._outer and self._outer._points:
            added = [fact.statement for fact in self._facts[self._inherited :]]
            if all(p.free <= self._outer._variables for p in added):
                kept = [point for point in self._outer._points if all(evaluator(p)(point) is True for p in added)]
                if len(kept) >= COUNT * 2 // 3:
                    self._points, self._variables = kept, self._outer._variables
        if self._points is None or not all(t.free <= self._variables for t in terms):
            statements = [fact.statement for fact in self._facts]
            names = variables(*terms, *statements, *self._variables)
            self._spend(20 + 15 * len(statements))
            self._points, self._variables = sample(statements, names, COUNT), frozenset(names)
        return self._points

    def signs(self, t: Term) -> set[int]:
        """The signs that `t` was seen to take."""
        points = self.points(t)
        self._spend(len(points))
        return {sign for point in points if (sign := sign_at(t, point)) is not None}

    def refute(self, goal: Term) -> bool:
        """Whether a comparison clearly fails at some point."""
        gap = goal.args[1] - goal.args[0]
        value, points = evaluator(gap), self.points(gap)
        self._spend(len(points) // 2)
        if goal.op == "eq":
            return any(sign_at(gap, point) for point in points)
        return any(value(point) < 0 and sign_at(gap, point) for point in points)
