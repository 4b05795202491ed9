"""Checking a ledger: each mistake is refuted, each correction is proved, and the draft has only the latter."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from symlt.drafts.checking.oracle import Answer, Evidence, Oracle
from symlt.drafts.checking.store import Store, cache_file
from symlt.drafts.files.project import Project
from symlt.drafts.run import sections
from symlt.engine import decide
from symlt.errata.ledger import Erratum
from symlt.errata.shapes import Occurrence, shape, shapes
from symlt.errors import SymltError
from symlt.kernel.verdict import Proof, Refutation
from symlt.memory import roomy
from symlt.reading import read_claim
from symlt.result import Result
from symlt.terms.build import conjunction, conjuncts
from symlt.terms.claim import Claim
from symlt.terms.term import Term, substitute, var, variables
from symlt.terms.text import text

STATUSES = ("regressed", "wrong", "undecided", "fixed")  # worst first


@dataclass
class Audit:
    entry: Erratum
    printed: Result
    corrected: Result
    problems: list[tuple[str, str]] = field(default_factory=list)  # a status, and its cause

    @property
    def status(self) -> str:
        return min((status for status, _ in self.problems), key=STATUSES.index, default="fixed")


def claims(entry: Erratum) -> tuple[Claim, Claim]:
    """As printed, and as corrected."""
    return (
        read_claim(entry.printed, entry.assume, entry.integers, entry.declare),
        read_claim(entry.corrected, entry.assume + entry.corrected_assume, entry.integers, entry.declare),
    )


def _place(found: Occurrence) -> str:
    return f"{found.step.file}:{found.step.line}"


class _Unhurried(Oracle):
    """An entry has its own time limit, not that of a draft's step. A search that found nothing is not remembered."""

    def _timed(self, find: Callable[[float], Answer]) -> tuple[Answer, bool]:
        return find(math.inf), False


class Auditor:
    """Checks the entries of one ledger, reading each draft once."""

    def __init__(self, ledger: Path, timeout: float | None = None, cached: bool = True) -> None:
        self.ledger, self.timeout = ledger, timeout
        self.oracle = _Unhurried(Store(cache_file() if cached else None))
        self.drafts: dict[str, dict[Term, list[Occurrence]]] = {}

    def _index(self, file: str) -> dict[Term, list[Occurrence]]:
        path = self.ledger.parent / file
        if not Project(self.ledger.parent).holds(path):
            raise SymltError(f"{file} lies outside the project")
        found: dict[Term, list[Occurrence]] = {}
        for occurrence in (Occurrence(link) for section in sections(path) for link in section):
            for key in occurrence.shapes:
                found.setdefault(key, []).append(occurrence)
        return found

    def _decide(self, claim: Claim) -> Result:
        return decide(claim, timeout=self.timeout, fallback=False)

    def _expect(self, kind: type[Evidence], claim: Claim) -> Result:
        """Evidence of the expected kind is kept between runs, for the kernel to check again."""
        result = cache(lambda: self._decide(claim))

        def find(_: float) -> Evidence | None:
            return found if isinstance(found := result().evidence, kind) and not result().notes else None

        evidence = self.oracle.certified("erratum", claim, kind, find)
        return Result(claim, evidence) if evidence else result()

    @roomy
    def audit(self, entry: Erratum) -> Audit:
        try:
            printed, corrected = claims(entry)
            audit = Audit(entry, self._expect(Refutation, printed), self._expect(Proof, corrected))
            audit.problems = [*_verdicts(audit), *(self._in_draft(audit, entry.file) if entry.file else ())]
        except SymltError as error:
            raise SymltError(f"{self.ledger}:{entry.line}: {error}") from None
        self.oracle.store.save()
        return audit

    def _in_draft(self, audit: Audit, file: str) -> Iterator[tuple[str, str]]:
        if file not in self.drafts:
            self.drafts[file] = self._index(file)
        index, printed, corrected = self.drafts[file], audit.printed.claim, audit.corrected.claim
        right = shapes(corrected.goal)
        links = conjuncts(printed.goal)
        for link in [link for link in links if shape(link) not in right and shape(link) in index]:
            # A true link of a wrong chain may well stand in the draft.
            if len(links) == 1 or self._decide(printed._replace(goal=link)).verdict == "refuted":
                yield "regressed", f"the mistake is at {', '.join(map(_place, index[shape(link)]))}"
        absent = [link for link in conjuncts(corrected.goal) if shape(link) not in index]
        if absent:
            yield "regressed", f"the correction is not in {file}: no step there reads {text(absent[0])}"
        elif audit.entry.corrected_assume:
            needed = conjunction(p for p in corrected.assumptions if p not in printed.assumptions)
            for found in dict.fromkeys(found for key in right for found in index[key]):
                yield from self._conditions(found, needed, corrected)

    def _conditions(self, found: Occurrence, needed: Term, corrected: Claim) -> Iterator[tuple[str, str]]:
        stated = list(found.reading.stated) if found.reading else []
        whole = {v.name for v in (*corrected.variables, *variables(*stated)) if v.integer}
        alike = {v: var(v.name, v.sort, v.name in whole) for v in variables(needed, *stated)}
        result = self._decide(Claim(substitute(needed, alike), tuple(substitute(p, alike) for p in stated)))
        if result.verdict == "refuted":
            yield "regressed", f"the conditions at {_place(found)} do not give {text(needed)}"
        elif result.verdict != "proved":
            yield "undecided", f"it is not shown that the conditions at {_place(found)} give {text(needed)}"


def _verdicts(audit: Audit) -> Iterator[tuple[str, str]]:
    for name, result, wanted in (("printed", audit.printed, "refuted"), ("corrected", audit.corrected, "proved")):
        if result.evidence is None:
            yield "undecided", f"'{name}' is not {wanted}"
        elif result.verdict != wanted:
            yield "wrong", f"'{name}' is {result.verdict}, and should be {wanted}"
