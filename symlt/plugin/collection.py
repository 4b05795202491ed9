"""Drafts, ledgers and lemma files as tests: one for a draft, an erratum or a lemma."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import takewhile
from operator import call
from pathlib import Path
from typing import Any

import pytest

from symlt.drafts.files.project import Project, is_draft, is_skipped
from symlt.drafts.files.source import DIALECTS
from symlt.drafts.judging import checked
from symlt.drafts.run import sections
from symlt.errata import ledger
from symlt.errata.audit import Auditor
from symlt.errata.ledger import Erratum
from symlt.errors import SymltError
from symlt.lemmas import library
from symlt.memory import roomy
from symlt.reports import errata, lemmas
from symlt.reports.diagnostics import diagnostic, summary
from symlt.workers import DEFAULT_TIMEOUT, Standby

Check = Callable[[], str]  # gives what is wrong, or nothing
_lemmas = cache(library.load)


class Item(pytest.Item):
    def __init__(self, *, check: Check, line: int = 1, **options: Any) -> None:
        super().__init__(**options)
        self.check, self.line = check, line

    def runtest(self) -> None:
        try:
            problem = self.check()
        except SymltError as error:
            problem = f"error: {error}"
        if problem:
            raise pytest.fail.Exception(problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, f"symlt: {self.name}"


class _Claims(pytest.File):
    """A file of claims. They are decided in another process, where the limits on time and memory hold."""

    def checks(self) -> Iterator[tuple[str, int, Check]]:
        """A name, a line and a check for each test."""
        raise NotImplementedError

    def collect(self) -> list[Item]:
        try:
            found = list(self.checks())
        except SymltError as error:
            raise self.CollectError(f"error: {error}") from None
        self.standby = Standby(call, [check for *_, check in found], DEFAULT_TIMEOUT)
        return [
            Item.from_parent(self, name=name, line=line, check=partial(self.standby.answer, index))
            for index, (name, line, _) in enumerate(found)
        ]

    def teardown(self) -> None:
        self.standby.close()


class Draft(pytest.File):
    def collect(self) -> list[Item]:
        return [Item.from_parent(self, name="steps", check=self._check)]

    @roomy
    def _check(self) -> str:
        is_own = cache(self.path.samefile)  # an included file has its own test
        parts = [links for links in sections(self.path) if any(is_own(k.statement.formula.source.name) for k in links)]
        steps = [step for section in checked(parts) for step in section if is_own(step.file)]
        refuted = [diagnostic(step) for step in steps if step.verdict == "refuted"]
        return "\n\n".join([*refuted, summary(steps)]) if refuted else ""


def _check_erratum(auditor: Auditor, entry: Erratum) -> str:
    audit = auditor.audit(entry)
    return "" if audit.status == "fixed" else errata.describe(errata.record(audit, auditor.ledger))


class Ledger(_Claims):
    def checks(self) -> Iterator[tuple[str, int, Check]]:
        auditor = Auditor(self.path)
        return ((entry.id, entry.line, partial(_check_erratum, auditor, entry)) for entry in ledger.load(self.path))


def _check_lemma(path: Path, index: int) -> str:
    lemma = _lemmas(path)[index]
    found = lemmas.record(lemma, lemma.verify())
    return "" if lemmas.met(found) else lemmas.describe(found, with_steps=True)


class LemmaFile(_Claims):
    def checks(self) -> Iterator[tuple[str, int, Check]]:
        return ((lemma.name, 1, partial(_check_lemma, self.path, k)) for k, lemma in enumerate(_lemmas(self.path)))


def _holds_lemmas(path: Path) -> bool:
    """A lemma file is code, and is run; so only one that plainly makes a Lemma at its top level is taken for one."""
    source = path.read_text("utf-8-sig", "replace")
    return "symlt" in source and re.search(r"(?m)^\w+ *(: *[\w.]+ *)?= *(symlt\.)?Lemma\(", source) is not None


def _is_draft(path: Path, session: pytest.Session) -> bool:
    """One that is named, or that `symlt check` would find in the folder."""
    if path.suffix.lower() not in DIALECTS or session.isinitpath(path):
        return path.suffix.lower() in DIALECTS
    folders = takewhile(lambda folder: not session.isinitpath(folder), path.parents)
    project = Project(path.parent)
    if any(is_skipped(folder.name) for folder in folders) or not (project.holds(path) and is_draft(path)):
        return False
    with suppress(SymltError):  # a fault in symlt.toml fails the draft's test, and not the collection of all others
        return not project.excludes(path)
    return True


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    kind: type[pytest.File]
    if file_path.name.endswith("errata.toml"):
        kind = Ledger
    elif file_path.suffix == ".py" and not file_path.name.startswith("test_") and _holds_lemmas(file_path):
        kind = LemmaFile
    elif _is_draft(file_path, parent.session):
        kind = Draft
    else:
        return None
    return kind.from_parent(parent, path=file_path)
