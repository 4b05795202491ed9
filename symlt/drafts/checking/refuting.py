"""Refuting a step: under every reading, inside every range that the text may have left unsaid, if `caution` allows."""

import dataclasses

from symlt.drafts.checking import ranges
from symlt.drafts.checking.caution import Case
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.evidence import Evidence
from symlt.drafts.checking.fixes import Mender
from symlt.drafts.checking.leeway import is_within_rounding
from symlt.drafts.checking.objections import Objections
from symlt.drafts.checking.oracle import LONG, Oracle
from symlt.drafts.checking.quoting import quote
from symlt.drafts.checking.reading import Reading, unknowns, without_chance
from symlt.drafts.checking.recomputing import estimate
from symlt.drafts.checking.remainders import Remainder
from symlt.drafts.context.facts import Fact, Link
from symlt.drafts.context.hedges import Grade
from symlt.drafts.formulas.calculus import HELD, ONE_SIDED
from symlt.drafts.formulas.laws import MOMENTS
from symlt.drafts.formulas.nodes import Unread, walk
from symlt.drafts.formulas.reader import NECESSARY
from symlt.drafts.formulas.relations import APPROACHED, MARGIN, NOT_ATTAINED
from symlt.drafts.formulas.rounding import Printed, printed
from symlt.drafts.step import Step
from symlt.kernel.meaning import defined
from symlt.kernel.verdict import Refutation
from symlt.result import Result
from symlt.terms import build
from symlt.terms.build import OMEGA
from symlt.terms.claim import Claim
from symlt.terms.random import LAW_NAMES
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, length, num, substitute, subterms

MAX_HUNTED_SIZE = 40  # subterms
_LONG = 10  # subterms of an earlier step that is more than a condition
_PIECEWISE = ("ite", "abs", "sqrt", "max", "min", "maximum", "minimum", "floor", "ceiling", "atan", "and", "implies")
_SPARING = (("log", 1), ("log", 2), (HELD, 1), (ONE_SIDED, 1), (ONE_SIDED, 2))  # readings tried only before refuting
MAX_MENDED = 2  # readings under which a fix is sought


def _rounded_values(link: Link, exact: Term, number: Printed) -> tuple[str, str] | None:
    """The value to one more place than is printed, and the number as it is printed."""
    value, places = estimate(exact), len(str((1 / number.unit).floor()))
    if value is None:
        return None
    pair = f"{float(value):.{min(places, 15)}f}".rstrip("0").rstrip("."), f"{float(number.value):.15g}"
    return pair if printed(link.chain.sides[1]) else (pair[1], pair[0])


def _is_long(p: Term, fact: Fact) -> bool:
    """As a term, unless it is so only by being said of every index."""
    return length(p) >= _LONG and not (p.op == "forall" and fact.chain and len(walk(fact.chain.row)) < _LONG)


