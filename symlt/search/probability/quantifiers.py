"""Events about all or some members of a family, or about its maximum or minimum.

To see that such events exclude each other, name a member for each "some" and each extreme, and apply each "all" to it.
"""

from collections.abc import Sequence

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context, load
from symlt.search.logic import by_contradiction, choose
from symlt.search.probability.outcomes import instantiate, is_random
from symlt.search.sums.ranges import EXTREMES, apply, occurring, plainly
from symlt.terms.build import FALSE, integer, negated, negation
from symlt.terms.sorts import REAL
from symlt.terms.term import Term


def excluded(ctx: Context, events: Sequence[Term], depth: int) -> Theorem | None:
    """False, from the events as hypotheses."""
    inner = ctx.assuming(*events)
    new = inner.facts[len(ctx.facts) :]
    extremes = [t for t in occurring(EXTREMES, *events) if is_random(t)]
    existences = [fact for fact in new if fact.statement.op == "exists" and fact.statement.args[0].sort[0] == REAL]
    for t in extremes:
        if filled := plainly(ctx, integer(t.args[1]), t.args[1] <= t.args[2]):
            existences.append(apply(f"{t.op}_attained", t, *filled))
    members: list[Term] = []
    for existence in existences:
        members.append(inner.fresh("μ", existence.statement, *members, integer=True))
    if existences:
        inner = inner.assuming(*[e.statement.args[0](k) for e, k in zip(existences, members, strict=True)])
    found = [instantiate(inner, fact, {0: k}) for fact in new if fact.statement.op == "forall" for k in members]
    for t in extremes:
        inside = [plainly(inner, integer(k), t.args[1] <= k, k <= t.args[2]) for k in members]
        found += [apply(f"{t.op}_bound", t, *premises) for premises in inside if premises]
    plain = [fact for fact in inner.facts if fact.statement.op != "exists"]
    inner = inner.only([*plain, *filter(None, found)])
    result: Theorem | None = inner.quick(FALSE) or load("probability.scalars:as_scalars")(inner, FALSE, depth)
    for existence, k in reversed(list(zip(existences, members, strict=True))):
        result = result and choose(existence, k, result)
    return result


def entailed(ctx: Context, p: Term, q: Term) -> Theorem | None:
    """p → q"""
    denied = negated(q)
    found = excluded(ctx, [p, denied or negation(q)], 0)
    return found and rules.discharge(p, rules.discharge(denied, found) if denied else by_contradiction(q, found))
