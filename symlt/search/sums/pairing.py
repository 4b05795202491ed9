"""Sums as they are written: pair their terms off with those of other sums, or with the next ones of their own."""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, monomial_term, operators, scale, subtract, to_term
from symlt.search.context import Context
from symlt.search.logic import chain, combine, lhs, reflexive, rewrite, rhs
from symlt.search.sums.bounding import coefficient
from symlt.search.sums.normal import linear, long_sums
from symlt.search.sums.ranges import apply, index, offset, plainly, shifted, termwise, tidy, with_left
from symlt.search.sums.termwise import gather, nonnegative, same_range
from symlt.terms.build import ONE, ZERO, eq, integer
from symlt.terms.term import Term, lam, make, replace, substitute, subterms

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
        yield combine(eq(t, moved), move, (-1, with_left(moved, reflexive(rhs(move)))))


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
    for move in _moves(ctx, others[0], like) if c else ():
        if c and lhs(move) is not rhs(move) and (found := _termwise(ctx, goal, like, [(c, move)], depth)):
            return found
    return None


def _tidied(theorem: Theorem, *terms: Term) -> Theorem:
    return rewrite(theorem, *[combine(eq(t, tidy(t))) for t in terms if tidy(t) is not t])


def _telescoped(ctx: Context, t: Term) -> Theorem | None:
    """Σ (G(k + 1) − G(k) + r(k)) = G(b + 1) − G(a) + Σ r(k), for a G with an unknown sequence."""
    k, (low, high) = ctx.fresh("k", t, integer=True), t.args[1:]
    p = polynomial(t.args[0](k))
    for step in (k + 1, k - 1):
        paired: Polynomial = {}
        for m, c in p.items():
            if any(k in atom.free and "app" in operators(atom) for atom in m):
                following = polynomial(substitute(monomial_term(m), {k: step}))
                paired |= {m: c} if all(p.get(n) == -c * d for n, d in following.items()) else {}
        ends = plainly(ctx, integer(low), integer(high), low <= high + 1) if paired else None
        if ends is None:
            continue
        part = lam(k, to_term(paired))
        change = part(k) - part(step)
        g = lam(k, to_term(scale(paired, -1)) if step is k + 1 else part(k - 1))
        at = index(ctx, t)
        same = combine(eq(part(at.k) - part(at.k + 1), g(at.k + 1) - g(at.k))) if step is k + 1 else None
        same = same or rules.congruence(part(at.k) - g(at.k), g(at.k + 1) - g(at.k), (combine(eq(at.k, at.k + 1 - 1)),))
        value = apply("sum_telescope", t, *ends, at.always(same), f=lam(k, change), g=g)
        rest = to_term(subtract(p, polynomial(change)))
        body, spread = linear(t, k, [(ONE, change), *[(ONE, rest)] * (rest is not ZERO)])
        apart = termwise(ctx, t, at, combine(eq(t.args[0](at.k), lam(k, body)(at.k))))
        assert apart
        whole = combine(eq(t, tidy(rhs(spread) - lhs(value) + rhs(value))), chain(apart, spread), value)
        return _tidied(whole, high + 1 - 1, low - 1) if step is not k + 1 else _tidied(whole, high + 1)
    return None


def by_telescoping(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    values = [found for t in long_sums(goal) if (found := _telescoped(ctx, t))]
    if not values:
        return None
    simpler = replace(goal, {lhs(value): rhs(value) for value in values})
    same = [rules.congruence(a, b, tuple(values)) for a, b in zip(goal.args, simpler.args, strict=True)]
    found = ctx.prove(simpler, depth)
    return found and combine(goal, found, same[0], (-1, same[1]))
