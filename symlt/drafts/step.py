"""One relation of a draft, and what is known about it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symlt.drafts.files.tokens import Macros
    from symlt.result import Result
    from symlt.terms.claim import Claim

VERDICTS = ("refuted", "proved", "conditional", "tested", "unknown", "unread", "given")


@dataclass
class Step:
    """`line` and `column` are those of the relation sign, from 1, within `cell` in a notebook."""

    file: str
    cell: int | None
    line: int
    column: int
    step: str  # as the author typed it
    verdict: str = "unknown"
    witness: dict[str, str] | None = None
    needs: list[str] = field(default_factory=list)
    fix: str | None = None  # the whole step, corrected and proved
    using: list[str] = field(default_factory=list)  # the definitions and hypotheses that the verdict rests on
    values: tuple[str, str] | None = None  # of the left and right sides at the witness
    notes: list[str] = field(default_factory=list)
    source_line: str = ""
    width: int = 1  # of the relation sign
    coq: bool = False  # whether Coq accepted the evidence in this run
    macros: Macros = field(default_factory=dict, repr=False, compare=False)  # to typeset `step` and `fix` with
    again: Callable[[], Step] | None = field(default=None, repr=False, compare=False)  # if it came without its terms

    @cached_property
    def _whole(self) -> Step | None:
        return self.again and self.again()

    @cached_property
    def result(self) -> Result | None:
        """The claim with its context, and the kernel's evidence."""
        return self._whole.result if self._whole else None

    @cached_property
    def fix_result(self) -> Result | None:
        return self._whole.fix_result if self._whole else None

    @property
    def claim(self) -> Claim | None:
        return self.result.claim if self.result else None

    def findings(self) -> dict[str, Any]:
        """What judging has filled in, but for the terms: plain data."""
        names = "verdict witness needs fix using values notes"
        return {name: getattr(self, name) for name in names.split()}

    def record(self) -> dict[str, Any]:
        names = "file cell line column verdict step witness needs fix coq using notes"
        return {name: getattr(self, name) for name in names.split()}
