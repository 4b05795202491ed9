"""The search for goals about expectations: which facts of probability to bring in, and in what order."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from symlt.kernel.polynomial import difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, tidy, to_term
from symlt.search.context import Context, OutOfWorkError, load, memo
from symlt.search.hypotheses import prepared
from symlt.search.logic import absurd, combine, lhs, reflexive, restate, rhs
from symlt.search.normal import normal
from symlt.search.probability import equations, moments, unions
from symlt.search.probability.abstraction import by_one_variable
from symlt.search.probability.instances import informed
from symlt.search.probability.outcomes import body_of, chance, expectations, is_random, opened
from symlt.search.probability.pointwise import (
    by_centring,
    by_events,
    by_moving_inside,
    by_outcomes,
    by_scaling,
    by_tangents,
    by_thresholds,
)
from symlt.search.probability.scalars import SHARE, as_scalars
from symlt.search.probability.tails import has_power, tail_bounds
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS
from symlt.search.samples import has_space
from symlt.search.sums.factors import by_factors
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import EXTREMES, apply, stated_comparisons
from symlt.terms.build import FALSE
from symlt.terms.term import Term, lam, make


def _problem(ctx: Context, goal: Term) -> tuple[Context, list[Term]]:
    """The expectations in the goal and in the facts that bear on it, as written and in normal form."""
    ctx = informed(ctx, goal)
    written = [goal, *filter(has_space, stated_comparisons(ctx))]
    plain = [p for p in written if p.op in COMPARISONS and not is_random(p)]
    solved = [opened(found.statement)[2] for found in equations.solved(ctx) if found.statement.op == "eq"]
    means = expectations(*plain, *[rhs(normal(ctx, gap(p))) for p in plain], *solved)
    return ctx, [m for m in means if not is_random(m) and is_random(body_of(m))]


def _hints(ctx: Context, goal: Term, means: list[Term], depth: int) -> Iterator[list[Theorem]]:
    """Sets of facts with which the goal may be plain arithmetic, the cheapest first."""
    space = means[0].args[0]

    def once(name: str, find: Callable[[], list[Theorem]]) -> list[Theorem]:
        return memo(ctx.passing, (name, goal), lambda: ctx.search.within(40_000, find) or [])

    plain = once("bounds", partial(moments.bounds, ctx, space, means))
    yield plain
    wanted = unions.events(goal)
    if wanted and (found := unions.finite_union(ctx, space, goal, min(depth, 1))):
        yield plain + found
    if depth == 0:
        return
    if products := once("geometric means", partial(moments.geometric_means, ctx, space, means)):
        yield plain + products
    if second := once("second moments", partial(moments.second_moments, ctx, space, means)):
        yield plain + second
    for event in wanted[:3] or unions.events(*means)[:2]:
        if found := once(f"tails {event.order}", lambda: list(_tails(ctx, means, event))):  # noqa: B023
            yield from ([*plain, bound] for bound in found)
            yield plain + second + found
    if unions.events(*means):
        yield plain + once("cells", lambda: unions.cells(ctx, space, means) + moments.null_events(ctx, space, means))
    if depth > 1 or not operators(goal).isdisjoint(("exp", "log", "pow")):
        for event in wanted[:2]:
            yield from _by_exponentials(ctx, goal, means, event)


def _replayed(ctx: Context, about: Term, source: Iterator[list[Theorem]]) -> Iterator[list[Theorem]]:
    """The hints that an earlier round drew from the source, and then the rest."""
    seen, source = ctx.passing.setdefault(("hints about", about), ([], source))
    yield from list(seen)
    try:
        for hints in source:
            seen.append(hints)
            yield hints
    except OutOfWorkError:  # that ends the source, which a later round must start anew
        ctx.passing.pop(("hints about", about), None)
        raise


def by_probability(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if goal.op == "exists":
        return (clash := ctx.quick(FALSE)) and absurd(goal, clash)
    attempt = partial(ctx.search.within, SHARE * 2**depth)
    if not has_space(goal) or is_random(goal):
        found = as_scalars(ctx, goal, depth)
        if found or is_random(goal) or goal.op == "integer":
            return found
    is_root = goal.op == "le" and depth > 0 and {"sqrt", "sum"} <= operators(goal)
    if is_root and (found := attempt(lambda: by_one_variable(ctx, goal, depth))):
        return found
    inner, means = _problem(ctx, goal)
    if found := _by_shape(inner, goal, means, depth):
        return found
    if goal.op in COMPARISONS and has_space(goal):
        is_worked_out = not expectations(rhs(normal(inner, gap(goal))))
        if is_worked_out and (found := ctx.search.within(SHARE * 4**depth, lambda: as_scalars(inner, goal, depth))):
            return found
        if found := attempt(lambda: by_outcomes(inner, goal, depth)) or attempt(lambda: as_scalars(inner, goal, depth)):
            return found
        if depth > 0 and (found := attempt(lambda: by_moving_inside(inner, goal, depth + 1))):
            return found
        if depth > 0 and (found := attempt(lambda: by_tangents(_with_bounds(inner, means), goal, depth + 1))):
            return found
        for method in (by_centring, by_thresholds) if depth > 0 else ():
            if found := attempt(partial(method, inner, goal, depth + 1)):
                return found
    if not means:
        return None
    if goal.op in ("le", "lt") and not _is_about_family(goal) and (found := _by_union(inner, goal, means, depth)):
        return found
    found = _with_hints(inner, goal, _hints(inner, goal, means, depth), depth)
    return found or (attempt(lambda: by_scaling(inner, goal, depth + 1)) if depth > 0 else None)


def _with_hints(ctx: Context, goal: Term, source: Iterable[list[Theorem]], depth: int) -> Theorem | None:
    attempts = (partial(as_scalars, ctx, goal, depth, hints) for hints in source if hints)
    return next(filter(None, (ctx.search.within(SHARE * 2**depth, attempt) for attempt in attempts)), None)


def _is_about_family(goal: Term) -> bool:
    return any(not operators(event).isdisjoint(("forall", "exists", *EXTREMES)) for event in unions.events(goal))


def _by_shape(ctx: Context, goal: Term, means: list[Term], depth: int) -> Theorem | None:
    """The method that the goal's shape calls for, before the general ones."""
    if goal.op not in COMPARISONS or not has_space(goal):
        return None
    if found := ctx.search.within(SHARE * 2**depth, lambda: by_events(ctx, goal, depth)):
        return found
    if goal.op == "le" and (found := _by_terms(ctx, goal, depth)):
        return found
    if goal.op == "eq" or not means:
        return None
    same = normal(ctx, goal.args[0])
    if goal.args[0].op == "expect" and rhs(same).op == "product":  # of independent factors
        found = by_factors(ctx, make(goal.op, rhs(same), goal.args[1]), depth)
        if found:
            return combine(goal, found, same)
    if _is_about_family(goal):
        return _by_union(ctx, goal, means, depth)
    wanted = unions.events(goal)
    if depth == 0:
        return None
    if goal.op == "le" and not wanted and goal.args[0].op == "expect" and "exp" in operators(goal.args[0]):
        bounds = load("probability.chernoff:generating_bounds")(ctx, expectations(goal.args[0]))
        is_linear = any(t.op == "expect" for t in atoms(polynomial(goal.args[1])))  # a bound at each outcome, rather
        return _with_hints(ctx, goal, _replayed(ctx, goal, bounds), depth - 1) if not is_linear or depth > 1 else None
    if len(wanted) != 1 or wanted[0].op not in ("le", "lt"):
        return None
    if has_power(goal) or any(t.op == "exp" for t in atoms(difference(goal))):
        return _with_hints(ctx, goal, _by_exponentials(ctx, goal, means, wanted[0]), depth)
    if "abs" in operators(wanted[0]):
        return _with_hints(ctx, goal, ([bound] for bound in _tails(ctx, means, wanted[0])), depth)
    return None


