"""Calls. A function with no formula is a variable, of numbers or of vectors; its gradient is another one.

A function that is itself an argument, or that a sum runs over, is a number that labels it. Its value at x is then that
of one function of the label and x.
"""

from symlt.drafts.formulas import arrays, definitions, sets
from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.nodes import Node, Row, Unread, has_sign, letter, lone, show, split, symbols, walk
from symlt.drafts.formulas.reader import Cursor, Reader, applied, unwritable
from symlt.drafts.formulas.sizes import fitted, sizes
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import RELATIONS
from symlt.terms import build, linear
from symlt.terms.build import OUTCOME
from symlt.terms.linear import is_array
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, make, substitute, var

FUNCTION_LETTERS = words("f g h F G H L J phi varphi psi Phi Psi ell sigma")
FACTOR = "{} is a number that multiplies what follows it"  # an unusual reading, which a proof names as a need
PROJECTIONS = ("Pi", "proj", "Proj")
_SEPARATORS = (",", ";", "∣", "‖")
_HYPOTHESES = words("f g h ell phi")  # the letters of functions that are arguments too


def is_call(reader: Reader, node: Node, key: str, group: Node) -> bool:
    definition, is_sum = reader.scope.definitions.get(key), has_sign(group.inside, ("+", "-"))
    if key in reader.bound and key in _HYPOTHESES and not reader.scope.strict:
        return not is_sum and group.text == "()"
    if definition and (definition.parameters is not None or is_sum):
        return definition.parameters is not None
    if key in reader.scope.meanings:
        return reader.scope.meanings[key].sort != REAL
    if node.text == "Pi" and node.sub:
        return True
    if node.kind != "symbol" or has_sign(group.inside, {*_SEPARATORS, *RELATIONS}) or reader.has("function", key):
        return True
    if key in reader.bound or key == "e" or (node.sup and show(node.sup) != "-1"):
        return key not in reader.bound and key in FUNCTION_LETTERS and len(group.inside) == 1
    if reader.scope.strict:
        return key in FUNCTION_LETTERS - {"h", "sigma"} and group.text == "()"
    if len(group.inside) == 1 and group.inside[0].kind in ("symbol", "number", "name", "text", "sign"):
        return not group.sup or not reader.has("alone", key)
    if (
        any(reader.has(trait, key) for trait in ("real", "placed", "integer", "alone"))
        or arrays.shape(reader, key) is not None
    ):
        return False
    is_usual = (
        node.text in FUNCTION_LETTERS or node.text.startswith(("cal_", "bb_", "frak_", "Gamma")) or node.primes > 0
    )
    ambiguity = FACTOR.format(key) if is_usual else f"{key}(…)"
    return has_sign(group.inside, ("∪", "∩")) or is_usual != bool(reader.choose(ambiguity))


def _arguments(reader: Reader, key: str, group: Node) -> list[Term]:
    """Where a function takes a vector once, it does so throughout."""
    rows = split(group.inside, _SEPARATORS)
    places = [f"{key} {at}/{len(rows)}" for at in range(len(rows))]
    values = []
    for place, row in zip(places, rows, strict=True):
        if is_vector := reader.has("takes a vector", place) or (len(rows) == 1 and reader.has("of vectors", key)):
            arrays.presume_array(reader, row, surely=True)
        value = reader.value(row)
        reader.learn("takes a vector", *[place] * is_array(value))
        values.append(linear.constant(0, linear.DIMENSION) if is_vector and value is build.ZERO else value)
    return values


