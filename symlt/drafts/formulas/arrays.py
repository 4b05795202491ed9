"""Vectors and matrices in formulas. `terms.linear` lowers them to indexed sums.

Where the text gives no shape, notation does: what is transposed, inverted, traced or set in bold is an array, a
capital for a matrix.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

from symlt.drafts.formulas.nodes import Node, Row, Unread, has_sign, lone, show, split, symbols
from symlt.drafts.formulas.sizes import APART, fitted, sizes
from symlt.errors import SymltError
from symlt.terms import build, linear
from symlt.terms.linear import is_array
from symlt.terms.term import Term, num

if TYPE_CHECKING:
    from symlt.drafts.formulas.reader import Reader

FUNCTIONS = {"tr": linear.trace, "trace": linear.trace, "det": linear.determinant, "diag": linear.diagonal}
PROPERTIES: dict[str, Callable[[Term], Term]] = {
    "symmetric": linear.symmetric,
    "definite": linear.definite,
    "semidefinite": linear.semidefinite,
    "invertible": linear.invertible,
    "orthogonal": linear.orthogonal,
    "diagonal": lambda a: build.conjunction(
        [linear.equal(a, linear.diagonal(linear.diagonal(a))), linear.symmetric(a)]
    ),
}
_OPERATIONS = {"add": linear.add, "sub": linear.subtract, "mul": linear.multiply, "div": linear.divide}
_ACCENT = r"((hat|bar|tilde|bf)_)*"
_MATRIX = re.compile(rf"{_ACCENT}([A-Z]|Sigma|Lambda|Phi|Psi|Theta|Gamma|Omega)(_star)?")
_VECTOR = re.compile(rf"{_ACCENT}([bguvwxyz]|theta|beta|mu|phi)(_star)?|bf_.*")
_SCALAR = re.compile(r"[NTLdijkmnte]|alpha|gamma|delta|epsilon|eta|lambda|rho|sigma|tau|pi")
_MAY_BE_VECTORS = ("alpha", "delta", "epsilon", "lambda", *"dekmt")  # as in εᵀX and tᵀt
_IDENTITIES = ("I", "bf_I", "bb_I", "Id")


def scalar(value: Term, at: Node | Row) -> Term:
    if is_array(value):
        raise Unread(f"a number is expected here, not {linear.describe(value)}", at)
    return value


def combine(reader: Reader, op: str, a: Term, b: Term, at: Node | Row) -> Term:
    if op == "div" and a.op == b.op == "num" and b.value and a.value.q == b.value.q == 1:
        return num(a.value / b.value)
    if op in ("add", "sub") and is_array(a) != is_array(b) and not isinstance(at, Node):
        presume_array(reader, at)
    if op == "mul" and _is_meant_as_a_row(reader, a, b):
        return linear.multiply(linear.transpose(b), a)
    return fitted(reader, at, _OPERATIONS[op], a, b)


def _is_meant_as_a_row(reader: Reader, a: Term, b: Term) -> bool:
    """In πP or xW, where the step has no Ax or xᵀ, all its vectors are rows. They are still kept as columns."""
    (length, one), (rows, columns) = linear.shape(a), linear.shape(b)
    reader.learn("has a column", *[""] * (is_array(a) and linear.is_vector(b) and columns is build.ONE))
    is_row = is_array(a) and one is build.ONE and length is rows and columns is not build.ONE
    return is_row and not (reader.scope.strict or reader.has("has a column", ""))


def match(reader: Reader, row: Row) -> None:
    """A row that is compared with an array is one."""
    presume_array(reader, row)
    presume_array(
        reader, row[-1:] if row[-1].kind == "symbol" and not _SCALAR.fullmatch(row[-1].text) else (), surely=True
    )


def shape(reader: Reader, key: str) -> tuple[Row, ...] | None:
    if key in reader.scope.shapes:
        return reader.scope.shapes[key]
    return ((), ()) if reader.has("matrix", key) else ((),) if reader.has("vector", key) else None


def _is_free(reader: Reader, node: Node) -> bool:
    """Whether nothing has been said of a symbol's sort."""
    name = node.text
    keys = (name, name + "_") if node.sub else (name,)
    return (
        node.kind == "symbol"
        and not (name in reader.scope.shapes or name in reader.bound or name in reader.scope.meanings)
        and not any((t, key) in reader.scope.traits for t in ("real", "integer", "ranged", "bound") for key in keys)
        and not any(show(size) == name for rows in reader.scope.shapes.values() for size in rows)
    )


