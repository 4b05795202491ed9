"""A proof as a folder that Coq alone can check."""

import re
from pathlib import Path

from symlt.coq import batch, compiler
from symlt.coq.statement import identifier
from symlt.errors import SymltError
from symlt.kernel import certificate
from symlt.kernel.verdict import Proof, Refutation
from symlt.storage import save
from symlt.terms.claim import Claim

MAIN = "Main"


def export(name: str, evidence: Proof | Refutation, folder: str | Path) -> Path:
    """Write the theorem, the part of the library that it needs, its certificate, and `check.sh`, which runs Coq.

    Returns the theorem's file. Coq need not be installed.
    """
    theorem = "theorem_" + re.sub(r"[^A-Za-z0-9]+", "_", identifier(name)[:100]).strip("_")
    text, _ = batch.source([batch.script(theorem, evidence, {})])
    return _write(text, theorem, {"certificate.json": certificate.dumps(evidence)}, Path(folder))


def export_shipped(claim: Claim, text: str, name: str, folder: str | Path) -> Path:
    """Likewise for the theorem `name` of a shipped Coq file, which has no certificate."""
    closing = f"\n\nTheorem shipped : {MAIN}.statement.\nProof Shipped.{name}."
    return _write(batch.shipped_source(claim, text) + closing, "shipped", {}, Path(folder))


def _write(text: str, theorem: str, extra: dict[str, str], folder: Path) -> Path:
    modules = {**compiler.sources(compiler.required(text)), MAIN: f"{text}\n\nPrint Assumptions {theorem}.\n"}
    files = {f"{module}.v": content for module, content in modules.items()}
    commands = "".join(f"coqc -w -all -Q . Symlt {file}\n" for file in files)
    files["_CoqProject"] = "\n".join(["-Q . Symlt", *files]) + "\n"
    preamble = ["#!/bin/sh", f"# Checks {MAIN}.v and lists its axioms.", "set -e", 'cd "$(dirname "$0")"']
    files["check.sh"] = "\n".join([*preamble, compiler.MORE_STACK, commands])
    files |= extra
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()) and not all((folder / file).exists() for file in (*extra, "check.sh", f"{MAIN}.v")):
            raise SymltError(f"{folder} holds other files; choose a new or empty folder")
        for file, content in files.items():
            save(content, folder / file)
        (folder / "check.sh").chmod(0o755)
    except OSError as error:
        raise SymltError(f"cannot write to {folder}: {error.strerror}") from None
    return folder / f"{MAIN}.v"
