"""Words that stand for a relation sign between two formulas: "x in [0, 1]", "write s for a + b"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from symlt.drafts.context.facts import Fact, definition, template
from symlt.drafts.context.notation import hypothesis, is_subject, membership, subject_nodes
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.context.vocabulary import LAW_NAME, LIST, NAMED_FUNCTIONS
from symlt.drafts.formulas.nodes import Node, Row, calls, has_sign, lone, show, symbols, walk
from symlt.drafts.formulas.statements import Chain

_NOT_PREPOSITION = (
    r"(?:(?!(?:of|in|on|to|at|for|from|by|with|over|that|where|between|under|after|than|if|set|below|above)\b)[a-z-]+ )"
)
_NOUN_PHRASE = rf"{_NOT_PREPOSITION}{{1,3}}(?<!ing )(?<!ed )(?<!est )(?<!mal )"  # not "the integer nearest"
_NAME, _BODY = rf"\s*(?P<name>{SLOT})\s*", rf"\s*(?:the {_NOUN_PHRASE})?\s*(?P<body>{SLOT})\s*"
_ENDS = r"(?=$|[;)]|,(?! \w+ed\b| if\b| or\b)|and\b)"
_DEFINITIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?:^|[,;(]|\b(?:let|where|here|and|with|suppose|assume)(?: that)?)(?: the \w+)?"
        rf"{_NAME}(?:(?:be|denotes?|denoting|stands? for|(?:is|be) (?:defined as|short for))|is(?= the)){_BODY}{_ENDS}",
        rf"\b(?:writ(?:e|ing)|defin(?:e|ing)|set(?:ting)?){_NAME}(?:for|as|to be|to){_BODY}{_ENDS}",
        rf"\bdenot(?:e|ing) by{_NAME}{_BODY}{_ENDS}",
        rf"\b(?:denot(?:e|ing)|abbreviat(?:e|ing)){_BODY}(?:by|as){_NAME}{_ENDS}",
        rf"{_BODY}を{_NAME}と(?:お[くきけい]|置|書[くき]|表[すし]|す[るれ]|し|定め)",
        rf"{_NAME}を{_BODY}と(?:お[くきけい]|置|す[るれ]|し|定[め義])",
        rf"[把将]{_BODY}记[为作]{_NAME}{_ENDS}",
        rf"[用令设记]{_NAME}(?:表示|为){_BODY}{_ENDS}",
    )
]
_CASES = re.compile(
    rf"\b(?:let|define|where|set|put)\s*({SLOT})[\s,]*(?:for|if|when)\s*({SLOT})[\s,;]*(?:and|but)?\s*({SLOT})[\s,]*"
    rf"(?:otherwise|elsewhere|(?:for|if|when)\s*({SLOT}))\s*$",
    re.I,
)
_IS_THE = re.compile(
    rf"({SLOT})\s*(?:(?:(?:be|is|denotes?|being) )?the |[はを为是])\s*([a-z .]+?|シグモイド)\s*"
    r"(?: activation)?(?:(?<!distribution) function|[関函]数)?\s*(?=$|[,;)と]|and\b|であ)",
    re.I,
)
_CURVE = r"(?:(?:probability )?density(?: function)?|(?:cumulative )?distribution function|[pc]\.?d\.?f\.?)"
_OF_NORMAL = re.compile(
    rf"\bthe ({_CURVE}(?: and (?:the )?{_CURVE})?) of (?:the|a) standard (?:normal|gaussian)(?: distribution| law)?",
    re.I,
)
_TWO_OF_NORMAL = re.compile(
    rf"({SLOT}) and ({SLOT}) (?:be|are|denote) the standard (?:normal|gaussian) ({_CURVE}) and (?:the )?({_CURVE})",
    re.I,
)
_ELEMENT = r"(?: (?:real|number|point|vector|integer)s?)*\s*"
MEMBERS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"\b(?:for|let|take|fix|pick|choose|given|suppose|assume|if|all|any|every|each)(?: (?:that|an?|two))*"
        rf"{_ELEMENT}(?P<names>{LIST})\s*(?:(?:(?:be|is|are|lies?|var(?:y|ies)) )?in|belongs? to|ranges? over|"
        rf"(?:be|is|are) (?:an element of|elements of|chosen from))\s*(?P<set>{SLOT})(?!,? ?or\b)",
        rf"(?P<names>{LIST})\s*(?:[はが](?:閉?区間)?|属于(?:区间)?)\s*(?P<set>{SLOT})\s*(?:に属する|に含まれる|,|$)",
        rf"(?P<set>{SLOT})\s*(?:[上内]?の任意の点?|[中内上]的?任[意一]的?点?)\s*(?P<names>{LIST})",
    )
]
_ON_INTERVAL = [  # for the only variable of a claim
    re.compile(pattern, re.I)
    for pattern in (
        rf"^\s*on (?:the interval)?\s*(?P<set>{SLOT})[\s,]*(?:we have|one has)?\s*(?P<claim>{SLOT})",
        rf"(?P<claim>{SLOT})[\s,]*(?:holds )?on (?:the interval)?\s*(?P<set>{SLOT})\s*$",
        rf"^\s*(?:在?[区閉闭间間]*)\s*(?P<set>{SLOT})\s*上(?:で|では|恒?有)?[\s,、]*(?P<claim>{SLOT})",
    )
]


def _is_set(stated: Chain) -> bool:
    return not stated.signs and bool(re.match(r"bb_[RNZ]|[\[({].*,", show(stated.row)))


def _within(origin: Statement, node: Node, space: Row) -> list[Fact]:
    stated = hypothesis(origin, r"S \in T", S=(node,), T=space)
    assert stated.chain is not None
    return [*membership(origin, stated.chain), stated]


def memberships(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """What ∈ would state, in "for x in [0, 1]", "let x and y belong to ℝ^d" and "on [0, 1], x² ≤ x"."""
    for found in (found for pattern in MEMBERS for found in pattern.finditer(sentence.text)):
        space = sentence.at(found["set"]).chain
        for origin in filter(is_subject, map(sentence.at, re.findall(SLOT, found["names"] * _is_set(space)))):
            yield from ((origin, fact) for node in subject_nodes(origin) for fact in _within(origin, node, space.row))
    for found in filter(None, (pattern.search(sentence.text) for pattern in _ON_INTERVAL)):
        claim, ends = sentence.at(found["claim"]), sentence.at(found["set"])
        others = {"e", "pi", *(f.text for f, group in calls(claim.chain.row) if lone(group.inside))}
        letters = {n.text: n for n in walk(claim.chain.row) if n.kind == "symbol" and n.text not in others}
        if len(letters) == 1 and claim.chain.signs and _is_set(ends.chain) and lone(ends.chain.row, "group"):
            facts = _within(ends, next(iter(letters.values())).bare(), ends.chain.row)
            yield from ((claim, replace(fact, life="sentence")) for fact in facts if fact.chain)


def _named_functions(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """As in "σ is the sigmoid function"."""
    text = _OF_NORMAL.sub(r"the standard normal \1", sentence.text)
    text = _TWO_OF_NORMAL.sub(r"\1 is the standard normal \3, \2 is the standard normal \4", text)
    for found in _IS_THE.finditer(text):
        origin = sentence.at(found[1])
        latex = next((body for name, body in NAMED_FUNCTIONS.items() if re.fullmatch(name, found[2], re.I)), "")
        node = origin.chain.row[0] if origin.chain.row and not origin.chain.signs else None
        if latex and node and node.kind == "symbol" and node.plain and len(origin.chain.row) <= 2:
            stated = template(f"S(X) = {latex}", S=(node,), X=(Node("symbol", "argument", 0, 0),))
            if new := definition(*stated.sides):
                yield origin, Fact("definition", frozenset([node.text]), origin, stated, new)


def _by_cases(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """As in "f(x) = x for x ≥ 0, and 0 otherwise"."""
    for found in _CASES.finditer(sentence.text):
        first, condition, second = (sentence.at(slot).chain for slot in found.group(1, 2, 3))
        other = sentence.at(found[4]).chain.row if found[4] else ()
        left, is_same = first.sides[0], not second.signs or show(second.sides[0]) == show(first.sides[0])
        if is_same and show(tuple(first.signs)) in ("=", "≔") and len(second.signs) < 2 and condition.signs:
            mark = partial(Node, "sign", start=0, end=0)
            otherwise = other or (Node("text", "otherwise", 0, 0),)
            cells = (*first.sides[1], mark("&"), *condition.row, mark("\\\\"), *second.sides[-1], mark("&"), *otherwise)
            body = (Node("table", "cases", 0, 0, (cells,)),)
            if new := definition(left, body):
                origin = sentence.at(found[1])
                yield origin, Fact("definition", symbols(left, body), origin, Chain([left, body], first.signs), new)


def definitions(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """Those in words, such as "write s for a + b"."""
    yield from (*_named_functions(sentence), *_by_cases(sentence))
    for found in (found for pattern in _DEFINITIONS for found in pattern.finditer(sentence.text)):
        origin, stated = sentence.at(found["name"]), sentence.at(found["body"]).chain
        left, body = origin.chain.row, stated.row
        is_worked = len(walk(body)) > 2 and not (lone(body, "group") or lone(body) or has_sign(body, ("×", "…")))
        is_number = is_worked and not _is_set(stated) and not LAW_NAME.fullmatch(show(body))
        is_number = is_number and (len(body) != 2 or body[1].text != "()" or "the " in found[0])  # O(n), χ²(k)
        if is_number and not (stated.signs or origin.chain.signs) and (new := definition(left, body)):
            yield origin, Fact("definition", symbols(left, body), origin, template("S = T", S=left, T=body), new)
