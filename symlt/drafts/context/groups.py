"""Which symbols of a list the words beside it describe: in "for integers n ≥ 1 and x > 0", x need not be one."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from symlt.drafts.context import vocabulary as words
from symlt.drafts.context.extents import extent
from symlt.drafts.context.notation import is_subject, members, subject_nodes
from symlt.drafts.context.roles import placed
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import Node, show, symbols
from symlt.drafts.formulas.statements import ORDER

_STOPS = re.compile(rf"{SLOT}|[,;:、()]|\b(?:(?<!number )of|with|and|that|than|to|in|on|by|from)\b|[はがをで]")
_NAMED = re.compile("their|variable|event|matrix|vector|integer|function|sequence|density|step|rate|size")
_PREPOSITIONS = "of|for|in|on|onto|into|to|at|from|by|between|among|over|under|about|around|against|than|within|given"
_GOVERNED = re.compile(
    rf"(\b(?<!each )(?<!all )(?<!both )(?:{_PREPOSITIONS}) "
    r"(?:(?!which|that|if|when|where|let|and\b|suppose|assume)[\w-]+ ){0,3}|\b(?:n?or|some|no)(?: of)?(?: the)?|"
    rf"{SLOT}\s*(?:times|plus|minus|或者?|または|あるいは|[乘除]以|加上?|减去?))\s*$",
    re.I,
)
_OPENS_CLAUSE = re.compile(rf"(^|[,;:]|\b(that|and|then|if))\s*({_PREPOSITIONS}|without)\b[\w -]*$", re.I)
_CONDITIONAL = re.compile(r"\b(given|condition(ed|al|ally) on)\s*$", re.I)
_VERB = re.compile(r"\s*((is|are|be|ha(s|ve)|(take|follow|denote|lie)s?)\b|[はがを为是]|服从)")
_TAKES_VALUE = re.compile(r"\b((with|has|and) (mean|variance|parameter|rate|probability)|than|at (least|most))\s*$")
_SINGULAR = re.compile(r"\ban?\b|\b(variable|vector|matrix|function|number|rate|size|parameter|constant|event)$|一个")
_PLURAL = re.compile(r"[a-z]{2}(?<![su])s$|\b(pair|sequence|sample|family|list|collection|two|i\.?i\.?d)\b")
_ONLY_ONE = re.compile(
    r"\s*((is|has|(take|follow|denote|lie)s)\b|"
    r"(be )?an? (\w+ ){0,2}(integer|real|number|constant|scalar|vector|matrix|function|event|variable)\b(?!-))",
    re.I,
)
_GAPPED = re.compile(rf"{SLOT}\s*(be|is|denotes?) (the|an?) [^;:]*(,|\band)\s*$")  # x is the input and y the label
_COUNTS = {*"dijklmnKMNT", "ell"}
_NEAR = 3  # places in the alphabet


class Group(NamedTuple):
    members: list[Statement]
    before: str = ""
    after: str = ""
    is_sure: bool = True  # whether the words are known to be about these members


def _are_alike(first: Node, second: Node) -> bool:
    """Whether their letters are of one family, as m and n, x and z, or ε and δ are."""
    a, b = (node.text.removesuffix("_star").rpartition("_")[2] for node in (first, second))
    if a in _COUNTS or b in _COUNTS:
        return a in _COUNTS and b in _COUNTS
    return abs(ord(a) - ord(b)) <= _NEAR if len(a) == len(b) == 1 else len(a) > 1 < len(b)


def _goes_with(member: Statement, other: Statement) -> bool:
    return all(map(_are_alike, subject_nodes(member)[:1], subject_nodes(other)[:1]))


def _is_singular(before: str) -> bool:
    return bool(_SINGULAR.search(before) and not _PLURAL.search(before))


def _shared(listed: list[Statement], lead: str, before: str, after: str) -> Iterator[Group]:
    """A member with a range of its own shares the words only if it is like the one that they stand beside."""
    first, last = listed[0], listed[-1]
    is_value = bool(_TAKES_VALUE.search(lead))
    is_one = is_value or _is_singular(before)
    others = [] if is_one else listed[1:]
    if not (_PLURAL.search(before) or first.chain.signs):  # "positive a and b ∈ ℝ"
        others = [*takewhile(lambda s: "∈" not in show(s.chain.row), others)]
    head = [first, *takewhile(lambda s: not s.chain.signs or _goes_with(s, first), others)]
    is_last = bool(_ONLY_ONE.match(after))
    others = [] if is_last else listed[is_value:-1][::-1]
    tail = [last, *takewhile(lambda s: not s.chain.signs or (last.chain.signs and _goes_with(s, last)), others)][::-1]
    if head == tail or not (before or after):
        yield Group(listed, before, after)
        return
    if after and tail != listed:
        head = [s for s in head if s not in tail]
    yield from (group for group in (Group(head, before), Group(tail, after=after)) if group.before or group.after)
    for member in listed[is_value:]:
        is_ranged = bool(member.chain.signs)
        unsure = "" if member in head or is_value or (is_ranged and is_one) else before
        yield Group([member], unsure, "" if member in tail or (is_ranged and is_last) else after, is_sure=False)


def _after(lead: str, rest: str) -> str:
    if signature := re.match(rf"\s*;\s*{SLOT}", rest):  # f : A → B
        rest = rest[signature.end() :]
    if words.IS.match(rest) and re.search(rf"{SLOT}[^,;]*\bwith (\w+ ){{1,2}}$", lead):
        return ""  # X with mean μ is …
    is_described = words.DESCRIBES.match(rest) or re.match(r"\s*with\b", rest) or words.OF_SAMPLE.match(rest)
    if re.match(r"\s*the\b", rest) and _GAPPED.search(lead):
        return extent(f" be {rest.lstrip()}")
    return extent(rest) if is_described else ""


def _objects(lead: str, slots: str) -> str:
    """The part of a list that belongs to an earlier word, and is no subject: "the change in x is", "at t, a is"."""
    if not _GOVERNED.search(lead):
        return ""
    return slots[: max(slots.find(","), 0)] if _OPENS_CLAUSE.search(lead) else slots


def subjects_in(origin: Statement, group: Group) -> list[Node]:
    """In "an integer n > x", only n is described."""
    nodes = subject_nodes(origin)
    own = placed(origin.chain) if symbols(origin.chain.sides[-1]) else members(origin.chain.sides[0]) or nodes
    if len(origin.chain.sides) < 2 or not own or any(sign.text not in ORDER for sign in origin.chain.signs):
        return nodes
    is_one, names = _is_singular(group.before) or _ONLY_ONE.match(group.after), {node.text for node in own}
    return [node for node in nodes if node.text in names or (not is_one and _are_alike(node, own[0]))]


def groups(sentence: Sentence, text: str) -> Iterator[Group]:
    """The symbols that are described together, with the words before and after them."""
    for found in words.JOINED.finditer(text):
        listed = [s for slot in re.findall(SLOT, found[0]) if is_subject(s := sentence.at(slot))]
        indices = {name for s in listed for node in s.chain.row for name in symbols(node.sub)}
        listed = [s for s in listed if not (s.chain.signs and indices & set(map(show, s.chain.sides[:2])))]  # i ≤ n
        lead = text[: found.start()]
        before = " ".join(_STOPS.split(lead[-120:])[-1].split()[-6:])
        if re.search(r"\b(is|are|be|equals)\b|\bthe \w+ *$|服从\w*为 *$", before) and not _NAMED.search(before):
            before = ""
        after = _after(lead, text[found.end() :])
        objects = {*map(sentence.at, re.findall(SLOT, _objects(lead[-60:], found[0]) if _VERB.match(after) else ""))}
        if governed := [s for s in listed if s in objects]:
            yield Group(governed, before)
            yield from [Group(governed, after=after, is_sure=False)] * (governed == listed)
            listed, before = [s for s in listed if s not in objects], ""
        if listed and objects and _CONDITIONAL.search(lead):
            yield Group(listed, after=after, is_sure=False)
        elif listed and re.match(r"\s*[の的之]", after):  # of its mean, say
            yield from (Group(listed, before, after), Group(listed, after=after.strip()[1:], is_sure=False))
        elif listed:
            yield from _shared(listed, lead[-30:], before, after)
