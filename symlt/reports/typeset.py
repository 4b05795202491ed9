"""A lesson as LaTeX to paste into notes. It needs amsmath and amssymb, and for Japanese or Chinese a CJK class."""

import re
import unicodedata
from functools import partial

from pylatexenc.latexencode import unicode_to_latex

from symlt.reports.notation import as_latex, greek, shorthand
from symlt.teaching.document import Document, Line, Written, say
from symlt.teaching.wording import Voice
from symlt.terms.term import Term

_SCRIPTS = re.compile("([⁰¹²³⁴-⁾ⁱⁿʰ-ʸᴬ-ᵡᶜᶠᶻˡˢˣ]+)|([₀-₎ₐ-ₜᵢ-ᵪⱼ]+)")
_NEWLINES = re.compile(r"\s+")
_SIGNS = str.maketrans({"−": "–"})
_HAT = "\N{COMBINING CIRCUMFLEX ACCENT}"
_NESTING = 3  # LaTeX's lists go only so deep
_PREAMBLE = {
    "en": r"\documentclass{article}",
    "ja": r"\documentclass{ltjsarticle}",
    "zh": r"\documentclass{ctexart}",
}


def _unknown(lang: str, character: str) -> str:
    if character == _HAT or (lang != "en" and unicodedata.east_asian_width(character) in "WF"):
        return character
    plainer = unicodedata.normalize("NFKC", character)
    return plainer if plainer.isascii() and plainer.isalnum() else f"[U+{ord(character):04X}]"


def _words(lang: str, words: str) -> str:
    def encoded(part: str) -> str:
        found: str = unicode_to_latex(
            part.translate(_SIGNS), unknown_char_policy=partial(_unknown, lang), unknown_char_warning=False
        )
        found = re.sub(rf"(\w?){_HAT}", r"\\^{\1}", found)
        return found.replace("|", r"\ensuremath{|}").replace("[", "{[}").replace("--", "-{}-")

    shown = ""
    for n, part in enumerate(_SCRIPTS.split(_NEWLINES.sub(" ", greek(words)))):
        if part and n % 3:
            shown += rf"\text{'super' if n % 3 == 1 else 'sub'}script{{{encoded(unicodedata.normalize('NFKC', part))}}}"
        elif part:
            shown += encoded(part)
    return shown


def _formula(lang: str, formula: Term | Written) -> str:
    own = shorthand(formula)
    return rf"\texttt{{{_words(lang, own)}}}" if own else f"${as_latex(formula)}$"


def _line(line: Line, speak: Voice, details: bool, depth: int) -> list[str]:
    formulas = [speak(f).replace("$", r"$\displaystyle ", not shorthand(f)) for f in line.formulas]
    head = " ".join(filter(None, [speak.sentences(line.lead), ", \\quad ".join(formulas)]))
    head += "." * (bool(formulas) and speak.lang == "en")
    if line.verdict not in ("", "proved"):
        head += rf" \textbf{{({speak(say(f'verdict {line.verdict}'))})}}"
    rows = list(filter(None, [head, speak.sentences(line.why)]))
    rows += _items(line.parts, "enumerate", speak, details, depth + 1)
    return rows + _items(line.routine if details else [], "itemize", speak, details, depth + 1)


def _items(lines: list[Line], kind: str, speak: Voice, details: bool, depth: int) -> list[str]:
    start = r"\item" if depth <= _NESTING else r"\par"
    rows = [row for line in lines for row in (start, *(f"  {row}" for row in _line(line, speak, details, depth)))]
    return [rf"\begin{{{kind}}}", *rows, rf"\end{{{kind}}}"] if rows and depth <= _NESTING else rows


def typeset(document: Document, lang: str = "en", *, details: bool = False, whole: bool = False) -> str:
    """With `whole`, a file that compiles by itself."""
    speak = Voice(lang, partial(_words, lang), partial(_formula, lang))
    verdict = f" ({speak(say(f'verdict {document.verdict}'))})" if document.verdict not in ("", "proved") else ""
    rows = [rf"\subsection*{{{speak(document.title)}{verdict}}}"]
    for section in document.sections:
        rows += ["", *[r"\clearpage"] * section.new_page, rf"\subsubsection*{{{speak(section.heading)}}}"]
        if section.numbered:
            rows += _items(section.lines, "enumerate", speak, details, 1)
        else:
            rows += [row for line in section.lines for row in (r"\noindent", *_line(line, speak, details, 0), "")]
    if not whole:
        return "\n".join([r"% Needs \usepackage{amsmath,amssymb}", *rows]).rstrip()
    return "\n".join([_PREAMBLE[lang], r"\usepackage{amsmath,amssymb}", r"\begin{document}", *rows, r"\end{document}"])
