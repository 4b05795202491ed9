import mpmath
import pytest
from flint import fmpq

from symlt.engine import decide
from symlt.reading import read_claim
from symlt.search import goals
from symlt.search.calculus.enclosures import bounds
from symlt.search.context import Context, Search
from symlt.search.prover import BRIEF, ROUTINE, find_proof

# A claim, the same claim made false, and the assumptions of both.
PAIRS = {
    "a derivative": ("Derivative(x**x, x) == x**x*(1 + log(x))", "Derivative(x**x, x) == x**x", "x > 0"),
    "a high order": ("Derivative(log(x), x, 4) == -6/x**4", "Derivative(log(x), x, 4) == 6/x**4", "x > 0"),
    "mixed": ("Derivative(log(exp(x) + exp(y)), x, y) < 0", "Derivative(log(exp(x) + exp(y)), x, y) > 0", ""),
    "a whole power": ("Derivative(x**n, x) == n*x**(n - 1)", "Derivative(x**n, x) == n*x**n", "n >= 1"),
    "a kink": ("Derivative(Max(0, x)**2, x) == 2*Max(0, x)", "Derivative(Max(0, x), x) >= 0", ""),
    "a moving end": (
        "Derivative(Integral(exp(t**2), (t, 0, 2*x)), x) == 2*exp(4*x**2)",
        "Derivative(Integral(exp(t**2), (t, 0, 2*x)), x) == exp(4*x**2)",
        "",
    ),
    "0/0": ("Limit((sin(x) - x)/x**3, x, 0) == -1/6", "Limit((sin(x) - x)/x**3, x, 0) == 1/6", ""),
    "1^oo": ("Limit((1 + a/x)**x, x, oo) == exp(a)", "Limit((1 + a/x)**x, x, oo) == 1", ""),
    "growth": ("Limit(log(x)**5/x**a, x, oo) == 0", "Limit(exp(x)/x**a, x, oo) == 0", "a > 0"),
    "an open sign": ("Limit(log(1 + exp(a*x))/x, x, oo) == Max(a, 0)", "Limit(log(1 + exp(a*x))/x, x, oo) == a", ""),
    "two sides": ("Limit(x*log(Abs(x)), x, 0) == 0", "Limit(x*log(x), x, 0) == 0", ""),
    "unequal sides": ("Limit(1/x**2, x, 0) == oo", "Limit(Abs(x)/x, x, 0) == 1", ""),
    "oscillation": ("Limit(sin(x)/x, x, oo) == 0", "Limit(sin(x), x, oo) == 0", ""),
    "a singular end": ("Integral(log(x), (x, 0, 1)) == -1", "Integral(1/x, (x, 0, 1)) >= 0", ""),
    "a pole": ("Integral(1/x**2, (x, 1, 2)) == 1/2", "Integral(1/x**2, (x, -1, 1)) == -2", ""),
    "both tails": ("Integral(1/(1 + x**2), (x, -oo, oo)) == pi", "Integral(x/(1 + x**2), (x, -oo, oo)) == 0", ""),
    "either order": ("Integral(x**2, (x, a, b)) == (b**3 - a**3)/3", "Integral(x**2, (x, a, b)) >= 0", ""),
    "a Gaussian": (
        "Integral(exp(a*x - x**2/2), (x, -oo, oo)) == sqrt(2*pi)*exp(a**2/2)",
        "Integral(exp(a*x - x**2/2), (x, -oo, oo)) == sqrt(2*pi)*exp(a**2)",
        "",
    ),
    "cases": (
        "Integral(Min(1, a*exp(-x)), (x, 0, oo)) == 1 + log(a)",
        "Integral(Min(1, a*exp(-x)), (x, 0, oo)) == a",
        "a >= 1",
    ),
    "jumps": (
        "Integral(Indicator(a <= x and x <= b), (x, -oo, oo)) == b - a",
        "Integral(Indicator(a <= x and x <= b), (x, -oo, oo)) == b",
        "a <= b",
    ),
    "gamma": (
        "Integral(Abs(x)**a*exp(-x**2), (x, -oo, oo)) == gamma((a + 1)/2)",
        "Integral(x**(a - 1)*exp(-x), (x, 0, oo)) == gamma(a + 1)",
        "a > 0",
    ),
    "beta": (
        "Integral(x**n*(1 - x)**n, (x, 0, 1)) == factorial(n)**2/factorial(2*n + 1)",
        "Integral(x**n*(1 - x)**n, (x, 0, 1)) == factorial(n)**2/factorial(2*n)",
        "n >= 0",
    ),
    "comparison": ("Integral(exp(-t)/t, (t, x, oo)) <= exp(-x)/x", "Integral(exp(t)/t, (t, x, oo)) >= 0", "x > 0"),
    "quadrature": ("Integral(exp(x**2), (x, 0, 1)) < 1.4627", "Integral(exp(x**2), (x, 0, 1)) < 1.4626", ""),
    "a tail": ("Integral(exp(-x)/x, (x, 1, oo)) < 0.22", "Integral(exp(-x)/x, (x, 1, oo)) < 0.21", ""),
    "from infinity": ("erfc(x) <= exp(-x**2)/(x*sqrt(pi))", "erfc(x) >= exp(-x**2)/(x*sqrt(pi))", "x > 0"),
    "a hump": ("erf(x) >= sqrt(1 - exp(-x**2))", "erf(x) <= sqrt(1 - exp(-x**2))", "x >= 0"),
    "far out": ("erfc(1000) < exp(-1000**2)/1772", "erfc(1000) < exp(-1000**2)/1773", ""),
    "a far witness": (
        "Integral(exp(-t**2), (t, x, oo)) <= exp(-x**2)/(2*x)",
        "Integral(exp(-t**2), (t, x, oo)) <= exp(-x**2)/(2*x + 1/100)",
        "x > 0",
    ),
    "half-integers": ("gamma(-1/2) == -2*sqrt(pi)", "gamma(5/2) == 3*sqrt(pi)/2", ""),
    "log-convexity": ("gamma(x + 1/2) <= sqrt(x)*gamma(x)", "gamma(x + 1/2) >= sqrt(x)*gamma(x)", "x > 0"),
}


