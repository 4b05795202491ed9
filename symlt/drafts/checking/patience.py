"""How long a proof is searched for. The more claims a file has, the less each gets, so that any file is quick."""

from bisect import bisect_left
from typing import NamedTuple

from symlt.drafts.checking.oracle import BRIEF, LAST, LONG, ROUTINE, THOROUGH, USUAL, Effort


class Patience(NamedTuple):
    first: Effort
    following: Effort  # from the proved step that is most like it
    conditional: Effort  # from facts that the text does not state
    last: Effort  # once more, for a step that seems true
    last_if_slow: Effort | None  # if it has sums or integrals
    tested: int  # subterms of an unproved step that is still tested; one with sums or sequences counts as MAX_SIZE
    with_chance: bool = True  # whether a step about random variables is also tried from every earlier step at once


MAX_SIZE = 1_000_000
LEVELS = (
    Patience(THOROUGH, LONG, THOROUGH, THOROUGH, THOROUGH, MAX_SIZE),
    Patience(LONG, USUAL, LONG, LAST, LONG, MAX_SIZE),
    Patience(USUAL, USUAL, USUAL, LAST, LONG, 25),
    Patience(USUAL, BRIEF, ROUTINE, LONG, None, 0, with_chance=False),
)
_MOST_CLAIMS = (8, 40, 150)  # at each level but the last


def haste(claims: int) -> int:
    """The place in LEVELS of a file with so many claims."""
    return bisect_left(_MOST_CLAIMS, claims)
