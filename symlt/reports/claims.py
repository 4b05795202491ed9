"""The report on one claim: a record of plain data, and the text that is made from it."""

from typing import Any

from symlt.kernel.verdict import Refutation
from symlt.result import Result
from symlt.terms.term import Term, variables
from symlt.terms.text import text


def _exact(value: Term) -> str:
    return str(value.value) if value.op == "num" else text(value)


def record(result: Result) -> dict[str, Any]:
    witness = None
    if isinstance(result.evidence, Refutation):
        witness = {v.name: _exact(result.evidence.witness[v]) for v in variables(*result.evidence.witness)}
    return {
        "verdict": result.verdict,
        "seconds": round(result.seconds, 6),
        "witness": witness,
        "coq": result.coq,
        "claim": text(result.claim.goal),
        "assume": [text(p) for p in result.claim.assumptions],
        "points": result.points,
        "open_goal": None if result.open_goal is None else text(result.open_goal),
        "notes": result.notes,
    }


def describe(found: dict[str, Any]) -> str:
    label = "" if found.get("id") is None else f"{found['id']}: "
    lines = [f"{label}{found['verdict']}: {found.get('claim') or found['message']}"]
    if found["witness"]:
        lines.append("  at " + ", ".join(f"{name} = {value}" for name, value in found["witness"].items()))
    return "\n".join(lines + [f"  = note: {note}" for note in found.get("notes", ())])
