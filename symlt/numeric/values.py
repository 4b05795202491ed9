"""A witness, and what the two sides of a claim come to there, in words for a report."""

from collections.abc import Mapping

from flint import arb

from symlt.numeric import exact
from symlt.numeric.balls import FINE, estimate, undefined
from symlt.terms.build import OMEGA, conjuncts, negated
from symlt.terms.claim import Claim
from symlt.terms.term import Term, substitute, variables
from symlt.terms.text import text

DIGITS, MAX_DIGITS = 4, 80
_LONGEST = 12  # characters of a fraction that is shown in place of a decimal


def witness_text(witness: Mapping[Term, Term], claim: Claim | None = None) -> dict[str, str]:
    """Each variable's name, and its exact value. With the claim, its random variables are shown as a table."""
    table: dict[str, str] = {}
    plain = variables(*witness)
    if claim and OMEGA in witness:
        from symlt.numeric.distributions.display import distribution_text

        table, plain = distribution_text(witness, claim)
    if claim and any(witness[v].op == "lam" for v in plain):
        from symlt.numeric.tables import tables_text

        table = tables_text({v: witness[v] for v in plain}, claim) | table
    return {v.name: str(t.value) if (t := witness[v]).op == "num" else text(t) for v in plain} | table


def _shown(value: arb | None, digits: int) -> str:
    if value is None:
        return "undefined"
    fraction = exact.rational(value, 1e-200 if value.rad() < 1e-200 else 1e-20, 40)
    if fraction is not None and len(str(fraction)) <= _LONGEST and fraction.q < 100:
        return str(fraction)
    mantissa, _, exponent = value.mid().str(digits, radius=False).partition("e")
    return mantissa + (f"e{int(exponent)}" if exponent else "")


def side_values(goal: Term, witness: Mapping[Term, Term]) -> tuple[str, str] | None:
    """The sides of the goal's first comparison that fails at the witness, with enough digits to tell them apart.

    They come in the term's order, in which `a >= b` is `b <= a`. None if there is no such comparison.
    """
    for p in conjuncts(substitute(goal, witness)):
        comparison = negated(p) or p
        if comparison.op in ("le", "lt", "eq") and not p.free and estimate(p) is not True:
            left, right = (estimate(side, FINE) for side in comparison.args)
            if any(estimate(side, FINE) is None and not undefined(side) for side in comparison.args):
                return None
            with FINE.working():
                apart = left is not None and right is not None and not left.overlaps(right)
                counts = range(DIGITS, MAX_DIGITS) if apart else ()
                digits = next((n for n in counts if _shown(left, n) != _shown(right, n)), DIGITS)
                return _shown(left, digits), _shown(right, digits)
    return None
