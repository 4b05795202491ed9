"""`sauer-polynomial-bound` and `bounding-function`: the binomial sum of Sauer's lemma, from above and from below."""

from symlt import Lemma, Step

polynomial_bound = Lemma(
    "sauer-polynomial-bound",
    title="The binomial sum of Sauer's lemma is at most (em/d)^d",
    integers="m d i",
    assume="1 <= d <= m",
    let=["S := Sum(binomial(m, i), (i, 0, d))", "term(i) := binomial(m, i)*(d/m)^i"],
    statement="S <= (E*m/d)^d",
    steps=[
        Step("powers", "(d/m)^d <= (d/m)^i", "Since d/m ≤ 1.", assume="i <= d", every="i"),
        Step("weights", "(d/m)^d*S <= Sum(term(i), (i, 0, d))", "Compare term by term.", using="powers"),
        Step(
            "complete", "Sum(term(i), (i, 0, d)) <= Sum(term(i), (i, 0, m))", "The terms that are added are positive."
        ),
        Step("binomial", "Sum(term(i), (i, 0, m)) == (1 + d/m)^m", "The binomial theorem."),
        Step("exponential", "(1 + d/m)^m <= exp(d)", "Raise 1 + x ≤ exp x, at x = d/m, to the m-th power."),
        Step("chain", "(d/m)^d*S <= exp(d)", "Join these.", using=["weights", "complete", "binomial", "exponential"]),
        Step("divide", "S <= (E*m/d)^d", "Divide by (d/m)^d.", using="chain"),
    ],
    example={"m": 4, "d": 2},
)

bounding_function = Lemma(
    "bounding-function",
    title="The bounding function is at most a binomial sum",
    declare="B: double sequence",
    integers="N k n j",
    assume=[
        "ForAll(n, n >= 1 -> B[n, 1] <= 1)",
        "ForAll(j, j >= 2 -> B[1, j] <= 2)",
        "ForAll(n, ForAll(j, n >= 1 and j >= 2 -> B[n + 1, j] <= B[n, j] + B[n, j - 1]))",
    ],
    let="S(n, j) := Sum(binomial(n, i), (i, 0, j - 1))",
    statement="N >= 1 and k >= 1 -> B[N, k] <= S(N, k)",
    steps=[
        Step(
            "column", "B[N, k] <= S(N, k)", "The sum has the one term 1.", assume=["N >= 1", "1 <= k < 2"], every="N k"
        ),
        Step("row", "B[1, k] <= S(1, k)", "The sum is 1 + 1 + 0 + …", assume="k >= 2", every="k"),
        Step(
            "pascal",
            "S(N + 1, k) == S(N, k) + S(N, k - 1)",
            "By Pascal's rule, the sums obey the recursion with equality.",
            assume=["N >= 1", "k >= 2"],
            every="N k",
        ),
        Step(
            "induction",
            "B[N, k] <= S(N, k)",
            "By induction on N, for all k at once: the recursion leads from each row to the next.",
            assume=["N >= 1", "k >= 1"],
            every="k",
            induction="N",
            cases="k >= 2",
            using=["column", "row", "pascal"],
        ),
    ],
    example={"B": 1},
)
