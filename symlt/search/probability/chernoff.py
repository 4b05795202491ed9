"""Chernoff's method: P(X ≥ t) ≤ exp(ψ(s) − s·t) for s > 0, where E[exp(s·X)] ≤ exp(ψ(s)); then choose the best s.

ψ adds up over independent terms. For one term it comes from a named law, from a fact about the generating function, or
from the bounds on the term: by Hoeffding's lemma, or by the chord of exp over [0, 1].
"""

from collections.abc import Iterator, Sequence

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, monomial_term, operators, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import (
    chain,
    close,
    combine,
    conjoin,
    detach,
    lhs,
    restate,
    rhs,
    specialize,
    symmetric,
    transport,
    use,
)
from symlt.search.normal import equal, normal
from symlt.search.order import times, weakened
from symlt.search.probability.boundedness import limits
from symlt.search.probability.events import form
from symlt.search.probability.hoeffding import chord, hoeffding
from symlt.search.probability.independence import as_sum, of_product
from symlt.search.probability.instances import informed
from symlt.search.probability.outcomes import (
    always,
    at_least_zero,
    at_most_one,
    body_of,
    chance,
    expectations,
    function,
    is_random,
    mean,
    random_parts,
    rewritten,
    stated,
)
from symlt.search.probability.tails import Tail, has_power, markov, positive, tails
from symlt.search.reduction import scaled_gap
from symlt.search.samples import has_space
from symlt.search.stationary import stationary_point
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import apply, occurring
from symlt.terms.build import ONE, ZERO, eq, exp
from symlt.terms.term import Term, lam, make

WAYS = ("known", "width", "mean")  # a law or a fact; Hoeffding's lemma; the chord


def generating_bound(ctx: Context, space: Term, y: Term, s: Term, way: str) -> Theorem | None:
    """E[exp(s·Y)] ≤ exp(ψ), for a Y in normal form without a constant term."""
    ctx = informed(ctx, exp(s * y))
    whole = mean(space, exp(s * y))
    if way == "known" and (found := _known(ctx, whole)):
        return found
    joined = as_sum(ctx, y)
    if joined is not None:
        return _of_sum(ctx, space, y, joined, s, way)
    parts = random_parts(polynomial(y))
    if len(parts) > 1:
        return _of_terms(ctx, space, whole, [c * monomial_term(m) for m, c in parts], s, way)
    x, c = monomial_term(parts[0][0]), parts[0][1]
    found = _of_bounded(ctx, space, x, s * c, way) if way != "known" else None
    same = found and equal(ctx, whole, lhs(found))
    return chain(same, found) if found and same else None


def _exponential(ctx: Context, bound: Theorem) -> Theorem | None:
    """From E ≤ M: E ≤ exp(ψ)."""
    if rhs(bound).op == "exp":
        return bound
    above = ctx.quick(rhs(bound) > 0)
    return above and chain(bound, symmetric(use("exp_log", above)))


def _known(ctx: Context, whole: Term) -> Theorem | None:
    same = normal(ctx, whole)
    if not has_space(rhs(same)):
        return _exponential(ctx, restate(whole <= rhs(same), same))
    for fact in ctx.facts:
        p = fact.statement
        if p.op in ("le", "lt") and p.args[0].op == "expect" and "exp" in operators(p.args[0]):
            ratio = normal(ctx, whole / p.args[0])
            cleared = {m: c for m, c in polynomial(rhs(ratio)).items() if not expectations(*m)}
            if cleared and (scaled := ctx.quick(eq(whole, to_term(cleared) * p.args[0]))):
                factor = ctx.quick(to_term(cleared) >= 0)
                margin = factor and scaled_gap(factor, fact)
                if margin:
                    return _exponential(ctx, combine(whole <= to_term(cleared) * p.args[1], margin, scaled))
    return None


def _of_bounded(ctx: Context, space: Term, x: Term, s: Term, way: str) -> Theorem | None:
    ends = [next(((b, order) for b, order in limits(ctx, x, sign) if not is_random(b)), None) for sign in (1, -1)]
    if x.op == "ite":
        ends = [(ZERO, at_least_zero(x.args[0])), (ONE, at_most_one(x.args[0]))]
    if ends[0] is None or ends[1] is None:
        return None
    ctx.spend(100)
    if way == "width":
        lemma = specialize(hoeffding(), space, function(x), ends[0][0], ends[1][0], s)
        return detach(lemma, always(conjoin(ends[0][1], ends[1][1])))
    inside = ctx.quick(make("and", x >= 0, x <= 1))
    return inside and detach(specialize(chord(), space, function(x), s), always(inside))


def _of_terms(ctx: Context, space: Term, whole: Term, terms: list[Term], s: Term, way: str) -> Theorem | None:
    result = None
    for term in terms:
        each = generating_bound(ctx, space, term, s, way)
        signed = each and ctx.quick(lhs(each) >= 0)
        if not (each and signed):
            return None
        if result is None:
            result = each
            continue
        both = use("mul_le_mul", result, each, weakened(use("exp_pos", x=rhs(result).args[0])), signed)
        result = chain(both, symmetric(use("exp_add", x=rhs(result).args[0], y=rhs(each).args[0])))
    same = result and equal(ctx, whole, lhs(result))
    return chain(same, result) if result and same else None


