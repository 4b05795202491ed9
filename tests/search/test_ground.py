"""Closed propositions: each true one is proved, and its negation is not."""

import pytest

from symlt.search import goals
from symlt.search.refute import settle
from symlt.terms.build import negation
from symlt.terms.parser import parse
from symlt.terms.term import var

TRUE = [
    "1/3 + 1/6 == 1/2",
    "(2/3)**(-2) == 9/4",
    "0**0 == 1 and 0**(1/2) == 0",
    "sqrt(49/4) == 7/2",
    "8**(1/3) == 2",
    "log(1024, 2) == 10",
    "floor(100*pi) == 314 and ceiling(-7/2) == -3",
    "floor(log(1000, 10)) == 3",
    "Abs(3 - pi) == pi - 3",
    "Max(E, 2.7) == E and Min(1/3, 0.3) == 0.3",
    "Piecewise((1, pi < 3), (2, True)) == 2",
    "factorial(20) == 2432902008176640000 and binomial(10, 3) == 120",
    "(1 + 1/10**9)**(10**9) < E",
    "(-1)**(10**9 + 1) == -1",
    "(-3)**(10**6 + 1) < 0",
    "exp(pi*sqrt(163)) != 262537412640768744",
    "1 + 10**(-500) < exp(10**(-500))",
    "1 - 10**(-100) < tanh(200)",
    "sinh(1) < cosh(1) and tan(1) > 1.5",
    "integer(6/3) and not integer(sqrt(2)) and not integer(-1/2)",
    "14.3927 < Sum(1/k, (k, 1, 10**6)) < 14.3928",
    "Sum(sqrt(k), (k, 1, 10**4)) > 666716",
    "pi < 3 or pi < 4",
    "Implies(pi < 3, 1 < 0)",
    "ForAll(k, Implies(And(1 <= k, k <= 20), Abs(sin(k)) > 1/10))",
    "not ForAll(x, x**2 >= x)",
    "Exists(x, x**3 - 2*x > 100)",
    "not Exists(x, x**2 < 0)",
]


@pytest.mark.parametrize("source", TRUE)
def test_settled(source, monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)
    p = parse(source, {"k": var("k", integer=True)})
    theorem = settle(p)
    assert theorem.statement is p
    assert not theorem.hypotheses
    assert settle(negation(p), work=3_000) is None


@pytest.mark.parametrize("source", ["1/0 == 0", "log(-1) < 1", "exp(exp(exp(100))) < 1", "floor(exp(10**6)) == 0"])
def test_what_cannot_be_evaluated_is_left(source):
    assert settle(parse(source), work=3_000) is None
