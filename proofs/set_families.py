"""Counting labellings: growth functions, half-spaces, the Sauer–Shelah lemma, and no free lunch on average.

The labellings of m points, and likewise their subsets, are numbered k = 0, …, 2ᵐ − 1: the label of point i is
bit(k, i), the i-th binary digit of k from the right. Each proof is in the Coq file that the lemma names.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from symlt import ShippedLemma

Cases = Iterator[dict[str, Any]]
BIT = "bit(k, i) := Mod(floor(k/2^(i - 1)), 2)"


def _samples() -> Cases:
    """Only the order of the points matters, so one sample of each size would do."""
    for m, spacing in product(range(6), (1, 3)):
        yield {"m": m, "x": [Fraction((i - 2) ** spacing, spacing) for i in range(m)]}


growth = ShippedLemma(
    "growth-rays-intervals",
    title="Any m points get m + 1 labellings from rays, and m(m + 1)/2 + 1 from intervals (Examples 6.11, 6.12)",
    declare=["m: natural", "x: sequence"],
    let=[
        BIT,
        "by_ray(k) := Exists(t, ForAll(x[i] >= t <-> bit(k, i) == 1, (i, 1, m)))",
        "by_interval(k) := Exists(a, Exists(b, a <= b and ForAll(a <= x[i] <= b <-> bit(k, i) == 1, (i, 1, m))))",
        "sauer(d) := Sum(binomial(m, i), (i, 0, d))",
    ],
    assume="ForAll(ForAll(i < j -> x[i] < x[j], (j, 1, m)), (i, 1, m))",
    statement=[
        "Sum(Indicator(by_ray(k)), (k, 0, 2^m - 1)) == m + 1 == sauer(1)",
        "Sum(Indicator(by_interval(k)), (k, 0, 2^m - 1)) == m*(m + 1)/2 + 1 == sauer(2)",
    ],
    example={"m": 3, "x": "Lambda(i, i)"},
    proof="growth_rays_intervals.v",
    small_cases=_samples,
)


def _configurations() -> Cases:
    """Any d + 2 corners of the cube, repeats included, for d up to 2; and a point inside a simplex for d = 3."""
    for d in range(3):
        for points in combinations_with_replacement(product((0, 1), repeat=d), d + 2):
            yield {"d": d, "x": points}
    yield {"d": 3, "x": [(0, 0, 0), (4, 0, 0), (1, 1, 1), (0, 4, 0), (0, 0, 4)]}


halfspaces = ShippedLemma(
    "vc-halfspaces",
    title="Half-spaces in d dimensions shatter the unit vectors with 0, and no d + 2 points (Theorem 6.13)",
    declare=["d: natural", "w: sequence", "x: double sequence"],
    let=[
        BIT,
        "has_e(j) := Sum(w[i]*Indicator(i == j), (i, 1, d)) + b >= 0",  # the unit vector e_j; for j = d + 1, the origin
        "has_x(j) := Sum(w[i]*x[j, i], (i, 1, d)) + b >= 0",
    ],
    statement=[
        "ForAll(Exists(w, Exists(b, ForAll(has_e(j) <-> bit(k, j) == 1, (j, 1, d + 1)))), (k, 0, 2^(d + 1) - 1))",
        "not ForAll(Exists(w, Exists(b, ForAll(has_x(j) <-> bit(k, j) == 1, (j, 1, d + 2)))), (k, 0, 2^(d + 2) - 1))",
    ],
    example={"d": 2},
    proof="vc_halfspaces.v",
    small_cases=_configurations,
)


def _families() -> Cases:
    """Every family on up to three points, and on four points those that meet the bound."""
    for m in range(4):
        for members, d in product(product((0, 1), repeat=2**m), range(m + 1)):
            yield {"m": m, "d": d, "F": dict(enumerate(members))}
    for d in range(5):
        yield {"m": 4, "d": d, "F": {k: int(k.bit_count() <= d) for k in range(16)}}


# F[k] is 1 if some hypothesis of the class gives the m points the labelling k. So F is the restriction of any class to
# any m points, and a class of VC dimension d shatters no more than d of them.
sauer = ShippedLemma(
    "sauer-shelah",
    title="A class has no more labellings than shattered sets, which gives Sauer's bound (Theorem 6.15)",
    declare=["m, d: natural", "F: sequence"],
    let=[
        BIT,
        "size(B) := Sum(bit(B, i), (i, 1, m))",
        "agree(k, y, B) := ForAll(bit(B, i) == 1 -> bit(k, i) == bit(y, i), (i, 1, m))",
        "shattered(B) := ForAll(Exists(F[k] == 1 and agree(k, y, B), (k, 0, 2^m - 1)), (y, 0, 2^m - 1))",
        "dimension_at_most_d := ForAll(shattered(B) -> size(B) <= d, (B, 0, 2^m - 1))",
        "labellings := Sum(Indicator(F[k] == 1), (k, 0, 2^m - 1))",
        "bound := Sum(binomial(m, i), (i, 0, d))",
    ],
    statement=[
        "labellings <= Sum(Indicator(shattered(B)), (B, 0, 2^m - 1))",
        "dimension_at_most_d -> labellings <= bound",
        "ForAll(F[k] == 1 <-> size(k) <= d, (k, 0, 2^m - 1)) -> dimension_at_most_d and labellings == bound",
        "m == 4 and d == 2 -> bound == 11",
    ],
    example={"m": 4, "d": 2},
    proof="sauer_shelah.v",
    small_cases=_families,
)


def _learners() -> Cases:
    """Every sample of up to two out of three inputs, with every rule that is certain, and one that is not."""
    for size, n in product(range(1, 4), range(3)):
        inputs = range(1, size + 1)
        rules = [*product((0, 1), repeat=2**n), [Fraction(1, s + 2) for s in range(2**n)]]
        for x, z, rule in product(product(inputs, repeat=n), inputs, rules):
            yield {"N": size, "n": n, "x": x, "z": z, "A": dict(enumerate(rule))}


# The inputs are 1, …, N, and the true labelling f is any of the 2ᴺ. The learner sees the labels of x[1], …, x[n], which
# are the digits of seen(f). Having seen s, it predicts 1 at z with probability A[s]: 0 or 1, if it tosses no coin.
no_free_lunch = ShippedLemma(
    "no-free-lunch-average",
    title="On average over all labellings, any learner errs at an unseen input with probability 1/2 (Proposition 6.20)",
    integers="N z",
    declare=["n: natural", "x, A: sequence"],
    let=[
        BIT,
        "seen(f) := Sum(bit(f, x[i])*2^(i - 1), (i, 1, n))",
        "error(f) := Piecewise((1 - A[seen(f)], bit(f, z) == 1), (A[seen(f)], True))",
    ],
    assume=["1 <= z <= N", "ForAll(integer(x[i]) and 1 <= x[i] <= N and x[i] != z, (i, 1, n))"],
    statement="Sum(error(f), (f, 0, 2^N - 1))/2^N == 1/2",
    example={"N": 3, "n": 2, "z": 3, "x": "Lambda(i, i)"},
    proof="no_free_lunch_average.v",
    small_cases=_learners,
)
