"""What is known about one claim."""

from dataclasses import dataclass, field

from symlt.kernel.theorem import Theorem
from symlt.kernel.verdict import Proof, Refutation
from symlt.search.context import Note
from symlt.terms.claim import Claim
from symlt.terms.term import Term


@dataclass
class Result:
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
