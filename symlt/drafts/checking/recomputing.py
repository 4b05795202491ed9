"""Printed numbers worked out again: the edits that mend a number or a factor."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from flint import arb, fmpq

from symlt.drafts.checking.quoting import Edit
from symlt.drafts.checking.reading import Reading, unknowns
from symlt.drafts.checking.slips import Slips
from symlt.drafts.formulas.nodes import show, span
from symlt.drafts.formulas.rounding import printed
from symlt.terms.term import Term, substitute

_FRACTION = re.compile(r"-?frac\(\d+, \d+\)|\d+/\d+")
_MAX_PLACES = 12  # that are added so that two digits show
_MAX_NUMERALS, _MAX_COEFFICIENT = 6, 10_000
_PLAIN_BITS = 6  # of a factor's numerator and denominator


def estimate(t: Term) -> fmpq | None:
    from symlt.numeric import balls

    value = None if unknowns(t) else balls.estimate(t, balls.FINE)
    if value is None or isinstance(value, bool) or not value.is_finite() or abs(value) > 1e100:
        return None
    mantissa, exponent = value.mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(max(exponent, -5000))


def _fraction(value: fmpq) -> fmpq | None:
    from symlt.numeric.exact import rational

    with suppress(ZeroDivisionError):
        return rational(arb(value), 1e-13, 40)
    return None


def _typeset(number: fmpq) -> str:
    return "-" * (number < 0) + (f"\\frac{{{abs(number.p)}}}{{{number.q}}}" if number.q > 1 else str(abs(number)))


def _decimal(value: fmpq, places: int, may_extend: bool) -> str:
    """To these places; if it may, to as many more as show two digits or the exact value."""
    for _ in range(_MAX_PLACES * may_extend):
        shifted = abs(value) * 10**places
        if shifted >= 10 or abs(shifted - shifted.round()) < fmpq(1, 10**9):
            break
        places += 1
    digits = str((abs(value) * 10**places + fmpq(1, 2)).floor()).rjust(places + 1, "0")
    return "-" * (value < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def numbers(slips: Slips, reading: Reading, witness: Mapping[Term, Term]) -> Iterator[Edit]:
    """The printed number, worked out again to as many digits, and as a fraction."""
    goal, sides, rounded = reading.goal, slips.step.sides, reading.reader.rounded
    row = next((side for side in sides[::-1] if printed(side) or _FRACTION.fullmatch(show(side))), ())
    if not row or not (rounded or goal.op == "eq"):
        return
    exact = rounded[0] if rounded else goal.args[goal.args[0].op == "num" and not printed(sides[1])]
    if (value := estimate(substitute(exact, witness))) is None:
        return
    old = re.sub(r"(?<=\d)(\{,\}|\\,|,)(?=\d{3})", "", slips.text(row))
    if (number := printed(row)) and (digits := re.match(r"[-+]?\s*[\d.]+", old)):
        places = len(digits[0].partition(".")[2])
        new = _decimal(value / number.unit / 10**places, places, may_extend=bool(rounded))
        yield Edit("number", *span(row), new + old[digits.end() :])
    if (fraction := _fraction(value)) is not None and fraction.q > 1:
        yield Edit("number", *span(row), _typeset(fraction))


def factors(slips: Slips, reading: Reading, witness: Mapping[Term, Term]) -> Iterator[Edit]:
    """The ratio of an equation's sides at the witness, if it is a plain fraction."""
    goal = reading.goal
    if goal.op == "eq" and unknowns(goal) and not reading.reader.rounded:
        a, b = (estimate(substitute(side, witness)) for side in goal.args)
        if a and b and (ratio := _fraction(a / b)) is not None and ratio.height_bits() <= _PLAIN_BITS:
            yield slips.scaled(slips.step.sides[1], _typeset(ratio))


def _gap(goal: Term | None, witness: Mapping[Term, Term]) -> fmpq | None:
    """The difference of an equation's sides."""
    return estimate(substitute(goal.args[0] - goal.args[1], witness)) if goal and goal.op == "eq" else None


def constant_terms(slips: Slips, reading: Reading, witness: Mapping[Term, Term]) -> Iterator[Edit]:
    """The whole number that ends the right side, moved by the difference of the sides at the witness."""
    last = slips.step.sides[1][-2:]
    gap = _gap(reading.goal, witness) if re.fullmatch(r"[-+]\d+", show(last)) else None
    if gap and (step := _fraction(gap)) is not None and step.q == 1:
        yield Edit("constant", *span(last), f"{int(show(last)) + int(step):+}")


def coefficients(
    slips: Slips, reading: Reading, witness: Mapping[Term, Term], goal_after: Callable[[Edit], Term | None]
) -> Iterator[Edit]:
    """Each whole number of an equation, solved for at the witness as a factor or as a divisor."""
    if not unknowns(reading.goal) or reading.reader.rounded or not (old := _gap(reading.goal, witness)):
        return
    for n, own in islice(slips.numerals(), _MAX_NUMERALS):
        if n and (new := _gap(goal_after(slips.renumbered(own, n + 1)), witness)) is not None and new != old:
            steps = old / (old - new)
            inverse = fmpq(1, n) - steps / (n * (n + 1))
            for value in map(_fraction, [n + steps, *([1 / inverse] if inverse else [])]):
                if value is not None and value.q == 1 and 2 < value < _MAX_COEFFICIENT:
                    yield slips.renumbered(own, int(value))
