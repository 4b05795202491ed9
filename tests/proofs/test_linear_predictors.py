"""The Rademacher complexity of linear classes, and the limit of gradient descent."""

import pytest

import symlt
from symlt.lemmas import checks

PARTS = ["least-squares-min-norm", "gradient-descent-coordinates", "gradient-descent-contraction", "geometric-decay"]


@pytest.mark.parametrize("name", ["rademacher-linear", *PARTS])
def test_proved_with_every_step_used(name):
    result = symlt.lemma(name).verify_symbolic()
    assert (result.verdict, list(result.unused)) == ("proved", [])


def test_gradient_descent_needs_only_what_the_source_cites():
    result = symlt.lemma("gradient-descent-min-norm").verify_symbolic()
    assert result.verdict == "conditional"
    assert set(result.needs) == {"singular-value-decomposition", "singular-values", "pseudoinverse"}


@pytest.mark.parametrize(
    ("name", "right", "wrong", "step"),
    [
        ("rademacher-linear", "<= n*R^2", "<= R^2", "radius"),
        ("least-squares-min-norm", "+ Norm(X*(z - m))^2", "- Norm(X*(z - m))^2", "pythagoras"),
        ("gradient-descent-contraction", "η < 2/s[1]^2", "η < 3/s[1]^2", "values"),
        ("geometric-decay", "(1 + k*(1 - ρ))", "(2 + k*(1 - ρ))", "bernoulli"),
    ],
)
def test_wrong_variant_is_refuted(name, right, wrong, step):
    assert symlt.lemma(name).altered(right, wrong)[step].verify_numeric().verdict == "refuted"


@pytest.mark.parametrize("name", ["rademacher-linear", "gradient-descent-min-norm", *PARTS])
def test_example_satisfies_the_assumptions(name):
    lemma = symlt.lemma(name)
    assert checks.satisfied_at(lemma.given, lemma.point) == []


@pytest.mark.parametrize(
    ("name", "right", "wrong", "step"),
    [
        ("gradient-descent-coordinates", "(I - η*X.T*X)*e(k)", "(I + η*X.T*X)*e(k)", "error"),
        ("gradient-descent-min-norm", "X.T*X*m == X.T*y", "X.T*X*m == 2*X.T*y", "normal"),
    ],
)
def test_wrong_variant_fails_at_its_step(name, right, wrong, step):
    assert symlt.lemma(name)[step].verify_symbolic().verdict in ("proved", "conditional")
    assert symlt.lemma(name).altered(right, wrong)[step].verify_symbolic().verdict in ("refuted", "unknown")
