"""Norms of vectors and matrices."""

import re

from symlt.drafts.formulas.arrays import presume_array
from symlt.drafts.formulas.nodes import Node, Unread, has_sign, show, symbols
from symlt.drafts.formulas.reader import Reader
from symlt.drafts.formulas.sizes import fitted
from symlt.terms import build, linear
from symlt.terms.linear import is_array
from symlt.terms.term import Term

_WEIGHT = re.compile("((hat|bar|tilde|bf)_)*([ABGMPQVW]|Sigma|Lambda)")


def norm(reader: Reader, node: Node) -> Term:
    """An unmarked norm of a vector is the Euclidean one. Bars around a matrix are its determinant."""
    if node.text == "‖‖" or node.sub:
        presume_array(reader, node.inside, surely=True)
    value, mark = reader.value(node.inside), show(node.sub)
    if not is_array(value) and (mark in ("", "2") or not node.inside or len(node.inside) > 1) and not symbols(node.sub):
        if node.text == "‖‖" and value.free:
            raise Unread("this norm is not of a vector", node)
        return build.absolute(value)
    if mark == "*" and linear.is_vector(value) and not reader.scope.strict:
        reader.learn("any norm", "")
    if mark in ("", "*") and linear.is_vector(value) and reader.has("any norm", ""):
        return _any_norm(reader, value, is_dual=mark == "*" or (node.text == "||" and has_sign(node.inside, ("∇",))))
    if linear.is_vector(value) and node.sub and _WEIGHT.fullmatch(node.sub[0].text):
        return build.sqrt(_weighted(reader, node))
    if mark in ("F", "Fro", "fro", "F r o"):
        return linear.frobenius(value)
    if node.text == "||" and not linear.is_vector(value):
        return fitted(reader, node, lambda: linear.determinant(value))
    if not linear.is_vector(value) or not re.fullmatch(r"[\d.]*|∞|p|q", mark):
        raise Unread("this norm is not read", node)
    return linear.norm(value, build.INFINITY if mark == "∞" else reader.number(node.sub) if mark else build.TWO)


def _any_norm(reader: Reader, x: Term, is_dual: bool) -> Term:
    """An open norm or its dual: even, not negative, and with ⟨g, x⟩ ≤ ‖g‖_* ‖x‖."""

    def of(v: Term, dual: bool) -> Term:
        return reader.function("dual norm" if dual else "norm", frozenset(), [linear.as_function(v)])

    size = of(x, is_dual)
    reader.guesses.add(size.args[0])
    reader.implied.update(dict.fromkeys([size >= 0, build.eq(size, of(linear.negative(x), is_dual))]))
    for other, dual in reader.norms if reader.asserting else ():
        if dual != is_dual and linear.shape(other) == linear.shape(x):
            product, bound = linear.inner(other, x), size * of(other, dual)
            reader.implied.update(dict.fromkeys([product <= bound, -bound <= product]))
    reader.norms += [(x, is_dual)] * reader.asserting
    return size


def _weighted(reader: Reader, node: Node) -> Term:
    """‖x‖²_A is xᵀAx."""
    presume_array(reader, node.sub, surely=True)
    x, weight = reader.value(node.inside), reader.value(node.sub)
    square = fitted(reader, node, linear.inner, x, fitted(reader, node, linear.multiply, weight, x))
    reader.squares.add(square)
    return square
