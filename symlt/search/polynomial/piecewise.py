"""Linear arithmetic with |x|, min and max.

Where a row needs max(x, y) to be small, x ≤ max(x, y) and y ≤ max(x, y) say all there is to say. Only where it needs it
to be large are there cases, max(x, y) ≤ x or max(x, y) ≤ y, and they are taken only while the rows are consistent.
"""

from collections.abc import Iterator
from functools import partial

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import scale
from symlt.search.context import Context
from symlt.search.hypotheses import hypotheses
from symlt.search.lemmas import atom_rows
from symlt.search.logic import cases, combine, restate, rhs, use
from symlt.search.normal import normal
from symlt.search.order import from_opposite, opposite
from symlt.search.polynomial.cone import summed
from symlt.search.reduction import gap
from symlt.search.rows import Row, combination
from symlt.search.signs import monomial_rows
from symlt.terms.build import FALSE, ZERO
from symlt.terms.term import Term, make

# operator: the sign of the coefficient that calls for cases, and the facts for x ≤ y and for y ≤ x (x is 0 for |y|)
_CASES = {
    "abs": (1, "abs_of_nonneg", "abs_of_nonpos"),
    "max": (1, "max_right", "max_left"),
    "min": (-1, "min_left", "min_right"),
}
Need = tuple[Term, bool]  # an atom, and whether it calls for cases


def _needs(row: Row) -> Iterator[Need]:
    for monomial, c in row.p.items():
        if len(monomial) == 1 and monomial[0].op in _CASES:
            hard = c * _CASES[monomial[0].op][0] > 0
            yield from ((monomial[0], way) for way in ((True, False) if row.op == "eq" else (hard,)))


def _contradiction(ctx: Context, rows: list[Row], added: list[Row], needs: dict[Need, bool]) -> Theorem | None:
    """`needs` tells which of them have been met."""
    rows, needs = [*rows], dict(needs)
    for row in added:
        rows.append(row)
        for need in _needs(row):
            if need not in needs:
                needs[need] = not need[1]
                added += [] if need[1] else ctx.remember(("lemmas", need[0]), partial(atom_rows, need[0]))
    ctx.spend(2 * len(rows))
    if found := combination(FALSE, rows, ctx.spend):
        return found
    atom = next((need[0] for need, met in needs.items() if not met), None)
    if atom is None:
        return None
    needs[atom, True] = True
    sign, *names = _CASES[atom.op]
    x, y = (ZERO, *atom.args)[-2:]
    either, proofs = use("le_or_lt", x=x, y=y), []
    for case, name, weak in zip(either.statement.args, names, (x <= y, y <= x), strict=True):
        value = use(name, restate(weak, rules.assume(case)))
        bound = summed(scale(difference(value.statement), sign), "le", [(sign, Row.of(value))])
        found = _contradiction(ctx, rows, [bound], needs)
        if found is None or case not in found.hypotheses:
            return found
        proofs.append(found)
    return cases(either, *proofs)


def by_linear_cases(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    form = normal(ctx, gap(goal))
    signed = make(goal.op, ZERO, gap(goal))
    denial = opposite(signed)
    denied = Row.of(combine(make(denial.op, rhs(form), ZERO), rules.assume(denial), (-1, form)))
    rows = [denied, *[hypothesis.normal for hypothesis in hypotheses(ctx)]]
    if not any(need[1] for row in rows for need in _needs(row)) and not any(_needs(denied)):
        return None
    signs = monomial_rows(
        ctx, *[{m: c for m, c in row.p.items() if len(m) > 1 or (m and m[0].op not in _CASES)} for row in rows]
    )
    found = _contradiction(ctx, signs, rows, {})
    return found and restate(goal, from_opposite(signed, found))
