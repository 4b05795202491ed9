"""How long a proof is searched for. The more claims a file has, the less each gets, so that any file is quick."""

from bisect import bisect_left
from typing import NamedTuple

from symlt.drafts.checking.oracle import BRIEF, LAST, LONG, THOROUGH, USUAL, Effort


class Patience(NamedTuple):
    first: Effort
    conditional: Effort  # from facts that the text does not state
    last: Effort  # once more, for a step that seems true
    last_if_slow: Effort  # if it has sums or integrals


LEVELS = (
    Patience(THOROUGH, THOROUGH, THOROUGH, THOROUGH),
    Patience(LONG, LONG, LAST, LONG),
    Patience(USUAL, USUAL, LAST, LONG),
    Patience(USUAL, BRIEF, LONG, USUAL),
)
_MOST_CLAIMS = (8, 40, 150)  # at each level but the last


def haste(claims: int) -> int:
    """The place in LEVELS of a file with so many claims."""
    return bisect_left(_MOST_CLAIMS, claims)
