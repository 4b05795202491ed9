"""The lemmas that rest on finite sums: Sauer's polynomial bound, the bounding function and the sine."""

import pytest

import symlt


@pytest.mark.parametrize("name", ["sauer-polynomial-bound", "bounding-function", "sine-shatters"])
def test_proved_with_every_step_used(name):
    result = symlt.lemma(name).verify_symbolic()
    assert (result.verdict, list(result.unused)) == ("proved", [])


@pytest.mark.parametrize(
    ("name", "right", "wrong", "step"),
    [
        ("sauer-polynomial-bound", "(E*m/d)^d", "(m/d)^d", "divide"),
        ("sine-shatters", "pi*(1 + Sum((1 - y[i])*", "pi*(1 + Sum(y[i]*", "split"),
    ],
)
def test_wrong_variant_fails_at_its_step(name, right, wrong, step):
    result = symlt.lemma(name).altered(right, wrong).verify_symbolic()
    assert list(result.refuted_steps) == [step]
    assert result.verdict != "proved"


def test_wrong_recursion_of_the_sums_is_refuted():
    lemma = symlt.lemma("bounding-function").altered("S(N, k) + S(N, k - 1)", "S(N, k) + S(N, k)")
    (step,) = [step for step in lemma.steps if step.name == "pascal"]
    assert step.verify_symbolic().verdict == "refuted"
