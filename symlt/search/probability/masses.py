"""Expectations of a variable whose law is given as a table: P(X = a) for a few numbers a, adding up to 1."""

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, tidy
from symlt.search.context import Context
from symlt.search.logic import cases, combine, lhs, rhs, symmetric, transport, use
from symlt.search.normal import equal
from symlt.search.probability import equations
from symlt.search.probability.expectation import spread
from symlt.search.probability.laws import slope
from symlt.search.probability.outcomes import always, body_of, is_indicator, is_random, mean
from symlt.search.probability.scalars import as_scalars
from symlt.terms.build import ONE, ZERO, conjunction, eq, implies, indicator, ne
from symlt.terms.term import Term, num, replace, subterms


def _values(ctx: Context, x: Term) -> list[Term]:
    """The numbers at which the probability of x is known."""
    bodies = [body_of(lhs(found)) for found in equations.solved(ctx) if found.statement.op == "eq"]
    lines = [slope(t.args[0].args[1], x) for t in bodies if is_indicator(t) and t.args[0].op == "eq"]
    return [a for line in lines if line and (a := tidy(-line[1] / line[0])).op == "num"]


def _at_each(ctx: Context, x: Term, values: list[Term], goal: Term) -> Theorem | None:
    """By whether x is each value in turn, or none of them."""

    def given(*equations: Theorem) -> Theorem | None:
        found = as_scalars(ctx, replace(goal, {lhs(e): rhs(e) for e in equations}), 0)
        return found and transport(goal, found, *map(symmetric, equations))

    result = given(*(use("ite_false", rules.assume(ne(x, a)), x=1, y=0) for a in values))
    for a in values:
        here = result and given(rules.assume(eq(x, a)))
        result = cases(use("excluded_middle", P=eq(x, a)), here, result) if here and result else None
    return result


def value(ctx: Context, space: Term, monomial: Monomial) -> Theorem | None:
    """E[f(X)] = Σ f(a)·P(X = a), since the two differ only where X has none of the values."""
    t = monomial_term(monomial)
    x = next(s for s in subterms(t) if s.op == "app" and is_random(s))
    values = _values(ctx, x)
    terms = [(replace(t, {x: a}), indicator(eq(x, a))) for a in values]
    if len(values) < 2 or any(is_random(c) for c, _ in terms):
        return None
    rest = spread(ctx, space, [(ONE, ONE), *[(num(-1), mass) for _, mass in terms]])
    is_null = rest and equal(ctx, mean(space, rest.body), ZERO)
    gap = is_null and spread(ctx, space, [(ONE, t), *[(-c, mass) for c, mass in terms]])
    if not (rest and is_null and gap):
        return None
    goal = conjunction([rest.body >= 0, implies(eq(rest.body, 0), eq(gap.body, 0))])
    if (both := _at_each(ctx, x, values, goal)) is None:
        return None
    zero = use("expect_null", rest.integrable, gap.integrable, always(both), is_null)
    return combine(
        eq(mean(space, t), sum([c * mean(space, mass) for c, mass in terms], ZERO)), zero, (-1, gap.equation)
    )
