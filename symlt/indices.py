"""An index of a vector or matrix must lie within its size, wherever the formula around it has to be defined.

The entries are those of a sequence, which the kernel takes to be defined everywhere. So a claim is refused unless its
assumptions, and the ranges and conditions around each index, show that the index is in range.
"""

from collections.abc import Iterator

from symlt.errors import SymltError
from symlt.kernel.meaning import defined
from symlt.search.prover import BRIEF, find_proof
from symlt.terms import build, linear
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, spine
from symlt.terms.text import text


def _places(condition: Term, guards: tuple[Term, ...] = ()) -> Iterator[tuple[Term, Term, tuple[Term, ...]]]:
    """Each index that a condition of definedness speaks of, with its size and what is known where it stands."""
    if linear.MARK not in condition.free:
        return
    if condition.op == "and":
        for part in condition.args:
            yield from _places(part, guards)
    elif condition.op == "implies":
        yield from _places(condition.args[1], (*guards, linear.unmarked(condition.args[0])))
    elif condition.op in ("forall", "near"):
        function = condition.args[0]
        x = fresh(function.name.rstrip("·") or "i", condition, *guards, sort=function.sort[0])
        yield from _places(function(x), guards)
    elif condition.op == "le" and (call := spine(condition.args[1]))[0] is linear.MARK:
        yield linear.unmarked(call[1][0]), call[1][1], guards


def _problem(index: Term, size: Term, known: tuple[Term, ...]) -> str:
    def follows(p: Term) -> bool:
        return find_proof(Claim(p, known), effort=BRIEF).proof is not None

    if not follows(build.integer(index)):
        return "may not be an integer: declare its variables to be integers"
    if follows(index >= 1) and follows(index <= size):
        return ""
    if follows(index < 1) or follows(index > size):
        return f"is not one of 1, …, {text(size)}"
    return f"may not be one of 1, …, {text(size)}: assume 1 <= {text(index)} <= {text(size)}"


def require_in_range(marked: Claim, plain: Claim) -> None:
    """`marked` is the claim `plain`, as it is read under `linear.marking`."""
    places = [place for p in (marked.goal, *marked.assumptions) for place in _places(defined(p))]
    for index, size, guards in dict.fromkeys(places):
        # What is said of entries seldom bears on an index, and would slow the search.
        known = [part for p in (*plain.assumptions, *guards) for part in build.conjuncts(p)]
        known = [p for p in known if all(v.sort == REAL or v in index.free for v in p.free)]
        if problem := _problem(index, size, tuple(known)):
            raise SymltError(f"the index {text(index)} {problem}")
