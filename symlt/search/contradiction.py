"""Indirect proofs: show that one fact fails, given the others and the denial of the goal."""

from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, degree, operators, size
from symlt.search.context import Context
from symlt.search.logic import combine
from symlt.search.methods.method import SMOOTH
from symlt.search.order import from_opposite, opposite
from symlt.terms.build import FALSE
from symlt.terms.term import Term

MAX_TRIES = 3


def by_denying_a_fact(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """False, where no point satisfies the facts: one that has exp, log or their like in it fails."""
    comparisons = [fact for fact in ctx.facts if fact.statement.op in ("le", "lt")]
    curved = [fact for fact in comparisons if not operators(fact.statement).isdisjoint(SMOOTH)]
    if not curved or ctx.samples.points():
        return None
    for fact in sorted(curved, key=lambda fact: -size(fact.statement))[:MAX_TRIES]:
        others, denial = ctx.without(fact), opposite(fact.statement)
        if others.samples.points(denial) and (found := others.prove(denial, depth)):
            return combine(FALSE, found, fact)
    return None


def _explicit(comparison: Term) -> list[Term]:
    """The variables in which a comparison is linear."""
    p = difference(comparison)
    present = atoms(p)
    return [x for x in present if x.op == "var" and degree(p, x) == 1 and sum(x in a.free for a in present) == 1]


def by_contraposition(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Where a fact bounds a variable only implicitly, deny the goal and prove that the fact fails."""
    if "contraposed" in ctx.lasting:
        return None
    explicit = _explicit(goal)
    for fact in ctx.facts:
        p = fact.statement
        if p.op in ("le", "lt") and any(x in p.free and x not in _explicit(p) for x in explicit):
            inner = ctx.without(fact, opposite(goal))
            inner.lasting["contraposed"] = True
            # If there are no samples, the goal does not hang on this fact.
            if inner.samples.points(goal) and (found := inner.prove(opposite(p), depth - 1)):
                return ctx.note(from_opposite(goal, combine(FALSE, found, fact)), "contraposition", p)
    return None
