"""One-line steps of lecture notes: each is proved with the little work that a step of a long draft is given."""

import pytest

import symlt
from symlt.kernel.meaning import defined
from symlt.reading import read_claim
from symlt.search import goals
from symlt.search.probability.densities import without_laws
from symlt.search.prover import Effort, find_proof
from symlt.terms.build import conjuncts
from symlt.terms.claim import Claim
from symlt.terms.random import existence

SMALL = Effort(5, 10_000)
SEQUENCES = ["a, b, p, q: sequence", "F: matrix(n, m)", "f: function", "z: vector sequence", "u, v: vector"]
MATRICES = ["A, B: matrix", "D: symmetric matrix", "M, N: positive definite matrix", "u, v: vector"]
CHANCE = ["X, Y: random", "Z: independent(n)", "V: random sequence", "C: event sequence", "a, b: sequence"]
WEIGHTS = "ForAll(p[i] > 0, (i, 1, n)); ForAll(q[i] > 0, (i, 1, n)); Sum(p[i], (i, 1, n)) == 1"
POSITIVE = "ForAll(p[i] > 0, (i, 1, n))"
BOUNDED = "ForAll(a[i] <= Z[i] <= b[i], (i, 1, n))"

# A step with its assumptions, a part of it, and what makes it false in that part's place.
SUMS = [
    ("sign(x)*x == Abs(x)", "Abs(x)", "x"),
    ("s^2 == x^2*y^2/(x^2 + y^2); 1/s^2 == 1/x^2 + 1/y^2", "x^2*y^2", "x*y"),
    ("x == log(2)/r; exp(-r*x) == 1/2; r > 0", "/r", "*r"),
    ("Piecewise((Abs(x), x < -1), (x, x < 1), (1, True)) >= -1", ">= -1", ">= 0"),
    (f"Sum(p[i]^2, (i, 1, n)) <= 1; {WEIGHTS}", "<= 1", "<= 1/n"),
    ("Sum(a[k]*b[n - k], (k, 0, n)) == Sum(a[n - k]*b[k], (k, 0, n))", "a[n - k]", "a[n + 1 - k]"),
    ("Sum(Sum(a[k], (k, 1, i)), (i, 1, n)) == Sum((n - k + 1)*a[k], (k, 1, n))", "k + 1", "k"),
    ("2^(2*m) - binomial(2*m, m) == 2*Sum(binomial(2*m, m + k), (k, 1, m))", "k, 1", "k, 0"),
    ("Sum((n - 2*k)*binomial(n, k), (k, 0, m)) == (m + 1)*binomial(n, m + 1); m <= n", "(m + 1)*", "m*"),
    ("Sum(Abs(2*k - n)*binomial(n, k), (k, 0, n))/2^n <= sqrt(n)", "sqrt(n)", "sqrt(n/2)"),
    ("Sum(Abs(k - n/2), (k, 0, n)) >= n^2/4", "/4", "/3"),
    ("Sum(Norm(z[t] - u)^2 - Norm(z[t + 1] - u)^2, (t, 1, n)) <= Norm(z[1] - u)^2", "z[1]", "z[n]"),
    ("Sum(a[t] - a[t - 1] + b[t], (t, 1, n)) == a[n] - a[0] + Sum(b[t], (t, 1, n))", "a[0]", "a[1]"),
    ("Sum(g^t*a[t], (t, 0, n)) <= r/(1 - g); 0 < g < 1; ForAll(0 <= a[t] <= r, (t, 0, n))", "1 - g", "1 + g"),
    ("log(Sum(exp(h*a[i]), (i, 1, n))) <= log(n) + h*Maximum(a[i], (i, 1, n)); h > 0", "log(n) + ", ""),
    ("exp(h*Minimum(a[i], (i, 1, n))) == Minimum(exp(h*a[i]), (i, 1, n)); h > 0", "h > 0", "h < 0"),
    (
        "Maximum(Minimum(F[i, k], (k, 1, m)), (i, 1, n)) <= Minimum(Maximum(F[i, k], (i, 1, n)), (k, 1, m))",
        " <= ",
        " >= ",
    ),
    (f"Sum(p[i]*log(q[i]/p[i]), (i, 1, n)) <= log(Sum(q[i], (i, 1, n))); {WEIGHTS}", " <= ", " >= "),
    ("Product(cosh(h*a[i]), (i, 1, n)) <= Product(exp(h^2*a[i]^2/2), (i, 1, n))", "^2/2", "^2/3"),
    ("Norm(z[n + 1])^2 <= n*r; z[1] == 0; ForAll(Norm(z[t + 1])^2 <= Norm(z[t])^2 + r, (t, 1, n))", "n*r", "r"),
    ("Sum((-1)^k*(cos((k + 1)*h) + cos(k*h)), (k, 0, n - 1)) == 1 - (-1)^n*cos(n*h)", "1 - (", "1 + ("),
    ("w*(1 - h)^x <= w*(1 - h*x); w >= 0; 0 < h < 1; 0 <= x <= 1", "x <= 1", "x <= 2"),
    ("Exists(s, s >= 0 and s^2/2 - s*t == -t^2/2); t >= 0", "t >= 0", "t < 0"),
    (f"sqrt(Sum(p[i], (i, 1, n))) <= Sum(sqrt(p[i]), (i, 1, n)); {POSITIVE}", " <= ", " >= "),
    (f"Sum(p[t]/sqrt(Sum(p[k], (k, 1, t))), (t, 1, n)) <= 2*sqrt(Sum(p[t], (t, 1, n))); {POSITIVE}", "<= 2*", "<= "),
    (f"Min(1, Sum(p[i], (i, 1, n))) <= Sum(Min(1, p[i]), (i, 1, n)); {POSITIVE}", "Min(1, Sum", "Min(2, Sum"),
    (
        "Sum(p[i]*q[i], (i, 1, n)) <= Sum(p[i]^r, (i, 1, n))^(1/r)*Sum(q[i]^s, (i, 1, n))^(1/s); r > 1; "
        f"1/r + 1/s == 1; {POSITIVE}; ForAll(q[i] > 0, (i, 1, n))",
        " <= ",
        " >= ",
    ),
    (f"Sum(p[i]*q[i], (i, 1, n))^r <= Sum(p[i]*q[i]^r, (i, 1, n)); r >= 1; {WEIGHTS}", "r >= 1", "r >= 1/2"),
]
LINEAR = [
    ("Norm(A*u - A*v) <= Frobenius(A)*Norm(u - v)", "Frobenius(A)", "Frobenius(B)"),
    ("Inverse(A).T == Inverse(A.T); Invertible(A)", "A.T", "A"),
    ("u.T*A.T*M*A*u >= 0", "A.T", "B.T"),
    ("(s - t)*Inner(u, v) == 0; D*u == s*u; D*v == t*v", "s - t", "s + t"),
]
RANDOM = [
    ("P(X <= t) == P(exp(s*X) >= exp(s*t)); s < 0", "s < 0", "s > 0"),
    ("P(Abs(X) >= t) <= E[Abs(X)^r]/t^r; t > 0; r > 0; Integrable(Abs(X)^r)", "t^r", "t^(2*r)"),
    (f"P(Sum(Z[i], (i, 1, n)) >= t) <= exp(-s*t)*Product(E[exp(s*Z[i])], (i, 1, n)); s > 0; {BOUNDED}", "-s", "-2*s"),
    ("E[exp(s*X)] <= (d - E[X])/(d - c)*exp(s*c) + (E[X] - c)/(d - c)*exp(s*d); c <= X <= d; c < d", "s*d", "s*c"),
    ("P(X >= t) <= exp(-t^2/(2*r^2)); r > 0; t >= 0; ForAll(s, E[exp(s*X)] <= exp(s^2*r^2/2))", "2*r^2)", "r^2)"),
    ("P(ForAll(C[i], (i, 1, n))) >= 1 - Sum(P(not C[i]), (i, 1, n))", "not C", "C"),
    ("E[exp(s*X)] <= 1 - r + r*exp(s); 0 <= X <= 1; E[X] == r", "1 - r + r*exp(s)", "exp(s*r)"),
    ("E[X | X >= t] >= t; Integrable(X); P(X >= t) > 0", "] >= t", "] > t"),
    ("E[X*log(X)] >= E[X]*log(E[X]); 1 <= X <= 2", " >= ", " <= "),
    ("P(X <= sqrt(log(1/d))) >= 1 - d; 0 < d < 1; ForAll(t, t > 0 -> P(X > t) <= exp(-t^2))", "1 - d", "1 - d/2"),
    ("P(1/X > 0 | X > 0) == 1; P(X > 0) > 0", "== 1", "< 1"),
    ("E[1/X]*E[X] >= 1; 1 <= X <= 5", ">= 1;", "> 1;"),
    ("E[X^2]^2 <= E[Abs(X)]*E[Abs(X)^3]; Bounded(X)", "^3]", "^2]"),
    ("E[exp((X + Y)/2)]^2 <= E[exp(X)]*E[exp(Y)]; Bounded(X); Bounded(Y)", "Y)/2", "Y)/3"),
    ("P(log(X) >= t) <= exp(-t); X > 0; E[X] == 1", "== 1", "== 2"),
    ("E[X] <= d*E[X] + E[X*Indicator(X > d*E[X])]; X >= 0; Integrable(X); 0 < d", "<= d*", "<= d/2*"),
    ("E[Max(X, 0)] == E[Abs(X)]/2; E[X] == 0", "== 0", "== 1"),
    ("P(Sum(V[i], (i, 1, n)) >= t) <= Sum(P(V[i] >= t/n), (i, 1, n))", "t/n", "t"),
    ("E[Abs(X - E[X])] == 2*E[Max(X - E[X], 0)]; Integrable(X)", "2*E", "E"),
    ("E[Maximum(V[i]^2, (i, 1, n))] <= n*v; ForAll(E[V[i]^2] <= v, (i, 1, n))", "n*v", "v"),
    (
        "exp(s*E[Maximum(V[i], (i, 1, n))]) <= Sum(E[exp(s*V[i])], (i, 1, n)); s > 0; ForAll(Bounded(V[i]), (i, 1, n))",
        "exp(s*E",
        "2*exp(s*E",
    ),
]
# True claims that each take a seldom used way through the methods.
RARE = [
    "Integral(1/(x^2-1), (x, 2, 3)) == log(3/2)/2",
    "Integral(1/sqrt(x^2+1), (x, 0, 1)) == log(1+sqrt(2))",
    "Integral(x^2/(x^2+1), (x, 0, 1)) == 1-pi/4",
    "Limit(x^(-2)*log(x), x, oo) == 0",
    "Limit(floor(2+1/x), x, oo) == 2",
    "Limit(ceiling(2+1/x), x, oo) == 3",
    "Limit(Piecewise((1/x, x > 5), (x, True)), x, oo) == 0",
    "gamma((c+d)/2)^2 <= gamma(c)*gamma(d); c > 0; d > 0",
    "Sum((-1)^k/sqrt(k), (k, 1, oo)) < 0",
    "Abs(Sum((-1)^k/k^3, (k, 1, oo)) + 0.9) < 0.01",
    "Sum((-1)^k/(2*k+1), (k, 0, oo)) == pi/4",
    "Sum(x^k/(factorial(k)*(k^2+1)), (k, 0, oo)) >= 0; x > 0",
    "Sum(sqrt(k)*x^k, (k, 1, oo)) >= 0; 0 < x < 1",
    "Sum(binomial(n, k)*binomial(k, m), (k, 0, n)) == binomial(n, m)*2^(n-m); n >= m",
    "Sum((k+1)^2-k^2-2*k-1, (k, 1, oo)) == 0",
    "Product(a[i]^2, (i, 1, n)) == Product(a[i], (i, 1, n))^2",
    "Product(Abs(a[i]), (i, 1, n)) == Abs(Product(a[i], (i, 1, n)))",
    "Maximum((a[i]+1)^2, (i, 1, n)) == Maximum(a[i]^2+2*a[i]+1, (i, 1, n))",
    "E[sin(X)] <= 1",
    "E[exp(-X^2)] <= 1",
    "E[exp(s*X)] >= 0; X <= 1; s > 0",
    "Independent(X^2, exp(Y)); Independent(X, Y)",
    "Independent(Z[1], Z[2]); n >= 2",
    "Independent(Z[i]^2, (i, 1, n)); n >= 2",
    "Bernoulli(Indicator(C[1]), P(C[1]))",
    "Integrable(log(1+X^2)); Integrable(X^2)",
    "P(Maximum(V[i], (i, 1, n)) > t) <= P(Exists(V[i] >= t, (i, 1, n)))",
    "E[Product(Z[i], (i, 1, n))] == Product(E[Z[i]], (i, 1, n)); ForAll(Integrable(Z[i]), (i, 1, n))",
    "Diag(u).T == Diag(u)",
    "Norm(u - t*v) <= Norm(u); 0 <= t; t*L <= 1; L > 0; Norm(v)^2 <= L*Inner(v, u)",
    "Integral(1/x, (x, c, c)) == 0; c > 0",
]
CASES = [(*case, kinds) for cases, kinds in ((SUMS, SEQUENCES), (LINEAR, MATRICES), (RANDOM, CHANCE)) for case in cases]


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


