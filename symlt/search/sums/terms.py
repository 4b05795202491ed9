"""A comparison of single terms of sequences. As one of numbers, it is spared the methods and the samples for sums."""

from collections.abc import Iterator
from itertools import product

from symlt.kernel.meaning import is_integer
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import Context
from symlt.search.instances import bounds_on
from symlt.search.logic import use
from symlt.search.naming import with_names
from symlt.search.rows import COMPARISONS
from symlt.search.signs import sign_of
from symlt.search.sums.indices import index, instances_at
from symlt.search.sums.ranges import EXTREMES, RANGED, apply, arguments, contained, occurring
from symlt.terms.build import integer
from symlt.terms.sorts import REAL
from symlt.terms.term import Term


def _among(ctx: Context, t: Term, k: Term, values: list[Term]) -> Iterator[Theorem]:
    """How a term at k compares with the extreme or the sum `t` of them all."""
    is_relevant = t.op in EXTREMES or (t.op == "sum" and t.args[0](k) in values)
    inside = contained(ctx, t, k) if is_relevant else None
    if inside and t.op in EXTREMES:
        yield apply(f"{t.op}_bound", t, *inside)
    elif inside and (each := (at := index(ctx, t)).throughout(t.args[0](at.k) >= 0, -1)):
        yield apply("term_le_sum", t, each, *inside)


def _near(facts: list[Theorem], goal: Term, places: list[Term]) -> list[Theorem]:
    """The facts that share a variable with the goal, or with such a fact. An index links none."""
    wanted = set(goal.free).difference(places)
    for _ in range(2):
        near = [fact for fact in facts if not wanted.isdisjoint(fact.statement.free)]
        wanted.update(v for fact in near for v in fact.statement.free if v not in places)
    return near


def _instances(ctx: Context, goal: Term, places: list[Term]) -> list[Theorem]:
    """The universal facts about the goal's sequences, at its indices."""
    general = [fact for fact in ctx.facts if fact.statement.op == "forall" and "sum" not in operators(fact.statement)]
    general = [fact for fact in general if any(v.sort != REAL and v in goal.free for v in fact.statement.free)]
    return [fact for fact in instances_at(ctx, general, places) if fact.statement.op in COMPARISONS]


def of_terms(ctx: Context, goal: Term, k: Term, depth: int) -> Theorem | None:
    """The goal, which is about the index k."""
    is_whole = any(k in t.free for t in occurring(("sum", "product"), goal))  # the term is more than a number
    if ctx.random or not operators(goal).isdisjoint(("expect", "binomial", "ite")) or not _places(ctx, goal):
        return ctx.prove(goal, depth)
    if is_whole:
        return (as_numbers(ctx, goal, depth) if occurring(EXTREMES, goal) else None) or ctx.prove(goal, depth)
    is_partial = depth > 1 or any(k not in t.free for t in occurring(RANGED, goal))
    return ctx.quick(goal) or as_numbers(ctx, goal, depth) or (ctx.prove(goal, depth) if is_partial else None)


def _places(ctx: Context, goal: Term) -> list[Term]:
    """The indices at which the goal takes sequences. There are none if it has an unknown function of anything else."""
    found = arguments(goal)
    return found if all(t.sort == REAL and (is_integer(t) or integer(t) in ctx.known) for t in found) else []


def as_numbers(ctx: Context, goal: Term, depth: int, *also: Theorem) -> Theorem | None:
    """From the facts that bear on the goal's terms, and the comparisons `also`."""
    ranged, places = occurring(RANGED, goal), _places(ctx, goal)
    values = [t for t in occurring(("app",), goal) if t.sort == REAL]
    if not places:
        return None
    stated = [fact for fact in ctx.facts if fact.statement.op != "forall"]
    totals = [fact for fact in stated if fact.statement.op in COMPARISONS and occurring(("sum",), fact.statement)]
    wholes = occurring(RANGED, goal, *[fact.statement for fact in totals if operators(goal) & {"log", "pow"}])
    facts = [row.theorem for t in values for row in bounds_on(ctx, t)]
    facts += [found for t, place in product(wholes, places) for found in _among(ctx, t, place, values)]
    facts += [sign.of(t) for t in ranged if (sign := sign_of(ctx, t))]
    stated = [fact for fact in stated if set(occurring(("sum",), fact.statement)) <= set(wholes)]
    facts = [*_near(stated, goal, places), *facts, *also]
    facts += _instances(ctx, goal, places) if len(places) > 1 else []
    roots = occurring(("sqrt",), goal, *[fact.statement for fact in also])
    if also and roots:  # a norm is then one number
        return with_names(ctx, goal, [*facts, *(use("sqrt_nonneg", x=t.args[0]) for t in roots)], depth, "sqrt")
    return with_names(ctx, goal, facts, depth) or (with_names(ctx, goal, facts, 2) if depth == 1 else None)
