"""`symlt explain`: why a lemma, a claim or a step of a draft holds, or why it does not."""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from symlt import workers
from symlt.api import prove
from symlt.cli import WELL, common
from symlt.errors import SymltError
from symlt.kernel.verdict import Proof
from symlt.lemmas import library
from symlt.lemmas.lemma import Lemma
from symlt.reports.lessons import Explanation
from symlt.storage import save
from symlt.teaching.claims import explain_result
from symlt.teaching.document import Document
from symlt.teaching.lemmas import explain_lemma
from symlt.teaching.wording import LANGUAGES

_WRITING = 10  # seconds for the explanation, after those for the search
_NAME = re.compile(r"[\w-]+")
_PLACE = re.compile(r"(.+?\.\w+):(?:cell ?(\d{1,9}):)?(\d{1,9})(?::(\d{1,9}))?")


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the language of messages (%(default)s)")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subject", metavar="NAME|CLAIM|FILE:LINE", help="a lemma, a claim, or a place in a file")
    common.add_options(parser, "assume", "integer", "declare", "timeout")
    add_language(parser)
    parser.add_argument("--details", action="store_true", help="open the routine algebra")
    parser.add_argument("--html", metavar="OUT", help="write a page that needs no network")
    parser.add_argument("--latex", metavar="OUT", nargs="?", const="-", help="write a proof to paste into notes")


def find_lemma(word: str) -> Lemma | None:
    """The lemma that NAME, FILE.py or FILE.py:LINE stands for. None if the word has none of these forms."""
    place = _PLACE.fullmatch(word)
    path = place[1] if place else word
    if not path.endswith(".py"):
        return library.lemma(word) if _NAME.fullmatch(word) else None
    found = library.load(path)
    if place:
        starts = {lemma: int(lemma.conclusion.place.rpartition(":")[2]) for lemma in found}
        found = sorted((lemma for lemma in found if starts[lemma] <= int(place[3])), key=starts.__getitem__)[-1:]
    if len(found) != 1:
        raise SymltError(f"{word}: name one lemma by a line of it, as in {path}:LINE")
    return found[0]


def _step(path: str, cell: int | None, line: int, column: int) -> Document:
    """Of several steps on the line, the one nearest the column; or else a false one, or else the first."""
    from symlt.drafts.checking.quoting import blank
    from symlt.drafts.judging import checked
    from symlt.drafts.run import sections
    from symlt.drafts.step import VERDICTS, Step
    from symlt.reports.diagnostics import finding, place

    def is_here(step: Step) -> bool:
        return (step.cell, step.line) == (cell, line) and Path(step.file).resolve() == Path(path).resolve()

    parts = [links for links in sections(path) if any(is_here(blank(link)) for link in links)]
    steps = [step for section in checked(parts) for step in section if is_here(step)]
    if not steps:
        hint = "; in a notebook, write FILE:cell N:LINE" * (cell is None and path.endswith(".ipynb"))
        raise SymltError(f"{path}:{line}: there is no relation sign on this line{hint}")
    step = min(steps, key=lambda s: abs(s.column - column) if column else VERDICTS.index(s.verdict))
    if step.result is None:
        why = "it is a definition or a hypothesis" if step.verdict == "given" else finding(step) or step.verdict
        raise SymltError(f"{place(step)}: there is nothing to explain: {why}")
    result = replace(step.result, notes=list(step.notes))
    if isinstance(result.evidence, Proof):  # a draft's context is long, and most of it is beside the point
        result.claim = result.claim._replace(assumptions=result.evidence.used)
    return explain_result(result, step.step, place(step), step.fix_result)


def _document(arguments: argparse.Namespace) -> Document:
    subject = arguments.subject
    lemma, place = find_lemma(subject), _PLACE.fullmatch(subject)
    if (lemma or place) and any(common.setting(arguments).values()):
        raise SymltError("--assume, --integer and --declare are for a claim, not for a lemma or a file")
    if lemma:
        return explain_lemma(lemma)
    if place:
        return _step(place[1], int(place[2]) if place[2] else None, int(place[3]), int(place[4] or 0))
    common.require_claim(subject, f"name a step, as in {subject}:LINE")
    return explain_result(prove(subject, timeout=arguments.timeout, **common.setting(arguments)), subject)


def _written(arguments: argparse.Namespace) -> tuple[str, dict[str, str]]:
    """The verdict, and the text for each file; "-" is the standard output."""
    explanation, texts = Explanation(_document(arguments), arguments.lang), {}
    if arguments.html:
        texts[arguments.html] = explanation.html()
    if arguments.latex:
        texts[arguments.latex] = explanation.latex(details=arguments.details) + "\n"
    return explanation.document.verdict, texts or {"-": explanation.text(details=arguments.details) + "\n"}


def run(arguments: argparse.Namespace) -> int:
    place = _PLACE.fullmatch(arguments.subject)
    for output in (arguments.html, arguments.latex):
        common.spare(output, [place[1]] if place else [arguments.subject] * arguments.subject.endswith(".py"))
    verdict, texts = workers.alone(_written, arguments, arguments.timeout + _WRITING)
    for path, text in texts.items():
        print(text, end="") if path == "-" else save(text, path)
    return WELL if verdict in ("conditional", "shipped") else common.status([verdict])
