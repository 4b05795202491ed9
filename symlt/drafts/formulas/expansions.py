"""An expansion with a remainder, such as eˣ = 1 + x + O(x²), as a claim about a limit.

Its letter tends to 0 or to ∞, whichever makes the remainder smaller than each term that is written.
"""

import re

from flint import fmpq

from symlt.drafts.formulas.nodes import Row, show, symbols
from symlt.drafts.formulas.reader import NECESSARY, Reader
from symlt.terms import build
from symlt.terms.term import Term, num, substitute, subterms

_ORDERS = ("O", "o", "cal_O")
_LARGE, _SMALL = re.compile("[nmkdNMKT]"), re.compile("epsilon|delta|eta|h")


def has_remainder(row: Row) -> bool:
    is_last = len(row) > 3 and row[-3].sign in ("+", "-") and row[-2].text in _ORDERS and row[-1].text == "()"
    return is_last and row[-2].plain and row[-1].plain


def _split(reader: Reader, side: Row) -> tuple[Row, Row]:
    """The terms, and the remainder after them."""
    is_own = not has_remainder(side) or side[-2].text in reader.scope.definitions
    return (side, ()) if is_own else (side[:-3], side[-2:])


def _degree(t: Term, x: Term) -> fmpq | None:
    """Of a constant times a power of x."""
    if x not in t.free or t is x:
        return fmpq(t is x)
    parts = [_degree(arg, x) for arg in t.args] if t.op in ("neg", "abs", "sqrt", "mul", "div", "pow") else [None]
    if (first := parts[0]) is None or (last := parts[-1]) is None:
        return None
    if t.op == "pow":
        power = _constant(t.args[1])
        return None if power is None else first * power
    return {"mul": first + last, "div": first - last, "sqrt": first / 2}.get(t.op, first)


def _constant(t: Term) -> fmpq | None:
    if t.op == "num":
        return t.value
    parts = [value for arg in t.args if t.op in ("neg", "div") and (value := _constant(arg))]
    return None if not parts or len(parts) < len(t.args) else -parts[0] if t.op == "neg" else parts[0] / parts[1]


def _terms(t: Term) -> list[Term]:
    return [part for arg in t.args for part in _terms(arg)] if t.op in ("add", "sub") else [t]


def _is_fraction(t: Term) -> bool:
    return (value := _constant(t)) is not None and value.q > 1


def _needs_sign(t: Term, x: Term) -> bool:
    """Whether it is defined for positive x alone."""
    roots = (s for s in subterms(t) if s.op in ("sqrt", "log") or (s.op == "pow" and _is_fraction(s.args[1])))
    return any(s.args[0] is x for s in roots)


def read(reader: Reader, left: Row, right: Row) -> Term | None:
    """None unless it is clear what tends where."""
    (whole, again), (written, remainder) = _split(reader, left), _split(reader, right)
    letters = symbols(remainder[-1].inside) if remainder else frozenset()
    if len(letters) != 1 or (again and show(again) != show(remainder)) or letters & reader.scope.definitions.keys():
        return None
    (name,) = letters
    is_count = reader.has("integer", name) or (bool(_LARGE.fullmatch(name)) and not reader.has("real", name))
    with reader.binding(name, integer=is_count) as x:
        value, terms, gauge = map(reader.number, (whole, written, remainder[-1].inside))
    order, degrees, is_big = _degree(gauge, x), {_degree(t, x) for t in _terms(terms)}, remainder[0].text != "o"
    others = sorted(degree for degree in degrees if degree is not None and degree != order)
    if order is None or not others or others[0] < order < others[-1] or (is_big and order in degrees):
        return None
    is_small = others[0] < order
    if (is_count if is_small else _SMALL.fullmatch(name)) or reader.has("large" if is_small else "small", name):
        return None
    is_weak = reader.choose(NECESSARY)
    if is_weak and len(degrees) == 1:
        reader.inexact = "one term does not show where its letter tends"
    if is_weak and is_big:
        gauge = x ** num(max(order - 1, others[-1]) if is_small else min(order + 1, others[0]))
    ratio = (value - terms) / gauge
    if is_small and (is_weak or _needs_sign(ratio, x)):
        ratio = substitute(ratio, {x: build.absolute(x)})
    limit = build.limit(ratio, x, build.ZERO if is_small else build.INFINITY)
    return build.eq(limit, limit if is_big and not is_weak else 0) if x in value.free else None
