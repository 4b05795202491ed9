"""Sums, products and extreme values, and the ranges that are written below them."""

import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from typing import NamedTuple

from symlt.drafts.formulas import arrays, sets
from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.definitions import moved
from symlt.drafts.formulas.names import INDICES, subscripts
from symlt.drafts.formulas.nodes import (
    Node,
    Row,
    Unread,
    UnreadRange,
    has_sign,
    lone,
    show,
    split,
    symbols,
    unwrap,
    walk,
)
from symlt.drafts.formulas.reader import Cursor, Reader
from symlt.drafts.formulas.sizes import sizes
from symlt.drafts.formulas.statements import RELATIONS, chain, distributed
from symlt.terms import build, linear
from symlt.terms.random import for_each
from symlt.terms.term import Term, lam, make, num

WIDE_SUM = "the sum covers the terms after it too"
EXTREMES = ("max", "min", "sup", "inf")
_UNEXPRESSED = ("arg", "argmax", "argmin", "limsup", "liminf", "iint", "oint")
MAX_VALUES = 12  # that are put in one by one
_FOLDS = {"sum": "add", "prod": "mul", "max": "max", "sup": "max", "min": "min", "inf": "min"}
_BIG = ("sum", "prod", "bigcup", "bigcap", *EXTREMES)


class Range(NamedTuple):
    """The integers from `low` to `high`, and a condition on them."""

    variable: Term
    low: Term
    high: Term
    condition: Term = build.TRUE
    name: str = ""  # of the set whose members the integers label


def term_length(row: Row) -> int:
    """How many nodes come before the next + or −."""
    for at, node in enumerate(row):
        if at and node.sign in ("+", "-", "±", "∓", ",") and row[at - 1].sign not in ("·", "×", "/", "*"):
            return at
    return len(row)


def bound_names(node: Node) -> list[str]:
    first = chain(split(node.sub, (":", "∣"))[0])
    at = 1 if len(first.sides) > 2 and first.sides[0][:1] != () and not lone(first.sides[0]) else 0
    side = first.sides[at]
    names = [n.text + "'" * n.primes for n in side if n.kind == "symbol"]
    if len(first.sides) == 4 and at == 1:  # 1 ≤ i < j ≤ n
        names += [n.text for n in first.sides[2] if n.kind == "symbol"]
    return names


def _mentions(row: Row, names: list[str]) -> bool:
    """Whether one of the names is free in the row."""
    for at, node in enumerate(row):
        if node.kind == "name" and node.text in _BIG and set(bound_names(node)) & set(names):
            return _mentions(row[at + term_length(row[at:]) :], names)
        if node.text in names or any(_mentions(part, names) for part in (*node.parts, node.sub, node.sup)):
            return True
    return False


def body(reader: Reader, cursor: Cursor, node: Node) -> Row:
    """The scope of a big operator: its term, and the terms after it that use its index."""
    rest, names = cursor.rest, bound_names(node)
    length = first = term_length(rest)
    for at in range(1, length):
        if rest[at].kind == "name" and rest[at].text in _BIG and set(bound_names(rest[at])) & set(names):
            return cursor.take(at - (rest[at - 1].kind == "sign"))
    end = length
    while end < len(rest) and rest[end].sign != ",":
        start, end = end, end + term_length(rest[end:])
        if _mentions(rest[start:end], names):
            length = end
    is_open = length > first or (first == 1 and rest[0].kind == "symbol" and not rest[0].sup)  # Σ x_i − μ
    if length < len(rest) and is_open and not any(n.text in _BIG for n in rest[length:]):
        length = (
            len(rest)
            if not reader.scope.strict and reader.choose(WIDE_SUM if length == first else "sum a_i + b_i + c")
            else length
        )
    elif node.text != "sum" and names:
        cut = next(
            (
                at
                for at in range(1, length)
                if rest[at].sign in "·×/" and rest[at].sign and not _mentions(rest[at:length], names)
            ),
            0,
        )
        length = cut if cut and not reader.choose("prod a · b") else length
    return cursor.take(length)


