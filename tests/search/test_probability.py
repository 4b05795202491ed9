"""Claims about random variables: proofs, witnesses that satisfy every assumption, and the language."""

import mpmath
import pytest

import symlt
from symlt import engine
from symlt.errors import SymltError
from symlt.numeric.values import witness_text
from symlt.reading import read_claim
from symlt.search import goals
from symlt.search.prover import find_proof
from symlt.terms.declarations import Scope
from symlt.terms.parser import parse
from symlt.terms.text import text

SQUARES, EVENTS = ["X, Y: square integrable"], ["A, B, C: event"]
SAMPLE, MEAN = ["n: integer", "X: iid(n)"], "Sum(X[i], (i, 1, n))/n"
MOMENTS = ["n >= 1", "t > 0", "ForAll(E[X[i]] == m and Var(X[i]) == v, (i, 1, n))"]
UNIT = ["n >= 1", "t > 0", "ForAll(0 <= X[i] <= 1 and E[X[i]] == m, (i, 1, n))"]
SIGNED, SIGNS = "Norm(Sum(s[i]*x[i], (i, 1, n)))", "ForAll(Rademacher(s[i]), (i, 1, n))"
TABLE = ["P(X == 0) == 1/4", "P(X == 1) == 1/2", "P(X == 2) == 1/4"]

# A true claim, a part of it, what makes it false in that part's place, the assumptions and the declarations.
PAIRS = [
    ("Var(a*X + Y) == a^2*Var(X) + 2*a*Cov(X, Y) + Var(Y)", "2*a", "a", [], SQUARES),
    ("E[X*Y]^2 <= E[X^2]*E[Y^2]", "E[X^2]", "E[X]^2", [], SQUARES),
    ("Var(X - Y) == Var(X) + Var(Y)", "+ Var", "- Var", ["Independent(X, Y)"], SQUARES),
    ("E[(X - Y)^2] == 2*Var(X)", "2*Var", "Var", ["IID(X, Y)"], SQUARES),
    ("E[X*Y*Z] == E[X]*E[Y]*E[Z]", "X*Y*Z", "X*X*Z", ["Independent(X, Y, Z)"], ["X, Y, Z: bounded"]),
    ("P(A or B or C) <= P(A) + P(B) + P(C)", "<=", "==", [], EVENTS),
    ("P(A | B) == P(B | A)*P(A)/P(B)", "P(A)/P(B)", "P(B)/P(A)", ["P(A) > 0", "P(B) > 0"], EVENTS),
    ("P(A and B) >= 0.3", "0.3", "0.5", ["P(A) == 0.6", "P(B) == 0.7"], EVENTS),
    ("P(X >= t) <= m/t", "m/t", "m/t^2", ["X >= 0", "t > 0", "E[X] == m"], ["X: random"]),
    ("P(Abs(X - m) < 2*s) >= 3/4", ">=", ">", ["E[X] == m", "Var(X) == s^2", "s > 0"], ["X: random"]),
    ("E[log(X)] <= log(E[X])", "<=", ">=", ["1 <= X <= 4"], ["X: random"]),
    ("Var(X) <= (b - a)^2/4", "/4", "/5", ["a <= X <= b"], ["X: random"]),
    (f"P(Abs({MEAN} - m) >= t) <= v/(n*t^2)", "t^2", "t", MOMENTS, SAMPLE),
    (f"P(Abs({MEAN} - m) >= t) <= 2*exp(-2*n*t^2)", "2*exp", "exp", UNIT, SAMPLE),
    (
        "P(Maximum(X[i], (i, 1, n)) > t) <= n*q",
        "n*q",
        "q",
        ["n >= 1", "ForAll(P(X[i] > t) <= q, (i, 1, n))"],
        ["n: integer", "X: random sequence"],
    ),
    ("Var(X) == p*(1 - p)", "1 - p", "1 + p", [], ["X: bernoulli(p)"]),
    ("E[exp(s*X)] == cosh(s)", "cosh", "exp", [], ["X: rademacher"]),
    ("Var(X) == n*p*(1 - p)", "n*p", "p", [], ["n: integer", "X: binomial(n, p)"]),
    ("sqrt(Var(X)) == sqrt(1 - p)/p", "sqrt(1 - p)", "(1 - p)", [], ["X: geometric(p)"]),
    ("E[X*(X - 1)] == m^2", "X - 1", "X", [], ["X: poisson(m)"]),
    (
        f"E[{SIGNED}] <= sqrt(E[{SIGNED}^2])",
        "<=",
        ">=",
        [SIGNS],
        ["n, d: integer", "s: random sequence", "x: vector sequence(d)"],
    ),
    ("Var(X) == 1/2", "1/2", "1/4", [*TABLE, "X == 0 or X == 1 or X == 2"], ["X: random"]),
    ("P(X >= 1) == 3/4", ">=", ">", TABLE, ["X: random"]),
    ("E[X^4] == 2*p", "2*p", "p", ["P(X == -1) == p", "P(X == 0) == 1 - 2*p", "P(X == 1) == p"], ["X: bounded"]),
]


