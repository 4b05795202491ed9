"""Evidence on its way from a worker to Coq or to a file. It travels as a certificate, which the kernel checks again."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from symlt.kernel import certificate
from symlt.result import Result

Record = dict[str, Any]
KEY = "certificate"


def attached(record: Record, result: Result) -> Record:
    return record if result.evidence is None else record | {KEY: certificate.dumps(result.evidence)}


def require_coq() -> None:
    """Say how to install Coq before any work is done."""
    from symlt.coq.compiler import installation

    installation()


def confirmed(records: Iterable[Record]) -> list[Record]:
    """The records, after one run of Coq over their certificates. A verdict that Coq refuses is withdrawn."""
    from symlt.coq import confirm

    records = list(records)
    decided = [(record, certificate.loads(record[KEY])) for record in records if KEY in record]
    results = [Result(evidence.claim, evidence, needs=tuple(record["needs"])) for record, evidence in decided]
    confirm(results)
    for (record, _), result in zip(decided, results, strict=True):
        record.update(verdict=result.verdict, coq=result.coq, notes=record["notes"] + result.notes)
        if not result.coq:
            record.update(witness=None, explanation=None, needs=[])
            del record[KEY]
    return records


def save(text: str, path: str) -> None:
    """Write a file whole or not at all."""
    target = Path(path).resolve()
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        Path(path).write_text(text, encoding="utf-8")
        return
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        draft.unlink(missing_ok=True)
