"""A draft's steps as a compiler would report them: one cause each, at the relation sign, in the author's notation."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import east_asian_width

from symlt.drafts.step import VERDICTS, Step

HEADLINES = {
    "refuted": ("error", "this step is false"),
    "conditional": ("warning", "this step needs more than the text states"),
    "tested": ("warning", "this step is tested, but not proved"),
    "unknown": ("warning", "this step is not decided"),
    "unread": ("warning", "this step could not be read"),
    "proved": ("note", "this step is proved"),
    "given": ("note", "this is a definition or a hypothesis"),
}
_BEFORE, _AFTER = 60, 60  # characters shown around the sign
_LONGEST = 60  # characters of one value of a witness


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def place(step: Step) -> str:
    return f"{step.file}:{'' if step.cell is None else f'cell {step.cell}:'}{step.line}:{step.column}"


def finding(step: Step) -> str:
    """What is wrong with a refuted step, or missing from another."""
    if step.verdict == "conditional":
        return "holds if " + " and ".join(step.needs)
    if step.verdict != "refuted":
        return step.notes[0] if step.notes else ""
    shown = [f"{name} = {value}" for name, value in (step.witness or {}).items() if not name.endswith("·")]
    point = ", ".join(item if len(item) <= _LONGEST else item[: _LONGEST - 1] + "…" for item in shown)
    sides = "the left side is {} and the right side is {}".format(*step.values) if step.values else "it fails"
    return f"at {point} {sides}" if point else sides


def diagnostic(step: Step) -> str:
    level, headline = HEADLINES[step.verdict]
    line, at = _printable(step.source_line), step.column - 1
    before = line[:at] if at <= _BEFORE else "…" + line[at - _BEFORE : at]
    after = line[at:] if len(line) - at <= _AFTER else line[at : at + _AFTER] + "…"
    margin = " " * len(str(step.line))
    remarks = [f"using: {', '.join(step.using)}"] * bool(step.using)
    remarks += [f"note: {note}" for note in step.notes[step.verdict not in ("refuted", "conditional") :]]
    remarks += [f"fix: {step.fix} is proved"] * bool(step.fix)
    lines = [
        f"{level}: {headline}",
        f"{margin}--> {place(step)}",
        f"{margin} |",
        f"{step.line} | {before}{after}".rstrip(),
        f"{margin} | {' ' * _width(before)}{'^' * min(step.width, _AFTER)} {finding(step)}".rstrip(),
        *(f"{margin} = {remark}" for remark in remarks),
    ]
    return "\n".join(map(_printable, lines))


def summary(steps: Iterable[Step]) -> str:
    """Every verdict is counted, so that silence is never taken for proof."""
    counts = Counter(step.verdict for step in steps)
    total = counts.total()
    return f"{total} step{'s' * (total != 1)}: " + ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS)
