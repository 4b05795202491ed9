"""Quizzes on a lemma: fill in the hidden side of a step, or find the step that has been made false.

An answer passes if the kernel proves the step with it, and proves it at least as strong as the hidden side, and it is
not the side that is shown over again. A planted mistake is one that the kernel has refuted.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from symlt.engine import decide
from symlt.errors import SymltError
from symlt.kernel.meaning import defined, sequent
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import KernelError
from symlt.kernel.verdict import Proof, Refutation
from symlt.lemmas.lemma import Lemma
from symlt.lemmas.step import Step
from symlt.reading import read
from symlt.result import Result
from symlt.search.logic import combine
from symlt.search.prover import BRIEF
from symlt.teaching.document import Document, Line, Phrase, Section, Written, say
from symlt.teaching.lemmas import bare_line, defined_names, statement, written
from symlt.teaching.sharpness import counterexample, failure
from symlt.teaching.tidy import alike, tidy
from symlt.terms.build import OMEGA, OUTCOME, conjuncts, eq
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, length, make, num, rebuild, substitute, subterms, var, variables

KINDS = ("fill", "mistake")
MAX_QUESTIONS, MAX_ANSWER, _LONGEST, _PLANTINGS = 20, 500, 60, 6
BLANK = var("?")
# What a step works out. An answer may not fall back on one of these that only the shown side has.
_WORKED_OUT = ("derivative", "sum", "series", "product", "integral", "limit", "expect", "maximum", "minimum")
_CHOICE = re.compile(r"\s*(\d{1,4})\s*(?::(.*))?", re.DOTALL)


def _has_square(t: Term) -> bool:
    return any(s.op == "pow" and s.args[0].op in ("add", "sub") for s in subterms(tidy(t)))


def _is_same(answer: Term, hidden: Term) -> bool:
    """Whether the kernel finds the two equal by multiplying out, and the answer defined wherever the other is."""
    try:
        return bool(combine(eq(answer, hidden))) and {*conjuncts(defined(answer))} <= {*conjuncts(defined(hidden))}
    except KernelError:
        return False


class Judgement(NamedTuple):
    passed: bool
    why: Phrase


class Gap(NamedTuple):
    """The side of one of a step's formulas that its author wrote last."""

    step: Step
    place: int
    formula: Written

    @property
    def side(self) -> int:
        return 0 if self.formula.flipped else 1

    @property
    def hidden(self) -> Term:
        return self.formula.term.args[self.side]

    @property
    def shown(self) -> Term:
        return self.formula.term.args[1 - self.side]

    def relation(self, shown: Term, hidden: Term, op: str = "") -> Term:
        return make(op or self.formula.term.op, *((shown, hidden) if self.side else (hidden, shown)))

    def full(self, t: Term) -> Term:
        return substitute(t, defined_names(self.step.lemma))

    def claim(self, goal: Term) -> Claim:
        return Claim(self.full(goal), self.step.verify_symbolic().claim.assumptions)

    def decide(self, goal: Term) -> Result:
        """The step itself is proved, so it may be used."""
        claim, proof = self.claim(goal), self.step.verify_symbolic().evidence
        assert proof is not None
        usable = proof.theorem.hypotheses.issubset(sequent(claim).hypotheses)
        return decide(claim, facts=[proof.theorem] * usable, effort=BRIEF, fallback=False)

    def read(self, answer: str) -> Term:
        lemma = self.step.lemma
        if len(answer) > MAX_ANSWER:
            raise SymltError(f"it is longer than {MAX_ANSWER} characters")
        t = read(answer, lemma.meanings | lemma.scope.folded())[0]
        if t.op in ("le", "lt", "eq") and self.shown in t.args:  # the whole step was typed
            if t.args[self.side] is self.shown and t.op != "eq":
                raise SymltError("the step's sign goes the other way")
            t = t.args[1] if t.args[0] is self.shown else t.args[0]
        if t.sort != REAL:
            raise SymltError("expected one side of the step, such as x^2/2")
        return t

    def rearranges(self, t: Term) -> bool:
        """Whether it is the shown side, once both are multiplied out."""
        try:
            return not polynomial(tidy(self.full(t) - self.full(self.shown)))
        except KernelError:  # too large to multiply out
            return False

    def restated(self, answer: Term) -> Phrase | None:
        if alike(answer, self.hidden):
            return None
        if alike(self.full(answer), self.full(self.shown)):
            return say("restates")
        allowed, banned = {*subterms(self.hidden), *subterms(self.full(self.hidden))}, {*subterms(self.shown)}
        names, kept = defined_names(self.step.lemma), {t.op for t in allowed}
        for t in subterms(answer):
            if not t.loose and t not in allowed and t in banned and (t in names or t.op in _WORKED_OUT):
                return say("leans", t)
        if any(t.op in _WORKED_OUT and t.op not in kept for t in subterms(answer)):
            return say("restates")
        if self.formula.term.op == "eq":  # a step may be pure algebra, and then its point is the square that it shows
            squared = _has_square(answer) or not _has_square(self.hidden)
            is_new = not self.rearranges(answer) or (self.rearranges(self.hidden) and squared)
            return None if is_new else say("restates")
        if self.shown in subterms(answer) and self.shown not in allowed and self.shown.args:
            return say("leans", self.shown)
        return say("restates") if self.decide(eq(self.shown, answer)).verdict == "proved" else None

    def judge(self, typed: str) -> Judgement:
        try:
            answer = self.read(typed)
        except SymltError as error:
            return Judgement(False, say("unreadable", str(error)))
        if strangers := [v for v in variables(self.full(answer)) if v not in (*self.step.claim.variables, OUTCOME)]:
            return Judgement(False, say("stranger", strangers[0]))
        if said := self.restated(answer):
            return Judgement(False, said)
        if (
            _is_same(self.full(answer), self.full(self.hidden))
            or self.decide(eq(answer, self.hidden)).verdict == "proved"
        ):
            return Judgement(True, say("right"))
        truth = self.decide(self.relation(self.shown, answer))
        if isinstance(truth.evidence, Refutation):
            return Judgement(False, say("false answer", failure(truth.evidence, self.formula.flipped)))
        if truth.verdict != "proved":
            return Judgement(False, say("not judged"))
        is_equation = self.formula.term.op == "eq"
        strength = "proved" if is_equation else self.decide(self.relation(answer, self.hidden, "le")).verdict
        key = {"proved": "right", "refuted": "too weak"}.get(strength, "not judged")
        return Judgement(key == "right", say(key))


