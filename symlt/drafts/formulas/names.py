"""Symbols, with their labels and indices."""

from contextlib import suppress

from symlt.drafts.formulas import arrays, calls, definitions
from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.nodes import Node, Row, Unread, has_sign, letter, lone, rewritten, show, split, symbols, walk
from symlt.drafts.formulas.reader import Cursor, Reader, unwritable
from symlt.drafts.formulas.scope import VARIANCE, Definition
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import RELATIONS
from symlt.terms import build, linear
from symlt.terms.build import OUTCOME
from symlt.terms.term import Term

INDICES = words("i j k l m n t s r ell")
_ASYMPTOTIC = words("O o cal_O Omega Theta tilde_O tilde_cal_O tilde_Omega tilde_Theta")


def is_label(sup: Row) -> bool:
    """Whether a superscript is part of the name, as in μ^+ and θ^{\\text{old}}."""
    if len(sup) > 1 and sup[0].sign in ("\\otimes", "\\circ", "*"):
        return True
    only = sup[0] if len(sup) == 1 else None
    return only is not None and only.kind in ("sign", "name", "text") and only.text not in ("⊤", "∞")


def subscripts(row: Row) -> list[Row]:
    """`ij` and `i,j` are two indices each."""
    if 1 < len(row) <= 3 and all(node.kind == "symbol" and node.plain for node in row):
        return [(node,) for node in row]
    if len(row) == 2 and row[0].kind == "symbol" and row[1].kind == "number":
        return [(node,) for node in row]
    return split(row, (",",))


def _is_index(reader: Reader, row: Row) -> bool:
    if any(node.kind not in ("symbol", "number", "group") and node.sign not in ("+", "-", ",") for node in row):
        return False
    if not symbols(row) or row[-1].kind == "sign":
        return False
    letters = [node.text for node in row if node.kind == "symbol"]
    if len(letters) > 2 and len(letters) == len(row) and not set(letters) <= set("ijkl"):
        return any(name in reader.bound for name in letters)
    is_index = [
        name in INDICES or name in reader.bound or reader.has("integer", name) or reader.has("integer", name + "_")
        for name in letters
    ]
    if has_sign(row, ("+", "-")) or (has_sign(row, (",",)) and any(is_index) and "".join(letters).islower()):
        is_index = [known or name in "TNKab" for known, name in zip(is_index, letters, strict=True)]
    return all(is_index) or any(name in reader.bound for name in symbols(row))


def _is_letters(row: Row, count: int) -> bool:
    parts = subscripts(row)
    return (
        len(parts) == count
        and bool(symbols(row))
        and all(part and part[0].kind in ("symbol", "number") for part in parts)
    )


def _is_power(reader: Reader, node: Node) -> bool:
    """Of a letter whose members are numbered above. After x¹, …, xⁿ, even x² is a member."""
    return show(node.sup) in ("⊤", "-1", "T") or (show(node.sup) == "2" and not reader.has("never raised", node.text))


def _has_bold_form(reader: Reader, key: str) -> bool:
    """Whether x₁ is an entry of a vector that is set in bold."""
    return len(reader.scope.shapes.get(f"bf_{key}", ())) == 1 or f"bf_{key}" in reader.bound


def _is_a_start(node: Node, family: Definition) -> bool:
    """Whether it is the a₀ of a_n = a₀ + n/2, which that formula does not give."""
    starts = [show(n.sub) for n in walk(family.body) if n.text == node.text and lone(n.sub, "number")]
    return family.clock is None and show(node.sub) in starts


