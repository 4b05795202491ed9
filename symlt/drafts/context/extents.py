"""Where the description of one symbol ends: "let a be real, b positive" says nothing of the sign of a.

It ends at the known ways to go on to another symbol. For all other ways, it is sure only as far as each formula in it
is the value of a known word, as in "mean μ".
"""

import re

from symlt.drafts.context.sentences import SLOT
from symlt.drafts.context.vocabulary import DESCRIBES, LIST

_JOINS = r"(?:[,;、且]|\b(?:and|but|while|whereas|when|with|such that|for which)\b)(?:\s*(?:and|that)\b)?\s*"
_VERBS = "let|suppose|assume|define|set|put|if|for|fix|consider|choose|pick|write|denote by|take(?! values)"
_AFTER_VALUE = r"(?:and|or|with|where|such|for|respectively|inclusive|then|we|so|if|almost)\b|以[上下]|未満|より|に"
_PROPERTY = (
    r"(?:mean|variance|in|at|positive|negative|non|real|normal|gaussian|uniform|poisson|bernoulli|exponential)\b"
)
_NEXT_CLAUSE = re.compile(
    rf"{_JOINS}the (\w+ ){{1,2}}\s*{SLOT}\s*(be|is|are|ha[sv]e?)\b|"
    rf"確率は?\s*{SLOT}\s*以[上下]|{SLOT}\s*が|[,;] (there|it|this|they|since|because)\b|"
    rf"\band (all|each|every)\s*{SLOT}|"
    rf"(\band|[,;、])\s*({_VERBS})\b|\b(then|where|we)\b|とし|とする|则|ならば|"
    rf"(?<!{SLOT})(?<!{SLOT} ){_JOINS}{LIST}\s*(?![と和与]\s*{SLOT}|{_AFTER_VALUE})(?=\w)|"
    rf"{_JOINS}{SLOT}(?=(?!\s*(each|both|all|from|独立|相互)){DESCRIBES.pattern}|\s*{_PROPERTY})|"
    rf"[,、且]\s*\w*((?<![参常定指係系均])数|[变変向]量|矩阵|行列|ベクトル)\s*{SLOT}|(?<={SLOT}),? ?(which|whose)\b",
    re.I,
)
_ANOTHER = re.compile(rf"\b(of|than) (?:an?|the) (?:(?!distribution|interval)[\w-]+ ){{1,3}}\s*(?={SLOT})", re.I)
_OWNER = re.compile(
    rf"(事[件象]|随机变量|確率変数|向量|ベクトル|矩阵|行列|整数)\s*(?:{SLOT}|[A-Z])?\s*[的の](?![序数]?列|組)"
)
_NO_VALUE = re.compile(
    r"\b(?!(?:(?:mean|(?:co)?variance|correlation|"
    r"deviation|expectation|value|parameter|norm|length|eigenvalue|m(?:in|ax)imi[sz]er?)s?|"
    r"probabilit(?:y|ies)|rate|size|dimension|constants?|modulus|factor|proxy|interval|distribution|set|follows?|iid|"
    r"independent|than|least|most|exceeding|between|among|within|into|in|on|over|of|from|to|by|as|is|are|be|an?|the|"
    rf"and|or|with|that|satisfying)\b)[a-z]{{2,}}\s*{SLOT}",
    re.I,
)


def extent(rest: str) -> str:
    """The words after a symbol, up to where another is described. Of "the positive number y" only y is kept."""
    return _ANOTHER.sub(r"\1 ", _OWNER.sub("の", _NEXT_CLAUSE.split(rest)[0]))


def before_other_symbol(description: str) -> str:
    """Up to the first phrase with a formula that no known word takes for its value."""
    found = _NO_VALUE.search(description)
    joins = [join.start() for join in re.finditer(_JOINS, description[: found.end()])] if found else []
    return description[: joins[-1] if joins else found.end() if found else None]
