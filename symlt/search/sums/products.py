"""Bound a product by the exponential of a sum: exp Σ (1 − 1/f) ≤ Π f ≤ exp Σ (f − 1), after its first factors."""

from functools import partial

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import tidy
from symlt.search.context import Context
from symlt.search.logic import combine, rhs
from symlt.search.reduction import scaled_gap
from symlt.search.sums.bounding import Form, forms, replacing, wanted_side
from symlt.search.sums.cases import after_first, failures, least
from symlt.search.sums.factors import by_factors
from symlt.search.sums.ranges import between, occurring, offset
from symlt.search.sums.rewriting import split_after
from symlt.terms.build import ONE, exp
from symlt.terms.term import Term, fresh, lam, make, replace

_HEADS = (0, 2, 6)  # how many factors to keep


def _parts(t: Term, head: int, above: bool) -> tuple[Term, Term]:
    """The factors that are kept, and the bound on the others."""
    f, low, high = t.args
    k, last = fresh("k", t), tidy(low + head - 1)
    terms = lam(k, f(k) - 1 if above else 1 - 1 / f(k))
    return between(t, low, last) if head else ONE, exp(make("sum", terms, last + 1 if head else low, high))


def _follow(form: Form, t: Term, head: int, above: bool, depth: int, ctx: Context) -> Theorem | None:
    kept, bound = _parts(t, head, above)
    halves = split_after(ctx, t, kept.args[2]) if head else None
    later = rhs(halves).args[1] if halves else t
    sign = ctx.quick(kept >= 0) if halves or not head else None
    found = sign and by_factors(ctx, later <= bound if above else bound <= later, depth)
    if not sign or not found:
        return None
    scaled = scaled_gap(sign, found)
    split = [(1 if above else -1, halves)] if halves else []
    whole = combine(t <= kept * bound if above else kept * bound <= t, scaled, *split)
    return replacing(ctx, form.alone, t, whole, depth)


def by_exponential(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    form = next(forms(ctx, goal))
    for t in occurring(("product",), form.term)[:1]:
        above, (low, n) = wanted_side(ctx, form, t), t.args[1:]
        if above is None or not (above or ctx.quick(t > 0)):
            return None
        first = least(ctx, n) if n.op == "var" else None
        start = offset(low, first) if first else None
        for head in _HEADS[:1] if start is None else _HEADS:
            kept, bound = _parts(t, head, above)
            rest = replace(form.term, {t: kept * bound}) >= 0
            follow = partial(_follow, form, t, head, above, depth)
            if first is None or start is None:
                found = None if ctx.samples.refute(rest) else follow(ctx)
            elif failures(ctx, rest, n, tidy(first + (count := max(0, start + head - 1)))) == 0:
                found = after_first(ctx, form.goal, n, first, count, follow, depth)
            else:
                continue
            return found and form.back(found)
    return None
