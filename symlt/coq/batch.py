"""Many proofs in one run of Coq.

A file first defines every statement, when nothing but the definitions is in sight. Each theorem is then checked against
its statement by full name, and Coq lists the axioms of all of them at once.
"""

import logging
import sys
from collections.abc import Sequence
from typing import NamedTuple

from symlt.coq import compiler, library
from symlt.coq.replay import proof_term
from symlt.coq.statement import claim_text
from symlt.errors import SymltError
from symlt.kernel.theorem import KernelError
from symlt.kernel.verdict import Proof, Refutation
from symlt.result import Result
from symlt.terms.claim import Claim
from symlt.terms.term import MAX_DEPTH

BATCH_SIZE = 8_000_000  # characters of proof in one run of Coq


class Answer(NamedTuple):
    """Whether Coq accepted a proof; if not, what it said."""

    accepted: bool
    message: str = ""


class Script(NamedTuple):
    """A theorem in Coq's syntax, with the text and name of the lemmas that its proof applies."""

    name: str
    statement: str
    proof: str
    lemmas: dict[str, str]

    @property
    def justification(self) -> str:
        return "\n".join([*self.lemmas, self.proof])

    @property
    def modules(self) -> list[str]:
        return sorted({"RuleLinear", *library.named(self.justification)})


def script(name: str, evidence: Proof | Refutation, lemmas: dict[str, str]) -> Script:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10 * MAX_DEPTH))  # printing takes several calls a level
    statement = claim_text(evidence.claim, refuted=isinstance(evidence, Refutation))
    return Script(name, statement, *proof_term(evidence, lemmas))


def source(scripts: Sequence[Script]) -> tuple[str, dict[int, int]]:
    """A file that proves the theorems, and the position of the script that each line number belongs to."""
    statements = [f"Definition {s.name}_statement : Prop :=\n  {s.statement}.\n" for s in scripts]
    modules = {module for s in scripts for module in s.modules}
    imports = " ".join(module for module in ("RuleLinear", "RuleEnclose") if module in modules)
    blocks = [(-1, library.header("".join([*statements, *(s.justification for s in scripts)]))), *enumerate(statements)]
    steps: dict[str, int] = {}  # each lemma, and the first script that applies it
    for index, s in enumerate(scripts):
        for lemma, name in s.lemmas.items():
            steps.setdefault(f"Lemma {name} {lemma}", index)
    blocks.append((-1, f"Module Steps.\nFrom Symlt Require Import {imports}."))
    blocks += [(index, lemma) for lemma, index in steps.items()]
    blocks.append((-1, "End Steps.\nImport Steps.\n"))
    blocks += [(i, f"Theorem {s.name} : {s.name}_statement.\nProof ({s.proof}).") for i, s in enumerate(scripts)]
    owners = [owner for owner, text in blocks for _ in range(text.count("\n") + 1)]
    return "\n".join(text for _, text in blocks), {line: owner for line, owner in enumerate(owners, 1) if owner >= 0}


def _check(scripts: Sequence[Script]) -> dict[str, str]:
    """Coq's message for each script that it refuses. Any other script was part of a run that Coq accepted whole."""
    refused: dict[str, str] = {}
    pending = [list(scripts)] if scripts else []
    passed: list[Script] = []  # came before a refused script, so their axioms have not been listed yet
    while pending or passed:
        group, passed = (pending.pop(), passed) if pending else (passed, [])
        text, owners = source(group)
        try:
            library.audit(text, [f"({s.name} : Symlt.Checked.{s.name}_statement)" for s in group])
        except compiler.CoqError as error:
            culprit = 0 if len(group) == 1 else owners.get(error.line) if error.file == "Checked.v" else None
            if culprit is None:
                pending += [group[: len(group) // 2], group[len(group) // 2 :]]
                continue
            refused[group[culprit].name] = error.reason
            passed += group[:culprit]
            if rest := group[culprit + 1 :]:
                pending.append(rest)
    return refused


def recheck(evidence: Sequence[Proof | Refutation]) -> list[Answer]:
    """Coq's answer to each proof or refutation. Raises SymltError if Coq is not installed."""
    refused: dict[str, str] = {}
    lemmas: dict[str, str] = {}
    broken: dict[str, str] = {}  # Coq's complaint, if any, about each file of the library that was needed so far
    batches: list[list[Script]] = [[]]
    size = 0
    names = [f"claim_{index}" for index in range(len(evidence))]
    for name, item in zip(names, evidence, strict=True):
        try:
            written = script(name, item, lemmas)
        except (KernelError, SymltError) as error:
            refused[name] = f"the proof cannot be written for Coq: {error}"
            continue
        broken.update({module: _complaint(module) for module in written.modules if module not in broken})
        if complaint := max(broken[module] for module in written.modules):
            refused[name] = complaint
            continue
        if size > BATCH_SIZE:
            batches, size = [*batches, []], 0
        batches[-1].append(written)
        size += len(written.justification)
    for batch in batches:
        refused.update(_check(batch))
    return [Answer(name not in refused, refused.get(name, "")) for name in names]


def _complaint(module: str) -> str:
    try:
        compiler.build([module])
    except compiler.CoqError as error:
        return str(error)
    return ""


def confirm(results: Sequence[Result]) -> None:
    """Set `coq` on each result whose evidence Coq accepts. A verdict that Coq refuses is withdrawn, and logged."""
    compiler.installation()
    decided = [(result, result.evidence) for result in results if result.evidence is not None]
    for (result, _), answer in zip(decided, recheck([evidence for _, evidence in decided]), strict=True):
        result.coq = answer.accepted
        if not answer.accepted:
            note = f"the verdict '{result.verdict}' is withdrawn, because Coq refused its proof: {answer.message}"
            logging.getLogger("symlt").error("%s: %s (please report this as a bug in symlt)", result.claim.goal, note)
            result.evidence, result.needs = None, ()
            result.notes.append(note)


def shipped_source(claim: Claim, text: str) -> str:
    """A file that defines `statement` as the claim is printed, and goes on with the text as the module `Shipped`."""
    statement = f"Definition statement : Prop :=\n  {claim_text(claim)}.\n"
    return f"{library.header(statement)}{statement}Module Shipped.\n{text}\nEnd Shipped."


def check_shipped(claim: Claim, text: str, name: str) -> Answer:
    """Whether the theorem `name` of a Coq file proves the claim, as it is printed.

    The file is code that ships with symlt, never a user's text. It may require any file of the library.
    """
    try:
        library.audit(shipped_source(claim, text), [f"(Symlt.Checked.Shipped.{name} : Symlt.Checked.statement)"])
    except compiler.CoqError as error:
        return Answer(False, error.reason)
    return Answer(True)
