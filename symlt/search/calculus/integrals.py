"""The existence and the value of an integral.

The range is cut where the integrand changes its case. A piece is integrated by an antiderivative, or else term by term,
as gamma and beta integrals and as integrals that are known only to exist.
"""

from collections.abc import Callable, Iterator
from functools import partial, reduce

from symlt.kernel.polynomial import Monomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, collect, monomial_term, operators, tidy, to_term
from symlt.search.calculus.antiderivatives import antiderivative
from symlt.search.calculus.pieces import breaks, by_open_sign, leave_open
from symlt.search.calculus.points import before
from symlt.search.calculus.slopes import continuous_at, derivative_of
from symlt.search.calculus.spans import Span
from symlt.search.context import Context, load
from symlt.search.derivatives import slope
from symlt.search.logic import cases, combine, conjoin, lhs, reflexive, rhs, symmetric, transport, use
from symlt.search.methods.method import CASES
from symlt.search.normal import equal, normal
from symlt.terms.build import INFINITY, MINUS_INFINITY, ONE, ZERO, eq, exp, log, ne, point, sqrt
from symlt.terms.term import Term, lam, make, subterms

MAX_CUTS = 6


def amount(integral: Theorem) -> Term:
    return integral.statement.args[3]


def with_amount(integral: Theorem, equation: Theorem) -> Theorem:
    return transport(make("has_integral", *integral.statement.args[:3], rhs(equation)), integral, equation)


def integral_of(ctx: Context, function: Term, low: Term, high: Term, depth: int) -> Theorem | None:
    """has_integral(function, low, high, a), where a is as plain as it can be made."""
    depth = min(depth, 2)
    return ctx.remember(("integral", function, low, high, depth), lambda: _oriented(ctx, function, low, high, depth))


def _oriented(ctx: Context, function: Term, low: Term, high: Term, depth: int) -> Theorem | None:
    if low is high:
        return use("integral_empty", f=function, U=low)
    if "var" in (low.op, high.op) or function.op != "lam":
        return None
    for level in dict.fromkeys((-1, depth)):
        if Span(ctx, low, high).ordered(level):
            return _in_order(ctx, function, low, high, depth)
        if Span(ctx, high, low).ordered(level):
            found = _in_order(ctx, function, high, low, depth)
            return found and use("integral_swap", found)
    either = use("le_or_lt", x=low.args[0], y=high.args[0])
    rising, falling = map(ctx.assuming, either.statement.args)
    first = _oriented(rising, function, low, high, depth)
    second = first and _oriented(falling, function, low, high, depth)
    same = first and second and equal(falling, amount(second), amount(first))
    if first and second and same:
        return cases(either, first, with_amount(second, same))
    leave_open(ctx, high.args[0] - low.args[0])
    return _stated(ctx, function, low, high)


def _stated(ctx: Context, function: Term, low: Term, high: Term) -> Theorem | None:
    return next(
        (found for p, found in ctx.known.items() if p.args[:3] == (function, low, high) and p.op == "has_integral"),
        None,
    )


def _in_order(ctx: Context, function: Term, low: Term, high: Term, depth: int, cuts: int = MAX_CUTS) -> Theorem | None:
    ctx.spend(20)
    span = Span(ctx, low, high, function)
    f = function(span.t)
    form = span.formula(f, depth)
    for cut in breaks(span.inner, rhs(form), span.t) if cuts else ():
        if found := _joined(span, function, cut, depth, cuts - 1):
            return found
    formula = reflexive(f) if operators(f).isdisjoint(CASES) and span.continuous(f, depth) else form
    if found := by_antiderivative(span, rhs(formula), depth):
        return span.same(found, formula, depth)
    found = _rescaled(span, function, depth) or _termwise(span, form, depth)
    found = found or _stated(ctx, function, low, high) or exists(span, f, depth)
    if found is None and (plain := exists(span, rhs(form), depth)):
        return span.same(plain, form, depth)
    if found is None and low.args and high.args and not span.strict(-1):
        leave_open(ctx, high.args[0] - low.args[0])
    return found


def _rescaled(span: Span, function: Term, depth: int) -> Theorem | None:
    """On the range from 0 to 1 the other variables may all come out of the integral."""
    if not (span.low.args and span.high.args and (span.low.free or span.high.free)):
        return None
    (x,), (y,), t = span.low.args, span.high.args, span.t
    order, stretched = span.ctx.quick(x < y), lam(t, (y - x) * function(x + (y - x) * t))
    unit = Span(span.ctx, point(ZERO), point(ONE), stretched)
    form = order and normal(unit.inner, stretched(unit.t))
    if not order or not form or any(unit.t in a.free and len(a.free) > 1 for a in atoms(polynomial(rhs(form)))):
        return None

    def integrated(monomial: Monomial) -> Theorem | None:
        return integral_of(span.ctx, lam(unit.t, monomial_term(monomial)), unit.low, unit.high, depth)

    whole = by_monomials(unit, form, integrated, depth)
    return whole and use("integral_stretched", whole, order, f=function, x=x, y=y)


