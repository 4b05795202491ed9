"""Vectors and matrices, which are reported as unread."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeAlias

from symlt.drafts.formulas.nodes import Node, Row, Unread
from symlt.terms.term import Term, make

Value: TypeAlias = Term
FUNCTIONS = ("tr", "trace", "det", "diag")


def _refuse(*_: Any) -> NoReturn:
    raise Unread("vectors and matrices are not read")


inner = raised = table = angled = scripted = norm = function = gradient = derivative = presume_vectors = property_of = _refuse


def scalar(value: Value, at: Node | Row) -> Term:
    return value


def negative(value: Value) -> Value:
    return -value


def combine(op: str, a: Value, b: Value, at: Node | Row) -> Value:
    return make(op, a, b)


def are_vectors(a: Value, b: Value) -> bool:
    return False


def shape(reader: Any, key: str) -> Any:
    return reader.scope.shapes.get(key)


def entry(reader: Any, node: Node, key: str, indices: list[Row]) -> Value | None:
    return None


def named(reader: Any, node: Node, key: str, values: list[Value]) -> Value | None:
    return None if shape(reader, key) is None else _refuse()


def entrywise(function: Callable[[Term], Term], value: Value) -> Value:
    return function(value)
PROPERTIES = ("symmetric", "definite", "semidefinite", "invertible", "orthogonal", "diagonal")
