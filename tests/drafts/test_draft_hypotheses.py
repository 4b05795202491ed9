"""What the words and notation around a step give it to rest on, and what they do not."""

import pytest

from symlt.drafts import check_text
from symlt.drafts.checking import context
from symlt.drafts.formulas.traits import Traits


def last(text):
    """The verdict on the last relation that is not a bare range."""
    steps = check_text(text)
    return ([step for step in steps if step.verdict != "given"] or steps)[-1].verdict


DESCENT = r"Let $x_{t+1}=x_t-\eta\nabla f(x_t)$ with $\eta>0$. "
SQUARE = r"Then $\|x_{s+1}-u\|^2=\|x_s-u\|^2 %s 2\eta\langle\nabla f(x_s),x_s-u\rangle+\eta^2\|\nabla f(x_s)\|^2$."
TANGENT = r"Then $f(y)\ge f(x)+\langle\nabla f(x),y-x\rangle$."
PRODUCT = r"Then $E[\prod_{i=1}^nX_i]=\prod_{i=1}^nE[X_i]$."

FOLLOWS = {
    "a rule at another index": DESCENT + SQUARE % "-",
    "a rule left alone in a telescoping sum": DESCENT + r"So $\sum_{t=1}^T(f(x_t)-f(x_{t+1}))=f(x_1)-f(x_{T+1})$.",
    "iterates numbered above": r"Put $z^{k+1}=z^k-cg^k$. Then $\|z^{k+1}-z^k\|^2=c^2\|g^k\|^2$.",
    "the first values of a rule": r"Let $a_1=1$ and $a_{n+1}=2a_n$. Then $a_3+1=5$.",
    "convex": r"Let $f$ be convex. " + TANGENT,
    "smooth": r"Let $f$ be $L$-smooth and $y=x-\frac1L\nabla f(x)$. Then $f(y)\le f(x)-\frac1{2L}\|\nabla f(x)\|^2$.",
    "strongly convex, in Chinese": r"设 $f$ 是 $m$-强凸函数，则 $f(y)\ge f(x)-\frac1{2m}\|\nabla f(x)\|^2$。",
    "a subgradient": r"Let $g_t\in\partial f(x_t)$. Then $f(x_s)-f(u)\le g_s^\top(x_s-u)$.",
    "a projection": r"Let $u\in V$ and $z=\Pi_V(x-g)$. Then $\|z-u\|^2\le\|x-g-u\|^2$.",
    "a minimiser": r"Let $\hat h\in\arg\min_{h\in\mathcal H}L(h)$ and $g\in\mathcal H$. Then $L(\hat h)-L(g)\le0$.",
    "a maximum over a class": r"For $g\in\mathcal H$ we have $L(g)+1\le1+\max_{h\in\mathcal H}L(h)$.",
    "for all, before": r"Assume that for all $x$ we have $|a(x)-b(x)|\le c$. Then $a(u)\le b(u)+c$.",
    "sub-Gaussian": r"Let $X$ be $\sigma$-subgaussian. Then $E[e^{2X}]\le e^{2\sigma^2}$.",
    "with, after the step": r"For $u>1$, $\sqrt{cu^2}=u\sqrt c$ with $c>0$.",
    "a condition that ends in 时": r"当 $0<u<1$ 时 $$u^3<u^2$$",
    "an identity after where": r"The least value is at $s=t/2$, where $s^2-st=-t^2/4$.",
    "a distribution": r"Let $p$ be a probability vector. Then $\sum_{i=1}^kp_i(c+1)=c+1$.",
    "a measure": r"Let $\mu$ be a probability measure. Then $\mu(A)+\mu(A^c)=1$.",
    "a range of values": r"Let $g:\mathcal X\to[0,1]$. Then $g(x)^2\le g(x)$.",
    "monotone": r"Let $(a_n)$ be a decreasing sequence. Then $a_{n+2}+1\le a_n+1$.",
    "a metric": r"Let $(T,d)$ be a metric space. Then $d(x,z)\le d(y,x)+d(y,z)$.",
    "numerals in prose": r"A random variable $W$ has mean 10 and variance 4. Then $E[W^2]=104$.",
    "respectively": r"Let $X$ and $Y$ have means $a$ and $b$, respectively. Then $E[X+Y]=a+b$.",
    "moments, in Japanese": r"$X$ の期待値を $m$、分散を $v$ とする。すると $E[X^2]=v+m^2$ である。",
    "their mean": r"Let $X_1,\dots,X_n$ have mean $m$, and let $Y$ be their mean. Then $E[Y]=m$.",
    "a law in words": r"Let $X$ be a binomial random variable with parameters $n$ and $p$. Then $E[X]=np$.",
    "independent, with no list": r"Let the $X_i$ be independent. " + PRODUCT,
    "any arm": r"Put $D_a=m-\mu_a$. Then $D_{b}+\mu_b=m$.",
    "a parameter below": r"Let $f_c:x\mapsto cx^2$. Then $f_{2d}(1)=2d$.",
    "a sequence as an argument": r"Define $H(p)=\sum_{i=1}^np_i^2$. Then $H(q)+0=\sum_{i=1}^nq_i^2$.",
    "a claim after a range": r"For $x>1$, $x^2+x>2$.",
    "a condition that goes on": r"If $x>2$, then $x^2>2x$. Hence $x^2+1>5$.",
    "items that are supposed": "Suppose that\n\n- $a+b\\le c$,\n- $c+1\\le 2b$.\n\nThen $a+1\\le b$.",
    "commands with no definition": r"We have $\E{X+Y}+\norm{u+v}\le\E{X}+\E{Y}+\norm{u}+\norm{v}$.",
    "every arm": r"Let $D_a\in[0,1]$. Then $\sum_{a=1}^KD_a^2\le\sum_{a=1}^KD_a$.",
    "a bound after a colon": r"Suppose the gradients are bounded: $\|g+h\|\le G$. Then $2\|g+h\|+1\le2G+1$.",
    "the whole part": r"We have $\{x\}+[x]=x$.",
    "a sum from 0": r"For an integer $n\ge1$ we have $\sum_{i\le n}2^i=2^{n+1}-1$.",
    "an update with an arrow": r"Set $w_{t+1}\gets w_t-g_t$. Then $w_{t+1}-w_t+g_t=0$.",
    "a set of vectors": r"We have $\sum_{a\in A}\|a\|^2\ge\sum_{a\in A}\langle a,a\rangle$.",
    "a named infimum": r"Let $c=\inf_wF(w)$. Then $F(u)-c\ge0$.",
    "a derivative with a slash": r"Let $g(s)=s^3$. Then $\partial g/\partial s=3s^2$.",
}

