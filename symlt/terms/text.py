"""Terms as claim text, which `parser.parse` reads back."""

import re

from flint import fmpq

from symlt.terms import build, random
from symlt.terms.sorts import PROP
from symlt.terms.term import Term, fresh

# operator: (sign, precedence, the least precedence on its left, and on its right)
_INFIX = {
    "implies": (" -> ", 2, 3, 2), "or": (" or ", 3, 4, 3), "and": (" and ", 4, 5, 4),
    "le": (" <= ", 6, 7, 7), "lt": (" < ", 6, 7, 7), "eq": (" == ", 6, 7, 7),
    "add": (" + ", 7, 7, 8), "sub": (" - ", 7, 7, 8), "mul": ("*", 8, 8, 10), "div": ("/", 8, 8, 10),
    "pow": ("**", 10, 11, 11),
}  # fmt: skip
_NAMES = {"pi": "pi", "true": "True", "false": "False", "infinity": "oo", "minus_infinity": "-oo"}
_CALLS = {"abs": "Abs", "min": "Min", "max": "Max"}
_RANGED = ("sum", "product", "maximum", "minimum", "integral", "series")
_ATOM = 11


def text(t: Term) -> str:
    return _at(t, 0)


def numeral(value: fmpq) -> str:
    """A short fraction, or else a decimal where one is exact."""
    places = next((n for n in range(1, 60) if 10**n % int(value.q) == 0), 0) if value.q > 16 else 0
    if not places or (value.p == 1 and value.q % 5):
        return str(value)
    digits = str(abs(value * 10**places)).rjust(places + 1, "0")
    return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:]}"


def opened(function: Term, *avoid: Term) -> tuple[Term, Term]:
    """A fresh variable, and the function's value at it."""
    # Equal functions are one term, so the name may be one that the search made up.
    plain = re.match(r"(?!(pi|π|E|oo)\b)[^\W\d]\w*'*", function.name) if function.op == "lam" else None
    variable = fresh(plain[0] if plain else "x", function, *avoid, sort=function.sort[0])
    return variable, function(variable)


def spine(t: Term) -> tuple[Term, list[Term]]:
    """The f and [a, b] of f(a, b)."""
    args: list[Term] = []
    while t.op == "app":
        t, args = t.args[0], [t.args[1], *args]
    return t, args


def expected(t: Term) -> Term | None:
    """The X of E[X], or the event A of P(A)."""
    if t.op != "expect" or t.args[0] is not build.OMEGA or build.OUTCOME in t.free:
        return None
    body = t.args[1](build.OUTCOME)
    return body.args[0] if body.op == "ite" and body.args[1:] == (build.ONE, build.ZERO) else body


def _at(t: Term, least: int) -> str:
    shown, precedence = show(t)
    return shown if precedence >= least else f"({shown})"


def show(t: Term) -> tuple[str, int]:
    """The text, and its precedence."""
    if t.op in ("sum", "sqrt", "forall", "invertible") and any(isinstance(v.sort, tuple) for v in t.free):
        from symlt.terms.notation import notation

        if in_arrays := notation(t):
            return in_arrays
    if t.op == "num":
        shown = numeral(t.value)
        return shown, 8 if "/" in shown else 9 if t.value < 0 else _ATOM
    if (inner := build.negated(t)) is not None:
        if inner.op == "eq":
            return f"{_at(inner.args[0], 7)} != {_at(inner.args[1], 7)}", 6
        return f"not {_at(inner, 5)}", 5
    if t.op in _INFIX:
        sign, precedence, left, right = _INFIX[t.op]
        return _at(t.args[0], left) + sign + _at(t.args[1], right), precedence
    if t.op == "neg":
        return f"-{_at(t.args[0], 10)}", 9
    return _atom(t), _ATOM


def _end(t: Term) -> str:
    return text(t.args[0] if t.op == "finite" else t)


def _atom(t: Term) -> str:
    if t.op == "var":
        return "Outcome" if t is build.OUTCOME else t.name
    if t.op == "bound":
        return f"#{t.loose - 1}"
    if t is build.E:
        return "E"
    if t.op in _NAMES:
        return _NAMES[t.op]
    if t.op == "app":
        t, args = spine(t)
        shown = [text(arg) for arg in args if arg is not build.OUTCOME]
        return f"{text(t)}({', '.join(shown)})" if shown else text(t)
    if (mean := expected(t)) is not None:
        return f"P({text(mean)})" if mean.sort == PROP else f"E[{text(mean)}]"
    if spelt := random.spelling(t):
        shown = [text(arg) if isinstance(arg, Term) else f"({', '.join(map(text, arg))})" for arg in spelt[1]]
        return f"{spelt[0]}({', '.join(shown)})"
    if t.op == "ite" and t.args[1:] == (build.ONE, build.ZERO) and build.OUTCOME in t.free:
        return f"Indicator({text(t.args[0])})"
    if t.op == "ite" and t.args[0] is not build.TRUE:
        return f"Piecewise(({text(t.args[1])}, {text(t.args[0])}), ({text(t.args[2])}, True))"
    if t.op in (*_RANGED, "lam", "forall", "exists", "limit"):
        return _binder(t)
    if t.op == "derivative" and t.args[1].op == "var" and t.args[1] not in t.args[0].free:
        return f"Derivative({text(t.args[0](t.args[1]))}, {text(t.args[1])})"
    return f"{_CALLS.get(t.op, t.op)}({', '.join(map(text, t.args))})"


def _binder(t: Term) -> str:
    variable, body = map(text, opened(t if t.op == "lam" else t.args[0], t))
    if t.op == "limit":
        return f"Limit({body}, {variable}, {_end(t.args[1])})"
    if t.op == "series":
        return f"Sum({body}, ({variable}, {text(t.args[1])}, oo))"
    if t.op in _RANGED:
        return f"{t.op.title()}({body}, ({variable}, {_end(t.args[1])}, {_end(t.args[2])}))"
    return f"{ {'lam': 'Lambda', 'forall': 'ForAll', 'exists': 'Exists'}[t.op] }({variable}, {body})"
