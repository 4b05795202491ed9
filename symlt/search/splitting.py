"""Case splits: on the sign of a factor, on the case of an |x|, min, max or distinction, on whether a base is 0."""

from collections.abc import Sequence

from symlt.kernel import rules
from symlt.kernel.polynomial import MAX_EXPONENT, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, size
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import absurd, cases, combine, rhs, use
from symlt.search.methods.method import CASES, SMOOTH
from symlt.search.normal import normal
from symlt.search.reduction import by_zero_factor, gap, split_signs
from symlt.search.rows import COMPARISONS
from symlt.search.written import powers, summands
from symlt.terms.build import FALSE, ZERO, eq
from symlt.terms.term import Term, make, subterms

_TRANSCENDENTAL = set(SMOOTH) - {"pow", "sqrt"}


def by_sign_of(ctx: Context, t: Term, goal: Term, depth: int) -> Theorem | None:
    """Prove the goal where t ≥ 0 and where t < 0."""
    return by_either(ctx, use("le_or_lt", x=ZERO, y=t), goal, depth)


def vanishing(ctx: Context, terms: Sequence[Term]) -> Theorem | None:
    """0 < x or 0 = x, for one of the terms or a factor of it that is known only not to be negative."""
    for t in [t for t in terms if not ctx.quick(t > 0)]:
        inner = [part for _, part in summands(t)] if t.op == "add" else [base for base, _ in powers(t)]
        if either := vanishing(ctx, [part for part in inner if part is not t]):
            return either
        if not ctx.quick(t <= 0) and not ctx.prove(t > 0, 0) and (weak := ctx.prove(t >= 0, 0)):
            return use("le_cases", weak)
    return None


def by_factors(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Sign one factor of a product; or, if its sign varies, take the cases."""
    factors = split_signs(ctx, gap(goal), strict=goal.op == "lt").factors
    if len(factors) < 2 and all(exponent == 1 for _, exponent in factors):
        return None
    seen = [(base, exponent, ctx.samples.signs(base) - {0}) for base, exponent in factors]
    seen.sort(key=lambda entry: (len(entry[2]) != 1, size(entry[0])))
    base, exponent, signs = seen[0]
    if len(signs) == 1:
        found = ctx.prove(make("lt" if exponent < 0 else goal.op, ZERO, base if 1 in signs else -base), depth)
        return ctx.knowing(found).prove(goal, depth) if found and found not in ctx.facts else None
    if ctx.quick(base >= 0) or ctx.quick(base <= 0):
        return None
    if goal.op == "le" and exponent > 0 and base.op != "var":  # a strict sign says more of the parts of the factor
        either = use("excluded_middle", P=eq(base, 0))
        zero = by_zero_factor(ctx, goal, rules.assume(eq(base, 0)))
        other = zero and by_either(ctx, use("ne_cases", rules.assume(either.statement.args[1])), goal, depth)
        return zero and other and cases(either, zero, other)
    return by_sign_of(ctx, base, goal, depth)


def _undecided(ctx: Context, goal: Term) -> list[Term]:
    terms = [rhs(normal(ctx, side)) for side in goal.args] if goal.op in COMPARISONS else [goal]
    found = [t for t in subterms(*terms) if t.op in CASES and not t.loose]
    branches = {part for t in found if t.op == "ite" for part in subterms(*t.args[1:])}  # they wait for their case
    return sorted(found, key=lambda t: (t in branches, t.depth, size(t)))


def split_on(ctx: Context, t: Term, goal: Term, depth: int) -> Theorem | None:
    """Take the two cases of an |x|, min, max or distinction."""
    if t.op == "ite":
        either = use("excluded_middle", P=t.args[0])
    else:
        x, y = (ZERO, t.args[0]) if t.op == "abs" else t.args
        either = use("le_or_lt", x=x, y=y)
    taken = ctx.assumed()
    if any(case in ctx.known or case in taken for case in either.statement.args):
        return None
    if goal.op in ("le", "lt") and t.op != "ite" and _is_curved(t):
        # What the goal becomes in one case may hold without it, and be easier so.
        found = [in_normal_form(ctx, goal, depth, ctx.assuming(case)) for case in either.statement.args]
        if found[0] and found[1]:
            return cases(either, found[0], found[1])
    return by_either(ctx, either, goal, depth)


def _is_curved(t: Term) -> bool:
    products = any(len(monomial) > 1 for arg in t.args for monomial in polynomial(arg))
    return products or not operators(t).isdisjoint(_TRANSCENDENTAL)


def by_cases(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    undecided = _undecided(ctx, goal)
    if undecided:
        return split_on(ctx, undecided[0], goal, depth)
    return in_normal_form(ctx, goal, depth) if goal.op in COMPARISONS else None


def in_normal_form(ctx: Context, goal: Term, depth: int, inner: Context | None = None) -> Theorem | None:
    """Prove a comparison from its normal form alone, which may be the one that it has in an inner context."""
    form = normal(inner or ctx, gap(goal))
    found = ctx.prove(make(goal.op, ZERO, rhs(form)), depth)
    return found and combine(goal, found, (-1, form))


def by_cases_in_facts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if goal is not FALSE and (contradiction := ctx.quick(FALSE)):
        return absurd(goal, contradiction)
    for hypothesis in hypotheses(ctx):
        stated = hypothesis.stated.statement
        if not operators(stated).isdisjoint(CASES) and (goal is FALSE or not stated.free.isdisjoint(goal.free)):
            for t in _undecided(ctx, stated):
                if any(t in m and c > 0 for m, c in hypothesis.normal.p.items()) == (t.op != "min") or t.op == "ite":
                    return split_on(ctx, t, goal, depth)
    return None


def by_zero_base(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A power or a root is easier where its base is positive, and where it is 0."""
    for t in subterms(rhs(normal(ctx, gap(goal)))) if not _undecided(ctx, goal) else ():
        if t.op == "pow" and not t.loose and polynomial(t) == {(t,): 1}:
            base = t.args[0]
            if ctx.quick(base > 0):
                continue
            if base.args and (positive := ctx.prove(base > 0, min(depth, 1))):
                ctx.learn(positive)  # for the methods to come
                return ctx.quick(goal)
            if nonnegative := ctx.prove(base >= 0, min(depth, 1)):
                either = use("le_cases", nonnegative)
                if not any(case in ctx.known for case in either.statement.args):
                    return by_either(ctx, either, goal, depth)
    return None


def by_sign_of_base(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A power that is too high to multiply out is understood once its base has a sign."""
    for t in subterms(goal):
        if t.op == "pow" and not t.loose and t.args[1].op == "num" and t.args[1].value > MAX_EXPONENT:
            base = t.args[0]
            if not ctx.quick(base >= 0) and not ctx.quick(base <= 0):
                for case in (base >= 0, base < 0):  # a fact may have such a power too, which floats cannot judge
                    if contradiction := ctx.assuming(case).prove(FALSE, 1):
                        ctx.assuming(case).known[goal] = absurd(goal, contradiction)
                return by_sign_of(ctx, base, goal, depth)
    return None
