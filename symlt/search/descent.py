"""Derivative descent: f(x) ≥ 0 because f(a) ≥ 0 and f rises on the way from a to x.

The goal is first divided by the coefficient of a logarithm, or by an exponential, so that the derivative has one
transcendental atom fewer. A function that rises and then falls is split at the sign of its derivative.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, tee
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import (
    atoms,
    coefficients,
    collect,
    key,
    monomial_term,
    operators,
    primitive,
    product,
    real_variables,
    size,
    to_term,
)
from symlt.search.anchors import Start, candidates, examine
from symlt.search.connectives import in_each_case
from symlt.search.context import Context, memo
from symlt.search.derivatives import conditions_of, continuity, derivative_at, differentiate, slope
from symlt.search.factors import factored, raised
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import close, combine, conjoin, rhs, use
from symlt.search.normal import normal
from symlt.search.order import times
from symlt.search.reduction import from_core, gap, split_signs
from symlt.search.rows import COMPARISONS
from symlt.search.signs import sign_of
from symlt.search.solving import roots
from symlt.search.splitting import in_normal_form
from symlt.terms.build import ONE, ZERO, eq, negated
from symlt.terms.term import Term, lam, make, substitute, subterms, variables

_INVERSE_LIKE = ("log", "atan", "erf", "erfc")
MAX_PLANS = 4


class Form(NamedTuple):
    """The function that is differentiated, `f`, is the goal's core over the positive term `divisor`."""

    f: Term
    divisor: Term | None  # None for the goal as it is written


class Plan(NamedTuple):
    cost: tuple[int, ...]
    form: Form
    x: Term
    start: Start


def _moving_part(ctx: Context, p: Polynomial, x: Term) -> Term | None:
    """The factors of `p` that depend on x, with the sign that makes them positive at the samples."""
    part = product(raised(base, n) for base, n in factored(ctx, to_term(p)).factors if x in base.free)
    signs = ctx.samples.signs(part)
    return part if signs == {1} else -part if signs == {-1} else None


def forms(ctx: Context, goal: Term, x: Term) -> list[Form]:
    """The goal over each coefficient of a logarithm, each part in x and each exponential; and as it is."""
    core = split_signs(ctx, gap(goal), strict=goal.op == "lt").core
    p = polynomial(core)
    divisors: list[Term | None] = []
    for atom in reversed(atoms(p)):
        if atom.op in _INVERSE_LIKE and x in atom.free:
            divisors.append(_moving_part(ctx, coefficients(p, atom)[-1], x))
    separate = {key(primitive(part)[1]): part for part in collect(p, lambda atom: x not in atom.free).values()}
    if len(separate) == 2:
        divisors += [_moving_part(ctx, part, x) for part in separate.values()]
    groups = collect(p, lambda atom: atom.op == "exp" and x in atom.free)
    if 1 < len(groups) <= 5:
        divisors += [monomial_term(group) for group in sorted(groups, key=lambda group: -len(groups[group]))]
    found = [Form(core / divisor if divisor is not ONE else core, divisor) for divisor in [*divisors, ONE] if divisor]
    written = [Form(gap(goal), None)] * gap(goal).free.isdisjoint(ctx.definitions)
    # The normal form of xᵖ is exp(p·log x), which does not vanish at 0.
    vanishing = any(t.op == "pow" and t.args[1].free and t.args[0] is x for t in subterms(goal))
    unique = {rhs(normal(ctx, form.f)): form for form in reversed([*found, *written])}
    if vanishing and written:
        unique[rhs(normal(ctx, gap(goal)))] = written[0]
    return [form._replace(f=f if form.divisor else form.f) for f, form in reversed(unique.items())]


def _difficulty(ctx: Context, f: Term, x: Term) -> tuple[int, int] | None:
    """How hard the derivative looks: by its transcendental atoms in x, and by its length."""
    derivative = differentiate(f, x)
    if derivative is None:
        return None
    p = polynomial(split_signs(ctx, slope(derivative), strict=False).core)
    hard = [atom for atom in atoms(p) if x in atom.free and atom is not x]
    groups = collect(p, lambda atom: atom in hard)
    weight = sum(2 if any(atom.op != "sqrt" for atom in group) else 1 for group in groups if group)
    return weight + 2 * len(variables(*atoms(p))), len(p)


