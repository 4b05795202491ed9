"""`sine-shatters`: the classifiers sin(θx) > 0 have one parameter, yet shatter 1/10, 1/100, …, 1/10^m for every m."""

from symlt import Lemma, Step, Use

shatters = Lemma(
    "sine-shatters",
    title="One sine gives any labels to the points 10⁻ʲ",
    declare="y: integer sequence",
    integers="m j i b n",
    assume=["ForAll(i, 1 <= i <= m -> 0 <= y[i] <= 1)", "1 <= j <= m"],
    let=[
        "theta := pi*(1 + Sum((1 - y[i])*10^i, (i, 1, m)))",
        "x := 10^(-j)",
        "c := x + Sum((1 - y[i])*10^(i - j), (i, 1, j - 1))",
        "h := Sum(5*(1 - y[i])*10^(i - j - 1), (i, j + 1, m))",
    ],
    statement="Equivalent(sin(theta*x) > 0, y[j] == 1)",
    steps=[
        Step("range", "0 <= y[j] <= 1", "The label of the point x."),
        Step("split", "theta*x == pi*(c + (1 - y[j]) + 2*h)", "Split the sum at i = j: the later terms add up to 2h."),
        Step("even", "integer(h)", "Each later term is a multiple of 10, so their sum is even."),
        Step(
            "small",
            "0 < c <= x + Sum(10^(i - j), (i, 1, j - 1)) <= 1/9",
            "The earlier terms are at most those of the geometric series 1/10 + 1/100 + …",
        ),
        Step(
            "turns",
            ["b == 1 -> sin(u) > 0", "b == 0 -> sin(u) < 0"],
            "Up to whole turns, u is πt, between 0 and π, or π(1 + t), between π and 2π.",
            assume=["u == pi*(t + (1 - b) + 2*n)", "0 < t < 1"],
            every="u t n b",
        ),
        Step(
            "label",
            "Equivalent(s > 0, b == 1)",
            "A label is 0 or 1, so the sign tells which.",
            assume=["b == 1 -> s > 0", "b == 0 -> s < 0", "0 <= b <= 1"],
            every="s b",
            cases="b == 0",
        ),
    ],
    using=[
        "range",
        "split",
        "even",
        "small",
        Use("turns", u="theta*x", t="c", n="h", b="y[j]"),
        Use("label", s="sin(theta*x)", b="y[j]"),
    ],
    example={"m": 3, "j": 2, "y": 1},
)
