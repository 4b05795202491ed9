"""One order for nested sums.

Σᵢ xᵢ·Σⱼ Aᵢⱼ·yⱼ is a sum of one monomial over several indices. Its indices are numbered in every possible way, and the
index that comes first in the numbering with the least hash is made the outermost. That does not depend on the order in
which the sums were written.
"""

from itertools import permutations

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import product, tidy
from symlt.search.context import Context
from symlt.search.logic import applied, chain, close, combine, reflexive, rhs, use
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import apply, guards_of, offset
from symlt.search.sums.rewriting import split_after, termwise
from symlt.terms.build import eq
from symlt.terms.term import Term, fresh, lam, make, substitute, var

MAX_INDICES = 5
Path = tuple[int, ...]  # at each depth, which factor leads to the sum


def _factors(body: Term) -> tuple[Term, ...]:
    p = polynomial(body)
    return next(iter(p)) if len(p) == 1 and 1 in p.values() else (body,)


def _flatten(t: Term, path: Path, indices: dict[Term, tuple[Path, Term]], factors: list[Term], name: Term) -> None:
    indices[name] = path, t
    for place, factor in enumerate(_factors(t.args[0](name))):
        if factor.op == "sum" and all(end.free.isdisjoint(indices) for end in factor.args[1:]):
            _flatten(factor, (*path, place), indices, factors, _name(len(indices), t))
        else:
            factors.append(factor)


def _name(number: int, t: Term) -> Term:
    return fresh(f"nested·{number}", t, integer=True)


def reordered(t: Term, k: Term) -> Theorem | None:
    """`t`, whose body is a monomial, with the right index outermost; None if it is there."""
    indices: dict[Term, tuple[Path, Term]] = {}
    factors: list[Term] = []
    _flatten(t, (), indices, factors, k)
    if not 1 < len(indices) <= MAX_INDICES:
        return None
    labels = [var(f"label·{n}") for n in range(len(indices))]

    def shape(order: tuple[Term, ...]) -> tuple[list[int], list[int]]:
        naming = dict(zip(order, labels, strict=True))
        bounds = [end.order for name in order for end in indices[name][1].args[1:]]
        return bounds, sorted(_unordered(substitute(factor, naming)) for factor in factors)

    first = min(permutations(indices), key=shape)[0]
    return None if first is k else _lifted(t, k, first, indices)


def _unordered(t: Term) -> int:
    """A hash that ignores the order and the signs of summands, which depend on the names of the indices."""
    if t.op in ("add", "sub", "neg", "mul"):
        return hash(tuple(sorted(hash(tuple(sorted(map(_unordered, m)))) for m in polynomial(t))))
    return hash((len(t.op), *map(_unordered, t.args))) if t.args and t.op != "lam" else t.order


def _lifted(t: Term, k: Term, wanted: Term, indices: dict[Term, tuple[Path, Term]]) -> Theorem:
    """`t`, whose index is k, as a sum whose outermost index is `wanted`."""
    if k is wanted:
        return reflexive(t)
    path = indices[wanted][0][: len(indices[k][0]) + 1]
    j, inner = next((name, child) for name, (place, child) in indices.items() if place == path)
    below = _lifted(inner, j, wanted, indices)
    others = list(_factors(t.args[0](k)))
    del others[path[-1]]
    rest, lifted = product(others), rhs(below)
    same = combine(eq(t.args[0](k), rest * lifted), (rest, below))
    first = apply("sum_equal", t, close(same, [k], guards_of(t, k)), g=lam(k, rest * lifted))
    swap = apply("sum_swap", t, f=lam(k, rest), F=lam(k, lifted.args[0]), c=lifted.args[1], d=lifted.args[2])
    return chain(first, swap)


def exchanged(ctx: Context, t: Term) -> Theorem | None:
    """Σᵢ f(i)·Σ_{j ≤ i + c} g(i, j), whose body is a monomial, with j outermost."""
    at, (low, high) = index(ctx, t), t.args[1:]
    factors = list(_factors(t.args[0](at.k)))
    inner = [s for s in factors if s.op == "sum" and at.k in (s.args[1] + s.args[2]).free]
    if len(inner) != 1 or at.k in inner[0].args[1].free or (c := offset(inner[0].args[2], at.k)) is None:
        return None
    factors.remove(inner[0])
    rest, (g, first, last) = product(factors), inner[0].args
    late = offset(first - c, low)
    if late:  # the first rows are empty
        return split_after(ctx, t, tidy(low + late - 1)) if late > 0 else None
    if late is None:
        return None
    j = fresh("j", t, at.k)
    row = make("sum", lam(j, rest * g(j)), low + c, at.k + c)
    scaled = applied(row, use("sum_scale", c=rest, f=g, a=first, b=last))
    same = termwise(ctx, t, at, combine(eq(t.args[0](at.k), row), (-1, scaled)))
    return same and chain(same, use("sum_triangle", F=lam(at.k, row.args[0]), a=low, b=high, c=c))