def listed_range(reader: Reader, row: Row) -> tuple[Term, Term] | None:
    """The ends of `[n]`, `{1, …, n}`, `1, …, n`, `1:n` or `1, 2, …`."""
    row = sets.spelled_out(reader, row)
    group = lone(row, "group")
    if group and group.text == "[]" and group.plain and not has_sign(group.inside, (",",)):
        return build.ONE, reader.whole(group.inside)
    inside = group.inside if group and group.text == "\\{\\}" and group.plain else row
    if not has_sign(inside, ("…",)) or (inside[0].sub and inside[0].text == inside[-1].text):
        return None
    items = [item for item in split(inside, (",", "…")) if item]
    is_endless = inside[-1].sign in ("…", "∞")
    leading = [reader.whole(item) for item in (items if inside[-1].sign == "…" else items[:-1])]
    steps = [a.op == b.op == "num" and b.value - a.value == 1 for a, b in itertools.pairwise(leading)]
    if not leading or not all(steps):
        return None
    return leading[0], build.INFINITY if is_endless else reader.whole(items[-1])


def _top(reader: Reader, row: Row) -> Term:
    return build.INFINITY if show(row) in ("∞", "+∞") else reader.whole(row)


def _unstated(reader: Reader, name: str, scope: Row, node: Node) -> tuple[Term, Term]:
    """The range of a family that the index runs through, or else 1 to a count that the text does not give."""
    if reader.scope.strict:
        raise Unread("the limits are missing", node)
    for other in walk(scope):
        if (
            other.kind == "symbol"
            and [name] == [show(index) for index in subscripts(other.sub)]
            and (other.text in reader.scope.ranges)
        ):
            low, high = reader.scope.ranges[other.text]
            return reader.whole(low), _top(reader, high)
    for other in walk(scope) if name != "t" else ():
        places, size = [*map(show, subscripts(other.sub))], arrays.shape(reader, other.text) or ()
        if name in places and len(places) == len(size) and not arrays.shape(reader, other.text + "_"):
            return build.ONE, sizes(reader, size)[places.index(name)]
    families = [f"of {other.text}" for other in walk(scope) if other.kind == "symbol" and show(other.sub) == name]
    for letter in (name, *sorted(symbols(node.sub) & {*"ijk"}), *families):  # j ≠ i runs as i does
        if len(span := reader.scope.spans.get(letter, ())) == 2:
            return reader.whole(span[0]), _top(reader, span[1])
    known = {tuple(map(show, ends)): ends for ends in reader.scope.ranges.values()}
    if len(known) == 1 and name == "i":
        ((low, high),) = known.values()
        return reader.whole(low), _top(reader, high)
    return build.ONE, sets.count(reader, f"count of {name}", frozenset())


def _is_free_index(reader: Reader, row: Row, own: list[str]) -> bool:
    """Whether the row is an index that no enclosing sum binds."""
    name = show(row)
    return (
        len(own) == 1
        and name in {"i", "j", "k"} - {*own}
        and not (name in reader.bound and reader.bound[name].name.endswith("·"))
    )


def _cut(reader: Reader, ends: tuple[Term, Term], sign: str, row: Row) -> tuple[Term, Term]:
    """The part of a range on one side of an index, which belongs to that range."""
    index = reader.whole(row)
    if index.op == "var":
        reader.implied.update(
            dict.fromkeys([ends[0] <= index, *([] if ends[1] is build.INFINITY else [index <= ends[1]])])
        )
    if sign in "<≤":
        return ends[0], index - 1 if sign == "<" else index
    return index + 1 if sign == ">" else index, ends[1]


