"""Markov's inequality as an author applies it: P(A) ≤ E[G]/c, where the goal shows G and c.

For independent variables the goal may show Π E[exp Yₖ], which is E[exp Σ Yₖ].
"""

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, is_inverse, product, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import chain, combine, lhs, reflexive, rhs, symmetric, use
from symlt.search.monotone import by_monotony
from symlt.search.normal import normal
from symlt.search.probability.independence import of_product
from symlt.search.probability.instances import informed
from symlt.search.probability.outcomes import (
    always,
    apart,
    body_of,
    function,
    is_indicator,
    is_random,
    rewritten,
    stated,
)
from symlt.search.probability.scalars import as_scalars
from symlt.search.probability.tails import markov, positive, raised
from symlt.search.reduction import scaled_gap
from symlt.search.samples import has_space
from symlt.search.sums.ranges import apply
from symlt.search.written import factors
from symlt.terms.build import absolute, eq, exp, log
from symlt.terms.term import Term, lam, num


def _as_mean(ctx: Context, space: Term, t: Term) -> Theorem | None:
    """E[G] = t"""
    if t.op == "expect":
        return reflexive(t)
    k = ctx.fresh("κ", t, integer=True)
    factor = t.args[0](k) if t.op == "product" else t
    if factor.op != "expect" or body_of(factor).op != "exp":
        return None
    spread = apply("exp_of_sum", t, f=lam(k, body_of(factor).args[0]))
    for fact in stated(ctx, space, "mutually_independent"):
        if both := of_product(ctx, fact, rhs(spread)):
            exists = use("integrable_equal", both[0], always(symmetric(spread)), g=function(lhs(spread)))
            ctx.known[exists.statement] = exists
            return chain(rewritten(space, spread), both[1])
    return None


def _reaches(ctx: Context, c: Theorem, g: Term, depth: int) -> Theorem | None:
    """c ≤ G, at an outcome of the event."""
    level = rhs(c)
    if g.op == "exp":
        exponent = normal(ctx, log(level))
        found = as_scalars(ctx, rhs(exponent) <= g.args[0], depth)
        rising = found and use("exp_le", combine(log(level) <= g.args[0], found, exponent))
        return rising and combine(level <= g, rising, (-1, use("exp_log", c)))
    if g.op == level.op == "pow" and g.args[1] is level.args[1] and g.args[1] in (num(2), num(4)):
        root = positive(ctx, level.args[0])
        large = root and as_scalars(ctx, level.args[0] <= absolute(g.args[0]), 0)
        return root and large and raised(root, large, int(g.args[1].value))
    return by_monotony(ctx, level <= g, 0) or as_scalars(ctx, level <= g, depth)


def by_markov(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    groups = collect(difference(goal), has_space)
    if len(groups) != 2 or any(len(m) != 1 or len(c) != 1 for m, c in groups.items()) or is_random(goal):
        return None
    (p,), (m,) = sorted(groups, key=lambda key: next(iter(groups[key].values())))
    if p.op != "expect" or not is_indicator(body_of(p)) or (m.op == "expect" and is_indicator(body_of(m))):
        return None
    space, event, a, b = p.args[0], body_of(p).args[0], -to_term(groups[p,]), to_term(groups[m,])
    same = _as_mean(ctx, space, m) if space.op == "var" and b.free | a.free else None
    if same is None:
        return None
    g, level = body_of(lhs(same)), _quotient(a, b)
    inner = informed(apart(ctx), event, g)
    signed, weight = inner.quick(g >= 0), ctx.quick(a >= 0)
    c = signed and weight and positive(ctx, level)
    above = c and (rules.assume(event) if event is (level <= g) else _reaches(inner.assuming(event), c, g, depth))
    if not (signed and weight and c and above):
        return None
    found, ratio = markov(ctx, space, g, rules.discharge(event, above), c, signed), ctx.quick(eq(a / level, b))
    if not (found and ratio):
        return None
    scaled = scaled_gap(weight, found)
    return ctx.note(combine(goal, scaled, (lhs(same), ratio), (b, same)), "Markov's inequality", g)


def _quotient(a: Term, b: Term) -> Term:
    """a/b, where b is mostly 1/c or exp(−u)."""
    turned = (t.args[1] if is_inverse(t) else exp(-t.args[0]) if t.op == "exp" else 1 / t for t in factors(b))
    return product([tidy(a), *turned])
