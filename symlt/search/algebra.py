"""Polynomials in atoms, as the search handles them: back to terms, by powers of an atom, reduced, factored."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, partial, reduce
from itertools import chain, groupby
from math import comb, prod
from operator import attrgetter

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from symlt.kernel.polynomial import MAX_EXPONENT, Monomial, Polynomial, add_to, height, multiply, polynomial
from symlt.kernel.theorem import require
from symlt.terms.build import ONE, ZERO
from symlt.terms.sorts import REAL
from symlt.terms.term import Operand, Term, make, num, term, variables

MAX_FACTORED_DEGREE, MAX_FACTORED_BITS = 300, 1_000_000
UNIT: Polynomial = {(): fmpq(1)}
_NO_OPERATORS: frozenset[str] = frozenset()
_NO_ATOMS: frozenset[Term] = frozenset()
_add, _subtract, _multiply = (partial(make, op) for op in ("add", "sub", "mul"))


@lru_cache(maxsize=4096)
def rank(atom: Term) -> tuple[int, str, str, int]:
    """Orders atoms so that each comes after those inside it."""
    return atom.depth, atom.op, atom.name, atom.order


@lru_cache(maxsize=4096)
def monomial_rank(monomial: Monomial) -> list[tuple[int, str, str, int]]:
    """The lexicographic order that `rank` gives."""
    return sorted(map(rank, monomial), reverse=True)


def leading(p: Polynomial) -> Monomial:
    return max(p, key=monomial_rank)


def atom_set(p: Polynomial) -> set[Term]:
    return set().union(*p)


def total_degree(p: Polynomial) -> int:
    return max(map(len, p), default=0)


def monomial_of(factors: Iterable[Term]) -> Monomial:
    return tuple(sorted(factors, key=attrgetter("order")))


def real_variables(t: Term) -> list[Term]:
    """The variables that are numbers, by name."""
    return [x for x in variables(t) if x.sort == REAL]


def atoms(*polynomials: Polynomial) -> list[Term]:
    """Simplest first."""
    return sorted(_NO_ATOMS.union(*chain(*polynomials)), key=rank)


@lru_cache(maxsize=4096)
def operators(t: Term) -> frozenset[str]:
    return _NO_OPERATORS.union([t.op], *map(operators, t.args))


@lru_cache(maxsize=4096)
def size(t: Term) -> int:
    return 1 + sum(map(size, t.args))


@lru_cache(maxsize=4096)
def breadth(t: Term) -> int:
    """At least the number of monomials that multiplying out gives, in `t` or any part of it, up to a million."""
    widths = [breadth(arg) for arg in t.args]
    if t.op == "pow" and t.args[1].op == "num" and 1 <= abs(t.args[1].value) <= 10**6:
        return min(comb(min(int(abs(t.args[1].value)), 999) + min(widths[0], 99) - 1, min(widths[0], 99) - 1), 10**6)
    return min(
        sum(widths) if t.op in ("add", "sub") else prod(widths) if t.op == "mul" else max(widths, default=1), 10**6
    )


def is_inverse(atom: Term) -> bool:
    return atom.op == "div"


def power(base: Term, exponent: int) -> Term:
    if exponent > MAX_EXPONENT and base.op != "num":
        return base**MAX_EXPONENT * power(base, exponent - MAX_EXPONENT)
    return base if exponent == 1 else base**exponent if exponent else ONE


def product(factors: Iterable[Term]) -> Term:
    return reduce(_multiply, [factor for factor in factors if factor is not ONE] or [ONE])


def total(parts: Sequence[Term]) -> Term:
    """A sum, nested no deeper than it must be."""
    if len(parts) > 8:
        return total(parts[: len(parts) // 2]) + total(parts[len(parts) // 2 :])
    return reduce(_add, parts) if parts else ZERO


@lru_cache(maxsize=4096)
def monomial_term(monomial: Monomial) -> Term:
    if len(monomial) == 1:
        return monomial[0]
    return product(power(atom, len(list(run))) for atom, run in groupby(sorted(monomial, key=rank)))


def scaled(coefficient: fmpq | int, t: Term) -> Term:
    return num(coefficient) if t is ONE else t if coefficient == 1 else make("mul", num(coefficient), t)


def to_term(p: Polynomial) -> Term:
    """The one term that stands for a polynomial."""
    plus: list[Term] = []
    minus: list[Term] = []
    for monomial in sorted(p, key=monomial_rank, reverse=True) if len(p) > 1 else p:
        c = p[monomial]
        (plus if c.p > 0 else minus).append(scaled(abs(c), monomial_term(monomial)))
    if not minus:
        return total(plus)
    if not plus:
        return -total(minus)
    return total(plus) - total(minus) if len(minus) > 8 else reduce(_subtract, minus, total(plus))


def tidy(t: Operand) -> Term:
    """`t` multiplied out, with like terms collected."""
    return to_term(polynomial(term(t)))


def scale(p: Polynomial, by: fmpq | int) -> Polynomial:
    return {monomial: coefficient * by for monomial, coefficient in p.items()} if by else {}


def subtract(p: Polynomial, q: Polynomial) -> Polynomial:
    return add_to(dict(p), q, -1)


def primitive(p: Polynomial) -> tuple[fmpq, Polynomial]:
    """c and q with p = c·q, where q has coprime whole coefficients and leads with a positive one."""
    size = abs(reduce(fmpq.gcd, p.values()))
    content = size if p[leading(p)].p > 0 else -size
    return content, p if content == 1 else scale(p, 1 / content)


def key(p: Polynomial) -> Hashable:
    return frozenset([(monomial, int(c.p), int(c.q)) for monomial, c in p.items()])


def degree(p: Polynomial, atom: Term) -> int:
    return max((monomial.count(atom) for monomial in p), default=0)


def collect(p: Polynomial, chosen: Callable[[Term], bool]) -> dict[Monomial, Polynomial]:
    """`p` as a polynomial in the chosen atoms, whose coefficients are polynomials in the others."""
    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in p.items():
        inside = tuple([atom for atom in monomial if chosen(atom)])
        groups.setdefault(inside, {})[tuple([atom for atom in monomial if atom not in inside])] = coefficient
    return groups


def coefficients(p: Polynomial, atom: Term) -> list[Polynomial]:
    """By power of the atom, from 0."""
    groups = collect(p, lambda other: other is atom)
    return [groups.get((atom,) * n, {}) for n in range(degree(p, atom) + 1)]


def quotient(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    rest = list(monomial)
    for atom in divisor:
        if atom not in rest:
            return None
        rest.remove(atom)
    return tuple(rest)


def divide(p: Polynomial, divisors: Sequence[tuple[Monomial, Polynomial]]) -> tuple[list[Polynomial], Polynomial]:
    """Quotients and remainder, where each divisor comes with the monomial of it that is to be removed."""
    quotients: list[Polynomial] = [{} for _ in divisors]
    for _ in range(200):
        changed = False
        for (lead, divisor), found in zip(divisors, quotients, strict=True):
            part = {
                rest: coefficient / divisor[lead]
                for monomial, coefficient in p.items()
                if lead[0] in monomial and (rest := quotient(monomial, lead)) is not None
            }
            if part:
                p, changed = subtract(p, multiply(part, divisor)), True
                add_to(found, part)
                require(len(p) < 20_000, "the polynomial is too large")
        if not changed:
            break
    return quotients, p


def lifted(ring: fmpq_mpoly_ctx, slots: Mapping[Term, int], p: Polynomial) -> fmpq_mpoly:
    """`p` as one of FLINT's polynomials, for heavy arithmetic. Each atom is the generator in its slot."""
    terms, width = {}, ring.nvars()
    for monomial, coefficient in p.items():
        exponents = [0] * width
        for atom in monomial:
            exponents[slots[atom]] += 1
        terms[tuple(exponents)] = coefficient
    return ring.from_dict(terms)


