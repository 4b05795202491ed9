"""An integer that is divided by m inside a floor or a ceiling is m·q + r, for one of the r below m."""

from math import lcm

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import (
    atoms,
)
from symlt.search.context import Context
from symlt.search.integers.cuts import ROUNDED
from symlt.search.logic import absurd, at_values, cases, combine, restate, use
from symlt.search.normal import normal_polynomial
from symlt.search.order import atom_facts, next_integer
from symlt.terms.build import FALSE, ZERO, eq, integer
from symlt.terms.term import Term, make, num, substitute, subterms

MAX_MODULUS = 12


def _modulus(ctx: Context, goal: Term) -> tuple[Term, int] | None:
    """An integer variable, and a number by which a rounded polynomial divides it."""
    stated = [goal, *[fact.statement for fact in ctx.facts]]
    inside = [t.args[0] for t in subterms(*stated) if t.op in (*ROUNDED, "integer") and not t.loose]
    moduli: dict[Term, int] = {}
    for p in (normal_polynomial(ctx, t) for t in inside):
        for monomial, c in p.items() if all(x.integer for x in atoms(p)) else ():
            for x in monomial:
                moduli[x] = lcm(moduli.get(x, 1), int(c.q))
    return next(((x, m) for x, m in moduli.items() if 1 < m <= MAX_MODULUS and x not in ctx.definitions), None)


def by_residues(ctx: Context, goal: Term, depth: int) -> Theorem | None:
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
        above = next_integer(is_whole, rules.assume(num(r) < rest))
        beyond = here and at_least(r + 1, above)
        return here and beyond and cases(use("le_or_lt", x=rest, y=r), here, beyond)

    found = at_least(0, rules.assume(rest >= ZERO))
    if found is None:
        return None
    quotient = make("floor", n / m)
    bounds = zip((rest >= ZERO, rest < m), atom_facts(quotient), strict=True)
    premises = [(p, combine(substitute(p, {q: quotient}), (m, fact))) for p, fact in bounds]
    premises.append((integer(q), use("integer_floor", x=n / m)))
    return ctx.note(at_values(found, {q: quotient}, premises), "residues", n, num(m))
