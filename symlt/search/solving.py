"""Guesses at where a term is 0, as a function of one variable. Nothing here is proved."""

from collections.abc import Iterator

from symlt.kernel.polynomial import multiply, polynomial
from symlt.search.algebra import atoms, coefficients, scale, subtract, to_term
from symlt.search.context import Context
from symlt.search.factors import factored
from symlt.terms.build import PI, exp, log, sqrt
from symlt.terms.term import Term


def roots(ctx: Context, t: Term, x: Term) -> Iterator[Term]:
    """Terms without x at which a factor of `t` vanishes."""
    for base, exponent in factored(ctx, t).factors:
        p = polynomial(base)
        moving = [atom for atom in atoms(p) if x in atom.free]
        if exponent < 0 or len(moving) != 1:
            continue
        parts = coefficients(p, moving[0])
        c, b, a = to_term(parts[0]), to_term(parts[1]), to_term(parts[-1])
        if not any(parts[1:-1]):
            n = len(parts) - 1
            values = [-c / a] if n == 1 else [sqrt(-c / a), -sqrt(-c / a)] if n == 2 else [exp(log(-c / a) / n)]
        elif len(parts) == 3:
            root = sqrt(to_term(subtract(multiply(parts[1], parts[1]), scale(multiply(parts[0], parts[2]), 4))))
            values = [(root - b) / (2 * a), (-root - b) / (2 * a)]
        else:
            continue
        for value in values:
            yield from _undone(ctx, moving[0], value, x)


def _undone(ctx: Context, atom: Term, value: Term, x: Term) -> Iterator[Term]:
    if atom is x:
        yield value
    elif atom.op in ("exp", "log", "sqrt"):
        if atom.op == "log" or ctx.samples.signs(value) == {1} or (atom.op == "sqrt" and not polynomial(value)):
            inner = log(value) if atom.op == "exp" else exp(value) if atom.op == "log" else value**2
            yield from roots(ctx, atom.args[0] - inner, x)
    elif atom.op in ("sin", "cos", "atan") and not polynomial(value):
        yield from roots(ctx, atom.args[0] - (PI / 2 if atom.op == "cos" else 0), x)
