"""Limits, and that there is none.

A continuous function tends to its value. Any other limit is taken for large t: a real x is approached as x + 1/t and as
x − 1/t, and −∞ as −t.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.calculus.expansions import Expansions
from symlt.search.calculus.nearby import eventually
from symlt.search.calculus.pieces import by_open_sign, conditions, leave_open
from symlt.search.calculus.points import by_order
from symlt.search.calculus.scales import NoExpansionError, destination, with_value
from symlt.search.calculus.slopes import continuous_at
from symlt.search.context import Context
from symlt.search.logic import chain, choose, combine, detach, lhs, rhs, split, symmetric, transport, use
from symlt.search.normal import normal
from symlt.search.rows import COMPARISONS
from symlt.terms.build import FALSE, INFINITY, PI, ZERO, eq, integer, negated, negation, point
from symlt.terms.term import Term, fresh, lam, make, num, replace, subterms

T = TypeVar("T")
WORK = 40_000  # for one expansion


def _for_large(ctx: Context, function: Term, depth: int, ask: Callable[[Expansions, Term], T]) -> T | None:
    t = ctx.fresh("t", function)
    expansions = Expansions(ctx, t, depth)
    try:
        return ctx.search.within(WORK, lambda: expansions.refining(lambda: ask(expansions, function(t))))
    except NoExpansionError as error:
        ctx.search.misses += 1
        if error.open is not None:
            leave_open(ctx, error.open)
        return None


def at_infinity(ctx: Context, function: Term, depth: int) -> Theorem | None:
    """tends(function, ∞, V)"""
    return ctx.remember(("limit", function, depth), lambda: _for_large(ctx, function, depth, Expansions.limit))


def approaches(function: Term, where: Term) -> list[Term]:
    """The function along each way to the point, as a function of a large t."""
    t = fresh("t", function, where)
    ways = [where.args[0] + 1 / t, where.args[0] - 1 / t] if where.args else [t if where is INFINITY else -t]
    return [lam(t, function(way)) for way in ways]


def _joined(kind: str, function: Term, where: Term, sides: list[Theorem]) -> Theorem:
    """near or tends at a point, from the same along its approaches."""
    if where is INFINITY:
        return sides[0]
    given = {"A" if kind == "near" else "f": function, "x": (*where.args, ZERO)[0]}
    return use(f"{kind}_from_{'sides' if where.args else 'mirror'}", *sides, **given)


def _apart(whole: Theorem) -> list[Theorem]:
    kind, where = whole.statement.op, whole.statement.args[1]
    return [whole] if where is INFINITY else split(use(f"{kind}_to_{'sides' if where.args else 'mirror'}", whole))


def _aimed(ctx: Context, limit: Theorem, wanted: Term, depth: int) -> Theorem | None:
    """The limit, with its value written as wanted."""
    found = limit.statement.args[2]
    if found is wanted or not found.op == wanted.op == "finite":
        return limit if found is wanted else None
    same = ctx.prove(eq(found.args[0], wanted.args[0]), depth)
    return same and with_value(limit, same)


def _with_signs_apart(ctx: Context, body: Term, y: Term) -> Term:
    """A power of a negative number has no values between the integers, so its sign keeps a whole exponent."""
    apart = {}
    for t in subterms(body):
        if t.op == "pow" and y in t.args[1].free and y not in t.args[0].free and not t.loose:
            base, exponent = t.args
            if ctx.quick(base < 0):
                apart[t] = num(-1) ** replace(exponent, {y: make("floor", y)}) * (-base) ** exponent
            elif not ctx.quick(base > 0):
                leave_open(ctx, base)
    return replace(body, apart)


def _of_sequence(ctx: Context, function: Term, x: Term, depth: int) -> Theorem | None:
    """A sequence has the limit of the real function that it samples, if there is one."""
    y = fresh("y", function, x)
    body = replace(function(x), {make("floor", x): y})
    if x in body.free or y not in body.free:
        return None
    real = _with_signs_apart(ctx, body, y)
    found = at_infinity(ctx, lam(y, real), depth)
    sampled = found and use("tends_floor", found)
    if sampled is None or real is body:
        return sampled
    powers = [t for t in subterms(function(x)) if t.op == "pow" and not t.loose and ctx.quick(t.args[0] < 0)]
    equations = [
        _split_sign(t, whole) for t in powers if x in t.args[1].free and (whole := ctx.quick(integer(t.args[1])))
    ]
    apart = rules.congruence(function(x), replace(function(x), {lhs(e): rhs(e) for e in equations}), tuple(equations))
    same = ctx.quick(eq(rhs(apart), sampled.statement.args[0](x)))
    return same and use("tends_near", sampled, eventually(x, chain(apart, same), INFINITY), g=function)


def _split_sign(power: Term, whole: Theorem) -> Theorem:
    """bⁿ = (−1)ⁿ·(−b)ⁿ"""
    apart = use("pow_mul_base", whole, x=-1, y=-power.args[0])
    return transport(eq(power, rhs(apart)), apart, combine(eq(lhs(apart).args[0], power.args[0])))


def limit_of(ctx: Context, function: Term, where: Term, depth: int) -> Theorem | None:
    """tends(function, where, V)"""
    for fact in ctx.facts:
        p = fact.statement
        if p.op == "tends" and p.args[:2] == (function, where) and p.args[2] is not point(make("limit", *p.args[:2])):
            return fact
    if function.op != "lam" or where.op == "var":
        return None
    x = ctx.fresh("x", function, where)
    if where is INFINITY and (found := _of_sequence(ctx, function, x, depth)):
        return found
    if where.args and (smooth := continuous_at(ctx, function(x), x, where.args[0], min(depth, 1))):
        return use("tends_of_continuous", smooth)
    sides: list[Theorem] = []
    for side in approaches(function, where):
        found = at_infinity(ctx, side, depth)
        found = _aimed(ctx, found, sides[0].statement.args[2], depth) if found and sides else found
        if found is None:
            return None
        sides.append(found)
    return ctx.note(_joined("tends", function, where, sides), "limit", function)


def value(ctx: Context, atom: Term, depth: int) -> Theorem | None:
    """limit(f, U) = its value"""
    found = limit_of(ctx, atom.args[0], atom.args[1], depth)
    return use("limit_value", found) if found and found.statement.args[2].args else None


def _quotient(function: Term, at: Term, value: Term) -> list[Theorem]:
    """The implications between a derivative and the limit of the difference quotient, forth and back."""
    return split(use("derivative_as_limit", f=function, x=at, a=value))


def at_kink(ctx: Context, function: Term, at: Term, depth: int) -> Theorem | None:
    """has_derivative(function, at, a) where the case changes, by the difference quotient."""
    x = ctx.fresh("x", function, at)
    for condition in conditions(function(x), x):
        for comparison in [p for p in subterms(lam(x, condition)(at)) if p.op in COMPARISONS]:
            c = comparison.args[1] - comparison.args[0]
            if not any(map(ctx.quick, (c > 0, c < 0, eq(c, 0)))):
                leave_open(ctx, c)
                return None
    quotient = _quotient(function, at, ZERO)[0].statement.args[1].args[0]
    found = limit_of(ctx, quotient, point(at), depth)
    return (
        detach(_quotient(function, at, destination(found))[1], found)
        if found and found.statement.args[2].args
        else None
    )


def by_limit(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for tends(f, U, V)."""
    function, where, wanted = goal.args
    found = limit_of(ctx, function, where, depth)
    if found is None:
        return by_open_sign(ctx, goal, depth)
    if wanted is point(make("limit", function, where)):
        return with_value(found, symmetric(use("limit_value", found))) if found.statement.args[2].args else None
    return _aimed(ctx, found, wanted, depth)


def _settled(ctx: Context, predicate: Term, depth: int) -> Theorem | None:
    """That a comparison holds for all large t, or that its negation does."""
    return _for_large(ctx, predicate, depth, lambda expansions, p: expansions.leave(expansions.decide(p)))


def by_leading_term(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """near(A, U) for a comparison A."""
    predicate, where = goal.args
    sides = []
    for side in approaches(predicate, where):
        found = _settled(ctx, side, depth)
        if found is None or found.statement.args[0] is not side:
            return by_open_sign(ctx, goal, depth) if found is None else None
        sides.append(found)
    return _joined("near", predicate, where, sides)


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
        elif found.statement.args[2].args and claimed.args[2].args:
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
        limit = detach(_quotient(*claimed.args)[0], rules.assume(claimed))
        never = ctx.prove(negation(limit.statement), depth)
        return never and rules.discharge(claimed, detach(never, limit))
    if claimed is None or claimed.op not in ("tends", "near") or claimed.args[1].op == "var":
        return None
    found = (_no_limit if claimed.op == "tends" else _not_near)(ctx, claimed, depth)
    return found and rules.discharge(claimed, found)
