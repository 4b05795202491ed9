"""The meaning of the operators, in each number system."""

import math

import mpmath
import pytest

from symlt.numeric.balls import ROUGH, estimate, undefined
from symlt.numeric.floats import FLOATS, evaluator
from symlt.numeric.multiprecision import multiprecision
from symlt.numeric.numbers import UNDEFINED, UnknownError
from symlt.numeric.semantics import compiled
from symlt.terms.build import OMEGA, OUTCOME, expectation, probability
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import var

SYSTEMS = pytest.mark.parametrize("numbers", [FLOATS, ROUGH, multiprecision(50)], ids=["floats", "balls", "mpmath"])


def value(source, numbers):
    numbers.fuel = 30_000
    with numbers.working():
        return compiled(parse(source), numbers)({})


@SYSTEMS
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0**0 + (-2)**3 + 4**(1/2)", -5),
        ("floor(log(1000, 10)) + ceiling(-1/2)", 3),
        ("binomial(5, 2) + binomial(3, 7) + factorial(4)", 34),
        ("binomial(1000, 500)/2**1000", math.comb(1000, 500) / 2**1000),
        ("Sum(k, (k, 5, 1)) + Product(k, (k, 1, 4))", 24),
        ("Maximum(k*(5 - k), (k, 0, 5)) + Min(1, Abs(-3))", 7),
        ("Piecewise((1/0, 1 < 0), (2, True))", 2),
        ("Sum(k/2**k, (k, 1, oo))", 2),
        ("Sum(1/k**2, (k, 1, 10**6))", math.pi**2 / 6 - 1 / (10**6 + 0.5)),
        ("Integral(exp(-x**2), (x, -oo, oo))", math.sqrt(math.pi)),
        ("Integral(log(x), (x, 1, 0))", 1),
        ("derivative(Lambda(x, Derivative(x**x, x)), 1)", 2),
        ("erf(1) + erfc(1) + gamma(1/2)**2", 1 + math.pi),
    ],
)
def test_values(numbers, source, expected):
    assert float(value(source, numbers)) == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Sum(1/k**2, (k, 1, oo))", math.pi**2 / 6),
        ("Sum((-1)**k/k, (k, 1, oo))", -math.log(2)),
        ("Limit((1 + 1/n)**n, n, oo)", math.e),
        ("Limit((1 - cos(x))/x**2, x, 0)", 0.5),
        ("derivative(Lambda(x, Abs(x)**3), 0)", 0),
    ],
)
def test_extrapolated_values(source, expected):
    assert float(estimate(parse(source))) == pytest.approx(expected, abs=1e-12)


@SYSTEMS
@pytest.mark.parametrize(
    "source",
    ["1/0", "log(0)", "sqrt(-1)", "(-8)**(1/3)", "0**(-1)", "factorial(1/2)", "gamma(-1)", "Sum(k, (k, 0, 1/2))",
     "Minimum(k, (k, 1, 0))", "Sum(1/k, (k, 1, oo))", "Integral(1/x, (x, 0, 1))", "Limit(Abs(x)/x, x, 0)"],
)  # fmt: skip
def test_undefined(numbers, source):
    with pytest.raises(UNDEFINED):
        value(source, numbers)


@pytest.mark.parametrize("source", ["log(-1)", "exp(1000)", "10**400 - 10**400", "Product(k, (k, 1, 10**9))", "y"])
def test_the_evaluator_gives_nan_in_place_of_an_error(source):
    assert math.isnan(evaluator(parse(source))({}))


def test_too_costly_is_not_undefined():
    costly = parse("Product(k, (k, 1, 10**9))")
    assert estimate(costly) is None
    assert not undefined(costly)


def test_a_term_with_exponentially_many_paths_is_evaluated():
    t = var("x")
    for _ in range(100):
        t = t * t + parse("3/16")
    assert evaluator(t)({var("x"): 0.0}) == pytest.approx(0.25)


def test_quantifiers_are_settled_only_where_they_can_be():
    def truth(source):
        return evaluator(parse(source, {"k": var("k", integer=True)}))({})

    assert truth("ForAll(k, Implies(And(1 <= k, k <= 5), k**2 <= 25))") is True
    assert truth("ForAll(k, Implies(And(1 <= k, k <= 6), k**2 <= 25))") is False
    assert truth("Exists(x, x**3 == 11)") is True
    assert math.isnan(truth("ForAll(x, x < 10**9)"))


def test_expectations_over_a_finite_space():
    x = var("X", FUNCTION)
    at = {OMEGA: ((1, 0.25), (2, 0.75)), x: lambda outcome: 10 * outcome}
    assert evaluator(expectation(x(OUTCOME)))(at) == 17.5
    assert evaluator(probability(x(OUTCOME) > 15))(at) == 0.75


def test_mpmath_keeps_its_global_precision():
    before = mpmath.mp.dps
    assert str(value("pi", multiprecision(70))).startswith("3.14159265358979323846264338327950288419716939937510582097")
    assert mpmath.mp.dps == before


def test_a_value_found_with_much_fuel_is_not_given_with_little():
    """Or the verdict on a claim would depend on the claims before it."""
    long_sum = compiled(parse("Sum(1/k**2, (k, 1, 10**6))"), FLOATS)
    FLOATS.fuel = 30_000
    assert long_sum({}) == pytest.approx(math.pi**2 / 6 - 1e-6)
    FLOATS.fuel = 4_000
    with pytest.raises(UnknownError):
        long_sum({})
