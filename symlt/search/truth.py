"""Closed propositions, proved or disproved by their logic. Ball arithmetic says which part to work on."""

from collections.abc import Callable
from functools import partial

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import load
from symlt.search.ground import Ground, guess
from symlt.search.logic import absurd, cases, close, combine, conjoin, detach, lhs, rhs, split, transport, use
from symlt.search.order import next_integer, opposite
from symlt.terms.build import FALSE, TRUE, eq, integer, negation
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, lam, make

MAX_CASES = 400  # integers in a range that is checked one by one
_FIRST_TRY = 3_000  # work for a bounded statement as a whole, before its cases are counted through


def decide(ground: Ground, p: Term) -> Theorem | None:
    """p, or its negation."""
    if guess(p) is True:
        return prove(ground, p) or disprove(ground, p)
    return disprove(ground, p) or prove(ground, p)


def _likeliest(parts: tuple[Term, ...], wanted: bool) -> list[int]:
    """The places of the parts that may have the wanted truth value, the surest first."""
    guesses = [guess(part) for part in parts]
    places = sorted(range(len(parts)), key=lambda i: guesses[i] is not wanted)
    return [i for i in places if guesses[i] is not (not wanted)] or places


def prove(ground: Ground, p: Term) -> Theorem | None:
    if p.op in ("le", "lt", "eq"):
        return ground.compare(p)
    if p is TRUE or p is FALSE:
        return use("true_intro") if p is TRUE else None
    if p.op == "integer":
        found = ground.integrality(p.args[0])
        return found if found and found.statement is p else None
    if p.op == "and":
        left = prove(ground, p.args[0])
        right = left and prove(ground, p.args[1])
        return conjoin(left, right) if left and right else None
    if p.op == "or":
        for i in _likeliest(p.args, True):
            if found := prove(ground, p.args[i]):
                return use(("or_left", "or_right")[i], found, P=p.args[0], Q=p.args[1])
        return None
    if p.op == "implies":
        premise, conclusion = p.args
        if (conclusion is FALSE or guess(premise) is not True) and (found := disprove(ground, premise)):
            return rules.discharge(premise, absurd(conclusion, detach(found, rules.assume(premise))))
        found = prove(ground, conclusion)
        return found and rules.discharge(premise, found)
    if p.op == "exists" and (found := _example(ground, p)):
        return found
    if p.op == "forall":
        found = load("probability.finite:at_each_outcome")(ground, p) if "ite" in operators(p) else None
        if isinstance(found, Theorem):
            return found
        return ground.ctx.search.within(_FIRST_TRY, lambda: ground.ctx.prove(p, 0)) or _each(ground, p) or ground.ask(p)
    return ground.ask(p)


def disprove(ground: Ground, p: Term) -> Theorem | None:
    """not p"""
    if p.op == "eq":
        return ground.unequal(p)
    if p.op == "integer":
        found = ground.integrality(p.args[0])
        return found if found and found.statement is not p else None
    if "exists" in operators(p):
        exhaust: Callable[[], Theorem | None] = partial(load("tableau:by_exhausting"), ground.ctx, negation(p), 0)
        if found := ground.ctx.search.within(_FIRST_TRY, exhaust):
            return found
    contradiction = _contradict(ground, p)
    if contradiction is None:
        return None if p.op in ("le", "lt", "and", "or", "implies", "true") else ground.ask(negation(p))
    return rules.discharge(p, contradiction)


def _contradict(ground: Ground, p: Term) -> Theorem | None:
    """p ⊢ False"""
    given = rules.assume(p)
    if p is FALSE:
        return given
    if p.op in ("le", "lt"):
        return (found := ground.compare(opposite(p))) and combine(FALSE, found, given)
    if p.op == "and":
        for i in _likeliest(p.args, False):
            if found := disprove(ground, p.args[i]):
                return detach(found, use(("and_left", "and_right")[i], given))
    elif p.op == "or":
        left = disprove(ground, p.args[0])
        right = left and disprove(ground, p.args[1])
        return use("or_elim", given, left, right) if left and right else None
    elif p.op == "implies":
        premise = prove(ground, p.args[0])
        denial = premise and disprove(ground, p.args[1])
        return detach(denial, detach(given, premise)) if premise and denial else None
    elif p.op == "forall":
        for value in load("refute:instances")(p):
            if found := disprove(ground, p.args[0](value)):
                return detach(found, rules.specialize(given, value))
    elif p.op == "exists" and (never := prove(ground, _never(p))):
        return use("exists_elim", given, never, A=p.args[0], P=FALSE)
    return None


def _never(p: Term) -> Term:
    """∀x. not A(x), for ∃x. A(x)"""
    x = fresh("x", p, sort=p.args[0].sort[0])
    return make("forall", lam(x, negation(p.args[0](x))))


def _example(ground: Ground, p: Term) -> Theorem | None:
    for value in load("refute:instances")(_never(p)):
        if found := prove(ground, p.args[0](value)):
            return use("exists_intro", found, A=p.args[0], x=value)
    return None


def _each(ground: Ground, p: Term) -> Theorem | None:
    """A statement about the integers between two closed bounds, one integer at a time."""
    if p.args[0].sort[0] != REAL:
        return None
    k = ground.ctx.fresh("k", p)
    guards: list[Term] = []
    rest = p.args[0](k)
    while rest.op == "implies":
        guards, rest = [*guards, rest.args[0]], rest.args[1]
    known = [part for guard in guards for part in split(rules.assume(guard))]
    bounds = [t for t in known if t.statement.op in ("le", "lt") and k in t.statement.args]
    low = next((t for t in bounds if not lhs(t).free), None)
    high = next((t for t in bounds if not rhs(t).free), None)
    whole = next((t for t in known if t.statement is integer(k)), None)
    if not (whole and low and high):
        return None
    start, stop = ground.value(lhs(low)), ground.value(rhs(high))
    if not rhs(start).op == rhs(stop).op == "num" or rhs(stop).value - rhs(start).value > MAX_CASES:
        return None
    first, last = int(rhs(start).value.ceil()), int(rhs(stop).value.floor())
    # Going down from the top: n − 1 < k gives the rest, since k is n or else n < k.
    top = max(last, first - 1)
    beyond = next_integer(whole, rules.assume(k > top))
    found = absurd(rest, combine(FALSE, beyond, high, (-1, stop)))
    for n in range(top, first - 1, -1):
        instance = prove(ground, p.args[0](n))
        if instance is None:
            return None
        here = transport(p.args[0](k), instance, rules.assume(eq(n, k)))
        at_least = next_integer(whole, rules.assume(k > n - 1))
        either = use("le_cases", combine(k >= n, at_least))
        found = cases(either, found, detach(here, *map(rules.assume, guards)))
    found = detach(rules.discharge(k > first - 1, found), combine(k > first - 1, low, (1, start)))
    return rules.generalize(k, close(found, (), guards))
