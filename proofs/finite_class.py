"""Generalisation bounds for a finite class of d hypotheses, from a sample of n points (Theorems 6.7 and 6.8).

L[h, i] is the loss of hypothesis h on the i-th point, R[h] its risk, and Rhat(h) its empirical risk. Empirical risk
minimisation returns a hypothesis g, which depends on the sample and so is random.
"""

from typing import Any

from symlt import Lemma, Step, Use

EMPIRICAL = "Rhat(h) := Sum(L[h, i], (i, 1, n))/n"
CLASS: dict[str, Any] = {
    "integers": "n d h i best",
    "declare": ["L: random double sequence", "R: sequence", "g: random"],
}
SAMPLE = [
    "n >= 1",
    "d >= 1",
    "ForAll(Independent(L[h, i], (i, 1, n)), (h, 1, d))",
    "ForAll(ForAll(0 <= L[h, i] <= 1, (i, 1, n)), (h, 1, d))",
    "ForAll(ForAll(E[L[h, i]] == R[h], (i, 1, n)), (h, 1, d))",
]
MINIMISER = ["integer(g)", "1 <= g <= d", "ForAll(Rhat(g) <= Rhat(h), (h, 1, d))"]
EXAMPLE = {"n": 2, "d": 2, "L": "Lambda(h, (h - 1)/2)", "R": "Lambda(h, (h - 1)/2)", "delta": "1/20"}
PERFECT = ["perfect(h) := ForAll(L[h, i] <= 0, (i, 1, n))", "fooled(h) := R[h] > eps and perfect(h)"]
CLOSE = ["tau := sqrt(log(2*d/delta)/(2*n))", "close := ForAll(Abs(Rhat(h) - R[h]) <= tau, (h, 1, d))"]
EACH = {"assume": "1 <= h <= d", "every": "h"}
HOEFFDING = Use("hoeffding-mean", X="Lambda(i, L[h, i])", mu="R[h]", t="tau")

no_loss = Lemma(
    "zero-mean-loss",
    title="Losses with a mean of 0 are all 0",
    integers="n i",
    declare="x: sequence",
    assume=["n >= 1", "ForAll(x[i] >= 0, (i, 1, n))"],
    statement="Sum(x[j], (j, 1, n))/n <= 0 -> ForAll(x[i] <= 0, (i, 1, n))",
    example={"n": 2, "x": 0},
    steps=[Step("term", "x[i]/n <= Sum(x[j], (j, 1, n))/n", "No term is negative.", assume="1 <= i <= n", every="i")],
)

consistent = Lemma(
    "finite-class-consistent",
    title="A bad hypothesis is unlikely to fit the sample perfectly",
    **CLASS,
    let=PERFECT,
    assume=[*SAMPLE, "eps > 0"],
    statement="P(Exists(fooled(h), (h, 1, d))) <= d*exp(-n*eps)",
    example={"n": 1, "d": 2, "eps": "1/2"},
    steps=[
        Step(
            "point",
            "P(L[h, i] <= 0) <= 1 - R[h] <= exp(-R[h])",
            "The indicator of no loss is at most 1 − L, and 1 − x ≤ exp(−x).",
            assume=["1 <= h <= d", "1 <= i <= n"],
            every="h i",
        ),
        Step(
            "sample",
            "P(perfect(h)) == Product(P(L[h, i] <= 0), (i, 1, n)) <= exp(-n*R[h])",
            "The points are independent.",
            **EACH,
            using="point",
        ),
        Step("each", "P(fooled(h)) <= exp(-n*eps)", "Only a bad h counts.", **EACH, using="sample", cases="R[h] > eps"),
        Step("union", "P(Exists(fooled(h), (h, 1, d))) <= d*exp(-n*eps)", "The union bound.", using="each"),
    ],
)

