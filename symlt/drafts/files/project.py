"""The project that a draft belongs to: its bounds, its settings, and where its macros are defined."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import Any

from symlt.drafts.files.markdown import FRONT_MATTER, is_bare_formula
from symlt.drafts.files.source import DIALECTS, lost_backslash, parse_toml, read_text
from symlt.drafts.files.tokens import Macros, macro_of
from symlt.errors import SymltError, SymltWarning

MAX_SEARCHED = 2000  # files looked at in search of a root file
_SKIPPED = {"node_modules", "_build", "_book", "_site", "build", "venv", "site-packages", "__pycache__"}
_INCLUDE = re.compile(r"(?<!\\)%.*|\\(?:input|include|subfile)\s*\{([^}\n]+)\}|\\input +([\w./-]+)")
_NOT_DRAFTS = re.compile(r"requirements|constraints|CMakeLists|licen[cs]e|robots", re.I)
_FORMULA = re.compile(r"\$[^$\n]*[=<>\\≤≥≈][^$\n]*\$|\$\$|\\[(\[]|\\begin\{")
_CONFIGURATIONS = ("_quarto.yml", "myst.yml", "_config.yml")


@dataclass
class Settings:
    """The contents of symlt.toml."""

    assume: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    preamble: list[str] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    folder: Path = Path()


def is_skipped(folder: str) -> bool:
    """Whether a folder of this name holds only what tools made."""
    return folder.startswith(".") or folder in _SKIPPED


def is_draft(path: Path) -> bool:
    """Of a file that is come across, not named. Most .txt files are data or lists, so one must hold a formula."""
    suffix = path.suffix.lower()
    if suffix not in DIALECTS or suffix in (".sty", ".cls") or not os.path.isfile(path):
        return False
    if suffix != ".txt":
        return True
    text = "" if _NOT_DRAFTS.match(path.name) else _readable(path)
    return bool(_FORMULA.search(text)) or any(map(is_bare_formula, text.split("\n")))


def walk(folder: Path) -> Iterator[Path]:
    """The drafts in a folder, in order."""
    project = Project(folder)
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_skipped(name))
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if project.holds(path) and is_draft(path))


class Project:
    """Nothing outside `root` is read: the enclosing repository, else the working folder, else the draft's own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        above = [self.folder, *self.folder.parents]
        fallback = Path.cwd() if Path.cwd() in above else self.folder
        self.root = next((parent for parent in above if (parent / ".git").exists()), fallback)
        self._above = above[: above.index(self.root) + 1]

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def find(self, name: str, folders: list[Path], suffix: str = "") -> Path | None:
        """The file that an \\input or a setting names."""
        for path in (folder / (name + ending) for folder in folders for ending in (suffix, "")):
            if os.path.isfile(path) and self.holds(path):
                return path
        return None

    @cached_property
    def settings(self) -> Settings:
        path = self.find("symlt.toml", self._above)
        if path is None:
            return Settings()
        table = parse_toml(read_text(path), path)
        for key, value in table.items():
            if key not in ("assume", "exclude", "preamble", "macros"):
                raise SymltError(f"{path}: unknown setting '{key}' (known: assume, exclude, preamble, macros)")
            kind, described = (dict, "table") if key == "macros" else (list, "list")
            entries = value.values() if isinstance(value, dict) else value
            if not isinstance(value, kind) or not all(isinstance(entry, str) for entry in entries):
                raise SymltError(f"{path}: '{key}' must be a {described} of strings")
            if key in ("assume", "macros") and (problem := lost_backslash(key, " ".join(entries))):
                raise SymltError(f"{path}: {problem}")
        return Settings(**table, folder=path.parent)

    def excludes(self, path: Path) -> bool:
        relative = Path(os.path.relpath(path.resolve(), self.settings.folder.resolve()))
        parts = [part.as_posix() for part in (relative, *relative.parents)]
        return any(fnmatch(part, pattern.rstrip("/")) for pattern in self.settings.exclude for part in parts)

    def included(self, path: Path, base: Path) -> list[Path]:
        """The files that `path` includes, at any depth."""
        found, queue = {path.resolve(): None}, [path]
        while queue:
            current = queue.pop()
            for name in filter(None, map("".join, _INCLUDE.findall(_readable(current)))):
                child = self.find(name.strip(), [base, current.parent], ".tex")
                if child and child.resolve() not in found:
                    found[child.resolve()] = None
                    queue.append(child)
        return list(found)[1:]

    @cached_property
    def _roots(self) -> list[tuple[Path, list[Path]]]:
        """The LaTeX root files in this folder, in those above it and beside them, with what each includes."""
        paths = [
            path for folder in self._above for pattern in ("*.tex", "*/*.tex") for path in sorted(folder.glob(pattern))
        ]
        paths = [path for path in dict.fromkeys(paths) if os.path.isfile(path) and self.holds(path)][:MAX_SEARCHED]
        return [(path, self.included(path, path.parent)) for path in paths if "\\documentclass" in _readable(path)]

    def root_file(self, chapter: Path) -> Path | None:
        return next((root for root, parts in self._roots if chapter.resolve() in parts), None)

    def preambles(self, draft: Path, text: str) -> tuple[list[Path], Macros]:
        """The files whose macros a draft may use, and the macros that configuration gives outright."""
        names = [(name, self.settings.folder) for name in self.settings.preamble]
        macros = dict(self.settings.macros)
        if DIALECTS.get(draft.suffix.lower()) == "markdown":
            found = [path for name in _CONFIGURATIONS if (path := self.find(name, self._above))]
            front = FRONT_MATTER.match(text)
            for content, folder in [
                *((_readable(p), p.parent) for p in found),
                (front[1] if front else "", self.folder),
            ]:
                for key, value in _entries(content):
                    if key in ("math", "macros", "Macros") and isinstance(value, dict):
                        macros |= {str(name): body for name, entry in value.items() if (body := _body(entry))}
                    elif re.search("include|header|before", key):
                        names += [(name, folder) for name in (value if isinstance(value, list) else [value])]
            if draft.suffix.lower() == ".rmd":
                names += [("preamble.tex", self.folder), ("index.Rmd", self.folder)]
            included = re.findall(r"\{\{<\s*include\s+(\S+)\s*>\}\}", text)
            names += [(name.lstrip("/"), folder) for name in included for folder in self._above]
        files = [path for name, folder in names if isinstance(name, str) and (path := self.find(name, [folder]))]
        return files, {"\\" + name.lstrip("\\"): macro_of(body) for name, body in macros.items()}


def _readable(path: Path) -> str:
    """For a look at a file that may be no part of the draft, so nothing is said of its faults."""
    with warnings.catch_warnings(action="ignore", category=SymltWarning), suppress(SymltError):
        return read_text(path)
    return ""


def _body(entry: Any) -> str:
    body = entry.get("macro") if isinstance(entry, dict) else entry[0] if isinstance(entry, list) and entry else entry
    return body if isinstance(body, str) else ""


def _entries(content: str) -> list[tuple[str, Any]]:
    """Every key and value of a YAML text, at any depth."""
    if not re.search("math|acros|include|header", content):
        return []
    import yaml

    try:
        queue, entries = [yaml.safe_load(content)], list[tuple[str, Any]]()
    except (yaml.YAMLError, RecursionError, ValueError):
        return []
    while queue and len(entries) < 10_000:
        if isinstance(table := queue.pop(), dict):
            entries += [(str(key), value) for key, value in table.items()]
            queue += table.values()
    return entries


def is_input(path: Path) -> bool:
    """Whether a change to the file could change a verdict."""
    return path.suffix.lower() in DIALECTS or path.name in ("symlt.toml", *_CONFIGURATIONS)