def presume_array(reader: Reader, row: Row, surely: bool = False) -> None:
    """The symbols of a row that is known to be an array. One that stands alone is an array whatever its letter."""
    from symlt.drafts.formulas.names import identify

    for part in split(row, ("+", "-")):
        letters = [node for node in part if node.kind == "symbol" and _VECTOR.fullmatch(node.text)]
        is_plain = not any(is_transposed(reader, node) for node in part)  # then only one factor is a vector
        is_taken = has_sign(part, ("∇",)) or any(
            shape(reader, identify(reader, n)[0]) or "bf_" in n.text for n in letters
        )
        for at, node in enumerate(part):
            group = part[at + 1] if at + 1 < len(part) and part[at + 1].text == "()" else None
            if at and part[at - 1].sign == "∇":
                continue
            if node.kind == "group" and node.text in ("()", "[]", "{}"):
                is_argument = at and (
                    len(node.inside) == 1 or reader.has("function", identify(reader, part[at - 1])[0])
                )
                is_listed = has_sign(node.inside, (",",))  # of its entries
                presume_array(reader, () if is_argument or is_listed else node.inside, surely and len(part) == 1)
            elif group and node.kind == "symbol" and (len(group.inside) == 1 or reader.has("function", node.text)):
                if surely and len(part) == 2 and not _SCALAR.fullmatch(node.text) and not _MATRIX.fullmatch(node.text):
                    reader.learn("gives a vector", identify(reader, node)[0])
            elif _is_free(reader, node):
                is_vector = node in letters and not (is_plain and (is_taken or node is not letters[-1]))
                _presume_symbol(reader, node, is_vector or (surely and len(part) == 1))


def _presume_symbol(reader: Reader, node: Node, is_vector: bool) -> None:
    from symlt.drafts.formulas.names import identify

    key, indices, _ = identify(reader, node)
    is_matrix = bool(_MATRIX.fullmatch(node.text)) and not _SCALAR.fullmatch(node.text)
    if (is_matrix or is_vector) and len(indices) < 2 and shape(reader, key) is None:
        reader.learn("matrix" if is_matrix else "vector", key)
    if (is_matrix or is_vector) and (definition := reader.scope.definitions.get(key)) and key not in reader.unfolding:
        reader.unfolding.append(key)
        presume_array(reader, definition.body, surely=is_vector and not is_matrix)
        reader.unfolding.pop()


def presume_factor(reader: Reader, node: Node) -> None:
    """What a dot joins to a vector is one too, if it has the letter of one."""
    if _is_free(reader, node) and _VECTOR.fullmatch(node.text) and node.text not in "by":
        _presume_symbol(reader, node, is_vector=True)


def is_transposed(reader: Reader, node: Node) -> bool:
    mark = show(node.sup)
    if mark != "T":
        return mark in ("⊤", "-⊤")
    names = symbols((node.bare(),))
    is_scalar = any(n.kind == "number" for n in (node.inside if node.kind == "group" else (node,)))
    return not is_scalar and not reader.has("integer", "T") and not all(map(_SCALAR.fullmatch, names))


def presume(reader: Reader, row: Row) -> None:
    """Learn the shapes that the notation of one row shows."""
    for at, node in enumerate(row):
        is_inverse = show(node.sup) == "-1" and node.kind == "symbol" and _MATRIX.fullmatch(node.text) and len(row) > 1
        if is_inverse and (
            _SCALAR.fullmatch(node.text)
            or reader.has("random", node.text)
            or (row[at + 1 : at + 2] and row[at + 1].text == "()")
        ):
            continue
        is_before_matrix = row[at + 1 : at + 2] and len(shape(reader, row[at + 1].text) or ()) == 2
        is_factor = is_before_matrix or show(row[at + 1 : at + 2]) == node.text
        if is_factor and show(node.sup) == "T" and node.text in _MAY_BE_VECTORS and _is_free(reader, node):
            reader.learn("vector", *[node.text] * (not node.sub and not reader.has("integer", "T")))
        if node.sup and (is_transposed(reader, node) or is_inverse):
            presume_array(reader, (node._replace(sup=()),), surely=True)
            presume_array(
                reader,
                row[at + 1 : at + 2] if row[at + 1 : at + 2] and not _SCALAR.fullmatch(row[at + 1].text) else (),
                surely=True,
            )
    if not reader.scope.strict and any(
        n.kind == "symbol" and len(shape(reader, n.text) or ()) == 2 and not n.sub for n in row
    ):
        reader.learn("matrices", "")
    if reader.has("matrices", ""):
        presume_array(
            reader,
            tuple(
                n for n in row if n.kind == "symbol" and not n.sub and _MATRIX.fullmatch(n.text) and n.text not in "EP"
            ),
        )
        for a, b in pairwise(row):
            if len(shape(reader, show((a._replace(sup=()),))) or ()) == 2 and not _SCALAR.fullmatch(b.text):
                presume_array(reader, (b,), surely=b.kind == "symbol")


