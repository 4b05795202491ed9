"""The questions that are put to the search about one claim, with their answers kept between runs.

A stored proof or refutation is a certificate, which the kernel checks again and which must be about the very claim
asked. Anything else that is stored says only that a search found nothing, and holds for one version of symlt.
"""

import signal
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import blake2b
from itertools import chain, islice, tee
from typing import TypeVar

from symlt.drafts.checking.results import theorems
from symlt.drafts.checking.store import Store, version
from symlt.errors import SymltError
from symlt.kernel import certificate
from symlt.kernel.theorem import KernelError
from symlt.kernel.verdict import Proof, Refutation
from symlt.terms.build import FALSE, OMEGA, OUTCOME
from symlt.terms.claim import Claim
from symlt.terms.term import Term

BACKSTOP = 15.0  # seconds of processor time for one question; the work is counted, and ends well before
Effort = tuple[int, int]  # the depth and work of a proof search
_FAILS, _HOLDS, _HOLDS_TYPICALLY = 1, 2, 3
_RECENT = 200  # sets of assumptions that are remembered to hold together
ROUTINE, BRIEF, USUAL, LONG, THOROUGH = (2, 2_000), (4, 4_000), (5, 10_000), (6, 30_000), (7, 150_000)
LAST = (6, 40_000)

Evidence = TypeVar("Evidence", Proof, Refutation)


Answer = TypeVar("Answer")


class _OverdueError(BaseException):
    """Not an Exception, so that no search catches it."""


def _interrupt(*_: object) -> None:
    raise _OverdueError


def _guarded(find: Callable[[float], Answer]) -> tuple[Answer | None, bool]:
    """The answer, and whether it came in time. Where signals allow, the limit holds even if the deadline is ignored."""
    deadline = time.monotonic() + 8 * BACKSTOP
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        return find(deadline), time.monotonic() < deadline
    before = signal.signal(signal.SIGVTALRM, _interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, BACKSTOP)
            return find(deadline), time.monotonic() < deadline
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except _OverdueError:
        return None, False
    finally:
        signal.signal(signal.SIGVTALRM, before or signal.SIG_DFL)


def _may_only_touch(p: Term) -> bool:
    """As e⁻ˣ ≤ 1 − x does. Numbers that are close enough to 0 seem to meet it."""
    return p.op == "le" and len(p.free) == 1 and all(side.free for side in p.args)


