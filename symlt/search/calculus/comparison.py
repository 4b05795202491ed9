"""Integrals that have no closed form are compared by their integrands."""

from collections.abc import Iterator

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, to_term
from symlt.search.calculus.integrals import amount, by_antiderivative, combined, integral_of
from symlt.search.calculus.spans import Span
from symlt.search.context import Context
from symlt.search.logic import combine, conjoin, rhs, use
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.terms.build import ONE, ZERO
from symlt.terms.term import Term, lam, make, substitute


def _spread(span: Span, rest: Term) -> Iterator[Term]:
    """Functions whose integral over the span is, or may be, `rest`."""
    if rest is ZERO:
        yield ZERO
        return
    for near, far, sign in ((span.high, span.low, 1), (span.low, span.high, -1)):
        if near.args and near.args[0].op == "var" and near.args[0] not in far.free and near.args[0] in rest.free:
            moved = substitute(rest, {near.args[0]: span.t})
            yield sign * make("derivative", lam(span.t, moved), span.t)
    if span.low.args and span.high.args:
        yield rest / (span.high.args[0] - span.low.args[0])


def by_integrands(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """0 ≤ Σ cᵢ·∫fᵢ + r, from 0 ≤ Σ cᵢ·fᵢ + g and ∫g ≤ r."""
    form = normal(ctx, gap(goal))
    groups = collect(polynomial(rhs(form)), lambda atom: atom.op == "integral")
    if not any(groups) or any(len(monomial) > 1 for monomial in groups):
        return None
    last = max((monomial[0] for monomial in groups if monomial), key=lambda atom: atom.order)
    alike = {m[0]: to_term(c) for m, c in groups.items() if m and m[0].args[1:] == last.args[1:]}
    span = Span(ctx, last.args[1], last.args[2], goal, rhs(form))
    order = span.ordered(min(depth, 1))
    parts, values = [], []
    for atom, c in alike.items():
        found = order and integral_of(ctx, atom.args[0], span.low, span.high, depth)
        if found is None:
            return None
        parts.append((c, found))
        values.append((c, use("integral_value", found)))
    rest = to_term(polynomial(rhs(form) - sum((c * atom for atom, c in alike.items()), ZERO)))
    for g in dict.fromkeys([*_spread(span, rest), ZERO]):
        extra = by_antiderivative(span, rhs(normal(span.inner, g)), depth) if g is not ZERO else None
        if g is not ZERO and extra is None:
            continue
        whole = combined([*parts, *([(ONE, extra)] if extra else [])])
        left = rest - amount(extra) if extra else rest
        strictly = goal.op == "lt" and not ctx.prove(left > 0, min(depth, 1))
        spare = ctx.prove(make("le" if strictly else goal.op, ZERO, left), min(depth, 2))
        if spare and (signed := _signed(span, whole, strictly, depth)):
            equations = [(-c, equation) for c, equation in values]
            return ctx.note(combine(goal, signed, spare, (-1, form), *equations), "integrands", whole.statement.args[0])
    return None


def _signed(span: Span, integral: Theorem, strictly: bool, depth: int) -> Theorem | None:
    f = span.integrand(integral)
    order = span.strict(depth) if strictly else span.ordered(depth)
    inside = order and span.inner.prove(f > 0 if strictly else f >= 0, depth)
    if not order or not inside:
        return None
    if not strictly:
        return use("integral_nonneg", integral, order, span.throughout(inside))
    smooth = span.continuous(f, depth)
    return smooth and use("integral_pos", integral, order, span.throughout(conjoin(smooth, inside)))
