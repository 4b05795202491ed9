"""A step of a calculation changes one part of a formula and keeps the frame around it. Take the frame off.

The goal is taken as it is written, since a normal form would multiply the part into the frame. A frame is a common
factor, a rising function, a logarithm on one side, or a sum, product or extreme over one range.
"""

from functools import partial

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial, difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, monomial_term, operators, quotient, scale, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import cases, combine, lhs, restate, rhs, use
from symlt.search.monotone import by_monotony
from symlt.search.order import times
from symlt.search.sums.extremes import by_each_term, equal_terms
from symlt.search.sums.factors import by_factors
from symlt.search.sums.pairing import by_pairing
from symlt.search.sums.ranges import EXTREMES, occurring
from symlt.search.sums.telescoping import by_telescoping
from symlt.search.sums.terms import as_numbers
from symlt.search.sums.termwise import by_terms
from symlt.search.sums.triangle import by_sizes
from symlt.search.sums.unrolling import by_unrolling
from symlt.terms.build import ONE, ZERO, eq, exp
from symlt.terms.linear import is_squared_norm
from symlt.terms.term import Term, make

Groups = dict[Monomial, Polynomial]


def _is_bound(atom: Term) -> bool:
    return "lam" in operators(atom)


def _scaled(ctx: Context, goal: Term, weight: Term, low: Term, high: Term, depth: int) -> Theorem | None:
    """The goal, whose sides differ by weight·(high − low)."""
    if goal.op == "eq":
        found = _unframed(ctx, eq(low, high), depth)
        return found and combine(goal, (weight, found))
    for factor, a, b in ((weight, low, high), (tidy(-weight), high, low)):
        if sign := ctx.quick(make(goal.op, ZERO, factor)):
            inner = make(goal.op, a, b)
            found = _unframed(ctx, inner, depth) or (ctx.prove(inner, depth) if factor.op != "num" else None)
            return found and restate(goal, times(sign, restate(make(goal.op, ZERO, b - a), found)))
    return None


def _unframed(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    a, b = goal.args
    if "product" in (a.op, b.op) and (found := by_factors(ctx, goal, depth)):
        return found
    if a.op != b.op or (a.op == "sqrt" and goal.op != "eq" and is_squared_norm(a.args[0])):
        return None
    if a.op in EXTREMES:
        return (equal_terms if goal.op == "eq" else by_each_term)(ctx, goal, depth)
    return by_monotony(ctx, goal, depth) if a.op not in ("sum", "product", "expect", "mul") else None


def _by_common_factor(ctx: Context, goal: Term, groups: Groups, depth: int) -> Theorem | None:
    (first, c), (second, d) = groups.items()
    shared: Monomial = ()
    for atom in first:
        if quotient(second, (*shared, atom)) is not None:
            shared += (atom,)
    if c != scale(d, -1):
        return None
    low, high = (monomial_term(quotient(m, shared) or ()) for m in (first, second))
    return _scaled(ctx, goal, to_term(d) * monomial_term(shared) if shared else to_term(d), low, high, depth)


def _by_exponents(ctx: Context, goal: Term, p: Polynomial, depth: int) -> Theorem | None:
    """exp(u)·A ≤ exp(v), from A ≤ exp(v − u)."""
    low, high = sorted(p, key=p.__getitem__)
    outside = [atom for atom in low if atom.op == "exp" and not _is_bound(atom)]
    if goal.op != "le" or p[low] + p[high] or len(low) != 2 or len(outside) != 1 or [t.op for t in high] != ["exp"]:
        return None
    (u,), (v,) = outside[0].args, high[0].args
    part, limit = monomial_term(quotient(low, (outside[0],)) or ()), exp(tidy(v - u))
    same = ctx.quick(eq(exp(u) * limit, exp(v)))
    found = same and (_unframed(ctx, part <= limit, depth) or ctx.prove(part <= limit, depth))
    if not (same and found):
        return None
    scaled = times(use("exp_pos", x=u), restate(limit - part >= 0, found))
    return combine(goal, (p[high], scaled), (p[high], same))


def _by_exponential(ctx: Context, goal: Term, groups: Groups, depth: int) -> Theorem | None:
    """c·log S ≤ R, from S ≤ exp(R/c); and the like below."""
    logs = [m for m in groups if any("log" in operators(atom) for atom in m)]
    if goal.op == "eq" or len(logs) != 1 or [atom.op for atom in logs[0]] != ["log"]:
        return None
    ((t,),), c = logs, to_term(groups[logs[0]])
    sign = ctx.quick(c > 0) or ctx.quick(-c > 0)
    if sign is None:
        return None
    inside, size, above = t.args[0], rhs(sign), rhs(sign) is not c
    rest = tidy(to_term(difference(goal)) - c * t)
    level = tidy((rest if above else -rest) / size)
    low, high = (inside, exp(level)) if above else (exp(level), inside)
    known = ctx.prove_all([low > 0, make(goal.op, low, high)], depth)
    if known is None:
        return None
    order = use(f"log_{goal.op}", *known)
    a, b = (lhs(order), level) if above else (level, rhs(order))
    margin = combine(make(goal.op, ZERO, b - a), order, (1 if above else -1, use("log_exp", x=level)))
    cancelled = [(rest, use("inverse", use("ne_of_pos", sign)))] if tidy(size / size) is not ONE else []
    return combine(goal, times(sign, margin), *cancelled)


def _by_both_signs(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """|x| ≤ c, from x ≤ c and −x ≤ c, where x compares extremes or expectations."""
    size, c = goal.args
    if goal.op == "eq" or size.op != "abs" or not occurring((*EXTREMES, "expect"), size) or "sqrt" in operators(c):
        return None
    x = size.args[0]
    both = ctx.prove_all([make(goal.op, x, c), make(goal.op, -x, c)], depth)
    if both is None:
        return None
    above = combine(goal, both[0], use("abs_of_nonneg", rules.assume(x >= 0)))
    below = combine(goal, both[1], use("abs_of_nonpos", combine(x <= 0, rules.assume(x < 0))))
    return cases(use("le_or_lt", x=ZERO, y=x), above, below)


def _beside_extreme(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The greatest or least of some norms bounds each, whatever they are made of."""
    if goal.op == "eq" or ctx.random or not any("sum" in operators(t) for t in occurring(EXTREMES, goal)):
        return None
    return as_numbers(ctx, goal, depth) or by_terms(ctx, goal, depth)


def _by_frame(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    p = difference(goal)
    groups = collect(p, _is_bound)
    return (
        by_unrolling(ctx, goal, depth)
        or by_telescoping(ctx, goal, depth)
        or by_pairing(ctx, goal, depth)
        or (_by_common_factor(ctx, goal, groups, depth) if len(groups) == 2 else None)
        or (_by_exponents(ctx, goal, p, depth) if len(p) == 2 else None)
        or _by_exponential(ctx, goal, groups, depth)
        or by_each_term(ctx, goal, depth)
        or _beside_extreme(ctx, goal, depth)
        or _by_both_signs(ctx, goal, depth)
        or (by_sizes(ctx, goal, depth) if goal.op != "eq" and goal.args[0].op == "abs" else None)
    )


def by_frame(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The part may be false or hard where the whole is easy, so a good share of the work is kept back."""
    search = ctx.search
    return search.within((search.limit - search.work) * 3 // 4, partial(_by_frame, ctx, goal, depth))
