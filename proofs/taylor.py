"""`taylor-bound`: Taylor's theorem of the second order, as an inequality."""

from symlt import Lemma, Step, Use

bound = Lemma(
    "taylor-bound",
    title="A bound on the second derivative puts a function below a parabola",
    declare="f: function",
    let=["h(t) := f(0) + f'(0)*t + M*t^2/2 - f(t)", "g(t) := f'(0) + M*t - f'(t)"],
    assume="ForAll(t, f''(t) <= M)",
    statement="f(u) <= f(0) + f'(0)*u + M*u^2/2",
    cases="u >= 0",
    example={"f": "Lambda(t, t^2)", "M": 2},
    steps=[
        Step(
            "slopes",
            ["has_derivative(h, t, g(t))", "has_derivative(g, t, M - f''(t))"],
            "Differentiate the gap h between the parabola and f twice.",
            every="t",
        ),
        Step(
            "rises",
            "g(a) <= g(b)",
            "The slope g of the gap rises, as its own slope is not negative.",
            assume="a <= b",
            every="a b",
            using=["slopes", Use("rising", f="g", g="Lambda(t, M - f''(t))")],
        ),
        Step(
            "right",
            "h(0) <= h(u)",
            "To the right of 0 we have g ≥ g(0) = 0, so the gap rises.",
            assume="u >= 0",
            using=["slopes", Use("rises", a=0), Use("rising", f="h", a=0, b="u")],
        ),
        Step(
            "left",
            "h(0) <= h(u)",
            "To the left of 0 we have g ≤ 0, so by the mean value theorem the gap falls.",
            assume="u < 0",
            using=["slopes", Use("rises", b=0), Use("mean_value", f="h", a="u", b=0)],
        ),
    ],
)