def read(reader: Reader, node: Node, key: str, indices: list[Row], group: Node) -> Term:
    if (mass := sets.measure(reader, node, group)) is not None:
        return mass
    overloaded = f"{key}/{len(split(group.inside, _SEPARATORS))}"
    key = overloaded if overloaded in reader.scope.definitions else key
    primed = key + "'" * node.primes
    order = 0 if primed in reader.scope.definitions else node.primes
    try:
        labels = definitions.indices_of(reader, key, indices)
        if not order and (found := definitions.lookup(reader, primed, labels)) and key not in reader.bound:
            definition, rows = definitions.renamed(reader, found[0], split(group.inside, _SEPARATORS))
            if definition is not found[0]:
                return definitions.unfold(reader, definition, [*found[1], *map(reader.value, rows)], node)
        values = _arguments(reader, key, group)
        if order and len(values) == 1:
            with reader.varying(unwritable("x"), scalar(values[0], node)) as x:
                body = scalar(_applied(reader, node, key, labels, [x], group), node)
                return make("derivative", lam(x, build.derivative(body, x, order - 1)), scalar(values[0], node))
        return _applied(reader, node, primed, labels, values, group)
    except Unread:
        if reader.scope.strict:
            raise
        return reader.opaque((node._replace(sup=()), group.bare()), "")


def _applied(reader: Reader, node: Node, key: str, labels: list[Term], values: list[Term], group: Node) -> Term:
    found = None if key in reader.bound else definitions.lookup(reader, key, labels)
    if found and found[0].parameters is not None:
        return definitions.unfold(reader, found[0], [*found[1], *values], node)
    if key.rstrip("_") in reader.scope.meanings:
        return linear.applied(reader.scope.meanings[key.rstrip("_")], *labels, *values)
    if key == "Gamma" and len(values) == 1 and not reader.has("own", key):
        return make("gamma", scalar(values[0], node))
    if reader.scope.strict and node.kind != "symbol":
        raise Unread(f"the function '{node.text}' is not known", node)
    is_functional = any(reader.has("random", name) for name in symbols(group.inside)) and not reader.averaging
    if is_functional and not reader.scope.strict and node.text not in FUNCTION_LETTERS - {"H"}:
        raise Unread("a quantity that depends on a law", node)
    if any(n.text in reader.bound for n in walk(node.sub)) and not key.endswith("_"):
        raise Unread("a label that varies", node)
    if key in reader.bound or reader.has("label", key.rstrip("_")):
        label = reader.bound.get(key) or reader.variable(key.rstrip("_"), frozenset([node.text]), len(labels))(*labels)
        reader.learn("label", "", *(reader.key_of(v) for v in label.free if v.sort != REAL or v is label))
        return _unknown(reader, node._replace(text="value"), "value", [scalar(label, node), *values])
    name = key.rstrip("_") + "".join(n.sign for n in group.inside if n.sign in _SEPARATORS[1:])
    vectors = [value for value in values if is_array(value)]
    if node.text in PROJECTIONS and len(values) == 1 and has_sign(group.inside, ("-", "+")):
        reader.learn("takes a vector", f"{key} 0/1")
    if reader.has("gives a vector", key) or (vectors and node.text in (*PROJECTIONS, "prox")):
        size = linear.shape(vectors[0])[0] if vectors else sizes(reader, ((),))[0]
        return linear.array(size, build.ONE, lambda i, _: _unknown(reader, node, name, [*labels, *values, i]))
    return _unknown(reader, node, name, [*labels, *values])


def _unknown(reader: Reader, node: Node, name: str, values: list[Term]) -> Term:
    arguments = [*map(linear.as_function, values), *[OUTCOME] * reader.has("random", node.text)]
    value = reader.function(name, frozenset([node.text]), arguments)
    function = applied(value)[0]
    reader.guesses.add(function)
    reader.functions.setdefault(function, values)
    return value