def question(line, kinds):
    """A claim's text, assumptions, integers and declarations, of which only those that it uses are made."""
    goal, *assumptions = line.split("; ")
    names = set("".join(c if c.isalnum() else " " for c in line).split())
    used = [
        f"{name}:{kind.split(':')[1]}" for kind in kinds for name in kind.split(":")[0].split(", ") if name in names
    ]
    counts = [n for n in "nm" if n in names]
    return goal, [*assumptions, *(f"{n} >= 1" for n in counts)], counts, used


@pytest.mark.parametrize(("line", "part", "slip", "kinds"), CASES)
def test_a_step_is_proved_cheaply_and_its_slip_is_not(line, part, slip, kinds):
    assert find_proof(read_claim(*question(line, kinds)), effort=SMALL).proof
    assert not find_proof(read_claim(*question(line.replace(part, slip, 1), kinds)), effort=SMALL).proof


@pytest.mark.parametrize(
    ("line", "part", "slip", "kinds"),
    [case for case in CASES if not any(word in case[0] for word in ("Exists", "ForAll(t, t"))],
)
def test_a_slip_has_a_witness(line, part, slip, kinds):
    goal, assumptions, counts, used = question(line.replace(part, slip, 1), kinds)
    assert symlt.prove(goal, assume=assumptions, integers=counts, declare=used).verdict == "refuted"


