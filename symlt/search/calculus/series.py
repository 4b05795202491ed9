"""Asymptotic expansions, and their arithmetic.

An expansion is an equation f = Σ Cᵢ·exp(Lᵢ) for large t. Each coefficient is a polynomial in constants and in atoms
that converge, so the remainder is carried exactly. Where the largest scale has a coefficient that tends to 0, the
expansion says too little, and is made again with more terms of each Taylor series.
"""

from typing import NamedTuple

from symlt.kernel.polynomial import Polynomial, add_to, multiply, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, atoms, collect, monomial_term, tidy, to_term, total
from symlt.search.calculus.scales import NoExpansionError, Scales, destination, scale
from symlt.search.logic import Weighted, combine, lhs, rhs
from symlt.search.normal import normal
from symlt.terms.build import ZERO, eq
from symlt.terms.term import Term

_LOOSE = 3  # terms of the remainder that are kept apart


class TooShortError(Exception):
    """More terms are needed."""


class Series(NamedTuple):
    terms: dict[Term, Polynomial]  # exponent: coefficient
    theorem: Theorem


class Lead(NamedTuple):
    exponent: Term
    limit: Theorem  # of f·scale(−exponent)


def summed(terms: dict[Term, Polynomial]) -> Term:
    return total([to_term(c) * scale(exponent) for exponent, c in terms.items()])


class Arithmetic(Scales):
    def exact(self, coefficient: Polynomial) -> bool:
        return not any(map(self.moving, atoms(coefficient)))

    def series(self, f: Term, terms: dict[Term, Polynomial], *parts: Weighted | Theorem) -> Series:
        """The expansion that the weighted equations prove, with its constants in normal form."""
        steps, tidy = list(parts), {}
        for exponent, coefficient in terms.items():
            result: Polynomial = {}
            self.ctx.spend(5 + 3 * len(coefficient))
            for monomial, constant in collect(coefficient, self.moving).items():
                if any(constant):
                    form = normal(self.ctx, to_term(constant))
                    if polynomial(rhs(form)) != constant:
                        steps.append((monomial_term(monomial) * scale(exponent), form))
                        constant = polynomial(rhs(form))
                add_to(result, multiply(constant, {monomial: UNIT[()]}))
            if result:
                tidy[exponent] = result
        return self._shortened(Series(tidy, combine(eq(f, summed(tidy)), *steps)))

    def _shortened(self, s: Series) -> Series:
        """Gather the first term that is not exact, and all below it, into one atom."""
        rough = [exponent for exponent, c in s.terms.items() if not self.exact(c)]
        if not rough or sum(map(len, s.terms.values())) <= _LOOSE:
            return s
        order = self.descending(s.terms)
        cut = min(map(order.index, rough))
        if sum(len(collect(s.terms[exponent], self.moving)) for exponent in order[cut:]) <= _LOOSE:
            return s
        head, top = {exponent: s.terms[exponent] for exponent in order[:cut]}, order[cut]
        f, tail = lhs(s.theorem), {exponent: s.terms[exponent] for exponent in order[cut:]}
        rest = f - summed(head)
        atom, named = self.opaque(self.relative(Series(tail, combine(eq(rest, summed(tail)), s.theorem)), top))
        terms = head | {top: polynomial(atom)}
        undo = self.times(top, tidy(-top))[1]
        return Series(terms, combine(eq(f, summed(terms)), (-scale(top), named), (-rest, undo)))

    def relative(self, s: Series, top: Term) -> Theorem:
        """The limit of f·scale(−top), where no scale of f is larger than `top`."""
        p: Polynomial = {}
        down = tidy(-top)
        parts: list[Weighted] = [(scale(down), s.theorem)]
        for exponent, coefficient in s.terms.items():
            gap, product = self.times(exponent, down)
            add_to(p, multiply(coefficient, polynomial(self.small(gap))))
            parts.append((to_term(coefficient), product))
        return self.same(self.converge(p), lhs(s.theorem) if top is ZERO else lhs(s.theorem) * scale(down), *parts)

    def lead(self, s: Series) -> Lead:
        """The largest term, whose coefficient does not plainly tend to 0."""
        top = self.descending(s.terms)[0] if s.terms else ZERO
        limit = self.relative(s, top)
        if destination(limit) is ZERO and s.terms:
            raise NoExpansionError if (self.slowest,) in polynomial(top) else TooShortError
        return Lead(top, limit)

    def plus(self, f: Term, *parts: tuple[int, Series]) -> Series:
        terms: dict[Term, Polynomial] = {}
        for sign, s in parts:
            for exponent, coefficient in s.terms.items():
                add_to(terms.setdefault(exponent, {}), coefficient, sign)
        return self.series(f, terms, *[(sign, s.theorem) for sign, s in parts])

    def product(self, f: Term, a: Series, b: Series) -> Series:
        terms: dict[Term, Polynomial] = {}
        parts: list[Weighted] = [(lhs(b.theorem), a.theorem), (rhs(a.theorem), b.theorem)]
        self.ctx.spend(15 * len(a.terms) * len(b.terms))
        for first, c in a.terms.items():
            for second, d in b.terms.items():
                exponent, equation = self.times(first, second)
                add_to(terms.setdefault(exponent, {}), multiply(c, d))
                if ZERO not in (first, second):
                    parts.append((to_term(c) * to_term(d), equation))
        return self.series(f, terms, *parts)
