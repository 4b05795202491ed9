"""Derivatives of any order, of sums, of unknown functions and of functions given by cases.

A derivative is a local matter: f″(x) is the derivative of any formula that equals f′ near x.
"""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, tidy
from symlt.search.calculus.nearby import eventually, near, surroundings
from symlt.search.calculus.pieces import by_open_sign, conditions
from symlt.search.context import Context, load
from symlt.search.derivatives import conditions_of, continuity, differentiate, slope
from symlt.search.instances import instance
from symlt.search.logic import (
    at_values,
    close,
    combine,
    detach,
    reflexive,
    rhs,
    specialize,
    split,
    symmetric,
    transport,
    use,
)
from symlt.search.methods.method import CASES
from symlt.search.normal import equal, normal
from symlt.terms.build import conjunction, eq, integer, point
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, lam, make

_LOCAL = (*CASES, "integral")  # what may have a plainer formula near a point


def _assumed(function: Term, x: Term) -> Theorem:
    return rules.assume(make("has_derivative", function, x, make("derivative", function, x)))


def _beyond(body: Term, x: Term) -> Theorem:
    """The derivative of a term that is not elementary. What cannot be taken apart is assumed to have one."""
    op, args = body.op, body.args
    if op == "sum" and x not in (args[1] + args[2]).free:
        return _of_sum(body, x)
    if op == "derivative":
        inner = general(args[0], args[1])
        if inner.rule != "assume":
            return _of_formula(body, x, use("derivative_value", inner))
    if op in ("app", "derivative") and x not in args[0].free and args[1] is not x and args[1].sort == REAL:
        z = fresh("x", body)
        outer = _assumed(lam(z, make(op, args[0], z)), args[1])
        return use("d_compose", by_structure(args[1], x), outer)
    return _assumed(lam(x, body), x)


def by_structure(body: Term, x: Term) -> Theorem:
    """has_derivative(x ↦ body, x, slope). Its hypotheses are the conditions that it needs."""
    found = differentiate(body, x, _beyond)
    assert found
    return found


def general(function: Term, at: Term) -> Theorem:
    """has_derivative(function, at, slope), with its conditions as hypotheses."""
    x = at if at.op == "var" and at not in function.free else fresh("x", function, at)
    found = by_structure(function(x), x)
    if found.rule == "assume" or function.op != "lam":
        return _assumed(function, at)
    if x is at:
        return found
    needed = [p for p in conditions_of(found) if x in p.free]
    return at_values(found, {x: at}, [(p, rules.assume(lam(x, p)(at))) for p in needed])


def _of_formula(body: Term, x: Term, formula: Theorem) -> Theorem:
    """From body = s under conditions on x: the derivative of s, if those hold near x too."""
    flat = combine(eq(body, tidy(rhs(formula))), formula)
    supports = [rules.assume(near(x, p, point(x))) for p in conditions_of(flat) if x in p.free]
    return use("d_local", by_structure(rhs(flat), x), eventually(x, flat, point(x), supports), flat, f=lam(x, body))


def _of_sum(body: Term, x: Term) -> Theorem:
    summand, low, high = body.args
    k = fresh("k", body, x, integer=True)
    guards = [integer(k), low <= k, k <= high]
    inner = by_structure(summand(k), x)
    if needed := [p for p in conditions_of(inner) if k in p.free and p not in guards]:
        each = close(rules.assume(conjunction(needed)), (), guards).statement
        inside = detach(specialize(rules.assume(make("forall", lam(k, each))), k), *map(rules.assume, guards))
        parts: list[Theorem] = []
        for _ in needed[1:]:
            parts, inside = [*parts, use("and_left", inside)], use("and_right", inside)
        inner = detach(close(inner, (), needed), *parts, inside)
    values = {"F": lam(k, lam(x, summand(k))), "g": lam(k, slope(inner)), "a": low, "b": high, "x": x}
    return use("d_sum", close(inner, [k], guards), **values)


def as_existence(derivative: Theorem) -> Theorem:
    """From has_derivative(f, x, a): has_derivative(f, x, derivative(f, x))."""
    value = use("derivative_value", derivative)
    goal = make("has_derivative", *derivative.statement.args[:2], value.statement.args[0])
    return transport(goal, derivative, symmetric(value))


def existence(function: Term, at: Term) -> Theorem:
    return as_existence(general(function, at))


