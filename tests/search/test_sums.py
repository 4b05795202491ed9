"""Sums, products, extremes, counts, series and induction: each method on claims that need it."""

import re

import pytest

import symlt
from symlt.search import goals
from symlt.search.prover import FULL, ROUTINE, find_proof
from symlt.terms.claim import Claim
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION, MATRIX
from symlt.terms.term import var

INTEGERS = "n m d k i j T"


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


def proved(line, effort=FULL):
    """A line is a claim, then its assumptions, with `;` between them. A letter that is applied is a sequence."""
    scope = {name: var(name, integer=True) for name in INTEGERS.split()}
    scope |= {name: var(name, MATRIX if name == "A" else FUNCTION) for name in re.findall(r"\b([a-zA])\(", line)}
    goal, *assumptions = (parse(part, scope) for part in line.split(";"))
    return find_proof(Claim(goal, tuple(assumptions)), effort=effort).proof is not None


def lines(text):
    return pytest.mark.parametrize("line", [line.strip() for line in text.strip().splitlines()])


@lines("""
    Sum((x(i) - Sum(x(j), (j, 1, n))/n)**2, (i, 1, n)) == Sum(x(i)**2, (i, 1, n)) - Sum(x(i), (i, 1, n))**2/n; n >= 1
    Sum(x(i)*Sum(A(i, j)*y(j), (j, 1, m)), (i, 1, n)) == Sum(y(j)*Sum(A(i, j)*x(i), (i, 1, n)), (j, 1, m))
    Sum(Indicator(i != j)*x(i)*x(j), (i, 1, n), (j, 1, n)) == Sum(x(i), (i, 1, n))**2 - Sum(x(i)**2, (i, 1, n))
    Sum(x(i + 1) - x(i), (i, 1, n)) == x(n + 1) - x(1); n >= 1
    Sum(x(n - i), (i, 0, n)) == Sum(x(i), (i, 0, n)); n >= 0
    Sum(x(i), (i, 1, n)) <= n*c; n >= 0; ForAll(i, x(i) <= c)
    Sum(p(i)*x(i), (i, 1, n)) <= c; n >= 1; ForAll(i, x(i) <= c and p(i) >= 0); Sum(p(i), (i, 1, n)) == 1
    x(j)**2 <= Sum(x(i)**2, (i, 1, n)); 1 <= j <= n
    Maximum(x(i) + y(i), (i, 1, n)) <= Maximum(x(i), (i, 1, n)) + Maximum(y(i), (i, 1, n)); n >= 1
    Product(exp(s*x(i)), (i, 1, n)) == exp(s*Sum(x(i), (i, 1, n))); n >= 1
    Sum(k**3, (k, 1, n)) == (n*(n + 1)/2)**2; n >= 0
    Sum(k, (k, 5, 1)) == 0
    factorial(n + 1) == n*(n + 1)*factorial(n - 1); n >= 1
""")
def test_routine_rules_need_no_search(line):
    assert proved(line, ROUTINE)


@lines("""
    Sum(k*2**k, (k, 1, n)) == (n - 1)*2**(n + 1) + 2; n >= 1
    Sum(1/(4*k**2 - 1), (k, 1, n)) < 1/2; n >= 1
    Sum(x**k*y**(n - k), (k, 0, n))*(x - y) == x**(n + 1) - y**(n + 1); n >= 0
    Sum(binomial(n, k)*(2*k - n)**2, (k, 0, n))/2**n == n; n >= 1
    Sum(binomial(n, k)**2, (k, 0, n)) == binomial(2*n, n); n >= 0
    Sum(binomial(m, i), (i, 0, d)) <= (E*m/d)**d; 1 <= d <= m
    k*binomial(n, k) == n*binomial(n - 1, k - 1); k >= 1; n >= 1
    binomial(2*n, k) <= binomial(2*n, n); n >= 0; k >= 0
    binomial(2*n, n) <= 4**n/sqrt(pi*n); n >= 1
    factorial(n) >= sqrt(2*pi*n)*(n/E)**n; n >= 1
    factorial(n) > 2**n; n >= 4
    Product(1 - 1/(2*k), (k, 1, n)) <= 1/sqrt(2*n + 1); n >= 1
    Product(1 + 1/k**2, (k, 1, n)) <= 4; n >= 1
    Product(1 - x(i), (i, 1, n)) >= 1 - Sum(x(i), (i, 1, n)); n >= 1; ForAll(i, 0 <= x(i) <= 1)
    Abs(sin(n*x)) <= n*Abs(sin(x)); n >= 0
    a(n) <= q**n*a(0) + c/(1 - q); n >= 0; 0 <= q < 1; c >= 0; ForAll(k, k >= 0 -> a(k + 1) <= q*a(k) + c)
    Sum(1/k, (k, 1, n)) <= log(n) + 0.58 + 1/(2*n); n >= 1
    Sum(k**a, (k, 1, T)) >= T**(a + 1)/(a + 1); a >= 0; T >= 1
    Sum(1/k, (k, 1, 10**9)) < 21.3005
    Sum(k*p*(1 - p)**(k - 1), (k, 1, oo)) == 1/p; 0 < p <= 1
    Sum(k*(k - 1)*exp(-l)*l**k/factorial(k), (k, 0, oo)) == l**2; l > 0
    Sum(l**k/factorial(k + 1), (k, 0, oo)) == (exp(l) - 1)/l; l > 0
    Sum((-1)**(k + 1)/k, (k, 1, oo)) == log(2)
    Sum(1/k**2, (k, 1, n)) < pi**2/6; n >= 1
    Sum(1/k**2, (k, n + 1, oo)) <= 1/n; n >= 1
    Sum(exp(-k**2), (k, 0, oo)) < 1.39
    Sum(sqrt(x(i)), (i, 1, n)) <= sqrt(n*Sum(x(i), (i, 1, n))); n >= 1; ForAll(i, x(i) >= 0)
    -Sum(p(i)*log(p(i)), (i, 1, n)) <= log(n); n >= 1; ForAll(i, p(i) > 0); Sum(p(i), (i, 1, n)) == 1
""")
def test_proved(line):
    assert proved(line)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("Sum(1/k, (k, 1, oo)) >= 0", []),
        ("Sum((-1)**k, (k, 0, oo)) == 1/2", []),
        ("Sum(r**k, (k, 0, oo)) == 1/(1 - r)", ["r < 1"]),
        ("Sum(1/k**3, (k, 1, oo)) <= 1.2", []),
        ("Sum(1/k, (k, 1, n)) <= 20", ["n >= 1"]),
        ("Sum(k, (k, 1, n)) == n*(n + 1)/2", []),
    ],
)
def test_refuted(claim, assume):
    assert symlt.prove(claim, assume=assume, integers=["n"]).verdict == "refuted"


def test_no_induction_without_its_first_case():
    assert not proved("Sum(2**k, (k, 0, n)) == 2**(n + 1); n >= 0")
