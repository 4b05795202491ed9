"""An arrow or words for a limit: "f(x) → 1 as x → 0" and "the sum converges to 2 as n → ∞" become equations."""

import re
from dataclasses import replace

from symlt.drafts.context import cues
from symlt.drafts.context.facts import template
from symlt.drafts.context.inferences import pattern
from symlt.drafts.context.scopes import Scopes
from symlt.drafts.context.sentences import FIRST_SLOT, SLOT, Sentence, Statement, any_of
from symlt.drafts.formulas.nodes import Node, Row, lone, show, span, symbols
from symlt.drafts.formulas.statements import Chain, chain

_TENDS = r"(?:tends to|converges to|approaches|goes to)"
_IN_WORDS = [
    pattern(rf"@A(?:then |thus |therefore )?{_TENDS}(?: the (?:limit|value|constant))?@B"),
    pattern(r"\bthe limit of@A(?:as@)?is@B"),
    pattern(r"@Aは、?(?:@(?:のとき|で|とすると)、?)?@Bに(?:収束する|近づく)"),
    pattern(r"@A(?:趋[向近]?于|收敛[于到])@B"),
]
_APPROACH = pattern(
    rf"\b(?:as|when)@C(?:{_TENDS}(?:@Z| (?P<word>infinity|zero))|(?P<grows>grows)(?! (?:like|as|with)))"
)
_SUBJECT = re.compile(  # the words before a formula that is itself what tends
    r"(?:^|[,;:、]|\b(?:that|then|so|thus|hence|and|but|because|since|limit of)|时|のとき)\s*(?:the (?:\w+ )?"
    r"(?:ratio|(?P<sum>sum|series)|probability|factor|expression|quantity|bound|term|function|sequence|fraction))?\s*$",
    re.I,
)
_CLAUSE = re.compile(
    rf"(?:\b(?:as|when|for|in the limit|letting|taking)|当|(?<=[(;、])|^)\s*({SLOT})\s*(?:时|のとき)?", re.I
)
_OTHER_SENSE = any_of(
    r"probability(?! (of|that))|distribution|law|surely|a\.s|weakly|mean.square|average|norm|uniformly|while|keeping|"
    r"fixed|such that|so that|with|along|subsequence|from|if|provided|unless|roughly|approximately",
    "確率収束|概収束|法則|依概率|依分布|几乎|保ったまま|固定|保持",
)


def as_limit(step: Chain, approach: Row) -> Chain:
    """`a → b` as `lim a = b`. The source has only a, the arrow and b."""
    start, end = span(step.sides[0])
    left = Node("name", "lim", start, start, sub=approach), Node("group", "()", start, end, (step.sides[0],))
    return Chain([left, step.sides[1]], [step.signs[0]._replace(text="=")])


def _is_approach(stated: Chain) -> bool:
    node = lone(stated.sides[0]) if [sign.text for sign in stated.signs] in (["→"], ["↓"]) else None
    return bool(node and node.plain and stated.sides[1] and not node.text.startswith(("bb_", "cal_")))


def _approaches(sentence: Sentence) -> dict[Statement, Row]:
    found = {s: s.chain.row for s in sentence.statements if _is_approach(s.chain)}
    if not found.keys() <= {sentence.at(slot) for slot in _CLAUSE.findall(sentence.text)}:
        return {}  # it may be a substitution, or a change of value
    for said in _APPROACH.finditer(sentence.text):
        origin = sentence.at(said["c"])
        end = sentence.at(said["z"]).chain.row if said["z"] else template("0" if said["word"] == "zero" else "∞").row
        found[origin] = template(r"S \to T", S=origin.chain.row, T=end).row
    return found


def _arrows(sentence: Sentence) -> dict[Statement, Chain]:
    """The statements that give a limit, each with the arrow that leads to it."""
    ending = [s for s in sentence.statements if s.chain.signs and s.chain.signs[-1].text == "→"]
    found = {s: s.chain.link(len(s.chain.signs) - 1) for s in ending if not _is_approach(s.chain)}
    for said in (said for one in _IN_WORDS for said in one.finditer(sentence.text)):
        a, b = sentence.at(said["a"]), sentence.at(said["b"])
        lead = _SUBJECT.search(sentence.beside(a)[0])
        if not lead or (lead["sum"] and "sum" not in show(a.chain.sides[-1])):
            continue
        is_alone = re.match(r"\s*($|[,;]|as\b|when\b|and\b|に)", sentence.text[said.end("b") :])
        if is_alone and b.chain.row and not b.chain.signs and a.formula.source is b.formula.source:
            start = b.chain.row[0].start
            found[b] = Chain([a.chain.sides[-1], b.chain.row], [Node("sign", "→", start, start)])
    return found


def _put_after(sentence: Sentence, statement: Statement, new: Statement) -> None:
    at = sentence.statements.index(statement) + 1
    sentence.statements.insert(at, new)
    moved = re.sub(SLOT, lambda slot: chr(ord(slot[0]) + (ord(slot[0]) - FIRST_SLOT >= at)), sentence.text)
    sentence.text = moved.replace(slot := chr(FIRST_SLOT + at - 1), f"{slot} ; so {chr(FIRST_SLOT + at)}")


def spell_out(sentence: Sentence, scopes: Scopes) -> None:
    """Only a limit that is claimed of a formula, as just one letter moves."""
    has_arrow = any(sign.text == "→" for s in sentence.statements for sign in s.chain.signs)
    if not (has_arrow or _APPROACH.search(sentence.text)) or cues.supposes(sentence.text):
        return
    approaches = _approaches(sentence)
    if len(approaches) > 1 or _OTHER_SENSE.search(sentence.text):
        return
    for statement, arrow in _arrows(sentence).items():
        approach, (left, right) = arrow.signs[0].label or next(iter(approaches.values()), ()), arrow.sides
        if not (left and right and _is_approach(chain(approach))) or statement in approaches:
            continue
        rest = _CLAUSE.sub(lambda said: said[1] if sentence.at(said[1]) in approaches else said[0], sentence.text)
        role = cues.role(
            *replace(sentence, text=rest).beside(statement), "", is_short=False, is_display=statement.formula.display
        )
        is_named = left[0].kind == "symbol" and (len(left) == 1 or (len(left) == 2 and left[1].text == "()"))
        is_formula = not is_named or scopes.defines(frozenset([left[0].text])) or show(left[0].sup) not in ("", "2")
        is_moving = approach[0].text in symbols(left) - symbols(right)
        if not (is_moving and is_formula and role in ("", "then", "since") and not statement.problem):
            continue
        if len(statement.chain.signs) > 1:
            statement.chain = Chain(statement.chain.sides[:-1], statement.chain.signs[:-1])
            _put_after(sentence, statement, Statement(as_limit(arrow, approach), statement.formula))
        else:
            statement.chain = as_limit(arrow, approach)
            for origin in approaches if sum(bool(s.chain.signs) for s in sentence.statements) == 2 else ():
                origin.chain, sentence.text = Chain([()]), rest  # it is now below the limit, and bears on nothing else
