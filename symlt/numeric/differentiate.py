"""Derivatives by the rules of calculus, without proof. The result is undefined wherever the rules do not apply."""

from collections.abc import Callable
from functools import lru_cache

from symlt.numeric.arithmetic import plus, times
from symlt.terms.build import ONE, PI, ZERO, absolute, cos, exp, log, sin, sqrt
from symlt.terms.term import Term, fresh, lam, make, num, substitute

MAX_DEPTH = 60

_SLOPES: dict[str, Callable[[Term], Term]] = {
    "neg": lambda u: -ONE,
    "abs": lambda u: u / absolute(u),
    "sqrt": lambda u: 1 / (2 * sqrt(u)),
    "exp": exp,
    "log": lambda u: 1 / u,
    "sin": cos,
    "cos": lambda u: -sin(u),
    "tan": lambda u: 1 / cos(u) ** 2,
    "atan": lambda u: 1 / (1 + u**2),
    "sinh": lambda u: make("cosh", u),
    "cosh": lambda u: make("sinh", u),
    "tanh": lambda u: 1 / make("cosh", u) ** 2,
    "erf": lambda u: 2 / sqrt(PI) * exp(-(u**2)),
    "erfc": lambda u: -2 / sqrt(PI) * exp(-(u**2)),
}


def _partials(t: Term) -> list[Term]:
    """The derivative in each argument."""
    if t.op in _SLOPES:
        return [_SLOPES[t.op](t.args[0])]
    if t.op not in ("add", "sub", "mul", "div", "pow"):
        raise LookupError
    a, b = t.args
    if t.op == "pow":
        return [b * a ** (num(b.value - 1) if b.op == "num" else b - 1), t * log(a)]
    return {"add": [ONE, ONE], "sub": [ONE, -ONE], "mul": [b, a], "div": [1 / b, -t / b]}[t.op]


@lru_cache(maxsize=256)
def differentiate(t: Term, x: Term) -> Term | None:
    """The derivative of `t` in `x`, if the rules reach all of it."""
    done = {x: ONE}

    def slope(t: Term) -> Term:
        if x not in t.free:
            return ZERO
        if t.depth > MAX_DEPTH:
            raise LookupError
        if t not in done:
            done[t] = binder(t) if t.op in ("derivative", "sum") else chain(t)
        return done[t]

    def chain(t: Term) -> Term:
        total = ZERO
        for partial, arg in zip(_partials(t), t.args, strict=True):
            total = plus(total, times(partial, slope(arg)))
        return total

    def binder(t: Term) -> Term:
        y = fresh("·", t, x)
        if t.op == "sum" and not any(x in end.free for end in t.args[1:]):
            return make("sum", lam(y, slope(t.args[0](y))), *t.args[1:])
        inner = differentiate(t.args[0](y), y) if t.op == "derivative" else None
        if inner is None:
            raise LookupError
        return slope(substitute(inner, {y: t.args[1]}))

    try:
        return slope(t)
    except LookupError:
        return None
