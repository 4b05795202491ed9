"""The forms of a comparison, and putting a bound in the place of a sum or a count where that makes it no easier."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, operators, tidy, to_term
from symlt.search.context import Context
from symlt.search.logic import at_values, combine, lhs, restate, rhs
from symlt.search.normal import normal
from symlt.search.order import times
from symlt.search.reduction import from_core, gap, split_signs
from symlt.search.signs import sign_of
from symlt.search.splitting import in_normal_form
from symlt.terms.build import ZERO, absolute
from symlt.terms.term import Term, make, replace


class Form(NamedTuple):
    """`back` proves the original comparison from `goal`, which compares 0 with `term`."""

    goal: Term
    back: Callable[[Theorem], Theorem]

    @property
    def term(self) -> Term:
        return self.goal.args[1]

    @property
    def alone(self) -> "Form":
        """With its own goal for the original, so that a proof of it can be one case among others."""
        return Form(self.goal, lambda found: found)


def normal_form(ctx: Context, goal: Term) -> Form:
    form = normal(ctx, gap(goal))
    return Form(make(goal.op, ZERO, rhs(form)), lambda found: combine(goal, found, (-1, form)))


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


def wanted_side(ctx: Context, form: Form, t: Term) -> bool | None:
    """Whether the comparison needs an upper bound on `t`, or a lower; None if neither would seem to do."""
    change = coefficient(form.term, t) or replace(form.term, {t: t + (1 + absolute(t)) / 100}) - form.term
    signs = ctx.samples.signs(change) - {0}
    if not signs and (known := sign_of(ctx, change)):
        signs = {known.sign}
    return signs == {-1} if len(signs) == 1 else None


def replacing(ctx: Context, form: Form, t: Term, bound: Theorem, depth: int) -> Theorem | None:
    """Prove the comparison with the other side of `bound` for `t`."""
    return with_bounds(ctx, form, {t: bound}, depth)


def with_bounds(ctx: Context, form: Form, bounds: Mapping[Term, Theorem], depth: int) -> Theorem | None:
    stages = [form.term]
    for t, bound in bounds.items():
        stages.append(replace(stages[-1], {t: rhs(bound) if lhs(bound) is t else lhs(bound)}))
    if any(map(ctx.samples.refute, (stages[-1] >= 0, stages[-1] <= form.term))):
        return None
    steps = []
    for (t, bound), before, after in zip(bounds.items(), stages, stages[1:], strict=False):
        step = lowering(ctx, before, after, t, bound, depth)
        if step is None:
            return None
        steps.append(step)
    strict = any(step.statement.op == "lt" for step in steps)
    rest = make("le" if strict else form.goal.op, ZERO, stages[-1])
    found = _in_two(ctx, rest, depth) if rest.free and "series" not in operators(rest) else ctx.prove(rest, depth)
    return found and form.back(combine(form.goal, found, *steps))


def _in_two(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Prove a comparison in normal form; its irrational constants apart from the rest, if both seem to hold."""
    form = normal_form(ctx, goal)
    fixed = to_term({m: c for m, c in polynomial(form.term).items() if not any(atom.free for atom in m)})
    parts = [make(goal.op, ZERO, fixed), tidy(form.term - fixed) >= 0]
    if len(polynomial(fixed)) > 1 and not any(map(ctx.samples.refute, parts)) and (both := ctx.prove_all(parts, depth)):
        return form.back(combine(form.goal, *both))
    return in_normal_form(ctx, goal, depth)


def lowering(ctx: Context, before: Term, after: Term, t: Term, bound: Theorem, depth: int) -> Theorem | None:
    """after ≤ before, where `after` has a bound in the place of `t`."""
    c = coefficient(before, t)
    if c is None:
        return _monotone(ctx, before, t, bound, depth)
    factor = -c if lhs(bound) is t else c
    sign = (ctx.quick(factor > 0) if bound.statement.op == "lt" else None) or ctx.prove(factor >= 0, depth)
    if sign is None:
        return None
    op = sign.statement.op
    slack = restate(make(op, ZERO, rhs(bound) - lhs(bound)), bound)
    return restate(make(op, after, before), times(sign, slack))


def _monotone(ctx: Context, before: Term, t: Term, bound: Theorem, depth: int) -> Theorem | None:
    """The same, where the comparison is not linear in `t`: with names for both sides of the bound."""
    x = ctx.fresh("u", before, bound.statement)
    names = {x: lhs(bound), ctx.fresh("v", before, bound.statement): rhs(bound)}
    small, large = names
    premises = [(small <= large, restate(lhs(bound) <= rhs(bound), bound))]
    for name, value in names.items():
        if sign := ctx.quick(value > 0) or ctx.prove(value >= 0, min(depth, 1)):
            premises.append((make(sign.statement.op, ZERO, name), sign))
    ours, theirs = (small, large) if lhs(bound) is t else (large, small)
    statements = [p for p, _ in premises]
    found = ctx.assuming(*statements).prove(replace(before, {t: theirs}) <= replace(before, {t: ours}), depth)
    return found and at_values(found, names, premises)
