import io

import pytest

import symlt
from symlt.teaching.quiz import questions


def blank(name, step):
    asked = questions(symlt.lemma(name), kind="fill", count=20)
    return next(question for question in asked if question.gap.step.name == step)


@pytest.mark.parametrize(
    ("name", "step", "answer", "judged"),
    [
        ("hoeffding-psi", "quarter", "0.25", "right"),
        ("hoeffding-psi", "quarter", r"\frac{1}{4}", "right"),
        ("hoeffding-psi", "quarter", "psi''(u) <= 2^(-2)", "right"),
        ("hoeffding-psi", "quarter", "u/(4*u)", "false answer"),
        ("hoeffding-psi", "quarter", "1/5", "false answer"),
        ("hoeffding-psi", "quarter", "1", "too weak"),
        ("hoeffding-psi", "quarter", "psi''(u)", "restates"),
        ("hoeffding-psi", "quarter", "q(u)*(1 - q(u))", "restates"),
        ("hoeffding-psi", "quarter", "(psi''(u) + 1/4)/2", "leans"),
        ("hoeffding-psi", "quarter", "psi''(u) >= 1/4", "unreadable"),
        ("hoeffding-psi", "quarter", "z", "stranger"),
        ("hoeffding-psi", "quarter", "1/", "unreadable"),
        ("hoeffding-psi", "quarter", "1+" * 400 + "1", "unreadable"),
        ("hoeffding-psi", "slope", "p*exp(u)/(1 + p*(exp(u) - 1)) - p", "right"),
        ("hoeffding-psi", "slope", "psi'(u) + 0", "restates"),
        ("hoeffding-psi", "slope", "q(u)", "false answer"),
        ("hoeffding-psi", "curvature", "q(u) - q(u)^2", "right"),
        ("hoeffding-psi", "curvature", "q'(u)", "restates"),
        ("chernoff-optimum", "square", "((C*s - 4*t)^2 - 16*t^2)/(8*C)", "right"),
        ("chernoff-optimum", "square", "C*s^2/8 - t*s", "restates"),
        ("chernoff-optimum", "square", "s*(C*s/8 - t)", "restates"),
        ("cosh-bound", "factorials", "factorial(k)*2^k", "right"),
        ("cosh-bound", "factorials", "0", "too weak"),
        ("cosh-bound", "factorials", "3^k*factorial(k)", "false answer"),
    ],
)
def test_answers_are_judged_by_proof(name, step, answer, judged):
    passed, why = blank(name, step).judge(answer)
    assert (passed, why.key) == (judged == "right", judged)


def test_a_sharper_bound_passes():
    lemma = symlt.Lemma("own", statement="sin(x) < 3", steps=[symlt.Step("bound", "sin(x) <= 2")])
    assert questions(lemma)[0].judge("1").passed


def test_planted_mistakes_are_refuted_and_found(headline):
    lemma = symlt.lemma(headline)
    for seed in range(2):
        (question,) = questions(lemma, seed=seed, kind="mistake")
        assert question.refutation.verdict == "refuted"
        numbers = range(len(lemma.steps) + 2)
        assert [n for n in numbers if question.judge(str(n)).passed] == [question.number]
        assert question.judge(f"{question.number}: {question.gap.hidden}").passed
        assert not question.judge(f"{question.number}: {question.planted}").passed


def test_quizzes_are_seeded(run, tmp_path):
    def sheet(seed):
        run("quiz", "hoeffding-psi", "--seed", seed, "--worksheet", tmp_path / "sheet.txt")
        return (tmp_path / "sheet.txt").read_text(encoding="utf-8")

    assert sheet(1) == sheet(1)
    assert len({sheet(seed) for seed in range(5)}) > 2


def test_a_worksheet_keeps_its_answers_for_the_key(run, tmp_path):
    run("quiz", "hoeffding-psi", "--kind", "fill", "--count", 9, "--worksheet", tmp_path / "sheet.txt")
    sheet, key = (tmp_path / "sheet.txt").read_text(encoding="utf-8").split("\nKey\n")
    for answer in ("1/4", "q(u)(1 − q(u))"):
        assert answer in key
        assert answer not in sheet


def test_a_session(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("q(u) - p\nq(u)\n"))
    status, text = run("quiz", "hoeffding-psi", "--kind", "fill", "--count", 9)
    assert status == 1
    assert "✓ Right" in text
    assert "✗ That is false. At p = " in text
    assert text.endswith("1 of 3 right.")
    assert run("quiz", "chernoff-optimum", "--answer", "C*(s - 4*t/C)^2/8 - 2*t^2/C", "--lang", "ja")[0] == 0


@pytest.mark.parametrize(
    "words",
    [
        ["x <= 1"],
        ["vc-rays"],
        ["sauer-shelah"],
        ["cosh-bound", "--count", "0"],
        ["cosh-bound", "--worksheet", "sheet.doc"],
        ["cosh-bound", "--count", "1", "--answer", "1", "--answer", "2"],
    ],
)
def test_bad_input(run, words):
    status, text = run("quiz", *words)
    assert status == 2
    assert "bug" not in text
