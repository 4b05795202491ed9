"""SymPy objects as terms: taken as SymPy has already evaluated them, with their symbols' assumptions as hypotheses."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any

import sympy
from flint import fmpq
from sympy.core.function import AppliedUndef

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.calls import CALLS, call
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION, POINT, REAL, SIGNATURE, Sort
from symlt.terms.sympy_nodes import CLASSES, CONSTANTS, Generic, RandomVariable
from symlt.terms.term import Term, fresh, lam, make, num, substitute, var

_CONSTANTS = {value: make(op) for op, value in CONSTANTS.items()} | {sympy.E: build.E}
_CALLS = {cls: op for op, cls in CLASSES.items()}
_CALLS |= {getattr(sympy, name): name for name in ("Eq", "Ne", "And", "Or", "Not", "Equivalent")}
# What an assumption on a symbol says, strongest first.
_PROPERTIES: dict[str, Callable[[Term], Term]] = {
    "zero": lambda x: build.eq(x, 0),
    "positive": lambda x: x > 0,
    "negative": lambda x: x < 0,
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: build.ne(x, 0),
    "even": lambda x: build.integer(x / 2),
    "odd": lambda x: build.integer((x + 1) / 2),
    "noninteger": lambda x: build.negation(build.integer(x)),
}


def _properties(obj: Any, value: Term) -> list[Term]:
    """What is assumed of a symbol, or of a function's value. To drop an assumption would allow a false alarm."""
    model, found = {"integer" if obj.is_integer else "real": True}, []
    for name, meaning in _PROPERTIES.items():
        if getattr(obj, f"is_{name}") and not getattr(sympy.Symbol("x", **model), f"is_{name}"):
            model[name] = True
            found.append(meaning(value))
    stated = obj.func._kwargs if isinstance(obj, AppliedUndef) else obj.assumptions0
    known = sympy.Symbol("x", **model).assumptions0
    lost = [name for name in sorted(stated) if stated[name] is not None and known.get(name) != stated[name]]
    if lost or (obj.is_complex and not obj.is_real):
        raise SymltError(f"the assumptions of the symbol {obj} cannot be expressed: variables are real or integer")
    return found


def _name(symbol: Any) -> str:
    return f"_{symbol.name}" if isinstance(symbol, sympy.Dummy) else str(symbol.name)


def _variable(symbol: Any) -> Term:
    if isinstance(symbol, RandomVariable):
        return var(symbol.name, FUNCTION, bool(symbol.is_integer))(build.OUTCOME)
    return var(_name(symbol), getattr(symbol, "sort", REAL), bool(symbol.is_integer))


def _free(*objects: Any) -> list[Any]:
    """The free symbols that are variables, by name."""
    found: dict[str, Any] = {}
    for obj in objects:
        labels = {base.label for base in obj.atoms(sympy.IndexedBase)}
        for symbol in obj.free_symbols - labels:
            if isinstance(symbol, sympy.Symbol) and found.setdefault(_name(symbol), symbol) != symbol:
                raise SymltError(f"two different symbols are named {symbol.name}")
    return [found[name] for name in sorted(found)]


def symbol_meanings(objects: Iterable[Any]) -> dict[str, Term]:
    """Between formulas, as in text, one name is one variable: an integer, if any of its symbols is."""
    symbols = sorted((symbol for obj in objects for symbol in _free(obj)), key=lambda symbol: bool(symbol.is_integer))
    return {_name(symbol): _variable(symbol) for symbol in symbols}