@pytest.mark.parametrize(
    ("line", "part", "slip"),
    [
        ("Sum(g^t*a[t], (t, 0, oo)) == a[0] + g*Sum(g^t*a[t + 1], (t, 0, oo)); 0 < g", "a[0]", "a[1]"),
        ("Sum(t*a[t], (t, 1, oo)) >= n*Sum(a[t], (t, n, oo)); ForAll(t, a[t] >= 0)", "t, n,", "t, 1,"),
        ("Integral(x*f(x), (x, c, oo)) <= Integral(x*f(x), (x, 0, oo)); c > 0; ForAll(x, f(x) >= 0)", "<=", ">="),
    ],
)
def test_a_step_about_series_or_integrals_that_exist(line, part, slip):
    def proof(text):
        claim = read_claim(*question(text, SEQUENCES))
        exist = [p for p in conjuncts(defined(claim.goal)) if p.op in ("summable", "has_integral")]
        return find_proof(Claim(claim.goal, (*claim.assumptions, *exist)), effort=SMALL).proof

    assert proof(line)
    assert not proof(line.replace(part, slip, 1))


@pytest.mark.parametrize("line", RARE)
def test_a_rare_kind_of_claim_is_proved(line):
    kinds = [*CHANCE, "u, v: vector"]
    assert find_proof(read_claim(*question(line, kinds)), effort=Effort(5, 60_000)).proof


