"""`symlt.prove`."""

import gc
import time
from collections.abc import Iterable

from symlt.engine import decide
from symlt.errors import SymltError
from symlt.kernel.facts import base_fact, sources
from symlt.memory import roomy
from symlt.reading import Formula, read_claim
from symlt.result import Result
from symlt.search.context import load
from symlt.terms.term import var

_MISTAKEN = {
    "e": "'e' is read as a variable; Euler's number is written E",
    "I": "'I' is read as a variable; complex numbers are not expressed",
}


@roomy
def prove(
    claim: Formula,
    *,
    assume: Formula | Iterable[Formula] = (),
    integers: str | Iterable[str] = (),
    declare: str | Iterable[str] = (),
    timeout: float | None = None,
    coq: bool = False,
) -> Result:
    """Prove or refute a claim, given as text, LaTeX or a SymPy object. With `coq`, Coq checks the proof again."""
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise SymltError(f"timeout must be a positive number of seconds, not {timeout!r}")
    start = time.perf_counter()
    result = decide(read_claim(claim, assume, integers, declare), timeout=timeout)
    result.seconds = time.perf_counter() - start
    if result.verdict == "refuted":
        result.notes += [note for name, note in _MISTAKEN.items() if var(name) in result.claim.goal.free]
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
