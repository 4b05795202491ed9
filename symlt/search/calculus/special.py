"""Normal forms and signs of erf, erfc and gamma.

erf is 1 − erfc, which keeps a small tail apart from the 1. The argument of gamma is brought near 0 by Γ(x + 1) =
x·Γ(x).
"""

import math
from itertools import permutations

from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
from symlt.search.algebra import atoms, leading, tidy
from symlt.search.context import Context, load
from symlt.search.factors import joined
from symlt.search.logic import applied, combine, lhs, rhs, split, use
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.search.signs import Sign, sign_of
from symlt.terms.build import ZERO, eq, integer, ne
from symlt.terms.term import Term, make, num, subterms

MAX_SHIFT = 60  # of the argument of gamma, if it has variables
MAX_NUMERAL = 1000
_NOISE = 1e-9


def complement(ctx: Context, atom: Term) -> Theorem | None:
    x = atom.args[0]
    if x is ZERO:
        return use("erfc_zero")
    p = polynomial(x)
    size = math.nan if x.free else evaluator(x)({})
    negative = size < 0 if abs(size) > _NOISE else p[leading(p)] < 0
    return applied(atom, use("erfc_neg", x=tidy(-x))) if negative else None


def _counted_down(ctx: Context, atom: Term) -> Theorem:
    """Γ(x) as a multiple of Γ at the fractional part of a numeral x."""
    x, weight, steps = atom.args[0].value, fmpq(1), []
    while x > 1:
        ctx.spend(10)
        step = applied(make("gamma", num(x)), use("gamma_next", use("ne_of_pos", combine(num(x - 1) > 0))))
        steps.append((weight, step))
        x, weight = x - 1, weight * (x - 1)
    return combine(eq(atom, num(weight) * make("gamma", num(x))), *steps)


def gamma(ctx: Context, atom: Term) -> Theorem | None:
    x = atom.args[0]
    below = tidy(x - 1)
    if whole := ctx.prove_all([integer(below), below >= 0], -1):
        return applied(atom, use("gamma_factorial", *whole))
    if x is num(fmpq(1, 2)):
        return use("gamma_half")
    shift = polynomial(x).get((), 0)
    if x.op == "num" and 2 < x.value <= MAX_NUMERAL:
        return _counted_down(ctx, atom)
    if 1 <= shift <= MAX_SHIFT and (nonzero := ctx.quick(ne(below, 0))):
        return applied(atom, use("gamma_next", nonzero))
    if -MAX_SHIFT <= shift < 0 and (nonzero := ctx.quick(ne(x, 0))):
        step = use("gamma_next", nonzero)
        return combine(eq(atom, lhs(step) / x), (-1 / x, step), (-atom, use("inverse", nonzero)))
    return None


def sign(ctx: Context, t: Term) -> Sign | None:
    x = t.args[0]
    if t.op == "erfc":
        return Sign(1, split(use("erfc_bounds", x=x))[0])
    if t.op == "gamma":
        positive = ctx.quick(x > 0)
        return Sign(1, use("gamma_pos", positive)) if positive else None
    found = sign_of(ctx, x)
    if found is None:
        return None
    op = "lt" if found.strict else "le"
    order = combine(make(op, *((ZERO, x) if found.sign > 0 else (x, ZERO))), found.theorem)
    parts = use(f"erfc_{op}", order), (-found.sign, use("erf_def", x=x)), (found.sign, use("erfc_zero"))
    return Sign(found.sign, combine(make(op, ZERO, t if found.sign > 0 else -t), *parts))


def by_order_of_arguments(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """erfc falls: compare each argument with 0 and with the others."""
    points = [atom.args[0] for atom in atoms(polynomial(rhs(normal(ctx, gap(goal))))) if atom.op == "erfc"][:3]
    found = []
    for n, x in enumerate(points):
        for y in [ZERO, *points[:n], *[-other for other in points[:n]]]:
            for a, b in ((x, y), (y, x)):
                order = ctx.prove(a < b, min(depth - 1, 2)) if goal.op == "lt" else None
                if order := order or ctx.prove(a <= b, min(depth - 1, 2)):
                    found.append(use(f"erfc_{order.statement.op}", order))
                    break
    return ctx.knowing(*found).quick(goal) if found else None


def by_gamma_bounds(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Compare gamma at points less than 1 apart, use that its logarithm is convex, or else bound it by powers."""
    inner_terms = subterms(rhs(normal(ctx, gap(goal))))
    points = [t.args[0] for t in inner_terms if t.op == "gamma" and not t.loose]
    if "gamma bounds" in ctx.lasting or len(points) > 3:
        return None
    ways: list[tuple[str, list[Term]]] = []
    for x, y in permutations(points, 2):
        ways += [("gamma_step_bound", [x > 0, s >= 0, s <= 1]) for s in (tidy(y - x), tidy(y + 1 - x))]
    for x, y, z in permutations(points, 3):
        p = joined(*load("sums.differences:cancelled")(ctx, z - y, x - y))
        ways += [("gamma_log_convex", [x > 0, y > 0, p >= 0, p <= 1])] if x.order < y.order else []
    for x in (points[0], tidy(points[0] + 1), tidy(points[0] - 1)) if len(points) == 1 else ():
        ways += [("gamma_above", [x > 0]), ("gamma_below", [x >= 1])]
    for name, conditions in ways:
        if premises := ctx.prove_all(conditions, 0):
            inner = ctx.knowing(use(name, *premises))
            inner.lasting["gamma bounds"] = True
            if found := inner.prove(goal, depth):
                return ctx.note(found, name)
    return None
