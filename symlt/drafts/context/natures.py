"""Words that name a thing which need not be a fixed real number, though a formula may treat it as one.

They are too loose to change how a step is read: a Hessian may be a number, and a stopping time fixed. A proof is only
made conditional, in `checking/tacit.py`.
"""

import re
from collections.abc import Iterator

from symlt.drafts.context.facts import Fact
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import Node, lone, show, symbols

RANDOM, COMPLEX, OPERATOR, INFINITE = "perhaps random", "perhaps complex", "perhaps an operator", "perhaps infinite"
DEPENDENT = "perhaps dependent"
_NOUNS = {
    RANDOM: r"(?<!non-)\b(random(ly)?|drawn|sampled|stopping time|estimator|statistic)\b|"
    r"\b(sample|empirical) (mean|average|variance|standard deviation)|ランダム|推定量|統計量|随机|估计量|统计量|停时",
    COMPLEX: r"\b(hermitian|unitary|amplitudes?|fourier (transform|coefficient)s?|characteristic functions?)\b|"
    r"エルミート|ユニタリ|埃尔米特|酉",
    OPERATOR: r"\b(hessians?|jacobians?|laplacians?|preconditioners?|tensors?|permutations?|strings|observables?|"
    r"linear (map(ping)?|transformation)s?|quantum states?|group elements?|matri(x|ces)|vectors?)\b|"
    r"線形写像|线性(映射|变换)|置換|置换",
    INFINITE: r"\b((?<!finite or )infinite(?![ -]dim)|uncountable|interval|continuum)\b|無限集合|无[限穷]集",
}
_OF_CAPITAL = r"|\b(covariances?|kernels?|weights|projections?|rotations?|triangular|nilpotent)\b|diagonal"
_FROM_DATA = re.compile(
    r"\bat random\b|\b(learn(ed|t)|trained|fitted|estimated) (from|on)\b|data-dependent|after seeing"
)
_OF_GROUP = re.compile(r"elements? of (a|the) (group|ring|algebra)", re.I)


_DEPENDS = re.compile(
    rf"({SLOT})\s*(?:(?:may |also |itself |to )?(?:depends? on|(?:var(?:y|ies)|grows?|changes?) with|"
    rf"(?:be|is|as) an? (?:\w+ )?function of)(?: the(?: \w+)+)?|依赖于?|随)\s*({SLOT})|"
    rf"({SLOT})\s*[はがを是为]\s*({SLOT})\s*(?:の関数|に依存(?!し[なま]|せず)|的函数)"
)


def _perhaps(nature: str, node: Node, origin: Statement, *others: str) -> Fact:
    return Fact("trait", frozenset([node.text]), origin, trait=nature, key=" ".join([node.text, *others]))


def in_words(node: Node, origin: Statement, noun: str, whole: str) -> Iterator[Fact]:
    """`noun` is the part of the whole description that names the thing."""
    is_capital = node.text.rpartition("_")[2][:1].isupper()
    for nature, pattern in _NOUNS.items():
        own = pattern + _OF_CAPITAL * (is_capital and nature == OPERATOR)
        if re.search(own, noun, re.I) or (nature == OPERATOR and _OF_GROUP.search(whole)):
            yield _perhaps(nature, node, origin)
    if _FROM_DATA.search(whole):
        yield _perhaps(RANDOM, node, origin)


def dependences(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """For "y depends on x" and y = y(x). The key has both letters."""
    for found in _DEPENDS.finditer(sentence.text):
        origin, other = map(sentence.at, filter(None, found.groups()))
        if node := lone(tuple(n._replace(sup=()) for n in origin.chain.sides[0])):
            yield from ((origin, _perhaps(DEPENDENT, node, origin, name)) for name in sorted(other.chain.symbols))
    for origin in (s for s in sentence.statements if s.chain.signs):
        left, right = origin.chain.sides[:2]
        if lone(left) and len(right) == 2 and show(right[:1]) == show(left) and right[1].text == "()":
            yield from ((origin, _perhaps(DEPENDENT, left[0], origin, name)) for name in sorted(symbols(right[1:])))


def in_set(node: Node, origin: Statement, space: tuple[Node, ...]) -> Iterator[Fact]:
    """For ℂ, [0, ∞], ℝ ∪ {∞} and the extended reals."""
    if show(space) == "bb_C":
        yield _perhaps(COMPLEX, node, origin)
    if re.search(r"∞\]$|^\[-∞|∪\{[+±-]?∞|^bar_bb_R$", show(space)):
        yield _perhaps(INFINITE, node, origin)
