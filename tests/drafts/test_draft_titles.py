"""What a heading or the title of a block says in formulas."""

import pytest

from symlt.drafts import check_text

STEP = r"We have $$\sqrt x\,y+y\le xy+y.$$"


def verdicts(text, name):
    return [(step.verdict, step.needs) for step in check_text(text, name) if step.verdict != "given"]


@pytest.mark.parametrize(
    ("name", "draft"),
    [
        ("a.md", "Let $x,y>0$.\n\n## The case $x\\ge1$\n" + STEP),
        ("a.tex", "Let $x,y>0$.\n\n\\subsection{The case $x\\ge1$}" + STEP),
        ("a.tex", "Let $x,y>0$.\n\n\\begin{lemma}[for \\(x\\ge1\\)]" + STEP + r"\end{lemma}"),
    ],
)
def test_a_step_may_need_the_range_in_its_title(name, draft):
    assert verdicts(draft, name) == [("conditional", [r"x\ge1 (line 3)"])]


def test_that_range_ends_with_its_section():
    draft = "Let $x,y>0$.\n\n## The case $x\\ge1$\n\nEasy.\n\n## The rest\n\n" + STEP
    assert verdicts(draft, "a.md") == [("refuted", [])]


def test_a_proof_does_not_assume_the_title_of_its_theorem():
    draft = r"Let $x,y>0$. \begin{lemma}[$x\ge1$]It is so.\end{lemma}\begin{proof}" + STEP + r"\end{proof}"
    assert [verdict for verdict, _ in verdicts(draft, "a.tex")] == ["conditional"]


def test_a_theorem_with_a_formula_in_its_title_keeps_its_label():
    lemmas = r"\begin{lemma}[On $x$]\label{a}Let $x\ge1$ and $y>0$.\end{lemma}\begin{lemma}Let $x<0$.\end{lemma}"
    assert verdicts(lemmas + r"\begin{proof}[Proof of Lemma \ref{a}]" + STEP + r"\end{proof}", "a.tex") == [
        ("proved", [])
    ]


@pytest.mark.parametrize("title", ["Why $1+1=3$", "The $L^2$ case", "A lone $ sign"])
@pytest.mark.parametrize(("name", "heading"), [("a.md", "## @\n"), ("a.tex", r"\section{@}")])
def test_a_title_is_no_step_and_hides_none(title, name, heading):
    assert verdicts(heading.replace("@", title) + "Let $x,y>0$. " + STEP, name) == [("refuted", [])]
