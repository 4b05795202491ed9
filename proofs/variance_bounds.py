"""Tail bounds that use more than the range: the multiplicative Chernoff bounds, and Bennett's and Bernstein's."""

from symlt import Lemma, Step, Use

multiplicative = Lemma(
    "chernoff-multiplicative",
    title="The multiplicative Chernoff bounds for independent Bernoulli variables",
    integers="n i",
    declare=["X: independent(n)", "p: sequence"],
    let=["S := Sum(X[i], (i, 1, n))", "mu := Sum(p[i], (i, 1, n))", "phi(x) := (1 + x)*log(1 + x) - x"],
    assume=["ForAll(X[i] ~ Bernoulli(p[i]), (i, 1, n))", "delta > 0"],
    statement=[
        "P(S >= (1 + delta)*mu) <= exp(-mu*phi(delta)) <= exp(-mu*delta^2/(2 + delta))",
        "delta < 1 -> P(S <= (1 - delta)*mu) <= exp(-mu*phi(-delta)) <= exp(-mu*delta^2/2)",
    ],
    example={"n": 2, "p": "1/2", "delta": "1/2"},
    steps=[
        Step(
            "factor",
            "E[exp(s*X[i])] <= exp(p[i]*(exp(s) - 1))",
            "The left side is 1 + pᵢ(eˢ − 1), and 1 + x ≤ eˣ.",
            assume="1 <= i <= n",
            every="s i",
        ),
        Step(
            "upper",
            "P(S >= (1 + delta)*mu) <= exp(-mu*phi(delta))",
            "Chernoff's method, with s = log(1 + δ).",
            using=[
                Use("factor", s="log(1 + delta)"),
                Use("chernoff-method", s="log(1 + delta)", t="(1 + delta)*mu", c="Lambda(i, p[i]*delta)"),
            ],
        ),
        Step(
            "lower",
            "P(S <= (1 - delta)*mu) <= exp(-mu*phi(-delta))",
            "The same for −Xᵢ, with s = −log(1 − δ).",
            assume="delta < 1",
            using=[
                Use("factor", s="log(1 - delta)"),
                Use(
                    "chernoff-method",
                    X="Lambda(i, -X[i])",
                    s="-log(1 - delta)",
                    t="-(1 - delta)*mu",
                    c="Lambda(i, -p[i]*delta)",
                ),
            ],
        ),
        Step("mean", "mu >= 0", "Each pᵢ is a probability."),
        Step("above", "exp(-mu*phi(delta)) <= exp(-mu*delta^2/(2 + delta))", "φ(δ) ≥ δ²/(2 + δ).", using="mean"),
        Step("below", "exp(-mu*phi(-delta)) <= exp(-mu*delta^2/2)", "φ(−δ) ≥ δ²/2.", assume="delta < 1", using="mean"),
    ],
)

parabola = Lemma(
    "exp-parabola",
    title="Up to y, exp lies below the parabola that touches it at 0 and meets it at y",
    let="g(x) := exp(x) - 1 - x",
    assume=["x <= y", "y > 0"],
    statement="g(x) <= x^2*g(y)/y^2",
    example={"x": -1, "y": 1},
    cases="x <= 0",
    steps=[
        Step("left", "g(x) <= x^2/2", "By Taylor's theorem, as exp is at most 1 there.", assume="x <= 0"),
        Step("half", "x^2/2 <= x^2*g(y)/y^2", "Likewise g(y) ≥ y²/2."),
        Step("right", "g(x) <= x^2*g(y)/y^2", "g(x)/x² rises for x > 0.", assume="x > 0"),
    ],
)

bernstein = Lemma(
    "bernstein",
    title="Bennett's and Bernstein's inequalities",
    integers="n i",
    declare="X: independent(n)",
    let=[
        "S := Sum(X[i], (i, 1, n))",
        "u := b*t/v",
        "h := (1 + u)*log(1 + u) - u",
        "s := log(1 + u)/b",
        "k := (u - log(1 + u))/b^2",
    ],
    assume=[
        "b > 0",
        "v > 0",
        "t > 0",
        "ForAll(X[i] <= b, (i, 1, n))",
        "ForAll(E[X[i]] == 0, (i, 1, n))",
        "Sum(E[X[i]^2], (i, 1, n)) <= v",
    ],
    statement="P(S >= t) <= exp(-v/b^2*h) <= exp(-t^2/(2*(v + b*t/3)))",
    example={"n": 2, "b": 1, "v": 2, "t": 1},
    steps=[
        Step("signs", ["s > 0", "k >= 0"], "0 < log(1 + u) ≤ u."),
        Step(
            "parabola",
            "exp(s*X[i]) <= 1 + s*X[i] + k*X[i]^2",
            "Since sXᵢ ≤ sb, and exp(sb) − 1 − sb = kb².",
            assume="1 <= i <= n",
            every="i",
            using=["signs", Use(parabola, x="s*X[i]", y="s*b")],
        ),
        Step(
            "factor",
            "E[exp(s*X[i])] <= 1 + k*E[X[i]^2] <= exp(k*E[X[i]^2])",
            "Take expectations, and use 1 + x ≤ eˣ.",
            assume="1 <= i <= n",
            every="i",
            using=["parabola", Use("exp_tangent", x="k*E[X[i]^2]")],
        ),
        Step(
            "chernoff",
            "P(S >= t) <= exp(-s*t + k*Sum(E[X[i]^2], (i, 1, n)))",
            "Chernoff's method.",
            using=["signs", "factor", Use("chernoff-method", c="Lambda(i, k*E[X[i]^2])")],
        ),
        Step("bennett", "exp(-s*t + k*Sum(E[X[i]^2], (i, 1, n))) <= exp(-v/b^2*h)", "kv − st = −vh/b².", using="signs"),
        Step(
            "compare", "(1 + x)*log(1 + x) - x >= x^2/(2*(1 + x/3))", "Differentiate twice.", assume="x > 0", every="x"
        ),
        Step("bernstein", "exp(-v/b^2*h) <= exp(-t^2/(2*(v + b*t/3)))", "Put x = u.", using=Use("compare", x="u")),
    ],
)
