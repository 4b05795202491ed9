"""Terms as claim text, which `parser.parse` reads back."""

import re
from collections.abc import Mapping
from contextlib import suppress

from flint import fmpq

from symlt.errors import SymltError
from symlt.terms import build, random
from symlt.terms.notation import Notation, Shown, at_least, sizes_of
from symlt.terms.parser import NAME, RESERVED, parse
from symlt.terms.sorts import FUNCTION, MATRIX, PROP, REAL
from symlt.terms.term import Term, fresh, spine, var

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
_LONG = 60  # digits


def text(t: Term, scope: Mapping[str, Term] | None = None) -> str:
    """Given the `scope` in which it will be read, the text stands there for this very term.

    Without one it may, say, bind a name that is declared otherwise, or show the quotient of 1 and 2 as the number 1/2.
    """
    shown = _Printer(scope or {}).text(t)
    with suppress(SymltError):
        if scope is None or parse(shown, scope) is t:
            return shown
    return _Literal(scope or {}).text(t)


def numeral(value: fmpq) -> str:
    """A short fraction, or else a decimal where one is exact."""
    places = next((n for n in range(1, _LONG) if 10**n % int(value.q) == 0), 0) if value.q > 16 else 0
    if not places or (value.p == 1 and value.q % 5):
        return str(value)
    digits = str(abs(value * 10**places)).rjust(places + 1, "0")
    return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:]}"


def opened(function: Term, *avoid: Term) -> tuple[Term, Term]:
    """A fresh variable, and the function's value at it."""
    # Equal functions are one term, so the name may be one that the search made up.
    plain = NAME.match(function.name) if function.op == "lam" else None
    variable = fresh(plain[0] if plain and plain[0] not in RESERVED else "x", function, *avoid, sort=function.sort[0])
    return variable, function(variable)


def expected(t: Term) -> Term | None:
    """The X of E[X], or the event A of P(A)."""
    if t.op != "expect" or t.args[0] is not build.OMEGA or build.OUTCOME in t.free:
        return None
    body = t.args[1](build.OUTCOME)
    return body.args[0] if body.op == "ite" and body.args[1:] == (build.ONE, build.ZERO) else body


def _number(value: fmpq) -> Shown:
    shown = numeral(value)
    if len(shown) > _LONG and (parts := re.fullmatch(r"(-?[0-9]*[1-9])(0*)(?:/1(0+))?", shown)):
        shown = min(shown, f"{parts[1]}e{len(parts[2]) - len(parts[3] or '')}", key=len)
    return shown, 8 if "/" in shown else 9 if value < 0 else _ATOM


