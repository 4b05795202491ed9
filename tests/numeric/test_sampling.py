"""Admissible points."""

import math

import pytest

from symlt.numeric.floats import evaluator
from symlt.numeric.sampling import sample
from symlt.reading import read_claim
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import var, variables


@pytest.mark.parametrize(
    "assumptions",
    [
        ["0 < d", "d < 1", "0 < e", "e < 1/1000", "n >= log(2/d)/e**2"],
        ["1/p + 1/q == 1", "p > 1"],
        ["x**2 + y**2 == 1"],
        ["x + y + z == 1", "x > 0", "y > 0", "z > 0"],
        ["x*exp(x) == a", "a > 0", "x**3 + exp(x) > 0"],
        ["Abs(x - 1000) <= 1/100"],
        ["Abs(x) >= 1000"],
        [f"x{k} <= x{k + 1}" for k in range(20)],
        ["d >= 1", "n >= d", "n <= 2*d"],
    ],
)
def test_hypotheses_are_solved_rather_than_hoped_for(assumptions):
    hypotheses = read_claim("0 <= 1", assumptions).assumptions
    points = sample(hypotheses, [], 8)
    assert len(points) == 8
    assert all(evaluator(p)(point) is True for p in hypotheses for point in points)
    assert points == sample(hypotheses, [], 8)


def test_integers():
    n, m = var("n", integer=True), var("m")
    points = sample([n > parse("5/2"), parse("integer(m)"), m < n], [n, m], 10)
    assert len(points) == 10
    assert all(point[n] == math.floor(point[n]) >= 3 and point[m] == math.floor(point[m]) for point in points)


def test_sequences_obey_quantified_hypotheses():
    f = var("f", FUNCTION)
    bounded = parse("ForAll(i, And(5 <= f(i), f(i) <= 6))", {"f": f})
    points = sample([bounded], variables(bounded), 5)
    assert len(points) == 5
    assert all(5 <= point[f](float(i)) <= 6 for point in points for i in range(-1, 9))


def test_contradictory_hypotheses_have_no_points():
    assert sample([parse("x < 0"), parse("x > 1")], [], 4) == []


def test_a_term_moved_across_the_relation_is_still_solved_for():
    given = ["0 < e < 1", "0 < d < 1", "r >= 1", "16/e**2*log(1/d) + 32*r/e**2*log(16*E/e**2) - n <= 0"]
    assert len(sample([parse(p) for p in given], [], 16)) == 16
