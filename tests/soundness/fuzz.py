"""Fuzz one of the parsers with atheris (pip install atheris). Only a clear refusal or a result may come of any input.

python tests/soundness/fuzz.py {claims,declared,formulas,macros,markdown,ledgers,certificates} -max_total_time=60
"""

import sys
import tempfile
import warnings
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris
from generator import case

with atheris.instrument_imports(include=["symlt.terms", "symlt.drafts", "symlt.errata", "symlt.kernel.certificate"]):
    from symlt.drafts.files.project import Project
    from symlt.drafts.formulas import read_latex
    from symlt.drafts.run import outline
    from symlt.errata import ledger
    from symlt.errors import SymltError
    from symlt.kernel import certificate
    from symlt.kernel.theorem import KernelError
    from symlt.reading import read_claim
    from symlt.terms.declarations import Scope
    from symlt.terms.parser import parse
    from symlt.terms.text import text


def claims(source):
    read_back(parse(source), {})


def read_back(term, scope):
    shown = text(term, scope)
    try:
        again = parse(shown, scope)
    except SymltError as error:
        if "nested" in str(error) or "at most" in str(error):
            return
        raise AssertionError(f"{shown}: {error}") from None
    assert again is term, shown


def declared(source):
    """A goal, and a declaration on each later line."""
    goal, *declare = source.split("\n")
    claim = read_claim(goal, declare=declare)
    for p in (claim.goal, *claim.assumptions):
        if {*goal}.isdisjoint("\\{$"):  # LaTeX may declare names by how it uses them
            read_back(p, Scope((), declare).meanings)


def draft(name, source):
    outline(Path(name), source, Project(Path()))


TARGETS = {
    "claims": claims,
    "declared": declared,
    "formulas": read_latex,
    "macros": partial(draft, "draft.tex"),
    "markdown": partial(draft, "draft.md"),
    "ledgers": lambda source: ledger.parse(source, Path("errata.toml")),
    "certificates": certificate.loads,
}


def examples():
    from symlt import prove

    return {
        "claims": [
            "Sum(1/k**2, (k, 1, oo)) <= -x^(-2) + 0.5e-3! and not Limit(t, t, -oo) != Derivative(Abs(x), x, 2)",
            "ForAll(x, Piecewise((1, x > 0), (Max(x, pi), True)) < Integral(log(t, 2), (t, 0, E))) -> P(x > 1) == E[x]",
            *(case(seed).goal for seed in range(0, 120, 3)),
        ],
        "declared": ["\n".join([each.goal, *each.declare, "g(t) := t^2"]) for each in map(case, range(120))],
        "markdown": [
            "---\nmath:\n  '\\\\h': '1/2'\n---\n# A\n::: {#thm-a}\nLet $x>0$, `c`. <!-- symlt: assume n >= 1 -->\n:::\n"
            "```{math}\n:label: a\nx \\le 1\n```\n> $$\n> a = b\n> $$\n\n    code\n- 设 $y=2$，则 \\(y^2=4\\)"
        ],
        "ledgers": [
            "format = 1\n[[erratum]]\nid='a'#b\nprinted = '''1<0'''\n'corrected' = '0<1'\nassume = [\n'x']\npage = 1"
        ],
        "formulas": [
            r"\sum_{i=1}^n \frac{x_i^2}{\sqrt[3]{n}} \le \left| \log_2 e^{-t} \right| + \binom{n}{2} \approx 0.3",
            r"\mathbb{E}[X^2] = \int_0^\infty f(t)\,dt + \Pr(X > 1) \lim_{n\to\infty}",
            r"g(x) = \begin{cases} 1 & x>0 \\ 0 & \text{otherwise} \end{cases}",
            r"\|x\|^2 \ge \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}^T \frac{\partial}{\partial x} \max\{a, b\}'",
        ],
        "macros": [
            r"\newcommand{\f}[2][1]{#1+#2}\def\g#1{\f{#1}}\let\h\g"
            r"\DeclareMathOperator{\tr}{tr} Let $x>0$. % symlt: ignore"
            "\n" r"\newenvironment{e}{\[}{\]}\begin{proof}\begin{align} \g x &\le 1 \\ &= \h{y} \end{align}\end{proof}"
        ],
        "certificates": [certificate.dumps(prove(claim).evidence) for claim in ("exp(x) >= x", "1/x > 0", "pi < 4")],
    }  # fmt: skip


if __name__ == "__main__":
    name = sys.argv.pop(1)
    target = TARGETS[name]
    warnings.simplefilter("ignore")

    def attempt(data):
        with suppress(SymltError, KernelError):
            target(data.decode(errors="replace"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, example in enumerate(examples()[name]):
            Path(corpus, str(number)).write_text(example)
        atheris.Setup([*sys.argv, corpus, "-timeout=20", f"-artifact_prefix={tempfile.gettempdir()}/"], attempt)
        atheris.Fuzz()
