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


@dataclass(repr=False)
class Answer(Result):
    """A result for the caller of the API. It is true only if it is proved, and prints as the command would."""

    @classmethod
    def of(cls, result: Result) -> "Answer":
        return cls(**vars(result))

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        from symlt.reports import claims

        return claims.describe(claims.record(self))

    @property
    def witness(self) -> dict[str, str] | None:
        """The exact value of each variable, where the claim is refuted."""
        from symlt.numeric.values import witness_text

        return witness_text(self.evidence.witness, self.claim) if isinstance(self.evidence, Refutation) else None