def named(reader: Reader, node: Node, key: str, labels: list[Term]) -> Term | None:
    """The array that a symbol names, if it names one."""
    if (
        node.text in _IDENTITIES
        and node.text not in reader.scope.definitions
        and not reader.has("own", node.text)
        and (node.text != "I" or reader.has("matrices", "") or shape(reader, key) is not None)
    ):
        return linear.identity(*sizes(reader, (node.sub,))[:1] if node.sub else ())
    if node.text == "bf_0":
        return build.ZERO
    if node.text == "bf_1":
        return linear.constant(1, *sizes(reader, (node.sub,)))
    rows = shape(reader, key)
    if rows is None and node.kind == "symbol" and "bf_" in node.text:
        rows = ((), ()) if _MATRIX.fullmatch(node.text) else ((),)
        reader.learn("matrix" if rows[1:] else "vector", key)
    if rows is None and not labels and node.text in reader.scope.shapes and not show(node.sub).isdigit():
        rows = reader.scope.shapes[node.text]
    if rows is None and show(node.sub).isdigit():
        rows = shape(reader, node.text + "_")
    if rows is None:
        return None
    if len(rows) > 2:
        raise Unread("tensors are not read", node)
    size, random = sizes(reader, rows, key), reader.has("random", node.text)
    variable = reader.variable(key.rstrip("_"), frozenset([node.text]), len(labels) + len(rows) + random)
    reader.arrays.add(variable)
    return linear.array(
        size[0], size[1], lambda i, j: variable(*labels, *(i, j)[: len(rows)], *[build.OUTCOME] * random)
    )


def entry(reader: Reader, node: Node, key: str, indices: list[Row]) -> Term | None:
    """x_i of a vector x, A_ij or a_ij of a matrix A, and x_ij of vectors x_i."""
    base, bare = key.rstrip("_"), node.bare()
    if shape(reader, key) is not None:
        if len(indices) < 2 or len(indices) > 1 + len(shape(reader, key) or ()):
            return None
        bare, indices = bare._replace(sub=indices[0]), indices[1:]
    elif len(indices) == 2 and len(base) == 1 and base.islower() and len(shape(reader, base.upper()) or ()) == 2:
        bare = bare._replace(text=base.upper())
    elif (
        base not in reader.bound
        and shape(reader, base) is None
        and (len(shape(reader, f"bf_{base}") or ()) >= len(indices) or f"bf_{base}" in reader.bound)
    ):
        bare = bare._replace(text=f"bf_{base}")
    elif (shape(reader, base) is None and not is_array(reader.bound.get(base, build.ZERO))) or "bf_" in base:
        return None
    elif (
        key in reader.scope.definitions
        or show(indices[0])[:1] == "t"
        or (len(indices) == 1 and len(shape(reader, base) or ()) == 2)
    ):
        reader.learn("matrix" if len(shape(reader, base) or ()) == 2 else "vector", key)  # iterates, not entries
        return None
    if show(indices[0]) == "0" or reader.has("sequence", base):
        reader.learn("sequence", base)
        return None
    whole = reader.value((bare,))
    return _indexed(reader, node, whole, indices) if is_array(whole) else None


def _indexed(reader: Reader, node: Node, whole: Term, indices: list[Row]) -> Term:
    """To write an entry is to say that there is one. Two along one line, such as x_i and x_j, are customarily two."""
    places = list(map(reader.whole, indices))
    value = fitted(reader, node, lambda: linear.indexed(whole, *places))
    ends = [size for size in linear.shape(whole) if size is not build.ONE or len(places) > 1]
    if not reader.asserting:
        return value
    if any(v.name.endswith("·") for at in places for v in at.free):
        reader.extents |= dict.fromkeys(ends)
        return value
    for at, size in zip(places, ends, strict=False):
        reader.implied |= dict.fromkeys(p for p in (at >= 1, at <= size) if p.free and p.args[0] is not p.args[1])
    if len(set(places)) == 1:
        others = reader.entries.setdefault(whole, {})
        others[places[0]] = None
        apart = (build.ne(at, places[0]) for at in others if at.free != places[0].free)
        reader.customary |= dict.fromkeys(apart)
    return value


