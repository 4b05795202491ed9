"""Enclosures and polynomials, at random, against mpmath and exact fractions."""

import math
import operator
import random
from fractions import Fraction

import mpmath
import pytest
from flint import fmpq

from symlt.kernel.interval import enclosure
from symlt.kernel.polynomial import polynomial
from symlt.terms.parser import parse
from symlt.terms.term import make, num, var

X, Y = var("x"), var("y")
FIELD = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "neg": operator.neg, "abs": abs}
FIELD |= {"div": lambda a, b: a / b if b else b, "pow": lambda a, n: a ** int(n)}
BINARY = ("add", "sub", "mul", "div")
ANALYTIC = {name: getattr(mpmath, name) for name in ("exp", "log", "sqrt", "sin", "cos", "atan")}


def random_term(rng, operators, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([X, X, Y, num(fmpq(rng.randint(-9, 9), rng.randint(1, 4)))])
    op, first = rng.choice(operators), random_term(rng, operators, depth - 1)
    if op == "pow":
        return first ** rng.randint(0, 4)
    return make(op, first, random_term(rng, operators, depth - 1)) if op in BINARY else make(op, first)


def value(t, point, number):
    if t.op in ("var", "num"):
        exact = point.get(t, t.value)
        return number(int(exact.p)) / int(exact.q)
    return (FIELD | ANALYTIC)[t.op](*[value(arg, point, number) for arg in t.args])


@pytest.mark.parametrize("precision", [4, 30, 200])
def test_enclosures_hold_every_value(precision):
    rng, enclosed = random.Random(precision), 0
    with mpmath.workprec(600):
        for _ in range(700):
            t = random_term(rng, [*FIELD, *ANALYTIC, "sin", "cos"], 3)
            lows = {v: fmpq(rng.randint(-70, 70), 10) for v in (X, Y)}
            width = rng.choice([fmpq(0), fmpq(1, 1000), fmpq(1), fmpq(29, 10), fmpq(7)])
            ends = enclosure(t, {v: (low, low + width) for v, low in lows.items()}, precision)
            if ends is None:
                continue
            enclosed += 1
            low, high = (mpmath.ldexp(*map(int, end.man_exp())) for end in ends)
            for step in range(9):
                found = value(t, {X: lows[X] + width * step / 8, Y: lows[Y] + width * (step % 3) / 2}, mpmath.mpf)
                slack = mpmath.ldexp(1 + abs(found), -500)
                assert low - slack <= found <= high + slack, (t, lows, width)
    assert enclosed > 400


@pytest.mark.parametrize("text", ["1/x", "log(x)", "sqrt(x)", "log(Abs(x))", "sqrt(x)**0", "0*log(x)", "exp(10**12)"])
def test_no_enclosure_outside_the_domain(text):
    assert enclosure(parse(text), {X: (fmpq(-1), fmpq(1))}, 64) is None


def test_multiplying_out_keeps_the_value_even_where_a_divisor_is_zero():
    rng = random.Random(0)
    for _ in range(1500):
        t, point = random_term(rng, list(FIELD), 3), {v: fmpq(rng.randint(-2, 2)) for v in (X, Y)}
        parts = [[value(factor, point, Fraction) for factor in (num(c), *m)] for m, c in polynomial(t).items()]
        assert sum(map(math.prod, parts)) == value(t, point, Fraction), t
