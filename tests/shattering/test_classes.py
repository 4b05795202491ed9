import random
import re
import shutil
from fractions import Fraction
from itertools import product
from math import comb

import mpmath
import pytest
import sympy

from symlt import HypothesisClass, SymltError
from symlt.kernel import certificate
from symlt.shattering import halfspaces, intervals, rays, rectangles, sines

DISCS = HypothesisClass("(x - a)^2 + (y - b)^2 <= r^2", parameters="a b r", point="x y")
SQUARE = [(0, 0), (1, 1), (0, 1), (1, 0)]


def boxed(points):
    """The labellings that boxes give, by another route: a set is cut out if its bounding box holds nothing else."""
    found = set()
    for labels in product((0, 1), repeat=len(points)):
        axes = list(zip(*[p for p, label in zip(points, labels, strict=True) if label], strict=True))
        inside = [bool(axes) and all(min(a) <= x <= max(a) for x, a in zip(p, axes, strict=True)) for p in points]
        if tuple(inside) == labels:
            found.add(labels)
    return found


def test_each_labelling_of_a_shattered_sample_has_parameters_that_give_it():
    points = [(0, 0), (1, 0), (0, 1)]
    answer = halfspaces(2).shatters(points)
    assert answer and answer.verdict == "proved" and answer.impossible is None
    assert [found.labels for found in answer.labellings] == list(product((0, 1), repeat=3))
    for found in answer.labellings:
        w1, w2, b = found.parameters.values()
        assert tuple(int(bool(w1 * x + w2 * y + b >= 0)) for x, y in points) == found.labels


@pytest.mark.parametrize(
    ("hypotheses", "points", "labels"),
    [
        (rays(), [1, 2], (1, 0)),
        (rays(), [0, 1, 2], (0, 1, 0)),
        (intervals(), [3, 1, 2], (1, 1, 0)),
        (intervals(), [1, 1], (0, 1)),
        (halfspaces(2), SQUARE, (0, 0, 1, 1)),
        (DISCS, SQUARE, (0, 0, 1, 1)),
    ],
)
def test_the_impossible_labelling_comes_with_a_certificate(hypotheses, points, labels):
    answer = hypotheses.shatters(points)
    assert not answer and answer.verdict == "refuted"
    assert (answer.impossible.labels, answer.impossible.parameters) == (labels, None)
    assert certificate.loads(certificate.dumps(answer.impossible.result.evidence)).verdict == "proved"
    assert hypotheses.realise(points, labels).verdict == "impossible"


@pytest.mark.parametrize("seed", range(6))
def test_boxes_agree_with_bounding_boxes(seed):
    draw, dimension = random.Random(seed), 1 + seed % 3
    points = [tuple(draw.randrange(4) for _ in range(dimension)) for _ in range(6)]
    found, expected = rectangles(dimension).restriction(points), boxed(points)
    assert {labelling.labels for labelling in found.realised} == expected
    assert sum(2 ** (6 - len(labelling.labels)) for labelling in found.labellings) == 64
    best = [max(sum(map(int.__mul__, signs, y)) for y in expected) for signs in product((-1, 1), repeat=6)]
    assert found.rademacher() == Fraction(sum(best), 6 * 64)


def test_points_in_general_position_have_covers_number_of_labellings():
    assert halfspaces(2).restriction([(i, i * i) for i in range(7)]).count() == 2 * (1 + 6 + comb(6, 2))


@pytest.mark.parametrize("m", range(7))
def test_growth_functions_on_the_line(m):
    assert rays().growth(m).value == m + 1
    assert rays(two_way=True).growth(m).value == max(1, 2 * m)
    assert intervals().growth(m).value == m * (m + 1) // 2 + 1
    assert intervals(2).growth(m).value == sum(comb(m, i) for i in range(5))


def test_growth_functions_in_the_plane():
    quadrants = HypothesisClass("x >= a and y >= b", parameters="a b", point="x y")
    assert [quadrants.growth(m).value for m in (2, 3, 4)] == [4, 7, 11]
    assert rectangles().growth(4).value == 16


def test_bounds_that_do_not_meet_are_not_passed_off_as_a_value():
    found = halfspaces(2).growth(4)
    assert (found.lower, found.upper, repr(found)) == (14, 16, "between 14 and 16")
    with pytest.raises(SymltError, match="between 14 and 16"):
        _ = found.value
    # The ranks 0, 1, 2 are too far apart for these short intervals, so they must not give the upper bound.
    short = HypothesisClass("Abs(x - c) <= 1/4", parameters="c")
    assert (short.growth(2).lower, short.growth(2).upper) == (3, 4)
    assert short.growth(2, samples=[[0, 0.1]]).value == 4


