"""Sum a bound that holds for each term: put it into the sum, and go on with the new sum."""

from collections.abc import Iterator
from itertools import islice

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, operators, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import combine, restate
from symlt.search.reduction import gap
from symlt.search.sums.bounding import coefficient, forms, lowering, wanted_side
from symlt.search.sums.indices import Index, index
from symlt.search.sums.normal import linear, long_sums
from symlt.search.sums.ranges import apply, occurring, over
from symlt.search.sums.termwise import nonnegative
from symlt.terms.build import ONE, ZERO
from symlt.terms.term import Term, lam, make, num, replace, subterms

MAX_BOUNDS = 3  # that are tried for one sum


def _exchanges(p: Term, above: bool) -> Iterator[tuple[Term, Term]]:
    """A part that a comparison bounds, with the bound. Those on the side that is wanted come first."""
    low, high = p.args
    upper = [(low, high), *([(low.args[0], high**2)] if low.op == "sqrt" else [])]
    yield from [*upper, (high, low)] if above else [(high, low), *upper]


def _multiple(t: Term, part: Term, k: Term) -> Term | None:
    """The coefficient in `t` of a monomial that has the index."""
    found = collect(polynomial(t), lambda atom: k in atom.free)
    return next((to_term(c) for m, c in found.items() if m and polynomial(part) == {m: 1}), None)


def _bodies(ctx: Context, t: Term, at: Index, above: bool) -> Iterator[Term]:
    """The terms of the sum, with a bound for one of their parts."""
    body = t.args[0](at.k)
    parts = set(subterms(body))
    stated = [fact.statement for fact in at.ctx.facts[len(ctx.facts) :] if fact.statement.op in ("le", "lt")]
    for p in stated:  # solved for the whole term
        c = _multiple(gap(p), body, at.k)
        if c and body not in p.args and len(polynomial(gap(p))) > 2 and ctx.quick(c < 0 if above else c > 0):
            yield tidy(gap(p) - c * body) / -c
    for p in sorted(stated, key=lambda p: p.args[not above] not in parts):
        for part, bound in _exchanges(p, above):
            if (
                bound is not ZERO
                and part in parts
                and at.k in part.free
                and "app" in operators(part)
                and part not in subterms(bound)
            ):
                other = replace(body, {part: bound})
                is_likely = (part is not p.args[1]) == above or at.ctx.samples.points(body)
                if is_likely and not at.ctx.samples.refute(body <= other if above else other <= body):
                    yield other


def _totals(ctx: Context, t: Term, at: Index) -> Iterator[Theorem]:
    """The sum of each comparison that ties several terms of sequences together."""
    for fact in at.ctx.facts[len(ctx.facts) :]:
        if fact.statement.op == "le" and len([s for s in occurring(("app",), fact.statement) if at.k in s.free]) > 1:
            margin = gap(fact.statement)
            yield apply("sum_nonneg", t, at.always(restate(margin >= 0, fact)), f=lam(at.k, margin))


def by_summing(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if not any(fact.statement.op == "forall" for fact in ctx.facts):
        return None
    form = next(forms(ctx, goal))
    for t in [t for t in long_sums(form.term) if "app" in operators(t) and coefficient(form.term, t)][:3]:
        above, at = wanted_side(ctx, form, t), index(ctx, t, goal)
        totals = list(_totals(ctx, t, at))
        if totals and (found := ctx.knowing(*totals).quick(goal)):
            return found
        for body in islice(_bodies(ctx, t, at, above), MAX_BOUNDS) if above is not None else ():
            other = over(t, at.k, body)
            low, high = (t, other) if above else (other, t)
            rest = replace(form.term, {t: other})
            if ctx.samples.refute(rest >= 0):
                continue
            margin, spread = linear(t, at.k, [(ONE, high.args[0](at.k)), (num(-1), low.args[0](at.k))])
            each = nonnegative(ctx, over(t, at.k, margin), "le", depth)
            step = each and lowering(ctx, form.term, rest, t, combine(low <= high, each, spread), depth)
            if step and (found := ctx.prove(make(goal.op, ZERO, rest), depth)):
                return form.back(combine(form.goal, found, step))
    return None
