"""Where a step uses its unknown functions and sequences, so that what holds everywhere can be said just there."""

from collections.abc import Iterator
from typing import NamedTuple

from symlt.drafts.formulas.reader import applied
from symlt.terms.build import OUTCOME
from symlt.terms.random import for_each
from symlt.terms.term import Term, var

OVER_RANGE = ("sum", "product", "maximum", "minimum")
Ranges = dict[Term, tuple[Term, ...]]  # the two ends of each index


class Place(NamedTuple):
    """A function at its arguments. `ranges` holds the indices of the sums around it."""

    function: Term
    arguments: tuple[Term, ...]
    ranges: Ranges


def throughout(p: Term, ranges: Ranges) -> Term:
    for index, (low, high) in reversed(ranges.items()):
        p = for_each(index, low, high, p) if index in p.free else p
    return p


def places(*terms: Term) -> list[Place]:
    """Sums over one range share their index. What depends on any other bound variable is left out."""
    indices: dict[tuple[Term, Term, int], Term] = {}
    seen: set[Term] = set()
    other = var("other·")

    def visit(t: Term, ranges: Ranges) -> Iterator[Place]:
        if t in seen or not t.args:
            return
        seen.add(t)
        parts = list(t.args)
        if t.op in OVER_RANGE:
            depth = sum(ends == t.args[1:] for ends in ranges.values())
            index = indices.setdefault((t.args[1], t.args[2], depth), var(f"k{len(indices)}·", integer=True))
            yield from visit(t.args[0](index), {**ranges, index: t.args[1:]})
            parts = parts[1:]
        elif t.op == "expect":
            parts = [t.args[1](OUTCOME)]
        elif t.op == "lam":
            parts = [t(other)] if t.sort[0] == other.sort else []
        elif t.op == "app":
            function, parts = applied(t)
            if not any(other in part.free for part in parts[:-1] or parts):
                yield Place(function, tuple(parts), ranges)
        for part in parts:
            yield from visit(part, ranges)

    return [place for t in terms for place in visit(t, {})]
