"""Taylor's theorem with Lagrange's remainder, for a step that holds "for some c". Order 1 is the mean value theorem.

If f has n derivatives from a to b, then f(b) = Σ_{k<n} f⁽ᵏ⁾(a)(b − a)ᵏ/k! + f⁽ⁿ⁾(c)(b − a)ⁿ/n! at some c strictly
between them, or at c = a if they are equal. The step's own letter is taken to be that c.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from math import factorial
from typing import NamedTuple

from symlt.drafts.checking.context import Context
from symlt.drafts.checking.reading import Reading
from symlt.drafts.context.facts import template
from symlt.drafts.formulas.nodes import Node, Row, Unread, calls, show, symbols
from symlt.terms import build
from symlt.terms.term import Term

MAX_ORDER = 4
_ZERO = (Node("number", "0", 0, 0),)


class Remainder(NamedTuple):
    name: str
    point: Term  # c
    ends: tuple[Term, Term]
    equation: Term

    @property
    def inside(self) -> Term:
        (a, b), c = self.ends, self.point
        cases = [[a < c, c < b], [b < c, c < a], [build.eq(a, b), build.eq(c, a)]]
        return build.disjunction(map(build.conjunction, cases))

    @property
    def within(self) -> Term:
        """The ends are allowed too."""
        (a, b), c = self.ends, self.point
        return (c - a) * (c - b) <= 0


def _equation(context: Context, reading: Reading, call: tuple[Node, Node], a: Row, b: Row) -> Term:
    f, group = call

    def at(order: int, place: Row) -> Row:
        return f._replace(primes=order), group.bare()._replace(parts=(place,))

    values = {"FGHIJ"[k]: at(k, a if k < f.primes else group.inside) for k in range(f.primes + 1)}
    terms = [rf"{'FGHIJ'[k]} \cdot \frac{{((B) - (A))^{k}}}{{{factorial(k)}}}" for k in range(1, f.primes + 1)]
    stated = template(f"L = F + {' + '.join(terms)}", L=at(0, b), A=a, B=b, **values)
    return context.read(reading.reader.choices, step=stated, like=reading).goal


def remainders(context: Context, reading: Reading) -> Iterator[Remainder]:
    """The instances that a step suggests: a derivative at its bound letter, and that function at one or two places."""
    link, number = context.link, reading.reader.number
    written = list(calls(link.chain.row))
    for f, group in written:
        if not (0 < f.primes <= MAX_ORDER and not f.sup and show(group.inside) in link.some):
            continue
        rows = [g.inside for other, g in written if other.text == f.text and not symbols(g.inside) & link.some]
        places = list({show(row): row for row in rows}.values())
        theorem = "Taylor's theorem" if f.primes > 1 else "the mean value theorem"
        for b, a in permutations([*places, _ZERO][:2], 2) if len(places) < 3 else ():
            with suppress(Unread):
                name = f"{theorem}, with {show(group.inside)} between {show(a)} and {show(b)}"
                equation = _equation(context, reading, (f, group), a, b)
                yield Remainder(name, number(group.inside), (number(a), number(b)), equation)
