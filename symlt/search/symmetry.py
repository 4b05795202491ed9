"""Without loss of generality: x ≥ 0 if the goal is even in x, and x ≤ y if it is symmetric in x and y."""

from collections.abc import Iterator
from itertools import combinations

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import operators, real_variables
from symlt.search.context import Context
from symlt.search.logic import cases, close, combine, detach, specialize, use
from symlt.search.reduction import gap, supersede
from symlt.search.samples import sign_at
from symlt.terms.build import ZERO, eq
from symlt.terms.term import Term, substitute


def _mirrors(goal: Term) -> Iterator[tuple[dict[Term, Term], Term]]:
    """A substitution that is its own inverse, and a condition that holds at a point or else at its image."""
    names = real_variables(goal)[:5]
    yield from (({x: -x}, x >= ZERO) for x in names)
    yield from (({x: y, y: x}, x <= y) for x, y in combinations(names, 2))


def _looks_symmetric(ctx: Context, t: Term, mirror: dict[Term, Term], half: Term) -> bool:
    points, change = ctx.samples.points(t), t - substitute(t, mirror)
    ctx.spend(5)
    return all(sign_at(change, point) == 0 for point in points[:4]) and len({*map(evaluator(half), points)}) == 2


def by_symmetry(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for mirror, half in _mirrors(goal) if "lam" not in operators(goal) else ():
        if ("not symmetric", goal, half) in ctx.passing or not _looks_symmetric(ctx, gap(goal), mirror, half):
            continue
        facts = [fact for fact in ctx.facts if not fact.statement.free.isdisjoint(mirror)]
        images = ctx.prove_all([substitute(fact.statement, mirror) for fact in facts], 0)
        same = ctx.prove(eq(substitute(gap(goal), mirror), gap(goal)), 0) if images is not None else None
        if images is None or same is None:
            ctx.passing["not symmetric", goal, half] = True
            continue
        hypotheses = [*(fact.statement for fact in facts), half]
        if ("half", half) not in ctx.passing:
            others = [fact for fact in ctx.facts if fact not in facts]
            if any(not p.free.isdisjoint(mirror) for fact in others for p in fact.hypotheses):
                continue
            ctx.passing["half", half] = ctx.only([*others, *map(rules.assume, hypotheses)])
        supersede(ctx, goal, "by_symmetry")
        found = ctx.passing["half", half].prove(goal, depth)
        if found is None:
            return None
        general, either = close(found, list(mirror), hypotheses), use("le_or_lt", x=half.args[0], y=half.args[1])
        here = detach(specialize(general, *mirror), *facts, rules.assume(half))
        turned = combine(substitute(half, mirror), rules.assume(either.statement.args[1]))
        there = combine(goal, detach(specialize(general, *mirror.values()), *images, turned), same)
        return ctx.note(cases(either, here, there), "symmetry", half)
    return None
