"""Checking files: find the drafts, outline each, and judge the sections, in several processes if asked."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from os import PathLike
from pathlib import Path

from symlt.drafts.checking.patience import haste
from symlt.drafts.context.facts import Link
from symlt.drafts.context.outline import Outline, assumed
from symlt.drafts.context.sentences import sentences
from symlt.drafts.files.project import Project, walk
from symlt.drafts.files.scanner import scan
from symlt.drafts.files.source import MAX_BYTES, Source, decode, read_text
from symlt.drafts.judging import checked
from symlt.drafts.step import Step
from symlt.errors import SymltError
from symlt.memory import roomy

STANDARD_INPUT = "<stdin>"
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


def outline(path: Path, text: str, project: Project, thorough: bool = False) -> tuple[list[Link], set[Path]]:
    """A draft's relations, and the files that they come from."""
    scanner = scan(path, text, project)
    name = str(project.settings.folder / "symlt.toml")
    standing = [fact for line in project.settings.assume for fact in assumed(line, Source(name, line, "text"), 0)]
    links = Outline(standing=standing).read(sentences(scanner.pieces))
    claims = Counter(link.statement.formula.source.name for link in links if link.role == "claim")
    for link in links:
        link.haste = 0 if thorough else haste(claims[link.statement.formula.source.name])
    return links, scanner.seen


def _drafts(paths: Paths) -> Iterator[tuple[Path, str, Project]]:
    """In a folder, root files come first, so that a chapter is read where it is included."""
    projects: dict[Path, Project] = {}
    for given in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        if str(given) == "-":
            yield Path(STANDARD_INPUT), decode(sys.stdin.buffer.read(MAX_BYTES + 1), STANDARD_INPUT), Project(Path())
            continue
        found = []
        for path in walk(given) if given.is_dir() else [given]:
            project = projects.setdefault(path.parent, Project(path.parent))
            if path is given or not project.excludes(path):
                found.append((path, read_text(path), project))
        if not found:
            raise SymltError(f"{given}: the folder holds no .tex, .md, .qmd, .Rmd, .ipynb or .txt draft")
        yield from sorted(found, key=lambda draft: "\\documentclass" not in draft[1])


def _by_section(links: list[Link]) -> list[list[Link]]:
    return [list(group) for _, group in groupby(links, key=lambda link: link.section)]


def sections(paths: Paths, thorough: bool = False) -> list[list[Link]]:
    found: list[list[Link]] = []
    seen: set[Path] = set()
    for path, text, project in _drafts(paths):
        if path.resolve() not in seen:
            links, files = outline(path, text, project, thorough)
            done = {link.statement.formula.source for link in links}
            done = {source for source in done if Path(source.name).resolve() in seen}
            links = [link for link in links if link.statement.formula.source not in done]
            found += _by_section(links)
            seen |= files
    return found


def confirm(steps: list[Step]) -> None:
    """Have Coq check the evidence again. A verdict or a fix that it refuses is withdrawn."""
    from symlt.coq import batch

    batch.confirm([result for step in steps for result in (step.result, step.fix_result) if result and result.evidence])
    for step in steps:
        step.coq = bool(step.result and step.result.coq)
        if step.result and step.result.evidence is None and step.verdict in ("proved", "refuted", "conditional"):
            step.verdict, step.witness, step.needs, step.notes = "unknown", None, [], step.result.notes
        if step.fix_result and (step.fix_result.evidence is None or step.verdict != "refuted"):
            step.fix, step.fix_result = None, None


def _steps(parts: list[list[Link]], coq: bool, cache: bool = False, jobs: int = 1) -> list[Step]:
    steps = [step for section in checked(parts, cache=cache, jobs=jobs) for step in section]
    if coq:
        confirm(steps)
    return steps


@roomy
def check(paths: Paths, *, coq: bool = False, cache: bool = True, jobs: int = 1, thorough: bool = False) -> list[Step]:
    """Every relation in the files and folders, with its verdict. "-" is standard input."""
    return _steps(sections(paths, thorough), coq, cache, jobs)


@roomy
def check_text(text: str, name: str = "draft.md", *, coq: bool = False) -> list[Step]:
    """The steps of a text that is in no file. The suffix of `name` gives its format."""
    links, _ = outline(Path(name), text, Project(Path(name).parent))
    return _steps(_by_section(links), coq)
