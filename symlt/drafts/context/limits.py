"""Whether the text around an expansion makes its letter large or small."""

import re
from collections.abc import Iterator

from symlt.drafts.context.facts import Link
from symlt.drafts.context.sentences import any_of
from symlt.drafts.formulas.expansions import has_remainder
from symlt.drafts.formulas.nodes import show

_WORDS = {
    "large": any_of(r"larger?|big|grow\w*|infinity|tails?", "大き|無限|[很充分足够较]大|无穷大"),
    "small": any_of(r"small(er)?|near|origin|vanish\w*", "小さ|近く|[很充分足够较]小|附近"),
}
_FORMULAS = {  # with the letter as X. A point other than 0 or ∞ rules out both.
    "large": re.compile(r"X(→(?!0\W*$)|[≥>≫](?!0$|-))|^(?!0[≤<]|-)[^X]+[≤<≪]X|X∈[(\[](?!0,|-)"),
    "small": re.compile(r"X(→(?!\+?∞)|[≤<≪↓])|X∈[(\[][^∞]*$|\|X\|[≤<≪]"),
}


def limits(link: Link) -> Iterator[tuple[str, str]]:
    """Traits such as ("large", "x"). Both rule the letter out if a hypothesis ties another of the step's to it."""
    if not has_remainder(link.chain.row):
        return
    near = link.prose[max(link.place - 1, 0) : link.place + 1]
    said = [*(s.chain for one in near for s in one.statements), *(f.origin.chain for f in link.facts)]
    shown = [show(stated.row) for stated in said if not has_remainder(stated.row)]
    ties = [fact.names & link.chain.symbols for fact in link.facts if fact.kind in ("hypothesis", "lapsed")]
    for name in link.chain.symbols:
        own = [re.sub(rf"\b{re.escape(name)}\b", "X", text) for text in shown]
        is_tied = any({name} < names for names in ties)
        for size, pattern in _FORMULAS.items():
            if is_tied or any(map(pattern.search, own)) or any(_WORDS[size].search(sentence.text) for sentence in near):
                yield size, name
