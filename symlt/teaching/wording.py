"""Messages in English, Japanese and Chinese."""

import re
import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from symlt.errors import SymltError
from symlt.teaching.document import Phrase, Piece, Written
from symlt.terms.term import Term

LANGUAGES = ("en", "ja", "zh")
_GAP = re.compile(r"\{(\d)\}")


@cache
def _table(name: str) -> dict[str, list[str]]:
    return tomllib.loads(files("symlt.teaching").joinpath(name).read_text(encoding="utf-8"))


def messages() -> dict[str, list[str]]:
    """Each key's message, in the order of LANGUAGES."""
    return _table("messages.toml")


def translations() -> dict[str, list[str]]:
    """Titles and reasons of the library, in the languages after English."""
    return _table("library.toml")


def language(code: str) -> str:
    if code not in LANGUAGES:
        raise SymltError(f"the language must be one of {', '.join(LANGUAGES)}, not {code!r:.40}")
    return code


class Voice(NamedTuple):
    """A language, and a medium's ways to write words and formulas."""

    lang: str
    words: Callable[[str], str]
    formula: Callable[[Term | Written], str]

    def message(self, key: str) -> str:
        return messages()[key][LANGUAGES.index(self.lang)]

    def __call__(self, piece: Piece) -> str:
        if isinstance(piece, Phrase):
            parts = enumerate(_GAP.split(self.message(piece.key)))
            return "".join(self(piece.values[int(part)]) if n % 2 else self.words(part) for n, part in parts)
        if isinstance(piece, list):
            return self.words(self.message("comma")).join(self(part) for part in piece)
        if isinstance(piece, str):
            known = translations().get(piece) if self.lang != "en" else None
            return self.words(known[LANGUAGES.index(self.lang) - 1] if known else piece)
        return self.formula(piece)

    def sentences(self, pieces: Iterable[Piece]) -> str:
        return (" " if self.lang == "en" else "").join(self(piece) for piece in pieces)
