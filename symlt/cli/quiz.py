"""`symlt quiz`: questions on a lemma, asked at the terminal or written as a worksheet."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from symlt.cli import REFUTED, WELL
from symlt.cli.explain import add_language, find_lemma
from symlt.errors import SymltError
from symlt.lemmas.lemma import Lemma
from symlt.reports.lessons import Explanation
from symlt.reports.plain import voice
from symlt.storage import save
from symlt.teaching.document import say
from symlt.teaching.quiz import KINDS, Question, questions, sheet

TRIES = 3  # at a terminal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a lemma of the library, or FILE.py[:LINE]")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="which quiz (%(default)s)")
    parser.add_argument("--count", type=int, default=2, metavar="N", help="the most questions (%(default)s)")
    parser.add_argument("--kind", choices=KINDS, help="only hidden steps, or only planted mistakes")
    add_language(parser)
    use = parser.add_mutually_exclusive_group()
    use.add_argument("--answer", action="append", metavar="A", help="answer the next question, instead of being asked")
    use.add_argument("--worksheet", metavar="OUT", help="write the questions and a key, as .html, .tex or .txt")


def _worksheet(lemma: Lemma, asked: list[Question], arguments: argparse.Namespace) -> None:
    written = Explanation(sheet(lemma, asked, worksheet=True), arguments.lang)
    forms: dict[str, Callable[[], str]] = {
        ".html": written.html,
        ".tex": partial(written.latex, whole=True),
        ".txt": written.text,
    }
    form = forms.get(Path(arguments.worksheet).suffix)
    if form is None:
        raise SymltError(f"{arguments.worksheet}: a worksheet's name ends in {', '.join(forms)}")
    save(form() + "\n", arguments.worksheet)


def _ask(question: Question, answers: list[str] | None, lang: str) -> bool:
    speak = voice(lang)
    live = answers is None and sys.stdin.isatty()
    print(speak(question.how))
    for _ in range(TRIES if live else 1):
        print("> ", end="", flush=True)
        answer = (sys.stdin.readline() if answers is None else answers.pop(0) if answers else "").strip()
        if not live:
            print(speak(answer))
        if not answer:
            break
        passed, why = question.judge(answer)
        print(f"{'✓' if passed else '✗'} {speak(why)}")
        if passed:
            return True
    if live:
        key = question.key()
        print(speak.sentences(key.lead), speak(key.formulas[0]))
    return False


def run(arguments: argparse.Namespace) -> int:
    lemma = find_lemma(arguments.name)
    if lemma is None:
        raise SymltError(f"a quiz is on a lemma, and {arguments.name!r:.80} is not the name of one")
    asked = questions(lemma, seed=arguments.seed, count=arguments.count, kind=arguments.kind)
    if arguments.worksheet:
        _worksheet(lemma, asked, arguments)
        return WELL
    if len(arguments.answer or ()) > len(asked):
        raise SymltError(f"there are more answers than the quiz's {len(asked)} questions")
    right, speak = 0, voice(arguments.lang)
    print(Explanation(sheet(lemma, asked), arguments.lang).text())
    for n, question in enumerate(asked, 1):
        print(f"\n{speak(say('named', say('question', str(n)), question.task))}")
        right += _ask(question, arguments.answer, arguments.lang)
    print(f"\n{speak(say('score', str(right), str(len(asked))))}")
    return WELL if right == len(asked) else REFUTED