def _plans(ctx: Context, goal: Term) -> list[Plan]:
    plans = []
    for x in real_variables(rhs(normal(ctx, gap(goal))))[:6]:
        options = [form for form in forms(ctx, goal, x) if x in form.f.free and differentiate(form.f, x)]
        anchors = tee(_distinct(ctx, candidates(ctx, gap(goal), goal, x), x), len(options))
        for form, usual in zip(options, anchors, strict=True):
            starts = _starts(ctx, form.f, x, usual)
            if (not starts or starts[0].bad) and (derivative := differentiate(form.f, x)):
                turning = _distinct(ctx, roots(ctx, slope(derivative), x), x)
                starts = sorted(starts + _starts(ctx, form.f, x, turning), key=_preference)
            if starts and (difficulty := _difficulty(ctx, form.f, x)):
                for n, start in enumerate(starts[:2]):
                    cost = (_is_ungainly(start), bool(start.bad), n, not start.tight, *difficulty)
                    plans.append(Plan(cost, form, x, start))
    return sorted(plans, key=lambda plan: plan.cost)


def _is_ungainly(start: Start) -> bool:
    """Whether the goal at the anchor is likely to be harder than the goal itself."""
    return not start.tight and size(start.anchor) > 20 and "exp" in operators(start.anchor)


def _preference(start: Start) -> tuple[bool, bool, int]:
    return bool(start.bad), not start.tight, size(start.anchor)


def _starts(ctx: Context, f: Term, x: Term, anchors: Iterable[Term]) -> list[Start]:
    """The anchors that serve, up to the first that could not be bettered."""
    found = []
    for anchor in anchors:
        if start := examine(ctx, f, x, anchor):
            found.append(start)
            if start.tight and not start.bad:
                break
    return sorted(found, key=_preference)


def _distinct(ctx: Context, anchors: Iterable[Term], x: Term) -> Iterator[Term]:
    seen = set()
    for anchor in islice(anchors, 30):
        simple = rhs(normal(ctx, anchor))
        if simple not in seen and x not in simple.free:
            seen.add(simple)
            yield simple


