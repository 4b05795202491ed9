"""A formula → its statements: chains of relations, and the words and arrows between them."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from symlt.drafts.formulas.nodes import Node, Row, has_sign, lone, show, split, symbols, unwrap
from symlt.drafts.formulas.spelling import words

ORDER = words("≤ ≥ < >")
COMPARISONS = ORDER | words("= ≠ ≈ ≡ ≔ ≕ ≲ ≟")  # each of these makes a step
RELATIONS = COMPARISONS | words("∈ ∉ ∼ ⊂ ⪰ ≻ ⪯ ≺ → ↦ ← ⊥")
_ARROWS = {"⇒": "⇒", "⇔": "⇔", "∴": "⇒", "⇐": "⇐", "∵": " because ", "∀": " for all ", "∃": " there exists ", "□": "□"}
_LOGIC = {"∧": " and ", "∨": " or "}
_BREAKS = words("\\\\ \\quad , ; . :")
_INFIX = words("+ - · × / ± ÷ ∪ ∩")


@dataclass
class Chain:
    """`sides[0] signs[0] sides[1] ...`. With no signs, it is an expression that the text only mentions."""

    sides: list[Row]
    signs: list[Node] = field(default_factory=list)
    is_range: bool | None = field(default=None, init=False, compare=False)  # once it has been asked

    @cached_property
    def symbols(self) -> frozenset[str]:
        return symbols(*self.sides)

    @cached_property
    def row(self) -> Row:
        return (
            *self.sides[0],
            *(n for sign, side in zip(self.signs, self.sides[1:], strict=True) for n in (sign, *side)),
        )

    def link(self, at: int) -> "Chain":
        return Chain(self.sides[at : at + 2], self.signs[at : at + 1])

    def links(self) -> list["Chain"]:
        return [self.link(at) for at in range(len(self.signs))]

    def extend(self, other: "Chain") -> None:
        self.sides[-1] += other.sides[0]
        self.sides += other.sides[1:]
        self.signs += other.signs
        self.changed()

    def changed(self) -> None:
        for cached in ("symbols", "row"):
            vars(self).pop(cached, None)


def chain(row: Row) -> Chain:
    return Chain(split(row, RELATIONS), [node for node in row if node.sign in RELATIONS])


def _flat(row: Row) -> Row:
    """An array that only lays out relations is no matrix, and neither is a system in a brace."""
    nodes: list[Node] = []
    for at, node in enumerate(row):
        before = next((n.sign for n in reversed(row[max(at - 3, 0) : at]) if n.sign != "&"), ";")
        starts = before in (*_BREAKS, *_ARROWS) or (row[at - 1].sign == "&" and before not in RELATIONS | _INFIX)
        if node.kind == "table" and starts and has_sign(node.inside, COMPARISONS):
            nodes += node.inside
        elif node.text == "()" and node.plain and _is_remark(row, at):
            nodes += [
                Node("text", " ( ", node.start, node.start),
                *node.inside,
                Node("text", " ) ", node.end, node.end),
            ]
        else:
            nodes.append(node)
    return tuple(nodes)


def _is_remark(row: Row, at: int) -> bool:
    """A condition in brackets may be a formula of its own, unlike a setting such as (x = 1, y = 2)."""
    if len(row) == 1:
        inside = row[0].inside
        return has_sign(inside, ORDER | {"∈", "≠"}) or (has_sign(inside, ("…",)) and has_sign(inside, ("=",)))
    return bool(at) and _is_set_off(row[at - 1], row[at]) and _is_aside(row, at)


def _is_set_off(before: Node, group: Node) -> bool:
    """Whether brackets stand apart from what is before them, and so hold neither a factor nor an event."""
    if before.sign or not has_sign(group.inside, RELATIONS):
        return before.sign in ("\\quad", "&")
    takes_event = before.kind == "name" or "_" in before.text or before.text in ("P", "Q", "I", "E", "mu", "nu")
    return not takes_event and (group.start > before.end + 1 or before.kind in ("group", "frac", "sqrt"))


def _is_aside(row: Row, at: int) -> bool:
    """Brackets at the end of a line, set off by space, that hold a condition, a reason or the line's number."""
    inside = row[at].inside
    ends = at + 1 == len(row) or row[at + 1].sign in _BREAKS
    is_spaced = row[at - 1].sign == "\\quad" or (at > 1 and row[at - 2].sign == "&")
    is_remark = has_sign(inside, RELATIONS) or any(node.kind == "text" for node in inside)
    return ends and (is_remark or (is_spaced and len(inside) == 1))


