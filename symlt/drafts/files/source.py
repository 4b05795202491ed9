"""The text of a file, or of one cell of a notebook, and places in it."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from charset_normalizer import from_bytes

from symlt.errors import SymltError

MAX_BYTES = 50_000_000
DIALECTS = {
    **dict.fromkeys((".tex", ".ltx", ".sty", ".cls"), "latex"),
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd", ".myst", ".ipynb"), "markdown"),
    ".txt": "text",
}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "euc_jp", "gb18030", "cp1252"]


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
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5, preemptive_behaviour=False)
    best = next((match for match in found if "utf_8" in match.could_be_from_charset), found.best())
    if best is None or "\0" in str(best):
        raise SymltError(f"{name}: this is not a text file in a known encoding; save it as UTF-8")
    return re.sub("\r\n?", "\n", str(best).lstrip("\ufeff"))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise SymltError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None


def sources(name: str, text: str) -> list[Source]:
    """The parts of a file that hold writing. Without a known suffix, the text itself tells the dialect."""
    suffix = Path(name).suffix.lower()
    if suffix == ".ipynb" or (suffix not in DIALECTS and re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text)):
        return _cells(name, text)
    is_latex = re.search(r"^\s*(\\(documentclass|(sub)?section|chapter|begin\{(theorem|lemma|proof))|%)", text, re.M)
    return [Source(name, text, DIALECTS.get(suffix, "latex" if is_latex else "text"))]


def _cells(name: str, text: str) -> list[Source]:
    try:
        return [
            Source(name, re.sub("\r\n?", "\n", "".join(cell["source"])), "markdown", number)
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "markdown"
        ]
    except json.JSONDecodeError as error:
        raise SymltError(f"{name}:{error.lineno}: this is not a notebook: {error.msg}") from None
    except (KeyError, TypeError, RecursionError):
        raise SymltError(f"{name}: this is not a notebook of format 4") from None
