"""Hoeffding's lemma and inequality, and the size of a test set (6.1, 6.2 and 6.4, and Exercise 6.2)."""

from typing import Any

from symlt import Lemma, Step, Use

lemma = Lemma(
    "hoeffding-lemma",
    title="Hoeffding's lemma (Lemma 6.1)",
    declare="X: random",
    let=["p := -a/(b - a)", "u := s*(b - a)"],
    assume=["a <= X <= b", "E[X] == 0"],
    statement="E[exp(s*X)] <= exp(s^2*(b - a)^2/8)",
    example={"a": -1, "b": 1},
    cases="a < b",
    steps=[
        Step("signs", "a <= 0 <= b", "The mean lies between the bounds."),
        Step("constant", "E[exp(s*X)] <= 1 <= exp(u^2/8)", "X is then 0.", assume="a >= b", using="signs"),
        Step(
            "chord",
            "exp(s*X) <= (b - X)/(b - a)*exp(s*a) + (X - a)/(b - a)*exp(s*b)",
            "x ↦ exp(sx) is convex.",
            assume="a < b",
        ),
        Step(
            "mean",
            "E[exp(s*X)] <= (1 - p)*exp(s*a) + p*exp(s*b)",
            "Take expectations, with E[X] = 0.",
            assume="a < b",
            using="chord",
        ),
        Step("share", "0 <= p <= 1", "Since a ≤ 0 ≤ b.", assume="a < b", using="signs"),
        Step(
            "rewrite",
            "(1 - p)*exp(s*a) + p*exp(s*b) == exp(-p*u)*(1 - p + p*exp(u))",
            "Since sa = −pu and sb = u − pu.",
            assume="a < b",
        ),
        Step(
            "psi",
            "exp(-q*v)*(1 - q + q*exp(v)) <= exp(v^2/8)",
            "The left side is exp(ψ(v)), and ψ(v) ≤ v²/8.",
            assume="0 <= q <= 1",
            every="q v",
            using=Use("hoeffding-psi", p="q", u="v"),
        ),
        Step(
            "bound",
            "E[exp(s*X)] <= exp(u^2/8)",
            "Put q = p and v = u.",
            assume="a < b",
            using=["mean", "rewrite", "share", Use("psi", q="p", v="u")],
        ),
    ],
)

sharp = Lemma(
    "hoeffding-lemma-sharp",
    title="No constant below 1/8 works in Hoeffding's lemma (Exercise 6.2)",
    declare="X: rademacher",
    let=["a := -1", "b := 1", "s := sqrt(1 - 8*c)"],
    assume="c < 1/8",
    statement=["a <= X <= b", "E[X] == 0", "E[exp(s*X)] > exp(c*s^2*(b - a)^2)"],
    example={"c": "1/9"},
    steps=[
        Step("cosh", "E[exp(s*X)] == cosh(s)", "X is 1 or −1, each with probability 1/2."),
        Step("below", "cosh(x) >= 1 + x^2/2", "The first terms of its series.", every="x"),
        Step("above", "exp(x) <= 1/(1 - x)", "Since 1 − x ≤ exp(−x).", assume="x < 1", every="x"),
        Step(
            "small", ["4*c*s^2 < 1", "1/(1 - 4*c*s^2) < 1 + s^2/2"], "s is small enough for the terms in s² to decide."
        ),
        Step(
            "fails",
            "cosh(s) > exp(4*c*s^2)",
            "Chain the three.",
            using=[Use("below", x="s"), Use("above", x="4*c*s^2"), "small"],
        ),
    ],
)

BOUNDED: dict[str, Any] = {
    "integers": "n i",
    "declare": ["X: independent(n)", "a, b: sequence"],
    "let": [
        "S := Sum(X[i] - E[X[i]], (i, 1, n))",
        "C := Sum((b[i] - a[i])^2, (i, 1, n))",
        "M := Sum(X[i], (i, 1, n))/n",
    ],
    "assume": ["n >= 1", "ForAll(a[i] <= X[i] <= b[i], (i, 1, n))", "C > 0", "t > 0"],
    "example": {"n": 2, "a": 0, "b": 1, "t": 1},
}

upper = Lemma(
    "hoeffding-upper-tail",
    title="The upper tail in Hoeffding's inequality",
    **BOUNDED,
    statement="P(S >= t) <= exp(-2*t^2/C)",
    steps=[
        Step(
            "factors",
            "E[exp(s*(X[i] - E[X[i]]))] <= exp(s^2*(b[i] - a[i])^2/8)",
            "Hoeffding's lemma: each term is centred, and lies in an interval of width bᵢ − aᵢ.",
            assume="1 <= i <= n",
            every="s i",
            using=Use(lemma, X="X[i] - E[X[i]]", a="a[i] - E[X[i]]", b="b[i] - E[X[i]]"),
        ),
        Step(
            "chernoff",
            "P(S >= t) <= exp(-s*t + s^2*C/8)",
            "Markov's inequality for exp(sS), whose expectation is a product.",
            assume="s > 0",
            every="s",
            using=[
                Use("factors", s="s"),
                Use("chernoff-method", X="Lambda(i, X[i] - E[X[i]])", c="Lambda(i, s^2*(b[i] - a[i])^2/8)"),
            ],
        ),
        Step(
            "best",
            "P(S >= t) <= exp(-2*t^2/C)",
            "The exponent is least at s = 4t/C.",
            using=[Use("chernoff", s="4*t/C"), "chernoff-optimum"],
        ),
    ],
)