def settled(ctx: Context, theorem: Theorem, depth: int) -> Theorem | None:
    """A theorem without its hypotheses, which are proved."""
    needed, proofs = conditions_of(theorem), []
    for p in needed:
        if not (found := ctx.prove(p, max(depth, 0) if p.op == "forall" else depth)):
            return None
        proofs.append(found)
    return detach(close(theorem, (), needed), *proofs)


def derivative_of(ctx: Context, function: Term, at: Term, depth: int) -> Theorem | None:
    """has_derivative(function, at, slope)"""
    ctx.spend(10)
    if found := _stated(ctx, function, at):
        return found
    formal = general(function, at)
    if formal.rule != "assume" and (found := settled(ctx, formal, depth)):
        return found
    found = None if operators(function).isdisjoint(_LOCAL) else _by_local_form(ctx, function, at, depth)
    if found is None and function.op == "lam" and function.args[0].op == "integral":
        found = load("calculus.integrals:ends_derivative")(ctx, function, at, depth)
    if found is None and not operators(function).isdisjoint(CASES if depth < 0 else (*CASES, "sqrt")):
        found = load("calculus.limits:at_kink")(ctx, function, at, depth)
    return found


def _claims(ctx: Context, at: Term) -> Iterator[Theorem]:
    for fact in list(ctx.facts):
        p = fact.statement
        if p.op == "has_derivative":
            yield fact
        elif p.op == "forall" and p.args[0].sort[0] == REAL and "has_derivative" in operators(p):
            found = instance(ctx, fact, (at,))
            yield from (part for part in (split(found) if found else ()) if part.statement.op == "has_derivative")


def _stated(ctx: Context, function: Term, at: Term) -> Theorem | None:
    """From a fact, preferably one that gives the value."""
    x = fresh("x", function, at, *[fact.statement for fact in ctx.facts])
    claims = [c for c in _claims(ctx, at) if c.statement.args[0](x) is function(x)]
    for claim in sorted(claims, key=lambda c: slope(c).op == "derivative"):
        other, place, value = claim.statement.args
        if (value.op != "derivative" or general(function, at).rule == "assume") and (same := equal(ctx, place, at)):
            moved = transport(make("has_derivative", other, at, value), claim, same)
            if other is function:
                return moved
            alike = eventually(x, reflexive(function(x)), point(at))
            return use("d_local", moved, alike, reflexive(function(at)), f=function)
    return None


def _by_local_form(ctx: Context, function: Term, at: Term, depth: int) -> Theorem | None:
    """Inside one case of a distinction, the function is that case's formula."""
    nearby = surroundings(ctx, point(at), function)
    for condition in conditions(function(nearby.t), nearby.t):
        if found := ctx.quick(near(nearby.t, condition, point(at))):
            nearby.add(found)
    form = normal(nearby.ctx, function(nearby.t))
    formula = lam(nearby.t, rhs(form))
    inner = operators(formula).isdisjoint(_LOCAL) and derivative_of(ctx, formula, at, depth)
    here = inner and ctx.prove(eq(function(at), formula(at)), depth)
    return use("d_local", inner, nearby.leave(form), here, f=function) if inner and here else None


def continuous_at(ctx: Context, body: Term, x: Term, at: Term, depth: int) -> Theorem | None:
    """continuous(x ↦ body, at)"""
    if found := ctx.known.get(make("continuous", lam(x, body), at)) or continuity(ctx, body, x, at, depth):
        return found
    formal = general(lam(x, body), at)
    smooth = _stated(ctx, lam(x, body), at) if formal.rule == "assume" else settled(ctx, formal, depth)
    return smooth and use("c_of_derivative", smooth)


def by_differentiating(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for has_derivative(f, x, a) and continuous(f, x)."""
    function, at = goal.args[:2]
    if goal.op == "continuous":
        x = ctx.fresh("x", goal)
        return continuous_at(ctx, function(x), x, at, depth) if function.op == "lam" else None
    found = derivative_of(ctx, function, at, depth)
    if found is None:
        return by_open_sign(ctx, goal, depth)
    if goal.args[2] is make("derivative", function, at):
        return as_existence(found)
    same = ctx.prove(eq(slope(found), goal.args[2]), depth)
    return same and transport(goal, found, same)


def value(ctx: Context, atom: Term, depth: int) -> Theorem | None:
    """derivative(f, x) = its formula"""
    found = derivative_of(ctx, atom.args[0], atom.args[1], depth)
    return use("derivative_value", found) if found and slope(found) is not atom else None
