"""The ledger file: reading it, with a line for every complaint, and adding to it without touching what is there."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from symlt.drafts.files.source import lost_backslash, parse_toml, read_text
from symlt.errors import SymltError
from symlt.storage import alone_in, save

FORMAT = 1
NAME = "errata.toml"
_REQUIRED = ("id", "printed", "corrected")
_LISTS = ("assume", "corrected_assume", "integers", "declare")
_DETAILS = ("page", "edition", "date", "reporter", "note")
_STRING = r"""(?s:\"\"\"(?:\\.|.)*?\"{3,5}|'''.*?'{3,5})|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"""
_LANDMARK = re.compile(
    rf"""^[ \t]*(?:\[+[ \t]*["']?(?P<table>[\w.-]+).*|["']?(?P<key>[\w-]+)["']?[ \t]*[=.])|#.*|{_STRING}""",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Erratum:
    id: str
    printed: str
    corrected: str
    assume: tuple[str, ...] = ()
    corrected_assume: tuple[str, ...] = ()  # what the correction assumes besides
    integers: tuple[str, ...] = ()
    declare: tuple[str, ...] = ()
    file: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    line: int = 1  # of the entry in the ledger


def _landmarks(text: str) -> Iterator[tuple[int, str | None, str | None]]:
    """The line of each table heading and key. `tomllib` keeps no places."""
    line, at = 1, 0
    for found in _LANDMARK.finditer(text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        if found["table"] or found["key"]:
            yield line, found["table"], found["key"]


def _lines(text: str) -> list[dict[str, int]]:
    """The lines of the top-level keys, and then of each entry's keys; "" is an entry's heading."""
    tables: list[dict[str, int]] = [{}]
    for line, table, key in _landmarks(text):
        if table == "erratum":
            tables.append({"": line})
        elif table:
            outer, _, inner = table.partition(".")
            (tables[-1] if inner and outer == "erratum" else tables[0]).setdefault(inner or outer, line)
        elif key:
            tables[-1].setdefault(key, line)
    return tables


def _entry(table: dict[str, Any], lines: dict[str, int], path: Path) -> Erratum:
    def complaint(key: str, problem: str) -> SymltError:
        return SymltError(f"{path}:{lines.get(key, lines[''])}: {problem}")

    values: dict[str, Any] = {"details": {}, "line": lines[""]}
    for key, value in table.items():
        if key in _LISTS:
            items = [value] if isinstance(value, str) else value
            if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
                raise complaint(key, f"'{key}' must be a list of strings")
            if problem := lost_backslash(key, " ".join(items)):
                raise complaint(key, problem)
            values[key] = tuple(items)
        elif key in _DETAILS:
            if not isinstance(value, str | int | float | datetime.date):
                raise complaint(key, f"'{key}' must be a string, a number or a date")
            values["details"][key] = str(value)
        elif key not in (*_REQUIRED, "file"):
            raise complaint(
                key, f"unknown key '{key}'; the keys are {', '.join((*_REQUIRED, *_LISTS, 'file', *_DETAILS))}"
            )
        elif not isinstance(value, str) or not value.strip():
            raise complaint(key, f"'{key}' must be a string that is not empty")
        elif key != "id" and (problem := lost_backslash(key, value)):
            raise complaint(key, problem)
        else:
            values[key] = value
    for key in _REQUIRED:
        if key not in values:
            raise complaint("", f"this entry has no '{key}'")
    return Erratum(**values)


def parse(text: str, path: Path) -> list[Erratum]:
    content = parse_toml(text, path)
    top, *places = _lines(text)
    version = content.get("format")
    if type(version) is not int or version < 1:
        raise SymltError(f"{path}:{top.get('format', 1)}: a ledger starts with 'format = {FORMAT}'")
    if version > FORMAT:
        raise SymltError(f"{path}: the ledger has format {version}, and this symlt knows only {FORMAT}; upgrade symlt")
    for key in content:
        if key not in ("format", "erratum"):
            raise SymltError(f"{path}:{top.get(key, 1)}: unknown key '{key}'; each entry starts with [[erratum]]")
    tables = content.get("erratum", [])
    if not isinstance(tables, list) or len(tables) != len(places):
        raise SymltError(
            f"{path}:{top.get('erratum', places[0][''] if places else 1)}: start each entry with [[erratum]]"
        )
    entries: dict[str, Erratum] = {}
    for table, lines in zip(tables, places, strict=True):
        entry = _entry(table, lines, path)
        if entry.id in entries:
            raise SymltError(f"{path}:{lines['id']}: the id '{entry.id}' is also used on line {entries[entry.id].line}")
        entries[entry.id] = entry
    return list(entries.values())


def load(path: Path) -> list[Erratum]:
    return parse(read_text(path), path)


def written(entry: Erratum) -> str:
    import tomlkit

    def string(value: str) -> Any:
        return tomlkit.string(value, literal="\\" in value and "'" not in value and value.isprintable())

    fields = {key: string(getattr(entry, key)) for key in _REQUIRED}
    fields |= {key: [*map(string, getattr(entry, key))] for key in _LISTS if getattr(entry, key)}
    fields |= {key: string(value) for key, value in {"file": entry.file, **entry.details}.items() if value}
    return "[[erratum]]\n" + tomlkit.dumps(fields)


def append(path: Path, entry: Erratum) -> None:
    """The ledger keeps its comments, order and line ends. It is written back as UTF-8."""
    with alone_in(path.parent):
        old = read_text(path) if path.exists() else f"format = {FORMAT}\n"
        new = f"{old.removesuffix(chr(10))}\n\n{written(entry)}"
        parse(new, path)
        save(new.replace("\n", "\r\n") if path.exists() and b"\r" in path.read_bytes() else new, path)