DOES_NOT_FOLLOW = {
    "not convex": r"Let $f$ be a non-convex $L$-smooth function. " + TANGENT,
    "denied": r"Let $X_1,\dots,X_n$ be random variables that need not be independent. " + PRODUCT,
    "only locally": r"Let $g$ be locally $L$-Lipschitz. Then $g(x)-g(y)\le L|x-y|$.",
    "one arm": r"Let $i$ be an arm with $D_i>0$. Then $\sum_{j=1}^kD_j>0$.",
    "one arm, by name": r"Fix an arm $a$ with $D_a>0$. Then $\sum_{a=1}^KD_a>0$.",
    "some index": r"Suppose there is an $i$ with $a_i\ge1$. Then $\sum_{j=1}^na_j\ge n$.",
    "an induction hypothesis": r"By induction, assume $a_k\le2^k$. Then $a_{k+1}-1\le2^{k+1}-1$.",
    "a condition that has lapsed": r"If $X$ and $Y$ are independent, all is easy. In general, $E[XY]=E[X]E[Y]$.",
    "outside the class": r"Let $\hat h\in\arg\min_{h\in\mathcal H}L(h)$. Then $L(\hat h)-L(g)\le0$.",
    "outside the set": r"Let $z=\Pi_V(x-g)$. Then $\|z-u\|^2\le\|x-g-u\|^2$.",
    "a constrained minimiser": r"Let $x^*$ be a minimizer of $f$ over $\mathcal X$. Then $\|\nabla f(x^*)\|^2=0$.",
    "two sets": r"Let $|A|\le|B|$ and $f(x)\ge0$ for all $x$. Then $\sum_{x\in A}f(x)\le\sum_{x\in B}f(x)$.",
    "members that are computed with": r"We have $\sum_{x\in\mathcal X}x\ge\sum_{x\in\mathcal X}1$.",
    "part of a distribution": r"Let $A\subset\mathcal X$ and let $p$ be a pmf. Then $\sum_{x\in A}p(x)=1$.",
    "swapped sequences": r"Define $D(p,q)=\sum_{i=1}^np_iq_i^2$. Then $D(p,q)+0=D(q,p)$.",
    "a distribution summed over time": r"Let $p_t\in\Delta_K$. Then $\sum_{t=1}^Tp_{i,t}=1$.",
    "two laws": r"We have $\mathbb E_{x\sim p}[f(x)]=\mathbb E_{x\sim q}[f(x)]$.",
    "a conditional law": r"We have $E[X\mid Y]+0=E[X]$.",
    "random iterates": r"Let $w_{t+1}=w_t-g_t$. Then $E[\langle g_t,w_t\rangle]=\langle E[g_t],E[w_t]\rangle$.",
    "any norm": r"Let $\|\cdot\|$ be any norm. Then $\|a+b\|^2=\|a\|^2+2\langle a,b\rangle+\|b\|^2$.",
    "a theorem in its own proof": (
        "Theorem. Any sequence with $a_1>0$ satisfies $$a_2+a_3\\le a_1^2+4.$$\n\nProof. So $a_2+a_3-4\\le a_1^2$."
    ),
}

