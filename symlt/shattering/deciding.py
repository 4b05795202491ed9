"""Whether some parameters satisfy a list of conditions, with the kernel's proof either way.

Conditions that are piecewise linear in the parameters are decided by the tableau. Others go to the hunt for a point
and to the proof search, either of which may fail.
"""

from collections.abc import Iterator, Mapping, Sequence

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.meaning import defined, holds
from symlt.kernel.theorem import KernelError, Theorem
from symlt.kernel.verdict import Proof
from symlt.result import Result
from symlt.search import logic, tableau
from symlt.search.context import OutOfWorkError, Search
from symlt.search.prover import BRIEF, find_proof
from symlt.search.refute import admissible_point, settle
from symlt.shattering.answers import Labelling, Labels
from symlt.terms.build import FALSE, TRUE, conjuncts, negated, negation
from symlt.terms.claim import Claim
from symlt.terms.term import Term, num, substitute

Values = Mapping[Term, Term]
WORK = 1_000_000  # of the tableau, on one labelling


def _balanced(parts: Sequence[Theorem]) -> Theorem:
    """Their conjunction, nested no deeper than it must be."""
    half = len(parts) // 2
    return logic.conjoin(_balanced(parts[:half]), _balanced(parts[half:])) if half else logic.conjoin(*parts)


def _tableau(conditions: Sequence[Term]) -> tableau.Model | Theorem | None:
    stated = [rules.assume(holds(p)) for p in conditions]
    try:
        return tableau.satisfy(stated, Search(WORK).spend)
    except (OutOfWorkError, KernelError, RecursionError):  # the conditions are too many or too large
        return None


def excluded(labels: Labels, conditions: Sequence[Term]) -> Labelling:
    """The tableau's proof, if it has one, that the conditions hold for no values of their variables."""
    claim, found = Claim(FALSE, tuple(conditions)), _tableau(conditions)
    return Labelling(labels, Result(claim, Proof(claim, found) if isinstance(found, Theorem) else None))


def _searched(claim: Claim) -> Proof | None:
    """False, by the proof search: the other conditions contradict the last."""
    *others, last = claim.assumptions
    opposite = negated(last) or negation(last)
    proof = find_proof(Claim(opposite, (*others, *conjuncts(defined(last)))), effort=BRIEF).proof
    if proof is None:
        return None
    return find_proof(claim, facts=[logic.close(proof.theorem, (), conjuncts(defined(last)))], effort=BRIEF).proof


class Decider:
    """Answers questions about one sample, and remembers the conditions that it has checked."""

    def __init__(self, parameters: Sequence[Term]) -> None:
        self.parameters = parameters
        self._settled: dict[Term, Theorem | None] = {}

    def _proved(self, closed: Sequence[Term]) -> list[Theorem] | None:
        found = []
        for p in reversed(closed):  # the last is the newest, and the likeliest to fail
            if p not in self._settled:
                self._settled[p] = settle(p)
            if (theorem := self._settled[p]) is None:
                return None
            found.append(theorem)
        return found[::-1]

    def realised(self, labels: Labels, conditions: Sequence[Term], values: Values) -> Labelling | None:
        """The labelling, if the kernel accepts that the conditions hold at these values."""
        parts = self._proved([substitute(p, values) for p in conditions])
        if parts is None:
            return None
        theorem = _balanced(parts)
        claim = Claim(theorem.statement)
        if (needed := defined(claim.goal)) is not TRUE:
            if (domain := self._proved(conjuncts(needed))) is None:
                return None
            theorem = logic.conjoin(logic.conjoin(*domain), theorem)
        return Labelling(labels, Result(claim, Proof(claim, theorem)), values)

    def decide(self, labels: Labels, conditions: Sequence[Term], hints: Iterator[Values]) -> Labelling:
        for hint in hints:
            if found := self.realised(labels, conditions, hint):
                return found
        claim, model = Claim(FALSE, tuple(conditions)), _tableau(conditions)
        if isinstance(model, Theorem):
            return Labelling(labels, Result(claim, Proof(claim, model)))
        values = {v: num((model or {}).get((v,), fmpq(0))) for v in self.parameters}
        if found := self.realised(labels, conditions, values):
            return found
        point = admissible_point(claim)
        if point and (found := self.realised(labels, conditions, values | point[0])):
            return found
        return Labelling(labels, Result(claim, _searched(claim)))
