import json
import subprocess
import sys
from pathlib import Path

import pytest

import symlt
from symlt.cli import common, main

FILE = """
from symlt import Lemma, Step
print("noise")
lemma = Lemma("mine", statement="x^2 + 1 >= x", steps=[
    Step("square", "{}", "Expand."),
])
"""


@pytest.fixture
def run(capsys):
    def call(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return call


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def batch(tmp_path, rows):
    path = tmp_path / "some claims.jsonl"
    path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\r\n" for row in rows), "utf-8-sig")
    return path


@pytest.mark.parametrize(
    ("words", "status", "output"),
    [
        (["exp(x) >= 1 + x"], 0, "proved: exp(x) >= 1 + x\n"),
        (["x/x == 1"], 1, "refuted: x/x == 1\n   ^ at x = 0: x/x is undefined\n"),
        (["-x<=1", "--assume", "-1<=x"], 0, "proved: -x<=1\n   = assuming: -1 <= x\n"),
        (["--integer", "n", "n^2 >= n"], 0, "proved: n^2 >= n\n   = assuming: n is an integer\n"),
        (["f(x) >= 0", "--declare", "f(t) := t^2"], 0, "proved: f(x) >= 0\n"),
    ],
)
def test_prove(run, words, status, output):
    assert run("prove", *words) == (status, output, "")


def test_prove_reads_latex(run):
    status, out, _ = run("prove", r"\frac{x}{1+x} \le \log(1+x)", "--assume", r"x \geq 0", "--json")
    assert (status, lines(out)[0]["read_as"]) == (0, "x/(1 + x) <= log(1 + x)")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "required"), (["frobnicate"], "invalid choice"), (["prove"], "required"), (["prove", "x +"], "column 4"),
        (["prove", "-x+*1"], "column 4 of '-x+*1'"), (["prove", "x"], "relation"), (["prove", ""], "the end"),
        (["prove", "(" * 20000], "nested"), (["prove", "x > 0", "--timeout", "-1"], "'-1'"),
        (["prove", "x > 0", "--timeout", "nan"], "timeout"), (["prove", "x > 0", "--jobs", "0"], "jobs"),
        (["prove", "x > 0", "--assume", "1 < x < 0"], "contradict"), (["prove", "x > 0", "--declare", "x"], "kind"),
        (["prove", "--batch", "missing.jsonl"], "missing.jsonl: No such"), (["verify", "missing.py"], "no such file"),
        (["verify", "missing"], "no lemma"), (["prove", "1 < 2", "--save", "no/such/c.json"], "no/such/c.json"),
    ],
    ids=lambda value: str(value)[:40],
)  # fmt: skip
def test_bad_input_gets_one_line(run, words, cause):
    status, out, err = run(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("error: ") and cause in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_is_read_as_people_save_it(run, tmp_path, encoding):
    (tmp_path / "a").write_bytes('{"claim": "θ² ≥ 0"}\r{"claim": "\\sqrt{4} = 2"}\r\n'.encode(encoding))
    first, second = lines(run("prove", "--batch", tmp_path / "a", "--json")[1])
    assert (first["verdict"], second["message"]) == ("proved", "line 2 is not JSON: write each backslash twice")


def test_a_batch_survives_bad_lines_with_any_number_of_jobs(run, tmp_path):
    rows = [{"id": "a", "claim": "n^2 >= n", "integers": ["n"], "other": 1}, "{oops", "", "[1]", {"id": 4, "claim": 5}]
    rows += [{"id": "b", "claim": "x > 0", "assume": [1]}, {"id": "c", "claim": "2*x != 1"}]
    for jobs in (1, 2):
        status, out, _ = run("prove", "--batch", batch(tmp_path, rows), "--json", "--jobs", jobs)
        found = lines(out)
        assert [row["id"] for row in found] == ["a", None, None, 4, "b", "c"]
        assert [row["verdict"] for row in found] == ["proved", *["error"] * 4, "refuted"]
        assert (status, found[1]["message"], found[5]["witness"]) == (1, "line 2 is not JSON", {"x": "1/2"})


@pytest.mark.parametrize(("claim", "status"), [("x^2 >= 0", 0), ("x^2 > 0", 1)])
def test_a_saved_certificate_is_checked_again(run, tmp_path, claim, status):
    path = tmp_path / "certificate.json"
    assert run("prove", claim, "--save", path)[0] == run("replay", path)[0] == status
    assert list(tmp_path.iterdir()) == [path]
    data = json.loads(path.read_text())
    for damaged in (json.dumps(data | {"steps": data["steps"][:-1]}), json.dumps(data | {"goal": 0}), "{"):
        path.write_text(damaged)
        status, out, _ = run("replay", path, "--json")
        assert (status, lines(out)[0]["verdict"]) == (2, "error")


def test_a_name_in_a_certificate_cannot_pass_for_a_number(run, tmp_path):
    path = tmp_path / "certificate.json"
    run("prove", "x > 0", "--save", path)
    path.write_text(path.read_text().replace('"x"', '"1"'))
    assert "0 < «1#0»" in run("replay", path)[1]


def test_coq_confirms_proofs_refutations_and_lemmas(run, tmp_path):
    path = batch(tmp_path, [{"claim": "x^2 >= 0"}, {"claim": "x +"}, {"claim": "x^2 > 0"}])
    assert [row["coq"] for row in lines(run("prove", "--batch", path, "--coq", "--json")[1])] == [True, False, True]
    (found,) = lines(run("verify", "chernoff-optimum", "--coq", "--json")[1])
    assert (found["verdict"], found["coq"]) == ("proved", True) and "certificate" not in found


def test_export_writes_a_lemma_or_a_claim(run, tmp_path):
    assert run("export", "chernoff-optimum", "-o", tmp_path / "a")[0] == 0
    assert run("export", "-x <= 0", "--assume", "x > 0", "-o", tmp_path / "b")[0] == 0
    assert "Theorem theorem_chernoff" in (tmp_path / "a" / "Main.v").read_text()
    assert run("replay", *tmp_path.glob("*/certificate.json"))[0] == 0


@pytest.mark.parametrize(
    ("step", "status", "shown"),
    [
        ("x^2 + 1 - x == (x - 1/2)^2 + 3/4", 0, "proved      mine"),
        ("x^2 + 1 - x == (x - 1/2)^2 + 1/4", 1, "error: step 'square' is false\n  --> mine.py:5\n"),
        ("x^2 +", 2, "mine.py:5: mine, square: expected"),
        ('" + 1/0 + "', 2, "mine.py:5: ZeroDivisionError"),
        ('"', 2, "mine.py:5: SyntaxError"),
    ],
)
def test_verify_a_file(run, tmp_path, monkeypatch, step, status, shown):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(FILE.format(step))
    found, out, err = run("verify", "mine.py")
    assert found == status and shown in out + err and "noise" not in out


def test_list_shows_the_library(run):
    assert [row["name"] for row in lines(run("list", "--json")[1])] == [lemma.name for lemma in symlt.all_lemmas()]


def test_a_cold_start_imports_only_what_it_needs():
    code = "import sys, symlt, symlt.cli.prove; symlt.prove('exp(x) >= 1 + x'); symlt.lemma('cosh-bound'); "
    loaded = subprocess.check_output([sys.executable, "-c", code + "print(*sys.modules)"], text=True).split()
    assert {"sympy", "mpmath", "hypothesis", "numpy", "rich"}.isdisjoint(loaded)
    assert [name for name in loaded if name.startswith("symlt.proofs.")] == ["symlt.proofs.cosh"]


def test_progress_shows_on_a_terminal_only(monkeypatch, capsys):
    monkeypatch.setattr(common, "_QUIET", -1)
    assert list(common.progress("abc", 3, "claims")) == ["a", "b", "c"] and not capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(common.progress("abc", 3, "claims")) == ["a", "b", "c"]
    assert capsys.readouterr().err == "1/3 claims\r\x1b[K2/3 claims\r\x1b[K"
