"""The verdict on one step.

In turn: prove it under some reading, from what the text states; refute it under every reading, if `caution` allows;
prove it from customary ranges and earlier steps; find a small missing fact; test it numerically.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain, tee

from flint import fmpq

from symlt.drafts.checking import missing, ranges
from symlt.drafts.checking.caution import Case
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.instances import failing_instance
from symlt.drafts.checking.leeway import carried_error, doubtful, unrounded
from symlt.drafts.checking.oracle import LONG, ROUTINE, THOROUGH, USUAL, Oracle
from symlt.drafts.checking.patience import MAX_SIZE
from symlt.drafts.checking.proving import MAX_EARLIER_SIZE, Prover, is_slow
from symlt.drafts.checking.quoting import blank
from symlt.drafts.checking.reading import Reading, without_chance
from symlt.drafts.checking.refuting import Refuter
from symlt.drafts.checking.remainders import remainders
from symlt.drafts.checking.tacit import tacit
from symlt.drafts.context.facts import Link, is_range
from symlt.drafts.formulas.densities import INTEGRATED, WRITTEN, Integration, masses, tables
from symlt.drafts.formulas.nodes import Unread, show
from symlt.drafts.step import Step
from symlt.kernel.meaning import defined
from symlt.kernel.verdict import Proof
from symlt.result import Result
from symlt.terms.build import OMEGA, ONE, conjunction, eq, ne
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, length, variables


def _may_vanish(nonzero: Term, reading: Reading) -> bool:
    """Whether it says n ≠ 0 of a count that the text does not keep from 0."""
    counts = [v for v in nonzero.free if v.integer and nonzero is ne(v, 0)]
    return any({v >= 1, v > 0}.isdisjoint(reading.stated) for v in counts)


class Judge:
    def __init__(self, link: Link, verdicts: Mapping[Link, str], oracle: Oracle) -> None:
        self.link, self.verdicts, self.oracle = link, verdicts, oracle
        self.step = blank(link)

    def run(self) -> Step:
        link, step = self.link, self.step
        if link.role == "given" and not link.statement.problem:
            step.verdict = "given"
            return step
        if link.statement.problem:
            self._unread(link.statement.problem)
            return step
        self.context = Context(link, self.verdicts)
        try:
            first = self.context.read({})
        except Unread as error:
            if not self._fails_in_an_instance():
                self._unread(error)
            return step
        self._decide(first)
        if step.verdict in ("unknown", "tested") and (first.reader.ruled or not self.prover.is_spelled_out):
            self._fails_in_an_instance()
        if step.verdict in ("unknown", "tested") and (integrated := self._integrated(first)):
            step.notes = []
            with suppress(Unread):  # another reading may have no density
                self._decide(integrated)
        if step.result and isinstance(step.result.evidence, Proof):
            self._suppose(tacit(self.context, first, step.result.evidence, self.oracle))
        may_be_range = is_range(link.statement.chain) and step.verdict == "unknown" and not link.both_ways
        if step.verdict not in ("proved", "refuted") and (link.role == "tentative" or may_be_range):
            step.verdict, step.needs, step.notes, step.result = "given", [], [], None
        return step

    def _suppose(self, needs: list[str]) -> None:
        assert self.step.result is not None
        self.step.needs = list(dict.fromkeys([*needs, *self.step.needs]))
        self.step.result.needs = tuple(self.step.needs)
        self.step.verdict = self.step.result.verdict

    def _fails_in_an_instance(self) -> bool:
        notes, found = list(self.step.notes), failing_instance(self.context, self.oracle)
        refuter = Refuter(self.context, self.oracle, self.step)
        is_refuted = found is not None and refuter.refuted([found, *self.context.readings(found)])
        self.step.notes = [] if is_refuted else notes
        return is_refuted

    def _integrated(self, first: Reading) -> Reading | None:
        """With each mean as an integral, if its one variable has a density. One that is written must total 1."""
        laws = [show(f.chain.sides[-1]) for f in self.context.hypotheses if f.chain and f.chain.signs[0].text == "∼"]
        if OMEGA not in first.goal.free or not (laws or any(map(masses, first.stated)) or tables(first.stated)):
            return None
        try:
            found = self.context.read({INTEGRATED: 1})
            density = Integration(first.goal, found.laws).density
        except Unread:
            return None
        if not (density.is_mass or any(law.startswith(WRITTEN) for law in laws)):
            return found
        total = density.mean(ONE)
        usual = [p for v in variables(total) if not ranges.is_declared(found, v) for p in ranges.usual(v, total)]
        return found if self.oracle.prove(Claim(eq(total, 1), (*found.stated, *usual)), LONG) else None

    def _unread(self, error: Unread) -> None:
        step, source = self.step, self.link.statement.formula.source
        step.verdict = (
            "given" if self.link.role == "tentative" or (self.link.objective and self.link.is_worded) else "unread"
        )
        line, column = source.place(error.offset) if error.offset else (step.line, step.column)
        step.notes = [f"{error} (line {line}, column {column})"] * (step.verdict == "unread")

    def _plausible(self, readings: Iterable[Reading]) -> Reading | None:
        """The first reading that no quick look shows to fail. Before a long search, the look is a deep one."""
        plain = next((reading for reading in readings if not self.oracle.fails(reading.claim())), None)
        if plain and self.prover.effort == THOROUGH and not self.oracle.prove(plain.claim()):
            return None if self.oracle.refute(plain.claim(), 1) else plain
        return plain

    def _decide(self, first: Reading) -> None:
        """Only one reading is searched."""
        self.step.verdict, self.step.result = "unknown", Result(first.claim())
        self.prover = Prover(self.link, first, self.oracle, self.step)
        looked_at, every = tee(map(self.prover.with_means, chain([first], self.context.readings(first))))
        plain, fails = self._plausible(looked_at), self.oracle.fails
        if (plain and self.prover.proved(plain)) or self._proved_with_rounding(first):
            return
        if self.link.role == "tentative":
            if not plain:
                Refuter(self.context, self.oracle, self.step).refuted(list(every))
            return
        readings = list(every)
        if not plain and (self._by_remainder(first) or self._fails_throughout(readings)):
            return
        helped = plain or next((r for r in readings if not fails(r.claim(*self._extras(r)))), None)
        if helped and self._conditional(helped):
            if plain and self.step.verdict == "conditional":
                self.prover.proved_at_last(plain)
            return
        if not plain and (not first.laws or "log" in first.own) and self._other_base(first):
            return
        if not plain and Case(self.context, first, self.oracle).may_redefine():
            self.step.verdict = "given"
            return
        if Refuter(self.context, self.oracle, self.step).refuted(readings):
            return
        wholes = ranges.wholes(first, self.link.words) if not (first.inexact or plain) else []
        if wholes and self.prover.proved_from(first, [*wholes, *ranges.customary(first), *ranges.domain(first)]):
            return
        for candidate in missing.candidates(first.goal, first.reader.guesses) if not (first.inexact or plain) else ():
            # It is of no use if it only pins a range to its end.
            strict = candidate.args[0] < candidate.args[1] if candidate.op == "le" else candidate
            is_useful = self.oracle.holds(first.claim(candidate)) and self.oracle.admits((*first.stated, strict))
            if is_useful and self.prover.proved_from(first, [candidate], ROUTINE):
                return
        for bounds in missing.unit_ranges(first.goal, first.reader.guesses) if self.prover.is_spelled_out else ():
            if self.prover.proved_from(first, bounds, USUAL):
                return
        self._undecided(plain or first)

    def _proved_with_rounding(self, reading: Reading) -> bool:
        """A decimal that was itself rounded carries its error into the result."""
        if goal := unrounded(reading, self.link):
            exact = dataclasses.replace(reading, goal=goal)
            if self.prover.accept(exact, self.oracle.prove(exact.claim())):
                self.step.notes.append("with the exact values in place of its rounded numbers")
                return True
        if not reading.reader.rounded:
            return False
        value = reading.reader.rounded[0]
        short = doubtful(value, reading, self.link)
        return self._proved_within(reading, carried_error(value, reading, self.link, short), []) or (
            bool(short) and self._proved_within(reading, carried_error(value, reading, self.link), short)
        )

    def _proved_within(self, reading: Reading, slack: fmpq, rounded: list[str]) -> bool:
        if not slack:
            return False
        scale = 10 ** (len(str((1 / slack).floor())) + 1)
        wider = self.context.read(reading.reader.choices, slack=fmpq((slack * scale).ceil(), scale))
        if self.prover.accept(wider, self.oracle.prove(wider.claim()), [f"{digits} is rounded" for digits in rounded]):
            self.step.notes.append("within the error of the rounded numbers that it starts from")
            return True
        return False

    def _extras(self, reading: Reading) -> list[Term]:
        """Earlier steps, customary ranges, and that the step is defined: the most that it may be proved from."""
        size = length(reading.goal)
        earlier = [
            p
            for p in reading.earlier
            if length(p) < (MAX_EARLIER_SIZE if p in reading.established else min(size, MAX_EARLIER_SIZE))
        ]
        usual = [p for p in ranges.customary(reading) if p is not reading.goal]
        return list(dict.fromkeys([*earlier, *usual, *ranges.definedness(reading)]))

    def _conditional(self, reading: Reading) -> bool:
        extras = self._extras(reading)
        if not self.oracle.fails(reading.claim()):  # nothing is missing, but an earlier step may shorten the search
            if any(p in reading.earlier for p in extras) and self.prover.proved_from(reading, extras, ROUTINE):
                return True
            if self.prover.proved_from(reading, ranges.starts_of_induction(reading)):
                return True
            # A quick look seldom finds a sum to be 0, or a count that has bounds.
            divisors = [p for p in ranges.domain(reading) if is_slow(p) or _may_vanish(p, reading)]
            if self.prover.proved_from(reading, divisors, ROUTINE):
                return True
            return self.prover.is_tied and self.prover.proved_from_last(reading)
        narrow = reading.narrowed(fold=True)
        facts = [p for p in self._extras(narrow) if p in narrow.earlier and length(p) < 8]
        if self.oracle.holds(narrow.claim(*facts)) and self.prover.proved_from(narrow, facts):
            return True
        established = [p for p in extras if p in reading.established]
        usual = established + [p for p in ranges.customary(reading) if p in extras]
        earlier = [p for p in extras if p in reading.earlier and p not in usual]
        domain = [p for p in ranges.domain(reading) if p not in usual]
        unproved = [p for p in usual + earlier + domain if p not in established]
        groups = [established, usual, usual + domain, usual + earlier, unproved, extras]
        enough = next((group for group in groups if group and self.oracle.holds(reading.claim(*group))), None)
        enough = enough or next((g for g in groups if g and not self.oracle.fails(reading.claim(*g))), [])
        is_worth_it = enough != extras and (self.prover.patience.with_chance or OMEGA not in reading.goal.free)
        return self.prover.proved_from(reading, enough) or (
            is_worth_it and self.prover.proved_from(reading, extras, ROUTINE)
        )

    def _by_remainder(self, reading: Reading) -> bool:
        """A step "for some c", with the range that the text gives to c, from Taylor's theorem."""
        for found in remainders(self.context, reading):
            ranged = [
                p for p, fact in reading.stated.items() if found.point in p.free and fact and fact.origin.chain.signs
            ]
            known = [*reading.stated, *(p for p in reading.established if length(p) < 4)]
            others = tuple(p for p in dict.fromkeys(known) if found.point not in p.free)
            smooth = without_chance(Claim(defined(found.equation), (*others, found.within)))
            if not self.oracle.admits(others) or (self.prover.is_spelled_out and not self.oracle.prove(smooth, LONG)):
                continue
            claim = Claim(conjunction([reading.goal, *ranged]), (*others, found.inside, found.equation))
            if proof := self.oracle.prove(claim, LONG):
                self.prover.record(reading, proof, [found.name])
                return True
        return False

    def _fails_throughout(self, readings: list[Reading]) -> bool:
        first, refuter = readings[0], Refuter(self.context, self.oracle, self.step)
        found = (
            next(remainders(self.context, first), None) if self.prover.is_spelled_out and len(readings) == 1 else None
        )
        return found is not None and refuter.refuted_throughout(first, found)

    def _other_base(self, reading: Reading) -> bool:
        """An unmarked logarithm may have another base."""
        for choice in (1, 2) if "log" in reading.reader.asked and self.oracle.fails(reading.claim()) else ():
            other = self.context.read({**reading.reader.choices, "log": choice})
            other.earlier = {p: fact for p, fact in other.earlier.items() if p in reading.earlier}  # judged in one base
            is_natural = choice == 1 and any(trait == "log base" for trait, _ in self.context.scope.traits)
            base = f"log has base {'e' if is_natural else (2, 10)[choice - 1]}"
            if self.prover.proved(other) or self._proved_with_rounding(other) or self._conditional(other):
                self._suppose([base])
                return True
        return False

    def _undecided(self, reading: Reading) -> None:
        step, claim = self.step, reading.claim()
        guessed = [v.name for v in claim.variables if v in reading.reader.guesses and v in reading.goal.free]
        if reading.inexact or guessed:
            step.notes = [reading.inexact or f"the text gives no formula for {', '.join(guessed[:3])}"]
        elif not self.oracle.fails(claim) and not any("clash" in note for note in step.notes):
            if self.prover.proved_at_last(reading):
                return
            is_costly = is_slow(claim.goal) or any(v.sort != REAL for v in claim.variables)
            is_tested = (MAX_SIZE if is_costly else length(claim.goal)) <= self.prover.patience.tested
            is_tested = is_tested and not is_range(self.link.statement.chain)
            step.result = Result(claim, points=self.oracle.test(claim) if is_tested else 0)
            step.verdict = step.result.verdict
            step.notes = [
                f"no proof was found; it holds at {step.result.points} points"
                if step.result.points
                else "no proof was found"
            ]
        elif not step.notes:
            step.notes = ["it seems to fail for some values, which the text may exclude"]
