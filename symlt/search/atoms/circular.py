"""sin and cos of a sum are polynomials in sin(m/q) and cos(m/q) for monomials m, by the addition formulas."""

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, leading, quotient, scale, subtract, to_term
from symlt.search.context import Context
from symlt.search.factors import MAX_MULTIPLE
from symlt.search.logic import applied, combine, continued, lhs, reflexive, rhs, use
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.terms.build import ONE, PI, eq, integer
from symlt.terms.term import Term, make, replace

_KNOWN = {2: "half", 4: "quarter", 6: "sixth"}
_MAX_SUMMANDS = 4
_MAX_WRITTEN = 48


def multiple(atom: Term, unit: Term, n: int) -> Theorem:
    """sin(n·unit) or cos(n·unit) by sin(unit) and cos(unit)."""
    if n == 1:
        return applied(atom, reflexive(make(atom.op, unit)))
    counts = n // 2, n - n // 2
    x, y = (unit if count == 1 else count * unit for count in counts)
    whole = applied(atom, use(f"{atom.op}_add", x=x, y=y))
    parts = [
        multiple(make(op, t), unit, count) for op in ("sin", "cos") for t, count in zip((x, y), counts, strict=True)
    ]
    return continued(whole, *parts)


def _sum(atom: Term, p: Polynomial, part: Polynomial) -> Theorem:
    return applied(atom, use(f"{atom.op}_add", x=to_term(part), y=to_term(subtract(p, part))))


def _without_turns(ctx: Context, atom: Term, p: Polynomial) -> Theorem | None:
    for monomial, c in p.items():
        rest = quotient(monomial, (PI,))
        turns = fmpq((c / 2).floor() if c > 0 else (c / 2).ceil())
        if rest is not None and turns and (whole := ctx.quick(integer(to_term({rest: turns})))):
            return applied(atom, use(f"{atom.op}_period", whole, x=to_term(subtract(p, {monomial: 2 * turns}))))
    return None


def circular(ctx: Context, atom: Term) -> Theorem | None:
    p = polynomial(atom.args[0])
    if not p:
        return use(f"{atom.op}_zero")
    if found := _without_turns(ctx, atom, p):
        return found
    monomial = leading(p)
    c = p[monomial]
    if c < 0:
        return applied(atom, use(f"{atom.op}_neg", x=to_term(scale(p, -1))))
    if len(p) > 1:
        return _sum(atom, p, {monomial: c}) if len(p) <= _MAX_SUMMANDS else None
    rest = quotient(monomial, (PI,))
    if rest and c.q == 1 and (whole := ctx.quick(integer(to_term({rest: c})))):
        return applied(atom, use(f"{atom.op}_half_turns", whole))
    if c == 1 and len(monomial) == 1 and monomial[0].op == "atan":
        return use(f"{atom.op}_atan", x=monomial[0].args[0])
    if monomial == (PI,) and 12 % c.q == 0:
        if c.p == 1 and int(c.q) in _KNOWN:
            return applied(atom, use(f"{atom.op}_{_KNOWN[int(c.q)]}_pi"))
        return _sum(atom, p, {monomial: fmpq(1, 2) if c > fmpq(1, 2) else fmpq(1, 4 if c.q == 12 else 6)})
    if monomial and 1 < c.p <= MAX_MULTIPLE // 2:
        return multiple(atom, to_term({monomial: fmpq(1, c.q)}), int(c.p))
    return None


def arctangent(ctx: Context, atom: Term) -> Theorem | None:
    p = polynomial(atom.args[0])
    if not p or atom.args[0] is ONE:
        return use("atan_one" if p else "atan_zero")
    return applied(atom, use("atan_neg", x=to_term(scale(p, -1)))) if p[leading(p)] < 0 else None


def by_multiples(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """An identity, with the larger multiples of an angle written out too."""
    form, equations = normal(ctx, gap(goal)), []
    for atom in atoms(polynomial(rhs(form))):
        p = polynomial(atom.args[0]) if atom.op in ("sin", "cos") else {}
        for monomial, c in p.items() if len(p) == 1 else ():
            if monomial and 1 < c.p <= _MAX_WRITTEN:
                ctx.spend(10 * int(c.p) ** 2)
                equations.append(multiple(atom, to_term({monomial: fmpq(1, c.q)}), int(c.p)))
    if not equations:
        return None
    same = rules.congruence(rhs(form), replace(rhs(form), {lhs(e): rhs(e) for e in equations}), tuple(equations))
    found = ctx.quick(eq(rhs(same), 0))
    return found and combine(goal, (-1, found), (-1, same), (-1, form))
