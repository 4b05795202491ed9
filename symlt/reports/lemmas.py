"""The report on a lemma: a record of plain data, and the text that is made from it."""

import os

from symlt.lemmas.lemma import Lemma, LemmaResult
from symlt.lemmas.step import Step
from symlt.reports import claims
from symlt.reports.claims import Record as Record
from symlt.terms.text import text


def _shown(step: Step) -> str:
    """The step in its author's own words."""
    if all(isinstance(formula, str) for formula in step.formulas):
        return " and ".join(" ".join(formula.split()) for formula in step.formulas)
    return text(step.written.goal)


def outline(lemma: Lemma) -> Record:
    return {
        "name": lemma.name,
        "title": lemma.title,
        "statement": _shown(lemma.conclusion),
        "assume": [text(p) for p in lemma.given],
        "declare": lemma.declare,
        "let": lemma.let,
        "expected": lemma.expected,
        "place": lemma.conclusion.place,
    }


def record(lemma: Lemma, result: LemmaResult) -> Record:
    steps = [
        claims.record(result.steps[step.name])
        | {"name": step.name, "statement": _shown(step), "reason": step.reason, "place": step.place}
        for step in lemma.steps
        if step.name in result.steps
    ]
    return claims.record(result) | outline(lemma) | {"steps": steps, "unused": list(result.unused)}


def met(found: Record) -> bool:
    """Whether the lemma has the verdict that it declares, or a better one."""
    return found["verdict"] in ("proved", found["expected"])


def _problem(heading: str, found: Record) -> list[str]:
    path, _, line = found["place"].rpartition(":")
    shorter = os.path.relpath(path) if path.startswith(os.getcwd() + os.sep) else path
    return ["", heading, f"  --> {shorter}:{line}", f"   | {found['statement']}", *claims.details(found)]


def describe(found: Record, with_steps: bool) -> str:
    needs = f", given {'; '.join(found['needs'])}" if found["needs"] else ""
    lines = [f"{found['verdict']:<11} {found['name']}: {found['statement']}{needs}{' [Coq]' * found['coq']}"]
    if with_steps:
        lines += [f"  {'let':<11} {definition}" for definition in found["let"]]
        lines += [f"  {'assume':<11} {p}" for p in found["assume"]]
        lines += [f"  {step['verdict']:<11} {step['name']}: {step['statement']}" for step in found["steps"]]
    problems = []
    for step in found["steps"]:
        if step["verdict"] == "refuted":
            problems += _problem(f"error: step '{step['name']}' is false", step)
        elif step["verdict"] not in ("proved", "conditional"):
            problems += _problem(f"warning: step '{step['name']}' is not proved", step)
        elif step["name"] in found["unused"]:
            problems += _problem(f"warning: step '{step['name']}' is not used", step)
    if found["verdict"] == "refuted":
        problems += _problem("error: the statement is false", found)
    elif not met(found) and not problems:
        problems += _problem(f"warning: {found.get('message') or 'the statement is not proved'}", found)
    else:
        lines += [f"  = note: {note}" for note in found["notes"]]
    return "\n".join(lines + problems + [""] * bool(problems))
