"""A lesson as text for a terminal."""

from collections.abc import Iterator
from textwrap import wrap

from symlt.reports.notation import as_unicode, greek
from symlt.teaching.document import Document, Line, say
from symlt.teaching.wording import Voice

_WIDTH = 110


def voice(lang: str) -> Voice:
    return Voice(lang, lambda words: "".join(c if c.isprintable() else " " for c in greek(words)), as_unicode)


def _lines(line: Line, label: str, indent: str, speak: Voice, details: bool) -> Iterator[str]:
    head = " ".join(filter(None, [speak.sentences(line.lead), ",  ".join(speak(formula) for formula in line.formulas)]))
    head += f"  [{speak(say(f'verdict {line.verdict}'))}]" if line.verdict else ""
    inner = indent + " " * (len(label) + 1) if label else indent + "  " * bool(head)
    why = wrap(speak.sentences(line.why), max(_WIDTH - len(inner), 40), break_long_words=False, break_on_hyphens=False)
    rows = list(filter(None, [head, *why]))
    for n, row in enumerate(rows):
        yield f"{indent}{label} {row}" if label and not n else (inner if n else indent) + row
    for n, part in enumerate(line.parts, 1):
        yield from _lines(part, f"{label}{n}." if label[:1].isdigit() else "·", inner, speak, details)
    for part in line.routine if details else ():
        yield from _lines(part, "·", inner, speak, details)


def _is_folded(lines: list[Line]) -> bool:
    return any(line.routine or _is_folded(line.parts) for line in lines)


def plain(document: Document, lang: str = "en", details: bool = False) -> str:
    speak = voice(lang)
    rows = [speak(document.title) + (f"  [{speak(say(f'verdict {document.verdict}'))}]" if document.verdict else "")]
    for section in document.sections:
        rows += ["", speak(section.heading)]
        for n, line in enumerate(section.lines, 1):
            rows += _lines(line, f"{n}." * section.numbered, "  ", speak, details)
    if not details and any(_is_folded(section.lines) for section in document.sections):
        rows += ["", speak(say("folded"))]
    return "\n".join(rows)
