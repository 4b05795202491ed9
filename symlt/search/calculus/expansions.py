"""The asymptotic expansion of a term for large t, by its structure.

A logarithm or a reciprocal takes out the leading term of its argument, and an exponential the large terms. What is left
converges, and goes into a Taylor series. Every other function is first written by these.
"""

from collections.abc import Callable
from typing import TypeVar

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import MAX_EXPONENT, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, tidy, to_term, total
from symlt.search.calculus.pieces import conditions
from symlt.search.calculus.scales import NoExpansionError, destination, scale, with_value
from symlt.search.calculus.series import Arithmetic, Series, TooShortError
from symlt.search.calculus.slopes import continuous_at
from symlt.search.calculus.taylor import horner, taylor
from symlt.search.calculus.values import value
from symlt.search.context import Context
from symlt.search.logic import chain, close, combine, conjoin, lhs, reflexive, restate, rhs, symmetric, transport, use
from symlt.search.normal import normal
from symlt.search.order import atom_facts, cancel, ruled_out
from symlt.terms.build import ONE, ZERO, eq, exp, integer, log, negated
from symlt.terms.term import Term, lam, make, num, substitute

T = TypeVar("T")
ORDERS = (0, 1, 2, 3, 4, 6, 8)
_DEFINED = ("sinh", "cosh", "tanh", "tan")
_SMOOTH = ("sin", "cos", "atan", "erf", "erfc", "sinh", "cosh", "tanh")


