"""`symlt verify`: lemmas of the library, or of a user's files."""

import argparse
import sys
from contextlib import redirect_stdout
from functools import cache, partial

from symlt import workers
from symlt.cli import REFUTED, UNDECIDED, WELL, evidence
from symlt.cli.common import CORES, add_options, progress, report
from symlt.errors import SymltError
from symlt.lemmas import library
from symlt.lemmas.lemma import Lemma
from symlt.reports import claims
from symlt.reports.lemmas import Record, describe, met, outline, record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lemmas", nargs="*", metavar="NAME | FILE.py", help="with none, the whole library")
    add_options(parser, "timeout", "jobs", "coq", "json")
    parser.set_defaults(jobs=CORES)


@cache
def _selected(words: tuple[str, ...]) -> list[Lemma]:
    with redirect_stdout(sys.stderr):  # what a user's file prints is no part of the report
        return library.select(list(words))


def _verify(index: int, words: tuple[str, ...], certify: bool) -> Record:
    lemma = _selected(words)[index]
    result = lemma.verify()
    return evidence.attached(record(lemma, result), result) if certify else record(lemma, result)


def _answered(lemma: Lemma, answer: Record | workers.Failure, coq: bool) -> Record:
    if not isinstance(answer, workers.Failure):
        return record(lemma, lemma.verify(coq=True)) if coq and lemma.shipped else answer
    if answer.bad_input:
        raise SymltError(answer.message)
    return claims.failure(answer) | outline(lemma) | {"steps": [], "unused": []}


def run(arguments: argparse.Namespace) -> int:
    words = tuple(arguments.lemmas)
    _selected.cache_clear()  # it serves the workers of one run
    lemmas = _selected(words)
    if arguments.coq:
        evidence.require_coq()
    task = partial(_verify, words=words, certify=arguments.coq)
    answers = workers.run(task, range(len(lemmas)), jobs=arguments.jobs, timeout=arguments.timeout)
    pairs = zip(lemmas, progress(answers, len(lemmas), "lemmas"), strict=True)
    records = (_answered(lemma, answer, arguments.coq) for lemma, answer in pairs)
    refuted = short = False
    for found in evidence.records(records, arguments.coq):
        found.pop(evidence.KEY, None)
        report(found, partial(describe, with_steps=bool(words)), arguments.json)
        refuted |= any(part["verdict"] == "refuted" for part in (found, *found["steps"]))
        short |= not met(found)
    return REFUTED if refuted else UNDECIDED if short else WELL
