"""Proving a step: in which form it is put to the search, for how long, and what is recorded of a proof.

A step is easiest with its defined letters left as letters, and with only the facts about its own variables. So such
forms are searched briefly before the whole, and come first again in the last, longer search.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import suppress

from symlt.drafts.checking import missing, ranges
from symlt.drafts.checking.increments import marks
from symlt.drafts.checking.oracle import BRIEF, LONG, ROUTINE, THOROUGH, USUAL, Effort, Oracle
from symlt.drafts.checking.patience import LEVELS
from symlt.drafts.checking.quoting import quote
from symlt.drafts.checking.reading import Reading, unknowns, without_chance
from symlt.drafts.checking.results import cited
from symlt.drafts.context.facts import Link
from symlt.drafts.formulas.binders import WIDE_SUM
from symlt.drafts.formulas.calls import FACTOR
from symlt.drafts.formulas.sets import finiteness
from symlt.drafts.step import Step
from symlt.kernel.meaning import holds
from symlt.kernel.theorem import KernelError
from symlt.kernel.verdict import Proof
from symlt.result import Result
from symlt.terms.build import OMEGA
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, length, replace, subterms
from symlt.terms.text import text

MAX_EARLIER_SIZE = 50  # subterms of an earlier step that is put to the search
MAX_LETTERS = 4  # defined letters whose signs are worked out
MAX_DROPPED = 6  # extra facts that a proof is tried without


def is_slow(goal: Term) -> bool:
    return any(t.op in ("sum", "product", "series", "integral") for t in subterms(goal))


def _is_tied(quantity: Term, reading: Reading) -> bool:
    """Whether a quantity without a formula is a count, stands on both sides, or is the subject of a hypothesis."""
    on_both_sides = all(quantity in side.free for side in reading.goal.args)
    return quantity.integer or on_both_sides or any(fact and quantity in p.free for p, fact in reading.stated.items())


class Prover:
    """Fills in `step` when it finds a proof."""

    def __init__(self, link: Link, first: Reading, oracle: Oracle, step: Step) -> None:
        self.link, self.oracle, self.step, self.patience = link, oracle, step, LEVELS[link.haste]
        self.first, self.effort = first, self.patience.first
        self.is_spelled_out = not (first.inexact or first.goal.free & first.reader.guesses)
        self.is_tied = not first.inexact and all(
            _is_tied(v, first) for v in unknowns(first.goal) & first.reader.guesses
        )

    def is_likely(self, claim: Claim) -> bool:
        """Whether a longer search may pay: every quantity has a formula, and a quick look finds the claim to hold."""
        return self.is_spelled_out and self.oracle.holds(claim)

    def worth(self, claim: Claim) -> Effort:
        """Where the text says nothing of a quantity that one side alone has, a proof is short or there is none."""
        if self.is_tied:
            return self.effort if self.is_spelled_out else min(self.effort, LONG)
        return BRIEF if self.oracle.holds(claim) else ROUTINE

    def with_means(self, reading: Reading) -> Reading:
        """For a step about numbers, what the hypotheses on random variables imply of them, once that is proved."""
        stated = tuple(reading.stated)
        for p, source in missing.bounds_from_chance(stated) if OMEGA not in reading.goal.free else ():
            if p not in reading.stated and p not in reading.established and self.oracle.prove(Claim(p, stated), BRIEF):
                reading.stated[p] = reading.stated[source]
        return reading

    def proved_from_last(self, reading: Reading) -> bool:
        """From the proved step that is most like it, where a whole chain counts as one step too."""
        ends, parts = missing.ends_of_chain(reading.established) or (None, [])
        if ends and self.oracle.prove(Claim(ends, tuple(parts)), ROUTINE):
            reading = dataclasses.replace(reading, earlier={**reading.earlier, ends: reading.earlier[parts[-1]]})
        facts = [p for p in reading.established if length(p) < MAX_EARLIER_SIZE]
        return self.proved_from(reading, missing.nearest(reading.goal, facts), self.patience.following)

    def _with_signs(self, reading: Reading) -> Reading:
        """With what can be proved of the signs of its defined letters, so that their formulas may be left out."""
        given, stated, parts = tuple(reading.stated), dict(reading.stated), set(subterms(reading.goal))
        for body in [t for t in reading.reader.named if t in parts and t.sort == REAL and t.args][:MAX_LETTERS]:
            for bounds in ((body > 0, body >= 0), (body < 0, body <= 0), (body < 1, body <= 1)):
                if bound := next((p for p in bounds if self._search(Claim(p, given), ROUTINE)), None):
                    stated[bound] = None
        return dataclasses.replace(reading, stated=stated)

    def _narrow(self, reading: Reading) -> Iterator[Reading]:
        """Each is made only when it is needed, and the last are the dearest to make."""
        yield reading.narrowed(fold=True)
        yield reading.narrowed(fold=False)
        yield from reading.simpler()

    def _plainest(self, claim: Claim) -> Claim:
        """Hypotheses about chance would only slow the search for a claim about numbers that holds without them."""
        numbers = without_chance(claim)
        return claim if self.oracle.fails(numbers) else numbers

    def _search(self, claim: Claim, effort: Effort, lemmas: tuple[str, ...] = ()) -> Proof | None:
        return None if self.oracle.fails(claim) else self.oracle.prove(self._plainest(claim), effort, lemmas)

    def _with_results(self, claim: Claim, effort: Effort) -> Proof | None:
        """Without the results that the text names, and then with them."""
        named = cited(self.link.words) if self.effort != USUAL or self.is_likely(claim) else ()
        lemmas = tuple(dict.fromkeys([*self.link.uses, *named])) if effort != ROUTINE else ()
        return self._search(claim, effort) or (self._search(claim, effort, lemmas) if lemmas else None)

    def _goes_back(self, reading: Reading) -> bool:
        """After ⇔, the statement before must follow from this one too."""
        if not (self.link.both_ways and reading.premise):
            return True
        others = [*(p for p in reading.stated if p is not reading.premise), *reading.rest]
        return bool(self.oracle.prove(Claim(reading.premise, (*others, reading.goal, *ranges.definedness(reading)))))

    def _outside(self, reading: Reading, proof: Proof) -> list[Term]:
        """What is not proved of the points at which a property or a formula that holds on an interval is used."""
        facts = filter(None, map(reading.stated.get, proof.used))
        wanted = dict.fromkeys(p for fact in facts for p in self.first.inside.get(fact, ()))
        wanted |= self.first.reader.confined if reading.reader.confined else {}
        known = (*self.first.stated, *self.first.established)
        return [p for p in wanted if not self._search(Claim(holds(p), known), LONG)]

    def accept(self, reading: Reading, proof: Proof | None, needs: Sequence[str] = ()) -> bool:
        """Record a proof, if the hypotheses that it uses can hold together."""
        if proof is None or not self._goes_back(reading):
            return False
        outside = self._outside(reading, proof)
        assumed = (*proof.claim.assumptions, *outside) if needs or outside else proof.used
        if self.oracle.admits(reading.without_rules(assumed)):
            self.record(reading, proof, [*needs, *map(text, outside)])
            return True
        facts = dict.fromkeys(quote(fact) for p in proof.used if (fact := reading.stated.get(p)))
        note = f"its hypotheses may clash: {', '.join(facts)}" * bool(facts)
        note = "its values clash with the range that the text gives to a function" if outside else note
        self.step.notes += [note] * bool(note and not needs and note not in self.step.notes)
        return False

    def record(self, reading: Reading, proof: Proof, needs: Sequence[str]) -> None:
        step, assumptions = self.step, proof.used
        with suppress(KernelError):
            proof = Proof(Claim(proof.claim.goal, assumptions), proof.theorem)
        facts = [fact for p in assumptions if (fact := reading.stated.get(p) or reading.earlier.get(p))]
        unusual = [key for key, is_taken in reading.reader.choices.items() if is_taken]
        step.needs = [*needs, *(key for key in unusual if key == WIDE_SUM or key.endswith(FACTOR.format("")))]
        step.needs += [FACTOR.format(mark) for mark, after in marks(self.link, reading).items() if len(after) > 1]
        step.needs = list(dict.fromkeys([*step.needs, *self.first.reader.provisos]))
        step.needs += finiteness(reading.reader, proof.claim.variables)
        step.result = Result(proof.claim, proof, tuple(step.needs))
        step.verdict, step.notes = step.result.verdict, []
        step.using = list(dict.fromkeys(map(quote, [*reading.put_in, *facts])))

    def proved(self, reading: Reading) -> bool:
        """From what the text states, and the steps already proved."""
        whole = reading.claim()
        for form in self._narrow(reading):
            claim = form.claim(*form.established)
            if claim != whole and self.accept(form, self._search(claim, min(BRIEF, self.worth(claim)))):
                return True
        if self.effort == THOROUGH and self.accept(reading, self._search(whole, USUAL)):
            return True
        return self.accept(reading, self._with_results(whole, self.worth(whole)))

    def proved_at_last(self, reading: Reading) -> bool:
        """One longer search, for a step that is spelled out and seems true."""
        effort = self.patience.last_if_slow if is_slow(reading.goal) else self.patience.last
        is_unseen = self.is_spelled_out and ranges.is_analytic(reading.goal)  # a quick look passes over integrals
        if effort is None or not (is_unseen or self.is_likely(reading.claim())):
            return False
        narrow = (*reading.simpler(), self._with_signs(reading).narrowed(fold=True), reading.narrowed(fold=False))
        for form, helps in [*((form, form.established) for form in narrow), (reading, [])]:
            claim = self._plainest(form.claim() if self.oracle.holds(form.claim()) else form.claim(*helps))
            if self.accept(form, self.oracle.prove(claim, effort)):
                return True
            if self.oracle.was_dear(claim, effort):  # a form that is false mostly fails soon
                break
        return False

    def proved_from(self, reading: Reading, extras: list[Term], effort: Effort | None = None) -> bool:
        """From as few of the extra facts as will do. Those that are not proved steps make it conditional."""
        if not extras:
            return False
        claim, is_conditional = reading.claim(*extras), not {*extras} <= {*reading.established}
        effort = effort or min(self.worth(claim), self.patience.conditional if is_conditional else self.effort)
        if (proof := self._with_results(claim, effort)) is None:
            return False
        needed = [p for p in proof.used if p in extras]
        for p in [p for p in reversed(needed) if p not in reading.established][:MAX_DROPPED]:
            fewer = [q for q in needed if q is not p]
            if p in needed and (shorter := self._search(reading.claim(*fewer), ROUTINE)):
                proof, needed = shorter, [q for q in shorter.used if q in extras]
        with suppress(KernelError):
            proof = Proof(reading.claim(*needed), proof.theorem)
        needs = [
            quote(reading.earlier[p]) if p in reading.earlier else text(replace(p, reading.reader.named))
            for p in needed
            if p not in reading.established
        ]
        return self.accept(reading, proof, list(dict.fromkeys(needs)))
