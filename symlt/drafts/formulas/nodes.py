"""The layout of a formula, before any meaning is given to it."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property
from itertools import chain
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


def letter(name: str) -> Row:
    return (Node("symbol", name, 0, 0),)


def walk(row: Row) -> list[Node]:
    nodes: list[Node] = []
    for node in row:
        nodes.append(node)
        if node.parts or node.sub or node.sup:
            nodes += node.below
    return nodes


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
