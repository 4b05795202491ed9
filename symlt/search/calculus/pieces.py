"""Functions given by cases."""

from collections.abc import Iterator

from symlt.terms.build import ZERO, negation
from symlt.terms.term import Term, subterms


def conditions(body: Term, x: Term) -> Iterator[Term]:
    """The conditions on x that select a case of an |·|, min, max or distinction, innermost first."""
    for t in sorted(subterms(body), key=lambda t: t.depth):
        if x in t.free and not t.loose:
            if t.op == "ite":
                yield from (t.args[0], negation(t.args[0]))
            elif t.op in ("abs", "min", "max"):
                a, b = (ZERO, t.args[0]) if t.op == "abs" else t.args
                yield from (a < b, b < a)
