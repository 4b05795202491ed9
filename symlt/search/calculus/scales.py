"""The scale against which functions of a large t are measured.

A scale is exp(L), where the exponent L is 0 or a combination, with constant coefficients, of bases that tend to ∞:
t, log t, log log t, …, and the scales that do. So tᵃ is exp(a·log t). Of two bases, the one with the larger logarithm
outgrows the other, and so the largest base in L decides whether exp(L) is small or large.
"""

from collections.abc import Iterable
from functools import cmp_to_key, reduce

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, tidy, to_term
from symlt.search.calculus.nearby import eventually
from symlt.search.context import Context
from symlt.search.logic import Weighted, combine, reflexive, rhs, symmetric, transport, use
from symlt.search.normal import normal
from symlt.terms.build import INFINITY, ONE, ZERO, eq, exp, log, point
from symlt.terms.term import Term, lam, make


class NoExpansionError(Exception):
    """The behaviour of a function could not be found. It may turn on the sign of the constant `open`."""

    def __init__(self, open: Term | None = None) -> None:
        self.open = open


def scale(exponent: Term) -> Term:
    return ONE if exponent is ZERO else exp(exponent)


def converges(limit: Theorem) -> bool:
    return limit.statement.args[2].op == "finite"


def destination(limit: Theorem) -> Term:
    """The real that a function tends to."""
    return limit.statement.args[2].args[0]


def with_value(limit: Theorem, equation: Theorem) -> Theorem:
    return transport(make("tends", *limit.statement.args[:2], point(rhs(equation))), limit, equation)


