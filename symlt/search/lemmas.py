"""Linear facts that hold of an atom whatever its arguments, for linear arithmetic to draw on."""

from functools import partial

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.polynomial import Monomial, Polynomial, polynomial
from symlt.search.algebra import atoms, monomial_term
from symlt.search.context import Context, load
from symlt.search.logic import use
from symlt.search.order import ATOM_FACTS, atom_facts
from symlt.search.rows import Row
from symlt.terms.term import Term, num

RISING = ("exp", "log", "sqrt", "atan")
_SCALE = 10**12


def atom_rows(atom: Term) -> list[Row]:
    return [Row.of(fact) for fact in atom_facts(atom)]


def _constant_rows(monomial: Monomial) -> list[Row]:
    """Close rational bounds on a monomial without variables."""
    t, p = monomial_term(monomial), {monomial: fmpq(1)}
    found = enclosure(t, {}, 80)
    if found is None or not abs(found[0]) + abs(found[1]) < 1e30:
        return []
    low = fmpq((found[0] * _SCALE).mid().floor().unique_fmpz() or 0, _SCALE) - fmpq(2, _SCALE)
    high = fmpq((found[1] * _SCALE).mid().ceil().unique_fmpz() or 0, _SCALE) + fmpq(2, _SCALE)
    if not abs(found[0]) < 1000:
        low, high = low - abs(low) / _SCALE, high + abs(high) / _SCALE
    above, below = p | {(): -low}, {m: -c for m, c in p.items()} | {(): high}
    return [
        Row({m: c for m, c in above.items() if c}, "lt", lambda: rules.enclose(num(low) < t, (), 100)),
        Row({m: c for m, c in below.items() if c}, "lt", lambda: rules.enclose(t < num(high), (), 100)),
    ]


def lemma_rows(ctx: Context, *polynomials: Polynomial) -> list[Row]:
    """Rows about the atoms of the polynomials, about those that these bring in, and about constant monomials."""
    rows: list[Row] = []
    present = atoms(*polynomials)
    for atom in present:
        if atom.op in ATOM_FACTS:
            found = ctx.remember(("lemmas", atom), partial(atom_rows, atom))
            rows += found
            present.extend(inner for inner in atoms(*[row.p for row in found]) if inner not in present)
        elif atom.op == "app":
            rows += load("instances:bounds_on")(ctx, atom)
        elif atom.op in RISING and atom.free:
            rows += _rising_rows(ctx, atom)
    for m in dict.fromkeys(m for p in (*polynomials, *[row.p for row in rows]) for m in p if m):
        if not any(atom.free for atom in m):
            rows += ctx.remember(("constant", m), partial(_constant_rows, m))
    return rows


def _rising_rows(ctx: Context, atom: Term) -> list[Row]:
    """f(c) ≤ f(x) for a rising function f, where a fact says that x is at least the number c; and the like above."""
    x = atom.args[0]
    p = polynomial(x)
    if not any(p):
        return []
    found = []
    for ratio, row in ctx.parallel(p):
        c = num(p.get((), 0) - ratio * row.p.get((), 0))
        low, high = (c, x) if ratio > 0 else (x, c)
        premises = ctx.prove_all([low > 0, low <= high] if atom.op == "log" else [low <= high], -1)
        if premises and row.op != "eq":
            found.append(Row.of(use(f"{atom.op}_le", *premises)))
    return found
