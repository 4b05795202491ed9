"""A claim with numerals for its counts and indices, and with each random sum and quantifier written out."""

from collections.abc import Iterator
from functools import lru_cache, partial, reduce

from flint import fmpq

from symlt.numeric.exact import folded
from symlt.terms.build import FALSE, ONE, OUTCOME, TRUE, ZERO, conjunction, conjuncts, disjunction, eq, integer, negated
from symlt.terms.claim import Claim
from symlt.terms.random import random_heads
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, lam, make, num, rebuild, spine, substitute, subterms, variables

MAX_TERMS = 12
_RATES = (fmpq(1, 16), fmpq(-1, 16), 1, -1)
_SETTLED = ("le", "lt", "eq", "integer")
_RANGED = {"sum": "add", "product": "mul", "maximum": "max", "minimum": "min"}


class NoModelError(Exception):
    """The claim has no model of the kind that is being tried."""


def claim_heads(claim: Claim) -> frozenset[Term]:
    return frozenset(head for p in (claim.goal, *claim.assumptions) for head in random_heads(p))


def _guards(t: Term) -> tuple[Term, list[Term], Term]:
    """A quantifier's variable, its conditions and its body."""
    k = fresh("k·", t, sort=t.args[0].sort[0])
    body, guards = t.args[0](k), list[Term]()
    while t.op == "forall" and body.op == "implies" and body.args[1] is not FALSE:
        guards, body = guards + conjuncts(body.args[0]), body.args[1]
    return (k, guards, body) if t.op == "forall" else (k, conjuncts(body), TRUE)


def settings(claim: Claim, heads: frozenset[Term]) -> Iterator[dict[Term, Term]]:
    """Small values for the variables that count random variables, and for those that index them."""
    counting, indexing = list[Term](), list[Term]()
    for t in subterms(claim.goal, *claim.assumptions):
        if heads.isdisjoint(t.free):
            continue
        if t.op in (*_RANGED, "mutually_independent", "binomial_law"):
            counting += t.args[2:3] if t.op == "binomial_law" else t.args[-2:]
        elif t.op in ("forall", "exists"):
            k, guards, _ = _guards(t)
            counting += [side for p in guards if p.op == "le" and k in p.args for side in p.args if k not in side.free]
        elif t.op == "app" and spine(t)[0] in heads:
            indexing += [i for i in spine(t)[1] if OUTCOME not in i.free]
    counts = [v for v in variables(*counting) if v.sort == REAL and v is not OUTCOME]
    indices = [v for v in variables(*indexing) if v.sort == REAL and v not in counts]
    sizes = [[2] * len(counts), [1] * len(counts), [3] * len(counts)]
    sizes += [[1 + (n + shift) % 2 for n in range(len(counts))] for shift in (0, 1)] + [[0] * len(counts)]
    for size in dict.fromkeys(map(tuple, sizes)):
        top = min(size, default=2) or 1
        for places in dict.fromkeys([tuple([1 + n % top for n in range(len(indices))]), (1,) * len(indices)]):
            yield {v: num(value) for v, value in zip((*counts, *indices), (*size, *places), strict=True)}


def span(low: Term, high: Term) -> list[Term]:
    low, high = folded(low), folded(high)
    if not (low.op == high.op == "num" and low.value.q == high.value.q == 1 and high.value - low.value < MAX_TERMS):
        raise NoModelError
    return [num(k) for k in range(int(low.value), int(high.value) + 1)]


def truth(p: Term) -> bool | None:
    """Of a proposition that numerals decide."""
    if p.op in ("and", "or"):
        parts = list(map(truth, p.args))
        return None if None in parts else (all if p.op == "and" else any)(parts)
    args = [folded(arg) for arg in p.args] if p.op in _SETTLED else []
    if not args or any(arg.op != "num" for arg in args):
        return None if (denied := negated(p)) is None or (inner := truth(denied)) is None else not inner
    a, b = args[0].value, args[-1].value
    return bool({"le": a <= b, "lt": a < b, "eq": a == b, "integer": a.q == 1}[p.op])


