"""The report on one claim: a record of plain data, and the text that is made from it."""

from collections.abc import Mapping
from typing import Any

from symlt.kernel.verdict import Refutation
from symlt.numeric.values import side_values, witness_text
from symlt.result import Result
from symlt.terms.build import conjuncts, negated
from symlt.terms.claim import Claim
from symlt.terms.term import Term
from symlt.terms.text import text
from symlt.workers import Failure

Record = dict[str, Any]
_WIDTH = 300  # characters of a goal that the author did not write


def explain(claim: Claim, witness: Mapping[Term, Term]) -> str:
    """Where a goal fails, and what the sides of the comparison that fails come to."""
    goal = claim.goal
    values = ", ".join(f"{name} = {value}" for name, value in witness_text(witness, claim).items())
    failing = next(((p, sides) for p in conjuncts(goal) if (sides := side_values(p, witness))), None)
    said = []
    if failing:
        pairs = zip((negated(failing[0]) or failing[0]).args, failing[1], strict=True)
        said = [f"{text(side)} is {value}" for side, value in pairs if side.op != "num" and side not in witness]
    return ": ".join(filter(None, [values and f"at {values}", " and ".join(dict.fromkeys(said))]))


def record(result: Result) -> Record:
    witness = explanation = None
    if isinstance(result.evidence, Refutation):
        witness = witness_text(result.evidence.witness, result.claim)
        explanation = explain(result.claim, result.evidence.witness)
    return {
        "verdict": result.verdict,
        "seconds": round(result.seconds, 6),
        "witness": witness,
        "coq": result.coq,
        "claim": text(result.claim.goal),
        "assume": [text(p) for p in result.claim.assumptions],
        "integers": [v.name for v in result.claim.variables if v.integer],
        "needs": list(result.needs),
        "explanation": explanation,
        "points": result.points,
        "open_goal": text(result.open_goal) if result.open_goal and result.open_goal is not result.claim.goal else None,
        "notes": list(result.notes),
    }


def failure(failed: Failure) -> Record:
    """The record of a claim that was bad input, or whose worker gave no answer."""
    return {
        "verdict": "error" if failed.bad_input else "unknown",
        "seconds": round(failed.seconds, 6),
        "witness": None,
        "coq": False,
        "needs": [],
        "message": failed.message,
        "notes": [],
    }


def details(found: Record) -> list[str]:
    """What is known beyond the verdict, a line each."""
    lines = [f"   ^ {found['explanation']}"] if found.get("explanation") else []
    given = [*(f"{name} is an integer" for name in found.get("integers", ())), *found.get("assume", ())]
    lines += [f"   = assuming: {', '.join(given)}"] if given else []
    lines += [f"   = holds if: {need}" for need in found["needs"]]
    if found["verdict"] == "tested":
        lines.append(f"   = no proof, and no counterexample at {found['points']} admissible points")
    if found["verdict"] in ("tested", "unknown") and (goal := found.get("open_goal")):
        lines.append(f"   = not shown: {goal[:_WIDTH]}{'...' * (len(goal) > _WIDTH)}")
    return lines + [f"   = note: {note}" for note in found["notes"]]


def describe(found: Record) -> str:
    label = "" if found.get("id") is None else f"{found['id']}: "
    heading = f"{label}{found['verdict']}: {found.get('message') or found['claim']}"
    return "\n".join([heading, *details(found), *["   = Coq accepted the proof"] * found["coq"]])
