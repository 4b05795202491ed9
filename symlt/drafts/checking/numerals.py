"""Loose ways with numbers, by which a sound calculation seems false: units, percentages, degrees, whole numbers."""

import re

from flint import fmpq

from symlt.drafts.checking.caution import Case
from symlt.drafts.checking.leeway import carried_error
from symlt.drafts.checking.recomputing import estimate
from symlt.drafts.formulas.expressions import decimal
from symlt.drafts.formulas.nodes import show, walk
from symlt.drafts.formulas.rounding import printed
from symlt.terms.term import subterms

_PI = fmpq(355, 113)
_SHAPES = re.compile("shape|dimension|matri|kernel|image|tensor|行列|矩阵|形状")


class Numerals:
    def __init__(self, case: Case) -> None:
        self.case, self.link, self.reading, self.oracle = case, case.link, case.reading, case.oracle

    def loosely(self) -> str:
        """How a number may be meant as the value of a calculation that does not come to it."""
        goal = self.reading.goal
        if any(re.fullmatch(r"[1-9]\d{0,2}\.\d00", node.text) for node in walk(self.link.chain.row)):
            return "a point may mark the thousands"
        if re.fullmatch(r"([()·]*\d+(×\d+)+[()·]*=?)+", show(self.link.chain.row)) and _SHAPES.search(self.link.words):
            return "it may be about the shapes of arrays"
        if self._is_in_degrees():
            return "it may be an angle in degrees"
        if re.fullmatch(r"[\d.]+([-+][\d.]+)+=[\d.]+%", show(self.link.chain.row)) and self._is_of_percentages():
            return "its terms may be percentages"
        if self._is_a_power_of_ten():
            return "the e may mark a power of ten"
        if goal.op != "eq" or goal.args[1].op != "num" or goal.args[1].value.q != 1 or abs(goal.args[1].value) < 3:
            return ""
        value, whole, nearly_one = estimate(goal.args[0]), goal.args[1].value, 1 - fmpq(1, 10**9)
        slack = carried_error(goal.args[0], self.reading, self.link)
        if value is not None and abs(value - whole) < nearly_one + slack:
            return "it may be rounded to a whole number"
        return "it may be a percentage" * (
            value is not None and 0 < value < 1 and abs(100 * value - whole) < nearly_one
        )

    def _is_in_degrees(self) -> bool:
        exact = (self.reading.reader.rounded or self.case.sides)[0]
        value, number = estimate(exact), printed(self.link.chain.sides[1])
        is_angle = any(t.op in ("pi", "atan", "asin", "acos") for t in subterms(exact))
        return bool(
            is_angle and value and number and abs(value * 180 / _PI - number.value) < max(number.unit, fmpq(1, 1000))
        )

    def _is_of_percentages(self) -> bool:
        left, right = self.link.chain.sides
        value, number = estimate(self.reading.reader.number(left)), printed(right[:-1])
        return bool(value and number and abs(value - number.value) < number.unit)

    def _is_a_power_of_ten(self) -> bool:
        """As in 5e^{-4} = 0.0005."""
        left, right = self.link.chain.sides
        found, number = re.fullmatch(r"([\d.]+) e\^\{(-\d\d?)\}", show(left)), printed(right)
        return bool(found and number and decimal(found[1]) * fmpq(10) ** int(found[2]) == number.value)

    def is_in_other_units(self) -> bool:
        """Whether the sides are too far apart for a slip of arithmetic to be the likelier cause."""
        exact, number = self.reading.reader.rounded or (None, None)
        a, b = (estimate(exact), number.value) if exact and number else map(estimate, self.case.sides)
        return self.link.sign.text not in "=≈" or not (a and b and fmpq(1, 5) < a / b < 5)
