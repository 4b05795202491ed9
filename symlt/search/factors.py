"""A term as a constant times powers of irreducible polynomials, over one denominator."""

from math import lcm
from typing import NamedTuple

from flint import fmpq

from symlt.kernel.polynomial import Polynomial, add_to, multiply, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, atoms, coefficients, factor, is_inverse, power, product, scaled, to_term, total
from symlt.search.context import Context, load
from symlt.search.logic import Weighted, combine, rhs, use
from symlt.search.normal import Relation, is_plain, normal, reduced, relations
from symlt.terms.build import ONE, eq, ne
from symlt.terms.term import Term

MAX_MULTIPLE = 12  # of an angle or an exponent that is written out
MAX_TERMS = 600  # a longer polynomial is left unfactored


class Factored(NamedTuple):
    """`theorem` equates the term with `joined(content, factors)`. The content is 0 only if the term is."""

    content: fmpq
    factors: list[tuple[Term, int]]  # an exponent −n stands for (1/factor)ⁿ
    theorem: Theorem


def raised(base: Term, exponent: int) -> Term:
    return power(base, exponent) if exponent >= 0 else power(ONE / base, -exponent)


def joined(content: fmpq | int, factors: list[tuple[Term, int]]) -> Term:
    return scaled(content, product(raised(base, exponent) for base, exponent in factors))


def factored(ctx: Context, t: Term) -> Factored:
    return ctx.remember(("factored", t), lambda: _factored(ctx, t))


def _geometric(x: Term, count: int) -> Term:
    """(xⁿ − 1)/(x − 1)"""
    return total([power(x, n) for n in range(count)])


def _factored(ctx: Context, t: Term) -> Factored:
    p = polynomial(t)
    if is_plain(ctx, p):
        return _in_factors(ctx, t, p, [], [])
    start = normal(ctx, t)
    p = polynomial(rhs(start))
    parts: list[Weighted] = [(1, start)]
    below: list[tuple[Term, int]] = []
    for atom in atoms(p):
        if is_inverse(atom) and (nonzero := ctx.quick(ne(atom.args[1], 0))):
            p = cleared(ctx, p, atom, nonzero, below, parts)
    steps: list[Weighted] = []
    p = reduced(ctx, p, relations(ctx, p) if below else (), steps)
    if finer := _finer(ctx, p):
        p = reduced(ctx, p, finer, steps)
        p = reduced(ctx, p, [relation for relation in relations(ctx, p) if relation[0][0].op == "sin"], steps)
    parts += [(weight * joined(1, below), equation) for weight, equation in steps]
    return _in_factors(ctx, t, p, below, parts)


def _in_factors(ctx: Context, t: Term, p: Polynomial, below: list[tuple[Term, int]], parts: list[Weighted]) -> Factored:
    """Where `parts` show that t is p over the factors `below`."""
    ctx.spend(5 + 3 * len(p))
    content, found = (fmpq(0), []) if not p else (fmpq(1), [(p, 1)]) if len(p) > MAX_TERMS else factor(p)
    factors = [(to_term(part), exponent) for part, exponent in found] + (below if p else [])
    factors = _cancelled(ctx, content, factors, parts) if below else factors
    return Factored(content, factors, combine(eq(t, joined(content, factors)), *parts))


def cleared(
    ctx: Context, p: Polynomial, inverse: Term, nonzero: Theorem, below: list[tuple[Term, int]], parts: list[Weighted]
) -> Polynomial:
    """With i = 1/q: Σ pⱼ·iʲ = iⁿ·Σ pⱼ·qⁿ⁻ʲ."""
    q, by_power = inverse.args[1], coefficients(p, inverse)
    top = len(by_power) - 1
    result: Polynomial = {}
    for part in by_power:
        result = add_to(multiply(result, polynomial(q)), part)
    ctx.spend(3 * len(result))
    weights = [
        to_term(part) * power(inverse, j) * _geometric(q * inverse, top - j)
        for j, part in enumerate(by_power[:-1])
        if part
    ]
    if weights:
        parts.append((-total(weights) * joined(1, below), use("inverse", nonzero)))
    below.append((q, -top))
    return result


def _cancelled(
    ctx: Context, content: fmpq, factors: list[tuple[Term, int]], parts: list[Weighted]
) -> list[tuple[Term, int]]:
    for base, down in [pair for pair in factors if pair[1] < 0]:
        up = next((exponent for other, exponent in factors if other is base and exponent > 0), 0)
        nonzero = ctx.quick(ne(base, 0)) if up else None
        if nonzero:
            factors = [pair for pair in factors if pair[0] is not base] + [(base, up + down)] * (up + down != 0)
            weight = joined(content, factors) * _geometric(base * (ONE / base), min(up, -down))
            parts.append((weight, use("inverse", nonzero)))
    return factors


def _finer(ctx: Context, p: Polynomial) -> list[Relation]:
    """Write exp(x) by exp(x/2), sin(x) by sin(x/2) and x by √x, wherever both occur."""
    found: list[Relation] = []
    families: dict[tuple[bool, tuple[Term, ...]], list[tuple[int, Term]]] = {}
    present = atoms(p)
    for atom in present:
        inner = polynomial(atom.args[0]) if atom.op in ("exp", "sin", "cos", "sqrt") else UNIT
        if len(inner) != 1 or inner is UNIT:
            continue
        ((monomial, coefficient),) = inner.items()
        if atom.op != "sqrt":
            if coefficient.p == 1:
                families.setdefault((atom.op == "exp", monomial), []).append((int(coefficient.q), atom))
        elif atom.args[0] in present and (nonnegative := ctx.quick(atom.args[0] >= 0)):
            found.append((monomial, use("sqrt_square", nonnegative)))
    for (exponential, monomial), members in families.items():
        common = lcm(*[denominator for denominator, _ in members])
        unit = to_term({monomial: fmpq(1, common)})
        multiple = load("atoms.exponential:multiple" if exponential else "atoms.circular:multiple")
        if all(common <= MAX_MULTIPLE * denominator for denominator, _ in members):
            found += [((atom,), multiple(atom, unit, common // q)) for q, atom in members if q != common]
    return found
