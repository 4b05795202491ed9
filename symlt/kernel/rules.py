"""The inference rules. Each docstring is the rule; hypotheses of the premises carry over unless it says otherwise."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from flint import fmpq, fmpz

from symlt.kernel.facts import base_fact
from symlt.kernel.interval import enclosure
from symlt.kernel.polynomial import Polynomial, add_to, constant, difference, multiply, polynomial
from symlt.kernel.theorem import Theorem, require
from symlt.terms.build import FALSE, eq, implies
from symlt.terms.sorts import PROP, REAL
from symlt.terms.term import Term, lam, make, rewritten

MAX_PRECISION = 20_000
MAX_FACTORIAL = 20_000
_NONE: frozenset[Term] = frozenset()
_ZERO = fmpq(0)


def _conclude(statement: Term, premises: tuple[Theorem, ...], rule: str, *arguments: Any) -> Theorem:
    require(statement.sort == PROP and not statement.loose, "a theorem states a proposition")
    hypotheses = _NONE
    for premise in premises:
        if not premise.hypotheses <= hypotheses:
            hypotheses = hypotheses | premise.hypotheses if hypotheses else premise.hypotheses
    theorem = object.__new__(Theorem)
    theorem.hypotheses, theorem.statement, theorem.rule, theorem.arguments = hypotheses, statement, rule, arguments
    return theorem


def assume(p: Term) -> Theorem:
    """p ⊢ p"""
    theorem = _conclude(p, (), "assume", p)
    theorem.hypotheses = frozenset([p])
    return theorem


def discharge(p: Term, premise: Theorem) -> Theorem:
    """From Γ ⊢ q: Γ − {p} ⊢ p → q."""
    theorem = _conclude(implies(p, premise.statement), (), "discharge", p, premise)
    theorem.hypotheses = premise.hypotheses - {p}
    return theorem


def _detach(statement: Term, premises: tuple[Theorem, ...]) -> Term:
    for premise in premises:
        require(statement.op == "implies" and statement.args[0] is premise.statement, "the premise does not match")
        statement = statement.args[1]
    return statement


def detach(implication: Theorem, premises: tuple[Theorem, ...]) -> Theorem:
    """From p₁ → … → pₙ → q and each pᵢ: q."""
    require(type(premises) is tuple, "the premises are not a tuple")  # an iterator would lose their hypotheses
    statement = _detach(implication.statement, premises)
    return _conclude(statement, (implication, *premises), "detach", implication, premises)


def generalize(x: Term, premise: Theorem) -> Theorem:
    """From Γ ⊢ p(x), with x not free in Γ: ∀x. p(x)."""
    require(not any(x in p.free for p in premise.hypotheses), "the variable occurs in a hypothesis")
    return _conclude(make("forall", lam(x, premise.statement)), (premise,), "generalize", x, premise)


def specialize(premise: Theorem, value: Term) -> Theorem:
    """From ∀x. p(x): p(value)."""
    require(premise.statement.op == "forall" and not value.loose, "the premise is not universal")
    return _conclude(premise.statement.args[0](value), (premise,), "specialize", premise, value)


@cache
def _layout(name: str, count: int) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """A fact's variables; and its first `count` antecedents, followed by what is left."""
    variables, formula = base_fact(name)
    parts = []
    for _ in range(count):
        require(formula.op == "implies", "the fact has fewer premises")
        parts.append(formula.args[0])
        formula = formula.args[1]
    return variables, (*parts, formula)


def fact(name: str, values: tuple[Term, ...], premises: tuple[Theorem, ...]) -> Theorem:
    """A base fact with `values` for its variables, and `premises` detached."""
    variables, parts = _layout(name, len(premises))
    require(len(values) == len(variables), "each variable of the fact needs a value")
    substitution = {}
    for place, value in enumerate(values):
        require(value.sort == variables[place].sort and not value.loose, "a value does not fit its variable")
        substitution[variables[place]] = value
    for place, premise in enumerate(premises):
        require(rewritten(parts[place], substitution) is premise.statement, "the premise does not match")
    return _conclude(rewritten(parts[-1], substitution), premises, "fact", name, values, premises)


def _compare(a: Term, b: Term, alike: set[tuple[Term, ...]]) -> None:
    if a is not b and (a, b) not in alike:
        require(a.op == b.op and a.sort == b.sort and a.args, "the terms differ elsewhere")
        for place, part in enumerate(a.args):
            _compare(part, b.args[place], alike)
        alike.add((a, b))


