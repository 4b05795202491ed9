"""The hunt for a counterexample and the numeric checks, for a claim about random variables: those of its models."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from flint import fmpq

from symlt.numeric.distributions.expansion import claim_heads
from symlt.numeric.distributions.models import Model, models
from symlt.numeric.hunt import SURVEYED, Hunt, Stage
from symlt.numeric.problem import Status
from symlt.numeric.shrink import Candidate
from symlt.terms.build import OMEGA, OUTCOME, absolute, conjuncts
from symlt.terms.claim import Claim
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import lam, make, num, substitute

MAX_MODELS = 16
QUICK, DEEP, CHECKED = 2, 2, 3  # how many models get a first look at once, a deep search, and the numeric checks
Check = Callable[[Claim], tuple[int, Candidate | None]]


def _lifted(model: Model, candidate: Candidate) -> Candidate:
    return candidate._replace(witness=model.witness(candidate.witness))


def _promise(pair: tuple[Model, Hunt]) -> tuple[bool, bool, int]:
    """Models with a known admissible point come first, and of the others the largest."""
    model, hunt = pair
    return not hunt.admissible, bool(model.shape.odds), 0 if hunt.admissible else -model.shape.size


class DistributionHunt(Hunt):
    def __init__(self, claim: Claim, deadline: float | None = None) -> None:
        self.claim, self.deadline, self.admissible = claim, deadline, False
        self._models, self._hunts = islice(models(claim), MAX_MODELS), list[tuple[Model, Hunt]]()

    def _each(self, start: int, stop: int) -> Iterator[tuple[Model, Hunt]]:
        for place in range(start, stop):
            if place == len(self._hunts) and (model := next(self._models, None)):
                self._hunts.append((model, Hunt(model.scalar, self.deadline)))
            if place < len(self._hunts):
                yield self._hunts[place]
                self.admissible |= self._hunts[place][1].admissible

    def _found(self, model: Model, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        for candidate in islice(candidates, 1):
            self.admissible = True
            yield _lifted(model, candidate)

    def stages(self) -> list[Stage]:
        return [Stage(0, self.quick), Stage(SURVEYED, self.deep)]

    def quick(self) -> Iterator[Candidate]:
        for model, hunt in self._each(0, QUICK):
            yield from self._found(model, hunt.quick())

    def fails(self) -> bool:
        return any(hunt.fails() for _, hunt in self._each(0, QUICK))

    def finds_any(self) -> bool:
        return self.fails() or any(chain(self.quick(), self.deep()))

    def deep(self) -> Iterator[Candidate]:
        yield from _countable(self.claim)
        for model, hunt in self._each(QUICK, MAX_MODELS):
            yield from self._found(model, hunt.quick())

    def guesses(self) -> Iterator[Candidate]:
        """The deep searches of the models, which are too slow to come before the search for a proof."""
        roomy = sorted(self._each(0, MAX_MODELS), key=_promise)
        for model, hunt in roomy[:DEEP]:
            yield from self._found(model, hunt.deep())


def _countable(claim: Claim) -> Iterator[Candidate]:
    """Plain values, where the only random variable is geometric or Poisson. Only a proof can show the claim to fail."""
    heads = claim_heads(claim)
    laws = [c for p in claim.assumptions for c in conjuncts(p) if c.op in ("geometric_law", "poisson_law")]
    if len(heads) != 1 or len(laws) != 1 or (x := next(iter(heads))).sort != FUNCTION:
        return
    count = make("floor", absolute(OUTCOME))
    numbers = [v for v in claim.variables if v.sort == REAL and v is not OUTCOME]
    for whole, other in ((2, fmpq(1, 2)), (1, fmpq(1, 3)), (3, fmpq(2))):
        point = {v: num(whole if v.integer else other) for v in numbers}
        point[x] = lam(OUTCOME, count + 1 if laws[0].op == "geometric_law" else count)
        point[OMEGA] = make(laws[0].op.replace("law", "space"), substitute(laws[0].args[2], point))
        yield Candidate(point, Status.UNKNOWN, exact=True)


def checked(claim: Claim, check: Check) -> tuple[int, Candidate | None]:
    """A numeric check on the first few models that have admissible points."""
    counts: list[int] = []
    for model in sorted(islice(models(claim), MAX_MODELS), key=lambda model: bool(model.shape.odds)):
        points, candidate = check(model.scalar)
        if candidate:
            return sum(counts) + points, _lifted(model, candidate)
        counts += [points] if points else []
        if len(counts) == CHECKED:
            break
    return sum(counts), None
