"""Guesses at antiderivatives. Nothing here is proved: the caller differentiates the guess.

The integrand is taken in normal form, a monomial at a time. A monomial is a product of powers and an exponential. It is
looked up, or reduced by parts or by partial fractions, or simplified by a change of variable.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flint import fmpq

from symlt.kernel.polynomial import Monomial, Polynomial, add_to, constant, polynomial
from symlt.search.algebra import (
    atoms,
    coefficients,
    collect,
    monomial_term,
    operators,
    power,
    product,
    quotient,
    size,
    tidy,
    to_term,
    total,
)
from symlt.search.calculus.pieces import conditions
from symlt.search.calculus.slopes import by_structure
from symlt.search.context import Context
from symlt.search.derivatives import slope
from symlt.search.logic import rhs
from symlt.search.methods.method import CASES
from symlt.search.normal import normal, normal_polynomial
from symlt.search.solving import roots
from symlt.search.written import seen_sign
from symlt.terms.build import ONE, PI, ZERO, cos, exp, log, ne, sin, sqrt
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, num, replace, substitute

MAX_STEPS = 60
WORK = 12_000  # for one guess
_HALF = num(fmpq(1, 2))
_BY_PARTS = ("log", "atan", "erfc")


class Shape(NamedTuple):
    """exp(exponent) times each base to its power."""

    powers: dict[Term, Term]
    exponent: Term


def shape(monomial: Monomial, x: Term) -> Shape:
    powers: dict[Term, Term] = {}
    exponents: list[Term] = []

    def take(t: Term, n: Term) -> None:
        if t.op == "div" and t.args[0] is ONE:
            take(t.args[1], -n)
        elif t.op == "sqrt" or (t.op == "pow" and x not in t.args[1].free):
            take(t.args[0], n * (t.args[1] if t.op == "pow" else _HALF))
        elif t.op == "exp":
            for inner, c in collect(polynomial(t.args[0]), lambda atom: x in atom.free).items():
                if len(inner) == 1 and inner[0].op == "log":
                    take(inner[0].args[0], n * to_term(c))
                else:
                    exponents.append(n * to_term(c) * monomial_term(inner))
        else:
            powers[t] = tidy(powers.get(t, ZERO) + n)

    for atom in monomial:
        take(atom, ONE)
    return Shape({base: n for base, n in powers.items() if n is not ZERO}, tidy(total(exponents)))


def _number(t: Term) -> fmpq | None:
    return constant(polynomial(t))


def _raised(base: Term, n: Term | fmpq) -> Term:
    n = tidy(n) if isinstance(n, Term) else num(n)
    value = _number(n)
    if value is None or value.q > 2:
        return base**n
    root = base if value.q == 1 else sqrt(base)
    return power(root if value >= 0 else 1 / root, abs(int(value.p)))


class Integrator:
    """`ctx` knows the range of `x`. `fuel` bounds the nesting of substitutions and of integrations by parts."""

    def __init__(self, ctx: Context, x: Term, fuel: int = 4) -> None:
        self.ctx, self.x, self.fuel = ctx, x, fuel

    def _moving(self, t: Term) -> bool:
        return self.x in t.free

    def _slope(self, f: Term) -> Term:
        return rhs(normal(self.ctx, slope(by_structure(f, self.x))))

    def _sign(self, t: Term) -> int:
        """The sign that `t` seems to keep, or 0."""
        return 1 if self.ctx.quick(t > 0) else seen_sign(self.ctx, t)

    def _log(self, t: Term) -> Term:
        sign = self._sign(t)
        return log(t if sign > 0 else -t if sign < 0 else make("abs", t))

    def _polynomial(self, t: Term) -> list[Term]:
        """Its coefficients in x, or none if it is not a polynomial."""
        p = polynomial(t)
        plain = all(atom is self.x or not self._moving(atom) for atom in atoms(p))
        return [to_term(c) for c in coefficients(p, self.x)] if plain else []

    def _deeper(self, f: Term) -> Term | None:
        return Integrator(self.ctx, self.x, self.fuel - 1).integrate(f) if self.fuel else None

    def integrate(self, f: Term) -> Term | None:
        left = dict(normal_polynomial(self.ctx, f))
        found: list[Term] = []
        stuck: set[Monomial] = set()
        for _ in range(MAX_STEPS):
            groups = collect(left, self._moving)
            monomial = max((m for m in groups if m not in stuck), key=len, default=None)
            if monomial is None:
                break
            self.ctx.spend(30)
            part, c = monomial_term(monomial), to_term(groups[monomial])
            if guess := self._closed(shape(monomial, self.x)):
                add_to(left, polynomial(c * part), -1)
            elif guess := self._step(monomial):
                self._suppose_defined(guess)
                add_to(left, normal_polynomial(self.ctx, c * self._slope(guess)), -1)
            elif guess := self._split(monomial) or self._by_substitution(part):
                add_to(left, polynomial(c * part), -1)
            else:
                stuck.add(monomial)
                continue
            found.append(c * guess)
        if left and (len(collect(left, self._moving)) < 2 or not self._rest(left, found)):
            return None
        return total(found)

    def _suppose_defined(self, guess: Term) -> None:
        """A constant divisor may be 0, which is a case for the caller to take apart."""
        if guess.op == "div" and not self._moving(guess.args[1]) and not self.ctx.quick(ne(guess.args[1], 0)):
            self.ctx = self.ctx.assuming(ne(guess.args[1], 0))

    def _rest(self, left: Polynomial, found: list[Term]) -> bool:
        guess = self._by_substitution(to_term(left))
        lower = {rest: c for m, c in left.items() if (rest := quotient(m, (self.x,))) is not None}
        if guess is None and len(lower) == len(left) and (once := self._deeper(to_term(lower))):
            twice = self._deeper(once)
            guess = twice and self.x * once - twice
        found += [guess] if guess else []
        return guess is not None

    def _closed(self, form: Shape) -> Term | None:
        """xᵏ, a Gaussian, a product of two waves, and xᵏ·(a·x² + c)ʳ."""
        x, k = self.x, form.powers.get(self.x, ZERO)
        others = [base for base in form.powers if base is not x]
        if form.exponent is not ZERO:
            c = self._polynomial(form.exponent)
            if form.powers or len(c) != 3 or self._sign(c[2]) >= 0:
                return None
            width = sqrt(-c[2])
            height = sqrt(PI) / (2 * width) * exp(c[0] - c[1] ** 2 / (4 * c[2]))
            return -height * make("erfc", width * x - c[1] / (2 * width))
        if not others:
            return self._log(x) if _number(k) == -1 else _raised(x, k + 1) / tidy(k + 1)
        if k is ZERO and (beat := self._beat(form, others)):
            return beat
        c, whole, r = self._polynomial(others[0]), _number(k), _number(form.powers[others[0]])
        if len(others) > 1 or len(c) != 3 or c[1] is not ZERO or whole is None or r is None:
            return None
        return self._quadratic(others[0], int(whole), r) if whole.q == 1 and 0 <= whole < 12 and r.q <= 2 else None

    def _quadratic(self, q: Term, k: int, r: fmpq) -> Term | None:
        """xᵏ·qʳ, where q = a·x² + c."""
        x, (c, _, a) = self.x, self._polynomial(q)
        self.ctx.spend(10)
        if not r:
            return x ** (k + 1) / (k + 1)
        if k == 1:
            return (self._log(q) if r == -1 else _raised(q, r + 1) / num(r + 1)) / (2 * a)
        if k:
            above, level = self._quadratic(q, k - 2, r + 1), self._quadratic(q, k - 2, r)
            return above and level and (above - c * level) / a
        if r > 0:
            below = self._quadratic(q, 0, r - 1)
            return below and (x * _raised(q, r) + num(2 * r) * c * below) / num(2 * r + 1)
        if r < -1:
            above = ZERO if 2 * r == -3 else self._quadratic(q, 0, r + 1)
            return above and (num(2 * r + 3) * above - x * _raised(q, r + 1)) / (num(2 * r + 2) * c)
        if r == -1:
            if self._sign(a * c) > 0:
                return make("atan", x / sqrt(c / a)) / (a * sqrt(c / a))
            root = sqrt(-c / a)
            return (self._log(x - root) - self._log(x + root)) / (2 * a * root)
        if self._sign(a) > 0:
            return self._log(sqrt(a) * x + sqrt(q)) / sqrt(a)
        return 2 * make("atan", sqrt(-a) * x / (sqrt(c) + sqrt(q))) / sqrt(-a)

    def _step(self, monomial: Monomial) -> Term | None:
        """A function whose derivative is the monomial plus simpler terms."""
        x, form = self.x, shape(monomial, self.x)
        k, c = _number(form.powers.get(x, ZERO)), self._polynomial(form.exponent)
        others = [base for base in form.powers if base is not x]
        natural = k is not None and k.q == 1 and k >= 0
        if natural and 0 < len(c) <= 2 and others and (wave := self._wave(form, others, (*c, ZERO)[1])):
            return wave * _raised(x, form.powers.get(x, ZERO)) * exp(form.exponent)
        if k is not None and not others and len(c) > 1:
            if k >= len(c) - 2 and k.q == 1:
                return _raised(x, k - len(c) + 2) * exp(form.exponent) / ((len(c) - 1) * c[-1])
            if k.q == 1 and k < -1:
                return _raised(x, k + 1) * exp(form.exponent) / num(k + 1)
        return next((self._by_parts(monomial, w) for w in reversed(monomial) if w.op in _BY_PARTS), None)

    def _by_parts(self, monomial: Monomial, w: Term) -> Term | None:
        """For wⁿ·v, where the integral of v is known, and may hold a multiple of w."""
        n, rest = monomial.count(w), self._deeper(product(atom for atom in monomial if atom is not w))
        if rest is None:
            return None
        plain, *higher = map(to_term, coefficients(normal_polynomial(self.ctx, rest), w))
        if higher:
            linear = len(higher) == 1 and not self._moving(higher[0])
            return plain * w**n + higher[0] * w ** (n + 1) / (n + 1) if linear else None
        inner = self._polynomial(w.args[0]) if w.op == "log" and self._polynomial(rest) else []
        start = substitute(rest, {self.x: -inner[0] / inner[1]}) if len(inner) == 2 else ZERO
        return (rest - start) * w**n

    def _wave(self, form: Shape, others: list[Term], rate: Term) -> Term | None:
        """For cosⁿ or cosⁿ⁻¹·sin of one angle, times exp(rate·x)."""
        angle, counts = others[0].args[-1] if others[0].args else ZERO, [_number(form.powers[b]) for b in others]
        if len(self._polynomial(angle)) != 2 or not set(others) <= {sin(angle), cos(angle)}:
            return None
        if any(n is None or n.q != 1 or n < 1 for n in counts) or form.powers.get(sin(angle), ONE) is not ONE:
            return None
        n = sum(int(count) for count in counts if count)
        b, c, s = n * self._polynomial(angle)[1], cos(angle), sin(angle)
        turned = rate * s - b * c if s in others else rate * c + b * s
        return power(c, n - 1) * turned / (rate**2 + b**2)

    def _beat(self, form: Shape, others: list[Term]) -> Term | None:
        """For u·v, where u″ = −a²·u and v″ = −b²·v: (u′·v − u·v′)′ = (b² − a²)·u·v."""
        if len(others) != 2 or any(wave.op not in ("sin", "cos") or form.powers[wave] is not ONE for wave in others):
            return None
        (u, v), (a, b) = others, (self._polynomial(wave.args[0]) for wave in others)
        if len(a) != 2 or len(b) != 2 or self.ctx.samples.signs(b[1] ** 2 - a[1] ** 2) == {0}:
            return None
        return (self._slope(u) * v - u * self._slope(v)) / (b[1] - a[1]) / (b[1] + a[1])

    def _split(self, monomial: Monomial) -> Term | None:
        """Partial fractions. Where r is the root of a linear p: q(r) = q − (x − r)·s for a polynomial s."""
        x, below = self.x, [atom for atom in monomial if atom.op == "div" and self._polynomial(atom.args[1])]
        linear = next((atom for atom in below if len(self._polynomial(atom.args[1])) == 2), None)
        other = next((atom for atom in below if atom is not linear), None)
        if linear is None or other is None:
            return None
        (b, a), q = self._polynomial(linear.args[1]), self._polynomial(other.args[1])
        root = -b / a
        s = total([c * power(x, j) * power(root, n - 1 - j) for n, c in enumerate(q) for j in range(n)])
        rest = list(monomial)
        rest.remove(linear)
        rest.remove(other)
        apart = product(rest) * (linear - s * other / a) / substitute(other.args[1], {x: root})
        return self.integrate(apart) if self.ctx.quick(ne(substitute(other.args[1], {x: root}), 0)) else None

    def _inner_functions(self, f: Term) -> Iterator[Term]:
        for atom in sorted(filter(self._moving, atoms(polynomial(f))), key=size, reverse=True):
            for inner in [arg for arg in atom.args if self._moving(arg) and arg is not self.x and arg.sort == REAL]:
                c = self._polynomial(inner)
                if len(c) == 3 and c[1] is not ZERO:
                    yield self.x + c[1] / (2 * c[2])
                if atom.op != "exp" or len(polynomial(inner)) > 1 or not c or len(c) > 3:
                    yield inner
                yield from self._inner_functions(inner)
            if atom.op in ("exp", "log", "sqrt", "sin", "cos", "atan", "erfc"):
                yield atom

    def _by_substitution(self, f: Term) -> Term | None:
        for inner in list(dict.fromkeys(self._inner_functions(f)))[:4] if self.fuel else ():
            u, sign, rate = self.ctx.fresh("u", f), self._sign(inner), self._slope(inner)
            apart = self.ctx if self.ctx.quick(ne(rate, 0)) else self.ctx.assuming(ne(rate, 0))
            scratch = self.ctx.assuming(u > 0) if sign else self.ctx
            value = -u if sign < 0 else u
            g = replace(rhs(normal(apart, f / rate)), {inner: value})
            if self._moving(g):
                back = next(roots(scratch, inner - value, self.x), None)
                if back is None:
                    continue
                g = substitute(g, {self.x: back})
            if guess := Integrator(scratch, u, self.fuel - 1).integrate(-g if sign < 0 else g):
                return substitute(guess, {u: -inner if sign < 0 else inner})
        return None


def antiderivative(ctx: Context, f: Term, x: Term) -> Term | None:
    if not operators(f).isdisjoint(CASES) and next(conditions(f, x), None):
        return None
    guess = partial(Integrator(ctx, x).integrate, f)
    return ctx.remember(("antiderivative", f, x), lambda: ctx.search.within(WORK, guess))
