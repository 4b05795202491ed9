"""A property that words give to a symbol without assuming it, or that later words take back."""

import re

from symlt.drafts.context.doubts import ELSEWHERE
from symlt.drafts.context.facts import Fact
from symlt.drafts.context.mentions import spoken_of
from symlt.drafts.context.sentences import SLOT, Sentence, any_of
from symlt.drafts.formulas.nodes import show

_BEFORE = any_of(
    r"(not(?! only)|no|never|without(?! loss)|drop\w*|false|rare|tempting)\b[^,;:]{0,60}\b(that|why|assum\w+)|"
    r"ideally|perhaps|for (example|instance)(?=,?\s*$)|as if|we say|believes?|might \w+|theory assumes|case is where|"
    r"(^|(?<=^\W))(under the (null|alternative)|near|around|outside)\b[\w -]*(?=,?\s*$)",
    "通常(假设|认为)|不能|并不|无需",
)
_AFTER = re.compile(
    rf"\s*(?:is|are|has|have)\b(?:(?!{SLOT})[^,;:])*\b(?:if(?! and only)|when|in the limit|for (?:large|small)|"
    rf"is unrealistic)\b|(?:(?!{SLOT})[^、])*(?:仮定できな|に見え)",
    re.I,
)
_REQUIRES = re.compile(r"(requir|assum|hypothes|condition|demand|case)\w* that")
_SUPPOSES = re.compile(r"(^|,)\W*(let|suppose|assume|if|when|imagine|consider|take|fix)\b[^,]*$", re.I)
_DENIED = re.compile(
    r"\b(?:(?:(?:is|are|be|need) (?:not|no longer)|without|relax|drop) (?:(?:be|an?|necessarily|the) )*|non-?(?!neg))"
    r"(convex|concav|independen|symmetri|invertib|integer|positive)|"
    r"\b(?:if|suppose|even for)\b.{0,60}\b(dependent|correlated)\b",
    re.I,
)
_OF_ANOTHER = re.compile(r"(?<!they)(?<!\bit) (is|are) no|\bnon")
_MARKS = {  # what the fact of each property has
    "independen": "independent|iid",
    "dependent": "independent|iid",
    "correlated": "independent|iid|Cov",
    "positive": ">0$",
}
_OPPOSITES = {"∼convex": "∼concave", "∼concave": "∼convex", ">0": "<0", "<0": ">0"}


def is_only_spoken_of(before: str, after: str) -> bool:
    """`before` and `after` are the rest of the sentence, on either side of the symbols."""
    lead = before.rpartition(";")[2]
    if _SUPPOSES.search(lead):
        return bool(ELSEWHERE.search(lead))
    is_reported = any(not _REQUIRES.fullmatch(words) for words in spoken_of(lead, ""))
    return bool(is_reported or _BEFORE.search(lead) or ELSEWHERE.search(lead) or _AFTER.match(after))


def withdrawn(sentence: Sentence, said: list[Fact], facts: list[Fact]) -> list[Fact]:
    """Those that came from words, and that the sentence denies or gives the opposite of."""
    marks = [_MARKS.get(word := (a or b).lower(), word) for a, b in _DENIED.findall(sentence.text)]
    new = [show(fact.chain.row) for fact in said if fact.chain]
    opposites = {text.removesuffix(a) + b for text in new for a, b in _OPPOSITES.items() if text.endswith(a)}
    if not (marks or opposites):
        return []
    named = frozenset().union(*(s.chain.symbols for s in sentence.statements if not s.chain.signs))

    def is_withdrawn(fact: Fact) -> bool:
        text = show(fact.chain.row) if fact.chain else fact.trait
        is_meant = not named.isdisjoint(fact.names) if named else not _OF_ANOTHER.search(sentence.text)
        return text in opposites or (is_meant and any(re.search(mark, text) for mark in marks))

    return [fact for fact in facts if fact.is_condition and not fact.origin.chain.signs and is_withdrawn(fact)]
