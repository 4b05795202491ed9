"""Two facts about the log loss of a coin: the observed frequency minimises it, and Pinsker's inequality."""

from symlt import Lemma, Step, Use

mle = Lemma(
    "bernoulli-mle",
    title="The frequency of ones minimises the log loss, and so maximises the likelihood (Exercises 1.1, 1.2)",
    integers="n",
    declare="y: sequence",
    let=[
        "k := Sum(y[i], (i, 1, n))",  # the number of ones, where each y[i] is 0 or 1
        "risk(p) := -Sum(y[i]*log(p) + (1 - y[i])*log(1 - p), (i, 1, n))/n",
        "likelihood(p) := p^k*(1 - p)^(n - k)",
        "cross(r, p) := -r*log(p) - (1 - r)*log(1 - p)",
    ],
    assume=["0 < k < n", "0 < p < 1"],
    statement=["risk(k/n) <= risk(p)", "likelihood(p) <= likelihood(k/n)"],
    using=[Use("counted", q="p"), Use("counted", q="k/n"), Use("gibbs", r="k/n")],
    example={"n": 3, "y": "Lambda(i, Indicator(i == 2))", "p": "1/2"},
    steps=[
        Step(
            "counted",
            ["risk(q) == cross(k/n, q)", "likelihood(q) == exp(-n*cross(k/n, q))"],
            "Each of the k ones costs −log q, and each zero −log(1 − q). So the likelihood is exp(−n·risk).",
            assume="0 < q < 1",
            every="q",
        ),
        Step("tangent", "r*log(q) <= r*log(r) + q - r", "log(q/r) ≤ q/r − 1.", assume=["q > 0", "r > 0"], every="q r"),
        Step(
            "gibbs",
            ["cross(r, r) <= cross(r, p)", "exp(-n*cross(r, p)) <= exp(-n*cross(r, r))"],
            "Add this for the ones and for the zeros: the linear terms cancel.",
            assume="0 < r < 1",
            every="r",
            using=[Use("tangent", q="p", r="r"), Use("tangent", q="1 - p", r="1 - r")],
        ),
    ],
)

pinsker = Lemma(
    "pinsker-bernoulli",
    title="Pinsker's inequality for two coins",
    let=[
        "kl(q) := p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))",
        "gap(q) := kl(q) - 2*(p - q)^2",
        "slope(q) := (q - p)*(1 - 2*q)^2/(q*(1 - q))",
    ],
    assume=["0 < p < 1", "0 < q < 1"],
    statement="kl(q) >= 2*(p - q)^2",
    cases="p <= q",
    example={"p": "1/2", "q": "1/3"},
    steps=[
        Step("equal", "gap(p) == 0", "At q = p both sides vanish."),
        Step(
            "slope",
            "has_derivative(gap, t, slope(t))",
            "The derivative in q is (q − p)·(1/(q(1 − q)) − 4), which has the sign of q − p.",
            assume="0 < t < 1",
            every="t",
        ),
        Step(
            "right",
            "gap(p) <= gap(q)",
            "So the gap rises to the right of p.",
            assume="p <= q",
            using=["slope", Use("rising", f="gap", g="slope", a="p", b="q")],
        ),
        Step(
            "left",
            "gap(p) <= gap(q)",
            "And it falls to the left of p.",
            assume="q < p",
            using=Use("rising", f="Lambda(t, -gap(t))", g="Lambda(t, -slope(t))", a="q", b="p"),
        ),
    ],
)
