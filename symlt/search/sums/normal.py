"""The normal form of a sum, a product, a maximum or a minimum.

A short literal range is written out. Otherwise the body is put in normal form, with its index in range. A sum then
splits into sums of monomials, each of whose factors depends on the index: Σ 1 and Σ kⁿ are polynomials, a Kronecker
delta picks its term, and nested sums are put in one order. A product of positive terms is exp Σ log, and any other
splits by factor.
"""

from math import comb, prod

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, constant, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import (
    coefficients,
    collect,
    monomial_rank,
    monomial_term,
    operators,
    scale,
    tidy,
    to_term,
    total,
)
from symlt.search.atoms.products import positive_factors
from symlt.search.context import Context, load
from symlt.search.factors import factored
from symlt.search.logic import chain, close, combine, detach, lhs, reflexive, rhs, use
from symlt.search.normal import normal
from symlt.search.sums.indices import Index, index, outside
from symlt.search.sums.ranges import EXTREMES, apply, contained, occurring, offset, over, regular_ends
from symlt.search.sums.rewriting import split_after, termwise, written_out
from symlt.terms.build import ONE, ZERO, eq, ne, negated
from symlt.terms.term import Term, lam, num, replace

MAX_WRITTEN = 32  # terms with variables
MAX_COMPUTED = 1100  # terms without
MAX_SMOOTH = 400
MAX_EXTREME = 100
MAX_EXPANDED = 300  # monomials of a product that is written out
MAX_DEGREE = 12
_INDEX = "ι"  # normal forms order terms by name, so each depth of nesting always has the same name


def ranged(ctx: Context, t: Term) -> Theorem | None:
    if (outer := outside(ctx, t)) is not ctx:
        ctx.search.misses += t in outer.active
        return None if t in outer.active else normal(outer, t)
    low, high = t.args[1:]
    last = offset(high, low)
    if t.op not in EXTREMES and (last is None or last < 0) and (empty := ctx.quick(high < low)):
        return apply(f"{t.op}_empty", t, empty)
    found = _short(ctx, t) or _by_body(ctx, t)
    return found if found and rhs(found) is not t else _cut(ctx, t)


def _by_body(ctx: Context, t: Term) -> Theorem | None:
    at = index(ctx, t, name=_INDEX)
    if t.op == "product":
        return _product(ctx, t, at)
    peeled: Theorem | None = load("sums.extremes:peeled")(ctx, t, at) if t.op in EXTREMES else None
    if peeled:
        return peeled
    form = normal(at.ctx, t.args[0](at.k))
    if t.op == "sum":
        return _sum(ctx, t, at, form)
    return None if lam(at.k, rhs(form)) is t.args[0] else termwise(ctx, t, at, form)


def _length(t: Term) -> int | None:
    """The number of terms, if they are few enough to write out."""
    last = offset(t.args[2], t.args[1])
    smooth = t.op == "sum" and operators(t).isdisjoint(("binomial", "factorial"))  # an integral can bound it
    limit = MAX_WRITTEN if t.free else MAX_EXTREME if t.op in EXTREMES else MAX_SMOOTH if smooth else MAX_COMPUTED
    return last + 1 if last is not None and 0 <= last < limit else None


def long_sums(t: Term) -> list[Term]:
    return [s for s in occurring(("sum",), t) if not _length(s)]


def unfolded(ctx: Context, t: Term) -> Theorem | None:
    """`t` without its binder, if it is short."""
    count = _length(t)
    return written_out(ctx, t, count) if count else None


def _short(ctx: Context, t: Term) -> Theorem | None:
    whole = unfolded(ctx, t)
    if whole is None or t.op != "product":
        return whole
    factors = [t.args[0](tidy(t.args[1] + n)) for n in range(_length(t) or 0)]
    forms = [normal(ctx, factor) for factor in factors]
    if prod(len(polynomial(rhs(form))) for form in forms) > MAX_EXPANDED:
        return None
    after = replace(rhs(whole), {lhs(form): rhs(form) for form in forms})
    return chain(whole, rules.congruence(rhs(whole), after, tuple(forms)))


def _cut(ctx: Context, t: Term) -> Theorem | None:
    """Split the range at a place where `alignment` has asked for it."""
    for place in ctx.lasting.get("cuts", ()) if t.op not in EXTREMES else ():
        beyond = ctx.quick(place < t.args[1]) or ctx.quick(place >= t.args[2])
        if not beyond and (found := split_after(ctx, t, place)):
            return found
    return None


