"""Bounds on binomial coefficients and factorials: by powers, by each other, and by Stirling's formula.

That formula bounds log n!, so a comparison of two products is first turned into one of their logarithms.
"""

from collections.abc import Iterator
from itertools import product as choices

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, monomial_term, operators, product, to_term
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.logic import combine, lhs, rhs, use
from symlt.search.reduction import from_core, gap, split_signs
from symlt.search.sums.bounding import Form, coefficient, normal_form, replacing, with_bounds
from symlt.search.sums.counting import with_factorials
from symlt.search.sums.ranges import occurring, offset, plainly
from symlt.terms.build import ONE, integer, log
from symlt.terms.term import Term, make

# From the simplest to the sharpest: a fact for a lower bound on log n!, and one for an upper bound.
_STIRLING = (("log_factorial_below", "log_factorial_above"), ("stirling_below", "stirling_above"))


def _binomial_bounds(ctx: Context, t: Term, others: list[Term]) -> Iterator[Theorem]:
    n, k = t.args
    whole = plainly(ctx, integer(n), integer(k), n >= 0)
    if whole is None:
        return
    if known := plainly(ctx, k >= 0):
        yield use("binomial_le_power", *whole, *known)
    if known := plainly(ctx, k >= 1, k <= n):
        yield use("power_le_binomial", *whole[:2], *known)
    for j in [other.args[1] for other in others if other is not t and other.args[0] is n]:
        if known := ctx.prove_all([integer(j), n <= 2 * j + 1, 2 * j <= n + 1], 0):
            yield use("binomial_le_middle", *whole[:2], known[0], whole[2], *known[1:])
    if known := plainly(ctx, k >= 0, k <= n):
        yield use("binomial_positive", *whole[:2], *known)
    yield use("binomial_le_row", *whole)
    if plainly(ctx, k > 0, k < n) and (likeliest := _one_term(ctx, t, k / n, 1 - k / n)):
        weight = (k / n) ** k * (1 - k / n) ** (n - k)
        if bound := ctx.knowing(likeliest).prove(t <= 1 / weight, 0):
            yield bound


def _one_term(ctx: Context, t: Term, x: Term, y: Term) -> Theorem | None:
    """A term of the binomial theorem is at most the whole."""
    n, k = t.args
    side = make("or", make("and", ONE <= 1, k <= k), make("and", ONE >= 1, k <= k))
    known = plainly(ctx, integer(n), n >= 0, x >= 0, y >= 0, ONE > 0, side)
    return use("binomial_tail", *known) if known else None


def by_counts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Bound a coefficient by powers, or a factorial by 1 or by another."""
    form = normal_form(ctx, goal)
    coefficients, factorials = (occurring((op,), form.term) for op in ("binomial", "factorial"))
    powers = occurring(("pow",), goal)
    for t in coefficients:
        n, k = t.args
        x, y = (product(s.args[0] for s in powers if offset(s.args[1], e) == 0) for e in (k, n - k))
        if x is not ONE and (whole := _one_term(ctx, t, x, y)) and (found := ctx.knowing(whole).prove(goal, 0)):
            return found
    bounds = [(t, bound) for t in coefficients for bound in _binomial_bounds(ctx, t, coefficients)]
    for t in factorials:
        bounds += [
            (t, use("factorial_le", found))
            for s in factorials
            if s is not t and (found := ctx.quick(t.args[0] <= s.args[0]))
        ]
        bounds.append((t, use("factorial_positive", n=t.args[0])))
    for level, (t, bound) in choices((-1, depth), bounds):
        if found := replacing(ctx, form, t, bound, level):
            return found
    return None


def _logarithmic(ctx: Context, goal: Term, depth: int) -> Form | None:
    """The comparison, as one that is linear in logarithms of factorials."""
    form = normal_form(ctx, goal)
    if all(coefficient(form.term, log(t)) for t in occurring(("factorial",), form.term)):
        return form
    split = split_signs(ctx, gap(goal), strict=goal.op == "lt")
    groups = collect(polynomial(split.core), lambda atom: "factorial" in operators(atom))
    if len(groups) != 2:
        return None
    first, second = (to_term(part) * monomial_term(monomial) for monomial, part in groups.items())
    small, large = (-first, second) if -1 in ctx.samples.signs(first) else (-second, first)
    positive = ctx.prove_all([small > 0, large > 0], min(depth, 2))
    if positive is None:
        return None
    logs = normal_form(ctx, make(goal.op, log(small), log(large)))
    return Form(logs.goal, lambda found: from_core(goal, split, use(f"{goal.op}_of_logs", *positive, logs.back(found))))


def _without_correction(ctx: Context, t: Term, sharp: Theorem, above: bool) -> Theorem | None:
    """Stirling's bound on t = log n!, with 1/12 or 0 for its last term, which is about 1/(12n)."""
    bound = rhs(sharp) if above else lhs(sharp)
    limit = bound.args[0] + ONE / 12 if above else bound.args[0]
    weaker = ctx.quick(bound <= limit if above else limit <= bound)
    return weaker and combine(t < limit if above else limit < t, sharp, weaker)


def by_stirling(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if "lam" in operators(goal):
        return None
    ctx = with_factorials(ctx)
    if "binomial" in operators(normal_form(ctx, goal).term):
        return None
    for t in occurring(("factorial",), normal_form(ctx, goal).term):
        if not ctx.quick(t.args[0] > 0):
            known = ctx.quick(t.args[0] >= 0)
            either = known and use("le_cases", known)
            fresh = either and not any(case in ctx.known for case in either.statement.args)
            return by_either(ctx, either, goal, depth) if either and fresh else None
    form = _logarithmic(ctx, goal, depth)
    terms = [log(t) for t in occurring(("factorial",), form.term)] if form else []
    if form is None or not 0 < len(terms) <= 4:
        return None
    options = []
    for t in terms:
        n, c = t.args[0].args[0], coefficient(form.term, t)
        counted = ctx.prove_all([integer(n), n >= 1], 0)
        if counted is None or c is None:
            return None
        above = -1 in ctx.samples.signs(c)
        simple, sharp = (use(names[above], *counted) for names in _STIRLING)
        rough = _without_correction(ctx, t, sharp, above) if n.free else None
        options.append([simple, rough or simple, sharp])
    for bounds in zip(*options, strict=True):
        if found := with_bounds(ctx, form, dict(zip(terms, bounds, strict=True)), depth):
            return found
    return None
