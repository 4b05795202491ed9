"""A comparison as the sign of a product, from which the factors of known sign are dropped."""

from typing import NamedTuple

from symlt.kernel.theorem import KernelError, Theorem
from symlt.search.algebra import tidy
from symlt.search.context import Context
from symlt.search.factors import factored, joined, raised
from symlt.search.logic import combine, lhs, restate, rhs, use
from symlt.search.order import cancel, times
from symlt.search.signs import Sign, of_constant, sign_of
from symlt.terms.build import ONE, ZERO, ne
from symlt.terms.term import Term, make, num


class Split(NamedTuple):
    """`theorem` says that the term is `weight`·`core` as polynomials go, where `weight` is the s of a positive Sign."""

    weight: Sign
    core: Term
    factors: list[tuple[Term, int]]  # those of the core, which is their product up to its sign
    theorem: Theorem


def gap(comparison: Term) -> Term:
    left, right = comparison.args
    return right if left is ZERO else right - left


def scaled_gap(sign: Theorem, comparison: Theorem) -> Theorem:
    """From 0 ~ x and a ~ b: 0 ≤ x·(b − a)."""
    return times(sign, restate(gap(comparison.statement) >= ZERO, comparison))


def factor_sign(ctx: Context, base: Term, exponent: int, strict: bool = True) -> Sign | None:
    """The sign of a factor, by `sign_of` or else by what is known of the atoms in it."""
    found = sign_of(ctx, raised(base, exponent))
    if not (found and (found.strict or not strict)) and exponent % 2 == 0 and (nonzero := ctx.quick(ne(base, 0))):
        square = use("square_pos", use("inverse_nonzero", nonzero) if exponent < 0 else nonzero)
        return Sign(1, use("pow_pos", square, y=abs(exponent) // 2))
    return found


def split_signs(ctx: Context, t: Term, strict: bool) -> Split:
    """Take out the factors known to be positive or negative; unless `strict`, those that may be 0 too."""
    return ctx.remember(("split", t, strict), lambda: _split(ctx, t, strict))


def _split(ctx: Context, t: Term, strict: bool) -> Split:
    content, factors, theorem = factored(ctx, t)
    weight = of_constant(content or ONE.value, num(content or 1))
    unit = weight if content == 1 else None
    rest: list[tuple[Term, int]] = []
    for base, exponent in factors:
        parts = [exponent]
        while parts:
            n = parts.pop()
            found = factor_sign(ctx, base, n, strict)
            if found and (found.strict or not strict):
                weight = found if weight is unit else weight.times(found)
            elif n % 2 and abs(n) > 1:
                parts += [n // abs(n), n - n // abs(n)]
            else:
                rest.append((base, n))
    core = ONE if content else ZERO
    for base, exponent in rest:
        core = raised(base, exponent) if core is ONE else core * raised(base, exponent)
    return Split(Sign(1, lambda: weight.theorem, weight.strict), core if weight.sign > 0 else -core, rest, theorem)


def from_core(goal: Term, split: Split, core: Theorem) -> Theorem:
    """A comparison, from the same comparison of its core with 0."""
    if goal.op == "eq":
        return combine(goal, (rhs(split.weight.theorem), core), (-1, split.theorem))
    if (factor := rhs(split.weight.theorem)).op == "num":
        return combine(goal, (factor, core), (-1, split.theorem))
    whole = times(split.weight.theorem, restate(make(goal.op, ZERO, split.core), core))
    return combine(goal, whole, (-1, split.theorem))


def to_core(ctx: Context, fact: Theorem) -> Theorem:
    """From a comparison, the same comparison of its core with 0."""
    op = fact.statement.op
    split = split_signs(ctx, gap(fact.statement), strict=op != "lt")
    weight = rhs(split.weight.theorem)
    if op == "eq":
        zero = combine(make("eq", weight * split.core, ZERO), (-1, fact), (-1, split.theorem))
        return combine(
            make("eq", ZERO, split.core), (-1, use("cancel_zero", use("ne_of_pos", split.weight.theorem), zero))
        )
    return cancel(split.weight.theorem, combine(make(op, ZERO, weight * split.core), fact, split.theorem))


def by_zero_factor(ctx: Context, goal: Term, zero: Theorem) -> Theorem | None:
    """a = b or a ≤ b, from x = 0, if x is a factor of b − a."""
    content, factors, form = factored(ctx, gap(goal))
    if not any(base is lhs(zero) and n > 0 for base, n in factors):
        return None
    rest = joined(content, [(base, n - (base is lhs(zero) and n > 0)) for base, n in factors])
    return combine(goal, (-rest, zero), (-1, form))


def core_of(ctx: Context, goal: Term) -> Term:
    """An inequality in its simplest form, by which to recognise it."""
    try:
        return make(goal.op, ZERO, tidy(split_signs(ctx, gap(goal), strict=goal.op == "lt").core))
    except KernelError:
        return goal


def supersede(ctx: Context, goal: Term, method: str) -> None:
    """The method of this name tries the goal in a simpler, equivalent form, so the others can do with less depth."""
    ctx.passing.setdefault(("equivalent", core_of(ctx, goal)), method)
