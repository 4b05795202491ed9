"""From random variables to numbers: name each expectation and each value at the outcome, and search as for scalars."""

from collections.abc import Iterable, Iterator, Sequence

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, rank
from symlt.search.context import Context, memo
from symlt.search.hypotheses import prepared
from symlt.search.logic import at_values, combine, rhs
from symlt.search.probability.events import form
from symlt.search.probability.instances import detached, informed
from symlt.search.probability.outcomes import W, at_most_one, is_about_outcome, is_indicator, is_random
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS
from symlt.search.samples import has_space
from symlt.search.signs import sign_of
from symlt.search.sums.ranges import RANGED
from symlt.terms.build import FALSE, ZERO
from symlt.terms.random import random_heads
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, make, replace

SHARE = 3_000  # work for one attempt at depth 0; each level doubles it


_BINDERS = (*RANGED, "series", "integral")


def _opaque(t: Term, values: bool) -> Iterator[Term]:
    """The largest terms that are to be named: those about the space and, if asked, the values at the outcome."""
    if not has_space(t) and not (values and (is_random(t) or "lam" in operators(t))):
        return
    about_space = t.op == "expect" or (t.op in _BINDERS and has_space(t) and not is_random(t))
    quantified = t.op == "ite" and t.args[0].op in ("forall", "exists")
    value = values and (t.op in _BINDERS or quantified or (t.op == "app" and t.args[1] is W))
    if not t.loose and t.sort == REAL and (about_space or value):
        yield t
    elif t.op != "expect":
        for arg in t.args:
            yield from _opaque(arg, values)


def _plain_facts(ctx: Context, facts: Iterable[Theorem], pointwise: bool) -> Iterator[Theorem]:
    for fact in facts:
        p = fact.statement
        if is_random(p) and not pointwise and not is_about_outcome(fact):
            continue
        if p.op in COMPARISONS and has_space(p):
            yield prepared(ctx, fact).normal.theorem
        elif p.op in COMPARISONS and not operators(p).isdisjoint(("ite", "lam")):
            same = form(ctx, gap(p))
            if p.op == "eq" and rhs(same) is ZERO:  # it is a definition, and has been put into itself
                same = form(ctx.only(()), gap(p))
            yield combine(make(p.op, ZERO, rhs(same)), fact, same)
        elif not has_space(p):
            yield fact
        elif p.op in ("or", "implies"):
            yield fact
            yield from (form(ctx, t) for t in _opaque(p, False) if rhs(form(ctx, t)) is not t)


def _connected(goal: Term, premises: dict[Term, Theorem]) -> list[Term]:
    """The premises that share a variable with the goal, or with such a premise; and those about the outcome's case."""
    reached = set(goal.free) - {W}
    chosen = {p for p, fact in premises.items() if goal is FALSE or not p.free or is_about_outcome(fact)}
    reached.update(v for p in chosen for v in p.free)
    while more := {p for p in premises if p not in chosen and not reached.isdisjoint(p.free)}:
        chosen |= more
        reached.update(v for p in more for v in p.free)
    return [p for p in premises if p in chosen]


def as_scalars(ctx: Context, goal: Term, depth: int, hints: Sequence[Theorem] = ()) -> Theorem | None:
    """Prove a goal from the hints and the facts, with no further rules of probability."""
    found = _named(ctx, goal, depth, hints, values=True)
    if found is None and depth > 0 and not operators(goal).isdisjoint((*_BINDERS, "forall", "exists")):
        return _named(ctx, goal, depth, hints, values=False)  # look inside its sums
    return found


def _named(ctx: Context, goal: Term, depth: int, hints: Sequence[Theorem], *, values: bool) -> Theorem | None:
    cases = [f.statement for f in ctx.facts if f.statement.op != "forall" and is_about_outcome(f)]
    ctx = informed(detached(informed(ctx, goal, *cases)), goal) if not has_space(goal) or is_random(goal) else ctx
    same = form(ctx, gap(goal)) if goal.op in COMPARISONS and (is_random(goal) or "lam" in operators(goal)) else None
    target = make(goal.op, ZERO, rhs(same)) if same else goal
    pointwise = is_random(goal) or goal is FALSE
    facts = list(_plain_facts(ctx, [*ctx.facts, *hints], pointwise))
    particular = [fact.statement for fact in facts if fact.statement.op != "forall"]
    terms = sorted({t: None for p in (target, *particular) for t in _opaque(p, values)}, key=rank)
    facts += [sign.of(t) for t in terms if t.op != "app" and (sign := sign_of(ctx, t))]
    facts += [at_most_one(t.args[0]) for t in terms if is_indicator(t)]
    ctx.spend(10 + 4 * len(facts))
    names: dict[Term, Term] = {}
    for t in terms:
        whole = ctx.known.get(make("integer", t)) is not None
        names[t] = fresh(f"x·{len(names)}", goal, *particular, integer=whole)
    heads = ctx.heads | random_heads(goal) if values else set()
    premises = {replace(fact.statement, names): fact for fact in facts}
    premises = {
        p: f for p, f in premises.items() if not has_space(p) and (p.op != "forall" or heads.isdisjoint(p.free))
    }
    named = replace(target, names)
    if has_space(named):
        return None
    chosen = _connected(named, premises)
    inner = memo(ctx.search.shared, ("scalars", *chosen), lambda: ctx.only(map(rules.assume, chosen)))
    found = inner.prove(named, depth)
    if found is None:
        return None
    mentioned = named.free.union(*[p.free for p in found.hypotheses])
    found = at_values(found, {name: t for t, name in names.items() if name in mentioned}, premises.items())
    return combine(goal, found, (-1, same)) if same and target is not goal else found
