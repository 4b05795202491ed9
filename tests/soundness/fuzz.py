"""Fuzz one of the parsers with atheris (pip install atheris). Only a clear refusal or a result may come of any input.

python tests/soundness/fuzz.py {claims,formulas,macros,certificates} -max_total_time=60
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["symlt.terms", "symlt.drafts", "symlt.kernel.certificate"]):
    from symlt.drafts.files.project import Project
    from symlt.drafts.formulas import read_latex
    from symlt.drafts.run import outline
    from symlt.errors import SymltError
    from symlt.kernel import certificate
    from symlt.kernel.theorem import KernelError
    from symlt.terms.parser import parse
    from symlt.terms.text import text


def claims(source):
    term = parse(source)
    shown = text(term)
    try:
        again = parse(shown)
    except SymltError as error:
        if "nested" in str(error) or "at most" in str(error):
            return
        raise AssertionError(f"{shown}: {error}") from None
    assert again is term, shown


def macros(source):
    outline(Path("draft.tex"), source, Project(Path()))


def examples():
    from symlt import prove

    return {
        "claims": [
            "Sum(1/k**2, (k, 1, oo)) <= -x^(-2) + 0.5e-3! and not Limit(t, t, -oo) != Derivative(Abs(x), x, 2)",
            "ForAll(x, Piecewise((1, x > 0), (Max(x, pi), True)) < Integral(log(t, 2), (t, 0, E))) -> P(x > 1) == E[x]",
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
    target = {"claims": claims, "formulas": read_latex, "macros": macros, "certificates": certificate.loads}[name]

    def attempt(data):
        with suppress(SymltError, KernelError):
            target(data.decode(errors="replace"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, example in enumerate(examples()[name]):
            Path(corpus, str(number)).write_text(example)
        atheris.Setup([*sys.argv, corpus, "-timeout=20", f"-artifact_prefix={tempfile.gettempdir()}/"], attempt)
        atheris.Fuzz()