@lru_cache(maxsize=4096)
def decided(t: Term) -> Term:
    """`t` with the cases and conditions that numerals decide taken."""
    if not t.args or t.op == "lam":
        return t
    if t.op in ("ite", "implies") and t.args[-1] is not FALSE and (holds := truth(t.args[0])) is not None:
        return decided(t.args[1]) if holds else decided(t.args[2]) if t.op == "ite" else TRUE
    t = rebuild(t, [decided(arg) for arg in t.args])
    return make("app", t.args[0], folded(t.args[1])) if t.op == "app" and t.args[1].sort == REAL else t


@lru_cache(maxsize=4096)
def written_out(t: Term, heads: frozenset[Term], reach: int) -> Term:
    """`reach` is the number of members at which a statement about all indices is taken."""
    if heads.isdisjoint(t.free) or not t.args:
        return t

    def again(part: Term) -> Term:
        return written_out(part, heads, reach)

    if t.op in _RANGED:
        terms = [again(t.args[0](k)) for k in span(*t.args[1:])]
        if terms or t.op in ("sum", "product"):
            return reduce(partial(make, _RANGED[t.op]), terms or [ZERO if t.op == "sum" else ONE])
        return ONE / 0
    if t.op in ("forall", "exists") and (cases := _cases(t, heads, reach)) is not None:
        return (conjunction if t.op == "forall" else disjunction)(map(again, cases))
    if t.op == "app" and isinstance(t.sort, str) and (chosen := _chosen(t, heads, reach)):
        return again(chosen)
    if t.op == "lam":
        x = OUTCOME if t.sort[1] == REAL and OUTCOME not in t.free else fresh("x·", t, sort=t.sort[0])
        return lam(x, again(t(x)))
    return t if t.op == "mutually_independent" else rebuild(t, [again(arg) for arg in t.args])


def at_rates(p: Term) -> list[Term]:
    """A bound on E[exp(s·Y)] for all s, at a few of them; and that Y has mean 0, which the usual such bounds need.

    That is no more than a guide: the kernel is shown the bound itself.
    """
    if p.op != "forall" or p.args[0].sort[0] != REAL:
        return [p]
    s, guards, body = _guards(p)
    *_, bound = body, *conjuncts(body)
    mean = bound.args[0] if bound.op == "le" else bound
    if mean.op != "expect" or (value := mean.args[1](OUTCOME)).op != "exp" or s not in value.free:
        return [p]
    centred = eq(make("expect", mean.args[0], lam(OUTCOME, substitute(value.args[0], {s: ONE}))), ZERO)
    case = make("implies", conjunction(guards), bound) if guards else bound
    return [centred, *(substitute(case, {s: num(rate)}) for rate in _RATES)]


def _chosen(t: Term, heads: frozenset[Term], reach: int) -> Term | None:
    """A member of a random family at a random index, as a choice among the members."""
    head, args = spine(t)
    place = next((n for n, i in enumerate(args[:-1]) if OUTCOME in i.free), None)
    if head not in heads or place is None or t.sort != REAL:
        return None
    *members, result = [head(*args[:place], k + 1, *args[place + 1 :]) for k in range(reach)]
    for k in reversed(range(len(members))):
        result = make("ite", args[place] <= k + 1, members[k], result)
    return result


def _cases(t: Term, heads: frozenset[Term], reach: int) -> list[Term] | None:
    k, guards, body = _guards(t)
    calls = [spine(s) for s in subterms(body, *guards) if s.op == "app" and isinstance(s.sort, str)]
    if not any(head in heads and any(k in i.free for i in args[:-1]) for head, args in calls):
        return None
    low = next((p for p in guards if p.op == "le" and p.args[1] is k and not p.args[0].free), None)
    high = next((p for p in guards if p.op == "le" and p.args[0] is k and not p.args[1].free), None)
    first = low.args[0] if low else ONE
    rest = conjunction(p for p in guards if p not in (low, high, integer(k)))
    case = rest if t.op == "exists" else body if rest is TRUE else make("implies", rest, body)
    return [substitute(case, {k: value}) for value in span(first, high.args[1] if high else first + (reach - 1))]
