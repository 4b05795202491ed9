"""Reasoning at one outcome, and the instances of universal facts that bear on a random variable.

The outcome is always the variable `W`. An instance of a universal fact has no hypothesis about `W`, so whatever follows
from such instances holds at every outcome.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, is_inverse, monomial_rank, operators, scale, subtract, to_term, total
from symlt.search.context import Context
from symlt.search.logic import combine, detach, lhs, rhs, specialize, use
from symlt.search.samples import has_space
from symlt.search.sums.indices import in_range
from symlt.terms.build import FALSE, ONE, OUTCOME, ZERO, eq, indicator
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, make, num, subterms, var
from symlt.terms.text import spine

W = OUTCOME
_ROUNDS = 3


def function(body: Term) -> Term:
    return lam(W, body)


def mean(space: Term, body: Term) -> Term:
    return make("expect", space, lam(W, body))


def chance(space: Term, event: Term) -> Term:
    return mean(space, indicator(event))


def body_of(t: Term) -> Term:
    """The random variable of an expectation, or of a statement about one."""
    return t.args[1](W)


def is_random(t: Term) -> bool:
    return W in t.free


def is_indicator(t: Term) -> bool:
    return t.op == "ite" and t.args[1:] == (ONE, ZERO)


def expectations(*terms: Term) -> list[Term]:
    return [t for t in subterms(*terms) if t.op == "expect" and not t.loose]


def always(theorem: Theorem) -> Theorem:
    return rules.generalize(W, theorem)


def identity(a: Term, b: Term) -> Theorem:
    """a = b at every outcome, as polynomials."""
    return always(combine(eq(a, b)))


def rewritten(space: Term, equation: Theorem) -> Theorem:
    """E[X] = E[Y], from X = Y at the outcome."""
    return use("expect_equal", always(equation), S=space, f=function(lhs(equation)), g=function(rhs(equation)))


def pick(theorem: Theorem, wanted: Term) -> Theorem | None:
    """The conjunct that states `wanted`."""
    if theorem.statement is wanted or theorem.statement.op != "and":
        return theorem if theorem.statement is wanted else None
    return pick(use("and_left" if theorem.statement.args[0] is wanted else "and_right", theorem), wanted)


def random_parts(p: Polynomial) -> list[tuple[Monomial, Term]]:
    """The products of random atoms in a polynomial, simplest first, with their coefficients."""
    groups = collect(p, is_random)
    return [(monomial, to_term(groups[monomial])) for monomial in sorted(groups, key=monomial_rank)]


def exponent(monomial: Monomial) -> Term | None:
    """The e for which a product of exponentials and their inverses is exp(e)."""
    bases = [atom.args[1] if is_inverse(atom) else atom for atom in monomial]
    if not bases or any(base.op != "exp" for base in bases):
        return None
    signed = [base.args[0] if base is atom else -base.args[0] for base, atom in zip(bases, monomial, strict=True)]
    return to_term(polynomial(total(signed)))


def apart(ctx: Context) -> Context:
    """The context without what was assumed of the outcome at hand."""
    if not any(W in p.free for fact in ctx.facts for p in fact.hypotheses):
        return ctx
    kept = [fact for fact in ctx.facts if not any(W in p.free for p in fact.hypotheses)]
    place = ("apart", *kept)
    if place not in ctx.search.shared:
        ctx.search.shared[place] = ctx.only(kept)
    outer: Context = ctx.search.shared[place]
    return outer


@lru_cache(maxsize=1024)
def opened(p: Term) -> tuple[tuple[Term, ...], tuple[Term, ...], Term]:
    """The variables of a universal statement, its conditions and its conclusion."""
    holes: list[Term] = []
    guards = []
    while p.op == "forall" or (p.op == "implies" and p.args[1] is not FALSE):
        if p.op == "forall":
            holes.append(var(f"·{len(holes)}", p.args[0].sort[0]))
            p = p.args[0](holes[-1])
        else:
            guards.append(p.args[0])
            p = p.args[1]
    return tuple(holes), tuple(guards), p


@lru_cache(maxsize=4096)
def applications(t: Term) -> tuple[tuple[Term, tuple[Term, ...]], ...]:
    """Each unknown function in `t`, with its arguments."""
    calls = [spine(s) for s in subterms(t) if s.op == "app" and isinstance(s.sort, str)]
    return tuple([(head, tuple(args)) for head, args in calls if head.op == "var"])


def indices(t: Term) -> list[Term]:
    """The indices at which `t` has members of random families."""
    calls = [args for _, args in applications(t) if args[-1] is W]
    return list(dict.fromkeys(i for args in calls for i in args[:-1] if not i.loose and not is_random(i)))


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
    about = [s for s in subterms(conclusion) if s.op in ("expect", "integrable") and not s.loose]
    for pattern in dict.fromkeys(e for s in about for e in _exponents(s)):
        for place, hole in enumerate(holes):
            monomial, coefficient = random_parts(polynomial(pattern))[-1]
            slope = collect(polynomial(coefficient), lambda atom: atom is hole)  # noqa: B023
            wanted = [e for m in polynomial(t) if (e := exponent(tuple(filter(is_random, m))))] or _exponents(t)
            for target in wanted if list(slope) == [(hole,)] else ():
                if value := dict(random_parts(polynomial(target))).get(monomial):
                    yield {place: to_term(polynomial(value / to_term(slope[hole,])))}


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
            value = to_term(polynomial(hole + to_term(rest) / num(pattern[hole,])))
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
    place = ("extended", frozenset(found))
    if place not in ctx.passing:
        inner = ctx.knowing(*found.values())
        inner.lasting["instances known"] = frozenset(found).union(ctx.lasting.get("instances known", ()))
        ctx.passing[place] = inner
    result: Context = ctx.passing[place]
    return result


def detached(ctx: Context) -> Context:
    """The context with each quantified event that a fact promises on a condition that plainly holds."""
    promises = [fact for fact in ctx.facts if fact.statement.op == "implies" and is_random(fact.statement)]
    promises = [fact for fact in promises if fact.statement.args[1].op in ("forall", "exists")]
    held = [detach(fact, found) for fact in promises if (found := ctx.quick(fact.statement.args[0]))]
    return _extended(ctx, {fact.statement: fact for fact in held}) if held else ctx


def stated(ctx: Context, space: Term, *ops: str) -> list[Theorem]:
    """The facts about the space that have one of these operators."""
    about = [fact for fact in ctx.facts if fact.statement.op in ops and fact.statement.args[0] is space]
    return [fact for fact in about if not is_random(fact.statement)]


def law_range(law: Theorem) -> Theorem:
    """What a named law says of its parameters and values."""
    name = law.statement.op.removesuffix("_law")
    return use("exponential_is_gamma" if name == "exponential" else f"{name}_range", law)
