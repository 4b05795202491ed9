"""Printed numbers. `≈ 0.271` claims agreement to the digits printed, rounded or cut off."""

import re
from typing import NamedTuple

from flint import fmpq

from symlt.drafts.formulas.nodes import Row, show
from symlt.drafts.formulas.reader import Reader
from symlt.terms.build import OUTCOME
from symlt.terms.term import Term, make, num

_PRINTED = re.compile(r"([-+]?)(\d*)(?:\.(\d+))?(?:[·×]10\^\{?(-?\d{1,3})\}?)?(%?)(…?)")


class Printed(NamedTuple):
    value: fmpq
    unit: fmpq  # of the last digit that counts
    is_decimal: bool


def printed(row: Row, zeros_count: bool = True) -> Printed | None:
    found = _PRINTED.fullmatch(show(row))
    if found is None or not (found[2] or found[3]):
        return None
    sign, whole, places, power, percent, dots = found.groups(default="")
    unit = fmpq(10) ** (int(power or 0) - len(places) - 2 * len(percent))
    zeros = 0 if places or zeros_count or not int(whole) else len(whole) - len(whole.rstrip("0"))
    return Printed(int(sign + whole + places) * unit, unit * 10**zeros, bool(places or percent or dots))


def within(exact: Term, number: Printed, slack: fmpq) -> Term:
    """From half a unit nearer to zero (rounded) to just under one unit further from it (cut off)."""
    value, unit = number.value, number.unit
    low = num(value - slack - (unit / 2 if value > 0 else unit))
    high = num(value + slack + (unit / 2 if value < 0 else unit))
    return make("and", low <= exact if value > 0 else low < exact, exact <= high if value < 0 else exact < high)


def agreement(reader: Reader, left: tuple[Term, Row], right: tuple[Term, Row], is_approximate: bool) -> Term | None:
    """What `≈`, or `=` before a rounded decimal, claims. None where it is an exact equation or compares no number."""
    if not is_approximate and (reader.scope.strict or not reader.asserting or reader.averaging):
        return None
    if right[1][-1].sign == "%" and reader.choices.get("%"):
        right = right[0], right[1][:-1]
    pairs = [(a, n) for (a, _), (_, row) in ((left, right), (right, left)) if (n := printed(row, not is_approximate))]
    if not pairs:
        return None
    exact, number = max(pairs, key=lambda pair: pair[1].unit)
    if (
        OUTCOME in exact.free
        or not (is_approximate or number.is_decimal)
        or exact.sort != left[0].sort != right[0].sort
    ):
        return None
    reader.rounded = exact, number
    return within(exact, number, reader.slack)
