"""The search as a whole: prove a claim by trying every method, nested ever deeper, until the work runs out."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from symlt.errors import SymltError
from symlt.kernel import rules
from symlt.kernel.meaning import sequent
from symlt.kernel.theorem import KernelError, Theorem
from symlt.kernel.verdict import Proof
from symlt.search import goals
from symlt.search.context import Context, Note, OutOfWorkError, Pause, Search
from symlt.terms.build import conjuncts
from symlt.terms.claim import Claim
from symlt.terms.term import Term

_STACK = 20_000  # Python frames; the search and the terms have limits of their own, well inside this


class Effort(NamedTuple):
    depth: int
    work: int


ROUTINE = Effort(0, 60_000)  # logic and routine arithmetic
BRIEF = Effort(3, 30_000)
FULL = Effort(7, 420_000)


class Attempt(NamedTuple):
    proof: Proof | None
    open_goal: Term | None  # the first part of the claim that was not proved
    notes: dict[Theorem, Note]
    work: int


def guarded(attempt: Callable[[], Theorem | None]) -> Theorem | None:
    """For the outermost call of a search, which fails where the work runs out or a term grows too large."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK))
    try:
        return attempt()
    except OutOfWorkError:
        pass
    except (KernelError, SymltError, RecursionError):
        if goals.STRICT_ERRORS:
            raise
    return None


def deepen(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Prove a goal at the least depth that will do. None if none does, or the work runs out."""
    return guarded(lambda: ctx.deepening(goal, range(min(depth, 1), depth + 1)))


def find_proof(
    claim: Claim,
    *,
    facts: Iterable[Theorem] = (),
    effort: Effort = FULL,
    deadline: float | None = None,
    pauses: Sequence[Pause] = (),
) -> Attempt:
    """`facts` are theorems that may be used, with no hypotheses but the claim's. `deadline` is on `time.monotonic`.

    `pauses` come from a caller that hunts for a counterexample, and has had its first look.
    """
    wanted = sequent(claim)
    search = Search(effort.work, deadline)
    search.pauses, search.plausible = list(pauses), conjuncts(claim.goal) if pauses else []
    ctx = Context(search)
    try:
        ctx.learn(*map(rules.assume, wanted.hypotheses), *facts)
    except KernelError:  # an assumption is too large to multiply out
        return Attempt(None, claim.goal, {}, 0)
    theorem = deepen(ctx, wanted.conclusion, effort.depth)
    search.close()
    if theorem is None:
        unproved = next((p for p in conjuncts(wanted.conclusion) if p not in ctx.known), claim.goal)
        return Attempt(None, unproved, search.notes, search.work)
    return Attempt(Proof(claim, theorem), None, search.notes, search.work)
