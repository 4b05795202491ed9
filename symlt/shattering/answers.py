"""Answers about labellings. Each verdict is read off the kernel's proofs."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from symlt.errors import SymltError
from symlt.result import Result
from symlt.terms.families import Point
from symlt.terms.term import Term

Labels = tuple[int, ...]
MAX_SIGNS = 18  # points of a Rademacher complexity, which is a mean over 2ⁿ choices of signs


def spelt(labels: Labels) -> str:
    return "".join(map(str, labels))


@dataclass(repr=False)
class Labelling:
    """Labels for the first points of a sample. `result` proves that `values` give them, or that nothing does."""

    labels: Labels
    result: Result
    values: Mapping[Term, Term] | None = None

    @property
    def verdict(self) -> str:
        if self.result.verdict != "proved":
            return "unknown"
        return "impossible" if self.values is None else "realised"

    @property
    def parameters(self) -> dict[str, Any] | None:
        """Exact SymPy values by name, if the labelling is realised."""
        from symlt.terms.to_sympy import to_sympy

        if self.values is None or self.verdict != "realised":
            return None
        return {parameter.name: to_sympy(value) for parameter, value in self.values.items()}

    def __repr__(self) -> str:
        values = self.values if self.values and self.verdict == "realised" else {}
        shown = ", ".join(f"{parameter} = {value}" for parameter, value in values.items())
        return f"{spelt(self.labels)}: {self.verdict}{shown and ' by '}{shown}"


@dataclass(repr=False)
class Restriction:
    """A class on a sample. Each labelling of the sample begins with the labels of exactly one of `labellings`."""

    points: tuple[Point, ...]
    labellings: list[Labelling]

    def _with(self, verdict: str) -> list[Labelling]:
        return [labelling for labelling in self.labellings if labelling.verdict == verdict]

    @property
    def realised(self) -> list[Labelling]:
        return self._with("realised")

    @property
    def impossible(self) -> list[Labelling]:
        return self._with("impossible")

    @property
    def unknown(self) -> list[Labelling]:
        return self._with("unknown")

    def _settled(self) -> list[Labelling]:
        if self.unknown:
            raise SymltError(f"the labelling {spelt(self.unknown[0].labels)} was neither realised nor ruled out")
        return self.realised

    def count(self) -> int:
        """The number of labellings that the class gives the sample."""
        return len(self._settled())

    def rademacher(self) -> Fraction:
        """The mean, over all signs σ, of the greatest (σ₁y₁ + … + σₙyₙ)/n among those labellings y."""
        n, realised = len(self.points), self._settled()
        if not 1 <= n <= MAX_SIGNS or not realised:
            raise SymltError(f"a Rademacher complexity needs from 1 to {MAX_SIGNS} points, and at least one hypothesis")
        best = [-3 * n] * 2**n  # by labelling; too low ever to be the greatest, for one that is not realised
        for labelling in realised:
            best[int(spelt(labelling.labels), 2)] = 0
        for _ in range(n):  # the last label is maximised over, and its sign becomes the first digit of the index
            pairs = list(zip(best[::2], best[1::2], strict=True))
            best = [max(without, chosen + sign) for sign in (-1, 1) for without, chosen in pairs]
        return Fraction(sum(best), n * 2**n)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.labellings))


@dataclass(repr=False)
class Shattering:
    """Whether a class shatters a sample: a parameter for each labelling, or else one labelling that is impossible."""

    labellings: list[Labelling]

    @property
    def impossible(self) -> Labelling | None:
        return next((labelling for labelling in self.labellings if labelling.verdict == "impossible"), None)

    @property
    def verdict(self) -> str:
        if self.impossible:
            return "refuted"
        return "proved" if all(labelling.verdict == "realised" for labelling in self.labellings) else "unknown"

    def __bool__(self) -> bool:
        if self.verdict == "unknown":
            raise SymltError("it is not known whether the points are shattered: see the verdict of each labelling")
        return self.verdict == "proved"

    def __repr__(self) -> str:
        heading = {"proved": "shattered", "refuted": "not shattered", "unknown": "unknown"}[self.verdict]
        return "\n".join([heading, *map(repr, self.labellings)])


@dataclass(repr=False)
class Growth:
    """Bounds on the greatest number of labellings that a class gives any sample of one size."""

    best: Restriction  # the sample with the most that was found
    orders: list[list[Labelling]]  # for each order of the coordinates, what is impossible at all samples in that order

    @property
    def lower(self) -> int:
        return len(self.best.realised)

    @property
    def upper(self) -> int:
        size = len(self.best.points)
        excluded = [
            sum(1 << size - len(found.labels) for found in order if found.verdict == "impossible")
            for order in self.orders
        ]
        return (1 << size) - min(excluded, default=0)

    @property
    def value(self) -> int:
        if self.lower != self.upper:
            raise SymltError(f"the growth function is only known to lie between {self.lower} and {self.upper}")
        return self.lower

    def __repr__(self) -> str:
        return str(self.lower) if self.lower == self.upper else f"between {self.lower} and {self.upper}"
