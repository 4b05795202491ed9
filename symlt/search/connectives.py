"""Goals and facts that are negations, disjunctions or existence statements."""

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, degree
from symlt.search.context import Context, load
from symlt.search.logic import absurd, cases, choose, combine, detach, use
from symlt.search.rows import COMPARISONS
from symlt.terms import build
from symlt.terms.build import FALSE, ONE, ZERO, conjuncts, negated
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, variables


def by_either(ctx: Context, either: Theorem, goal: Term, depth: int) -> Theorem | None:
    """Prove the goal in both cases of a disjunction."""
    found = []
    for case in either.statement.args:
        inner = ctx.assuming(case)
        theorem = inner.prove(goal, depth)
        if theorem is None:
            return None
        if case not in theorem.hypotheses:
            return theorem
        found.append(theorem)
    return ctx.note(cases(either, *found), "cases", *either.statement.args)


def negation(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    p = goal.args[0]
    if p.op in ("le", "lt"):
        opposite = ctx.prove(make("lt" if p.op == "le" else "le", *reversed(p.args)), depth)
        return opposite and rules.discharge(p, combine(FALSE, opposite, rules.assume(p)))
    if p.op == "eq":
        a, b = p.args
        for sign, strict in ((1, b < a), (-1, a < b)):  # a divisor is mostly positive
            if found := ctx.prove(strict, depth):
                return rules.discharge(p, combine(FALSE, found, (sign, rules.assume(p))))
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
    ends = [side for p in conjuncts(body(x)) if x in p.args for side in p.args if x not in side.free]
    between = [(a + b) / 2 for n, a in enumerate(ends) for b in ends[:n]] + [a + d for a in ends for d in (1, -1)]
    named = [v for v in variables(goal, *[fact.statement for fact in ctx.facts]) if v.sort == REAL]
    curves = [
        p.args[1] - p.args[0] for p in conjuncts(body(x)) if p.op in COMPARISONS and x in p.free and x not in p.args
    ]
    signs = [p for p in conjuncts(body(x)) if p.op in ("le", "lt") and x in p.args]
    best = [found for t in curves if (found := load("stationary:stationary_point")(ctx.assuming(*signs), t, x))]
    for value in dict.fromkeys([*best, *ends, *between, ZERO, ONE, *named]):
        if found := ctx.prove(body(value), depth):
            return use("exists_intro", found, A=body, x=value)
    return None


def _without(ctx: Context, fact: Theorem, *added: Term) -> Context:
    name = ("without", fact, *added)
    if name not in ctx.passing:
        ctx.passing[name] = ctx.only([*(other for other in ctx.facts if other is not fact), *map(rules.assume, added)])
    inner: Context = ctx.passing[name]
    return inner


def chosen(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Name what a fact says to exist."""
    fact = next((fact for fact in ctx.facts if fact.statement.op == "exists"), None)
    if fact is None:
        return None
    body = fact.statement.args[0]
    x = ctx.fresh("c", goal, sort=body.sort[0])
    found = _without(ctx, fact, body(x)).prove(goal, depth)
    return found and choose(fact, x, found)


def by_alternatives(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Split on a fact p ∨ q or a ≠ b, or reach False by proving what a fact denies."""
    taken = ctx.assumed()
    for fact in ctx.facts:
        p, denied = fact.statement, negated(fact.statement)
        if denied is not None and denied.op == "eq" and (goal is FALSE or not p.free.isdisjoint(goal.free)):
            either = use("ne_cases", fact) if depth > 0 or goal is FALSE else None
        elif denied is not None and goal is FALSE and (found := _without(ctx, fact).prove(denied, depth)):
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


def by_contraposition(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Where a fact bounds a variable only implicitly, deny the goal and prove that the fact fails."""
    if "contraposed" in ctx.lasting:
        return None
    opposite = make("lt" if goal.op == "le" else "le", *reversed(goal.args))
    explicit = _explicit(goal)
    for fact in ctx.facts:
        p = fact.statement
        if p.op in ("le", "lt") and any(x in p.free and x not in _explicit(p) for x in explicit):
            inner = _without(ctx, fact, opposite)
            inner.lasting["contraposed"] = True
            if not inner.samples.points(goal):  # the goal does not hang on this fact
                continue
            if found := inner.prove(make("lt" if p.op == "le" else "le", *reversed(p.args)), depth - 1):
                either = use("le_or_lt", x=goal.args[0], y=goal.args[1]) if goal.op == "le" else None
                either = either or use("le_or_lt", x=goal.args[1], y=goal.args[0])
                ways = [rules.assume(goal), absurd(goal, combine(FALSE, found, fact))]
                return ctx.note(cases(either, *(ways if goal.op == "le" else ways[::-1])), "contraposition", p)
    return None


def _explicit(comparison: Term) -> list[Term]:
    """The variables in which a comparison is linear."""
    p = difference(comparison)
    present = atoms(p)
    return [x for x in present if x.op == "var" and degree(p, x) == 1 and sum(x in a.free for a in present) == 1]
