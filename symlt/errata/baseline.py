"""A baseline: the verdicts that a book had, by the structure of each step, so that only what gets worse fails."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from symlt.drafts.checking.oracle import THOROUGH
from symlt.drafts.context.facts import Link
from symlt.drafts.files.source import read_text
from symlt.drafts.step import VERDICTS, Step
from symlt.errata.shapes import Occurrence, shape
from symlt.errors import SymltError
from symlt.storage import alone_in, save
from symlt.terms.text import text

FORMAT = 1
Place = tuple[str, int | None, int, int, str]


class Recorded(NamedTuple):
    file: str  # relative to the baseline
    step: str  # as typed
    shape: str
    verdict: str


def load(path: Path) -> list[Recorded]:
    try:
        content = json.loads(read_text(path))
        version = content["format"]
        if version > FORMAT:
            raise SymltError(
                f"{path}: the baseline has format {version}, and this symlt knows only {FORMAT}; upgrade symlt"
            )
        recorded = [Recorded(**step) for step in content["steps"]]
    except json.JSONDecodeError as error:
        raise SymltError(f"{path}:{error.lineno}: this is not a baseline: {error.msg}") from None
    except (KeyError, TypeError, RecursionError):
        raise SymltError(f"{path}: this is not a baseline") from None
    if not all(step.verdict in VERDICTS and all(isinstance(part, str) for part in step) for step in recorded):
        raise SymltError(f"{path}: this is not a baseline")
    return recorded


def _where(step: Step) -> Place:
    return step.file, step.cell, step.line, step.column, step.step


class Baseline:
    """What was recorded, and the relations that are now being checked."""

    def __init__(self, path: Path, links: Iterable[Link], may_be_new: bool = False) -> None:
        if not (may_be_new or path.exists()):
            raise SymltError(f"{path}: there is no such baseline; make it with --update-baseline")
        self.path, self.recorded = path, load(path) if path.exists() else []
        self.shapes: dict[Place, str] = {}
        self.keys: dict[Place, str] = {}  # the shape under which each was recorded
        known = {step.shape for step in self.recorded}
        proved = {step.shape for step in self.recorded if step.verdict == "proved"}
        by_text = {step.step: step.shape for step in self.recorded}  # serves if a later release reads a step otherwise
        for found in map(Occurrence, links):
            now = self.shapes[_where(found.step)] = text(shape(found.alone)) if found.alone else found.layout
            key = self.keys[_where(found.step)] = now if now in known else by_text.get(found.step.step, now)
            if key in proved:  # it must not fail because it has moved into a longer file, which is searched less
                found.link.effort = THOROUGH

    def worse(self, steps: list[Step]) -> list[Step]:
        """The new refutations, and the steps that were proved and no longer are."""
        before = Counter((step.shape, step.verdict) for step in self.recorded)
        unproved = Counter(step.shape for step in self.recorded if step.verdict not in ("proved", "refuted"))
        before.subtract((self.keys[_where(step)], "proved") for step in steps if step.verdict == "proved")
        found = []
        for step in steps:
            key = self.keys[_where(step)]
            if step.verdict == "refuted":
                before[key, "refuted"] -= 1
                found += [step] * (before[key, "refuted"] < 0)
            elif step.verdict != "proved":
                unproved[key] -= 1
                if unproved[key] < 0 < before[key, "proved"]:
                    before[key, "proved"] -= 1
                    step.notes.append("the baseline has this step as proved")
                    found.append(step)
        return found

    def update(self, steps: list[Step]) -> None:
        """What is recorded of files that still exist, and were not checked now, stays."""
        folder = self.path.parent
        names = {file: Path(os.path.relpath(file, folder)).as_posix() for file in {step.file for step in steps}}
        with alone_in(folder):
            recorded = load(self.path) if self.path.exists() else []
            kept = [old for old in recorded if old.file not in names.values() and (folder / old.file).exists()]
            new = [Recorded(names[step.file], step.step, self.shapes[_where(step)], step.verdict) for step in steps]
            lines = ",\n".join(json.dumps(step._asdict(), ensure_ascii=False) for step in sorted(kept + new))
            save(f'{{"format": {FORMAT}, "steps": [\n{lines}\n]}}\n', self.path)
