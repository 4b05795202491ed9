"""Linear functions of bounded norm, and where gradient descent leads on least squares (6.19 and 6.22)."""

from symlt import Cited, Lemma, Step, Use

rademacher = Lemma(
    "rademacher-linear",
    title="The Rademacher complexity of linear functions of bounded norm (Proposition 6.19)",
    integers="n",
    declare=["σ: iid rademacher(n)", "x: vector sequence(d)", "w: vector(d)"],
    let=[
        "correlation(w) := Sum(σ[i]*Inner(w, x[i]), (i, 1, n))/n",
        "v := Sum(σ[i]*x[i], (i, 1, n))",
        "supremum := B*Norm(v)/n",
        "best := B*v/Norm(v)",
    ],
    assume=["n >= 1", "B >= 0", "ForAll(Norm(x[i]) <= R, (i, 1, n))"],
    statement=[
        "ForAll(Outcome, Norm(w) <= B -> correlation(w) <= supremum)",
        "ForAll(Outcome, Norm(v) > 0 -> Norm(best) <= B and correlation(best) == supremum)",
        "E[supremum] <= B*R/sqrt(n)",
    ],
    example={"n": 2, "d": 1, "B": 1, "R": 1, "x": 1},
    steps=[
        Step("at-most", "ForAll(Outcome, Norm(w) <= B -> correlation(w) <= supremum)", "Cauchy–Schwarz, for ⟨w, v⟩/n."),
        Step(
            "attained",
            "ForAll(Outcome, Norm(v) > 0 -> Norm(best) <= B and correlation(best) == supremum)",
            "Take w along v.",
        ),
        Step("spread", "E[Norm(v)]^2 <= E[Norm(v)^2]", "A variance is not negative."),
        Step(
            "expand",
            "E[Norm(v)^2] == Sum(Sum(E[σ[i]*σ[j]]*Inner(x[i], x[j]), (j, 1, n)), (i, 1, n))",
            "Multiply out.",
        ),
        Step("diagonal", "E[Norm(v)^2] == Sum(Norm(x[i])^2, (i, 1, n))", "E[σᵢσⱼ] = 0 if i ≠ j.", using="expand"),
        Step("radius", ["R >= 0", "Sum(Norm(x[i])^2, (i, 1, n)) <= n*R^2"], "Each point has norm at most R."),
        Step("length", "E[Norm(v)] <= sqrt(n)*R", "Chain the three.", using=["spread", "diagonal", "radius"]),
        Step("scale", "E[supremum] == B*E[Norm(v)]/n", "B and n are constants."),
        Step("mean", "E[supremum] <= B*R/sqrt(n)", "Multiply by B/n.", using=["length", "scale"]),
    ],
)

AS_GOOD = "Norm(y - X*z) <= Norm(y - X*m)"
LEAST = ["Norm(y - X*m) <= Norm(y - X*z)", f"{AS_GOOD} -> Norm(m) <= Norm(z)", "Invertible(X*X.T) -> X*m == y"]

least_squares = Lemma(
    "least-squares-min-norm",
    title="A solution of the normal equations in the row space of X is the least-squares solution of least norm",
    declare=["X: matrix(n, p)", "y, b: vector(n)", "m, z: vector(p)"],
    assume=["m == X.T*b", "X.T*X*m == X.T*y"],
    statement=LEAST,
    example={"n": 1, "p": 2, "X": 1, "y": 2, "b": 1, "m": 1},
    steps=[
        Step(
            "pythagoras",
            "Norm(y - X*z)^2 == Norm(y - X*m)^2 + Norm(X*(z - m))^2",
            "The residual of m is orthogonal to the columns of X.",
        ),
        Step("best", "Norm(y - X*m) <= Norm(y - X*z)", "So no z fits better.", using="pythagoras"),
        Step("same", f"{AS_GOOD} -> Norm(X*(z - m))^2 <= 0", "If z fits as well.", using="pythagoras"),
        Step("null", "Norm(X*(z - m))^2 <= 0 -> X*z == X*m", "Only 0 has norm 0."),
        Step("shortest", "X*z == X*m -> Norm(m) <= Norm(z)", "Then ⟨m, z − m⟩ = ⟨b, Xz − Xm⟩ = 0."),
        Step("interpolates", "Invertible(X*X.T) -> X*m == y", "X then has rank n."),
    ],
)

