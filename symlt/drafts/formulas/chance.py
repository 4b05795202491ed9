"""Expectations, probabilities, variances, indicators and events."""

import re
from collections.abc import Callable

from symlt.drafts.formulas.binders import term_length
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
from symlt.drafts.formulas.randomness import OPERATORS, USUALLY_RANDOM, guess_random, look_further
from symlt.drafts.formulas.reader import Cursor, Reader
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import RELATIONS
from symlt.terms import build, linear, random
from symlt.terms.build import OUTCOME
from symlt.terms.term import Term, make

_MEANINGS: dict[str, Callable[..., Term]] = {
    "E": build.expectation,
    "P": build.probability,
    "Var": build.variance,
    "Cov": build.covariance,
    "SD": lambda x: build.sqrt(build.variance(x)),
    "Corr": lambda x, y: build.covariance(x, y) / build.sqrt(build.variance(x) * build.variance(y)),
}
_INDICATORS = words("bb_1 bf_1 bb_I bf_I I 1 chi ind Ind")
_WORDS = {"or": "∨", "and": "∧", "または": "∨", "かつ": "∧", "或": "∨", "且": "∧"}
_BRACKETS = ("()", "[]", "\\{\\}")
_DRAWN = re.compile("(bf_)?([A-Z]|x|y|z|xi|sigma|epsilon)")


def mean(reader: Reader, body: Callable[[], Term]) -> Term:
    reader.averaging += 1
    try:
        return build.expectation(body())
    finally:
        reader.averaging -= 1


def read(reader: Reader, cursor: Cursor) -> Term | None:
    from symlt.drafts.formulas.expressions import raised

    node, start = cursor.rest[0], cursor.at
    group = cursor.rest[1] if len(cursor.rest) > 1 and cursor.rest[1].kind == "group" else None
    if (found := _indicator(reader, cursor, node, group)) is not None:
        return found
    operator = OPERATORS.get(node.text) if node.kind in ("symbol", "name") and not node.primes else None
    if operator is None or node.text in reader.bound or node.text in reader.scope.meanings:
        return None
    is_bracketed = group is not None and group.text in _BRACKETS
    operand = group if is_bracketed else _bare_operand(reader, node, cursor.rest[1:])
    if len(node.text) == 1 and not _is_operator(reader, node, operand):
        return None
    if node.text.startswith("bf_") and _is_a_matrix(reader, node, cursor.rest[1:2]):
        return None
    cursor.take()
    outer = None
    if group and is_bracketed:
        is_inside = operator == "E" and group.sup and group.text == "()" and has_sign(group.inside, ("+", "-"))
        # Nobody writes E[X]^2 for the mean of X², though E(X - m)^2 and E(XY)^2 can be meant so.
        is_open = len(group.inside) > 1 and (group.text == "()" or has_sign(group.inside, ("+", "-")))
        if operator == "E" and group.sup and is_open and is_inside != bool(reader.choose("E(X)^2")):
            row = cursor.take()
        else:
            row, outer = group.inside, cursor.take()[0]
    elif operator in ("E", "Var") and cursor.next and cursor.next.kind != "sign":
        rest = cursor.rest[: term_length(cursor.rest)]
        row = cursor.take(
            next((k for k, n in enumerate(rest) if k and (n.text in OPERATORS or n.sign in ("·", "/"))), len(rest))
        )
    else:
        raise Unread(f"{node.text} stands alone, as a measure or an operator", node)
    value = _averaged(
        reader,
        operator,
        node,
        row,
        (
            *cursor.row[start : cursor.at - 1],
            (outer or cursor.row[cursor.at - 1]).bare() if outer else cursor.row[cursor.at - 1],
        ),
    )
    return raised(reader, raised(reader, value, node), outer) if outer else raised(reader, value, node)


def _bare_operand(reader: Reader, node: Node, rest: Row) -> Node | None:
    """The X of EX, E|X|, DX or E log X, as if it were in brackets."""
    after = rest[:1]
    names = symbols(
        *(n.inside if n.kind == "group" else (n.bare(),) for n in after if n.text in ("||", "‖‖") or n.kind == "symbol")
    )
    is_worked = after and (
        after[0].kind == "name" or (after[0].text == "e" and after[0].sup) or show(rest[:2])[:2] == "1{"
    )
    names = symbols(rest[: term_length(rest)]) if is_worked and node.text == "E" else names
    is_random = any(reader.has("random", name) or (name in "XY" and node.text == "E") for name in names)
    is_plain = node.text in "ED" and not reader.has("matrices", "") and not reader.has("random", node.text)
    return (
        Node("group", "[]", node.start, node.end, (rest[:2] if is_worked else after,))
        if is_random and is_plain
        else None
    )


def _is_a_matrix(reader: Reader, node: Node, after: Row) -> bool:
    """Of a bold P or E."""
    is_named = node.text in reader.scope.definitions or node.text in reader.scope.shapes
    return is_named or (node.text == "bf_P" and not any(n.kind == "group" for n in after) and not node.sub)


