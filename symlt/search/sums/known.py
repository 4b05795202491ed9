"""The values of series. Each theorem here says that a series is summable, and what its sum is.

The terms are put in normal form. Each monomial then telescopes, which covers kᵐ·rᵏ, or it is a multiple of a standard
series with its index shifted.
"""

from collections.abc import Iterator, Sequence

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, monomial_rank, monomial_term, tidy, to_term
from symlt.search.context import Context, load
from symlt.search.factors import factored, joined
from symlt.search.logic import applied, combine, conjoin, lhs, reflexive, rhs, split, use
from symlt.search.normal import normal_polynomial
from symlt.search.sums.differences import antidifference, cancelled, shape
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import occurring, offset, plainly
from symlt.terms.build import ONE, ZERO, eq, integer, sqrt
from symlt.terms.term import Term, lam, make, num

_MAX_SHIFT = 4


def series(summable: Theorem) -> Term:
    return make("series", *summable.statement.args)


def scaled(ctx: Context, t: Term, c: Term, summable: Theorem) -> Theorem | None:
    """The series `t` is summable and is c times another from the same index, if its terms are."""
    at = index(ctx, t, c, summable.statement)
    same = at.throughout(eq(t.args[0](at.k), c * summable.statement.args[0](at.k)), 0)
    return same and use("series_equal", same, summable, f=t.args[0], c=c)


def added(ctx: Context, parts: Sequence[tuple[Term, Theorem]]) -> tuple[Theorem, Theorem]:
    """For summable series Sᵢ from one index: the series of Σ cᵢ·fᵢ is summable, and it is Σ cᵢ·Sᵢ."""
    c, summable = parts[0]
    at = index(ctx, series(summable), c)
    body = c * summable.statement.args[0](at.k)
    first, value = split(use("series_equal", at.always(reflexive(body)), summable, f=lam(at.k, body), c=c))
    if len(parts) == 1:
        return first, value
    second, others = added(ctx, parts[1:])
    both, total = split(use("series_add", first, second))
    return both, combine(eq(lhs(total), rhs(value) + rhs(others)), total, value, others)


def monomials(ctx: Context, t: Term) -> list[tuple[Term, Term]]:
    """The series as a linear combination of series of monomials."""
    at = index(ctx, t)
    groups = collect(normal_polynomial(at.ctx, t.args[0](at.k)), lambda atom: at.k in atom.free)
    return [
        (to_term(groups[m]), make("series", lam(at.k, monomial_term(m)), t.args[1]))
        for m in sorted(groups, key=monomial_rank)
    ]


def assembled(ctx: Context, t: Term, parts: Sequence[tuple[Term, Theorem]]) -> Theorem | None:
    """`t` is summable and is Σ cᵢ·Sᵢ, where its terms are Σ cᵢ·fᵢ."""
    summable, spread = added(ctx, parts)
    found = scaled(ctx, t, ONE, summable)
    return found and _with_value(found, rhs(spread), spread)


def _with_value(theorem: Theorem, value: Term, *parts: Theorem | tuple[Term | int, Theorem]) -> Theorem:
    summable, equation = split(theorem)
    return conjoin(summable, combine(eq(lhs(equation), value), equation, *parts))


def value_of(ctx: Context, t: Term, depth: int) -> Theorem | None:
    name = ("value of", t, min(depth, 2))
    if name not in ctx.passing:
        ctx.passing[name] = None
        found = _of_zeros(ctx, t) or _telescoped(ctx, t, depth) or _by_monomials(ctx, t, depth)
        ctx.passing[name] = found
    result: Theorem | None = ctx.passing[name]
    return result


def _of_zeros(ctx: Context, t: Term) -> Theorem | None:
    if monomials(ctx, t):
        return None
    summable = use("summable_power", combine(num(2) > 1), a=t.args[1], c=ONE)
    found = scaled(ctx, t, ZERO, summable)
    return found and _with_value(found, ZERO)


def _by_monomials(ctx: Context, t: Term, depth: int) -> Theorem | None:
    values: list[tuple[Term, Theorem, Theorem]] = []
    for c, part in monomials(ctx, t):
        found = _telescoped(ctx, part, depth) or _standard(ctx, part, depth)
        if found is None:
            return None
        summable, equation = split(found)
        values.append((c, summable, equation))
    whole = assembled(ctx, t, [(c, summable) for c, summable, _ in values]) if values else None
    value = sum((c * rhs(equation) for c, _, equation in values), ZERO)
    return whole and _with_value(whole, value, *[(c, equation) for c, _, equation in values])


def _telescoped(ctx: Context, t: Term, depth: int) -> Theorem | None:
    f, low = t.args
    whole, at = ctx.quick(integer(low)), index(ctx, t)
    rising = whole and antidifference(at.ctx, f(at.k), at.k)
    if not whole or not rising:
        return None
    g = lam(at.k, -rising(at.k))
    step = at.throughout(eq(f(at.k), g(at.k) - g(at.k + 1)), 0)
    if step is None:
        return None
    for m in (num(1), num(2)):  # g tends to 0, since a power of it is summable
        if small := load("sums.convergence:comparable")(ctx, make("series", lam(at.k, g(at.k) ** m), low), depth):
            return use("series_telescope", whole, step, rules.literal(integer(m)), combine(m >= 1), small, f=f, g=g)
    return None


