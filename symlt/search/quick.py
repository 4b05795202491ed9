"""Side conditions and easy goals: signs, normal forms and linear arithmetic, with no search."""

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context, load
from symlt.search.factors import factored
from symlt.search.hypotheses import hypotheses
from symlt.search.identities import by_clearing
from symlt.search.integrality import integrality
from symlt.search.lemmas import lemma_rows
from symlt.search.logic import combine, conjoin, detach, restate, rhs, use
from symlt.search.normal import is_plain, normal
from symlt.search.order import opposite, ruled_out
from symlt.search.reduction import by_zero_factor, from_core, gap, split_signs
from symlt.search.rows import COMPARISONS, combination, satisfies
from symlt.search.signs import monomial_rows, related, sign_of
from symlt.terms.build import FALSE, TRUE, ZERO, eq, ne, negated
from symlt.terms.term import Term, make

_LOCAL = {
    **dict.fromkeys(("integrable", "is_bounded", "has_moment"), "probability.existence:by_existence"),
    "before": "calculus.points:by_order",
    "near": "calculus.nearby:by_neighbourhood",
    "has_derivative": "calculus.slopes:by_differentiating",
    "continuous": "calculus.slopes:by_differentiating",
}


def quick(ctx: Context, goal: Term) -> Theorem | None:
    found = None
    if ("failed", goal) not in ctx.passing and goal not in ctx.active:
        ctx.spend(2)
        ctx.active.add(goal)
        misses = ctx.search.misses
        try:
            found = _quick(ctx, goal)
        finally:
            ctx.active.discard(goal)
        if found:
            ctx.known[goal], ctx.search.misses = found, misses
            return found
        ctx.passing["failed", goal] = True
    ctx.search.misses += 1
    return None


def _quick(ctx: Context, goal: Term) -> Theorem | None:
    if goal.op in COMPARISONS:
        if goal.op == "eq":
            return by_clearing(ctx, goal) or _by_sign(ctx, goal) or _by_normal_form(ctx, goal)
        return None if ctx.escapes(goal) else _by_sign(ctx, goal) or _by_normal_form(ctx, goal)
    if goal.op == "integer":
        return integrality(ctx, goal.args[0])
    if goal.op in _LOCAL:
        local: Theorem | None = load(_LOCAL[goal.op])(ctx, goal, -1)
        return local
    if goal is TRUE:
        return use("true_intro")
    if goal is FALSE:
        hypotheses(ctx)
        return by_rows(ctx, goal)
    if goal.op == "and":
        left = ctx.quick(goal.args[0])
        right = left and ctx.quick(goal.args[1])
        return conjoin(left, right) if left and right else None
    if goal.op == "or":
        if goal.args[1] not in ctx.known and (left := ctx.quick(goal.args[0])):
            return use("or_left", left, Q=goal.args[1])
        return (right := ctx.quick(goal.args[1])) and use("or_right", right, P=goal.args[0])
    denied = negated(goal)
    return _negation(ctx, denied) if denied else None


def _negation(ctx: Context, p: Term) -> Theorem | None:
    if p.op == "eq":
        return _unequal(ctx, p)
    if p.op in ("le", "lt"):
        return (found := ctx.quick(opposite(p))) and ruled_out(p, found)
    twice = negated(p)
    found = ctx.quick(twice) if twice else None
    return found and rules.discharge(p, detach(rules.assume(p), found))


def _is_evident(comparison: Term) -> bool:
    """Whether it is true by multiplying out."""
    value = constant(difference(comparison))
    return value is not None and satisfies(value, comparison.op)


def _by_sign(ctx: Context, goal: Term) -> Theorem | None:
    if _is_evident(goal):
        return combine(goal)
    found = sign_of(ctx, gap(goal)) if goal.op != "eq" else None
    return restate(goal, found.theorem) if found and found.sign > 0 and (found.strict or goal.op == "le") else None


