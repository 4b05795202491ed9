"""Steps and facts in the author's own notation, with their places."""

from symlt.drafts.checking.fixes import tidy, written
from symlt.drafts.checking.slips import span
from symlt.drafts.context.facts import Fact, Link
from symlt.drafts.step import Step


def blank(link: Link) -> Step:
    source, sign = link.statement.formula.source, link.sign
    line, column = source.place(sign.start)
    shown = " ".join(written(link.chain, source.text)).strip()
    step = Step(source.name, source.cell, line, column, shown, source_line=source.line(line))
    step.width, step.macros = sign.end - sign.start, link.statement.formula.macros
    return step


def quote(fact: Fact) -> str:
    """A fact in the author's notation, with its line."""
    row = (fact.chain or fact.origin.chain).row
    is_own = row and set(row) <= set(fact.origin.chain.row)
    source = fact.origin.formula.source
    row = row if is_own else fact.origin.chain.row
    shown = tidy(source.text[slice(*span(row))]) if row else ""
    return f"{shown if is_own else 'what is said of ' + shown} (line {fact.line})"
