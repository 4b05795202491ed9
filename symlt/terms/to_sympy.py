"""Terms as SymPy objects. Nothing is evaluated, so `x/x` keeps its domain, and `from_sympy` reads every one back."""

from typing import Any

import sympy

from symlt.terms import build
from symlt.terms.sorts import FUNCTION, PROP, REAL
from symlt.terms.sympy_nodes import RandomVariable, generic, node, ranged, raw, sorted_symbol
from symlt.terms.term import Term, spine, var
from symlt.terms.text import expected, opened

_RANGED = {"sum": sympy.Sum, "series": sympy.Sum, "product": sympy.Product, "integral": sympy.Integral}


def to_sympy(t: Term) -> Any:
    done: dict[Term, Any] = {}

    def walk(t: Term) -> Any:
        if t not in done:
            done[t] = _convert(t, walk)
        return done[t]

    return walk(t)


def _kind(variable: Term) -> dict[str, bool]:
    return {"integer" if variable.integer else "real": True}


def _convert(t: Term, walk: Any) -> Any:
    if t.op == "num":
        return sympy.Rational(int(t.value.p), int(t.value.q))
    if t.op == "var":
        return (sympy.Symbol if t.sort == REAL else sorted_symbol(t.sort))(t.name, **_kind(t))
    if t is build.E:
        return sympy.E
    if t.op == "finite":
        return walk(t.args[0])
    if t.op == "lam":
        variable, body = opened(t)
        return raw(sympy.Lambda, sympy.Tuple(walk(variable)), walk(body))
    if t.op == "app":
        return _application(t, walk)
    if (inner := build.negated(t)) is not None:
        return node("ne", *map(walk, inner.args)) if inner.op == "eq" else node("not", walk(inner))
    if (mean := expected(t)) is not None:
        return generic("P" if mean.sort == PROP else "E", walk(mean))
    if t.args and t.args[0].op == "lam" and (native := _binder(t, walk)) is not None:
        return native
    return node(t.op, *map(walk, t.args))


def _application(t: Term, walk: Any) -> Any:
    head, args = spine(t)
    if head.op != "var" or any(part.sort != REAL for part in (t, *args)):
        return generic("app", *map(walk, t.args), relation=t.sort == PROP)
    if head.sort == FUNCTION and args[0] is build.OUTCOME:
        return RandomVariable(head.name, **_kind(head))
    return sympy.Function(head.name, **_kind(head))(*map(walk, args))


def _binder(t: Term, walk: Any) -> Any:
    function, *rest = t.args
    if t.op == "derivative" and rest[0].op == "var" and rest[0] not in function.free:
        return raw(sympy.Derivative, walk(function(rest[0])), sympy.Tuple(walk(rest[0]), 1))
    if t.op == "limit":
        variable, body = opened(function, t)
        return raw(sympy.Limit, walk(body), walk(variable), walk(rest[0]), sympy.Symbol("+-"))
    if t.op in _RANGED:
        index = var(opened(function, t)[0].name, integer=t.op != "integral")
        ends = [*map(walk, rest), sympy.oo][:2]
        return ranged(_RANGED[t.op], walk(function(index)), walk(index), *ends)
    return None
