"""Cuts: round the constant of a row whose other terms are whole.

Rows of that kind come from eliminating the other monomials one by one (Fourier and Motzkin).
"""

from collections.abc import Iterable, Iterator
from functools import partial

from flint import fmpq

from symlt.kernel.polynomial import Monomial, Polynomial, add_to, constant, difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import (
    UNIT,
    atoms,
    key,
    monomial_rank,
    operators,
    primitive,
    scale,
    to_term,
)
from symlt.search.context import Context
from symlt.search.hypotheses import hypotheses, prepared
from symlt.search.logic import absurd, combine, restate
from symlt.search.normal import normal
from symlt.search.order import atom_facts, next_integer
from symlt.search.polynomial.cone import Part, added, by_refuting, inequalities
from symlt.search.polynomial.ranges import atom_range
from symlt.search.quick import by_rows
from symlt.search.rows import Row, combination, satisfies
from symlt.search.signs import monomial_rows
from symlt.terms.build import FALSE, ZERO, integer
from symlt.terms.term import Term, make, num, subterms

MAX_ROWS = 60
MAX_ROUNDS = 3
ROUNDED = ("floor", "ceiling")


def is_whole(ctx: Context, monomial: Monomial) -> bool:
    return all(atom.integer or atom.op in ROUNDED or (atom.args and ctx.quick(integer(atom))) for atom in monomial)


def _cut(ctx: Context, row: Row) -> Row:
    """The row with its constant rounded, if that makes it stronger."""
    moving = {m: c for m, c in row.p.items() if m}
    if not moving or row.op == "eq" or not all(is_whole(ctx, m) for m in moving):
        return row
    content = abs(primitive(moving)[0])
    q, bound = scale(moving, 1 / content), -row.p.get((), fmpq(0)) / content
    if bound.q == 1 and row.op == "le":
        return row
    below, t = int(bound.floor()), to_term(q)
    whole = ctx.quick(integer(t))
    if whole is None:
        return row

    def prove() -> Theorem:
        return next_integer(whole, combine(num(below) < t, (1 / content, row.theorem)))

    return Row(add_to(q, UNIT, -below - 1), "le", prove)


def _eliminated(ctx: Context, rows: list[Row]) -> Iterator[Row]:
    """The cuts that arise as the monomials are eliminated, the fractional ones first; and any contradiction."""
    pending = [half for row in rows if row.op == "eq" for half in inequalities(row)]
    pending += [row for row in rows if row.op != "eq"]
    live: dict[object, Row] = {}
    while len(live) + len(pending) <= MAX_ROWS:
        ctx.spend(4 * len(pending) + len(live))
        for row in pending:
            value, cut = constant(row.p), _cut(ctx, row)
            if cut is not row or (value is not None and not satisfies(value, row.op)):
                yield cut
            if value is None:
                live[key(cut.p), cut.op] = cut
        sides: dict[Monomial, tuple[list[Row], list[Row]]] = {}
        for row in live.values():
            for m, c in row.p.items():
                sides.setdefault(m, ([], []))[c < 0].append(row)
        sides.pop((), None)
        if not sides:
            return
        m = min(sides, key=lambda m: (is_whole(ctx, m), len(sides[m][0]) * len(sides[m][1]), monomial_rank(m)))
        live = {name: row for name, row in live.items() if m not in row.p}
        pending = [added((-b.p[m], a), (a.p[m], b)) for a in sides[m][0] for b in sides[m][1]]


def _rounded_atoms(*polynomials: Polynomial) -> list[Term]:
    return [t for t in subterms(*atoms(*polynomials)) if t.op in ROUNDED and not t.loose]


def _rows(ctx: Context, p: Polynomial) -> list[Row]:
    rows = [hypothesis.core for hypothesis in hypotheses(ctx)]
    rows += [Row.of(normal(ctx, x)) for x in ctx.definitions if x.integer]
    rounded = _rounded_atoms(p, *[row.p for row in rows])
    for atom in rounded:
        facts: list[Theorem] = ctx.remember(("bounds", atom), partial(list, atom_facts(atom)))
        rows += [prepared(ctx, fact).core for fact in facts]
    inner = [atom for atom in atoms(*[row.p for row in rows]) if atom.op in ("sqrt", "exp", "log")]
    rows += [end.row for atom in inner for end in atom_range(ctx, atom) if end] if rounded else []
    return rows + monomial_rows(ctx, *[row.p for row in rows])


def has_integers(ctx: Context, goal: Term) -> bool:
    stated = [fact.statement for fact in ctx.facts]
    return any(p.op == "integer" for p in stated) or any(not operators(p).isdisjoint(ROUNDED) for p in (goal, *stated))


def _by_gap(ctx: Context, goal: Term, p: Polynomial, depth: int) -> Theorem | None:
    """A whole number that is above −1 is not negative."""
    if not all(c.q == 1 and is_whole(ctx, m) for m, c in p.items()):
        return None
    found = ctx.prove(to_term(p) + 1 > ZERO, depth)
    return found and combination(goal, [_cut(ctx, Row.of(found))], ctx.spend)


def _news(ctx: Context, cuts: Iterable[Row]) -> list[Row]:
    """Those that linear arithmetic does not know yet, for a few rounds."""
    if ctx.lasting.get("rounds of cuts", 0) >= MAX_ROUNDS:
        return []
    return [row for row in cuts if not by_rows(ctx, make("le", ZERO, to_term(row.p)))]


def learn_cuts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Make the cuts facts of this very context, so that a long search is not made both with and without them."""
    if not has_integers(ctx, goal):
        return None
    new = _news(ctx, [row for row in _eliminated(ctx, _rows(ctx, difference(goal))) if any(row.p)])
    if not new:
        return None
    ctx.learn(*[row.theorem for row in new])
    ctx.lasting["rounds of cuts"] = ctx.lasting.get("rounds of cuts", 0) + 1
    return ctx.quick(goal)


def by_cuts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if not has_integers(ctx, goal):
        return None
    p = {} if goal is FALSE else difference(goal)
    rows = _rows(ctx, p)
    cuts = list(_eliminated(ctx, rows))
    if broken := next((row for row in cuts if not any(row.p)), None):
        return absurd(goal, combine(FALSE, broken.theorem))

    def refute(denial: Row) -> list[Part] | None:
        last = next((row for row in _eliminated(ctx, [denial, *rows]) if not any(row.p)), None)
        return [(1, last)] if last else None

    rounded = bool(_rounded_atoms(p, *[row.p for row in rows]))
    if p and (rounded or all(is_whole(ctx, m) for m in p)) and (found := by_refuting(p, goal.op == "lt", refute)):
        return restate(goal, found.theorem)
    rounds, new = ctx.lasting.get("rounds of cuts", 0), _news(ctx, cuts)
    if not new:
        return _by_gap(ctx, goal, p, depth) if rounded and goal.op == "le" else None
    name = ("cut", *[key(row.p) for row in new])
    if name not in ctx.passing:
        ctx.passing[name] = ctx.knowing(*[row.theorem for row in new])
        ctx.passing[name].lasting["rounds of cuts"] = rounds + 1
    inner: Context = ctx.passing[name]
    return inner.prove(goal, depth)