class Scales:
    """Limits as `t` → ∞. Other theorems may assume what `supports` show to hold for large t."""

    def __init__(self, ctx: Context, t: Term, depth: int) -> None:
        self.ctx, self.t, self.depth = ctx, t, depth
        self.supports: list[Theorem] = []
        self.limits: dict[Term, Theorem] = {}  # of the atoms that converge
        self._large = {t: use("tends_id", U=INFINITY)}
        self._directions = {ZERO: 0}
        self.slowest = log(log(log(log(t))))  # the exponent that marks a bounded function with no limit
        self.inner = ctx.knowing(self.positive_base(t))

    def grant(self, support: Theorem) -> Theorem:
        """Assume of t what holds for all large t."""
        self.supports.append(support)
        return rules.assume(support.statement.args[0](self.t))

    def leave(self, theorem: Theorem) -> Theorem:
        return eventually(self.t, theorem, INFINITY, self.supports)

    def body(self, limit: Theorem) -> Term:
        return limit.statement.args[0](self.t)

    def same(self, limit: Theorem, f: Term, *parts: Weighted | Theorem) -> Theorem:
        """f has the same limit, as the weighted equations show that it is the same function."""
        if f is self.body(limit):
            return limit
        self.ctx.spend(20)
        equation = combine(eq(f, self.body(limit)), *parts)
        return use("tends_near", limit, self.leave(equation), g=lam(self.t, f))

    def moving(self, t: Term) -> bool:
        return self.t in t.free

    def sign(self, constant: Term) -> tuple[int, Theorem]:
        """s, and 0 < s·constant."""
        for depth in dict.fromkeys((-1, min(self.depth, 2))):
            for sign, signed in ((1, constant), (-1, -constant)):
                if found := self.ctx.prove(signed > 0, depth):
                    return sign, found
        raise NoExpansionError(constant)

    def converge(self, p: Polynomial) -> Theorem:
        """The limit of a polynomial in constants and convergent atoms, up to its arrangement."""
        parts = []
        for monomial, coefficient in collect(p, self.moving).items() or [((), {})]:
            factors = [self.limits[atom] for atom in monomial]
            if to_term(coefficient) is not ONE or not factors:
                factors.append(use("tends_const", c=to_term(coefficient), U=INFINITY))
            self.ctx.spend(10 * len(factors))
            parts.append(reduce(lambda a, b: use("tends_mul", a, b), factors))
        return self.tidy(reduce(lambda a, b: use("tends_add", a, b), parts))

    def tidy(self, limit: Theorem) -> Theorem:
        return with_value(limit, normal(self.ctx, destination(limit)))

    def times(self, a: Term, b: Term) -> tuple[Term, Theorem]:
        """The exponent c with scale(a)·scale(b) = scale(c), and that equation."""
        c = tidy(a + b)
        goal = eq(scale(a) * scale(b), scale(c))
        if ZERO in (a, b):
            return c, combine(goal)
        joined = rules.congruence(exp(a + b), exp(c), (combine(eq(a + b, c)),))
        return c, combine(goal, (-1, use("exp_add", x=a, y=b)), joined, *([use("exp_zero")] if c is ZERO else []))

    def iterated(self, t: Term) -> bool:
        """Whether it is one of t, log t, log log t, …"""
        return t is self.t or (t.op == "log" and self.iterated(t.args[0]))

    def positive_base(self, base: Term) -> Theorem:
        return self.grant(use("large_positive", self.large_base(base)))

    def as_scale(self, base: Term) -> Theorem:
        """base = exp(L)"""
        return reflexive(base) if base.op == "exp" else symmetric(use("exp_log", self.positive_base(base)))

    def as_base(self, exponent: Term) -> Term:
        return exponent.args[0] if exponent.op == "log" and self.iterated(exponent) else exp(exponent)

    def _by_size(self, exponent: Term) -> list[tuple[Term, Term]]:
        """Each base with its coefficient, the largest first."""

        def compare(a: Term, b: Term) -> int:
            if self.iterated(a) and self.iterated(b):
                return a.depth - b.depth
            return self.direction(tidy(_logarithm(b) - _logarithm(a)))

        parts = {monomial[0]: to_term(c) for monomial, c in collect(polynomial(exponent), self.moving).items()}
        return [(base, parts[base]) for base in sorted(parts, key=cmp_to_key(compare))]

    def direction(self, exponent: Term) -> int:
        """1 if the scale is large, −1 if it is small, and 0 if it is 1."""
        if exponent not in self._directions:
            self.ctx.spend(5)
            self._directions[exponent] = self.sign(self._by_size(exponent)[0][1])[0]
        return self._directions[exponent]

    def descending(self, exponents: Iterable[Term]) -> list[Term]:
        def compare(a: Term, b: Term) -> int:
            return self.direction(tidy(b - a))

        return sorted(exponents, key=cmp_to_key(compare))

    def large_base(self, base: Term) -> Theorem:
        if base not in self._large:
            self._large[base] = use(f"large_{base.op}", self.large(base.args[0]))
        return self._large[base]

    def large(self, exponent: Term) -> Theorem:
        """An exponent of direction 1 tends to ∞."""
        if exponent in self._large or exponent.op in ("exp", "log"):
            return self.large_base(exponent)
        (top, c), *rest = self._by_size(exponent)
        ratios = [(coefficient, *self._ratio(base, top)) for base, coefficient in rest]
        cofactor = self.converge(polynomial(sum((coefficient * ratio for coefficient, ratio, _ in ratios), c)))
        whole = use("large_mul", self.large_base(top), cofactor, self.sign(destination(cofactor))[1])
        self._large[exponent] = self.same(whole, exponent, *[(weight, equation) for weight, _, equation in ratios])
        return self._large[exponent]

    def _ratio(self, base: Term, top: Term) -> tuple[Term, Theorem]:
        """r, a product of atoms that tend to 0, and base = top·r."""
        if self.iterated(base) and self.iterated(top):
            above = base.args[0]
            ratio, named = self.opaque(use("small_log", self.large_base(above)))
            undo = use("inverse", use("ne_of_pos", self.positive_base(above)))
            step = combine(eq(base, above * ratio), (-above, named), (-base, undo))
            if above is top:
                return ratio, step
            outer, rest = self._ratio(above, top)
            return outer * ratio, combine(eq(base, top * (outer * ratio)), step, (ratio, rest))
        gap = tidy(_logarithm(base) - _logarithm(top))
        ratio, product = self.small(gap), self.times(_logarithm(top), gap)[1]
        return ratio, combine(eq(base, top * ratio), self.as_scale(base), (-ratio, self.as_scale(top)), (-1, product))

    def small(self, exponent: Term) -> Term:
        """A scale of direction −1 or 0, whose limit is now known."""
        if exponent is not ZERO and exp(exponent) not in self.limits:
            limit = use("small_exp", self.large(tidy(-exponent)))
            other = self.body(limit)
            alike = rules.congruence(exp(exponent), other, (combine(eq(exponent, other.args[0])),))
            self.limits[exp(exponent)] = self.same(limit, exp(exponent), alike)
        return scale(exponent)

    def opaque(self, limit: Theorem) -> tuple[Term, Theorem]:
        """A convergent function as one atom, which is not multiplied out; and that the atom equals it."""
        named = use("ite_true", use("true_intro"), x=self.body(limit), y=ZERO)
        atom = named.statement.args[0]
        if atom not in self.limits:
            self.limits[atom] = self.same(limit, atom, named)
        return atom, named


def _logarithm(base: Term) -> Term:
    return base.args[0] if base.op == "exp" else log(base)
