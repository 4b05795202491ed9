"""LaTeX for notes, and notebooks."""

import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import symlt

NOTEBOOK = Path(__file__).parents[2] / "examples" / "teaching.ipynb"


def compile_latex(path):
    latex = shutil.which("pdflatex") or pytest.skip("pdflatex is not installed")
    command = [latex, "-draftmode", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace", timeout=120)
    assert done.returncode == 0, done.stdout[-1500:]


def test_proofs_compile(tmp_path, run):
    words = r"50% of $x_1$ & #2 {a} ~ ^ \input{x} [ψ″ ≤ 10⁻ʲ, x₁, R̂] <a|b> ☃"
    own = symlt.Lemma(words, statement="x <= x^2 + 1", steps=[symlt.Step("it", "x <= x^2 + 1", words)])
    deep = symlt.prove("cosh(s) <= exp(s^2/2)")
    names = "hoeffding-psi chernoff-optimum cosh-bound sine-shatters taylor-bound markov vc-rays sauer-shelah"
    subjects = [own, deep, symlt.prove("exp(x) >= 1 + 2*x"), *map(symlt.lemma, names.split())]
    proofs = [subject.explain().latex(details=True) for subject in subjects]
    assert r"\input" not in proofs[0]
    assert r"\^{R}" in proofs[0]
    assert run("explain", "2*a*b <= a^2 + b^2", "--latex", tmp_path / "pasted.tex")[0] == 0
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (path := tmp_path / "notes.tex").write_text("\n".join([preamble, *proofs, r"\input{pasted}\end{document}"]))
    compile_latex(path)


def test_a_worksheet_compiles(tmp_path, run):
    assert run("quiz", "hoeffding-psi", "--worksheet", tmp_path / "sheet.tex")[0] == 0
    compile_latex(tmp_path / "sheet.tex")


def test_results_and_lemmas_typeset_themselves():
    result = symlt.prove("x^2 >= x", assume="x >= 0")
    assert result._repr_latex_() == r"$\displaystyle x \le x^{2} \qquad \text{if } x \ge 0 \qquad \text{(refuted)}$"
    assert "the left side is 1/2" in result._repr_html_()
    assert r"\cosh" in symlt.lemma("cosh-bound")._repr_latex_()


def test_the_example_notebook_runs():
    notebook = NotebookClient(nbformat.read(NOTEBOOK, 4), timeout=120).execute()
    shown = [output["data"] for cell in notebook.cells for output in cell.get("outputs", ()) if "data" in output]
    assert sum("<math" in data.get("text/html", "") for data in shown) >= 5
    assert sum("text/latex" in data for data in shown) >= 3
