"""Taylor's formula with Cauchy's remainder, from the mean value theorem.

S(t) = Σ_{k<n} f⁽ᵏ⁾(t)·(x − t)ᵏ/k! has S(x) = f(x) and S′(t) = f⁽ⁿ⁾(t)·(x − t)ⁿ⁻¹/(n − 1)!. So with h = x − c,

    f(x) = Σ_{k<n} f⁽ᵏ⁾(c)·hᵏ/k! + f⁽ⁿ⁾(t)·uⁿ⁻¹·hⁿ/(n − 1)!    for some t between c and x, and u in [0, 1].
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from math import factorial

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import Box
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, leading, power, quotient, rank, scaled, to_term, total
from symlt.search.boxes.box import Bounds, Evaluator, enclosed
from symlt.search.context import Context
from symlt.search.derivatives import conditions_of, differentiate, slope
from symlt.search.logic import Weighted, choose, close, combine, conjoin, detach, specialize, split, transport, use
from symlt.search.normal import Relation, reduced
from symlt.terms.build import ONE, conjunction, conjuncts, eq, forall, implies, ne, negated
from symlt.terms.term import Term, lam, make, num, substitute, variables

MAX_TERMS = 250  # in one derivative


def horner(p: Polynomial) -> Term:
    """A term for `p` in which atoms occur seldom: it is shorter, and its enclosures are narrower."""
    counts = Counter(atom for monomial in p for atom in set(monomial))
    x = max(counts, key=lambda atom: (counts[atom], rank(atom)), default=None)
    if x is None or counts[x] < 2:
        return to_term(p)
    n = min(monomial.count(x) for monomial in p if x in monomial)
    inner = horner({quotient(monomial, (x,) * n) or (): c for monomial, c in p.items() if x in monomial})
    rest = {monomial: c for monomial, c in p.items() if x not in monomial}
    return horner(rest) + power(x, n) * inner if rest else power(x, n) * inner


def _inverses(p: Polynomial) -> list[tuple[Term, Relation]]:
    """y ≠ 0 and y·(1/y) = 1, for each atom y that occurs beside its inverse."""
    present = atoms(p)
    pairs = [(y, ONE / y) for y in present if ONE / y in present]
    return [
        (ne(y, 0), (leading(polynomial(y * inverse)), use("inverse", rules.assume(ne(y, 0))))) for y, inverse in pairs
    ]


def _cancelled(ctx: Context, p: Polynomial, parts: list[Weighted]) -> Polynomial:
    return reduced(ctx, p, [relation for _, relation in _inverses(p)], parts)


class Derivatives:
    """Those of f in x, as far as they exist and stay small."""

    def __init__(self, ctx: Context, f: Term, x: Term) -> None:
        self.ctx, self.x, self.found = ctx, x, [f]
        self.conditions: list[Term] = []
        self.c, self.t, self.u, self.a, self.b = (ctx.fresh(f"{name}·", f) for name in "ctuab")
        self._expansions: dict[int, Expansion] = {}

    def get(self, order: int) -> Term | None:
        while len(self.found) <= order:
            last = self.found[-1]
            theorem = differentiate(last, self.x) if len(polynomial(last)) <= MAX_TERMS else None
            if theorem is None:
                return None
            self.ctx.spend(20 + 25 * len(polynomial(last)))
            self.conditions += [p for p in conditions_of(theorem) if p not in self.conditions]
            expanded = polynomial(slope(theorem))
            self.conditions += [p for p, _ in _inverses(expanded) if p not in self.conditions]
            self.found.append(horner(_cancelled(self.ctx, expanded, [])))
        return self.found[order]

    def reach(self, order: int) -> int:
        """The highest order, up to this one, that there is a derivative of."""
        self.get(order)
        return min(order, len(self.found) - 1)

    def expansion(self, order: int) -> "Expansion | None":
        if order not in self._expansions and self.get(order):
            self._expansions[order] = Expansion(self, order)
        return self._expansions.get(order)

    def along(self, body: Term, t: Term, rate: Term) -> Theorem:
        """That a sum of multiples of these derivatives has the derivative `rate`, on the conditions that it needs."""
        derivative = differentiate(body, t)
        assert derivative
        parts: list[Weighted] = []
        _cancelled(self.ctx, polynomial(slope(derivative) - rate), parts)
        wanted = make("has_derivative", lam(t, body), t, rate)
        return transport(wanted, derivative, combine(eq(slope(derivative), rate), *parts))

    def exist(self, evaluate: Evaluator, box: Box) -> bool:
        signs = ((p, evaluate.sign((negated(p) or p).args[p.op == "lt"], box)) for p in self.conditions)
        return all(sign > 0 or (sign and p.op != "lt") for p, sign in signs)


class Expansion:
    def __init__(self, of: Derivatives, order: int) -> None:
        self.of, self.order, self.conditions = of, order, conjunction(of.conditions)
        self.others = [v for v in variables(of.found[0]) if v is not of.x]

    def form(self, start: int = 0) -> Term:
        """The formula by Horner's scheme: the terms from hˢᵗᵃʳᵗ on, divided by that power."""
        of, n = self.of, self.order
        result = substitute(of.found[n], {of.x: of.t})
        result = scaled(fmpq(1, factorial(n - 1)), result * power(of.u, n - 1)) if n > 1 else result
        for k in reversed(range(start, n)):
            result = scaled(fmpq(1, factorial(k)), substitute(of.found[k], {of.x: of.c})) + (of.x - of.c) * result
        return result

    @cached_property
    def lemma(self) -> Theorem:
        """For all values of the other variables, and c and x in [a, b] where the conditions hold: the formula."""
        of, n = self.of, self.order
        x, c, t, u, a, b = of.x, of.c, of.t, of.u, of.a, of.b
        at_t = [substitute(f, {x: t}) for f in of.found[: n + 1]]
        weights = [scaled(fmpq(1, factorial(k)), power(x - t, k)) for k in range(n)]
        partial_sum = total([at_t[0], *[f * weight for f, weight in zip(at_t[1:], weights[1:], strict=False)]])
        rate = at_t[n] * weights[-1]
        derivative = of.along(partial_sum, t, rate)
        needed = conditions_of(derivative)
        smooth = forall(t, implies(a <= t, implies(t <= b, substitute(self.conditions, {x: t}))))
        given = split(detach(specialize(rules.assume(smooth), t), rules.assume(a <= t), rules.assume(t <= b)))
        if needed:
            by_statement = {theorem.statement: theorem for theorem in given}
            derivative = detach(close(derivative, (), needed), *[by_statement[p] for p in needed])
        ranges = [a <= c, c <= b, a <= x, x <= b]
        premises = [*map(rules.assume, ranges), close(derivative, [t], [a <= t, t <= b])]
        mean = use("mean_between", *premises, f=lam(t, partial_sum), g=lam(t, rate))

        def formula(*known: Theorem) -> Theorem:
            *inside, share, value = known
            h = x - c
            gaps = total([power(x - t, k) * power(u * h, n - 2 - k) for k in range(n - 1)])
            result = combine(eq(of.found[0], self.form()), value, (at_t[n] * h * gaps / factorial(n - 1), share))
            both = conjoin(*inside, result)
            inner = use("exists_intro", both, A=lam(u, both.statement), x=u)
            return use("exists_intro", inner, A=lam(t, inner.statement), x=t)

        return close(opened(mean, t, u, formula), [*self.others, a, b, c], [*ranges, smooth])

    def use(
        self,
        bounds: Bounds,
        centre: Term,
        point: Mapping[Term, Term],
        inside: tuple[Theorem, Theorem],
        finish: Callable[[Theorem, Bounds], Theorem],
    ) -> Theorem:
        """What `finish` makes of the formula at `centre`, given bounds on t and u too.

        `point` has values for some of the other variables, and `inside` puts the centre within the bounds on x.
        """
        of, (low, high) = self.of, bounds[self.of.x]
        a, b = low.statement.args[0], high.statement.args[1]
        ends = rules.assume(a <= of.t), rules.assume(of.t <= b)
        conditions = conjuncts(substitute(self.conditions, {**point, of.x: of.t}))
        smooth = conjoin(*[enclosed(p, {**bounds, of.t: ends}) for p in conditions])
        instance = specialize(self.lemma, *[point.get(v, v) for v in self.others], a, b, centre)
        existence = detach(instance, *inside, low, high, close(smooth, [of.t], [a <= of.t, of.t <= b]))
        return opened(
            existence, of.t, of.u, lambda *k: finish(k[4], {**bounds, of.t: (k[0], k[1]), of.u: (k[2], k[3])})
        )


def opened(existence: Theorem, t: Term, u: Term, prove: Callable[..., Theorem]) -> Theorem:
    inner = rules.assume(existence.statement.args[0](t))
    return choose(existence, t, choose(inner, u, prove(*split(rules.assume(inner.statement.args[0](u))))))


def between(bounds: Bounds, x: Term, centre: fmpq) -> tuple[Theorem, Theorem]:
    low, high = bounds[x]
    return combine(low.statement.args[0] <= num(centre)), combine(num(centre) <= high.statement.args[1])
