"""Whether what is said of aᵢ or f(x) is said of only some i or x: "Δᵢ > 0 for suboptimal arms", "Aᵢⱼ = 0 for i ≠ j"."""

import re

from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import show, symbols
from symlt.drafts.formulas.scope import Definition
from symlt.drafts.formulas.statements import ORDER, Chain

_MEMBER = (
    r"(?:round|step|time|iteration|phase|epoch|stage|episode|trial|arm|action|expert|point|example|sample|vector|index|"
    r"indice|coordinate|entrie|neighbou?r|layer|node|state|classe?|term|burn-in|warm-up|support|boundary)s?\b"
)
_NOT_ALL = re.compile(
    r"\s*(?:holds )?for (?:some|at least|most|many|infinitely|the |(?:all )?(?:even|odd|large|small|sufficiently|but))|"
    rf"\s*for (?:all )?{SLOT}\s*(?:near|close|large|small|sufficiently|except)|"
    r"\s*(?:holds )?(?:for|on|in|at|during|after|before) (?:(?:all|any|each|every) )?"
    rf"(?:(?!(?:all|any|each|every|an?|training|data|time|real)\b)[a-z-]+ ){{1,2}}{_MEMBER}",
    re.I,
)
_PARITY = re.compile(rf"\b(?:even|odd)(?: integers?)?\s*({SLOT})|({SLOT})\s*(?:is )?(?:even|odd)\b(?! function)")
_SINGLED_OUT = re.compile(
    rf"(?:{_PARITY.pattern})[\w\s,]*$|"
    rf"\b(?:some|at least one)\s*$|(?<!で)ある\s*{SLOT}\s*(?:について|に対し|で)|"
    rf"\b(?:consider|take|pick|choose|fix|is|exists) an? (?:\w+ )?{_MEMBER} (?:with|where|such that|\w+ which)\s*$|"
    rf"\b(?:in|on|at|during|for) (?:this|that|the (?:current|first|second|last|final|initial|other)) "
    rf"{_MEMBER}[\w\s,]*$",
    re.I,
)
_IN_WORDS = re.compile(rf"\W*(?:when|whenever|if)\b(?:(?!{SLOT})[^,])*,(?: then| we \w+)?\s*", re.I)
_WHOLE_RANGE = re.compile(r"(?:\d[≤<])?\w[≤<][a-zA-Z](?:[-+]1)?|\d[≤<]\w|\w[≥>]-?\d")


def is_for_some(before: str, after: str) -> bool:
    return bool(_NOT_ALL.match(after) or _SINGLED_OUT.search(before))


def is_in_a_case(before: str) -> bool:
    """As after "When the prediction is right,"."""
    return bool(_IN_WORDS.fullmatch(before))


def _leaves_out(stated: Chain, indices: frozenset[str]) -> bool:
    signs = {sign.text for sign in stated.signs}
    if not any(show(side) in indices for side in stated.sides) or not signs:
        return False
    if signs <= ORDER:
        return len(stated.symbols & indices) > 1 or not _WHOLE_RANGE.fullmatch(show(stated.row))
    is_subset = signs == {"∈"} and bool(re.fullmatch(r"[IJMS](_\w+)?(\^c)?", show(stated.sides[1])))
    return is_subset or signs <= {"≠", "∉"}


def is_partial(new: Definition, sentence: Sentence, statement: Statement) -> bool:
    """Whether a formula is given for only some members of a family, and so does not define it."""
    before, after = sentence.beside(statement)
    indices = frozenset(new.indices) & symbols(statement.chain.sides[0])
    letters = {*indices, *(new.parameters or ())}
    if new.clock is None and any(show(sentence.at(a or b).chain.row) in letters for a, b in _PARITY.findall(before)):
        return True
    if not indices:
        return False
    if new.clock is not None:
        return is_in_a_case(before) or is_for_some(before, after)
    return is_for_some(before, after) or any(
        _leaves_out(s.chain, indices) for s in sentence.statements if s is not statement
    )
