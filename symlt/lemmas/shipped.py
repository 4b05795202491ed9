"""A lemma whose proof is written in Coq. The theorem is printed from the lemma's own statement."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from symlt.errors import SymltError
from symlt.kernel.meaning import sequent
from symlt.lemmas.lemma import Lemma, LemmaResult
from symlt.reading import Formula
from symlt.search.refute import certify
from symlt.terms.build import conjunction

THEOREM = "main"  # its name in the Coq file


@dataclass(repr=False)
class ShippedResult(LemmaResult):
    @property
    def verdict(self) -> str:
        return "proved" if self.coq and self.evidence is None else super().verdict


class ShippedLemma(Lemma):
    """`proof` names a Coq file beside the lemma's own, and `small_cases()` yields values for all the variables."""

    shipped = True

    def __init__(
        self,
        name: str,
        *,
        statement: Formula | Iterable[Formula],
        proof: str,
        small_cases: Callable[[], Iterable[Mapping[str, Any]]],
        title: str = "",
        integers: str | Iterable[str] = (),
        declare: str | Iterable[str] = (),
        let: str | Iterable[str] = (),
        assume: Formula | Iterable[Formula] = (),
        example: Mapping[str, Formula] | None = None,
    ) -> None:
        scope: dict[str, Any] = {"integers": integers, "declare": declare, "let": let, "assume": assume}
        super().__init__(name, statement=statement, title=title, example=example, **scope)
        self.proof, self.small_cases = Path(self.namespace.get("__file__", ".")).parent / proof, small_cases

    @property
    def expected(self) -> str:
        return "tested"

    @cached_property
    def script(self) -> str:
        try:
            return self.proof.read_text(encoding="utf-8")
        except (OSError, UnicodeError):
            raise self.conclusion.error(f"cannot read its proof, {self.proof}") from None

    def _exhausted(self) -> ShippedResult:
        """The statement in each small case that satisfies the assumptions."""
        from symlt.lemmas.exhaustive import Evaluator, as_term, case_values

        claim, evaluator = self.claim, Evaluator()
        result, wanted = ShippedResult(claim), claim.variables
        admissible = conjunction(sequent(claim).hypotheses)
        for case in self.small_cases():
            point = case_values(wanted, case)
            if not evaluator.truth(admissible, point):
                continue
            if not evaluator.truth(claim.goal, point):
                witness = {v: as_term(value, v.sort) for v, value in point.items()}
                if refutation := certify(claim, witness):
                    return ShippedResult(claim, refutation)
                place = ", ".join(f"{name} = {value}" for name, value in case.items())
                note = f"warning: it seems to fail at {place}, but that could not be certified"
                return ShippedResult(claim, suspect=witness, notes=[note])
            result.points += 1
        result.notes += [] if result.points else ["no small case satisfies the assumptions"]
        return result

    def verify(self, *, coq: bool = False) -> LemmaResult:
        """The small cases; and with `coq`, the shipped proof."""
        start, claim = time.perf_counter(), self.claim
        try:
            result = self._exhausted()
        except SymltError as error:
            raise self.conclusion.error(error) from None
        result.notes += self._admissibility()
        if coq:
            from symlt.coq import check_shipped, confirm

            confirm([result])
            if result.verdict == "tested":
                result.coq, message = check_shipped(claim, self.script, THEOREM)
                if not result.coq:
                    result.points = 0
                    result.notes.append(f"Coq refused the proof in {self.proof.name}: {message}")
        result.seconds = time.perf_counter() - start
        return result

    def export(self, folder: str | Path) -> Path:
        """Write the statement and its proof as a folder that Coq alone can check. Returns the theorem's file."""
        from symlt.coq.exporting import export_shipped

        return export_shipped(self.claim, self.script, THEOREM, folder)

    def verify_symbolic(self) -> LemmaResult:
        return ShippedResult(self.claim, notes=[f"its proof is in {self.proof.name}, which only Coq can check"])

    def verify_numeric(self, *, dps: int = 50) -> LemmaResult:
        """The small cases, which are exact."""
        return self.verify()

    def verify_random(self, *, examples: int = 200, seed: int = 0) -> LemmaResult:
        """The small cases, all of them."""
        return self.verify()