def by_descent(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    plans = memo(ctx.passing, ("plans", goal), lambda: _plans(ctx, goal))[:MAX_PLANS]
    attempts = [(plan, depth - (n >= 2)) for n, plan in enumerate(plans[: depth + 1])]
    glances = [(plan, 1) for plan in plans[2:] if depth == 2]
    for plan, level in (*glances, *attempts):
        if found := _follow(ctx, goal, plan, level):
            return found
    return None


def _follow(ctx: Context, goal: Term, plan: Plan, depth: int) -> Theorem | None:
    """On the side of the anchor where x is known to be, or else on each side."""
    x, a = plan.x, plan.start.anchor
    for side, where in ((1, a <= x), (-1, x <= a)):
        one_sided = side in plan.start.good and -side not in plan.start.good | plan.start.bad
        if placed := ctx.prove(where, min(depth - 1, 1) if one_sided else -1):
            return _on_one_side(ctx, goal, plan, side, placed, depth) if side not in plan.start.bad else None

    def in_case(case: Term) -> Theorem | None:
        inner, side = ctx.assuming(case), 1 if case.op == "le" else -1
        if side not in plan.start.good:
            return inner.prove(goal, depth - 1)
        return _on_one_side(inner, goal, plan, side, combine(make("le", *case.args), rules.assume(case)), depth)

    return in_each_case(ctx, use("le_or_lt", x=a, y=x), in_case)


def _on_one_side(ctx: Context, goal: Term, plan: Plan, side: int, placed: Theorem, depth: int) -> Theorem | None:
    f, x, a = plan.form.f, plan.x, plan.start.anchor
    strictly = goal.op == "lt" and plan.start.tight
    order = ctx.prove(make("lt", *placed.statement.args), 0) if strictly else placed
    first = order and ctx.prove(make("le" if strictly else goal.op, ZERO, substitute(f, {x: a})), depth - 1)
    rise = order and first and rises(ctx, f if side > 0 else -f, x, order, depth - 1)
    if not first or not rise:
        return None
    signed = ctx.note(combine(make(goal.op, ZERO, f), first, rise), "descent", f, x, a)
    return from_form(ctx, goal, plan.form, signed, depth)


def from_form(ctx: Context, goal: Term, form: Form, signed: Theorem, depth: int) -> Theorem | None:
    """The goal, from the sign of a form of it."""
    if form.divisor is None:
        return combine(goal, signed)
    positive = ctx.prove(form.divisor > 0, depth - 1)
    if positive is None:
        return None
    whole = times(signed, positive)
    split = split_signs(ctx, gap(goal), strict=goal.op == "lt")
    same = ctx.quick(eq(rhs(whole), split.core)) or ctx.knowing(positive).quick(eq(rhs(whole), split.core))
    return same and from_core(goal, split, combine(make(goal.op, ZERO, split.core), whole, same))


def _between(ctx: Context, x: Term, t: Term, inside: list[Term], wanted: Term) -> Context:
    """The context of a point t between the ends, without the facts about x if t can take them over."""
    full = ctx.assuming(*inside)
    kept = [fact for fact in full.facts if x not in fact.statement.free]
    solved = [hypothesis.normal.theorem for hypothesis in hypotheses(ctx)] if ctx.definitions else []
    for fact in (*ctx.facts, *solved):
        p = fact.statement
        if x in p.free and (p.op in COMPARISONS or negated(p) is not None) and "integer" not in operators(p):
            moved = substitute(p, {x: t})
            if found := (p.op == "le" and full.quick(make("lt", *moved.args))) or full.prove(moved, 0):
                kept.append(found)
    if sign := sign_of(full, t):
        kept.append(sign.of(t))
    clean = ctx.only(kept)
    return full if x in wanted.free or not kept or clean.samples.refute(wanted) else clean


def rises(ctx: Context, f: Term, x: Term, order: Theorem, depth: int) -> Theorem | None:
    """f(low) ≤ f(high) from `order`, low ≤ high; or both with <."""
    low, high = order.statement.args
    op = order.statement.op
    t = ctx.fresh("t", f, order.statement)
    ends = [found for end in (low, high) if (found := continuity(ctx, f, x, end, min(depth, 2)))]
    throughout = sloping(ctx, f, x, t, [low < t, t < high], op, depth) if len(ends) == 2 else None
    if throughout is None:
        return None
    g = lam(t, throughout.statement.args[0](t).args[1].args[1].args[0].args[2])
    return use("rising" if op == "le" else "rising_strictly", order, *ends, throughout, g=g)


def sloping(ctx: Context, f: Term, x: Term, t: Term, inside: list[Term], op: str, depth: int) -> Theorem | None:
    """For every t `inside`, f has a derivative at t, and 0 ≤ it or 0 < it, as `op` says."""
    general = differentiate(f, x)
    if general is None:
        return None
    wanted = make(op, ZERO, substitute(slope(general), {x: t}))
    inner = memo(ctx.passing, ("between", f, x, *inside), lambda: _between(ctx, x, t, inside, wanted))
    needed = [substitute(p, {x: t}) for p in conditions_of(general)]
    for condition in needed:
        if not inner.quick(condition):
            found = inner.prove(condition, min(depth, 2)) or ctx.assuming(*inside).prove(condition, min(depth, 2))
            if found is None:
                return None
            inner.learn(found)
    signed = in_normal_form(inner, wanted, depth)
    derivative = signed and derivative_at(inner, f, x, t, 0)
    return signed and derivative and close(conjoin(derivative, ctx.note(signed, "slope", t)), [t], inside)
