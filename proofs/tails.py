"""The first tools of probability: the inequalities of Markov and Chebyshev, the union bound and Chernoff's method.

The learning-theory chapter takes them from its prerequisites, and uses them in Theorems 6.2, 6.7 and 6.8.
"""

from symlt import Lemma, Step, Use

markov = Lemma(
    "markov",
    title="Markov's inequality",
    declare="X: integrable",
    assume=["X >= 0", "t > 0"],
    statement="P(X >= t) <= E[X]/t",
    example={"t": 1},
    steps=[
        Step("below", "Indicator(X >= t) <= X/t", "X/t is at least 1 on the event, and at least 0 off it."),
        Step("mean", "P(X >= t) <= E[X]/t", "Take expectations.", using="below"),
    ],
)

deviation = Lemma(
    "chebyshev-deviation",
    title="Chebyshev's inequality for one variable",
    declare="X: square integrable",
    assume="t > 0",
    statement="P(Abs(X - E[X]) >= t) <= Var(X)/t^2",
    example={"t": 1},
    steps=[
        Step("square", "P(Abs(X - E[X]) >= t) == P((X - E[X])^2 >= t^2)", "The two events are the same."),
        Step(
            "markov",
            "P((X - E[X])^2 >= t^2) <= Var(X)/t^2",
            "Markov's inequality for the squared deviation.",
            using=Use(markov, X="(X - E[X])^2", t="t^2"),
        ),
    ],
)

chebyshev = Lemma(
    "chebyshev",
    title="Chebyshev's inequality, and its form for a sample mean",
    integers="n",
    declare=["X: square integrable", "Y: independent(n)"],
    let="M := Sum(Y[i], (i, 1, n))/n",
    assume=["t > 0", "n >= 1", "ForAll(E[Y[i]] == mu and Var(Y[i]) == v, (i, 1, n))"],
    statement=["P(Abs(X - E[X]) >= t) <= Var(X)/t^2", "P(Abs(M - mu) >= t) <= v/(n*t^2)"],
    example={"t": 1, "n": 2, "mu": 0, "v": 1},
    using=deviation,
    steps=[
        Step("mean", "E[M] == mu", "The expectation is linear."),
        Step("variance", "Var(M) == v/n", "The variances of independent variables add up."),
        Step(
            "sample",
            "P(Abs(M - mu) >= t) <= v/(n*t^2)",
            "Chebyshev's inequality for the mean.",
            using=[Use(deviation, X="M"), "mean", "variance"],
        ),
    ],
)

union = Lemma(
    "union-bound",
    title="The union bound",
    integers="n",
    declare="A: event sequence",
    let="some := Exists(A[i], (i, 1, n))",
    statement="P(some) <= Sum(P(A[i]), (i, 1, n))",
    steps=[
        Step(
            "count",
            "P(some) <= E[Sum(Indicator(A[i]), (i, 1, n))]",
            "If some event happens, then the number that happen is at least 1.",
        ),
        Step("linear", "E[Sum(Indicator(A[i]), (i, 1, n))] == Sum(P(A[i]), (i, 1, n))", "The expectation is linear."),
    ],
)

method = Lemma(
    "chernoff-method",
    title="Chernoff's method for a sum of independent variables",
    integers="n",
    declare=["X: independent(n)", "c: sequence"],
    let="S := Sum(X[i], (i, 1, n))",
    assume=["s > 0", "ForAll(E[exp(s*X[i])] <= exp(c[i]), (i, 1, n))"],
    statement="P(S >= t) <= exp(-s*t + Sum(c[i], (i, 1, n)))",
    example={"n": 2, "s": 1, "c": 1},
    steps=[
        Step("markov", "P(S >= t) <= exp(-s*t)*E[exp(s*S)]", "Markov's inequality for exp(sS), at the level exp(st)."),
        Step("product", "E[exp(s*S)] == Product(E[exp(s*X[i])], (i, 1, n))", "The factors are independent."),
        Step("factors", "E[exp(s*S)] <= exp(Sum(c[i], (i, 1, n)))", "Bound each factor.", using="product"),
        Step("tail", "P(S >= t) <= exp(-s*t + Sum(c[i], (i, 1, n)))", "Combine.", using=["markov", "factors"]),
    ],
)
