from collections import Counter
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def trials(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return import_module("trials")


def tally(cases):
    cases = list(cases)
    assert [case for case in cases if "wrong" in case[0]] == []
    return Counter(result for result, _ in cases)


@pytest.mark.parametrize(
    ("goal", "standing"),
    [
        ("(x + 1)/(x + 1) == 1", "fails"), ("x**y > 0", "fails"), ("x**n > 0", "holds"),
        ("exp(x)*exp(y) == E", "close"), ("Sum(a[k], (k, 1, n)) == 5", "holds"),
        ("Maximum(k, (k, 3, n)) > 0", "fails"), ("ForAll(t, t**2 > 0)", "fails"), ("Exists(t, t**2 == y)", "unsure"),
        ("Limit(Abs(t)/t, t, 0) < 2", "fails"), ("Limit((1 + 1/n)**n, n, oo) < 2.72", "holds"),
        ("Limit(1/t**2, t, 0) == oo", "holds"), ("Derivative(Abs(x + 1), x) < 2", "fails"),
        ("Sum(1/k, (k, 1, oo)) > 0", "fails"), ("1.644 < Sum(1/k**2, (k, 1, oo)) < 1.645", "holds"),
        ("Integral(1/t, (t, 0, 1)) > 0", "fails"), ("Integral(exp(-t), (t, 0, oo)) < 1.001", "holds"),
        ("Var(X) == 3/16", "holds"), ("X > 0", "fails"), ("E[1/X given X > 0] == 1", "holds"),
        ("Independent(X, X)", "fails"), ("A*u == [1, 8]", "fails"), ("u.T*A*u == 81", "holds"),
        ("Inverse(A)*A == Identity(2)", "fails"), ("PositiveSemidefinite(A)", "holds"),
    ],
)  # fmt: skip
def test_the_referee(trials, goal, standing):
    referee = trials.referee
    declare = ("n: integer", "a: sequence", "X: random", "u: vector(n)", "A: matrix(n)")
    at = {"x": Fraction(-1), "y": Fraction(2), "n": Fraction(2), "X": Fraction, "A": lambda i: lambda j: i * j}
    at |= {"a": lambda k: k * k, "u": lambda k: k * k, referee.SPACE: {0: Fraction(1, 4), 1: Fraction(3, 4)}}
    assert referee.standing(referee.Case(goal, (), declare), at) == standing
    assert referee.standing(referee.Case(goal, ("log(x) < 1",), declare), at) == "inadmissible"


def test_verdicts_agree_with_the_referee(trials):
    counts = tally(trials.claims(240))
    for topic in ("scalar", "sums", "quantifiers", "calculus", "chance", "arrays"):
        assert counts[f"{topic} proved agreed"] >= 5 and counts[f"{topic} refuted agreed"] >= 3


def test_verdicts_agree_with_coq(trials):
    assert tally(trials.coq(30, 240)) == {"accepted": 30}


def test_a_corrupted_certificate_establishes_nothing_false(trials):
    assert tally(trials.certificates(2000))["refused"] > 1300


def test_what_is_printed_means_the_same(trials):
    counts = tally(trials.printing(300))
    assert counts["text same"] > 250 and counts["SymPy same"] > 250
