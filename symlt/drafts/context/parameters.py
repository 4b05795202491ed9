"""What words say that the last parameter of a written law is, as in "X ∼ Exp(θ), where θ is the mean"."""

import re
from collections.abc import Iterator

from symlt.drafts.context.facts import Fact
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import show, split

_ROLES = {
    "scale": "scale|尺度",
    "mean": "mean|均值|平均",
    "rate": "rate|inverse scale",
    "precision": "precision|精度",
    "deviation": "standard deviation|標準偏差|标准差",
    "variance": "variance|分散|方差",
}
_OF_VALUES = {"failures": r"failures before|失敗の?回数|失败次数", "signs": r"±1|\{-1,\+?1\}|\{\+?1,-1\}"}


def _own_words(sentence: Sentence, origin: Statement) -> str:
    """Those after the law, up to where something else is spoken of."""
    others = [slot for slot in re.findall(SLOT, sentence.text) if show(sentence.at(slot).chain.row)[:1].isupper()]
    return re.split("|".join([r"\b(?:let|when|while|whereas)\b", *others]), sentence.beside(origin)[1])[0]


def _is_called(sentence: Sentence, words: str, name: str, role: str) -> bool:
    before = rf"(?<!inverse )(?:{role})(?: parameter)?\s*({SLOT})"
    pattern = rf"{before}|({SLOT})\s*(?:(?:is|denotes) (?:the|an?|its) |[はが为是])(?:{role})"
    return any(name in map(show, sentence.at(a or b).chain.sides) for a, b in re.findall(pattern, words, re.I))


def roles(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """A trait such as "law's rate", whose key is the parameter."""
    for origin in (s for s in sentence.statements if [sign.text for sign in s.chain.signs] == ["∼"]):
        subject, law = origin.chain.sides
        if not (law and law[-1].kind == "group"):
            continue
        name = show(split(law[-1].inside, (",",))[-1])
        own = _own_words(sentence, origin)
        found = [role for role, words in _ROLES.items() if _is_called(sentence, own, name, words)]
        found += [role for role, words in _OF_VALUES.items() if re.search(words, sentence.spelled)]
        names = frozenset(node.text for node in subject[:1])
        yield from ((origin, Fact("trait", names, origin, trait=f"law's {role}", key=name)) for role in found)
