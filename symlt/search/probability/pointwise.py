"""The expectation is monotone: a comparison that is linear in expectations follows from the same one at each outcome.

That gives the rules of events and the inequalities of Markov and Chebyshev. Where m = E[U] occurs nonlinearly, a
multiple of U − m may be added, since its mean is 0. With the slope of the tangent at m, this is Jensen's inequality.
"""

from collections.abc import Callable, Iterator, Sequence

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.differentiate import differentiate
from symlt.search.algebra import atoms, operators, quotient, size, to_term
from symlt.search.context import Context
from symlt.search.logic import chain, combine, lhs, reflexive, restate, rhs, use
from symlt.search.monotone import by_monotony
from symlt.search.normal import normal
from symlt.search.order import from_opposite, opposite
from symlt.search.probability.events import implication
from symlt.search.probability.expectation import compared, mean_of_sum, spread
from symlt.search.probability.instances import informed
from symlt.search.probability.outcomes import (
    apart,
    at_least_zero,
    at_most_one,
    body_of,
    expectations,
    is_indicator,
    is_random,
    mean,
    mean_of_constant,
    rewritten,
)
from symlt.search.probability.quantifiers import entailed
from symlt.search.probability.scalars import as_scalars
from symlt.search.reduction import from_core, gap, scaled_gap, split_signs
from symlt.search.rows import COMPARISONS
from symlt.search.samples import has_space
from symlt.search.sums.ranges import EXTREMES, occurring, over
from symlt.terms.build import FALSE, ONE, ZERO, eq
from symlt.terms.term import Term, fresh, make, num, replace, substitute

MAX_CORNERS = 2
_CORNERS = ("abs", "max", "min")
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
    found, zero = compared(ctx, space, there), mean_of_constant(space, 0)
    return found and combine(make(op, ZERO, rhs(whole.equation)), found, (-1, zero), whole.equation)


