"""Steps and facts in the author's own notation, with their places."""

import re
from typing import NamedTuple

from symlt.drafts.context.facts import Fact, Link
from symlt.drafts.formulas.nodes import span
from symlt.drafts.formulas.statements import Chain
from symlt.drafts.step import Step


class Edit(NamedTuple):
    """Put `text` for the source from `start` to `end`. `kind` names the slip.

    One of kind "scale" multiplies or divides by a letter other than a count, or takes the root of a side.
    """

    kind: str
    start: int
    end: int
    text: str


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
    return [parts[0], parts[1] or "\\to", parts[2]]  # words may stand for the arrow of a limit


def blank(link: Link) -> Step:
    source, sign = link.statement.formula.source, link.sign
    line, column = source.place(sign.start)
    shown = " ".join(written(link.chain, source.text)).strip()
    step = Step(source.name, source.cell, line, column, shown, source_line=source.line(line))
    step.width, step.macros = max(sign.end - sign.start, 1), link.statement.formula.macros
    return step


def quote(fact: Fact) -> str:
    """A fact in the author's notation, with its line."""
    if fact.kind == "aside" and fact.key:
        return f"'{fact.key}' (line {fact.line})"
    row = (fact.chain or fact.origin.chain).row
    is_own = row and set(row) <= set(fact.origin.chain.row)
    source = fact.origin.formula.source
    row = row if is_own else fact.origin.chain.row
    shown = tidy(source.text[slice(*span(row))]) if row else ""
    return f"{shown if is_own else 'what is said of ' + shown} (line {fact.line})"
