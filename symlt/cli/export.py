"""`symlt export`: a lemma's proof, or a claim's, as a folder that Coq compiles with no Python."""

import argparse
import re
import shlex
import sys
from functools import partial

from symlt import workers
from symlt.api import prove
from symlt.cli import REFUTED, UNDECIDED, WELL, evidence
from symlt.cli.common import add_options, require_claim, setting
from symlt.coq import export
from symlt.errors import SymltError
from symlt.kernel import certificate
from symlt.lemmas import library
from symlt.lemmas.shipped import ShippedLemma
from symlt.reports import claims

_LEMMA = re.compile(r"[\w-]+|.*\.py")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="NAME | FILE.py | CLAIM", help="of a file, its last lemma")
    parser.add_argument("-o", "--out", metavar="FOLDER", help="by default NAME-coq, or claim-coq")
    add_options(parser, "assume", "integer", "declare", "timeout")


def _folder(name: str, arguments: argparse.Namespace) -> str:
    return str(arguments.out or re.sub(r"[^\w-]", "_", name) + "-coq")


def _certify(source: str, arguments: argparse.Namespace) -> evidence.Record:
    if _LEMMA.fullmatch(source):
        if any(setting(arguments).values()):
            raise SymltError("a lemma has its own assumptions and declarations")
        lemma = library.select([source])[-1]
        if isinstance(lemma, ShippedLemma):
            tested = claims.record(lemma.verify()) | {"name": lemma.name}
            return tested | {"main": lemma.export(_folder(lemma.name, arguments))} if tested["points"] else tested
        name, result = lemma.name, lemma.verify_symbolic()
        return evidence.attached(claims.record(result) | {"name": name}, result)
    require_claim(source, "a lemma file ends in .py")
    decided = prove(source, **setting(arguments), timeout=arguments.timeout)
    return evidence.attached(claims.record(decided) | {"name": "claim"}, decided)


def run(arguments: argparse.Namespace) -> int:
    found = workers.alone(partial(_certify, arguments=arguments), arguments.source, arguments.timeout)
    if evidence.KEY not in found and "main" not in found:
        print(claims.describe(found), "error: the kernel has no proof to export", sep="\n", file=sys.stderr)
        return UNDECIDED
    folder = _folder(found["name"], arguments)
    main = found.get("main") or export(found["name"], certificate.loads(found[evidence.KEY]), folder)
    print(claims.describe(found))
    print(f"wrote {main}; to check it, run: sh {shlex.quote(str(main.with_name('check.sh')))}")
    return REFUTED if found["verdict"] == "refuted" else WELL
