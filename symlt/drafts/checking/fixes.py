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
from symlt.terms.claim import Claim
from symlt.terms.term import Term, substitute

MAX_EDITS, MAX_PROOFS = 500, 4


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
        parts.append(tidy(source[start : edit.start] + edit.text + source[edit.end : end] if edit and is_here else source[start:end]))
    return parts


def estimate(t: Term) -> fmpq | None:
    from symlt.numeric import balls

    value = None if unknowns(t) else balls.estimate(t, balls.FINE)
    if value is None or isinstance(value, bool) or not value.is_finite() or abs(value) > 1e100:
        return None
    mantissa, exponent = value.mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(max(exponent, -5000))


class Mender:
    def __init__(self, context: Context, reading: Reading, oracle: Oracle, refutation: Refutation) -> None:
        self.context, self.reading, self.oracle, self.refutation = context, reading, oracle, refutation
        self.link = context.link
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
        row: Row = next((side for side in step.sides[::-1] if printed(side) or re.fullmatch(r"-?frac\(\d+, \d+\)|\d+/\d+", show(side))), ())
        value = estimate(substitute(exact, self.refutation.witness))
        if not row or value is None:
            return
        old = self.source[slice(*span(row))]
        if (number := printed(row)) and (digits := re.match(r"[-+]?\s*[\d.]+", old)):
            places = len(digits[0].partition(".")[2])
            scaled = value / number.unit / 10**places
            is_rounded = bool(self.reading.reader.rounded)
            extras = [n for n in range(12) if abs(scaled) * 10 ** (places + n) >= 10 or not scaled or abs(scaled * 10 ** (places + n) - (scaled * 10 ** (places + n)).round()) < fmpq(1, 10**9)][:1] if is_rounded else [0]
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

    def _still_fails(self, reading: Reading) -> bool:
        """Whether an edited step fails at the witness too, which is far cheaper to see than a hunt."""
        from symlt.numeric import balls

        witness = self.refutation.witness
        if not reading.goal.free <= witness.keys():
            return False
        return bool(self.oracle.number("at", Claim(substitute(reading.goal, witness)), lambda _: int(balls.estimate(substitute(reading.goal, witness)) is False)))

    def _is_by_signs(self, claim: Claim, edit: Edit) -> bool:
        """Whether an inequality holds only because the edit has put its sides on opposite sides of zero."""
        goal = claim.goal
        if goal.op == "forall" and self.link.sign.text != "=":
            return edit.kind == "sign" and (edit.start, edit.end) in map(span, self.link.chain.sides)
        if goal.op not in ("le", "lt") or any(side.op == "num" for side in goal.args):
            return False
        return not any(self.oracle.fails(Claim(p, claim.assumptions)) for p in (goal.args[0] <= 0, goal.args[1] >= 0))

    def fixes(self) -> Iterator[Fix]:
        step, slips = self.link.chain, Slips(self.link.chain, self.source)
        seen, attempts = {self.reading.goal}, 0
        for edit in islice(chain(self._numbers(), slips.edits(), slips.weakenings()), MAX_EDITS):
            parts = written(step, self.source, edit)
            try:
                mended = self._chain(parts)
                reading = self.context.read(self.reading.reader.choices, step=mended)
            except SymltError:
                continue
            if reading.goal in seen or reading.inexact or not unknowns(reading.goal) <= unknowns(*self.reading.claim().assumptions, self.reading.goal):
                continue
            seen.add(reading.goal)
            claim = reading.claim(*ranges.customary(reading), *ranges.definedness(reading))
            if self._still_fails(reading) or self.oracle.fails(claim) or self._is_by_signs(claim, edit):
                continue
            proof = self.oracle.prove(claim, self.link.effort if not attempts else USUAL)
            if (proof and self.oracle.admits(claim.assumptions)) or (not proof and not attempts and self.oracle.test(claim)):
                is_same = reading.goal.op in ("le", "eq") and reading.goal.args[0] is reading.goal.args[1]
                yield Fix(" ".join(parts), edit, proof, is_same or reading.goal is reading.premise)
            attempts += 1
            if attempts >= MAX_PROOFS:
                return

    def _agrees_with_next(self, fix: Fix) -> bool:
        """Whether the next step of the chain seems to hold from the corrected right side."""
        whole, at = self.link.statement.chain, self.link.at
        right, following = written(self.link.chain, self.source, fix.edit)[2], written(whole.link(at + 1), self.source)
        with suppress(SymltError):
            reading = self.context.read(self.reading.reader.choices, step=self._chain([right, *following[1:]]))
            return not self.oracle.fails(reading.claim(*ranges.customary(reading), *ranges.definedness(reading)))
        return False

    def best(self) -> Fix | None:
        """The first fix that says something and, if there is a next step, lets it hold."""
        has_next = self.link.at + 1 < len(self.link.statement.chain.signs)
        found = []
        for fix in islice(self.fixes(), 3):
            found.append(fix)
            if fix.proof and not fix.is_trivial and (not has_next or self._agrees_with_next(fix)):
                return fix
        return min(found, key=lambda fix: (fix.is_trivial, not fix.proof), default=None)
