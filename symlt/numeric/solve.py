"""Solving a comparison for one variable, without proof: by undoing operators, or as a linear or quadratic equation."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from symlt.numeric.arithmetic import minus, over, plus, times
from symlt.terms.build import ONE, PI, ZERO, cos, exp, log, sin, sqrt
from symlt.terms.term import Term, make, num

MAX_DEPTH = 40


class Root(NamedTuple):
    """Where the two sides meet. Left minus right rises there if `slope` is positive."""

    value: Term
    slope: Term


def _asin(y: Term) -> Term:
    return times(y, PI / 2) if y in (ZERO, ONE, -ONE) else make("atan", y / sqrt(1 - y**2))


def _acosh(y: Term) -> Term:
    return log(y + sqrt(y**2 - 1))


_INVERSES: dict[str, Callable[[Term], list[tuple[Term, Term]]]] = {
    "neg": lambda y: [(minus(ZERO, y), -ONE)],
    "abs": lambda y: [(y, ONE), (minus(ZERO, y), -ONE)],
    "sqrt": lambda y: [(times(y, y), ONE)],
    "exp": lambda y: [(ZERO if y is ONE else log(y), ONE)],
    "log": lambda y: [(ONE if y is ZERO else exp(y), ONE)],
    "sin": lambda y: [(_asin(y), ONE), (minus(PI, _asin(y)), -ONE)],
    "cos": lambda y: [(minus(PI / 2, _asin(y)), -ONE), (minus(_asin(y), PI / 2), ONE)],
    "tan": lambda y: [(make("atan", y), ONE)],
    "atan": lambda y: [(sin(y) / cos(y), ONE)],
    "sinh": lambda y: [(log(y + sqrt(y**2 + 1)), ONE)],
    "cosh": lambda y: [(_acosh(y), ONE), (-_acosh(y), -ONE)],
    "tanh": lambda y: [(log((1 + y) / (1 - y)) / 2, ONE)],
}


def _undo(t: Term, y: Term, x: Term) -> list[tuple[Term, Term, Term]]:
    """For `t == y`, where one argument holds x: that argument, its value, and the sign of the slope of t in it."""
    if t.op in _INVERSES:
        return [(t.args[0], value, slope) for value, slope in _INVERSES[t.op](y)]
    if t.op not in ("add", "sub", "mul", "div", "pow") or all(x in arg.free for arg in t.args):
        return []
    left = x in t.args[0].free
    u, c = t.args if left else reversed(t.args)
    if t.op == "add":
        return [(u, minus(y, c), ONE)]
    if t.op == "sub":
        return [(u, plus(y, c), ONE) if left else (u, minus(c, y), -ONE)]
    if t.op == "mul":
        return [(u, over(y, c), c)]
    if t.op == "div":
        return [(u, times(y, c), c) if left else (u, over(c, y), -c)]
    if not left:
        return [(u, log(y) / log(c), log(c))]
    root = y if y in (ZERO, ONE) else sqrt(y) if c is num(2) else y ** over(ONE, c)
    return [(u, root, c), (u, -root, -c)] if c.op == "num" and (c.value / 2).q == 1 else [(u, root, c)]


Coefficients = list[Term]


def _product(p: Coefficients, q: Coefficients) -> Coefficients:
    if len(p) + len(q) > 4:
        raise LookupError
    result = [ZERO] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            result[i + j] = plus(result[i + j], times(a, b))
    return result


@lru_cache(maxsize=1024)
def _fraction(t: Term, x: Term) -> tuple[Coefficients, Coefficients]:
    """`t` as a quotient of polynomials in x of degree at most two."""
    if t is x or x not in t.free:
        return [ZERO, ONE] if t is x else [t], [ONE]
    if t.op == "neg":
        return _fraction(ZERO - t.args[0], x)
    if t.op == "pow" and t.args[1] is num(2):
        return _fraction(t.args[0] * t.args[0], x)
    if t.op not in ("add", "sub", "mul", "div"):
        raise LookupError
    (p, q), (r, s) = (_fraction(arg, x) for arg in t.args)
    if t.op in ("mul", "div"):
        return (_product(p, r), _product(q, s)) if t.op == "mul" else (_product(p, s), _product(q, r))
    if q != s:
        p, r, q = _product(p, s), _product(r, q), _product(q, s)
    pairs = zip(p + [ZERO] * (len(r) - len(p)), r + [ZERO] * (len(p) - len(r)), strict=True)
    return [(plus if t.op == "add" else minus)(a, b) for a, b in pairs], q


def _by_formula(t: Term, x: Term) -> list[Root]:
    try:
        top, bottom = _fraction(t, x)
    except LookupError:
        return []
    c, b, a = [*top, ZERO, ZERO][:3]
    if a is ZERO:
        found = [] if b is ZERO else [Root(over(minus(ZERO, c), b), b)]
    else:
        gap = sqrt(minus(times(b, b), times(num(4), times(a, c))))
        found = [Root(minus(side * gap, b) / (2 * a), side) for side in (ONE, -ONE)]
    d, e, f = [*bottom, ZERO, ZERO][:3]
    return [Root(r, times(slope, plus(d, times(r, plus(e, times(r, f)))))) for r, slope in found]


def _roots(t: Term, y: Term, x: Term, slope: Term) -> Iterator[Root]:
    steps = [] if t is x else _undo(t, y, x)
    for u, value, sign in steps:
        yield from _roots(u, value, x, times(slope, sign))
    if t is x:
        yield Root(y, slope)
    elif not steps:
        yield from (Root(value, times(slope, sign)) for value, sign in _by_formula(minus(t, y), x))


@lru_cache(maxsize=4096)
def roots(left: Term, right: Term, x: Term) -> tuple[Root, ...]:
    """Values of x at which `left == right`. Some may be missing, undefined or spurious."""
    if max(left.depth, right.depth) > MAX_DEPTH:
        return ()
    if x not in right.free:
        return tuple(_roots(left, right, x, ONE))[:4]
    if x not in left.free:
        return tuple(_roots(right, left, x, -ONE))[:4]
    return tuple(_by_formula(left - right, x))