@pytest.fixture(autouse=True)
def strict_errors(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


def claim(text, assume="", declare=()):
    return read_claim(text, [part for part in assume.split(";") if part], ["n"], declare)


@pytest.mark.parametrize(("true", "false", "assume"), PAIRS.values(), ids=PAIRS)
def test_true_is_proved_and_false_refuted(true, false, assume):
    assert decide(claim(true, assume), fallback=False).verdict == "proved"
    assert decide(claim(false, assume), fallback=False).verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "assume"),
    [
        ("Derivative(log(f(x)), x, 2) == f''(x)/f(x) - (f'(x)/f(x))**2", "f(x) > 0; f''(x) > 0"),
        ("Derivative(f(2*x), x) == 2*cos(2*x)", "ForAll(t, f'(t) == cos(t))"),
        ("Limit((f(x + h) - f(x))/h, h, 0) == c", "has_derivative(f, x, c)"),
        ("Derivative(Sum(log(x + i), (i, 1, n)), x) == Sum(1/(x + i), (i, 1, n))", "x > 0"),
    ],
)
def test_derivatives_are_routine(text, assume):
    assert find_proof(claim(text, assume, ["f: function"]), effort=ROUTINE).proof


def test_an_unknown_function_need_not_have_a_derivative():
    assert not find_proof(claim("Derivative(f(x), x) == f'(x)", "", ["f: function"]), effort=BRIEF).proof


def test_an_assumption_may_hold_an_integral():
    assume = "Integral(exp(x**2), (x, 0, a)) <= c; Limit(sin(a*x)/x, x, 0) == c"
    assert find_proof(claim("Integral(2*exp(x**2), (x, 0, a)) <= 2*a", assume)).proof


@pytest.mark.parametrize("bits", [10, 150])
@pytest.mark.parametrize("call", ["erfc(1/1000)", "erfc(3/2)", "erfc(6)", "erfc(25)", "gamma(1/3)", "gamma(9/10)"])
def test_bounds_are_close_and_hold_the_value(call, bits):
    t = claim(f"{call} == 0").goal.args[0]
    low, high = bounds(Context(Search(10**6)), t, bits).ends
    with mpmath.workdps(80):
        x = t.args[0].value
        mantissa, exponent = getattr(mpmath, t.op)(mpmath.mpf(int(x.p)) / int(x.q)).man_exp
    value = fmpq(int(mantissa)) * fmpq(2) ** int(exponent)
    assert low < value < high < low * (1 + fmpq(2) ** (6 - bits))
