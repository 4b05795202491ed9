"""Facts about the expectations in a problem: the means of what holds at each outcome, and Cauchy–Schwarz."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, islice

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, operators
from symlt.search.context import Context
from symlt.search.logic import combine, conjoin, lhs, rhs, split, use
from symlt.search.normal import normal
from symlt.search.order import times
from symlt.search.polynomial import cone
from symlt.search.probability.expectation import compared, spread
from symlt.search.probability.instances import informed
from symlt.search.probability.integrability import integrable
from symlt.search.probability.outcomes import (
    always,
    apart,
    at_most_one,
    body_of,
    expectations,
    is_about_outcome,
    is_indicator,
    is_random,
    mean,
)
from symlt.search.probability.scalars import as_scalars
from symlt.search.rows import Row
from symlt.search.sums.ranges import EXTREMES, apply, contained
from symlt.terms.build import ONE, absolute, eq
from symlt.terms.term import Term, subterms

MAX_ROWS, MAX_VARIABLES, MAX_BODIES = 8, 4, 6


def _means(ctx: Context, space: Term, comparisons: Iterable[Theorem]) -> list[Theorem]:
    return [found for comparison in comparisons if (found := compared(ctx, space, comparison))]


def _rows(ctx: Context, bodies: Sequence[Term]) -> list[Row]:
    sources = {t for t in subterms(*bodies) if t.op == "app" and is_random(t)}
    rows = [row for row in ctx.rows if any(t in sources for m in row.p for t in subterms(*m))]
    return [row for row in rows if not is_about_outcome(row.theorem)][:MAX_ROWS]


def bounds(ctx: Context, space: Term, means: Sequence[Term]) -> list[Theorem]:
    """The mean of each comparison that holds at every outcome, and that no probability is above 1."""
    bodies = list(map(body_of, means))
    inner = informed(ctx, *bodies)
    found = [row.theorem for row in _rows(inner, bodies)]
    found += [at_most_one(t.args[0]) for t in bodies if is_indicator(t)]
    found += [use(name, x=t.args[0]) for t in bodies if t.op == "abs" for name in ("le_abs", "neg_le_abs")]
    for t in [t for t in bodies if t.op in EXTREMES]:
        if first := contained(ctx, t, t.args[1]):
            found.append(apply(f"{t.op}_bound", t, *first))
    return _means(inner, space, found)


def _variables(bodies: Sequence[Term]) -> list[Term]:
    """The variables whose squares occur."""
    found = [t.args[0] for t in bodies if t.op == "pow" and t.args[1].op == "num" and t.args[1].value == 2]
    found += [t for t in bodies if t.op == "sqrt"]
    for t in bodies:
        monomial = next(iter(polynomial(t)), ()) if len(polynomial(t)) == 1 else ()
        if monomial and monomial[::2] == monomial[1::2]:
            found.append(monomial_term(monomial[::2]))
    return [t for t in dict.fromkeys(found) if is_random(t)][:MAX_VARIABLES]


def _cauchy_schwarz(
    ctx: Context, space: Term, f: Term, h: Term, g: Term, line: Callable[[Term], Theorem]
) -> Theorem | None:
    """E[h]² ≤ E[f]·E[g], where `line` shows 0 ≤ f·t² − 2·h·t + g for any t. Of h and g, one may be 1."""
    a, b, c = (ONE if body is ONE else mean(space, body) for body in (f, h, g))
    t = ctx.fresh("t·", a, b, c)
    whole = spread(ctx, space, [(t**2, f), (-2 * t, h), (ONE, g)])
    if whole is None:
        return None
    exists, zero = split(use("expect_constant", S=space, c=0))
    order = use("expect_le", exists, whole.integrable, always(combine(whole.body >= 0, line(t))))
    above = combine(a * t**2 - 2 * b * t + c >= 0, order, (-1, zero), whole.equation)
    return use("quadratic_never_negative", rules.generalize(t, above), a=a, b=b, c=c)


def _of_product(ctx: Context, space: Term, x: Term, y: Term) -> Theorem | None:
    """E[XY]² ≤ E[X²]·E[Y²]"""
    return _cauchy_schwarz(ctx, space, x**2, x * y, y**2, lambda t: use("square_nonneg", x=x * t - y))


def _line(signs: list[Theorem], same: Theorem, t: Term) -> Theorem:
    """From 0 ≤ f, 0 ≤ g and h² = f·g: 2·h·t ≤ f·t² + g, as their squares differ by (f·t² − g)²."""
    (f, g), h = map(rhs, signs), lhs(same).args[0]
    high = combine(f * t**2 + g >= 0, times(signs[0], use("square_nonneg", x=t)), signs[1])
    squares = combine((2 * h * t) ** 2 <= rhs(high) ** 2, use("square_nonneg", x=f * t**2 - g), (4 * t**2, same))
    return use("le_of_squares", high, squares)


def geometric_means(ctx: Context, space: Term, means: Sequence[Term]) -> list[Theorem]:
    """E[h]² ≤ E[f]·E[g], for those of the variables that have h² = f·g and are no plain squares. h may be 1."""
    bodies = [t for t in map(body_of, means) if "lam" not in operators(t) and "ite" not in operators(t)][:MAX_BODIES]
    if all(operators(t).isdisjoint(("div", "abs", "sqrt", "exp")) for t in bodies):
        return []
    inner, found = informed(apart(ctx), *bodies), []
    signs = [sign for t in bodies if (sign := inner.quick(t >= 0))]
    for first, second in combinations(signs, 2):
        f, g = rhs(first), rhs(second)
        for h in [ONE, *(t for t in bodies if t is not f and t is not g)]:
            if same := inner.quick(eq(h**2, f * g)):
                found.append(_cauchy_schwarz(inner, space, f, h, g, partial(_line, [first, second], same)))
                break
    return list(filter(None, found))


def second_moments(ctx: Context, space: Term, means: Sequence[Term]) -> list[Theorem]:
    """That variances are not negative, Cauchy–Schwarz, and the means of products of two bounds."""
    bodies = list(map(body_of, means))
    inner, present = informed(ctx, *bodies), set(means)
    variables = _variables(bodies)
    sizes = [t for t in bodies if t.op == "abs"]
    found = _means(inner, space, (use("square_nonneg", x=x - mean(space, x)) for x in (*variables, *sizes)))
    plain = [x for x in variables if not expectations(x)]
    pairs = [*combinations(variables, 2), *[(x, t) for x in variables for t in bodies if is_indicator(t)][:2]]
    pairs += [(x - mean(space, x), y - mean(space, y)) for x, y in combinations(plain, 2)]
    pairs += [(absolute(x), absolute(y)) for x, y in combinations(variables, 2)]
    for x, y in dict.fromkeys(pairs):
        joint = [m for m in expectations(rhs(normal(inner, mean(space, x * y)))) if m in present]
        is_written = any(polynomial(t) == polynomial(x * y) for t in bodies)
        is_wanted = is_written or any(len(monomial) > 1 for m in joint for monomial in polynomial(body_of(m)))
        if is_wanted and (bound := _of_product(inner, space, x, y)):
            found.append(bound)
    rows = [row for row in _rows(inner, bodies) if row.op != "eq"] if variables else []
    return found + _means(inner, space, (cone.product(pair).theorem for pair in islice(combinations(rows, 2), 6)))


def null_events(ctx: Context, space: Term, means: Sequence[Term]) -> list[Theorem]:
    """If X ≥ 0 has mean 0, an event on which X > 0 has probability 0."""
    found = []
    events = [t for t in map(body_of, means) if is_indicator(t)]
    for m in means if events else ():
        x = body_of(m)
        vanishes = None if is_indicator(x) else ctx.quick(eq(m, 0))
        inner = informed(ctx, x)
        signed = vanishes and inner.quick(x >= 0)
        if not (vanishes and signed):
            continue
        for y in [other for t in events for other in (t, 1 - t)]:
            follows = as_scalars(inner.assuming(eq(x, 0)), eq(y, 0), 1)
            first, second = integrable(inner, space, x), integrable(inner, space, y)
            if follows and first and second:
                both = always(conjoin(signed, rules.discharge(eq(x, 0), follows)))
                found.append(use("expect_null", first, second, both, vanishes))
    return found
