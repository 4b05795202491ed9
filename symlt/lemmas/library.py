"""Finding lemmas: in the library `symlt.proofs`, which has a topic a file, and in a user's own files."""

import re
import runpy
import sys
import traceback
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from symlt.errors import SymltError
from symlt.lemmas.lemma import Lemma


def held_by(namespace: Mapping[str, Any]) -> list[Lemma]:
    """The lemmas among a module's names, and in its lists."""
    values = [part for value in namespace.values() for part in (value if isinstance(value, list | tuple) else [value])]
    return list(dict.fromkeys(value for value in values if isinstance(value, Lemma)))


def _defined_in(namespace: Mapping[str, Any]) -> list[Lemma]:
    return [found for found in held_by(namespace) if found.namespace.get("__name__") == namespace["__name__"]]


@cache
def _topics() -> dict[str, str]:
    """The source of each topic."""
    folder = Path(import_module("symlt.proofs").__path__[0])
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(folder.glob("[a-z]*.py"))}


def _topic(name: str) -> list[Lemma]:
    return _defined_in(vars(import_module(f"symlt.proofs.{name}")))


def all_lemmas() -> list[Lemma]:
    """The whole library."""
    return [found for topic in _topics() for found in _topic(topic)]


def find(name: str) -> Lemma | None:
    """Imports only topics that mention the name, and first one that gives it to a lemma."""
    mentions = [topic for topic, source in _topics().items() if f'"{name}"' in source]
    naming = re.compile(rf'Lemma\(\s*"{re.escape(name)}"')
    mentions.sort(key=lambda topic: not naming.search(_topics()[topic]))
    return next((found for topic in mentions for found in _topic(topic) if found.name == name), None)


def lemma(name: str) -> Lemma:
    """The library's lemma of this name."""
    found = find(name := str(name))
    if found is None:
        from difflib import get_close_matches

        close = get_close_matches(name, [other.name for other in all_lemmas()], 1)
        hint = f"did you mean '{close[0]}'?" if close else "'symlt list' shows them all"
        raise SymltError(f"no lemma is named {name[:80]!r}: {hint}")
    return found


def load(path: str | Path) -> list[Lemma]:
    """The lemmas of a Python file. The file is run, as a test file would be, and may import its neighbours."""
    path = Path(path)
    if not path.is_file():
        raise SymltError(f"{path}: no such file")
    sys.path.insert(0, folder := str(path.resolve().parent))
    try:
        found = _defined_in(runpy.run_path(str(path), run_name=f"<{path}>"))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f"{path}:{lines[-1] if lines else getattr(error, 'lineno', None) or 1}"
        cause = str(error) if isinstance(error, SymltError) else f"{type(error).__name__}: {error}"
        raise SymltError(cause if cause.startswith(str(path)) else f"{place}: {cause}") from None
    finally:
        sys.path.remove(folder)
    if not found:
        raise SymltError(f"{path}: no Lemma is assigned to a name in this file")
    return found


def select(words: list[str]) -> list[Lemma]:
    """The lemmas that names and file names stand for; with none, the whole library."""
    chosen = [found for word in words for found in (load(word) if word.endswith(".py") else [lemma(word)])]
    return list(dict.fromkeys(chosen)) if words else all_lemmas()
