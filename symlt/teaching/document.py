"""What a lesson says, apart from its language and its looks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from symlt.terms.build import OUTCOME
from symlt.terms.term import Term, subterms
from symlt.terms.text import text

if TYPE_CHECKING:
    from symlt.teaching.figures import Figure

_LOGICAL = ("forall", "exists", "and", "or")  # what shattering is written out in


class Written(NamedTuple):
    """A formula, with what its term has forgotten of how it was written."""

    term: Term
    flipped: bool = False  # it is shown as a ≥ b or a > b
    indexed: tuple[str, ...] = ()  # names whose arguments are subscripts
    shorthand: str = ""  # the author's text, where the term that it stands for is too long to read


def as_written(t: Term, source: str = "") -> Written:
    """Without the author's text, a number or a constant goes on the right of what varies."""
    signs = source.replace("->", "")
    flipped = bool(re.search(r">|≥|\\ge", signs)) and not re.search(r"<|≤|\\le(?!ft)", signs)
    if t.op not in ("le", "lt", "and", "implies"):
        flipped = False
    elif not source and t.op in ("le", "lt"):
        left, right = t.args
        flipped = (left.op == "num" and bool(right.free)) or (OUTCOME in right.free and OUTCOME not in left.free)
    operators, short = Counter(s.op for s in subterms(t)), ""
    own = "" if re.search(r"[\\{$]", source) else source
    if operators["sum"] and operators["sum"] > text(t).count("Sum("):  # it has vectors or matrices
        turned = flipped and t.op in ("le", "lt")
        short = own or (f"{text(t.args[1])} {'>=' if t.op == 'le' else '>'} {text(t.args[0])}" if turned else text(t))
    elif own and sum(operators[op] for op in _LOGICAL) > 1 and len(text(t)) > 2 * len(own) + 20:
        short = own
    return Written(t, flipped, tuple(re.findall(r"(\w+)\[", source)), short)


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
