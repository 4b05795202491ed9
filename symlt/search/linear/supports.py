"""Jensen's inequality for exp or log at a few points, as it is met term by term or outcome by outcome.

In Σ cᵢ·exp(aᵢ) − c·exp(z) with each cᵢ ≥ 0, put the tangent at z for each exp(aᵢ). Where z is the weighted mean of the
aᵢ, nothing is left. Likewise for the logarithm, which lies below its tangents.
"""

from symlt.kernel.polynomial import Monomial, difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, is_inverse, monomial_term, operators, to_term, total
from symlt.search.context import Context
from symlt.search.logic import combine, restate, use
from symlt.terms.build import eq, exp, log
from symlt.terms.term import Term

MAX_POINTS = 4


def _is_exponential(atom: Term) -> bool:
    return (atom.args[1] if is_inverse(atom) else atom).op == "exp"


def _point(monomial: Monomial) -> Term:
    return total([-atom.args[1].args[0] if is_inverse(atom) else atom.args[0] for atom in monomial])


def _margin(monomial: Monomial, centre: Monomial) -> Term:
    """How far the function is from its tangent."""
    a, z, value, there = _point(monomial), _point(centre), monomial_term(monomial), monomial_term(centre)
    return there + a / z - 1 - value if monomial[0].op == "log" else value - there * (1 + a - z)


def _nonnegative(ctx: Context, monomial: Monomial, centre: Monomial) -> Theorem | None:
    a, z, margin = _point(monomial), _point(centre), _margin(monomial, centre)
    if monomial[0].op == "log":
        positive, same = ctx.quick(a / z > 0), ctx.quick(eq(log(a / z), log(a) - log(z)))
        return positive and same and combine(margin >= 0, use("log_tangent", positive), (-1, same))
    above = restate(exp(a - z) - (1 + a - z) >= 0, use("exp_tangent", x=a - z))
    scaled = use("mul_nonneg", restate(exp(z) >= 0, use("exp_pos", x=z)), above)
    same = ctx.quick(eq(scaled.statement.args[1], margin))
    return same and combine(margin >= 0, scaled, same)


def by_supporting_line(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if "lam" in operators(goal) or len(goal.free) < 2:
        return None
    p = difference(goal)
    for chosen, side in ((_is_exponential, 1), (lambda atom: atom.op == "log", -1)):
        groups = {m: side * to_term(c) for m, c in collect(p, chosen).items() if m}
        if not 2 <= len(groups) <= MAX_POINTS or (side < 0 and any(len(m) > 1 for m in groups)):
            continue
        for centre in groups:
            others = {m: c for m, c in groups.items() if m != centre}
            rest = to_term(p) - total([c * _margin(m, centre) for m, c in others.items()])
            if ctx.samples.signs(rest) - {0}:
                continue
            same = ctx.quick(rest >= 0)
            signs = same and ctx.prove_all([c >= 0 for c in others.values()], 0)
            margins = [found for m in others if signs and (found := _nonnegative(ctx, m, centre))]
            if same and signs and len(margins) == len(signs):
                return combine(goal, same, *[use("mul_nonneg", *pair) for pair in zip(signs, margins, strict=True)])
    return None
