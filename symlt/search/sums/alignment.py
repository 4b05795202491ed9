"""Bring sums and products over different ranges to the same ones.

Each range is cut where another begins or ends, so Σ₁ⁿ⁺¹ becomes Σ₁ⁿ and one term. If that is not enough, the indices
are first shifted or reversed so that x(k + 1), 1/(k + 2) or x(n − k) become x(k) and 1/k; that makes sums telescope.
"""

from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import coefficients, to_term
from symlt.search.context import Context
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import rhs
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.search.sums.bounding import normalised
from symlt.search.sums.ranges import apply, defining, occurring, shifted, tidy
from symlt.terms.build import ZERO, integer
from symlt.terms.term import Term, fresh, subterms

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
            return None if start is ZERO else shifted(ctx, t, tidy(-start))
        if lines:
            whole = ctx.quick(integer(lines[0][1]))
            return whole and apply("sum_reverse", t, whole)
    return None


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
        if "centred" in ctx.lasting or not any(centred(ctx, t) for t in occurring(("sum",), *before)):
            return None
        ctx = defining(ctx, centred=True, cuts=())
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
        if ("aligned", goal, centre) not in ctx.passing:
            inner = _aligned(ctx, goal, centre)
            ctx.passing["aligned", goal, centre] = inner
        if inner := ctx.passing["aligned", goal, centre]:
            inner.lasting["alignments"] = ctx.lasting.get("alignments", 0) + 1
            options.append(inner)
    for level in dict.fromkeys((-1, depth)):
        for inner in options:
            if found := normalised(inner, goal, level):
                return found
    return None