def _sum(ctx: Context, t: Term, at: Index, form: Theorem) -> Theorem | None:
    groups = collect(polynomial(rhs(form)), lambda atom: at.k in atom.free)
    if len(groups) == 1 and lam(at.k, monomial_term(monomial := next(iter(groups)))) is t.args[0]:
        if all(atom is at.k for atom in monomial):
            return _power_sum(ctx, t, at, len(monomial))
        found: Theorem | None = _kronecker(ctx, t, at.k, monomial)
        if found is None and any(atom.op == "sum" for atom in monomial):
            found = load("sums.nesting:reordered")(t, at.k)
        if found is None and "centred" in ctx.lasting:
            found = load("sums.nesting:exchanged")(ctx, t) or load("sums.alignment:centred")(ctx, t)
        return found
    parts = [(to_term(groups[m]), monomial_term(m)) for m in sorted(groups, key=monomial_rank)]
    ctx.spend(15 * len(parts))
    body, spread = linear(t, at.k, parts)
    same = termwise(ctx, t, at, combine(eq(lhs(form), body), form))
    return same and chain(same, spread)


def linear(t: Term, k: Term, parts: list[tuple[Term, Term]]) -> tuple[Term, Theorem]:
    """The body c₁·f₁ + c₂·f₂ + …, and that its sum over the range of `t` is c₁·Σ f₁ + c₂·Σ f₂ + …"""
    if not parts:
        return ZERO, apply("sum_zero", t)
    if len(parts) == 1:
        c, body = parts[0]
        if c is ONE:
            return body, reflexive(over(t, k, body))
        return c * body, apply("sum_scale", t, c=c, f=lam(k, body))
    (f, first), (g, second) = linear(t, k, parts[: len(parts) // 2]), linear(t, k, parts[len(parts) // 2 :])
    both = apply("sum_add", t, f=lam(k, f), g=lam(k, g))
    return f + g, combine(eq(lhs(both), rhs(first) + rhs(second)), both, first, second)


def _power_sum(ctx: Context, t: Term, at: Index, degree: int) -> Theorem | None:
    """Σ kⁿ, by the polynomial g with g(k + 1) − g(k) = kⁿ."""
    found = regular_ends(ctx, t) if degree <= MAX_DEGREE else None
    if found is None:
        return None
    top = degree + 1
    g = lam(at.k, total([num(comb(top, j) * fmpq.bernoulli(j) / top) * at.k ** (top - j) for j in range(top)]))
    step = combine(eq(t.args[0](at.k), g(at.k + 1) - g(at.k)))
    return apply("sum_telescope", t, *found, at.always(step), g=g)


def _kronecker(ctx: Context, t: Term, k: Term, monomial: Monomial) -> Theorem | None:
    """A body that is different at one index only."""
    for atom in monomial:
        condition = atom.args[0] if atom.op == "ite" else ZERO
        test = negated(condition) or condition
        parts = coefficients(difference(test), k) if test.op == "eq" else []
        slope = constant(parts[1]) if len(parts) == 2 else None
        j = to_term(scale(parts[0], -1 / slope)) if slope else k
        found = contained(ctx, t, j) if k not in j.free else None
        if slope and found:
            hit = combine(eq(k, j), (-1 / slope, rules.assume(test)))
            missed = rules.discharge(test, detach(rules.assume(ne(k, j)), hit))
            branch = use("ite_false" if test is condition else "ite_true", missed, x=atom.args[1], y=atom.args[2])
            body = t.args[0](k)
            same = rules.congruence(body, replace(body, {atom: rhs(branch)}), (branch,))
            return apply("sum_except", t, *found, close(same, [k], [ne(k, j)]), g=lam(k, rhs(same)))
    return None


def _product(ctx: Context, t: Term, at: Index) -> Theorem | None:
    body = t.args[0](at.k)
    if at.k not in body.free and (ends := regular_ends(ctx, t)):
        return apply("product_constant", t, *ends, c=body)
    if positive := at.throughout(body > 0, -1):
        return apply("product_exp", t, positive)
    signed = positive_factors(at.ctx, body, strict=False) if at.ctx.quick(body >= 0) else None
    form = signed[1] if signed else factored(at.ctx, body).theorem
    whole = rhs(form)
    if whole.op == "pow" and whole.args[1].op == "num" and 2 <= whole.args[1].value <= MAX_DEGREE:
        whole = whole.args[0] * whole.args[0] ** num(whole.args[1].value - 1)
        form = combine(eq(body, whole), form)
    same = termwise(ctx, t, at, form)
    if whole.op == "mul":
        apart = apply("product_mul", t, f=lam(at.k, whole.args[0]), g=lam(at.k, whole.args[1]))
    elif whole.op in ("div", "abs"):
        apart = apply("product_inverse" if whole.op == "div" else "product_abs", t, f=lam(at.k, whole.args[-1]))
    else:
        return same
    return same and chain(same, apart)
