"""Functions given by cases."""

from collections.abc import Iterator

from symlt.search.context import Context
from symlt.search.logic import rhs
from symlt.search.normal import normal
from symlt.search.rows import COMPARISONS
from symlt.search.solving import roots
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


def breaks(ctx: Context, body: Term, x: Term) -> Iterator[Term]:
    """Guesses at the points where the case changes."""
    seen = set()
    for condition in conditions(body, x):
        for comparison in subterms(condition):
            if comparison.op in COMPARISONS and x in comparison.free:
                for root in roots(ctx, comparison.args[1] - comparison.args[0], x):
                    plain = rhs(normal(ctx, root))
                    if plain not in seen and x not in plain.free:
                        seen.add(plain)
                        yield plain
