"""A relation that stands where a hypothesis would, but may only be spoken of: "let S be the region x > 1".

It counts as a condition that has lapsed. A step that needs it is then `conditional`, and a witness still meets it.
"""

import re

from symlt.drafts.context import cues
from symlt.drafts.context.sentences import SLOT, Sentence, any_of

_TAKEN = (
    "have|take|set|choose|pick|use|fix|let|assume|suppose|require|know|observe|define|put|write|consider|get|obtain|"
    "need|see|also|now|further|always|first|denote|used|assumed|took|chose|select|impose|restrict|keep|draw|sample"
)
_BEFORE = re.compile(
    r"\b(region|half.(line|space|plane)|statement|proposition|(null|alternative|be the) hypothesis|"
    r"(indicator|probability|chance|opposite|negation|complement|absence|violation) of|against|before|after|while|nor|"
    r"(in|ex)cluding|allowing|in practice|(usually|typically|often|possibly|perhaps|sometimes)( with)?|"
    rf"we (?!{_TAKEN})\w+|(half|some|most|few|many) of (\w+ ){{1,3}}\w+|"
    r"((un)?likely|possible|plausible|doubtful|false|hope|believe|guess|(not|n't) \w+) that|"
    r"(vanish\w*|zero|predicts?( \w+)?|\w+creasing) (for|on|where))\s*$|"
    r"\b(reader( to)? \w+( that)?|why|result as|for this reason|help of( \w+){1,3})\s*$|"
    rf"\bneither\s*$|\bone of\s*({SLOT}\W*(and)?\s*)*$|区域\s*$",
    re.I,
)
_AFTER = re.compile(
    r"\s*(follows\W*$|(corresponds?|corresponding|leads?) to|means|indicat(es|ing)|signif(ies|ying)|favou?rs|causes|"
    r"(only )?(rarely|sometimes|occasionally)|most of the time|infinitely often|for half|the \w+ \w+s\b)|"
    r"\s*(を(示|証明|確かめ)|の(領域|確率|範囲を)|を満たす\w{0,6}の(個?数|割合|集合)|的(概率|区域|\w{0,4}的(个数|比例|集合)))",
    re.I,
)
_PART_OF_A_NAME = re.compile(
    rf"({SLOT})\s*(?:(?:be|is|denotes?) the|counts?)\b(?:(?!\b(?:let|and|then)\b)[^,;:])*"
    r"\b(?:with|such that|for which)\s*$"
)
_SETS_OUT = any_of(
    r"throughout|here|where|assum\w+|hypothes\w+|suppos\w+|recall|remember|usual|generality|wlog|convention|always|"
    r"now on|henceforth|below|sequel|what follows|(in|for the rest of) (this|our|the) \w+|simplicity|definition|"
    r"construction|restrict\w*|focus|confine|case|that is|i\.e|namely|let|given",
    "这里|其中|以下|本[章节文]|不妨|假?设|已知|定义|情[形况]|即",
)


def is_drawn(sentence: Sentence, number: int) -> bool:
    """Whether a range is all that its sentence says, and no words set it out: "In view of the lemma, x ≤ 1"."""
    before, after = sentence.around(number)
    is_alone = sum(bool(statement.chain.signs) for statement in sentence.statements) == 1
    if not is_alone or re.search(r"\w", after) or not re.search(r"\w\w", before) or cues.supposes(sentence.text):
        return False
    role = cues.role(before, after, sentence.lead, is_short=True, is_display=False)
    is_set_off = bool(re.search(r"\w\s*[,:]\s*$", before))
    is_said = _SETS_OUT.search(re.sub(r"^\W*\w+ing the (lemma|theorem|claim|result)", "", before))
    return (role in ("", "since") or is_set_off) and not (is_said or cues.declares(before, role))


def is_doubtful(sentence: Sentence, number: int) -> bool:
    before, after = sentence.around(number)
    is_remark = re.search(r"(?i)\b(here|where)\s*$", before) and re.match(r"\s*(gives|yields)\b", after)
    if is_remark or _BEFORE.search(before[-80:]) or _AFTER.match(after):
        return True
    named = _PART_OF_A_NAME.search(before)
    others = [sentence.at(slot).chain.symbols for slot in re.findall(SLOT, named[0])] if named else []
    return bool(named) and all(map(sentence.statements[number].chain.symbols.isdisjoint, others))
