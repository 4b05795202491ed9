"""A relation that stands where a hypothesis would, but may only be spoken of: "let S be the region x > 1".

It counts as a condition that has lapsed. A step that needs it is then `conditional`, and a witness still meets it.
"""

import re

from symlt.drafts.context import cues
from symlt.drafts.context.facts import defines, is_range
from symlt.drafts.context.sentences import SLOT, Sentence, any_of
from symlt.drafts.formulas.nodes import lone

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
    r"\b(ideally|preferably|(tempting|no need|cannot|can't|avoid|unable|wrong)( to)? (assum|suppos|tak|sett?)\w*)"
    r"( with| that)?\s*$|(无需|不[能必需]|无法)要?(假[设定]|取|令)\s*$|"
    rf"\bneither\s*$|\bone of\s*({SLOT}\W*(and)?\s*)*$|区域\s*$",
    re.I,
)
_AFTER = re.compile(
    r"\s*(follows\W*$|would|(often |may |can )?fails?\b|is (unrealistic|(too )?(strong|restrictive)|violated)|"
    r"(corresponds?|corresponding|leads?) to|means|indicat(es|ing)|signif(ies|ying)|favou?rs|causes|"
    r"on (the|this|that|an?) (\w+ )?event|(only )?(rarely|sometimes|occasionally)|"
    r"most of the time|infinitely often|for half|"
    rf"the \w+ \w+s\b(?!(?<= is)\s*{SLOT}))|"
    r"\s*と(仮定)?(する(必要はな|ことが多)|できな|してもよいが)|"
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
    r"construction|restrict\w*|focus|confine|obeys?|being|case|that is|i\.e|namely|let|given",
    "这里|其中|以下|本[章节文]|不妨|假?设|已知|定义|情[形况]|即",
)
ELSEWHERE = any_of(
    r"(authors|papers|people|others|textbooks|practitioners)|(our|the|these) (\w+ )?(experiments?|simulations?|plots?)|"
    r"reader (may|can|might)|in (section|chapter|appendix|figure) \S+,? we|(prior|previous|earlier|related) works?|try",
    "先行研究|従来|実験では|前[節章]では|以往|已有的?(工作|研究)|前人|实验中|上一?[节章]|文献",
)
_AT_FIRST = any_of(rf"(initiali[sz]e|initially)(?=,?\s*{SLOT})|and (iterate|repeat)", "初始化|と初期化")
_OF_OTHER_THINGS = re.compile(rf"(?!.*\b(?:we|us|you)\b)((?!{SLOT})[^,;:])+\bwith\s*", re.I)


def is_for_elsewhere(sentence: Sentence, number: int) -> bool:
    """Whether it is assumed by others, elsewhere or only at first, or only picks out the things that are spoken of."""
    before, stated = sentence.around(number)[0], sentence.statements[number].chain
    if not (is_range(stated) or defines(stated)):
        return False
    is_first = lone(stated.sides[0]) and stated.sides[0][0].plain and _AT_FIRST.search(sentence.text)
    is_picked = is_range(stated) and _OF_OTHER_THINGS.fullmatch(before) and not cues.supposes(sentence.text)
    return bool(is_first or is_picked or ELSEWHERE.search(before))


def is_drawn(sentence: Sentence, number: int) -> bool:
    """Whether a range is all that its sentence says, and no words set it out: "In view of the lemma, x ≤ 1"."""
    before, after = sentence.around(number)
    is_alone = [is_range(s.chain) for s in sentence.statements if s.chain.signs] == [True]
    if not is_alone or re.search(r"\w", after) or not re.search(r"\w\w", before) or cues.supposes(sentence.text):
        return False
    role = cues.role(before, after, sentence.lead, is_short=True, is_display=False)
    is_set_off = bool(re.search(r"\w\s*[,:]\s*$", before))
    is_said = _SETS_OUT.search(re.sub(r"^\W*\w+ing the (lemma|theorem|claim|result)", "", before))
    return (role in ("", "since") or is_set_off) and not (is_said or cues.declares(before, role))


def is_doubtful(sentence: Sentence, number: int, role: str) -> bool:
    if role == "if" and cues.has_condition(sentence.text):
        return False
    before, after = sentence.around(number)
    is_remark = re.search(r"(?i)\b(here|where)\s*$", before) and re.match(r"\s*(gives|yields)\b", after)
    if is_remark or _BEFORE.search(before[-80:]) or _AFTER.match(after):
        return True
    named = _PART_OF_A_NAME.search(before)
    others = [sentence.at(slot).chain.symbols for slot in re.findall(SLOT, named[0])] if named else []
    return bool(named) and all(map(sentence.statements[number].chain.symbols.isdisjoint, others))
