"""`symlt replay`: saved certificates go through the kernel's rules again. Nothing is searched for."""

import argparse
import os
import time
from functools import partial

from symlt import workers
from symlt.cli import BAD_INPUT, evidence
from symlt.cli.common import add_options, read_bytes, report, status
from symlt.errors import SymltError
from symlt.kernel import certificate
from symlt.kernel.theorem import KernelError
from symlt.reports import claims
from symlt.result import Result
from symlt.terms.claim import Claim
from symlt.terms.parser import NAME, RESERVED
from symlt.terms.term import substitute, var
from symlt.terms.text import text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="CERTIFICATE.json", help="from 'prove --save' or 'export'")
    add_options(parser, "timeout", "jobs", "coq", "json")


def _replay(path: str, certify: bool) -> evidence.Record:
    start = time.perf_counter()
    try:
        found = certificate.loads(read_bytes(os.path.join(path, "certificate.json") if os.path.isdir(path) else path))
    except KernelError as error:
        raise SymltError(f"the kernel refuses the certificate: {error}") from None
    result = Result(found.claim, found, seconds=time.perf_counter() - start)
    record = claims.record(result) | _unmistakable(found.claim)
    return evidence.attached(record, result) if certify else record


def _unmistakable(claim: Claim) -> evidence.Record:
    """The claim with the range of each sum, and quotes around a name that would be misread, such as one called 1/2."""
    names = [v.name for v in claim.variables]
    quoted = {
        v: var(f"«{v.name}#{number}»", v.sort, v.integer)
        for number, v in enumerate(claim.variables)
        if not NAME.fullmatch(v.name.rstrip("·")) or v.name in RESERVED or names.count(v.name) > 1
    }
    goal, *assumptions = (text(substitute(p, quoted), {}) for p in (claim.goal, *claim.assumptions))
    return {"claim": goal, "assume": assumptions}


def run(arguments: argparse.Namespace) -> int:
    if arguments.coq:
        evidence.require_coq()
    task = partial(_replay, certify=arguments.coq)
    answers = workers.run(task, arguments.files, jobs=arguments.jobs, timeout=arguments.timeout)
    verdicts = []
    for path, found in zip(arguments.files, evidence.records(answers, arguments.coq), strict=True):
        found.pop(evidence.KEY, None)
        report({"id": path, **found}, claims.describe, arguments.json)
        verdicts.append(found["verdict"])
    return BAD_INPUT if "error" in verdicts else status(verdicts)
