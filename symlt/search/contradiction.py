"""False, where no point satisfies the facts: one that has exp, log or their like in it fails, given the others."""

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, size
from symlt.search.context import Context
from symlt.search.logic import combine
from symlt.search.methods.method import SMOOTH
from symlt.terms.build import FALSE
from symlt.terms.term import Term, make

MAX_TRIES = 3


def by_denying_a_fact(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    comparisons = [fact for fact in ctx.facts if fact.statement.op in ("le", "lt")]
    curved = [fact for fact in comparisons if not operators(fact.statement).isdisjoint(SMOOTH)]
    if not curved or ctx.samples.points():
        return None
    for fact in sorted(curved, key=lambda fact: -size(fact.statement))[:MAX_TRIES]:
        if ("others", fact) not in ctx.passing:
            ctx.passing["others", fact] = ctx.only(other for other in ctx.facts if other is not fact)
        opposite = make("lt" if fact.statement.op == "le" else "le", *reversed(fact.statement.args))
        others: Context = ctx.passing["others", fact]
        if others.samples.points(opposite) and (found := others.prove(opposite, depth)):
            return combine(FALSE, found, fact)
    return None