@contextmanager
def _one(reader: Reader, name: str, node: Node, scope: Row) -> Iterator[Range]:
    below, *conditions = split(node.sub, (":", "∣"))
    parts = split(below, (",",))
    if len(parts) > 1 and has_sign(parts[0], RELATIONS) and has_sign(parts[-1], RELATIONS):
        below, conditions = parts[0], [*parts[1:], *conditions]
    stated = next((c for c in distributed(chain(below)) if [name] in [[show(s)] for s in c.sides]), chain(below))
    at = next((k for k, side in enumerate(stated.sides) if show(side) == name), 0)
    signs, sides = [sign.text for sign in stated.signs], stated.sides
    ends: tuple[Term, Term] | None = None
    if signs == ["="] and node.sup:
        ends = reader.whole(sides[1]), _top(reader, node.sup)
    elif signs == ["∈"] and show(sides[1]) == "bb_N_0":
        ends = build.ZERO, build.INFINITY
    elif signs in (["="], ["∈"]):
        ends = listed_range(reader, sides[1])
    elif not signs and node.sup:
        ends = build.ONE, _top(reader, node.sup)
    elif signs in (["≥"], [">"]) and at == 0 and lone(sides[1], "number"):
        ends = (
            num(reader.whole(sides[1]).value + (signs == [">"])),
            _top(reader, node.sup) if node.sup else build.INFINITY,
        )
    elif len(signs) > 1 and set(signs) <= {"≤", "<"} and 0 < at < len(signs):
        inner = at < len(signs) - 1
        low, high = reader.whole(sides[at - 1]), _top(reader, sides[-1])
        ends = (
            low + 1 if signs[at - 1] == "<" else low,
            high - 1 if signs[-1] == "<" and not inner and high.sort == low.sort else high,
        )
    elif signs == ["≤"] and at == 0 and show(sides[1]) in {*"nmNTKd"} and name not in reader.scope.spans:
        ends = num(1 - (not reader.scope.strict and reader.choose("from 0"))), reader.whole(sides[1])
    if ends is None and signs in (["∈"], ["⊂"]):
        with _elements(reader, name, sides[1], conditions, node) as found:
            yield found
        return
    if ends is None:
        own = bound_names(node)
        is_last = name in own and (at or len(own) == 1 or name != own[0])
        conditions = [below, *conditions] if signs and is_last else conditions
        span = reader.scope.spans.get(name) or ((Node("text", f"values of {name}", node.start, node.end),),)
        if len(span) == 1 and (name not in INDICES or name in reader.scope.spans):
            with _elements(reader, name, span[0], conditions, node) as found:
                yield found
            return
        ends = _unstated(reader, name, scope, node) if not node.sup else (build.ONE, _top(reader, node.sup))
        if signs in (["<"], ["≤"], [">"], ["≥"]) and name in own and _is_free_index(reader, sides[1], own):
            ends, conditions = _cut(reader, ends, signs[0], sides[1]), conditions[1:]
    if ends[1].op == "var" and ends[0].op == "num":
        reader.customary[ends[1] >= 1] = None
    count = (
        ends[1]
        if ends[0] is build.ONE
        else moved(ends[1], 1)
        if ends[0] is build.ZERO and ends[1].op == "sub"
        else None
    )
    if (
        count is not None
        and count.op == "var"
        and any(name in symbols(n.sub, n.sup * (show(n.sup)[:1] == "(")) for n in walk(scope))
    ):
        reader.counts[count] = None
    with reader.binding(name, integer=True, ends=ends) as index:
        yield Range(index, *ends, build.conjunction(map(reader.proposition, conditions)))


@contextmanager
def _elements(reader: Reader, name: str, over: Row, conditions: list[Row], node: Node) -> Iterator[Range]:
    if reader.scope.strict or symbols(over) & reader.bound.keys() or show(over).startswith(("bb_", "[", "(", "{")):
        raise UnreadRange(node)
    count, label = sets.size(reader, over), show(over)
    reader.learn("listed", label)
    reader.learn("taken as finite" if node.text in ("sup", "inf") else "finite", label)
    with reader.binding(name, integer=True) as index:
        element = index
        if reader.has("of vectors", label):
            element, label = sets.vector_member(reader, over, index), ""
        elif reader.has("valued", label):
            listing = reader.variable(f"element of {label}", symbols(over), 1)
            reader.guesses.add(listing)
            element, label = listing(index), ""
        with reader.given({name: element}):
            yield Range(index, build.ONE, count, build.conjunction(map(reader.proposition, conditions)), label)


def over(
    reader: Reader, node: Node, scope: Row, read: Callable[[], Term], close: Callable[[Range, Term], Term]
) -> Term:
    """Bind each index of `node`, `read` the body, and `close` over each range from the inside out."""
    names = bound_names(node)
    if not node.sub:
        letters = [
            show(n.sub) for n in walk(scope) if n.kind == "symbol" and show(n.sub) in INDICES - reader.bound.keys()
        ]
        names = list(dict.fromkeys(letters))[:1]
        node = node._replace(sub=tuple(Node("symbol", name, node.start, node.end) for name in names))
    if not names or len(names) > 4 or any(n.sup and n.text in names for n in node.sub):
        raise Unread("the index is not clear", node)
    other = node.sub[2:] if len(node.sub) == 3 and node.sub[1].sign in ("<", "≠", ">") else ()
    if show(other) in {*"ijk"} & symbols(scope) - reader.bound.keys() and reader.choose("a sum over pairs"):
        names = [show(other), *names]

    def bind(name: str, body: Callable[[], Term]) -> Term:
        with _one(reader, name, node, scope) as found:
            value = body()
            for part in (value, found.condition) if not reader.scope.strict else ():
                sets.note_uses(reader, found.variable, part, found.name)
            _generalise(reader, found)
            return close(found, value)

    for name in reversed(names):
        read = partial(bind, name, read)
    return read()