inequality = Lemma(
    "hoeffding-inequality",
    title="Hoeffding's inequality (Theorem 6.2)",
    **BOUNDED,
    statement=[
        "P(S >= t) <= exp(-2*t^2/C)",
        "P(S <= -t) <= exp(-2*t^2/C)",
        "P(Abs(S) >= t) <= 2*exp(-2*t^2/C)",
        "P(M - E[M] >= t) <= exp(-2*n^2*t^2/C)",
        "P(E[M] - M >= t) <= exp(-2*n^2*t^2/C)",
    ],
    steps=[
        Step(
            "upper", "P(S >= r) <= exp(-2*r^2/C)", "The upper tail.", assume="r > 0", every="r", using=Use(upper, t="r")
        ),
        Step(
            "lower",
            "P(S <= -r) <= exp(-2*r^2/C)",
            "The same for the variables −Xᵢ.",
            assume="r > 0",
            every="r",
            using=Use(upper, t="r", X="Lambda(i, -X[i])", a="Lambda(i, -b[i])", b="Lambda(i, -a[i])"),
        ),
        Step(
            "both",
            ["P(S >= t) <= exp(-2*t^2/C)", "P(S <= -t) <= exp(-2*t^2/C)", "P(Abs(S) >= t) <= 2*exp(-2*t^2/C)"],
            "The probability of a union is at most the sum.",
            using=[Use("upper", r="t"), Use("lower", r="t")],
        ),
        Step(
            "means",
            ["P(M - E[M] >= t) <= exp(-2*n^2*t^2/C)", "P(E[M] - M >= t) <= exp(-2*n^2*t^2/C)"],
            "The mean deviates by t where the sum deviates by nt.",
            using=[Use("upper", r="n*t"), Use("lower", r="n*t")],
        ),
    ],
)

SAMPLE: dict[str, Any] = {"integers": "n", "declare": "X: independent(n)"}
IN_UNIT_INTERVAL = ["n >= 1", "ForAll(0 <= X[i] <= 1, (i, 1, n))", "ForAll(E[X[i]] == mu, (i, 1, n))"]

mean = Lemma(
    "hoeffding-mean",
    title="Hoeffding's inequality for the mean of variables in [0, 1] (Theorem 6.2)",
    **SAMPLE,
    let="M := Sum(X[i], (i, 1, n))/n",
    assume=[*IN_UNIT_INTERVAL, "t > 0"],
    statement=[
        "P(M - mu >= t) <= exp(-2*n*t^2)",
        "P(mu - M >= t) <= exp(-2*n*t^2)",
        "P(Abs(M - mu) >= t) <= 2*exp(-2*n*t^2)",
    ],
    example={"n": 2, "mu": "1/2", "t": 1},
    steps=[
        Step(
            "tails",
            ["P(M - mu >= t) <= exp(-2*n*t^2)", "P(mu - M >= t) <= exp(-2*n*t^2)"],
            "Hoeffding's inequality, with C = n.",
            using=Use(inequality, a=0, b=1),
        ),
        Step("both", "P(Abs(M - mu) >= t) <= 2*exp(-2*n*t^2)", "Add the two.", using="tails"),
    ],
)

test_set = Lemma(
    "test-set-size",
    title="The size of a test set (Corollary 6.4)",
    **SAMPLE,  # X[i] is the loss on the i-th test point, and mu is the risk
    let=["M := Sum(X[i], (i, 1, n))/n", "tau := sqrt(log(2/delta)/(2*n))"],
    assume=[*IN_UNIT_INTERVAL, "0 < delta < 1", "eps > 0"],
    statement=[
        "P(Abs(M - mu) <= tau) >= 1 - delta",
        "n >= log(2/delta)/(2*eps^2) -> P(Abs(M - mu) <= eps) >= 1 - delta",
    ],
    example={"n": 2, "mu": "1/2", "delta": "1/20", "eps": 1},
    steps=[
        Step("level", ["tau > 0", "2*exp(-2*n*tau^2) == delta"], "That is how τ was chosen."),
        Step("rare", "P(Abs(M - mu) >= tau) <= delta", "Hoeffding's inequality.", using=["level", Use(mean, t="tau")]),
        Step("usual", "P(Abs(M - mu) <= tau) >= 1 - delta", "Take the complement.", using="rare"),
        Step("enough", "tau <= eps", "Solve for n.", assume="n >= log(2/delta)/(2*eps^2)"),
        Step(
            "size",
            "P(Abs(M - mu) <= eps) >= 1 - delta",
            "A larger event is likelier.",
            assume="n >= log(2/delta)/(2*eps^2)",
            using=["usual", "enough"],
        ),
    ],
)
