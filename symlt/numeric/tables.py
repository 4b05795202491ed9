"""A witness's sequences, vectors and matrices as lists, over the indices at which the claim reads them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product

from symlt.numeric import exact
from symlt.numeric.models import tidy
from symlt.terms import linear
from symlt.terms.build import integer
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, num, spine, substitute, subterms, var
from symlt.terms.text import text

MAX_LISTED = 8  # along one index
_WHOLE = var("size·")  # of a vector that is passed to a function: the largest size in the witness
Ranges = dict[Term, tuple[Term, Term]]


def _range(t: Term, k: Term) -> tuple[Term, Term] | None:
    """Of the variable that `t` binds."""
    if t.op in ("sum", "product", "maximum", "minimum"):
        return t.args[1], t.args[2]
    if t is _WHOLE:
        return num(1), _WHOLE
    if t.op in ("inverse", "invertible"):
        return num(1), t.args[1]
    guards = [s for s in subterms(t.args[0](k)) if not s.loose] if t.op in ("forall", "exists") else []
    lows = [s.args[0] for s in guards if s.op == "le" and s.args[1] is k and k not in s.args[0].free]
    highs = [s.args[1] for s in guards if s.op == "le" and s.args[0] is k and k not in s.args[1].free]
    return (lows[0], highs[0]) if k.sort == REAL and integer(k) in guards and lows and highs else None


def _readings(t: Term, ranges: Ranges, binder: Term | None = None) -> Iterator[tuple[Term, list[Term], Ranges]]:
    """Each unknown function with its arguments, and the ranges of the variables that are bound there."""
    if t.op == "lam":
        k = fresh("index·", binder or t, *ranges, *chain(*ranges.values()), sort=t.sort[0])
        known = _range(binder, k) if binder else None
        yield from _readings(t(k), ranges | {k: known} if known else ranges, binder)
    elif t.op == "app":
        head, arguments = spine(t)
        yield head, arguments, ranges
        for argument in arguments:
            yield from _readings(argument, ranges, _WHOLE)
    else:
        for arg in t.args:
            yield from _readings(arg, ranges, t)


def _places(index: Term, ranges: Ranges, witness: Mapping[Term, Term]) -> list[int] | None:
    bound = [k for k in ranges if k in index.free]
    found = []
    for ends in product(*[ranges[k] for k in bound]):
        at = substitute(index, dict(zip(bound, ends, strict=True)))
        if not at.free.isdisjoint(ranges):
            found += _places(at, ranges, witness) or []
            continue
        value = exact.folded(substitute(at, witness))
        if value.op != "num" or value.value.q != 1:
            return None
        found.append(int(value.value))
    return found


def _listed(value: Term, extents: Sequence[range]) -> str:
    if not extents:
        return text(exact.folded(linear.resolved(value)))
    return f"[{', '.join(_listed(value(k), extents[1:]) for k in extents[0])}]"


def tables_text(witness: Mapping[Term, Term], claim: Claim) -> dict[str, str]:
    """Such as `[1, 0]`, `[[0, 1], [0, 0]]` or `[2, 1] from index 0`. A function that is not a table is a formula."""
    read: dict[Term, list[list[list[int] | None]]] = {}
    sizes = [
        witness[p.args[1]] for p in claim.assumptions if p.op == "le" and p.args[0] is num(1) and p.args[1] in witness
    ]
    witness = {**witness, _WHOLE: max(sizes, key=lambda size: size.value, default=num(3))}
    for p in (claim.goal, *claim.assumptions):
        for head, arguments, ranges in _readings(p, {}):
            places = [_places(x, ranges, witness) if x.sort == REAL else None for x in arguments]
            read.setdefault(head, []).append(places)
    shown = {}
    for v, value in ((v, witness[v]) for v in read if v in witness and witness[v].op == "lam"):
        axes = [[k for places in axis for k in places or ()] for axis in zip(*read[v], strict=False)]
        loose = any(places is None for reading in read[v] for places in reading)
        extents = [range(min(*axis, 1), max(axis) + 1) for axis in axes if axis]
        is_table = all(t.op not in ("abs", "pow") or not t.loose for t in subterms(value))
        if is_table and not loose and len(extents) == len(axes) and all(0 < len(r) <= MAX_LISTED for r in extents):
            starts = ", ".join(str(r.start) for r in extents)
            shown[v.name] = _listed(value, extents) + f" from index {starts}" * any(r.start != 1 for r in extents)
        x = var("x" if value.sort[0] == REAL else "v", value.sort[0])
        shown.setdefault(v.name, f"Lambda({x.name}, {text(tidy(linear.resolved(value(x))))})")
    return shown
