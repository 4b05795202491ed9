"""The conditions that are mentioned around a step without being assumed there, and that it may be meant to need."""

import re
from collections import defaultdict

from symlt.drafts.context.facts import Link, is_range
from symlt.drafts.context.hedges import explains
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import walk
from symlt.drafts.formulas.statements import ORDER

SHORT_STEP = 11  # signs and symbols; conditions are mostly short
_BEFORE, _AFTER = 3, 8  # sentences
_NOTE = re.compile(r"\[\^ ?([^\]]{1,80})\]")  # the label of a Markdown footnote


def _conditions(sentence: Sentence) -> list[Statement]:
    """An equation is one only where it is given as a reason: "Here we used x = e^y"."""

    def is_condition(number: int, statement: Statement) -> bool:
        stated = statement.chain
        if not (is_range(stated) or (len(walk(stated.row)) < SHORT_STEP and not statement.formula.display)):
            return False
        others = {sign.text for sign in stated.signs} - {*ORDER, "∈"}
        return not others or (others == {"="} and any(map(explains, re.split(SLOT, sentence.around(number)[0]))))

    return [s for n, s in enumerate(sentence.statements) if s.chain.signs and not s.problem and is_condition(n, s)]


def _footnotes(sentences: list[Sentence]) -> dict[str, list[Sentence]]:
    notes: dict[str, list[Sentence]] = defaultdict(list)
    label, paragraph = "", -1
    for sentence in sentences:
        if labels := re.findall(f"{_NOTE.pattern}:", sentence.text):
            label, paragraph = labels[-1], sentence.paragraph
        for name in labels or [label] * (sentence.paragraph == paragraph):
            notes[name] += [sentence] * (len(notes[name]) < _AFTER)
    return notes


def note_provisos(links: list[Link], sentences: list[Sentence]) -> None:
    """Give each step those of the sentences around it, and of the footnotes that these call."""
    notes = _footnotes(sentences)
    conditions = {id(sentence): _conditions(sentence) for sentence in sentences}
    for link in links:
        around = link.prose[max(link.place - _BEFORE, 0) : link.place + 2]
        near = [s for s in around if s.paragraph >= link.paragraph - 1]
        later = link.prose[link.place + 2 : link.place + 1 + _AFTER]
        near += [s for s in later if s.paragraph <= link.paragraph + 1]
        near += [s for sentence in near for label in _NOTE.findall(sentence.text) for s in notes.get(label, ())]
        found = (s for sentence in near for s in conditions[id(sentence)] if s not in (link.statement, link.premise_in))
        link.provisos = tuple(dict.fromkeys(found))
