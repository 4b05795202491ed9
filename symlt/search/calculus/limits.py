"""Limits.

A continuous function tends to its value. Any other limit is taken for large t: a real x is approached as x + 1/t and as
x − 1/t, and −∞ as −t.
"""

from collections.abc import Callable
from typing import TypeVar

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.calculus.expansions import Expansions
from symlt.search.calculus.nearby import eventually
from symlt.search.calculus.pieces import by_open_sign, conditions, leave_open
from symlt.search.calculus.scales import NoExpansionError, converges, destination, with_value
from symlt.search.calculus.slopes import continuous_at
from symlt.search.context import Context
from symlt.search.logic import chain, combine, detach, lhs, rhs, split, symmetric, transport, use
from symlt.search.rows import COMPARISONS
from symlt.terms.build import INFINITY, ZERO, eq, integer, point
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


def _aimed(ctx: Context, limit: Theorem, wanted: Term, depth: int) -> Theorem | None:
    """The limit, with its value written as wanted."""
    found = limit.statement.args[2]
    if found is wanted:
        return limit
    if not found.op == wanted.op == "finite":
        return None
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
    return use("limit_value", found) if found and converges(found) else None


def as_limit(function: Term, at: Term, value: Term) -> list[Theorem]:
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
    quotient = as_limit(function, at, ZERO)[0].statement.args[1].args[0]
    found = limit_of(ctx, quotient, point(at), depth)
    if not (found and converges(found)):
        return None
    return detach(as_limit(function, at, destination(found))[1], found)


def by_limit(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for tends(f, U, V)."""
    function, where, wanted = goal.args
    found = limit_of(ctx, function, where, depth)
    if found is None:
        return by_open_sign(ctx, goal, depth)
    if wanted is point(make("limit", function, where)):
        return with_value(found, symmetric(use("limit_value", found))) if converges(found) else None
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
