"""The instances of universal facts that bear on a random variable.

A fact is taken at the arguments of an unknown function, at the s of an E[exp(s·X)], or at the s of a P(X > s). An
instance has no hypothesis about the outcome, so whatever follows from instances holds at every outcome.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from operator import is_

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, operators, scale, subtract, tidy, to_term
from symlt.search.context import Context, memo
from symlt.search.logic import detach, specialize
from symlt.search.probability.outcomes import (
    W,
    applications,
    body_of,
    expectations,
    exponent,
    is_indicator,
    is_random,
    opened,
    random_parts,
)
from symlt.search.samples import has_space
from symlt.search.sums.indices import in_range
from symlt.search.sums.ranges import occurring
from symlt.terms.build import FALSE
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, subterms

_ROUNDS = 3


def instantiate(ctx: Context, fact: Theorem, values: Mapping[int, Term]) -> Theorem | None:
    """A universal fact with values for the variables at some places. Conditions on those alone must plainly hold."""
    closing: list[Term] = []
    place = 0
    while (p := fact.statement).op == "forall" or (p.op == "implies" and p.args[1] is not FALSE):
        if p.op == "forall":
            if place not in values:
                closing.append(ctx.fresh("j·", p, *closing, *values.values(), sort=p.args[0].sort[0]))
            fact, place = specialize(fact, values.get(place, closing[-1] if closing else W)), place + 1
        elif not p.args[0].free.isdisjoint(closing) or (is_random(p.args[0]) and not in_range(ctx, p.args[0])):
            closing.append(p.args[0])
            fact = detach(fact, rules.assume(p.args[0]))
        elif condition := in_range(ctx, p.args[0]):
            fact = detach(fact, condition)
        else:
            return None
    for part in reversed(closing):
        fact = rules.generalize(part, fact) if part.op == "var" else rules.discharge(part, fact)
    return fact


def _by_arguments(p: Term, t: Term) -> Iterator[dict[int, Term]]:
    """Values that make an unknown function in `p` have the arguments that it has in `t`."""
    holes, guards, conclusion = opened(p)
    for head, patterns in dict.fromkeys(call for part in (conclusion, *guards) for call in applications(part)):
        for other, args in applications(t):
            if other is head and all(
                arg.loose or not hole.loose for hole, arg in zip(patterns[:-1], args, strict=False)
            ):
                pairs = zip(patterns, args, strict=True)
                found = {holes.index(hole): arg for hole, arg in pairs if hole in holes and not arg.loose}
                mixed = has_space(p) and any(is_random(arg) and arg is not W for arg in found.values())
                if found and not mixed and len(found) >= len(holes) - 1:
                    yield found


def _exponents(t: Term) -> Iterator[Term]:
    for body in (t, *map(body_of, expectations(t))) if t.sort == REAL else (body_of(t),):
        yield from (s.args[0] for s in subterms(body) if s.op == "exp" and is_random(s) and not s.loose)


def _by_exponents(p: Term, t: Term) -> Iterator[dict[int, Term]]:
    """Values of the s in a fact about E[exp(s·X)], at which it speaks of an exponential in `t`."""
    holes, _, conclusion = opened(p)
    if t.sort != REAL or "exp" not in operators(t) or "exp" not in operators(conclusion):
        return
    about = occurring(("expect", "integrable"), conclusion)
    for pattern in dict.fromkeys(e for s in about for e in _exponents(s)):
        for place, hole in enumerate(holes):
            monomial, coefficient = random_parts(polynomial(pattern))[-1]
            slope = collect(polynomial(coefficient), partial(is_, hole))
            wanted = [e for m in polynomial(t) if (e := exponent(tuple(filter(is_random, m))))] or _exponents(t)
            for target in wanted if list(slope) == [(hole,)] else ():
                if value := dict(random_parts(polynomial(target))).get(monomial):
                    yield {place: tidy(value / to_term(slope[hole,]))}


def _levels(t: Term) -> list[Polynomial]:
    """The difference of the sides of each comparison whose probability `t` mentions."""
    events = [body.args[0] for m in expectations(t) if is_indicator(body := body_of(m))]
    return [difference(p) for p in events if p.op in ("le", "lt")]


def _by_levels(p: Term, t: Term) -> Iterator[dict[int, Term]]:
    """Values of the s in a fact about P(X > s), at which it speaks of an event in `t` or of its opposite."""
    holes, _, conclusion = opened(p)
    if "ite" not in operators(conclusion) or "ite" not in operators(t):
        return
    for pattern, target, (place, hole) in product(_levels(conclusion), _levels(t), enumerate(holes)):
        lead = next((m for m in pattern if any(map(is_random, m))), None)
        if lead in target and (hole,) in pattern:
            rest = subtract(scale(target, pattern[lead] / target[lead]), pattern)
            value = tidy(hole + to_term(rest) / num(pattern[hole,]))
            if value.free.isdisjoint((W, *holes)):
                yield {place: value}


def informed(ctx: Context, *terms: Term) -> Context:
    """The context with the instances of its universal facts that speak of the terms, or of those instances."""
    place = ("informed", *terms)
    if place not in ctx.passing:
        ctx.passing[place] = ctx
        inner, wanted = ctx, terms
        for _ in range(_ROUNDS):
            found = _instances(inner, wanted)
            if not found:
                break
            before, inner = inner, _extended(inner, found)
            wanted = (*terms, *[fact.statement for fact in inner.facts[len(before.facts) :]])
        ctx.passing[place] = inner
    result: Context = ctx.passing[place]
    return result


def _instances(ctx: Context, terms: Sequence[Term]) -> dict[Term, Theorem]:
    found: dict[Term, Theorem] = {}
    for fact in [fact for fact in ctx.facts if fact.statement.op == "forall"]:
        p = fact.statement
        for values in (v for t in terms for way in (_by_arguments, _by_exponents, _by_levels) for v in way(p, t)):
            place = ("instance", fact, *values.items())
            theorem = ctx.lasting.get(place)
            if theorem is None and place not in ctx.passing:
                ctx.spend(8)
                ctx.passing[place] = None
                theorem = ctx.lasting[place] = instantiate(ctx, fact, values)
            if theorem and not _known(ctx, theorem.statement):
                found[theorem.statement] = theorem
    return found


def _known(ctx: Context, p: Term) -> bool:
    if p.op == "and":
        return all(_known(ctx, part) for part in p.args)
    return (p in ctx.known and ctx.known[p] in ctx.facts) or p in ctx.lasting.get("instances known", ())


def _extended(ctx: Context, found: Mapping[Term, Theorem]) -> Context:
    def extend() -> Context:
        inner = ctx.knowing(*found.values())
        inner.lasting["instances known"] = frozenset(found).union(ctx.lasting.get("instances known", ()))
        return inner

    return memo(ctx.passing, ("extended", frozenset(found)), extend)


def detached(ctx: Context) -> Context:
    """The context with each quantified event that a fact promises on a condition that plainly holds."""
    promises = [fact for fact in ctx.facts if fact.statement.op == "implies" and is_random(fact.statement)]
    promises = [fact for fact in promises if fact.statement.args[1].op in ("forall", "exists")]
    held = [detach(fact, found) for fact in promises if (found := ctx.quick(fact.statement.args[0]))]
    return _extended(ctx, {fact.statement: fact for fact in held}) if held else ctx
