"""Numeric bounds on a closed sum that has too many terms to write out.

The first terms are evaluated. Where f is convex and F' = f, the rest lies between two telescoping sums:

    g(k + 1) − g(k)  ≤  f(k)  ≤  G(k + 1) − G(k),    g = F − f/2,  G = g + f'/8

and the other way round where f is concave. These are the trapezium rule, and a bound on its error. Each is proved for
steps of any width h, so that the search can descend to h = 0.
"""

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.balls import estimate
from symlt.numeric.differentiate import differentiate
from symlt.search.algebra import atoms
from symlt.search.calculus.antiderivatives import antiderivative
from symlt.search.ground import Ground
from symlt.search.logic import close, combine, detach, lhs, rhs, specialize, use
from symlt.terms.build import ONE, ZERO, eq, forall, implies, integer
from symlt.terms.term import Term, lam, make, num

HEAD = 390  # terms that are evaluated
_UNIT = num(fmpq(1, 2**80))  # to which the bounds are rounded


def _antiderivative(ground: Ground, t: Term, k: Term) -> Term | None:
    """A guess, for the terms after the head."""
    return antiderivative(ground.ctx.assuming(t.args[1] + HEAD <= k), t.args[0](k), k)


def _termwise(ground: Ground, tail: Term, k: Term, big: Term, upper: bool, corrected: bool) -> Theorem | None:
    """tail ≤ g(b + 1) − g(a), or ≥, by one of the two rules. `big` is the antiderivative."""
    f, a, b = tail.args
    h = ground.ctx.fresh("h", tail, k)
    slope = differentiate(f(k), k) if corrected else ZERO
    if slope is None:
        return None
    g, bend = lam(k, big(k) - f(k) / 2 + slope / 8), lam(k, slope)(k + h) - slope
    own, area = h * (f(k) + f(k + h)) / 2 - h**2 * bend / 8, big(k + h) - big(k)
    wanted = implies(a <= k, implies(h >= 0, implies(h <= 1, own <= area if upper else area <= own)))
    general = ground.ask(forall(k, forall(h, wanted)))
    if general is None:
        return None
    at_one = detach(specialize(general, k, ONE), rules.assume(a <= k), combine(ZERO <= ONE), combine(ONE <= ONE))
    step = g(k + 1) - g(k)
    small, large = (f(k), step) if upper else (step, f(k))
    each = ground.ctx.assuming(a <= k).knowing(at_one).quick(large - small >= 0)
    if each is None:
        return None

    def always(theorem: Theorem) -> Theorem:
        return close(theorem, [k], [integer(k), a <= k, k <= b])

    gap, ends = lam(k, large - small), {"a": a, "b": b}
    whole = [rules.literal(integer(end)) for end in (a, b)]
    total = use("sum_telescope", *whole, combine(a <= b + 1), always(combine(eq(step, step))), f=lam(k, step), g=g)
    spread = use("sum_add", f=lam(k, small), g=gap, **ends)
    same = use("sum_equal", always(combine(eq(large, small + gap(k)))), f=lam(k, large), g=lhs(spread).args[0], **ends)
    positive = use("sum_nonneg", always(each), f=gap, **ends)
    bound = tail <= rhs(total) if upper else rhs(total) <= tail
    return combine(bound, positive, (-1, same), (-1, spread), (1 if upper else -1, total))


def is_long(ground: Ground, t: Term) -> bool:
    """Whether a sum is one for `bounds`. A sum of polynomials is not, as it has a closed form."""
    f, a, b = t.args
    if not all(end.op == "num" and end.value.q == 1 for end in (a, b)) or b.value - a.value <= HEAD:
        return False
    k = ground.ctx.fresh("k", t)
    return any(atom is not k for atom in atoms(polynomial(f(k)))) and _antiderivative(ground, t, k) is not None


def bounds(ground: Ground, t: Term) -> tuple[Theorem, Theorem] | None:
    """l ≤ t and t ≤ h, with numerals l and h."""
    if not is_long(ground, t):
        return None
    f, a, b = t.args
    k = ground.ctx.fresh("k", t)
    big, last, first = _antiderivative(ground, t, k), num(a.value + HEAD - 1), num(a.value + HEAD)
    convex = estimate(2 * f(first) <= f(last) + f(first + 1))
    if big is None or convex is None:
        return None
    split = use("sum_split", rules.literal(integer(last)), combine(a <= last + 1), combine(last <= b), f=f, a=a)
    head, rest = rhs(split).args
    tail = make("sum", f, first, b)
    same = rules.congruence(rest, tail, (combine(eq(last + 1, first)),))
    found = []
    for upper in (False, True):
        side = _termwise(ground, tail, k, lam(k, big), upper, corrected=upper == convex)
        if side is None:
            return None
        near = head + side.statement.args[upper]
        value = estimate(make("floor", near / _UNIT))
        if value is None:
            return None
        number = num((int(value.unique_fmpz()) + (2 if upper else -1)) * _UNIT.value)
        rounded = ground.compare(near <= number if upper else number <= near)
        if rounded is None:
            return None
        sign = 1 if upper else -1
        found.append(combine(t <= number if upper else number <= t, rounded, side, (sign, split), (sign, same)))
    return found[0], found[1]
