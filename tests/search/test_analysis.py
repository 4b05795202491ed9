import pytest

from symlt.reading import read_claim
from symlt.search import goals
from symlt.search.prover import BRIEF, ROUTINE, find_proof

NORMAL_FORMS = [
    ("log(4) == 2*log(2)", ""),
    ("log(a*b/c) == log(-a) + log(-b) - log(c)", "a < 0; b < 0; c > 0"),
    ("exp(log(x)/3)**3 == x", "x > 0"),
    ("a**log(b) == b**log(a)", "a > 0; b > 0"),
    ("tanh(x/2) == 2/(1 + exp(-x)) - 1", ""),
    ("sqrt(8*x**2/y) == 2*Abs(x)*sqrt(2/y)", "y > 0"),
    ("sin(3*x) == 3*sin(x) - 4*sin(x)**3", ""),
    ("cos(x + 2*pi*n + pi/2) == -sin(x)", ""),
    ("(x*y)**(n + 1) == x*y*x**n*y**n", "n >= 0"),
    ("1/p == 1 - 1/q", "p > 1; p + q == p*q"),
]
METHODS = {
    "descent": ("cosh(s) <= exp(s**2/2)", ""),
    "descent with a parameter": ("-p*u + log(1 - p + p*exp(u)) <= u**2/8", "0 <= p <= 1"),
    "descent from a variable": ("p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2*(p - q)**2", "0 < p < 1; 0 < q < 1"),
    "descent from a root": ("x*log(x) >= -1/E", "x > 0"),
    "strict descent": ("log(1 + x) < x - x**2/2 + x**3/3", "x > 0"),
    "a turning point": ("sin(x) >= 2*x/pi", "0 <= x <= pi/2"),
    "tangents": ("x >= a*log(x)", "a > 0; x > 0; x >= 2*a*log(a)"),
    "logarithms": ("(1 - x/n)**n <= exp(-x)", "n >= 1; 0 <= x <= n"),
    "a bound among the facts": ("2*exp(-2*n*eps**2) <= delta", "eps > 0; delta > 0; n >= log(2/delta)/(2*eps**2)"),
    "a rounded bound": ("2**(-n) <= eps", "eps > 0; n == ceiling(log(1/eps, 2))"),
    "contraposition": ("x <= 2*a*log(a) + 2*b", "a > 0; x > 0; x <= a*log(x) + b"),
    "a change of variable": ("(1 + 1/n)**n < E", "n >= 1"),
    "homogeneity": ("(a + b)**p <= 2**(p - 1)*(a**p + b**p)", "a >= 0; b >= 0; p >= 1"),
    "end points": ("log(t*x + (1 - t)*y) >= t*log(x) + (1 - t)*log(y)", "x > 0; y > 0; 0 <= t <= 1"),
    "cases": ("Abs(sin(x)) <= Abs(x)", ""),
    "connectives": ("Exists(c, 0 < c < x) and (x < 1 or x**2 >= x)", "x > 0"),
}
FALSE = [
    ("cosh(s) <= exp(s**2/3)", ""),
    ("x/x == 1", ""),
    ("sqrt(x**2) == x", ""),
    ("log(x*y) == log(x) + log(y)", "x*y > 0"),
    ("exp(x) > 1 + x", ""),
    ("log(x) <= 1000*x**(1/10000)", "x > 0"),
]


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


def attempt(goal, assume, **options):
    return find_proof(read_claim(goal, [p for p in assume.split(";") if p], "n"), **options)


@pytest.mark.parametrize(("goal", "assume"), NORMAL_FORMS)
def test_identities_are_routine(goal, assume):
    assert attempt(goal, assume, effort=ROUTINE).proof


@pytest.mark.parametrize("method", METHODS)
def test_each_method(method):
    assert attempt(*METHODS[method]).proof


@pytest.mark.parametrize(
    "goal", ["exp(zeta**2/2) >= cosh(zeta)", "0 <= -cosh(a) + exp(a*a/2)", "cosh(q) - exp(q**2/2) <= 0"]
)
def test_names_and_order_do_not_matter(goal):
    assert attempt(goal, "").proof


@pytest.mark.parametrize(("goal", "assume"), FALSE)
def test_a_false_claim_leaves_an_open_goal(goal, assume):
    found = attempt(goal, assume, effort=BRIEF)
    assert found.proof is None and found.open_goal is not None


def test_analysis_is_not_routine():
    assert attempt("cosh(s) <= exp(s**2/2)", "", effort=ROUTINE).proof is None
