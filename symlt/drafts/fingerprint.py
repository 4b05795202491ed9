"""A digest of all that a step's verdict depends on: its section up to it, and what is in scope from elsewhere.

It stays the same when the section only moves in its file, or changes further down.
"""

from dataclasses import fields, is_dataclass
from hashlib import blake2b
from typing import Any

from symlt.drafts.checking.quoting import written
from symlt.drafts.checking.store import version
from symlt.drafts.context.facts import Link
from symlt.drafts.files.pieces import Formula
from symlt.drafts.formulas.nodes import Node


def _row(row: tuple[Node, ...]) -> list[object]:
    return [
        (n.kind, n.text, n.primes, *map(_row, (n.sub, n.sup, n.label, *n.parts)))
        if n.parts or n.sub or n.sup or n.label
        else (n.kind, n.text, n.primes)
        for n in row
    ]


class _Digest:
    """Records are numbered as they are met, and written out once."""

    def __init__(self, paragraph: int) -> None:
        self.paragraph, self.hash = paragraph, blake2b(version(), digest_size=20)
        self.numbers: dict[int, int] = {}
        self.pending: list[object] = []

    def _plain(self, value: object) -> object:
        if value is None or isinstance(value, str | int):
            return value
        if id(value) in self.numbers:
            return self.numbers[id(value)]
        if isinstance(value, Formula):
            return value.display, value.problem
        if isinstance(value, Node) or (isinstance(value, tuple | list) and value and isinstance(value[0], Node)):
            return _row((value,) if isinstance(value, Node) else tuple(value))
        if isinstance(value, tuple | list | set | frozenset):
            parts = list(map(self._plain, value))
            return parts if isinstance(value, tuple | list) else sorted(map(repr, parts))
        if isinstance(value, dict | Exception):
            return self._plain([*value.items()] if isinstance(value, dict) else value.args)
        if not is_dataclass(value) or isinstance(value, type):
            return repr(value)
        self.pending.append(value)
        return self.numbers.setdefault(id(value), len(self.numbers))

    def _write(self, record: Any) -> None:
        """Every field counts, so that a new one cannot be forgotten."""
        values = {field.name: getattr(record, field.name) for field in fields(record) if field.init}
        values["paragraph"] = values.get("paragraph", self.paragraph) - self.paragraph
        if isinstance(record, Link):
            values |= {"section": 0, "prose": record.prose[: record.place + 2]}
        self.hash.update(repr([*map(self._plain, values.values())]).encode())

    def with_step(self, link: Link) -> bytes:
        typed = written(link.chain, link.statement.formula.source.text)  # fixes are made in the text
        self.hash.update(repr((self._plain(link), typed)).encode())
        while self.pending:
            self._write(self.pending.pop())
        return self.hash.digest()


def fingerprints(links: list[Link]) -> list[bytes]:
    """Those of the steps of a section."""
    return list(map(_Digest(links[0].paragraph).with_step, links))
