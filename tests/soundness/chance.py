"""The referee's probability. A finite space is a dictionary from outcomes to their probabilities, and a random
variable is the list of its values at them, in that order."""

import math
from collections import Counter
from fractions import Fraction

from reals import Rough, binomial, power, sure, whole


def mixture(p, first, second):
    sure(not isinstance(p, Rough))
    p = min(max(p, 0), 1)
    return {w: p * first.get(w, 0) + (1 - p) * second.get(w, 0) for w in first | second}


def law(space, values):
    sure(not any(isinstance(x, Rough) for value in values for x in (value if isinstance(value, tuple) else [value])))
    found = Counter()
    for weight, value in zip(space.values(), values, strict=True):
        found[value] += weight
    return +found


def independent(space, *variables):
    margins = [law(space, x) for x in variables]
    joint = law(space, list(zip(*variables, strict=True))) if variables else {}
    return all(p == math.prod(m[x] for m, x in zip(margins, xs, strict=True)) for xs, p in joint.items())


def same_law(space, *variables):
    return all(law(space, x) == law(space, variables[0]) for x in variables)


def _has_law(space, values, masses):
    return set(values) <= set(masses) and law(space, values) == +Counter(masses)


def _binomial_law(space, x, n, p):
    counts = map(Fraction, range(whole(n) + 1))
    masses = {k: binomial(n, k) * power(p, k, True) * power(1 - p, n - k, True) for k in counts}
    return 0 <= p <= 1 and n >= 0 and _has_law(space, x, masses)


RELATIONS = {
    "Independent": independent,
    "SameLaw": same_law,
    "IID": lambda *args: independent(*args) and same_law(*args),
}
LAWS = {
    "Bernoulli": lambda space, x, p: _binomial_law(space, x, Fraction(1), p),
    "Binomial": _binomial_law,
    "Rademacher": lambda space, x: _has_law(space, x, {-1: Fraction(1, 2), 1: Fraction(1, 2)}),
    "Integrable": lambda space, x: True,
    "Bounded": lambda space, x: True,
}