def test_a_bound_of_a_range_is_not_captured_by_its_index():
    assert symlt.prove("a[7] > 0", assume="ForAll(a[n] > 0, (n, 1, n))", declare="a: sequence").verdict == "refuted"


def test_a_false_claim_about_a_density_is_shown_to_fail_but_is_not_refuted():
    result = symlt.prove("E[exp(s*X)] == exp(s^2)", declare="X: normal(0, 1)")
    assert result.verdict == "unknown"
    assert any("seems to fail at s = 1" in note for note in result.notes)


def test_a_law_gives_way_to_its_moments_only_if_nothing_else_is_assumed_of_it():
    plain = without_laws(read_claim("Var(X) == (b - a)^2/2", declare="X: uniform(a, b)"))
    assert {v.name for v in plain.variables} == {"a", "b"}
    assert len(plain.assumptions) == 1
    assert without_laws(read_claim("E[X] == 1", assume="X >= 0", declare="X: normal(0, 1)")) is None
    assert without_laws(read_claim("E[X] == 1", assume="Uniform(X, 0, 2)", declare="X: normal(0, 1)")) is None
    assert without_laws(read_claim("E[X] == 1", assume="Independent(X, X + 1)", declare="X: normal(0, 1)")) is None


def test_the_stated_existence_of_a_sample_variance_costs_little():
    mean = "1/n*Sum(Z[i], (i, 1, n))"
    for step in (f"Var({mean}) == Sum(Var(Z[i]), (i, 1, n))/n^2", f"P(Abs({mean} - E[{mean}]) > t) <= Var({mean})/t^2"):
        claim = read_claim(*question(f"{step}; t > 0", CHANCE))
        assert find_proof(Claim(claim.goal, (*existence(claim.goal), *claim.assumptions)), effort=Effort(5, 4000)).proof


@pytest.mark.parametrize("bounds", ["ForAll(h, ForAll(i, {}))", "ForAll(ForAll({}, (i, 1, 2)), (h, 1, 2))"])
def test_a_witness_with_two_indices_meets_a_bound_on_all_its_members(bounds):
    assume, declare = bounds.format("0 <= L[h, i] <= 1"), "L: random double sequence"
    assert symlt.prove("E[L[1, 2]] <= E[L[2, 1]]", assume=assume, declare=declare).verdict == "refuted"
