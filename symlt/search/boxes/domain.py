"""The box that the facts put the variables in; and where there is none, bounds on other parts of a goal."""

from math import floor

from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.boxes.box import Bounds, Evaluator, box_of, enclosed
from symlt.search.context import Context
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import restate, split, use
from symlt.search.polynomial.ranges import atom_range, comparison, end_of
from symlt.terms.term import Term, variables


def _implied_end(ctx: Context, x: Term, side: int) -> Theorem | None:
    """A bound that a polynomial hypothesis such as x² + y² ≤ 1 implies, guessed from the samples."""
    if x.op != "var" or not any(
        m.count(x) > 1 and (c < 0 or h.core.op == "eq") for h in hypotheses(ctx) for m, c in h.core.p.items()
    ):
        return None
    values = [side * point[x] for point in ctx.samples.points(x)]
    if not values or not -1000 < min(values) < 1000:
        return None
    guesses = (floor(min(values) - share * (max(values) - min(values))) for share in (0, 0.5))
    return next(filter(None, (ctx.prove(comparison(x, side, fmpq(side * n)), 0) for n in guesses)), None)


def ends_of(ctx: Context, t: Term) -> list[Theorem | None]:
    return [
        restate(comparison(t, side, end.value), end.row.theorem) if end else _implied_end(ctx, t, side)
        for side, end in zip((1, -1), atom_range(ctx, t), strict=True)
    ]


def bounds_of(ctx: Context, t: Term) -> Bounds:
    """The bounds of those variables that have both."""
    return {x: (ends[0], ends[1]) for x in variables(t) if (ends := ends_of(ctx, x))[0] and ends[1]}


def is_boxed(ctx: Context, t: Term) -> bool:
    """Whether every variable has both bounds. One that no row holds down has none, which is quicker to see."""
    held = {x for row in ctx.rows for m, c in row.p.items() if c < 0 or row.op == "eq" for atom in m for x in atom.free}
    return (t.free <= held or len(t.free) == 1) and all(all(ends_of(ctx, x)) for x in variables(t))


def _bounded_parts(ctx: Context, t: Term, found: dict[Term, tuple[Theorem, Theorem]]) -> bool:
    """Bounds on enough subterms to enclose `t`, although its variables may be unbounded."""
    if not t.free or t in found:
        return True
    if t.op != "var" and all(_bounded_parts(ctx, arg, found) for arg in t.args):
        return True
    if polynomial(t) != {(t,): 1}:
        return False
    low, high = split(use(f"{t.op}_bounds", x=t.args[0])) if t.op in ("sin", "cos") else ends_of(ctx, t)
    if low and high:
        found[t] = low, high
    return t in found


def by_bounded_parts(ctx: Context, goal: Term) -> Theorem | None:
    found: dict[Term, tuple[Theorem, Theorem]] = {}
    if _bounded_parts(ctx, goal.args[1], found) and Evaluator(ctx).sign(goal.args[1], box_of(found)) > 0:
        return enclosed(goal, found)
    end = end_of(ctx, polynomial(goal.args[1]), 1)  # for a sum of which some terms are bounded only below
    return restate(goal, end.row.theorem) if end and end.value > 0 else None