def _joined(span: Span, function: Term, cut: Term, depth: int, cuts: int) -> Theorem | None:
    ctx, at = span.ctx, point(cut)
    for a, b in ((span.low, at), (at, span.high)):
        if not ctx.prove(before(a, b), depth):
            if not ctx.prove(b.args[0] <= a.args[0], depth):
                leave_open(ctx, b.args[0] - a.args[0])
            return None
    left = _in_order(ctx, function, span.low, at, depth, cuts)
    right = left and _in_order(ctx, function, at, span.high, depth, cuts)
    return left and right and join(ctx, left, right, depth)


def join(ctx: Context, left: Theorem, right: Theorem, depth: int) -> Theorem | None:
    """The integral over two ranges that meet."""
    (function, low, at), high = left.statement.args[:3], right.statement.args[2]
    orders = ctx.prove_all([before(low, at), before(at, high)], depth)
    below = orders and _beside(ctx, function, low, at, True, depth)
    above = below and _beside(ctx, function, at, high, False, depth)
    if not (orders and below and above):
        return None
    sides = [theorem for pair in zip(below, above, strict=True) for theorem in pair]
    return use("integral_join", left, right, *orders, *sides)


def _beside(ctx: Context, function: Term, low: Term, high: Term, left: bool, depth: int) -> list[Theorem] | None:
    """For the piece next to a cut: that it is not empty, its formula, and that this is continuous up to the cut."""
    span = Span(ctx, low, high, function)
    f = function(span.t)
    at = (high if left else low).args[0]
    whole = span.continuous(f, -1) and continuous_at(ctx, f, span.t, at, -1)
    form = reflexive(f) if whole or operators(f).isdisjoint(CASES) else span.formula(f, depth)
    for cut in () if whole else map(point, breaks(span.inner, rhs(form), span.t)):
        if ctx.prove_all([before(low, cut), before(cut, high)], depth):
            return _beside(ctx, function, *((cut, high) if left else (low, cut)), left, depth)
    strict, inside = span.strict(depth), span.continuous(rhs(form), depth)
    end = inside and continuous_at(ctx, rhs(form), span.t, at, depth)
    return [strict, span.throughout(conjoin(form, inside)), end] if strict and inside and end else None


def primitive(span: Span, f: Term, depth: int, guess: Term | None = None) -> tuple[Term, Theorem] | None:
    """g, and that inside the span g′ = f and f is continuous."""
    g = guess or antiderivative(span.inner, f, span.t)
    for c in [u.args[1] for u in subterms(g) if u.op == "div" and span.t not in u.args[1].free] if g else ():
        if not c.loose and not span.ctx.prove(ne(c, 0), depth):
            leave_open(span.ctx, c)
            return None
    derivative = g and derivative_of(span.inner, lam(span.t, g), span.t, depth)
    same = derivative and span.inner.prove(eq(slope(derivative), f), min(depth, 0))
    smooth = same and span.continuous(f, depth)
    if not (g and derivative and same and smooth):
        return None
    exact = transport(make("has_derivative", lam(span.t, g), span.t, f), derivative, same)
    return g, span.throughout(conjoin(exact, smooth))


def by_antiderivative(span: Span, f: Term, depth: int, guess: Term | None = None) -> Theorem | None:
    found = primitive(span, f, depth, guess)
    if found is None:
        return None
    g, inside = found
    given = {"f": lam(span.t, f), "g": lam(span.t, g)}
    if (weak := span.weak(depth)) and (ends := span.continuous_ends(g, depth)):
        whole = use("antiderivative_closed", inside, weak, *ends, **given)
    elif (strict := span.strict(depth)) and (limits := span.limits(g, depth)):
        whole = use("antiderivative", inside, strict, *limits, **given)
    else:
        return None
    return span.ctx.note(whole, "antiderivative", given["g"])


def combined(parts: list[tuple[Term, Theorem]]) -> Theorem:
    """The integral of a linear combination."""
    scaled = [found if c is ONE else use("integral_scale", found, c=c) for c, found in parts]
    return reduce(partial(use, "integral_add"), scaled)


def by_monomials(span: Span, form: Theorem, way: Callable[[Monomial], Theorem | None], depth: int) -> Theorem | None:
    """The integral of a function, from those that `way` gives of the monomials of its normal form."""
    parts = []
    for monomial, c in collect(polynomial(rhs(form)), lambda atom: span.t in atom.free).items():
        found = way(monomial)
        if found is None:
            return None
        parts.append((to_term(c), found))
    whole = combined(parts) if parts else None
    return whole and span.same(whole, combine(eq(lhs(form), span.integrand(whole)), form), depth)


