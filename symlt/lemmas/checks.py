"""What is done besides proving: hunts for counterexamples, numeric checks, and checks that assumptions can hold."""

from collections.abc import Mapping

from symlt import engine
from symlt.errors import SymltError
from symlt.kernel.meaning import admissible
from symlt.kernel.verdict import Proof
from symlt.result import Result
from symlt.search.prover import BRIEF, Effort
from symlt.search.refute import admissible_point, settle
from symlt.terms.build import OMEGA, OUTCOME, TRUE, negation
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, num, substitute, variables

CROSS_CHECKS = 10, 2  # points at which a proved step is tried; fewer if each is a whole sequence or distribution
_NO_SEARCH = Effort(0, 500)


def unproved(claim: Claim, open_goal: Term | None) -> Result:
    """The result for a claim that its author's argument did not prove: a refutation, if one is found."""
    result = engine.decide(claim, effort=_NO_SEARCH, fallback=False)
    if result.verdict != "refuted":
        result.evidence, result.open_goal = None, open_goal
    return result


def completed(result: Result) -> Result:
    """Cross-check a proof with Hypothesis, or test what is neither proved nor refuted."""
    if result.verdict == "proved" and isinstance(result.evidence, Proof):
        claim = Claim(result.claim.goal, result.evidence.used)  # without the others, the test is quicker and stricter
        check = engine.verify_random(claim, examples=CROSS_CHECKS[any(v.sort != REAL for v in claim.variables)])
        if check.verdict == "refuted":
            note = "the kernel accepted both a proof and a counterexample: please report this as a bug in symlt"
            return Result(result.claim, notes=[note])
        result.points = check.points
    elif result.evidence is None and result.suspect is None:
        for check in (engine.verify_numeric(result.claim), engine.verify_random(result.claim, examples=50)):
            if check.evidence or check.suspect is not None:
                return check
            result.points += check.points
    return result


def satisfiable(assumptions: tuple[Term, ...]) -> list[str]:
    return engine.decide(Claim(TRUE, assumptions), effort=BRIEF, fallback=False).notes if assumptions else []


def satisfied_at(assumptions: tuple[Term, ...], point: Mapping[Term, Term]) -> list[str]:
    names = variables(*assumptions)
    if OMEGA in names and all(v in (*point, OMEGA, OUTCOME) for v in names):  # the random variables are constants
        point = {**point, OMEGA: make("point_mass", num(1))}
    elif (OMEGA in names or OUTCOME in names) and any(v not in (*point, OUTCOME) for v in names):
        rest = Claim(TRUE, tuple([substitute(p, point) for p in assumptions]))  # a distribution is found for the rest
        return [] if admissible_point(rest) else ["no distribution was found that satisfies the assumptions"]
    if missing := [v for v in variables(*assumptions) if v not in (*point, OMEGA, OUTCOME)]:
        raise SymltError(f"the example gives no value for '{missing[0]}'")
    if any(value.free for value in point.values()):
        raise SymltError("a value of the example has variables")
    condition = admissible(Claim(TRUE, assumptions), point)
    if settle(condition):
        return []
    if settle(negation(condition)):
        raise SymltError("the example does not satisfy the assumptions")
    return ["the example could not be shown to satisfy the assumptions", *satisfiable(assumptions)]