def test_the_rademacher_complexities_of_the_exercise():
    assert rays().rademacher([1, 2]) == Fraction(3, 8)
    assert intervals().rademacher([1, 2]) == Fraction(1, 2)
    assert HypothesisClass("x >= t", parameters="t", where="t == 2").rademacher([1, 2, 3]) == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_sine_gives_any_labels_to_200_points(seed):
    draw = random.Random(seed)
    labels = [seed if seed < 2 else draw.randrange(2) for _ in range(200)]
    found = sines().realise([Fraction(1, 10**j) for j in range(1, 201)], labels)
    theta = found.parameters["theta"].doit()
    assert theta == sympy.pi * (1 + sum((1 - y) * 10**i for i, y in enumerate(labels, 1)))
    with mpmath.workdps(500):
        turns = mpmath.mpf(int(theta / sympy.pi))
        assert [int(mpmath.sinpi(turns / 10**j) > 0) for j in range(1, 201)] == labels


def test_a_wrong_construction_is_not_believed():
    wrong = HypothesisClass("x >= t", parameters="t", construct=lambda points, labels: {"t": 0})
    assert wrong.realise([1, 2], [1, 0]).verdict == "impossible"
    assert 1 < wrong.realise([1, 2], [0, 1]).parameters["t"] <= 2


def test_classes_that_are_not_linear():
    assert DISCS.shatters([(0, 0), (1, 0), (0, 1)])
    assert rays().restriction(["sqrt(2)", sympy.pi, 1.5]).count() == 4
    assert HypothesisClass("x >= log(t)", parameters="t").restriction([1, 2]).count() == 3


def test_a_parameter_at_which_the_rule_is_undefined_gives_no_labels():
    assert HypothesisClass("x/t >= 0", parameters="t", where="t == 0").realise([1], [1]).verdict != "realised"


def test_what_is_not_decided_is_not_counted():
    hard = HypothesisClass("sin(n) >= x", parameters="n", where=["integer(n)", "n >= 1"])
    answer = hard.shatters([1])
    assert answer.verdict == "unknown"
    with pytest.raises(SymltError, match="not known"):
        bool(answer)
    with pytest.raises(SymltError, match="neither realised nor ruled out"):
        hard.rademacher([1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HypothesisClass("x >= t + u", parameters="t"), "'u' in the rule"),
        (lambda: HypothesisClass("x + t", parameters="t"), "expected a relation"),
        (lambda: HypothesisClass("x >= t", parameters="x"), "a name of its own"),
        (lambda: HypothesisClass("x >= t", parameters="t", where="t > x"), "mentions 'x'"),
        (lambda: HypothesisClass("x >= t", parameters="t", construct=lambda *_: [1]).shatters([1]), "'construct'"),
        (lambda: rays().shatters(3), "a list of points"),
        (lambda: rays().shatters([(1, 2)]), "point 1 has 2 coordinates"),
        (lambda: rays().shatters([1, "y"]), "point 2: expected a number"),
        (lambda: rays().shatters(["1/0"]), "point 1: expected a number"),
        (lambda: rays().shatters([float("nan")]), "not a number"),
        (lambda: rays().shatters([None]), "point 1"),
        (lambda: rays().shatters(range(10**12)), "the limit here is 12"),
        (lambda: rays().realise([1, 2], [1, -1]), "each 0 or 1"),
        (lambda: rays().realise([1, 2], [1]), "expected 2 labels"),
        (lambda: rays().rademacher([]), "from 1 to 18"),
        (lambda: rays().growth(-1), "whole number"),
        (lambda: rays().growth(2, samples=[[1]]), "must have 2 points"),
        (lambda: rectangles().growth(6), "more than 120 orders"),
        (lambda: halfspaces(0), "whole number"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(SymltError, match=re.escape(message)):
        call()


@pytest.mark.skipif(not shutil.which("coqc"), reason="Coq is not installed")
def test_coq_checks_both_kinds_of_answer():
    found = intervals().restriction([1, 2, 3], coq=True)
    assert found.count() == 7 and all(labelling.result.coq for labelling in found.labellings)
