"""Fixes: the edits of a false step that the kernel proves."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from flint import arb, fmpq

from symlt.drafts.checking import ranges
from symlt.drafts.checking.missing import is_rearranged
from symlt.drafts.checking.oracle import LONG, ROUTINE, USUAL, Oracle
from symlt.drafts.checking.reading import Context, Reading, unknowns
from symlt.drafts.checking.slips import Edit, Slips, span
from symlt.drafts.context.facts import head
from symlt.drafts.files.tokens import expanded
from symlt.drafts.formulas.nodes import Row, show, symbols
from symlt.drafts.formulas.rounding import printed
from symlt.drafts.formulas.statements import Chain, statements
from symlt.drafts.formulas.syntax import parse
from symlt.errors import SymltError
from symlt.kernel.verdict import Proof, Refutation
from symlt.terms import build
from symlt.terms.build import OMEGA, OUTCOME
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, substitute, variables

MAX_EDITS, MAX_BLIND, MAX_PROOFS, MAX_TESTS = 600, 40, 8, 3
_LOOSE = ("scale", "term", "relation")  # edits that may well mend a step by chance
_SPACING = re.compile(r"[\s{}]|\\[,;!]|\\left|\\right")
MAX_DEAR = 2  # searches that fail only after much work; the rest are then short


class Fix(NamedTuple):
    """The whole step as corrected, the edit of the source that gives it, and its proof."""

    text: str
    edit: Edit
    proof: Proof | None  # without one, the edit only holds numerically: it shows a slip, but is not offered
    is_trivial: bool  # the sides have become the same
    is_sharp: bool  # of an inequality: the sides nearly meet at a point where the step failed
    claim: Claim


def tidy(source: str) -> str:
    """Source text on one line, without alignment marks, labels and comments."""
    source = re.sub(r"(?<!\\)%[^\n]*\n|\\(label|tag)\{[^}]*\}|\\nonumber|\\notag", " ", source)
    return " ".join((source if "\\begin" in source else re.sub(r"\\\\(\[\w+\])?|(?<!\\)&", " ", source)).split())


def written(step: Chain, source: str, edit: Edit | None = None) -> list[str]:
    """The left side, the sign and the right side, as the author typed them."""
    parts = []
    for row in (step.sides[0], (step.signs[0],), step.sides[1]):
        start, end = span(row) if row else (0, 0)
        is_here = edit and start <= edit.start and edit.end <= end
        parts.append(
            tidy(
                source[start : edit.start] + edit.text + source[edit.end : end]
                if edit and is_here
                else source[start:end]
            )
        )
    return parts


def estimate(t: Term) -> fmpq | None:
    from symlt.numeric import balls

    value = None if unknowns(t) else balls.estimate(t, balls.FINE)
    if value is None or isinstance(value, bool) or not value.is_finite() or abs(value) > 1e100:
        return None
    mantissa, exponent = value.mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(max(exponent, -5000))


def without_chance(claim: Claim) -> Claim:
    """A claim about numbers alone keeps only the hypotheses about numbers."""
    chance = (OMEGA, OUTCOME)
    if not claim.goal.free.isdisjoint(chance):
        return claim
    return Claim(claim.goal, tuple(p for p in claim.assumptions if p.free.isdisjoint(chance)))


def _fraction(value: fmpq) -> fmpq | None:
    from symlt.numeric.exact import rational

    with suppress(ZeroDivisionError):
        return rational(arb(value), 1e-13, 40)
    return None


def _typeset(number: fmpq) -> str:
    return "-" * (number < 0) + (f"\\frac{{{abs(number.p)}}}{{{number.q}}}" if number.q > 1 else str(abs(number)))


def _sharp_first(fixes: Iterable[Fix]) -> Iterator[Fix]:
    slack = []
    for fix in fixes:
        if fix.is_sharp:
            yield fix
        else:
            slack.append(fix)
    yield from slack


class Mender:
    def __init__(self, context: Context, reading: Reading, oracle: Oracle, refutation: Refutation) -> None:
        self.context, self.reading, self.oracle, self.refutation = context, reading, oracle, refutation
        unproved = reading.earlier.keys() - {*reading.established, *reading.stated}
        # The false step with its ranges. No fix may rest on a step that is not proved.
        self.claim = Claim(reading.goal, tuple(p for p in refutation.claim.assumptions if p not in unproved))
        self.link = context.link
        self.source = self.link.statement.formula.source.text
        self.chosen: Fix | None = None

    def _chain(self, parts: list[str]) -> Chain:
        found = statements(parse(expanded(" ".join(parts), self.link.statement.formula.macros)))
        if len(found) != 1 or not isinstance(found[0], Chain) or len(found[0].signs) != 1:
            raise SymltError("not one relation")
        return found[0]

    def _numbers(self) -> Iterator[Edit]:
        """The printed number, worked out again to as many digits."""
        goal, step = self.reading.goal, self.link.chain
        if self.reading.reader.rounded:
            exact = self.reading.reader.rounded[0]
        elif goal.op == "eq":
            exact = goal.args[goal.args[0].op == "num" and not printed(step.sides[1])]
        else:
            return
        row: Row = next(
            (
                side
                for side in step.sides[::-1]
                if printed(side) or re.fullmatch(r"-?frac\(\d+, \d+\)|\d+/\d+", show(side))
            ),
            (),
        )
        value = estimate(substitute(exact, self.refutation.witness))
        if not row or value is None:
            return
        old = re.sub(r"(?<=\d)(\{,\}|\\,|,)(?=\d{3})", "", self.source[slice(*span(row))])
        if (number := printed(row)) and (digits := re.match(r"[-+]?\s*[\d.]+", old)):
            places = len(digits[0].partition(".")[2])
            scaled = value / number.unit / 10**places
            is_rounded = bool(self.reading.reader.rounded)
            extras = (
                [
                    n
                    for n in range(12)
                    if abs(scaled) * 10 ** (places + n) >= 10
                    or not scaled
                    or abs(scaled * 10 ** (places + n) - (scaled * 10 ** (places + n)).round()) < fmpq(1, 10**9)
                ][:1]
                if is_rounded
                else [0]
            )
            for extra in extras:
                whole = int((abs(scaled) * 10 ** (places + extra) + fmpq(1, 2)).floor())
                shown = str(whole).rjust(places + extra + 1, "0")
                shown = f"{shown[: -(places + extra)]}.{shown[-(places + extra) :]}" if places + extra else shown
                yield Edit("number", *span(row), "-" * (value < 0) + shown + old[digits.end() :])
        if (fraction := _fraction(value)) is not None and fraction.q > 1:
            yield Edit("number", *span(row), _typeset(fraction))

    @cached_property
    def second_witness(self) -> Refutation | None:
        """One with other values throughout, and larger counts, at which few wrong edits hold by chance."""
        claim, witness = without_chance(self.claim), self.refutation.witness
        numbers = [v for v in variables(*witness) if v.sort == REAL and v in claim.goal.free]
        apart = [v >= 3 if v.integer else build.ne(v, witness[v]) for v in numbers]
        apart += [build.ne(v, value) for v in numbers if not v.integer for value in (0, 1)]
        other = Claim(claim.goal, (*claim.assumptions, *apart))
        return self.oracle.refute(other, deep=ranges.is_analytic(claim.goal) or not self.reading.reader.arrays)

    def _at(self, goal: Term, witness: dict[Term, Term]) -> int:
        """0 if the goal is false at the witness, 1 if it is true, 2 if that cannot be seen."""

        def look(_: float) -> int:
            from symlt.numeric import balls

            value = balls.estimate(there)
            return 2 if not isinstance(value, bool) else int(value)

        there = substitute(goal, witness)
        return 2 if there.free else self.oracle.number("at", Claim(there), look)

    def _is_by_signs(self, claim: Claim, edit: Edit) -> bool:
        """Whether an inequality holds only because the edit has put 0 or 1 between its sides."""
        goal = claim.goal
        if goal.op == "forall" and self.link.sign.text != "=":
            return edit.kind == "sign" and (edit.start, edit.end) in map(span, self.link.chain.sides)
        if goal.op not in ("le", "lt") or any(side.op == "num" for side in self.claim.goal.args):
            return False
        between = [(goal.args[0] <= bound, goal.args[1] >= bound) for bound in (0, 1)]
        return edit.kind == "term" or any(
            not any(self.oracle.fails(Claim(p, claim.assumptions)) for p in pair) for pair in between
        )

    def _is_sharp(self, mended: Claim) -> bool:
        """Whether somewhere the mended sides are within a quarter of each other, and of the amount that was wrong."""
        if not {self.claim.goal.op, mended.goal.op} <= {"le", "lt"}:
            return False
        (a, b), (low, high) = self.claim.goal.args, mended.goal.args
        gap = 4 * (high - low)
        is_slack = make("max", gap - (a - b), gap - build.absolute(high)) >= 0
        domain = ranges.domain(dataclasses.replace(self.reading, goal=mended.goal))
        return self.oracle.fails(Claim(is_slack, (*mended.assumptions, *domain)))

    def _factors(self) -> Iterator[Edit]:
        """The ratio of an equation's sides at the witness, if it is a plain fraction."""
        goal, right = self.reading.goal, self.link.chain.sides[1]
        if goal.op == "eq" and unknowns(goal) and not self.reading.reader.rounded:
            a, b = (estimate(substitute(side, self.refutation.witness)) for side in goal.args)
            if a and b and (ratio := _fraction(a / b)) is not None and ratio.height_bits() < 7:
                yield Slips(self.link.chain, self.source).scaled(right, _typeset(ratio))

    @cached_property
    def _edits(self) -> list[Edit]:
        """A left side stays as it is if the step before, in the same chain, has shown it to be right."""
        before = [verdict for k, verdict in self.context.verdicts.items() if k.statement is self.link.statement]
        first = self.link.sign.start if before and before[-1] in ("proved", "conditional") else 0
        slips = Slips(self.link.chain, self.source)
        right, left = (slips.of_side(side) for side in self.link.chain.sides[::-1])  # what is new is more often wrong
        weakenings = slips.weakenings() if unknowns(self.reading.goal) else ()
        edits = chain(self._numbers(), slips.of_sign("strictness"), right, self._factors(), left, weakenings)
        ranked = sorted((edit for edit in edits if edit.start >= first), key=lambda edit: edit.kind in _LOOSE)
        return ranked[:MAX_EDITS]

    def _goals(self, edits: list[Edit]) -> Iterator[tuple[Edit, Chain]]:
        """The edits that hold at the witnesses. Those that cannot be worked out there come last."""
        seen, blind = {self.reading.goal}, []
        known = unknowns(*self.reading.stated, self.reading.goal)
        for edit in edits:
            try:
                mended = self._chain(written(self.link.chain, self.source, edit))
                reading = self.context.read(self.reading.reader.choices, step=mended, like=self.reading)
            except SymltError:
                continue
            if reading.goal in seen or reading.inexact or not unknowns(reading.goal) <= known:
                continue
            seen.add(reading.goal)
            outcome = self._at(reading.goal, self.refutation.witness)
            if outcome and not (self.second_witness and self._at(reading.goal, self.second_witness.witness) == 0):
                if outcome == 1:
                    yield edit, mended
                else:
                    blind.append((edit, mended))
        if blind and self._at(self.reading.goal, self.refutation.witness) == 2:
            yield from blind[:MAX_BLIND]

    def _is_trivial(self, mended: Chain, reading: Reading) -> bool:
        """To put a definition in for its letter is a step, although the sides are then the same term."""
        (left, right), goal = mended.sides, reading.goal
        if show(left) == show(right) or goal is reading.premise:
            return True
        named = {fact.origin.chain.sides[0][0].text for fact in reading.definitions if fact.origin.chain.sides[0]}
        is_substitution = named & (symbols(left) ^ symbols(right)) and not any(map(head, mended.sides))
        return goal.op in ("le", "eq") and is_rearranged(*goal.args) and not is_substitution

    def _survivors(self, edits: list[Edit]) -> Iterator[Fix]:
        """The edits that a quick look does not show to fail."""
        choices = self.reading.reader.choices
        aside = self.context.read(choices).stated.keys() - self.reading.stated.keys()
        for edit, mended in self._goals(edits):
            try:
                reading = self.context.read(choices, step=mended)
            except SymltError:
                continue
            goal, extra = reading.goal, (p for p in self.claim.assumptions if p not in self.reading.stated)
            claim = without_chance(Claim(goal, tuple(p for p in reading.claim(*extra).assumptions if p not in aside)))
            if not self.oracle.fails(claim) and not self._is_by_signs(claim, edit):
                is_trivial = self._is_trivial(mended, reading)
                is_sharp = edit.kind in ("direction", "strictness") or self._is_sharp(claim)
                text = " ".join(written(self.link.chain, self.source, edit))
                yield Fix(text, edit, None, is_trivial, is_sharp, claim)

    def _fixes(self, edits: list[Edit]) -> Iterator[Fix]:
        survivors = islice(self._survivors(edits), MAX_PROOFS)
        return self._confirmed(survivors if self.link.sign.text in "=≈" else _sharp_first(survivors))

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
        likely = [f for f in unproved if not found and self._at(f.claim.goal, self.refutation.witness) == 1][:MAX_TESTS]
        tested = (fix for fix in likely if not self.oracle.refute(fix.claim, deep=True))
        yield from islice(tested, 1)

    def _agrees_with_next(self, fix: Fix) -> bool:
        """Whether the next step of the chain seems to hold from the corrected right side."""
        whole, at = self.link.statement.chain, self.link.at
        right, following = written(self.link.chain, self.source, fix.edit)[2], written(whole.link(at + 1), self.source)
        with suppress(SymltError):
            reading = self.context.read(self.reading.reader.choices, step=self._chain([right, *following[1:]]))
            return not self.oracle.fails(reading.claim(*ranges.customary(reading), *ranges.domain(reading)))
        return False

    def has_like_sides(self) -> bool:
        """Whether one edit makes the sides the same. Then the step says f(a) = f(b), as a symmetry does."""
        mended = (written(self.link.chain, self.source, edit) for edit in self._edits)
        return any(_SPACING.sub("", left) == _SPACING.sub("", right) for left, _, right in mended)

    @cached_property
    def best(self) -> Fix | None:
        """Which edit is best is kept between runs; it is then read and proved again."""
        edits, whole = self._edits, self.link.statement.chain
        question = repr((len(edits), self.source[slice(*span(whole.row))], self.link.at))
        place = self.oracle.remembered(
            question, self.claim, lambda: edits.index(fix.edit) + 1 if (fix := self._best()) else 0
        )
        return next(self._fixes(edits[place - 1 : place]), None) if 0 < place <= len(edits) else None

    def _best(self) -> Fix | None:
        """The first fix that says something and, if there is a next step, lets it hold."""
        has_next = self.link.at + 1 < len(self.link.statement.chain.signs)
        found = []
        for fix in islice(self._fixes(self._edits), 3):
            found.append(fix)
            if fix.proof and not fix.is_trivial and (not has_next or self._agrees_with_next(fix)):
                return fix
        return min(found, key=lambda fix: (fix.is_trivial, not fix.proof), default=None)

    def choose(self, kind: str, is_telling: Callable[[Fix], bool]) -> Fix | None:
        """A fix of one kind, which is then the one to offer."""
        survivors = self._survivors([edit for edit in self._edits if edit.kind == kind])
        self.chosen = next(self._confirmed(filter(is_telling, survivors)), None)
        return self.chosen

    def offer(self) -> Fix | None:
        """The best fix, with a longer search for its proof if it has none."""
        fix = self.chosen or self.best
        if fix is None or fix.proof:
            return fix
        proof = self.oracle.prove(fix.claim, LONG)
        return fix._replace(proof=proof) if proof and self.oracle.admits(fix.claim.assumptions) else fix
