"""An integer t is at most n or at least n + 1. Take those cases where the goal fails between the two."""

from collections.abc import Iterator
from itertools import chain
from math import floor

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import (
    scale,
)
from symlt.search.context import Context
from symlt.search.integers.cuts import ROUNDED, has_integers, is_whole
from symlt.search.logic import cases, restate, use
from symlt.search.order import next_integer
from symlt.search.polynomial.cone import relation, supposed
from symlt.search.polynomial.gathering import system_for
from symlt.search.polynomial.ranges import atom_range
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS
from symlt.search.samples import sign_at
from symlt.terms.build import FALSE, integer
from symlt.terms.term import Term, make, num, variables

MAX_BRANCHES = 64  # nested


def _branch(ctx: Context, t: Term, n: int, goal: Term, depth: int) -> Theorem | None:
    """The goal where t ≤ n and where t ≥ n + 1. A case that pins t down gets the equation."""
    whole, count = ctx.quick(integer(t)), ctx.lasting.get("branches", 0)
    if whole is None or count >= MAX_BRANCHES or ctx.quick(t <= num(n)) or ctx.quick(num(n + 1) <= t):
        return None
    found = []
    above = next_integer(whole, rules.assume(num(n) < t))
    for case in (rules.assume(t <= num(n)), restate(num(n + 1) <= t, above)):
        other = ctx.quick(make("le", *reversed(case.statement.args)))
        inner = ctx.knowing(use("le_antisymmetric", case, other) if other else case)
        inner.lasting["branches"] = count + 1
        if not (theorem := inner.prove(goal, depth)):
            return None
        found.append(theorem)
    return ctx.note(cases(use("le_or_lt", x=t, y=n), *found), "cases", t <= num(n), num(n + 1) <= t)


def _fractional(ctx: Context, goal: Term) -> Iterator[tuple[Term, int]]:
    """Whole atoms that are not whole at some point where the goal fails as a polynomial."""
    p = {} if goal is FALSE else difference(goal)
    system = system_for(ctx, p, goal) if any(p) or goal is FALSE else None
    if system is None or not all(atom.op in ("var", "div", "abs", "sqrt", *ROUNDED) for atom in system.atoms):
        return
    failing = system.extended(supposed(scale(p, -1), relation(goal.op == "le"))).points(20)
    values = [
        (abs(point[x]), n, x, point[x]) for point in failing for n, x in enumerate(system.atoms) if is_whole(ctx, (x,))
    ]
    yield from (
        (x, floor(value))
        for size, _, x, value in sorted(values, key=lambda v: v[:2])
        if size < 100 and 1e-9 < value % 1 < 1 - 1e-9
    )


def _between_integers(ctx: Context, goal: Term) -> Iterator[tuple[Term, int]]:
    """Integer variables, with small values just above which the goal fails."""
    facts = [evaluator(fact.statement) for fact in ctx.facts if fact.statement.op in COMPARISONS]
    for x in (x for x in variables(goal) if x.integer):
        low = atom_range(ctx, x)[0]
        start = int(low.value.floor()) if low and abs(low.value) < 1000 else -3
        for point in ctx.samples.points(goal)[: 1 if len(goal.free) == 1 else 4]:
            ctx.spend(40)
            for n in range(start, start + 8):
                for moved in ({**point, x: n + share} for share in (0.5, 0.05, 0.95, 0.25, 0.75)):
                    if (sign_at(gap(goal), moved) or 0) < 0 and all(fact(moved) is True for fact in facts):
                        yield x, n


def by_branching(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if not has_integers(ctx, goal):
        return None
    choice = next(chain(_fractional(ctx, goal), _between_integers(ctx, goal) if goal is not FALSE else ()), None)
    return choice and _branch(ctx, *choice, goal, depth)


def by_enumeration(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Take each value of an integer variable that has few."""
    for x in variables(goal, *([fact.statement for fact in ctx.facts] if goal is FALSE else [])):
        low, high = atom_range(ctx, x) if x.integer and x not in ctx.definitions else (None, None)
        if low and high and high.value - low.value < MAX_BRANCHES:
            inner = ctx.knowing(low.row.theorem, high.row.theorem)
            return _branch(inner, x, int(low.value.floor()), goal, depth)
    return None