class Expansions(Arithmetic):
    def __init__(self, ctx: Context, t: Term, depth: int) -> None:
        super().__init__(ctx, t, depth)
        self.order = 0
        self._series: dict[Term, Series] = {}
        self._scales: set[Term] = set()

    def refining(self, attempt: Callable[[], T]) -> T:
        """Run an attempt with longer and longer Taylor series, until they are long enough."""
        for self.order in ORDERS:
            self._series = {}
            try:
                return attempt()
            except TooShortError:
                pass
        raise NoExpansionError

    def limit(self, f: Term) -> Theorem:
        """tends(t ↦ f, ∞, V)"""
        s = self.expand(f)
        if self._converges(s):
            return self.relative(s, ZERO)
        exponent, limit = self.lead(s)
        sign, _ = self.sign(destination(limit))
        cofactor = limit if sign > 0 else self._negated(limit)
        whole = use("large_mul", self.large_base(exp(exponent)), cofactor, self.sign(destination(cofactor))[1])
        undo = self.times(exponent, tidy(-exponent))[1]
        return self.same(whole if sign > 0 else use("large_neg", whole), f, (-f, undo))

    def _negated(self, limit: Theorem) -> Theorem:
        return self.tidy(use("tends_mul", use("tends_const", c=-1, U=limit.statement.args[1]), limit))

    def _converges(self, s: Series) -> bool:
        return all(self.direction(exponent) <= 0 for exponent in s.terms)

    def signed(self, f: Term) -> tuple[int, Theorem]:
        """s and 0 < s·f for large t; or 0 and f = 0."""
        for sign, signed in ((1, f), (-1, -f)):
            if found := self.inner.quick(signed > 0):
                return sign, found
        s = self.expand(f)
        if not s.terms:
            return 0, s.theorem
        exponent, limit = self.lead(s)
        sign, _ = self.sign(destination(limit))
        limit = limit if sign > 0 else self._negated(limit)
        known = self.grant(use("tends_positive", limit, self.sign(destination(limit))[1]))
        signed = f if sign > 0 else -f
        if exponent is ZERO:
            return sign, restate(signed > 0, known)
        weight = exp(tidy(-exponent))
        return sign, cancel(use("exp_pos", x=weight.args[0]), restate(weight * signed > 0, known))

    def decide(self, p: Term) -> Theorem:
        """A comparison or its negation, whichever holds for large t."""
        denied = negated(p)
        if denied is not None:
            found = self.decide(denied)
            if found.statement is p:
                return found
            return rules.discharge(p, rules.detach(rules.assume(p), (found,)))
        if p.op not in ("le", "lt", "eq"):
            raise NoExpansionError
        sign, known = self.signed(p.args[1] - p.args[0])
        if (sign > 0 and p.op != "eq") or (sign == 0 and p.op != "lt"):
            return combine(p, (1 if sign else -1, known))
        return ruled_out(p, known, -1 if p.op == "eq" and sign > 0 else 1)

    def _positive(self, f: Term) -> Theorem:
        sign, known = self.signed(f)
        if sign <= 0:
            raise NoExpansionError
        return known

    def expand(self, f: Term) -> Series:
        if f not in self._series:
            self.ctx.spend(10)
            self._series[f] = self._expand(f)
        return self._series[f]

    def _through(self, f: Term, equation: Theorem) -> Series:
        s = self.expand(rhs(equation))
        return Series(s.terms, combine(eq(f, rhs(s.theorem)), equation, s.theorem))

    def _scale(self, exponent: Term) -> Term:
        """A scale that `expand` is to take as it stands."""
        self._scales.add(exp(exponent))
        return scale(exponent)

    def _expand(self, f: Term) -> Series:
        op, args = f.op, f.args
        if not self.moving(f):
            return self.series(f, {ZERO: polynomial(f)})
        if self.iterated(f) or f in self._scales:
            form = self.as_scale(f)
            return self.series(f, {rhs(form).args[0]: UNIT}, form)
        if f in self.limits and op == "ite":
            return self.series(f, {ZERO: polynomial(f)})
        if op in ("add", "sub", "neg"):
            signs = {"add": (1, 1), "sub": (1, -1), "neg": (-1,)}[op]
            return self.plus(f, *zip(signs, map(self.expand, args), strict=True))
        if op == "mul" or (op == "div" and (args[0] is not ONE)):
            return self.product(f, self.expand(args[0]), self.expand(args[1] if op == "mul" else 1 / args[1]))
        if op == "pow" and args[1].op == "num" and args[1].value.q == 1 and 0 <= args[1].value <= MAX_EXPONENT:
            n = int(args[1].value)
            if n < 2:
                return self._through(f, combine(eq(f, args[0] if n else ONE)))
            return self.product(f, self.expand(args[0] ** (n // 2)), self.expand(args[0] ** (n - n // 2)))
        if op in ("exp", "log", "div"):
            return {"exp": self._exponential, "log": self._logarithm, "div": self._reciprocal}[op](f)
        unknown = op == "app" and args[0].op == "var"
        if (op in _SMOOTH or unknown) and self._converges(self.expand(args[-1])):
            return self._smooth(f)
        try:
            return self._through(f, self._rewritten(f))
        except NoExpansionError:
            if op not in ("sqrt", "abs", "pow") or any(map(self.moving, args[1:])):
                raise
            return self._smooth(f, order=0)

    def _exponential(self, f: Term) -> Series:
        g = f.args[0]
        large = {exponent: c for exponent, c in self.expand(g).terms.items() if self.direction(exponent) > 0}
        if not all(map(self.exact, large.values())):
            raise TooShortError
        if not large:
            return self._smooth(f)
        self._scales.update(map(exp, large))
        exponent = tidy(total([to_term(c) * self.as_base(inner) for inner, c in large.items()]))
        rest = g - exponent
        whole = self.product(exp(exponent) * exp(rest), self.expand(self._scale(exponent)), self._smooth(exp(rest)))
        joined = rules.congruence(f, exp(exponent + rest), (combine(eq(g, exponent + rest)),))
        return Series(whole.terms, chain(joined, use("exp_add", x=exponent, y=rest), whole.theorem))

    def _logarithm(self, f: Term) -> Series:
        x = f.args[0]
        positive = self._positive(x)
        exponent = self.lead(self.expand(x)).exponent
        if exponent is ZERO:
            return self._smooth(f)
        down = tidy(-exponent)
        apart = use("log_mul", positive, use("exp_pos", x=down))
        rest = log(x * self._scale(down))
        whole = self.plus(exponent + rest, (1, self.expand(exponent)), (1, self._smooth(rest)))
        return self.series(f, whole.terms, whole.theorem, (-1, apart), (-1, use("log_exp", x=down)))

    def _reciprocal(self, f: Term) -> Series:
        x = f.args[1]
        exponent = self.lead(self.expand(x)).exponent
        if exponent is ZERO:
            return self._smooth(f)
        down = self._scale(tidy(-exponent))
        whole = self.product(down * (1 / (x * down)), self.expand(down), self._smooth(1 / (x * down)))
        undo = use("inverse", use("ne_of_pos", use("exp_pos", x=down.args[0])))
        return self.series(f, whole.terms, whole.theorem, (-down, use("inverse_mul", x=x, y=down)), (-f, undo))

    def _smooth(self, f: Term, order: int | None = None) -> Series:
        """φ(u) for a convergent u."""
        order = self.order if order is None else order
        place = int(f.op in ("div", "app"))
        u, s = f.args[place], self.ctx.fresh("s", f)
        phi = lam(s, make(f.op, *f.args[:place], s, *f.args[place + 1 :]))
        inner = self.expand(u)
        if not self._converges(inner):
            raise NoExpansionError
        if set(inner.terms) <= {ZERO} and self.exact(inner.terms.get(ZERO, {})):
            c = to_term(inner.terms.get(ZERO, {}))
            same = rules.congruence(f, phi(c), (restate(eq(u, c), inner.theorem),))
            return self.series(f, {ZERO: polynomial(phi(c))}, same)
        limit = self.relative(inner, ZERO)
        c = destination(limit)
        if not order:
            self.limits[f] = self.tidy(use("tends_continuous", limit, self._continuous(phi, c), g=phi))
            return self.series(f, {ZERO: polynomial(f)})
        v = u if c is ZERO else u - c
        body = phi(s if c is ZERO else c + s)
        coefficients, vanishes, peano = taylor(self.ctx, body, s, order, min(self.depth, 2))
        patch = use("continuous_patch", peano)
        filled = use("tends_continuous", self.relative(self.expand(v), ZERO), patch)
        at_zero = use("ite_true", reflexive(ZERO), x=destination(peano), y=destination(filled).args[2])
        remainder = self.body(filled)
        self.limits[remainder] = with_value(filled, at_zero)
        n, rest = num(order), lam(s, body - horner(coefficients, s))
        whole = rules.literal(integer(n))
        exact = use("patched_quotient", vanishes, whole, combine(n > 0), f=rest, x=v, c=destination(peano))
        shifted = substitute(body, {s: v})
        same = rules.congruence(f, shifted, (combine(eq(u, shifted.args[place])),))
        return self._through(f, combine(eq(f, horner(coefficients, v) + v**n * remainder), same, exact))

    def _continuous(self, phi: Term, at: Term) -> Theorem:
        s = self.ctx.fresh("s", phi, at)
        found = continuous_at(self.ctx, phi(s), s, at, min(self.depth, 2))
        if found is None:
            raise NoExpansionError(at if at.free else None)
        return found

    def _rewritten(self, f: Term) -> Theorem:
        """f = a term that is nearer to exp, log and arithmetic"""
        op, x = f.op, f.args[0]
        if op in _DEFINED:
            return use(f"{op}_def", x=x)
        if op == "pow" and f.args[1].op == "num" and f.args[1].value.q == 1 and f.args[1].value < 0:
            negative = use("pow_neg", rules.literal(integer(-f.args[1])), x=x)
            return transport(eq(f, rhs(negative)), negative, combine(eq(lhs(negative).args[1], f.args[1])))
        if op == "pow" and x is num(-1) and (whole := self.inner.quick(integer(f.args[1]))):
            return self._alternating(f, whole)
        if op == "pow" and not self.moving(x) and (zero := self.ctx.quick(eq(x, 0))):
            return chain(rules.congruence(f, ZERO ** f.args[1], (zero,)), use("zero_pow", self._positive(f.args[1])))
        if op == "pow":
            return use("pow_exp", self._positive(x), y=f.args[1])
        if op == "sqrt":
            positive = self._positive(x)
            return chain(symmetric(use("pow_half", combine(x >= 0, positive))), use("pow_exp", positive, y=fmpq(1, 2)))
        if op in ("abs", "min", "max", "ite"):
            return self._case(f)
        if op in ("sin", "cos") and not self.moving(rhs(still := normal(self.inner, f))):
            return still
        if op in ("sin", "cos", "floor", "ceiling"):
            return self._bounded(f)
        if op in ("atan", "erf", "erfc"):
            return self._far(f)
        return self._other(f)

    def _case(self, f: Term) -> Theorem:
        if f.op == "ite":
            found = self.decide(f.args[0])
            return use("ite_true" if found.statement is f.args[0] else "ite_false", found, x=f.args[1], y=f.args[2])
        a, b = (ZERO, *f.args) if f.op == "abs" else f.args
        sign, known = self.signed(b - a)
        names = {"abs": ("abs_of_nonneg", "abs_of_nonpos"), "min": ("min_left", "min_right")}
        name = names.get(f.op, ("max_right", "max_left"))[sign < 0]
        return use(name, combine(a <= b if sign >= 0 else b <= a, known))

    def _bounded(self, f: Term) -> Theorem:
        x = f.args[0]
        if f.op in ("floor", "ceiling") and self._converges(self.expand(x)):
            return self._step(f)
        facts = list(atom_facts(f))
        low, high = facts if f.op != "floor" else facts[::-1]
        wobble = f if f.op in ("sin", "cos") else f - x
        return self._wobbling(f, wobble, combine(wobble >= -1, low), combine(wobble <= 1, high))

    def _alternating(self, f: Term, whole: Theorem) -> Theorem:
        """(−1)ⁿ"""
        size = use("abs_pow", whole, x=-1)
        unit = chain(size, normal(self.ctx.only([]), rhs(size)))
        low = combine(f >= -1, use("neg_le_abs", x=f), unit)
        return self._wobbling(f, f, low, combine(f <= 1, use("le_abs", x=f), unit))

    def _wobbling(self, f: Term, wobble: Term, low: Theorem, high: Theorem) -> Theorem:
        """A part of f that stays within ±1 is a coefficient that tends to 0, times the slowest of scales."""
        slow = self.slowest
        within = close(conjoin(low, high), [self.t])
        down = self.small(tidy(-slow))
        atom, named = self.opaque(use("tends_bounded", self.limits[down], within, g=lam(self.t, wobble)))
        undo = self.times(slow, tidy(-slow))[1]
        rest = atom * self._scale(slow)
        return combine(eq(f, rest if wobble is f else f.args[0] + rest), (-exp(slow), named), (-wobble, undo))

    def _step(self, f: Term) -> Theorem:
        """The floor or the ceiling of a convergent function is constant for large t."""
        x = f.args[0]
        n = rhs(normal(self.ctx, make("floor", destination(self.relative(self.expand(x), ZERO)))))
        known = self.inner.knowing(*[self.decide(p) for p in (n - 1 < x, n < x, n <= x, x < n + 1)])
        for whole in (n, n - 1, n + 1):
            if found := known.prove(eq(f, whole), 0):
                return found
        raise NoExpansionError

    def _far(self, f: Term) -> Theorem:
        """atan, erf and erfc of a large argument."""
        x = f.args[0]
        if f.op == "erf":
            return use("erf_def", x=x)
        sign, known = self.signed(x)
        if sign < 0:
            mirrored = use(f"{f.op}_neg", x=-x)
            return transport(eq(f, rhs(mirrored)), mirrored, combine(eq(lhs(mirrored).args[0], x)))
        if f.op == "atan":
            return use("atan_inverse", known)
        large = self.limit(x)
        if large.statement.args[2].op != "infinity":
            raise NoExpansionError
        atom, named = self.opaque(use("tends_along", large, use("erfc_tail")))
        positive, down = use("exp_pos", x=x**2), 1 / (x * exp(x**2))
        undo = use("inverse", use("ne_of_pos", use("mul_pos", known, positive)))
        return combine(eq(f, atom * down), (-down, named), (-f, undo))

    def _other(self, f: Term) -> Theorem:
        """A function whose limit is a fact, or a term with a closed form."""
        for fact in self.ctx.facts:
            p = fact.statement
            if p.op == "tends" and p.args[1].op == "infinity" and p.args[2].op == "finite" and self.body(fact) is f:
                return symmetric(self.opaque(fact)[1])
        if f.op == "integral" and f.args[1].args and f.args[2].args:
            self.signed(f.args[2].args[0] - f.args[1].args[0])
        cases = [self.decide(p) for p in conditions(f.args[0](f.args[1]), self.t)] if f.op == "derivative" else []
        ctx = self.inner.knowing(
            *cases, *[rules.assume(support.statement.args[0](self.t)) for support in self.supports]
        )
        form = value(ctx, f, min(self.depth, 2)) or normal(ctx, f)
        if rhs(form) is f:
            raise NoExpansionError
        return form
