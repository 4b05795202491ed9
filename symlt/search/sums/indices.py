"""Any one index of a range: a context that assumes it to be there, and knows the universal facts at it."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators
from symlt.search.context import Context
from symlt.search.logic import close, conjoin, detach, specialize
from symlt.search.rows import combination
from symlt.search.signs import related
from symlt.search.sums.ranges import RANGED, guards_of
from symlt.terms.build import FALSE
from symlt.terms.random import over_outcomes, random_heads
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms


class Index(NamedTuple):
    """Any integer `k` of a range, and a context that assumes it to be one."""

    k: Term
    ctx: Context
    guards: tuple[Term, ...]

    def always(self, theorem: Theorem) -> Theorem:
        """∀k. integer(k) → a ≤ k → k ≤ b → the theorem"""
        return close(theorem, [self.k], self.guards)

    def throughout(self, goal: Term, depth: int) -> Theorem | None:
        found = self.ctx.prove(goal, depth)
        return found and self.always(found)


def index(ctx: Context, t: Term, *avoid: Term, name: str = "k") -> Index:
    """The index of a sum, product, extreme or series. Universal facts are known at it."""
    k = ctx.fresh(name, t, *avoid, integer=True)
    guards = guards_of(t, k)
    used = ctx.lasting.get("instantiated", ())  # a fact about sums would otherwise ask for ever more indices
    general = tuple(fact for fact in ctx.facts if _about_indices(fact.statement, t) and fact not in used)
    if heads := ctx.heads | random_heads(t):  # an outcome is not an index
        general = tuple(fact for fact in general if not over_outcomes(fact.statement, heads))
    place = ("index", *guards, *general)
    if place not in ctx.passing:
        inner = ctx.knowing(*map(rules.assume, guards))
        nested = [fact for fact in general if not operators(fact.statement).isdisjoint(RANGED)]
        marks: dict[Hashable, object] = {("outside",): (k, ctx, inner), "instantiated": (*used, *nested)}
        inner.lasting |= marks
        inner.learn(*instances_at(inner, general, [k]))
        inner.lasting |= marks  # again, as a fact that defines a term empties `lasting`
        ctx.passing[place] = inner
    return Index(k, ctx.passing[place], guards)


def outside(ctx: Context, t: Term) -> Context:
    """The context in which to work on `t`: the one around an index that `t` does not mention."""
    k, outer, inner = ctx.lasting.get(("outside",), (t, ctx, None))
    return outside(outer, t) if inner is ctx and k not in t.free else ctx


def _about_indices(p: Term, t: Term) -> bool:
    """Whether `p` is universal, and speaks of a sequence in `t` at its own variable."""
    if p.op != "forall" or not isinstance(p.args[0].sort[0], str):
        return False
    return any(v.sort != REAL and v in t.free for v in p.free) and any(s.op == "app" and s.loose for s in subterms(p))


def instances_at(ctx: Context, facts: Iterable[Theorem], values: Iterable[Term]) -> list[Theorem]:
    """Universal facts at the values, where their conditions plainly hold."""
    found = []
    for fact in [specialize(fact, value) for value in values for fact in facts if _over_reals(fact.statement)]:
        ctx.spend(8)
        while fact.statement.op == "implies" and fact.statement.args[1] is not FALSE:
            condition = in_range(ctx, fact.statement.args[0])
            if condition is None:
                break
            fact = detach(fact, condition)
        else:
            found.append(fact)
    return found


def in_range(ctx: Context, p: Term) -> Theorem | None:
    """A condition of a universal fact. Among random variables, a bound on an index comes from linear facts alone."""
    if p.op == "and" and ctx.heads:
        left = in_range(ctx, p.args[0])
        return (right := in_range(ctx, p.args[1])) and conjoin(left, right) if left else None
    if ctx.heads and p.op in ("le", "lt") and all(atom.op in ("var", "app") for atom in atoms(difference(p))):
        return ctx.known.get(p) or combination(p, related(ctx, difference(p)), ctx.spend)
    return ctx.quick(p)


def _over_reals(p: Term) -> bool:
    return p.op == "forall" and p.args[0].sort[0] == REAL