ITERATES = ["w[0] == 0", "ForAll(k, k >= 0 -> w[k + 1] == w[k] - η*X.T*(X*w[k] - y))"]
FACTORS = ["X == U*S*V.T", "U.T*U == I", "V.T*V == I", "Symmetric(S)"]
VALUES = ["S == Diag(s)", "ForAll(0 < s[r] <= s[i] <= s[1], (i, 1, r))"]
ARRAYS = ["X: matrix(n, p)", "y: vector(n)", "w: vector sequence(p)", "m: vector(p)"]
ARRAYS += ["U: matrix(n, r)", "S: matrix(r)", "V: matrix(p, r)"]
ERRORS = ["e(k) := w[k] - m", "c(k) := V.T*e(k)"]
RATE = "ρ := Max(1 - η*s[r]^2, η*s[1]^2 - 1)"

coordinates = Lemma(
    "gradient-descent-coordinates",
    title="The error of gradient descent, in the basis of right singular vectors",
    integers="k",
    declare=[*ARRAYS, "a, b: vector(r)"],
    let=ERRORS,
    assume=[*ITERATES, *FACTORS, "X.T*X*m == X.T*y", "V*V.T*m == m"],
    statement="k >= 0 -> Norm(e(k)) == Norm(c(k)) and Norm(e(k + 1)) == Norm((I - η*S^2)*c(k))",
    example=dict.fromkeys(["n", "p", "r", "X", "U", "S", "V", "η"], 1) | dict.fromkeys("ywm", 0),
    steps=[
        Step("error", "e(k + 1) == (I - η*X.T*X)*e(k)", "Subtract m from both sides of the update.", assume="k >= 0"),
        Step(
            "span",
            "V*c(k) == e(k)",
            "e₀ = −m is in the span of V, and each step stays there.",
            assume="k >= 0",
            induction="k",
        ),
        Step(
            "norm",
            "Norm(e(k)) == Norm(c(k))",
            "V is orthonormal.",
            assume="k >= 0",
            every="k",
            using=Use("span", k="k"),
        ),
        Step("update", "c(k + 1) == (I - η*S^2)*c(k)", "XᵀX = VS²Vᵀ.", assume="k >= 0", using="error"),
        Step("equal", "Norm(a) == Norm(b)", "For equal vectors.", assume="a == b", every="a b"),
        Step(
            "next",
            "Norm(e(k + 1)) == Norm((I - η*S^2)*c(k))",
            "Take norms.",
            assume="k >= 0",
            using=[Use("norm", k="k + 1"), "update", Use("equal", a="c(k + 1)", b="(I - η*S^2)*c(k)")],
        ),
    ],
)

contraction = Lemma(
    "gradient-descent-contraction",
    title="A step of gradient descent shrinks each coordinate of the error",
    integers="i",
    declare=["S: matrix(r)", "s, a: vector(r)"],
    let=RATE,
    assume=[*VALUES, "0 < η < 2/s[1]^2"],
    statement=["0 <= ρ < 1", "Norm((I - η*S^2)*a) <= ρ*Norm(a)"],
    example={"r": 1, "S": 1, "s": 1, "η": 1},
    steps=[
        Step("values", "0 < η*s[r]^2 <= η*s[i]^2 <= η*s[1]^2 < 2", "In order.", assume="1 <= i <= r", every="i"),
        Step("rate", "0 <= ρ < 1", "Both ends are in (0, 2).", using=Use("values", i="1")),
        Step(
            "factor",
            "(1 - η*s[i]^2)^2 <= ρ^2",
            "ηsᵢ² lies between.",
            assume="1 <= i <= r",
            every="i",
            using=Use("values", i="i"),
        ),
        Step("diagonal", "Norm((I - η*S^2)*a)^2 == Sum((1 - η*s[i]^2)^2*a[i]^2, (i, 1, r))", "S is diagonal."),
        Step("termwise", "Sum((1 - η*s[i]^2)^2*a[i]^2, (i, 1, r)) <= ρ^2*Norm(a)^2", "Term by term.", using="factor"),
        Step("root", "sqrt(t) <= q*sqrt(u)", "Roots.", assume=["0 <= t <= q^2*u", "u >= 0", "q >= 0"], every="t u q"),
        Step(
            "shrinks",
            "Norm((I - η*S^2)*a) <= ρ*Norm(a)",
            "Take roots.",
            using=["diagonal", "termwise", "rate", Use("root", t="Norm((I - η*S^2)*a)^2", u="Norm(a)^2", q="ρ")],
        ),
    ],
)

