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


def test_the_referee_sees_failure_and_undefinedness(trials):
    fails_at = trials.referee.fails_at
    assert fails_at(("x/x == 1", [], []), {"x": Fraction(0)}) is True
    assert fails_at(("x**y > 0", [], []), {"x": Fraction(-1), "y": Fraction(2)}) is True
    assert fails_at(("x**y > 0", [], ["y"]), {"x": Fraction(-1), "y": Fraction(2)}) is False
    assert fails_at(("x > 1", ["log(x) < 1"], []), {"x": Fraction(0)}) is False


def test_verdicts_agree_with_the_referee(trials):
    counts = tally(trials.claims(400))
    assert counts["proved"] > 80 and counts["refuted"] > 80


def test_verdicts_agree_with_coq(trials):
    assert tally(trials.coq(40, 400)) == {"accepted": 40}


def test_a_corrupted_certificate_establishes_nothing_false(trials):
    assert tally(trials.certificates(3000))["refused"] > 2000