realizable = Lemma(
    "finite-class-realizable",
    title="A finite class is PAC learnable in the realizable case (Theorem 6.7; Corollary 2.3 of the slides)",
    **CLASS,
    let=[EMPIRICAL, *PERFECT],
    assume=[*SAMPLE, *MINIMISER, "1 <= best <= d", "R[best] == 0", "eps > 0", "0 < delta < 1"],
    statement=["P(R[g] > eps) <= d*exp(-n*eps)", "n >= log(d/delta)/eps -> P(R[g] <= eps) >= 1 - delta"],
    example=EXAMPLE | {"g": 1, "best": 1, "eps": "1/2"},
    steps=[
        Step("mean", "E[Rhat(best)] == 0", "It is the risk."),
        Step("surely", "P(Rhat(best) > 0) == 0", "A variable that is not negative has mean 0 only so.", using="mean"),
        Step(
            "fits",
            "Rhat(best) <= 0 -> perfect(g)",
            "Then g has no empirical risk either, and no loss is negative.",
            using=Use(no_loss, x="Lambda(i, L[g, i])"),
        ),
        Step(
            "output",
            "P(R[g] > eps) <= d*exp(-n*eps)",
            "So almost surely, if g is bad then some bad hypothesis is perfect.",
            using=["surely", "fits", consistent],
        ),
        Step("size", "d*exp(-n*eps) <= delta", "Solve for n.", assume="n >= log(d/delta)/eps"),
    ],
)

uniform = Lemma(
    "finite-class-uniform",
    title="All hypotheses of a finite class have empirical risks close to their risks",
    **CLASS,
    let=[EMPIRICAL, *CLOSE],
    assume=[*SAMPLE, "0 < delta < 1"],
    statement="P(close) >= 1 - delta",
    example=EXAMPLE,
    steps=[
        Step("level", ["tau > 0", "2*exp(-2*n*tau^2) == delta/d"], "That is how τ was chosen."),
        Step("each", "P(Abs(Rhat(h) - R[h]) >= tau) <= delta/d", "Hoeffding.", **EACH, using=["level", HOEFFDING]),
        Step("all", "P(close) >= 1 - delta", "The union bound.", using="each"),
    ],
)

agnostic = Lemma(
    "finite-class-agnostic",
    title="The uniform bound for a finite class, and what it gives for ERM (Theorem 6.8)",
    **CLASS,
    let=[EMPIRICAL, *CLOSE, "least := Minimum(R[h], (h, 1, d))"],
    assume=[*SAMPLE, *MINIMISER, "eps > 0", "0 < delta < 1"],
    statement=[
        "P(close) >= 1 - delta",
        "P(R[g] <= least + 2*tau) >= 1 - delta",
        "n >= 2*log(2*d/delta)/eps^2 -> P(R[g] <= least + eps) >= 1 - delta",
    ],
    example=EXAMPLE | {"g": 1, "eps": "1/2"},
    steps=[
        Step("all", "P(close) >= 1 - delta", "Hoeffding's inequality and the union bound.", using=uniform),
        Step(
            "erm",
            "P(R[g] <= least + 2*tau) >= 1 - delta",
            "Where all are close, R(g) ≤ R̂(g) + τ ≤ R̂(h) + τ ≤ R(h) + 2τ for the best h.",
            using="all",
        ),
        Step("enough", "2*tau <= eps", "Solve for n.", assume="n >= 2*log(2*d/delta)/eps^2"),
        Step(
            "size",
            "P(R[g] <= least + eps) >= 1 - delta",
            "A larger event is likelier.",
            assume="n >= 2*log(2*d/delta)/eps^2",
            using=["erm", "enough"],
        ),
    ],
)

one_sided = Lemma(
    "finite-class-one-sided",
    title="The one-sided generalisation bound for a finite class",
    **CLASS,
    let=[EMPIRICAL, "tau := sqrt((log(d) + log(1/delta))/(2*n))"],
    assume=[*SAMPLE, "0 < delta <= 1"],
    statement="P(ForAll(R[h] <= Rhat(h) + tau, (h, 1, d))) >= 1 - delta",
    example=EXAMPLE,
    cases="delta < 1",
    steps=[
        Step("level", ["tau > 0", "exp(-2*n*tau^2) == delta/d"], "That is how τ was chosen.", assume="delta < 1"),
        Step(
            "each",
            "P(R[h] - Rhat(h) >= tau) <= delta/d",
            "Hoeffding's inequality, on one side.",
            assume=["delta < 1", "1 <= h <= d"],
            every="h",
            using=["level", HOEFFDING],
        ),
        Step(
            "all",
            "P(ForAll(R[h] <= Rhat(h) + tau, (h, 1, d))) >= 1 - delta",
            "The union bound.",
            assume="delta < 1",
            using="each",
        ),
    ],
)
