"""The text of a file, or of one cell of a notebook, and places in it."""

import json
import re
import tomllib
import warnings
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import chardet

from symlt.errors import SymltError, SymltWarning

MAX_BYTES = 50_000_000
DIALECTS = {
    **dict.fromkeys((".tex", ".ltx", ".sty", ".cls"), "latex"),
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd", ".myst", ".ipynb"), "markdown"),
    ".txt": "text",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_GUESSED = {"cp932": "Shift_JIS", "euc_jis_2004": "EUC-JP", "gb18030": "GBK", "cp1252": "Windows-1252"}


@dataclass(eq=False)
class Source:
    """`dialect` is latex, markdown or text. `cell` counts a notebook's cells from 1."""

    name: str
    text: str
    dialect: str
    cell: int | None = None

    @cached_property
    def starts(self) -> list[int]:
        """Where each line starts."""
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def place(self, offset: int) -> tuple[int, int]:
        """The line and column, from 1."""
        line = bisect_right(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1

    def line(self, number: int) -> str:
        start = self.starts[number - 1]
        return self.text[start : self.starts[number] - 1] if number < len(self.starts) else self.text[start:]


def decode(data: bytes, name: str) -> str:
    if len(data) > MAX_BYTES:
        raise SymltError(f"{name}: the file is larger than {MAX_BYTES // 10**6} MB")
    known = (*_UNICODE, *_GUESSED)
    encoding = chardet.detect(
        data, max_bytes=MAX_BYTES, include_encodings=known, compat_names=False, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise SymltError(f"{name}: this is not a text file in a known encoding; save it as UTF-8")
    if encoding in _GUESSED and not data.isascii():  # a few words are too little to be sure of it
        guess = f"{name}: this is not UTF-8, and is read as {_GUESSED[encoding]}; if that is wrong, save it as UTF-8"
        warnings.warn(guess, SymltWarning, stacklevel=1)
    return _unix(data.decode(encoding, "replace"))


def _unix(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise SymltError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = "; put LaTeX in single quotes" if re.search("escape|hex value", str(error)) else ""
        place = re.search(r"at line (\d+)", str(error))
        line = f": {text.split(chr(10))[int(place[1]) - 1][:80]!r}" if place else ""  # shows an invisible character
        raise SymltError(f"{path}: {error}{line}{hint}") from None


def lost_backslash(key: str, value: str) -> str:
    """What is wrong, if TOML took the start of a command such as \\frac or \\theta for an escape."""
    lost = re.search(r"[\b\f]|[\t\n\r](?=(?:imes|heta|au|ext|an|ilde|eq|abla|ho|ight|ac|o|op|u)\b)", value)
    return f"'{key}' has a backslash that TOML read as an escape; put LaTeX in single quotes" if lost else ""


def sources(name: str, text: str) -> list[Source]:
    """The parts of a file that hold writing. Without a known suffix, the text itself tells the dialect."""
    suffix, text = Path(name).suffix.lower(), _unix(text)
    if suffix == ".ipynb" or (suffix not in DIALECTS and re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text)):
        return _cells(name, text)
    is_latex = re.search(r"^\s*(\\(documentclass|(sub)?section|chapter|begin\{(theorem|lemma|proof))|%)", text, re.M)
    return [Source(name, text, DIALECTS.get(suffix, "latex" if is_latex else "text"))]


def _cells(name: str, text: str) -> list[Source]:
    try:
        return [
            Source(name, _unix("".join(cell["source"])), "markdown", number)
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "markdown"
        ]
    except json.JSONDecodeError as error:
        raise SymltError(f"{name}:{error.lineno}: this is not a notebook: {error.msg}") from None
    except (KeyError, TypeError, RecursionError):
        raise SymltError(f"{name}: this is not a notebook of format 4") from None
