"""The two verdicts that only the kernel gives. Making one of these objects is the check."""

from collections.abc import Mapping

from symlt.kernel.meaning import counterexample, holds, sequent
from symlt.kernel.theorem import Theorem, require
from symlt.terms.claim import Claim
from symlt.terms.term import Term


class Proof:
    """A claim, with a theorem that states its conclusion from none but its hypotheses."""

    verdict = "proved"

    def __init__(self, claim: Claim, theorem: Theorem) -> None:
        wanted = sequent(claim)
        require(theorem.statement is wanted.conclusion, "the theorem is not the claim")
        require(theorem.hypotheses.issubset(wanted.hypotheses), "the theorem assumes more than the claim does")
        self.claim, self.theorem = claim, theorem

    @property
    def used(self) -> tuple[Term, ...]:
        """The assumptions that the theorem rests on."""
        return tuple(p for p in self.claim.assumptions if holds(p) in self.theorem.hypotheses)


class Refutation:
    """A claim, with a value for each variable and a theorem that the claim fails there."""

    verdict = "refuted"

    def __init__(self, claim: Claim, witness: Mapping[Term, Term], theorem: Theorem) -> None:
        require(set(witness) == set(sequent(claim).variables), "the witness must give each variable a value")
        require(not any(value.free for value in witness.values()), "a value of the witness has variables")
        require(theorem.statement is counterexample(claim, witness), "the theorem is not about this witness")
        require(not theorem.hypotheses, "the theorem has hypotheses")
        self.claim, self.witness, self.theorem = claim, dict(witness), theorem
