"""Named results. A lemma of the library that the text cites is proved, matched to the step, and given to the search."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from symlt.errors import SymltError
from symlt.kernel.theorem import KernelError, Theorem
from symlt.kernel.verdict import Proof
from symlt.terms.build import OMEGA, OUTCOME, conjuncts
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, lam, subterms

MAX_INSTANCES = 4
_NAMES = {
    "hoeffding-lemma": r"hoeffding'?s? lemma|ヘフディングの補題|(hoeffding|霍夫丁) ?引理",
    "hoeffding-inequality": r"hoeffding'?s? (inequality|bound)|ヘフディングの不等式|(hoeffding|霍夫丁) ?不等式",
    "markov": r"markov'?s? (inequality|bound)|by markov|マルコフの不等式|(markov|马尔可夫|马尔科夫) ?不等式",
    "chebyshev": r"cheby[sc]hev|チェビシェフ|切比雪夫",
    "union-bound": r"union bound|boole'?s|和集合上界|联合界",
    "chernoff-multiplicative": r"chernoff|チェルノフ|切尔诺夫",
    "bernstein": r"bernstein|bennett|ベルンシュタイン|伯恩斯坦",
    "pinsker-bernoulli": r"pinsker|ピンスカー",
    "sauer-polynomial-bound": r"sauer|サウアー",
    "massart": r"massart|マサール",
    "jensen": r"jensen|イェンセン|ジェンセン|詹森|琴生",
    "cauchy-schwarz": r"cauchy|コーシー|柯西",
}
Values = dict[Term, Term]


def cited(words: str) -> tuple[str, ...]:
    return tuple(name for name, pattern in _NAMES.items() if re.search(pattern, words.replace("’", "'"), re.I))


def _match(pattern: Term, t: Term, values: Values, bound: tuple[Term, ...] = ()) -> bool:
    """Extend `values` so that the pattern is `t`. A variable applied to bound variables matches any term."""
    head, arguments = pattern, list[Term]()
    while head.op == "app" and head.args[1] in bound and head.args[1] not in arguments:
        head, arguments = head.args[0], [head.args[1], *arguments]
    if head.op == "var" and head not in (OMEGA, OUTCOME, *bound):
        for argument in reversed(arguments):
            t = lam(argument, t)
        return t.sort == head.sort and t.free.isdisjoint(bound) and values.setdefault(head, t) is t
    if pattern.op != t.op or pattern.sort != t.sort or not pattern.args:
        return pattern is t
    if pattern.op == "lam":
        x = fresh("x·", pattern, t, *bound, sort=pattern.sort[0])
        return _match(pattern(x), t(x), values, (*bound, x))
    return all(_match(a, b, values, bound) for a, b in zip(pattern.args, t.args, strict=True))


def _instances(lemma: Claim, step: Claim) -> Iterator[Values]:
    """One side of the lemma is matched in the step; its other side and its assumptions give further values."""
    places = [t for t in subterms(step.goal) if t.sort == REAL and t.args and not t.loose and OUTCOME not in t.free]
    comparisons = [p for p in subterms(lemma.goal) if p.op in ("le", "lt", "eq") and not p.loose]
    for side, other in (p.args[::way] for p in comparisons for way in (1, -1)):
        for place in places if side.args else ():
            values: Values = {}
            if not _match(side, place, values):
                continue
            pairs = [(other, t) for t in places if other.args]
            pairs += [(p, q) for a in lemma.assumptions for p in conjuncts(a) for q in step.assumptions]
            for pattern, t in pairs:
                if _match(pattern, t, more := dict(values), (OUTCOME,)):
                    values = more
            if values.keys() >= (side.free | other.free) - {OMEGA, OUTCOME}:
                yield values


@cache
def _proof(name: str) -> Proof | None:
    from symlt.lemmas.library import find

    result = lemma.verify_symbolic() if (lemma := find(name)) else None
    return result.evidence if result and result.verdict == "proved" and isinstance(result.evidence, Proof) else None


def theorems(
    names: tuple[str, ...], step: Claim, keep: Callable[[Claim, Callable[[], Proof | None]], Proof | None]
) -> list[Theorem]:
    """`keep` stores a lemma's proof, given its claim and a way to make it."""
    if not names:
        return []
    from symlt.lemmas.instances import Known
    from symlt.lemmas.library import find

    found = []
    for name in names:
        if (lemma := find(name)) is None:
            continue
        claim = lemma.claim
        for values in islice(_instances(claim, step), MAX_INSTANCES):
            with suppress(KernelError, SymltError):
                found += (
                    [Known.of_proof(proof, {}, ()).at(values, ())]
                    if (proof := keep(claim, partial(_proof, name)))
                    else []
                )
    return found