def _lowered(generators: Monomial, p: fmpq_mpoly) -> Polynomial:
    return {
        tuple([atom for atom, n in zip(generators, exponents, strict=True) if n for _ in range(n)]): coefficient
        for exponents, coefficient in p.terms()
    }


def factor(p: Polynomial) -> tuple[fmpq, list[tuple[Polynomial, int]]]:
    """The content of a non-zero polynomial, and its irreducible primitive factors with their exponents.

    One that is too large counts as irreducible, since FLINT cannot be interrupted.
    """
    if len(p) == 1:
        ((monomial, content),) = p.items()
        return content, [(polynomial(atom), len(list(run))) for atom, run in groupby(monomial)]
    if not 1 < total_degree(p) <= MAX_FACTORED_DEGREE or len(p) * height(p) > MAX_FACTORED_BITS:
        content, q = primitive(p)
        return content, [(q, 1)]
    generators = monomial_of(atoms(p))
    ring = fmpq_mpoly_ctx.get(("x", len(generators)), "lex")
    content, found = lifted(ring, {atom: n for n, atom in enumerate(generators)}, p).factor()
    factors = []
    for part, exponent in found:
        c, q = primitive(_lowered(generators, part))
        content *= c ** int(exponent)
        factors.append((q, int(exponent)))
    return content, sorted(factors, key=lambda pair: (len(pair[0]), monomial_rank(leading(pair[0]))))
