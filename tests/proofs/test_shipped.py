import json
import shutil
import subprocess
import sys

import pytest

import symlt
from symlt import Lemma, ShippedLemma, SymltError

needs_coq = pytest.mark.skipif(not shutil.which("coqc"), reason="Coq is not installed")
NAMES = ["growth-rays-intervals", "no-free-lunch-average", "sauer-shelah", "vc-halfspaces"]
VARIANTS = [
    ("growth-rays-intervals", "m*(m + 1)/2", "m*(m - 1)/2", "m"),
    ("growth-rays-intervals", "a <= x[i] <= b", "a <= x[i]", "m"),
    ("no-free-lunch-average", " and x[i] != z", "", "z"),
    ("sauer-shelah", "labellings <= bound", "labellings < bound", "F"),
    ("sauer-shelah", "bound == 11", "bound == 12", "F"),
    ("vc-halfspaces", "(j, 1, d + 2)", "(j, 1, d + 1)", "x"),
]


def square(tmp_path, statement="n^2 >= 0", proof="intros n _. powers. apply pow2_ge_0. Qed.", cases=({"n": 2},)):
    file = tmp_path / "square.v"
    file.write_text(f"From Symlt Require Import Tools.\nTheorem main : statement.\nProof. {proof}\n")
    return ShippedLemma("square", statement=statement, integers="n", proof=str(file), small_cases=lambda: cases)


def command(*words):
    return subprocess.run([sys.executable, "-m", "symlt", *words], capture_output=True, text=True)


@pytest.mark.parametrize("name", NAMES)
def test_without_coq_each_is_only_tested(name):
    lemma = symlt.lemma(name)
    result = lemma.verify()
    assert (result.verdict, result.coq, result.notes) == ("tested", False, [])
    assert result.points >= 12 and lemma.example
    assert lemma.verify_symbolic().verdict == "unknown"


@pytest.mark.parametrize(("name", "right", "wrong", "variable"), VARIANTS)
def test_the_small_cases_expose_a_wrong_variant(name, right, wrong, variable, monkeypatch):
    monkeypatch.setattr("symlt.lemmas.shipped.certify", lambda claim, witness: None)  # the kernel's try is slow
    result = symlt.lemma(name).altered(right, wrong).verify()
    assert result.verdict == "unknown" and variable in {v.name for v in result.suspect}


def test_a_failing_small_case_is_put_to_the_kernel(tmp_path):
    assert square(tmp_path, "n^2 >= 1", cases=[{"n": 1}, {"n": 0}]).verify().verdict == "refuted"


def test_no_small_case_is_no_test(tmp_path):
    assert square(tmp_path, cases=[]).verify().verdict == "unknown"


@pytest.mark.parametrize(
    ("statement", "case", "message"),
    [
        ("n^2 >= 0", {"m": 1}, "exactly: n"),
        ("n^2 >= 0", {"n": 0.5}, "a Fraction"),
        ("exp(n) > 0", {"n": 1}, "cannot be evaluated"),
        ("Exists(t, t^2 < -n)", {"n": 1}, "must be linear"),
        ("ForAll(t, t^2 >= -n)", {"n": 1}, "range of integers"),
    ],
)
def test_a_case_that_cannot_be_evaluated_is_an_error(tmp_path, statement, case, message):
    with pytest.raises(SymltError, match=message):
        square(tmp_path, statement, cases=[case]).verify()


def test_a_lemma_that_uses_a_shipped_one_needs_it():
    bound = symlt.lemma("no-free-lunch-average")
    scope = {"integers": bound.integers, "declare": bound.declare, "let": bound.let, "assume": bound.assume}
    user = Lemma("user", statement="Sum(error(f), (f, 0, 2^N - 1))/2^N >= 1/4", using=bound, **scope)
    result = user.verify_symbolic()
    assert (result.verdict, result.needs, user.expected) == ("conditional", (bound.name,), "conditional")


@needs_coq
def test_coq_proves_each():
    done = command("verify", *NAMES, "--coq", "--json")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["name"], r["verdict"], r["coq"]) for r in records] == [(name, "proved", True) for name in NAMES]
    assert done.returncode == 0


@needs_coq
@pytest.mark.parametrize("change", [{"statement": "n^2 > 0"}, {"proof": "Admitted."}])
def test_a_proof_of_something_else_or_of_nothing_is_refused(tmp_path, change):
    result = square(tmp_path, **change).verify(coq=True)
    assert (result.verdict, result.coq) == ("unknown", False) and "Coq refused" in result.notes[-1]


@needs_coq
def test_an_exported_proof_compiles_by_itself(tmp_path):
    main = square(tmp_path).export(tmp_path / "out")
    assert subprocess.run(["sh", main.with_name("check.sh")], capture_output=True).returncode == 0


def test_the_command_exports_a_shipped_proof(tmp_path):
    assert command("export", "sauer-shelah", "--out", str(tmp_path / "out")).returncode == 0
    assert "fewer_than_shattered" in (tmp_path / "out" / "Main.v").read_text()
    assert (tmp_path / "out" / "Labellings.v").exists()
