"""A proof by cases: the label that opens one, as "Case 2: x < 1." does, and where a case ends."""

import re

from symlt.drafts.context.cues import has_condition
from symlt.drafts.context.facts import Fact, is_closed, is_range, subjects
from symlt.drafts.context.quantifiers import FOR_ALL
from symlt.drafts.context.sentences import SLOT, Sentence, Statement, any_of
from symlt.drafts.formulas.nodes import lone, show
from symlt.drafts.formulas.statements import Chain

_NUMBER = r"(?:\(?(?:\d+[a-z]?(?:\.\d+)?|[a-e]|[ivx]{1,4}|[一二三四五])\)?)?"
_CONDITIONS = rf"{SLOT}(?:(?:[\s,;、]|and|且|かつ)+{SLOT})*"
_LABEL = re.compile(
    rf"\W*{_NUMBER}\s*(?:(?:the |first |second |third |last |sub-?)*case|情[形况]|ケース|場合)\s*{_NUMBER}"
    rf"[\s:,(–—-]*{_CONDITIONS}[\s):]*|\W*{_NUMBER}\s*{_CONDITIONS}\s*(?:の場合|のとき|的情[形况])[\s:]*",
    re.I,
)
_TURNS = re.compile(
    r"\W*(?:(?:(?:but|now|next),? )?(?:otherwise|conversely|second|in general|more generally|if not|suppose not|"
    r"induct\w+ step|drop|it remains to (?:treat|consider|handle)|this \w+ the (?:\w+ )?case|returning to|"
    r"(?:for )?the general|we (?:now )?(?:remove|drop|relax)|we always|in fact, for all|for arbitrary|"
    r"(?:in |for )?(?:the )?(?:general|other|remaining|opposite|second) case|case \d|"
    r"for (?:every|all|any|larger|smaller|other|general|arbitrary) (?:\w+ )?(?:values?|points?))\b|"
    r"(?:now,? )?(?:suppose|assume) instead|(?:alternatively|instead),? (?:suppose|assume)|even if th(?:is|at) fails|"
    r"(?:we )?(?:now )?(?:(?:re)?turn|back) to the general|.{0,80}(?:\(general case\)|consider the remaining)|"
    r"⇐|逆に|一般[にの地]|それ以外|そうでな|否则|反之)",
    re.I,
)
_PART = re.compile(
    r"\W*(?:(?:[a-h1-9]|i+)\)|(?:(?:part|case) \(?(?:\d|[a-h]|[iv]+)\b|necessity|sufficiency|(?:upper|lower) bound\W*$|"
    r"(?:for|to (?:prove|show|see)) (?:\((?:\d|[a-h]|[iv]+)\)|the converse|the \w+ (?:direction|claim|part|statement))|"
    r"(?:(?:first|next|finally|now),? (?:suppose|assume)|(?:suppose|assume) (?:first|next|finally))"
    r"(?!.*\b(?:also|further\w*|in addition|additionally|moreover)\b))|"
    rf"[必充十][要分]性|[先再]假?设|(?:まず|次に|最後に)[、,\s]*{SLOT}\s*(?:と仮定|の場合))|\s*\(\s*[⇒⇐]\s*\)",
    re.I,
)
_SUPPOSES = any_of(r"suppos\w+|assum\w+|case|example|instance|warm.?up", "假[设定]|仮定|場合|情[形况]")
_ELSE = re.compile(r"\W*((but )?(otherwise|if not)|それ以外|そうでな|否则)", re.I)
_LATER_CASE = re.compile(r"\W*case \(?([2-9]|[b-h]|ii+|i?v)\b", re.I)
_SUMS_UP = any_of(
    r"(in|combining|from|together) (both|all|the|these)( \w+)? cases|cases together|in (either|each|any|every) case|"
    r"either way|this (case )?(cannot (happen|occur)|is impossible)|assume (not|the contrary)",
    "两种情|各种情|任何情|(いずれ|どちら)(の場合|に[しせ])",
)
_DROPS = re.compile(
    r"\b(((remov|lift|drop|relax)\w* (this|that|the)|without this) (restriction|assumption|condition)|"
    r"(restriction|assumption) ((can|may) be (removed|lifted|dropped)|is (not needed|unnecessary)))|"
    r"^\W*(now,? )?for (arbitrary|general) (reals|real numbers)",
    re.I,
)
_CLOSES = any_of(
    r"we are done|(proves|settles|completes|finishes) (\w+ ){0,4}(this|the first|that) case",
    "この場合は(示された|よい)|此时(结论|命题)成立",
)
_CONCLUDES = any_of(
    r"hence|thus|therefore|so(?! that)|consequently|conclu\w+|follows that|(shown|shows|proves?d?) that|altogether|"
    r"overall|in summary|finally",
    "因此|所以|故|于是|从而|综上|总之|よって|したがって|従って|ゆえに|以上(より|から)|まとめ",
)
_NARROWS = any_of(
    r"(so|hence|thus|therefore|may|can),? (we |let us )?(assume|suppose|let)|loss of generality|from now on",
    "不妨|以下[设假で、,]|としてよい",
)
_CIRCUMSTANCE = re.compile(
    r"\W*(?:(?:but|however|now|by contrast),? )?(?:in|for|with(?:out)?|under|on|at|during|before|after) "
    r"(?!(?:all|any|each|every|this|these|that|"
    r"such|which|both|some|our|fact|particular|addition|turn|short|summary|words|other|view|light|order|terms|total|"
    r"example|instance|simplicity|convenience|brevity|clarity|completeness|concreteness|ease|now|later|what|high|"
    r"probability|equality|expectation|symbols|least|most|time|round|step|loss|\w+ing|simplification|"
    r"the (?:\w+ )?(?:hand|step|line|term|proof|side|bound|inequality|sequel|"
    rf"following|rest|same|above|assumptions?|notation|sake))\b)[a-z][\w -]{{2,40}}(?:,|{SLOT})|"
    rf"\W*(?:(?:during|after|before) training|at test time|under\s*{SLOT}\s*,)",
    re.I,
)
_ANY_VALUE = re.compile(rf"(?i)(?:\b(?:for (?:all|any)|every|whatever|regardless of)(?: the value of)?)\s*({SLOT})")
_ORDERS = {"<": "<", "≤": "<=", "=": "=", "≥": ">=", ">": ">", "≠": "<>"}  # those that each sign allows
_MAX_CASES = 8  # in one sentence
_MIRRORED = str.maketrans("<>", "><")


