"""Spaces with finitely many outcomes, in which a witness lives. Everything about them is worked out by evaluation."""

from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import lhs, rhs, split, transport, use
from symlt.terms.build import eq
from symlt.terms.term import Term


def _both(ctx: Context, space: Term, f: Term) -> tuple[Theorem, Theorem] | None:
    if space.op == "point_mass":
        exists, value = split(use("expect_point_mass", x=space.args[0], f=f))
        return exists, value
    p, first, second = space.args
    inside, left, right = ctx.prove_all([p >= 0, p <= 1], 0), _both(ctx, first, f), _both(ctx, second, f)
    if not (inside and left and right):
        return None
    ctx.spend(15)
    exists, step = split(use("expect_mixture", *inside, left[0], right[0]))
    return exists, transport(eq(lhs(step), p * rhs(left[1]) + (1 - p) * rhs(right[1])), step, left[1], right[1])


def integrable(ctx: Context, space: Term, f: Term) -> Theorem | None:
    both = _both(ctx, space, f)
    return both[0] if both else None


def value(ctx: Context, t: Term) -> Theorem | None:
    """An expectation as a weighted sum."""
    both = _both(ctx, *t.args)
    return both[1] if both else None