class _Printer:
    def __init__(self, scope: Mapping[str, Term]) -> None:
        self.scope = scope
        self.shapeless: frozenset[Term] = frozenset()  # bound sequences, which are not vectors

    def text(self, t: Term) -> str:
        return self.show(t)[0]

    def _at(self, t: Term, least: int) -> str:
        return at_least(self.show(t), least)

    def _listed(self, *terms: Term) -> str:
        return ", ".join(self.text(t.args[0] if t.op == "finite" else t) for t in terms)

    def in_arrays(self, t: Term) -> Shown | None:
        return Notation(self.show).of(t) if self.shapeless.isdisjoint(t.free) else None

    def show(self, t: Term) -> Shown:
        if t.op in ("sum", "sqrt", "forall", "invertible", "and") and (shown := self.in_arrays(t)):
            return shown
        if t.op == "num":
            return _number(t.value)
        if (inner := build.negated(t)) is not None:
            if inner.op == "eq":
                return f"{self._at(inner.args[0], 7)} != {self._at(inner.args[1], 7)}", 6
            return f"not {self._at(inner, 5)}", 5
        if t.op in _INFIX:
            sign, precedence, left, right = _INFIX[t.op]
            return self._at(t.args[0], left) + sign + self._at(t.args[1], right), precedence
        if t.op == "neg":
            return f"-{self._at(t.args[0], 10)}", 9
        return self._atom(t), _ATOM

    def _arity(self, head: Term) -> int | None:
        """How many arguments a declared name takes, if that is known. An array with one entry takes no index."""
        meaning = self.scope.get(head.name)
        sort, count = meaning.sort if meaning and head in meaning.free else None, 0
        while isinstance(sort, tuple):
            sort, count = sort[1], count + 1
        return count if sort == REAL else None

    def call(self, t: Term) -> str:
        return f"{_CALLS.get(t.op, t.op)}({', '.join(map(self.text, t.args))})"

    def _atom(self, t: Term) -> str:
        if t.op == "var":
            return "Outcome" if t is build.OUTCOME else t.name
        if t.op == "bound":
            return f"#{t.loose - 1}"
        if t is build.E and "E" not in self.scope:
            return "E"
        if t.op in _NAMES:
            return _NAMES[t.op]
        if t.op == "app":
            t, args = spine(t)
            args = [arg for arg in args if arg is not build.OUTCOME]
            args = args[: self._arity(t)]
            shown = [((arg.op == "lam" and self.in_arrays(arg)) or self.show(arg))[0] for arg in args]
            return f"{self.text(t)}({', '.join(shown)})" if shown else self.text(t)
        if (mean := expected(t)) is not None:
            return f"P({self.text(mean)})" if mean.sort == PROP else f"E[{self.text(mean)}]"
        if spelt := random.spelling(t):
            shown = [self.text(arg) if isinstance(arg, Term) else f"({self._listed(*arg)})" for arg in spelt[1]]
            return f"{spelt[0]}({', '.join(shown)})"
        if t.op == "ite" and t.args[1:] == (build.ONE, build.ZERO) and build.OUTCOME in t.free:
            return f"Indicator({self.text(t.args[0])})"
        if t.op == "ite" and t.args[0] is not build.TRUE:
            return f"Piecewise(({self._listed(t.args[1], t.args[0])}), ({self.text(t.args[2])}, True))"
        if t.op in (*_RANGED, "lam", "forall", "exists", "limit"):
            return self._binder(t)
        if t.op == "derivative" and t.args[1].op == "var" and t.args[1] not in t.args[0].free:
            return f"Derivative({self._listed(t.args[0](t.args[1]), t.args[1])})"
        return self.call(t)

    def opened(self, t: Term) -> tuple[Term, Term]:
        return opened(t if t.op == "lam" else t.args[0], t)

    def _binder(self, t: Term) -> str:
        variable, body = self.opened(t)
        if t.op == "limit":
            return f"Limit({self._listed(body, variable, t.args[1])})"
        if t.op == "series":
            return f"Sum({self.text(body)}, ({self._listed(variable, t.args[1])}, oo))"
        if t.op in _RANGED:
            return f"{t.op.title()}({self.text(body)}, ({self._listed(variable, *t.args[1:])}))"
        name = {"lam": "Lambda", "forall": "ForAll", "exists": "Exists"}[t.op]
        if variable.sort in (FUNCTION, MATRIX):
            return f"{name}({self._with_kind(variable, body, may_be_array=t.op != 'lam')})"
        if ranged := random.quantified_range(t, variable):
            return f"{name}({self.text(ranged[2])}, ({self._listed(variable, *ranged[:2])}))"
        return f"{name}({self._listed(variable, body)})"

    def _with_kind(self, variable: Term, body: Term, may_be_array: bool) -> str:
        inner, is_flat = (
            type(self)({name: t for name, t in self.scope.items() if name != variable.name}),
            variable.sort == FUNCTION,
        )
        if sizes := may_be_array and sizes_of(variable, body):
            kind, inner.shapeless = f"{'vector' if is_flat else 'matrix'}({self._listed(*sizes)})", self.shapeless
        else:
            kind, inner.shapeless = "sequence" if is_flat else "double sequence", self.shapeless | {variable}
        return f"{variable.name}: {kind}, {inner.text(body)}"


class _Literal(_Printer):
    """Less readable: it writes no arrays, binds no declared name, and leaves the parser nothing to work out."""

    def in_arrays(self, t: Term) -> None:
        return None

    def opened(self, t: Term) -> tuple[Term, Term]:
        function = t if t.op == "lam" else t.args[0]
        if function.name == build.OUTCOME.name and function.sort[0] == REAL and build.OUTCOME not in t.free:
            return build.OUTCOME, function(build.OUTCOME)
        return opened(function, t, *map(var, (*self.scope, "I", "T")))

    def show(self, t: Term) -> Shown:
        is_worked_out = t.op in ("neg", "div") and all(arg.op == "num" for arg in t.args)
        if is_worked_out or (t.op == "pow" and t.args[0].op == "sqrt"):
            return self.call(t), _ATOM
        if t.op == "mutually_independent" and (spelt := random.spelling(t)) and not random.listed(t):
            index, member = opened(t.args[1], t, *map(var, self.scope))
            return f"{spelt[0]}({self.text(member(build.OUTCOME))}, ({self._listed(index, *t.args[2:])}))", _ATOM
        return super().show(t)
