"""Closed forms of finite sums: by an antidifference that is guessed and then checked, or by the binomial theorem."""

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, to_term
from symlt.search.context import Context
from symlt.search.logic import combine, lhs, rhs
from symlt.search.methods.method import COUNTS
from symlt.search.sums.binomials import binomial_sum
from symlt.search.sums.bounding import forms
from symlt.search.sums.differences import antidifference
from symlt.search.sums.indices import Index, index
from symlt.search.sums.normal import long_sums
from symlt.search.sums.ranges import apply, defining, regular_ends
from symlt.terms.build import ZERO, eq
from symlt.terms.term import Term, lam, make, replace, subterms


def closed_form(ctx: Context, t: Term) -> Theorem | None:
    """The sum `t` equals a term without a binder."""
    return ctx.remember(("closed form", t), lambda: _closed_form(ctx, t))


def _closed_form(ctx: Context, t: Term) -> Theorem | None:
    ctx.search.misses += 1
    inside = operators(t.args[0].args[0]) if t.args[0].op == "lam" else {"app"}
    if "binomial" in inside and (found := binomial_sum(ctx, t)):
        return found
    counts = [s for s in subterms(t) if s.op in COUNTS and s.loose and s.free]
    if any(s.op != "binomial" or s.args[0].loose or s.args[1].op != "bound" for s in counts) or "abs" in inside:
        return None  # of counts with parameters, only those along a row have a ratio that is looked for
    ends = regular_ends(ctx, t) if "lam" not in inside else None
    if ends is None:
        return None
    at = index(defining(ctx, factorials=True) if "binomial" in inside and not counts else ctx, t)
    g = _written_difference(at, t) or antidifference(at.ctx, t.args[0](at.k), at.k)
    step = g and at.throughout(eq(t.args[0](at.k), g(at.k + 1) - g(at.k)), 0)
    return apply("sum_telescope", t, *ends, step, g=g) if g and step else None


def _written_difference(at: Index, t: Term) -> Term | None:
    """The g of a body that is written as g(k + 1) − g(k), up to signs that alternate."""
    body = t.args[0](at.k)
    parts = [to_term({m: -c}) for m, c in polynomial(body).items()]
    for g in [lam(at.k, part) for part in parts] if len(parts) == 2 and "app" not in operators(body) else ():
        step = eq(body, g(at.k + 1) - g(at.k))
        if at.ctx.samples.points(body) and not at.ctx.samples.refute(step):
            return g
    return None


def with_values(ctx: Context, goal: Term, equations: list[Theorem], depth: int) -> Theorem | None:
    """Prove a comparison with 0, with the right sides of the equations for their left sides."""
    before = goal.args[1]
    after = replace(before, {lhs(equation): rhs(equation) for equation in equations})
    found = ctx.prove(make(goal.op, ZERO, after), depth)
    return found and combine(goal, found, (-1, rules.congruence(before, after, tuple(equations))))


def by_closed_forms(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for form in list(forms(ctx, goal))[:2]:
        sums = long_sums(form.term)
        values = [found for t in sums if (found := closed_form(ctx, t))]
        if values and (found := with_values(ctx, form.goal, values, depth)):
            return form.back(ctx.note(found, "closed form", *[value.statement for value in values]))
        if sums and len(values) == len(sums):
            break
    return None
