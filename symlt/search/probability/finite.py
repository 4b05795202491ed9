"""Spaces with finitely many outcomes, in which a witness lives. Everything about them is worked out by evaluation."""

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search import truth
from symlt.search.context import Context
from symlt.search.ground import Ground
from symlt.search.logic import cases, chain, close, combine, detach, lhs, rhs, split, symmetric, transport, use
from symlt.search.order import ruled_out
from symlt.search.probability import countable
from symlt.search.probability.outcomes import W, function
from symlt.terms.build import eq
from symlt.terms.sorts import MATRIX, REAL
from symlt.terms.term import Term, make, num, replace, subterms


def _both(ctx: Context, space: Term, f: Term) -> tuple[Theorem, Theorem] | None:
    if space.op == "point_mass":
        exists, value = split(use("expect_point_mass", x=space.args[0], f=f))
        return exists, value
    p, first, second = space.args
    inside, left, right = ctx.prove_all([p >= 0, p <= 1], 0), _both(ctx, first, f), _both(ctx, second, f)
    if not (inside and left and right):
        return None
    ctx.spend(15)
    exists, step = split(use("expect_mixture", *inside, left[0], right[0]))
    return exists, transport(eq(lhs(step), p * rhs(left[1]) + (1 - p) * rhs(right[1])), step, left[1], right[1])


def integrable(ctx: Context, space: Term, f: Term) -> Theorem | None:
    both = _both(ctx, space, f)
    return both[0] if both else None


def value(ctx: Context, t: Term) -> Theorem | None:
    """An expectation as a weighted sum."""
    if t.args[0].op.endswith("_space"):
        return countable.settled(ctx, t)
    both = _both(ctx, *t.args)
    return both[1] if both else None


def _settled(ctx: Context, p: Term) -> Theorem | None:
    return truth.prove(Ground(ctx, lambda goal: ctx.prove(goal, 1)), p)


def at_each_outcome(ground: Ground, p: Term) -> Theorem | None:
    """A statement about every w, where w only selects the entries of tables "if w ≤ 1 then … else if w ≤ 2 …"."""
    if p.args[0].sort[0] != REAL:
        return None
    w = ground.ctx.fresh("w", p)
    found = _by_entries(ground, p.args[0](w))
    return found and rules.generalize(w, found)


def _by_entries(ground: Ground, body: Term) -> Theorem | None:
    """One variable at a time, for a table with several indices."""
    if not body.free:
        return truth.prove(ground, body)
    if body.op == "implies" and body.args[0].op == "integer":
        found = _by_entries(ground, body.args[1])
        return found and rules.discharge(body.args[0], found)
    tables = [t for t in subterms(body) if t.op == "ite" and t.args[0].op == "le" and not t.loose]
    tables = [t for t in tables if t.args[0].args[0].op == "var" and t.args[0].args[1].op == "num"]
    if not tables:  # only then, since a range that is left closed can be gone through by evaluation
        return at_each_outcome(ground, body) if body.op == "forall" else None
    w = tables[0].args[0].args[0]
    tables = [t for t in tables if t.args[0].args[0] is w]
    cuts = sorted({t.args[0].args[1] for t in tables}, key=lambda cut: cut.value)
    result = None
    for place in reversed(range(len(cuts) + 1)):
        below = [rules.assume(w <= cut) for cut in cuts[place : place + 1]]
        above = [rules.assume(cut < w) for cut in cuts[max(place - 1, 0) : place]]
        entries = [_entry(t, below, above) for t in tables]
        plain = replace(body, {lhs(entry): rhs(entry) for entry in entries})
        found = None if w in plain.free else _by_entries(ground, plain)
        if found is None:
            return None
        here = transport(body, found, *map(symmetric, entries))
        result = here if result is None else cases(use("le_or_lt", x=w, y=cuts[place]), here, result)
    return result


