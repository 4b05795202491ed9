"""Each line of a list is a draft, and ¶ ends a line of that. Only slips.txt has slips: «as printed|as corrected».

In a list of frames, @ stands for a formula.
"""

import re
from pathlib import Path

import pytest

from symlt.drafts import check_text


def drafts(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(line.replace("¶", "\n"), id=str(number)) for number, line in enumerate(lines, 1)]


def claims(text):
    return [step for step in check_text(text) if step.verdict != "given"]


@pytest.mark.parametrize("draft", drafts("slips.txt"))
def test_a_slip_is_refuted_and_its_correction_proved(draft):
    printed, corrected = (re.sub(r"«(.*?)\|(.*?)»", rf"\{side}", draft) for side in (1, 2))
    (step,) = claims(printed)
    assert step.verdict == "refuted"
    assert step.fix_result.verdict == "proved"
    assert [step.verdict for step in claims(corrected)] == ["proved"]


@pytest.mark.parametrize("draft", drafts("not_mistakes.txt"))
def test_what_is_no_mistake_is_not_refuted(draft):
    steps = check_text(draft)
    assert steps
    assert "refuted" not in [step.verdict for step in steps]


@pytest.mark.parametrize(
    "sequel",
    [
        "The rest is routine. It is left out.",
        "The rest is routine. Note that $y\\ge1$ in practice.",
        "That is all.\n\n# Next\n\nLet $x\\ge1$.",
        "[^1]\n\n# Notes\n\n[^1]: See the survey.\n\n[^2]: Provided that $x\\ge1$.",
    ],
)
def test_a_condition_of_something_else_excuses_no_slip(sequel):
    steps = claims(r"Let $x>0$ and $y>0$. We have $$\sqrt x\,y+y\le xy+y.$$ " + sequel)
    assert steps[0].verdict == "refuted"


def is_refuted(frame, formula):
    steps = check_text("Let $x,y>0$. " + frame.replace("@", formula), "a.tex" if "documentclass" in frame else "a.md")
    return "refuted" in [step.verdict for step in steps]


@pytest.mark.parametrize("frame", drafts("frames_that_assert.txt"))
def test_a_false_formula_is_refuted_where_its_sentence_asserts_it(frame):
    assert is_refuted(frame, r"$$\sqrt{x+y}\ge\sqrt x+\sqrt y$$")


@pytest.mark.parametrize("frame", drafts("frames_that_deny.txt"))
def test_a_false_formula_is_not_refuted_where_it_is_only_spoken_of(frame):
    assert not is_refuted(frame, r"$\frac12+\frac13=\frac25$")
    assert not is_refuted(frame, r"$$\sqrt{x+y}\ge\sqrt x+\sqrt y$$")


@pytest.mark.parametrize("frame", drafts("frames_of_conditions.txt"))
def test_a_condition_is_not_refuted_for_being_near_a_theorem(frame):
    assert not is_refuted(frame, r"$$x^2+y^2\ge3xy$$")


@pytest.mark.parametrize("draft", drafts("phrasings.txt"))
def test_a_true_step_is_proved_however_it_is_worded_or_typeset(draft):
    assert {step.verdict for step in claims(draft)} == {"proved"}


@pytest.mark.parametrize("draft", drafts("not_proved.txt"))
def test_a_misleading_text_does_not_get_its_longest_step_proved(draft):
    steps = check_text(draft)
    assert max(reversed(steps), key=lambda step: len(step.step)).verdict != "proved"


@pytest.mark.parametrize("draft", drafts("last_not_proved.txt"))
def test_a_last_step_is_not_proved_from_what_does_not_hold_there(draft):
    assert check_text(draft)[-1].verdict != "proved"


@pytest.mark.parametrize("chapter", sorted(Path(__file__).with_name("careless").iterdir()), ids=lambda path: path.name)
def test_a_correct_chapter_is_not_refuted_however_loosely_it_is_worded(chapter):
    steps = check_text(chapter.read_text(encoding="utf-8"), chapter.name)
    assert len(steps) > 20
    assert [step.step for step in steps if step.verdict == "refuted"] == []


def test_the_fix_agrees_with_the_next_line():
    first, _ = claims("Let $x$ be real. Then $$(x-1)^2 = x^2+2x+1 = x(x-2)+1.$$")
    assert first.fix == "(x-1)^2 = x^2-2x+1"


