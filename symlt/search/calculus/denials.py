"""That a limit, a derivative or a neighbourhood is not as claimed: two ways to the point lead to different values."""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.calculus.limits import as_limit, at_infinity
from symlt.search.calculus.nearby import eventually
from symlt.search.calculus.points import by_order
from symlt.search.calculus.scales import converges
from symlt.search.context import Context
from symlt.search.logic import chain, choose, combine, detach, split, symmetric, use
from symlt.search.normal import normal
from symlt.terms.build import FALSE, INFINITY, PI, eq, negated, negation
from symlt.terms.term import Term, lam, make, num, subterms


def _apart(whole: Theorem) -> list[Theorem]:
    kind, where = whole.statement.op, whole.statement.args[1]
    return [whole] if where is INFINITY else split(use(f"{kind}_to_{'sides' if where.args else 'mirror'}", whole))


def _clash(ctx: Context, a: Theorem, b: Theorem, depth: int) -> Theorem | None:
    """False, from two different limits of one function."""
    for first, second in ((a, b), (b, a)):
        if order := by_order(ctx, make("before", first.statement.args[2], second.statement.args[2]), depth):
            return detach(use("tends_unique", first, second), order)
    return None


def _along_waves(ctx: Context, side: Theorem, depth: int) -> Iterator[Theorem]:
    """The limit along sequences on which a sine or a cosine of a·t + b stands still."""
    t = ctx.fresh("t", side.statement)
    waves = [u.args[0] for u in subterms(side.statement.args[0](t)) if u.op in ("sin", "cos") and not u.loose]
    for angle in [wave for wave in waves if t in wave.free][:1]:
        rate = lam(t, normal(ctx.assuming(t > 0), angle).statement.args[1])
        period = 2 * PI / make("abs", rate(2) - rate(1))
        for phase in range(3):
            large = at_infinity(ctx, lam(t, period * (make("floor", t) + num(phase) / 4)), depth)
            if large and large.statement.args[2] is INFINITY:
                yield use("tends_along", large, side)


def _no_limit(ctx: Context, claimed: Term, depth: int) -> Theorem | None:
    """tends(f, U, V) ⊢ False"""
    values: list[Theorem] = []
    sides = _apart(rules.assume(claimed))
    plain = operators(claimed.args[2]).isdisjoint(("limit", "derivative"))
    for side in sides:
        found = at_infinity(ctx, side.statement.args[0], depth)
        if found is None:
            sides += _along_waves(ctx, side, depth) if len(sides) < 3 else ()
        elif contradiction := _clash(ctx, found, side, depth if plain else -1):
            return contradiction
        elif converges(found) and claimed.args[2].args:
            values.append(chain(symmetric(use("limit_value", side)), use("limit_value", found)))
    for first in values[:1]:
        for second in values[1:]:
            a, b = first.statement.args[1], second.statement.args[1]
            if apart := ctx.prove(negation(eq(a, b)), depth):
                return detach(apart, combine(eq(a, b), (-1, first), second))
    return None


def _not_near(ctx: Context, claimed: Term, depth: int) -> Theorem | None:
    """near(A, U) ⊢ False"""
    for side in _apart(rules.assume(claimed)):
        t = ctx.fresh("t", claimed)
        for part in split(rules.assume(side.statement.args[0](t))):
            never = ctx.prove(make("near", lam(t, negation(part.statement)), INFINITY), depth)
            if never:
                false = detach(rules.assume(negation(part.statement)), part)
                return choose(use("near_some", eventually(t, false, INFINITY, [side, never])), t, rules.assume(FALSE))
    return None


def by_denying(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for the negation of tends(f, U, V), near(A, U) or has_derivative(f, x, a)."""
    claimed = negated(goal)
    if claimed is not None and claimed.op == "has_derivative":
        limit = detach(as_limit(*claimed.args)[0], rules.assume(claimed))
        never = ctx.prove(negation(limit.statement), depth)
        return never and rules.discharge(claimed, detach(never, limit))
    if claimed is None or claimed.op not in ("tends", "near") or claimed.args[1].op == "var":
        return None
    found = (_no_limit if claimed.op == "tends" else _not_near)(ctx, claimed, depth)
    return found and rules.discharge(claimed, found)
