"""Letters that a sentence takes afresh, as "for every real x" does, so that their old conditions lapse."""

import re
from collections.abc import Iterable

from symlt.drafts.context.facts import Fact, is_range
from symlt.drafts.context.notation import members
from symlt.drafts.context.roles import placed
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.context.vocabulary import LIST

_KIND = r"(?:real|number|function|matri(?:x|ces)|random variable|square|[实実函関]数|矩阵|行列|随机变量)s? ?"
_EVERY = re.compile(
    r"(?:\bfor (?:all|any|every)|\b(?:generally,?|even) for|对于?(?:所有|任意|一切)的?|任意の|すべての)"
    rf"\s*(?P<kind>(?:{_KIND})*)\s*(?P<names>{LIST})",
    re.I,
)
_ANY = re.compile(
    rf"\b(?:for (?:an? )?(?:general|arbitrary)|regardless of) (?:{_KIND})*\s*{LIST}|{SLOT}\s*whatsoever", re.I
)
_LET_ANY = re.compile(
    rf"\blet\s*{LIST}\s*(?:be (?:an? )?(?:arbitrary|any|general|correlated|dependent))|"
    rf"\b(?:now|next),? let\s*{LIST}\s*(?:denote|$)|\bonly that\s*{LIST}",
    re.I,
)


def _letters(statements: Iterable[Statement]) -> set[str]:
    chains = [statement.chain for statement in statements]
    nodes = [node for c in chains for node in (placed(c) if is_range(c) else members(c.row))]
    return {node.text for node in nodes if node.plain}


def _named(sentence: Sentence, pattern: re.Pattern[str]) -> list[Statement]:
    return [sentence.at(slot) for found in pattern.finditer(sentence.text) for slot in re.findall(SLOT, found[0])]


def _about(letters: set[str], sentence: Sentence, facts: list[Fact]) -> list[Fact]:
    """The earlier definitions of the letters, and the hypotheses that range or describe them."""

    def is_about(fact: Fact) -> bool:
        if fact.definition:
            return fact.definition.key in letters
        if fact.kind != "hypothesis" or fact.chain is None or fact.over:
            return False
        return not letters.isdisjoint(node.text for node in placed(fact.chain) if node.plain and is_range(fact.chain))

    return [fact for fact in facts if fact.origin not in sentence.statements and is_about(fact)] if letters else []


def for_now(sentence: Sentence, roles: list[str], facts: list[Fact]) -> list[Fact]:
    """The facts that do not count in this sentence. A bare "for all x" may mean all of its old range."""
    ranges = [
        s for s, role in zip(sentence.statements, roles, strict=True) if role in ("for", "mention") or not s.chain.signs
    ]
    fresh, reals = _letters(s for s in _named(sentence, _ANY) if s in ranges), set()
    for found in _EVERY.finditer(sentence.text):
        listed = [s for s in map(sentence.at, re.findall(SLOT, found["names"])) if s in ranges]
        fresh |= _letters(s for s in listed if found["kind"] or s.chain.signs)
        reals |= _letters(listed[:1] if re.search("(?i)real|[实実]数", found["kind"]) else ())
    wholes = [fact for fact in facts if fact.trait == "integer" and fact.key in reals] if reals else []
    return [*_about(fresh, sentence, facts), *wholes]


def for_good(sentence: Sentence, facts: list[Fact]) -> list[Fact]:
    """Those that it leaves behind."""
    return _about(_letters(s for s in _named(sentence, _LET_ANY) if not s.formula.display), sentence, facts)
