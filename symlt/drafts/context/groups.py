"""Which symbols of a list the words beside it describe: in "for integers n ≥ 1 and x > 0", x need not be one."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from symlt.drafts.context import vocabulary as words
from symlt.drafts.context.extents import extent
from symlt.drafts.context.notation import is_subject, subject_nodes
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import lone, show, symbols

_STOPS = re.compile(rf"{SLOT}|[,;:、()]|\b(?:(?<!number )of|with|and|that|than|to|in|on|by|from)\b|[はがをで]")
_NAMED = re.compile("their|variable|event|matrix|vector|integer|function|sequence|density|step|rate|size")
_OBJECT = re.compile(r"\b(of|for|in|on|to|at|from|by) (?:(?!all|any|each|every|which|that)\w+ )?\s*$", re.I)
_OWNER = re.compile(r"(?<!each )(?<!one )(?<!any )\bof (?:the \w+ )?\s*$", re.I)
_TAKES_VALUE = re.compile(r"\b((with|has|and) (mean|variance|parameter|rate|probability)|than|at (least|most))\s*$")
_SINGULAR = re.compile(r"\ban?\b|\b(variable|vector|matrix|function|number|rate|size|parameter|constant|event)$|一个")
_PLURAL = re.compile(r"[a-z]{2}(?<![su])s$|\b(pair|sequence|sample|family|list|collection|two|i\.?i\.?d)\b")
_ONLY_ONE = re.compile(
    r"\s*((is|has|(take|follow|denote|lie)s)\b|"
    r"(be )?an? (\w+ ){0,2}(integer|real|number|constant|scalar|vector|matrix|function|event|variable)\b(?!-))",
    re.I,
)
_COUNTS = {*"dijklmnKMNT", "ell"}
_NEAR = 3  # places in the alphabet


class Group(NamedTuple):
    members: list[Statement]
    before: str = ""
    after: str = ""
    is_sure: bool = True  # whether the words are known to be about these members


def _are_alike(first: Statement, second: Statement) -> bool:
    """Whether their letters are of one family, as m and n, x and z, or ε and δ are."""
    a, b = ("".join(node.text.rpartition("_")[2] for node in subject_nodes(s)[:1]) for s in (first, second))
    if a in _COUNTS or b in _COUNTS:
        return a in _COUNTS and b in _COUNTS
    return abs(ord(a) - ord(b)) <= _NEAR if len(a) == len(b) == 1 else len(a) > 1 < len(b)


def _shared(listed: list[Statement], lead: str, before: str, after: str) -> Iterator[Group]:
    """A member with a range of its own shares the words only if it is like the one that they stand beside."""
    first, last = listed[0], listed[-1]
    is_value = bool(_TAKES_VALUE.search(lead))
    is_one = is_value or bool(_SINGULAR.search(before) and not _PLURAL.search(before))
    others = [] if is_one else listed[1:]
    if not (_PLURAL.search(before) or first.chain.signs):  # "positive a and b ∈ ℝ"
        others = [*takewhile(lambda s: "∈" not in show(s.chain.row), others)]
    head = [first, *takewhile(lambda s: not s.chain.signs or _are_alike(first, s), others)]
    others = [] if _ONLY_ONE.match(after) else listed[is_value:-1][::-1]
    tail = [last, *takewhile(lambda s: not s.chain.signs or (last.chain.signs and _are_alike(s, last)), others)][::-1]
    if head == tail or not (before or after):
        yield Group(listed, before, after)
        return
    if after and tail != listed:
        head = [s for s in head if s not in tail]
    yield from (group for group in (Group(head, before), Group(tail, after=after)) if group.before or group.after)
    left_out = [s for s in listed if s not in head and not (after and s in tail)]
    if not (is_one or _ONLY_ONE.match(after)) and (
        unsure := [s for s in left_out if _may_lack(s, f"{before} {after}")]
    ):
        yield Group(unsure, is_sure=False)


def _may_lack(statement: Statement, said: str) -> bool:
    """Whether the words could add something to its range: a sign to x < 1, or that r ≥ 0 is whole."""
    shown = show(statement.chain.row)
    may_count = re.fullmatch(r"[a-w][≥>][012]", shown) and words.TRAITS["integer"].search(said)
    return bool(may_count or (said.strip() and re.fullmatch(r"\w+[≤<≠][^≤<]+", shown)))


def _after(lead: str, rest: str, listed: list[Statement]) -> str:
    """Nothing, if the verb that follows belongs to an earlier word."""
    if signature := re.match(rf"\s*;\s*{SLOT}", rest):  # f : A → B
        rest = rest[signature.end() :]
    is_letter = len(listed) == 1 and (only := lone(listed[0].chain.row)) and only.plain
    if is_letter and _OBJECT.search(lead[-30:]) and re.match(r"\s*(are|have)\b", rest):
        return ""  # the rewards of a are …
    if _OWNER.search(lead[-30:]) and re.match(r"\s*(is|has)\b", rest):
        return ""  # the conjugate of f is convex
    if words.IS.match(rest) and re.search(rf"{SLOT}[^,;]*\bwith (\w+ ){{1,2}}$", lead):
        return ""  # X with mean μ is …
    is_described = words.DESCRIBES.match(rest) or re.match(r"\s*with\b", rest) or words.OF_SAMPLE.match(rest)
    return extent(rest) if is_described else ""


def groups(sentence: Sentence, text: str) -> Iterator[Group]:
    """The symbols that are described together, with the words before and after them."""
    for found in words.JOINED.finditer(text):
        listed = [s for slot in re.findall(SLOT, found[0]) if is_subject(s := sentence.at(slot))]
        indices = {name for s in listed for node in s.chain.row for name in symbols(node.sub)}
        listed = [s for s in listed if not (s.chain.signs and indices & set(map(show, s.chain.sides[:2])))]  # i ≤ n
        lead = text[: found.start()]
        before = " ".join(_STOPS.split(lead[-120:])[-1].split()[-6:])
        if re.search(r"\b(is|are|be|equals)\b|\bthe \w+ *$", before) and not _NAMED.search(before):
            before = ""
        if listed:
            yield from _shared(listed, lead[-30:], before, _after(lead, text[found.end() :], listed))
