"""Fixes: the edits of a false step that the kernel proves."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain, islice, tee
from typing import NamedTuple

from symlt.drafts.checking import ranges
from symlt.drafts.checking.caution import sides
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.missing import is_rearranged
from symlt.drafts.checking.oracle import BRIEF, LONG, ROUTINE, USUAL, Oracle
from symlt.drafts.checking.patience import LEVELS
from symlt.drafts.checking.quoting import Edit, written
from symlt.drafts.checking.reading import Reading, unknowns, without_chance
from symlt.drafts.checking.recomputing import coefficients, constant_terms, factors, numbers
from symlt.drafts.checking.slips import Slips
from symlt.drafts.context.facts import head
from symlt.drafts.files.pieces import Formula
from symlt.drafts.files.tokens import expanded
from symlt.drafts.formulas.definitions import AS_HYPOTHESES, RULES
from symlt.drafts.formulas.nodes import Row, calls, show, span, walk
from symlt.drafts.formulas.reader import NECESSARY, applied
from symlt.drafts.formulas.relations import MARGIN
from symlt.drafts.formulas.statements import Chain, statements
from symlt.drafts.formulas.syntax import parse
from symlt.errors import SymltError
from symlt.kernel.verdict import Proof, Refutation
from symlt.terms import build
from symlt.terms.build import OMEGA
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, substitute, subterms, variables

MAX_EDITS, MAX_BLIND, MAX_PROOFS, MAX_TESTS, MAX_RANKED = 600, 40, 8, 3, 4
_LOOSE = ("scale", "term", "relation")  # edits that may well mend a step by chance
_SPACING = re.compile(r"[\s{}]|\\[,;!]|\\left|\\right")
_CLUMSY = re.compile(  # such as 2·(a/b) for 2a/b, 2/2 and a/1
    r"(?<![\w^_])2\s*\\frac|\\frac\{1\}\{\d+\}\s*\\(frac|cdot)|\\frac\{?(\d)\}?\{?\2(?!\d)|\}(1|\{1\})(?![\w.])|"
    r"\\frac\{\\frac"
)
MAX_DEAR = 2  # searches that fail only after much work; the rest are then short


class Fix(NamedTuple):
    """The whole step as corrected, the edit of the source that gives it, and its proof."""

    text: str
    edit: Edit
    proof: Proof | None  # without one, the edit only holds numerically: it shows a slip, but is not offered
    is_trivial: bool  # the sides have become the same
    claim: Claim
    slackness: Claim | None  # of an inequality: that its sides nowhere nearly meet where the step failed


def reparsed(parts: list[str], formula: Formula) -> Chain:
    """An edited relation, with the macros of its formula."""
    found = statements(parse(expanded(" ".join(parts), formula.macros)))
    if len(found) != 1 or not isinstance(found[0], Chain) or len(found[0].signs) != 1:
        raise SymltError("not one relation")
    return found[0]


def _idle_signs(reading: Reading) -> set[Term]:
    """The customary signs of letters that the step puts between bars, and so takes to have either sign."""
    barred = {applied(t.args[0])[0] for t in subterms(reading.goal) if t.op == "abs"}
    return {p for p in ranges.customary(reading) if unknowns(p) <= barred}


def _sharp_first(fixes: Iterable[Fix], oracle: Oracle) -> Iterator[Fix]:
    slack = []
    for fix in fixes:
        if fix.slackness and oracle.fails(fix.slackness):
            yield fix
        else:
            slack.append(fix)
    yield from slack


class Mender:
    def __init__(self, context: Context, reading: Reading, oracle: Oracle, refutation: Refutation) -> None:
        self.context, self.reading, self.oracle, self.refutation = context, reading, oracle, refutation
        unproved = reading.earlier.keys() - {*reading.established, *reading.stated}
        # The false step with its ranges. No fix may rest on a step that is not proved.
        unproved |= _idle_signs(reading)
        self.claim = Claim(reading.goal, tuple(p for p in refutation.claim.assumptions if p not in unproved))
        self.link = context.link
        self.source = self.link.statement.formula.source.text
        self._has_next = self.link.at + 1 < len(self.link.statement.chain.signs)
        self.chosen: Fix | None = None
        self._edited: dict[Edit, tuple[Chain, Term] | None] = {}

    def _read(self, step: Chain | None, is_whole: bool) -> Reading:
        """As the false step was read; unless `is_whole`, without the hypotheses."""
        is_equivalence = self.link.premise is not None and self.reading.premise is None
        like = None if is_whole or is_equivalence else self.reading
        choices = {key: to for key, to in self.reading.reader.choices.items() if key != NECESSARY or not is_whole}
        reading = self.context.read(choices, step=step, like=like)
        return reading.as_equivalence() if is_equivalence else reading

    def _chain(self, parts: list[str]) -> Chain:
        return reparsed(parts, self.link.statement.formula)

    @cached_property
    def second_witness(self) -> Refutation | None:
        """One with other values throughout, and larger counts, at which few wrong edits hold by chance."""
        claim, witness = without_chance(self.claim), self.refutation.witness
        letters = [v for v in variables(*witness) if v.sort == REAL and v in claim.goal.free - {MARGIN}]
        apart = [v >= 3 if v.integer else build.ne(v, witness[v]) for v in letters]
        apart += [build.ne(v, value) for v in letters if not v.integer for value in (0, 1)]
        other = Claim(claim.goal, (*claim.assumptions, *apart))
        return self.oracle.refute(other, deep=ranges.is_analytic(claim.goal) or not self.reading.reader.arrays)

    def _at(self, goal: Term, witness: dict[Term, Term]) -> int:
        """0 if the goal is false at the witness, 1 if it is true, 2 if that cannot be seen."""

        def look(_: float) -> int:
            from symlt.numeric import balls

            value = balls.estimate(there)
            return 2 if not isinstance(value, bool) else int(value)

        there = substitute(goal, witness)
        seen = 2 if there.free else self.oracle.number("at", Claim(there), look)
        needs_proof = MARGIN in witness or bool(self.reading.laws) or NECESSARY in self.reading.own
        if seen != 2 or there.free or not needs_proof:
            return seen
        return int(self.oracle.prove(Claim(there), BRIEF if MARGIN in witness else USUAL) is not None)

    def may_hold_at_witnesses(self, goal: Term) -> bool:
        return all(self._at(goal, one.witness) for one in (self.refutation, self.second_witness) if one)

    def _is_by_signs(self, claim: Claim, edit: Edit) -> bool:
        """Whether an inequality holds only as the edit has put 0 or 1 between its sides, or two chances are both 0."""
        goal = claim.goal
        if goal.op == "eq" and all(OMEGA in side.free for side in goal.args):
            return self.oracle.holds(Claim(build.eq(goal.args[0], 0), claim.assumptions))
        if goal.op == "forall" and self.link.sign.text != "=":
            return edit.kind == "sign" and (edit.start, edit.end) in map(span, self.link.chain.sides)
        if goal.op not in ("le", "lt") or any(side.op == "num" for side in self.claim.goal.args):
            return False
        if edit.kind == "direction" and any(side.op == "expect" for side in goal.args):
            return False
        low, high = goal.args
        between = [[Claim(p, claim.assumptions) for p in (low <= bound, high >= bound)] for bound in (0, 1)]
        fails = self.oracle.fails if OMEGA in goal.free else self.oracle.fails_somewhere  # a hunt among laws is slow
        return edit.kind == "term" or any(
            all(map(self.oracle.holds, pair)) and not any(map(fails, pair)) for pair in between
        )

    def _slackness(self, mended: Claim, edit: Edit) -> Claim | None:
        """That nowhere are the mended sides within a quarter of each other, and of the amount that was wrong."""
        if edit.kind in ("direction", "strictness"):
            return Claim(build.FALSE, ())
        if not {self.claim.goal.op, mended.goal.op} <= {"le", "lt"}:
            return None
        (a, b), (low, high) = self.claim.goal.args, mended.goal.args
        gap = 4 * (high - low)
        is_of_sign = edit.kind == "sign" and build.ZERO in (low, high)  # then the gap is all that there is of a side
        is_slack = (gap - (a - b) if is_of_sign else make("max", gap - (a - b), gap - build.absolute(high))) >= 0
        domain = ranges.domain(dataclasses.replace(self.reading, goal=mended.goal))
        return Claim(is_slack, (*mended.assumptions, *domain))

    def _beside(self) -> Row:
        """The sides before and after the step in its chain, and the definitions that it uses."""
        whole, at, source = self.link.statement.chain, self.link.at, self.link.statement.formula.source
        origins = [fact.origin for fact in self.reading.definitions if fact.origin.formula.source is source]
        rows = [*whole.sides[max(at - 1, 0) : at], *whole.sides[at + 2 : at + 3], *(s.chain.row for s in origins)]
        return tuple(chain(*rows))

    @cached_property
    def _edits(self) -> list[Edit]:
        """A left side stays as it is if the step before, in the same chain, has shown it to be right."""
        before = [verdict for k, verdict in self.context.verdicts.items() if k.statement is self.link.statement]
        first = self.link.sign.start if before and before[-1] in ("proved", "conditional") else 0
        slips = Slips(self.link.chain, self.source, self._beside())
        right, left = (slips.of_side(side) for side in self.link.chain.sides[::-1])  # what is new is more often wrong
        weakenings = slips.weakenings() if unknowns(self.reading.goal) else ()
        finders = numbers, factors, constant_terms
        number, factor, constant = (find(slips, self.reading, self.refutation.witness) for find in finders)
        solved = coefficients(slips, self.reading, self.refutation.witness, self._goal_after)
        edits = chain(number, slips.of_sign("strictness"), right, factor, constant, solved, left, weakenings)
        clumsy = len(_CLUMSY.findall(" ".join(written(self.link.chain, self.source))))

        def rank(edit: Edit) -> tuple[bool, bool]:
            is_clumsy = len(_CLUMSY.findall(" ".join(written(self.link.chain, self.source, edit)))) > clumsy
            return edit.kind in _LOOSE, is_clumsy

        return sorted(islice((edit for edit in edits if edit.start >= first), 2 * MAX_EDITS), key=rank)[:MAX_EDITS]

    def _bare_functions(self, step: Chain) -> int:
        """How often it has the letter of a defined function with no argument."""
        names = {d.name for d in self.context.scope.definitions.values() if d.parameters}
        return sum(node.text in names for node in walk(step.row)) - sum(f.text in names for f, _ in calls(step.row))

    def _after(self, edit: Edit) -> tuple[Chain, Term] | None:
        if edit not in self._edited:
            self._edited[edit] = self._read_after(edit)
        return self._edited[edit]

    def _read_after(self, edit: Edit) -> tuple[Chain, Term] | None:
        """The edited step and its goal, if it is read exactly and has no new quantity."""
        try:
            mended = self._chain(written(self.link.chain, self.source, edit))
            reading = self._read(mended, is_whole=False)
        except SymltError:
            return None
        if reading.inexact or not unknowns(reading.goal) <= unknowns(*self.reading.stated, self.reading.goal):
            return None
        return None if self._bare_functions(mended) > self._bare_functions(self.link.chain) else (mended, reading.goal)

    def _goal_after(self, edit: Edit) -> Term | None:
        return found[1] if (found := self._after(edit)) else None

    def _goals(self, edits: list[Edit]) -> Iterator[tuple[Edit, Chain]]:
        """The edits that hold at the witnesses. Those that cannot be worked out there come last."""
        seen, blind = {self.reading.goal}, []
        for edit in edits:
            if (found := self._after(edit)) is None or found[1] in seen:
                continue
            mended, goal = found
            seen.add(goal)
            outcome = self._at(goal, self.refutation.witness)
            if outcome and not (self.second_witness and self._at(goal, self.second_witness.witness) == 0):
                if outcome == 1:
                    yield edit, mended
                else:
                    blind.append((edit, mended))
        if blind and self._at(self.reading.goal, self.refutation.witness) == 2:
            yield from blind[:MAX_BLIND]

    def _is_trivial(self, mended: Chain, reading: Reading) -> bool:
        """To put a meaning in for a symbol is a step, although the sides are then the same term."""
        (left, right), goal = mended.sides, reading.goal
        if show(left) == show(right) or goal is reading.premise:
            return True
        named = {fact.origin.chain.sides[0][0].text for fact in reading.definitions if fact.origin.chain.sides[0]}
        put, kept = ({show((n._replace(sup=()),)) for n in walk(side) if n.text in named} for side in mended.sides)
        is_substitution = put != kept and not any(map(head, mended.sides))
        is_substitution |= (
            bool(reading.laws) or len({bool({"Var", "Cov"} & {n.text for n in walk(s)}) for s in mended.sides}) > 1
        )
        is_substitution |= [show(node.sup) for node in walk(mended.row)].count("c") == 1  # a complement
        is_substitution |= NECESSARY in reading.own  # that a limit exists
        low, high = sides(goal)
        return low is not goal and is_rearranged(low, high) and not is_substitution

    def _survivors(self, edits: list[Edit]) -> Iterator[Fix]:
        """The edits that a quick look does not show to fail."""
        aside = self._read(None, is_whole=True).stated.keys() - self.reading.stated.keys()
        for edit, mended in self._goals(edits):
            try:
                reading = self._read(mended, is_whole=True)
            except SymltError:
                continue
            goal, extra = reading.goal, (p for p in self.claim.assumptions if p not in self.reading.stated)
            claim = without_chance(Claim(goal, tuple(p for p in reading.claim(*extra).assumptions if p not in aside)))
            fails = self.oracle.fails(claim) or (reading.reader.arrays and self.oracle.refute(claim))  # at 2×2
            if not fails and (not self._is_by_signs(claim, edit) or self._mends_next(edit)):
                text = " ".join(written(self.link.chain, self.source, edit))
                yield Fix(text, edit, None, self._is_trivial(mended, reading), claim, self._slackness(claim, edit))

    def _fixes(self, edits: list[Edit]) -> Iterator[Fix]:
        survivors = islice(self._survivors(edits), MAX_PROOFS)
        return self._confirmed(survivors if self.link.sign.text in "=≈" else _sharp_first(survivors, self.oracle))

    def _confirmed(self, survivors: Iterable[Fix]) -> Iterator[Fix]:
        """Those that a short search proves; failing any, the first that a deep hunt leaves standing."""
        unproved, found, dear = [], False, 0
        for fix in survivors:
            effort = USUAL if dear < MAX_DEAR else ROUTINE
            if (proof := self.oracle.prove(fix.claim, effort)) is None:
                unproved.append(fix)
                dear += self.oracle.was_dear(fix.claim, effort)
            elif self.oracle.admits(fix.claim.assumptions):
                found |= not fix.is_trivial
                yield fix._replace(proof=proof)
        if found or (self.reading.reader.arrays and self.link.sign.text == "="):  # hunts miss much among matrices
            return
        likely = [f for f in unproved if self._at(f.claim.goal, self.refutation.witness) == 1][:MAX_TESTS]
        likely = [f for f in likely if self._is_seen_to_hold(f.claim)]
        tested = (fix for fix in likely if not self.oracle.refute(fix.claim, deep=True))
        yield from islice(tested, 1)

    def _is_seen_to_hold(self, claim: Claim) -> bool:
        """Hypotheses that are hard to meet may be met only where all is 0, and there any edit holds."""
        general = [p for p in claim.assumptions if p.op == "forall"]
        is_plain = OMEGA in claim.goal.free or not any(t.op == "eq" for t in subterms(*general))
        return is_plain or self.oracle.holds_typically(claim)

    def _mends_next(self, edit: Edit) -> bool:
        return self._has_next and self._lets_next_hold(edit) and not self._lets_next_hold(None)

    def _lets_next_hold(self, edit: Edit | None) -> bool:
        """Whether the next step of the chain seems to hold from the corrected right side."""
        whole, at = self.link.statement.chain, self.link.at
        right, following = written(self.link.chain, self.source, edit)[2], written(whole.link(at + 1), self.source)
        with suppress(SymltError):
            reading = self.context.read(self.reading.reader.choices, step=self._chain([right, *following[1:]]))
            return not self.oracle.fails(reading.claim(*ranges.customary(reading), *ranges.domain(reading)))
        return False

    def has_like_sides(self) -> bool:
        """Whether one edit makes the sides the same. Then the step says f(a) = f(b), as a symmetry does."""
        mended = (written(self.link.chain, self.source, edit) for edit in self._edits)
        return any(_SPACING.sub("", left) == _SPACING.sub("", right) for left, _, right in mended)

    def _ranked(self, edits: list[Edit]) -> Iterator[Fix]:
        """The first few fixes. Which edits they are is kept between runs; each is then read and proved again."""
        whole, every = self.link.statement.chain, self._fixes(edits)

        def place_of(number: int) -> int:
            nonlocal every
            every, found = tee(every)
            return edits.index(fix.edit) + 1 if (fix := next(islice(found, number, None), None)) else 0

        for number in range(MAX_RANKED):
            question = repr((number, len(edits), self.source[slice(*span(whole.row))], self.link.at))
            place = self.oracle.remembered(question, self.claim, partial(place_of, number))
            if not 0 < place <= len(edits):
                return
            yield from self._fixes(edits[place - 1 : place])

    def best(self, is_telling: Callable[[Fix], bool] = bool, may_tell: Callable[[str], bool] = bool) -> Fix | None:
        """The first telling fix that says something and lets the next step hold. It is then the one to offer."""
        found = []
        for fix in filter(is_telling, self._ranked([edit for edit in self._edits if may_tell(edit.kind)])):
            found.append(fix)
            if fix.proof and not fix.is_trivial and (not self._has_next or self._lets_next_hold(fix.edit)):
                found = [fix]
                break
        self.chosen = min(found, key=lambda fix: (fix.is_trivial, not fix.proof), default=None)
        return self.chosen

    def best_for_both(self) -> Fix | None:
        """A proved fix that mends the next step of the chain too, which words could hardly excuse as well."""
        if not self._has_next or self._lets_next_hold(None):
            return None
        return self.best(lambda fix: bool(fix.proof) and not fix.is_trivial and self._lets_next_hold(fix.edit))

    def choose(self, kind: str, is_telling: Callable[[Fix], bool]) -> Fix | None:
        """A fix of one kind, which is then the one to offer."""
        survivors = self._survivors([edit for edit in self._edits if edit.kind == kind])
        self.chosen = next(self._confirmed(filter(is_telling, survivors)), None)
        return self.chosen

    def _in_general(self, fix: Fix) -> Fix | None:
        """One that mends an instance, if it is proved for every value."""
        with suppress(SymltError):
            mended = self._chain(written(self.link.chain, self.source, fix.edit))
            reading = self.context.read({RULES: AS_HYPOTHESES}, step=mended)
            claim = reading.claim(*ranges.customary(reading))
            proof = None if reading.inexact else self.oracle.prove(claim, LONG)
            if proof and self.oracle.admits(reading.without_rules(proof.used)):
                return fix._replace(proof=proof, claim=claim)
        return None

    def offer(self) -> Fix | None:
        """The best fix, with a longer search for its proof if it has none."""
        if self.reading.reader.pinned:
            return next(filter(None, map(self._in_general, self._ranked(self._edits))), None)
        fix = self.chosen or self.best()
        if fix is None or fix.proof:
            return fix
        proof = self.oracle.prove(fix.claim, max(LONG, LEVELS[self.link.haste].first))
        return fix._replace(proof=proof) if proof and self.oracle.admits(fix.claim.assumptions) else fix
