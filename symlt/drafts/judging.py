"""Judging the sections of drafts, in several processes if asked. A section's verdicts depend on no other section's."""

import dataclasses
import os
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Any

from symlt.drafts.checking.judge import Judge
from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.quoting import blank
from symlt.drafts.checking.store import Store, cache_file
from symlt.drafts.context.facts import Link
from symlt.drafts.formulas.nodes import walk
from symlt.drafts.step import Step
from symlt.errors import SymltError

Report = tuple[list[dict[str, Any]], dict[bytes, bytes]]  # a worker's findings on each step, and its new answers


def _cause(error: Exception) -> str:
    from symlt.workers import describe_bug

    if isinstance(error, RecursionError | MemoryError | OverflowError):
        return "the step is too large to work on"
    if not isinstance(error, SymltError) and os.environ.get("SYMLT_DEBUG"):
        raise error
    return str(error) if isinstance(error, SymltError) else describe_bug(error)


def _step(link: Link, verdicts: Mapping[Link, str], oracle: Oracle) -> Step:
    try:
        return Judge(link, verdicts, oracle).run()
    except Exception as error:  # one step must not cost the author the rest of the report
        return dataclasses.replace(blank(link), notes=[_cause(error)])


def _step_again(links: list[Link], steps: list[Step], place: int, oracle: Oracle) -> Step:
    """With its terms and evidence. The answers are in the store, so nothing is searched."""
    return _step(links[place], {links[k]: steps[k].verdict for k in range(place)}, oracle)


def judge(links: list[Link], oracle: Oracle) -> list[Step]:
    """A step for each link of a section."""
    verdicts: dict[Link, str] = {}
    steps = []
    for link in links:
        steps.append(_step(link, verdicts, oracle))
        verdicts[link] = steps[-1].verdict
    return steps


def _report(oracle: Oracle, links: list[Link]) -> Report:
    oracle.store.new = {}
    return [step.findings() for step in judge(links, oracle)], oracle.store.new


def _received(links: list[Link], report: Report, oracle: Oracle) -> list[Step]:
    oracle.store.put(report[1])
    steps = [dataclasses.replace(blank(link), **found) for link, found in zip(links, report[0], strict=True)]
    judged = [dataclasses.replace(step) for step in steps]  # a caller may change the others
    for place, step in enumerate(steps):
        step.again = partial(_step_again, links, judged, place, oracle)
    return steps


def _weight(links: list[Link]) -> int:
    return sum(1 for link in links if link.role == "claim" for _ in walk(link.chain.row))


def _in_workers(parts: list[list[Link]], oracle: Oracle, jobs: int) -> Iterator[list[Step]]:
    """Within a file the heaviest sections start first, so that no core is left to finish alone."""
    from symlt.workers import Failure, run

    files = groupby(range(len(parts)), key=lambda k: parts[k][0].statement.formula.source.name)
    order = [k for _, places in files for k in sorted(places, key=lambda k: -_weight(parts[k]))]
    reports = zip(order, run(partial(_report, oracle), [parts[k] for k in order], jobs=jobs), strict=True)
    done: dict[int, Report | Failure] = {}
    for place, links in enumerate(parts):
        while place not in done:
            done.update([next(reports)])
        report = done.pop(place)
        yield judge(links, oracle) if isinstance(report, Failure) else _received(links, report, oracle)


def checked(parts: list[list[Link]], *, cache: bool = True, jobs: int = 1) -> Iterator[list[Step]]:
    """Each section's steps, in the order of the text."""
    oracle = Oracle(Store(cache_file() if cache else None))
    try:
        shared = jobs > 1 and len(parts) > 1
        for steps in _in_workers(parts, oracle, jobs) if shared else (judge(links, oracle) for links in parts):
            files = list(dict.fromkeys(step.file for step in steps))
            yield sorted(steps, key=lambda step: (files.index(step.file), step.cell or 0, step.line, step.column))
    finally:
        oracle.store.save()
