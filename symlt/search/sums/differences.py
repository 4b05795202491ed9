"""Guess an antidifference: a g with g(k + 1) − g(k) = f(k). Nothing here is trusted.

For kᵐ·rᵏ it is q(k)·rᵏ with q = Σⱼ u·(−r·u)ʲ·Δʲkᵐ and u = 1/(r − 1). For a term whose ratio f(k + 1)/f(k) is a rational
function of k alone, Gosper's algorithm finds it.
"""

from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpq_poly

from symlt.kernel.polynomial import Monomial, constant, polynomial
from symlt.search.algebra import atoms, coefficients, power, product, tidy, to_term, total
from symlt.search.context import Context
from symlt.search.factors import factored, joined
from symlt.search.logic import rhs
from symlt.search.normal import normal, normal_polynomial
from symlt.terms.build import ONE, exp, ne
from symlt.terms.term import Term, lam, replace, substitute

MAX_DEGREE = 8
_SHIFTS = range(12)  # by which a factor of the numerator may differ from one of the denominator
_K = fmpq_poly([0, 1])


class Shape(NamedTuple):
    """A monomial as kᵈᵉᵍʳᵉᵉ·geometric·others, where `geometric` gains the factor `ratio` at each step."""

    degree: int
    geometric: Term
    ratio: Term
    others: list[Term]


def _ratio(atom: Term, k: Term) -> Term | None:
    if atom.op == "div":
        inverse = _ratio(atom.args[1], k)
        return inverse and ONE / inverse
    parts = coefficients(polynomial(atom.args[-1]), k) if atom.op in ("exp", "pow") else []
    if len(parts) != 2 or any(k in to_term(part).free for part in parts):
        return None
    if atom.op == "exp":
        return exp(to_term(parts[1]))
    return atom.args[0] if constant(parts[1]) == 1 and k not in atom.args[0].free else None


def shape(ctx: Context, monomial: Monomial, k: Term) -> Shape:
    ratios = [(atom, _ratio(atom, k)) for atom in monomial if atom is not k]
    ratio = rhs(normal(ctx, product(found for _, found in ratios if found)))
    others = [atom for atom, found in ratios if not found and k in atom.free]
    return Shape(monomial.count(k), product(atom for atom, found in ratios if found), ratio, others)


def geometric_weights(ratio: Term, degree: int, k: Term) -> list[Term]:
    """The terms of q."""
    u, difference, parts = ONE / (ratio - 1), power(k, degree), []
    for j in range(degree + 1):
        parts.append(u * power(-ratio * u, j) * difference)
        difference = tidy(substitute(difference, {k: k + 1}) - difference)
    return parts


def antidifference(ctx: Context, body: Term, k: Term) -> Term | None:
    p = normal_polynomial(ctx, body)
    if any(atom.op == "app" and k in atom.free for monomial in p for atom in monomial):
        return None
    if len(p) == 1:
        (monomial,) = p
        degree, geometric, ratio, others = shape(ctx, monomial, k)
        if not others and degree <= MAX_DEGREE and ratio is not ONE and ctx.prove(ne(ratio, 1), 1):
            factor = to_term({tuple(atom for atom in monomial if k not in atom.free): p[monomial]})
            return lam(k, factor * total(geometric_weights(ratio, degree, k)) * geometric)
    return _gosper(ctx, to_term(p), k) if p else None


def _univariate(t: Term, k: Term) -> fmpq_poly | None:
    values = [constant(part) for part in coefficients(polynomial(t), k)]
    return None if None in values else fmpq_poly([value or 0 for value in values])


def _as_term(p: fmpq_poly, k: Term) -> Term:
    return to_term({(k,) * n: c for n, c in enumerate(p.coeffs()) if c})


def _gosper(ctx: Context, f: Term, k: Term) -> Term | None:
    """g = b(k − 1)·x(k)/c(k)·f.

    Here f(k + 1)/f(k) = a(k)/b(k)·c(k + 1)/c(k), and a(k)·x(k + 1) − b(k − 1)·x(k) = c(k).
    """
    along = [t for t in atoms(polynomial(f)) if t.op == "binomial" and t.args[1] is k and k not in t.args[0].free]
    steps = {substitute(t, {k: k + 1}): (t.args[0] - k) / (k + 1) * t for t in along}
    content, factors = cancelled(ctx, replace(substitute(f, {k: k + 1}), steps), f)
    if not content:
        return None
    a, b, c = fmpq_poly([content]), fmpq_poly([1]), fmpq_poly([1])
    for base, n in factors:
        part = _univariate(base, k)
        if part is None:
            return _by_ratio(ctx, f, k, content, factors)
        a, b = a * part ** max(n, 0), b * part ** max(-n, 0)
    for h in _SHIFTS:
        common = a.gcd(b(_K + h))
        a, b = a // common, b // common(_K - h)
        for i in range(1, h + 1):
            c *= common(_K - i)
    ctx.spend(100)
    x = _solve(a, b(_K - 1), c) if c.degree() <= 2 * MAX_DEGREE else None
    if x is None:
        return None
    return lam(k, joined(*cancelled(ctx, _as_term(b(_K - 1) * x, k) * f, _as_term(c, k))))


def _by_ratio(ctx: Context, f: Term, k: Term, content: fmpq, ratio: list[tuple[Term, int]]) -> Term | None:
    """Gosper's algorithm for a ratio with parameters, as far as x is a constant and c is at most one factor."""
    if any(k in atom.free and atom is not k for base, _ in ratio for atom in atoms(polynomial(base))):
        return None
    above, below = (joined(1, [(base, side * n) for base, n in ratio if side * n > 0]) for side in (1, -1))
    for c in [ONE, *(base for base, n in ratio if n < 0 and k in base.free)]:
        (top, a), (bottom, b) = cancelled(ctx, above, substitute(c, {k: k + 1})), cancelled(ctx, below, c)
        if any(n < 0 and k in base.free for base, n in a):
            continue
        before = substitute(joined(bottom, b), {k: k - 1})
        size, rest = cancelled(ctx, joined(content * top, a) - before, c)
        if size and all(k not in base.free for base, _ in rest):
            return lam(k, joined(*cancelled(ctx, before * f, c * joined(size, rest))))
    return None


def cancelled(ctx: Context, above: Term, below: Term) -> tuple[fmpq, list[tuple[Term, int]]]:
    """The content and the factors of a quotient. Common factors are cancelled whether or not they can be 0."""
    first, second = factored(ctx, above), factored(ctx, below)
    exponents = dict(first.factors)
    for base, n in second.factors:
        exponents[base] = exponents.get(base, 0) - n
    return first.content / (second.content or 1), [(base, n) for base, n in exponents.items() if n]


def _solve(a: fmpq_poly, b: fmpq_poly, c: fmpq_poly) -> fmpq_poly | None:
    """The x of least degree with a(k)·x(k + 1) − b(k)·x(k) = c(k)."""
    columns = [a * (_K + 1) ** n - b * _K**n for n in range(c.degree() + MAX_DEGREE)] + [c]
    height = 1 + max(column.degree() for column in columns)
    solved, rank = fmpq_mat([[column[row] for column in columns] for row in range(height)]).rref()
    x = [fmpq(0)] * (len(columns) - 1)
    for row in range(rank):
        pivot = next(n for n in range(len(columns)) if solved[row, n])
        if pivot == len(x):
            return None
        x[pivot] = solved[row, len(x)]
    return fmpq_poly(x)
