"""Deciding a claim: a quick hunt for a counterexample, the proof search, a deep hunt, and last the numeric checks."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice

from symlt.errors import SymltError
from symlt.kernel.theorem import Theorem
from symlt.kernel.verdict import Proof
from symlt.memory import roomy
from symlt.numeric.hunt import SURVEYED, Hunt, Stage, admissible_points, hunt_for
from symlt.numeric.shrink import Candidate
from symlt.numeric.values import witness_text
from symlt.result import Result
from symlt.search.algebra import operators
from symlt.search.context import Pause, load
from symlt.search.prover import BRIEF, FULL, Effort, find_proof
from symlt.terms.build import FALSE, OMEGA
from symlt.terms.claim import Claim
from symlt.terms.random import existence
from symlt.terms.term import Term, subterms
from symlt.terms.text import text

MIN_DPS, MAX_DPS = 50, 5_000
MAX_EXAMPLES = 100_000
NO_ADMISSIBLE_POINT = "no point was found at which all the assumptions hold"
_TRIES = 3  # candidates from one hunt that are put to the kernel


class _Inquiry:
    """The work on one claim."""

    def __init__(self, claim: Claim, timeout: float | None = None) -> None:
        self.start = time.monotonic()
        self.deadline = None if timeout is None else self.start + timeout
        self.claim, self.result = claim, Result(claim)
        self.tried: list[Mapping[Term, Term]] = []
        self.suspect: Candidate | None = None

    @property
    def in_time(self) -> bool:
        return self.deadline is None or time.monotonic() < self.deadline

    def refute(self, candidates: Iterable[Candidate]) -> bool:
        for candidate in islice((c for c in candidates if c.witness not in self.tried), _TRIES):
            from symlt.search.refute import certify  # a true claim never needs it

            self.tried.append(candidate.witness)
            if candidate.exact and (refutation := certify(self.claim, candidate.witness, self.deadline)):
                self.result.evidence = refutation
                return True
            if self.suspect is None and candidate.credible:
                self.suspect = candidate
        return False

    def in_closed_form(self) -> Iterator[Candidate]:
        """Hunt with the integrals, limits and laws worked out, since their numeric values are rough far out."""
        has_any = self.claim.goal.free and not operators(self.claim.goal).isdisjoint(("integral", "limit"))
        is_random = OMEGA in self.claim.goal.free
        path = "probability.densities:without_laws" if is_random else "calculus.values:in_closed_form"
        if (has_any or is_random) and (plain := load(path)(self.claim)):
            hunt = Hunt(plain, self.deadline)
            yield from chain(islice(hunt.quick(), _TRIES - 1), hunt.deep())

    def last_resorts(self, hunt: Hunt) -> Iterator[Candidate]:
        from symlt.search.refute import beside

        return beside(self.claim, self.suspect.witness, self.deadline) if self.suspect else hunt.guesses()

    def settle(self, hunt: Hunt, facts: Iterable[Theorem], effort: Effort) -> None:
        """A false claim would use up all the work of a long search, so the hunt goes on in its pauses."""
        first, *stages = hunt.stages()
        if self.refute(first.run()):
            return
        stages = sorted([Stage(SURVEYED, self.in_closed_form), *stages], key=lambda stage: stage.after)

        def next_stage() -> bool:
            return self.refute(stages.pop(0).run())

        pauses = [Pause(stage.after, next_stage) for stage in stages]
        attempt = find_proof(self.claim, facts=facts, effort=effort, deadline=self.deadline, pauses=pauses)
        if attempt.proof:
            self.result.evidence, self.result.reasons = attempt.proof, attempt.notes
        while stages and not self.result.evidence:
            next_stage()
        if not self.result.evidence and not self.refute(self.last_resorts(hunt)):
            self.result.open_goal = attempt.open_goal

    def suppose_existence(self, effort: Effort) -> None:
        """If the search stopped at an expectation that need not exist, prove the claim on the condition that all do."""
        needed = [p for p in existence(self.claim.goal) if p not in self.claim.assumptions]
        if (
            self.result.open_goal is None
            or not needed
            or not any(t.op == "integrable" for t in subterms(self.result.open_goal))
        ):
            return
        claim = Claim(self.claim.goal, (*self.claim.assumptions, *needed))
        if proof := find_proof(claim, effort=effort, deadline=self.deadline).proof:
            used = [p for p in needed if p in proof.used]
            self.result.evidence = Proof(Claim(claim.goal, (*self.claim.assumptions, *used)), proof.theorem)
            self.result.needs, self.result.open_goal = tuple(map(text, used)), None

    def check_assumptions(self) -> None:
        """Called when no admissible point has turned up."""
        if not self.claim.assumptions:
            return
        if find_proof(Claim(FALSE, self.claim.assumptions), effort=BRIEF, deadline=self.deadline).proof:
            raise SymltError(f"the assumptions contradict each other: {', '.join(map(text, self.claim.assumptions))}")
        if not next(admissible_points(self.claim, self.deadline), None):
            self.result.notes.append(NO_ADMISSIBLE_POINT)

    def test(self, *checks: Callable[[], tuple[int, Candidate | None]]) -> None:
        for check in checks:
            points, candidate = check()
            if candidate and (self.refute([candidate]) or self.suspect):
                self.result.points = 0
                return
            self.result.points = max(self.result.points, points)  # the checks may share points
        if not self.result.points and NO_ADMISSIBLE_POINT not in self.result.notes:
            self.result.notes.append("the claim could not be evaluated at any admissible point")

    def finish(self) -> Result:
        result = self.result
        if result.evidence is None and self.suspect is not None:
            result.suspect = self.suspect.witness
            shown = (
                witness_text(result.suspect, self.claim)
                if self.suspect.exact
                else {v.name: text(t) for v, t in result.suspect.items()}
            )
            place = ", ".join(f"{name} = {value}" for name, value in shown.items())
            nearness = " at " if self.suspect.exact else " near "
            result.notes.append(
                f"warning: it seems to fail{place and nearness}{place}, but that could not be certified"
            )
        if result.evidence is None and not self.in_time:
            result.notes.append("the time ran out")
        result.seconds = time.monotonic() - self.start
        return result


@roomy
def decide(
    claim: Claim,
    *,
    facts: Iterable[Theorem] = (),
    timeout: float | None = None,
    effort: Effort = FULL,
    fallback: bool = True,
) -> Result:
    """All that can be found out about a claim. `facts` may be used in its proof; `timeout` is only a backstop.

    Without `fallback`, a claim that is neither proved nor refuted stays `unknown`.
    """
    inquiry = _Inquiry(claim, timeout)
    hunt = hunt_for(claim, inquiry.deadline)
    inquiry.settle(hunt, facts, effort)
    if not hunt.admissible and inquiry.result.verdict != "refuted":
        inquiry.check_assumptions()
    if fallback and not inquiry.result.evidence and inquiry.suspect is None:
        inquiry.suppose_existence(effort)
    if fallback and not inquiry.result.evidence and inquiry.suspect is None and inquiry.in_time:
        from symlt.numeric import fallbacks

        inquiry.test(
            lambda: fallbacks.with_mpmath(claim, MIN_DPS, inquiry.deadline),
            lambda: fallbacks.with_hypothesis(claim, 50, 0, inquiry.deadline),
        )
    return inquiry.finish()


def _whole(name: str, value: int, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise SymltError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return value


def _tested(claim: Claim, check: Callable[[], tuple[int, Candidate | None]]) -> Result:
    inquiry = _Inquiry(claim)
    inquiry.test(check)
    return inquiry.finish()


def verify_numeric(claim: Claim, *, dps: int = MIN_DPS) -> Result:
    """Check a claim with mpmath, with no proof search: `tested` at best, and `refuted` only by the kernel."""
    from symlt.numeric.fallbacks import with_mpmath

    return _tested(claim, lambda: with_mpmath(claim, _whole("dps", dps, MIN_DPS, MAX_DPS)))


def verify_random(claim: Claim, *, examples: int = 200, seed: int = 0) -> Result:
    """Check a claim at points drawn by Hypothesis, with no proof search: `tested` at best."""
    from symlt.numeric.fallbacks import with_hypothesis

    count, seed = _whole("examples", examples, 1, MAX_EXAMPLES), _whole("seed", seed, 0, 2**64)
    return _tested(claim, lambda: with_hypothesis(claim, count, seed))
