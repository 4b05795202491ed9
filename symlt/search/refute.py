"""From a counterexample that the numerics suggest to one that the kernel accepts."""

from collections.abc import Iterator, Mapping
from itertools import islice

from symlt.kernel.meaning import admissible, counterexample, sequent
from symlt.kernel.theorem import Theorem
from symlt.kernel.verdict import Refutation
from symlt.numeric.hunt import Hunt, admissible_points, hunt_for
from symlt.numeric.shrink import Candidate
from symlt.search import truth
from symlt.search.context import Context, Search
from symlt.search.ground import Ground
from symlt.search.prover import guarded
from symlt.terms.build import ZERO, ne
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL, Sort
from symlt.terms.term import Term, fresh, lam, var

WORK = 120_000
_ASK_WORK, _DEPTH = 40_000, 5  # for one question to the rest of the search
_TRIES = 3


def settle(p: Term, deadline: float | None = None, work: int = WORK) -> Theorem | None:
    """Prove a proposition without variables."""
    ctx = Context(Search(work, deadline))

    def ask(goal: Term) -> Theorem | None:
        return ctx.search.within(_ASK_WORK, lambda: ctx.deepening(goal, range(_DEPTH + 1)))

    return guarded(lambda: truth.prove(Ground(ctx, ask), p))


def _zero(sort: Sort) -> Term | None:
    if isinstance(sort, str):
        return ZERO if sort == REAL else None
    value = _zero(sort[1])
    return None if value is None else lam(var("i", sort[0]), value)


def _completed(claim: Claim, point: Mapping[Term, Term]) -> dict[Term, Term] | None:
    """The point with 0 for each variable that it leaves open. None if one of them has no such value."""
    values = {v: point[v] if v in point else _zero(v.sort) for v in sequent(claim).variables}
    filled = {v: value for v, value in values.items() if value is not None}
    return filled if len(filled) == len(values) else None


def certify(claim: Claim, point: Mapping[Term, Term], deadline: float | None = None) -> Refutation | None:
    """The kernel's refutation, if the claim can be shown to fail at the point."""
    witness = _completed(claim, point)
    theorem = None if witness is None else settle(counterexample(claim, witness), deadline)
    return None if witness is None or theorem is None else Refutation(claim, witness, theorem)


def beside(claim: Claim, point: Mapping[Term, Term], deadline: float | None = None) -> Iterator[Candidate]:
    """Candidates with other numbers than a point that could not be certified, as where a series has the ratio 0."""
    apart = [ne(v, value) for v, value in point.items() if v.sort == REAL and not v.integer and v in claim.goal.free]
    return hunt_for(Claim(claim.goal, (*claim.assumptions, *apart)), deadline).quick() if apart else iter(())


def admissible_point(claim: Claim, deadline: float | None = None) -> tuple[dict[Term, Term], Theorem] | None:
    """A simple point, with a theorem that the claim's assumptions hold there."""
    for candidate in islice(admissible_points(claim), _TRIES):
        point = _completed(claim, candidate.witness)
        if point is not None and (theorem := settle(admissible(claim, point), deadline)):
            return point, theorem
    return None


def instances(universal: Term) -> Iterator[Term]:
    """Values at which a closed universal statement seems to fail."""
    body = universal.args[0]
    x = fresh("x", universal, sort=body.sort[0])
    hunt = Hunt(Claim(body(x)))
    for search in (hunt.quick, hunt.deep):
        yield from (candidate.witness.get(x, ZERO) for candidate in islice(search(), 2))
