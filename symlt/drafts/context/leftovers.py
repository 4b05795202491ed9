"""Words that stand beside a symbol where it is introduced, and that are not understood.

"Let a, b > 0 multiply to one" says more than a, b > 0. No list could hold every way of saying more, so the list is of
the words that say nothing more. Any other word sets a hypothesis aside.
"""

import re
from collections.abc import Iterator

from symlt.drafts.context import cues, phrases, vectors
from symlt.drafts.context import vocabulary as words
from symlt.drafts.context.facts import Fact, called, defines, is_range
from symlt.drafts.context.notation import members
from symlt.drafts.context.paraphrases import LAW_IN_TEXT
from symlt.drafts.context.roles import placed
from symlt.drafts.context.sentences import SLOT, Sentence, Statement, gist
from symlt.drafts.formulas.nodes import lone, show, walk
from symlt.drafts.formulas.statements import Chain

_IDLE_UNSPACED = re.compile(
    "固定|[変变]数|変量|变量|参数|パラメータ|データ|数据|サンプル|[標标]本|样本|入力|出力|输入|输出|定理|補題|引理|"
    "命[題题]|"
    "例題|問題|我们|任何|分别|成立|使得|考虑|已知|場合|微分可能|可微|可导|連続|连续|ベクトル|正則化|正则化|[係系]数|"
    "数列|序列|"
    "得证|证毕|不?等式|化简|整理|[結结][論论]|可得|得到|[証证]明|以上|所以|因此"
)
_UNDERSTOOD = [
    *words.TRAITS.values(),
    *words.CURVES.values(),
    *words.MEASURES.values(),
    *(pattern for pattern, _ in (*words.PROPERTIES, *words.BOUNDS, *words.PARAMETERS)),
    *(re.compile(word, re.I) for word in (*words.LAWS.values(), *words.MATRICES.values(), *words.CONSTANTS)),
    LAW_IN_TEXT,
    words.COUNTS,
    words.TO_ONE,
    words.TABLE,
    *phrases.MEMBERS,
    *(pattern for pattern, _ in (*words.OF_VECTOR, *words.OF_MATRIX)),
    words.DENSITY,
    words.COVARIANCE,
    words.PAIRWISE,
    vectors.UNDERSTOOD,
]
_TELLING = {  # with what a fact that comes from them has
    "positive|negative|zero|非[負负]|正[のでと数]": "0|positive|weights|definite",
    r"independent|i\.?i\.?d|random sample|独立": "independent|iid|bf_I",
    r"\b(covariance|correlation|uncorrelated)\b|共分散|协方差": "Cov|definite|≤1",
    r"\b(orthogonal|perpendicular)\b": "orthogonal|⊤",
    r"\b(normal|gaussian|uniform|poisson|bernoulli)\b": "∼|erf|exp",
    r"\b(mean|variance|unit|cent(er|r)ed)\b|平均|分散|均值|方差": r"bb_E|Var|∼|=1|∈|\)sum",
}
_LIKEWISE = re.compile(r"\b(the same|so (is|are|does|do)|likewise|similarly|analogous\w*|too)\b|同様|同理|同样", re.I)
_RESTRICTS = re.compile(  # what a defined value is said to be, and its formula need not be
    r"\s*(be|is) (an? |the )?((non-?)?(positive|negative)|integer|probability(?! (of|that))|unit vector|"
    r"step size|small)",
    re.I,
)
_AS_ELSEWHERE = re.compile(r"\bbe (as (in|above|before)\b|(given|defined) (by|in) \W*(\d|$))")
_SPACE = re.compile("bb_|cal_|Omega")
_CLAUSE = re.compile(rf"(?<!{SLOT})[,;:、]|[,;:、](?!\s*{SLOT})|\band (?=let|suppose|assume)")


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def says_more(text: str) -> bool:
    if _AS_ELSEWHERE.search(text):
        return True
    spans = [found.span() for pattern in _UNDERSTOOD for found in pattern.finditer(text)]
    english = [found for found in re.finditer("[A-Za-z]{2,}", text) if found[0].lower() not in words.IDLE_WORDS]
    plain = words.PLAIN_CHARACTERS.sub(_blank, _IDLE_UNSPACED.sub(_blank, text))
    others = re.finditer("[\u4e00-\u9fff]{2,}|[\u30a1-\u30fc]{3,}", plain)
    return not all(any(a < f.end() and f.start() < b for a, b in spans) for f in (*english, *others))


def _is_unused(stated: Chain, facts: list[Fact]) -> bool:
    """Whether it is a number or an expression, such as a bound, that went into no fact."""
    if stated.signs or not stated.row or members(stated.row) or called(stated.row) or _SPACE.search(show(stated.row)):
        return False
    rows = [row for fact in facts for row in (*fact.rows, *(fact.chain.sides if fact.chain else ()))]
    if show(stated.row) == "1" and any("weights" in show(row) or "signed" in show(row) for row in rows):
        return False
    return {node.start for row in rows for node in walk(row)}.isdisjoint(node.start for node in walk(stated.row))


def _is_lost(clause: str, facts: list[Fact]) -> bool:
    """Whether a known word stands where it gave no fact."""
    stated = " ".join(show(fact.chain.row) for fact in facts if fact.chain)
    return any(re.search(word, clause, re.I) and not re.search(sign, stated) for word, sign in _TELLING.items())


def set_aside(sentence: Sentence, roles: list[str], understood: list[Fact]) -> Iterator[tuple[Statement, Fact]]:
    """For each clause that assumes and does not conclude. One with no symbol speaks of those before it."""
    if _LIKEWISE.search(sentence.text) and not any(s.chain.signs for s in sentence.statements):
        yield from ((s, Fact("aside", s.chain.symbols, s, key=gist(sentence.text))) for s in sentence.statements)
        return
    for number, s in enumerate(sentence.statements):
        said = _RESTRICTS.match(sentence.around(number)[1])
        is_placed = len(s.chain.signs) > 1 and s.chain.signs[-1].text == "∈" and lone(s.chain.sides[-1], "group")
        if roles[number] in cues.HYPOTHESES and defines(s.chain) and (said or is_placed):
            yield s, Fact("aside", s.chain.symbols, s, key=gist(said[0]) if said else "")
    subjects: list[Statement] = []
    supposes = cues.supposes(sentence.text)
    for clause in _CLAUSE.split(cues.before_conclusion(sentence.text)):
        here = [sentence.at(slot) for slot in re.findall(SLOT, clause)]
        own = [(s, roles[sentence.statements.index(s)]) for s in here]
        if any(s.chain.signs and role not in cues.HYPOTHESES for s, role in own):
            return
        if here:
            subjects = [s for s, role in own if is_range(s.chain) or (not s.chain.signs and supposes)]
        if subjects and (
            says_more(clause) or _is_lost(clause, understood) or any(_is_unused(s.chain, understood) for s in here)
        ):
            names = frozenset().union(*({node.text for node in placed(s.chain)} or s.chain.symbols for s in subjects))
            yield subjects[0], Fact("aside", names, subjects[0], key=gist(clause))
