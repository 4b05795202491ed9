"""Each kind of claim has a method of its own: it is named here if it leaves its name on the proof."""

import pytest

from symlt.kernel import rules
from symlt.reading import read_claim
from symlt.search import goals
from symlt.search.context import Context, Search
from symlt.search.probing import fails_somewhere
from symlt.search.prover import BRIEF, Effort, find_proof

MODEST = Effort(4, 100_000)
POSITIVE = "a > 0; b > 0; x > 0; y > 0"
KINDS = {
    "Young": ("by_jensen", "a*b <= a**p/p + b**q/q", "a >= 0; b >= 0; p > 1; 1/p + 1/q == 1"),
    "Hölder": (
        "by_jensen",
        "a*x + b*y <= (a**p + b**p)**(1/p)*(x**q + y**q)**(1/q)",
        f"{POSITIVE}; p > 1; 1/p + 1/q == 1",
    ),
    "power means": ("by_jensen", "((a + b + x)/3)**p <= (a**p + b**p + x**p)/3", f"{POSITIVE}; p >= 1"),
    "norms fall": ("by_jensen", "(a**s + b**s)**(1/s) <= (a**r + b**r)**(1/r)", "a > 0; b > 0; 0 < r <= s"),
    "log-sum": ("by_jensen", "a*log(a/x) + b*log(b/y) >= (a + b)*log((a + b)/(x + y))", POSITIVE),
    "weights of 0": ("by_jensen", "x**t*y**(1 - t) - t*x <= (1 - t)*y", "x > 0; y > 0; 0 <= t <= 1"),
    "a sum as exponent": ("", "exp(x + y + z) <= 1 + 7*(x + y + z)", "0 <= x <= 1; 0 <= y <= 1; 0 <= z <= 1"),
    "odd powers": ("", "x**75 > 0", "x**151 > 0"),
    "reversed Minkowski": (
        "by_duality",
        "((a + x)**r + (b + y)**r)**(1/r) >= (a**r + b**r)**(1/r) + (x**r + y**r)**(1/r)",
        f"{POSITIVE}; 0 < r < 1",
    ),
    "Clarkson": ("by_extreme_exponent", "Abs(x + y)**p + Abs(x - y)**p <= 2*(Abs(x)**p + Abs(y)**p)", "1 <= p <= 2"),
    "a threshold": ("", "log(x)/x <= e", "0 < e < 1; x >= 1; x >= 2*log(1/e)/e"),
    "an implicit bound": ("", "x <= 2*a*log(a*b) + 2/b", "a > 0; b > 0; x > 0; x <= a*log(1 + b*x); a*b >= 1"),
    "a rate": ("", "((k - 1)/(k + 1))**t <= e", "k > 1; 0 < e < 1; t >= k/2*log(1/e)"),
    "three factors": (
        "by_jensen",
        "(a*b*z)**(1/3) + (x*y*w)**(1/3) <= ((a + x)*(b + y)*(z + w))**(1/3)",
        f"{POSITIVE}; z > 0; w > 0",
    ),
    "a divergence": (
        "by_quadratic_minorant",
        "q <= p + sqrt(2*p*k) + 2*k",
        "0 < p < 1; 0 < q < 1; p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) <= k",
    ),
    "separate parts": ("by_separation", " + ".join(f"exp(x{k}) - x{k}" for k in range(20)) + " >= 20", ""),
    "tangent lines": (
        "by_tangent_lines",
        "sin(a) + sin(b) + sin(c) <= 3*sqrt(3)/2",
        "a > 0; b > 0; c > 0; a + b + c == pi",
    ),
    "a triangle": ("by_triangle", "Abs(a + b)**p <= 2**(p - 1)*(Abs(a)**p + Abs(b)**p)", "p >= 1"),
    "squares": ("by_squares_of_sides", "Abs(sin(x) - sin(y)) <= 2*Abs(sin((x - y)/2))", ""),
    "a free phase": ("by_worst_phase", "exp(-t)*cos(3*t + p) + t*exp(-t) <= 1", "t >= 0"),
    "large multiples": ("by_multiples", "2*cos(7*x)*cos(3*x) == cos(10*x) + cos(4*x)", ""),
    "a contradiction": ("by_denying_a_fact", "False", "z > 0; exp(3*x + y) < z**2; x + y > 0; log(z) < x"),
}
CALCULUS = [
    ("Integral(sqrt(d*log(3*r/x)), (x, 0, r)) <= 2*r*sqrt(d)", "d > 0; r > 0"),
    ("Integral(sqrt(log(k/x)), (x, 0, k)) <= k", "k > 0"),
    ("Integral(exp(s*x), (x, -1, 1)) <= 2*exp(s**2/6)", ""),
    ("Limit((n + (-1)**n)/(2*n + 1), n, oo) == 1/2", ""),
    ("Limit(r**n, n, oo) == 0", "-1 < r < 1"),
    ("Integral(cos(n*x)*cos(m*x), (x, 0, 2*pi)) == 0", "n > m >= 1"),
    ("Abs(Integral(log(1 + x)/(1 + x**2), (x, 0, 1)) - pi*log(2)/8) <= 1e-8", ""),
    ("cos(pi*n) == (-1)**(2*m - n)", ""),
    ("cos(atan(x))**2*(1 + x**2) == 1", ""),
]
FALSE = [
    ("((a + b)/2)**p <= (a**p + b**p)/2", "a > 0; b > 0; p >= 0.99"),
    ("(a**s + b**s)**(1/s) < (a**r + b**r)**(1/r)", "a > 0; b > 0; 0 < r <= s"),
    ("Abs(Integral(log(1 + x)/(1 + x**2), (x, 0, 1)) - pi*log(2)/8 - 2e-8) <= 1e-8", ""),
    ("Limit(r**n, n, oo) == 0", "-1 <= r < 1"),
    ("cos(pi*x) == (-1)**floor(x)", ""),
]


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


def read(goal, assume):
    return read_claim(goal, [p for p in assume.split(";") if p], ["m", "n"])


def attempt(goal, assume, effort=MODEST):
    return find_proof(read(goal, assume), effort=effort)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_proved_by_its_method(kind):
    method, goal, assume = KINDS[kind]
    found = attempt(goal, assume)
    assert found.proof
    assert not method or any(note.method.endswith(method) for note in found.notes.values())


@pytest.mark.parametrize(("goal", "assume"), CALCULUS)
def test_limits_integrals_and_angles(goal, assume):
    assert attempt(goal, assume).proof


@pytest.mark.parametrize(("goal", "assume"), FALSE)
def test_a_false_twin_is_not_proved(goal, assume):
    assert attempt(goal, assume, BRIEF).proof is None


@pytest.mark.parametrize(
    ("goal", "assume", "fails"),
    [
        ("log(x) <= 0.98*x - 0.97*y", "x > 0; 0 < y < 1.02", True),
        ("log(x) <= x - y", "x > 0; 0 < y < 1", False),
        ("0 < y*exp(x)", "y >= 0", True),
        ("0 < y*exp(x)", "y > 0", False),
    ],
)
def test_the_probe_sees_narrow_failures_only_where_they_are(goal, assume, fails):
    claim, ctx = read(goal, assume), Context(Search(10_000))
    ctx.learn(*map(rules.assume, claim.assumptions))
    assert fails_somewhere(ctx, claim.goal) is fails
