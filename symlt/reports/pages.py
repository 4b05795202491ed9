"""Web pages that need no network: a lesson, and the report on a draft. Whatever an author wrote stays text."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from symlt.errors import SymltError
from symlt.reports.mathml import mathml
from symlt.reports.notation import as_latex, greek, shorthand
from symlt.reports.plain import voice
from symlt.teaching.document import Document, Written, say
from symlt.teaching.wording import Voice
from symlt.terms.term import Term

if TYPE_CHECKING:
    from symlt.drafts.step import Step

# Each verdict has a sign and a word as well as a colour.
SIGNS = {
    "refuted": "✗", "proved": "✓", "conditional": "⇐", "tested": "≈", "unknown": "?", "unread": "∅", "given": "≔",
    "cited": "§", "shipped": "§",
}  # fmt: skip
_POWER = re.compile(r"(?<=[\w)])\^(\w)\b")  # in an author's words


@cache
def _asset(name: str) -> str:
    return files("symlt.reports").joinpath("assets", name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    return Environment(
        loader=FunctionLoader(_asset), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


def _words(words: str) -> str:
    return _POWER.sub(r"<sup>\1</sup>", str(escape(greek(words))))


def _formula(formula: Term | Written) -> str:
    own = shorthand(formula)
    return f"<code>{escape(own)}</code>" if own else mathml(rf"\displaystyle {as_latex(formula)}")


def _render(template: str, lang: str, script: str = "", **values: Any) -> str:
    speak = Voice(lang, _words, _formula)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    helpers = {
        "speak": lambda piece: Markup(speak(piece)),
        "sentences": lambda pieces: Markup(speak.sentences(pieces)),
        "word": lambda key: speak.message(key),
        "plainly": voice(lang),
        "asset": lambda name: Markup(_asset(name)),
    }
    page = _templates().get_template(template, globals=helpers | {"signs": SIGNS})
    return page.render(lang=lang, script=Markup(script), digest=digest, **values)


def page(document: Document, lang: str = "en") -> str:
    figure, drawing, script = document.figure, None, ""
    if figure:
        from symlt.reports import charts

        stills = [charts.still(figure, figure.curves, 320)]
        stills += [charts.still(figure, [figure.gap], 170, first=3)] if figure.gap else []
        drawing = {"program": charts.program(figure), "stills": [Markup(still) for still in stills]}
        script = _asset("uPlot.iife.min.js") + _asset("figure.js")
    return _render("lesson.html", lang, script, document=document, drawing=drawing, say=say)


def fragment(document: Document, lang: str = "en") -> str:
    """For a notebook's cell: no script, and no style that reaches outside it."""
    return _render("cell.html", lang, document=document)


def _typed(formula: str, step: "Step") -> Markup:
    """A draft's LaTeX, typeset with the draft's macros; as it was typed, if it cannot be."""
    from symlt.drafts.files.tokens import expanded

    try:
        spelt = "".join(t.text + " " * (t.text[0] == "\\") for t in expanded(formula, step.macros) if t.text)
    except SymltError:
        spelt = formula
    typeset = (mathml(rf"\displaystyle {source}") for source in (spelt, formula))
    return next((Markup(m) for m in typeset if m.startswith("<math")), Markup("<code>{}</code>").format(formula))


def report(steps: Sequence["Step"]) -> str:
    from symlt.drafts.step import VERDICTS
    from symlt.reports.diagnostics import finding, summary

    counts = Counter(step.verdict for step in steps)
    drafts = [(name, list(group)) for name, group in groupby(steps, key=lambda step: step.file)]
    tally = [(verdict, counts[verdict]) for verdict in VERDICTS]
    return _render(
        "report.html", "en", drafts=drafts, tally=tally, summary=summary(steps), typed=_typed, finding=finding
    )
