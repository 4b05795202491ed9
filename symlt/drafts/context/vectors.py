"""What the text says of the mean and the covariance matrix of a random vector."""

import re
from collections.abc import Iterator

from symlt.drafts.context.facts import Fact, template
from symlt.drafts.context.notation import hypothesis, key, trait
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import Node, Row, lone, show, split

_LINK = r"\s*(?:of|[がはを为是])?\s*"
_MEAN = re.compile(rf"(?:mean(?: vector)?|expectation|平均(?:ベクトル)?|均值(?:向量)?|期望){_LINK}({SLOT})", re.I)
_SPREAD = re.compile(rf"(?:(?<![\w-])covariance(?: matrix)?|共分散(?:行列)?|协方差(?:矩阵)?){_LINK}({SLOT})", re.I)
_CENTRED = re.compile(r"(?<!non)(?<!non[- ])(zero[- ]mean|mean[- ]zero|cent(er|r)ed)", re.I)
_GAUSSIAN = re.compile(
    r"(?<!non-)(?:independent|i\.?i\.?d\.?) standard (?:normal|gaussian) (?:entries|coordinates|components)|"
    r"standard (?:normal|gaussian) (?:random )?vector",
    re.I,
)
UNDERSTOOD = re.compile("|".join(p.pattern for p in (_MEAN, _SPREAD, _CENTRED, _GAUSSIAN)), re.I)


def _moments(origin: Statement, node: Node, mean: Row, spread: Row, size: Row) -> Iterator[Fact]:
    yield trait("random", node, origin)
    for row, count in ((mean, 1), (spread, 2)):
        if size and (name := lone(row)) and not name.sup and name.text not in ("I", "bf_I", "bf_0"):
            yield Fact("shape", frozenset([name.text]), origin, key=key(name), rows=(size,) * count)
    if mean:
        yield hypothesis(origin, r"\mathbb{E}[S] = T", S=(node,), T=mean)
    if spread:
        yield hypothesis(origin, r"S \sim \mathrm{squareintegrable}", S=(node,))
        yield hypothesis(origin, r"\mathrm{Cov}(S) = T", S=(node,), T=spread)


def in_words(sentence: Sentence, origin: Statement, node: Node, words: str) -> Iterator[Fact]:
    """As in "a random vector in ℝᵈ with mean μ and covariance matrix Σ"."""
    spaces = [s.chain.sides[-1] for s in (origin, *map(sentence.at, re.findall(SLOT, words)))]
    size = next((row[0].sup for row in spaces if len(row) == 1 and row[0].text == "bb_R"), ())
    mean, spread = (
        sentence.at(found[1]).chain.sides[0] if (found := p.search(words)) else () for p in (_MEAN, _SPREAD)
    )
    if size and not origin.chain.signs:
        yield Fact("shape", frozenset([node.text]), origin, key=key(node), rows=(size,))
    if _GAUSSIAN.search(words):
        yield hypothesis(origin, r"S \sim N(0, \mathbf{I})", S=(node,))
    yield from _moments(origin, node, mean or template("0").row * bool(_CENTRED.search(words)), spread, size)


def of_normal_law(origin: Statement) -> Iterator[Fact]:
    """Of N(μ, Σ), which is not expressed whole."""
    stated = origin.chain
    node = lone(stated.sides[0]) if [sign.text for sign in stated.signs] == ["∼"] else None
    if node and re.fullmatch(r"(cal_)?N\(.*,(bf_)?Sigma(_\w+)?\)", show(stated.sides[1])):
        rows = split(stated.sides[1][-1].inside, (",",))
        yield from _moments(origin, node, rows[0], rows[1], ()) if len(rows) == 2 else ()
