"""The VC dimensions of rays, intervals and rectangles.

A class has dimension d if it shatters some d points and no d + 1. `Realises(h, (x, 1), (z, 0))` says that some
parameters of h label x with 1 and z with 0, and `Shatters(h, x, z)` that every labelling is realised. A relation after
h gives the range of the parameters.
"""

from symlt import Lemma, Step, Use

# One of three points lies between the other two.
_ORDER = ["x1 <= x2", "x2 <= x3", "x1 <= x3"]

rays = Lemma(
    "vc-rays",
    title="Rays have VC dimension 1, and 2 if they may point either way (Example 6.11, Exercise 6.3)",
    let=["ray(t, x) := x >= t", "either(s, t, x) := s == 1 and x >= t or s == -1 and x <= t"],
    statement=[
        "Shatters(ray, 0)",
        "not Shatters(ray, x1, x2)",
        "Shatters(either, 1, 2)",
        "not Shatters(either, x1, x2, x3)",
    ],
    example={"x1": 1, "x2": 2, "x3": 3},
    steps=[
        Step("one", "Shatters(ray, 0)", "t = 0 labels the point 1, and t = 1 labels it 0."),
        Step(
            "not-two",
            "not Shatters(ray, x1, x2)",
            "A ray that holds the left point holds the right one, so they cannot be labelled 1, 0.",
            cases="x1 <= x2",
        ),
        Step("two", "Shatters(either, 1, 2)", "Take x ≥ 3, x ≥ 0, x ≥ 1.5 and x ≤ 1.5."),
        Step(
            "not-three",
            "not Shatters(either, x1, x2, x3)",
            "From left to right the labels only rise or only fall, so they cannot be 1, 0, 1.",
            cases=_ORDER,
        ),
    ],
)

intervals = Lemma(
    "vc-intervals",
    title="Intervals have VC dimension 2 (Example 6.12)",
    let=["inside(a, b, x) := a <= x <= b", "proper(a, b) := a <= b"],
    statement=["Shatters(inside, proper, 1, 2)", "not Shatters(inside, proper, x1, x2, x3)"],
    example={"x1": 1, "x2": 2, "x3": 3},
    steps=[
        Step("two", "Shatters(inside, proper, 1, 2)", "Take [1, 2], [1, 1], [2, 2] and [3, 3]."),
        Step(
            "not-three",
            "not Shatters(inside, proper, x1, x2, x3)",
            "An interval that holds the outer points holds the middle one, so they cannot be labelled 1, 0, 1.",
            cases=_ORDER,
        ),
    ],
)

_FIVE = "(x1, y1), (x2, y2), (x3, y3), (x4, y4), (x5, y5)"
_TURNS = ["12345", "21345", "31245", "41235", "51234"]  # each point, and then the others


def _alone(turn: str) -> str:
    """A rectangle holds all the points but the first of this turn."""
    labelled = ", ".join(f"(x{i}, y{i}, {int(i != turn[0])})" for i in "12345")
    return f"Realises(inside, proper, {labelled})"


def _least(coordinate: str, turn: str) -> str:
    return f"least({', '.join(coordinate + i for i in turn)})"


def _directions(turn: str) -> str:
    """In how many of the four directions the first point of this turn lies beyond all the others."""
    return " + ".join(_least(coordinate, turn) for coordinate in ("x", "-x", "y", "-y"))


rectangles = Lemma(
    "vc-rectangles",
    title="Rectangles with sides along the axes have VC dimension 4 (Exercise 6.5)",
    let=[
        "inside(a, b, c, d, x, y) := a <= x <= b and c <= y <= d",
        "proper(a, b, c, d) := a <= b and c <= d",
        "least(q, r, s, t, u) := Indicator(q < r and q < s and q < t and q < u)",
    ],
    statement=["Shatters(inside, proper, (1, 0), (-1, 0), (0, 1), (0, -1))", f"not Shatters(inside, proper, {_FIVE})"],
    example={f"{axis}{i}": i**power for axis, power in (("x", 1), ("y", 2)) for i in range(1, 6)},
    steps=[
        Step(
            "four",
            "Shatters(inside, proper, (1, 0), (-1, 0), (0, 1), (0, -1))",
            "Take the smallest rectangle around the points labelled 1: each other point sticks out of it.",
        ),
        Step(
            "one-least",
            " + ".join(_least("z", turn) for turn in _TURNS) + " <= 1",
            "Of five numbers, at most one lies below all the others.",
            every="z1 z2 z3 z4 z5",
        ),
        Step(
            "four-extremes",
            " + ".join(map(_directions, _TURNS)) + " <= 4",
            "So at most four of five points stick out: one to the left, one to the right, one below and one above.",
            using=[Use("one-least", **{f"z{i}": axis + i for i in "12345"}) for axis in ("x", "-x", "y", "-y")],
        ),
        Step(
            "sticks-out",
            [f"{_alone(turn)} -> {_directions(turn)} >= 1" for turn in _TURNS],
            "If a rectangle holds all the points but one, that one sticks out in some direction.",
        ),
        Step(
            "not-five",
            f"not Shatters(inside, proper, {_FIVE})",
            "If five points were shattered, all five would stick out.",
            using=["four-extremes", "sticks-out"],
        ),
    ],
)
