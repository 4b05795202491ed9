import pytest

from symlt.drafts import check_text
from symlt.drafts.context.sentences import MAX_SENTENCE, sentences
from symlt.drafts.files.pieces import Mark
from symlt.errors import SymltError


def claims(text, name="draft.md"):
    return [step for step in check_text(text, name) if step.verdict != "given"]


def verdicts(text, name="draft.md"):
    return [step.verdict for step in claims(text, name)]


@pytest.mark.parametrize(
    "text",
    [
        "Let $x>1$. Then $x^2>x+0$.",
        "We have $$x^2>x+0$$ where $x>1$.",
        "Thus $$x^2>x+0, \\quad \\forall x>1.$$",
        "If $x>1$, $x^2>x+0$.",
        "$x>1$ ならば $x^2>x+0$ である。",
        "$y=x-1>0$ は仮定しない。$x>1$ とし、$z=x^2$ とおくと $z-x>0$ となる。",
        "设 $x>1$，则 $x^2>x+0$。",
        "Let $n$ be a positive integer. Then $n^2-n\\ge 0$.",
        "Let $a_1,\\dots,a_n$ be positive. Then $\\sum_i a_i^3\\ge 0$.",
        "Define $q(u)=e^{2u}$. Then $q''(u)=4q(u)$.",
        "<!-- symlt: assume x > 1 -->\nSo $x^2>x+0$.",
    ],
)
def test_hypotheses_are_in_scope(text):
    assert verdicts(text)[-1] == "proved"


def test_a_proof_has_its_theorems_hypotheses_but_not_its_claim():
    text = r"""\begin{theorem}Let $x>1$. Then $g(x)\le x^2$.\end{theorem}
    \begin{proof}We have $x^2>x+0$, and so $g(x)\le x^2$.\end{proof}
    Hence $x^2>x+0$."""
    found = verdicts(text, "a.tex")
    assert found[1] == "proved"
    assert "proved" not in (found[0], *found[2:])


def test_sections_and_conditions_end():
    assert verdicts("# A\n\nLet $x>1$.\n\n# B\n\nSo $|x|=x+0$.") == ["conditional"]
    assert verdicts("If $x>1$, then $|x|=x+0$. Also we have $|x|=x+0$.") == ["proved", "conditional"]


def test_a_symbol_may_be_reused():
    assert verdicts("Let $c=2$. Then $c^2=4$.\n\nNow let $c=3$. Then $c^2=9$.") == ["proved", "proved"]


def test_clashing_hypotheses_prove_nothing():
    (step,) = claims("Suppose $x>1$ and $x<0$. Then $x^2+x=7x$.")
    assert step.verdict == "unknown"
    assert "x>1 (line 1)" in step.notes[0].replace(" > ", ">")


def test_derivations_follow_from_the_line_before():
    text = "Let $x$ be real. $$2x+3=7 \\Rightarrow 2x=4 \\Rightarrow x+1=4 \\Rightarrow x=3$$"
    assert verdicts(text) == ["proved", "refuted", "proved"]


def test_a_wrong_step_does_not_spoil_the_next():
    text = "Let $x$ be real. Then $$(x+1)^2 = x^2+3x+1 = x(x+3)+1.$$"
    assert verdicts(text) == ["refuted", "proved"]


def test_the_smallest_missing_fact_is_named():
    (step,) = claims("Let $a,b,\\lambda$ be real and $c \\in \\mathbb{R}$. We get $e^{c}+g(a)\\le e^{c}+g(a)+h(b)$.")
    assert (step.verdict, step.needs) == ("conditional", ["0 < h(b)"])
    (step,) = claims("Hence $\\log(xy)=\\log x+\\log y$.")
    assert (step.verdict, step.needs) == ("conditional", ["0 < x", "0 < y"])
    (step,) = claims("Hence $\\log 8=3$.")
    assert (step.verdict, step.needs) == ("conditional", ["log has base 2"])


def test_rounded_numbers():
    assert (
        verdicts("$2/3\\approx 0.667$, $2/3=0.66$, $2^{14}\\approx 16000$, $0.333\\times 30=10.00$") == ["proved"] * 4
    )
    (step,) = claims("$\\log 40/0.0002\\approx 18544.4$")
    assert (step.verdict, step.fix) == ("refuted", "\\log 40/0.0002 \\approx 18444.4")


def test_comments_control_the_check():
    text = "% symlt: ignore\n$1+1=3$\n$1+1=4$ % symlt: ignore\n% symlt: off\n$1+1=5$\n% symlt: on\n$1+1=2$"
    assert verdicts(text, "a.tex") == ["proved"]
    assert verdicts("% symlt: assume n integer\nThen $n^2-n\\ge 0$.", "a.tex") == ["proved"]
    with pytest.raises(SymltError, match=r"a\.tex:2: unknown comment"):
        check_text("\n% symlt: skip", "a.tex")
    with pytest.raises(SymltError, match="no lemma is named"):
        check_text("% symlt: use no-such-lemma", "a.tex")


def test_a_named_lemma_is_put_to_the_search():
    text = "Let $m,d$ be integers with $1\\le d\\le m$. By Sauer's lemma, $$\\sum_{i=0}^d\\binom mi\\le(em/d)^d+1.$$"
    assert verdicts(text) == ["proved"]


@pytest.mark.parametrize(("opening", "explains"), [("Here", True), ("Here however, we keep to", False)])
def test_a_sentence_after_a_display_defines_its_letters_unless_it_draws_a_contrast(opening, explains):
    step = check_text(f"So\n$$u + v = 4s.$$\n\n{opening} $v = 3s$ and $u = s$.")[0]
    assert (step.verdict == "proved") == explains


def test_prose_without_a_full_stop_is_read_as_several_sentences():
    parts = sentences([Mark("prose", "is , " * MAX_SENTENCE)])
    assert len(parts) > 2
    assert max(len(part.text) for part in parts) < 2 * MAX_SENTENCE
    assert verdicts("is , " * MAX_SENTENCE + "so let $x>0$. Then $x^2+1>1$.") == ["proved"]