def _is_words(row: Row, at: int) -> bool:
    """Whether a node is prose, and not a quantity whose name is set in text."""
    node = row[at]
    before, after = row[at - 1] if at else None, row[at + 1] if at + 1 < len(row) else None
    if node.kind == "name":  # a unit after a number, or a reason after a gap
        is_last = after is None or after.sign in _BREAKS
        return is_last and node.plain and before is not None and (before.kind == "number" or before.sign == "\\quad")
    operators = (RELATIONS | _INFIX) - {""}
    in_formula = (before is not None and before.sign in operators) or (after is not None and after.sign in COMPARISONS)
    return node.kind == "text" and (
        not in_formula or (node.text != node.text.strip() and not (before and before.sign in operators))
    )


def statements(row: Row) -> list[Chain | str]:
    """A line that starts with a relation or an operator goes on with the chain before it."""
    row = _flat(unwrap(row))
    items: list[Chain | str] = []
    main: Chain | None = None  # the chain that a next line would continue
    gap: list[str] = []
    segment: list[Node] = []

    def close() -> None:
        nonlocal main
        if not segment:
            return
        new, last = chain(tuple(segment)), items[-1] if items else None
        is_hard = any(sign in gap for sign in (",", ";", ".", ":"))
        if main and not new.sides[0] and (main.sides[-1] or not main.signs):
            main.extend(new)
        elif isinstance(last, Chain) and not is_hard and _continues(last, new, gap):
            last.extend(new)
        elif isinstance(last, Chain) and "," in gap and _is_list(last, new, gap):
            comma = Node("sign", ",", segment[0].start, segment[0].start)
            last.extend(Chain([(comma, *new.sides[0]), *new.sides[1:]], new.signs))
        else:
            items.append(new)
            is_new_line = "\\\\" in gap and not isinstance(last, str)
            main = new if main is None or is_new_line or "⇒" in gap or not main.signs else main
        segment.clear()
        gap.clear()

    for at, node in enumerate(row):
        is_column = (
            node.sign == "&" and at > 0 and (row[at - 1].sign == "&" or _is_column(segment, row[at + 1 : at + 60]))
        )
        if node.sign in _IN_NUMBERS and _IN_NUMBERS[node.sign](tuple(segment), row[at + 1 : at + 60]):
            segment.append(node)
        elif node.sign in _BREAKS or is_column:
            if node.sign == "." and 0 < at < len(row) - 1 and row[at + 1].kind in ("number", "symbol", "group", "frac"):
                segment.append(node)
                continue
            close()
            gap.append("\\quad" if is_column else node.sign)
        elif node.sign in _LOGIC and _joins_relations(tuple(segment), row[at + 1 : at + 60]):
            close()
            items.append(_LOGIC[node.sign])
        elif node.sign in _ARROWS or _is_words(row, at):
            close()
            items.append(_ARROWS.get(node.sign, node.text))
            gap.extend(["⇒"] * (items[-1] in ("⇒", "⇔")))
        elif node.sign == "&":
            gap.extend(["&"] * (not segment))
        else:
            segment.append(node)
    close()
    return items + ["."] * ("." in gap)


def _is_ratio(before: Row, after: Row) -> bool:
    """Whether a colon stands between two numbers of one statement, as in 3:4 = 0.75 but not in x = 1: 2x = 2."""
    is_between = all(row and not symbols(row) and row[0].kind != "sign" for row in (before[-1:], after[:1]))
    is_apart = has_sign(before, RELATIONS) and has_sign(split(after, _BREAKS)[0], RELATIONS)
    return is_between and not is_apart


