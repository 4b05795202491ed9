"""Sums and products of terms, with numerals combined, and without summands that are 0 or factors that are 1."""

from symlt.terms.build import ONE, ZERO
from symlt.terms.term import Term, num


def plus(a: Term, b: Term) -> Term:
    return num(a.value + b.value) if a.op == b.op == "num" else b if a is ZERO else a if b is ZERO else a + b


def minus(a: Term, b: Term) -> Term:
    return num(a.value - b.value) if a.op == b.op == "num" else a if b is ZERO else -b if a is ZERO else a - b


def times(a: Term, b: Term) -> Term:
    if a.op == b.op == "num" or ZERO in (a, b):
        return num(a.value * b.value)
    return b if a is ONE else a if b is ONE else a * b


def over(a: Term, b: Term) -> Term:
    return num(a.value / b.value) if a.op == b.op == "num" and b.value else a if b is ONE or a is ZERO else a / b
