"""The error that printed numbers carry, if they were rounded."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress

from flint import fmpq

from symlt.drafts.checking.reading import Reading
from symlt.drafts.checking.recomputing import estimate
from symlt.drafts.context.facts import Link
from symlt.drafts.formulas.expressions import decimal
from symlt.drafts.formulas.nodes import Row, Unread, walk
from symlt.drafts.formulas.rounding import Printed, printed, within
from symlt.terms.build import conjunction, conjuncts, eq
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, replace, substitute, subterms

_LARGE = 3  # digits of a whole number that may be rounded
_SHORT = len("2.8")
_EXACT = fmpq(1, 10**18)  # the error of an estimate


def _numerals(*rows: Row) -> list[str]:
    return list(dict.fromkeys(node.text for row in rows for node in walk(row) if node.kind == "number"))


def _significant(digits: str) -> str:
    return digits.replace(".", "").lstrip("0")


def _rounded(reading: Reading, link: Link) -> list[str]:
    """The decimals of a step and its definitions that the text has given as rounded, or that have many digits."""

    def is_rounded(digits: str) -> bool:
        significant = _significant(digits)
        return len(significant) > 2 or (len(significant) == 2 and significant[-1] != "5") or digits in link.rounded

    rows = [*link.chain.sides, *(fact.definition.body for fact in reading.definitions if fact.definition)]
    return [digits for digits in _numerals(*rows) if "." in digits and is_rounded(digits)]


def _new(link: Link) -> list[str]:
    """The numerals that only the right side has."""
    left, right = map(_numerals, link.chain.sides)
    return [digits for digits in right if digits not in left]


def _unit(digits: str) -> fmpq:
    return fmpq(1, 10 ** len(digits.partition(".")[2]))


def _put(t: Term, digits: str, value: Term) -> Term:
    return replace(t, {num(-decimal(digits)): -value, num(decimal(digits)): value})


def _constants(t: Term) -> dict[Term, fmpq]:
    """The size of each subterm that is a number."""
    values = {s: estimate(s) for s in subterms(t) if s.sort == REAL and not (s.free or s.loose)}
    return {s if value >= 0 else -s: abs(value) for s, value in values.items() if value is not None}


def _error(t: Term, numerals: Iterable[str], units: fmpq, at: Mapping[Term, Term]) -> fmpq:
    """How far the value moves in all, as each numeral moves by so many units of its last digit."""
    moved = [_put(t, digits, num(decimal(digits) + units * _unit(digits))) for digits in numerals]
    value, *others = (estimate(substitute(each, at)) for each in (t, *moved))
    return sum((abs(other - value) for other in others if value is not None and other is not None), fmpq(0))


def _given_values(reading: Reading) -> Iterator[tuple[Term, Printed]]:
    """The formula of each defined letter, with the number that the text works it out to."""
    for fact in reading.definitions:
        whole = fact.origin.chain
        is_worked = len(whole.signs) > 1 and all(sign.text in "=≈≔" for sign in whole.signs)
        if fact.definition and not fact.definition.parameters and is_worked and (number := printed(whole.sides[-1])):
            with suppress(Unread):
                yield reading.reader.number(fact.definition.body), number


def doubtful(exact: Term, reading: Reading, link: Link) -> list[str]:
    """Those decimals of a value that, like 2.8, are so short that they are more often exact than rounded."""
    own = {abs(t.value) for t in subterms(exact) if t.op == "num"}
    return [d for d in _rounded(reading, link) if len(d) == _SHORT and d not in link.rounded and decimal(d) in own]


def carried_error(exact: Term, reading: Reading, link: Link, kept: Container[str] = ()) -> fmpq:
    """How far a value may be off, if its decimals were rounded, or the text goes on with a letter's rounded value.

    Those that are `kept` count as exact.
    """
    value, error = estimate(exact), _error(exact, [d for d in _rounded(reading, link) if d not in kept], fmpq(1, 2), {})
    for body, number in _given_values(reading):
        if value is not None and abs((estimate(body) or 0) - number.value) < number.unit:
            error += abs((estimate(replace(exact, {body: num(number.value)})) or value) - value)
    return error


def unrounded(reading: Reading, link: Link) -> Term | None:
    """e²/(e² + 1) = 7.39/(7.39 + 1) says that 7.39 is e² rounded, and that the sides agree with e² in its place.

    Only a step about numbers is so read: one with a letter would be used later as an exact equation for it.
    """
    equations = conjuncts(reading.goal)
    decimals = [digits for digits in _new(link) if "." in digits and len(_significant(digits)) > 1]
    if reading.reader.rounded or reading.goal.free or not decimals or any(p.op != "eq" for p in equations):
        return None
    said, roundings = [], list[Term]()
    for left, right in (p.args for p in equations):
        values, own = _constants(left), {abs(t.value) for t in subterms(right) if t.op == "num"}
        for digits in (digits for digits in decimals if decimal(digits) in own):
            gaps = {t: abs(value - decimal(digits)) for t, value in values.items()}
            nearest = min(gaps, key=gaps.__getitem__, default=None)
            if nearest is not None and _EXACT < gaps[nearest] < _unit(digits):
                roundings.append(within(nearest, Printed(decimal(digits), _unit(digits), True), fmpq(0)))
                right = _put(right, digits, nearest)
        said.append(eq(left, right))
    return conjunction([*roundings, *said]) if roundings else None


def _holds_with(goal: Term, witness: Mapping[Term, Term]) -> bool:
    from symlt.numeric import balls

    there = substitute(goal, witness)
    gap = estimate(there.args[0] - there.args[1]) if there.op == "eq" else None
    return balls.estimate(there) is True or (gap is not None and abs(gap) < _EXACT)


def is_within_rounding(reading: Reading, link: Link, witness: Mapping[Term, Term]) -> bool:
    """Whether the step fails at the witness by no more than its numerals may be off.

    One that is new on the right may be rounded or cut off, however short, unless it is the value of a part of the left.
    """
    if reading.premise:
        return False
    given = {body: num(number.value) for body, number in _given_values(reading)}
    if given and _holds_with(replace(reading.goal, given), witness):
        return True
    if reading.reader.rounded or (link.sign.text != "=" and any(map(printed, link.chain.sides))):
        return False
    is_fraction = any(node.kind == "frac" or node.sign == "/" for node in walk(link.chain.sides[1]))
    new = _new(link)
    old = [digits for digits in _rounded(reading, link) if digits not in new]

    def is_near(p: Term) -> bool:
        if p.op not in ("eq", "le", "lt") or (gap := estimate(substitute(p.args[0] - p.args[1], witness))) is None:
            return False
        known = _constants(p.args[link.sign.text in "≥>"]).values()
        inexact = [digits for digits in new if all(abs(value - decimal(digits)) > _EXACT for value in known)]
        is_broken = not is_fraction and abs(gap - (gap + fmpq(1, 2)).floor()) > _EXACT
        cut = [digits for digits in inexact if "." in digits or (is_broken and len(digits) >= _LARGE)]
        room = sum(_error(p.args[0] - p.args[1], *pair, witness) for pair in ((old, fmpq(1, 2)), (cut, fmpq(99, 100))))
        return bool(room and abs(gap) <= room) or (p.op == "eq" and abs(gap) < _EXACT and p is not reading.goal)

    return bool(new or old) and all(map(is_near, conjuncts(reading.goal)))
