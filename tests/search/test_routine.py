"""Routine arithmetic: bounds, signs and rational identities, with no search."""

import pytest

from symlt.kernel import rules
from symlt.search.context import Context, Search
from symlt.search.identities import by_clearing
from symlt.search.rows import Row, combination
from symlt.search.signs import sign_of
from symlt.terms.parser import parse


def knowing(*facts):
    return Context(Search(10_000)).assuming(*map(parse, facts))


@pytest.mark.parametrize(
    ("goal", "facts", "follows"),
    [
        ("x + 2*y <= 7", ["x <= 3", "x <= 1", "2*y <= 6"], True),
        ("x + 2*y < 7", ["x <= 1", "y <= 3"], False),
        ("x + 2*y < 7", ["x <= 1", "x < 1", "y <= 3"], True),
        ("x <= y", ["x <= 1", "y <= 3"], False),
        ("x <= z", ["x <= y", "y <= z", "z <= w"], True),
        ("y < 0", ["x <= 1", "x > 1"], True),
        ("y < 0", ["x <= 1", "x >= 1"], False),
        ("x + y == 3", ["x == 1", "y == 2*x"], True),
    ],
)
def test_linear_consequences(goal, facts, follows):
    found = combination(parse(goal), [Row.of(rules.assume(parse(fact))) for fact in facts], lambda _: None)
    assert found.statement is parse(goal) if follows else found is None


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("x*y", "0 < -(x*y)"), ("z**2*x", "0 <= z**2*x"), ("log(x)", "0 < log(x)"), ("1/y", "0 < -(1/y)"),
        ("log(-y)", "0 <= -log(-y)"), ("sqrt(x) + x**z - y", "0 < sqrt(x) + x**z - y"), ("x + y", "0 < x + y"),
    ],
)  # fmt: skip
def test_a_sign_is_proved_when_it_is_wanted(source, shown):
    found = sign_of(knowing("x > 1", "-1 <= y < 0"), parse(source))
    assert found.of(parse(source)).statement is parse(shown)


@pytest.mark.parametrize(
    ("goal", "facts", "holds"),
    [
        ("1/(1/a + 1/b) == a*b/(a + b)", ["a > 0", "b > 0"], True),
        ("k**2*(a + 1) == k*a", ["a > 0", "k == a/(a + 1)"], True),
        ("1/(1 - k) == a + 1", ["a > 0", "k == a/(a + 1)"], True),
        ("1/(1/a + 1/b) == a*b/(a + 2*b)", ["a > 0", "b > 0"], False),
        ("a/a == 1", [], False),
        ("a/a == 2", ["a > 0"], False),
    ],
)
def test_rational_identities(goal, facts, holds):
    found = by_clearing(knowing(*facts), parse(goal))
    assert found.statement is parse(goal) if holds else found is None


def test_a_variable_escapes_only_where_no_fact_bars_it():
    ctx = knowing("x >= 0", "y**2 <= 4")
    assert ctx.escapes(parse("x <= y")) and ctx.escapes(parse("z >= 0"))
    assert not any(ctx.escapes(parse(goal)) for goal in ("x >= y", "y <= 2", "z <= exp(z)"))
