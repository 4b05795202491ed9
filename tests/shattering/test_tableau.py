import random
from fractions import Fraction
from itertools import product

import pytest

import symlt
from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search import tableau
from symlt.terms.build import FALSE
from symlt.terms.parser import parse
from symlt.terms.term import var

CLASSES = ["ray(t, x) := x >= t", "inside(a, b, x) := a <= x <= b", "short(a, b) := b - a <= 1"]
GRID = [Fraction(n, 3) for n in range(-6, 7)]  # it meets every cell that the comparisons below cut out


def formula(draw, depth):
    """Text that is both a claim and Python."""
    if not depth:
        left = draw.choice(["x", "y", "x - y", "max(x, y)", "min(x, y)", "abs(x)"])
        right = 0 if left == "x - y" else draw.randint(-1, 1)
        return f"{left} {draw.choice(['<', '<=', '==', '!=', '>', '>='])} {right}"
    joined = f"({formula(draw, depth - 1)}) {draw.choice(['and', 'and', 'or'])} ({formula(draw, depth - 1)})"
    return f"not ({joined})" if draw.random() < 0.3 else joined


def test_the_tableau_agrees_with_trying_every_cell():
    draw, refuted = random.Random(0), 0
    for _ in range(150):
        text = f"({formula(draw, 2)}) and ({formula(draw, 2)})"
        code, p = compile(text, "formula", "eval"), parse(text)
        found = tableau.satisfy([rules.assume(p)], lambda work: None)
        if isinstance(found, Theorem):
            refuted += 1
            assert found.statement is FALSE and found.hypotheses == {p}
            assert not any(eval(code, {"x": x, "y": y}) for x, y in product(GRID, GRID))
        else:
            assert eval(code, {name: Fraction(str(found.get((var(name),), 0))) for name in "xy"})
    assert 30 < refuted < 120


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Shatters(inside, 1, 2)", "proved"),
        ("not Shatters(inside, u, v, w)", "proved"),
        ("not Realises(inside, short, (0, 1), (2, 1))", "proved"),
        ("Realises(inside, (0, 1), (2, 1), (3, 0))", "proved"),
        ("Realises(ray, (t, 1))", "proved"),  # the point is not captured by the parameter of that name
        ("Shatters(ray, 0, 1)", "refuted"),
        ("Exists(t, u <= t <= v) -> Indicator(v < u and w > 0) == 0", "proved"),
    ],
)
def test_claims_about_labellings(claim, verdict):
    assert symlt.prove(claim, declare=CLASSES).verdict == verdict


@pytest.mark.parametrize(
    "claim",
    [
        "Shatters(ray)",
        "Shatters(x, 1)",
        "Shatters(ray, (1, 2))",
        "Shatters(ray, short, 1)",
        "Shatters(inside, 1, (1, 2))",
        "Shatters(ray, 1, 2, 3, 4, 5, 6, 7, 8)",
        "Realises(ray, 1)",
        "Realises(ray, (1, 2))",
    ],
)
def test_a_malformed_claim_is_refused(claim):
    with pytest.raises(symlt.SymltError):
        symlt.prove(claim, declare=CLASSES)
