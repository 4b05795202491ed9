"""Goals and facts that are negations, disjunctions or existence statements."""

from collections.abc import Callable

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context, load
from symlt.search.logic import cases, choose, detach, use
from symlt.search.order import opposite, ruled_out
from symlt.search.rows import COMPARISONS
from symlt.terms import build
from symlt.terms.build import FALSE, ONE, ZERO, conjuncts, negated
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, variables


def in_each_case(ctx: Context, either: Theorem, prove: Callable[[Term], Theorem | None]) -> Theorem | None:
    """What `prove` shows from each case of a disjunction, or from one without using it."""
    found = []
    for case in either.statement.args:
        theorem = prove(case)
        if theorem is None or case not in theorem.hypotheses:
            return theorem
        found.append(theorem)
    return ctx.note(cases(either, *found), "cases", *either.statement.args)


def by_either(ctx: Context, either: Theorem, goal: Term, depth: int) -> Theorem | None:
    """Prove the goal in both cases of a disjunction."""
    return in_each_case(ctx, either, lambda case: ctx.assuming(case).prove(goal, depth))


def negation(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    p = goal.args[0]
    if p.op in ("le", "lt"):
        return (found := ctx.prove(opposite(p), depth)) and ruled_out(p, found)
    if p.op == "eq":
        a, b = p.args
        for sign, strict in ((1, b < a), (-1, a < b)):  # a divisor is mostly positive
            if found := ctx.prove(strict, depth):
                return ruled_out(p, found, sign)
    if p.op == "and":
        for part, name in zip(p.args, ("and_left", "and_right"), strict=True):
            if found := ctx.prove(build.negation(part), depth):
                return rules.discharge(p, detach(found, use(name, rules.assume(p))))
    contradiction = ctx.assuming(p).prove(FALSE, depth)
    return contradiction and rules.discharge(p, contradiction)


def disjunction(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    p, q = goal.args
    if found := ctx.prove(p, depth):
        return use("or_left", found, Q=q)
    found = ctx.assuming(build.negation(p)).prove(q, depth)
    if found is None:
        return None
    return cases(use("excluded_middle", P=p), use("or_left", rules.assume(p), Q=q), use("or_right", found, P=p))


def existence(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Try the terms that the body compares its variable with, what lies between and beyond them, and plain values."""
    body = goal.args[0]
    if body.sort[0] != REAL:
        return None
    x = ctx.fresh("z", goal)
    parts = conjuncts(body(x))
    ends = [side for p in parts if x in p.args for side in p.args if x not in side.free]
    between = [(a + b) / 2 for n, a in enumerate(ends) for b in ends[:n]] + [a + d for a in ends for d in (1, -1)]
    named = [v for v in variables(goal, *[fact.statement for fact in ctx.facts]) if v.sort == REAL]
    curves = [p.args[1] - p.args[0] for p in parts if p.op in COMPARISONS and x in p.free and x not in p.args]
    signs = [p for p in parts if p.op in ("le", "lt") and x in p.args]
    best = [found for t in curves if (found := load("stationary:stationary_point")(ctx.assuming(*signs), t, x))]
    for value in dict.fromkeys([*best, *ends, *between, ZERO, ONE, *named]):
        if found := ctx.prove(body(value), depth):
            return use("exists_intro", found, A=body, x=value)
    return None


def chosen(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Name what a fact says to exist."""
    fact = next((fact for fact in ctx.facts if fact.statement.op == "exists"), None)
    if fact is None:
        return None
    body = fact.statement.args[0]
    x = ctx.fresh("c", goal, sort=body.sort[0])
    found = ctx.without(fact, body(x)).prove(goal, depth)
    return found and choose(fact, x, found)


def by_alternatives(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Split on a fact p ∨ q or a ≠ b, or reach False by proving what a fact denies."""
    taken = ctx.assumed()
    for fact in ctx.facts:
        p, denied = fact.statement, negated(fact.statement)
        if denied is not None and denied.op == "eq" and (goal is FALSE or not p.free.isdisjoint(goal.free)):
            either = use("ne_cases", fact) if depth > 0 or goal is FALSE else None
        elif denied is not None and goal is FALSE and (found := ctx.without(fact).prove(denied, depth)):
            return detach(fact, found)
        else:
            either = fact if p.op == "or" else None
        if either and not any(case in taken or ctx.quick(case) for case in either.statement.args):
            return by_either(ctx, either, goal, depth)
    return None


def both_ways(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    a, b = goal.args
    found = ctx.prove_all([a <= b, b <= a], depth)
    return use("le_antisymmetric", *found) if found else None
