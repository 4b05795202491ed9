"""Closed terms and propositions, evaluated with proof.

A term is rewritten from the inside out: to a numeral where its value is rational, and otherwise into the operators
that the kernel can enclose. A comparison is then settled by arithmetic, or by enclosures of rising precision. What
that leaves, such as an equation between irrational numbers or a limit, goes to the rest of the search.
"""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.polynomial import MAX_BITS, constant, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.numeric.balls import estimate
from symlt.search.algebra import operators
from symlt.search.context import Context, load
from symlt.search.logic import applied, chain, combine, lhs, reflexive, rhs, symmetric, transport, use
from symlt.search.normal import normal
from symlt.search.order import next_integer, ruled_out
from symlt.search.rows import COMPARISONS, satisfies
from symlt.terms.build import FALSE, ONE, ZERO, eq, integer
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, num, subterms

PRECISIONS = (64, 256, 1024, 4096, 16384)
_TELLING = 1024  # sides that agree to this many bits are probably equal
_AT_ZERO = ("exp", "sin", "cos", "atan")  # a base fact gives the value at 0
_DEFINED = ("sinh", "cosh", "tanh", "tan")
_ARITHMETIC = ("add", "sub", "mul", "div", "neg")
_ENCLOSED = {"le", "lt", "num", "pi", *_ARITHMETIC, "pow", "abs", "sqrt", "exp", "log"}  # tried as they stand
_CLEAR = 1e-6  # a margin for which that is enough
_SMALL = frozenset(map(num, range(13)))
_LARGEST_POWER = 1000  # of an irrational base, that the kernel encloses as it stands