def _of_sum(ctx: Context, space: Term, y: Term, joined: Term, s: Term, way: str) -> Theorem | None:
    at = index(ctx, joined, s)
    member = joined.args[0](at.k)
    each = generating_bound(at.ctx, space, member, s, way)
    signed = each and at.ctx.quick(lhs(each) >= 0)
    if not (each and signed):
        return None
    spread_out = apply("exp_of_sum", joined, f=lam(at.k, s * member))
    same = equal(ctx, exp(s * y), lhs(spread_out))
    families = stated(ctx, space, "mutually_independent")
    product = next(filter(None, (of_product(ctx, fact, rhs(spread_out)) for fact in families)), None)
    if not (same and product):
        return None
    below = apply(
        "product_le", joined, at.always(conjoin(signed, each)), f=lam(at.k, lhs(each)), g=lam(at.k, rhs(each))
    )
    gathered = symmetric(apply("exp_of_sum", joined, f=lam(at.k, rhs(each).args[0])))
    return chain(chain(rewritten(space, chain(same, spread_out)), product[1]), below, gathered)


def _bound(ctx: Context, space: Term, tail: Tail, way: str) -> Theorem | None:
    s = ctx.fresh("s·", tail.event)
    inner = ctx.assuming(s > 0)
    same = form(ctx, tail.variable)
    y, shift = _centred(same)
    level = tail.level - shift
    generating = generating_bound(inner, space, y, s, way) if is_random(y) else None
    best = generating and stationary_point(inner, rhs(generating).args[0] - s * level, s)
    is_needed = generating and (s > 0) in generating.hypotheses
    above = best and ((None if is_needed else ctx.quick(best >= 0)) or positive(ctx, best))
    if not (generating and best and above):
        return None
    generating = detach(specialize(close(generating, [s], [make(above.statement.op, ZERO, s)]), best), above)
    margin = combine(y - level >= 0, rules.assume(tail.event), same)
    rising = restate(best * level <= best * y, times(above, margin))
    g, c = exp(best * y), use("exp_pos", x=best * level)
    signed = restate(g >= 0, use("exp_pos", x=best * y))
    found = markov(ctx, space, g, rules.discharge(tail.event, use("exp_le", rising)), c, signed)
    if found is None:
        return None
    psi, scaled = rhs(generating).args[0], scaled_gap(use("inverse_pos", c), generating)
    joined = use("exp_add", x=psi, y=-(best * level))
    result = combine(
        lhs(found) <= lhs(joined), found, scaled, (-1, joined), (-exp(psi), use("exp_neg", x=best * level))
    )
    exponent = normal(ctx, lhs(joined).args[0])
    return ctx.note(transport(lhs(found) <= exp(rhs(exponent)), result, exponent), "Chernoff's method", best)


def chernoff_bounds(ctx: Context, space: Term, event: Term, goal: Term) -> Iterator[list[Theorem]]:
    """For each way to bound the generating function, the bounds on the tails in an event."""
    totals = [t for t in occurring(("sum",), goal) if not has_space(t) and not is_random(t)]
    signs = [sign for t in totals if (sign := ctx.prove(t > 0, 0))]  # the normal form of Σ (b − a)² hides its sign
    ctx, sides = informed(ctx.knowing(*signs) if signs else ctx, event), []
    is_rare = event.op in ("le", "lt") and goal.args[0] is chance(space, event)
    for tail in [tail for tail in tails(event) if tail.event is event or not is_rare]:
        if tail.variable.op == "abs":
            x = tail.variable.args[0]
            sides += [Tail(make(tail.event.op, tail.level, y), y, tail.level) for y in (x, -x)]
        elif not any(t.op == "abs" and is_random(t) for t in atoms(polynomial(tail.variable))):
            sides.append(tail)
    for way in WAYS[::-1] if has_power(goal) else WAYS:
        if found := [bound for tail in sides if (bound := _bound(ctx, space, tail, way))]:
            yield found + signs


def generating_bounds(ctx: Context, means: Sequence[Term]) -> Iterator[list[Theorem]]:
    """For each way, the bounds on those of the expectations that are generating functions."""
    wanted = [m for m in means if body_of(m).op == "exp"]
    for way in WAYS if wanted else ():
        if found := [bound for m in wanted if (bound := _shifted(informed(ctx, body_of(m)), m, way))]:
            yield found


def _shifted(ctx: Context, m: Term, way: str) -> Theorem | None:
    y, shift = _centred(form(ctx, body_of(m).args[0]))
    found = generating_bound(ctx, m.args[0], y, ONE, way) if is_random(y) else None
    return found and scaled_gap(use("exp_pos", x=shift), found)


def _centred(same: Theorem) -> tuple[Term, Term]:
    """The random part of a normal form, and the rest."""
    shift = dict(random_parts(polynomial(rhs(same)))).get((), ZERO)
    return tidy(rhs(same) - shift), shift