def by_events(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """P(A) ≤ P(B) where A implies B, and P(A) = P(B) where each implies the other."""
    if goal.op == "lt" or not all(side.op == "expect" and is_indicator(body_of(side)) for side in goal.args):
        return None
    a, b = map(body_of, goal.args)
    p, q, inner = a.args[0], b.args[0], informed(apart(ctx), a, b)
    forth = _implied(inner, p, q, depth)
    if forth is None:
        return None
    if goal.op == "eq":
        back = _implied(inner, q, p, depth)
        return back and rewritten(goal.args[0].args[0], use("indicator_equivalent", forth, back))
    both = use("indicator_within", forth, P=p, Q=q)
    rest = scaled_gap(at_least_zero(q), at_most_one(p))
    return compared(ctx, goal.args[0].args[0], combine(a <= b, rest, (-1, both)))


def _implied(ctx: Context, p: Term, q: Term, depth: int) -> Theorem | None:
    """p → q. A rising function is put on both sides of a comparison more easily than it is taken off."""
    if not operators(make("and", p, q)).isdisjoint(("forall", "exists", *EXTREMES)):
        return entailed(ctx, p, q) or implication(ctx, p, q, depth)
    if p.op not in ("le", "lt") or q.op not in ("le", "lt"):
        return implication(ctx, p, q, depth)
    if size(p) > size(q) and p.args[0].op == p.args[1].op:
        found = _rising(ctx.assuming(opposite(q)), opposite(p), depth)
        if found:
            return rules.discharge(p, from_opposite(q, combine(FALSE, found, rules.assume(p))))
        return implication(ctx, p, q, depth)
    return (found := _rising(ctx.assuming(p), q, depth)) and rules.discharge(p, found)


def _rising(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    a, b = goal.args
    if a.op == b.op == "pow" and a.args[0] is b.args[0] and (positive := ctx.quick(a.args[0] > 0)):
        low, high = (use("pow_exp", positive, y=side.args[1]) for side in goal.args)
        found = _rising(ctx, make(goal.op, rhs(low), rhs(high)), depth)
        return found and combine(goal, found, low, (-1, high))
    return ctx.quick(goal) or by_monotony(ctx, goal, 0) or as_scalars(ctx, goal, depth)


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


def _one_sided_slope(body: Term, x: Term, corners: int) -> Term | None:
    corner = next((s for s in occurring(_CORNERS, body) if x in s.free), None)
    if corner is None or not corners:
        return differentiate(body, x)
    a, b = corner.args if corner.op != "abs" else (corner.args[0], -corner.args[0])
    first, second = (_one_sided_slope(replace(body, {corner: side}), x, corners - 1) for side in (a, b))
    return first and second and make("ite", a <= b if corner.op == "min" else b <= a, first, second)


def _slope(t: Term, m: Term) -> Term | None:
    """The derivative by an expectation; at a corner, the slope of one of its sides."""
    x = fresh("m·", t)
    slope = _one_sided_slope(replace(t, {m: x}), x, MAX_CORNERS)
    return slope and substitute(slope, {x: m})


def _joined(ctx: Context, t: Term) -> Theorem | None:
    """E[Σ Xₖ] = Σ E[Xₖ], for the sum on the right."""
    k = ctx.fresh("k", t, integer=True)
    term = t.args[0](k)
    return mean_of_sum(ctx, term.args[0], over(t, k, body_of(term))) if term.op == "expect" else None


def _forms(ctx: Context, goal: Term) -> Iterator[tuple[Polynomial, Callable[[Theorem], Theorem]]]:
    """As written; in normal form; and without expectations in denominators. Each with the way back to the goal."""
    p = polynomial(gap(goal))
    sums = [found for t in atoms(p) if t.op == "sum" and has_space(t) and (found := _joined(ctx, t))]
    joined = replace(gap(goal), {rhs(found): lhs(found) for found in sums})
    inside = [rules.congruence(joined, gap(goal), tuple(sums))] if sums else []
    yield polynomial(joined), lambda found: combine(goal, found, *inside)
    same = normal(ctx, gap(goal))
    if any(t.op == "div" and has_space(t) for t in atoms(polynomial(rhs(same)))):
        parts = split_signs(ctx, gap(goal), strict=goal.op != "le")
        cleared = make(goal.op, ZERO, parts.core)
        yield polynomial(parts.core), lambda found: from_core(goal, parts, restate(cleared, found))
    if polynomial(rhs(same)) != p:
        yield polynomial(rhs(same)), lambda found: combine(goal, found, (-1, same))


def by_outcomes(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for p, back in _forms(ctx, goal):
        means = expectations(to_term(p))
        parts = _linear(p, means[0].args[0]) if means else []
        if any(x is not ONE for _, x in parts) and (found := averaged(ctx, means[0].args[0], goal.op, parts, depth)):
            return ctx.note(back(found), "monotone expectation")
    return None


def by_centring(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Where E[U] = m, add the multiple of U − m that leaves the comparison level at U = m.

    A fact may say so, or m may be an E[U] that stands inside the goal's variables. Failing that, add the one that
    leaves it the same at both ends of the range of U, as in the proof of Hoeffding's lemma.
    """
    means = expectations(goal)
    if goal.op == "lt" or not means:
        return None
    parts = _linear(polynomial(gap(goal)), means[0].args[0])
    centres = [fact for fact in ctx.facts if fact.statement.op == "eq" and lhs(fact).op == "expect"]
    centres = [fact for fact in centres if not has_space(rhs(fact)) and lhs(fact) not in means]
    centres += map(reflexive, expectations(*[x for _, x in parts if not operators(x).isdisjoint(_CORNERS)]))
    for centre in [centre for centre in centres if body_of(lhs(centre)).op == "app"]:
        u, m = body_of(lhs(centre)), rhs(centre)
        slope = _slope(combined(parts), u)
        slope = slope and rhs(normal(ctx, replace(slope, {u: m})))
        slopes = [slope] if slope and slope is not ZERO and not is_random(slope) else []
        slopes += _chords(ctx, combined(parts), u) if goal.op == "le" else []
        for slope in slopes:
            if found := averaged(ctx, means[0].args[0], goal.op, [*parts, (-slope, u), (slope * m, ONE)], depth):
                return combine(goal, found, (-slope, centre))
        if slopes:
            break
    return None


def _chords(ctx: Context, body: Term, u: Term) -> list[Term]:
    """The slope of a smooth body between the ends of the range of u, if the facts give both."""
    bounds = [fact.statement.args for fact in informed(apart(ctx), u).facts if fact.statement.op == "le"]
    lows, highs = ([pair[at] for pair in bounds if pair[1 - at] is u and not is_random(pair[at])] for at in (0, 1))
    if not (lows and highs and operators(body).isdisjoint(("ite", "expect")) and ctx.quick(lows[0] < highs[0])):
        return []
    slope = (replace(body, {u: highs[0]}) - replace(body, {u: lows[0]})) / (highs[0] - lows[0])
    return [] if is_random(slope) else [rhs(normal(ctx, slope))]


def by_scaling(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Where a fact gives E[G] ≤ m, the goal's constant c is at least the mean of c·G/m. This is Markov's inequality."""
    means = expectations(goal)
    parts = _linear(polynomial(gap(goal)), means[0].args[0]) if goal.op == "le" and len(means) == 1 else []
    c, others = next((c for c, x in parts if x is ONE), None), [(c, x) for c, x in parts if x is not ONE]
    if c is None or not others or has_space(c):
        return None
    for fact in [fact for fact in ctx.facts if fact.statement.op in COMPARISONS and lhs(fact).op == "expect"][:2]:
        g, m = body_of(lhs(fact)), rhs(fact)
        known = None if has_space(m) or lhs(fact) in means else ctx.prove_all([c / m >= 0, eq(c / m * m, c)], -1)
        if known and (found := averaged(ctx, means[0].args[0], "le", [*others, (c / m, g)], depth)):
            below = scaled_gap(known[0], fact)
            return ctx.note(combine(goal, found, below, known[1]), "Markov's inequality", g)
    return None


def by_thresholds(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A mean that is part of a threshold, as in X > E[X]/2, may be a mere number on one side of the goal."""
    means = expectations(goal)
    inner = expectations(*map(body_of, filter(lambda m: "ite" in operators(m), means)))
    for kept in ((inner, ()), ((), inner)) if inner else ():
        high, low = (
            _linear(polynomial(side), means[0].args[0], k) for side, k in zip(goal.args[::-1], kept, strict=True)
        )
        if found := averaged(ctx, means[0].args[0], goal.op, [*high, *[(-c, x) for c, x in low]], depth):
            return restate(goal, found)
    return None


def by_tangents(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for p, back in _forms(ctx, goal) if goal.op == "le" else ():
        means = expectations(to_term(p))
        if not means or (depth < 3 and all("ite" in operators(m) for m in means)):  # seldom a matter of convexity
            continue
        space = means[0].args[0]
        parts = list(_linear(p, space, expectations(*[t for t in atoms(p) if t.op != "expect"])))
        constant = next((c for c, x in parts if x is ONE), ZERO)
        inner = [m for m in expectations(constant) if is_random(body_of(m))]
        if not 0 < len(inner) <= 2 or len(parts) < 2:
            continue
        for m in inner:
            slope = _slope(constant, m) or ZERO
            parts += [(slope, body_of(m)), (-slope * m, ONE)]
        if found := averaged(ctx, space, "le", parts, depth):
            return ctx.note(back(found), "Jensen's inequality", *inner)
    return None


def by_moving_inside(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """φ(E[M]) ≤ E[φ(M)] ≤ R in two steps, for a maximum or a minimum M, which would be lost beside a tangent."""
    low, high = goal.args
    means = expectations(low)
    if goal.op != "le" or len(means) != 1 or means[0] is low or body_of(means[0]).op not in EXTREMES:
        return None
    middle = mean(means[0].args[0], replace(low, {means[0]: body_of(means[0])}))
    second = by_outcomes(ctx, middle <= high, depth)
    first = second and by_tangents(ctx, low <= middle, depth)
    return first and second and chain(first, second)
