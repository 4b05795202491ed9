"""The forms of a comparison, and putting a bound in the place of a sum or a count where that makes it no easier."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, operators, to_term
from symlt.search.context import Context
from symlt.search.logic import combine, lhs, restate, rhs, use
from symlt.search.normal import normal
from symlt.search.reduction import from_core, gap, split_signs
from symlt.terms.build import ZERO
from symlt.terms.term import Term, make, replace


class Form(NamedTuple):
    """`back` proves the original comparison from `goal`, which compares 0 with `term`."""

    goal: Term
    back: Callable[[Theorem], Theorem]

    @property
    def term(self) -> Term:
        return self.goal.args[1]


def normal_form(ctx: Context, goal: Term) -> Form:
    form = normal(ctx, gap(goal))
    return Form(make(goal.op, ZERO, rhs(form)), lambda found: combine(goal, found, (-1, form)))


def normalised(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Prove a comparison from its normal form."""
    form = normal_form(ctx, goal)
    found = ctx.prove(form.goal, depth)
    return found and form.back(found)


def forms(ctx: Context, goal: Term) -> Iterator[Form]:
    """As stated; in normal form; and over one denominator, if there is a sum in a denominator."""
    form = normal_form(ctx, goal)
    p = polynomial(form.term)
    if polynomial(gap(goal)) != p:
        yield Form(make(goal.op, ZERO, gap(goal)), partial(restate, goal))
    yield form
    if any(atom.op == "div" and "lam" in operators(atom) for atom in atoms(p)):
        split = split_signs(ctx, gap(goal), strict=goal.op != "le")
        yield Form(make(goal.op, ZERO, split.core), partial(from_core, goal, split))


def coefficient(whole: Term, t: Term) -> Term | None:
    """The c with whole = c·t + what does not mention t."""
    p = polynomial(whole)
    parts = coefficients(p, t)
    hidden = any(atom is not t and replace(atom, {t: ZERO}) is not atom for atom in atoms(p))
    return to_term(parts[1]) if len(parts) == 2 and not hidden else None


def replacing(ctx: Context, form: Form, t: Term, bound: Theorem, depth: int) -> Theorem | None:
    """Prove the comparison with the other side of `bound` for `t`."""
    before, above = form.term, lhs(bound) is t
    after = replace(before, {t: rhs(bound) if above else lhs(bound)})
    if ctx.samples.refute(after <= before) or ctx.samples.refute(after >= 0):
        return None
    c = coefficient(before, t)
    strict = form.goal.op == bound.statement.op == "lt" and c is not None
    op = "lt" if strict else "le"
    if c is None:
        lower = ctx.knowing(bound).prove(after <= before, depth)
    elif sign := ctx.prove(make(op, ZERO, -c if above else c), depth):
        slack = restate(make(op, ZERO, rhs(bound) - lhs(bound)), bound)
        lower = restate(make(op, after, before), use("mul_pos" if strict else "mul_nonneg", sign, slack))
    else:
        return None
    found = lower and ctx.prove(make("le" if strict else form.goal.op, ZERO, after), depth)
    return form.back(combine(form.goal, found, lower)) if lower and found else None
