import pytest

import symlt

NAMES = ["hoeffding-psi", "chernoff-optimum", "cosh-bound"]
# lemma, what is printed, the mistake, and the first step that it makes false
VARIANTS = [
    ("hoeffding-psi", "1/4", "1/5", "quarter"),
    ("hoeffding-psi", "u^2/8", "u^2/9", "taylor"),
    ("chernoff-optimum", "g(4*t/C)", "g(2*t/C)", "attained"),
    ("cosh-bound", "s^2/2", "s^2/3", "exp-terms"),
]


@pytest.mark.parametrize("name", NAMES)
def test_each_is_proved_from_all_its_steps(name):
    result = symlt.lemma(name).verify()
    assert (result.verdict, result.unused, result.notes) == ("proved", (), [])
    assert all(step.verdict == "proved" and step.points for step in result.steps.values())


@pytest.mark.parametrize("name", NAMES)
def test_each_is_tested_without_search(name):
    lemma = symlt.lemma(name)
    assert lemma.verify_numeric(dps=50).verdict == lemma.verify_random(examples=30, seed=0).verdict == "tested"


@pytest.mark.parametrize(("name", "right", "wrong", "step"), VARIANTS)
def test_a_wrong_variant_fails_at_its_step(name, right, wrong, step):
    variant = symlt.lemma(name).altered(right, wrong)
    for result in (variant.verify_symbolic(), variant.verify_numeric(), variant.verify_random(examples=30)):
        assert result.verdict in ("refuted", "unknown")
        assert result.refuted_steps[:1] == [step]