decay = Lemma(
    "geometric-decay",
    title="A sequence that shrinks by a factor below 1 tends to 0",
    integers="k",
    declare="g: sequence",
    assume=["0 <= ρ < 1", "g[0] >= 0", "ForAll(k, k >= 0 -> g[k + 1] <= ρ*g[k])"],
    statement=["k >= 0 -> g[k] <= ρ^k*g[0]", "ε > 0 -> k >= 0 -> k*(1 - ρ)*ε >= g[0] -> g[k] <= ε"],
    example={"ρ": "1/2", "g": 0},
    steps=[
        Step("geometric", "g[k] <= ρ^k*g[0]", "Each step multiplies by ρ.", assume="k >= 0", induction="k"),
        Step("bernoulli", "ρ^k*(1 + k*(1 - ρ)) <= 1", "Bernoulli's inequality.", assume="k >= 0", induction="k"),
        Step(
            "small",
            "g[k] <= ε",
            "Chain the two.",
            assume=["ε > 0", "k >= 0", "k*(1 - ρ)*ε >= g[0]"],
            using=[Use("geometric", k="k"), Use("bernoulli", k="k")],
        ),
    ],
)

descent = Lemma(
    "gradient-descent-min-norm",
    title="Gradient descent on least squares converges to the solution of least norm (Proposition 6.22)",
    integers="k i",
    declare=[*ARRAYS, "z: vector(p)", "s: vector(r)"],
    let=[*ERRORS, RATE, "b := U*Inverse(S)^2*U.T*y", "g(k) := Norm(e(k))"],
    assume=[*ITERATES, "0 < η < 2/s[1]^2"],
    statement=[
        "0 <= ρ < 1",
        "k >= 0 -> g(k) <= ρ^k*g(0)",
        "ε > 0 -> k >= 0 -> k*(1 - ρ)*ε >= g(0) -> g(k) <= ε",
        *LEAST,
    ],
    example=dict.fromkeys(["n", "p", "r", "X", "s", "η"], 1) | {"y": 0, "w": 0},
    steps=[
        Cited("singular-value-decomposition", FACTORS, "X has rank r."),
        Cited("singular-values", VALUES, "They are positive, and in order."),
        Cited("pseudoinverse", ["Invertible(S)", "m == V*Inverse(S)*U.T*y"], "m is X⁺y."),
        Step(
            "normal",
            ["X.T*X*m == X.T*y", "V*V.T*m == m", "m == X.T*b"],
            "m satisfies the normal equations, and lies in the span of V, which is the row space of X.",
            using=["singular-value-decomposition", "pseudoinverse"],
        ),
        Step(
            "coordinates",
            "k >= 0 -> Norm(e(k)) == Norm(c(k)) and Norm(e(k + 1)) == Norm((I - η*S^2)*c(k))",
            "The error stays in the span of V.",
            every="k",
            using=["singular-value-decomposition", "normal", coordinates],
        ),
        Step(
            "contraction",
            ["0 <= ρ < 1", "Norm((I - η*S^2)*c(k)) <= ρ*Norm(c(k))"],
            "|1 − ηsᵢ²| ≤ ρ < 1.",
            every="k",
            using=["singular-values", Use(contraction, a="c(k)")],
        ),
        Step(
            "shrinks",
            "g(k + 1) <= ρ*g(k)",
            "So the error shrinks by ρ.",
            assume="k >= 0",
            every="k",
            using=[Use("coordinates", k="k"), Use("contraction", k="k")],
        ),
        Step(
            "converges",
            ["0 <= ρ < 1", "k >= 0 -> g(k) <= ρ^k*g(0)", "ε > 0 -> k >= 0 -> k*(1 - ρ)*ε >= g(0) -> g(k) <= ε"],
            "It tends to 0.",
            using=[Use("contraction", k="0"), "shrinks", decay],
        ),
        Step(
            "least-norm",
            LEAST,
            "m is the least-squares solution of least norm.",
            using=["normal", least_squares],
        ),
    ],
)