RESTS_ON_WORDS = {
    "induction": r"Let $w_1=1$ and $w_{t+1}=w_te^{-l_t}$. Then $w_{T+1}+1=1+e^{-\sum_{t=1}^Tl_t}$.",
    "a kind of sequence": r"Let $(a_n)$ be the partial sums of a positive series. Then $\sum_{k=1}^na_k\le na_n$.",
    "a ratio, in Chinese": r"设 $p$ 为正样本的比例，则 $2p^2\le2p$。",
    "more than its tangents": (
        r"Let $f$ be convex and $L$-smooth. "
        r"Then $\langle\nabla f(x)-\nabla f(y),x-y\rangle\ge\frac1L\|\nabla f(x)-\nabla f(y)\|^2$."
    ),
}


@pytest.mark.parametrize("text", FOLLOWS.values(), ids=FOLLOWS)
def test_a_step_is_proved_from_what_the_text_gives(text):
    assert last(text) == "proved"


@pytest.mark.parametrize("text", DOES_NOT_FOLLOW.values(), ids=DOES_NOT_FOLLOW)
def test_a_step_is_not_proved_from_more_than_the_text_gives(text):
    assert last(text) != "proved"


@pytest.mark.parametrize("text", RESTS_ON_WORDS.values(), ids=RESTS_ON_WORDS)
def test_a_true_step_is_not_refuted_for_want_of_a_fact(text):
    assert last(text) != "refuted"


def test_a_slip_in_applying_a_rule_is_refuted():
    assert last(DESCENT + SQUARE % "+") == "refuted"


def test_an_assumption_block_holds_where_it_is_cited():
    block = r"\section{A}\begin{assumption}\label{big} $c>2$. \end{assumption}\section{B} %s we have $c^2+1>5$."
    assert check_text(block % r"Under \ref{big}", "draft.tex")[-1].verdict == "proved"
    assert check_text(block % "Here too", "draft.tex")[-1].verdict != "proved"


def test_a_solution_starts_from_its_exercise():
    text = r"\begin{exercise}Let $c>2$.\end{exercise}\begin{solution}We have $c^2+1>5$.\end{solution}"
    assert check_text(text, "draft.tex")[-1].verdict == "proved"


def test_a_remembered_fact_is_read_again_when_its_symbols_change():
    text = r"Suppose $a+b\ge4$. Then $2a+2b\ge8$. Now put $b=a$. Then $3a+1\ge7$."
    assert [step.verdict for step in check_text(text)] == ["given", "proved", "given", "proved"]


def test_remembering_changes_no_claim(monkeypatch):
    text = " ".join([*list(FOLLOWS.values())[:12], *list(DOES_NOT_FOLLOW.values())[:6]])
    remembered = [step.claim for step in check_text(text)]
    monkeypatch.setattr(context.Context, "_memory", lambda *_: {})
    assert [step.claim for step in check_text(text)] == remembered


def test_a_reading_is_revised_only_if_an_answer_changes():
    traits = Traits([])
    traits.learn("integer", "n")
    assert traits.has("integer", "n")
    assert not traits.has("random", "X")
    assert not traits.is_revised
    traits.learn("random", "X")
    assert traits.is_revised
