"""What it means for a class of hypotheses to realise a labelling, and to shatter points.

A class is a relation h(parameters…, coordinates…), which holds where the hypothesis says 1. A relation in the
parameters alone may follow it, and gives their range. A point is a number, or its coordinates in brackets.
"""

from collections.abc import Callable, Sequence
from itertools import product

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.build import ONE, ZERO
from symlt.terms.sorts import PROP, REAL
from symlt.terms.term import Term, fresh

Point = tuple[Term, ...]
MAX_POINTS = 7  # the formula has a part for each labelling


def _arity(relation: Term | Point) -> int:
    """The number of arguments of a relation between numbers, or 0 for anything else."""
    sort, count = relation.sort if isinstance(relation, Term) else REAL, 0
    while isinstance(sort, tuple) and sort[0] == REAL:
        sort, count = sort[1], count + 1
    return count if sort == PROP else 0


def _parts(rest: Sequence[Term | Point]) -> tuple[Sequence[Term], list[Point]]:
    """The range of the parameters, if it is given, and the points."""
    ranges = [part for part in rest[:1] if isinstance(part, Term) and _arity(part)]
    points = [part if isinstance(part, tuple) else (part,) for part in rest[len(ranges) :]]
    if len({len(point) for point in points}) != 1:
        raise SymltError("expected one or more points, all with the same number of coordinates")
    return ranges, points


def _realised(h: Term, ranges: Sequence[Term], points: Sequence[Point], labels: Sequence[Term]) -> Term:
    """∃ parameters in their range: h holds at exactly the points labelled 1"""
    count = _arity(h) - len(points[0])
    if count < 1 or any(_arity(within) != count for within in ranges):
        raise SymltError("a class is a relation h(parameters, coordinates), and its range one in the same parameters")
    parameters: list[Term] = []
    for _ in range(count):
        parameters.append(fresh(h.name or "t", h, *ranges, *parameters, *(x for point in points for x in point)))
        h = h(parameters[-1])
    said = [h(*x) if y is ONE else build.negation(h(*x)) for x, y in zip(points, labels, strict=True)]
    result = build.conjunction([*(within(*parameters) for within in ranges), *said])
    for parameter in reversed(parameters):
        result = build.exists(parameter, result)
    return result


def realises(h: Term, *rest: Term | Point) -> Term:
    """Realises(h, (x, 1), (z, 0)): each point is followed by its label."""
    ranges, labelled = _parts(rest)
    if any(len(point) < 2 or point[-1] not in (ZERO, ONE) for point in labelled):
        raise SymltError("write each point with its label, 0 or 1, as (x, 1)")
    return _realised(h, ranges, [point[:-1] for point in labelled], [point[-1] for point in labelled])


def shatters(h: Term, *rest: Term | Point) -> Term:
    """Shatters(h, x, z): every labelling is realised."""
    ranges, points = _parts(rest)
    if len(points) > MAX_POINTS:
        raise SymltError(f"'Shatters' takes at most {MAX_POINTS} points")
    labellings = product((ZERO, ONE), repeat=len(points))
    return build.conjunction(_realised(h, ranges, points, labels) for labels in labellings)


# The claim language's names.
CALLS: dict[str, Callable[..., Term]] = {"Realises": realises, "Shatters": shatters}