def _entry(table: Term, below: list[Theorem], above: list[Theorem]) -> Theorem:
    """The table's entry, where w is at most one number and above another."""
    condition, x, y = table.args
    if below and rhs(below[0]).value <= condition.args[1].value:
        step = use("ite_true", combine(condition, below[0]), x=x, y=y)
    else:
        step = use("ite_false", ruled_out(condition, above[0]), x=x, y=y)
    rest = rhs(step)
    goes_on = rest.op == "ite" and rest.args[0].op == "le" and rest.args[0].args[0] is condition.args[0]
    return chain(step, _entry(rest, below, above)) if goes_on else step


def _outcomes(space: Term) -> list[Term]:
    return [space.args[0]] if space.op == "point_mass" else [w for part in space.args[1:] for w in _outcomes(part)]


def _firsts(ctx: Context, space: Term, *functions: Term) -> dict[Term, Term]:
    """For each outcome, the first at which the functions have the same values."""
    ground, seen = Ground(ctx, ctx.quick), dict[tuple[Term, ...], Term]()
    return {w: seen.setdefault(tuple([rhs(ground.value(f(w))) for f in functions]), w) for w in _outcomes(space)}


def _independent(ctx: Context, goal: Term) -> Theorem | None:
    space, f, g = goal.args
    rule = use("independent_intro", S=space, f=f, g=g)
    pair = ctx.fresh("F", goal, sort=MATRIX)
    body = lhs(rule).args[0](pair)
    given = [rules.assume(body.args[0]), rules.assume(body.args[1].args[0])]
    same = []
    for known, source in zip(given, (f, g), strict=True):
        for w, first in _firsts(ctx, space, source).items():
            if w is not first and (found := _settled(ctx, eq(source(w), source(first)))):
                same.append(use("determined_elim", known, found, x=w, y=first))
    found = ctx.only(same).prove(body.args[1].args[1], 0)
    return found and detach(rule, close(found, [pair], [known.statement for known in given]))


def _mutually_independent(ctx: Context, goal: Term) -> Theorem | None:
    space, table, low, high = goal.args
    if empty := ctx.quick(high < low):
        return use("family_empty", empty, S=space, F=table)
    ends = [constant(polynomial(end)) for end in (low, high)]
    if ends[0] is None or ends[1] is None:
        return None
    before, members = num(ends[1] - 1), [table(k) for k in range(int(ends[0].ceil()), int(ends[1].floor()))]
    firsts = _firsts(ctx, space, *members)
    code = firsts[list(firsts)[-1]]
    for w in reversed(list(firsts)[:-1]):
        code = make("ite", w >= W, firsts[w], code)
    found = use("family_step", S=space, F=table, a=low, b=before, c=high, g=function(code))
    return _discharged(ctx, found, goal)


def _discharged(ctx: Context, rule: Theorem, goal: Term) -> Theorem | None:
    while rule.statement is not goal:
        premise = rule.statement.args[0]
        of_functions = premise.op == "forall" and premise.args[0].sort[0] != REAL
        found = ctx.prove(premise, 0) if of_functions else _settled(ctx, premise)
        if found is None:
            return None
        rule = detach(rule, found)
    return rule


def by_construction(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Statements about the random variables of a witness."""
    if goal.free:
        return None
    if goal.op == "determined":  # the second function maps each outcome to one that is as good for the first
        return _discharged(ctx, use("determined_intro", f=goal.args[0], g=goal.args[1], h=goal.args[0]), goal)
    if goal.args[0].op.endswith("_space"):
        return (law := countable.law_of(ctx, goal.args[0])) and (law if law.statement is goal else None)
    if goal.args[0].op not in ("mixture", "point_mass"):
        return None
    if goal.op in ("independent", "mutually_independent"):
        return (_independent if goal.op == "independent" else _mutually_independent)(ctx, goal)
    if goal.op == "same_law":
        return _discharged(ctx, use("same_law_intro", **dict(zip("Sfg", goal.args, strict=True))), goal)
    rule = introduction(goal)
    return rule and _discharged(ctx, rule, goal)


def introduction(goal: Term) -> Theorem | None:
    """The fact that concludes a law with finitely many values."""
    names = {"bernoulli_law": "Sfp", "rademacher_law": "Sf", "binomial_law": "Sfnp"}.get(goal.op)
    return use(goal.op.replace("law", "intro"), **dict(zip(names, goal.args, strict=True))) if names else None
