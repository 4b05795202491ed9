"""The equations that change a sum or a product: another body, a shifted index, a range that is cut or written out."""

from collections.abc import Callable

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import tidy
from symlt.search.context import Context
from symlt.search.logic import applied, combine, continued, lhs, rhs
from symlt.search.sums.indices import Index, index
from symlt.search.sums.ranges import EXTREMES, apply, nonempty, plainly
from symlt.terms.build import eq, integer
from symlt.terms.term import Term, lam, num

_BLOCK = 32  # terms that are written out one inside the other


def termwise(ctx: Context, t: Term, at: Index, equation: Theorem) -> Theorem | None:
    """`t` equals the sum of the right sides of an equation about its body."""
    filled = nonempty(ctx, t) if t.op in EXTREMES else []
    if filled is None:
        return None
    return apply(f"{t.op}_equal", t, *filled, at.always(equation), g=lam(at.k, rhs(equation)))


def rewritten(ctx: Context, t: Term, body: Callable[[Term], Term], depth: int = -1) -> Theorem | None:
    """`t` equals the sum with another body."""
    at = index(ctx, t, body(num(0)))
    same = at.ctx.prove(eq(t.args[0](at.k), body(at.k)), depth)
    return same and termwise(ctx, t, at, same)


def without_last(ctx: Context, t: Term) -> Theorem | None:
    """`t` by its last term and the rest."""
    low, high = t.args[1:]
    before = tidy(high - 1)
    end = before if t.op in EXTREMES else high
    found = plainly(ctx, integer(end), low <= end)
    return apply(f"{t.op}_step", t, *found, combine(eq(before + 1, high)), b=before, c=high) if found else None


def split_after(ctx: Context, t: Term, middle: Term) -> Theorem | None:
    """A sum or a product, by the parts up to `middle` and after it."""
    found = plainly(ctx, integer(middle), t.args[1] <= middle + 1, middle <= t.args[2])
    return apply(f"{t.op}_split", t, *found) if found else None


def shifted(ctx: Context, t: Term, by: Term) -> Theorem | None:
    """With k + `by` for the index k."""
    whole = ctx.quick(integer(by))
    return whole and apply(f"{t.op}_shift", t, whole)


def written_out(ctx: Context, t: Term, count: int) -> Theorem | None:
    """`t`, which has `count` ≥ 1 terms, without its binder."""
    low = t.args[1]
    whole = ctx.quick(integer(low))
    if whole is None:
        return None
    ctx.spend(12 * min(count, _BLOCK))
    if count > _BLOCK and t.op not in EXTREMES:
        halves = split_after(ctx, t, tidy(low + (count // 2 - 1)))
        if halves is None:
            return None
        sizes = count // 2, count - count // 2
        early, late = (written_out(ctx, part, size) for part, size in zip(rhs(halves).args, sizes, strict=True))
        return early and late and continued(halves, early, late)
    result = apply(f"{t.op}_single", t, whole)
    for n in range(1, count):
        before, last = lhs(result).args[2], tidy(low + n)
        end = before if t.op in EXTREMES else last
        found = ctx.quick(integer(end))
        if found is None:
            return None
        step = apply(f"{t.op}_step", t, found, combine(low <= end), combine(eq(before + 1, last)), b=before, c=last)
        result = continued(step, result)
    return applied(t, result)