def is_condition(stated: Chain) -> bool:
    """Whether it ranges a symbol, or gives one a value."""
    is_value = [sign.text for sign in stated.signs] == ["="] and lone(stated.sides[0]) and is_closed(stated.sides[1])
    return is_range(stated) or bool(is_value)


def is_label(sentence: Sentence) -> bool:
    """A display after "Case 1:" may as well be its result."""
    is_inline = all(s.chain.signs and not s.formula.display for s in sentence.statements)
    return is_inline and bool(_LABEL.fullmatch(sentence.text))


def opens(sentence: Sentence) -> bool:
    """Whether it is a label that its own case comes after, as it does not in a list of the cases."""
    return is_label(sentence) and not _LABEL.fullmatch(sentence.lead)


def opens_part(sentence: Sentence) -> bool:
    """Whether it starts an item, or one of the parts of a proof, each of which has its own hypotheses."""
    return sentence.is_item or bool(_PART.match(sentence.text))


def turns_away(sentence: Sentence) -> bool:
    """Whether it goes on to another case."""
    return bool(_TURNS.match(sentence.text)) or drops_assumption(sentence)


def may_start(sentence: Sentence) -> bool:
    """Whether what it assumes may be a case of its own, and not just a letter brought in within one."""
    return has_condition(sentence.text) or opens_part(sentence) or bool(_SUPPOSES.search(sentence.text))


def widens(sentence: Sentence) -> bool:
    """Whether it leaves more than the innermost case, as "in general" does and "otherwise" does not."""
    return not _ELSE.match(sentence.text)


def names_circumstance(sentence: Sentence) -> bool:
    """Whether it speaks of one kind of thing, as "for linear models, …" does."""
    return bool(_CIRCUMSTANCE.match(sentence.text))


def drops_assumption(sentence: Sentence) -> bool:
    return bool(_DROPS.search(sentence.text))


def _are_rivals(one: Chain, other: Chain) -> bool:
    """Whether they compare the same two sides, and can both hold only at a tie, as x ≤ 1 and x ≥ 1 do."""
    if len(one.signs) != 1 or len(other.signs) != 1:
        return False
    ours, theirs = ([*map(show, stated.sides)] for stated in (one, other))
    first, second = (_ORDERS.get(stated.signs[0].text, "") for stated in (one, other))
    a, b = {*first}, {*(second if ours == theirs else second.translate(_MIRRORED))}
    return {*ours} == {*theirs} and a & b <= {"="} and not (a <= b or b <= a)


def last_case(sentence: Sentence, scope: list[Fact]) -> list[Statement]:
    """Its statements that open a case after another. But "so we may assume" narrows all that follows."""
    done = [fact.chain for fact in scope if fact.kind == "lapsed" and fact.chain]
    done += [statement.chain for statement in sentence.statements[:_MAX_CASES]]
    found = [s for s in sentence.statements if any(_are_rivals(s.chain, other) for other in done)]
    if _LATER_CASE.match(sentence.text):
        found = [s for s in sentence.statements if s.chain.signs]
    return found if found and not _NARROWS.search(sentence.text) else []


def may_conclude(sentence: Sentence, last: Sentence) -> bool:
    """Whether it may draw on all the cases, so that it cannot rest on the last."""
    return not opens(last) and bool(_CONCLUDES.search(sentence.text) or sentence.paragraph != last.paragraph)


def _requantified(sentence: Sentence) -> set[str]:
    """The letters that "for all x > 0" or "every x" gives a range of their own."""
    slots = re.findall(SLOT, " ".join(found[0] for found in re.finditer(FOR_ALL, sentence.text, re.I)))
    ranges = [stated for slot in slots if is_range(stated := sentence.at(slot).chain)]
    ranges += [sentence.at(slot).chain for slot in _ANY_VALUE.findall(sentence.text)]
    return {node.text for stated in ranges for side in stated.sides for node in subjects(side) if node.plain}


def opposed(facts: list[Fact], sentence: Sentence) -> list[Fact]:
    """The hypotheses whose opposite the sentence has."""
    said = [part for s in sentence.statements if not s.formula.display for part in s.chain.links()]
    return [f for f in facts if f.kind == "hypothesis" and f.chain and any(_are_rivals(f.chain, new) for new in said)]


def ended(supposed: list[Fact], sentence: Sentence) -> list[Fact]:
    """Those of the conditions of a case that the sentence leaves behind."""
    if not supposed or _SUMS_UP.search(sentence.text) or _CLOSES.search(sentence.lead):
        return supposed
    letters = _requantified(sentence)
    again = [fact for fact in supposed if fact.chain and fact.names <= letters and is_condition(fact.chain)]
    return again + opposed(supposed, sentence) * (has_condition(sentence.text) or "case" in sentence.text)
