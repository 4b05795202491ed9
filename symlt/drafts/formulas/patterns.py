"""Ellipses. `x_1 + … + x_n` is the sum of the least general pattern that fits the terms on both sides of the dots."""

from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.nodes import Row, Unread
from symlt.drafts.formulas.reader import Reader
from symlt.terms.term import Term, lam, make, num, rebuild, substitute


def _common(first: Term, last: Term, index: Term, ends: set[tuple[Term, Term]]) -> Term:
    if first is last:
        return first
    if first.op == last.op and first.args and first.sort == last.sort and first.args[0].sort == last.args[0].sort:
        return rebuild(first, [_common(a, b, index, ends) for a, b in zip(first.args, last.args, strict=True)])
    if last.op == "pow" and last.args[0] is first:  # x + … + x^n
        return _common(first**1, last, index, ends)
    ends.add((first, last))
    return index if first.sort == last.sort == index.sort else first


def _at(pattern: Term, index: Term, value: Term) -> Term:
    term = substitute(pattern, {index: value})
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].value in (0, 1):
        return term.args[0] if term.args[1].value else num(1)
    return term


def filled(reader: Reader, items: list[tuple[bool, Term | None]], op: str, row: Row) -> list[tuple[bool, Term]]:
    """The terms or factors, each flagged for minus or division, with a sum or product for the None of the dots."""
    known = [(flag, value) for flag, value in items if value is not None]
    if len(known) == len(items):
        return known
    at = next(place for place, (_, value) in enumerate(items) if value is None)
    if len(known) < len(items) - 1 or not 0 < at < len(known) or any(flag for flag, _ in items[at - 1 : at + 2]):
        raise Unread("the pattern of the dots is not clear", row)
    with reader.binding("k", integer=True) as index:
        ends: set[tuple[Term, Term]] = set()
        pattern = _common(scalar(known[at - 1][1], row), scalar(known[at][1], row), index, ends)
    low, high = next(iter(ends)) if len(ends) == 1 else (index, index)
    if low.op != "num" or low.value.q != 1 or high.sort != low.sort or high.loose or high.op == "mul":
        raise Unread("the pattern of the dots is not clear", row)
    first = at - 1
    while (
        first and not known[first - 1][0] and known[first - 1][1] is _at(pattern, index, before := num(low.value - 1))
    ):
        first, low = first - 1, before
    if first and low.value > 1:
        raise Unread("the pattern of the dots is not clear", row)
    reader.learn("integer", *(v.name for v in high.free if not reader.scope.strict))
    reader.implied[high >= low] = None
    return [*known[:first], (False, make(op, lam(index, pattern), low, high)), *known[at + 1 :]]
