"""The hunt finds simple counterexamples to false claims, and no credible one to true claims."""

from itertools import chain

import pytest

from symlt.numeric.hunt import Hunt, has_admissible_point
from symlt.numeric.values import side_values, witness_text
from symlt.reading import read_claim
from symlt.terms.parser import parse
from symlt.terms.term import var


def found(claim, assume=()):
    hunt = Hunt(read_claim(claim, assume, integers=["n"] if "n" in claim.replace("sin", "").replace("tan", "") else []))
    return next((c for c in chain(hunt.quick(), hunt.deep()) if c.credible), None)


@pytest.mark.parametrize(
    ("claim", "assume", "witness"),
    [
        ("x/x == 1", [], {"x": "0"}),
        ("x**y >= 0", ["x >= 0", "y >= 0"], {"x": "0", "y": "0"}),
        ("sqrt(x**2) == x", [], {"x": "-1"}),
        ("x + 2/x > 2*sqrt(2)", ["x > 0"], {"x": "sqrt(2)"}),
        ("exp(x) - 2*x > 2 - 2*log(2)", [], {"x": "log(2)"}),
        ("tan(x)*cos(x) == sin(x)", [], {"x": "pi/2"}),
        ("y > 1", ["exp(y) == 2"], {"y": "log(2)"}),
        ("x*y*z < 1/27", ["x + y + z == 1", "x > 0", "y > 0", "z > 0"], {"x": "1/3", "y": "1/3", "z": "1/3"}),
        ("(x - 3)**2 + (y - 7/5)**2 + (z + 11)**2 > 0", [], {"x": "3", "y": "7/5", "z": "-11"}),
        ("exp(-10**8*(x - 3.7)**2) <= 1/2", [], {"x": "37/10"}),
        ("n**2 + n + 41 != 1681", ["n >= 0"], {"n": "40"}),
        ("factorial(n) <= 10**n", ["n >= 0"], {"n": "25"}),
        ("log(log(x)) <= 10", ["x > 1"], {"x": "10**10000"}),
        ("x**2 + 5*y**2 + 10*z**2 + 49 > 4*x*y + 6*y*z + 14*z", [], {"x": "42", "y": "21", "z": "7"}),
        ("cos(x) + cos(y) - cos(x + y) < 3/2", ["0 < x < 3", "0 < y < 3"], {"x": "pi/3", "y": "pi/3"}),
        ("(1 - p)*exp(-a) + p*exp(a) > 2*sqrt(p*(1 - p))", ["0 < p < 1/3"], {"a": "log(3)/2", "p": "1/4"}),
        ("x**4 - 2*x**3 - x**2 + 2*x + 1 > 0", ["x > 0"], {"x": "1/2 + sqrt(5/4)"}),
        ("Abs(sin(n)) >= 0.0001", ["n >= 1"], {"n": "355"}),
        ("ceiling(log(n, 2)) < log(n, 2) + 0.9999", ["n >= 2"], {"n": "16385"}),
        ("tanh(x) <= 1 - exp(-1.999*x)", ["x >= 1"], {"x": "800"}),
        ("Sum(1/k, (k, 1, n)) <= 12", ["n >= 1"], {"n": "100000"}),
    ],
)
def test_the_witness_is_simple(claim, assume, witness):
    assert witness_text(found(claim, assume).witness) == witness


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("x**x >= 0.6922006276", ["x > 0"]),
        ("cosh(x) <= exp(x**2/2.000001)", []),
        ("p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= 2.001*(p-q)**2", ["0 < p < 1", "0 < q < 1"]),
        ("x <= 100", ["sin(x) >= 0.999"]),
        ("x > 0", ["1/x <= 1"]),
        ("x < 1", ["exp(x) + x >= 1000", "x**5 + x <= 16000"]),
        ("tanh(x) <= 1 - 10**(-100)", []),
    ],
)
def test_narrow_failures_are_found(claim, assume):
    assert found(claim, assume).exact


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("tanh(x) < 1", []),
        ("(x + y)**2 - x**2 - y**2 == 2*x*y", []),
        ("log(1 + x) < x", ["x > 0"]),
        ("1/(exp(x) - 1) > 0", ["x > 0"]),
        ("Sum(r**k, (k, 0, oo)) == 1/(1 - r)", ["-1 < r < 1"]),
        ("Integral(sin(x)/x, (x, 0, oo)) == pi/2", []),
        ("Integral(x**(-0.99), (x, 0, 1)) == 100", []),
        ("Integral(a*exp(-a*x), (x, 0, oo)) == 1", ["a > 0"]),
    ],
)
def test_rounding_raises_no_alarm(claim, assume):
    assert found(claim, assume) is None


def test_a_point_without_a_closed_form_is_rounded_and_says_so():
    candidate = found("x <= 1/2", ["x*exp(x) == 1"])
    assert not candidate.exact
    assert float(candidate.witness[var("x")].value) == pytest.approx(0.5671432904)


@pytest.mark.parametrize(
    ("goal", "sides"),
    [
        ("exp(-2*x) == exp(-x)", ("0.1353", "0.3679")),
        ("x/3 == 2", ("1/3", "2")),
        ("pi*x <= 3.14159", ("3.141593", "3.141590")),
        ("log(x - 1) == 0", ("undefined", "0")),
    ],
)
def test_the_sides_are_shown_with_enough_digits(goal, sides):
    assert side_values(parse(goal), {var("x"): parse("1")}) == sides


def test_the_first_look_sees_an_integral_that_is_plainly_wrong():
    assert Hunt(read_claim("Integral(exp(-x**2), (x, 0, u)) == u", ["u >= 0"])).fails()
    assert not Hunt(read_claim("Integral(exp(-x), (x, 0, u)) == 1 - exp(-u)", ["u >= 0"])).fails()


def test_the_first_look_meets_totals():
    given = [f"Sum({p}[i], (i, 1, n)) == 1 and ForAll(i, {p}[i] > 0)" for p in "pq"]
    hunt = Hunt(read_claim("Sum(p[i]*q[i], (i, 1, n)) <= 1", [*given, "n >= 2"], "n", "p, q: sequence"))
    assert not hunt.fails()
    assert hunt.admissible


@pytest.mark.parametrize(
    ("assume", "expected"),
    [(["0 < x", "x < 1"], True), (["sin(x) > 0.9999", "x*cos(x) > 0.01"], True), (["exp(x) < x"], False)],
)
def test_an_admissible_point_is_seen_without_shrinking(assume, expected):
    assert has_admissible_point(read_claim("x == x", assume).assumptions) is expected
