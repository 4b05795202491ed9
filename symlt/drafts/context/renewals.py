"""Letters that a sentence takes afresh, as "for every real x" does, so that their old conditions lapse."""

import re

from symlt.drafts.context.facts import Fact, is_range
from symlt.drafts.context.notation import members
from symlt.drafts.context.roles import placed
from symlt.drafts.context.sentences import SLOT, Sentence
from symlt.drafts.context.vocabulary import LIST

_KIND = r"(?:real|number|function|matri(?:x|ces)|random variable|square|[实実函関]数|矩阵|行列|随机变量)s? ?"
_EVERY = re.compile(
    r"(?:\bfor (?:all|any|every)|\b(?:generally,?|even) for|对于?(?:所有|任意|一切)的?|任意の|すべての)"
    rf"\s*(?P<kind>(?:{_KIND})*)\s*(?P<names>{LIST})",
    re.I,
)
_ANY = re.compile(
    rf"\b(?:for (?:an? )?(?:general|arbitrary)|regardless of) (?:{_KIND})*\s*({LIST})|({SLOT})\s*whatsoever", re.I
)
_LET_ANY = re.compile(
    rf"\blet\s*({LIST})\s*(?:be (?:an? )?(?:arbitrary|any|general|correlated|dependent))|"
    rf"\b(?:now|next),? let\s*({LIST})\s*(?:denote|$)|\bonly that\s*({LIST})",
    re.I,
)


def _letters(sentence: Sentence, slots: str) -> set[str]:
    chains = [sentence.at(slot).chain for slot in re.findall(SLOT, slots)]
    nodes = [node for c in chains for node in (placed(c) if is_range(c) else members(c.row))]
    return {node.text for node in nodes if node.plain}


def _about(letters: set[str], sentence: Sentence, facts: list[Fact]) -> list[Fact]:
    """The earlier definitions of the letters, and the hypotheses that range or describe them."""

    def is_about(fact: Fact) -> bool:
        if fact.definition:
            return fact.definition.key in letters
        if fact.kind != "hypothesis" or fact.chain is None or fact.over:
            return False
        return not letters.isdisjoint(node.text for node in placed(fact.chain) if node.plain and is_range(fact.chain))

    return [fact for fact in facts if fact.origin not in sentence.statements and is_about(fact)] if letters else []


def for_now(sentence: Sentence, facts: list[Fact]) -> list[Fact]:
    """The facts that do not count in this sentence. A bare "for all x" may mean all of its old range."""
    slots = "".join(part for found in _ANY.findall(sentence.text) for part in found)
    reals: set[str] = set()
    for found in _EVERY.finditer(sentence.text):
        reals |= _letters(sentence, found["names"] * bool(re.search("(?i)real|[实実]数", found["kind"])))
        slots += "".join(s for s in re.findall(SLOT, found["names"]) if found["kind"] or sentence.at(s).chain.signs)
    wholes = [fact for fact in facts if fact.trait == "integer" and fact.key in reals] if reals else []
    return [*_about(_letters(sentence, slots), sentence, facts), *wholes]


def for_good(sentence: Sentence, facts: list[Fact]) -> list[Fact]:
    """Those that it leaves behind."""
    slots = "".join(part for found in _LET_ANY.findall(sentence.text) for part in found)
    return _about(_letters(sentence, slots), sentence, facts)
