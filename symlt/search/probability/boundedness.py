"""That a random variable is bounded, by its shape and by the bounds that hold at every outcome."""

from collections.abc import Callable, Iterator

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, scale, subtract, tidy, to_term
from symlt.search.context import Context, load
from symlt.search.logic import combine, conjoin, lhs, restate, rhs, symmetric, use
from symlt.search.normal import normal
from symlt.search.probability.instances import informed
from symlt.search.probability.outcomes import always, function, is_about_outcome, is_random, pick, random_parts
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import EXTREMES, RANGED, attainment, plainly
from symlt.terms.build import ONE, conjunction, exp
from symlt.terms.term import Term, lam, make, subterms

UNARY = ("neg", "abs", "exp", "sqrt", "cosh")
BINARY = ("add", "sub", "mul", "min", "max", "ite")
Finder = Callable[[Context, Term], Theorem | None]


def limits(ctx: Context, t: Term, sign: int) -> Iterator[tuple[Term, Theorem]]:
    """Lower bounds (sign 1) or upper bounds (sign −1) on `t` that a single fact gives, the constant ones first."""
    p = polynomial(t)
    lead = next((m for m in p if any(map(is_random, m))), None)
    found = []
    for row in ctx.rows:
        if lead in row.p and (row.op == "eq" or row.p[lead] / p[lead] * sign > 0):
            ratio = p[lead] / row.p[lead]
            bound = to_term(subtract(p, scale(row.p, ratio)))
            if not is_about_outcome(row.theorem):
                found.append((bound, ratio, row))
    for bound, ratio, row in sorted(found, key=lambda entry: is_random(entry[0])):
        yield bound, combine(bound <= t if sign > 0 else t <= bound, (ratio * sign, row.theorem))


def squeezed(ctx: Context, t: Term, finder: Finder) -> tuple[Theorem, Theorem, Theorem] | None:
    """What the finder says of a lower and of an upper bound on `t`, and that `t` always lies between them."""
    ends = []
    for sign in (-1, 1):
        end = next(((found, order) for bound, order in limits(ctx, t, sign) if (found := finder(ctx, bound))), None)
        if end is None and sign > 0 and (order := ctx.quick(t >= 0)) and (found := finder(ctx, lhs(order))):
            end = found, order
        if end is None:
            return None
        ends.append(end)
    (high, above), (low, below) = ends
    return low, high, always(conjoin(below, above))


def members(ctx: Context, t: Term, finder: Finder) -> tuple[Theorem, dict[str, Term]] | None:
    """What the finder says of each term of a sum, product or extreme; and the family's F, a and b."""
    at = index(ctx, t)
    body = t.args[0](at.k)
    each = finder(informed(at.ctx, body), body)
    if each is None:
        return None
    return at.always(each), {"F": lam(at.k, function(body)), "a": t.args[1], "b": t.args[2]}


def among(ctx: Context, t: Term) -> Theorem | None:
    """At every outcome, a maximum or a minimum is one of its terms."""
    found = attainment(ctx, t)
    return found and always(found)


def bounded(ctx: Context, t: Term) -> Theorem | None:
    if not is_random(t):
        return use("bounded_constant", c=t)
    return cached(ctx, ("bounded", t), lambda: _stated(ctx, t) or _by_shape(ctx, t) or _by_facts(ctx, t))


def cached(ctx: Context, place: tuple[object, ...], find: Callable[[], Theorem | None]) -> Theorem | None:
    """Look for a theorem once. A search that leads back to itself finds nothing there."""
    found: Theorem | None = ctx.lasting.get(place)
    if found is None and place not in ctx.passing:
        ctx.spend(6)
        ctx.passing[place] = None
        if found := find():
            ctx.lasting[place] = found
    ctx.search.misses += found is None
    return found


def _stated(ctx: Context, t: Term) -> Theorem | None:
    return ctx.known.get(make("is_bounded", function(t)))


def _same(known: Theorem | None, equation: Theorem) -> Theorem | None:
    """From t = u and that u is bounded."""
    return known and use("bounded_equal", known, always(symmetric(equation)), g=function(lhs(equation)))


