"""A digest of all that a section's verdicts depend on. It stays the same when the section only moves in its file."""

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


def fingerprint(links: list[Link]) -> bytes:
    """Every field of every record counts, so that a new one cannot be forgotten."""
    numbers: dict[int, int] = {}  # records are numbered as they are met, and written out once
    records: list[Any] = [*links]

    def plain(value: object) -> object:
        if value is None or isinstance(value, str | int):
            return value
        if isinstance(value, Formula):
            return value.display, value.problem
        if isinstance(value, Node) or (isinstance(value, tuple | list) and value and isinstance(value[0], Node)):
            return _row((value,) if isinstance(value, Node) else tuple(value))
        if isinstance(value, tuple | list | set | frozenset):
            parts = list(map(plain, value))
            return parts if isinstance(value, tuple | list) else sorted(map(repr, parts))
        if isinstance(value, dict | Exception):
            return plain([*value.items()] if isinstance(value, dict) else value.args)
        if not is_dataclass(value) or isinstance(value, type):
            return repr(value)
        if id(value) not in numbers:
            numbers[id(value)] = len(records)
            records.append(value)
        return numbers[id(value)]

    numbers |= {id(link): place for place, link in enumerate(links)}
    digest = blake2b(version(), digest_size=20)
    for record in records:
        values = {field.name: getattr(record, field.name) for field in fields(record) if field.init}
        moved = {"section": 0, "paragraph": values.get("paragraph", links[0].paragraph) - links[0].paragraph}
        digest.update(repr([*map(plain, (values | moved).values())]).encode())
    typed = [written(link.chain, link.statement.formula.source.text) for link in links]  # fixes are made in the text
    digest.update(repr(typed).encode())
    return digest.digest()
