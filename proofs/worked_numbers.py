"""`worked-numbers`: the figures of Examples 6.3 and 6.9, the hint after Corollary 6.4, and Exercises 6.1 and 6.4."""

from symlt import Lemma, Step, Use

# The chance that n tosses of a fair coin give a share of heads that is ε or more away from 1/2, and two bounds on it.
_TABLE = [
    "rounds(exact(100, 40, 60), 0.0569, 0.0001)",
    "rounds(exact(1000, 450, 550), 0.00173, 0.00001)",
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
    integers="n a b c d",
    let=[
        "rounds(value, printed, unit) := printed - unit/2 <= value <= printed + unit/2",
        "ways(n, a, b) := Sum(binomial(n, k), (k, a, b))",
        "exact(n, a, b) := (ways(n, 0, a) + ways(n, b, n))/2^n",  # the chance of at most a heads, or at least b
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
            ["0 <= ways(n, 0, c) <= 1.7^n/0.7^c", "0 <= ways(n, d + 1, n) <= 2.4^n/1.4^(d + 1)"],
            "Counts far from n/2 are rare, by Chernoff's bound.",
            assume="n >= 0",
            every="n c d",
            using=[
                Use("binomial_tail", x=1, y=1, t="0.7", a=0, b="c", d="c"),
                Use("binomial_tail", x=1, y=1, t="1.4", a="d + 1", b="n", d="d + 1"),
            ],
        ),
        Step(
            "near",
            "rounds(exact(n, a, b), printed, unit)",
            "So the counts above c and up to d settle the first digits.",
            assume=[
                "0 <= c <= a <= b <= d <= n",
                "(printed - unit/2)*2^n <= ways(n, c + 1, a) + ways(n, b, d)",
                "ways(n, c + 1, a) + ways(n, b, d) + 1.7^n/0.7^c + 2.4^n/1.4^(d + 1) <= (printed + unit/2)*2^n",
            ],
            every="n a b c d printed unit",
            using=[
                "far",
                Use("sum_split", f="Lambda(k, binomial(n, k))", a=0, b="a", c="c"),
                Use("sum_split", f="Lambda(k, binomial(n, k))", a="b", b="n", c="d"),
            ],
        ),
        Step(
            "table",
            _TABLE,
            "Example 6.3. For 1000 tosses, it is enough to add up the counts from 416 to 450 and from 550 to 584.",
            using=Use("near", n=1000, a=450, b=550, c=415, d=584, printed="0.00173", unit="0.00001"),
        ),
        Step("test-set", _TEST_SET, "One point of accuracy with confidence 95%, by Corollary 6.4."),
        Step("conjunctions", _CONJUNCTIONS, "Example 6.9: Theorems 6.7 and 6.8 for conjunctions of 100 features."),
        Step("confidence", _CONFIDENCE, "Exercise 6.1: two points with confidence 99%, by Hoeffding and by Chebyshev."),
        Step("selection", _SELECTION, "Exercise 6.4: the width for one candidate, and for 500 at once."),
    ],
)
