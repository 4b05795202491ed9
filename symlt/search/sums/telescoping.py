"""Sums of unknown sequences that telescope as they are written, in whole or in part."""

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, operators, scale, subtract, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import chain, combine, lhs, rhs
from symlt.search.sums.indices import index
from symlt.search.sums.normal import linear, long_sums
from symlt.search.sums.ranges import apply, regular_ends, tidied
from symlt.search.sums.rewriting import termwise
from symlt.terms.build import ONE, ZERO, eq
from symlt.terms.term import Term, lam, replace, substitute


def _telescoped(ctx: Context, t: Term) -> Theorem | None:
    """Σ (G(k + 1) − G(k) + r(k)) = G(b + 1) − G(a) + Σ r(k), for a G with an unknown sequence."""
    k, (low, high) = ctx.fresh("k", t, integer=True), t.args[1:]
    p = polynomial(t.args[0](k))
    for step in (k + 1, k - 1):
        paired: Polynomial = {}
        for m, c in p.items():
            if any(k in atom.free and "app" in operators(atom) for atom in m):
                following = polynomial(substitute(monomial_term(m), {k: step}))
                paired |= {m: c} if all(p.get(n) == -c * d for n, d in following.items()) else {}
        ends = regular_ends(ctx, t) if paired else None
        if ends is None:
            continue
        part = lam(k, to_term(paired))
        change = part(k) - part(step)
        g = lam(k, to_term(scale(paired, -1)) if step is k + 1 else part(k - 1))
        at = index(ctx, t)
        same = combine(eq(part(at.k) - part(at.k + 1), g(at.k + 1) - g(at.k))) if step is k + 1 else None
        same = same or rules.congruence(part(at.k) - g(at.k), g(at.k + 1) - g(at.k), (combine(eq(at.k, at.k + 1 - 1)),))
        value = apply("sum_telescope", t, *ends, at.always(same), f=lam(k, change), g=g)
        rest = to_term(subtract(p, polynomial(change)))
        body, spread = linear(t, k, [(ONE, change), *[(ONE, rest)] * (rest is not ZERO)])
        apart = termwise(ctx, t, at, combine(eq(t.args[0](at.k), lam(k, body)(at.k))))
        assert apart
        whole = combine(eq(t, tidy(rhs(spread) - lhs(value) + rhs(value))), chain(apart, spread), value)
        return tidied(whole, high + 1) if step is k + 1 else tidied(whole, high + 1 - 1, low - 1)
    return None


def by_telescoping(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    values = [found for t in long_sums(goal) if (found := _telescoped(ctx, t))]
    if not values:
        return None
    simpler = replace(goal, {lhs(value): rhs(value) for value in values})
    same = [rules.congruence(a, b, tuple(values)) for a, b in zip(goal.args, simpler.args, strict=True)]
    found = ctx.prove(simpler, depth)
    return found and combine(goal, found, same[0], (-1, same[1]))
