"""Minkowski's inequality is proved however its entries are written, and a slip in it is not."""

import pytest

from symlt.reading import read_claim
from symlt.search import goals
from symlt.search.prover import Effort, find_proof

LITTLE = Effort(2, 15_000)
FIRST = "(a^p + b^p)^(1/p)"
# A claim with its assumptions, a part of it, and what makes it false in that part's place.
SHAPES = [
    (f"((a + 1)^p + (b + 2)^p)^(1/p) <= {FIRST} + (1 + 2^p)^(1/p); p >= 1", "(1 + 2^p)", "(2^p)"),
    (f"((a + 1)^p + (b + 1)^p)^(1/p) <= {FIRST} + 2^(1/p); p >= 1", "p >= 1", "p >= 0.9"),
    (f"((a + 1)^p + (b + 2)^p)^(1/p) >= {FIRST} + (1 + 2^p)^(1/p); 0 < p < 1", "p < 1", "p < 2"),
    (f"((a + 1)^p + (b + 2)^p)^(1/p) >= {FIRST} + (1 + 2^p)^(1/p); p < 0", ">=", "<="),
    (f"((a + x)^p + b^p)^(1/p) <= {FIRST} + x; x >= 0; p >= 1", "x >= 0", "x >= -a"),
    ("(3^p + (a + b)^p)^(1/p) <= (a^p + 1)^(1/p) + (2^p + b^p)^(1/p); p >= 1", "3^p", "4^p"),
    ("((a + 1)^3 + (b + 2)^3)^(1/3) <= (a^3 + 8)^(1/3) + (1 + b^3)^(1/3)", "+ 8", "+ 7"),
    ("((x + u)^4 + (y - v)^4)^(1/4) <= (x^4 + y^4)^(1/4) + (u^4 + v^4)^(1/4)", "(u^4 + v^4)", "(u^4)"),
    (f"(Abs(2*a - x)^p + Abs(2*b - y)^p)^(1/p) <= 2*{FIRST} + (Abs(x)^p + Abs(y)^p)^(1/p); p >= 1", "<= 2*", "<= "),
    ("((a + 1)^p/4 + 3*(b + 2)^p/4)^(1/p) <= (a^p/4 + 3*b^p/4)^(1/p) + (1/4 + 3*2^p/4)^(1/p); p >= 1", "3*b^p", "b^p"),
]


def proof(line):
    goal, *assumptions = line.split("; ")
    signs = ["a > 0", "b > 0"] if "a" in goal else []
    return find_proof(read_claim(goal, [*assumptions, *signs]), effort=LITTLE).proof


@pytest.mark.parametrize(("line", "part", "slip"), SHAPES)
def test_a_shape_is_proved_and_its_slip_is_not(line, part, slip, monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)
    assert proof(line)
    assert part in line
    assert not proof(line.replace(part, slip, 1))
