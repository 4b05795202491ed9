"""Judging the sections of drafts, in several processes if asked. A section's verdicts depend on no other section's."""

import dataclasses
import json
import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from symlt.drafts.checking.judge import Judge
from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.quoting import blank
from symlt.drafts.checking.store import Store, cache_file
from symlt.drafts.context.facts import Link
from symlt.drafts.fingerprint import fingerprints
from symlt.drafts.formulas.nodes import walk
from symlt.drafts.step import Step
from symlt.errors import SymltError

_UNDECIDED = ("unknown", "tested", "given")
Findings = dict[str, Any]
Way = Callable[[list[list[Link]], Oracle, int], Iterator[list[Step]]]
Report = tuple[list[Findings], dict[bytes, bytes]]  # a worker's findings on each step, and its new answers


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
        oracle.mishaps += 1
        return dataclasses.replace(blank(link), notes=[_cause(error)])


def _without_terms(link: Link, findings: Findings, verdicts: Mapping[Link, str], oracle: Oracle) -> Step:
    """If its terms are asked for, it is judged again from the answers in the store."""
    place = len(verdicts)
    return dataclasses.replace(
        blank(link), **findings, again=lambda: _step(link, dict(islice(verdicts.items(), place)), oracle)
    )


def _recalled(stored: bytes | None) -> Findings:
    """What an earlier run left undecided. A verdict with evidence is never taken on trust."""
    try:
        verdict, notes = json.loads(stored) if stored else (None, [])
        return {"verdict": verdict, "notes": list(map(str, notes))} if verdict in _UNDECIDED else {}
    except (ValueError, TypeError, RecursionError):
        return {}


def steps_of(links: list[Link], known: Mapping[int, Findings], oracle: Oracle) -> list[Step]:
    """Only the links whose findings are not known, by their places, are judged."""
    verdicts: dict[Link, str] = {}
    steps = []
    for place, link in enumerate(links):
        found = known.get(place)
        steps.append(_without_terms(link, found, verdicts, oracle) if found else _step(link, verdicts, oracle))
        verdicts[link] = steps[-1].verdict
    return steps


def judge(links: list[Link], oracle: Oracle, known: Mapping[int, Findings] | None = None) -> list[Step]:
    """A step for each link of a section."""
    keys, mishaps = fingerprints(links) if oracle.store.path else [], oracle.mishaps
    recalled = {place: found for place, key in enumerate(keys) if (found := _recalled(oracle.store.get(key)))}
    steps = steps_of(links, recalled := {**recalled, **(known or {})}, oracle)
    oracle.store.put(
        {
            key: json.dumps([step.verdict, step.notes]).encode()
            for place, (key, step) in enumerate(zip(keys, steps, strict=False))
            if step.verdict in _UNDECIDED
            and place not in recalled
            and oracle.mishaps == mishaps
            and not any("(line " in note for note in step.notes)  # lines may move
        }
    )
    return steps


def _report(store: Store, links: list[Link]) -> Report:
    store.new = {}
    return [step.findings() for step in judge(links, Oracle(store))], store.new


def _received(links: list[Link], report: Report, oracle: Oracle) -> list[Step]:
    findings, answers = report
    oracle.store.put(answers)
    return steps_of(links, dict(enumerate(findings)), oracle)


def _weight(links: list[Link]) -> int:
    return sum(1 for link in links if link.role == "claim" for _ in walk(link.chain.row))


def _in_workers(parts: list[list[Link]], oracle: Oracle, jobs: int) -> Iterator[list[Step]]:
    """The heaviest sections start first, so that no core is left to finish alone. The others keep their order."""
    from symlt.workers import Failure, run

    weights = list(map(_weight, parts))
    heavy = sum(weights) / (8 * jobs)
    order = sorted(range(len(parts)), key=lambda k: -weights[k] * (weights[k] > heavy))
    reports = zip(order, run(partial(_report, oracle.store), [parts[k] for k in order], jobs=jobs), strict=True)
    done: dict[int, Report | Failure] = {}
    for place, links in enumerate(parts):
        while place not in done:
            done.update([next(reports)])
        report = done.pop(place)
        yield judge(links, oracle) if isinstance(report, Failure) else _received(links, report, oracle)


def judged(parts: list[list[Link]], oracle: Oracle, jobs: int) -> Iterator[list[Step]]:
    """Each section's steps, in the order of its links."""
    shared = jobs > 1 and len(parts) > 1
    return _in_workers(parts, oracle, jobs) if shared else (judge(links, oracle) for links in parts)


def checked(parts: list[list[Link]], *, cache: bool = True, jobs: int = 1, way: Way = judged) -> Iterator[list[Step]]:
    """Each section's steps, in the order of the text."""
    oracle = Oracle(Store(cache_file() if cache else None))
    try:
        for steps in way(parts, oracle, jobs):
            files = list(dict.fromkeys(step.file for step in steps))
            yield sorted(steps, key=lambda step: (files.index(step.file), step.cell or 0, step.line, step.column))
    finally:
        oracle.store.save()
