"""`symlt errata`: check a ledger, add to it, or publish it."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from symlt import workers
from symlt.cli import REFUTED, UNDECIDED, WELL, common
from symlt.errata import ledger
from symlt.errata.audit import Auditor
from symlt.errors import SymltError, UnfinishedError
from symlt.reports import errata
from symlt.reports.annotations import github
from symlt.storage import save

Answer = TypeVar("Answer")
_SUFFIXES = {".tex": "latex", ".html": "html"}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    check = actions.add_parser("check", help="check that each mistake is one, and stays corrected")
    check.add_argument("ledger", nargs="?", default=ledger.NAME, metavar="LEDGER")
    check.add_argument("--github", action="store_true", help="print annotations for GitHub Actions")
    common.add_options(check, "json", "no-cache")
    add = actions.add_parser("add", help="add a refuted step, with its context and its fix")
    add.add_argument("place", metavar="FILE:LINE")
    add.add_argument("--ledger", default=ledger.NAME, help="%(default)s unless given")
    add.add_argument("--id", help="the entry's name")
    add.add_argument("--corrected", metavar="FORMULA", help="the correction, in place of the one that symlt finds")
    report = actions.add_parser("report", help="write the list of errata, with a counterexample for each")
    report.add_argument("ledger", nargs="?", default=ledger.NAME, metavar="LEDGER")
    report.add_argument("--format", choices=errata.STYLES, help="by the suffix of the output, and else markdown")
    report.add_argument("-o", "--output", metavar="FILE")
    for command, action in ((check, _check), (add, _add), (report, _report)):
        common.add_options(command, "timeout", *["jobs"] * (command is not add))
        command.set_defaults(action=action, jobs=common.CORES)


def _status(statuses: list[str]) -> int:
    return REFUTED if {"regressed", "wrong"} & {*statuses} else UNDECIDED if "undecided" in statuses else WELL


def _audited(auditor: Auditor, entry: ledger.Erratum) -> dict[str, Any]:
    return errata.record(auditor.audit(entry), auditor.ledger)


def _each(
    task: Callable[[ledger.Erratum], Answer], arguments: argparse.Namespace
) -> Iterator[tuple[ledger.Erratum, Answer | workers.Failure]]:
    entries = ledger.load(Path(arguments.ledger))
    answers = workers.run(task, entries, jobs=arguments.jobs, timeout=arguments.timeout)
    for entry, found in zip(entries, common.progress(answers, len(entries), "errata"), strict=True):
        if isinstance(found, workers.Failure) and found.bad_input:
            raise SymltError(found.message)
        yield entry, found


def _check(arguments: argparse.Namespace) -> int:
    path, statuses = Path(arguments.ledger), []
    for entry, answer in _each(partial(_audited, Auditor(path, cached=not arguments.no_cache)), arguments):
        found = errata.unfinished(entry, path, answer.message) if isinstance(answer, workers.Failure) else answer
        statuses.append(found["status"])
        if arguments.json:
            common.print_json(found)
        elif found["status"] != "fixed":
            level, message = "warning" if found["status"] == "undecided" else "error", errata.describe(found)
            print(github(level, str(path), entry.line, message) if arguments.github else message + "\n", flush=True)
    if not arguments.json:
        print(errata.summary(statuses))
    return _status(statuses)


def _new_entry(arguments: argparse.Namespace) -> tuple[ledger.Erratum, str, list[str]]:
    """The entry, its status, and its problems."""
    from symlt.errata.adding import entry_for, refuted_step

    path, step = Path(arguments.ledger), refuted_step(arguments.place)
    entry = entry_for(step, path, ledger.load(path) if path.exists() else [], arguments.id, arguments.corrected)
    audit = Auditor(path, arguments.timeout / 2).audit(replace(entry, file=None))
    return entry, audit.status, [cause for _, cause in audit.problems]


def _add(arguments: argparse.Namespace) -> int:
    path, (entry, status, problems) = Path(arguments.ledger), workers.alone(_new_entry, arguments, arguments.timeout)
    if status == "wrong":
        raise SymltError(f"{arguments.place}: nothing is added, because {problems[0]}")
    ledger.append(path, entry)
    print(f"added to {path}:\n\n{ledger.written(entry)}", *[f"warning: {cause}\n" for cause in problems], end="")
    return _status([status])


def _published(auditor: Auditor, kind: str, entry: ledger.Erratum) -> tuple[str, str]:
    # The list is about a printed edition, so the present state of the drafts does not come into it.
    audit = replace(auditor.audit(replace(entry, file=None)), entry=entry)
    return audit.status, errata.published(audit, kind)


def _report(arguments: argparse.Namespace) -> int:
    path, statuses, texts = Path(arguments.ledger), [], []
    common.spare(arguments.output, [path, *(path.parent / entry.file for entry in ledger.load(path) if entry.file)])
    kind = arguments.format or _SUFFIXES.get(Path(arguments.output or "").suffix, "markdown")
    for entry, found in _each(partial(_published, Auditor(path, arguments.timeout / 3), kind), arguments):
        if isinstance(found, workers.Failure):
            raise UnfinishedError(f"{path}:{entry.line}: {found.message}")
        statuses.append(found[0])
        texts.append(found[1])
    page = errata.STYLES[kind].page.format("".join(texts))
    if arguments.output:
        save(page, arguments.output)
    else:
        print(page, end="")
    return _status(statuses)


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.action(arguments)
    return status
