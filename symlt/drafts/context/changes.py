"""Symbols that take a new value or a new meaning, so that what was said of them has ended."""

import re

from symlt.drafts.context.facts import defines, definition
from symlt.drafts.context.sentences import SLOT, Sentence
from symlt.drafts.formulas.nodes import lone

_ALTER = (
    r"(?:doubl|halv|increas|decreas|updat|rescal|normali[sz]|standardi[sz]|cent[er]r?|clipp?|truncat|perturb|"
    r"redefin|overwrit|negat)"
)
_ORDER = r"(?:^\s*|(?<!if )(?<!as )(?<!when )\bwe (?:then |now |first )?|\b(?:now|then|next),? )"
_ALTERS = "(?:正規化|標準化|更新|倍に|半分に)"
_ALTERED = "(?:做|进行)?(?:加倍|减半|更新|归一化|标准化|截断)"
_CHANGES = re.compile(
    rf"(?:{_ORDER}(?:{_ALTER}e?|add noise to|reuse(?: the \w+)?|project(?=.{{1,4}}onto\D*$))|"
    rf"^\s*replace(?=.{{1,4}}by its)|\b(?:after|having) {_ALTER}(?:ing|ed))\s*({SLOT})|"
    rf"\b(?:then|next),?\s*({SLOT})\s*is (?:{_ALTER}|round)ed\b|"
    rf"\b(?:now on|now|henceforth),?\s*({SLOT})\s*(?:denotes|stands for)\b|"
    rf"({SLOT})\s*(?:now (?:be|denotes?) the\b|を{_ALTERS}(?:し[、た]|する))|[将对]\s*({SLOT})\s*{_ALTERED}",
    re.I,
)
_CHANGES_IT = re.compile(
    rf"({SLOT})(?:,? ?(?:and )?(?:then )?{_ALTER}e? it\b|"
    rf"\s*とお[きい]て?[、,]\s*それを{_ALTERS}|\s*,再?将其{_ALTERED})",
    re.I,
)


def leaves_a_condition(sentence: Sentence) -> bool:
    """Whether what it assumes is of the new values, as in "we normalise w so that ‖w‖ = 1"."""
    return bool(re.search(r"\b(so|such) that\b|使得|ように", sentence.text))


def changed(sentence: Sentence) -> set[str]:
    """As in "we now double a", a ← 2a, or "let s = a + b, and normalise it"."""
    rows = [sentence.at(found[found.lastindex or 0]).chain.row for found in _CHANGES.finditer(sentence.text)]
    named = [sentence.at(slot).chain for slot in _CHANGES_IT.findall(sentence.text)]
    rows += [stated.sides[0] for stated in named if defines(stated)]
    rows += [
        stated.sides[0]
        for stated in (statement.chain for statement in sentence.statements)
        if stated.signs and stated.signs[0].text == "←" and definition(*stated.sides[:2]) is None
    ]
    return {node.text for row in rows if (node := lone(row)) and node.plain}