def identify(reader: Reader, node: Node) -> tuple[str, list[Row], Node]:
    """A symbol's key, its indices, and the node with only the superscript that is still to be applied."""
    key = node.text if node.kind != "accent" else show((node.bare(),))
    indices: list[Row] = []
    if is_label(node.sup):
        key, node = f"{key}^{show(node.sup)}", node._replace(sup=())
    above = lone(node.sup, "group")
    if (
        above
        and above.text == "()"
        and above.plain
        and key != "e"
        and not reader.has("real", key)
        and (len(above.inside) == 1 or (_is_index(reader, above.inside) and not reader.choose("x^{(n)}")))
    ):
        indices, node = [above.inside], node._replace(sup=())
    elif node.sup and reader.has("numbered above", node.text) and not _is_power(reader, node):
        indices, node = [node.sup], node._replace(sup=())
    if node.sub:
        is_numbered = lone(node.sub, "number") and (
            reader.has("family", key)
            or key in reader.scope.ranges
            or key + "_" in reader.scope.definitions
            or (show(node.sub) != "0" and (key in reader.scope.shapes or _has_bold_form(reader, key)))
        )
        labelled = f"{key}_{show(node.sub)}"
        is_own = labelled in reader.scope.definitions or labelled in reader.bound or labelled in reader.scope.meanings
        is_own = is_own and labelled not in reader.unfolding
        family = reader.scope.definitions.get(key + "_")
        is_own = is_own or (family is not None and _is_a_start(node, family))
        is_member = family is not None and set(family.indices) - INDICES and _is_letters(node.sub, len(family.indices))
        is_member = is_member or (show(node.sub) in ("T", "K", "N", "H") and reader.has("family", key))  # the last one
        if not is_own and family and family.is_real and node.sub[0].kind not in ("name", "text"):
            indices = [node.sub]
        elif not is_own and (_is_index(reader, node.sub) or is_member or (is_numbered and family is None)):
            indices = subscripts(node.sub) + indices
            reader.learn("family", key)
        elif not is_own and is_numbered:
            indices = [node.sub, *indices]
        else:
            key = labelled
    return key + "_" * bool(indices), indices, node


def _is_set(reader: Reader, row: Row) -> bool:
    is_built = any(node.text == "\\{\\}" and has_sign(node.inside, RELATIONS) for node in row if node.kind == "group")
    return is_built or has_sign(row, ("∪", "∩")) or reader.has("set", show(row))


def read(reader: Reader, cursor: Cursor, node: Node) -> Term:
    from symlt.drafts.formulas.expressions import raised, starts_factor
    from symlt.drafts.formulas.symbols import by_custom

    if (known := by_custom(reader, cursor, node)) is not None:
        return known
    key, indices, node = identify(reader, node)
    group = cursor.group("()", "[]")
    if (braces := cursor.group("\\{\\}")) and has_sign(braces.inside, RELATIONS):  # the measure of a set
        return raised(reader, reader.opaque((node, cursor.take()[0]._replace(sup=())), "a measure is not read"), braces)
    if group and node.sup and _is_set(reader, group.inside):  # a product measure
        return raised(reader, reader.opaque((node, cursor.take()[0]._replace(sup=())), "a measure is not read"), group)
    if group and node.text in _ASYMPTOTIC and not reader.has("alone", key) and key not in reader.scope.definitions:
        reader.inexact = "an order of growth is not a value"
        return reader.opaque((node, *cursor.take()), "orders of growth are not read")
    if group and calls.is_call(reader, node, key, group):
        cursor.take()
        is_sure = reader.asked.keys().isdisjoint((f"{key}(…)", calls.FACTOR.format(key)))
        reader.learn("function", *[key] * (key not in reader.bound and is_sure))
        if cursor.group("()", "[]") and len(cursor.rest[0].inside) == 1:  # A(S)(x)
            return reader.opaque((node, group, *cursor.take()), "a function of functions is not read")
        value = calls.read(reader, node, key, indices, group)
        if show(node.sup) == "-1" or group.sub:
            return reader.opaque((node, group), "an inverse function is not read")
        return raised(reader, raised(reader, value, node), group)
    if key == "e" and not node.primes and not _is_own(reader, "e"):
        return build.exp(reader.number(node.sup)) if node.sup else build.E
    if key == "pi" and not node.primes and not _is_own(reader, "pi"):
        return raised(reader, build.PI, node)
    is_bold = "bf_" in key and key in reader.scope.definitions and starts_factor(cursor.next)
    shape = (arrays.shape(reader, key) or (((),) if is_bold else None)) if node.primes else None
    if shape is not None and not arrays.shape(reader, key + "'"):
        is_factor = starts_factor(cursor.next) or (cursor.at > 1 and cursor.row[cursor.at - 2].text == node.text)
        if (is_factor or len(shape) == 2) and key + "'" not in reader.scope.definitions:  # a transpose
            value = arrays.scripted(reader, _quantity(reader, node, key, indices), node._replace(sub=()))
            return raised(reader, value, node)
        reader.learn("matrix" if len(shape) == 2 else "vector", key + "'")
    return raised(reader, _quantity(reader, node, key + "'" * node.primes, indices), node)


def _is_own(reader: Reader, name: str) -> bool:
    """Whether the author uses the letter of a constant for something else."""
    known = name in reader.bound or name in reader.scope.definitions or name in reader.scope.meanings
    return (
        known
        or bool({("real", name), ("placed", name), ("own", name)} & reader.scope.traits)
        or reader.has("family" if name == "pi" else "random", name)
    )


