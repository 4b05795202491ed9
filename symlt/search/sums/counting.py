"""Identities of binomial coefficients: Pascal's rule, symmetry, factorials for coefficients, and parity."""

from itertools import combinations

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, tidy
from symlt.search.connectives import by_either
from symlt.search.context import Context, memo
from symlt.search.integers.residues import by_residues
from symlt.search.logic import combine, lhs, rhs, use
from symlt.search.splitting import in_normal_form
from symlt.search.sums.bounding import normal_form
from symlt.search.sums.ranges import defining, integer_cases, occurring, offset, plainly
from symlt.terms.build import ZERO, eq, integer, ne
from symlt.terms.term import Term, subterms


def by_pascal(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Lower each binomial(n + 1, k) to the row n, where the goal or a fact has that row too."""
    if "rows" in ctx.lasting:
        return None
    stated = [fact.statement for fact in ctx.facts if fact.statement.op != "forall"]
    rows = [t.args[0] for t in subterms(goal, *stated) if t.op == "binomial" and not t.args[0].loose]
    rows = list(dict.fromkeys(map(tidy, rows)))
    lowest = tuple(a for a in rows if a.free and any(0 < (offset(b, a) or 0) <= 3 for b in rows))
    inner = defining(ctx, rows=lowest, factorials=False) if lowest else ctx
    found = occurring(("binomial",), normal_form(inner, goal).term)
    steps = [step for t in found if any(_follows(t, s) for s in found) and (step := _by_previous(ctx, t))]
    steps += [use("binomial_symmetric", n=t.args[0], k=t.args[1]) for s, t in combinations(found, 2) if _mirrors(s, t)]
    if steps and (theorem := in_normal_form(defining(inner, steps), goal, -1)):
        return theorem
    return in_normal_form(inner, goal, depth) if lowest else None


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


def with_factorials(ctx: Context) -> Context:
    """A context whose normal forms write binomial coefficients by factorials."""
    if ctx.lasting.get("factorials"):
        return ctx
    return memo(ctx.passing, "with factorials", lambda: defining(ctx, factorials=True))


def by_factorials(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Write the coefficients by factorials, after taking apart the cases in which one is 0."""
    inner = with_factorials(ctx)
    if normal_form(inner, goal).goal is not normal_form(ctx, goal).goal:
        return in_normal_form(inner, goal, depth)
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
    return in_normal_form(ctx, goal, depth)
