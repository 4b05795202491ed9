"""Solving a comparison for one variable, without proof: by undoing operators, or as a linear or quadratic equation."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from symlt.terms.build import ONE, PI, ZERO, cos, exp, log, sin, sqrt
from symlt.terms.term import Term, make, num

MAX_DEPTH = 40


class Root(NamedTuple):
    """Where the two sides meet. Left minus right rises there if `slope` is positive."""

    value: Term
    slope: Term


def _add(a: Term, b: Term) -> Term:
    return num(a.value + b.value) if a.op == b.op == "num" else b if a is ZERO else a if b is ZERO else a + b


def _sub(a: Term, b: Term) -> Term:
    return num(a.value - b.value) if a.op == b.op == "num" else a if b is ZERO else -b if a is ZERO else a - b


def _mul(a: Term, b: Term) -> Term:
    if a.op == b.op == "num" or ZERO in (a, b):
        return num(a.value * b.value)
    return b if a is ONE else a if b is ONE else a * b


def _div(a: Term, b: Term) -> Term:
    return num(a.value / b.value) if a.op == b.op == "num" and b.value else a if b is ONE or a is ZERO else a / b


def _asin(y: Term) -> Term:
    return _mul(y, PI / 2) if y in (ZERO, ONE, -ONE) else make("atan", y / sqrt(1 - y**2))


def _acosh(y: Term) -> Term:
    return log(y + sqrt(y**2 - 1))


_INVERSES: dict[str, Callable[[Term], list[tuple[Term, Term]]]] = {
    "neg": lambda y: [(_sub(ZERO, y), -ONE)],
    "abs": lambda y: [(y, ONE), (_sub(ZERO, y), -ONE)],
    "sqrt": lambda y: [(_mul(y, y), ONE)],
    "exp": lambda y: [(ZERO if y is ONE else log(y), ONE)],
    "log": lambda y: [(ONE if y is ZERO else exp(y), ONE)],
    "sin": lambda y: [(_asin(y), ONE), (_sub(PI, _asin(y)), -ONE)],
    "cos": lambda y: [(_sub(PI / 2, _asin(y)), -ONE), (_sub(_asin(y), PI / 2), ONE)],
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
        return [(u, _sub(y, c), ONE)]
    if t.op == "sub":
        return [(u, _add(y, c), ONE) if left else (u, _sub(c, y), -ONE)]
    if t.op == "mul":
        return [(u, _div(y, c), c)]
    if t.op == "div":
        return [(u, _mul(y, c), c) if left else (u, _div(c, y), -c)]
    if not left:
        return [(u, log(y) / log(c), log(c))]
    root = y if y in (ZERO, ONE) else sqrt(y) if c is num(2) else y ** _div(ONE, c)
    return [(u, root, c), (u, -root, -c)] if c.op == "num" and (c.value / 2).q == 1 else [(u, root, c)]


Coefficients = list[Term]


def _product(p: Coefficients, q: Coefficients) -> Coefficients:
    if len(p) + len(q) > 4:
        raise LookupError
    result = [ZERO] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            result[i + j] = _add(result[i + j], _mul(a, b))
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
    return [(_add if t.op == "add" else _sub)(a, b) for a, b in pairs], q


def _by_formula(t: Term, x: Term) -> list[Root]:
    try:
        top, bottom = _fraction(t, x)
    except LookupError:
        return []
    c, b, a = [*top, ZERO, ZERO][:3]
    if a is ZERO:
        found = [] if b is ZERO else [Root(_div(_sub(ZERO, c), b), b)]
    else:
        gap = sqrt(_sub(_mul(b, b), _mul(num(4), _mul(a, c))))
        found = [Root(_sub(side * gap, b) / (2 * a), side) for side in (ONE, -ONE)]
    d, e, f = [*bottom, ZERO, ZERO][:3]
    return [Root(r, _mul(slope, _add(d, _mul(r, _add(e, _mul(r, f)))))) for r, slope in found]


def _roots(t: Term, y: Term, x: Term, slope: Term) -> Iterator[Root]:
    steps = [] if t is x else _undo(t, y, x)
    for u, value, sign in steps:
        yield from _roots(u, value, x, _mul(slope, sign))
    if t is x:
        yield Root(y, slope)
    elif not steps:
        yield from (Root(value, _mul(slope, sign)) for value, sign in _by_formula(_sub(t, y), x))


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
