"""The referee's numbers: a fraction where that is possible, and else an mpmath number with an estimate of its error."""

import math
import operator
from fractions import Fraction

import mpmath

mp = mpmath.MPContext()
mp.dps = 60
MAX_EXACT = 300  # the largest exponent, count or number of terms that is worked out exactly


class UndefinedError(Exception):
    pass


class UnsureError(Exception):
    """Too close to call, too large, or beyond the referee."""


class TieError(UnsureError):
    """The sides of a comparison agree as far as they are known."""


def need(condition):
    if not condition:
        raise UndefinedError


def sure(condition):
    if not condition:
        raise UnsureError


def _lifted(op, spread):
    def method(a, b):
        a, b = rough(a), rough(b)
        return Rough(op(a.mid, b.mid), spread(a, b))

    return method, lambda a, b: method(b, a)


class Rough:
    def __init__(self, mid, error=0):
        self.mid, self.error = mid, error + abs(mid) * mp.eps

    __add__, __radd__ = _lifted(operator.add, lambda a, b: a.error + b.error)
    __sub__, __rsub__ = _lifted(operator.sub, lambda a, b: a.error + b.error)
    __mul__, __rmul__ = _lifted(operator.mul, lambda a, b: (abs(a.mid) + a.error) * b.error + abs(b.mid) * a.error)
    __truediv__, __rtruediv__ = _lifted(
        operator.truediv, lambda a, b: (a.error + abs(a.mid / b.mid) * b.error) / abs(b.mid)
    )

    def __neg__(self):
        return Rough(-self.mid, self.error)

    def __abs__(self):
        return Rough(abs(self.mid), self.error)


def rough(x):
    return x if isinstance(x, Rough) else Rough(mp.mpf(x.numerator) / x.denominator)


def mid(x):
    return rough(x).mid


def sign(x):
    if isinstance(x, Rough):
        sure(abs(x.mid) > 1000 * x.error)
        x = x.mid
    return (x > 0) - (x < 0)


def divide(a, b):
    need(sign(b))
    return a / b


def floor(x):
    if not isinstance(x, Rough):
        return Fraction(math.floor(x))
    sure(abs(x.mid) < 10**100)
    sign(x - int(mp.nint(x.mid)))
    return Fraction(int(mp.floor(x.mid)))


def whole(x):
    need(floor(x) == x)
    return int(x)


def smooth(f, allowed=lambda x: True, exact=(), largest=10**80):
    """`exact` pairs an argument with a value, both rational."""

    def value(x):
        need(allowed(x))
        if x in dict(exact):
            return Fraction(dict(exact)[x])
        x = rough(x)
        sure(abs(x.mid) < largest and (x.error < 1e-4 or largest == mp.inf))
        centre = f(x.mid)
        return Rough(centre, abs(f(x.mid + x.error) - centre) + abs(f(x.mid - x.error) - centre))

    return value


exp = smooth(mp.exp, exact=[(0, 1)])
log = smooth(mp.log, lambda x: sign(x) > 0, [(1, 0)], mp.inf)
sin, cos = smooth(mp.sin, exact=[(0, 0)]), smooth(mp.cos, exact=[(0, 1)])
gamma = smooth(mp.gamma, lambda x: sign(x) > 0 or floor(x) != x)


def sqrt(x):
    need(sign(x) >= 0)
    root = None if isinstance(x, Rough) else Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
    return root if root is not None and root * root == x else exp(log(x) / 2)


def power(base, exponent, by_sort):
    if not by_sort:
        need(sign(base) > 0 or (sign(base) == 0 and sign(exponent) > 0))
        if sign(base) == 0 or exponent == Fraction(1, 2):
            return sqrt(base)
        if isinstance(exponent, Rough) or exponent.denominator > 1:
            return exp(exponent * log(base))
    n = whole(exponent)
    if n < 0:
        return divide(Fraction(1), power(base, -exponent, True))
    if isinstance(base, Rough) and n <= 8:
        return math.prod([base] * n, start=Fraction(1))
    if not isinstance(base, Rough) and (base in (0, 1, -1) or n * len(str(base)) <= 10 * MAX_EXACT):
        return Fraction(base) ** n
    return sign(base) ** (n % 2) * exp(n * log(abs(base)))


def factorial(n):
    need(whole(n) >= 0)
    return Fraction(math.factorial(int(n))) if n <= MAX_EXACT else gamma(n + 1)


def binomial(n, k):
    need(min(whole(n), abs(whole(k))) >= 0)
    return factorial(n) / (factorial(k) * factorial(n - k)) if 0 <= k <= n else Fraction(0)


def _extreme(choose):
    def value(*xs):
        if not any(isinstance(x, Rough) for x in xs):
            return choose(xs)
        return Rough(choose(map(mid, xs)), max(rough(x).error for x in xs))

    return value


def _odd(f, allowed=lambda x: True, largest=10**80):
    return smooth(f, allowed, [(0, 0)], largest)


FUNCTIONS = {
    **{f.__name__: f for f in (sqrt, floor, factorial, binomial)},
    **{name: _odd(getattr(mp, name)) for name in ("sinh", "tanh", "asinh")},
    "exp": exp,
    "sin": sin,
    "cos": cos,
    "gamma": gamma,
    "log": lambda x, base=None: log(x) if base is None else divide(log(x), log(base)),
    "tan": lambda x: divide(sin(x), cos(x)),
    "cot": lambda x: divide(cos(x), sin(x)),
    "cosh": smooth(mp.cosh, exact=[(0, 1)]),
    "atan": _odd(mp.atan, largest=mp.inf),
    "erf": _odd(mp.erf),
    "erfc": smooth(mp.erfc, exact=[(0, 1)], largest=10**6),
    "atanh": _odd(mp.atanh, lambda x: sign(1 - abs(x)) > 0),
    "asin": _odd(lambda x: mp.asin(x).real, lambda x: sign(1 - abs(x)) >= 0),
    "acos": smooth(lambda x: mp.acos(x).real, lambda x: sign(1 - abs(x)) >= 0),
    "acosh": smooth(lambda x: mp.acosh(x).real, lambda x: sign(x - 1) >= 0),
    "Abs": abs,
    "Min": _extreme(min),
    "Max": _extreme(max),
    "ceiling": lambda x: -floor(-x),
    "sign": lambda x: Fraction(sign(x)),
    "Mod": lambda a, b: a - b * floor(divide(a, b)),
}
