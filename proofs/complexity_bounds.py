"""Bounds for classes that may be infinite, by the growth function and by Rademacher complexity; and a lower bound.

A hypothesis of such a class is named by a real number h. What the sources only cite is `Cited` here.
"""

from typing import Any

from symlt import Cited, Lemma, Step, Use

# Ein[h] and Ghost[h] are the errors of h on the sample and on a second sample, and Eout[h] is its risk. On those 2N
# points, each hypothesis behaves like one of m representatives, whose errors are A[k] and B[k]: m is the growth
# function at 2N.
GROWTH: dict[str, Any] = {
    "declare": ["Ein, Ghost, A, B: random sequence", "Eout: sequence"],
    "let": ["bad := Exists(h, Abs(Ein[h] - Eout[h]) > eps)", "apart := Exists(h, Abs(Ein[h] - Ghost[h]) > eps/2)"],
}
REPRESENTED = ["N >= 1", "m >= 1", "eps > 0", "ForAll(h, Exists(Ein[h] == A[k] and Ghost[h] == B[k], (k, 1, m)))"]
ONE_HYPOTHESIS = {"N": 2, "m": 1, "eps": 1, "Ein": 0, "A": 0, "Ghost": "1/2", "B": "1/2"}

vc_bound = Lemma(
    "vc-bound",
    title="The Vapnik–Chervonenkis bound",
    integers="N m k",
    **GROWTH,
    assume=REPRESENTED,
    statement="P(bad) <= 4*m*exp(-eps^2*N/8)",
    example=ONE_HYPOTHESIS,
    steps=[
        Cited("symmetrisation", "P(bad) <= 2*P(apart)", "For large N, the second sample stands in for the risk."),
        Step(
            "classes",
            "P(apart) <= Sum(P(Abs(A[k] - B[k]) > eps/2), (k, 1, m))",
            "Only the m representatives count, and the union bound applies to them.",
        ),
        Cited(
            "hoeffding-without-replacement",
            "P(Abs(A[k] - (A[k] + B[k])/2) > eps/4) <= 2*exp(-2*(eps/4)^2*N)",
            "The sample is N points drawn from the 2N.",
            assume="1 <= k <= m",
            every="k",
        ),
        Step(
            "each",
            "Sum(P(Abs(A[k] - B[k]) > eps/2), (k, 1, m)) <= 2*m*exp(-eps^2*N/8)",
            "The halves differ by ε/2 just when one differs from the whole by ε/4.",
            using="hoeffding-without-replacement",
        ),
    ],
)

sample_complexity = Lemma(
    "vc-sample-complexity",
    title="The sample size for a class of VC dimension d (Theorem 6.16)",
    integers="N m k d",
    declare=GROWTH["declare"],
    let=[*GROWTH["let"], "sauer := Sum(binomial(2*N, i), (i, 0, d))"],
    assume=[*REPRESENTED, "1 <= d <= 2*N", "0 < delta < 1"],
    statement=[
        "log(sauer) <= d*log(2*E*N/d)",
        "log(m) <= d*log(2*E*N/d)",
        "N >= 16/eps^2*(d*log(32/eps^2) + log(4/delta)) -> P(bad) <= delta",
    ],
    example=ONE_HYPOTHESIS | {"d": 1, "delta": "1/2"},
    steps=[
        Cited("sauer-shelah", "m <= sauer", "Sauer's lemma, for the growth function at 2N."),
        Step(
            "sum",
            "log(sauer) <= d*log(2*E*N/d)",
            "Take logs in the polynomial bound.",
            using=[Use("sauer-polynomial-bound", m="2*N"), Use("log_le", x="sauer", y="(E*(2*N)/d)^d")],
        ),
        Step(
            "growth",
            "log(m) <= d*log(2*E*N/d)",
            "log is increasing.",
            using=["sauer-shelah", "sum", Use("log_le", x="m", y="sauer")],
        ),
        Step(
            "tangent",
            "d*log(2*E*N/d) <= N*eps^2/16 + d*log(32/eps^2)",
            "Use log x ≤ x − 1 at x = Nε²/(16d).",
            using=Use("log_tangent", x="N*eps^2/(16*d)"),
        ),
        Step(
            "size",
            "4*m*exp(-eps^2*N/8) <= delta",
            "Half of Nε²/8 pays for the log of N, and half for the rest.",
            assume="N >= 16/eps^2*(d*log(32/eps^2) + log(4/delta))",
            using=["growth", "tangent", Use("exp_le", x="log(4*m) - eps^2*N/8", y="log(delta)")],
        ),
        Step("bound", "P(bad) <= 4*m*exp(-eps^2*N/8)", "The VC bound.", using=vc_bound),
    ],
)

soft_maximum = Lemma(
    "soft-maximum",
    title="The exponential of a maximum is one term of a sum",
    integers="d h",
    declare="z: sequence",
    assume="d >= 1",
    statement="exp(s*Maximum(z[h], (h, 1, d))) <= Sum(exp(s*z[h]), (h, 1, d))",
    example={"d": 2},
    steps=[
        Step(
            "term",
            "exp(s*z[h]) <= Sum(exp(s*z[j]), (j, 1, d))",
            "No term is negative.",
            assume="1 <= h <= d",
            every="h",
        ),
        Step(
            "largest",
            "exp(s*Maximum(z[h], (h, 1, d))) <= Sum(exp(s*z[h]), (h, 1, d))",
            "Take the largest.",
            using="term",
        ),
    ],
)

