"""Slightly wrong input gets advice, and never a silent surprise."""

import json
import shutil
from pathlib import Path

import pytest

import symlt
from symlt import Lemma, Step, SymltError
from symlt.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[2] / "examples/chapter.tex", tmp_path)
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(words), "".join(capsys.readouterr()))


@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        ("|x| >= x", r"found '\|' \(write Abs"), ("x^2 => 0", "write >="), ("x % 2 < 2", "Mod"),
        ("log(x) < x for x > 0", "as an assumption"), ("x > 0, x < 1", "expected 'and'"), ("Exp(x) > 0", "mean 'exp'"),
        ("integrate(x, (x, 0, 1)) > 0", "mean 'Integral'"), ("sum(k, (k, 1, 3)) > 0", "write 'Sum'"),
        ("limit(x, x, 0) == 0", "write 'Limit'"), ("x(x - 1) > -1", "for a product"), ("\frac{x}{2} > 0", "backslash"),
        ("\theta^2 >= 0", "backslash"),
    ],
)  # fmt: skip
def test_other_spellings_get_advice(claim, advice):
    with pytest.raises(SymltError, match=advice):
        symlt.prove(claim)


@pytest.mark.parametrize(
    ("claim", "declare", "note"),
    [("E[X^2] <= E[X]^2", "X: bounded", "is random"), ("Norm(x) == Norm(x, 1)", "x, y: vector", "vector")],
)
def test_a_name_that_was_not_declared_is_pointed_out(claim, declare, note):
    assert note in symlt.prove(claim).notes[0]
    declared = symlt.prove(claim, declare=declare)
    assert (declared.verdict, declared.notes) == ("refuted", [])


def test_a_result_is_true_only_if_it_is_proved():
    lemma = Lemma("false", statement="x > 0", steps=Step("also", "x > 1"))
    assert symlt.prove("x^2 >= 0")
    assert not any([symlt.prove("x > 0"), lemma.verify(), lemma["also"].verify(), lemma.verify_numeric()])
    assert symlt.prove("x^2 > 0").witness == {"x": "0"}
    assert str(symlt.prove("x^2 > 0")).startswith("refuted: 0 < x**2\n")


def test_assumptions_may_come_in_any_collection():
    for assume in ({"x > 1"}, iter(["x > 1"]), {"x > 1": 0}.keys()):
        assert symlt.prove("x > 0", assume=assume, integers=None, declare=None)


@pytest.mark.parametrize(
    "options", [{"statement": []}, {"example": 2}, {"needs": ["x > 0"]}, {"using": 3}, {"declare": [1]}]
)
def test_a_lemma_with_a_wrong_argument_is_refused(options):
    with pytest.raises(SymltError):
        Lemma("square", **{"statement": "x^2 >= 0"} | options).verify()


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["prove", "chapter.tex"], "symlt check"), (["explain", "chapter.tex"], "chapter.tex:LINE"),
        (["prove", "x", "==", "0"], "in quotes"), (["prove", "x > 0", "--jobs", "0"], "from 1 to"),
    ],
)  # fmt: skip
def test_a_wrong_command_gets_advice(run, words, advice):
    status, said = run(*words)
    assert status == 2 and advice in said


def test_no_output_replaces_a_draft(run):
    before = Path("chapter.tex").read_text()
    Path("errata.toml").write_text(
        'format = 1\n[[erratum]]\nid="a"\nprinted="1<0"\ncorrected="0<1"\nfile="chapter.tex"'
    )
    assert run("explain", "chapter.tex:3", "--latex", "./chapter.tex")[0] == 2
    assert run("errata", "report", "-o", "chapter.tex")[0] == 2
    assert Path("chapter.tex").read_text() == before


def test_a_misspelt_field_of_a_batch_is_pointed_out(run):
    Path("claims.jsonl").write_text(json.dumps({"claim": "x > 0", "assumptions": ["x > 1"]}))
    assert "the field is 'assume'" in run("prove", "--batch", "claims.jsonl")[1]


def test_an_exported_folder_is_replayed_with_its_sizes(run):
    assert run("export", "x.T*y == y.T*x", "--declare", "x, y: vector(n)", "-o", "folder")[0] == 0
    status, said = run("replay", "folder")
    assert status == 0 and "(k, 1, n)" in said
