"""Facts about the probabilities of several events: the union bound, and the cells that a few events cut out."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import cases, chain, choose, close, combine, rhs, split, use
from symlt.search.normal import normal
from symlt.search.probability.events import as_universal, by_parts, complement, ranged
from symlt.search.probability.expectation import compared, mean_of_sum
from symlt.search.probability.instances import informed
from symlt.search.probability.outcomes import (
    apart,
    applications,
    at_least_zero,
    at_most_one,
    body_of,
    chance,
    expectations,
    is_indicator,
    is_random,
    mean_of_constant,
    opened,
    rewritten,
)
from symlt.search.probability.pointwise import Parts, average, combined
from symlt.search.probability.quantifiers import excluded
from symlt.search.probability.scalars import as_scalars
from symlt.search.probability.tails import comparisons
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import apply, attainment, stated_comparisons
from symlt.terms.build import FALSE, ONE, conjunction, indicator, negated, negation
from symlt.terms.random import for_each
from symlt.terms.term import Term, lam, make, subterms

MAX_EVENTS = 4  # that are cut into cells


def events(*terms: Term) -> list[Term]:
    return [body.args[0] for t in expectations(*terms) if is_indicator(body := body_of(t))]


def _bounded_events(p: Term) -> Iterator[tuple[Term, int]]:
    """The events of a comparison: with 1 if it bounds their probability from above, and −1 if from below."""
    for monomial, c in difference(p).items() if p.op in COMPARISONS else ():
        for event in events(*[atom for atom in monomial if atom.op == "expect"]):
            yield event, 1 if c < 0 or p.op == "eq" else -1


def finite_union(ctx: Context, space: Term, goal: Term, depth: int) -> list[Theorem]:
    """The event that the goal wants to be rare is covered by those that the facts say are rare."""
    stated = dict.fromkeys(pair for fact in ctx.facts for pair in _bounded_events(fact.statement))
    found = []
    for event, side in islice(_bounded_events(goal), 2):
        rare = [e if s > 0 else negation(e) for e, s in stated if e is not event]
        wanted = event if side > 0 else negation(event)
        inner = informed(apart(ctx), wanted, *rare)
        covered = ctx.search.within(6000, partial(_covered, inner, wanted, rare, depth)) if rare else None
        if covered and (bound := average(ctx, space, *covered)):
            found.append(ctx.note(bound, "union bound"))
    return found


def _covered(ctx: Context, event: Term, others: list[Term], depth: int) -> tuple[Parts, Theorem] | None:
    """The indicator of the event is at most the sum of the indicators of some of the others."""
    never = excluded(ctx, [*map(negation, others), event], depth)
    if never is None:
        return None
    used = [p for p in others if negation(p) in never.hypotheses]
    parts = [(-ONE, indicator(event)), *[(ONE, indicator(p)) for p in used]]
    goal = combined(parts) >= 0
    signs = {p: at_least_zero(p) for p in used}
    result = combine(goal, use("ite_false", rules.discharge(event, never), x=1, y=0), *signs.values())
    for p in used:
        rest = [sign for q, sign in signs.items() if q is not p]
        here = use("ite_true", rules.assume(p), x=1, y=0)
        there = combine(goal, (-1, here), at_most_one(event), *rest)
        result = cases(use("excluded_middle", P=p), there, result)
    return parts, result


def cells(ctx: Context, space: Term, means: Sequence[Term]) -> list[Theorem]:
    """Each cell has a probability of at least 0, and an empty one has probability 0."""
    plain = (
        p if p.op != "lt" else complement(p) for event in events(*means) for p in comparisons(by_parts(event) or event)
    )
    basic = list(dict.fromkeys(plain))
    if not 0 < len(basic) <= MAX_EVENTS:
        return []
    ctx = informed(ctx, *basic)
    related = any(p.op in COMPARISONS for p in basic) or any(is_random(fact.statement) for fact in ctx.facts)
    zero = mean_of_constant(space, 0)
    found: list[Theorem] = []

    def cut(chosen: list[Term]) -> None:
        cell = conjunction(chosen)
        tried = chosen and related
        empty = ctx.search.within(600, lambda: as_scalars(ctx.assuming(cell), FALSE, 0)) if tried else None
        if empty:
            found.append(chain(rewritten(space, use("ite_false", rules.discharge(cell, empty), x=1, y=0)), zero))
        elif len(chosen) < len(basic):
            for side in (basic[len(chosen)], negation(basic[len(chosen)])):
                cut([*chosen, side])
        elif above := compared(ctx, space, at_least_zero(cell)):
            found.append(combine(chance(space, cell) >= 0, above, (-1, zero)))

    cut([])
    return found


def _families(ctx: Context, goal: Term, event: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Families of events, with their bounds, that may cover an event."""
    for t in subterms(goal, rhs(normal(ctx, gap(goal))), *stated_comparisons(ctx)):
        if t.op == "sum" and not t.loose:
            k = ctx.fresh("κ", t)
            yield from ((lam(k, e), t.args[1], t.args[2]) for e in events(t.args[0](k)) if k in e.free)
    heads = {head for head, _ in applications(event)}
    for fact in ctx.facts:
        p = fact.statement
        general = p.op == "forall" and not heads.isdisjoint(p.free) and len(opened(p)[0]) == 1
        if general and (found := ranged(ctx, p)):
            k, low, high, body = found
            yield from (
                (lam(k, e if side > 0 else complement(e)), low, high) for e, side in _bounded_events(opened(body)[2])
            )
    while denied := negated(event):
        event = denied
    every = as_universal(ctx, event) or event
    every = negated(every) or every
    if every.op == "forall" and (found := ranged(ctx, every)):
        yield lam(found[0], complement(found[3])), found[1], found[2]


