"""Where a term counts as defined, and what a claim asks for."""

import pytest

from symlt.kernel.meaning import defined, is_integer, sequent
from symlt.terms.claim import Claim
from symlt.terms.parser import parse
from symlt.terms.term import var

N = var("n", integer=True)


def p(text):
    return parse(text, {"n": N})


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("exp(x)*sin(x)/2 + x**0 + 2**x + log(2) + sqrt(0)", "True"),
        ("x/x", "x != 0"),
        ("x/0", "0 != 0"),
        ("0*log(x)", "0 < x"),
        ("log(0)", "0 < 0"),
        ("sqrt(x)**2", "0 <= x"),
        ("1/log(x)", "0 < x and log(x) != 0"),
        ("tan(x)", "cos(x) != 0"),
        ("x**-2", "x != 0"),
        ("x**(1/3)", "0 <= x"),
        ("x**(-1/2)", "0 < x"),
        ("x**n", "x != 0 or 0 <= n"),
        ("x**y", "0 < x or (0 <= x and 0 < y)"),
        ("x**(n/2)", "0 < x or (0 <= x and 0 < n/2)"),
        ("factorial(n)", "0 <= n"),
        ("factorial(x)", "And(integer(x), 0 <= x)"),
        ("binomial(n, x)", "And(integer(x), 0 <= n)"),
        ("gamma(x)", "0 < x or not integer(x)"),
        ("Piecewise((log(x), x > 1), (1/x, True))", "And(1 < x -> 0 < x, not 1 < x -> x != 0)"),
        ("Piecewise((1, x > 1))", "not 1 < x -> 0 != 0"),
        ("x > 1 -> log(x) > 0", "1 < x -> 0 < x"),
        ("x == 0 or 1/x > 0", "x != 0"),
        ("Sum(1/k, (k, 1, n))", "ForAll(k, integer(k) -> 1 <= k -> k <= n -> k != 0)"),
        ("Sum(k, (k, 1, x))", "integer(x)"),
        ("Maximum(k, (k, 1, n))", "1 <= n"),
        ("Sum(k, (k, 1, oo))", "summable(Lambda(k, k), 1)"),
        ("ForAll(t, 1/t > 0)", "ForAll(t, t != 0)"),
        ("Exists(t, t > 0 and 1/t > 0)", "ForAll(t, t > 0 -> t != 0)"),
        ("Derivative(Abs(x), x)", "has_derivative(Lambda(t, Abs(t)), x, Derivative(Abs(x), x))"),
        (
            "Limit(1/t, t, 0)",
            "And(near(Lambda(t, t != 0), finite(0)), tends(Lambda(t, 1/t), finite(0), finite(Limit(1/t, t, 0))))",
        ),
        ("Integral(t, (t, 0, 1))", "has_integral(Lambda(t, t), finite(0), finite(1), Integral(t, (t, 0, 1)))"),
    ],
)
def test_defined(text, condition):
    assert defined(p(text)) is p(condition)


@pytest.mark.parametrize("text", ["n**2 - 3*n", "floor(x)", "Abs(n)", "Sum(k*n, (k, 1, n))", "binomial(n, 2)"])
def test_integer_by_sort(text):
    assert is_integer(p(text))


@pytest.mark.parametrize("text", ["n/1", "n**-1", "2**n", "x - x", "Max(n, 1/2)", "Piecewise((n, x > 0), (x, True))"])
def test_not_integer_by_sort(text):
    assert not is_integer(p(text))


def test_assumptions_bring_their_definedness_and_the_goal_must_prove_its_own():
    stated = sequent(Claim(p("x/n > 0"), (p("log(x) > n"),)))
    assert stated.variables == (N, p("x"))
    assert stated.hypotheses == (p("integer(n)"), p("0 < x and n < log(x)"))
    assert stated.conclusion is p("n != 0 and 0 < x/n")
