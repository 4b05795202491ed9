"""Identities between rational functions, in one step of the kernel.

The denominators are multiplied away, outermost first, and the variables that equations define are put in. What is left
is a polynomial in free variables, which is 0 just if the identity holds. No inner term is put in normal form.
"""

from symlt.kernel.polynomial import Polynomial, add_to, difference, multiply, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, is_inverse, operators, to_term
from symlt.search.context import Context
from symlt.search.factors import cleared, joined
from symlt.search.logic import Weighted, combine, lhs, rhs
from symlt.terms.build import ne
from symlt.terms.term import Term

_RATIONAL = {"eq", "var", "num", "add", "sub", "mul", "div", "neg", "pow"}
_MAX_TERMS = 60  # beyond which the normal form, which shares the factors of denominators, is the cheaper way


def by_clearing(ctx: Context, goal: Term) -> Theorem | None:
    if not operators(goal) <= _RATIONAL:
        return None
    p = difference(goal)
    parts: list[Weighted] = []
    below: list[tuple[Term, int]] = []
    while p:
        present = atoms(p)
        if not present or len(p) > _MAX_TERMS or not all(atom.op in ("var", "div") for atom in present):
            return None
        if is_inverse(present[-1]):
            nonzero = ctx.quick(ne(present[-1].args[1], 0))
            if nonzero is None:
                return None
            p = cleared(ctx, p, present[-1], nonzero, below, parts)
        elif definition := next(filter(None, map(ctx.definitions.get, present)), None):
            p = _put_in(ctx, p, definition, below, parts)
        else:
            return None
    return ctx.note(combine(goal, *[(-weight, equation) for weight, equation in parts]), "normal form")


def _put_in(
    ctx: Context, p: Polynomial, definition: Theorem, below: list[tuple[Term, int]], parts: list[Weighted]
) -> Polynomial:
    """With x = v: p(x) = p(v) − (v − x)·q, where Horner's scheme gives both p(v) and q."""
    x, value = polynomial(lhs(definition)), polynomial(rhs(definition))
    result: Polynomial = {}
    quotient: Polynomial = {}
    for part in reversed(coefficients(p, lhs(definition))):
        quotient = add_to(multiply(quotient, x), result)
        result = add_to(multiply(result, value), part)
        ctx.spend(1 + len(result))
    parts.append((to_term(quotient) * joined(1, below), definition))
    return result
