"""Goals about binomial coefficients and factorials: Pascal's rule, factorials for coefficients, and bounds on both.

Stirling's formula bounds log n!, so a comparison of two products is first turned into one of their logarithms.
"""

from collections.abc import Iterator
from itertools import combinations
from itertools import product as choices

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, monomial_term, operators, product, to_term
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.logic import combine, lhs, rhs, use
from symlt.search.polynomial.integers import by_residues
from symlt.search.reduction import from_core, gap, split_signs
from symlt.search.sums.bounding import Form, coefficient, normal_form, normalised, replacing, with_bounds
from symlt.search.sums.ranges import defining, integer_cases, occurring, offset, plainly, tidy
from symlt.terms.build import ONE, ZERO, eq, integer, log, ne
from symlt.terms.term import Term, make, subterms

# From the simplest to the sharpest: a fact for a lower bound on log n!, and one for an upper bound.
_STIRLING = (("log_factorial_below", "log_factorial_above"), ("stirling_below", "stirling_above"))


def by_pascal(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Lower each binomial(n + 1, k) to the row n, where the goal or a fact has that row too."""
    stated = [fact.statement for fact in ctx.facts if fact.statement.op != "forall"]
    rows = [t.args[0] for t in subterms(goal, *stated) if t.op == "binomial" and not t.args[0].loose]
    rows = list(dict.fromkeys(map(tidy, rows)))
    lowest = tuple(a for a in rows if a.free and any(0 < (offset(b, a) or 0) <= 3 for b in rows))
    if "rows" in ctx.lasting:
        return None
    inner = defining(ctx, rows=lowest, factorials=False) if lowest else ctx
    found = occurring(("binomial",), normal_form(inner, goal).term)
    steps = [step for t in found if any(_follows(t, s) for s in found) and (step := _by_previous(ctx, t))]
    steps += [use("binomial_symmetric", n=t.args[0], k=t.args[1]) for s, t in combinations(found, 2) if _mirrors(s, t)]
    if steps and (theorem := normalised(defining(inner, steps), goal, -1)):
        return theorem
    return normalised(inner, goal, depth) if lowest else None


def _mirrors(t: Term, s: Term) -> bool:
    return t.args[0] is s.args[0] and offset(t.args[1] + s.args[1], t.args[0]) == 0


def _follows(t: Term, s: Term) -> bool:
    return t.args[0] is s.args[0] and offset(t.args[1], s.args[1]) == 1


def _by_previous(ctx: Context, t: Term) -> Theorem | None:
    """binomial(n, k) = (n − k + 1)/k·binomial(n, k − 1)"""
    n, k = t.args
    known = plainly(ctx, integer(n), integer(tidy(k - 1)), n >= 0, ne(k, 0))
    if known is None:
        return None
    step = use("binomial_step", *known[:3])
    same = rules.congruence(t, lhs(step).args[1], (combine(eq(k, lhs(step).args[0])),))
    return combine(eq(t, rhs(step) / k), (1 / k, step), (k * (1 / k), same), (-t, use("inverse", known[3])))


def _with_factorials(ctx: Context) -> Context:
    if "with factorials" not in ctx.passing:
        ctx.passing["with factorials"] = ctx if ctx.lasting.get("factorials") else defining(ctx, factorials=True)
    inner: Context = ctx.passing["with factorials"]
    return inner


def by_factorials(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Write the coefficients by factorials, after taking apart the cases in which one is 0."""
    inner = _with_factorials(ctx)
    if normal_form(inner, goal).goal is not normal_form(ctx, goal).goal:
        return normalised(inner, goal, depth)
    for t in occurring(("binomial",), normal_form(ctx, goal).term) if depth else ():
        n, k = t.args
        either = integer_cases(ctx, ZERO, k) if not ctx.quick(k >= 0) else integer_cases(ctx, k, n)
        if either and t.free and not any(map(ctx.quick, either.statement.args)):
            return by_either(ctx, either, goal, depth)
    return None


def by_parity(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A count of ⌊n/2⌋ or the like, by the remainders of n. Each case is then about the quotient alone."""
    counts = [t for t in occurring(("binomial", "factorial"), goal) if occurring(("floor", "ceiling"), t)]
    if not counts or "lam" in operators(goal):
        return None
    if goal.free.isdisjoint(ctx.definitions):
        return by_residues(ctx, goal, max(depth, 2))
    return normalised(ctx, goal, depth)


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
    for t in coefficients:
        n, k = t.args
        powers = occurring(("pow",), goal)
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


def by_stirling(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if "lam" in operators(goal):
        return None
    ctx = _with_factorials(ctx)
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
        rough = [simple]
        if n.free:
            correction = lhs(sharp) if not above else rhs(sharp)
            limit = correction.args[0] + ONE / 12 if above else correction.args[0]
            weaker = ctx.quick(correction <= limit if above else limit <= correction)
            rough += [combine(t < limit if above else limit < t, sharp, weaker)] if weaker else []
        options.append([rough[0], rough[-1], sharp])
    for level in range(3):
        if found := with_bounds(ctx, form, {t: bounds[level] for t, bounds in zip(terms, options, strict=True)}, depth):
            return found
    return None