def _is_operator(reader: Reader, node: Node, group: Node | None) -> bool:
    """Whether a plain E, P, V or D is an operator here."""
    is_taken = any(reader.has(trait, node.text) for trait in ("real", "own"))
    known = reader.scope.definitions.get(node.text)
    is_event = node.text == "P" and group is not None and has_sign(group.inside, RELATIONS)  # beside P(k) = …
    if is_taken or (known and not (is_event and known.parameters)) or node.text in reader.scope.shapes:
        return False
    if group is None or (
        node.text == "P"
        and all(n.sign or n.text in reader.bound for n in group.inside)
        and not has_sign(group.inside, RELATIONS)
    ):
        return False
    is_random = any(reader.has("random", n) or USUALLY_RANDOM.fullmatch(n) for n in symbols(group.inside))
    if node.text in ("V", "D"):
        return is_random and not node.sub and not has_sign(group.inside, (",", "‖", "∣"))
    return node.text == "P" or group.text != "()" or is_random or not reader.has("function", "E")


def _is_one_law(reader: Reader, node: Node, row: Row, known: Row) -> bool:
    """Whether an expectation can be read as the plain one. It can if all in the step are under one law.

    That law may be a conditional one. A subscript that only lists what is random in the body names no other law.
    """
    drawn, *law = split(node.sub, ("∼",))
    inside = [n for n in walk(row) if n.kind == "symbol"]
    listed = [n for n in drawn if n.kind == "symbol" and (law or (_DRAWN.fullmatch(n.text) and n.text in symbols(row)))]
    reader.learn("random", *(n.text for n in listed))
    indices = {n.text: show(n.sub) for n in listed}
    is_whole = all(
        indices.get(n.text) in ("", show(n.sub))
        for n in inside
        if reader.has("random", n.text) and n.text not in OPERATORS
    )
    name = "" if listed and is_whole and not law else show(law[0] if law and is_whole else node.sub)
    if known and (reader.scope.strict or symbols(known) & reader.bound.keys()):
        if reader.scope.strict:
            raise Unread("an expectation given a random variable is not read", known)
        return False
    name += f"∣{show(known)}" * bool(known)
    reader.learn("law" if reader.asserting else "law of a hypothesis", name)
    if known:
        reader.inexact = "what is known given the condition is not expressed"
    laws = reader.traits.names("law")
    if reader.asserting or laws:
        return laws == {name} or (not name and reader.asserting)
    return not name or reader.traits.names("law of a hypothesis") == {name}


def _averaged(reader: Reader, operator: str, node: Node, row: Row, whole: Row) -> Term:
    row, *given = split(row, ("∣",)) if not has_sign(row, ("∃", "∀")) else [row]
    if operator == "E" and reader.asserting and (only := lone(row)) and not only.sup:
        reader.learn("mean of", only.text)
        known_as = reader.scope.definitions
        if (
            only.plain
            and only.text in reader.scope.ranges
            and only.text not in known_as
            and f"bar_{only.text}" in known_as
        ):
            row = (only._replace(text=f"bar_{only.text}"),)  # beside X_1, …, X_n and their mean
    is_event = bool(given) and (has_sign(given[0], RELATIONS) or any(reader.has("event", n) for n in symbols(given[0])))
    known = given.pop() if len(given) == 1 and operator != "P" and not is_event else ()
    if not _is_one_law(reader, node, row, known):
        reader.inexact = "the expectations are over different laws"
        return _unexpressed(reader, operator, whole, random=bool(known))
    if (
        operator != "P"
        or has_sign(row, RELATIONS)
        or any(has_sign(n.inside, RELATIONS) for n in walk(row) if n.kind == "group")
    ):
        guess_random(reader, row)
    reader.averaging += 1
    try:
        condition = event(reader, given[0]) if given else None
        parts = (
            [event(reader, row)]
            if operator == "P"
            else [*map(reader.value if operator in ("E", "Cov") and not given else reader.number, split(row, (",",)))]
        )
        if operator == "Cov" and any(map(linear.is_array, parts)):
            return _covariances(parts, node)
        if (
            len(parts) != 1 + (operator in ("Cov", "Corr"))
            or len(given) > 1
            or (condition and operator not in random.CONDITIONALS)
        ):
            raise Unread(f"the arguments of {node.text} are not understood", node)
        if (
            (
                symbols(row) - reader.bound.keys()
                and not any(OUTCOME in part.free for part in parts)
                and not reader.scope.strict
            )
            and not all(reader.has("real", name) for name in symbols(row))
            and not any(p.op == "expect" for p in parts)
        ):
            look_further(reader, parts)
            raise Unread("nothing here is known to be random", row)
    except Unread:
        if reader.scope.strict:
            raise
        reader.inexact = "an expectation or probability is not expressed"
        return _unexpressed(reader, operator, whole, random=bool(known))
    finally:
        reader.averaging -= 1
    if condition:
        return random.CONDITIONALS[operator](parts[0], condition)
    return linear.entrywise(_MEANINGS[operator], *parts)


