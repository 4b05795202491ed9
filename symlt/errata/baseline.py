"""A baseline: the verdicts that a book had, by the structure of each step, so that only what gets worse fails."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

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


def _recorded(step: object, number: int, path: Path) -> Recorded:
    if not isinstance(step, dict) or not all(isinstance(step.get(key), str) for key in Recorded._fields):
        raise SymltError(f"{path}: step {number} of the baseline needs the strings {', '.join(Recorded._fields)}")
    if step["verdict"] not in VERDICTS:
        raise SymltError(f"{path}: step {number} of the baseline has the unknown verdict {step['verdict'][:40]!r}")
    return Recorded(*(step[key] for key in Recorded._fields))


def load(path: Path) -> list[Recorded]:
    try:
        content = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        place, cause = getattr(error, "lineno", 1), getattr(error, "msg", error)
        raise SymltError(f"{path}:{place}: this is not a baseline: {cause}") from None
    version, steps = (content.get("format"), content.get("steps")) if isinstance(content, dict) else (None, None)
    if type(version) is int and version > FORMAT:
        raise SymltError(
            f"{path}: the baseline has format {version}, and this symlt knows only {FORMAT}; upgrade symlt"
        )
    if version != FORMAT or not isinstance(steps, list):
        raise SymltError(f'{path}: this is not a baseline, which has "format": {FORMAT} and a list of "steps"')
    return [_recorded(step, number, path) for number, step in enumerate(steps, 1)]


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
                found.link.haste = 0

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