class _Reader:
    def __init__(self, meanings: Mapping[str, Term]) -> None:
        self.meanings = meanings
        self.carried: list[Term] = []
        self.done: dict[Any, Term] = {}

    def read(self, obj: Any) -> Term:
        if obj not in self.done:
            self.done[obj] = self.convert(obj)
        return self.done[obj]

    def convert(self, obj: Any) -> Term:
        if isinstance(obj, AppliedUndef):  # its class has whatever name the user gave it
            return self.applied(obj.func.__name__, obj.args, obj)
        for cls in type(obj).__mro__:
            if method := getattr(self, f"read_{cls.__name__.lower()}", None):
                found: Term = method(obj)
                return found
            if cls in _CALLS:
                return call(_CALLS[cls], [self.read(arg) for arg in obj.args])
        if obj in _CONSTANTS:
            return _CONSTANTS[obj]
        if isinstance(obj, sympy.Function) and type(obj).__name__ in CALLS:
            return call(type(obj).__name__, [self.read(arg) for arg in obj.args])
        raise SymltError(f"SymPy's {type(obj).__name__} is not supported, in {str(obj)[:60]}")

    def read_rational(self, obj: Any) -> Term:
        return num(fmpq(int(obj.p), int(obj.q)))

    def read_float(self, obj: Any) -> Term:
        return parse(repr(float(obj)) if obj._prec == 53 and sympy.Float(float(obj)) == obj else str(obj))

    def read_symbol(self, obj: Any) -> Term:
        declared = self.meanings.get(_name(obj))
        if declared is None or (obj.is_integer and declared is var(_name(obj))):
            return _variable(obj)
        return declared

    def read_add(self, obj: Any) -> Term:
        result, *rest = map(self.read, obj.args)
        for part, source in zip(rest, obj.args[1:], strict=True):
            minus = _negative(source)
            result = result + part if minus is None else result - self.read(minus)
        return result

    def read_mul(self, obj: Any) -> Term:
        if (minus := _negative(obj)) is not None:
            return -self.read(minus)
        result = self.read(obj.args[0])
        for factor in obj.args[1:]:
            divisor = factor.is_Pow and factor.exp == -1
            result = result / self.read(factor.base) if divisor else result * self.read(factor)
        return result

    def read_pow(self, obj: Any) -> Term:
        base = self.read(obj.base)
        if obj.exp == sympy.S.Half:
            return build.sqrt(base)
        return 1 / base if obj.exp == -1 else base ** self.read(obj.exp)

    def read_greaterthan(self, obj: Any) -> Term:
        return self.read(obj.lhs) >= self.read(obj.rhs)

    def read_strictgreaterthan(self, obj: Any) -> Term:
        return self.read(obj.lhs) > self.read(obj.rhs)

    def read_piecewise(self, obj: Any) -> Term:
        return call("Piecewise", [tuple(map(self.read, case.args)) for case in obj.args])

    def bound(self, symbol: Any, body: Any) -> Term:
        if not isinstance(symbol, sympy.Symbol):
            raise SymltError(f"only a variable can be bound, not {symbol}")
        _free(symbol, body)
        return self.read(symbol)

    def read_lambda(self, obj: Any) -> Term:
        result = self.read(obj.expr)
        for symbol in reversed(obj.variables):
            result = lam(self.bound(symbol, obj.expr), result)
        return result

    def read_exprwithlimits(self, obj: Any) -> Term:
        ranges = [(self.bound(symbol, obj.function), *map(self.read, ends)) for symbol, *ends in obj.limits]
        return call(type(obj).__name__, [self.read(obj.function), *ranges])

    def read_derivative(self, obj: Any) -> Term:
        steps = [(self.bound(symbol, obj.expr), self.read(order)) for symbol, order in obj.variable_count]
        if any(order.op != "num" for _, order in steps):
            raise SymltError("the order of a derivative must be a number")
        return call("Derivative", [self.read(obj.expr), *steps])

    def read_subs(self, obj: Any) -> Term:
        values = {self.bound(v, obj.expr): self.read(at) for v, at in zip(obj.variables, obj.point, strict=True)}
        return substitute(self.read(obj.expr), values)

    def read_limit(self, obj: Any) -> Term:
        x, body, to = self.bound(obj.args[1], obj.args[0]), self.read(obj.args[0]), self.read(obj.args[2])
        if to.sort == POINT or str(obj.args[3]) == "+-":
            return call("Limit", [body, x, to])
        h = fresh("h", body, to)  # from one side: the limit at a of f is that of f(a ± |h|) at 0
        beside = to + build.absolute(h) if str(obj.args[3]) == "+" else to - build.absolute(h)
        return call("Limit", [substitute(body, {x: beside}), h, build.ZERO])

    def applied(self, name: str, args: Iterable[Any], described: Any) -> Term:
        values = [self.read(arg) for arg in args]
        sort: Sort = REAL
        for _ in values:
            sort = (REAL, sort)
        function = self.meanings.get(name) or var(name, sort, bool(described.is_integer))
        places = [var(f"i{number}·") for number in range(len(values))]
        for p in _properties(described, function(*places)):
            self.carried.append(reduce(lambda body, i: build.forall(i, body), reversed(places), p))
        return function(*values)

    def read_indexed(self, obj: Any) -> Term:
        return self.applied(obj.base.name, obj.indices, sympy.Symbol(obj.base.name, **obj.base.assumptions0))

    def read_generic(self, obj: Generic) -> Term:
        op, args = str(obj.args[0]), [self.read(arg) for arg in obj.args[1:]]
        if op in ("forall", "exists"):
            (symbol,), body = obj.args[1].variables, self.read(obj.args[1].expr)
            x = self.read(symbol)
            for guard in reversed(_properties(symbol, x) if x.sort == REAL else []):
                body = make("implies" if op == "forall" else "and", guard, body)
            return build.forall(x, body) if op == "forall" else build.exists(x, body)
        if op in ("E", "P"):
            return build.expectation(*args) if op == "E" else build.probability(*args)
        if op in SIGNATURE and len(args) == len(SIGNATURE[op][0]):
            args = [build.point(t) if sort == POINT else t for t, sort in zip(args, SIGNATURE[op][0], strict=True)]
        return make(op, *args)


def _negative(obj: Any) -> Any:
    """The a of (-1)*a."""
    if not obj.is_Mul or obj.args[0] != -1:
        return None
    return obj.args[1] if len(obj.args) == 2 else sympy.Mul(*obj.args[1:], evaluate=False)


def from_sympy(obj: Any, meanings: Mapping[str, Term] | None = None) -> tuple[Term, tuple[Term, ...]]:
    """The object's term, and what its free symbols assume. `meanings` gives those of declared names."""
    if not isinstance(obj, sympy.Basic):
        raise SymltError(f"expected text or a SymPy object, found {type(obj).__name__}")
    reader = _Reader(meanings or {})
    try:
        result = reader.read(obj)
        values = [(symbol, reader.read(symbol)) for symbol in _free(obj)]
    except RecursionError:
        raise SymltError("the formula is nested too deep") from None
    carried = [p for symbol, value in values if value.sort == REAL for p in _properties(symbol, value)]
    return result, tuple(dict.fromkeys([*carried, *reader.carried]))
