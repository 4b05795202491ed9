"""Letters that have a customary meaning unless the text gives them another: δᵢⱼ, Cₙᵏ, 𝒩(x | μ, σ²) f⁽ⁿ⁾, Δx."""

from symlt.drafts.formulas import calls
from symlt.drafts.formulas.expressions import raised
from symlt.drafts.formulas.names import read, subscripts
from symlt.drafts.formulas.nodes import Node, Row, lone, show, split, symbols
from symlt.drafts.formulas.reader import Cursor, Reader
from symlt.terms import build
from symlt.terms.calls import MAX_ORDER
from symlt.terms.linear import is_array
from symlt.terms.term import Term, make


def by_custom(reader: Reader, cursor: Cursor, node: Node) -> Term | None:
    scope, group, above = reader.scope, cursor.group("()"), lone(node.sup, "group")
    own = scope.definitions.get(node.text)
    order = show(above.inside) if above and above.text == "()" else ""
    if group and own and len(own.parameters or ()) == 1 and order.isdigit() and int(order) <= MAX_ORDER:
        value = calls.read(reader, node._replace(sup=(), primes=int(order)), node.text, [], cursor.take()[0])
        return raised(reader, value, group)
    known = {*scope.definitions, *scope.shapes, *scope.ranges, *reader.bound}
    if node.text not in known and _marks_increment(reader, node, cursor.next):
        letter = cursor.take()[0]
        return read(reader, cursor, letter._replace(text=f"{node.text}_{letter.text}", start=node.start))
    if node.text not in ("delta", "C", "cal_N") or scope.strict or not known.isdisjoint((node.text, f"{node.text}_")):
        return None
    rows = split(group.inside, (",", ";", "∣")) if group and node.plain else []
    is_density = group and node.text == "cal_N" and len(rows) == 3 and len(split(group.inside, (",",))) == 2
    if is_density and (density := _normal(reader, rows)) is not None:
        return raised(reader, density, cursor.take()[0])
    letters = subscripts(node.sub)
    if node.text == "delta" and len(letters) == 2 and symbols(node.sub) <= {*"ijklmn"} and reader.choose("Kronecker"):
        return raised(reader, build.indicator(build.eq(*map(reader.whole, letters))), node)
    pair = rows if len(rows) == 2 else [node.sub, node.sup] if node.sub and node.sup and not group else []
    if node.text == "C" and pair and not any(n.kind in ("sign", "text") for n in pair[1][:1]) and reader.choose("C"):
        binomial = make("binomial", *map(reader.whole, pair))
        return raised(reader, binomial, cursor.take()[0]) if rows else binomial
    return None


def _marks_increment(reader: Reader, node: Node, after: Node | None) -> bool:
    """Whether Δ only ever stands before a letter, so that Δx is one symbol and Δx² its square."""
    if node.text != "Delta" or not node.plain or after is None or after.kind != "symbol" or reader.scope.strict:
        return False
    is_number = any(reader.has(trait, node.text) for trait in ("real", "placed", "alone"))
    return not (is_number or reader.choose(calls.FACTOR.format(node.text)))


def _normal(reader: Reader, rows: list[Row]) -> Term | None:
    """The density. Its last parameter is the variance, or perhaps, if it has no power, the standard deviation."""
    if any(name[-1].isupper() or name[0].isupper() for name in symbols(*rows[1:])):  # a covering number, or a matrix
        return None
    x, mean, variance = map(reader.value, rows)
    if any(map(is_array, (x, mean, variance))):
        return None
    if not rows[2][-1].sup and reader.choose("normal density"):
        variance = variance**2
    return build.exp(-((x - mean) ** 2) / (2 * variance)) / build.sqrt(2 * build.PI * variance)
