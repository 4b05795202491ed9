"""Integers: cuts, branching and residues.

A cut rounds the constant of a row whose other terms are whole. Rows of that kind come from eliminating the other
monomials one by one (Fourier and Motzkin). Where the goal fails between two integers, the cases are below and above.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from math import floor, lcm

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial, add_to, constant, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.floats import evaluator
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
from symlt.search.lemmas import atom_facts
from symlt.search.logic import absurd, cases, close, combine, detach, restate, rhs, specialize, use
from symlt.search.normal import normal
from symlt.search.polynomial.cone import Part, by_refuting, relation, summed, supposed
from symlt.search.polynomial.gathering import system_for
from symlt.search.polynomial.ranges import atom_range
from symlt.search.polynomial.system import satisfies
from symlt.search.quick import by_rows
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS, Row, combination
from symlt.search.samples import sign_at
from symlt.search.signs import monomial_rows
from symlt.terms.build import FALSE, ZERO, eq, integer
from symlt.terms.term import Term, make, num, substitute, subterms, variables

MAX_ROWS = 60
MAX_ROUNDS = 3
MAX_MODULUS = 12
MAX_BRANCHES = 64  # nested
ROUNDED = ("floor", "ceiling")


def _is_whole(ctx: Context, monomial: Monomial) -> bool:
    return all(atom.integer or atom.op in ROUNDED or (atom.args and ctx.quick(integer(atom))) for atom in monomial)


def _cut(ctx: Context, row: Row) -> Row:
    """The row with its constant rounded, if that makes it stronger."""
    moving = {m: c for m, c in row.p.items() if m}
    if not moving or row.op == "eq" or not all(_is_whole(ctx, m) for m in moving):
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
        above = combine(num(below) < t, (1 / content, row.theorem))
        return use("integer_gap", rules.literal(integer(num(below))), whole, above)

    return Row(add_to(q, UNIT, -below - 1), "le", prove)


def _eliminated(ctx: Context, rows: list[Row]) -> Iterator[Row]:
    """The cuts that arise as the monomials are eliminated, the fractional ones first; and any contradiction."""
    pending = [summed(scale(row.p, s), "le", [(s, row)]) for row in rows if row.op == "eq" for s in (1, -1)]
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
        m = min(sides, key=lambda m: (_is_whole(ctx, m), len(sides[m][0]) * len(sides[m][1]), monomial_rank(m)))
        live = {name: row for name, row in live.items() if m not in row.p}
        pending = [
            summed(
                add_to(scale(a.p, -b.p[m]), b.p, a.p[m]), relation("lt" in (a.op, b.op)), [(-b.p[m], a), (a.p[m], b)]
            )
            for a in sides[m][0]
            for b in sides[m][1]
        ]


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


def _has_integers(ctx: Context, goal: Term) -> bool:
    stated = [fact.statement for fact in ctx.facts]
    return any(p.op == "integer" for p in stated) or any(not operators(p).isdisjoint(ROUNDED) for p in (goal, *stated))


def _by_gap(ctx: Context, goal: Term, p: Polynomial, depth: int) -> Theorem | None:
    """A whole number that is above −1 is not negative."""
    if not all(c.q == 1 and _is_whole(ctx, m) for m, c in p.items()):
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
    if not _has_integers(ctx, goal):
        return None
    new = _news(ctx, [row for row in _eliminated(ctx, _rows(ctx, difference(goal))) if any(row.p)])
    if not new:
        return None
    ctx.learn(*[row.theorem for row in new])
    ctx.lasting["rounds of cuts"] = ctx.lasting.get("rounds of cuts", 0) + 1
    return ctx.quick(goal)


def by_cuts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if not _has_integers(ctx, goal):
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
    if p and (rounded or all(_is_whole(ctx, m) for m in p)) and (found := by_refuting(p, goal.op == "lt", refute)):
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


def _branch(ctx: Context, t: Term, n: int, goal: Term, depth: int) -> Theorem | None:
    """The goal where t ≤ n and where t ≥ n + 1. A case that pins t down gets the equation."""
    whole, count = ctx.quick(integer(t)), ctx.lasting.get("branches", 0)
    if whole is None or count >= MAX_BRANCHES or ctx.quick(t <= num(n)) or ctx.quick(num(n + 1) <= t):
        return None
    found = []
    above = use("integer_gap", rules.literal(integer(num(n))), whole, rules.assume(num(n) < t))
    for case in (rules.assume(t <= num(n)), restate(num(n + 1) <= t, above)):
        other = ctx.quick(make("le", *reversed(case.statement.args)))
        inner = ctx.knowing(use("le_antisymmetric", case, other) if other else case)
        inner.lasting["branches"] = count + 1
        if not (theorem := inner.prove(goal, depth)):
            return None
        found.append(theorem)
    return ctx.note(cases(use("le_or_lt", x=t, y=n), *found), "cases", t <= num(n), num(n + 1) <= t)


def _fractional(ctx: Context, goal: Term) -> Iterator[tuple[Term, int]]:
    """Whole atoms that are not whole at some point where the goal fails as a polynomial."""
    p = {} if goal is FALSE else difference(goal)
    system = system_for(ctx, p, goal) if any(p) or goal is FALSE else None
    if system is None or not all(atom.op in ("var", "div", "abs", "sqrt", *ROUNDED) for atom in system.atoms):
        return
    failing = system.extended(supposed(scale(p, -1), relation(goal.op == "le"))).points(20)
    values = [
        (abs(point[x]), n, x, point[x]) for point in failing for n, x in enumerate(system.atoms) if _is_whole(ctx, (x,))
    ]
    yield from (
        (x, floor(value))
        for size, _, x, value in sorted(values, key=lambda v: v[:2])
        if size < 100 and 1e-9 < value % 1 < 1 - 1e-9
    )


def _between_integers(ctx: Context, goal: Term) -> Iterator[tuple[Term, int]]:
    """Integer variables, with small values just above which the goal fails."""
    facts = [evaluator(fact.statement) for fact in ctx.facts if fact.statement.op in COMPARISONS]
    for x in (x for x in variables(goal) if x.integer):
        low = atom_range(ctx, x)[0]
        start = int(low.value.floor()) if low and abs(low.value) < 1000 else -3
        for point in ctx.samples.points(goal)[: 1 if len(goal.free) == 1 else 4]:
            ctx.spend(40)
            for n in range(start, start + 8):
                for moved in ({**point, x: n + share} for share in (0.5, 0.05, 0.95, 0.25, 0.75)):
                    if (sign_at(gap(goal), moved) or 0) < 0 and all(fact(moved) is True for fact in facts):
                        yield x, n


def by_branching(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if not _has_integers(ctx, goal):
        return None
    choice = next(chain(_fractional(ctx, goal), _between_integers(ctx, goal) if goal is not FALSE else ()), None)
    return choice and _branch(ctx, *choice, goal, depth)


def by_enumeration(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Take each value of an integer variable that has few."""
    for x in variables(goal, *([fact.statement for fact in ctx.facts] if goal is FALSE else [])):
        low, high = atom_range(ctx, x) if x.integer and x not in ctx.definitions else (None, None)
        if low and high and high.value - low.value < MAX_BRANCHES:
            inner = ctx.knowing(low.row.theorem, high.row.theorem)
            return _branch(inner, x, int(low.value.floor()), goal, depth)
    return None


