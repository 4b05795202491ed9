"""The meaning of claim text, by Python's own parser, fractions and mpmath. It shares no code with symlt."""

import ast
import math
import operator
import re
from fractions import Fraction
from itertools import pairwise

import mpmath

mp = mpmath.MPContext()
mp.dps = 80
CLOSE = mp.mpf(10) ** -25


class UndefinedError(Exception):
    pass


class UnsureError(Exception):
    """Too close to call, or too large."""


def real(x):
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def sign(x):
    if not isinstance(x, Fraction) and abs(x) < CLOSE:
        raise UnsureError
    return (x > 0) - (x < 0)


def need(condition):
    if not condition:
        raise UndefinedError


def arithmetic(op, a, b):
    if op is operator.truediv:
        need(sign(b))
    exact = isinstance(a, Fraction) and isinstance(b, Fraction)
    return op(a, b) if exact else op(real(a), real(b))


def whole(x):
    if not isinstance(x, Fraction):
        sign(x - mp.nint(x))
        raise UndefinedError
    need(x.denominator == 1)
    if abs(x) > 300:
        raise UnsureError
    return int(x)


def floor(x):
    if isinstance(x, Fraction):
        return Fraction(math.floor(x))
    sign(x - mp.nint(x))
    return Fraction(int(mp.floor(x)))


def power(base, exponent, by_sort):
    if by_sort:
        need(whole(exponent) >= 0 or sign(base))
        return base ** whole(exponent)
    need(sign(base) > 0 or (sign(base) == 0 and sign(exponent) > 0))
    return FUNCTIONS["exp"](real(exponent) * mp.log(real(base))) if base else Fraction(0)


def smooth(f, allowed=lambda x: True):
    def value(x):
        need(allowed(x))
        if abs(x) > 10**6:
            raise UnsureError
        return f(real(x))

    return value


def binomial(n, k):
    need(whole(n) >= 0)
    return Fraction(math.comb(whole(n), whole(k)) if whole(k) >= 0 else 0)


FUNCTIONS = {
    **{name: smooth(getattr(mp, name)) for name in ("exp", "sin", "cos", "atan", "sinh", "cosh", "tanh", "erf")},
    "log": smooth(mp.log, lambda x: sign(x) > 0),
    "sqrt": smooth(mp.sqrt, lambda x: sign(x) >= 0),
    "tan": smooth(mp.tan, lambda x: sign(mp.cos(real(x)))),
    "Abs": abs,
    "Min": lambda *xs: min(xs, key=real),
    "Max": lambda *xs: max(xs, key=real),
    "floor": floor,
    "ceiling": lambda x: -floor(-x),
    "factorial": lambda n: need(whole(n) >= 0) or Fraction(math.factorial(whole(n))),
    "binomial": binomial,
    "And": lambda *ps: all(ps),
    "Or": lambda *ps: any(ps),
    "Not": operator.not_,
}
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
SIGNS = {ast.Lt: {1}, ast.LtE: {0, 1}, ast.Eq: {0}, ast.NotEq: {-1, 1}, ast.GtE: {-1, 0}, ast.Gt: {-1}}


def is_integer(node, integers):
    """By sort."""
    match node:
        case ast.Constant(value):
            return value == int(value)
        case ast.Name(name):
            return name in integers
        case ast.UnaryOp(_, inner):
            return is_integer(inner, integers)
        case ast.BinOp(left, ast.Pow(), right):
            return is_integer(left, integers) and isinstance(right, ast.Constant) and is_integer(right, integers)
        case ast.BinOp(left, op, right):
            return not isinstance(op, ast.Div) and is_integer(left, integers) and is_integer(right, integers)
        case ast.Call(ast.Name("Abs" | "Min" | "Max"), args):
            return all(is_integer(arg, integers) for arg in args)
        case ast.Call(ast.Name("Sum" | "Product"), [body, ast.Tuple([ast.Name(index), _, _])]):
            return is_integer(body, {*integers, index})
        case ast.Call(ast.Name("Piecewise"), branches):
            return all(is_integer(branch.elts[0], integers) for branch in branches)
    return node.func.id in ("floor", "ceiling", "factorial", "binomial")


def value(node, at, integers):
    def of(inner):
        return value(inner, at, integers)

    def function(body, name):
        return lambda x: real(value(body, at | {name: x}, integers - {name}))

    match node:
        case ast.Constant(bool(truth)):
            return truth
        case ast.Constant(number):
            return Fraction(repr(number))
        case ast.Name(name):
            return at[name] if name in at else +{"pi": mp.pi, "E": mp.e}[name]
        case ast.UnaryOp(ast.USub(), inner):
            return -of(inner)
        case ast.BinOp(left, ast.Pow(), right):
            result = power(of(left), of(right), is_integer(right, integers))
        case ast.BinOp(left, op, right):
            result = arithmetic(ARITHMETIC[type(op)], of(left), of(right))
        case ast.Compare(left, ops, rest):
            gaps = [arithmetic(operator.sub, b, a) for a, b in pairwise([of(side) for side in (left, *rest)])]
            return all(sign(gap) in SIGNS[type(op)] for op, gap in zip(ops, gaps, strict=True))
        case ast.Call(ast.Name("Piecewise"), branches):
            return of(next(branch.elts[0] for branch in branches if of(branch.elts[1])))
        case ast.Call(ast.Name("Implies"), [premise, conclusion]):
            return not of(premise) or of(conclusion)
        case ast.Call(ast.Name("Sum" | "Product" as name), [body, ast.Tuple([ast.Name(index), low, high])]):
            result, op = (Fraction(0), operator.add) if name == "Sum" else (Fraction(1), operator.mul)
            for k in range(whole(of(low)), whole(of(high)) + 1):
                result = arithmetic(op, result, value(body, at | {index: Fraction(k)}, integers | {index}))
        case ast.Call(ast.Name("Derivative"), [body, ast.Name(name)]):  # of a function that is smooth everywhere
            f, x, h = function(body, name), real(at[name]), mp.mpf(10) ** -25
            result = (f(x + h) - f(x - h)) / (2 * h)
        case ast.Call(ast.Name("Integral"), [body, ast.Tuple([ast.Name(name), low, high])]):  # likewise
            f, ends = function(body, name), [real(of(low)), real(of(high))]
            with mp.workdps(35):
                result, error = mp.quad(f, ends, error=True, method="gauss-legendre", maxdegree=4)
            if error > CLOSE / 1000 or abs(result) > 10**6:
                raise UnsureError
        case ast.Call(ast.Name("Limit"), [body, ast.Name(name), to]):  # likewise
            result = function(body, name)(of(to))
        case ast.Call(ast.Name(name), args):
            result = FUNCTIONS[name](*map(of, args))
    if not isinstance(result, Fraction | bool) and abs(result) > 10**20:
        raise UnsureError
    return result


def evaluate(text, at=None, integers=()):
    text = re.sub(r"\d+\.\d{10,}", lambda found: f"({Fraction(found[0])})", text)  # Python would round it
    return value(ast.parse(text, mode="eval").body, at or {}, set(integers))


def holds(text, at, integers):
    """Whether a relation is defined and true."""
    try:
        return evaluate(text, at, integers)
    except UndefinedError:
        return False


def fails_at(claim, at):
    """Whether the point is a counterexample to (goal, assumptions, integers). None if that cannot be told."""
    goal, assumptions, integers = claim
    try:
        if not all(isinstance(at[n], Fraction) and at[n].denominator == 1 for n in integers if n in at):
            return False
        return all(holds(p, at, integers) for p in assumptions) and not holds(goal, at, integers)
    except (UnsureError, OverflowError):
        return None
