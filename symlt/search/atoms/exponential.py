"""exp of a sum is a product of atoms exp(m/q) for monomials m; log of a product is a sum over its factors."""

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, collect, degree, is_inverse, monomial_term, to_term
from symlt.search.atoms.products import over_factors
from symlt.search.context import Context
from symlt.search.factors import MAX_MULTIPLE, factored
from symlt.search.logic import applied, chain, combine, continued, lhs, reflexive, rhs, symmetric, transport, use
from symlt.search.normal import Relation
from symlt.terms.build import ONE, ZERO, eq, exp, log
from symlt.terms.term import Term, make


def by_definition(ctx: Context, atom: Term) -> Theorem:
    return use(f"{atom.op}_def", x=atom.args[0])


def multiple(atom: Term, unit: Term, n: int) -> Theorem:
    """exp(n·unit) = exp(unit)ⁿ"""
    return applied(atom, use("exp_multiple", n=n, x=unit))


def _denominators(p: Polynomial) -> int:
    return sum(degree(p, atom) for atom in atoms(p) if is_inverse(atom) and atom.free)


def _in_lowest_terms(ctx: Context, atom: Term) -> Theorem | None:
    """Cancel in the coefficient of a logarithm, so that xᵃ·xᵇ and xᶜ are alike whenever a + b = c."""
    x = atom.args[0]
    for group, part in collect(polynomial(x), lambda inner: inner.op == "log").items():
        if len(part) > 1 and _denominators(part) > 1:
            form = factored(ctx, to_term(part)).theorem
            if _denominators(polynomial(rhs(form))) < _denominators(part):
                y = x + (rhs(form) - lhs(form)) * monomial_term(group)
                return rules.congruence(atom, exp(y), (combine(eq(x, y), (monomial_term(group), form)),))
    return None


def exponential(ctx: Context, atom: Term) -> Theorem | None:
    p = polynomial(atom.args[0])
    if not p:
        return use("exp_zero")
    if len(p) > 1:
        if simpler := _in_lowest_terms(ctx, atom):
            return simpler
        items = list(p.items())
        halves = to_term(dict(items[: len(p) // 2])), to_term(dict(items[len(p) // 2 :]))
        return applied(atom, use("exp_add", x=halves[0], y=halves[1]))
    ((monomial, c),) = p.items()
    if c < 0:
        return applied(atom, use("exp_neg", x=to_term({monomial: -c})))
    logarithm = monomial[0] if len(monomial) == 1 and monomial[0].op == "log" else None
    positive = ctx.quick(logarithm.args[0] > 0) if logarithm else None
    if logarithm and positive:
        if c == 1:
            return use("exp_log", positive)
        if c == fmpq(1, 2):
            root = use("sqrt_exp", x=logarithm)
            back = use("exp_log", positive)
            return applied(atom, symmetric(transport(eq(make("sqrt", rhs(back)), rhs(root)), root, back)))
        if c > 1 and c.q > 1:
            whole = fmpq(c.floor())
            return applied(atom, use("exp_add", x=to_term({monomial: whole}), y=to_term({monomial: c - whole})))
    if 1 < c.p <= (64 if positive and c.q == 1 else MAX_MULTIPLE):
        return multiple(atom, to_term({monomial: fmpq(1, c.q)}), int(c.p))
    return None


def root_relation(ctx: Context, atom: Term) -> Relation | None:
    """exp(log(x)/n)ⁿ = x"""
    p = polynomial(atom.args[0])
    monomial, c = next(iter(p.items()), ((), fmpq(0)))
    if len(p) != 1 or len(monomial) != 1 or monomial[0].op != "log" or c.p != 1 or not 1 < c.q <= MAX_MULTIPLE:
        return None
    positive = ctx.quick(monomial[0].args[0] > 0)
    if positive is None:
        return None
    back = use("exp_log", positive)
    return (atom,) * int(c.q), chain(symmetric(multiple(lhs(back), atom.args[0], int(c.q))), back)


def logarithm(ctx: Context, atom: Term) -> Theorem | None:
    x = atom.args[0]
    if x is ONE:
        return use("log_one")
    if x.op == "exp":
        return use("log_exp", x=x.args[0])
    if x.op == "sqrt":
        positive = ctx.quick(x.args[0] > 0)
        return positive and use("log_sqrt", positive)
    return over_factors(ctx, atom, _spread, strict=True) if x is not ZERO else None


def _spread(ctx: Context, x: Term) -> Theorem | None:
    """log(x), taken into a product of powers."""
    parts = x.args if x.op == "mul" else x.args[1:] if x.op == "div" and x.args[0] is ONE else x.args[:1]
    if x.op not in ("mul", "pow", "div"):
        return reflexive(log(x))
    positive = [found for part in parts if (found := ctx.quick(part > 0))]
    if len(positive) < len(parts):
        return reflexive(log(x)) if x.op != "mul" else None
    name = {"mul": "log_mul", "div": "log_inverse", "pow": "log_pow"}[x.op]
    whole = use("log_pow", *positive, y=x.args[1]) if x.op == "pow" else use(name, *positive)
    inner = [found for part in parts if (found := _spread(ctx, part))]
    return continued(whole, *inner)
