"""Boxes with rational ends, the theorems that put the variables in them, and cuts."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import Box, Interval, enclosure
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import KernelError, Theorem
from symlt.search.context import Context
from symlt.search.logic import absurd, cases, combine, restate, use
from symlt.search.order import ruled_out
from symlt.search.polynomial.univariate import simplest
from symlt.search.rows import COMPARISONS
from symlt.terms.build import FALSE, ZERO, negated
from symlt.terms.term import Term, num, subterms

Bounds = Mapping[Term, tuple[Theorem, Theorem]]  # l ≤ x and x ≤ h
Plan = Callable[[Bounds], Theorem]  # a proof that has been found, and is written once the whole search has succeeded
PRECISION = 96  # bits, beyond those that the longest number in a term has
ROUGH = (28, 64)  # bits that are usually enough, and that Coq replays faster


def box_of(bounds: Bounds) -> dict[Term, tuple[fmpq, fmpq]]:
    return {x: (low.statement.args[0].value, high.statement.args[1].value) for x, (low, high) in bounds.items()}


def within(x: Term, low: fmpq, high: fmpq) -> tuple[Theorem, Theorem]:
    return rules.assume(num(low) <= x), rules.assume(x <= num(high))


def middle(low: fmpq, high: fmpq) -> fmpq:
    return simplest((9 * low + 7 * high) / 16, (7 * low + 9 * high) / 16)


@lru_cache(maxsize=1024)
def _measure(t: Term) -> tuple[int, int]:
    """The work of enclosing a term, and the precision to do it with."""
    parts = list(subterms(t))
    exponents = [abs(int(s.args[1].value)) for s in parts if s.op == "pow" and not s.free and s.args[1].op == "num"]
    longest = max([s.value.height_bits() for s in parts if s.op == "num"] + [2 * n for n in exponents], default=0)
    return 2 + len(parts) // 2, PRECISION + min(longest, 400)


class Evaluator:
    """Enclosures, with their work counted."""

    def __init__(self, ctx: Context) -> None:
        self._spend = ctx.spend

    def __call__(self, t: Term, box: Box) -> Interval | None:
        work, precision = _measure(t)
        self._spend(work)
        return enclosure(t, box, precision)

    def sign(self, t: Term, box: Box) -> int:
        """0 if the enclosure does not tell."""
        found = self(t, box)
        return 0 if found is None else 1 if found[0] > 0 else -1 if found[1] < 0 else 0


def enclosed(goal: Term, bounds: Bounds) -> Theorem:
    """An inequality, or that a term is not 0."""
    if equation := negated(goal):
        t = equation.args[0]
        found = enclosure(t, box_of(bounds), _measure(t)[1])
        if found is None:
            raise KernelError("the term has no enclosure")
        sign, strict = (1, t > ZERO) if found[0] > 0 else (-1, t < ZERO)
        return ruled_out(equation, enclosed(strict, bounds), sign)
    inside = set(subterms(goal))
    used = {x: ends for x, ends in bounds.items() if x in inside}
    gap, box = goal.args[1] - goal.args[0], box_of(used)
    enough = (bits for bits in ROUGH if (found := enclosure(gap, box, bits)) and found[0] > 0)
    precision = next(enough, _measure(gap)[1])
    return rules.enclose(goal, tuple([end for ends in used.values() for end in ends]), precision)


def constraints(ctx: Context, box: Box) -> list[Theorem]:
    """The comparisons among the facts that are about the variables of a box, and more than its bounds."""
    stated = [fact for fact in ctx.facts if fact.statement.op in COMPARISONS and fact.statement.free <= set(box)]
    return [
        fact
        for fact in stated
        if sum(len(m) + sum(len(x.args) for x in m) for m in difference(fact.statement) if any(x.free for x in m)) > 1
    ]


def excluded(evaluate: Evaluator, facts: Sequence[Theorem], box: Box, goal: Term) -> Plan | None:
    """The goal, because a fact fails throughout the box."""
    for fact in facts:
        a, b = fact.statement.args
        sign = evaluate.sign(b - a, box)
        if sign < 0 or (sign and fact.statement.op == "eq"):
            fails = b < a if sign < 0 else a < b
            return lambda bounds: absurd(goal, combine(FALSE, (-sign, fact), enclosed(fails, bounds)))
    return None


def cut(x: Term, at: fmpq, left: Plan, right: Plan) -> Plan:
    def plan(bounds: Bounds) -> Theorem:
        (low, high), c = bounds[x], num(at)
        first = left({**bounds, x: (low, rules.assume(x <= c))})
        second = right({**bounds, x: (restate(c <= x, rules.assume(c < x)), high)})
        return cases(use("le_or_lt", x=x, y=c), first, second)

    return plan