@dataclass
class Question:
    """With `planted`, the gap holds that false side, which `refutation` refutes; without, it is blank."""

    gap: Gap
    planted: Term | None = None
    refutation: Refutation | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        return _steps(self.gap.step.lemma)

    @property
    def number(self) -> int:
        return self.steps.index(self.gap.step) + 1

    @property
    def task(self) -> Phrase:
        return say("mistake") if self.planted else say("fill", str(self.number))

    @property
    def how(self) -> Phrase:
        return say("how to correct" if self.planted else "how to fill")

    def key(self) -> Line:
        line = Line([self.gap.formula], [self.gap.step.reason] * (self.gap.step in self.gap.step.lemma.steps))
        line.lead = [say("answer mistake" if self.planted else "answer fill", str(self.number))]
        if self.refutation:
            line.why.append(say("as printed", failure(self.refutation, self.gap.formula.flipped)))
        return line

    def judge(self, answer: str) -> Judgement:
        """A side of the step. For a mistake: the step's number, and perhaps a colon and the corrected side."""
        if self.refutation is None:
            return self.gap.judge(answer)
        choice = _CHOICE.fullmatch(answer.rstrip())
        if choice is None or not 1 <= int(choice[1]) <= len(self.steps):
            return Judgement(False, self.how)
        if int(choice[1]) != self.number:
            return Judgement(False, say("sound step", choice[1]))
        if choice[2] and not (correction := self.gap.judge(choice[2])).passed:
            return Judgement(False, say("found only", correction.why))
        return Judgement(True, say("found", failure(self.refutation, self.gap.formula.flipped)))


def _steps(lemma: Lemma) -> tuple[Step, ...]:
    return lemma.steps or (lemma.conclusion,)


