"""Cut an integral with an unknown density where another integral of the goal begins or ends."""

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.calculus.integrals import integral_of
from symlt.search.context import Context
from symlt.search.logic import combine, lhs, rhs, split, symmetric, transport, use
from symlt.search.sums.ranges import occurring, plainly
from symlt.terms.build import eq
from symlt.terms.term import Term, make, replace


def by_cutting(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    integrals = [t for t in occurring(("integral",), goal) if "app" in operators(t.args[0])]
    places = dict.fromkeys(end for t in integrals for end in t.args[1:] if end.op == "finite")
    for t in integrals:
        f, low, high = t.args
        for x in [x for x in places if x not in (low, high)]:
            inside = plainly(ctx, make("before", low, x), make("before", x, high))
            whole = inside and integral_of(ctx, f, low, high, depth)
            if not (inside and whole):
                continue
            first, second = split(use("integral_split", whole, *inside))
            value = use("integral_value", second)
            same = combine(eq(t, first.statement.args[3] + lhs(value)), use("integral_value", whole), (-1, value))
            later = transport(make("has_integral", f, x, high, lhs(value)), second, symmetric(value))
            found = ctx.knowing(first, later).prove(replace(goal, {t: rhs(same)}), depth)
            return found and transport(goal, found, symmetric(same))
    return None
