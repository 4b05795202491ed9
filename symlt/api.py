"""`symlt.prove`."""

import time
from collections.abc import Iterable

from symlt.engine import decide
from symlt.errors import SymltError
from symlt.memory import roomy
from symlt.reading import Formula, read_claim
from symlt.result import Result
from symlt.terms.term import var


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
    if result.verdict == "refuted" and var("e") in result.claim.goal.free:
        result.notes.append("'e' is read as a variable; Euler's number is written E")
    if coq:
        from symlt.coq import confirm

        confirm([result])
    return result
