"""What a lesson says, apart from its language and its looks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from symlt.terms.term import Term

if TYPE_CHECKING:
    from symlt.teaching.figures import Figure


class Written(NamedTuple):
    """A formula with its author's text, which tells whether it was `a >= b`, and stands in if the term is huge."""

    term: Term
    source: str = ""

    @property
    def flipped(self) -> bool:
        signs = self.source.replace("->", "")
        return bool(re.search(r">|≥|\\ge", signs)) and not re.search(r"<|≤|\\le(?!ft)", signs)


class Phrase(NamedTuple):
    """A message of `messages.toml`, with what goes in its numbered gaps."""

    key: str
    values: tuple[Piece, ...] = ()


# A string is somebody's own words, and a list is an enumeration.
Piece: TypeAlias = "Term | Written | Phrase | str | list[Piece]"


def say(key: str, *values: Piece) -> Phrase:
    return Phrase(key, values)


@dataclass
class Line:
    """Formulas and why they hold. `parts` are the steps below it; `routine` is folded until it is asked for."""

    formulas: Sequence[Term | Written] = ()
    why: list[Piece] = field(default_factory=list)
    lead: list[Piece] = field(default_factory=list)  # said before the formulas
    parts: list[Line] = field(default_factory=list)
    routine: list[Line] = field(default_factory=list)
    verdict: str = ""


@dataclass
class Section:
    heading: Phrase
    lines: list[Line]
    numbered: bool = False
    new_page: bool = False


@dataclass
class Document:
    title: Piece
    sections: list[Section]
    verdict: str = ""
    figure: Figure | None = None