class Oracle:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.mishaps = 0  # answers that another run might not give, as when the time ran out
        self._digests: dict[Term, bytes] = {}
        self._evidence: dict[bytes, Proof | Refutation] = {}
        self._admitted: deque[frozenset[Term]] = deque(maxlen=_RECENT)

    def _timed(self, find: Callable[[float], Answer]) -> tuple[Answer | None, bool]:
        found, in_time = _guarded(find)
        self.mishaps += not in_time
        return found, in_time

    def _digest(self, t: Term) -> bytes:
        if t not in self._digests:
            own = (t.op, t.sort, t.loose, t.name if t.op == "var" else "", t.integer, str(t.value))
            self._digests[t] = blake2b(
                b"".join([repr(own).encode(), *map(self._digest, t.args)]), digest_size=16
            ).digest()
        return self._digests[t]

    def _key(self, question: object, claim: Claim) -> bytes:
        parts = [version(), repr(question).encode(), *map(self._digest, (claim.goal, *claim.assumptions))]
        return blake2b(b"".join(parts), digest_size=20).digest()

    def certified(
        self, question: object, claim: Claim, kind: type[Evidence], find: Callable[[float], Evidence | None]
    ) -> Evidence | None:
        key = self._key(question, claim)
        stored = self.store.get(key)
        if stored == b"":
            return None
        if stored and key not in self._evidence:
            with suppress(KernelError, SymltError, zlib.error):
                self._evidence[key] = certificate.loads(zlib.decompress(stored))
        if isinstance(known := self._evidence.get(key), kind) and known.claim == claim:
            return known
        found, in_time = self._timed(find)
        if found:
            self._evidence[key] = found
            self.store.put({key: zlib.compress(certificate.dumps(found).encode(), 1)})
        elif in_time:
            self.store.put({key: b""})
        return found

    def remembered(self, question: str, claim: Claim, find: Callable[[], int | None]) -> int:
        """A number that only guides the search. None from `find` counts as 0, and is not kept."""
        key = self._key(question, claim)
        stored = self.store.get(key)
        if stored is not None and stored.isdigit() and len(stored) < 10:
            return int(stored)
        found = find()
        self.store.put({} if found is None else {key: b"%d" % found})
        return found or 0

    def number(self, question: str, claim: Claim, find: Callable[[float], int]) -> int:
        return self.remembered(question, claim, lambda: self._timed(find)[0])

    def _look(self, claim: Claim) -> int:
        def look(deadline: float) -> int:
            from symlt.numeric.hunt import hunt_for

            hunt = hunt_for(claim, deadline)
            return _FAILS if hunt.fails() else _HOLDS_TYPICALLY if hunt.is_typical else _HOLDS * hunt.admissible

        return self.number("look", claim, look)

    def fails(self, claim: Claim) -> bool:
        """Whether a quick look finds a point at which the claim seems to fail or be undefined."""
        return self._look(claim) == _FAILS

    def fails_somewhere(self, claim: Claim) -> bool:
        """As `fails`, after a deep hunt, which a routine proof spares."""

        def hunt(deadline: float) -> bool:
            from symlt.numeric.hunt import hunt_for

            found = hunt_for(claim, deadline)
            return any(candidate.credible for candidate in islice(chain(found.quick(), found.deep()), 3))

        return self.fails(claim) or (not self.prove(claim, ROUTINE) and bool(self.number("hunt", claim, hunt)))

    def holds(self, claim: Claim) -> bool:
        """Whether a quick look finds admissible points, and no failure among them."""
        return self._look(claim) >= _HOLDS

    def holds_typically(self, claim: Claim) -> bool:
        """As `holds`, where one of the points has nothing special about it."""
        return self._look(claim) == _HOLDS_TYPICALLY

    def prove(self, claim: Claim, effort: Effort = USUAL, lemmas: tuple[str, ...] = ()) -> Proof | None:
        def search(deadline: float) -> Proof | None:
            from symlt.search import prover

            attempt = prover.find_proof(claim, facts=facts, effort=prover.Effort(*effort), deadline=deadline)
            if attempt.proof is None and 4 * attempt.work > effort[1]:
                self.store.put({self._key(("dear", effort), claim): b""})
            return attempt.proof

        def keep(lemma: Claim, make: Callable[[], Proof | None]) -> Proof | None:
            return self.certified("lemma", lemma, Proof, lambda _: make())

        is_new = lemmas and self.store.get(self._key((effort, lemmas), claim)) is None
        facts = theorems(lemmas, claim, keep) if is_new and not self.fails(claim) else []
        if is_new and not facts:
            self.store.put({self._key((effort, lemmas), claim): b""})
        return None if self.fails(claim) else self.certified((effort, lemmas), claim, Proof, search)

    def was_dear(self, claim: Claim, effort: Effort) -> bool:
        """Whether a search has failed only after much of its work."""
        return self.store.get(self._key(("dear", effort), claim)) is not None

    def refute(self, claim: Claim, deep: int = 0) -> Refutation | None:
        """`deep` is 0 for a first look, 1 for a search, and 2 to try points that only a proof can judge too."""

        def search(deadline: float) -> Refutation | None:
            from symlt.numeric.hunt import hunt_for
            from symlt.search.refute import beside, certify

            hunt = hunt_for(claim, deadline)
            hunts = (hunt.quick, hunt.deep, hunt.guesses)[: deep + 1]
            usual, tried = tee(chain.from_iterable(islice(look(), 3) for look in hunts))
            others = (
                other
                for first in islice(tried, 1)
                if first.credible
                for other in beside(claim, first.witness, deadline)
            )
            candidates = chain(usual, islice(others, 1))
            return next(filter(None, (certify(claim, candidate.witness, deadline) for candidate in candidates)), None)

        return self.certified(("refute", int(deep)), claim, Refutation, search)

    def refute_at(self, claim: Claim, point: Mapping[Term, Term]) -> Refutation | None:
        from symlt.search.refute import certify

        question = ("refute at", [(v.name, self._digest(point[v])) for v in claim.variables if v in point])
        return self.certified(question, claim, Refutation, lambda deadline: certify(claim, point, deadline))

    def admits(self, assumptions: tuple[Term, ...]) -> bool:
        """Whether the assumptions can hold together. A yes is never taken from the store.

        Where no point is found for assumptions about random variables, the others need a point, and the search must
        find no contradiction in the whole.
        """

        def is_met(deadline: float) -> bool:
            from symlt.numeric.hunt import has_admissible_point

            return has_admissible_point(assumptions, deadline)

        claim = Claim(FALSE, assumptions)
        if not assumptions or any(admitted.issuperset(assumptions) for admitted in self._admitted):
            return True
        key, effort = self._key("admits", claim), USUAL if any(map(_may_only_touch, assumptions)) else ROUTINE
        if self.store.get(key) is None and not self.prove(claim, effort) and self._timed(is_met)[0]:
            self._admitted.appendleft(frozenset(assumptions))
            return True
        self.store.put({key: b""} if self.store.get(key) is None else {})
        certain = tuple(p for p in assumptions if OMEGA not in p.free and OUTCOME not in p.free)
        return certain != assumptions and self.admits(certain) and not self.prove(claim)

    def test(self, claim: Claim) -> int:
        """At how many admissible points mpmath and Hypothesis find the claim to hold; 0 if it fails at one."""

        def sample(deadline: float) -> int:
            from symlt.numeric import fallbacks

            points, failure = fallbacks.with_mpmath(claim, 50, deadline)
            more, failure = (0, failure) if failure or not points else fallbacks.with_hypothesis(claim, 10, 0, deadline)
            return 0 if failure else points + more

        return self.number("test", claim, sample)
