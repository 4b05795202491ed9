"""Rational bounds on an integral without variables."""

from symlt.search.calculus.enclosures import Bounds
from symlt.search.context import Context
from symlt.terms.term import Term


def integral_bounds(ctx: Context, t: Term, bits: int) -> Bounds | None:
    return None
