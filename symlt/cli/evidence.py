"""Evidence on its way from a worker to Coq or to a file. It travels as a certificate, which the kernel checks again."""

from collections.abc import Iterable

from symlt.kernel import certificate
from symlt.reports import claims
from symlt.reports.claims import Record as Record
from symlt.result import Result
from symlt.workers import Failure

KEY = "certificate"


def attached(record: Record, result: Result) -> Record:
    return record if result.evidence is None else record | {KEY: certificate.dumps(result.evidence)}


def require_coq() -> None:
    """Say how to install Coq before any work is done."""
    from symlt.coq.compiler import installation

    installation()


def records(answers: Iterable[Record | Failure], coq: bool) -> Iterable[Record]:
    """A record for each answer of the workers: as they come, or with `coq` after it has seen them all."""
    found = (claims.failure(answer) if isinstance(answer, Failure) else answer for answer in answers)
    return _confirmed(found) if coq else found


def _confirmed(records: Iterable[Record]) -> list[Record]:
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
