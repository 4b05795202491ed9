"""Sums of p-th powers Σ wᵢ·xᵢᵖ, and the use of an inequality about them for bases of any shape."""

from collections.abc import Sequence
from typing import NamedTuple

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import product, total
from symlt.search.context import Context
from symlt.search.naming import generalised
from symlt.search.written import factors, summands
from symlt.terms.build import ONE
from symlt.terms.term import Term, replace, subterms


class PowerSum(NamedTuple):
    weights: list[Term]
    bases: list[Term]
    exponent: Term

    def at(self, exponent: Term) -> Term:
        return total([product([w, x**exponent]) for w, x in zip(self.weights, self.bases, strict=True)])

    def of(self, bases: Sequence[Term]) -> Term:
        return self._replace(bases=list(bases)).at(self.exponent)


def powers_in(t: Term, p: Term) -> PowerSum | None:
    """`t` as a sum of p-th powers. A summand without one is the weight of 1ᵖ."""

    def is_power(s: Term) -> bool:
        return s.op == "pow" and s.args[1] is p

    found = PowerSum([], [], p)
    for sign, part in summands(t):
        moving = [f for f in factors(part) if is_power(f) or (f.op == "add" and any(map(is_power, subterms(f))))]
        if sign < 0 or len(moving) > 1:
            return None
        weight, factor = product(f for f in factors(part) if f not in moving), moving[0] if moving else ONE**p
        inner = powers_in(factor, p) if factor.op == "add" else PowerSum([ONE], [factor.args[0]], p)
        if inner is None:
            return None
        found.weights.extend(product([weight, w]) for w in inner.weights)
        found.bases.extend(inner.bases)
    return found


def power_sum(t: Term) -> PowerSum | None:
    """`t` as a sum of nothing but powers, with one exponent that is not a numeral."""
    p = next((s.args[1] for s in subterms(t) if s.op == "pow" and s.args[1].op != "num" and not s.loose), None)
    found = p and powers_in(t, p)
    return found if found and ONE not in found.bases else None


def for_any_bases(ctx: Context, goal: Term, bases: Sequence[Term]) -> Theorem | None:
    """Prove the goal knowing of the bases only their signs."""
    names: dict[Term, Term] = {}
    for base in dict.fromkeys(bases):
        names[base] = ctx.fresh("b", goal, *names.values())
    signs = [found for base in names if (found := ctx.prove(base > 0, 0) or ctx.prove(base >= 0, 0))]
    if len(signs) < len(names):
        return None
    named = replace(goal, names)
    premises = [(fact.statement, fact) for fact in ctx.facts if fact.statement.free <= named.free]
    premises += [(replace(sign.statement, names), sign) for sign in signs]
    return generalised(ctx, named, {name: base for base, name in names.items()}, premises, 1)
