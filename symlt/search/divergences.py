"""Invert a bound on a divergence, such as kl(p, q) ≤ k, through a quadratic that lies below it.

Where the logarithmic part D of a fact vanishes on x = y, Taylor's formula suggests D ≥ (x − y)²/(2·w), with w a bound
on the reciprocal of its second derivative between x and y. The fact with that in place of D is algebraic.
"""

from collections.abc import Iterator
from functools import partial

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, tidy, total
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.logic import combine, detach, use
from symlt.search.probing import fails_somewhere
from symlt.search.reduction import gap
from symlt.search.samples import vanishes
from symlt.search.written import summands
from symlt.terms.build import ONE
from symlt.terms.term import Term, make, variables

_DEPTHS = (1, 2, 3)
_GLANCE = 12_000  # work for one minorant: the samples seldom show that it is too weak


def _divergence(ctx: Context, fact: Term) -> Term | None:
    """The summands that are about the two variables under the logarithms, if they vanish where those are equal."""
    logarithms = [atom for atom in atoms(polynomial(gap(fact))) if atom.op == "log" and len(atom.free) == 2]
    if not logarithms:
        return None
    x, y = variables(logarithms[0])
    part = -total([t if sign > 0 else -t for sign, t in summands(gap(fact)) if t.free and t.free <= {x, y}])
    points = ctx.samples.points(part)[:3]
    return part if points and len(part.free) == 2 and vanishes(part, {x: y}, points) else None


def _minorants(ctx: Context, divergence: Term) -> Iterator[Term]:
    x, y = variables(divergence)
    for w in (x, y, ONE / 4, x + y):
        if not ctx.samples.refute((x - y) ** 2 / (2 * w) <= divergence):
            yield (x - y) ** 2 / (2 * w)


def _is_plain(fact: Term) -> bool:
    """Whether it is a comparison of polynomials. The conditions on the fact's own quotients would only be clutter."""
    return fact.op in ("le", "lt") and all(a.op == "var" for a in atoms(polynomial(gap(fact))))


def by_quadratic_minorant(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for fact in ctx.facts if "log" not in operators(goal) else ():
        divergence = _divergence(ctx, fact.statement) if fact.statement.op in ("le", "lt") else None
        if divergence is None:
            continue
        others = [other for other in ctx.facts if _is_plain(other.statement)]
        for minorant in _minorants(ctx, divergence):
            weaker = make(fact.statement.op, minorant, tidy(gap(fact.statement) + divergence))
            inner = ctx.only([*others, rules.assume(weaker)])
            if inner.samples.refute(goal) or fails_somewhere(inner, goal):
                continue
            found = ctx.search.within(_GLANCE, partial(inner.deepening, goal, _DEPTHS))
            below = found and ctx.only(others).deepening(minorant <= divergence, _DEPTHS)
            if found and below:
                return detach(rules.discharge(weaker, found), combine(weaker, fact, below))
        x, y = variables(divergence)
        if not ctx.quick(x <= y) and not ctx.quick(y <= x):
            return by_either(ctx, use("le_or_lt", x=x, y=y), goal, 1)
    return None
