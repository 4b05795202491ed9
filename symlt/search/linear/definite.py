"""Inequalities that are linear in inner products, by semidefinite programming.

The goal is written as multiples of the facts plus squares Q(Σ cᵢ·vᵢ). The weights and the cᵢ are polynomials in the
numbers that multiply inner products, such as a step size. To the solver each vector is a variable, and an equation
gives the product of two of them its meaning.
"""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement

from symlt.kernel.polynomial import Polynomial, add_to, difference, multiply, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, atoms, is_inverse, scale, to_term
from symlt.search.algebra import product as product_term
from symlt.search.context import Context
from symlt.search.linear.gram import Form, Gram
from symlt.search.linear.hints import Hints
from symlt.search.logic import combine, restate, use
from symlt.search.polynomial.cone import Part, product, square, summed
from symlt.search.polynomial.gram import Block, solve
from symlt.search.rows import COMPARISONS, UNIT_ROW, Row
from symlt.terms.build import ZERO, ne
from symlt.terms.term import Term, substitute, term, var

MAX_PARAMETERS = 5
MAX_BASIS = 36


def _monomials(parameters: Sequence[Term], degree: int) -> list[Polynomial]:
    return [
        polynomial(product_term(m)) for n in range(degree + 1) for m in combinations_with_replacement(parameters, n)
    ]


def _about(ctx: Context, parameters: Sequence[Term]) -> list[Row]:
    """Their signs, and x·(1/x) = 1."""
    found = [sign for x in parameters if (sign := ctx.quick(x > 0) or ctx.quick(x >= 0))]
    found += [use("inverse", given) for x in parameters if is_inverse(x) and (given := ctx.quick(ne(x.args[1], 0)))]
    return [Row.of(theorem) for theorem in found]


def by_squares(hints: Hints) -> Theorem | None:
    """The target of the hints."""
    ctx, goal = hints.algebra.ctx, hints.target
    squared, (a, b) = hints.squared(goal), goal.args
    target, inner = squared[0] if squared else difference(goal), hints.inner
    rows = [Row.of(fact) for fact in hints.known if fact.statement.op in COMPARISONS]
    monomials = [m for p in (target, *[row.p for row in rows]) for m in p if not inner.isdisjoint(m)]
    parameters = atoms({tuple(x for x in m if x not in inner): UNIT[()] for m in monomials})
    parameters = atoms(*map(polynomial, parameters), *[polynomial(x.args[1]) for x in parameters if is_inverse(x)])
    if len(parameters) > MAX_PARAMETERS or any(sum(x in inner for x in m) > 1 for m in target):
        return None
    rows = list({to_term(row.p): row for row in (*rows, *_about(ctx, parameters)) if atoms(row.p)}.values())
    for degree in range(3 if parameters else 1):
        if found := _attempt(hints.gram, target, rows, hints.bases, parameters, degree):
            if squared is None:
                return restate(goal, found)
            squares = combine(a**2 <= b**2, found, *[(-term(weight), equation) for weight, equation in squared[1]])
            high = ctx.prove(b >= 0, 1)
            return high and use("le_of_powers", high, combine(ZERO < 2), squares)
    return None


def _attempt(
    gram: Gram,
    target: Polynomial,
    rows: list[Row],
    bases: Sequence[tuple[Form, list[Term]]],
    parameters: list[Term],
    degree: int,
) -> Theorem | None:
    own = [row for row in rows if set(atoms(row.p)) <= set(parameters)]
    signs = [row for row in own if row.op != "eq"][:6] if degree else []
    factors = [UNIT_ROW, *signs, *map(product, combinations(signs, 2) if degree > 1 else ())]
    low = _monomials(parameters, min(degree, 1))
    if sum(len(vectors) for _, vectors in bases) * len(low) > MAX_BASIS:
        return None
    blocks: list[Block] = []
    meanings: list[tuple[Row, Form | None]] = []
    names: dict[Term, Term] = {}
    products: list[Polynomial] = []
    for number, (form, vectors) in enumerate(bases):
        named = {var(f"vector·{number}·{n}"): v for n, v in enumerate(vectors)}
        names |= named
        for (a, u), (b, v) in combinations_with_replacement(named.items(), 2):
            products.append(add_to(dict(polynomial(a * b)), gram.quadratic(form, u, v)[1], -1))
        for factor in factors:
            blocks.append(Block(factor.p, [multiply(polynomial(a), m) for a in named for m in low]))
            meanings.append((factor, form))
    for row in (UNIT_ROW, *[row for row in rows if row.op != "eq" and row not in signs]):
        for factor in factors:
            blocks.append(Block(product([row, factor]).p, low))
            meanings.append((product([row, factor]), None))
    used = [p for block in blocks for p in _coefficients(block, parameters)]
    high = list({to_term(p): p for p in used}.values())
    everything: list[Polynomial] = [
        UNIT,
        *(polynomial(x) for x in atoms(target, *products, *[row.p for row in rows]) if x not in names),
    ]
    multiples = [
        (row, multiply(m, x))
        for row in rows
        if row.op == "eq"
        for m in (high if degree > 1 else _monomials(parameters, 2 * degree))
        for x in (everything if row in own else [UNIT])
        if x == UNIT or atoms(x)[0] not in parameters
    ]
    free = [multiply(row.p, m) for row, m in multiples] + [multiply(p, m) for p in products for m in high]
    solution = solve(blocks, free, target, gram.algebra.ctx.spend)
    if solution is None:
        return None
    parts: list[Part] = []
    for (row, over), squares in zip(meanings, solution.squares, strict=True):
        for weight, base in squares:
            each = square(base) if over is None else Row.of(gram.square(over, substitute(to_term(base), names)))
            parts.append((weight, product([row, each])))
    cofactors = [(scale(m, c), row) for (row, m), c in zip(multiples, solution.numbers, strict=False) if c]
    return summed(target, "le", parts, cofactors).theorem


def _coefficients(block: Block, parameters: list[Term]) -> list[Polynomial]:
    """The monomials in the parameters that a block can give."""
    squares = [multiply(a, b) for a, b in combinations_with_replacement(block.basis[: len(parameters) + 1], 2)]
    found = {tuple(x for x in m if x in parameters): None for p in squares for m in multiply(dict(block.weight), p)}
    return [{m: UNIT[()]} for m in found]
