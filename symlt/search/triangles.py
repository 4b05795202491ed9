"""Absolute values inside a power or another monotone function: bound them by the triangle inequality, then name them.

|a + b| lies between ||a| − |b|| and |a| + |b|. With one of these in its place the goal may speak of |a| and |b| alone,
and then needs no cases on signs.
"""

from collections.abc import Iterator

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import total
from symlt.search.context import Context
from symlt.search.logic import combine, use
from symlt.search.methods.method import SMOOTH
from symlt.search.naming import generalised
from symlt.search.reduction import gap, supersede
from symlt.search.written import summands
from symlt.terms.build import absolute
from symlt.terms.term import Term, replace, subterms


def _bounds(t: Term) -> Iterator[Term]:
    parts = [absolute(part) for _, part in summands(t.args[0])]
    if len(parts) > 1:
        yield total(parts)
    if len(parts) == 2:
        yield absolute(parts[0] - parts[1])


def _names(ctx: Context, goal: Term) -> dict[Term, Term] | None:
    """A name for each innermost absolute value, if their variables occur nowhere else."""
    inner = [t for t in subterms(goal) if t.op == "abs" and all(u.op != "abs" for u in subterms(t.args[0]))]
    names: dict[Term, Term] = {}
    for t in inner:
        names[t] = ctx.fresh("m", goal, *names.values())
    hidden = [x for t in inner for x in t.free]
    stated = [replace(goal, names), *[fact.statement for fact in ctx.facts]]
    return names if len(set(hidden)) == len(hidden) and all(p.free.isdisjoint(hidden) for p in stated) else None


def by_triangle(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    within = [u for t in subterms(goal) if t.op in SMOOTH and (t.op != "pow" or t.args[1].free) for u in subterms(t)]
    for t in dict.fromkeys(u for u in within if u.op == "abs" and not u.loose):
        for bound in _bounds(t):
            stronger = replace(goal, {t: bound})
            names = _names(ctx, stronger)
            if names is None or ctx.samples.refute(stronger) or ctx.samples.refute(gap(stronger) <= gap(goal)):
                continue
            supersede(ctx, goal, "by_triangle")
            premises = [(fact.statement, fact) for fact in ctx.facts]
            premises += [(name >= 0, use("abs_nonneg", x=u.args[0])) for u, name in names.items()]
            values = {name: u for u, name in names.items()}
            found = generalised(ctx, replace(stronger, names), values, premises, depth)
            weaker = found and ctx.prove(gap(stronger) <= gap(goal), depth)
            return found and weaker and combine(goal, found, weaker)
    return None
