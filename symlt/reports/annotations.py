"""Findings for code review: SARIF 2.1.0, and GitHub's workflow commands."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from symlt import __version__
from symlt.drafts.step import Step
from symlt.reports.diagnostics import HEADLINES, finding


def _message(step: Step) -> str:
    parts = [HEADLINES[step.verdict][1], step.step, finding(step), step.fix and f"fix: {step.fix} is proved"]
    return "\n".join(filter(None, [f"cell {step.cell}, line {step.line}" if step.cell else "", *parts]))


def _relative(step: Step) -> str:
    return Path(os.path.relpath(step.file)).as_posix()


def _result(step: Step) -> dict[str, Any]:
    place: dict[str, Any] = {"artifactLocation": {"uri": quote(_relative(step))}}
    if step.cell is None:  # a line of a notebook's cell is not a line of its file
        place["region"] = {"startLine": step.line, "startColumn": step.column, "endColumn": step.column + step.width}
    return {
        "ruleId": step.verdict,
        "level": HEADLINES[step.verdict][0],
        "message": {"text": _message(step).replace("{", "{{").replace("}", "}}")},
        "locations": [{"physicalLocation": place}],
    }


def sarif(steps: Iterable[Step]) -> str:
    rules = [
        {"id": verdict, "shortDescription": {"text": headline}, "defaultConfiguration": {"level": level}}
        for verdict, (level, headline) in HEADLINES.items()
    ]
    tool = {"driver": {"name": "symlt", "version": __version__, "rules": rules}}
    run = {"tool": tool, "columnKind": "unicodeCodePoints", "results": [*map(_result, steps)]}
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _escaped(words: str, more: str = "") -> str:
    return "".join(f"%{ord(character):02X}" if character in "%\r\n" + more else character for character in words)


def github(level: str, file: str, line: int, message: str, column: int = 1) -> str:
    level = "notice" if level == "note" else level
    return f"::{level} file={_escaped(file, ':,')},line={line},col={column},title=symlt::{_escaped(message)}"


def annotation(step: Step) -> str:
    line, column = (step.line, step.column) if step.cell is None else (1, 1)
    return github(HEADLINES[step.verdict][0], _relative(step), line, _message(step), column)
