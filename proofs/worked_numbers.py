"""`worked-numbers`: the figures of Examples 6.3 and 6.9, the hint after Corollary 6.4, and Exercises 6.1 and 6.4."""

from symlt import Lemma, Step, Use

# The chance that n tosses of a fair coin give a share of heads that is ε or more away from 1/2, and two bounds on it.
_TABLE = [
    "rounds(exact(100, 0.1), 0.0569, 0.0001)",
    "rounds(exact(1000, 0.05), 0.00173, 0.00001)",
    "rounds(hoeffding(100, 0.1), 0.271, 0.001)",
    "rounds(hoeffding(1000, 0.05), 0.0135, 0.0001)",
    "chebyshev(100, 0.1) == 0.25",
    "chebyshev(1000, 0.05) == 0.1",
]
_TEST_SET = [
    "rounds(tests(0.01, 0.05), 18444.4, 0.1)",
    "ceiling(tests(0.01, 0.05)) == 18445",
    "1.96^2/(4*0.01^2) == 9604",
    "rounds(width(1, 1000, 0.05), 0.043, 0.001)",
]
_CONJUNCTIONS = [
    "rounds(log(rules), 109.9, 0.1)",
    "rounds(realizable, 2257.1, 0.1)",
    "ceiling(realizable) == 2258",
    "rounds(agnostic, 90840.1, 0.1)",
    "ceiling(agnostic) == 90841",
    "rounds(32*log(2), 22.2, 0.1)",
]
_CONFIDENCE = [
    "rounds(tests(0.02, 0.01), 6622.9, 0.1)",
    "ceiling(tests(0.02, 0.01)) == 6623",
    "chebyshev(62500, 0.02) == 0.01",
]
_SELECTION = ["rounds(width(1, 2000, 0.05), 0.030, 0.001)", "rounds(width(500, 2000, 0.05), 0.050, 0.001)"]

numbers = Lemma(
    "worked-numbers",
    title="The worked numbers of the chapter, each to the digits printed",
    let=[
        "rounds(value, printed, unit) := Abs(value - printed) <= unit/2",
        "ways(n, a, b) := Sum(binomial(n, k), (k, a, b))",
        "exact(n, eps) := (ways(n, 0, n*(1/2 - eps)) + ways(n, n*(1/2 + eps), n))/2^n",
        "hoeffding(n, eps) := 2*exp(-2*n*eps^2)",
        "chebyshev(n, eps) := 1/(4*n*eps^2)",
        "tests(eps, delta) := log(2/delta)/(2*eps^2)",
        "width(size, n, delta) := sqrt(log(2*size/delta)/(2*n))",
        "rules := 3^100 + 1",
        "realizable := (log(rules) + log(1/0.05))/0.05",
        "agnostic := 2*log(2*rules/0.05)/0.05^2",
    ],
    statement=[*_TABLE, *_TEST_SET, *_CONJUNCTIONS, *_CONFIDENCE, *_SELECTION],
    example={},
    steps=[
        Step(
            "far",
            ["0 <= ways(1000, 0, 409) <= 1.7^1000/0.7^409", "0 <= ways(1000, 591, 1000) <= 2.4^1000/1.4^591"],
            "Of 1000 tosses, fewer than 410 or more than 590 are rarely heads, by Chernoff's bound.",
            using=[
                Use("binomial_tail", n=1000, x=1, y=1, t="0.7", a=0, b=409, d=409),
                Use("binomial_tail", n=1000, x=1, y=1, t="1.4", a=591, b=1000, d=591),
            ],
        ),
        Step(
            "split",
            "exact(1000, 0.05)*2^1000"
            " == ways(1000, 0, 409) + ways(1000, 410, 450) + ways(1000, 550, 590) + ways(1000, 591, 1000)",
            "That leaves 82 terms to add up.",
            using=[
                Use("sum_split", f="Lambda(k, binomial(1000, k))", a=0, b=450, c=409),
                Use("sum_split", f="Lambda(k, binomial(1000, k))", a=550, b=1000, c=590),
            ],
        ),
        Step("thousand", "0.001725 <= exact(1000, 0.05) <= 0.001735", "Add them.", using=["far", "split"]),
        Step("table", _TABLE, "The rest of Example 6.3 is computed as it stands.", using="thousand"),
        Step("test-set", _TEST_SET, "One point of accuracy with confidence 95%, by Corollary 6.4."),
        Step("conjunctions", _CONJUNCTIONS, "Example 6.9: Theorems 6.7 and 6.8 for conjunctions of 100 features."),
        Step("confidence", _CONFIDENCE, "Exercise 6.1: two points with confidence 99%, by Hoeffding and by Chebyshev."),
        Step("selection", _SELECTION, "Exercise 6.4: the width for one candidate, and for 500 at once."),
    ],
)
