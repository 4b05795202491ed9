"""Whether a relation that stands like a hypothesis is really assumed, and for how long.

A hypothesis that is taken wrongly, or kept too long, could prove a false step. So in doubt it is only mentioned, or it
lapses, and a step that needs it is then `conditional`.
"""

import re

from symlt.drafts.context.cues import goes_on, supposes
from symlt.drafts.context.facts import Fact, defines, definition, is_closed, is_range
from symlt.drafts.context.sentences import FIRST_SLOT, SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import lone, show
from symlt.drafts.formulas.statements import Chain

_CLAUSE = r"[^,;:]{0,30}$"
_NOT_BEFORE = re.compile(
    r"(?:\b(?:not|never|no longer|without)|n't) (?:assum|suppos|requir|true that|only)" + _CLAUSE + "|"
    r"\b(?:except|instead of|rather than|in contrast to|having checked|motivated by|"
    r"(?:earlier|previously) we assumed|(?-i:[A-Z][a-z]+(?<!We)) assume[sd](?=\s*$)|"
    r"(?:could|might|later we will) (?:assum|suppos)|(?:drop|remove|relax) the (?:assumption|condition)|"
    r"even (?:for|when)|(?:often|usually|typically|sometimes|some authors) (?:assum|tak|set|choos|use))"
    + _CLAUSE
    + r"|(?:\be\.g\.|, say|\(say|such as|\(for (?:example|instance))[\s,]*$|\(take\s*$|"
    rf"with probability (?:at least )?{SLOT},\s*$|不(?:假设|假定|要求)\s*$|"
    r"\b(?:ideally|roughly|would like|guess that|we approximate|(?:cannot|can't) (?:take|set|put))[\s,]*$",
    re.I,
)
_NOT_AFTER = re.compile(
    r"\s*(?:(?:does not|doesn't|need not|fails|is (?:false|impossible|violated|not|called|said)|or)\b|"
    r"(?:holds )?(?:on average|in expectation|approximately|asymptotically|eventually|initially)\b|,? ?up to a\b|"
    r",? ?(?:plus|minus|times (?:an?|the|some)|modulo|rounded|clipped|truncated|unless|except|with high probability|"
    r"or zero|(?:divided|multiplied) by|in (?:odd|even))\b|"
    r"with probability (?!one\s*(?:$|[,;])|1\b(?![./]))|でな[いく]|"
    r"はあり[え得]な|は?不可能|と(?:は)?仮定しな|または|あるいは|不成立|或)",
    re.I,
)
_ONLY_IF = re.compile(r"\s*,?\s*(?:if|when|whenever|implies)\b(?! and only)", re.I)
_IN_PART = re.compile(r"\s*for (?:all )?(?:even|odd)\b|.{0,40}\b(?:otherwise|elsewhere)\b")
_ELSEWHERE = re.compile(rf"\b(?:elsewhere|otherwise)[\s,]*({SLOT})|({SLOT})\s*(?:elsewhere|otherwise)", re.I)
_SHARPNESS = re.compile(
    rf"{SLOT}.*(?:\b(?:equality|tight|sharp|attained|trivial|obvious|in particular|even)\b|等号)"
    r"(?!.*\b(?:then|so (?:we )?(?:may |can )?assume)\b)",
    re.I,
)
_PHRASE = re.compile(  # that defines a set or a count by a condition
    rf"({SLOT})\s*(?:be|is|denotes?) (?:the|an?) (?:\w+ )?(?:(?:sub)?set|collection|family|class|chance|"
    rf"probability that|(?:number|fraction|proportion) of|time|round|function that)\b(?:(?!\blet\b|\band\b)[^,;:])*$",
    re.I,
)
_INTRODUCES = re.compile(
    r"\b(let|define|denote|write|where|here|fix|throughout)\b|(?<!假)设|[令记]|其中|とお[くき]|定[め義义]", re.I
)
_DONE_WITH = re.compile(
    r"\b(we (say|call)|is (called|said)|(is|are) (trivial|clear|obvious|done)|nothing to (prove|show))\b|"
    r"\b(is|are) (similar|analogous|symmetric)\W*$|^\W*similar\b|明らか|自明|显然成立",
    re.I,
)
_ABSURD = re.compile(r"contradict|contrary|absurd|impossible|矛盾|背理法|反证", re.I)
_LEADS_ON = re.compile(
    r"\b(following|follows|below|holds?|we have|suppose|assume|consider|set|put|take|given)\b|"
    r"[次以如]|とす|とし|仮定|假|:\s*$",
    re.I,
)
_GIVES = re.compile(r"\b(?:we (?:get|have|obtain|see)|gives|yields)\b(?! to)")
_STATES = re.compile(r"^(?!.*\b[Ww]e\b).*\b(?:is|are)\b(?!.*ed\b)")
_ARRANGES = re.compile(
    r"\b(cho[os]\w+|pick\w*|select\w*|tak(e|en|ing)|fi[nx]d?|exists?|there is|determin\w+|adjust\w*|tun(e|ed|ing)|"
    r"(re)?(scal|order|label|index|number|arrang|cent[er]+|normali[sz]|standardi[sz]|parametri[sz])(e|ed|ing|led|ling)?|"
    r"sort\w*|shift\w*|rotat\w+|construct\w*|design\w*|may|must|enough|sufficiently|set)\b",
    re.I,
)
_PUTS_IN = re.compile(r"\s*(setting|taking|choosing|plugging|substituting|putting)\b", re.I)
_OTHER_CASE = re.compile(
    r"\b(otherwise|else(where)?|if not|conversely|general\w*|in (any|all|the other|the opposite) cases?|remaining|"
    r"regardless|always|without th(is|at)|this fails|extends?|for (all|every) (positive|real))\b|"
    r"否则|反之|そうでな|それ以外|さもな"
)
_NEW_THOUGHT = re.compile(
    r"\bwhich\b(?! (holds|is (true|valid)|follows|applies))|\b(al)?though\b|, (so|hence|thus)\b|\bmoreover\b|"
    r"\bnot (just|only|use)\b|\bstrict|\band,? (the|so|if)\b|(であり|ので|から|成り立ち|となり)[、,]\s*$|且当\s*$"
)


