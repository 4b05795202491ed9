"""Derived rules of order: opposites, products of signs and their cancellation, and the gap between integers.

A sign is a theorem 0 ≤ s or 0 < s, and ~ stands for either relation.
"""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.logic import absurd, cases, combine, lhs, restate, rhs, split, use
from symlt.terms.build import FALSE, ZERO, integer
from symlt.terms.term import Term

# operator: the base facts that bound it whatever its arguments, which are their variables
ATOM_FACTS = {
    "abs": ("le_abs", "neg_le_abs"),
    "min": ("min_le_left", "min_le_right"),
    "max": ("left_le_max", "right_le_max"),
    "floor": ("floor_le", "lt_floor"),
    "ceiling": ("le_ceiling", "ceiling_lt"),
    "sin": ("sin_bounds",),
    "cos": ("cos_bounds",),
    "atan": ("atan_bounds",),
    "erfc": ("erfc_bounds",),
}


def atom_facts(atom: Term) -> Iterator[Theorem]:
    for name in ATOM_FACTS.get(atom.op, ()):
        yield from split(rules.fact(name, atom.args, ()))


def opposite(inequality: Term) -> Term:
    """b < a for a ≤ b, and b ≤ a for a < b."""
    a, b = inequality.args
    return b < a if inequality.op == "le" else b <= a


def ruled_out(comparison: Term, known: Theorem, weight: int = 1) -> Theorem:
    """The negation of a comparison which, with this weight, adds up with a known one to a contradiction."""
    return rules.discharge(comparison, combine(FALSE, known, (weight, rules.assume(comparison))))


def from_opposite(inequality: Term, contradiction: Theorem) -> Theorem:
    """An inequality, from False proved with its opposite as a hypothesis."""
    a, b = inequality.args
    holds, fails = rules.assume(inequality), absurd(inequality, contradiction)
    if inequality.op == "le":
        return cases(use("le_or_lt", x=a, y=b), holds, fails)
    return cases(use("le_or_lt", x=b, y=a), fails, holds)


def weakened(sign: Theorem) -> Theorem:
    """From 0 ~ s: 0 ≤ s."""
    return restate(rhs(sign) >= ZERO, sign)


def times(a: Theorem, b: Theorem) -> Theorem:
    """From 0 ~ s and 0 ~ t: 0 ~ s·t, strictly if both are strict."""
    if a.statement.op == b.statement.op == "lt":
        return use("mul_pos", a, b)
    return use("mul_nonneg", weakened(a), weakened(b))


def cancel(weight: Theorem, whole: Theorem) -> Theorem:
    """From 0 ~ w and 0 ~ w·s, of which one is strict: 0 ~ s, with the relation of the second."""
    if whole.statement.op == "lt":
        return use("cancel_pos", weakened(weight), whole)
    return use("cancel_nonneg", weight, whole)


def next_integer(whole: Theorem, above: Theorem) -> Theorem:
    """From integer(t) and n < t, for a whole numeral n: n + 1 ≤ t."""
    return use("integer_gap", rules.literal(integer(lhs(above))), whole, above)