def raised(reader: Reader, value: Term, node: Node) -> Term:
    mark = show(node.sup)
    if mark in ("T", "⊤", "t", "-⊤", "-T"):
        reader.learn("has a column", *[""] * linear.is_vector(value))
        return linear.transpose(fitted(reader, node, linear.inverse, value) if mark[0] == "-" else value)
    exponent = reader.number(node.sup)
    if exponent.op == "num" and exponent.value < 0:  # to write an inverse is to say that there is one
        reader.implied[fitted(reader, node, linear.invertible, value)] = None
    return fitted(reader, node, lambda a: linear.power(a, exponent), value)


def scripted(reader: Reader, value: Term, node: Node) -> Term:
    """A prime for the transpose, and the entries of an array in brackets."""
    from symlt.drafts.formulas.names import subscripts

    reader.learn("has a column", *[""] * (node.primes > 0 and linear.is_vector(value)))
    value = linear.transpose(value) if node.primes % 2 else value
    return _indexed(reader, node, value, subscripts(node.sub)) if node.sub else value


def table(reader: Reader, node: Node) -> Term:
    if any(n.sign in ("…", "\\vdots", "\\ddots") for n in node.inside):
        raise Unread("a matrix with dots is not read", node)
    lines = [line for line in split(node.inside, ("\\\\",)) if line]
    cells = [[reader.number(cell) for cell in split(line, ("&",))] for line in lines]
    value = fitted(reader, node, lambda: linear.literal(cells))
    return fitted(reader, node, linear.determinant, value) if node.text == "vmatrix" else value


def angled(reader: Reader, node: Node) -> Term:
    parts = split(node.inside, (",",))
    if len(parts) != 2 or (show(node.sub) not in ("F", "2") if node.sub else reader.has("own", "⟨⟩")):
        return reader.opaque((node._replace(sup=()),), "these angle brackets are not read")
    for part in parts:
        presume_array(reader, part, surely=True)
    return fitted(reader, node, linear.inner, *map(reader.value, parts))


def function(reader: Reader, node: Node, row: Row) -> Term:
    """A trace, determinant or diagonal."""
    presume_array(reader, row, surely=True)
    reader.learn("matrices", "")
    value = reader.value(row)
    if node.sub:
        raise Unread(f"{node.text} with a subscript is not read", node)
    try:
        if node.text.lower() == "det" and not reader.has(APART, ""):
            return linear.determinant(value) if is_array(value) else value
        return fitted(reader, node, FUNCTIONS[node.text.lower()], value) if is_array(value) else value
    except SymltError:
        return reader.opaque((node, Node("group", "()", node.start, node.end, (row,))), f"this {node.text} is not read")


def property_of(reader: Reader, subject: Row, name: str) -> Term:
    if lone(subject) and shape(reader, show(subject)) is None:
        reader.learn("matrix", show(subject))
    reader.learn("square", show(subject))
    return fitted(reader, subject, PROPERTIES[name], reader.value(subject))


def derivative(reader: Reader, row: Row, variable: Node, order: int = 1) -> Term | None:
    """A gradient, Jacobian or Hessian, if the body visibly depends on the variable."""
    x, value = reader.value((variable,)), reader.value(row)
    if not x.free - linear.DIMENSION.free or not (x.free & reader.arrays if is_array(x) else x.free) & value.free:
        return None
    if any(f.sort[0] != x.sort for f in value.free & reader.functions.keys()):
        return None  # a function of a vector, with no formula
    slope = fitted(reader, variable, differential(value, order), value, x)
    may_turn = (is_array(value) or reader.has("numerator layout", "")) and is_array(x) and not reader.scope.strict
    return linear.transpose(slope) if may_turn and reader.choose("the other layout") else slope


def differential(value: Term, order: int) -> Callable[[Term, Term], Term]:
    return linear.hessian if order == 2 else linear.jacobian if is_array(value) else linear.gradient
