"""`symlt check`: the steps of drafts, with their verdicts."""

import argparse
import os
import sys
from pathlib import Path

from symlt.cli import REFUTED, UNDECIDED, WELL, common
from symlt.drafts.run import checked, confirm, sections
from symlt.drafts.step import Step
from symlt.errors import SymltError
from symlt.reports.diagnostics import diagnostic, summary

_SETTLED = ("proved", "given")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a draft, a folder of drafts, or - for standard input")
    parser.add_argument("--strict", action="store_true", help="show undecided steps too, and exit with 3 if any")
    parser.add_argument("--all", action="store_true", help="show every step")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache of certificates")
    parser.add_argument("--thorough", action="store_true", help="search a long draft as hard as a short one")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file is saved")
    common.add_options(parser, "coq", "json", "jobs")
    parser.set_defaults(jobs=len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)


def _show(steps: list[Step], arguments: argparse.Namespace) -> None:
    for step in steps:
        if arguments.json:
            common.print_json(step.record())
        elif step.verdict == "refuted" or arguments.all or (arguments.strict and step.verdict not in _SETTLED):
            print(diagnostic(step), end="\n\n", flush=True)


def _once(arguments: argparse.Namespace) -> int:
    parts, steps = sections(arguments.paths, arguments.thorough), list[Step]()
    for section in common.progress(checked(parts, cache=not arguments.no_cache, jobs=arguments.jobs), len(parts), "sections"):
        steps += section
        _show([] if arguments.coq else section, arguments)
    if arguments.coq:
        confirm(steps)
        _show(steps, arguments)
    if not arguments.json:
        print(summary(steps), flush=True)
    verdicts = {step.verdict for step in steps}
    return REFUTED if "refuted" in verdicts else UNDECIDED if arguments.strict and verdicts - {*_SETTLED} else WELL


def run(arguments: argparse.Namespace) -> int:
    if not arguments.watch:
        return _once(arguments)
    if "-" in arguments.paths:
        raise SymltError("--watch needs files, not standard input")
    from watchfiles import watch

    from symlt.drafts.files.project import is_input

    status = _once(arguments)
    folders = {path if path.is_dir() else path.parent for path in map(Path, arguments.paths)}
    for _ in watch(*folders, watch_filter=lambda _, name: is_input(Path(name))):
        try:
            status = _once(arguments)
        except SymltError as error:  # a file may be missing or half written for a moment
            print(f"error: {error}", file=sys.stderr)
    return status