def _is_formula_for_any(stated: Chain) -> bool:
    """Whether it defines a function or a sequence."""
    found = definition(*stated.sides) if [sign.text for sign in stated.signs] in (["="], ["≔"]) else None
    return bool(found and (found.parameters or found.indices))


def is_consequence(sentence: Sentence, number: int) -> bool:
    """Whether "so that" draws a conclusion from what was just said, and does not tell how something is chosen."""
    before = sentence.around(number)[0]
    if not (found := re.search(rf"(?i)([,;(]|^|{SLOT})\s*so that[\s,:]*$", before)):
        return False
    relations = [s.chain for s in sentence.statements[:number] if s.chain.signs and not is_range(s.chain)]
    *_, clause = _GIVES.split(before)
    if verbs := [*_ARRANGES.finditer(clause)]:  # but what is defined leaves no choice
        chosen = [sentence.at(slot).chain for slot in re.findall(SLOT, clause[verbs[-1].end() :])]
        return all(stated.signs for stated in chosen) and any(map(defines, chosen))
    said = re.split(SLOT, before[: found.end(1)])[-1]
    if re.search(r"\w", said):
        return bool(_STATES.search(said)) and not supposes(before)
    return bool(relations) or not (supposes(before) or re.search(r"\b(be|[Ww]e)\b", clause))


def is_restated(sentence: Sentence, number: int) -> bool:
    """Whether it draws a second formula for a function from the first, as in "f(x) = …, so that f(x) = …"."""
    *earlier, own = (show(statement.chain.sides[0]) for statement in sentence.statements[: number + 1])
    is_drawn = re.search(
        r",\s*(and )?(so|so that|hence|thus|therefore|that is,?|i\.e\.,?)\s*$", sentence.around(number)[0]
    )
    return bool(is_drawn) and own in earlier and _is_formula_for_any(sentence.statements[number].chain)


def is_denied(sentence: Sentence, number: int) -> bool:
    """Whether it is asked, denied or wished for, or holds only in part or with a change that words make."""
    before, after = sentence.around(number)
    is_asked = sentence.mark == "?" and "if" not in before.lower()
    return bool(is_asked or _NOT_BEFORE.search(before) or _NOT_AFTER.match(after))