def by_rows(ctx: Context, goal: Term) -> Theorem | None:
    """Linear arithmetic on the goal as it stands, with what is known of its atoms."""
    p = {} if goal is FALSE else difference(goal)
    if goal is FALSE:
        rows = list(ctx.rows)
        rows += lemma_rows(ctx, *[row.p for row in rows])
    else:
        rows = lemma_rows(ctx, p)
        near = related(ctx, p | {m: c for row in rows for m, c in row.p.items()})
        rows = list(dict.fromkeys(near + rows + lemma_rows(ctx, *[row.p for row in near])))
    if goal.op != "eq":
        rows += monomial_rows(ctx, p, *[row.p for row in rows])
    return combination(goal, rows, ctx.spend)


def _by_normal_form(ctx: Context, goal: Term) -> Theorem | None:
    t = gap(goal)
    form = None if is_plain(ctx, polynomial(t)) else normal(ctx, t)
    simpler = make(goal.op, ZERO, rhs(form)) if form else goal
    p, steps = difference(simpler), [(-1, form)] if form else []
    if _is_evident(simpler):
        return ctx.note(combine(goal, *steps), "normal form")
    hypotheses(ctx)
    is_short = len(p) < 3 or not t.free  # the signs of a longer sum's terms are among the rows
    if found := (is_short and _by_sign(ctx, simpler)) or by_rows(ctx, simpler):
        return ctx.note(combine(goal, found, *steps) if form else restate(goal, found), "linear")
    if all(len(m) < 2 and (not m or m[0].op == "var") for m in p):
        return None
    split = split_signs(ctx, t, strict=goal.op == "lt")
    core = make(goal.op, ZERO, split.core)
    if found := _by_sign(ctx, core) or (polynomial(split.core) != p and by_rows(ctx, core)) or None:
        return ctx.note(from_core(goal, split, found), "factors", rhs(split.theorem))
    return None


def _unequal(ctx: Context, equation: Term) -> Theorem | None:
    a, b = equation.args
    t = a if b is ZERO else a - b
    if (found := sign_of(ctx, t)) and found.strict:
        if found.sign > 0 and b is ZERO:
            return use("ne_of_pos", found.of(t))
        return ruled_out(equation, found.theorem, found.sign)
    if b is ZERO and (shaped := _nonzero_by_shape(ctx, a)):
        return shaped
    for sign, strict in ((1, t > 0), (-1, t < 0)):
        if (not found or found.sign == sign) and (proved := ctx.quick(strict)):
            return ruled_out(equation, proved, sign)
    return _nonzero_by_factors(ctx, equation, t)


def _nonzero_by_shape(ctx: Context, t: Term) -> Theorem | None:
    if t.op in ("mul", "div"):
        left = ctx.quick(ne(t.args[0], 0))
        right = left and ctx.quick(ne(t.args[1], 0))
        if left and right:
            whole = use("mul_nonzero", left, right if t.op == "mul" else use("inverse_nonzero", right))
            return rules.discharge(eq(t, 0), detach(whole, restate(whole.statement.args[0], rules.assume(eq(t, 0)))))
    if t.op == "pow" and (whole_exponent := ctx.quick(make("integer", t.args[1]))):
        base = ctx.quick(ne(t.args[0], 0))
        return base and use("pow_nonzero", base, whole_exponent)
    return None


def _nonzero_by_factors(ctx: Context, equation: Term, t: Term) -> Theorem | None:
    """Each factor of `t` is not 0; or `t` is a factor of something that is not."""
    content, factors, form = factored(ctx, t)
    if not content:
        return None
    if len(factors) != 1 or factors[0][1] != 1:
        whole = _nonzero_by_shape(ctx, rhs(form))
        return whole and rules.discharge(
            equation, detach(whole, combine(eq(rhs(form), 0), rules.assume(equation), (-1, form)))
        )
    base = factors[0][0]
    zero = combine(eq(base, 0), (1 / content, rules.assume(equation)), (-1 / content, form))
    for fact in ctx.facts:
        denied = negated(fact.statement)
        known = denied if denied is not None and denied.op == "eq" else fact.statement
        usable = (known is denied or known.op == "lt") and base.free <= known.free
        if usable and (found := by_zero_factor(ctx, eq(*known.args), zero)):
            clash = detach(fact, found) if known is denied else combine(FALSE, fact, (-1, found))
            return rules.discharge(equation, clash)
    return None
