"""Letters that may mark an increment or a differential, as in δx and du = 2x dx, although they are read as factors."""

from itertools import zip_longest

from symlt.drafts.checking.reading import Reading, unknowns
from symlt.drafts.context.facts import Link
from symlt.drafts.formulas.nodes import rows_in, show
from symlt.terms.sorts import REAL

_MARKS = ("Delta", "delta", "d")


def marks(link: Link, reading: Reading) -> dict[str, set[str]]:
    """Those with no range of their own that stand only right before other letters, each with what it stands before."""
    ranged = [unknowns(p) for p, fact in reading.stated.items() if fact and p is not reading.premise]
    numbers = {v.name for names in ranged if len(names) == 1 for v in names}
    numbers |= {name for trait, name in reading.reader.scope.traits if trait in ("real", "integer")}
    letters = {v.name for v in reading.goal.free if v.sort == REAL} - numbers
    found: dict[str, set[str]] = {mark: set() for mark in _MARKS if mark in letters}
    for node, after in (pair for row in rows_in(link.chain.row) for pair in zip_longest(row, row[1:])):
        if node.text in found:
            is_marked = after and node.plain and (after.kind == "symbol" or (node.text, after.text) == ("d", "()"))
            found[node.text].add(show((after,)) if after and is_marked else "")
    return {mark: after for mark, after in found.items() if after and "" not in after}
