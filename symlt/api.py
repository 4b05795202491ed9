"""`symlt.prove`."""

import time
from collections.abc import Iterable

from symlt.engine import decide
from symlt.reading import Formula, read_claim
from symlt.result import Result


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
    start = time.perf_counter()
    result = decide(read_claim(claim, assume, integers, declare), timeout=timeout)
    result.seconds = time.perf_counter() - start
    if coq:
        from symlt.coq import confirm

        confirm([result])
    return result
