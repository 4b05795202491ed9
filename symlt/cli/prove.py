"""`symlt prove`: one claim, or a file of them."""

import argparse
import json
import sys
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

from symlt import workers
from symlt.cli.common import add_options, print_json, progress, status
from symlt.engine import decide
from symlt.errors import SymltError
from symlt.reading import read_claim
from symlt.reports.claims import describe, record

MAX_BATCH_BYTES = 64 << 20

Record = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("claim", nargs="?", metavar="CLAIM", help="such as 'exp(x) >= 1 + x', or LaTeX")
    source.add_argument("--batch", metavar="CLAIMS.jsonl", help="a claim a line; - for standard input")
    add_options(parser, "assume", "integer", "declare", "timeout", "jobs", "coq", "json")


def _texts(row: Record, field: str) -> list[str]:
    value = row.get(field) or []
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(part, str) for part in texts):
        raise SymltError(f"'{field}' must be a list of strings")
    return texts


def _decide(row: Record | str, timeout: float) -> Record:
    if isinstance(row, str):
        raise SymltError(row)
    if not isinstance(row.get("claim"), str):
        raise SymltError("'claim' must be a string")
    start = time.perf_counter()
    claim = read_claim(row["claim"], *(_texts(row, field) for field in ("assume", "integers", "declare")))
    result = decide(claim, timeout=timeout)
    result.seconds = time.perf_counter() - start
    return record(result)


def _row(line: bytes, number: int) -> Record | str:
    """A line of a batch, or what is wrong with it."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return f"line {number} is not JSON"
    return row if isinstance(row, dict) else f"line {number} is not a JSON object"


def _batch(path: str) -> list[Record | str]:
    with sys.stdin.buffer if path == "-" else open(path, "rb") as stream:
        content = stream.read(MAX_BATCH_BYTES + 1)
    if len(content) > MAX_BATCH_BYTES:
        raise SymltError(f"{path}: a batch may have at most {MAX_BATCH_BYTES >> 20} MB")
    return [_row(line, number) for number, line in enumerate(content.splitlines(), 1) if line.strip()]


def _failed(failure: workers.Failure) -> Record:
    verdict = "error" if failure.bad_input else "unknown"
    return {"verdict": verdict, "seconds": failure.seconds, "witness": None, "coq": False, "message": failure.message}


def run(arguments: argparse.Namespace) -> int:
    single = {"assume": arguments.assume, "integers": arguments.integer, "declare": arguments.declare}
    batch = arguments.batch is not None
    if batch and any(single.values()):
        raise SymltError("with --batch, assumptions and declarations go in the file")
    rows = _batch(arguments.batch) if batch else [{"claim": arguments.claim, **single}]
    task = partial(_decide, timeout=arguments.timeout)
    answers = progress(workers.run(task, rows, jobs=arguments.jobs, timeout=arguments.timeout), len(rows), "claims")
    records: Iterable[Record] = (_failed(a) if isinstance(a, workers.Failure) else a for a in answers)
    verdicts = []
    for row, found in zip(rows, records, strict=True):
        if batch:
            found = {"id": row.get("id") if isinstance(row, dict) else None, **found}
        elif found["verdict"] == "error":
            raise SymltError(found["message"])
        print_json(found) if arguments.json else print(describe(found), flush=True)
        verdicts.append(found["verdict"])
    return status(verdicts)
