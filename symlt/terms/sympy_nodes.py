"""SymPy objects that are built without evaluation, and classes for the operators that SymPy lacks."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import sympy
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from symlt.terms.sorts import PROP, SIGNATURE, Sort

# Operators that SymPy has, with the same arguments in the same order.
CLASSES: dict[str, Any] = {
    **{name: getattr(sympy, name) for name in ("exp", "log", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh")},
    **{name: getattr(sympy, name) for name in ("floor", "ceiling", "factorial", "binomial", "erf", "erfc", "gamma")},
    **{name.lower(): getattr(sympy, name) for name in ("Abs", "Add", "Mul", "Pow", "Min", "Max", "And", "Or")},
    **{name.lower(): getattr(sympy, name) for name in ("Le", "Lt", "Eq", "Ne", "Not", "Implies")},
}
CONSTANTS: dict[str, Any] = {
    "pi": sympy.pi, "true": sympy.true, "false": sympy.false, "infinity": sympy.oo, "minus_infinity": -sympy.oo,
}  # fmt: skip


class Generic:
    """An operator, named by the first argument, applied to the others."""

    args: tuple[Any, ...]

    def _sympystr(self, printer: Any) -> str:
        return f"{self.args[0]}({', '.join(map(printer._print, self.args[1:]))})"

    def _latex(self, printer: Any) -> str:
        from symlt.terms.from_sympy import from_sympy
        from symlt.terms.latex import latex

        return latex(from_sympy(self)[0])


class Operation(Generic, sympy.Expr):  # type: ignore[misc]
    is_commutative = True


class Relation(Generic, Boolean):  # type: ignore[misc]
    pass


class RandomVariable(sympy.Symbol):  # type: ignore[misc]
    pass


@cache
def sorted_symbol(sort: Sort) -> Any:
    """The class of symbols for functions, propositions and the like."""
    return type("SortedSymbol", (sympy.Symbol,), {"sort": sort})


def raw(cls: Any, *args: Any) -> Any:
    """An object of a SymPy class with exactly these arguments."""
    return sympy.Expr.__new__(cls, *args)


class _Written:
    """Keeps the arguments in the order given, where SymPy would sort them and drop repeats."""

    _args: tuple[Any, ...]

    def __new__(cls, *args: Any, **_: Any) -> Any:
        made = raw(cls, *args)
        made._argset = frozenset(args)
        return made

    @property
    def args(self) -> tuple[Any, ...]:
        return self._args


class And(_Written, sympy.And):  # type: ignore[misc]
    pass


class Or(_Written, sympy.Or):  # type: ignore[misc]
    pass


class Min(_Written, sympy.Min):  # type: ignore[misc]
    pass


class Max(_Written, sympy.Max):  # type: ignore[misc]
    pass


def _arithmetic(cls: Any, *args: Any) -> Any:
    made = raw(cls, *args)
    made.is_commutative = True
    return made


def ranged(cls: Any, body: Any, variable: Any, low: Any, high: Any) -> Any:
    return _arithmetic(cls, body, sympy.Tuple(variable, low, high))


_add, _mul, _pow = (partial(_arithmetic, cls) for cls in (sympy.Add, sympy.Mul, sympy.Pow))
_BUILDERS: dict[str, Callable[..., Any]] = {
    **{op: partial(raw, cls) for op, cls in CLASSES.items()},
    **{op: partial(cls, evaluate=False) for op, cls in CLASSES.items() if issubclass(cls, sympy.Function)},
    "and": And, "or": Or, "min": Min, "max": Max, "add": _add, "mul": _mul, "pow": _pow,
    "neg": lambda a: _mul(sympy.S.NegativeOne, a),
    "sub": lambda a, b: _add(a, _mul(sympy.S.NegativeOne, b)),
    "div": lambda a, b: _mul(a, _pow(b, sympy.S.NegativeOne)),
    "sqrt": lambda a: _pow(a, sympy.S.Half),
    "ite": lambda p, a, b: sympy.Piecewise((a, p), (b, True), evaluate=False),
}  # fmt: skip


def generic(op: str, *args: Any, relation: bool = False) -> Any:
    return (Relation if relation else Operation)(Str(op), *args)


def node(op: str, *args: Any) -> Any:
    """An operator applied to SymPy objects, with nothing evaluated."""
    if op in CONSTANTS:
        return CONSTANTS[op]
    if op in _BUILDERS:
        return _BUILDERS[op](*args)
    return generic(op, *args, relation=op in ("forall", "exists") or (op in SIGNATURE and SIGNATURE[op][1] == PROP))