def _covariances(vectors: list[Term], node: Node) -> Term:
    """The matrix Cov(x) or Cov(x, y)."""
    x, y = vectors[0], vectors[-1]
    if len(vectors) > 2 or not all(linear.shape(v)[1] is build.ONE and OUTCOME in v.free for v in vectors):
        raise Unread("a covariance is of random vectors", node)
    sizes = linear.shape(x)[0], linear.shape(y)[0]
    return linear.array(*sizes, lambda i, j: build.covariance(linear.entry(x, i), linear.entry(y, j)))


def _unexpressed(reader: Reader, operator: str, whole: Row, random: bool = False) -> Term:
    value = reader.opaque(whole, "this expectation is not read", random, fixed=not random)
    if operator in ("P", "Var") and not any(v.name.endswith("·") for v in value.free):
        reader.implied.update(dict.fromkeys([value >= 0, *[value <= 1] * (operator == "P")]))
    return value


def _indicator(reader: Reader, cursor: Cursor, node: Node, group: Node | None) -> Term | None:
    if node.kind == "group" and node.text == "[]" and node.plain and has_sign(node.inside, RELATIONS):
        return build.indicator(reader.proposition(cursor.take()[0].inside))
    if node.text not in _INDICATORS or node.sup:
        return None
    is_plain = node.text in ("I", "1", "chi", "bf_I", "bb_I")
    is_named = group is not None and node.text != "1" and (group.text != "()" or show(group.inside)[:1].isupper())
    if (
        group
        and not node.sub
        and group.text in _BRACKETS
        and (has_sign(group.inside, RELATIONS) or node.text in ("bb_1", "bf_1") or (is_named and node.text != "I"))
    ):
        cursor.take(2)
        return build.indicator(event(reader, group.inside))
    if group and group.text == "()" and lone(below := node.sub, "group") and has_sign(below[0].inside, (",",)):
        cursor.take(2)
        return build.indicator(reader.proposition((*group.inside, node._replace(kind="sign", text="∈").bare(), *below)))
    below = unwrap(node.sub, _BRACKETS)
    if has_sign(below, RELATIONS) or (
        lone(below) and not group and (reader.has("event", show(below)) or (not is_plain and show(below).isupper()))
    ):
        cursor.take()
        return build.indicator(event(reader, below))
    return None


def _is_named_event(reader: Reader, node: Node) -> bool:
    name = node.text.removeprefix("bar_")
    return node.kind == "symbol" and (reader.has("event", name) or name in {*"ABC"} - reader.scope.shapes.keys())


def event(reader: Reader, row: Row) -> Term:
    """An event: a relation, a name, or unions, intersections and complements of events."""
    from symlt.drafts.formulas import binders

    row = unwrap(row, (*_BRACKETS, "{}"))
    if not row:
        raise Unread("an event is missing")
    first = row[0]
    if first.text in ("bigcup", "bigcap", "∪", "∩") and first.sub and not has_sign(row[1:], ("∪", "∩")):
        join = random.for_some if first.text in ("bigcup", "∪") else random.for_each

        def close(found: binders.Range, body: Term) -> Term:
            if found.high is build.INFINITY or found.condition is not build.TRUE:
                raise UnreadRange(first)
            return join(found.variable, found.low, found.high, body)

        return binders.over(reader, first, row[1:], lambda: event(reader, row[1:]), close)
    row = tuple(n._replace(kind="sign", text=_WORDS[n.text.strip()]) if n.text.strip() in _WORDS else n for n in row)
    if len(row) > 1 and all(_is_named_event(reader, node) for node in row):  # AB
        return build.conjunction([event(reader, (node,)) for node in row])
    if first.sign not in ("∃", "∀"):
        for signs, connect in ((("∪", "∨"), build.disjunction), (("∩", "∧", ","), build.conjunction)):
            if has_sign(row, signs) and not has_sign(row, ("…", "∈")):
                return connect([event(reader, part) for part in split(row, signs)])
    if len(halves := split(row, ("∖",))) == 2:
        return make("and", event(reader, halves[0]), build.negation(event(reader, halves[1])))
    if len(row) == 1 and show(first.sup) in ("c", "C", "\\complement"):
        return build.negation(event(reader, (first._replace(sup=()),)))
    if len(row) == 1 and first.kind == "accent" and first.text == "bar":
        return build.negation(event(reader, first.inside))
    if first.sign == "¬" or (len(row) == 1 and first.text.startswith("bar_") and not reader.has("own", first.text)):
        return build.negation(event(reader, row[1:] or (first._replace(text=first.text[4:]),)))
    if show(row) in ("Omega", "∅"):
        return build.TRUE if show(row) == "Omega" else build.FALSE
    if has_sign(row, RELATIONS):
        try:
            return reader.proposition(row)
        except Unread:
            pass
    elif (named := reader.scope.definitions.get(show(row))) and named.key not in reader.unfolding:
        with reader.unfolded_as(named.key):
            guess_random(reader, named.body)
            return event(reader, named.body)
    return reader.event(row)
