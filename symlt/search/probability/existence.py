"""Goals that a variable is bounded, is integrable or has a moment: the side conditions of the other methods."""

from functools import partial

from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import use
from symlt.search.probability.boundedness import bounded
from symlt.search.probability.equations import focused
from symlt.search.probability.integrability import integrable, moment
from symlt.search.probability.outcomes import W, always, body_of, function, stated
from symlt.search.probability.scalars import SHARE, as_scalars
from symlt.terms.build import ONE, absolute
from symlt.terms.term import Term, make


def by_existence(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if goal.op == "is_bounded":
        return bounded(focused(ctx, goal.args[0](W)), goal.args[0](W))
    space, body = goal.args[0], body_of(goal)
    inner = focused(ctx, body)
    if goal.op == "has_moment":
        return moment(inner, space, body, goal.args[2])
    return integrable(ctx, space, body) or (_dominated(inner, space, body, depth) if depth > 0 else None)


def _dominated(ctx: Context, space: Term, body: Term, depth: int) -> Theorem | None:
    """|body| ≤ 1 + |G| at every outcome, for a G that a fact says is integrable."""
    sources = body.free - {W}
    known = [body_of(f.statement) for f in stated(ctx, space, "integrable") if not sources.isdisjoint(f.statement.free)]
    for g in [ONE, *[1 + absolute(t) for t in known[:4]]]:
        between = make("and", -g <= body, body <= g)
        inside = ctx.search.within(SHARE * 2**depth, partial(as_scalars, ctx, between, depth))
        ends = inside and [moment(ctx, space, end, ONE) for end in (-g, g)]
        if inside and ends and ends[0] and ends[1]:
            first = use("moment_between", ends[0], ends[1], always(inside), f=function(body))
            return use("integrable_of_moment", first)
    return None