def _is_decimal_comma(before: Row, after: Row) -> bool:
    """Whether a comma may be that of 1,5x + 2. It is then left in its statement, which cannot be read."""
    last, first = split(before, RELATIONS)[-1], split(after, {*_BREAKS, *RELATIONS})[0]
    if not (last and first and last[-1].kind == first[0].kind == "number" and first[0].start == last[-1].end + 1):
        return False
    return last[-1].plain and (len(first) > 1 or any(node.kind != "sign" for node in last[:-1]))


_IN_NUMBERS = {":": _is_ratio, ",": _is_decimal_comma}


def _joins_relations(before: Row, after: Row) -> bool:
    """Whether ∧ or ∨ has a relation on either side. In 0 ≤ a ∧ b ≤ a, which starts or ends with a part, it is none."""
    first, second = chain(before), chain(split(after, (*_BREAKS, *_LOGIC, *_ARROWS, "&"))[0])
    if not (first.signs and second.signs):
        return False
    parts = {show(first.sides[-1]), show(second.sides[0])} - {"0"}
    is_one_way = any({first.signs[-1].text, second.signs[0].text} <= {*signs} for signs in ("≤<", "≥>"))
    return not (is_one_way and not parts.isdisjoint((show(first.sides[-2]), show(second.sides[1]))))


def _is_column(segment: list[Node], rest: Row) -> bool:
    """Whether a single & parts two statements, as in `a &= b & c &= d`."""
    if not segment or segment[-1].sign in RELATIONS | _INFIX or not has_sign(tuple(segment), RELATIONS):
        return False
    return bool(rest) and rest[0].sign not in RELATIONS | _INFIX and has_sign(split(rest, ("\\\\",))[0], RELATIONS)


def _continues(last: Chain, new: Chain, gap: list[str]) -> bool:
    if not last.sides[-1] or last.sides[-1][-1].sign in _INFIX:
        return True
    if not new.sides[0]:
        return True
    first = new.sides[0][0].sign
    if first in _INFIX:
        return first != "-" or not new.signs or "&" in gap or not last.signs
    unclosed = has_sign(last.sides[-1], ("(", "[", "\\{"))
    return "\\\\" in gap and (unclosed or (not new.signs and bool(last.signs)))


def _is_list(last: Chain, new: Chain, gap: list[str]) -> bool:
    """`a, b > 0` and `i = 1, …, n` are one statement each."""
    if "\\\\" in gap or "\\quad" in gap:
        return False
    if not last.signs:
        if new.signs and symbols(last.sides[0][-1].sub) & symbols(
            *(side for side in new.sides[:2] if lone(side) and side[0].plain)
        ):
            return False  # x_i, 1 ≤ i ≤ n
        return all(len(part) <= 2 for part in split(last.sides[0], (",",)))
    if not new.signs:
        return last.signs[-1].text == "=" and (len(last.sides[-1]) < 3 or has_sign(last.sides[-1], (",",)))
    return (
        len(last.signs) == 1
        and last.signs[0].text in ("≤", "<")
        and bool(lone(last.sides[1]) and lone(new.sides[0]))
        and (lone(last.sides[0], "number") is not None and new.signs[0].text in ("≤", "<"))
    )


def distributed(statement: Chain) -> list[Chain]:
    """`0 < a, b < 1` as one chain for each item of the list."""
    for at, side in enumerate(statement.sides):
        items = split(side, (",",))
        if len(items) > 1 and not has_sign(side, ("…",)) and (at == 0 or statement.signs[at - 1].text != "="):
            return [Chain([*statement.sides[:at], item, *statement.sides[at + 1 :]], statement.signs) for item in items]
    return [statement]


def links(statement: Chain) -> list[tuple[Row, Node, Row]]:
    return [(left, sign, right) for (left, right), sign in zip(pairwise(statement.sides), statement.signs, strict=True)]
