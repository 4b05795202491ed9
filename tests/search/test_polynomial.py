"""The polynomial and interval methods: each true claim is proved, and a false neighbour of it is not."""

import random
from itertools import product

import pytest
from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.search import goals
from symlt.search.context import Search
from symlt.search.polynomial.cone import supposed
from symlt.search.polynomial.decision import decide
from symlt.search.polynomial.system import System
from symlt.search.polynomial.univariate import on_the_line, simplest
from symlt.search.prover import FULL, ROUTINE, Effort, find_proof
from symlt.terms.claim import Claim
from symlt.terms.parser import parse
from symlt.terms.term import num, var

UNIT_PQ = "0 <= p <= 1; 0 <= q <= 1"
POSITIVE = "a > 0; b > 0; c > 0"

TRUE = {
    "products": [
        ("(w + y*x)**2 <= w**2 + R**2", "y*w*x <= 0; y**2 <= 1; x**2 <= R**2"),
        ("d <= 2*L/s", "s > 0; L > 0; s*d**2 <= 2*L*d"),
        ("x*exp(t) >= x", "x >= 0; t >= 0; y < 7"),
        ("exp(t)**2 + 1 > 2*exp(t)", "t > 0"),
    ],
    "orthant": [
        ("(1 - p)*(1 - q) >= 1 - p - q", UNIT_PQ),
        ("a*(a - b)*(a - c) + b*(b - a)*(b - c) + c*(c - a)*(c - b) >= 0", POSITIVE),
        ("a**2*b*(a - b) + b**2*c*(b - c) + c**2*a*(c - a) >= 0", "a + b > c; b + c > a; c + a > b"),
        ("x**4*y**2 + x**2*y**4 + 1 >= 3*x**2*y**2", ""),
        ("(a + b + c + d)**4 >= 256*a*b*c*d", POSITIVE + "; d >= 0"),
    ],
    "one variable": [
        ("x**20 - x**13 + x**8 - x**3 + 1 > 0", ""),
        ("x**3 - 2*x >= 0", "x**2 >= 2; x > -1"),
        ("x*(1 - x**2) <= 2/(3*sqrt(3))", "x >= 0"),
        ("x == 3 or x == -1", "x**3 - x**2 - 5*x - 3 == 0"),
    ],
    "pivots": [
        ("a*x**2 + 2*b*x*y + c*y**2 >= 0", "a > 0; a*c >= b**2"),
        ("x*y*z == 1/6", "x + y + z == 1; x**2 + y**2 + z**2 == 2; x**3 + y**3 + z**3 == 3"),
        ("y <= x", "x**3 >= y**3"),
    ],
    "gathering": [
        ("p*a/(p*a + (1 - p)*b) >= p", "0 < p < 1; 0 < b <= a"),
        ("x + y <= 9", "x >= 0; y >= 0; sqrt(x) + sqrt(y) <= 3"),
        ("x == y", "x > 0; y > 0; x + y == 2*sqrt(x*y)"),
        ("n*(n + 1)*(2*n + 1)/6 <= n**3", "n >= 0"),
    ],
    "squares": [
        ("x**4 + y**4 + z**4 - 4*x*y*z + x + y + z + 3 >= 0", ""),
        ("(a**2 + b**2 + c**2)**2 >= 3*(a**3*b + b**3*c + c**3*a)", ""),
        ("2*(x + y + z) - x*y*z <= 10", "x**2 + y**2 + z**2 == 9"),
    ],
    "radicals": [
        ("sqrt((a + c)**2 + (b + d)**2) <= sqrt(a**2 + b**2) + sqrt(c**2 + d**2)", ""),
        ("x <= b + a**2 + a*sqrt(b)", "a >= 0; b >= 0; x >= 0; x <= b + a*sqrt(x)"),
        ("(a*b*c)**(1/3) <= (a + b + c)/3", "a >= 0; b >= 0; c >= 0"),
        ("1 - sqrt(p*q) - sqrt((1 - p)*(1 - q)) <= (p - q)**2/(2*q*(1 - q))", "0 <= p <= 1; 0 < q < 1"),
    ],
    "cases": [
        ("Abs(Max(a, b, c) - Max(x, y, z)) <= Max(Abs(a - x), Abs(b - y), Abs(c - z))", ""),
        ("Max(0, 1 - (p*x + (1 - p)*y)) <= p*Max(0, 1 - x) + (1 - p)*Max(0, 1 - y)", "0 <= p <= 1"),
        ("x**2 + y**2 <= 1", "Abs(x) + Abs(y) <= 1"),
    ],
    "integers": [
        ("n**2 >= n", ""),
        ("floor(2*x) == floor(x) + floor(x + 1/2)", ""),
        ("floor(n**2/4) == floor(n/2)*ceiling(n/2)", ""),
        ("floor(n/m) >= n/(2*m)", "1 <= m <= n"),
        ("floor(x)*floor(y) <= floor(x*y)", "x >= 0; y >= 0"),
        ("m**2 != 4*n + 2", ""),
        ("n**(1/n) <= 1.4423", "1 <= n <= 6"),
    ],
    "monomials": [
        ("a**7*b**9*c**11 > 1", "a*b > 1; b*c > 1; c*a > 1; a > 0"),
        ("c*d < 0", "a*b < 0; a*c > 0; b*d > 0"),
        ("(u + v + z)**33 < (u + v + w)**55", "0 < u < v; 0 < z; z + 1 < w"),
    ],
    "boxes": [
        ("Abs(atan(x) - x/(1 + 0.28*x**2)) <= 0.005", "Abs(x) <= 1"),
        ("Abs((x - x**3/6 + x**5/120)/sin(x) - 1) <= 2*10**(-10)", "0 < x <= 0.1"),
        ("(sin(x)/x)**3 > cos(x)", "0 < x < pi/2"),
        ("exp(sin(x)) + cos(x)**2 <= 2.9", ""),
        ("1 - exp(-t/2)*(cos(3*t) + sin(3*t)/6) < 1.6", "t >= 0"),
        ("x*sin(y) + y*cos(x) <= 2.2", "0 <= x <= 2; 0 <= y <= 1.5"),
        ("sin(x*y) + x <= 1.4", "x**2 + y**2 <= 1"),
    ],
}

