"""A class of hypotheses, given by the relation that holds where a hypothesis says 1.

The labellings of a sample form a tree, with one more point labelled at each level. A branch ends where it is proved
impossible, so the work grows with the number of labellings that are realised, and not with 2ⁿ.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import factorial
from numbers import Rational
from typing import Any

from flint import fmpq

from symlt.errors import SymltError
from symlt.kernel.meaning import defined
from symlt.kernel.verdict import Proof
from symlt.reading import Formula, listed, read, read_relations
from symlt.result import Result
from symlt.search.context import Context, OutOfWorkError, Search
from symlt.search.ground import Ground
from symlt.search.logic import rhs
from symlt.search.refute import WORK, settle
from symlt.shattering.answers import MAX_SIGNS, Growth, Labelling, Labels, Restriction, Shattering
from symlt.shattering.deciding import Decider, Values, excluded
from symlt.terms.build import FALSE, negation
from symlt.terms.claim import Claim
from symlt.terms.declarations import names
from symlt.terms.families import Point
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, substitute, var, variables

Construction = Callable[[Sequence[Point], Labels], Mapping[str, Formula] | None]
MAX_POINTS = 1000  # of one labelling
MAX_RESTRICTED = 64  # points whose labellings are all listed
MAX_LABELLINGS = 4096
MAX_ORDERS = 120  # in which the coordinates of a sample can lie


def _number(value: Formula) -> Term:
    if isinstance(value, Rational) and not isinstance(value, bool):
        return num(fmpq(int(value.numerator), int(value.denominator)))
    t = read(float(value) if isinstance(value, float) else value, {})[0]
    if t.sort != REAL or t.free or not settle(defined(t)):
        raise SymltError(f"expected a number, found {str(t)[:80]}")
    with suppress(OutOfWorkError):  # a rational such as 10^-3 becomes a numeral
        evaluated = rhs(Ground(Context(Search(WORK)), lambda goal: None).value(t))
        return evaluated if evaluated.op == "num" else t
    return t


def _items(values: Any, what: str, most: int) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise SymltError(f"expected a list of {what}")
    found = [value for _, value in zip(range(most + 1), values, strict=False)]
    if len(found) > most:
        raise SymltError(f"too many {what}: the limit here is {most}")
    return found


def _confirmed(labellings: list[Labelling], coq: bool) -> list[Labelling]:
    if coq:
        from symlt.coq import confirm

        confirm([labelling.result for labelling in labellings])
    return labellings


class HypothesisClass:
    """The hypotheses that say 1 where `rule` holds, one for each value of the `parameters` that satisfies `where`.

    `point` names the coordinates. `construct(points, labels)` may suggest parameters, which the kernel then checks.
    """

    def __init__(
        self,
        rule: Formula,
        *,
        parameters: str | Iterable[str],
        point: str | Iterable[str] = "x",
        where: Formula | Iterable[Formula] = (),
        construct: Construction | None = None,
    ) -> None:
        self.parameters, self.coordinates = [var(n) for n in names(parameters)], [var(n) for n in names(point)]
        declared = [*self.parameters, *self.coordinates]
        if not self.parameters or not self.coordinates or len(set(declared)) < len(declared):
            raise SymltError("a class needs one or more parameters and coordinates, each with a name of its own")
        (self.rule, *where), carried = read_relations([rule, *listed(where)], {v.name: v for v in declared})
        self.where, self.construct = [*carried, *where], construct
        if stray := [v for v in variables(self.rule) if v not in declared]:
            raise SymltError(f"'{stray[0].name}' in the rule is neither a real parameter nor a coordinate")
        if stray := [v for v in variables(*self.where) if v not in self.parameters]:
            raise SymltError(f"the range of the parameters mentions '{stray[0].name}', which is not one of them")

    def __repr__(self) -> str:
        where = f", where={list(map(str, self.where))}" * bool(self.where)
        parameters, point = (" ".join(v.name for v in part) for part in (self.parameters, self.coordinates))
        return f"HypothesisClass('{self.rule}', parameters='{parameters}', point='{point}'{where})"

    def _sample(self, points: Iterable[Any], most: int) -> tuple[Point, ...]:
        sample = []
        for place, point in enumerate(_items(points, "points", most), 1):
            several = isinstance(point, Iterable) and not isinstance(point, str)
            coordinates = _items(point, "coordinates", MAX_POINTS) if several else [point]
            if len(coordinates) != len(self.coordinates):
                raise SymltError(f"point {place} has {len(coordinates)} coordinates, not {len(self.coordinates)}")
            try:
                sample.append(tuple(map(_number, coordinates)))
            except SymltError as error:
                raise SymltError(f"point {place}: {error}") from None
        return tuple(sample)

    def _conditions(self, sample: Sequence[Point], labels: Labels) -> list[Term]:
        said = [substitute(self.rule, dict(zip(self.coordinates, x, strict=True))) for x in sample[: len(labels)]]
        return [*self.where, *(p if label else negation(p) for p, label in zip(said, labels, strict=True))]

    def _hints(self, sample: Sequence[Point], labels: Labels, inherited: Values | None) -> Iterator[Values]:
        if suggested := self.construct and self.construct(sample[: len(labels)], labels):
            if not isinstance(suggested, Mapping) or set(suggested) != {v.name for v in self.parameters}:
                raise SymltError("'construct' must return None, or a value for the name of each parameter")
            yield {v: _number(suggested[v.name]) for v in self.parameters}
        if inherited:
            yield inherited

    def _leaves(self, sample: Sequence[Point]) -> Iterator[Labelling]:
        """The labellings of the whole sample, and the shortest beginnings that are impossible."""
        decider, count = Decider(self.parameters), 0
        pending: list[tuple[Labels, Values | None]] = [((), None)]
        while pending:
            labels, values = pending.pop()
            found = decider.decide(labels, self._conditions(sample, labels), self._hints(sample, labels, values))
            if found.verdict == "impossible" or len(labels) == len(sample):
                yield found
                count += found.verdict != "impossible"
            else:
                pending += [((*labels, label), found.values) for label in (1, 0)]
            if count > MAX_LABELLINGS:
                raise SymltError(f"the sample has more than {MAX_LABELLINGS} labellings")

    def realise(self, points: Iterable[Any], labels: Iterable[int], *, coq: bool = False) -> Labelling:
        """Parameters that give the points these labels, or a proof that there are none."""
        sample, given = self._sample(points, MAX_POINTS), _items(labels, "labels", MAX_POINTS)
        if len(given) != len(sample) or any(label not in (0, 1) for label in given):
            raise SymltError(f"expected {len(sample)} labels, each 0 or 1")
        wanted = tuple(map(int, given))
        hints = self._hints(sample, wanted, None)
        return _confirmed([Decider(self.parameters).decide(wanted, self._conditions(sample, wanted), hints)], coq)[0]

    def shatters(self, points: Iterable[Any], *, coq: bool = False) -> Shattering:
        """Parameters for every labelling of the points, or one labelling that is impossible."""
        sample, found = self._sample(points, MAX_LABELLINGS.bit_length() - 1), []
        for leaf in self._leaves(sample):
            if leaf.verdict == "impossible":
                labels = (*leaf.labels, *[0] * (len(sample) - len(leaf.labels)))
                claim = Claim(FALSE, tuple(self._conditions(sample, labels)))
                assert isinstance(leaf.result.evidence, Proof)
                found = [Labelling(labels, Result(claim, Proof(claim, leaf.result.evidence.theorem)))]
                break
            found.append(leaf)
        return Shattering(_confirmed(found, coq))

    def restriction(self, points: Iterable[Any], *, coq: bool = False) -> Restriction:
        """All the labellings that the class gives the points, and the proofs that it gives no others."""
        sample = self._sample(points, MAX_RESTRICTED)
        return Restriction(sample, _confirmed(list(self._leaves(sample)), coq))

    def rademacher(self, points: Iterable[Any], *, coq: bool = False) -> Fraction:
        """The empirical Rademacher complexity, with 0 and 1 as the values of the hypotheses."""
        return self.restriction(self._sample(points, MAX_SIGNS), coq=coq).rademacher()

    def growth(self, size: int, *, samples: Iterable[Iterable[Any]] = (), coq: bool = False) -> Growth:
        """Bounds on the growth function, which meet if the class only compares coordinates with parameters.

        Once it is sorted by its first coordinate, a sample has its other coordinates in one of finitely many orders.
        The sample of ranks in each order gives a lower bound, as does each of `samples`. What is impossible at the
        ranks is then tried for all samples in that order at once, and the worst order gives the upper bound.
        """
        if type(size) is not int or not 0 <= size <= MAX_RESTRICTED:
            raise SymltError(f"the size of a sample is a whole number from 0 to {MAX_RESTRICTED}, not {size!r}")
        tried = [self.restriction(sample) for sample in _items(samples, "samples", MAX_ORDERS)]
        if any(len(found.points) != size for found in tried):
            raise SymltError(f"each of the samples must have {size} points")
        others = len(self.coordinates) - 1
        orders: list[list[Labelling]] = []
        few = factorial(size) ** others <= MAX_ORDERS
        if not few and not tried:
            raise SymltError(f"{size} points lie in more than {MAX_ORDERS} orders: give samples for a lower bound")
        for ranks in product(*[permutations(range(size)) for _ in range(others)]) if few else ():
            if any(len(found.realised) == 1 << size for found in tried):
                orders = []
                break
            tried.append(self.restriction(zip(range(size), *ranks, strict=True)))
            orders.append(self._throughout(tried[-1], [tuple(range(size)), *ranks]))
        best = max(tried, key=lambda found: len(found.realised))
        _confirmed([*best.realised, *(found for order in orders for found in order)], coq)
        return Growth(best, orders)

    def _throughout(self, found: Restriction, ranks: Sequence[Sequence[int]]) -> list[Labelling]:
        """Whether what is impossible at the ranks is so at all points in that order. Only a line has no ties."""
        sample = [tuple(var(f"{x.name}[{i}]") for x in self.coordinates) for i in range(1, len(found.points) + 1)]
        axes = [[sample[order.index(rank)][axis] for rank in sorted(order)] for axis, order in enumerate(ranks)]
        ordered = [a < b if len(axes) == 1 else a <= b for axis in axes for a, b in pairwise(axis)]
        return [excluded(no.labels, [*ordered, *self._conditions(sample, no.labels)]) for no in found.impossible]
