"""The expectation is monotone: a comparison that is linear in expectations follows from the same one at each outcome.

That gives the rules of events and the inequalities of Markov and Chebyshev. Where m = E[U] occurs nonlinearly, a
multiple of U − m may be added, since its mean is 0. With the slope of the tangent at m, this is Jensen's inequality.
"""

from collections.abc import Iterator, Sequence

from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.differentiate import differentiate
from symlt.search.algebra import quotient, to_term
from symlt.search.context import Context
from symlt.search.logic import combine, rhs, use
from symlt.search.normal import normal
from symlt.search.probability.events import equivalent
from symlt.search.probability.expectation import compared, spread
from symlt.search.probability.outcomes import apart, body_of, expectations, informed, is_indicator, is_random, mean
from symlt.search.probability.scalars import as_scalars
from symlt.search.reduction import gap
from symlt.terms.build import ONE, ZERO, eq
from symlt.terms.term import Term, fresh, make, num, replace, substitute, subterms

Parts = Sequence[tuple[Term, Term]]  # pairs of a coefficient and a random variable, which may be 1


def averaged(ctx: Context, space: Term, op: str, parts: Parts, depth: int) -> Theorem | None:
    """0 ~ c₁·E[X₁] + c₂·E[X₂] + …, from 0 ~ c₁·X₁ + c₂·X₂ + …"""
    body = combined(parts)
    there = as_scalars(informed(apart(ctx), body), make(op, ZERO, body), depth)
    return there and average(ctx, space, parts, there)


def combined(parts: Parts) -> Term:
    body = sum([c for c, x in parts if x is ONE], ZERO)
    for c, x in parts:
        body = body if x is ONE else c * x + body
    return body


def average(ctx: Context, space: Term, parts: Parts, there: Theorem) -> Theorem | None:
    """The mean of 0 ~ c₁·X₁ + c₂·X₂ + …, which holds at the outcome."""
    op, constant = there.statement.op, sum([c for c, x in parts if x is ONE], ZERO)
    whole = spread(ctx, space, [(constant, ONE), *[(c, x) for c, x in parts if x is not ONE]])
    if whole is None:
        return None
    ctx.known[whole.integrable.statement] = whole.integrable
    found, zero = compared(ctx, space, there), use("and_right", use("expect_constant", S=space, c=0))
    return found and combine(make(op, ZERO, rhs(whole.equation)), found, (-1, zero), whole.equation)


def by_same_event(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """P(A) = P(B), where each event implies the other."""
    if goal.op != "eq" or not all(side.op == "expect" and is_indicator(body_of(side)) for side in goal.args):
        return None
    a, b = map(body_of, goal.args)
    parts = [(ONE, b), (num(-1), a)]
    same = equivalent(informed(apart(ctx), combined(parts)), a.args[0], b.args[0], depth)
    found = same and average(ctx, goal.args[0].args[0], parts, combine(eq(ZERO, combined(parts)), same))
    return found and combine(goal, found)


def combination(ctx: Context, space: Term, body: Term, parts: Parts) -> Theorem | None:
    """E[body] = c₁·E[X₁] + c₂·E[X₂] + …"""
    found = ctx.search.within(20_000, lambda: averaged(ctx, space, "eq", [*parts, (num(-1), body)], 1))
    value = sum([c if x is ONE else c * mean(space, x) for c, x in parts], ZERO)
    return found and combine(eq(mean(space, body), value), found)


def _linear(p: Polynomial, space: Term, kept: Sequence[Term] = ()) -> Parts:
    """A polynomial by the expectations in which it is linear, other than those kept as constants."""
    groups: dict[Term, Polynomial] = {}
    for monomial, c in p.items():
        means = [atom for atom in monomial if atom.op == "expect" and atom.args[0] is space and atom not in kept]
        single = means[0] if len(means) == 1 else None
        rest = quotient(monomial, (single,)) if single else monomial
        groups.setdefault(body_of(single) if single else ONE, {})[rest or ()] = c
    return [(to_term(coefficient), x) for x, coefficient in groups.items()]


def _slope(t: Term, m: Term) -> Term | None:
    """The derivative by an expectation; at a corner, a slope between the two."""
    x = fresh("m·", t)
    body = replace(t, {m: x})
    corners = [s for s in subterms(body) if s.op in ("abs", "max", "min") and x in s.free]
    for corner in corners[:1]:
        a, b = corner.args if corner.op != "abs" else (corner.args[0], -corner.args[0])
        sides = [differentiate(replace(body, {corner: side}), x) for side in (a, b)]
        test = a <= b if corner.op == "min" else b <= a
        return substitute(make("ite", test, sides[0], sides[1]), {x: m}) if sides[0] and sides[1] else None
    slope = differentiate(body, x)
    return slope and substitute(slope, {x: m})


def _forms(ctx: Context, goal: Term) -> Iterator[tuple[Polynomial, list[tuple[int, Theorem]]]]:
    yield polynomial(gap(goal)), []
    same = normal(ctx, gap(goal))
    if polynomial(rhs(same)) != polynomial(gap(goal)):
        yield polynomial(rhs(same)), [(-1, same)]


def by_outcomes(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for p, steps in _forms(ctx, goal):
        means = expectations(to_term(p))
        parts = _linear(p, means[0].args[0]) if means else []
        if any(x is not ONE for _, x in parts) and (found := averaged(ctx, means[0].args[0], goal.op, parts, depth)):
            return ctx.note(combine(goal, found, *steps), "monotone expectation")
    return None


def by_tangents(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for p, steps in _forms(ctx, goal) if goal.op == "le" else ():
        means = expectations(to_term(p))
        if not means:
            continue
        space = means[0].args[0]
        parts = list(_linear(p, space))
        constant = next((c for c, x in parts if x is ONE), ZERO)
        inner = [m for m in expectations(constant) if is_random(body_of(m))]
        if not 0 < len(inner) <= 2 or len(parts) < 2:
            continue
        for m in inner:
            slope = _slope(constant, m) or ZERO
            parts += [(slope, body_of(m)), (-slope * m, ONE)]
        if found := averaged(ctx, space, "le", parts, depth):
            return ctx.note(combine(goal, found, *steps), "Jensen's inequality", *inner)
    return None
