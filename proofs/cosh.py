"""`cosh-bound`: cosh s, the moment generating function of a random sign, is at most that of a standard normal."""

from symlt import Lemma, Step, Use

bound = Lemma(
    "cosh-bound",
    title="The hyperbolic cosine is below the Gaussian",
    integers="k",
    let=["a(k) := s^(2*k)/factorial(2*k)", "b(k) := (s^2/2)^k/factorial(k)"],
    statement="cosh(s) <= exp(s^2/2)",
    steps=[
        Step(
            "cosh-series",
            "cosh(s) == Sum(a(k), (k, 0, oo))",
            "The power series of cosh.",
            using=Use("cosh_power_series", x="s"),
        ),
        Step(
            "exp-series",
            "exp(s^2/2) == Sum(b(k), (k, 0, oo))",
            "The power series of exp, at s²/2.",
            using=Use("exp_power_series", x="s^2/2"),
        ),
        Step("exp-terms", "b(k) == s^(2*k)/(2^k*factorial(k))", "Multiply out the power.", assume="k >= 0"),
        Step(
            "factorials",
            "factorial(2*k) >= 2^k*factorial(k)",
            "From k to k + 1 the left side gains the factor (2k + 1)(2k + 2), and the right side only 2k + 2.",
            assume="k >= 0",
            induction="k",
        ),
        Step(
            "terms",
            "a(k) <= b(k)",
            "The numerators agree and are not negative, and the left denominator is the larger.",
            assume="k >= 0",
            every="k",
            using=["exp-terms", "factorials"],
        ),
        Step(
            "series",
            "Sum(a(k), (k, 0, oo)) <= Sum(b(k), (k, 0, oo))",
            "Both series converge: compare them term by term.",
            using=["terms", "cosh-series", "exp-series", Use("terms_below", f="a", g="b", a=0)],
        ),
    ],
)