@pytest.fixture(autouse=True)
def strict_errors(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


@pytest.mark.parametrize(("claim", "right", "wrong", "assume", "declare"), PAIRS)
def test_true_claim_is_proved_and_its_variant_refuted(claim, right, wrong, assume, declare):
    assert symlt.prove(claim, assume=assume, declare=declare).verdict == "proved"
    assert symlt.prove(claim.replace(right, wrong), assume=assume, declare=declare).verdict == "refuted"


DENSITIES = {
    "uniform(1, 3)": (lambda x: 0.5, 1, 3),
    "exponential(2)": (lambda x: 2 * mpmath.exp(-2 * x), 0, mpmath.inf),
    "gamma(3, 2)": (lambda x: 4 * x**2 * mpmath.exp(-2 * x), 0, mpmath.inf),
    "normal(1, 4)": (lambda x: mpmath.npdf(x, 1, 2), -mpmath.inf, mpmath.inf),
}


@pytest.mark.parametrize("law", DENSITIES)
@pytest.mark.parametrize(("body", "function"), [("X^4", lambda x: x**4), ("exp(X/2)", lambda x: mpmath.exp(x / 2))])
def test_law_agrees_with_its_textbook_density(law, body, function):
    density, low, high = DENSITIES[law]
    value = float(mpmath.quad(lambda x: function(x) * density(x), [low, 2, high]))
    claim = read_claim(f"{value - 1e-6:.8f} < E[{body}] < {value + 1e-6:.8f}", declare=f"X: {law}")
    assert find_proof(claim).proof


@pytest.mark.parametrize(
    ("claim", "assume", "declare"),
    [
        ("P(X > s + t | X > s) == P(X > t)", ["s > 0", "t > 0"], ["X: exponential(r)"]),
        ("P(X >= t) <= exp(-t^2/2)", ["t > 0", "X ~ Normal(0, 1)"], ["X: random"]),
        ("P(X >= t) <= exp(-t^2/(2*v))", ["t > 0", "v > 0", "ForAll(s, E[exp(s*X)] <= exp(s^2*v/2))"], ["X: random"]),
        ("P(X - E[X] >= t) <= Var(X)/(Var(X) + t^2)", ["t > 0"], ["X: square integrable"]),
        ("P(X == m) == 1", ["E[X] == m", "Var(X) == 0"], ["X: random"]),
    ],
)
def test_proved(claim, assume, declare):
    assert find_proof(read_claim(claim, assume, declare=declare)).proof


def test_witness_is_a_table():
    result = symlt.prove("P(Abs(X) < 2) > 3/4", assume=["E[X] == 0", "Var(X) == 1"], declare="X: random")
    table = witness_text(result.evidence.witness, result.claim)
    assert table["probabilities"] == "(1/8, 3/4, 1/8)"
    assert table["X"] in ("(-2, 0, 2)", "(2, 0, -2)")


def test_an_expectation_that_need_not_exist_is_a_condition():
    result = symlt.prove("E[2*X] == 2*E[X]", declare="X: random")
    assert result.verdict == "conditional"
    assert "Integrable(X)" in result.needs


def test_pairwise_independence_does_not_give_mutual_independence():
    pairs = ["Independent(X, Y)", "Independent(Y, Z)", "Independent(X, Z)"]
    assert not find_proof(read_claim("E[X*Y*Z] == E[X]*E[Y]*E[Z]", pairs, declare="X, Y, Z: bounded")).proof


@pytest.mark.parametrize("check", [engine.verify_numeric, engine.verify_random])
def test_numeric_checks(check):
    true, false = (read_claim(f"E[X^2] {sign} E[X]^2", declare="X: bounded") for sign in (">=", "<="))
    assert check(true).verdict == "tested"
    assert check(false).verdict == "refuted"


@pytest.mark.parametrize(
    "source",
    [
        "Independent(X, Y, Z)",
        "Independent(U[i], (i, 1, n))",
        "SameLaw(X, Y)",
        "X ~ Gamma(2, r)",
        "P(X > 0 | Y > 0) < 1",
    ],
)
def test_printed_form_is_read_back(source):
    scope = Scope("n", ["X, Y, Z: random", "U: random sequence"]).meanings
    assert parse(text(parse(source, scope)), scope) is parse(source, scope)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("E[X | Y] == 0", "must be an event"),
        ("P((X > 0) | (Y > 0)) == 0", "ambiguous"),
        ("X ~ Normal(0)", "mean, variance"),
        ("X ~ Poisson(Y)", "must not be random"),
        ("Independent(X)", "write independence"),
    ],
)
def test_bad_input(source, cause):
    with pytest.raises(SymltError, match=cause):
        read_claim(source, declare="X, Y: random")
