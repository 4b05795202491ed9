"""`symlt prove`: one claim, or a file of them."""

import argparse
import json
import re
from functools import partial

from symlt import workers
from symlt.api import prove, warm_up
from symlt.cli import evidence
from symlt.cli.common import add_options, progress, read_bytes, report, require_claim, setting, status
from symlt.errors import SymltError
from symlt.reports.claims import Record, describe, record
from symlt.storage import save
from symlt.terms.text import text

_LONG = 20  # claims, from which a batch loads everything at its start
_MISSPELT = {"assumptions": "assume", "assumes": "assume", "integer": "integers", "declarations": "declare"}


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("claim", nargs="?", metavar="CLAIM", help="such as 'exp(x) >= 1 + x', or LaTeX")
    source.add_argument("--batch", metavar="CLAIMS.jsonl", help="a claim a line; - for standard input")
    add_options(parser, "assume", "integer", "declare", "timeout", "jobs", "coq", "json")
    parser.add_argument("--save", metavar="CERTIFICATE.json", help="save the certificate, for 'symlt replay'")


def _texts(row: Record, field: str) -> list[str]:
    value = row.get(field) or []
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(part, str) for part in texts):
        raise SymltError(f"'{field}' must be a list of strings")
    return texts


def _decide(row: Record | str, timeout: float, certify: bool) -> Record:
    if isinstance(row, str):
        raise SymltError(row)
    if not isinstance(row.get("claim"), str):
        raise SymltError("'claim' must be a string")
    assume, integers, declare = (_texts(row, field) for field in ("assume", "integers", "declare"))
    result = prove(row["claim"], assume=assume, integers=integers, declare=declare, timeout=timeout)
    result.notes += [f"'{key}' is ignored: the field is '{meant}'" for key, meant in _MISSPELT.items() if row.get(key)]
    found = record(result) | {"claim": " ".join(row["claim"].split()), "read_as": text(result.claim.goal)}
    return evidence.attached(found, result) if certify else found


def _row(line: str, number: int) -> Record | str:
    """A line of a batch, or what is wrong with it."""
    if "\ufffd" in line:
        return f"line {number} is not UTF-8"
    try:
        row = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        hint = ": write each backslash twice" * ("escape" in str(error))
        return f"line {number} is not JSON{hint}"
    return row if isinstance(row, dict) else f"line {number} is not a JSON object"


def _rows(path: str) -> list[Record | str]:
    data = read_bytes(path)
    lines = re.split("\r\n?|\n", data.decode(json.detect_encoding(data), "replace"))
    if lines[0].strip() == "[":
        raise SymltError(f"{path}: this is a JSON array; a batch has one object a line, with no commas between them")
    return [_row(line, number) for number, line in enumerate(lines, 1) if line.strip()]


def run(arguments: argparse.Namespace) -> int:
    single = setting(arguments)
    batch = arguments.batch is not None
    if batch and (any(single.values()) or arguments.save):
        raise SymltError("--assume, --integer, --declare and --save are for a single claim, not for --batch")
    require_claim(arguments.claim or "", "use 'symlt check' for a draft, and --batch for a file of claims")
    rows = _rows(arguments.batch) if batch else [{"claim": arguments.claim, **single}]
    if arguments.coq:
        evidence.require_coq()
    if len(rows) >= _LONG:
        warm_up()
    task = partial(_decide, timeout=arguments.timeout, certify=bool(arguments.coq or arguments.save))
    answers = progress(workers.run(task, rows, jobs=arguments.jobs, timeout=arguments.timeout), len(rows), "claims")
    verdicts = []
    for row, found in zip(rows, evidence.records(answers, arguments.coq), strict=True):
        if batch:
            found = {"id": row.get("id") if isinstance(row, dict) else None, **found}
        elif found["verdict"] == "error":
            raise SymltError(found["message"])
        certificate = found.pop(evidence.KEY, None)
        if arguments.save and certificate:
            save(certificate, arguments.save)
        elif arguments.save:
            found["notes"].append("there is no certificate to save")
        report(found, describe, arguments.json)
        verdicts.append(found["verdict"])
    return status(verdicts)