def congruence(left: Term, right: Term, equations: tuple[Theorem, ...]) -> Theorem:
    """From each aᵢ = bᵢ, where `right` is `left` with some aᵢ replaced by bᵢ: left = right, or left → right."""
    require(all(equation.statement.op == "eq" for equation in equations), "a premise is not an equation")
    alike = {equation.statement.args for equation in equations}

    _compare(left, right, alike)
    statement = eq(left, right) if left.sort == REAL else implies(left, right)
    return _conclude(statement, equations, "congruence", left, right, equations)


def linear(goal: Term, weights: tuple[Term, ...], premises: tuple[Theorem, ...]) -> Theorem:
    """From each aᵢ ~ bᵢ, where b − a = Σ wᵢ·(bᵢ − aᵢ) + c as polynomials: a ~ b.

    The weight of an inequality is a positive number, and that of an equation any term. The constant c is ≥ 0.
    An equation needs equations alone and c = 0; a strict goal needs c > 0 or a strict premise. False is 0 < 0.
    """
    require(len(weights) == len(premises), "each premise needs a weight")
    require(goal.op in ("le", "lt", "eq", "false"), "the goal is not a comparison")
    rest: Polynomial = {} if goal is FALSE else dict(difference(goal))
    strict = False
    for place, premise in enumerate(premises):
        weight, known = weights[place], premise.statement
        if known.op == "eq":
            require(weight.sort == REAL and not weight.loose, "a weight is a real term")
        else:
            require(known.op in ("le", "lt") and goal.op != "eq", "the premise cannot serve this goal")
            require(weight.op == "num" and weight.value > _ZERO, "an inequality needs a positive number for its weight")
            strict = strict or known.op == "lt"
        if weight.op == "num":
            add_to(rest, difference(known), -weight.value)
        else:
            add_to(rest, multiply(polynomial(weight), difference(known)), -1)
    c = constant(rest)
    require(c is not None and (not c or (goal.op != "eq" and c > _ZERO)), "the combination does not give the goal")
    require(goal.op in ("le", "eq") or strict or c, "nothing makes the goal strict")
    return _conclude(goal, premises, "linear", goal, weights, premises)


def enclose(goal: Term, bounds: tuple[Theorem, ...], precision: int) -> Theorem:
    """From pairs l ≤ t, t ≤ h with numbers l and h, where interval arithmetic gives b − a > 0: a < b, or a ≤ b."""
    require(goal.op in ("lt", "le") and 2 <= precision <= MAX_PRECISION, "the goal is not an inequality")
    require(len(bounds) % 2 == 0 and all(bound.statement.op == "le" for bound in bounds), "bounds come in pairs")
    box: dict[Term, tuple[fmpq, fmpq]] = {}
    for lower, upper in zip(bounds[::2], bounds[1::2], strict=True):
        (low, t), (same, high) = lower.statement.args, upper.statement.args
        require(t is same and low.op == high.op == "num", "a pair bounds one term by numbers")
        box[t] = low.value, high.value
    gap = enclosure(goal.args[1] - goal.args[0], box, precision)
    require(gap is not None and gap[0] > 0, "the enclosure does not decide the goal")
    return _conclude(goal, bounds, "enclose", goal, bounds, precision)


def _whole(t: Term) -> bool:
    return t.op == "num" and t.value.q == 1


def literal(goal: Term) -> Theorem:
    """For numerals: integer(n), n! = m and binomial(n, k) = m."""
    if goal.op == "integer":
        require(_whole(goal.args[0]), "the term is not a whole number")
    else:
        require(goal.op == "eq" and goal.args[0].op in ("factorial", "binomial"), "the goal is not a count")
        count, result = goal.args
        require(all(_whole(t) and 0 <= t.value <= MAX_FACTORIAL for t in count.args), "the arguments are not numerals")
        sizes = [int(t.value) for t in count.args]
        value = fmpz(math.factorial(*sizes) if count.op == "factorial" else math.comb(*sizes))
        require(result.op == "num" and result.value == value, "the count is wrong")
    return _conclude(goal, (), "literal", goal)


RULES: dict[str, Callable[..., Theorem]] = {
    rule.__name__: rule
    for rule in (assume, discharge, detach, generalize, specialize, fact, congruence, linear, enclose, literal)
}
