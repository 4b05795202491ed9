"""The sign and the integrality of a sum, a product, an extreme, a factorial or a binomial coefficient."""

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, operators, to_term
from symlt.search.context import Context
from symlt.search.logic import choose, close, combine, restate, rhs, split, symmetric, transport, use
from symlt.search.signs import Sign, sign_of
from symlt.search.sums.indices import Index, index, outside
from symlt.search.sums.ranges import EXTREMES, apply, attainment, contained, guards_of, plainly
from symlt.terms.build import ZERO, eq, integer
from symlt.terms.linear import is_squared_norm
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, lam, make


def _may_vanish(ctx: Context, t: Term) -> bool:
    """Whether `t` is made of sequences of which no universal fact says anything strict."""
    sequences = {v for v in t.free if v.sort != REAL}
    general = [p for fact in ctx.facts if (p := fact.statement).op == "forall" and not sequences.isdisjoint(p.free)]
    strict = [p for p in general if "sum" not in operators(p) and not operators(p).isdisjoint(("lt", "false"))]
    return bool(sequences) and not strict


def sign(ctx: Context, t: Term) -> Sign | None:
    if t.op == "factorial":
        return Sign(1, restate(t > 0, use("factorial_positive", n=t.args[0])))
    if t.op == "binomial":
        n, k = t.args
        inside = plainly(ctx, integer(n), integer(k), k >= 0, k <= n)
        return Sign(
            1, restate(t > 0, use("binomial_positive", *inside)) if inside else use("binomial_nonneg", n=n, k=k)
        )
    if is_squared_norm(t) and t.args[0].args[0].op == "pow" and _may_vanish(ctx, t):
        k = fresh("k", t)  # no fact is needed, and there may be many
        each_square = close(use("square_nonneg", x=t.args[0](k).args[0]), [k], guards_of(t, k))
        return Sign(1, apply("sum_nonneg", t, each_square))
    if (outer := outside(ctx, t)) is not ctx:
        return sign_of(outer, t)
    at = index(ctx, t)
    body = t.args[0](at.k)
    each = sign_of(at.ctx, body)
    if each is None:
        return None
    if t.op in EXTREMES:
        found = _of_extreme(ctx, t, at, each.of(body))
        return Sign(each.sign, found) if found else None
    if t.op == "sum":
        return Sign(each.sign, sum_sign(ctx, t, at, each))
    if each.sign < 0:
        return None
    if not each.strict:
        return Sign(1, apply("product_nonneg", t, at.always(each.of(body))))
    form = apply("product_exp", t, at.always(each.of(body)))
    return Sign(1, combine(t > 0, use("exp_pos", x=rhs(form).args[0]), (-1, form)))


def sum_sign(ctx: Context, t: Term, at: Index, each: Sign) -> Theorem:
    """0 ≤ ±t, or 0 < ±t, from the sign of each term."""
    low, body = t.args[1], t.args[0](at.k)
    signed = body if each.sign > 0 else -1 * body
    f, always = lam(at.k, signed), at.always(restate(signed >= 0, each.theorem))
    filled = contained(ctx, t, low) if each.strict else None
    if filled:
        first = rules.detach(rules.specialize(at.always(each.theorem), low), tuple(filled))
        parts = [apply("term_le_sum", t, always, *filled, f=f), first]
    else:
        parts = [apply("sum_nonneg", t, always, f=f)]
    scaling = [apply("sum_scale", t, c=-1)] if each.sign < 0 else []
    return combine(make("lt" if filled else "le", ZERO, t if each.sign > 0 else -t), *parts, *scaling)


def _of_extreme(ctx: Context, t: Term, at: Index, theorem: Theorem) -> Theorem | None:
    """A sign or integrality that every term has, the largest or least has too."""
    existence = attainment(ctx, t)
    if existence is None:
        return None
    *inside, value = split(rules.assume(existence.statement.args[0](at.k)))
    there = rules.detach(rules.specialize(at.always(theorem), at.k), tuple(inside))
    *before, last = there.statement.args
    goal = make(there.statement.op, *before, t if last is rhs(value) else -t)
    found = transport(goal, there, symmetric(value)) if goal.op == "integer" else None
    return choose(existence, at.k, found or combine(goal, there, (-1 if last is rhs(value) else 1, value)))


def integrality(ctx: Context, t: Term) -> Theorem | None:
    if t.op == "factorial":
        return use("integer_factorial", n=t.args[0])
    if t.op == "binomial":
        whole = plainly(ctx, *map(integer, t.args))
        return use("integer_binomial", *whole) if whole else None
    at = index(ctx, t)
    each = at.ctx.quick(integer(t.args[0](at.k)))
    if each is None:
        return None
    return _of_extreme(ctx, t, at, each) if t.op in EXTREMES else apply(f"integer_{t.op}", t, at.always(each))


def integer_power(ctx: Context, t: Term) -> Theorem | None:
    """That exp(n·log b), the normal form of bⁿ, is an integer."""
    p = polynomial(t.args[0])
    for atom in [atom for atom in atoms(p) if atom.op == "log"] if len(p) == 1 else ():
        base, n = atom.args[0], to_term(coefficients(p, atom)[1])
        if known := plainly(ctx, integer(base), integer(n), n >= 0, base > 0):
            same = use("pow_exp", known[3], y=n)
            whole = transport(integer(rhs(same)), use("integer_pow", *known[:3]), same)
            return transport(integer(t), whole, combine(eq(rhs(same).args[0], t.args[0])))
    return None
