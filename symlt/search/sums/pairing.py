"""Sums as they are written: pair their terms off with those of other sums of the same length."""

from collections.abc import Iterator

from symlt.kernel.polynomial import difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import applied, combine, lhs, reflexive, rhs
from symlt.search.sums.bounding import coefficient
from symlt.search.sums.normal import long_sums
from symlt.search.sums.ranges import apply, offset
from symlt.search.sums.rewriting import shifted
from symlt.search.sums.termwise import gather, nonnegative, same_range
from symlt.terms.build import ZERO, eq, integer
from symlt.terms.term import Term, make, replace, subterms

_POLYNOMIAL = {"lam", "bound", "var", "num", "app", "add", "sub", "neg", "mul", "pow", "sum", "inverse", "ite", "eq"}


def _moves(ctx: Context, t: Term, like: Term) -> Iterator[Theorem]:
    """`t` as a sum over the range of `like`: with its index shifted, and reversed."""
    (low, high), (first, last) = t.args[1:], like.args[1:]
    if offset(high - low, last - first) != 0:
        return
    whole = ctx.quick(integer(tidy(high + first)))
    straight = reflexive(t) if same_range(t, like) else shifted(ctx, t, tidy(low - first))
    for move in filter(None, (straight, whole and apply("sum_reverse", t, whole))):
        moved = make("sum", rhs(move).args[0], first, last)
        yield combine(eq(t, moved), move, (-1, applied(moved, reflexive(rhs(move)))))


def _termwise(ctx: Context, goal: Term, like: Term, moves: list[tuple[Term, Theorem]], depth: int) -> Theorem | None:
    before = to_term(difference(goal))
    p = polynomial(replace(before, {lhs(move): rhs(move) for _, move in moves}))
    whole, rest, theorem = gather(p, like, ctx.fresh("k", before, integer=True))
    found = nonnegative(ctx, whole, goal.op, depth) if rest is ZERO else None
    return found and combine(goal, found, theorem, *[(-c, move) for c, move in moves])


def by_pairing(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A comparison of nothing but sums of one length, from the same comparison of their terms."""
    p = difference(goal)
    sums = [t for t in atoms(p) if t.op == "sum"]
    if len(sums) < 2 or any(sum(map(m.count, sums)) != 1 for m in p) or not set(sums) <= set(long_sums(goal)):
        return None
    like, *others = sums
    is_moving = any(t.op == "app" and t.args[1].op == "sub" and t.args[1].args[1].loose for t in subterms(*sums))
    if all(same_range(t, like) for t in others):
        is_inner_product = all(operators(t.args[0]) <= _POLYNOMIAL for t in sums)  # seldom true term by term
        if not is_inner_product and (found := _termwise(ctx, goal, like, [], depth)):
            return found
        if not is_moving:
            return None
    c = coefficient(to_term(p), others[0]) if len(others) == 1 else None
    if c is None:
        return None
    for move in _moves(ctx, others[0], like):
        if lhs(move) is not rhs(move) and (found := _termwise(ctx, goal, like, [(c, move)], depth)):
            return found
    return None
