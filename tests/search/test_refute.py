"""Witnesses and admissible points, as the kernel sees them."""

import pytest

from symlt.kernel.meaning import admissible
from symlt.reading import read_claim
from symlt.search.refute import admissible_point, certify
from symlt.terms.parser import parse


def at(claim, **values):
    return {v: parse(values[v.name]) for v in claim.variables if v.name in values}


def test_a_true_witness_is_accepted():
    claim = read_claim("log(x) <= x/3", ["x > 0"])
    assert certify(claim, at(claim, x="E")).verdict == "refuted"


@pytest.mark.parametrize("n", ["1", "-3", "5/2"], ids=["the claim holds", "not admissible", "not an integer"])
def test_a_false_witness_is_not(n):
    claim = read_claim("n**2 <= 4", ["n >= 0"], integers=["n"])
    assert certify(claim, at(claim, n=n)) is None


def test_a_point_where_an_assumption_is_undefined_refutes_nothing():
    claim = read_claim("x != 0", ["1/x <= 5"])
    assert certify(claim, at(claim, x="0")) is None


def test_an_admissible_point_comes_with_its_theorem():
    claim = read_claim("y <= n", ["0 < d < 1", "n >= log(2/d)/d**2", "s**2 == 2"], integers=["n"])
    point, theorem = admissible_point(claim)
    assert set(point) == set(claim.variables)
    assert theorem.statement is admissible(claim, point)
    assert not theorem.hypotheses


def test_clashing_assumptions_have_none():
    assert admissible_point(read_claim("x == x", ["x > 1", "x**2 < 1"])) is None