def is_one_of_two_values(sentence: Sentence, number: int) -> bool:
    """As in "c = 2x² on the body, and elsewhere c = 0", which defines c by neither."""
    others = [sentence.at(a or b) for a, b in _ELSEWHERE.findall(sentence.text)]
    own = show(sentence.statements[number].chain.sides[0])
    alike = [s for s in sentence.statements if s.chain.signs and show(s.chain.sides[0]) == own and defines(s.chain)]
    return len(alike) > 1 and any(other in alike for other in others)


def is_only_mentioned(sentence: Sentence, number: int, role: str) -> bool:
    """Whether it is denied, one of several cases, an example, or part of what is defined or supposed."""
    before, after = sentence.around(number)
    stated = sentence.statements[number].chain
    if is_denied(sentence, number):
        return True
    if (found := _PHRASE.search(before)) and stated.symbols.isdisjoint(sentence.at(found[1]).chain.symbols):
        return True
    cases = [s for at, s in enumerate(sentence.statements) if not is_restated(sentence, at)]
    defined = [show(s.chain.sides[0]) for s in cases if _is_formula_for_any(s.chain)]
    if _is_formula_for_any(stated) and (defined.count(show(stated.sides[0])) > 1 or _IN_PART.match(after)):
        return True
    if role == "let" and _ONLY_IF.match(after):
        return True
    has_claim = any(s.chain.signs for s in sentence.statements[:number])
    return has_claim and bool(_SHARPNESS.search(before) or re.match(r"\s*(のとき|时)[^,、]*等号", after))


def is_passing(sentence: Sentence, is_local: bool) -> bool:
    """Whether a range or a value serves only a claim in words, as in "the series converges for x < 1"."""
    if _INTRODUCES.search(sentence.text):
        return False
    return bool(_PUTS_IN.match(sentence.text)) or (is_local and not _LEADS_ON.search(sentence.text))


def only_tells_value(fact: Fact, role: str, before: str, after: str) -> bool:
    """Whether running text speaks of a letter's value, as in "it is odd around k = 0", and does not suppose it."""
    found = fact.definition
    if found is None or found.parameters is not None or found.indices or fact.origin.formula.display:
        return False
    is_tried = re.search(r"(?i)\bat\s*$|\b(as a check|illustrat)", before) or re.match(r"\s*in (the|this|\()", after)
    is_supposed = role in ("let", "where") and not is_tried
    return not is_supposed and (is_closed(found.body) or lone(found.body) is not None)


def is_provisional(sentence: Sentence) -> bool:
    """Whether a later "otherwise" or item would end what it assumes."""
    is_case = re.search(r"(?i)\b(case|example|instance|warm.?up)\b", sentence.text)
    return not sentence.is_supposed and bool(is_case or not _INTRODUCES.search(sentence.text))


def is_other_case(sentence: Sentence, number: int) -> bool:
    """Whether a statement is set against what its sentence said before, by "otherwise" or the like."""
    before, after = sentence.around(number)
    is_last = re.match(r"[\s,]*(otherwise|elsewhere|always|in general)\W*$", after)
    return bool(is_last or _OTHER_CASE.search(re.split(rf"{SLOT}(?![\s:]*$)", before)[-1]))


def out_of_reach(sentence: Sentence, number: int, roles: list[str]) -> list[Statement]:
    """The later conditions that belong to another thought, as in "…, which is useful when x > 1"."""
    after, found = sentence.around(number)[1], []
    for later in [n for n in range(number + 1, len(roles)) if roles[n] in ("if", "for")]:
        between, _, rest = after.partition(chr(FIRST_SLOT + later))
        is_own = roles[later] == "if" and re.search(rf", and\s*{SLOT}\s*(if|when)\s*$", between)
        if is_own or _NEW_THOUGHT.search(between) or re.match(r"\s*时即", rest):
            found.append(sentence.statements[later])
    return found


def may_go_on(sentence: Sentence, conditions: list[Statement]) -> bool:
    """Whether the conditions of the sentence before still hold. A name or a trivial case is done with."""
    is_apart = any(
        a.formula.is_aside and not b.formula.is_aside for a in conditions[-1:] for b in sentence.statements[:1]
    )
    return goes_on(sentence.text) and not (is_apart or _DONE_WITH.search(sentence.lead))


def is_for_contradiction(text: str) -> bool:
    return bool(_ABSURD.search(text) and re.search("(?i)suppose|assume|仮定|とする|假设", text))


def reaches_absurdity(text: str) -> bool:
    return bool(_ABSURD.search(text)) and not is_for_contradiction(text)