class Refuter:
    """Fills in `step`: the verdict, the witness and a fix, or a note on why the step is not refuted."""

    def __init__(self, context: Context, oracle: Oracle, step: Step) -> None:
        self.context, self.link, self.oracle, self.step = context, context.link, oracle, step

    def _against(self, reading: Reading, case: Case) -> Claim:
        """The claim whose witness must also meet all that the text may have left unsaid."""
        known = unknowns(reading.goal, *reading.stated)
        usual = [*ranges.customary(reading), *case.wary_ranges(), *ranges.domain(reading)]
        earlier = [p for p in reading.earlier if unknowns(p) <= known]
        shown = [p for p in earlier if p in reading.established and length(p) < 4]
        others = [
            p
            for p in earlier
            if p not in reading.established and (case.uncertain or not _is_long(p, reading.earlier[p]))
        ]
        claim = reading.claim(*usual, *others, *shown)
        if not others or self.oracle.fails(claim) or self.oracle.holds(claim):
            return claim
        solved = unknowns(*(p for p in others if p.op not in ("le", "lt")))
        freed = reading.claim(*(p for p in usual if solved.isdisjoint(p.free)), *others, *shown)
        if self.oracle.fails(freed) and self.oracle.fails(reading.claim(*usual)):  # as for Σ α_i y_i = 0
            return freed
        # No point was seen. A lapsed condition may be the opposite of one that holds now, and a step may be true but
        # too hard to confirm at a point.
        possible = [
            p
            for p in others
            if (
                self.oracle.admits((*reading.stated, p))
                if length(p) < _LONG and not ranges.is_analytic(p)
                else not self.oracle.holds(Claim(p, reading.claim(*usual).assumptions))
            )
        ]
        return reading.claim(*usual, *possible, *shown)

    def _without_consequences(self, reading: Reading, claim: Claim) -> Claim:
        """Long steps that follow from the other assumptions only make points harder to find."""
        links = {p: fact.link for p, fact in reading.earlier.items() if fact.link and length(p) >= _LONG}
        following = {p for p, link in links.items() if self.context.verdicts.get(link) == "conditional"}
        return Claim(claim.goal, tuple(p for p in claim.assumptions if p not in following))

    def _around_chance(self, claim: Claim) -> Refutation | None:
        """For a step about numbers among random variables: find the numbers first, and then variables to fit them."""
        numbers = without_chance(claim)
        if numbers == claim or not self.oracle.fails(numbers) or (found := self.oracle.refute(numbers)) is None:
            return None
        pins = [build.eq(v, found.witness[v]) for v in numbers.variables if v.sort == REAL]
        return self.oracle.refute(Claim(claim.goal, (*claim.assumptions, *pins)), deep=True)

    def _witness(self, case: Case, claim: Claim) -> Refutation | None:
        """One at which the counts are whole numbers, if they can be."""
        from symlt.numeric import balls

        found, wholes = self._any_witness(case, claim), ranges.wholes(case.reading, self.link.words)
        if found is None or all(balls.estimate(substitute(p, found.witness)) is True for p in wholes):
            return found
        stated = case.reading.stated
        possible = [p for p in wholes if self.oracle.admits((*(q for q in stated if q.free == p.free), p))]
        return self._any_witness(case, Claim(claim.goal, (*claim.assumptions, *possible)))

    def _any_witness(self, case: Case, claim: Claim) -> Refutation | None:
        """A first look will do where an inequality has unknown functions, and for a long one that it sees hold."""
        oracle, reader = self.oracle, case.reading.reader
        is_smooth = case.is_equation and not any(t.op in _PIECEWISE for t in subterms(claim.goal))
        if is_smooth and oracle.holds_typically(claim):  # such an equation fails nearly everywhere, or nowhere
            return None
        is_guessed = bool(case.uncertain) and any(not v.integer for v in claim.goal.free & reader.guesses)
        is_plain = case.is_closed or not case.variables or case.reading.laws
        if is_plain or oracle.fails(claim) or MARGIN in claim.goal.free:
            return oracle.refute(claim, 0 if is_guessed else 2) or self._around_chance(claim)
        is_hopeful = case.is_equation or claim.goal.free & reader.arrays or length(claim.goal) < MAX_HUNTED_SIZE
        is_hopeful = is_hopeful and not is_guessed
        return (oracle.refute(claim, 1) or self._around_chance(claim)) if is_hopeful else None

    def _case_for(self, reading: Reading) -> tuple[Case, Refutation | None]:
        """Failing a witness, hypotheses that no point is easily seen to meet are set aside, as if said in words.

        They are long earlier steps, those about integrals and limits, and in a step about numbers those about chance.
        """
        case = Case(self.context, reading, self.oracle)
        claim = self._against(reading, case)
        of_chance = {*claim.assumptions} - {*without_chance(claim).assumptions}
        hard = {p: fact for p, fact in (reading.earlier | reading.stated).items() if p in of_chance}
        hard |= {p: f for p, f in reading.earlier.items() if p in claim.assumptions and _is_long(p, f)}
        hard |= {p: fact for p, fact in reading.stated.items() if ranges.is_analytic(p)}
        if (refutation := self._witness(case, claim)) or not any(hard.values()) or self.oracle.holds(claim):
            return case, refutation
        stated = {p: fact for p, fact in reading.stated.items() if p not in hard}
        aside = [*reading.aside, *dict.fromkeys(filter(None, hard.values()))]
        earlier = {p: fact for p, fact in reading.earlier.items() if p not in hard}
        easier = dataclasses.replace(reading, stated=stated, earlier=earlier, aside=aside)
        case = Case(self.context, easier, self.oracle)
        return case, self._witness(case, self._against(case.reading, case))

    def _is_singular(self, reading: Reading, refutation: Refutation) -> bool:
        """Whether the witness is a lone point at which a derivative, limit, sum or integral does not exist."""
        from symlt.numeric import balls
        from symlt.numeric.values import side_values

        analytic = any(map(ranges.is_existence, ranges.definedness(reading)))
        values = side_values(reading.goal, refutation.witness)
        fixed = [p for p in build.conjuncts(defined(reading.goal)) if not p.free]
        if any(balls.estimate(p) is False for p in fixed if p.op in ("le", "lt", "implies", "or")):
            return True  # log 0 or 0/0: a convention, or a value that the text has left behind
        if "undefined" not in (values or ("undefined",)):
            return False
        if reading.laws:  # a mean that the text writes exists
            return not self.oracle.prove(Claim(substitute(defined(reading.goal), refutation.witness)), LONG)
        is_whole_line = any(t.op == "integral" and t.args[1] is build.MINUS_INFINITY for t in subterms(reading.goal))
        if is_whole_line and reading.definitions:
            return True  # a density may be given only where it is not 0
        if not reading.goal.free and any(t.op == "derivative" for t in subterms(reading.goal)):
            return True  # the slope at a kink is a convention
        return analytic and Mender(self.context, reading, self.oracle, refutation).second_witness is None

    def _by_moments(self, readings: list[Reading]) -> list[Reading]:
        """No witness can hold a variable with a density, so a step about one is judged by its law's known moments."""
        first = readings[0]
        if not (first.laws or (OMEGA in first.goal.free and any(t.op in LAW_NAMES for t in subterms(*first.stated)))):
            return []
        try:
            plain, *_ = [self.context.read({**other.reader.choices, MOMENTS: 1}) for other in readings]
        except Unread:
            return []
        return [plain, *self.context.readings(plain)]

    def _approached(self, reading: Reading) -> Reading:
        """What is enough to prove a step, as to attain an extreme value is, may be more than the step claims."""
        weaker = NECESSARY if NECESSARY in reading.own else APPROACHED * (reading.inexact == NOT_ATTAINED)
        return self.context.read({**reading.reader.choices, weaker: 1}) if weaker else reading

    def refuted(self, readings: list[Reading]) -> bool:
        """After ⇔, a step that follows from the statement before it may still fail to imply it."""
        if not (by_law := self._by_moments(readings)) and readings[0].laws:
            return False
        readings = by_law or list(map(self._approached, readings))
        is_equivalence = self.link.both_ways and all(reading.premise for reading in readings)
        return self._refuted(readings) or (
            is_equivalence and self._refuted(list(map(Reading.as_equivalence, readings)))
        )

    def _refuted(self, readings: list[Reading]) -> bool:
        """The cheap tests come first, and the search for a fix last."""
        first, step = readings[0], self.step
        case = Case(self.context, first, self.oracle)
        if objection := Objections(case).first():
            step.notes += [objection] * (not step.notes and self.oracle.fails(first.claim()))
            return False
        case, refutation = self._case_for(first)
        if refutation is None or self._is_singular(case.reading, refutation):
            return False
        if is_within_rounding(first, self.link, refutation.witness):
            step.notes.append("it may hold within the rounding of its numbers")
            return False
        bases = [self.context.read({**first.reader.choices, key: to}) for key, to in _SPARING if key in first.own]
        bases = list(map(Reading.as_equivalence, bases)) if case.is_equivalence else bases
        cases = [(case, refutation)]
        for other in [*readings[1:], *bases]:
            rival, found = self._case_for(other) if not other.inexact else (case, None)
            if found is None and not other.inexact:
                found = self.oracle.refute_at(self._against(rival.reading, rival), refutation.witness)
            if found is None:
                step.notes.append("it fails under the usual reading, but another reading may hold")
                return False
            cases += [(rival, found)] * (len(cases) < min(len(readings), MAX_MENDED) and not Objections(rival).first())
        if not any(self._is_mistake(*pair) for pair in cases):
            said = f"'{case.hedge.words}'" if case.hedge.words else "something said in words"
            step.notes.append(f"it does not hold for all values, so it may be a condition, or rest on {said}")
        return step.verdict == "refuted"

    def _is_mistake(self, case: Case, refutation: Refutation) -> bool:
        """Record the refutation and a fix, if the evidence under this reading is enough."""
        step, mender = self.step, Mender(self.context, case.reading, self.oracle, refutation)
        evidence = Evidence(case, self._without_consequences(case.reading, refutation.claim))
        if not evidence.shows_mistake(mender):
            return False
        self._record(case.reading, evidence.better or refutation)
        step.notes += filter(None, [evidence.note])
        if (fix := mender.offer()) and fix.proof and (case.is_equation or not fix.is_trivial):
            step.fix, step.fix_result = fix.text, Result(fix.proof.claim, fix.proof)
        return True

    def refuted_throughout(self, reading: Reading, remainder: Remainder) -> bool:
        """A step "for some c" is false if it fails at every c between the ends that the text gives."""
        c, link = remainder.point, self.link
        is_placed = {*map(reading.reader.number, link.between)} == {*remainder.ends}
        goal = build.exists(c, build.conjunction([*[remainder.within] * is_placed, reading.goal]))
        stated = {p: fact for p, fact in reading.stated.items() if c not in p.free}
        whole = dataclasses.replace(reading, goal=goal, stated=stated)
        case = Case(self.context, whole, self.oracle)
        if link.caution or link.role != "claim" or case.uncertain or case.is_stale or len(link.some) > 1:
            return False
        if case.hedge.grade > Grade.QUALIFIED:
            return False
        claim = self._against(whole, case)
        shown = [p for p in reading.established if length(p) < 4 and c not in p.free]
        numbers = without_chance(Claim(goal, (*claim.assumptions, *shown)))
        gap = build.absolute(remainder.ends[0] - remainder.ends[1])
        for regime in ([], [gap <= num(1) / 2], [gap >= 4]) if c not in unknowns(*claim.assumptions) else ():
            near = self.oracle.refute(Claim(reading.goal, (*numbers.assumptions, remainder.inside, *regime)))
            pins = [build.eq(v, near.witness[v]) for v in numbers.variables if v.sort == REAL] if near else []
            point = self.oracle.refute(Claim(build.FALSE, (*claim.assumptions, *pins)), 1) if near else None
            if point and (refutation := self.oracle.refute_at(claim, point.witness)):
                self._record(whole, refutation)
                return True
        return False

    def _record(self, reading: Reading, refutation: Refutation) -> None:
        from symlt.numeric.values import side_values, witness_text

        step = self.step
        step.verdict, step.result, step.notes = "refuted", Result(refutation.claim, refutation), []
        step.witness = witness_text(refutation.witness, refutation.claim)
        facts = [*reading.put_in, *filter(None, reading.stated.values())]
        step.using = list(dict.fromkeys(map(quote, facts)))
        step.notes += list(dict.fromkeys(f"set aside: {quote(fact)}" for fact in reading.aside))
        if reading.reader.rounded:
            exact, number = reading.reader.rounded
            values = _rounded_values(self.link, substitute(exact, refutation.witness), number)
        else:
            values = side_values(reading.goal, refutation.witness)
        step.values = (values[1], values[0]) if values and self.link.sign.text in "≥>" else values
