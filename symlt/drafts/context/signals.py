"""Words that bear on a whole passage: another arithmetic, a contradiction, a hypothesis, a unit, a convention."""

import re

from symlt.drafts.context.sentences import Sentence
from symlt.drafts.formulas.nodes import show

_OTHER_WORLD = re.compile(
    r"\bmod\b|finite field|boolean|semiring|tropical|"
    r"integer division|\bxor\b|bitwise|(legendre|jacobi) symbol|row.(reduc|operation)|principal value|"
    r"semi-?gradient|stop[- ]?grad|straight-through|gradient reversal|\bdetach|整数除法|主[値值]|[半伪]梯度|"
    r"\bbinary (notation|expansion)|in base|quaternion|analytic(ally)? continu\w+|解析[接延]|ramanujan sum\w*|"
    r"(zeta|abel|ces[aà]ro|borel)[- ](function )?(regulari[sz]|summ)\w+|\bcommutator|排他的|异或",
    re.I,
)
_INDIRECT = re.compile("contradict|absurd|矛盾|背理法|反证", re.I)
_HIDDEN = re.compile(
    r"\b(independen\w*|uncorrelated|disjoint|exclusive|cent(er|r)ed|zero.mean|mean.zero|symmetr\w+|generality|"
    r"w\.?l\.?o\.?g|(may|can) (take|assume|suppose|order|label)|relabel\w*|"
    r"binary|orthogonal\w*|orthonormal|unbiased\w*|normali[sz]ed|standardi[sz]ed|vanish\w*|cancel\w*|idempotent|"
    r"commute\w*|"
    r"martingale|sub-?gaussian|markov (chain|property)|exchangeable|stationar\w+|convex\w*|concav\w+|lipschitz|sorted|"
    r"by (assumption|hypothesis|construction|(the )?(choice|induct\w+|optimality))|(they|these|it) (are|"
    r"is)(?! (easy|clear)))\b"
    r"|中心化|[標标][準准]化|独立|無相関|排反|対称|直交|不偏|仮定(より|から)|帰納法|不相关|互斥|对称|正交|无偏|鞅|由假设|归纳|不妨",
    re.I,
)
_NUMERATOR = re.compile(
    r"numerator[ -](layout|convention)|jacobian (formulation|convention)|分子(布局|レイアウト)", re.I
)
_LOGARITHM = re.compile(r"log|対数|对数|\b(bits|nats)\b", re.I)
_MEANS = r"\blog ?(=|≔|for|denotes|means|stands for) ?"
_MEASURED = r"(entropy|information|divergence)( \w+){0,3} (measured|expressed) in"
_BASES = {
    "2": rf"base[- ]?(2|two)\b|底[はを为]?\s*2|以\s*2\s*为底|binary log|logarithms are binary|{_MEANS}log_2\b|"
    rf"{_MEASURED} bits",
    "10": rf"base[- ]?10\b|底[はを为]?\s*10|以\s*10\s*为底|(are|the) common logarithm|{_MEANS}log_\{{10",
    "e": rf"base[- ]?e\b|natural log|logarithms are natural|自然[対对]数|{_MEANS}ln\b|{_MEASURED} nats",
}
_UNIT = re.compile(
    r"\s*(%|(percent|per cent|hours?|min(ute)?s?|sec(ond)?s?|ms|days?|weeks?|years?|[KMGT]i?B|bytes?|[kcm]m|kg|"
    r"[KMBkms]|thousand|[mb]illion|trillion|met(er|re)s|points|dB|degrees?)\b|"
    r"[万億亿千分秒割度]|時間|小时|パーセント|ポイント)"
)


def other_world(passage: str) -> str:
    """The words that show an arithmetic that is not that of the reals."""
    found = _OTHER_WORLD.search(passage)
    return found[0] if found else ""


def indirect(passage: str) -> str:
    """The words that show a proof by contradiction."""
    found = _INDIRECT.search(passage)
    return found[0] if found else ""


def hidden(sentence: str) -> list[str]:
    """Words that may carry a hypothesis."""
    return [found[0].lower() for found in _HIDDEN.finditer(sentence)]


def has_unit(after: str) -> bool:
    return bool(_UNIT.match(after))


def has_numerator_layout(sentence: str) -> bool:
    return bool(_NUMERATOR.search(sentence))


def log_base(sentence: Sentence) -> str:
    """That which the sentence gives to logarithms: 2, 10 or e. One that names several gives none."""
    is_named = any(show(statement.chain.sides[0]) == "log" for statement in sentence.statements)
    if not (is_named or _LOGARITHM.search(sentence.text)):
        return ""
    text = sentence.spelled
    found = [base for base, pattern in _BASES.items() if re.search(pattern, text, re.I)]
    return found[0] if len(found) == 1 else ""
