"""Steps that are false by an instance, or by a slip in a definition, and so have no fix of their own."""

import pytest

from symlt.drafts import check_text

SQUARE = r"Let $A,B\in\mathbb{R}^{n\times n}$ be invertible and $c\in\mathbb{R}$. Then $$%s.$$"


@pytest.mark.parametrize(
    ("printed", "corrected"),
    [
        (r"\det(cA)=c\det(A)", r"\det(cA)=c^n\det(A)"),
        (r"\det(AB)=\det(A)+\det(B)", r"\det(AB)=\det(A)\det(B)"),
        (r"\det(A^{-1})=-\det(A)", r"\det(A^{-1})=1/\det(A)"),
        (r"\nabla_A\log|\det A|=A^{-1}", r"\nabla_A\log|\det A|=A^{-\top}"),
    ],
)
def test_a_determinant_is_refuted_at_one_size_but_never_proved_or_mended_by_it(printed, corrected):
    step = check_text(SQUARE % printed)[-1]
    assert (step.verdict, step.witness["n"], step.fix) == ("refuted", "2", None)
    assert check_text(SQUARE % corrected)[-1].verdict in ("unknown", "unread")


def test_what_holds_only_at_size_two_is_not_proved():
    assert check_text(SQUARE % r"\det(cA)=c^2\det(A)")[-1].verdict != "proved"


def test_a_closed_form_is_refuted_at_one_index_and_its_fix_is_proved_for_all():
    step = check_text(r"Let $x_0=1$, $0<r<1$ and $x_{t+1}=rx_t$. Then for all $t\ge0$, $$x_t=r^{t+1}.$$")[-1]
    assert (step.verdict, step.witness["t"], step.fix) == ("refuted", "2", "x_t = r^{t}")
    assert all(str(p) != "t == 2" for p in step.fix_result.claim.assumptions)


@pytest.mark.parametrize(
    ("draft", "formula"),
    [
        (
            r"Let $u,v\in\mathbb{R}^d$ with $u\ne0$, and set $w=v+\frac{u^\top v}{u^\top u}u$. Then $$u^\top w=0.$$",
            r"w = v-\frac{u^\top v}{u^\top u}u",
        ),
        (
            r"Let $a>0$, $b,c\in\mathbb{R}$ with $b^2\ge4ac$ and $x=\frac{-b+\sqrt{b^2-4ac}}{a}$. "
            r"Then $$ax^2+bx+c=0.$$",
            r"x = \frac{-b+\sqrt{b^2-4ac}}{2a}",
        ),
    ],
)
def test_a_slip_in_a_definition_is_named_at_the_step_that_it_breaks(draft, formula):
    step = check_text(draft)[-1]
    assert (step.verdict, step.fix) == ("refuted", None)
    assert step.notes[-1].startswith("it is proved if the definition (line 1) is")
    assert formula in step.notes[-1].partition(") is")[2]


def test_a_bernoulli_variable_may_be_given_by_its_chance_of_success():
    draft = r"Let $0<p<1$ and let $B$ be a Bernoulli random variable with $P(B=1)=1-p$. Then $$E[B^2]=%s.$$"
    assert [check_text(draft % value)[-1].verdict for value in ("1-p", "p")] == ["proved", "refuted"]


def test_an_equation_between_integrals_over_everything_is_checked_as_one_between_sums():
    draft = r"We have $$\int p(x)(f(x)-1)^2dx=\int p(x)f(x)^2dx-%s\int p(x)f(x)\,dx+\int p(x)\,dx.$$"
    right, wrong = (check_text(draft % factor)[-1] for factor in ("2", "4"))
    assert (right.verdict, right.needs) == ("conditional", ["the integral over x is a finite sum"])
    assert wrong.verdict == "refuted"
