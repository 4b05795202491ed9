import math
import re
from pathlib import Path
from random import Random

import pytest

import symlt
from symlt.numeric.floats import evaluator
from symlt.search.goals import METHODS
from symlt.teaching.narration import wording
from symlt.teaching.tidy import tidy
from symlt.teaching.wording import LANGUAGES, messages, translations
from symlt.terms.build import exp, log, sqrt
from symlt.terms.term import num, var

DRAFT = Path(__file__).parents[2] / "examples" / "draft.tex"


def said(claim, **options):
    return " ".join(symlt.prove(claim, **options).explain().text().split())


def test_the_bound_on_psi_is_a_square(run):
    status, text = run("explain", "hoeffding-psi")
    assert status == 0
    assert "4. ψ″(u) ≤ 1/4 [proved]" in text
    assert "1/4 − ψ″(u) is (2q(u) − 1)²/4, a square." in text
    assert "when u = 0" in text
    assert "taylor-bound" in text


def test_routine_is_folded_and_opens(run):
    assert "linear in p" not in run("explain", "hoeffding-psi")[1]
    assert "linear in p" in run("explain", "hoeffding-psi", "--details")[1]


def test_a_descent_is_told_with_its_function_and_derivative():
    text = said("log(1 + x) >= x - x^2/2", assume="x >= 0")
    assert "f(0) = 0" in text
    assert "For t between 0 and x: f′(t) ≥ 0" in text
    assert "2t²/(t + 1)" in text


def test_a_side_condition_is_not_given_as_the_reason():
    text = said("-p*u + log(1 - p + p*exp(u)) <= u^2/8", assume="0 <= p <= 1")
    assert text.count("a square") == 2
    assert "not negative" not in text


def test_a_sum_of_squares_is_written_out():
    text = said("a^2 + b^2 + c^2 >= a*b + b*c + c*a")
    assert "a sum of squares" in text
    assert text.count(")²/2") == 3


@pytest.mark.parametrize(
    ("claim", "assume", "expected"),
    [
        ("q*(1 - q) <= 1/4", [], "exactly when q = 1/2."),
        ("sqrt(a*b) <= (a + b)/2", ["a >= 0", "b >= 0"], "exactly when a = b."),
        ("x^2*(x - 1)^2 >= 0", [], "exactly when x = 0, or x = 1."),
        ("x^2 + 1 >= 0", [], "Equality never holds."),
        ("x^2 >= 0", ["x > 1"], "Equality never holds."),
        ("Abs(a + b) <= Abs(a) + Abs(b)", [], "Other cases have not been ruled out."),
    ],
)
def test_equality(claim, assume, expected):
    assert expected in said(claim, assume=assume)


def test_the_optimum_is_solved_for_the_free_variable(run):
    assert "exactly when s = 4t/C." in run("explain", "chernoff-optimum")[1]


def test_each_assumption_is_needed_or_not(run):
    _, text = run("explain", "x^3 >= x^2", "--assume", "x >= 1", "--assume", "y > 0")
    assert "y > 0 The proof does not use it." in text
    x, left, right = (
        float(n.replace("−", "-"))
        for n in re.search(r"At x = (\S+),.* left side is (\S+) .* is (\S+)\.", text).groups()
    )
    assert (left, right) == (x**3, x**2)
    assert left < right


def test_a_false_claim_gets_its_counterexample(run):
    status, text = run("explain", "exp(x) >= 1 + 2*x")
    assert status == 1
    assert "At x = 1, the left side is 2.718 and the right side is 3." in text
    assert "Proof" not in text


def test_left_and_right_are_those_that_are_shown():
    assert "x³ ≥ 0 At x = −1, the left side is −1 and the right side is 0." in said("x^3 >= 0")
    assert "x² ≤ x fails: the left side is 4" in said("0 <= x^2 <= x", assume="x >= 2")


