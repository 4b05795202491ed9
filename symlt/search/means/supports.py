"""Jensen's inequality for exp or log at a few points, as it is met term by term or outcome by outcome.

In Σ cᵢ·exp(aᵢ) − c·exp(z) with each cᵢ ≥ 0, put the tangent at z for each exp(aᵢ). Where z is the weighted mean of the
aᵢ, nothing is left. Likewise for the logarithm, which lies below its tangents. A lone exp or log gives way to 1 + x
or x − 1.
"""

from functools import cache

from symlt.kernel import rules
from symlt.kernel.meaning import is_integer
from symlt.kernel.polynomial import Monomial, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, collect, is_inverse, monomial_term, operators, to_term, total
from symlt.search.context import Context, Search
from symlt.search.logic import combine, rhs, specialize, use
from symlt.search.order import times
from symlt.search.prover import FULL, deepen
from symlt.search.reduction import gap, scaled_gap
from symlt.terms.build import ZERO, eq, exp, log
from symlt.terms.term import Term, make, var

MAX_POINTS = 4


def _is_exponential(atom: Term) -> bool:
    return (atom.args[1] if is_inverse(atom) else atom).op == "exp"


def _point(monomial: Monomial) -> Term:
    return total([-atom.args[1].args[0] if is_inverse(atom) else atom.args[0] for atom in monomial])


def _margin(monomial: Monomial, centre: Monomial) -> Term:
    """How far the function is from its tangent."""
    a, z, value = _point(monomial), _point(centre), monomial_term(monomial)
    if monomial[0].op == "log":
        return monomial_term(centre) + a / z - 1 - value if centre else a - 1 - value
    return value - monomial_term(centre) * (1 + a - z)


def _above_tangent(a: Term, z: Term) -> Theorem:
    return scaled_gap(use("exp_pos", x=z), use("exp_tangent", x=a - z))


def _nonnegative(ctx: Context, monomial: Monomial, centre: Monomial) -> Theorem | None:
    a, z, margin = _point(monomial), _point(centre), _margin(monomial, centre)
    if monomial[0].op == "log":
        found = (positive := ctx.quick((a / z if centre else a) > 0)) and use("log_tangent", positive)
    else:
        found = _above_tangent(a, z)
    same = found and ctx.quick(eq(gap(found.statement), margin))
    return found and same and combine(margin >= 0, found, same)


def by_chord(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """bˣ ≤ 1 − x + x·b for x in [0, 1], as the mean of the tangents at x·log b taken at 0 and at log b."""
    p = difference(goal)
    for t in [t for t in atoms(p) if t.op == "pow" and t.args[0].free and t.args[1].free and not is_integer(t.args[1])]:
        (b, x), (rest, *weights) = t.args, map(to_term, coefficients(p, t))
        wanted = [b > 0, x >= 0, 1 - x >= 0, -weights[0] >= 0, rest + weights[0] * (1 - x + x * b) >= 0]
        known = None if len(weights) > 1 or any(map(ctx.samples.refute, wanted)) else ctx.prove_all(wanted, -1)
        if known:
            z = x * log(b)
            ends = [times(share, _above_tangent(a, z)) for share, a in ((known[1], log(b)), (known[2], ZERO))]
            same = ctx.quick(eq(rhs(ends[0]) + rhs(ends[1]), 1 - x + x * b - t))
            below = same and combine(1 - x + x * b - t >= 0, *ends, same)
            return below and combine(goal, use("mul_nonneg", known[3], below), known[4])
    return None


@cache
def _cosh_bound() -> Theorem | None:
    """∀x. cosh(x) ≤ exp(x²/2), which takes the search more work than a step is given."""
    x = var("x")
    found = deepen(Context(Search(FULL.work)), make("cosh", x) <= exp(x**2 / 2), FULL.depth)
    return found and rules.generalize(x, found)


def by_gaussian(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """cosh(x) ≤ exp(x²/2) at a compound x, where cosh may be written with exp. A plain x is left to derive it."""
    low, high = goal.args
    points = [t.args[0] for t in atoms(polynomial(low)) if t.op in ("cosh", "exp")]
    if high.op != "exp" or not points or points[0].op == "var" or "lam" in operators(goal):
        return None
    x = points[0]
    same = ctx.quick(eq(low, make("cosh", x)))
    order = same and ctx.prove(x**2 / 2 <= high.args[0], 0)
    bound = order and _cosh_bound()
    if not (same and order and bound):
        return None
    return combine(goal, same, specialize(bound, x), use("exp_le", order))


def by_supporting_line(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if len(goal.free) < 2:
        return None
    p = difference(goal)
    for chosen, side in ((_is_exponential, 1), (lambda atom: atom.op == "log", -1)):
        groups = {m: side * to_term(c) for m, c in collect(p, chosen).items() if m}
        if len(groups) > MAX_POINTS or (side < 0 and any(len(m) > 1 for m in groups)):
            continue
        for centre in groups if len(groups) > 1 else [()] * len(groups):
            others = {m: c for m, c in groups.items() if m != centre}
            rest = to_term(p) - total([c * _margin(m, centre) for m, c in others.items()])
            if any(map(ctx.samples.refute, [rest >= 0, *[c >= 0 for c in others.values()]])):
                continue
            same = ctx.quick(rest >= 0)
            signs = same and ctx.prove_all([c >= 0 for c in others.values()], 0)
            margins = [found for m in others if signs and (found := _nonnegative(ctx, m, centre))]
            if same and signs and len(margins) == len(signs):
                return combine(goal, same, *map(times, signs, margins))
    return None
