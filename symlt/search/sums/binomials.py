"""Sums of binomial coefficients: the binomial theorem with its moments, Vandermonde's identity and Chernoff's bound."""

from collections.abc import Iterator
from math import factorial
from typing import NamedTuple

from flint import fmpz

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import product, tidy, total
from symlt.search.context import Context
from symlt.search.logic import chain, combine, rhs, use
from symlt.search.normal import normal
from symlt.search.sums.differences import MAX_DEGREE, shape
from symlt.search.sums.indices import index
from symlt.search.sums.normal import linear
from symlt.search.sums.ranges import between, defining, offset, plainly
from symlt.search.sums.rewriting import rewritten, termwise
from symlt.terms.build import ONE, ZERO, eq, exp, integer, ne
from symlt.terms.term import Term, lam, make, num

_MAX_MISSING = 3  # terms at an end of the range


class Weighted(NamedTuple):
    """A monomial as kᵈᵉᵍʳᵉᵉ·binomial(n, k)·xᵏ·yⁿ⁻ᵏ·others."""

    n: Term
    x: Term
    y: Term
    degree: int
    others: list[Term]

    def term(self, k: Term) -> Term:
        return make("binomial", self.n, k) * self.x**k * self.y ** (self.n - k)


def weighted(ctx: Context, t: Term) -> tuple[Term, Weighted] | None:
    """The index of a sum in normal form, and its body taken apart."""
    at = index(ctx, t)
    p, k = polynomial(t.args[0](at.k)), at.k
    if len(p) != 1 or 1 not in p.values() or any(k not in atom.free for atom in next(iter(p))):
        return None
    degree, _, x, others = shape(at.ctx, next(iter(p)), k)
    count = next((atom for atom in others if atom.op == "binomial" and atom.args[1] is k), None)
    if count is None or k in count.args[0].free:
        return None
    n = count.args[0]
    others.remove(count)
    falling = [a for a in others if a.op == "pow" and k not in a.args[0].free and offset(a.args[1], n - k) == 0]
    return k, Weighted(n, x, product(a.args[0] for a in falling), degree, [a for a in others if a not in falling])


def binomial_sum(ctx: Context, t: Term) -> Theorem | None:
    """The value of a sum in normal form."""
    found = weighted(ctx, t)
    if found is None:
        return None
    k, w = found
    if w.others and w.others[0].op == "binomial" and w.others[0].args[0] is not k:
        return _vandermonde(ctx, t, k, w)
    ends = offset(t.args[1], ZERO), offset(t.args[2], w.n)
    known = plainly(ctx, integer(w.n), w.n >= 0)
    near = [end is not None and abs(end) <= _MAX_MISSING for end in ends]
    if known is None or not near[0] or not (near[1] or ctx.quick(w.n <= t.args[2])):
        return None
    whole = between(t, ZERO, w.n)
    value = _whole(ctx, whole, k, w, known)
    if value is None or whole is t:
        return value
    missing = defining(ctx, cuts=(tidy(t.args[1] - 1), t.args[2], num(-1), w.n))
    rest = normal(missing, t - whole)
    return combine(eq(t, rhs(value) + rhs(rest)), value, rest)


def _whole(ctx: Context, t: Term, k: Term, w: Weighted, known: list[Theorem]) -> Theorem | None:
    if not w.others and w.degree <= MAX_DEGREE:
        # kᵐ = Σⱼ j!·S(m, j)·binomial(k, j), with Stirling's numbers of the second kind
        weights = {num(j): factorial(j) * int(fmpz.stirling_s2(w.degree, j)) for j in range(w.degree + 1)}
        return _moments(ctx, t, k, w, {j: c for j, c in weights.items() if c})
    if w.degree or len(w.others) != 1:
        return None
    other = w.others[0]
    if other.op == "binomial" and k not in other.args[1].free:
        return _moments(ctx, t, k, w, {other.args[1]: 1})
    same = rewritten(ctx, t, lambda k: w.term(k) / (k + 1)) if other is ONE / (k + 1) else None
    factor = (w.n + 1) * w.x
    nonzero = same and ctx.quick(ne(factor, 0))
    if not same or not nonzero:
        return None
    value = use("binomial_reciprocal", *known, x=w.x, y=w.y)
    quotient = combine(eq(rhs(same), rhs(value) / factor), (1 / factor, value), (-rhs(same), use("inverse", nonzero)))
    return chain(same, quotient)


def _moments(ctx: Context, t: Term, k: Term, w: Weighted, weights: dict[Term, int]) -> Theorem | None:
    """The sum of Σⱼ cⱼ·binomial(k, j) times the binomial term."""
    body, spread = linear(t, k, [(num(c), make("binomial", k, j) * w.term(k)) for j, c in weights.items()])
    same = rewritten(ctx, t, lam(k, body))
    values = []
    for j, c in weights.items():
        known = plainly(ctx, integer(w.n), integer(j), w.n >= 0, j >= 0)
        if known is None:
            return None
        values.append((c, use("binomial_moment", *known, x=w.x, y=w.y)))
    return same and combine(eq(t, total([c * rhs(value) for c, value in values])), same, spread, *values)


def _vandermonde(ctx: Context, t: Term, k: Term, w: Weighted) -> Theorem | None:
    if len(w.others) != 1 or w.degree or w.x is not ONE or w.y is not ONE or t.args[1] is not ZERO:
        return None
    (n, j), r = w.others[0].args, t.args[2]
    known = plainly(ctx, integer(w.n), integer(n), integer(r), w.n >= 0, n >= 0)
    at = index(ctx, t)
    turned = [use("binomial_symmetric", n=n, k=k)] if j is k else []
    same = at.ctx.knowing(*turned).prove(eq(t.args[0](k), make("binomial", w.n, k) * make("binomial", n, r - k)), 1)
    first = same and termwise(ctx, t, at, same)
    return chain(first, use("vandermonde", *known)) if first and known else None


def tail_bounds(ctx: Context, t: Term, depth: int) -> Iterator[Theorem]:
    """Upper bounds on part of a binomial sum in normal form: the whole sum, and Chernoff's at the usual rates."""
    found = weighted(ctx, t)
    if found is None or found[1].degree or found[1].others:
        return
    w, (low, high) = found[1], t.args[1:]
    same = rewritten(ctx, t, w.term)
    known = same and ctx.prove_all([integer(w.n), w.n >= 0, w.x >= 0, w.y >= 0], 0)
    if not same or not known:
        return
    lower = offset(low, ZERO) is not None
    d = high if lower else low
    hoeffding = exp(4 * (d / w.n - w.x / (w.x + w.y)))
    for rate in (ONE, d * w.y / (w.n * w.x), hoeffding, d * w.y / ((w.n - d) * w.x)):
        side = make("or", make("and", rate <= 1, high <= d), make("and", rate >= 1, d <= low))
        if placed := ctx.prove_all([rate > 0, side], min(depth, 1)):
            bound = use("binomial_tail", *known, *placed)
            yield combine(t <= rhs(bound), same, bound)
