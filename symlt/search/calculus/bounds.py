"""Rational bounds on a term without variables, and on an integral the pieces whose errors are small enough."""

import heapq
from collections.abc import Callable
from typing import NamedTuple

from flint import arb, fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.theorem import Theorem
from symlt.search.logic import combine, lhs, rhs
from symlt.terms.term import Term, num

MAX_PIECES = 400


class Bounds(NamedTuple):
    """low ≤ t and t ≤ high, for numerals."""

    low: Theorem
    high: Theorem

    @property
    def term(self) -> Term:
        return rhs(self.low)

    @property
    def ends(self) -> tuple[fmpq, fmpq]:
        return lhs(self.low).value, rhs(self.high).value


def rounded(low: fmpq, high: fmpq, bits: int) -> tuple[fmpq, fmpq]:
    """Short numbers just outside an interval."""
    top = max(abs(low), abs(high)) or fmpq(1)
    unit = fmpq(2) ** (top.p.bit_length() - top.q.bit_length() - bits)
    return ((low / unit).floor() - 1) * unit, ((high / unit).ceil() + 1) * unit


def enclosed(t: Term, inner: list[Bounds], bits: int) -> Bounds | None:
    """Bounds on a term, from bounds on the parts of it that the kernel cannot enclose."""
    found = enclosure(t, {b.term: b.ends for b in inner}, bits + 30)
    if found is None or not abs(found[0]) + abs(found[1]) < arb(2) ** 100_000:
        return None
    low, high = rounded(found[0].mid().fmpq(), found[1].mid().fmpq(), bits)
    given = tuple(theorem for b in inner for theorem in b)
    return Bounds(*[rules.enclose(goal, given, bits + 40) for goal in (num(low) <= t, t <= num(high))])


def renamed(bounds: Bounds | None, equation: Theorem) -> Bounds | None:
    """Bounds on the left side of an equation, from those on its right side."""
    if bounds is None:
        return None
    t = lhs(equation)
    return Bounds(
        combine(lhs(bounds.low) <= t, bounds.low, (-1, equation)), combine(t <= rhs(bounds.high), bounds.high, equation)
    )


class Piece(NamedTuple):
    """On [low, high], the derivative that governs the error of a rule is within `radius` of `centre`."""

    urgency: float  # minus the error
    low: fmpq
    high: fmpq
    centre: fmpq
    radius: fmpq


def subdivided(piece: Callable[[fmpq, fmpq], Piece], low: fmpq, high: fmpq, error: float) -> list[Piece] | None:
    """Cut the worst piece in two, until the errors add up to little enough. From left to right."""
    heap = [piece(low, high)]
    while -sum(part.urgency for part in heap) > error:
        if len(heap) >= MAX_PIECES:
            return None
        worst = heapq.heappop(heap)
        cut = (worst.low + worst.high) / 2
        heapq.heappush(heap, piece(worst.low, cut))
        heapq.heappush(heap, piece(cut, worst.high))
    return sorted(heap, key=lambda part: part.low)
