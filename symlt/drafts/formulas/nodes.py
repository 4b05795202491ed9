"""The layout of a formula, before any meaning is given to it."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias

from symlt.errors import SymltError

Row: TypeAlias = tuple["Node", ...]


class _Fields(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    parts: tuple[Row, ...] = ()
    sub: Row = ()
    sup: Row = ()
    primes: int = 0
    label: Row = ()  # what is written at a brace that spans this group


class Node(_Fields):
    """One item of a row, with its scripts. `kind` is one of:

    symbol, number, sign, name (of an operator or function), text;
    group (`text` holds its two brackets, and `parts` the row between them);
    frac, binom, sqrt, accent (`parts` are the arguments); table (`parts` are cells, `text` is the environment).
    """

    @cached_property
    def below(self) -> Row:
        """The nodes inside it and in its scripts, at any depth."""
        return tuple(walk(tuple(chain(*self.parts, self.sub, self.sup))))

    @cached_property
    def shown(self) -> str:
        if self.kind == "group":
            text = show(self.inside).join(self.text) if self.text != "\\{\\}" else f"{{{show(self.inside)}}}"
        else:
            text = f"{self.text}({', '.join(map(show, self.parts))})" if self.parts else self.text
        for mark, script in (("_", self.sub), ("^", self.sup)):
            text += "" if not script else mark + (show(script) if len(script) == 1 else f"{{{show(script)}}}")
        return text + "'" * self.primes

    @property
    def inside(self) -> Row:
        return self.parts[0]

    @property
    def sign(self) -> str:
        return self.text if self.kind == "sign" else ""

    @property
    def plain(self) -> bool:
        return not (self.sub or self.sup or self.primes)

    def bare(self) -> Node:
        return self._replace(sub=(), sup=(), primes=0)


class Unread(SymltError):
    """A formula that cannot be read whole, with the offset of the trouble."""

    def __init__(self, cause: str, at: Node | Row | int | None = None) -> None:
        super().__init__(cause)
        first = at if isinstance(at, Node | int) or not at else at[0]
        self.offset = first.start if isinstance(first, Node) else first if isinstance(first, int) else None


class UnreadRange(Unread):
    """The range of an index, which the formula around it may be read without."""

    def __init__(self, at: Node | Row) -> None:
        super().__init__("this range is not read", at)


def letter(name: str) -> Row:
    return (Node("symbol", name, 0, 0),)


def walk(row: Row) -> list[Node]:
    nodes: list[Node] = []
    for node in row:
        nodes.append(node)
        if node.parts or node.sub or node.sup:
            nodes += node.below
    return nodes


def rows_in(row: Row) -> list[Row]:
    """A row and those inside it, scripts included."""
    return [row, *(part for node in walk(row) for part in (*node.parts, node.sup, node.sub) if part)]


def calls(row: Row) -> Iterator[tuple[Node, Node]]:
    """Each symbol that round brackets follow, with the brackets."""
    return (
        (f, group) for part in rows_in(row) for f, group in pairwise(part) if (f.kind, group.text) == ("symbol", "()")
    )


def rewritten(row: Row, change: Callable[[Node], Row]) -> Row:
    """The row with `change` of each symbol in its place, from the inside out."""
    nodes: list[Node] = []
    for node in row:
        parts = tuple(rewritten(part, change) for part in node.parts)
        node = node._replace(parts=parts, sub=rewritten(node.sub, change), sup=rewritten(node.sup, change))
        nodes += change(node) if node.kind == "symbol" else (node,)
    return tuple(nodes)


def span(row: Row) -> tuple[int, int]:
    return min(node.start for node in row), max(node.end for node in row)


def symbols(*rows: Row) -> frozenset[str]:
    return frozenset([node.text for row in rows for node in walk(row) if node.kind == "symbol"])


def split(row: Row, signs: Container[str]) -> list[Row]:
    parts, start = [], 0
    for at, node in enumerate(row):
        if node.kind == "sign" and node.text in signs:
            parts.append(row[start:at])
            start = at + 1
    return [*parts, row[start:]]


def has_sign(row: Row, signs: Container[str]) -> bool:
    return any(node.kind == "sign" and node.text in signs for node in row)


def unwrap(row: Row, brackets: Container[str] = ("{}",)) -> Row:
    while len(row) == 1 and row[0].kind == "group" and row[0].text in brackets and row[0].plain:
        row = row[0].inside
    return row


def lone(row: Row, kind: str = "symbol") -> Node | None:
    """The only node of a row, if it is of that kind."""
    return row[0] if len(row) == 1 and row[0].kind == kind else None


def show(row: Row) -> str:
    """A short spelling that is the same for formulas that look the same."""
    shown = ""
    for node in row:
        text = node.shown if node.parts or node.sub or node.sup or node.primes else node.text
        shown += " " + text if shown[-1:].isalnum() and text[:1].isalnum() else text
    return shown
