"""The lemmas of probability: each holds, has an example, and fails when a constant or a sign is changed."""

import pytest

import symlt
from symlt import engine
from symlt.terms.build import OMEGA, OUTCOME
from symlt.terms.claim import Claim

# A lemma, what it needs, a step, and a change that makes the step false.
LEMMAS = [
    ("markov", (), "mean", "E[X]/t", "E[X]/t^2"),
    ("chebyshev", (), "mean", "E[M] == mu", "E[M] == 2*mu"),
    ("union-bound", (), "count", "P(some) <=", "P(some) >="),
    ("hoeffding-lemma", (), "mean", "<= (1 - p)*exp(s*a) + p*exp(s*b)", "<= p*exp(s*a) + (1 - p)*exp(s*b)"),
    ("hoeffding-lemma-sharp", (), "small", "c < 1/8", "c <= 1/8"),
    ("hoeffding-inequality", (), "both", "2*exp(-2*t^2/C)", "exp(-2*t^2/C)"),
    ("test-set-size", (), "level", "log(2/delta)/(2*n)", "log(1/delta)/(2*n)"),
    ("finite-class-realizable", (), "mean", "R[best] == 0", "R[best] >= 0"),
    ("finite-class-agnostic", (), "enough", "n >= 2*log", "n >= log"),
    ("finite-class-one-sided", (), "level", "log(d) + log(1/delta)", "log(1/delta)"),
    ("massart", (), "signs", "(i, 1, n))/2)", "(i, 1, n))/3)"),
    ("chernoff-multiplicative", (), "factor", "p[i]*(exp(s) - 1)", "p[i]*s"),
    ("bernstein", (), "compare", "x/3", "x/4"),
    ("vc-bound", ("hoeffding-without-replacement", "symmetrisation"), "classes", "B[k]) > eps/2", "B[k]) > eps"),
    (
        "vc-sample-complexity",
        ("hoeffding-without-replacement", "sauer-shelah", "symmetrisation"),
        "tangent",
        "32/eps^2",
        "16/eps^2",
    ),
    ("rademacher-bound", ("mcdiarmid", "symmetrisation"), "level", "/(2*n))", "/(4*n))"),
    ("no-free-lunch", ("average-risk",), "split", "))/8", "))/16"),
]


@pytest.mark.parametrize(("name", "needs"), [entry[:2] for entry in LEMMAS])
def test_holds_and_has_an_example(name, needs):
    result = symlt.lemma(name).verify_symbolic()
    assert result.verdict == ("conditional" if needs else "proved")
    assert tuple(sorted(result.needs)) == needs
    assert not result.notes


@pytest.mark.parametrize(("name", "step", "right", "wrong"), [(entry[0], *entry[2:]) for entry in LEMMAS])
def test_wrong_variant_is_refuted_at_its_step(name, step, right, wrong):
    goal, assumptions = symlt.lemma(name).altered(right, wrong)[step].claim
    if OMEGA not in goal.free:  # a step about numbers alone does not depend on what is assumed of the variables
        assumptions = tuple(p for p in assumptions if p.free.isdisjoint((OMEGA, OUTCOME)))
    assert engine.verify_numeric(Claim(goal, assumptions)).verdict == "refuted"