def test_matrices_stay_in_their_authors_notation():
    lemma = symlt.Lemma("gram", declare=["A: matrix(n, n)", "v: vector(n)"], statement="v.T*A.T*A*v >= 0")
    assert "vᵀ·Aᵀ·A·v ≥ 0" in lemma.explain().text()
    assert r"v^{\top} A^{\top} A v \ge 0" in lemma.explain().latex()
    traced = symlt.Lemma("traced", declare="A: matrix(n, n)", statement="Trace(A.T*A) >= 0")
    assert "Trace(" in traced.explain().latex()


def test_a_step_of_a_draft(run):
    status, text = run("explain", f"{DRAFT}:15")
    assert status == 0
    assert "log(1 − ε) ≤ −ε" in text or "1 − ε ≤ exp(−ε)" in text
    status, text = run("explain", f"{DRAFT}:10")
    assert status == 1
    assert "A version that holds" in text


def test_a_lemma_of_ones_own_with_a_false_step(run, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "from symlt import Lemma, Step\n"
        "good = Lemma('good', statement='2*a*b <= a^2 + b^2')\n"
        "bad = Lemma('bad', statement='x <= x^2 + 1', steps=[Step('slip', 'x <= x^2', 'Plainly.')])\n"
    )
    assert "a square" in run("explain", f"{path}:2")[1]
    status, text = run("explain", f"{path}:3")
    assert status == 3
    assert "1. x ≤ x² [refuted] Plainly. At x = 1/2" in text
    assert run("explain", path)[0] == 2


@pytest.mark.parametrize(
    "words",
    [
        ["hoefding-psi"],
        ["x <="],
        ["cosh-bound", "--lang", "fr"],
        ["cosh-bound", "--assume", "s > 0"],
        [f"{DRAFT}:2"],
        [f"{DRAFT}:6"],
        ["nowhere.tex:1"],
        ["cosh-bound", "--html", "/nowhere/page.html"],
    ],
)
def test_bad_input(run, words):
    status, text = run("explain", *words)
    assert status == 2
    assert text.startswith("error:")
    assert "bug" not in text


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_headline_lemmas_are_wholly_translated(headline, lang):
    lemma = symlt.lemma(headline)
    assert {lemma.title, *(step.reason for step in lemma.steps)} <= translations().keys()
    text = lemma.explain(lang=lang).text(details=True)
    assert not re.findall(r"\b(?:the|is|of|and|proved)\b", text)


def test_each_language_has_each_message_with_the_same_gaps():
    for key, versions in messages().items():
        assert len(versions) == len(LANGUAGES), key
        assert len({frozenset(re.findall(r"\{\d\}", version)) for version in versions}) == 1, key
    assert {len(versions) for versions in translations().values()} == {len(LANGUAGES) - 1}
    with pytest.raises(symlt.SymltError, match="language"):
        symlt.lemma("cosh-bound").explain(lang="fr")


def test_every_method_has_words():
    assert {wording(method.path) for method in METHODS} <= messages().keys()
    assert wording("sums.novel:by_magic") == "by sums"
    assert wording("novel:by_magic") == "by rules"


def _random_term(random, depth):
    if depth == 0:
        return random.choice([var("x"), var("y"), num(0), num(1), num(-1), num(2), num(3)])
    a, b = _random_term(random, depth - 1), _random_term(random, random.randrange(depth))
    return random.choice([a + b, a - b, a * b, a / b, -a, a ** random.randint(-2, 3), exp(a), log(a), sqrt(a)])


def test_tidying_keeps_values():
    random, compared = Random(0), 0
    for _ in range(3000):
        t = _random_term(random, 4)
        point = {var("x"): random.uniform(-2, 2), var("y"): random.uniform(0.1, 2)}
        if abs(value := evaluator(t)(point)) < 1e6:
            compared += 1
            assert math.isclose(evaluator(tidy(t))(point), value, rel_tol=1e-6, abs_tol=1e-6), t
    assert compared > 1000
