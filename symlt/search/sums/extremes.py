"""A maximum is one of its terms, and no less than any other; likewise a minimum."""

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import choose, close, rhs, split, symmetric, transport
from symlt.search.normal import normal
from symlt.search.sums.ranges import EXTREMES, apply, defining, instances_at, occurring, plainly
from symlt.terms.build import integer
from symlt.terms.term import Term, replace

MAX_EXTREMES = 4


def indices(ctx: Context, *terms: Term) -> list[Term]:
    """The integers at which the terms take a sequence, and their integer variables."""
    arguments = [t.args[1] for t in occurring(("app",), *terms)] + occurring(("var",), *terms)
    return [t for t in dict.fromkeys(arguments) if t.sort == "real" and ctx.quick(integer(t))]


def _bound(ctx: Context, t: Term, *avoid: Term) -> Theorem:
    """Every term is at most the maximum."""
    k = ctx.fresh("k", t, *avoid, integer=True)
    guards = integer(k), t.args[1] <= k, k <= t.args[2]
    return close(apply(f"{t.op}_bound", t, *map(rules.assume, guards)), [k], guards)


def by_attainment(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Name the index of each extreme in the goal and the facts, and compare it with every other index in sight."""
    named = ctx.lasting.get("attained", ())
    stated = [fact.statement for fact in ctx.facts if fact.statement.op in ("le", "lt", "eq")]
    found = [t for t in occurring(EXTREMES, goal, *stated) if t not in named]
    found = [t for t in found if occurring(EXTREMES, rhs(normal(ctx, t)))]
    chosen: list[tuple[Theorem, Term]] = []
    facts: list[Theorem] = []
    bounds: list[Theorem] = []
    for t in found[: MAX_EXTREMES - len(named)]:
        if filled := plainly(ctx, integer(t.args[1]), t.args[1] <= t.args[2]):
            j = ctx.fresh("j", goal, *[j for _, j in chosen], integer=True)
            existence = apply(f"{t.op}_attained", t, *filled)
            chosen.append((existence, j))
            facts += split(rules.assume(existence.statement.args[0](j)))
            bounds.append(_bound(ctx, t, j))
    if not chosen:
        return None
    inner = ctx.knowing(*facts, *bounds)
    inner.lasting["attained"] = (*named, *found)
    ends = [t.args[side] for t in found for side in (1, 2)]
    places = dict.fromkeys([*[j for _, j in chosen], *indices(inner, goal, *stated), *ends])
    inner.learn(*instances_at(inner, inner.facts, list(places)[:8]))
    values = facts[3::4]
    theorem = inner.prove(goal, -1)
    if theorem is None:
        simpler = replace(goal, {value.statement.args[0]: rhs(value) for value in values})
        theorem = defining(inner, values).prove(simpler, depth)
        theorem = theorem and transport(goal, theorem, *map(symmetric, values))
    for existence, j in reversed(chosen):
        theorem = theorem and choose(existence, j, theorem)
    return theorem