def _termwise(span: Span, form: Theorem, depth: int) -> Theorem | None:
    is_sum = len(collect(polynomial(rhs(form)), lambda atom: span.t in atom.free)) > 1  # else it has no antiderivative
    ways = [*[by_antiderivative] * is_sum, load("calculus.standard:standard"), _known, exists]

    def first(monomial: Monomial) -> Theorem | None:
        return next(filter(None, (way(span, monomial_term(monomial), depth) for way in ways)), None)

    return by_monomials(span, form, first, depth)


def alike(span: Span, integral: Theorem, f: Term, depth: int) -> Theorem | None:
    same = span.inner.prove(eq(f, span.integrand(integral)), min(depth, 0))
    return same and span.same(integral, same, depth)


def _known(span: Span, f: Term, depth: int) -> Theorem | None:
    """From a fact about a multiple of the same integrand."""
    for fact in span.ctx.facts:
        if fact.statement.op == "has_integral" and fact.statement.args[1:3] == (span.low, span.high):
            form = normal(span.inner, span.integrand(fact))
            groups = collect(polynomial(rhs(form)), lambda atom: span.t in atom.free)
            if [monomial_term(monomial) for monomial in groups] == [f]:
                (c,) = map(to_term, groups.values())
                if found := alike(span, combined([(ONE if c is ONE else 1 / c, fact)]), f, depth):
                    return found
    return None


def _weights(span: Span) -> Iterator[Term]:
    """Rising bounded functions, whose derivatives are large at the real ends and decay slowly at the others."""
    t, low, high = span.t, span.low, span.high
    for root in (sqrt, lambda x: exp(log(x) / 16)):
        if low.args and high.args:
            yield root(t - low.args[0]) - root(high.args[0] - t)
        elif low.args or high.args:
            yield -1 / (1 + root(t - low.args[0])) if low.args else 1 / (1 + root(high.args[0] - t))
    if not low.args and not high.args:
        yield make("atan", t)


def exists(span: Span, f: Term, depth: int) -> Theorem | None:
    """has_integral(f, low, high, integral(f, low, high))"""
    smooth = span.continuous(f, depth)
    if smooth is None:
        return None
    function = lam(span.t, f)
    if (weak := span.weak(depth)) and (ends := span.continuous_ends(f, depth)):
        return use("integral_proper", span.throughout(smooth), weak, *ends, f=function)
    strict = span.strict(depth)
    for weight in _weights(span) if strict else ():
        derivative = derivative_of(span.inner, lam(span.t, weight), span.t, depth)
        g = derivative and tidy(slope(derivative))
        limits = g and span.limits(f / g, depth)
        known = g and limits and by_antiderivative(span, g, depth, weight)
        regular = span.continuous(g, depth) if g and known else None
        positive = span.inner.prove(g > 0, depth) if g and regular else None
        if strict and limits and known and regular and positive:
            inside = span.throughout(conjoin(smooth, regular, positive))
            return use("integral_by_ratio", known, strict, inside, *limits, f=function)
    return None


def value(ctx: Context, atom: Term, depth: int) -> Theorem | None:
    """integral(f, U, V) = its value"""
    found = integral_of(ctx, atom.args[0], atom.args[1], atom.args[2], depth)
    plain = found and tidy(amount(found))
    if not found or not plain:
        return None
    if plain.op == "integral" and plain.args[1:] == atom.args[1:] and operators(plain) == operators(atom):
        return None  # the integrand has only been rearranged
    return use("integral_value", found)


def by_integrating(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for has_integral(f, U, V, a)."""
    function, low, high, wanted = goal.args
    found = integral_of(ctx, function, low, high, depth)
    if found is None:
        return by_open_sign(ctx, goal, depth)
    if wanted is make("integral", function, low, high):
        return with_amount(found, symmetric(use("integral_value", found)))
    same = ctx.prove(eq(amount(found), wanted), depth)
    return same and with_amount(found, same)


def ends_derivative(ctx: Context, function: Term, at: Term, depth: int) -> Theorem | None:
    """The derivative of x ↦ ∫ f from a to u(x), where f is continuous on the line or on the positive reals."""
    x = ctx.fresh("x", function, at)
    integrand, low, high = function(x).args
    if x in (integrand.free | low.free) or not (low.args and high.args):
        return None
    upper = lam(x, high.args[0])
    for start in (MINUS_INFINITY, point(ZERO), point(ONE)):
        span = Span(ctx, start, INFINITY, function, at)
        inside = [before(*pair) for end in (low, upper(at)) for pair in ((start, end), (end, INFINITY))]
        orders = ctx.prove_all(inside, depth)
        if orders and (smooth := span.continuous(integrand(span.t), depth)):
            outer = use("d_integral", span.throughout(smooth), *orders, f=integrand)
            inner = derivative_of(ctx, upper, at, depth)
            return inner and use("d_compose", inner, outer)
    return None
