"""Named functions. Without brackets, the argument runs up to the next function or operator."""

from symlt.drafts.formulas import arrays
from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.nodes import Node, Row, Unread, has_sign, show, split
from symlt.drafts.formulas.reader import Cursor, Reader
from symlt.drafts.formulas.syntax import FUNCTIONS
from symlt.terms import build
from symlt.terms.calls import call
from symlt.terms.term import Term, make, num

BRACKETS = ("()", "[]", "\\{\\}", "{}")
_RENAMED = {"arcsin": "asin", "arccos": "acos", "sgn": "sign"}
_ACTIVATIONS = {
    "relu": lambda x: make("max", x, build.ZERO),
    "sigmoid": lambda x: 1 / (1 + build.exp(-x)),
    "softplus": lambda x: build.log(1 + build.exp(x)),
    "logit": lambda x: build.log(x / (1 - x)),
}


def read(reader: Reader, cursor: Cursor) -> Term | None:
    from symlt.drafts.formulas.expressions import raised

    node = cursor.rest[0]
    if node.kind != "name" or node.text in reader.scope.definitions:
        return None
    if node.text in ("max", "min"):
        cursor.take()
        group = cursor.take()[0]
        if group.kind != "group" or has_sign(group.inside, (":", "∣")) or not has_sign(group.inside, (",",)):
            reader.inexact = "an extreme value over a set is not expressed"
            return reader.opaque((node, group), "an extreme value over a set is not read")
        return raised(reader, call(node.text, [reader.number(row) for row in split(group.inside, (",",))]), group)
    if node.text.lower() in arrays.FUNCTIONS:
        cursor.take()
        group = cursor.take()[0]
        inside = group.inside if group.kind == "group" and group.text in BRACKETS else (group._replace(sup=()),)
        value = arrays.function(reader, node, inside if group.kind == "group" else (group,))
        return raised(reader, value, group) if group.kind == "group" else value
    if node.text not in FUNCTIONS and node.text.lower() not in _ACTIVATIONS:
        return None
    cursor.take()
    argument, outer = _argument(reader, cursor, node)
    if node.primes or (node.sub and node.text != "log"):
        raise Unread(f"this mark on {node.text} is not understood", node)
    name = node.text
    if show(node.sup) == "-1" and name in ("sin", "cos", "tan"):
        name, node = "arc" + name, node.bare()
    elif show(node.sup) == "-1":
        raise Unread("an inverse function is not read", node)
    value = raised(reader, _apply(reader, name, node, argument), node)
    return raised(reader, value, outer) if outer else value


def _apply(reader: Reader, name: str, node: Node, argument: Term) -> Term:
    if name.lower() in _ACTIVATIONS:
        return _ACTIVATIONS[name.lower()](argument)
    if name in ("sin", "cos", "tan") and argument.op == "num" and argument.value >= 10 and not reader.scope.strict:
        argument = argument * build.PI / 180 if reader.choose("degrees") else argument
    if name in ("sign", "sgn") and argument.free and reader.asserting:  # authors differ on sign(0)
        reader.customary[build.absolute(argument) > 0] = None
    if name in ("sign", "sgn") and reader.has("own", "sign"):
        at_zero = reader.opaque((Node("name", "sign(0)", node.start, node.end),), "")
        return make("ite", build.eq(argument, 0), at_zero, call("sign", [argument]))
    if name not in ("log", "lg"):
        return call(_RENAMED.get(name, name), [argument])
    if node.sub:
        return call("log", [argument] if show(node.sub) == "e" else [argument, reader.number(node.sub)])
    if name == "lg":
        return call("log", [argument, num((2, 10)[reader.choose("lg")])])
    stated = next((int(base) for base in ("2", "10") if reader.has("log base", base)), 0)
    base = (stated, 0 if stated else 2, 10)[0 if reader.scope.strict else reader.choose("log", 3)]
    return call("log", [argument, num(base)] if base else [argument])


def run_length(row: Row, stops: frozenset[str] = FUNCTIONS) -> int:
    """How many nodes stand side by side before the next operator or function."""
    for at, node in enumerate(row):
        if at and ((node.kind == "sign" and node.text not in "!") or node.kind == "text" or node.text in stops):
            return at
    return len(row)


def _argument(reader: Reader, cursor: Cursor, function: Node) -> tuple[Term, Node | None]:
    """The argument, and the brackets if their superscript applies to the function's value."""
    from symlt.drafts.formulas.expressions import factor, product, starts_factor

    if group := cursor.group(*BRACKETS):
        is_log = function.text in ("log", "ln", "lg")
        if not group.sup or reader.choose(f"{function.text}(x)^n") == is_log:
            cursor.take()
            if is_log and len(cursor.rest) and cursor.rest[0].text == "()" and reader.choose("log(a)(b)"):
                return reader.number((group, *cursor.take())), None
            return reader.number(group.inside), group
    if cursor.sign == "-":
        cursor.take()
        return -scalar(product(reader, cursor), function), None
    value, first = scalar(factor(reader, cursor), function), cursor.row[cursor.at - 1]
    while starts_factor(cursor.next) and cursor.rest[0].kind != "name":
        is_apart = first.kind == "frac" or cursor.rest[0].kind == "frac"
        if reader.choose("log a(b)" if cursor.group(*BRACKETS) else "log ab") != is_apart:
            break
        value = value * scalar(factor(reader, cursor), function)
    if (
        cursor.sign == "/"
        and len(cursor.rest) > 1
        and cursor.rest[1].kind != "name"
        and (value is build.ONE or reader.choose("log a/b"))
    ):
        cursor.take()
        value = value / reader.number(cursor.take(run_length(cursor.rest)))
    return value, None
