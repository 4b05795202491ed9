"""Bring sums and products over different ranges to the same ones.

Each range is cut where another begins or ends, so Σ₁ⁿ⁺¹ becomes Σ₁ⁿ and one term. If that is not enough, the indices
are first shifted or reversed so that x(k + 1), 1/(k + 2) or x(n − k) become x(k) and 1/k; that makes sums telescope.
At that stage a triangle of two indices is summed by columns, and half a row of binomial coefficients is the lower half.
"""

from functools import partial

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import coefficients, tidy, to_term
from symlt.search.context import Context, memo
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import chain, lhs, rhs, symmetric, use
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.search.splitting import in_normal_form
from symlt.search.sums.closed import closed_form
from symlt.search.sums.indices import index
from symlt.search.sums.nesting import exchanged
from symlt.search.sums.ranges import apply, between, defining, occurring, offset, plainly
from symlt.search.sums.rewriting import shifted, termwise
from symlt.terms.build import ONE, ZERO, integer
from symlt.terms.term import Term, fresh, make, replace, subterms

_ANCHORS = ("app", "binomial", "factorial", "div", "log", "sqrt", "pow")  # what an index is centred on, the best first


def centred(ctx: Context, t: Term) -> Theorem | None:
    """The sum with its index changed, so that the chief part of its body has the index itself for an argument."""
    k = fresh("k", t, integer=True)
    parts = [part for part in subterms(t.args[0](k)) if k in part.free and not part.loose]
    for op in _ANCHORS:
        lines = [line for part in parts if part.op == op and (line := _line(part.args[-1], k))]
        rising = [start for slope, start in lines if slope == 1]
        if rising:
            start = min(rising, key=lambda start: (len(start.free), polynomial(start).get((), 0)))
            if start is not ZERO:
                return shifted(ctx, t, tidy(-start))
            return _reflected(ctx, t, k, [part for part in parts if part.op == op])
        if lines:
            whole = ctx.quick(integer(lines[0][1]))
            return whole and apply("sum_reverse", t, whole)
    return None


def _reflected(ctx: Context, t: Term, k: Term, chief: list[Term]) -> Theorem | None:
    """A sum over the upper part of a row of binomial coefficients, as one over the lower part."""
    n = chief[0].args[0]
    if chief[0].op != "binomial" or chief[0].args[1] is not k or len(chief) > 1:
        return None
    known = plainly(ctx, integer(n), n < t.args[1] + t.args[2]) if k not in n.free else None
    if known is None:
        return None
    turned = apply("sum_reverse", t, known[0])
    at = index(ctx, rhs(turned))
    mirror, body = symmetric(use("binomial_symmetric", n=n, k=at.k)), rhs(turned).args[0](at.k)
    same = rules.congruence(body, replace(body, {lhs(mirror): rhs(mirror)}), (mirror,))
    return (found := termwise(ctx, rhs(turned), at, same)) and chain(turned, found)


def _rows(ctx: Context, *terms: Term) -> list[Theorem]:
    """The sum of each row of binomial coefficients of which the terms have half."""
    found = []
    for t in occurring(("sum",), *terms):
        n = t.args[0](ZERO).args[0] if t.args[0](ZERO).op == "binomial" else ZERO
        if n is not ZERO and t.args[0](ONE) is make("binomial", n, ONE) and offset(n, 2 * t.args[2]) is not None:
            found.append(closed_form(ctx, between(t, ZERO, n)))
    return list(filter(None, found))


def _line(t: Term, k: Term) -> tuple[int, Term] | None:
    """s and c with t = s·k + c, where s is ±1."""
    parts = coefficients(polynomial(t), k)
    slope = constant(parts[1]) if len(parts) == 2 else None
    return (int(slope), to_term(parts[0])) if slope in (1, -1) and k not in to_term(parts[0]).free else None


def cuts(*terms: Term) -> tuple[Term, ...]:
    """The last index of each range, and the one before its first."""
    found = [t for t in subterms(*terms) if t.op in ("sum", "product")]
    return tuple(dict.fromkeys(tidy(end) for t in found for end in (t.args[2], t.args[1] - 1) if not end.loose))


def _forms(ctx: Context, goal: Term) -> list[Term]:
    """The normal forms of the goal and of the facts about sums."""
    rows = [to_term(hypothesis.normal.p) for hypothesis in hypotheses(ctx)]
    return [rhs(normal(ctx, gap(goal))), *[row for row in rows if occurring(("sum", "product"), row)]]


def _aligned(ctx: Context, goal: Term, centre: bool) -> Context | None:
    before = _forms(ctx, goal)
    if centre:
        sums = occurring(("sum",), *before)
        moves = (centred(ctx, t) or exchanged(ctx, t) for t in sums)
        if "centred" in ctx.lasting or not (any(moves) or _rows(ctx, *sums)):
            return None
        inner = defining(ctx, centred=True, cuts=())
        rows = _rows(ctx, *_forms(inner, goal))
        ctx = inner.knowing(*rows) if rows else inner
    places = cuts(*_forms(ctx, goal))
    if len(places) <= 2 or (not centre and "cuts" in ctx.lasting and set(places) <= set(ctx.lasting["cuts"])):
        return ctx if centre else None
    inner = defining(ctx, cuts=places)
    return inner if _forms(inner, goal) != before else None


def by_alignment(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if ctx.lasting.get("alignments", 0) >= 2:
        return None
    options = []
    for centre in (False, True):
        if inner := memo(ctx.passing, ("aligned", goal, centre), partial(_aligned, ctx, goal, centre)):
            inner.lasting["alignments"] = ctx.lasting.get("alignments", 0) + 1
            if found := in_normal_form(inner, goal, -1):
                return found
            options.append(inner)
    return next(filter(None, (in_normal_form(inner, goal, depth) for inner in options)), None)
