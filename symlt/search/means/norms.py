"""Compare one p-norm with a sum of others, as in Minkowski's inequality, by their tangent planes.

The plane at z is Hölder's inequality, ‖x‖·‖z‖ᵖ⁻¹ ≥ Σ wᵢ·xᵢ·zᵢᵖ⁻¹, which is reversed for p < 1. With z the norm that is
alone on its side, what is left is linear in the other vectors.
"""

from typing import NamedTuple

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import product, total
from symlt.search.context import Context
from symlt.search.logic import combine, restate, use
from symlt.search.means.jensen import paired
from symlt.search.means.terms import PowerSum, for_any_bases, power_sum
from symlt.search.reduction import gap
from symlt.search.splitting import in_normal_form
from symlt.search.written import factors, summands
from symlt.terms.term import Term


class Norm(NamedTuple):
    """The summand sign·scale·term, where the term is the p-th root of `inside`."""

    sign: int
    scale: Term
    term: Term
    inside: PowerSum


def _norm(ctx: Context, sign: int, t: Term) -> Norm | None:
    for factor in factors(t):
        inside = power_sum(factor.args[0]) if factor.op == "pow" and factor.args[1].free else None
        if inside and len(inside.bases) > 1 and ctx.samples.signs(factor.args[1] * inside.exponent - 1) == {0}:
            return Norm(sign, product(other for other in factors(t) if other is not factor), factor, inside)
    return None


def by_duality(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    parts = list(summands(gap(goal)))
    norms = [norm for sign, t in parts if (norm := _norm(ctx, sign, t))] if goal.op == "le" and len(parts) > 2 else []
    alone = next((norm for norm in norms if sum(other.sign == norm.sign for other in norms) == 1), None)
    if alone is None or len(norms) < len(parts):
        return None
    weights, z, p = alone.inside
    size = alone.term ** (p - 1)
    positive = ctx.prove(size > 0, 1)
    if positive is None:
        return None
    slacks = []
    for norm in [norm for norm in norms if norm is not alone]:
        for x in paired(z, norm.inside.bases)[:1]:
            plane = total([product([w, a, b ** (p - 1)]) for w, a, b in zip(weights, x, z, strict=True)])
            holder = plane <= norm.term * size if norm.sign > 0 else norm.term * size <= plane
            found = None if ctx.samples.refute(holder) else for_any_bases(ctx, holder, [*z, *x])
            if found is None or not (scale := ctx.prove(norm.scale >= 0, 0)):
                return None
            slacks.append(use("mul_nonneg", scale, restate(gap(holder) >= 0, found)))
    rest = in_normal_form(ctx, size * gap(goal) - total([gap(slack.statement) for slack in slacks]) >= 0, 1)
    return rest and restate(goal, use("cancel_nonneg", positive, combine(size * gap(goal) >= 0, rest, *slacks)))