FALSE = [
    ("(a + b + c)**3 > 27*a*b*c", POSITIVE),
    ("x**3 - 2*x > 0", "x**2 >= 2; x > -1"),
    ("x**2 >= x", ""),
    ("floor(x + y) <= floor(x) + floor(y)", ""),
    ("m**2 != 4*n + 1", ""),
    ("a**7*b*c**11 > 1", "a*b > 1; b*c > 1; c*a > 1; a > 0"),
    ("Abs(atan(x) - x/(1 + 0.28*x**2)) <= 0.0048", "Abs(x) <= 1"),
    ("sin(x) <= x", "-1/1000 <= x <= 1"),
]


@pytest.fixture(autouse=True)
def _strict(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


def proof(claim, assumptions, effort=FULL):
    scope = {name: var(name, integer=True) for name in "mn"}
    stated = tuple(parse(text, scope) for text in assumptions.split(";") if text)
    return find_proof(Claim(parse(claim, scope), stated), effort=effort).proof


@pytest.mark.parametrize(("claim", "assumptions"), [case for cases in TRUE.values() for case in cases])
def test_true_claims_are_proved(claim, assumptions):
    assert proof(claim, assumptions)


@pytest.mark.parametrize(("claim", "assumptions"), FALSE)
def test_false_claims_fail_without_misusing_the_kernel(claim, assumptions):
    assert not proof(claim, assumptions, Effort(3, 40_000))


@pytest.mark.parametrize(
    ("claim", "assumptions"), [("p*q <= p", UNIT_PQ), ("2*x*y <= x**2 + y**2", ""), ("ceiling(x) <= 2*x", "x >= 1/2")]
)
def test_small_goals_are_routine(claim, assumptions):
    assert proof(claim, assumptions, ROUTINE)


def test_simplest_fraction():
    assert simplest(fmpq(31, 100), fmpq(34, 100)) == fmpq(1, 3)
    assert simplest(fmpq(-7, 2), fmpq(-5, 2)) == -3


def system_of(rows, atoms):
    return System(Search(10**6), [supposed(polynomial(t), op) for t, op in rows], atoms)


def test_one_variable_is_decided_as_a_sign_table_decides_it():
    """The factors have their roots at 0, ±1, ±√2 and 3/2, and keep their signs between these."""
    x, rng = var("x"), random.Random(0)
    factors = [(x, [0]), (x - 1, [1]), (x + 1, [-1]), (2 * x - 3, [1.5]), (x**2 - 2, [2**0.5, -(2**0.5)])]
    points = [-3, -(2**0.5), -1.2, -1, -0.5, 0, 0.5, 1, 1.2, 2**0.5, 1.45, 1.5, 3]

    def comparison(signs):
        t, roots, lead = num(1), [], rng.choice([1, -1])
        for factor, zeros in rng.choices(factors, k=rng.randint(1, 3)):
            t, roots = t * factor, roots + zeros
        op = rng.choice(signs)
        sign = {at: 0 if at in roots else lead * (-1) ** sum(at < root for root in roots) for at in points}
        return (lead * t, op), {at for at in points if sign[at] in {"le": (0, 1), "lt": (1,), "eq": (0,)}[op]}

    verdicts = set()
    for _ in range(150):
        (first, some), (second, others) = comparison(["le", "lt", "eq"]), comparison(["le", "lt"])
        (t, op), holds = comparison(["le", "lt"])
        found = on_the_line(system_of([first, second], [x]), x, polynomial(t), op == "lt")
        assert bool(found) == (some & others <= holds), (first, second, t, op)
        assert not found or found.from_zero(op)
        verdicts.add(bool(found))
    assert verdicts == {True, False}


def test_whatever_is_found_passes_the_kernel():
    atoms, rng = [var(name) for name in "xyz"], random.Random(1)
    monomials = [num(1), *atoms, *[a * b for a, b in product(atoms, repeat=2)]]

    def random_term(choices):
        return sum((rng.choice([-2, -1, 1, 2]) * t for t in rng.sample(choices, rng.randint(1, 3))), num(0))

    proved = 0
    for _ in range(80):
        rows = [(random_term(monomials[: rng.choice([4, 13])]), rng.choice(["le", "le", "lt", "eq"])) for _ in range(3)]
        t = rng.choice(rows)[0] * rng.choice(rows)[0] + random_term(monomials[:4]) ** 2 + rng.choice(rows)[0]
        system, strict = system_of(rows, atoms), rng.random() < 0.3
        if found := system.search.within(3000, lambda: decide(system, polynomial(t), strict, 2)):  # noqa: B023
            assert found.from_zero("lt" if strict else "le").hypotheses <= {
                row.theorem.statement for row in system.rows
            }
            proved += 1
    assert proved > 40
