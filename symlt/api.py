"""`symlt.prove`."""

import gc
import re
import time
from collections.abc import Iterable

from symlt.engine import decide
from symlt.errors import SymltError
from symlt.kernel.facts import base_fact, sources
from symlt.memory import roomy
from symlt.reading import Formula, read_claim
from symlt.result import Answer
from symlt.search.context import load
from symlt.terms.build import OMEGA
from symlt.terms.random import random_heads
from symlt.terms.sorts import REAL
from symlt.terms.term import var

_MISTAKEN = {
    "e": "'e' is read as a variable; Euler's number is written E",
    "I": "'I' is read as a variable; complex numbers are not expressed",
}
_OF_ARRAYS = re.compile(r"\b(Norm|Inner|Outer|Frobenius|Trace|Det|Inverse|Transpose)\(|\.T\b|[ᵀ‖⟨@]")


def _misreadings(result: Answer, source: str) -> list[str]:
    """Notes on names that may have been meant as something other than numbers."""
    goal = result.claim.goal
    notes = [note for name, note in _MISTAKEN.items() if result.verdict == "refuted" and var(name) in goal.free]
    if OMEGA in goal.free and not random_heads(goal):
        notes.append("nothing here is random: a name is a number, unless it is declared as in 'X: random'")
    elif goal.free and all(v.sort == REAL for v in goal.free) and "[" not in source and _OF_ARRAYS.search(source):
        notes.append("nothing here is a vector: a name is a number, unless it is declared as in 'x: vector'")
    return notes


@roomy
def prove(
    claim: Formula,
    *,
    assume: Formula | Iterable[Formula] = (),
    integers: str | Iterable[str] = (),
    declare: str | Iterable[str] = (),
    timeout: float | None = None,
    coq: bool = False,
) -> Answer:
    """Prove or refute a claim, given as text, LaTeX or a SymPy object. With `coq`, Coq checks the proof again."""
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise SymltError(f"timeout must be a positive number of seconds, not {timeout!r}")
    start = time.perf_counter()
    result = Answer.of(decide(read_claim(claim, assume, integers, declare), timeout=timeout))
    result.seconds = time.perf_counter() - start
    result.notes += _misreadings(result, claim if isinstance(claim, str) else "")
    if coq:
        from symlt.coq import confirm

        confirm([result])
    return result


def warm_up() -> None:
    """Before a batch: load once the code and the base facts that each worker would load as it came to need them."""
    from symlt.search.goals import METHODS

    for method in METHODS:
        if not method.random:
            load(method.path)
    for name in sources():
        base_fact(name)
    gc.freeze()
