"""`symlt errata`: check a ledger, add to it, or publish it."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from symlt import workers
from symlt.cli import REFUTED, UNDECIDED, WELL, common
from symlt.errata import ledger
from symlt.errata.audit import Auditor
from symlt.errors import SymltError
from symlt.reports import errata
from symlt.reports.annotations import github
from symlt.storage import save

_SUFFIXES = {".tex": "latex", ".html": "html"}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    check = actions.add_parser("check", help="check that each mistake is one, and stays corrected")
    check.add_argument("ledger", nargs="?", default=ledger.NAME, metavar="LEDGER")
    check.add_argument("--github", action="store_true", help="print annotations for GitHub Actions")
    common.add_options(check, "timeout", "jobs", "json")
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
        command.set_defaults(action=action)


def _status(statuses: list[str]) -> int:
    return REFUTED if {"regressed", "wrong"} & {*statuses} else UNDECIDED if "undecided" in statuses else WELL


def _audited(auditor: Auditor, entry: ledger.Erratum) -> dict[str, Any]:
    return errata.record(auditor.audit(entry), auditor.ledger)


def _check(arguments: argparse.Namespace) -> int:
    path = Path(arguments.ledger)
    entries, statuses = ledger.load(path), []
    answers = workers.run(partial(_audited, Auditor(path)), entries, jobs=arguments.jobs, timeout=arguments.timeout)
    for entry, found in zip(entries, common.progress(answers, len(entries), "errata"), strict=True):
        if isinstance(found, workers.Failure):
            if found.bad_input:
                raise SymltError(found.message)
            found = errata.unfinished(entry, path, found.message)
        statuses.append(found["status"])
        if arguments.json:
            common.print_json(found)
        elif found["status"] != "fixed":
            level, message = "warning" if found["status"] == "undecided" else "error", errata.describe(found)
            print(github(level, str(path), entry.line, message) if arguments.github else message + "\n", flush=True)
    if not arguments.json:
        print(errata.summary(statuses))
    return _status(statuses)


def _add(arguments: argparse.Namespace) -> int:
    from symlt.errata.adding import entry_for, refuted_step

    path, step = Path(arguments.ledger), refuted_step(arguments.place)
    entry = entry_for(step, path, ledger.load(path) if path.exists() else [], arguments.id, arguments.corrected)
    audit = Auditor(path, common.DEFAULT_TIMEOUT).audit(replace(entry, file=None))
    if audit.status == "wrong":
        raise SymltError(f"{arguments.place}: nothing is added, because {audit.problems[0][1]}")
    ledger.append(path, entry)
    print(
        f"added to {path}:\n\n{ledger.written(entry)}", *[f"warning: {cause}\n" for _, cause in audit.problems], end=""
    )
    return _status([audit.status])


def _report(arguments: argparse.Namespace) -> int:
    path = Path(arguments.ledger)
    if arguments.output and path.resolve() == Path(arguments.output).resolve():
        raise SymltError(f"{arguments.output}: the report would replace the ledger")
    auditor, entries = Auditor(path, common.DEFAULT_TIMEOUT), ledger.load(path)
    # The list is about a printed edition, so the present state of the drafts does not come into it.
    audits = [replace(auditor.audit(replace(entry, file=None)), entry=entry) for entry in entries]
    page = errata.publish(audits, arguments.format or _SUFFIXES.get(Path(arguments.output or "").suffix, "markdown"))
    if arguments.output:
        save(page, arguments.output)
    else:
        print(page, end="")
    return _status([audit.status for audit in audits])


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.action(arguments)
    return status
