"""Fixes: the edits of a false step that the kernel proves."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from flint import fmpq

from symlt.drafts.checking import ranges
from symlt.drafts.checking.oracle import USUAL, Oracle
from symlt.drafts.checking.reading import Context, Reading, unknowns
from symlt.drafts.checking.slips import Edit, Slips, span
from symlt.drafts.files.tokens import expanded
from symlt.drafts.formulas.nodes import Row, show
from symlt.drafts.formulas.rounding import printed
from symlt.drafts.formulas.statements import Chain, statements
from symlt.drafts.formulas.syntax import parse
from symlt.errors import SymltError
from symlt.kernel.verdict import Proof, Refutation
from symlt.terms import build
from symlt.terms.build import OMEGA, OUTCOME
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, substitute, variables

MAX_EDITS, MAX_PROOFS, MAX_TESTS = 600, 10, 4


class Fix(NamedTuple):
    """The whole step as corrected, the edit of the source that gives it, and its proof."""

    text: str
    edit: Edit
    proof: Proof | None  # without one, the edit only holds numerically: it shows a slip, but is not offered
    is_trivial: bool  # the sides have become the same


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


class Mender:
    def __init__(
        self, context: Context, reading: Reading, oracle: Oracle, refutation: Refutation, claim: Claim
    ) -> None:
        self.context, self.reading, self.oracle, self.refutation = context, reading, oracle, refutation
        self.only: Edit | None = None  # the one edit to try, once it is known to be the best
        self.claim = claim  # the false step, with all that its witness had to meet
        self.link, self.first = context.link, 0  # no edit starts before `first`
        self.source = self.link.statement.formula.source.text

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
        old = self.source[slice(*span(row))]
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
        from symlt.numeric.exact import rational

        with suppress(ZeroDivisionError):
            from flint import arb

            if (fraction := rational(arb(value), 1e-13, 40)) is not None and fraction.q > 1:
                yield Edit("number", *span(row), "-" * (fraction < 0) + f"\\frac{{{abs(fraction.p)}}}{{{fraction.q}}}")

    def second_witness(self) -> Refutation | None:
        """One with other values throughout, and larger counts, at which few wrong edits hold by chance."""
        claim, witness = without_chance(self.claim), self.refutation.witness
        numbers = [v for v in variables(*witness) if v.sort == REAL and v in claim.goal.free]
        apart = [v >= 3 if v.integer else build.ne(v, witness[v]) for v in numbers]
        apart += [build.ne(v, value) for v in numbers if not v.integer for value in (0, 1)]
        return self.oracle.refute(Claim(claim.goal, (*claim.assumptions, *apart)), deep=True)

    def _at(self, goal: Term, witness: dict[Term, Term]) -> int:
        """0 if the goal is false at the witness, 1 if it is true, 2 if that cannot be seen."""

        def look(_: float) -> int:
            from symlt.numeric import balls

            value = balls.estimate(there)
            return 2 if not isinstance(value, bool) else int(value)

        there = substitute(goal, witness)
        return 2 if there.free else self.oracle.number("at", Claim(there), look)

    def _is_by_signs(self, claim: Claim, edit: Edit) -> bool:
        """Whether an inequality holds only because the edit has put 0 (for a probability, 1) between its sides."""
        goal = claim.goal
        if goal.op == "forall" and self.link.sign.text != "=":
            return edit.kind == "sign" and (edit.start, edit.end) in map(span, self.link.chain.sides)
        if goal.op not in ("le", "lt") or any(side.op == "num" for side in goal.args):
            return False
        between = [(goal.args[0] <= bound, goal.args[1] >= bound) for bound in (0, 1)[: 1 + (OMEGA in goal.free)]]
        return edit.kind == "term" or any(
            not any(self.oracle.fails(Claim(p, claim.assumptions)) for p in pair) for pair in between
        )

    def _edits(self) -> list[Edit]:
        slips = Slips(self.link.chain, self.source)
        edits = chain(self._numbers(), slips.edits(), slips.weakenings())
        return list(islice((edit for edit in edits if edit.start >= self.first), MAX_EDITS))

    def _survivors(self) -> Iterator[tuple[Fix, Claim]]:
        """The edits that hold at the witnesses, and that a quick look does not show to fail elsewhere."""
        step, seen = self.link.chain, {self.reading.goal}
        known = unknowns(*self.reading.claim().assumptions, self.reading.goal)
        witnesses = [found.witness for found in (self.refutation, self.second_witness()) if found]
        for edit in [self.only] if self.only else self._edits():
            parts = written(step, self.source, edit)
            try:
                mended = self._chain(parts)
                reading = self.context.read(self.reading.reader.choices, step=mended, like=self.reading)
                goal = reading.goal
                if goal in seen or reading.inexact or not unknowns(goal) <= known:
                    continue
                seen.add(goal)
                if any(self._at(goal, witness) == 0 for witness in witnesses):
                    continue
                reading = self.context.read(self.reading.reader.choices, step=mended)
            except SymltError:
                continue
            claim = reading.claim(*(p for p in self.claim.assumptions if p not in self.reading.stated))
            claim = without_chance(claim)
            if not self.oracle.fails(claim) and not self._is_by_signs(claim, edit):
                is_same = show(mended.sides[0]) == show(mended.sides[1]) or goal is reading.premise
                yield (
                    Fix(
                        " ".join(parts),
                        edit,
                        None,
                        is_same or (goal.op in ("le", "eq") and goal.args[0] is goal.args[1]),
                    ),
                    claim,
                )

    def fixes(self) -> Iterator[Fix]:
        """Those that a short search proves; failing any, the first that passes the numeric tests, searched longer."""
        unproved, found = [], False
        for fix, claim in islice(self._survivors(), MAX_PROOFS):
            if (proof := self.oracle.prove(claim)) is None:
                unproved.append((fix, claim))
            elif self.oracle.admits(claim.assumptions):
                found |= not fix.is_trivial
                yield fix._replace(proof=proof)
        for fix, claim in unproved[:MAX_TESTS] if not found else ():
            if not self.oracle.refute(claim, deep=True):
                proof = self.oracle.prove(claim, self.link.effort) if self.link.effort != USUAL else None
                if (proof and self.oracle.admits(claim.assumptions)) or (not proof and self.oracle.test(claim)):
                    yield fix._replace(proof=proof)
                    return

    def _agrees_with_next(self, fix: Fix) -> bool:
        """Whether the next step of the chain seems to hold from the corrected right side."""
        whole, at = self.link.statement.chain, self.link.at
        right, following = written(self.link.chain, self.source, fix.edit)[2], written(whole.link(at + 1), self.source)
        with suppress(SymltError):
            reading = self.context.read(self.reading.reader.choices, step=self._chain([right, *following[1:]]))
            return not self.oracle.fails(reading.claim(*ranges.customary(reading), *ranges.domain(reading)))
        return False

    def best(self, keep_left: bool) -> Fix | None:
        """Which edit is best is kept between runs; it is then read and proved again."""
        self.first = self.link.sign.start if keep_left else 0
        edits, whole = self._edits(), self.link.statement.chain
        question = repr((keep_left, self.link.effort, self.source[slice(*span(whole.row))], self.link.at))
        place = self.oracle.remembered(
            question, self.claim, lambda: edits.index(fix.edit) + 1 if (fix := self._best()) else 0
        )
        if not 0 < place <= len(edits):
            return None
        self.only = edits[place - 1]
        return next(self.fixes(), None)

    def reversal(self) -> Fix | None:
        """The inequality turned round, if that is proved."""
        self.only = next((edit for edit in self._edits() if edit.kind == "direction"), None)
        return next((fix for fix in self.fixes() if fix.proof), None) if self.only else None

    def _best(self) -> Fix | None:
        """The first fix that says something and, if there is a next step, lets it hold."""
        has_next = self.link.at + 1 < len(self.link.statement.chain.signs)
        found = []
        for fix in islice(self.fixes(), 3):
            found.append(fix)
            if fix.proof and not fix.is_trivial and (not has_next or self._agrees_with_next(fix)):
                return fix
        return min(found, key=lambda fix: (fix.is_trivial, not fix.proof), default=None)