def _sample(reader: Reader, name: str) -> tuple[Row, ...] | None:
    """The ends of a list x₁, …, xₙ; or, for data, those between which the text has summed them."""
    summed = reader.scope.spans.get(f"of {name}") if name in ("x", "y", "X", "Y") else None
    return reader.scope.ranges.get(name) or (summed if summed and show(summed[1]) in ("n", "m", "N") else None)


def _barred(node: Node) -> Row:
    if node.kind == "accent":
        return node.inside * (node.text == "bar" and not any(n.sub or n.sign for n in walk(node.inside)))
    return (node.bare()._replace(text=node.text[4:]),) * node.text.startswith("bar_")


def _is_sample_mean(reader: Reader, node: Node, key: str) -> bool:
    if not (row := _barred(node)):
        return False
    samples = [_sample(reader, name) for name in sorted(symbols(row))]
    ends = samples[0] if len({(*map(show, pair or ()),) for pair in samples}) == 1 else None
    is_defined = key in reader.scope.definitions or node.text in reader.scope.definitions
    is_defined = is_defined or reader.has("own", node.text)
    return ends is not None and not is_defined and (key == show((node.bare(),)) or show(node.sub) == show(ends[1]))


def _sample_mean(reader: Reader, row: Row) -> Term:
    """After x₁, …, xₙ, a bar over x is their mean. So is one over x² or xy."""
    low, high = map(reader.whole, _sample(reader, min(symbols(row))) or ())
    with reader.binding(index := unwritable("i"), integer=True) as i:
        value = reader.value(rewritten(row, lambda member: (member._replace(sub=letter(index)),)))
    count = high if low is build.ONE else high - low + 1
    reader.counts |= dict.fromkeys([count] * (count.op == "var"))
    return linear.entrywise(lambda x: build.summation(x, i, low, high) / count, value)


def _own_letter(reader: Reader, parameter: str, node: Node) -> Term:
    value = reader.value((Node("symbol", parameter.removesuffix("^2"), node.start, node.end),))
    return scalar(value, node) ** 2 if parameter == VARIANCE else value


def _is_other_marginal(known: Definition | None, index: Row) -> bool:
    """After p_i = Σ_j p_ij, p_j is the sum over i."""
    own = [n for n in walk(known.body) if n.text == known.name and len(subscripts(n.sub)) == 2] if known else []
    return bool(known and len(known.indices) == 1 and show(index) in symbols(*(n.sub for n in own)) - {*known.indices})


def _quantity(reader: Reader, node: Node, key: str, indices: list[Row]) -> Term:
    name = node.text
    if key in reader.bound:
        return reader.bound[key]
    if reader.has("foreign", key) or (reader.has("set", name) and not indices and key == name):
        raise Unread(f"{name} is not a real number, and only real numbers are checked", node)
    if indices and (whole := arrays.entry(reader, node, key, indices)) is not None:
        return whole
    values = definitions.indices_of(reader, key, indices)
    if (meaning := reader.scope.meanings.get(key.rstrip("_"))) is not None:
        return linear.applied(meaning, *(scalar(value, node) for value in values))
    if len(indices) == 1 and _is_other_marginal(reader.scope.definitions.get(key), indices[0]):
        return reader.opaque((node._replace(sup=()),), "this may be another marginal")
    if found := definitions.lookup(reader, key, values):
        own = [_own_letter(reader, p, node) for p in found[0].parameters or ()]
        with suppress(Unread):
            return definitions.unfold(reader, found[0], found[1] + own, node)
    elif _is_sample_mean(reader, node, key):
        return _sample_mean(reader, _barred(node))
    if (array := arrays.named(reader, node, key, values)) is not None:
        return array
    if node.kind != "symbol" or any(n.text in reader.bound for n in walk(node.sub) if not indices):
        return reader.opaque((node._replace(sup=()),), f"the name '{name}' is not known")
    reader.learn("alone", key)
    random = reader.has("random", name) or reader.has("random", key)
    integer = reader.has("integer", key) or (bool(node.sub) and ("integer", name + "_") in reader.scope.traits)
    variable = reader.variable(key.rstrip("_").replace("_'", "'"), frozenset([name]), len(values) + random, integer)
    known = reader.scope.definitions.get(key)
    if known and key not in reader.ruled and len(values) <= len(known.indices):  # p_ij beside its marginals p_i
        reader.guesses.add(variable)
    return variable(*(scalar(value, node) for value in values), *[OUTCOME] * random)
