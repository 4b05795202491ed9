"""A lemma's argument in the kernel: each step from what it uses, and the statement from the steps by routine alone.

What is cited, or could not be proved, becomes an assumption of whatever uses it. So a mistake shows at its own step
only, and nothing that rests on it counts as proved.
"""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from symlt.errors import SymltError
from symlt.kernel import rules
from symlt.kernel.meaning import holds
from symlt.kernel.theorem import KernelError, Theorem, derivation
from symlt.kernel.verdict import Proof
from symlt.lemmas import checks
from symlt.lemmas.instances import Known, fitted, namesake, opened, quantified
from symlt.lemmas.step import Step, Use
from symlt.lemmas.tactics import Plan, carry_out
from symlt.reading import read
from symlt.result import Result
from symlt.search.context import Note
from symlt.search.prover import FULL, ROUTINE
from symlt.terms.claim import Claim
from symlt.terms.term import Term, substitute, var, variables

if TYPE_CHECKING:
    from symlt.lemmas.lemma import Lemma


class Outcome(NamedTuple):
    result: Result
    known: Known | None  # what later steps get: the proof, or else the step as an assumption
    notes: dict[Theorem, Note]  # the search's reasons, for explanations


class Argument:
    def __init__(self, lemma: Lemma) -> None:
        self.lemma = lemma
        self.outcomes: dict[Step, Outcome | None] = {}

    def outcome(self, step: Step) -> Outcome:
        if step not in self.outcomes:
            self.outcomes[step] = None
            try:
                self.outcomes[step] = self._argue(step)
            except BaseException:
                del self.outcomes[step]
                raise
        found = self.outcomes[step]
        if found is None:
            raise step.error("it is used in its own proof")
        return found

    def symbolic(self, step: Step) -> Result:
        result = self.outcome(step).result
        if step is self.lemma.conclusion and self.failed() and isinstance(result.evidence, Proof):
            known = self.outcome(step).known
            result = self.unproved(step, None, known.needs if known else {})
        return replace(result, notes=list(result.notes))

    def checked(self, step: Step) -> Result:
        return self.symbolic(step) if step.cited else checks.completed(self.symbolic(step))

    def failed(self) -> list[Step]:
        return [step for step in self.lemma.steps if not isinstance(self.outcome(step).result.evidence, Proof)]

    def unused(self) -> list[Step]:
        """The steps that are neither in the derivation of the statement nor named by a step that is."""
        proof = self.outcome(self.lemma.conclusion).result.evidence
        if not isinstance(proof, Proof):
            return []
        needed, used = set(derivation(proof.theorem)), set()
        for step in reversed(self.lemma.steps):
            known = self.outcome(step).known
            assumed = step.cited and step.closed in proof.used
            if step.name in used or assumed or (known and known.theorem in needed):
                used |= {step.name, *(use.name for use in step.using)}
        return [step for step in self.lemma.steps if step.name not in used]

    def unproved(self, step: Step, open_goal: Term | None, needs: Mapping[Term, str]) -> Result:
        """A counterexample may go against the lemma's own unproved steps, but not against anything cited."""
        own = {other.name for other in self.lemma.steps}
        inherited = [p for p, name in needs.items() if name not in own]
        try:
            return checks.unproved(Claim(step.claim.goal, (*step.testable.assumptions, *inherited)), open_goal)
        except SymltError as error:
            raise step.error(error) from None

    def _argue(self, step: Step) -> Outcome:
        needs: dict[Term, str] = {}
        last = step is self.lemma.conclusion
        uses = [*step.using, *(Use(earlier.name) for earlier in self.lemma.steps if last)]
        facts = [fact for use in uses for fact in self._facts(step, use, needs)]
        start, general, cases = time.perf_counter(), step.general, step.relations(step.cases)
        if step.cited:
            known = _assumed(step)
            claim = Claim(step.claim.goal, (*step.claim.assumptions, *(known.needs if known else ())))
            result = Result(claim, Proof(claim, known.theorem) if known else None, needs=(step.name,))
            return Outcome(result, known, {})
        claim = Claim(step.claim.goal, (*step.claim.assumptions, *needs))
        induction = var(step.induction, integer=True) if step.induction else None
        plan = Plan(facts, cases, ROUTINE if last and self.lemma.steps else FULL, induction, general)
        try:
            attempt = carry_out(claim, plan)
        except SymltError as error:
            raise step.error(error) from None
        if attempt.proof is None:
            result = self.unproved(step, attempt.open_goal, needs)
            known = _assumed(step)
        else:
            needs = {p: name for p, name in needs.items() if p in attempt.proof.used}
            proof = _without_needless(attempt.proof, step.claim, needs)
            result = Result(proof.claim, proof, needs=tuple(dict.fromkeys(needs.values())))
            known = Known.of_proof(proof, needs, general)
        result.seconds = time.perf_counter() - start
        return Outcome(result, known, attempt.notes)

    def _known(self, step: Step, use: Use) -> tuple[Known | None, bool]:
        """What the use refers to, and whether that is a step of this lemma."""
        source = self.lemma.source(step, use)
        if isinstance(source, Step):
            return self.outcome(source).known, True
        if isinstance(source, str):
            return Known.of_fact(source), False
        if source.shipped or source.argument.failed():
            return _assumed(source.conclusion), False
        return source.argument.outcome(source.conclusion).known, False

    def _facts(self, step: Step, use: Use, needs: dict[Term, str]) -> Iterator[Theorem]:
        """The instance that is asked for, and its general form if it has one. What it needs is added to `needs`."""
        known, own = self._known(step, use)
        if known is None:
            return
        named, meanings = {v.name: v for v in known.variables}, self.lemma.meanings
        try:
            if unknown := sorted(use.values.keys() - named.keys()):
                raise SymltError(f"it has no variable '{unknown[0]}'")
            values = {named[n]: fitted(read(value, meanings)[0], named[n].sort) for n, value in use.values.items()}
            values |= {v: v if own else namesake(v, meanings) for v in known.variables if v not in values}
        except SymltError as error:
            raise step.error(f"using {use.name}: {error}") from None
        every = [meanings.get(name) or var(name) for name in use.every]
        every += [v for v in known.general if own and v.name not in use.values and v not in every]
        for p, name in known.needs.items():
            instance = substitute(p, values)
            as_cited = own and instance is p
            needs[p if as_cited else quantified(instance, step.local, [*step.general, *every])] = name
        here = variables(step.claim.goal, *step.claim.assumptions, *step.relations(step.cases))
        if all(v in here for v in every) and not use.every:  # the step as it stands, if it is about these variables
            yield known.at(values, [])
        if every:
            yield known.at(values, every)


def _assumed(step: Step) -> Known | None:
    """The step, from the assumption that it holds."""
    formula = step.closed
    facts = list(opened(rules.assume(holds(formula)), step.general))
    proof = carry_out(Claim(step.claim.goal, (*step.claim.assumptions, formula)), Plan(facts, (), ROUTINE)).proof
    name = step.lemma.name if step is step.lemma.conclusion else step.name
    return Known.of_proof(proof, {formula: name}, step.general) if proof else None


def _without_needless(proof: Proof, claim: Claim, needs: Iterable[Term]) -> Proof:
    """The proof, as one of the claim with only these further assumptions."""
    try:
        return Proof(Claim(claim.goal, (*claim.assumptions, *needs)), proof.theorem)
    except KernelError:  # it rests on a variable of a dropped assumption being an integer
        return proof