class Ground:
    """`ask` proves what evaluation cannot."""

    def __init__(self, ctx: Context, ask: Callable[[Term], Theorem | None]) -> None:
        self.ctx, self.ask = ctx, ask
        self._values: dict[Term, Theorem] = {}

    def value(self, t: Term) -> Theorem:
        """t = its evaluated form"""
        if t not in self._values:
            self.ctx.spend(1)
            step = self._branch(t) if t.op == "ite" else _expanded(t) or self._inside(t) or self._step(t)
            if step is None or rhs(step) is t:
                self._values[t] = reflexive(t)
            else:
                self._values[t] = step  # should a rule lead back here
                self._values[t] = step if rhs(step).op == "num" else chain(step, self.value(rhs(step)))
        return self._values[t]

    def _inside(self, t: Term) -> Theorem | None:
        found = {arg: e for arg in t.args if arg.sort == REAL and arg.args and rhs(e := self.value(arg)) is not arg}
        if not found:
            return None
        after = make(t.op, *[rhs(found[arg]) if arg in found else arg for arg in t.args])
        return rules.congruence(t, after, tuple(found.values()))

    def _branch(self, t: Term) -> Theorem | None:
        condition, x, y = t.args
        found = load("truth:decide")(self, condition)
        return found and use("ite_true" if found.statement is condition else "ite_false", found, x=x, y=y)

    def _step(self, t: Term) -> Theorem | None:
        """One rewrite of a term whose arguments are evaluated."""
        if not t.args:
            return None
        if t.op in _ARITHMETIC:
            return _expanded(t, anyhow=True) if t.op in ("mul", "div") and ZERO in t.args else None
        return _STEPS.get(t.op, Ground._in_normal_form)(self, t)

    def _elementary(self, t: Term) -> Theorem | None:
        op, x = t.op, t.args[0]
        if op in _DEFINED or (x is ZERO and op in _AT_ZERO):
            return use(f"{op}_def", x=x) if op in _DEFINED else use(f"{op}_zero")
        if op == "log":
            return use("log_one") if x is ONE else use("log_exp", x=x.args[0]) if x.op == "exp" else None
        if op == "sqrt" and x.op == "num" and (x.value.p * x.value.q).is_square():
            return applied(t, use("sqrt_of_square", x=num(x.value.sqrt())))
        return self._given("exp_log", x.args[0] > 0) if op == "exp" and x.op == "log" else None

    def _by_order(self, t: Term) -> Theorem | None:
        """|x|, min or max"""
        if t.op == "abs":
            return self._given("abs_of_nonneg", t.args[0] >= 0) or self._given("abs_of_nonpos", t.args[0] <= 0)
        a, b = t.args if t.op == "min" else reversed(t.args)
        return self._given(f"{t.op}_left", a <= b) or self._given(f"{t.op}_right", b <= a)

    def _expectation(self, t: Term) -> Theorem | None:
        """Over a space that is given, or else by the general rules."""
        if t.args[0].op == "var":
            return self._in_normal_form(t)
        found: Theorem | None = load("probability.finite:value")(self.ctx, t)
        return found

    def _ranged(self, t: Term) -> Theorem | None:
        """Written out if it is short. A long sum is left for `long_sums` to bound."""
        written: Theorem | None = load("sums.normal:unfolded")(self.ctx, t)
        if written or (t.op == "sum" and load("long_sums:is_long")(self, t)):
            return written
        return self._in_normal_form(t)

    def _in_normal_form(self, t: Term) -> Theorem | None:
        return _counted(t) or normal(self.ctx, t)

    def _given(self, fact: str, condition: Term, **values: Term) -> Theorem | None:
        premise = self.compare(condition)
        return premise and use(fact, premise, **values)

    def _power(self, t: Term) -> Theorem | None:
        base, exponent = t.args
        n = int(exponent.value) if exponent.op == "num" and exponent.value.q == 1 else None
        if n is not None and n < 0:
            return applied(t, use("pow_neg", rules.literal(integer(-exponent)), x=base))
        if base is ZERO and n != 0:
            return self._given("zero_pow", exponent > 0)
        if n == 0 or (n is not None and base.op == "num" and base.value.height_bits() * n <= MAX_BITS):
            return _expanded(t, anyhow=True)
        if n is not None and n <= _LARGEST_POWER and base.op != "num":
            return None
        if exponent is num(fmpq(1, 2)):
            return self._given("pow_half", base >= 0)
        if n is not None and base.op == "num" and base.value < 0:
            return _odd_or_even(base, n)
        return self._given("pow_exp", base > 0, y=exponent)

    def _rounded(self, t: Term) -> Theorem | None:
        """Two integers less than 1 apart are equal."""
        x, down = t.args[0], t.op == "floor"
        if x.op == "num":
            n = num(int(x.value.floor() if down else x.value.ceil()))
        elif (ball := estimate(t)) is not None:
            n = num(int(ball.unique_fmpz()))
        else:
            return None
        low, high = (n <= x, x < n + 1) if down else (n - 1 < x, x <= n)
        below = self.compare(low)
        above = below and self.compare(high)
        if not below or not above:
            return None
        whole, known = rules.literal(integer(n)), use(f"integer_{t.op}", x=x)
        at_most, at_least = ("floor_le", "lt_floor") if down else ("ceiling_lt", "le_ceiling")
        upper = _at_most(known, whole, combine(t < n + 1, above, use(at_most, x=x)))
        lower = _at_most(whole, known, combine(n < t + 1, below, use(at_least, x=x)))
        return use("le_antisymmetric", upper, lower)

    def compare(self, goal: Term) -> Theorem | None:
        """Prove a closed a ≤ b, a < b or a = b."""
        if (truth := rational_truth(goal)) is not None:
            return combine(goal) if truth else None
        if goal.op != "eq" and operators(goal) <= _ENCLOSED:
            gap = enclosure(goal.args[1] - goal.args[0], {}, PRECISIONS[0])
            if gap is not None and gap[0] > _CLEAR:
                return rules.enclose(goal, (), PRECISIONS[0])
        left, right = map(self.value, goal.args)
        found = self._compare(make(goal.op, rhs(left), rhs(right)))
        return found and transport(goal, found, *[symmetric(e) for e in (left, right) if lhs(e) is not rhs(e)])

    def _compare(self, goal: Term) -> Theorem | None:
        a, b = goal.args
        if a is b:
            return None if goal.op == "lt" else reflexive(a) if goal.op == "eq" else combine(goal)
        if a.op == b.op == "num":
            return combine(goal) if goal.op != "eq" and a.value < b.value else None
        if found := self._with_long_sums(goal):
            return found
        for precision in PRECISIONS:
            self.ctx.spend(2 + precision // 32)
            gap = enclosure(b - a, {}, precision)
            if gap is not None and (gap[1] < 0 or gap[0] > 0):
                return rules.enclose(goal, (), precision) if gap[0] > 0 and goal.op != "eq" else None
            if precision == _TELLING and (found := self._tight(goal, gap is not None)):
                return found
            if precision == _TELLING and (gap is None or goal.op == "eq"):
                break
        return None

    def _with_long_sums(self, goal: Term) -> Theorem | None:
        sums = [t for t in subterms(goal) if t.op == "sum" and not t.loose]
        if not sums or goal.op == "eq" or estimate(goal) is False:
            return None
        pairs = [self.ctx.remember(("bounds", t), partial(load("long_sums:bounds"), self, t)) for t in sums]
        box = {rhs(low): (lhs(low).value, rhs(high).value) for low, high in filter(None, pairs)}
        gap = enclosure(goal.args[1] - goal.args[0], box, PRECISIONS[1])
        if gap is None or not gap[0] > 0:
            return None
        return rules.enclose(goal, tuple(bound for pair in filter(None, pairs) for bound in pair), PRECISIONS[1])

    def _tight(self, goal: Term, enclosed: bool) -> Theorem | None:
        """The sides seem equal, or one of them cannot be enclosed."""
        if enclosed and goal.op != "eq":
            equal = self.ask(eq(*goal.args)) if goal.op == "le" else None
            return equal and combine(goal, equal)
        return self.ask(goal) if estimate(goal) is not False or goal.op == "lt" else None

    def unequal(self, equation: Term) -> Theorem | None:
        a, b = equation.args
        for sign, strict in ((-1, a < b), (1, b < a)):
            if guess(strict) is not False and (found := self.compare(strict)):
                return ruled_out(equation, found, sign)
        return None

    def integrality(self, t: Term) -> Theorem | None:
        """integer(t), or its negation."""
        form = self.value(t)
        if rhs(form).op == "num" and rhs(form).value.q == 1:
            return transport(integer(t), rules.literal(integer(rhs(form))), symmetric(form))
        if t.op == "pow" and (found := self.ctx.quick(integer(t))):
            return found
        below = rhs(self.value(make("floor", t)))
        inside = below.op == "num" and self.compare(below < t)
        under = inside and self.compare(t < below + 1)
        if not inside or not under:
            return self.ask(integer(t))
        gap = next_integer(rules.assume(integer(t)), inside)
        return rules.discharge(integer(t), combine(FALSE, gap, under))


_STEPS: dict[str, Callable[[Ground, Term], Theorem | None]] = {
    **dict.fromkeys((*_DEFINED, *_AT_ZERO, "log", "sqrt"), Ground._elementary),
    **dict.fromkeys(("abs", "min", "max"), Ground._by_order),
    **dict.fromkeys(("floor", "ceiling"), Ground._rounded),
    **dict.fromkeys(("sum", "product", "maximum", "minimum"), Ground._ranged),
    "pow": Ground._power,
    "expect": Ground._expectation,
}


@lru_cache(maxsize=4096)
def _is_rational(t: Term) -> bool:
    """Whether `t` is made of numerals by arithmetic and small powers, so that multiplying it out is cheap."""
    if t.op == "pow":
        return t.args[1] in _SMALL and t.args[0].depth < 5 and _is_rational(t.args[0])
    return t.op == "num" or (t.op in _ARITHMETIC and all(map(_is_rational, t.args)))


def rational_truth(p: Term) -> bool | None:
    """The truth of a comparison that arithmetic alone settles."""
    if p.op not in COMPARISONS or not (_is_rational(p.args[0]) and _is_rational(p.args[1])):
        return None
    gap = constant(difference(p))
    return None if gap is None else satisfies(gap, p.op)


def guess(p: Term) -> bool | None:
    """Whether a closed proposition seems to hold."""
    truth = rational_truth(p)
    if truth is not None or p is FALSE:
        return bool(truth)
    if p.op in ("and", "or", "implies") and (left := guess(p.args[0])) is not None:
        return p.op != "and" if left is (p.op == "or") else guess(p.args[1])
    seen: bool | None = estimate(p)
    return seen


def _expanded(t: Term, anyhow: bool = False) -> Theorem | None:
    value = constant(polynomial(t)) if t.args and (anyhow or _is_rational(t)) else None
    return None if value is None else combine(eq(t, num(value)))


def _odd_or_even(base: Term, n: int) -> Theorem:
    """A power of a negative numeral, as a power of its square."""
    half, rest = num(n // 2), num(n % 2)
    whole = [rules.literal(integer(k)) for k in (num(2), half, rest)]
    double = use("integer_mul", whole[0], whole[1])
    split = use("pow_add_natural", double, whole[2], combine(2 * half >= 0), combine(rest >= 0), x=base)
    square = use("pow_pow", whole[0], whole[1], x=base)
    joined = transport(eq(lhs(split), lhs(square) * base**rest), split, symmetric(square))
    return applied(base**n, joined)


def _counted(t: Term) -> Theorem | None:
    """A factorial or binomial coefficient of numerals that the kernel counts itself."""
    if t.op not in ("factorial", "binomial"):
        return None
    if not all(arg.op == "num" and arg.value.q == 1 and 0 <= arg.value <= rules.MAX_FACTORIAL for arg in t.args):
        return None
    sizes = [int(arg.value) for arg in t.args]
    return rules.literal(eq(t, math.factorial(*sizes) if t.op == "factorial" else math.comb(*sizes)))


def _at_most(a_whole: Theorem, b_whole: Theorem, almost: Theorem) -> Theorem:
    """For integers a < b + 1: a ≤ b."""
    next_whole = use("integer_add", b_whole, rules.literal(integer(ONE)))
    return combine(lhs(a_whole) <= lhs(b_whole), use("integer_gap", a_whole, next_whole, almost))


def by_evaluation(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for a goal without variables."""
    if goal.free or goal is FALSE:
        return None
    found: Theorem | None = load("truth:prove")(Ground(ctx, lambda subgoal: ctx.prove(subgoal, depth)), goal)
    return found and ctx.note(found, "evaluation")
