"""Exact values that a number might stand for or be replaced by, and which of two is simpler to read."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

from flint import arb, fmpq, fmpz_mat

from symlt.numeric.balls import FINE, estimate
from symlt.terms.build import ONE, PI, E, exp, log, sqrt
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, num, rebuild, subterms

MAX_DIGITS = 70
IRRATIONAL = 2_000  # the least complexity of what is not a fraction
PLAIN = [num(fmpq(p, q)) for p, q in (
    (0, 1), (1, 1), (2, 1), (-1, 1), (3, 1), (1, 2), (4, 1), (-2, 1), (5, 1), (1, 3), (1, 4), (-1, 2), (3, 2), (2, 3),
    (3, 4), (-3, 1), (6, 1), (7, 1), (8, 1), (9, 1), (10, 1), (1, 10), (3, 5), (4, 5), (9, 10), (-10, 1),
)]  # fmt: skip
_RANK = {t: rank / len(PLAIN) for rank, t in enumerate(PLAIN)}
_TEN = num(10)


def complexity(t: Term) -> float:
    """Roughly the digits that `t` takes to write, with zeros cheap and anything but a fraction dear."""
    if t.op != "num":
        return IRRATIONAL + sum(complexity(s) if s.op == "num" else 1 for s in subterms(t))
    if t in _RANK:
        return _RANK[t]
    top, bottom = abs(t.value.p), t.value.q
    size = math.log10(int(top * bottom))
    awkward = 2 * (bottom > 12 and 10 ** bottom.bit_length() % bottom != 0)  # not a decimal
    return 1 + awkward + size / 2 + (len(str(top).rstrip("0")) + len(str(bottom).rstrip("0"))) / 2 + (t.value < 0) / 4


def _fraction(x: arb) -> fmpq | None:
    """The midpoint, unless it is too large or too small to write out."""
    if not x.is_finite():
        return None
    mantissa, exponent = x.mid().man_exp()
    return x.mid().fmpq() if abs(exponent + mantissa.bit_length()) < 1400 else None


def _convergents(x: fmpq) -> Iterator[fmpq]:
    p, q, p_before, q_before = 1, 0, 0, 1
    while True:
        whole = int(x.floor())
        p, q, p_before, q_before = whole * p + p_before, whole * q + q_before, p, q
        yield fmpq(p, q)
        if x == whole:
            return
        x = 1 / (x - whole)


def rational(x: arb, error: float = 1e-60, height: int = 80) -> fmpq | None:
    """The simplest fraction of at most `height` bits that is within a relative `error` of x."""
    middle = _fraction(x)
    if middle is None or 0 in x:
        return None if middle is None else fmpq(0)
    for q in _convergents(middle):
        if q.height_bits() > height:
            break
        if abs(x - q) < error * abs(x):
            return q
    return None


def roundings(x: arb) -> Iterator[Term]:
    """Fractions ever closer to x: decimals on both sides of it, and short convergents."""
    middle = _fraction(x)
    if not middle:
        return
    unit = _unit(middle)
    convergents = _convergents(middle)
    for _ in range(MAX_DIGITS):
        yield num((middle / unit).floor() * unit)
        yield num((middle / unit).ceil() * unit)
        yield from (num(q) for _, q in zip(range(2), convergents, strict=False) if q.height_bits() < 40)
        unit /= 10


def decimal(x: arb, digits: int) -> Term:
    """x cut off after so many digits."""
    middle = _fraction(x)
    return num(0) if not middle else num((middle / (unit := _unit(middle) / 10 ** (digits - 1))).floor() * unit)


def _unit(x: fmpq) -> fmpq:
    """The place value of the first digit."""
    return fmpq(10) ** math.floor(math.log10(abs(int(x.p))) - math.log10(int(x.q)))


def constants(x: arb, error: float) -> Iterator[Term]:
    """Roots, logarithms and exponentials of small fractions, multiples of π and simple angles that are near x."""
    forms = [(x * x, sqrt), (abs(x).exp(), log), (abs(x).log(), exp), (abs(x) / arb.pi(), _times_pi)]
    for value, form in forms:
        q = rational(value, error, 10 if error > 1e-20 else 40)
        if q and (q != 1 or form in (exp, _times_pi)):
            yield form(num(q)) if x > 0 else -form(num(q))
    if error < 1e-20:  # only so many digits can tell these from chance
        yield from _finer_constants(x, error)
    q = rational(x.tan() ** 2, error, 10) if abs(x) < 3.14 else None
    if q and q not in (1, 3, fmpq(1, 3)):
        acute = make("atan", folded(sqrt(num(q))))
        angle = acute if abs(x) < arb.pi() / 2 else PI - acute
        yield angle if x > 0 else -angle


def _finer_constants(x: arb, error: float) -> Iterator[Term]:
    """Cube and fourth roots, halves and thirds of logarithms, multiples of e and 1/e, and roots of quadratics."""
    for n in (3, 4):
        if q := rational(abs(x) ** n, error, 24):
            yield num(q) ** num(fmpq(1, n)) if x > 0 else -(num(q) ** num(fmpq(1, n)))
        if (q := rational(((n - 1) * x).exp(), error, 24)) and q != 1:
            yield log(num(q)) / (n - 1)
    for value, form in ((x / arb.const_e(), Term.__mul__), (x * arb.const_e(), Term.__truediv__)):
        if q := rational(value, error, 24):
            yield form(num(q), E)
    if not 1e-6 < abs(x) < 1e6:
        return
    digits = [int((x**k / error).mid().floor().unique_fmpz() or 0) for k in range(3)]
    c, b, a, _ = fmpz_mat([[int(k == j) for j in range(3)] + [digits[k]] for k in range(3)]).lll().tolist()[0]
    if a and b and max(abs(a), abs(b), abs(c)) < 10**5 and (square := fmpq(b * b - 4 * a * c, 4 * a * a)) > 0:
        middle = fmpq(-b, 2 * a)
        yield num(middle) + sqrt(num(square)) if x > middle else num(middle) - sqrt(num(square))


def _times_pi(q: Term) -> Term:
    top = PI if q.value.p == 1 else int(q.value.p) * PI
    return top if q.value.q == 1 else top / int(q.value.q)


@cache
def scales() -> list[Term]:
    """Round numbers, further and further from 1, positive and negative in turn."""
    near = [factor * 10**k for k in range(1, 7) for factor in (1, 2, 5)]
    far = [10**k for k in (*range(7, 21), 25, 30, 40, 50, 60)]
    return [num(value) for n in near + far for value in (n, -n, fmpq(1, n), fmpq(-1, n))]


@cache
def powers() -> list[Term]:
    """Powers of 2 and 10, and their neighbours, at which decimals and logarithms come out whole."""
    exactly = [*(2**k for k in range(4, 41)), *(10**k for k in range(2, 17))]
    return [num(n + shift) for n in sorted(exactly) for shift in (-1, 0, 1)]


@cache
def giants() -> list[Term]:
    """Powers of ten that are too long to write out."""
    powers = [_TEN**k for k in (100, 300, 1000, 10**4, 10**5, 10**6, 10**8)]
    return [value for power in powers for value in (power, ONE / power, -power)]


@lru_cache(maxsize=4096)
def folded(t: Term) -> Term:
    """`t` with a fraction for each part that seems to be one."""
    if not t.args or t.op == "lam":
        return t
    args = [folded(arg) for arg in t.args]
    a, b = args[0], args[-1]
    if t.sort == REAL and not t.free and any(arg.op != "num" or t.op == "sqrt" for arg in args):
        value = estimate(t, FINE)
        with FINE.working():
            if value is not None and value.rad() < 1e-200 and (q := rational(value, 1e-200, 40)) is not None:
                return num(q)
    if t.op == "neg" and a.op == "neg":
        return a.args[0]
    if t.op == "sub" and (b.op == "neg" or a is num(0)):
        return folded(-b if a is num(0) else a + b.args[0])
    if all(arg.op == "num" for arg in args):
        x, y = a.value, b.value
        if t.op in ("add", "sub", "mul", "neg"):
            return num({"add": x + y, "sub": x - y, "mul": x * y, "neg": -x}[t.op])
        if t.op == "div" and y:
            return num(x / y)
        if t.op == "pow" and y.q == 1 and 0 <= y * x.height_bits() <= 200 and y >= 0:
            return num(x ** int(y))
    if t.op in ("add", "sub") and b.op == "num" and b.value < 0:
        return a - -b if t.op == "add" else a + -b
    if (t.op in ("mul", "div", "pow") and b is ONE) or (t.op in ("add", "sub") and b is num(0)):
        return a
    return b if (t.op == "mul" and a is ONE) or (t.op == "add" and a is num(0)) else rebuild(t, args)