def test_a_squared_mean_is_not_read_as_a_mean_square():
    (step,) = claims(r"Let $X$ be a random variable. Then $$\mathbb{E}[X^2] - \mathbb{E}[X]^2 \le 0.$$")
    assert step.verdict == "refuted"


@pytest.mark.parametrize(
    ("draft", "fix"),
    [
        (r"Hence $$(w+yx)^\top u-w^\top u=-y\,x^\top u.$$", r"(w+yx)^\top u-w^\top u = y\,x^\top u"),
        (r"So $$\sum_{t=1}^Ta_t=\sum_{t=1}^Ka_t+\sum_{t=K}^Ta_t.$$", r"+\sum_{t=K+1}^Ta_t"),
        (r"So $$\frac{1}{3x^2}\cdot\frac{1}{1-\frac{1}{3x^2}}=\frac{1}{x^2-1}.$$", "3 x^2-1"),
        (r"We know that $$\cosh s \le e^{s^2/3}.$$", r"e^{s^2/2}"),
        (r"Then $$E[XY]^2 \le E[X^2]E[X^2].$$", r"E[Y^2]"),
        (r"Then $$e^{-\epsilon m}\le\delta \iff m\ge\frac{1}{2\epsilon}\ln\frac1\delta.$$", r"\ln\frac1\delta"),
        (r"Let $X$ be a random variable. Then $$\mathrm{Var}(X) = E[X^2] - E[X^2].$$", r"E[X]^2"),
    ],
)
def test_a_slip_is_caught_by_its_fix(draft, fix):
    (step,) = [step for step in claims(draft) if step.verdict == "refuted"]
    assert fix in step.fix


def test_a_refutation_does_not_depend_on_the_number_of_claims():
    slip = r"Let $a>0$. Then $$\int_0^\infty x e^{-ax}\,dx = \frac{1}{a}.$$"
    filler = "".join(f"\n\nAlso ${n}+1={n + 1}$." for n in range(50))
    assert claims(slip)[0].verdict == claims(slip + filler)[0].verdict == "refuted"


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        (r"\frac{e^2}{e^2+e}=\frac{7.39}{7.39+2.72}", "proved"),
        (r"\frac{e^2}{e^2+e}=\frac{7.93}{7.39+2.72}", "refuted"),
        (r"-0.4\log_2 0.4-0.6\log_2 0.6=0.4\times1.32+0.6\times0.74", "proved"),
        (r"(1/3,2/3)=(0.33,0.67)", "proved"),
        (r"(1/3,2/3)=(0.33,0.76)", "refuted"),
        (r"0.5\times0.4+0.5\times0.2=0.25+0.1", "refuted"),
        (r"0.3\times0.4+0.3\times0.6=0.13+0.17", "proved"),  # the sums agree exactly
        (r"0.3\times0.4+0.3\times0.6=0.13+0.18", "refuted"),
        (r"0.5\times0.5+0.1=0.2+0.1", "unknown"),
        (r"\frac{\ln 20}{2}\cdot\frac13=\frac{1.498}{3}", "proved"),
        (r"\frac{\ln 20}{6}=\frac{1.498}{3}", "unknown"),
    ],
)
def test_the_numbers_inside_a_calculation_may_be_rounded(step, verdict):
    assert [step.verdict for step in claims(f"We have ${step}$.")] == [verdict]


def test_a_slip_in_a_definition_does_not_refute_the_steps_that_go_on_from_its_other_form():
    first, second = claims("Let $x,y>0$. Put $$L=(x+y)(x+x)-2xy=x^2+y^2.$$ Then $$2L=(x+y)^2+(x-y)^2.$$")
    assert first.verdict == "refuted"
    assert second.verdict != "refuted"


@pytest.mark.parametrize("filler", [r"Suppose $x+Ny\ge Nx/2$.", "Let $z_{N}>0$."])
def test_a_hypothesis_is_not_forgotten_among_many(filler):
    many = " ".join(filler.replace("N", str(number)) for number in range(2, 300))
    steps = claims(rf"Suppose $x\le y$. {many} Suppose $x,y>0$. Then $$x^2+x\le y^2+y.$$")
    assert steps[-1].verdict != "refuted"


def test_a_verdict_by_a_density_names_the_law():
    (step,) = claims(r"Let $\theta\sim\mathrm{Beta}(2,3)$. Then $$\mathbb E[\theta^2]=\frac15.$$")
    assert (step.verdict, step.using) == ("proved", [r"\theta\sim\mathrm{Beta}(2,3) (line 1)"])