def _generalise(reader: Reader, found: Range) -> None:
    """What the notation of a body assumes of its index, it assumes throughout the range."""
    for p in [p for p in reader.implied if found.variable in p.free]:
        del reader.implied[p]
        if found.high is not build.INFINITY:
            body = p if found.condition is build.TRUE else build.implies(found.condition, p)
            reader.implied[for_each(found.variable, found.low, found.high, body)] = None


def _few(reader: Reader, node: Node) -> list[Term]:
    """The numbers below an operator, if they are written out: y ∈ {0, 1}, y = ±1, i = 1, 2."""
    if len(node.sub) < 3 or not lone(node.sub[:1]) or node.sub[1].sign not in ("=", "∈") or node.sup:
        return []
    listed = unwrap(node.sub[2:], ("\\{\\}",))
    return written_out(listed) if node.sub[1].sign == "=" or listed != node.sub[2:] else []


def written_out(row: Row) -> list[Term]:
    """Several different whole numbers, as in `0, 1, 2` or `±1`."""
    items = [re.fullmatch(r"([-+±]?)(\d{1,9})", show(item)) for item in split(row, (",",))]
    signs = {"-": [-1], "±": [-1, 1]}
    values = [num(sign * int(item[2])) for item in items if item for sign in signs.get(item[1], [1])]
    return values if all(items) and 1 < len(values) == len({*values}) <= MAX_VALUES else []


def read(reader: Reader, cursor: Cursor) -> Term | None:
    node, start = cursor.rest[0], cursor.at
    is_extreme = node.text in EXTREMES and (node.sub or node.text in ("sup", "inf"))
    if node.kind != "name" or not (node.text in ("sum", "prod", *_UNEXPRESSED) or is_extreme):
        return None
    cursor.take()
    scope = body(reader, cursor, node)
    sets.note_vectors(reader, node, scope)

    def close(found: Range, value: Term) -> Term:
        def term(entry: Term) -> Term:
            if found.condition is not build.TRUE:
                entry = make("ite", found.condition, entry, num(int(node.text == "prod")))
            if node.text == "sum":
                return build.summation(entry, found.variable, found.low, found.high)
            if found.high is build.INFINITY or (is_extreme and found.condition is not build.TRUE):
                raise UnreadRange(node)
            op = "product" if node.text == "prod" else "maximum" if node.text in ("max", "sup") else "minimum"
            return make(op, lam(found.variable, entry), found.low, found.high)

        return linear.entrywise(term, value) if node.text == "sum" else term(scalar(value, node))

    if node.text in _FOLDS and (values := _few(reader, node)):
        terms = []
        for value in values:
            with reader.given({show(node.sub[:1]): value}):
                terms.append(reader.number(scope))
        return reduce(partial(make, _FOLDS[node.text]), terms)
    if node.text in ("sum", "prod") or (is_extreme and is_finite(reader, node)):
        try:
            return over(reader, node, scope, lambda: reader.value(scope), close)
        except UnreadRange:
            if reader.scope.strict:
                raise
    reader.inexact = f"this {node.text} is over a range that is not expressed"
    return reader.opaque(cursor.row[start : cursor.at], f"this {node.text} is not read", own=bound_names(node))


def is_finite(reader: Reader, node: Node) -> bool:
    """Whether an extreme value is over finitely many indices. Over a named set, only a strict bound could tell."""
    names, parts = bound_names(node), split(node.sub, ("∈",))
    is_between = len(chain(node.sub).signs) == 2 and set(names) <= set("tsnm") and not has_sign(node.sub, ("∈",))
    is_between = is_between and bool(re.fullmatch("[TnNKm](-1)?", show(chain(node.sub).sides[-1])))
    is_attained = node.text in ("max", "min") or not reader.has("strict", "")
    if lone(node.sub) and names[0] in ("a", "f", "h", "pi") and is_attained and not reader.scope.strict:
        span = reader.scope.spans.get(names[0], ())
        return not reader.has("valued", show(span[0]) if len(span) == 1 else f"values of {names[0]}")
    if len(parts) == 2 and len(names) == 1:
        is_label = sets.is_named(parts[1]) and not reader.has("valued", show(parts[1])) and not reader.scope.strict
        is_label = is_label and names[0] not in "wxuv"
        if is_attained and (is_label or (sets.is_named(parts[1]) and reader.has("of vectors", show(parts[1])))):
            return True
        if listed_range(reader, parts[1]):
            return True
    return bool(names) and (
        set(names) <= set("ijkl") or is_between or any(n.sign == "…" for n in walk(node.sub)) or bool(node.sup)
    )