massart = Lemma(
    "massart",
    title="Massart's lemma: the Rademacher complexity of d vectors of norm at most r",
    integers="n d h i",
    declare=["sigma: iid rademacher(n)", "a: double sequence"],
    let=["Z(h) := Sum(sigma[i]*a[h, i], (i, 1, n))", "M := Maximum(Z(h), (h, 1, d))"],
    assume=["n >= 1", "d >= 1", "r > 0", "ForAll(Sum(a[h, i]^2, (i, 1, n)) <= r^2, (h, 1, d))"],
    statement="E[M]/n <= r*sqrt(2*log(d))/n",
    example={"n": 2, "d": 2, "r": 2, "a": 1},
    steps=[
        Step("jensen", "exp(s*E[M]) <= E[exp(s*M)]", "Jensen's inequality.", every="s"),
        Step(
            "sum",
            "E[exp(s*M)] <= Sum(E[exp(s*Z(h))], (h, 1, d))",
            "At each outcome, the left side is one of the terms.",
            every="s",
            using=Use(soft_maximum, z="Lambda(h, Z(h))"),
        ),
        Step(
            "signs",
            "E[exp(s*Z(h))] <= exp(s^2*Sum(a[h, i]^2, (i, 1, n))/2)",
            "By independence, and Hoeffding's lemma for each sign.",
            every="s h",
        ),
        Step(
            "each",
            "E[exp(s*Z(h))] <= exp(s^2*r^2/2)",
            "The norm is at most r.",
            assume="1 <= h <= d",
            every="s h",
            using="signs",
        ),
        Step(
            "all", "Sum(E[exp(s*Z(h))], (h, 1, d)) <= d*exp(s^2*r^2/2)", "There are d terms.", every="s", using="each"
        ),
        Step("chain", "exp(s*E[M]) <= d*exp(s^2*r^2/2)", "Chain these.", every="s", using=["jensen", "sum", "all"]),
        Step(
            "logs",
            "s*E[M] <= log(d) + s^2*r^2/2",
            "Take logs.",
            every="s",
            using=["chain", Use("log_le", x="exp(s*E[M])", y="d*exp(s^2*r^2/2)")],
        ),
        Step("best", "E[M] <= r*sqrt(2*log(d))", "Put s = E[M]/r².", using=Use("logs", s="E[M]/r^2")),
    ],
)

# G[h, i] is the function h at the i-th point, and mu[h] its mean. Phi is the supremum of the deviations, and Rn the
# Rademacher complexity: the two cited results are all that is used of them, beyond that Phi is an upper bound.
rademacher_bound = Lemma(
    "rademacher-bound",
    title="The generalisation bound by Rademacher complexity (Theorem 6.18)",
    integers="n",
    declare=["G: random double sequence", "mu: sequence", "Phi: integrable"],
    let=["mean(h) := Sum(G[h, i], (i, 1, n))/n", "tau := sqrt(log(1/delta)/(2*n))"],
    assume=["n >= 1", "0 < delta < 1", "ForAll(h, mu[h] - mean(h) <= Phi)"],
    statement="P(ForAll(h, mu[h] <= mean(h) + 2*Rn + tau)) >= 1 - delta",
    example={"n": 2, "delta": "1/20", "mu": "1/2", "G": "1/2", "Phi": 0},
    steps=[
        Cited(
            "mcdiarmid",
            "P(Phi - E[Phi] >= t) <= exp(-2*n*t^2)",
            "The points are i.i.d. and the functions lie in [0, 1], so one point moves Phi by at most 1/n.",
            assume="t > 0",
            every="t",
        ),
        Cited("symmetrisation", "E[Phi] <= 2*Rn", "Swap points with a second sample, at random signs."),
        Step("level", ["tau > 0", "exp(-2*n*tau^2) == delta"], "That is how τ was chosen."),
        Step("rare", "P(Phi - E[Phi] >= tau) <= delta", "McDiarmid.", using=["level", Use("mcdiarmid", t="tau")]),
        Step(
            "all",
            "P(ForAll(h, mu[h] <= mean(h) + 2*Rn + tau)) >= 1 - delta",
            "Off that event, every deviation is at most E[Phi] + τ.",
            using=["rare", "symmetrisation"],
        ),
    ],
)

# L[f] is the risk of the algorithm's output, where the labels come from the f-th of the T labellings of 2n points. That
# labelling itself has risk 0.
no_free_lunch = Lemma(
    "no-free-lunch",
    title="No free lunch: some labelling defeats the algorithm (Theorem 6.21)",
    integers="T f",
    declare="L: random sequence",
    assume=["T >= 1", "ForAll(0 <= L[f] <= 1, (f, 1, T))"],
    statement="Exists(P(L[f] >= 1/8) >= 1/7, (f, 1, T))",
    example={"T": 2, "L": "1/2"},
    cases="Exists(P(L[f] >= 1/8) >= 1/7, (f, 1, T))",
    steps=[
        Cited(
            "average-risk",
            "Sum(E[L[f]], (f, 1, T))/T >= 1/4",
            "The sample holds at most half the points, and on the others the algorithm errs half the time.",
        ),
        Step(
            "split",
            "E[L[f]] <= P(L[f] >= 1/8) + (1 - P(L[f] >= 1/8))/8",
            "The risk is at most 1 on that event, and at most 1/8 off it.",
            assume="1 <= f <= T",
            every="f",
        ),
        Step(
            "otherwise",
            "Sum(E[L[f]], (f, 1, T))/T < 1/4",
            "If no labelling did, each expected risk would be below 1/7 + 6/56 = 1/4.",
            assume="not Exists(P(L[f] >= 1/8) >= 1/7, (f, 1, T))",
            using="split",
        ),
    ],
)
