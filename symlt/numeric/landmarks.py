"""Equations at which a claim is likely to fail: where a part of it is undefined, changes case, or is at an extreme."""

from collections.abc import Iterator
from itertools import islice

from symlt.terms.build import ONE, ZERO, cos, eq
from symlt.terms.term import Term, num, subterms

MAX_LANDMARKS = 14


def landmarks(goal: Term) -> list[tuple[Term, ...]]:
    """Each equation alone; and that all the squares and absolute values vanish at once."""
    single: list[tuple[Term, ...]] = [
        (equation,) for equation in islice(dict.fromkeys(_equations(goal)), MAX_LANDMARKS)
    ]
    squares = tuple(eq(t.args[0], ZERO) for t in subterms(goal) if _is_square(t))
    return [*single, squares] if 1 < len(squares) <= MAX_LANDMARKS else single


def _equations(goal: Term) -> Iterator[Term]:
    parts = [t for t in subterms(goal) if t.free and not t.loose]
    for t in parts:
        if t.op in ("div", "log", "sqrt", "abs", "gamma"):
            yield from (eq(factor, ZERO) for factor in _factors(t.args[-1]))
        elif t.op in ("le", "lt", "eq", "min", "max"):
            yield eq(*t.args)
        elif t.op == "tan":
            yield eq(cos(t.args[0]), ZERO)
    for t in parts:
        if t.op == "pow" and t.args[0].free and t.args[0].args:
            yield eq(t.args[0], ZERO)
        elif t.op in ("sin", "cos"):
            yield from (eq(t, value) for value in (ONE, num(-1), ZERO))


def _is_square(t: Term) -> bool:
    even = t.op == "pow" and t.args[1].op == "num" and (t.args[1].value / 2).q == 1
    return bool(t.free) and not t.loose and (even or t.op == "abs")


def _factors(t: Term) -> list[Term]:
    if t.op in ("mul", "div", "neg", "abs", "sqrt", "pow"):
        return [factor for arg in (t.args if t.op == "mul" else t.args[:1]) for factor in _factors(arg)]
    return [t] if t.free else []
