"""Steps that lean on the argument around them: "for some c", labelled braces, and a bound from the sentence before."""

import mpmath
import pytest

from symlt.drafts import check_text

TAYLOR = r"Let $x>0$ and $g(t)=\cosh t$. Then $g(x) = 1 + %s$ for some $c$ between $0$ and $x$."


def claims(text):
    return [step for step in check_text(text) if step.verdict != "given"]


@pytest.mark.parametrize(
    ("draft", "need"),
    [
        (TAYLOR % "g''(c)x^2/2", "Taylor's theorem, with c between 0 and x"),
        (
            r"$h(t)=t^3$ とおく。 $a<b$ とする。 $a$ と $b$ の間のある $c$ で $h(b)-h(a) = h'(c)(b-a)$ となる。",
            "the mean value theorem, with c between",
        ),
    ],
)
def test_a_remainder_rests_on_its_theorem(draft, need):
    (step,) = claims(draft)
    assert step.verdict == "conditional"
    assert len(step.needs) == 1
    assert step.needs[0].startswith(need)


def test_a_remainder_that_fails_at_every_point_is_refuted():
    (step,) = claims(TAYLOR % "g''(c)x^2")
    assert step.verdict == "refuted"
    assert set(step.witness) == {"x"}


def test_the_theorem_is_not_applied_across_a_pole():
    (step,) = claims(r"Let $a<0<b$ and $h(t)=1/t$. Then $h(b)-h(a) = h'(c)(b-a)$ for some $c$.")
    assert step.verdict not in ("proved", "conditional")


def test_one_value_of_a_bound_letter_refutes_nothing():
    (step,) = claims(r"$x>0$ とする。ある $c$ で $(x+1)^2 = x^2+2c+1$ となる。")
    assert step.verdict != "refuted"


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize("f", [mpmath.exp, mpmath.sin, mpmath.atan])
@pytest.mark.parametrize(("a", "b"), [(0, 1.5), (2, -0.5)])
def test_taylors_theorem_holds_numerically(order, f, a, b):
    head = mpmath.polyval(mpmath.taylor(f, a, order - 1)[::-1], b - a)
    wanted = (f(b) - head) * mpmath.factorial(order) / (b - a) ** order
    values = [mpmath.diff(f, c, order) for c in mpmath.linspace(a, b, 12)]
    assert min(values) < wanted < max(values)


def test_a_brace_names_what_it_spans():
    draft = r"Let $x$ be real. Then $$x^2+2x+3 = \underbrace{(x+1)^2}_{r} + 2.$$ Hence $2r+1 \ge x^2+2x+2$."
    assert [step.verdict for step in claims(draft)] == ["proved", "proved"]


def test_a_sum_below_an_index_stops_there():
    draft = r"Take $w_1,\dots,w_n$. Then $$\sum_{i=1}^n w_i = \sum_{i<k} w_i + w_k + \sum_{i>k} w_i.$$"
    assert [step.verdict for step in claims(draft)] == ["proved"]


def test_a_missing_range_of_a_sequence_is_named():
    (step,) = claims(r"Take bits $b_1,\dots,b_n$. Then $$\sum_{i=1}^n i b_i \le n(n+1)/2.$$")
    assert step.verdict == "conditional"
    assert "ForAll(i, b(i) <= 1)" in step.needs


def test_speaking_of_a_map_hides_no_slip():
    draft = r"Let $r$ be real. The map $t \mapsto rt$ is linear. Then $$\frac{r}{1+r^2} = \frac{2r}{2+2r^2} \le 1/3.$$"
    assert [step.verdict for step in claims(draft)] == ["proved", "refuted"]


def test_a_step_proved_in_one_base_is_no_premise_in_another():
    draft = r"Let $x\ge1$. Then $\exp(\log x) = x$. Hence $$(x+1)^2 + \log x = x^2+3 + \log x.$$"
    assert "log has base 2" not in claims(draft)[-1].needs


@pytest.mark.parametrize(
    "draft",
    [
        r"Let $Z$ be a random variable and $r>0$. Then $$P(Z > w) = P(e^{rZ} > e^{rw}).$$",
        r"Let $Z$ be a random variable with $l \le Z \le h$ and $E[Z]=1$. Then $$(h-1)(1-l) + h \ge l.$$",
        r"Let $D$ be a diagonal matrix and $M$ a matrix. Then $$(MD)^T = DM^T.$$",
        r"Let $x>0$. We have $$tx+t > 0, \quad t>0$$ and likewise $$tx+t < 0, \quad t<0$$",
        r"Let $n$ be a positive integer. If for all $i \le n$ we have $w_i \le 2$, then $\sum_{i=1}^n w_i \le 2n$.",
        r"The term $v_n$, $n \in \mathbb{N}$, is in $[0,1]$. Let $n \ge 3$. Then $$n^2+n \ge 4n.$$",
    ],
)
def test_hypotheses_reach_the_steps_that_they_are_about(draft):
    assert {step.verdict for step in claims(draft)} == {"proved"}
