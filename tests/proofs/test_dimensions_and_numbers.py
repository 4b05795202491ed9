import shutil

import pytest

import symlt
from symlt.coq import recheck

NAMES = [
    "bernoulli-mle",
    "pinsker-bernoulli",
    "rademacher-examples",
    "vc-intervals",
    "vc-rays",
    "vc-rectangles",
    "worked-numbers",
]
# lemma, what is printed, the mistake, and the step that it makes false
VARIANTS = [
    ("bernoulli-mle", "r*log(r) + q - r", "r*log(r) + r - q", "tangent"),
    ("pinsker-bernoulli", "2*(p - q)^2", "3*(p - q)^2", "slope"),
    ("rademacher-examples", "(3 + a)", "(2 + a)", "signs"),
    ("vc-intervals", "proper, 1, 2)", "proper, 1, 1)", "two"),
    ("vc-rays", "Shatters(ray, 0)", "Shatters(ray, 0, 1)", "one"),
    ("vc-rectangles", "q < r and q < s", "q <= r and q < s", "one-least"),
    ("worked-numbers", "18445", "18444", "test-set"),
    ("worked-numbers", "0.050,", "0.049,", "selection"),
]


@pytest.mark.parametrize("name", NAMES)
def test_each_is_proved_from_all_its_steps_and_has_an_example(name):
    lemma = symlt.lemma(name)
    result = lemma.verify_symbolic()
    assert (result.verdict, result.unused, result.notes) == ("proved", (), [])
    assert lemma.example is not None


@pytest.mark.parametrize(("name", "right", "wrong", "step"), VARIANTS)
def test_a_wrong_variant_fails_at_its_step(name, right, wrong, step):
    assert symlt.lemma(name).altered(right, wrong)[step].verify_symbolic().verdict == "refuted"


@pytest.mark.skipif(not shutil.which("coqc"), reason="Coq is not installed")
def test_coq_replays_nested_instances_and_long_sums():
    results = [symlt.lemma("bernoulli-mle").verify_symbolic(), symlt.prove("Sum(Abs(k - 5), (k, 1, 320)) == 49780")]
    assert [answer.message for answer in recheck([result.evidence for result in results])] == ["", ""]
