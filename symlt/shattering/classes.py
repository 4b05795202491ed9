"""The classes of the textbooks."""

from collections.abc import Sequence

from symlt.errors import SymltError
from symlt.shattering.answers import Labels
from symlt.shattering.hypotheses import HypothesisClass
from symlt.terms.build import PI
from symlt.terms.families import Point
from symlt.terms.term import Term

MAX_SIZE = 50  # dimensions, or intervals in a union


def _indices(size: int) -> range:
    if type(size) is not int or not 1 <= size <= MAX_SIZE:
        raise SymltError(f"expected a whole number from 1 to {MAX_SIZE}, not {size!r}")
    return range(1, size + 1)


def _between(joint: str, coordinates: Sequence[str]) -> HypothesisClass:
    """Each coordinate between two ends of its own."""
    ends = [(f"a{i}", f"b{i}") for i in _indices(len(coordinates))] if len(coordinates) > 1 else [("a", "b")]
    return HypothesisClass(
        joint.join(f"{a} <= {x} <= {b}" for x, (a, b) in zip(coordinates, ends, strict=True)),
        parameters=[end for pair in ends for end in pair],
        point=dict.fromkeys(coordinates),
        where=[f"{a} <= {b}" for a, b in ends],
    )


def rays(*, two_way: bool = False) -> HypothesisClass:
    """x ≥ t; with `two_way`, also x ≤ t, for which s is −1."""
    if two_way:
        return HypothesisClass("s == 1 and x >= t or s == -1 and x <= t", parameters="s t", where="s == 1 or s == -1")
    return HypothesisClass("x >= t", parameters="t")


def intervals(count: int = 1) -> HypothesisClass:
    """Unions of this many closed intervals."""
    return _between(" or ", ["x" for _ in _indices(count)])


def rectangles(dimension: int = 2) -> HypothesisClass:
    """Closed boxes with sides along the axes."""
    return _between(" and ", [f"x{i}" for i in _indices(dimension)])


def halfspaces(dimension: int = 2) -> HypothesisClass:
    """w·x + b ≥ 0"""
    axes = _indices(dimension)
    rule = " + ".join(f"w{i}*x{i}" for i in axes) + " + b >= 0"
    return HypothesisClass(rule, parameters=[*(f"w{i}" for i in axes), "b"], point=[f"x{i}" for i in axes])


def _frequency(points: Sequence[Point], labels: Labels) -> dict[str, Term] | None:
    """θ = π(1 + Σ(1 − yᵢ)10ⁱ), if the points are among the 10⁻ⁱ."""
    total = 1
    for (x,), label in zip(points, labels, strict=True):
        if x.op != "num" or x.value.p != 1 or str(x.value.q).rstrip("0") != "1":
            return None
        total += (1 - label) * int(x.value.q)
    return {"theta": PI * total}


def sines() -> HypothesisClass:
    """sin(θx) > 0. It shatters 10⁻¹, …, 10⁻ᵐ for every m, with the θ of the lemma `sine-shatters`."""
    return HypothesisClass("sin(theta*x) > 0", parameters="theta", construct=_frequency)
