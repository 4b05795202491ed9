"""Induction whose step is a question about numbers: each sum and each term of a sequence has a name in it.

That suits a recurrence, which is left as it is written. It also suits a function of a running total S, as in
√Σ aₜ ≤ Σ √aₜ or Σ aₜ/√Sₜ ≤ 2·√Sₙ, where the step compares what the two sides gain when S becomes S + a.
"""

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, tidy
from symlt.search.context import Context
from symlt.search.logic import combine, continued, reflexive, rhs, symmetric, transport
from symlt.search.methods.method import CASES, SMOOTH
from symlt.search.naming import comparisons, with_names
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS
from symlt.search.signs import sign_of
from symlt.search.sums.cases import least
from symlt.search.sums.induction import Step, candidates, induct, places_in, recurrences_of, with_tidy_places
from symlt.search.sums.ranges import occurring, stated_comparisons, tidyings
from symlt.search.sums.rewriting import without_last
from symlt.search.sums.terms import as_numbers
from symlt.terms.build import ONE
from symlt.terms.term import Term, replace, subterms

_DEPTH = 3  # for the one question about numbers
_CURVED = (*CASES, *SMOOTH, "div")


def _last_terms(step: Step, p: Term) -> list[Theorem]:
    """Each sum and product of `p` that runs to m + 1, by its last term and the rest."""
    growing = [t for t in occurring(("sum", "product"), p) if step.m in t.args[2].free]
    return [with_tidy_places(found) for t in growing if (found := without_last(step.inner, t))]


class Unrolling(Step):
    """From the goal at m and the recurrence."""

    def prove(self, place: int | None, depth: int) -> Theorem | None:
        same = with_tidy_places(rules.assume(self.after)).statement
        facts = [with_tidy_places(rules.assume(self.before)), *_last_terms(self, same)]
        facts += [fact for fact in self.recurrences if fact.statement.op in COMPARISONS]
        found = as_numbers(self.inner, same, depth, *facts)
        return found and transport(self.after, found, *map(symmetric, tidyings(*places_in(self.after))))


def by_unrolling(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Induction on the number of steps of a recurrence, from before the first of them."""
    if "inductions" in ctx.lasting or ctx.random or not any(recurrences_of(ctx, goal)):
        return None
    n = next(iter(candidates(ctx, goal)), None)
    low = n and least(ctx, n)
    if not (n and low):
        return None
    for start in (tidy(low - 1), low):
        if (step := Unrolling(ctx, goal, n, start)).recurrences:
            return (found := induct(step, goal, n, start, None, depth, ctx)) and ctx.note(found, "induction", n)
    return None


class Accumulating(Step):
    """The margin of the goal does not shrink from m to m + 1."""

    def prove(self, place: int | None, depth: int) -> Theorem | None:
        ctx, lasts = self.inner, _last_terms(self, self.after)
        after = continued(continued(reflexive(gap(self.after)), *lasts), *lasts)  # a last term may have the total
        wanted = gap(self.before) <= rhs(after)
        facts = [fact for fact in comparisons(ctx) if not all(v.integer for v in fact.statement.free)]
        facts += [sign.of(t) for t in occurring(("sum", "product"), wanted) if (sign := sign_of(ctx, t))]
        found = next(filter(None, (with_names(ctx, wanted, facts, level) for level in range(1, depth + 1))), None)
        return found and combine(self.after, found, rules.assume(self.before), (-1, after))


def _running_totals(goal: Term) -> set[Term]:
    """The terms of the sums of unknown sequences that stand inside a function other than a product."""
    curved = [t for t in subterms(goal) if t.op in _CURVED]
    inside = subterms(*[arg for t in curved for arg in t.args[t.op == "div" :]])
    return {t.args[0] for t in inside if t.op == "sum" and "app" in operators(t)}


def by_accumulating(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """For sums up to n, where nothing else has n, and no fact says what they come to."""
    sums = occurring(("sum",), goal)
    n = sums[0].args[2] if sums else ONE
    if "inductions" in ctx.lasting or n.op != "var" or len(_running_totals(goal)) != 1:
        return None
    rest = [replace(goal, dict.fromkeys(sums, ONE)), *[arg for t in sums for arg in t.args[:2]]]
    if any(t.args[2] is not n for t in sums) or any(n in t.free for t in rest):
        return None
    low = None if occurring(("sum",), *stated_comparisons(ctx)) else least(ctx, n)
    found = induct(Accumulating(ctx, goal, n, low), goal, n, low, None, _DEPTH, ctx) if low else None
    return found and ctx.note(found, "induction", n)
