"""Σ vᵢ·xᵢᵖ ≤ Σ wⱼ·yⱼᵖ for all p on one side of r, from the case p = r, as in Clarkson's inequalities.

For a suitable K the mean (Σ vᵢ·xᵢᵖ/K)^(1/p) is monotone in p: it falls if K is the least weight and rises if K is their
sum. So K·(Σ vᵢ·xᵢʳ/K)^(p/r) and its like for y may lie between the two sides.
"""

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import total
from symlt.search.context import Context
from symlt.search.hypotheses import bounds
from symlt.search.logic import combine, rhs, use
from symlt.search.means.terms import for_any_bases, power_sum
from symlt.search.normal import normal
from symlt.search.reduction import scaled_gap
from symlt.search.written import sides
from symlt.terms.term import Term


def by_extreme_exponent(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    pair = sides(ctx, goal) if goal.op == "le" and len(goal.free) > 1 else None
    low, high = map(power_sum, pair) if pair else (None, None)
    if not (pair and low and high and low.exponent is high.exponent and min(len(low.bases), len(high.bases)) > 1):
        return None
    p = low.exponent
    ends = [end for _, end in bounds(ctx, p) if end.op == "num" and end.value > 0] if p.op == "var" else []
    totals = [rhs(normal(ctx, w)) for side in (low, high) for w in (total(side.weights), side.weights[0])]
    for r, k in [(r, k) for r in ends for k in dict.fromkeys(totals)]:
        small, large = (side.at(r) / k for side in (low, high))
        first, last = low.at(p) <= k * small ** (p / r), k * large ** (p / r) <= high.at(p)
        if any(map(ctx.samples.refute, (first, small <= large, last))):
            continue
        given = ctx.prove_all([k >= 0, p / r >= 0, small >= 0, small <= large], 1)
        below = given and for_any_bases(ctx, first, low.bases)
        above = below and for_any_bases(ctx, last, high.bases)
        if given and below and above:
            return combine(goal, below, scaled_gap(given[0], use("pow_le_base", *given[1:])), above)
    return None