def _by_exponentials(ctx: Context, goal: Term, means: list[Term], event: Term) -> Iterator[list[Theorem]]:
    bounds = load("probability.chernoff:chernoff_bounds")(ctx, means[0].args[0], event, goal)
    return _replayed(ctx, event, bounds)


def _tails(ctx: Context, means: list[Term], event: Term) -> Iterator[Theorem]:
    source = ([bound] for bound in tail_bounds(ctx, means[0].args[0], event, means))
    return (bound for (bound,) in _replayed(ctx, chance(means[0].args[0], event), source))


def _with_bounds(ctx: Context, means: list[Term]) -> Context:
    """The context, knowing in what range the point of a tangent lies."""
    if not means:
        return ctx
    return memo(ctx.passing, "bounded means", lambda: ctx.knowing(*moments.bounds(ctx, means[0].args[0], means)))


def _by_union(ctx: Context, goal: Term, means: list[Term], depth: int) -> Theorem | None:
    """Put the union bound for a probability or for the mean of a maximum, and go on with the sum."""
    of_events = unions.union_bounds(ctx, means[0].args[0], goal, min(depth, 1))
    for bound in chain(of_events, unions.maximum_bounds(ctx, goal)):
        rest = reflexive(goal.args[1]) if lhs(bound) is goal.args[0] else normal(ctx, lhs(bound) + gap(goal))
        if set(expectations(rhs(normal(ctx, lhs(bound))))).isdisjoint(expectations(rhs(rest))):
            left = make(goal.op, rhs(bound), rhs(rest))
            if found := _by_terms(ctx, left, depth) or ctx.prove(left, depth):
                return combine(goal, bound, found, (-1, rest))
    return None


def _by_terms(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Σ E[Xₖ] ≤ B, from a bound that a fact gives on each term, or by an equal share of B for each."""
    t, limit = goal.args
    if t.op != "sum" or "expect" not in operators(t) or has_space(limit):
        return None
    at = index(ctx, t, limit)
    each, inner = t.args[0](at.k), informed(at.ctx, t.args[0](at.k))
    same = normal(inner, each)
    rows = [prepared(inner, f).normal for f in inner.facts if f.statement.op in ("le", "lt") and has_space(f.statement)]
    given = [to_term(row.p) + rhs(same) for row in rows]
    for bound in [*given, limit / (t.args[2] - t.args[1] + 1)]:
        bound = tidy(bound)
        if not has_space(bound) and (found := inner.prove(each <= bound, depth)):
            margin = lam(at.k, bound - each)
            added = apply("sum_nonneg", t, at.always(restate(margin(at.k) >= 0, found)), f=margin)
            if whole := as_scalars(ctx, goal, depth, [added]):
                return whole
    return None
