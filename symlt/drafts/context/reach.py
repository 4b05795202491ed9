"""How far a word such as "let", "if" or "where" reaches.

A claim that is taken to be within its reach is assumed unchecked, and a hypothesis that is taken to be beyond it may be
refuted. So the end of a clause is told by its grammar, and not only by the last word that gives a role.
"""

import re

from symlt.drafts.context.sentences import SLOT

_SUPPOSING = (
    r"(?:\w+ ){0,2}(?:assum|suppos|requir|impos|set|defin|denot|let|tak|cho|put|writ|wrote|consider|restrict|need|want|"
    r"fix|pick|normali|demand|ask|insist)"
)
_EXPLANATION = re.compile(
    rf"\bwe (?!{_SUPPOSING})|\([a-h]\)|\b(?:obviously|the fact that)\b|"
    r"\b(?:last|first|second|third|final) (?:\w+ )?(?:inequality|equality|step|line)\b",
    re.I,
)
_SUBJECT = rf"(?:we|one|it|this|these)\b(?! {_SUPPOSING})"
_GOES_ON = r"(?:and|or|also|moreover|further\w*|in addition|additionally|finally|\(?\w{1,3}\))(?!\w)"
_NEW_SUBJECT = re.compile(rf"(?:^|[,;])\s*{_SUBJECT}|;\s*an? (?:\w+ )?(?:calculation|computation)", re.I)
_AFTER_NAMING = re.compile(
    rf";\s*(?!{_GOES_ON})[a-z]|\band (?:{_SUBJECT}|can|may|remark|remember|reali[sz]e|keep in mind|apply|invoke|derive|"
    r"infer|decompose|split|factor|rearrange|substitute|differentiate|integrate)\b",
    re.I,
)
_MAIN_VERB = re.compile(
    rf"\s*(?!{_GOES_ON}|(?:be|to be|as|denote|stand|is|are|ha[sv]|with|for|in|on|an?\b))[a-z]", re.I
)
_MAIN_CLAUSE = re.compile(r"[\s,]*(?:the|necessarily|clearly)\b", re.I)
_MAIN_CLAUSE_LATER = re.compile(r"\bthen\b|,\s*(?:we|one|it|则|就|那么)(?![a-z])", re.I)
_ASSERTS = re.compile(
    r"\b(?:that|results in|produces|proves|establishes|entails|forces|provides|amounts to|asserts|guarantees|tells us|"
    r"bound(?:ed)?|estimate|reach|derive|infer|recover|have|this into|speciali[sz]es to|takes the form|indeed|"
    r"of course|as a result|in turn|(?:obvious|evident|necessari|automatical)ly|appl(?:y|ies|ied)|invoked?|exploited|"
    r"due to|relies on|comes from|(?:\w*equality|step) is|identity|remember|decompose|split|factor)[\s:,]*$",
    re.I,
)
_OPEN = re.compile(
    r"(?:(?P<let>\b(?:suppose|assume)\b|假[设定](?!下[^面式述列]))|(?P<if_>^\W*(?:if|when|assuming|supposing)\b|若|如果))"
    r"(?P<clause>[^,;:]*)(?:, together with|:)?\s*$",
    re.I,
)
_CONCLUSION = re.compile(
    r"\b(?:then|hence|thus|therefore|whence|so|to (?:get|obtain|see|find|conclude)|and (?!we |it )\w+( that)?\W*$)|"
    r"[则得故]|(?<!此)时|那么|所以|因此|于是|从而",
    re.I,
)
_RELATIVE = re.compile(
    r"\b(?:(?:points?|regions?|rounds|steps?|times|cases?|sets?|events?|values|situations?|those) where|"
    r"(?:at|on|for) which|so (?:small|large|close)\b.{0,20} that)\b[^,;:]*$",
    re.I,
)


def _has_ended(cue: str, gap: str, after: str) -> bool:
    cue, (*spent, rest) = cue.lower(), re.split(SLOT, gap)
    if cue in ("where", "here") and _EXPLANATION.search(gap):
        return True
    if not spent or (_MAIN_CLAUSE_LATER.search(after) and not cue.startswith(("let", "def", "den"))):
        return False
    if cue.endswith("ing") and not re.search(r"\bbe\b", gap) and cue != "satisfying" and _MAIN_VERB.match(rest):
        return True
    if cue in ("if", "when", "whenever", "provided") and _MAIN_CLAUSE.match(rest):
        return True
    return bool(_NEW_SUBJECT.search(rest) or (cue.startswith(("let", "def", "den")) and _AFTER_NAMING.search(rest)))


def beyond(cue: str, gap: str, after: str) -> str | None:
    """The role of a formula, if another clause has begun since the cue. Only known words make it a claim."""
    if not _has_ended(cue, gap, after):
        return None
    return "mention" if not _ASSERTS.search(gap) else "since" if cue.lower() in ("where", "here") else ""


def still_open(before: str, after: str) -> str:
    """The role that a clause gives to a formula inside it, whatever its verb: "if at time t we observe …, we stop"."""
    found = _OPEN.search(before)
    if found and not _CONCLUSION.search(found["clause"]):
        return "let" if found["let"] else "if" if _MAIN_CLAUSE_LATER.search(after) else ""
    return "mention" if _RELATIVE.search(before) else ""
