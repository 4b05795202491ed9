"""Series of unknown sequences: shift them to like terms, start them all at one index, and compare them term by term."""

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, tidy, to_term, total
from symlt.search.context import Context
from symlt.search.logic import close, combine, rhs, split, use
from symlt.search.sums.bounding import coefficient
from symlt.search.sums.indices import index
from symlt.search.sums.known import added
from symlt.search.sums.ranges import apply, occurring, offset, plainly
from symlt.search.sums.terms import of_terms
from symlt.terms.build import ZERO, eq, integer
from symlt.terms.term import Term, make, num, replace


def _centred(ctx: Context, summable: Theorem) -> tuple[Theorem, list[Theorem]]:
    """With the index itself for the argument of the first sequence; and that the two series are equal."""
    k = ctx.fresh("k", summable.statement, integer=True)
    places = [offset(t.args[1], k) for t in occurring(("app",), summable.statement.args[0](k))]
    shift = min((place for place in places if place is not None), default=0)
    if not shift:
        return summable, []
    moved, same = split(use("series_shift", rules.literal(integer(num(-shift))), summable))
    return moved, [same]


def _termwise(ctx: Context, op: str, summable: Theorem, depth: int) -> Theorem | None:
    """0 ≤ or 0 = a series, from the same of its terms."""
    f, low = summable.statement.args
    t = make("series", f, low)
    at = index(ctx, t)
    each = of_terms(at.ctx, make(op, ZERO, f(at.k)), at.k, depth)
    if each is None:
        return None
    if op == "eq":
        zero = use("series_equal", at.always(combine(eq(f(at.k), 0 * f(at.k)), (-1, each))), summable, f=f, c=0)
        return combine(eq(ZERO, t), (-1, split(zero)[1]))
    n = ctx.fresh("n", t, at.k, integer=True)
    finite = make("sum", f, low, n)
    signed = apply("sum_nonneg", finite, close(each, [at.k], [*at.guards, at.k <= n]))
    bound = close(combine(-1 * finite <= 0, signed), [n], [integer(n), low <= n])
    return combine(t >= 0, use("series_bounded", summable, bound, b=low, c=-1, s=0))


def by_tails(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    whole = to_term(difference(goal))
    present = [t for t in atoms(difference(goal)) if t.op == "series"]
    weights = [c for t in present if (c := coefficient(whole, t))]
    if len(present) < 2 or len(weights) < len(present) or not any("app" in operators(t) for t in present):
        return None
    known = ctx.prove_all([make("summable", *t.args) for t in present], depth)
    centred = [_centred(ctx, summable) for summable in known or ()]
    starts = [summable.statement.args[1] for summable, _ in centred]
    last = next((tidy(a - 1) for a in starts if plainly(ctx, integer(a), *[b <= a for b in starts])), None)
    if last is None:
        return None
    heads, tails, steps = [], [], list[tuple[Term, Theorem]]()
    for c, (summable, same) in zip(weights, centred, strict=True):
        ends = plainly(ctx, integer(last), summable.statement.args[1] <= last + 1)
        if ends is None:
            return None
        halves = use("series_split", summable, *ends)
        heads.append(c * rhs(halves).args[0])
        tails.append((c, use("summable_from", summable, b=last + 1)))
        steps += [(-c, halves), *[(c, equation) for equation in same]]
    summable, spread = added(ctx, tails)
    later = _termwise(ctx, "eq" if goal.op == "eq" else "le", summable, depth)
    rest = replace(whole, dict.fromkeys(present, ZERO)) + total(heads)
    first = later and ctx.prove(make(goal.op, ZERO, rest), depth)
    return later and first and combine(goal, later, first, spread, *steps)
