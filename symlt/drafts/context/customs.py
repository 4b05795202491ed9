"""Letters, brackets and functions that the text takes from their customary meaning, as in "let π be the prior"."""

import re
from collections.abc import Iterator

from symlt.drafts.context.facts import Fact, is_range
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.names import INDICES
from symlt.drafts.formulas.nodes import Node, Row, lone, show, split, symbols, walk

_IS_CALLED = re.compile(
    rf"({SLOT})\s*(?:(?:be|is) (?:the|an?|their|its|arbitrary)\b|denotes?\b|(?=their |its )|[はを为是]|表示)"
    r"([^,;、]{0,50})"
)
_IS_NAMED = re.compile(  # by words before it
    rf"(?:\bdenote (?P<a>[\w ]{{1,40}}) by|\bfor (?:all|any|each|every)(?: \w+)?|记(?P<b>\w{{1,8}})为|"
    r"\b(?:error|residual|edge|rate|weight|prior|policy|probability|proportion|prevalence|propensity|eccentricity|"
    rf"permutation|noise|embedding))\s*({SLOT})|\bwrite\s*({SLOT})\s*for (?P<c>[^,;]{{1,40}})|"
    rf"(?P<d>[^、,\s]{{1,8}})を\s*({SLOT})\s*と(?:す|お|し|書)",
    re.I,
)
_IS_NO_MEAN = re.compile(rf"\b(?:(?:median|largest|smallest|limit)(?: is)?|bound|point|converges? to)\s*({SLOT})")
_IS_CHOSEN = re.compile(rf"\b(?:let|fix|take|choose|pick)(?: any)?\s*({SLOT})", re.I)
_LETTERS = {  # each with the words that confirm it
    "e": r"euler|base|natural|napier|2\.7|自然|ネイピア|底",
    "pi": "ratio|circle|constant|円周|圆周",
    "Gamma": "gamma|euler|ガンマ|伽[马玛]|階乗",
    "I": "identity|unit|単位|单位|indicator|指示|示性",
    "E": "expect|mean|average|期待|期望|平均|event|事[象件]",
    "P": "probab|measure|distribution|law|確率|概率|分布|測度|测度",
    "V": "variance|分散|方差",
    "D": "variance|分散|方差",
    "bar": r"^\W*((the|an?|their|its) )?(sample |empirical |arithmetic |usual )?(mean|average|centroid|complement)|"
    "平均|均值|余事象|对立|补",
}
_BRACKETS = {  # each with the words that give it another meaning
    "||": "determinant|hamming|number of (ones|non-?zero)|行列式",
    "⌊⌋": "nearest|四[捨舍]五入",
    "⌈⌉": "nearest|四[捨舍]五入",
}
_NORM = re.compile("norm|ノルム|范数")
_EUCLIDEAN = re.compile("euclid|2|frobenius|spectral|operator|usual|standard|ユークリッド|欧", re.I)
_OTHER_NORM = re.compile(r"(1|∞|\b[lL]_?p|ell_p|\bsup\w*|\bmax\w*|infinity|最大値?)\W*(norm|ノルム|范数)")
_PLAIN = {*INDICES, "d", "p", "N", "D", "T"}  # what a Euclidean formula has, besides its vectors


def _own(origin: Statement, key: str, trait: str = "own") -> tuple[Statement, Fact]:
    return origin, Fact("trait", frozenset(), origin, trait=trait, key=key)


def _in_words(origin: Statement, first: Node, said: str) -> Iterator[tuple[Statement, Fact]]:
    name = "bar" if first.text.startswith("bar_") else first.text
    if first.sub or first.sup or (len(origin.chain.row) > 1 and name not in ("Gamma", "bar")):
        return
    if name in _LETTERS and not re.search(_LETTERS[name], said, re.I):
        yield _own(origin, first.text)
    elif name in _BRACKETS and re.search(_BRACKETS[name], said, re.I):
        yield _own(origin, name + show(first.inside) * (name == "||"))
    elif name == "‖‖" and (_NORM if show(first.inside) == "·" else _OTHER_NORM).search(said):
        yield from [] if _EUCLIDEAN.search(said) else [_own(origin, "", "any norm")]


def _is_euclidean(left: Node, right: Row) -> bool:
    """Whether ‖x‖ = … or ⟨x, y⟩ = … repeats the usual formula, or only states something of its vectors."""
    vectors, nodes = symbols(left.inside), walk(right)
    if not vectors <= symbols(right) or any(n.text in ("‖‖", "⟨⟩") and not n.sub for n in nodes):
        return True
    marks = {show(n.sub) for n in nodes if n.kind == "group" and n.sub} | {n.text for n in nodes if n.kind == "name"}
    has_squares = left.text == "⟨⟩" or any(n.kind == "sqrt" or show(n.sup) == "2" for n in (left, *nodes))
    is_weighted = symbols(right) - vectors - _PLAIN or (left.text == "⟨⟩" and any(n.kind == "frac" for n in right))
    return (has_squares or marks == {"2"}) and marks <= {"sum", "2"} and not is_weighted


def _in_formula(origin: Statement) -> Iterator[tuple[Statement, Fact]]:
    left, right = origin.chain.sides[:2]
    if re.fullmatch(r"(sign|sgn)\(0\)", show(left)) and show(right) != "0":
        yield _own(origin, "sign")
    group = lone(left, "group")
    if group and group.text in ("‖‖", "⟨⟩") and not group.sub:
        letters = [lone(row) for row in split(group.inside, (",",))]
        if all(n and n.plain and n.text.islower() for n in letters) and not _is_euclidean(group, right):
            yield _own(origin, "⟨⟩") if group.text == "⟨⟩" else _own(origin, "", "any norm")


def own_meanings(sentence: Sentence, assumed: list[bool]) -> Iterator[tuple[Statement, Fact]]:
    """`assumed` tells the statements that are hypotheses or definitions."""
    for found in _IS_CALLED.finditer(sentence.text):
        origin = sentence.at(found[1])
        if origin.chain.row and (not origin.chain.signs or is_range(origin.chain)):
            said = re.sub(SLOT, lambda slot: show(sentence.at(slot[0]).chain.row), found[2])
            yield from _in_words(origin, origin.chain.row[0], said)
    for found in _IS_NAMED.finditer(sentence.text):
        origin = sentence.at(re.findall(SLOT, found[0])[-1 if found["d"] else 0])
        if (node := lone(origin.chain.row)) and (node.text in ("e", "pi") or node.text.startswith("bar_")):
            yield from _in_words(origin, node, " ".join(filter(None, found.groupdict().values())))
    for origin in map(sentence.at, _IS_NO_MEAN.findall(sentence.text)):
        if (node := lone(origin.chain.row)) and node.text.startswith("bar_"):
            yield _own(origin, node.text)
    for origin in map(sentence.at, _IS_CHOSEN.findall(sentence.text)):
        node = lone(origin.chain.sides[0]) if is_range(origin.chain) else None
        if node and node.text.startswith("bar_") and not re.search("(?i)mean|average|centroid", sentence.text):
            yield from (_own(origin, node.text), (origin, Fact("aside", frozenset([node.text]), origin)))
    for origin, is_assumed in zip(sentence.statements, assumed, strict=True):
        sign = origin.chain.signs[0].text if origin.chain.signs else ""
        if sign in ("≔", "≡") or (sign == "=" and (is_assumed or not symbols(origin.chain.row))):
            yield from _in_formula(origin)
