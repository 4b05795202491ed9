"""Formulas by their structure, so that spacing, brackets and spelling do not matter, and logic does not come in."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache, reduce

from symlt.drafts.checking.context import Context
from symlt.drafts.checking.quoting import blank
from symlt.drafts.checking.reading import Reading
from symlt.drafts.context.facts import Link
from symlt.drafts.formulas.nodes import show
from symlt.drafts.formulas.reader import Reader
from symlt.drafts.formulas.relations import relation
from symlt.drafts.formulas.scope import Scope
from symlt.errors import SymltError
from symlt.terms.build import conjuncts
from symlt.terms.term import Term, lam, make, num, var


def _operands(t: Term, op: str) -> Iterator[Term]:
    if t.op == op:
        for arg in t.args:
            yield from _operands(arg, op)
    else:
        yield t


@lru_cache(maxsize=1 << 14)
def shape(t: Term, binders: int = 0) -> Term:
    """`t` with sums and products bracketed to the left, fractions of numerals as numbers, and no declared integers."""
    if t.op == "var":
        return var(t.name, t.sort)
    if t.op == "lam":
        x = var("k" + "'" * (binders + 3), t.sort[0])
        return lam(x, shape(t(x), binders + 1))
    args = [shape(arg, binders) for arg in t.args]
    if t.op in ("add", "mul"):
        return reduce(lambda a, b: make(t.op, a, b), [part for arg in args for part in _operands(arg, t.op)])
    if t.op == "div" and args[0].op == args[1].op == "num" and args[1].value:
        return num(args[0].value / args[1].value)
    if t.op == "eq":
        args.sort(key=lambda side: side.order)
    return -args[0] if t.op == "neg" else make(t.op, *args) if args else t


def shapes(p: Term) -> list[Term]:
    """Of each link of a chain."""
    return [shape(link) for link in conjuncts(p)]


class Occurrence:
    """One relation of a draft."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.step = blank(link)  # its place and its text

    @cached_property
    def alone(self) -> Term | None:
        """As it reads with no context."""
        with suppress(SymltError, RecursionError):
            reader, chain = Reader(Scope()), self.link.chain
            return reader.settled(lambda: relation(reader, chain.sides[0], chain.signs[0], chain.sides[1]))
        return None

    @cached_property
    def reading(self) -> Reading | None:
        """As it reads in its place, with the draft's definitions put in."""
        with suppress(SymltError, RecursionError):
            return Context(self.link, {}).read({})
        return None

    @property
    def shapes(self) -> set[Term]:
        return {found for p in (self.alone, self.reading and self.reading.goal) if p for found in shapes(p)}

    @property
    def layout(self) -> str:
        """For a relation that cannot be read: its symbols in order, with macros expanded."""
        return show(self.link.chain.row)
