"""What is known about one claim."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from symlt.kernel.theorem import Theorem
from symlt.kernel.verdict import Proof, Refutation
from symlt.search.context import Note
from symlt.terms.claim import Claim
from symlt.terms.term import Term

if TYPE_CHECKING:
    from symlt.reports.lessons import Explanation


def _lessons() -> Any:
    from symlt.reports import lessons

    return lessons


class Explainable:
    """A result or a lemma. The code that explains and typesets it is loaded only when that is asked for."""

    def explain(self, *, lang: str = "en") -> "Explanation":
        """Why it holds or fails, in English ("en"), Japanese ("ja") or Chinese ("zh")."""
        explanation: Explanation = _lessons().explain(self, lang)
        return explanation

    def _repr_html_(self) -> str:
        return str(_lessons().card(self))

    def _repr_latex_(self) -> str:
        return str(_lessons().formula(self))


@dataclass
class Result(Explainable):
    """The verdict is read off the evidence, so `proved` and `refuted` need the kernel's own objects."""

    claim: Claim
    evidence: Proof | Refutation | None = None
    needs: tuple[str, ...] = ()  # extra hypotheses of the proof
    points: int = 0  # admissible points at which numeric checks found no counterexample
    open_goal: Term | None = None  # where the search stopped
    suspect: dict[Term, Term] | None = None  # a numeric counterexample that the kernel could not certify
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    coq: bool = False
    reasons: dict[Theorem, Note] = field(default_factory=dict, repr=False, compare=False)  # for explanations

    @property
    def verdict(self) -> str:
        if self.evidence is None:
            return "tested" if self.points else "unknown"
        return "conditional" if self.needs else self.evidence.verdict
