"""Instances of the facts that are universal or conditional, at the terms that the goal mentions."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from symlt.kernel.polynomial import difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, size
from symlt.search.consequences import consequences
from symlt.search.context import Context
from symlt.search.logic import detach, specialize, split
from symlt.search.rows import COMPARISONS, Row, combination
from symlt.search.signs import Sign, related
from symlt.terms.build import FALSE, OUTCOME, ZERO, conjuncts, integer
from symlt.terms.random import over_outcomes
from symlt.terms.term import Term, make, subterms, var, variables

MAX_ROUNDS = 2
MAX_INSTANCES = 12  # of one fact at a time
_ARITHMETIC = ("add", "sub", "mul", "neg", "num", "var", "lam", "bound", "integer", *COMPARISONS)


@lru_cache(maxsize=1024)
def _opened(p: Term) -> tuple[list[Term], Term]:
    """A fact's variables, and its last conclusion."""
    holes: list[Term] = []
    while p.op == "forall" or (p.op == "implies" and p.args[1] is not FALSE):
        if p.op == "forall":
            holes.append(var(f"?{len(holes)}", p.args[0].sort[0]))
        p = p.args[0](holes[-1]) if p.op == "forall" else p.args[1]
    return holes, p


def _triggers(holes: list[Term], conclusion: Term) -> list[Term]:
    """The parts of a conclusion to look for: unknown functions first, then the largest."""
    parts = [t for t in subterms(conclusion) if not t.loose and t.args and not t.free.isdisjoint(holes)]
    unknown = [t for t in parts if t.op == "app" and isinstance(t.sort, str)]
    special = [t for t in parts if t.op not in (*_ARITHMETIC, "app", "and", "or", "implies", "forall")]
    return (
        unknown + [t for t in sorted(special, key=size, reverse=True) if not unknown or "lam" in operators(t)] or parts
    )


def _match(pattern: Term, t: Term, found: dict[Term, Term], holes: list[Term]) -> bool:
    """First-order matching. `found` gains the values of the holes."""
    if pattern in holes:
        return pattern.sort == t.sort and not t.loose and found.setdefault(pattern, t) is t
    if not pattern.args:
        return pattern is t
    return pattern.op == t.op and all(_match(p, a, found, holes) for p, a in zip(pattern.args, t.args, strict=True))


def _matched(pattern: Term, t: Term, holes: list[Term]) -> tuple[Term, ...] | None:
    """The values of all the holes at which the pattern is `t`."""
    found: dict[Term, Term] = {}
    fits = _match(pattern, t, found, holes) and len(found) == len(holes)
    return tuple(found[hole] for hole in holes) if fits else None


def _assignments(holes: list[Term], conclusion: Term, goal: Term, terms: list[Term]) -> Iterator[tuple[Term, ...]]:
    if (values := _matched(conclusion, goal, holes)) is not None:
        yield values
    options: dict[Term, dict[Term, None]] = {hole: {} for hole in holes}
    for trigger in _triggers(holes, conclusion):
        for t in terms:
            found: dict[Term, Term] = {}
            if t.op == trigger.op and _match(trigger, t, found, holes):
                if len(found) == len(holes):
                    yield tuple(found[hole] for hole in holes)
                for hole, value in found.items():
                    options[hole][value] = None
    fallback = [[v for v in variables(goal) if v.sort == hole.sort] for hole in holes]
    yield from product(*[list(options[hole]) or other for hole, other in zip(holes, fallback, strict=True)])


def instance(ctx: Context, fact: Theorem, values: tuple[Term, ...], depth: int = -1) -> Theorem | None:
    """A fact at these values, with its conditions proved."""
    left = list(values)
    while True:
        p = fact.statement
        if p.op == "forall" and left:
            fact = specialize(fact, left.pop(0))
        elif p.op == "implies" and p.args[1] is not FALSE:
            condition = ctx.prove(p.args[0], -1 if all(side.integer for side in p.args[0].args) else depth)
            if condition is None:
                return None
            fact = detach(fact, condition)
        else:
            return fact


