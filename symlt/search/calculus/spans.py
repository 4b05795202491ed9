"""An open interval, with a variable inside it and one-sided limits at its ends."""

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.calculus.limits import approaches, at_infinity
from symlt.search.calculus.pieces import conditions
from symlt.search.calculus.points import before
from symlt.search.calculus.scales import converges, destination
from symlt.search.calculus.slopes import continuous_at
from symlt.search.context import Context
from symlt.search.logic import close, detach, rhs, split, use
from symlt.search.normal import normal
from symlt.terms.term import Term, lam, make

LOW, HIGH = 0, 1


def one_sided(function: Term, end: Term, side: int, value: Term) -> tuple[Theorem, Theorem]:
    """The implications between the limit along `approach` and the one-sided limit, forth and back."""
    name = f"{('above', 'below')[side]}_{'real' if end.args else 'infinite'}"
    forth, back = split(use(name, f=function, a=value, x=(*end.args, value)[0]))
    return forth, back


def approach(function: Term, end: Term, side: int) -> Term:
    """The function on the way to an end, from inside, as a function of a large t."""
    return approaches(function, end)[side if end.args else 0]


def end_limit(ctx: Context, function: Term, end: Term, side: int, depth: int) -> Theorem | None:
    """The finite limit at an end, from inside."""
    x = ctx.fresh("x", function, end)
    if end.args and (smooth := continuous_at(ctx, function(x), x, end.args[0], min(depth, 0))):
        found: Theorem | None = split(use("tends_to_sides", use("tends_of_continuous", smooth)))[side]
    else:
        found = at_infinity(ctx, approach(function, end, side), depth)
    if found is None or not converges(found):
        return None
    return detach(one_sided(function, end, side, destination(found))[0], found)


class Span:
    """`inner` knows that `t` lies between `low` and `high`."""

    def __init__(self, ctx: Context, low: Term, high: Term, *avoid: Term) -> None:
        self.ctx, self.low, self.high = ctx, low, high
        self.t = ctx.fresh("t", low, high, *avoid)
        self.guards = [before(low, self.t), before(self.t, high)]
        self.inner = ctx.assuming(*self.guards)

    def formula(self, f: Term, depth: int) -> Theorem:
        """f = its normal form inside, where each case that holds throughout has been taken."""
        for condition in conditions(rhs(normal(self.inner, f)), self.t):
            weak = make("le", *condition.args) if condition.op == "lt" and "ite" not in operators(f) else condition
            if depth > 0 and (found := self.inner.prove(weak, depth + 1)):
                self.inner = self.inner.knowing(found)
        return normal(self.inner, f)

    def throughout(self, theorem: Theorem) -> Theorem:
        return close(theorem, [self.t], self.guards)

    def ordered(self, depth: int) -> Theorem | None:
        """not before(high, low)"""
        if self.high.op == "infinity":
            return use("nothing_after_infinity", U=self.low)
        if self.low.op == "minus_infinity":
            return use("nothing_before_minus_infinity", U=self.high)
        weak = self.weak(depth)
        return weak and use("ends_in_order", weak)

    def weak(self, depth: int) -> Theorem | None:
        """low ≤ high, for real ends."""
        finite = self.low.args and self.high.args
        return self.ctx.prove(self.low.args[0] <= self.high.args[0], depth) if finite else None

    def strict(self, depth: int) -> Theorem | None:
        """before(low, high)"""
        return self.ctx.prove(before(self.low, self.high), depth)

    def continuous(self, f: Term, depth: int) -> Theorem | None:
        return continuous_at(self.inner, f, self.t, self.t, depth)

    def continuous_ends(self, f: Term, depth: int) -> list[Theorem] | None:
        ends = [end.args[0] for end in (self.low, self.high) if end.args]
        found = [smooth for end in ends if (smooth := continuous_at(self.ctx, f, self.t, end, depth))]
        return found if len(found) == 2 else None

    def limits(self, f: Term, depth: int) -> list[Theorem] | None:
        low = end_limit(self.ctx, lam(self.t, f), self.low, LOW, depth)
        high = low and end_limit(self.ctx, lam(self.t, f), self.high, HIGH, depth)
        return [low, high] if low and high else None

    def integrand(self, integral: Theorem) -> Term:
        return integral.statement.args[0](self.t)

    def same(self, integral: Theorem, equation: Theorem, depth: int) -> Theorem | None:
        """The integral of g, from that of f and g = f inside."""
        g = equation.statement.args[0]
        if g is self.integrand(integral):
            return integral
        order = self.ordered(depth)
        return order and use("integral_same", integral, order, self.throughout(equation), g=lam(self.t, g))
