"""That an integral does not exist: its antiderivative has no limit, or the integrand is as large as 1/t at an end."""

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.calculus.integrals import amount, combined, integral_of, primitive
from symlt.search.calculus.points import before
from symlt.search.calculus.spans import HIGH, LOW, Span, approach, one_sided
from symlt.search.context import Context
from symlt.search.logic import choose, combine, conjoin, detach, split, use
from symlt.terms.build import INFINITY, ONE, ZERO, eq, negated, negation, point
from symlt.terms.term import Term, lam, make


def _by_comparison(span: Span, given: Theorem, depth: int) -> Theorem | None:
    """False from an integral, since then the reciprocal of the distance to an end would have one too."""
    ctx, function, ends = span.ctx, given.statement.args[0], [end.args[0] for end in (span.low, span.high) if end.args]
    x = sum(ends, ZERO) / 2 if len(ends) != 1 else ends[0] + (1 if span.low.args else -1)
    inside = ctx.prove_all([before(span.low, x), before(x, span.high), make("continuous", function, x)], depth)
    for side, part in enumerate(split(use("integral_parts", given, *inside)) if inside else ()):
        half = Span(ctx, part.statement.args[1], part.statement.args[2], function)
        end = (half.low, half.high)[side]
        g = 1 / (half.t - (end.args[0] if end.args else x + (1, -1)[side]))
        for signed in (part, combined([(-ONE, part)])):
            f = half.integrand(signed)
            limits, strict = half.limits(g / f, depth), half.strict(depth)
            facts = [half.continuous(g, depth), half.continuous(f, depth), half.inner.prove(f > 0, depth)]
            if limits and strict and all(facts):
                throughout = half.throughout(conjoin(*filter(None, facts)))
                exists = use("integral_by_ratio", signed, strict, throughout, *limits, f=lam(half.t, g))
                never = by_divergence(ctx, negation(exists.statement), depth)
                return never and detach(never, exists)
    return None


def by_divergence(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for `not has_integral(f, U, V, a)`."""
    claimed = negated(goal)
    if claimed is None or claimed.op != "has_integral":
        return None
    function, low, high, wanted = claimed.args
    given = rules.assume(claimed)
    if found := integral_of(ctx, function, low, high, depth):
        other = ctx.prove(negation(eq(wanted, amount(found))), depth) if wanted.op != "integral" else None
        same = combine(eq(wanted, amount(found)), use("integral_value", found), (-1, use("integral_value", given)))
        return other and rules.discharge(claimed, detach(other, same))
    span = Span(ctx, low, high, claimed)
    if not span.strict(depth):
        span, given = Span(ctx, high, low, claimed), use("integral_swap", given)
    strict = span.strict(depth)
    known = strict and primitive(span, function(span.t), depth)
    if not strict or not known:
        contradiction = strict and _by_comparison(span, given, depth)
        return contradiction and rules.discharge(claimed, contradiction)
    g, c = lam(span.t, known[0]), ctx.fresh("c", claimed, known[0])
    limits = split(use("antiderivative_converges", known[1], strict, given, g=g))
    for side, end in ((LOW, span.low), (HIGH, span.high)):
        if never := ctx.prove(negation(make("tends", approach(g, end, side), INFINITY, point(c))), depth):
            converges = detach(one_sided(g, end, side, c)[1], rules.assume(limits[side].statement.args[0](c)))
            return rules.discharge(claimed, choose(limits[side], c, detach(never, converges)))
    return None