def _moved(ctx: Context, theorem: Theorem, low: Term) -> Theorem | None:
    """The value of a series from another index on."""
    summable, value = split(theorem)
    f, start = summable.statement.args
    if start is low:
        return theorem
    there = use("summable_from", summable, b=low)
    (first, a), b, sign = ((summable, start), low, -1) if ctx.quick(start <= low) else ((there, low), start, 1)
    ends = plainly(ctx, integer(b - 1), a <= b - 1 + 1)
    if ends is None:
        return None
    halves = use("series_split", first, *ends)
    between, later = rhs(halves).args
    same = applied(later, reflexive(make("series", f, b)))
    return conjoin(there, combine(eq(series(there), rhs(value) + sign * between), value, (sign, halves), (sign, same)))


def _shifted(theorem: Theorem, by: int) -> Theorem:
    """With k + `by` for k."""
    if not by:
        return theorem
    summable, value = split(theorem)
    return _with_value(use("series_shift", rules.literal(integer(num(by))), summable), rhs(value), value)


def _roots(ctx: Context, square: Term) -> Term:
    content, factors, _ = factored(ctx, square)
    if all(n % 2 == 0 for _, n in factors):
        return sqrt(num(content)) * joined(1, [(base, n // 2) for base, n in factors])
    return sqrt(square)


def _tables(ctx: Context, ratio: Term, other: Term, k: Term, depth: int) -> Iterator[tuple[Theorem, int]]:
    """Standard series that may fit a monomial with this ratio and this other factor, each with a shift of its index."""
    below = other.args[1] if other.op == "div" else ZERO
    line = below.args[0] if below.op == "factorial" else below
    negative = ctx.samples.signs(ratio) <= {0, -1}
    if below.op == "factorial" and line is k:
        yield use("exp_power_series", x=ratio), 0
    elif below.op == "factorial" and offset(line, 2 * k) == 0:
        for name in ("series_cos", "series_sin") if negative else ("cosh_power_series", "series_sinh"):
            yield use(name, x=_roots(ctx, -ratio if negative else ratio)), 0
    elif (by := offset(line, k)) is not None and abs(by) <= _MAX_SHIFT:
        if inside := ctx.prove_all([ratio >= -1, ratio < 1], depth):
            yield use("series_log", *inside), by
        if ratio is ONE:
            yield use("series_basel"), by
    elif (by := offset(line, 2 * k + 1)) is not None and by % 2 == 0 and negative:
        x = _roots(ctx, -ratio)
        if inside := ctx.prove_all([x >= -1, x <= 1], depth):
            yield use("series_atan", *inside), by // 2


def _standard(ctx: Context, t: Term, depth: int) -> Theorem | None:
    at = index(ctx, t)
    k, body = at.k, t.args[0](at.k)
    degree, _, ratio, others = shape(at.ctx, next(iter(polynomial(body))), k)
    for atom in occurring(("pow",), body):  # a base that may be 0 needs the exponent k itself
        if (by := offset(k, atom.args[1])) and by > 0 and not t.args[1].free:
            return _reindexed(ctx, t, by, depth)
    if not others:
        return None
    chief = max(others, key=lambda atom: "factorial" in (atom.op, atom.args[-1].op))
    if degree and chief is ONE / make("factorial", k) and len(others) == 1:
        return _reindexed(ctx, t, 1, depth)  # which cancels a factor k
    if chief is ONE / make("factorial", k) and (run := len(others) - 1):  # 1/(k + j)!, in normal form
        whole = all(ONE / tidy(k + j + 1) in others for j in range(run))
        return _reindexed(ctx, t, -run, depth) if whole else None
    for table, by in _tables(ctx, ratio, chief, k, depth) if not degree else ():
        there = _moved(ctx, _shifted(table, by), t.args[1])
        if there is None:
            continue
        summable, value = split(there)
        c = joined(*cancelled(at.ctx, body, summable.statement.args[0](k)))
        if k not in c.free and (found := scaled(ctx, t, c, summable)):
            return _with_value(found, c * rhs(value), (c, value))
    return None


def _reindexed(ctx: Context, t: Term, by: int, depth: int) -> Theorem | None:
    """By the value of the series with k + `by` for k."""
    f, k = t.args[0], ctx.fresh("k", t, integer=True)
    later = value_of(ctx, make("series", lam(k, f(k + by)), num(max(0, -by))), depth)
    if later is None:
        return None
    summable, value = split(_shifted(later, -by))
    found = scaled(ctx, make("series", f, summable.statement.args[1]), ONE, summable)
    return found and _moved(ctx, _with_value(found, rhs(value), value), t.args[1])
