"""Tail bounds. Each is Markov's inequality, P(A) ≤ E[G]/c where G ≥ 0 and G ≥ c on A, for some choice of G."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, monomial_term, product, total
from symlt.search.context import Context
from symlt.search.logic import cases, combine, restate, rhs, use
from symlt.search.normal import normal
from symlt.search.order import times
from symlt.search.probability.boundedness import limits
from symlt.search.probability.events import complement
from symlt.search.probability.expectation import compared, spread
from symlt.search.probability.instances import informed
from symlt.search.probability.integrability import integrable
from symlt.search.probability.outcomes import body_of, chance, is_random, mean, random_parts
from symlt.search.probability.scalars import as_scalars
from symlt.search.rows import COMPARISONS
from symlt.terms.build import ZERO, absolute, indicator, negation
from symlt.terms.term import Term, num


class Tail(NamedTuple):
    """On the event, variable ≥ level."""

    event: Term
    variable: Term
    level: Term


def comparisons(event: Term) -> list[Term]:
    """The events from which one is built by `and`, `or` and `not`."""
    if event.op in ("and", "or", "implies"):
        return list(dict.fromkeys(p for part in event.args for p in comparisons(part)))
    return [event] if is_random(event) else []


def tails(event: Term) -> Iterator[Tail]:
    """Each comparison in an event, and its opposite, as a tail. An equation gives one on each side."""
    for p in [p for p in comparisons(event) if p.op in COMPARISONS]:
        a, b = p.args
        for q in (a <= b, b <= a) if p.op == "eq" else (p, complement(p)):
            parts = random_parts(difference(q))
            variable = total([product([c, monomial_term(m)]) for m, c in parts if m])
            yield Tail(q, variable, -dict(parts).get((), ZERO))


def has_power(goal: Term) -> bool:
    """Whether a bound has the look of Chernoff's for a multiple of the mean."""
    return goal.op in COMPARISONS and any(t.op == "pow" and t.args[1].free for t in atoms(difference(goal)))


def positive(ctx: Context, t: Term) -> Theorem | None:
    return ctx.quick(t > 0) or ctx.search.within(1500, lambda: as_scalars(ctx, t > 0, 1))


def markov(ctx: Context, space: Term, g: Term, above: Theorem, level: Theorem, signed: Theorem) -> Theorem | None:
    """From A → c ≤ G, 0 < c and 0 ≤ G: P(A) ≤ E[G]/c."""
    event, c = above.statement.args[0], rhs(level)
    one = indicator(event)
    inside = combine(
        c * one <= g, rules.detach(above, (rules.assume(event),)), (c, use("ite_true", rules.assume(event), x=1, y=0))
    )
    outside = combine(c * one <= g, signed, (c, use("ite_false", rules.assume(negation(event)), x=1, y=0)))
    whole = spread(ctx, space, [(c, one)])
    there = cases(use("excluded_middle", P=event), inside, outside)
    found = whole and compared(ctx, space, restate(whole.body <= g, there))
    if not (whole and found):
        return None
    p, m = chance(space, event), mean(space, g)
    margin = combine(m - c * p >= 0, found, (-1, whole.equation))
    scaled = times(margin, use("inverse_pos", level))
    return combine(p <= m / c, scaled, (-p, use("inverse", use("ne_of_pos", level))))


def raised(level: Theorem, large: Theorem, n: int) -> Theorem:
    """From 0 < c and c ≤ |x|: cⁿ ≤ xⁿ, for an even n."""
    c, x = rhs(level), rhs(large).args[0]
    sizes = use("pow_le_base", combine(num(n) >= 0), restate(c >= 0, level), large)
    cofactor = total([absolute(x) ** (2 * k) * x ** (n - 2 - 2 * k) for k in range(n // 2)])
    return combine(c**n <= x**n, sizes, (cofactor, use("abs_square", x=x)))


def _of_power(ctx: Context, space: Term, event: Term, base: Term, level: Theorem, n: int) -> Theorem | None:
    """Markov's inequality for an even power of a variable that is at least the level in size."""
    c = rhs(level)
    if not integrable(ctx, space, base**n):
        return None
    large = ctx.search.within(2000, lambda: as_scalars(ctx.assuming(event), c <= absolute(base), 0))
    if large is None:
        return None
    above = rules.discharge(event, raised(level, large, n))
    signed = restate(base**n >= 0, use("square_nonneg", x=base ** (n // 2)))
    return markov(ctx, space, base**n, above, use("pow_pos", level, y=n), signed)


def _plain(ctx: Context, space: Term, tail: Tail, signed: Theorem, shift: Term) -> Theorem | None:
    g, level = tail.variable - shift, positive(ctx, tail.level - shift)
    above = rules.discharge(tail.event, combine(tail.level - shift <= g, rules.assume(tail.event)))
    return level and markov(ctx, space, g, above, level, restate(g >= 0, signed))


def _one_sided(ctx: Context, space: Term, tail: Tail, centre: Term, distance: Theorem) -> Theorem | None:
    """Cantelli's choice: G = (X − m + v/d)², for the variance v and the distance d from the mean to the level."""
    d, v = rhs(distance), mean(space, (tail.variable - centre) ** 2)
    level = positive(ctx, d + v / d)
    return level and _of_power(ctx, space, tail.event, tail.variable - centre + v / d, level, 2)


def tail_bounds(ctx: Context, space: Term, event: Term, means: Sequence[Term]) -> Iterator[Theorem]:
    """Bounds on the probability of an event, of its complement or of their parts, by moments."""
    ctx = informed(ctx, event)
    degrees = {len(m) for t in map(body_of, means) for m in polynomial(t)}
    orders = [2, *sorted(n for n in degrees if n > 2 and n % 2 == 0)]
    later: list[tuple[Tail, Term, Theorem]] = []
    for tail in tails(event):
        y = tail.variable
        if not integrable(ctx, space, y):
            continue
        floors = [(ZERO, signed)] if (signed := ctx.quick(y >= 0)) else []
        floors += [(bound, order) for bound, order in limits(ctx, y, 1) if not is_random(bound) and bound is not ZERO]
        yield from filter(None, (_plain(ctx, space, tail, order, bound) for bound, order in floors[:2]))
        size = y.args[0] if y.op == "abs" else None
        events = dict.fromkeys([event, complement(event), tail.event] if len(comparisons(event)) > 1 else [tail.event])
        for centre in (ZERO,) if size else (mean(space, y), ZERO):
            has_variance = size or integrable(ctx, space, y**2)
            distance = positive(ctx, rhs(normal(ctx, tail.level - centre))) if has_variance else None
            if distance is None:
                continue
            for a, n in [(a, n) for a in events for n in orders]:
                if found := _of_power(ctx, space, a, size or y - centre, distance, n):
                    yield found
            if centre is not ZERO:
                later.append((tail, centre, distance))
    yield from filter(None, (_one_sided(ctx, space, *entry) for entry in later))