def _gaps(lemma: Lemma) -> list[Gap]:
    """Steps that the statement does not give away, or else any."""
    gaps = [
        Gap(step, place, formula)
        for step in _steps(lemma)
        if not step.cited
        for place, formula in enumerate(written(step, step.formulas))
        if formula.term.op in ("le", "lt", "eq") and length(formula.term) <= _LONGEST and not formula.shorthand
    ]
    stated = conjuncts(lemma.conclusion.written.goal)
    telling = [gap for gap in gaps if gap.formula.term not in stated and gap.hidden is not num(0)]
    return telling or gaps


def _slips(t: Term) -> Iterator[Term]:
    """The term with one of the slips that people make: a constant, a sign, a lost square."""
    if t.op == "num":
        yield from (num(t.value * 2), num(t.value / 2 if t.value.q > 1 or t.value > 2 else t.value + 1))
    elif t.op in ("add", "sub"):
        yield make("sub" if t.op == "add" else "add", *t.args)
    elif t.op == "neg" or (t.op == "pow" and t.args[1] is num(2)):
        yield t.args[0]
    for n, arg in enumerate(t.args):
        for slip in _slips(arg) if t.op not in ("derivative", "ite") else ():
            yield rebuild(t, [*t.args[:n], slip, *t.args[n + 1 :]])


def _planted(gap: Gap, random: Random) -> Question | None:
    slips = [slip for slip in dict.fromkeys(_slips(gap.hidden)) if slip is not gap.hidden and slip.sort == REAL]
    random.shuffle(slips)
    for slip in [*slips[:_PLANTINGS], *map(tidy, (gap.hidden / 2, 2 * gap.hidden, gap.hidden + 1, gap.hidden - 1))]:
        claim = gap.claim(gap.relation(gap.shown, slip))
        if refutation := counterexample(claim):
            return Question(gap, slip, refutation)
        if OMEGA in claim.variables and slip not in slips[:2]:  # each try is dear
            break
    return None


def questions(lemma: Lemma, *, seed: int = 0, count: int = 2, kind: str | None = None) -> list[Question]:
    """At most `count` questions, which the seed picks. All are on one copy of the proof, with at most one mistake."""
    if type(count) is not int or not 1 <= count <= MAX_QUESTIONS or type(seed) is not int:
        raise SymltError(f"a quiz has a whole number for its seed, and from 1 to {MAX_QUESTIONS} questions")
    if kind not in (None, *KINDS):
        raise SymltError(f"the kind of question must be {' or '.join(KINDS)}")
    if lemma.shipped or any(not isinstance(step.verify_symbolic().evidence, Proof) for step in _steps(lemma)):
        raise SymltError(f"{lemma.name} cannot be a quiz: symlt's kernel has not proved every step")
    random, gaps = Random(seed), _gaps(lemma)
    random.shuffle(gaps)
    gaps = list({gap.step: gap for gap in gaps}.values())
    wants_mistake = kind == "mistake" or (kind is None and count > 1 and len(gaps) > 1)
    mistakes = list(islice(filter(None, (_planted(gap, random) for gap in gaps[::-1])), wants_mistake))
    blanks = [Question(gap) for gap in gaps if kind != "mistake" and all(gap is not q.gap for q in mistakes)]
    found = sorted(blanks[: count - len(mistakes)], key=lambda question: question.number) + mistakes
    if not found:
        raise SymltError(f"{lemma.name} has no equation or inequality that would make such a question")
    return found


def sheet(lemma: Lemma, asked: list[Question], *, worksheet: bool = False) -> Document:
    """The proof, without the reasons that would give answers away. A worksheet adds the questions, and a key."""
    lines = {step: bare_line(step) for step in _steps(lemma)}
    for question in asked:
        gap, line = question.gap, lines[question.gap.step]
        changed = gap.formula._replace(term=gap.relation(gap.shown, question.planted or BLANK))
        line.formulas = [changed if n == gap.place else formula for n, formula in enumerate(line.formulas)]
    sections = [
        Section(say("statement"), statement(lemma)[: None if lemma.steps else -1]),
        Section(say("proof"), [*lines.values()], numbered=True),
    ]
    if worksheet:
        sections.append(Section(say("questions"), [Line(why=[question.task]) for question in asked], numbered=True))
        sections.append(Section(say("key"), [question.key() for question in asked], numbered=True, new_page=True))
    return Document(say("quiz", lemma.title), [section for section in sections if section.lines])
