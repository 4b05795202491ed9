"""A comparison, with each derivative, limit and integral in it replaced by its value."""

from symlt.kernel.theorem import Theorem
from symlt.search.context import Context, load
from symlt.search.logic import lhs, rhs, symmetric, transport
from symlt.terms.term import Term, replace, subterms

_VALUES = {"derivative": "calculus.slopes:value"}


def by_values(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    atoms = [t for t in subterms(goal) if t.op in _VALUES and not t.loose]
    equations = [found for t in atoms if (found := load(_VALUES[t.op])(ctx, t, depth))]
    if not equations:
        return None
    plain = ctx.prove(replace(goal, {lhs(e): rhs(e) for e in equations}), depth)
    return plain and transport(goal, plain, *map(symmetric, equations))
