"""The words "for all" and "for some", and the slots that they govern."""

import re

from symlt.drafts.context.sentences import SLOT

NOUNS = r"(?:(?:round|arm|action|time|step|index|indices|iteration|point|pair|integer|real|vector)s?\s*)*"
_SLOTS = rf"{SLOT}(?:\s*(?:[,;、]|and|と|和)\s*(?:(?:for )?(?:all|any|every|each)\s*)?{SLOT})*"
FOR_ALL = (
    rf"(?:\bfor(?: all| any| every| each)?|对于?(?:所有|任意|每个|任一|一切)的?|任意の|すべての|全ての|各)"
    rf"\s*{NOUNS}{_SLOTS}"
)
LEADS_ON = r"\s*(?:[,;:、]|we have|one has|it holds|that|[都均]?有|成立|で|に対して?|について|\s)*$"
_FOR_ALL_AFTER = re.compile(rf"(?:[\s,;(]|holds?|almost surely|a\.s\.|and)*{FOR_ALL}", re.I)
_FOR_ALL_BEFORE = re.compile(rf"{FOR_ALL}(?:\s*{SLOT}\s*(?:and|,))?{LEADS_ON}", re.I)
SUPPOSED_FOR_ALL = re.compile(
    rf"(\bif|suppose|assume|such that|假设|使得|若|如果)(?: that)?[\s,]*{FOR_ALL}{LEADS_ON}", re.I
)
_SOME = re.compile(
    rf"(?:\b(?:for|at|with) (?:some|a suitable|a certain)(?: point| number| real| value)?"
    rf"|(?<!で)ある|適当な|某一?个|存在)\s*({SLOT})",
    re.I,
)
_BETWEEN = re.compile(rf"between\s*({SLOT})\s*and\s*({SLOT})|({SLOT})\s*[と与和]\s*({SLOT})\s*(?:と?の間|之间)")


def quantified_after(after: str) -> str:
    """The slots of a "for all" that follows."""
    found = _FOR_ALL_AFTER.match(after)
    return found[0] if found else ""


def listed_after(after: str) -> str:
    found = re.match(rf"(?:\s*[,;(、]\s*{SLOT})+", after)
    return found[0] if found else ""


def quantified_before(before: str, is_condition: bool) -> str:
    found = (SUPPOSED_FOR_ALL if is_condition else _FOR_ALL_BEFORE).search(before)
    return found[0] if found else ""


def without_some(sentence: str) -> str:
    """The sentence less its "for some c"."""
    return _SOME.sub(" ", sentence)


def chosen(sentence: str) -> list[str]:
    """The slots of the statements that stand right after "for some"."""
    return _SOME.findall(sentence)


def between(sentence: str) -> list[str]:
    """The slots of the two ends in "between a and b"."""
    found = _BETWEEN.search(sentence)
    return [slot for slot in found.groups() if slot] if found else []