def _by_shape(ctx: Context, t: Term) -> Theorem | None:
    op, args, goal = t.op, t.args, make("is_bounded", function(t))
    if op in ("sin", "cos", "atan", "tanh"):
        return pick(use("bounded_always", f=function(args[0])), goal)
    if op in UNARY and (inner := bounded(ctx, args[0])):
        return pick(use("bounded_unary", inner), goal)
    if op == "exp" and (falling := ctx.quick(args[0] <= 0)):
        return use("bounded_decay", always(falling), f=function(args[0]))
    if op == "exp" and (top := _ceiling(ctx, args[0])):
        order = always(conjoin(restate(t >= 0, use("exp_pos", x=args[0])), use("exp_le", top)))
        ends = use("bounded_constant", c=0), use("bounded_constant", c=exp(rhs(top)))
        return use("bounded_between", *ends, order, f=function(t))
    if op in BINARY and (left := bounded(ctx, args[-2])) and (right := bounded(ctx, args[-1])):
        return pick(use("bounded_binary", left, right, A=function(args[0] if op == "ite" else ONE > 0)), goal)
    if op == "pow" and not is_random(args[1]) and (natural := ctx.quick(args[1] >= 0)):
        return (inner := bounded(ctx, args[0])) and use("bounded_power", inner, natural)
    if op == "div" and args[0] is not ONE:
        top = bounded(ctx, args[0])
        inverse = top and bounded(ctx, 1 / args[1])
        return use("bounded_quotient", top, inverse, g=function(args[1])) if top and inverse else None
    if op == "div" and args[1].op == "exp":
        x = args[1].args[0]
        return _same(bounded(ctx, exp(-x)), symmetric(use("exp_neg", x=x)))
    if op in ("div", "log") and (floor := _positive_floor(ctx, args[-1])):
        if op == "div":
            return use("bounded_inverse", *floor, f=function(args[1]))
        return (inner := bounded(ctx, args[0])) and use("bounded_log", inner, *floor)
    if op in RANGED and (family := members(ctx, t, bounded)):
        if op not in EXTREMES:
            return pick(use("bounded_family", family[0], **family[1]), goal)
        return (one := among(ctx, t)) and use("bounded_among", family[0], one, f=function(t), **family[1])
    return None


def _ceiling(ctx: Context, t: Term) -> Theorem | None:
    """c·X + d is at most a constant, by a bound on X."""
    parts = [(monomial_term(m), c) for m, c in random_parts(polynomial(t)) if m]
    for sign in (1, -1) if len(parts) == 1 else ():
        x, c = parts[0]
        for bound, order in limits(ctx, x, -sign):
            if not is_random(bound) and (signed := ctx.quick(sign * c >= 0)):
                margin = use("mul_nonneg", signed, restate(sign * (bound - x) >= 0, order))
                return combine(t <= tidy(t + c * (bound - x)), margin)
    return None


def _positive_floor(ctx: Context, t: Term) -> tuple[Theorem, Theorem] | None:
    """0 < c, and c ≤ t at every outcome."""
    constant = dict(random_parts(polynomial(t))).get(())
    for c in [*([constant] if constant else []), *[bound for bound, _ in limits(ctx, t, 1)], ONE]:
        if not is_random(c) and (found := plainly(ctx, c > 0, c <= t)):
            return found[0], always(found[1])
    return None


def _by_values(ctx: Context, t: Term) -> tuple[Theorem, Theorem, Theorem] | None:
    """As `squeezed`, where a fact says that `t` is one of a few numbers."""
    for fact in informed(ctx, t).facts:
        equations = [p for p in subterms(fact.statement) if p.op == "eq"] if fact.statement.op == "or" else []
        values = [tidy(p.args[1]) for p in equations if p.args[0] is t]
        if values and all(a.op == "num" for a in values) and not is_about_outcome(fact):
            low, high = (extreme(values, key=lambda a: a.value) for extreme in (min, max))
            if order := ctx.only([fact]).prove(conjunction([low <= t, t <= high]), 1):
                return use("bounded_constant", c=low), use("bounded_constant", c=high), always(order)
    return None


def _by_facts(ctx: Context, t: Term) -> Theorem | None:
    if found := squeezed(ctx, t, bounded):
        return use("bounded_between", *found, f=function(t))
    if t.op == "app" and (found := _by_values(ctx, t)):
        return use("bounded_between", *found, f=function(t))
    if t.op in ("app", "pow", "sinh") and rhs(same := normal(ctx, t)) is not t:
        return _same(bounded(ctx, rhs(same)), same)
    if t.op not in BINARY and any(f.statement.op in ("bernoulli_law", "rademacher_law") for f in ctx.facts):
        law: tuple[Theorem, Theorem] | None = load("probability.laws:two_valued")(ctx, t)
        return _same(use("and_right", law[0]), law[1]) if law else None
    return None