def _modulus(ctx: Context, goal: Term) -> tuple[Term, int] | None:
    """An integer variable, and a number by which a rounded polynomial divides it."""
    stated = [goal, *[fact.statement for fact in ctx.facts]]
    inside = [t.args[0] for t in subterms(*stated) if t.op in (*ROUNDED, "integer") and not t.loose]
    moduli: dict[Term, int] = {}
    for p in (polynomial(rhs(normal(ctx, t))) for t in inside):
        for monomial, c in p.items() if all(x.integer for x in atoms(p)) else ():
            for x in monomial:
                moduli[x] = lcm(moduli.get(x, 1), int(c.q))
    return next(((x, m) for x, m in moduli.items() if 1 < m <= MAX_MODULUS and x not in ctx.definitions), None)


def by_residues(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """n = m·q + r, for each r below m."""
    choice = _modulus(ctx, goal)
    if choice is None:
        return None
    (n, m), q = choice, ctx.fresh("q", goal, integer=True)
    whole, rest = ctx.quick(integer(n)), n - m * q
    if whole is None:
        return None
    is_whole = use("integer_sub", whole, use("integer_mul", rules.literal(integer(num(m))), rules.assume(integer(q))))

    def at_least(r: int, known: Theorem) -> Theorem | None:
        if r == m:
            return absurd(goal, combine(FALSE, known, rules.assume(rest < m)))
        value = combine(
            eq(n, m * q + r), use("le_antisymmetric", rules.assume(rest <= r), restate(num(r) <= rest, known))
        )
        here = ctx.knowing(rules.assume(integer(q)), value).prove(goal, depth)
        above = use("integer_gap", rules.literal(integer(num(r))), is_whole, rules.assume(num(r) < rest))
        beyond = here and at_least(r + 1, above)
        return here and beyond and cases(use("le_or_lt", x=rest, y=r), here, beyond)

    found = at_least(0, rules.assume(rest >= ZERO))
    if found is None:
        return None
    quotient = make("floor", n / m)
    bounds = [substitute(p, {q: quotient}) for p in (rest >= ZERO, rest < m)]
    premises = [combine(p, (m, fact)) for p, fact in zip(bounds, atom_facts(quotient), strict=True)]
    general = close(found, [q], [integer(q), rest >= ZERO, rest < m])
    return ctx.note(
        detach(specialize(general, quotient), use("integer_floor", x=n / m), *premises), "residues", n, num(m)
    )
