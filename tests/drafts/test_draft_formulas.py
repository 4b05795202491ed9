import random

import pytest

from symlt.drafts import check_text
from symlt.drafts.formulas import read_latex
from symlt.errors import SymltError
from symlt.terms.declarations import Scope
from symlt.terms.parser import parse


@pytest.mark.parametrize(
    ("latex", "claim"),
    [
        (r"\cosh s \leqslant e^{s^2/2}", "cosh(s) <= exp(s^2/2)"),
        (r"\frac12 x^23 \gt 0", "1/2*x^2*3 > 0"),
        (r"e^{-c^2/2\sigma^2}", "exp(-(c^2/(2*sigma^2)))"),
        (r"\log 2n + \log 200/8", "log(2*n) + log(200)/8"),
        (r"\sin^2 x \cos x", "sin(x)^2*cos(x)"),
        (r"\exp\left\{ -x \right\}", "exp(-x)"),
        (r"s(b-a)", "s*(b-a)"),
        (r"\bigl||a| - |b|\bigr| \le |a||b|", "Abs(Abs(a) - Abs(b)) <= Abs(a)*Abs(b)"),
        (r"{n \choose k} = \binom nk", "binomial(n, k) == binomial(n, k)"),
        (r"\sum_{k=0}^{n} k^2 + 1", "Sum(k^2, (k, 0, n)) + 1"),
        (r"\sum_{k=0}^{n} k^2 + k", "Sum(k^2 + k, (k, 0, n))"),
        (r"\sum_{k \ge 1} 2^{-k}", "Sum(2^(-k), (k, 1, oo))"),
        (r"1 + 2 + \dots + n", "Sum(k, (k, 1, n))"),
        (r"\int_0^\infty e^{-x}\,\mathrm{d}x", "Integral(exp(-x), (x, 0, oo))"),
        (r"\frac{d^2}{dx^2} x^3", "Derivative(x^3, x, 2)"),
        (r"\lim_{h \to 0} \frac{\sin h}{h}", "Limit(sin(h)/h, h, 0)"),
        (r"\sqrt[3]{x} + \lfloor x \rfloor + \max(x, 1)", "x^(1/3) + floor(x) + Max(x, 1)"),
        (r"p \in (0, 1]", "0 < p and p <= 1"),
        ("θ² ≥ −１", "theta^2 >= -1"),
        (r"\begin{cases} x & x > 0 \\ 0 & \text{otherwise} \end{cases}", "Piecewise((x, x > 0), (0, True))"),
    ],
)
def test_notation(latex, claim):
    assert read_latex(latex) is parse(claim)


def test_declared_names_keep_their_meaning():
    meanings = Scope("n", "X: random").meanings
    wanted = parse("P(Abs(X) >= n) <= E[X^2]/n^2", meanings)
    assert read_latex(r"\Pr[|X| \ge n] \le \mathbb{E}[X^2]/n^2", meanings) is wanted


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"a \otimes b = 1", r"\\otimes is not known at column 3"),
        (r"(a + b = 1", "no partner"),
        (r"\sum_i x_i = 1", "limits are missing"),
        (r"x = O(n)", "orders of growth"),
        (r"x \approx y", "no exact claim"),
        (r"\frac{1}", "argument is missing"),
        ("{" * 20_000, "nested"),
    ],
)
def test_what_is_not_read_says_why(latex, cause):
    with pytest.raises(SymltError, match=cause):
        read_latex(latex)


def test_random_tokens_give_verdicts_and_no_crash():
    pieces = [
        r"x",
        r"y",
        r"n",
        r"1",
        r"0.5",
        r"+",
        r"-",
        r"=",
        r"\le",
        r"(",
        r")",
        r"[",
        r"]",
        r"{",
        r"}",
        r"^",
        r"_",
        r"|",
        r",",
        r"&",
        r"\\",
        r"\frac",
        r"\sum",
        r"\int",
        r"\log",
        r"\left",
        r"\right",
        r"\mathbb{E}",
        r"P",
        r"\in",
        r"\dots",
        r"'",
        r"!",
        r"\text{if}",
        r"\quad",
        r"\|",
        r"\top",
        r"\nabla",
        r"\partial",
        r"d",
        r"\lim",
        r"\to",
        r"\infty",
        r"\sqrt",
        r"\max",
        r"\mid",
        r"\{",
        r"\}",
        r"/",
        r"\forall",
        r":",
    ]
    chance = random.Random(0)
    for _ in range(400):
        left, right = (" ".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(2))
        steps = check_text(f"Hence $$ {left} < {right} $$", "draft.tex")
        assert not any("internal" in note for step in steps for note in step.notes)


def test_a_huge_inline_formula_is_reported_and_spoils_no_other():
    steps = check_text("So $x" + "^2" * 5000 + "=1$ and $1+1=2$.")
    assert [step.verdict for step in steps] == ["unread", "proved"]