def union_bounds(ctx: Context, space: Term, goal: Term, depth: int) -> Iterator[Theorem]:
    """P(A) ≤ Σ P(Aₖ), where the goal wants A to be rare and A cannot happen unless some Aₖ does."""
    for stated, side in islice(_bounded_events(goal), 2):
        event = stated if side > 0 else negation(stated)
        for family, low, high in islice(dict.fromkeys(_families(ctx, goal, stated)), 3):
            k = ctx.fresh("κ", goal, family)
            count = make("sum", lam(k, indicator(family(k))), low, high)
            if found := ctx.search.within(8000, partial(_union, ctx, space, event, count, depth)):
                yield ctx.note(found, "union bound")


def _union(ctx: Context, space: Term, event: Term, count: Term, depth: int) -> Theorem | None:
    at = index(ctx, count)
    one, ends = count.args[0](at.k), {"a": count.args[1], "b": count.args[2]}
    none = for_each(at.k, ends["a"], ends["b"], negation(one.args[0]))
    impossible = excluded(informed(ctx, event, count), [none, event], depth)
    swapped = impossible and mean_of_sum(ctx, space, count)
    if not (impossible and swapped):
        return None
    covered = use("indicator_union", close(impossible, (), [none, event]), A=lam(at.k, one.args[0]), P=event, **ends)
    found = compared(ctx, space, covered)
    return found and chain(found, swapped)


def maximum_bounds(ctx: Context, goal: Term) -> Iterator[Theorem]:
    """E[max Xₖ] ≤ Σ E[Xₖ] where no Xₖ is negative, for the mean on the left of the goal."""
    left = goal.args[0]
    if left.op != "expect" or (t := body_of(left)).op != "maximum":
        return
    space, at, existence = left.args[0], index(informed(apart(ctx), t), t), attainment(ctx, t)
    signs = existence and informed(at.ctx, t.args[0](at.k)).quick(t.args[0](at.k) >= 0)
    if existence and signs:
        *inside, value = split(rules.assume(existence.statement.args[0](at.k)))
        one = apply("term_le_sum", t, at.always(signs), *inside)
        below = choose(existence, at.k, combine(t <= rhs(one), one, value))
        swapped = mean_of_sum(ctx, space, rhs(one))
        if swapped and (found := compared(ctx, space, below)):
            yield chain(found, swapped)