def _slope(reader: Reader, operator: Node, node: Node, group: Node, order: int) -> Term:
    """∇f(v), in the argument that is written below ∇, or else in the first."""
    from symlt.drafts.formulas.names import identify

    key, indices, node = identify(reader, node)
    rows = split(group.inside, _SEPARATORS)
    at = next((at for at, row in enumerate(rows) if operator.sub and symbols(row) == symbols(operator.sub)), 0)
    if operator.sub and not symbols(operator.sub) <= symbols(rows[at]):
        raise Unread("the variable of this gradient is not an argument", operator)
    reader.learn("function", key)
    reader.learn("takes a vector", f"{key} {at}/{len(rows)}")
    labels, values = definitions.indices_of(reader, key, indices), _arguments(reader, key, group)
    point, found = values[at], definitions.lookup(reader, key, labels)
    size, columns = linear.shape(point)
    if found and found[0].parameters is not None:
        x = linear.vector("x··", size) if columns is build.ONE else linear.matrix("x··", size, columns)
        value = definitions.unfold(reader, found[0], [*found[1], *values[:at], x, *values[at + 1 :]], node)
        if linear.unknown(x) in value.free and not value.free & reader.guesses:
            slope = fitted(reader, node, arrays.differential(value, order), value, x)
            return substitute(slope, {linear.unknown(x): linear.as_function(point)})
    name = "∇" * order + key.rstrip("_") + "'" * node.primes + f" in {at + 1}" * bool(at)
    shape = (size, size if order == 2 else columns)
    return linear.array(
        *shape, lambda *ij: _unknown(reader, node, name, [*labels, *values, *ij[: 1 + (shape[1] is not build.ONE)]])
    )


def _partials(reader: Reader, row: Row, order: int) -> Term | None:
    """The gradient or Hessian of f(x, y) = …, a function of several numbers."""
    found = reader.scope.definitions.get(row[0].text) if row[0].plain else None
    names = found.parameters or () if found else ()
    if found is None or len(names) < 2 or any(arrays.shape(reader, name) or "bf_" in name for name in names):
        return None
    rows = split(row[1].inside, (",",)) if row[1:] else list(map(letter, names))
    point, xs = list(map(reader.value, rows)), [var(f"x{at}··") for at in range(len(names))]
    value = definitions.unfold(reader, found, xs, row[0])
    if len(point) != len(xs) or any(map(is_array, (*point, value))) or value.free & reader.guesses:
        return None
    slopes = [build.derivative(value, x, 1) for x in xs]
    cells = [[build.derivative(slope, x, 1) for x in xs] if order == 2 else [slope] for slope in slopes]
    return substitute(linear.literal(cells), dict(zip(xs, point, strict=True)))


def gradient(reader: Reader, cursor: Cursor) -> Term:
    """∇_x of the term that follows, or ∇f(x)."""
    from symlt.drafts.formulas.binders import term_length
    from symlt.drafts.formulas.expressions import raised

    start, node = cursor.at, cursor.take()[0]
    rest, order = cursor.rest, 2 if show(node.sup) == "2" else 1
    is_applied = len(rest) > 1 and rest[1].text == "()" and not rest[0].sup
    is_applied = is_applied and (rest[0].kind == "symbol" or rest[0].text in reader.scope.definitions)
    row = cursor.take(2 if is_applied else term_length(rest) if node.sub else 1)
    outer = row[-1] if is_applied and row[-1].sup else None
    row = (*row[:-1], row[-1]._replace(sup=())) if outer else row
    value = _partials(reader, row, order) if not node.sub else None
    is_of_argument = is_applied and (not node.sub or symbols(node.sub) <= symbols(row[1:]))
    if value is None and is_of_argument and row[0].text not in reader.bound:
        value = _slope(reader, node, row[0], row[1], order)
    elif (variable := lone(node.sub)) and variable.text not in reader.scope.definitions:
        if not has_sign(row, ("∇",)):
            arrays.presume_array(reader, (variable,), surely=True)
        value = arrays.derivative(reader, row, variable, order)
    if value is None:
        written = (*cursor.row[start : cursor.at - 1], row[-1])
        size = sizes(reader, ((),) * order)
        value = linear.array(
            size[0], size[1], lambda *at: reader.opaque(written, "this gradient is not read", at=at[:order])
        )
    return raised(reader, value, outer) if outer else value