def instances(ctx: Context, goal: Term, depth: int = -1) -> list[Theorem]:
    """The new facts that the general ones give about the terms of the goal and of the other facts."""
    general = [f for f in ctx.facts if f.statement.op in ("forall", "implies") and f.statement.args[-1] is not FALSE]
    general = [f for f in general if "before" not in operators(f.statement)]  # an integrand is defined
    if ctx.heads:  # `probability.outcomes` takes these at the outcome
        general = [f for f in general if f.statement.op != "forall" or not over_outcomes(f.statement, ctx.heads)]
    if not general:
        return []
    plain = [
        fact.statement for fact in ctx.facts if fact not in general and not goal.free.isdisjoint(fact.statement.free)
    ]
    sides = [atom for p in (goal, *plain) if p.op in COMPARISONS for side in p.args for atom in atoms(polynomial(side))]
    terms = [t for t in subterms(goal, *plain, *sides) if not t.loose]
    found: dict[Term, Theorem] = {}
    for fact in general:
        holes, conclusion = _opened(fact.statement)
        ctx.spend(5 + len(terms) // 4)
        for values in islice(dict.fromkeys(islice(_assignments(holes, conclusion, goal, terms), 100)), MAX_INSTANCES):
            theorem = instance(ctx, fact, values, depth)
            for part in split(theorem) if theorem else ():
                is_plain = operators(part.statement).isdisjoint(("app", "lam")) and ctx.quick(part.statement)
                if ctx.known.get(part.statement) not in ctx.facts and not is_plain:
                    found[part.statement] = part
    return list(found.values())


def by_instances(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    rounds = ctx.lasting.get("rounds of instances", 0)
    if rounds >= MAX_ROUNDS or "instances" in ctx.active:
        return None
    ctx.active.add("instances")
    try:
        found = instances(ctx, goal, min(depth, 1))
    finally:
        ctx.active.discard("instances")
    if not found:
        return None
    inner = ctx.knowing(*found)
    inner.lasting["rounds of instances"] = rounds + 1
    return inner.prove(goal, depth)


def by_direct_instance(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The goal is an instance of a fact as it is written, or follows from instances with no search."""
    for fact in [fact for fact in ctx.facts if fact.statement.op == "forall"]:
        holes, conclusion = _opened(fact.statement)
        for part in conjuncts(conclusion):
            values = _matched(part, goal, holes)
            whole = values and instance(ctx, fact, values)
            if whole and (same := [theorem for theorem in split(whole) if theorem.statement is goal]):
                return same[0]
    if "app" not in operators(goal) or "rounds of instances" in ctx.lasting or ctx.random:
        return None
    for _ in range(MAX_ROUNDS):
        if not (new := instances(ctx, goal)):
            break
        ctx = ctx.knowing(*new)
        if found := ctx.quick(goal):
            return found
    return None


@lru_cache(maxsize=1024)
def _bounded(p: Term) -> tuple[list[Term], list[Term]]:
    """A universal fact's variables, and the values of sequences that it bounds by plain terms."""
    holes, conclusion = _opened(p)
    parts = [q for q in conjuncts(conclusion) if q.op in ("le", "lt") and "lam" not in operators(q)]
    values = [t for q in parts for t in atoms(difference(q)) if t.op == "app" and t.free.issuperset(holes)]
    return holes, list(dict.fromkeys(values)) if len(set(values)) == 1 else []


def bounds_on(ctx: Context, t: Term) -> list[Row]:
    """What the universal facts say of one value of a sequence."""
    if OUTCOME in t.free or ("bounds on", t) in ctx.active:
        return []
    if ("bounds on", t) not in ctx.passing:
        ctx.active.add(("bounds on", t))
        try:
            found = [Row.of(fact) for fact in _at_value(ctx, t) if fact.statement.op in ("le", "lt")]
        finally:
            ctx.active.discard(("bounds on", t))
        ctx.passing["bounds on", t] = found
    rows: list[Row] = ctx.passing["bounds on", t]
    return rows


def _at_value(ctx: Context, t: Term) -> Iterator[Theorem]:
    if any((t,) in row.p and len(row.p) <= 2 for row in ctx.rows if row.op != "eq"):
        return  # they have been taken here already
    for fact in [fact for fact in ctx.facts if fact.statement.op == "forall"]:
        holes, values = _bounded(fact.statement)
        for value in values:
            if (at := _matched(value, t, holes)) and (whole := instance(ctx, fact, at)):
                ctx.spend(8)
                yield from consequences(whole)


def sign(ctx: Context, t: Term) -> Sign | None:
    stated = bounds_on(ctx, t)
    rows = stated + related(ctx, {m: c for row in stated for m, c in row.p.items()})
    for op, side in product(("lt", "le"), (1, -1)) if rows else ():
        if found := combination(make(op, ZERO, t if side > 0 else -t), rows, ctx.spend):
            return Sign(side, found)
    return None


def integer_value(ctx: Context, t: Term) -> Theorem | None:
    """That the value of an unknown function is an integer, by a universal fact."""
    for fact in ctx.facts:
        if fact.statement.op == "forall" and "integer" in operators(fact.statement):
            holes, conclusion = _opened(fact.statement)
            if (values := _matched(conclusion, integer(t), holes)) and (found := instance(ctx, fact, values)):
                return found
    return None
