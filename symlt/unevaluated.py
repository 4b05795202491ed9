"""Constructors of SymPy objects that evaluate nothing: `eq(div(x, x), 1)` stays as it is written.

Besides those below, every operator of `symlt.terms.sorts.SIGNATURE` is a name of this module.
"""

from collections.abc import Callable, Iterable
from typing import Any

import sympy

from symlt.errors import SymltError
from symlt.reading import read
from symlt.terms.declarations import Scope
from symlt.terms.sorts import SIGNATURE
from symlt.terms.sympy_nodes import node, raw
from symlt.terms.to_sympy import to_sympy


def formula(source: str, *, integers: str | Iterable[str] = (), declare: str | Iterable[str] = ()) -> Any:
    """Claim text or LaTeX as a SymPy object."""
    scope = Scope(integers, declare)
    if scope.assumptions:
        raise SymltError("a formula cannot carry these declarations: give them to `prove` or to the lemma")
    return to_sympy(read(source, scope.meanings)[0])


def _constructor(op: str) -> Callable[..., Any]:
    return lambda *args: node(
        op, *(arg if isinstance(arg, sympy.Basic) else to_sympy(read(arg, {})[0]) for arg in args)
    )


def _quantifier(op: str) -> Callable[[Any, Any], Any]:
    return lambda variable, body: node(op, raw(sympy.Lambda, sympy.Tuple(variable), body))


And, Or, Not, ne, E, P = map(_constructor, ("and", "or", "not", "ne", "E", "P"))
forall, exists = _quantifier("forall"), _quantifier("exists")


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in SIGNATURE:
        raise AttributeError(f"there is no operator '{name}'")
    return _constructor(name)
