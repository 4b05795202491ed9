"""What `.explain()` returns, and how lemmas and results show themselves in a notebook."""

from dataclasses import dataclass

from symlt.lemmas.lemma import Lemma
from symlt.reports.notation import as_latex
from symlt.reports.plain import plain
from symlt.result import Result
from symlt.teaching import claims, lemmas
from symlt.teaching.document import Document, Section, say
from symlt.teaching.wording import language


@dataclass(repr=False)
class Explanation:
    """Print it, leave it at the end of a notebook's cell, or ask for one of its forms."""

    document: Document
    lang: str = "en"

    def __post_init__(self) -> None:
        language(self.lang)

    def text(self, *, details: bool = False) -> str:
        """With `details`, the routine algebra is opened."""
        return plain(self.document, self.lang, details)

    def html(self) -> str:
        """A page that needs no network."""
        from symlt.reports.pages import page

        return page(self.document, self.lang)

    def latex(self, *, details: bool = False, whole: bool = False) -> str:
        """To paste into notes; with `whole`, a file that compiles by itself."""
        from symlt.reports.typeset import typeset

        return typeset(self.document, self.lang, details=details, whole=whole)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from symlt.reports.pages import fragment

        return fragment(self.document, self.lang)


def explain(subject: Lemma | Result, lang: str = "en") -> Explanation:
    language(lang)
    document = lemmas.explain_lemma(subject) if isinstance(subject, Lemma) else claims.explain_result(subject)
    return Explanation(document, lang)


def card(subject: Lemma | Result) -> str:
    """The statement in HTML, with a result's verdict. Nothing is proved for it."""
    if isinstance(subject, Lemma):
        document = Document(subject.title, [Section(say("statement"), lemmas.statement(subject))])
    else:
        document = Document(say("a claim"), [claims.statement(subject)], subject.verdict)
    return Explanation(document)._repr_html_()


def formula(subject: Lemma | Result) -> str:
    """The statement in LaTeX, for a notebook that is exported."""
    goal, given = (as_latex(subject.claim.goal), [as_latex(p) for p in subject.claim.assumptions])
    condition = r" \qquad \text{if } " + r",\ ".join(given) if given else ""
    verdict = rf" \qquad \text{{({subject.verdict})}}" if isinstance(subject, Result) else ""
    return rf"$\displaystyle {goal}{condition}{verdict}$"
