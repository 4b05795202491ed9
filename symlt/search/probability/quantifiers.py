"""Events about all or some members of a family, or about its maximum or minimum.

To see that such events exclude each other, name a member for each "some" and each extreme, and apply each "all" to it.
"""

from collections.abc import Sequence

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import Context, load
from symlt.search.logic import by_contradiction, choose, combine, detach
from symlt.search.order import opposite
from symlt.search.probability.instances import detached, informed, instantiate
from symlt.search.probability.outcomes import W, applications, is_random
from symlt.search.sums.ranges import EXTREMES, apply, attainment, contained, occurring
from symlt.search.sums.termwise import by_terms
from symlt.terms.build import FALSE, conjunction, negated, negation
from symlt.terms.sorts import REAL
from symlt.terms.term import Term

_ROUNDS = 2
_COMPOUND = ("and", "forall", "exists")


def excluded(ctx: Context, events: Sequence[Term], depth: int) -> Theorem | None:
    """False, from the events as hypotheses."""
    inner = informed(ctx.assuming(*events), *events)
    universals = [fact for fact in ctx.assuming(*events).facts[len(ctx.facts) :] if fact.statement.op == "forall"]
    extremes = occurring(EXTREMES, *events)
    waiting = [existence for t in extremes if (existence := attainment(ctx, t))]
    chosen: dict[Theorem, Term] = {}
    for _ in range(_ROUNDS):
        waiting += [fact for fact in inner.facts if _is_existence(fact.statement) and fact not in chosen]
        for existence in waiting:
            chosen[existence] = inner.fresh("μ", existence.statement, *chosen.values())
        if named := [existence.statement.args[0](chosen[existence]) for existence in waiting]:
            inner, waiting = informed(inner.assuming(*named), *named), []
    inner = detached(inner)
    picked = [i for _, args in applications(conjunction(events)) for i in args if is_random(i) and i is not W]
    members = [*chosen.values(), *[i for i in dict.fromkeys(picked) if not i.loose]]
    found = [instantiate(inner, fact, {0: k}) for fact in universals for k in members]
    for t in extremes:
        inside = [contained(inner, t, k) for k in members]
        found += [apply(f"{t.op}_bound", t, *premises) for premises in inside if premises]
    instances = list(filter(None, found))
    denials = [(fact, denied) for fact in instances if (denied := negated(fact.statement))]
    denials = [(fact, denied) for fact, denied in denials if denied in inner.known or denied.op in _COMPOUND]
    result = next((detach(fact, held) for fact, denied in denials if (held := inner.quick(denied))), None)
    if result is None:
        inner = inner.only([*[fact for fact in inner.facts if fact not in chosen], *instances])
        attempts = (load("probability.scalars:as_scalars")(inner, FALSE, level) for level in range(depth + 1))
        result = next(filter(None, attempts), None)
    for p in [p for p in events if p.op in ("le", "lt") and universals and depth and occurring(("sum",), p)]:
        if result is None and (denial := _by_terms(ctx, universals, opposite(p), depth)):
            result = combine(FALSE, denial, rules.assume(p))
    for existence, k in reversed(chosen.items()):
        result = result and choose(existence, k, result)
    return result


def _by_terms(ctx: Context, universals: list[Theorem], goal: Term, depth: int) -> Theorem | None:
    """A comparison of a sum of members, from what holds of each at the outcome."""
    plain = [fact for fact in ctx.facts if operators(fact.statement).isdisjoint(("app", "lam"))]
    return by_terms(ctx.only([*plain, *universals]), goal, depth)


def _is_existence(p: Term) -> bool:
    return p.op == "exists" and p.args[0].sort[0] == REAL and is_random(p)


def entailed(ctx: Context, p: Term, q: Term) -> Theorem | None:
    """p → q"""
    denied = negated(q)
    plain = [fact for fact in ctx.facts if operators(fact.statement).isdisjoint(("app", "lam"))]
    found = excluded(ctx.only(plain), [p, denied or negation(q)], 0)
    return found and rules.discharge(p, rules.discharge(denied, found) if denied else by_contradiction(q, found))
