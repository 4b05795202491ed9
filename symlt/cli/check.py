"""`symlt check`: the steps of drafts, with their verdicts."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from symlt.cli import REFUTED, UNDECIDED, WELL, common
from symlt.drafts.judging import Way, checked, judged
from symlt.drafts.run import confirm, sections
from symlt.drafts.step import Step
from symlt.errors import SymltError
from symlt.reports.annotations import annotation, sarif
from symlt.reports.diagnostics import diagnostic, summary
from symlt.storage import save

_SETTLED = ("proved", "given")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a draft, a folder of drafts, or - for standard input")
    parser.add_argument("--strict", action="store_true", help="show undecided steps too, and exit with 3 if any")
    parser.add_argument("--all", action="store_true", help="show every step")
    parser.add_argument("--thorough", action="store_true", help="search a long draft as hard as a short one")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file is saved")
    parser.add_argument("--baseline", metavar="FILE", help="fail only on what is worse than this file records")
    parser.add_argument("--update-baseline", action="store_true", help="record today's verdicts in the baseline")
    parser.add_argument("--sarif", metavar="FILE", help="write the findings as SARIF too")
    parser.add_argument("--html", metavar="OUT", help="write every step, typeset, to a page that needs no network")
    parser.add_argument("--github", action="store_true", help="print annotations for GitHub Actions")
    common.add_options(parser, "coq", "json", "jobs", "no-cache")
    parser.set_defaults(jobs=common.CORES)


def _is_finding(step: Step, arguments: argparse.Namespace) -> bool:
    return step.verdict == "refuted" or (arguments.strict and step.verdict not in _SETTLED)


def _show(steps: list[Step], findings: list[Step], arguments: argparse.Namespace) -> None:
    for step in steps if arguments.json or arguments.all else findings:
        if arguments.json:
            common.print_json(step.record() | ({"new": any(step is f for f in findings)} if arguments.baseline else {}))
        else:
            print(annotation(step) if arguments.github else diagnostic(step) + "\n", flush=True)


def _once(arguments: argparse.Namespace, way: Way = judged) -> int:
    parts, steps = sections(arguments.paths, arguments.thorough), list[Step]()
    for output in (arguments.html, arguments.sarif):
        common.spare(output, {*arguments.paths, *(link.statement.formula.source.name for link in chain(*parts))})
    baseline = None
    if arguments.baseline:
        from symlt.errata.baseline import Baseline

        baseline = Baseline(Path(arguments.baseline), chain(*parts), may_be_new=arguments.update_baseline)
    at_once = not (arguments.coq or baseline)
    for section in common.progress(
        checked(parts, cache=not arguments.no_cache, jobs=arguments.jobs, way=way), len(parts), "sections"
    ):
        steps += section
        if at_once:
            _show(section, [step for step in section if _is_finding(step, arguments)], arguments)
    if arguments.coq:
        confirm(steps)
    findings = [step for step in steps if _is_finding(step, arguments)]
    if baseline and arguments.update_baseline:
        baseline.update(steps)
    if baseline:
        findings = [] if arguments.update_baseline else baseline.worse(steps)
    if not at_once:
        _show(steps, findings, arguments)
    if arguments.sarif:
        save(sarif(findings), arguments.sarif)
    if arguments.html:
        from symlt.reports.pages import report

        save(report(steps), arguments.html)
    if not arguments.json:
        print(summary(steps) + (f"; {len(findings)} worse than in the baseline" if baseline else ""), flush=True)
    failed = any(baseline or step.verdict == "refuted" for step in findings)
    return REFUTED if failed else UNDECIDED if findings else WELL


def _watch(arguments: argparse.Namespace) -> int:
    """Whole projects are watched, as macros may be anywhere in them, and from before the first check."""
    from watchfiles import watch

    from symlt.drafts.files.project import Project, is_input
    from symlt.drafts.recall import Recall

    if "-" in arguments.paths:
        raise SymltError("--watch needs files, not standard input")
    roots = {Project(path if path.is_dir() else path.parent).root for path in map(Path, arguments.paths)}
    saves = watch(
        *filter(Path.exists, roots),
        watch_filter=lambda _, name: is_input(Path(name)),
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    next(saves)
    way = Recall().judged
    status = _once(arguments, way)
    for _ in filter(None, saves):
        try:
            status = _once(arguments, way)
        except SymltError as error:  # a file may be missing or half written for a moment
            print(f"error: {error}", file=sys.stderr)
    return status


def run(arguments: argparse.Namespace) -> int:
    if arguments.update_baseline and not arguments.baseline:
        raise SymltError("--update-baseline needs --baseline FILE")
    return _watch(arguments) if arguments.watch else _once(arguments)
