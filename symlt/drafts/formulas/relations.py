"""Relations, memberships and the connectives between them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce

from symlt.drafts.formulas import arrays, binders, expansions, laws, rounding, sets
from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.calculus import antiderivative, point
from symlt.drafts.formulas.names import INDICES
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
from symlt.drafts.formulas.reader import NECESSARY, Reader
from symlt.drafts.formulas.sizes import fitted
from symlt.drafts.formulas.statements import ORDER, RELATIONS, chain, distributed, links
from symlt.kernel.meaning import defined
from symlt.terms import build, linear, properties, random
from symlt.terms.calls import equation
from symlt.terms.linear import is_array
from symlt.terms.sorts import POINT
from symlt.terms.term import Term, make, num, var

_SHAPES: dict[str, Callable[[Term], Term]] = {
    "convex": properties.curved,
    "concave": partial(properties.curved, concave=True),
    "increasing": properties.monotone,
    "decreasing": partial(properties.monotone, falling=True),
}
NOT_ATTAINED = "an extreme value need not be attained"
APPROACHED = "approached"  # a reading, in which some value comes within any MARGIN of an extreme one
MARGIN = var("any margin")
_FLIPPED = {"≥": "≤", ">": "<"}


def proposition(reader: Reader, row: Row) -> Term:
    row = unwrap(row, ("()", "{}", "\\{\\}", "[]"))
    if not row:
        raise Unread("a relation is missing")
    if row[0].sign in ("∀", "∃"):
        return _quantified(reader, row)
    for sign, connect in (("⇔", build.iff), ("⇒", build.implies)):
        if len(halves := split(row, (sign,))) == 2:
            return connect(*(proposition(reader, half) for half in halves))
    row = tuple(
        n._replace(kind="sign", text={"or": "∨", "and": "∧"}[n.text.strip()]) if n.text.strip() in ("or", "and") else n
        for n in row
    )
    for signs, join in ((("∨",), build.disjunction), (("∧",), build.conjunction), ((",",), build.conjunction)):
        parts = split(row, signs)
        if len(parts) > 1 and (signs != (",",) or all(has_sign(part, RELATIONS) for part in parts)):
            return join([proposition(reader, part) for part in parts])
    if row[0].sign == "¬":
        return build.negation(proposition(reader, row[1:]))
    stated = chain(row)
    if not stated.signs:
        raise Unread("a relation is expected here", row)
    if show(stated.sides[-1]) in ("iid", "independent"):
        return laws.law(reader, stated.sides[0], stated.sides[1])
    return build.conjunction([relation(reader, *link) for part in distributed(stated) for link in links(part)])


def _quantified(reader: Reader, row: Row) -> Term:
    head, *_ = split(row[1:], (":", ",", "∣"))
    body, is_all = row[len(head) + 2 :], row[0].sign == "∀"
    holder = Node("name", "sum", row[0].start, row[0].end, sub=head)
    names = binders.bound_names(holder)
    if len(names) != 1 or not body:
        raise Unread("this quantifier is not read", row)

    def close(found: binders.Range, inner: Term) -> Term:
        if found.high is build.INFINITY or found.condition is not build.TRUE:
            raise UnreadRange(head)
        join = random.for_each if is_all else random.for_some
        return join(found.variable, found.low, found.high, scalar(inner, body))

    try:
        if has_sign(head, ("∈", "=")) or (reader.averaging and lone(head)):
            return scalar(binders.over(reader, holder, body, lambda: proposition(reader, body), close), row)
    except Unread:
        pass
    with reader.binding(names[0], integer="bb_Z" in show(head) or "bb_N" in show(head)) as x:
        guard, inner = build.TRUE if lone(head) else proposition(reader, head), proposition(reader, body)
        if guard is not build.TRUE:
            inner = build.implies(guard, inner) if is_all else make("and", guard, inner)
        return (build.forall if is_all else build.exists)(x, inner)


def relation(reader: Reader, left: Row, sign: Node, right: Row) -> Term:
    text = sign.text
    if not left or not right:
        raise Unread("one side of the relation is missing", sign)
    if text in ("∈", "∉"):
        inside = member(reader, left, right)
        return inside if text == "∈" else build.negation(inside)
    if text in ("≻", "⪰", "≺", "⪯"):
        return _ordered(reader, *((left, sign, right) if text in "≻⪰" else (right, sign, left)))
    if text == "∼" and show(right) in _SHAPES:
        return _shaped(reader, left[0], show(right))
    if text == "∼":
        return (
            arrays.property_of(reader, left, show(right))
            if show(right) in arrays.PROPERTIES
            else laws.law(reader, left, right)
        )
    if text == "⊥" and not any(reader.has("random", name) or name.isupper() for name in symbols(left, right)):
        pair = Node("group", "⟨⟩", sign.start, sign.end, ((*left, sign._replace(text=","), *right),))
        return build.eq(arrays.angled(reader, pair), 0)
    if text == "⊥":
        return laws.law(
            reader, (*left, sign._replace(text=","), *right), (sign._replace(kind="name", text="independent"),)
        )
    if all(any(node.sign in ("±", "∓") for node in walk(side)) for side in (left, right)):  # two relations in one
        return build.conjunction([relation(reader, _signed(left, at), sign, _signed(right, at)) for at in (0, 1)])
    if text == "=" and reader.asserting and not reader.averaging and (limit := expansions.read(reader, left, right)):
        return limit
    if text == "=" and reader.asserting and not reader.scope.strict and (slope := antiderivative(reader, left, right)):
        return slope
    if text in _FLIPPED:
        left, right, text = right, left, _FLIPPED[text]
    reader.learn("equation", *[""] * (text == "=" and reader.asserting and not reader.averaging))
    reader.learn("strict", *[""] * (text == "<" and reader.asserting and not reader.averaging))
    if text in ("≤", "=") and (bound := _with_extremes(reader, left, right, text)) is not None:
        return bound
    a, b = (
        point(reader, side) if "∞" in show(side) and len(side) < 3 and side[-1].sign else reader.value(side)
        for side in (left, right)
    )
    if (
        text in ("≈", "=")
        and not is_array(a)
        and not is_array(b)
        and ((near := rounding.agreement(reader, (a, left), (b, right), text == "≈")) is not None)
    ):
        return near
    if text not in ("≤", "<", "=", "≠", "≡", "≔", "≕"):
        if reader.scope.strict:
            raise Unread(f"'{text}' makes no exact claim here", sign)
        reader.inexact = "it claims no exact relation"
        return reader.event((*left, sign, *right), random=False)
    if reader.asserting and not reader.averaging and _is_finite_by_default(reader, (a, left), (b, right)):
        reader.inexact = "whether it is finite cannot be told from its formula"
        return reader.event((*left, sign, *right), random=False)
    if is_array(a) != is_array(b) and not reader.scope.strict:
        arrays.match(reader, right if is_array(a) else left)
    if text == "≠" and (is_array(a) or is_array(b)):
        return build.negation(fitted(reader, sign, linear.equal, a, b))
    return fitted(
        reader,
        sign,
        lambda x, y: linear.compare(partial(_compared, text), x, y) if text not in "=≡≔≕" else _equal(x, y),
        a,
        b,
    )


def _is_finite_by_default(reader: Reader, *sides: tuple[Term, Row]) -> bool:
    """Whether ∞ is set against a letter, a mean or an unknown quantity. As terms, these are always finite."""
    finite = [(t, row) for t, row in sides if t.sort != POINT]
    if len(finite) != 1 or reader.scope.strict or finite[0][0].op == "limit":
        return False
    ((value, row),) = finite
    is_letter = len(row) == 1 and row[0].kind == "symbol" and value.free and not reader.unfolded
    return bool(is_letter or value.free & {*reader.guesses, build.OMEGA})


def _signed(row: Row, at: int) -> Row:
    """With the upper (0) or lower (1) sign of each ± and ∓."""
    return tuple(
        node._replace(
            text={"±": "+-", "∓": "-+"}[node.sign][at] if node.sign in ("±", "∓") else node.text,
            parts=tuple(_signed(part, at) for part in node.parts),
            sub=_signed(node.sub, at),
            sup=_signed(node.sup, at),
        )
        for node in row
    )


def _ordered(reader: Reader, high: Row, sign: Node, low: Row) -> Term:
    """A ⪰ B says that A − B is semidefinite. Of vectors, it compares the entries."""
    kind, rows = (
        "definite" if sign.text in "≻≺" else "semidefinite",
        [r for r in (high, low) if show(r) not in ("0", "bf_0")],
    )
    if any(len(arrays.shape(reader, show(row)) or ()) == 1 for row in rows):
        return relation(reader, low, sign._replace(text="<" if kind == "definite" else "≤"), high)
    if rows == [high]:
        return arrays.property_of(reader, high, kind)
    reader.learn("matrices", "")
    gap = (*high, sign._replace(text="-"), Node("group", "()", sign.start, sign.end, (low,)))
    return arrays.property_of(reader, gap if len(rows) == 2 else gap[-2:], kind)


def _shaped(reader: Reader, node: Node, shape: str) -> Term:
    """Convex, increasing and so on, of a function or a sequence. One that has a formula needs no more."""
    key = node.text + "_" * bool(node.sub and show(node.sub) in INDICES)
    if key in reader.scope.definitions:
        return build.TRUE
    x = Node("symbol", "argument", node.start, node.end)
    is_sequence = key != node.text and not reader.has("function", key)
    row = (node._replace(sub=(x,)),) if is_sequence else (node, Node("group", "()", node.start, node.end, ((x,),)))
    sizes = [
        linear.shape(values[-1])[0]
        for function, values in reader.functions.items()
        if function.name == node.text and linear.is_vector(values[-1])
    ]
    argument = linear.vector("x··", sizes[0]) if sizes else var("x··")
    with reader.given({x.text: argument}):
        function = linear.abstracted(argument, reader.number(row))
    return fitted(reader, node, _SHAPES[shape], function)


def _equal(a: Term, b: Term) -> Term:
    return linear.equal(a, b) if is_array(a) or is_array(b) else _compared("=", a, b)


def _compared(text: str, a: Term, b: Term) -> Term:
    if POINT in (a.sort, b.sort):
        if text in ORDER and (b is build.INFINITY or a is build.MINUS_INFINITY) and a.sort != b.sort:
            finite = a if b is build.INFINITY else b
            return build.eq(finite, finite)  # it is defined
        if text != "=" or "limit" not in (a.op, b.op):
            raise Unread("only a limit can be infinite")
        return equation(a, b)
    return a <= b if text == "≤" else a < b if text == "<" else build.ne(a, b) if text == "≠" else build.eq(a, b)


def _extreme(reader: Reader, side: Row) -> tuple[bool, Term, list[Term], Term] | None:
    """For an extreme value over real numbers: whether it is the least, its variable, its conditions and its body."""
    node = side[0]
    if node.kind != "name" or node.text not in binders.EXTREMES or not 1 < len(side) == binders.term_length(side):
        return None
    letters = binders.bound_names(node)
    if len(letters) != 1 or binders.is_finite(reader, node):
        return None
    with suppress(Unread), reader.binding(letters[0]) as x:
        guards, value = (
            [] if lone(node.sub) else build.conjuncts(proposition(reader, node.sub)),
            reader.number(side[1:]),
        )
        exist = [p for p in random.existence(value) if x in p.free and reader.asserting]
        return (node.text in ("inf", "min"), x, [*guards, *exist], value) if x in value.free else None
    return None


def _with_extremes(reader: Reader, left: Row, right: Row, text: str) -> Term | None:
    """`a ≤ inf f` says the same of every value of f. For the other relations, a step gets what is enough for them:
    that a value of f does as well, or that the bodies of two extremes over one range are so related.
    """
    compare = partial(_compared, text)
    first, second = _extreme(reader, left), _extreme(reader, right)

    def always(x: Term, guards: list[Term], body: Term) -> Term:
        return build.forall(x, reduce(lambda rest, guard: build.implies(guard, rest), reversed(guards), body))

    if not (found := second or first):
        return None
    is_least, x, guards, value = found
    if first and second and first[:2] == second[:2] and show(left[0].sub) == show(right[0].sub) and reader.asserting:
        reader.inexact = "it compares extreme values"
        return always(x, list(dict.fromkeys([*first[2], *guards])), compare(first[3], value))
    other = reader.number(left if second else right)
    bound = always(x, guards, other <= value if is_least else value <= other)
    if text == "≤" and is_least == bool(second):
        return bound
    if not reader.asserting or reader.scope.strict or (first and second):
        return None
    is_unranged = bool(lone((right if second else left)[0].sub))  # a range would leave the value further off still
    is_partial = is_unranged and "." not in show(left + right) and bool(reader.choose(NECESSARY))
    guards = [*guards, *build.conjuncts(defined(value))] if is_partial else guards
    if is_partial or (reader.choices.get(APPROACHED) and not is_unranged):
        reader.implied |= dict.fromkeys([MARGIN > 0, num(1) / 100 >= MARGIN])
        reached = value < other + MARGIN if is_least else other - MARGIN < value
    else:
        reader.inexact, reached = NOT_ATTAINED, compare(*(other, value)[:: 1 if second else -1])
    attained = build.exists(x, build.conjunction([*guards, reached]))
    return attained if text == "≤" or is_partial else make("and", attained, bound)


def member(reader: Reader, left: Row, space: Row) -> Term:
    if has_sign(space, ("∪",)):
        return build.disjunction([member(reader, left, part) for part in split(space, ("∪",))])
    if len(halves := split(space, ("∖",))) == 2:
        return build.conjunction(
            [*build.conjuncts(member(reader, left, halves[0])), build.negation(member(reader, left, halves[1]))]
        )
    node = space[0]
    if len(space) > 1 or (node.sup and show(node.sup) not in ("+", "++") and node.kind == "group"):
        raise Unread("this set is not read", space)
    if node.text == "bb_S" and show(node.sup).endswith("-1"):  # a sphere
        arrays.presume_array(reader, left, surely=True)
        return build.eq(fitted(reader, node, linear.inner, reader.value(left), reader.value(left)), 1)
    if node.text.removesuffix("_star") in ("bb_R", "bb_N", "bb_Z"):
        return _number_set(reader, left, node)
    if (ends := binders.listed_range(reader, space)) is not None:
        x = reader.number(left) if reader.doubting else reader.whole(left)
        whole = [build.integer(x)] * (reader.doubting and not x.integer)
        return build.conjunction([*whole, ends[0] <= x, *([] if ends[1] is build.INFINITY else [x <= ends[1]])])
    if sets.is_named(space):
        return sets.member(reader, left, space)
    items = split(node.inside, (",",)) if node.kind == "group" else []
    if node.text == "\\{\\}" and not has_sign(node.inside, (":", "∣", "…")):
        x = reader.number(left)
        values = [
            (reader.number(item[1:]), True) if item and item[0].sign == "±" else (reader.number(item), False)
            for item in items
        ]
        return build.disjunction(
            [build.eq(x, v) for value, both in values for v in ([-value, value] if both else [value])]
        )
    if len(items) != 2 or node.text not in ("[]", "()", "(]", "[)"):
        raise Unread("this set is not read", space)
    x, low, high = reader.number(left), point(reader, items[0]), point(reader, items[1])
    if POINT not in (low.sort, high.sort) and (low.free or high.free):
        reader.customary[low < high] = None
    below = [] if low.sort == POINT else [low <= x if node.text[0] == "[" else low < x]
    return build.conjunction(
        [*below, *([] if high.sort == POINT else [x <= high if node.text[1] == "]" else x < high])]
    )


def _number_set(reader: Reader, left: Row, node: Node) -> Term:
    marks = show(node.sub) + show(node.sup) * (show(node.sup) in ("+", "++"))
    if node.sup and not marks:
        return build.TRUE  # a vector: its shape is all that is said
    x = reader.number(left) if node.text == "bb_R" or reader.doubting else reader.whole(left)
    whole = [] if node.text == "bb_R" or x.integer or x.op == "app" else [build.integer(x)]
    if marks[:1] in ORDER - {""} and len(node.sub) > 1:
        return build.conjunction([*whole, relation(reader, left, node.sub[0], node.sub[1:])])
    if marks == "++" or node.text == "bb_N_star" or (marks == "+" and (node.text != "bb_R" or node.sup)):
        return build.conjunction([*whole, x > 0])
    if node.text == "bb_N" and not marks:
        reader.customary[x >= 1] = None
    return build.conjunction([*whole, *[x >= 0] * (marks == "+" or node.text == "bb_N")])
