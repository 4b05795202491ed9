"""A comparison, with each derivative, limit and integral in it replaced by its value."""

from symlt.errors import SymltError
from symlt.kernel import rules
from symlt.kernel.meaning import sequent
from symlt.kernel.theorem import KernelError, Theorem
from symlt.search.calculus.pieces import by_open_sign
from symlt.search.context import Context, OutOfWorkError, Search, load
from symlt.search.logic import lhs, rhs, symmetric, transport
from symlt.terms.claim import Claim
from symlt.terms.term import Term, replace, subterms

_WORK = 30_000
_VALUES = {
    "derivative": "calculus.slopes:value",
    "limit": "calculus.limits:value",
    "integral": "calculus.integrals:value",
}


def value(ctx: Context, t: Term, depth: int = -1) -> Theorem | None:
    """t = a term without its outermost operator"""
    if t.op not in _VALUES or t.loose:
        return None
    if t in ctx.search.evaluating:  # a fact mentions it, and an inner context has led back here
        ctx.search.misses += 1
        return None
    ctx.search.evaluating.add(t)
    try:
        found: Theorem | None = load(_VALUES[t.op])(ctx, t, depth)
    finally:
        ctx.search.evaluating.discard(t)
    return found


def by_values(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    equations = [found for t in subterms(goal) if (found := value(ctx, t, depth))]
    if not equations:
        return by_open_sign(ctx, goal, depth)
    plain = ctx.prove(replace(goal, {lhs(e): rhs(e) for e in equations}), depth)
    return plain and transport(goal, plain, *map(symmetric, equations))


def in_closed_form(claim: Claim) -> Claim | None:
    """The claim with values for its integrals and limits. It suggests witnesses where quadrature is too coarse."""
    ctx = Context(Search(_WORK))
    try:
        ctx.learn(*map(rules.assume, sequent(claim).hypotheses))
        equations = [found for t in subterms(claim.goal) if (found := value(ctx, t, 1))]
    except (OutOfWorkError, KernelError, SymltError):
        return None
    goal = replace(claim.goal, {lhs(e): rhs(e) for e in equations})
    return Claim(goal, claim.assumptions) if equations else None
