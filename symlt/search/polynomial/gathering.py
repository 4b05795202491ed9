"""The system for a goal: the hypotheses that bear on it, and what is known of the atoms in them."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from flint import fmpq

from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, atom_set, atoms, is_inverse, scale, subtract, total_degree
from symlt.search.context import Context, load
from symlt.search.hypotheses import hypotheses
from symlt.search.lemmas import RISING, atom_rows, lemma_rows
from symlt.search.logic import combine, lhs, transport, use
from symlt.search.polynomial.cone import added, relation, square, summed
from symlt.search.polynomial.monomials import with_signs, with_zeros
from symlt.search.polynomial.ranges import atom_range
from symlt.search.polynomial.system import System, relevant
from symlt.search.polynomial.univariate import with_bounds
from symlt.search.rows import Row
from symlt.search.signs import sign_of
from symlt.terms.build import ZERO, cos, eq, ne
from symlt.terms.term import Term, make, num, subterms

MAX_ATOMS = 24
MAX_ROOT = 12
_ALGEBRAIC = ("sqrt", "abs", "min", "max", "pow", "floor", "ceiling")


def _root(ctx: Context, atom: Term) -> Theorem | None:
    """With r = x**(1/n): rⁿ = x, and x**(k/n) = rᵏ."""
    base, exponent = atom.args[0], atom.args[1].value
    unit = num(fmpq(1, exponent.q))
    n = num(int(exponent.q if exponent.p == 1 else exponent.p))
    nonnegative = ctx.quick(base >= 0)
    if nonnegative is None:
        return None
    known = use("power_of_root", nonnegative, combine(unit > 0), combine(n > 0))
    value = num(unit.value * n.value)
    return transport(eq(lhs(known), base**value), known, combine(eq(unit * n, value)))


def _signed(ctx: Context, denominator: Term) -> Theorem | None:
    """Multiplying out can hide the sign of a denominator, as in 1 + (1 − x)²."""
    p = polynomial(denominator)
    if total_degree(p) < 2 or len(p) < 2:
        return None
    return ctx.prove(denominator > 0, 0) or ctx.prove(denominator < 0, 0)


def _definitions(ctx: Context, atom: Term) -> Iterator[Theorem | None]:
    x = atom.args[-1]
    if is_inverse(atom) and not sign_of(ctx, atom) and (signed := _signed(ctx, x)):
        yield from (signed, use("inverse_pos" if lhs(signed) is ZERO else "inverse_neg", signed))
        yield (nonzero := ctx.knowing(signed).quick(ne(x, 0))) and use("inverse", nonzero)
    elif is_inverse(atom):
        yield (nonzero := ctx.quick(ne(x, 0))) and use("inverse", nonzero)
    elif atom.op == "sqrt":
        yield (nonnegative := ctx.quick(x >= 0) or ctx.prove(x >= 0, 0)) and use("sqrt_square", nonnegative)
    elif atom.op == "abs":
        yield use("abs_square", x=x)
    elif atom.op == "pow" and x.op == "num" and x.value > 0 and 1 < x.value.q <= MAX_ROOT:
        yield _root(ctx, atom)
    elif atom.op == "exp":
        yield (found := load("atoms.exponential:root_relation")(ctx, atom)) and found[1]


def _beside_one(ctx: Context, atom: Term) -> Iterator[Row]:
    """exp(x) lies on the side of 1 on which x lies of 0."""
    x = atom.args[0]
    if found := sign_of(ctx, x):
        op = relation(found.strict)
        goal = make(op, ZERO, x) if found.sign > 0 else make(op, x, ZERO)
        if known := ctx.quick(goal):
            parts = [(1, Row.of(use(f"exp_{op}", known))), (-found.sign, Row.of(use("exp_zero")))]
            yield summed(scale(subtract(polynomial(atom), UNIT), found.sign), op, parts)


def _below_root(ctx: Context, root: Term) -> Iterator[Row]:
    """±x ≤ √(x² + …)"""
    radicand = root.args[0]
    for x in [m[0] for m, c in polynomial(radicand).items() if len(m) == 2 and m[0] is m[1] and c >= 1]:
        if (known := ctx.quick(x**2 <= radicand)) and (nonnegative := ctx.quick(radicand >= 0)):
            sign = sign_of(ctx, x)
            for side in (x, -x) if not sign else (x if sign.sign > 0 else -x,):
                squares = combine(side**2 <= root**2, known, (-1, use("sqrt_square", nonnegative)))
                yield Row.of(use("le_of_squares", use("sqrt_nonneg", x=radicand), squares))


def _about(ctx: Context, atom: Term) -> list[Row]:
    rows = []
    if found := sign_of(ctx, atom):
        rows.append(Row({(atom,): fmpq(found.sign)}, relation(found.strict), lambda: found.theorem))
    if atom.op == "sqrt" and len(polynomial(atom.args[0])) > 1:
        rows += _below_root(ctx, atom)
    if atom.op == "exp" and atom.free:
        rows += _beside_one(ctx, atom)
    if atom.op != "var" and not (atom.op in RISING and atom.free):
        rows += lemma_rows(ctx, {(atom,): fmpq(1)})
    if atom.args:
        rows += [Row.of(theorem) for theorem in _definitions(ctx, atom) if theorem]
    if atom.op in RISING and atom.op != "sqrt" and atom.free:
        rows += [end.row for end in atom_range(ctx, atom) if end]
    return rows


def _compared(ctx: Context, a: Term, b: Term) -> Row | None:
    """f(x) ≤ f(y) for a rising f, if x ≤ y is known."""
    x, y = a.args[0], b.args[0]
    known = ctx.quick(x <= y)
    positive = ctx.prove_all([x > 0] if a.op == "log" else [], -1) if known else None
    if known is None or positive is None:
        return None
    known = (a.op in ("exp", "log") and ctx.quick(x < y)) or known
    return Row.of(use(f"{a.op}_{known.statement.op}", *positive, known))


def _between(ctx: Context, present: list[Term]) -> Iterator[Row]:
    rising = [atom for atom in present if atom.op in RISING]
    for a, b in permutations(rising if len(rising) <= 6 else (), 2):
        if a.op == b.op and (a.free or b.free):
            yield from filter(None, [ctx.remember(("compared", a, b), partial(_compared, ctx, a, b))])
    for atom in present:
        if atom.op == "sin" and cos(atom.args[0]) in present:
            yield Row.of(use("pythagoras", x=atom.args[0]))


def _squares(terms: list[Term], present: set[Term]) -> list[Row]:
    bases = [t.args[0] for t in subterms(*terms) if t.op == "pow" and not t.loose and t.args[1].op == "num"]
    return [square(p) for p in map(polynomial, dict.fromkeys(bases)) if 1 < len(p) <= 6 and atom_set(p) <= present]


def _unfolded(row: Row, kept: set[Term], budget: int = 3) -> list[Row]:
    """A row that needs |x|, max(x, y) or −min(x, y) to be small, as a row for each of its cases."""
    for monomial, c in row.p.items():
        atom = monomial[0] if len(monomial) == 1 else ZERO
        small = row.op != "eq" and atom.op in ("abs", "min", "max") and (c > 0) == (atom.op == "min")
        if small and budget and atom not in kept and sum(atom in m for m in row.p) == 1:
            rows = [added((1, row), (abs(c), part)) for part in atom_rows(atom)]
            return [found for case in rows for found in _unfolded(case, kept, budget - 1)]
    return [row]


def _involves(outer: Term, atom: Term) -> bool:
    """Whether one atom is the other, or is tied to it by the rows that define it."""
    if outer is atom or outer.op not in _ALGEBRAIC:
        return outer is atom
    return any(
        _involves(inner, atom) for arg in outer.args for inner in atom_set(polynomial(arg)) if inner is not outer
    )


def system_for(ctx: Context, p: Polynomial, goal: Term) -> System | None:
    """With no atoms in `p`, every hypothesis counts. None if there are too many atoms."""
    stated = hypotheses(ctx)
    kept = {atom for q in (p, *[h.core.p for h in stated]) for m in q if len(m) > 1 or q is p for atom in m}
    given = [row for hypothesis in stated for row in _unfolded(hypothesis.core, kept)]
    present = atoms(p) or atoms(*[row.p for row in given])
    wanted, rows = set(present), []
    idle: set[Row] = set()
    for atom in present:
        if len(present) > MAX_ATOMS:
            return None
        near = [row for row in given if any(_involves(other, atom) for monomial in row.p for other in monomial)]
        given = [row for row in given if row not in near]
        about = ctx.remember(("about", atom), partial(_about, ctx, atom))
        near += about
        idle.update(about if atom.op in ("sqrt", "abs", "pow") else ())
        rows += near
        present += [other for other in atoms(*[row.p for row in near]) if other not in present]
    between = list(_between(ctx, present))
    idle.update(between)
    rows = relevant(rows + between, wanted)
    hints = _squares([goal, *[hypothesis.stated.statement for hypothesis in stated]], set(present))
    return with_bounds(with_signs(with_zeros(System(ctx.search, rows, wanted, hints, idle))))
