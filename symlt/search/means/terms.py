"""Sums of p-th powers Σ wᵢ·xᵢᵖ, and the use of an inequality about them for bases of any shape."""

from collections.abc import Sequence
from typing import NamedTuple

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import product, total
from symlt.search.context import Context
from symlt.search.naming import generalised
from symlt.search.written import factors, summands
from symlt.terms.term import Term, replace


class PowerSum(NamedTuple):
    weights: list[Term]
    bases: list[Term]
    exponent: Term

    def at(self, exponent: Term) -> Term:
        return total([product([w, x**exponent]) for w, x in zip(self.weights, self.bases, strict=True)])


def _is_power(t: Term) -> bool:
    return t.op == "pow" and t.args[1].op != "num"


def power_sum(t: Term) -> PowerSum | None:
    weights, found = [], []
    for sign, part in summands(t):
        moving = [f for f in factors(part) if _is_power(f) or (f.op == "add" and power_sum(f))]
        if sign < 0 or len(moving) != 1:
            return None
        weight = product(f for f in factors(part) if f is not moving[0])
        inner = power_sum(moving[0]) if moving[0].op == "add" else None
        weights += [product([weight, w]) for w in inner.weights] if inner else [weight]
        found += [base**inner.exponent for base in inner.bases] if inner else moving
    if len({power.args[1] for power in found}) != 1:
        return None
    return PowerSum(weights, [power.args[0] for power in found], found[0].args[1])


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
