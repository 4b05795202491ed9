"""`rademacher-examples`: three empirical Rademacher complexities (Exercise 6.6).

The complexity is the expectation of the greatest correlation that the class reaches with random signs. The statement
names the member that is best for each choice of signs, says that no member does better, and gives the mean.
The three classes are: one function g; all labellings y, and even all values between 0 and 1; and rays x ≥ t.
"""

from symlt import Lemma, Step, Use

examples = Lemma(
    "rademacher-examples",
    title="The Rademacher complexities of one function, of all labellings, and of rays on two points",
    integers="n i",
    declare=["sigma: iid rademacher(n)", "g, y: sequence", "s1, s2: rademacher"],
    let=[
        "single := Sum(sigma[i]*g[i], (i, 1, n))/n",
        "labelled := Sum(sigma[i]*y[i], (i, 1, n))/n",
        "best := Sum(sigma[i]*Indicator(sigma[i] == 1), (i, 1, n))/n",
        "ray(a, b, t) := (a*Indicator(x1 >= t) + b*Indicator(x2 >= t))/2",
        "best_ray(a, b) := ray(a, b, Piecewise((x2 + 1, b < 0), (x2, a < 0), (x1, True)))",
    ],
    assume=["n >= 1", "ForAll(0 <= y[i] <= 1, (i, 1, n))", "Independent(s1, s2)", "x1 < x2"],
    statement=[
        "E[single] == 0",
        "ForAll(Outcome, labelled <= best)",
        "E[best] == 1/2",
        "ForAll(Outcome, ray(s1, s2, t) <= best_ray(s1, s2))",
        "E[best_ray(s1, s2)] == 3/8",
    ],
    example={"n": 2, "y": "Lambda(i, 1)", "x1": 1, "x2": 2},
    steps=[
        Step("single", "E[single] == 0", "Each sign has mean 0."),
        Step(
            "term",
            "sigma[i]*y[i] <= sigma[i]*Indicator(sigma[i] == 1)",
            "At one point, the best label is 1 exactly if the sign is 1.",
            assume="1 <= i <= n",
            every="i",
        ),
        Step("all", "ForAll(Outcome, labelled <= best)", "Add this over the points.", using="term"),
        Step("half", "E[best] == 1/2", "Each sign is 1 with probability 1/2."),
        Step(
            "signs",
            ["ray(a, b, t) <= best_ray(a, b)", "best_ray(a, b) == (3 + a)*(1 + b)/8"],
            "Rays give the labels 00, 01 and 11. For the four pairs of signs, the best of them gives 1, 0, 1/2 and 0.",
            assume=["a^2 == 1", "b^2 == 1"],
            every="a b",
            cases=["a < 0", "b < 0"],
        ),
        Step(
            "random",
            ["ForAll(Outcome, ray(s1, s2, t) <= best_ray(s1, s2))", "best_ray(s1, s2) == (3 + s1)*(1 + s2)/8"],
            "That holds at every outcome.",
            using=Use("signs", a="s1", b="s2"),
        ),
        Step("mean", "E[best_ray(s1, s2)] == 3/8", "The signs are independent, with mean 0.", using="random"),
    ],
)
