"""A maximum is one of its terms, and no less than any other; likewise a minimum."""

from collections.abc import Callable
from functools import partial

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, collect, monomial_term, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import (
    choose,
    close,
    combine,
    detach,
    lhs,
    restate,
    rhs,
    specialize,
    split,
    symmetric,
    transport,
    use,
)
from symlt.search.normal import normal
from symlt.search.reduction import gap, scaled_gap
from symlt.search.sums.bounding import coefficient
from symlt.search.sums.indices import Index, index, instances_at
from symlt.search.sums.ranges import (
    EXTREMES,
    apply,
    arguments,
    attainment,
    defining,
    guards_of,
    nonempty,
    occurring,
    over,
    stated_comparisons,
)
from symlt.search.sums.rewriting import termwise
from symlt.search.sums.terms import of_terms
from symlt.terms.build import ONE, ZERO, eq, integer
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, replace, subterms

MAX_EXTREMES = 4


def _indices(ctx: Context, *terms: Term) -> list[Term]:
    """The integers at which the terms take a sequence, and their integer variables."""
    found = dict.fromkeys([*arguments(*terms), *occurring(("var",), *terms)])
    return [t for t in found if t.sort == REAL and ctx.quick(integer(t))]


def _bound(ctx: Context, t: Term, *avoid: Term) -> Theorem:
    """Every term is at most the maximum."""
    k = ctx.fresh("k", t, *avoid, integer=True)
    guards = guards_of(t, k)
    return close(apply(f"{t.op}_bound", t, *map(rules.assume, guards)), [k], guards)


def _rising(ctx: Context, body: Term, k: Term) -> tuple[Term, Callable[[Theorem], Theorem]] | None:
    """The u of which the body is a rising function, and the rule that applies that function to a comparison."""
    if body.op in ("exp", "sqrt"):
        return body.args[0], partial(use, f"{body.op}_le")
    groups = collect(polynomial(body), lambda atom: k in atom.free)
    factors = [to_term(c) for monomial, c in groups.items() if monomial]
    size = ONE if len(factors) != 1 or factors[0] is -ONE else factors[0]
    shift = to_term(groups.get((), {}))
    if not factors or (size is ONE and shift is ZERO) or not (sign := ctx.quick(size >= 0)):
        return None
    u = tidy(body - shift) if size is ONE else monomial_term(next(filter(None, groups)))

    def scaled(order: Theorem) -> Theorem:
        return restate(size * lhs(order) + shift <= size * rhs(order) + shift, scaled_gap(sign, order))

    return u, scaled


def peeled(ctx: Context, t: Term, at: Index) -> Theorem | None:
    """max φ(u) = φ(max u) for a rising function φ; likewise a minimum."""
    rising = _rising(ctx, t.args[0](at.k), at.k)
    filled = rising and nonempty(ctx, t)
    if not (rising and filled):
        return None
    ctx.spend(40)
    inner, orders = over(t, at.k, rising[0]), []
    for reached, other in ((t, inner), (inner, t)):
        existence = apply(f"{t.op}_attained", reached, *filled)
        *inside, value = split(rules.assume(existence.statement.args[0](at.k)))
        bound, up = apply(f"{t.op}_bound", other, *inside), t.op == "maximum"
        if reached is t:
            raised = rising[1](bound)
            result = raised.statement.args[up]
            order = combine(t <= result if up else result <= t, raised, (1 if up else -1, value))
        else:
            raised = rising[1](combine(inner <= rhs(value) if up else rhs(value) <= inner, (1 if up else -1, value)))
            order = combine(result <= t if up else t <= result, raised, bound)
        orders.append(choose(existence, at.k, order))
    return use("le_antisymmetric", *(orders if t.op == "maximum" else orders[::-1]))


def equal_terms(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Two maxima, or two minima, over one range are equal if their terms are."""
    a, b = goal.args
    at = index(ctx, a, b)
    each = of_terms(at.ctx, eq(a.args[0](at.k), b.args[0](at.k)), at.k, depth) if a.args[1:] == b.args[1:] else None
    return each and termwise(ctx, a, at, each)


def _helps(ctx: Context, goal: Term, t: Term) -> bool:
    """Whether the goal is the easier the further out the extreme lies."""
    c = coefficient(gap(goal), t) if goal.op != "eq" else None
    return bool(c and ctx.quick(c >= 0 if t.op == "maximum" else c <= 0))


def by_each_term(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """max f ≤ R, from f(k) ≤ R for each k: an extreme that tells against the goal, and of which no fact speaks."""
    stated = set(occurring(EXTREMES, *[fact.statement for fact in ctx.facts]))
    for t in [t for t in atoms(polynomial(gap(goal))) if t.op in EXTREMES and t not in stated]:
        c = coefficient(gap(goal), t) if goal.op != "eq" else None
        is_against = ctx.quick(c <= 0 if t.op == "maximum" else c >= 0) if c else occurring(EXTREMES, goal) == [t]
        if goal.op != "eq" and is_against and (existence := attainment(ctx, t)):
            at = index(ctx, t, goal)
            inner = replace(goal, {t: t.args[0](at.k)})
            each = by_each_term(at.ctx, inner, depth) or of_terms(at.ctx, inner, at.k, depth)
            *inside, value = split(rules.assume(existence.statement.args[0](at.k)))
            there = each and detach(specialize(at.always(each), at.k), *inside)
            return there and choose(existence, at.k, transport(goal, there, symmetric(value)))
    return None


def by_attainment(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Name the index of each extreme in the goal and the facts, and compare it with every other index in sight."""
    named = ctx.lasting.get("attained", ())
    stated = stated_comparisons(ctx)
    found = [t for t in occurring(EXTREMES, goal, *stated) if t not in named]
    found = [t for t in found if occurring(EXTREMES, rhs(normal(ctx, t)))]
    if depth < 2 and occurring(("sum",), goal) and all(_helps(ctx, goal, t) for t in found):
        return None  # it is enough that it bounds each term, which the methods for sums know
    chosen: list[tuple[Theorem, Term]] = []
    facts: list[Theorem] = []
    bounds: list[Theorem] = []
    helping = [t for t in found if depth < 2 and _helps(ctx, goal, t) and t not in subterms(*stated)]
    for t in found[: MAX_EXTREMES - len(named)]:
        if t in helping and len(helping) < len(found):
            bounds.append(_bound(ctx, t))
        elif existence := attainment(ctx, t):
            j = ctx.fresh("j", goal, *[j for _, j in chosen], integer=True)
            chosen.append((existence, j))
            facts += split(rules.assume(existence.statement.args[0](j)))
            bounds.append(_bound(ctx, t, j))
    if not chosen:
        return None
    inner = ctx.knowing(*facts, *bounds)
    inner.lasting["attained"] = (*named, *found)
    ends = [t.args[side] for t in found for side in (1, 2) if depth > 1 or len(found) == 1]
    places = dict.fromkeys([*[j for _, j in chosen], *_indices(inner, goal, *stated), *ends])
    inner.learn(*instances_at(inner, inner.facts, list(places)[:8]))
    values = [fact for fact in facts if fact.statement.op == "eq"]
    theorem = inner.prove(goal, -1)
    if theorem is None:
        simpler = replace(goal, {value.statement.args[0]: rhs(value) for value in values})
        theorem = defining(inner, values).prove(simpler, depth)
        theorem = theorem and transport(goal, theorem, *map(symmetric, values))
    for existence, j in reversed(chosen):
        theorem = theorem and choose(existence, j, theorem)
    return theorem
