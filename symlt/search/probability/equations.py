"""The context in which expectations are worked out, and the equations about expectations that it holds.

That context has no comparison of expectations, since putting one in normal form would lead back to the work in hand.
An equation is kept, solved for the most complicated expectation in it: `Var(X) == v` comes to rewrite E[X²] as
v + E[X]². A universal equation is solved under its quantifiers. Each is stored as `True -> equation`.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, scale, size, subtract, to_term
from symlt.search.context import Context, memo
from symlt.search.hypotheses import prepared
from symlt.search.logic import chain, combine, conjoin, detach, lhs, specialize, split, use
from symlt.search.probability.instances import informed, instantiate
from symlt.search.probability.outcomes import (
    W,
    body_of,
    expectations,
    function,
    identity,
    indices,
    is_about_outcome,
    is_random,
    opened,
)
from symlt.search.sums.ranges import RANGED
from symlt.terms.build import FALSE, ONE, TRUE, conjuncts, eq
from symlt.terms.random import over_outcomes
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, substitute, subterms, var

_LASTING = ("moment", "moments", "bounded", "instance")


def _is_solved(p: Term) -> bool:
    return p.op == "implies" and p.args[0] is TRUE


def _is_equation(p: Term) -> bool:
    if "expect" not in operators(p) or is_random(p) or _is_solved(p):
        return False
    if p.op == "eq":
        return bool(expectations(p))
    return any(_is_equation(part) for part in conjuncts(opened(p)[2]) if part is not p)


def _is_instance(ctx: Context, fact: Theorem) -> bool:
    """Whether a fact is an instance, at indices, of a universal equation among the facts."""
    if "exp" in operators(fact.statement):
        return False
    while fact.rule != "assume" and fact.premises and (fact.rule != "fact" or len(fact.premises) == 1):
        fact = fact.premises[0]
        if fact.statement.op == "forall" and fact.statement in ctx.known and _is_equation(fact.statement):
            return True
    return False


@lru_cache(maxsize=4096)
def _is_burden(p: Term) -> bool:
    """Whether a fact concludes, among other things, an inequality about an expectation or a sum of variables."""
    if p.op in ("le", "lt"):
        present = operators(p)
        return not present.isdisjoint(RANGED) if is_random(p) else "expect" in present
    if p.op == "forall":
        sort = p.args[0].sort[0]
        return any(_is_burden(p.args[0](x)) for x in (var("·", sort), *[W] * over_outcomes(p, p.free)))
    return p.op in ("and", "implies") and any(map(_is_burden, p.args if p.op == "and" else p.args[1:]))


def _lightened(fact: Theorem) -> Theorem | None:
    """The fact without such inequalities. They would be put in normal form at every index, and are seldom of use."""
    p = fact.statement
    if not _is_burden(p):
        return fact
    if p.op == "and":
        parts = [found for part in split(fact) if (found := _lightened(part))]
        return conjoin(*parts) if parts else None
    if p.op == "implies":
        return (found := _lightened(detach(fact, rules.assume(p.args[0])))) and rules.discharge(p.args[0], found)
    if p.op == "forall":
        x = fresh("x·", p, *fact.hypotheses, sort=p.args[0].sort[0])
        if x.sort == REAL and not (_is_burden(p.args[0](x)) or is_random(p) or is_about_outcome(fact)):
            x = W  # the inequality shows only at an outcome
        return (found := _lightened(specialize(fact, x))) and rules.generalize(x, found)
    return None


def _kept(ctx: Context, fact: Theorem) -> Theorem | None:
    if is_about_outcome(fact) or (_is_equation(fact.statement) and _is_instance(ctx, fact)):
        return None
    return memo(ctx.search.shared, ("lightened", fact), lambda: _lightened(fact))


def _key(facts: list[Theorem]) -> tuple[object, ...]:
    return tuple([(fact.statement, fact.hypotheses) for fact in facts])


def _core(ctx: Context) -> Context:
    return memo(ctx.passing, "core", lambda: _shared_core(ctx))


def _shared_core(ctx: Context) -> Context:
    """Contexts that keep the same facts have one core. A new one extends the longest that has its first facts."""
    cores: dict[tuple[object, ...], Context] = ctx.search.shared.setdefault("cores", {})
    facts = [kept for fact in ctx.facts if (kept := _kept(ctx, fact))]
    key = _key(facts)
    if key not in cores:
        count = max((len(other) for other in cores if other == key[: len(other)]), default=0)
        core = _extended(cores[key[:count]] if count else ctx.only(()), facts[count:])
        cores[key] = cores[_key(core.facts)] = core
    return cores[key]


def _extended(core: Context, facts: list[Theorem]) -> Context:
    cores = core.search.shared["cores"]
    core = core.knowing(*[fact for fact in facts if fact.statement.op != "eq" or not _is_equation(fact.statement)])
    cores[_key(core.facts)] = core
    waiting = [fact for fact in facts if _is_equation(fact.statement)]
    for fact in sorted(waiting, key=lambda fact: max(size(t) for t in subterms(fact.statement) if t.op == "expect")):
        if found := [rules.discharge(TRUE, solution) for solution in _solutions(core, fact)]:
            core = cores[_key([*core.facts, *found])] = core.knowing(*found)
            core.lasting = {place: t for place, t in core.lasting.items() if _is_unaffected(place)}
    return core


def _is_unaffected(place: object) -> bool:
    """Whether something that was worked out stays as it is when an equation is added."""
    return place == "instantiated" or (isinstance(place, tuple) and place[0] in _LASTING)


def focused(ctx: Context, *terms: Term) -> Context:
    """The context for working out the expectations of these random variables."""
    return _core(informed(_core(ctx), *terms))


def _solutions(ctx: Context, fact: Theorem) -> Iterator[Theorem]:
    p = fact.statement
    if p.op == "forall":
        x = ctx.fresh("i·", p, sort=p.args[0].sort[0])
        for found in _solutions(ctx, specialize(fact, x)):
            yield rules.generalize(x, found) if x in found.statement.free else found
    elif p.op == "implies" and p.args[1] is not FALSE:
        for found in _solutions(ctx.assuming(p.args[0]), detach(fact, rules.assume(p.args[0]))):
            yield rules.discharge(p.args[0], found)
    elif p.op == "and":
        for part in split(fact):
            for found in _solutions(ctx, part) if _is_equation(part.statement) else ():
                yield found
                ctx = ctx.only([*ctx.facts, rules.discharge(TRUE, found)])
    elif p.op == "eq":
        forms = prepared(ctx, fact)
        yield from [one for row in (forms.normal, forms.core) if (one := _solve(row.theorem))][:1]


def _solve(equation: Theorem) -> Theorem | None:
    gap = difference(equation.statement)
    present = expectations(*atoms(gap))
    if not present or equation.statement.op != "eq":
        return None
    top = max(present, key=lambda atom: (size(atom), atom.order))
    if (top,) not in gap:
        return None
    rest = to_term(subtract({(top,): ONE.value}, scale(gap, 1 / gap[top,])))
    return None if top in expectations(rest) else combine(eq(top, rest), (-1 / gap[top,], equation))


def solved(ctx: Context) -> list[Theorem]:
    return [detach(fact, use("true_intro")) for fact in _core(ctx).facts if _is_solved(fact.statement)]


def value(ctx: Context, atom: Term) -> Theorem | None:
    """What the equations say of an expectation in normal form."""
    for theorem in solved(ctx):
        holes, _, conclusion = opened(theorem.statement)
        if conclusion.op != "eq" or conclusion.args[0].op != "expect" or conclusion.args[0].free - {*holes, *atom.free}:
            continue
        for values in permutations(indices(body_of(atom)), len(holes)):
            if any(hole.sort != i.sort for hole, i in zip(holes, values, strict=True)):
                continue
            pattern = substitute(conclusion.args[0], dict(zip(holes, values, strict=True)))
            x, y = body_of(atom), body_of(pattern)
            same = pattern.args[0] is atom.args[0] and not difference(eq(x, y))
            if same and (found := instantiate(ctx, theorem, dict(enumerate(values)))) and found.statement.op == "eq":
                if lhs(found) is atom:
                    return found
                return chain(use("expect_equal", identity(x, y), S=atom.args[0], f=function(x), g=function(y)), found)
    return None
