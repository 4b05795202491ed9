"""The words that keep a sentence from asserting its formulas at every point."""

import re

from symlt.drafts.context.cues import without_some
from symlt.drafts.context.sentences import Sentence

_NOT_ASSERTED = re.compile(
    r"\b(not|cannot|never|false(?![ -](pos|neg|alarm|disc))|wrong|incorrect(ly)?|mistakes?|fails?|fallacy|"
    r"erroneous(ly)?|naive(ly)?|tempt\w+|might|"
    r"would|disprove|probability (at least|of at least|greater|1|one)|with (high )?probability|w\.h\.p|for some|"
    r"exists?|"
    r"(sufficiently|enough) (large|small)|(large|small) enough|(?<!add )(?<!adds )(?<!sum )(?<!sums )up to|"
    r"approximately|roughly|asymptotic\w*|"
    r"(for|when|if) (\S+ ){0,2}(large|small)|ignor\w+|dropping|neglect\w*|omitting|is it true|"
    r"floating.point|by convention|may be assumed|rescal\w+|"
    r"in distribution|updates?|some constant|universal constant|absolute constant|to first order)\b|n't"
    r"|確率.{0,8}以上|modulo|法として|ではない|とは限らない|成り立たない|誤り(?!率)|間違|存在し|十分[大小]|更新|"
    r"不成立|不一定|错误|的概率|存在|足够|充分[大小]|近似",
    re.I,
)
_CONVENTION = re.compile(
    r"\b(throughout|from (now|here) on|henceforth|in (what follows|the sequel)|always (assum|tak|be|mean)\w*|"
    r"unless (stated )?otherwise|(in|for the rest of) (this|the|these) (chapter|book|notes|paper|section|lecture))\b"
    r"|以下では|以降|本[章書書书节節文]|この[章節]|以下(均|总|假)",
    re.I,
)


def not_asserted(sentence: str, is_bound: bool = False) -> str:
    """If `is_bound`, "for some c" does not count."""
    found = _NOT_ASSERTED.search(without_some(sentence) if is_bound else sentence)
    return found[0] if found else ""


def is_convention(sentence: Sentence) -> bool:
    """Whether a sentence speaks for the text beyond its own section."""
    return bool(_CONVENTION.search(sentence.text))
