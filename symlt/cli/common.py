"""Options, output and exit statuses that the subcommands share."""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from symlt.cli import BAD_INPUT, REFUTED, UNDECIDED, WELL
from symlt.errors import SymltError
from symlt.workers import DEFAULT_TIMEOUT

MAX_TIMEOUT = 1e6
MAX_JOBS = 256
MAX_BYTES = 256 << 20
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
_QUIET = 0.5  # seconds before progress is shown

Item = TypeVar("Item")


def seconds(word: str) -> float:
    if not 0 < float(word) <= MAX_TIMEOUT:
        raise argparse.ArgumentTypeError(f"expected more than 0 seconds, and at most {MAX_TIMEOUT:.0f}")
    return float(word)


def count(word: str) -> int:
    if not 1 <= int(word) <= MAX_JOBS:
        raise argparse.ArgumentTypeError(f"expected a number from 1 to {MAX_JOBS}")
    return int(word)


_OPTIONS: dict[str, dict[str, Any]] = {
    "assume": {"action": "append", "default": [], "metavar": "A", "help": "an assumption, such as '0 < x <= 1'"},
    "integer": {"action": "append", "default": [], "metavar": "n", "help": "a variable that is an integer"},
    "declare": {"action": "append", "default": [], "metavar": "D", "help": "such as 'X: random' or 'f(x) := x^2'"},
    "timeout": {"type": seconds, "default": DEFAULT_TIMEOUT, "metavar": "S", "help": "seconds for each (%(default)g)"},
    "jobs": {"type": count, "default": 1, "metavar": "N", "help": "processes to work in (%(default)s)"},
    "no-cache": {"action": "store_true", "help": "neither read nor write the cache of certificates"},
    "coq": {"action": "store_true", "help": "have Coq check each proof again"},
    "json": {"action": "store_true", "help": "print one JSON object a line"},
}


def add_options(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(f"--{name}", **_OPTIONS[name])


def setting(arguments: argparse.Namespace) -> dict[str, Any]:
    """The options of `symlt.prove` that say what a claim is about."""
    return {"assume": arguments.assume, "integers": arguments.integer, "declare": arguments.declare}


def require_claim(word: str, advice: str) -> None:
    if os.path.isfile(word) and not {*"<>=≤≥≠"} & {*word}:
        raise SymltError(f"{word} is a file, not a claim: {advice}")


def spare(output: str | None, inputs: Iterable[str | Path]) -> None:
    """Refuse to write over what is being read."""
    if output and any(Path(output).resolve() == Path(path).resolve() for path in inputs):
        raise SymltError(f"{output}: the output would replace the input")


def print_json(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)


def report(record: dict[str, Any], describe: Callable[[dict[str, Any]], str], as_json: bool) -> None:
    print(json.dumps(record) if as_json else describe(record), flush=True)


def read_bytes(path: str) -> bytes:
    """A file of JSON; `-` is the standard input."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise SymltError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise SymltError(f"{path}: the file is larger than the limit of {MAX_BYTES >> 20} MB")
    return content


def status(verdicts: Iterable[str]) -> int:
    """The exit status for claims that are each meant to be proved."""
    seen = set(verdicts)
    if "refuted" in seen:
        return REFUTED
    return WELL if seen <= {"proved"} else BAD_INPUT if seen == {"error"} else UNDECIDED


def progress(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    """The items. While a long run waits for the next one, a terminal shows a count, wiped before any output."""
    start, shown = time.monotonic(), False
    try:
        for done, item in enumerate(items, 1):
            if shown:
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            yield item
            shown = done < total and sys.stderr.isatty() and time.monotonic() - start > _QUIET
            if shown:
                print(f"{done}/{total} {noun}", end="", file=sys.stderr, flush=True)
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
