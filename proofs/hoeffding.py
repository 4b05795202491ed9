"""The two pieces of calculus behind Hoeffding's inequality.

`hoeffding-psi` bounds the log of the moment generating function of a centred Bernoulli variable, and
`chernoff-optimum` finds the best exponent in Chernoff's method.
"""

from symlt import Lemma, Step, Use

psi = Lemma(
    "hoeffding-psi",
    title="The cumulant function in Hoeffding's lemma",
    let=["psi(u) := -p*u + log(1 - p + p*exp(u))", "q(u) := p*exp(u)/(1 - p + p*exp(u))"],
    assume="0 <= p <= 1",
    statement="psi(u) <= u^2/8",
    example={"p": "1/2", "u": 1},
    steps=[
        Step("positive", "1 - p + p*exp(u) > 0", "It is an average of 1 and exp(u).", every="u"),
        Step("slope", "psi'(u) == -p + q(u)", "Differentiate.", every="u", using="positive"),
        Step(
            "curvature", "psi''(u) == q(u)*(1 - q(u))", "Differentiate again.", every="u", using=["positive", "slope"]
        ),
        Step("quarter", "psi''(u) <= 1/4", "q(1 - q) is 1/4 less the square of q - 1/2.", every="u", using="curvature"),
        Step("origin", ["psi(0) == 0", "psi'(0) == 0"], "Put u = 0, where q = p.", using="slope"),
        Step(
            "taylor",
            "psi(u) <= u^2/8",
            "By Taylor's theorem, psi(u) = psi''(c)u²/2 for some c between 0 and u.",
            using=["quarter", "origin", Use("taylor-bound", f="psi", M="1/4")],
        ),
    ],
)

optimum = Lemma(
    "chernoff-optimum",
    title="The best exponent in Chernoff's method",
    let="g(s) := -s*t + s^2*C/8",
    assume="C > 0",
    statement=["g(s) >= -2*t^2/C", "g(4*t/C) == -2*t^2/C"],
    example={"C": 1, "s": 1, "t": 1},
    steps=[
        Step("square", "g(s) == C/8*(s - 4*t/C)^2 - 2*t^2/C", "Complete the square.", every="s"),
        Step("bound", "g(s) >= -2*t^2/C", "The square is not negative, and C is positive.", using="square"),
        Step("attained", "g(4*t/C) == -2*t^2/C", "The square vanishes at s = 4t/C.", using="square"),
    ],
)
