"""The meaning of claim text, by Python's own parser, fractions and mpmath. It shares no code with symlt.

A point gives each name a number or a function of one number: of an argument, an index or an outcome, in that order.
Its entry SPACE is a finite probability space.
"""

import ast
import math
import operator
import re
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import pairwise, product
from typing import NamedTuple

import analysis
import arrays
import chance
import reals
from reals import Rough, TieError, UndefinedError, UnsureError, divide, mp, need, sign, sure, whole

SPACE, OUTCOME = "the space", "the outcome"
VALUES = [Fraction(v) for v in ("0", "1", "-1", "2", "1/2", "-1/2", "3", "-2", "1/10", "7/3", "-5/4", "10", "99/100")]
WHOLE = [Fraction(k) for k in (*range(-3, 8), 20)]
# What a kind says of a name, {0}, besides its shape. {1} and {2} are its arguments.
KINDS = {
    "natural": ["{0} >= 0"],
    "positive": ["{0} > 0"],
    "unit vector": ["Inner({0}, {0}) == 1"],
    "symmetric matrix": ["Symmetric({0})"],
    "orthogonal matrix": ["Orthogonal({0})"],
    "invertible matrix": ["Invertible({0})"],
    "positive semidefinite matrix": ["PositiveSemidefinite({0})"],
    "positive definite matrix": ["PositiveDefinite({0})"],
    "convex function": ["Convex({0})"],
    "concave function": ["Concave({0})"],
    "increasing function": ["Increasing({0})"],
    "lipschitz function": ["Lipschitz({0}, {1})"],
    "bernoulli": ["Bernoulli({0}, {1})"],
    "binomial": ["Binomial({0}, {1}, {2})"],
    "rademacher": ["Rademacher({0})"],
    "independent": ["Independent({0}[i], (i, 1, {1}))"],
    "iid": ["IID({0}[i], (i, 1, {1}))"],
}
RANDOM = ("random", "event", "integrable", "square integrable", "bounded", "bernoulli", "binomial", "rademacher")
SAMPLES = ("random sequence", "event sequence", "independent", "iid")
PROPERTIES = {
    "Convex": lambda f, x, y: sign(f(x) + 2 * f(y) - 3 * f((x + 2 * y) / 3)) >= 0,
    "Concave": lambda f, x, y: sign(f(x) + 2 * f(y) - 3 * f((x + 2 * y) / 3)) <= 0,
    "Increasing": lambda f, x, y: x > y or sign(f(y) - f(x)) >= 0,
    "Lipschitz": lambda f, bound, x, y: sign(bound * abs(x - y) - abs(f(x) - f(y))) >= 0,
}
FUNCTIONS = {
    **reals.FUNCTIONS,
    **arrays.FUNCTIONS,
    "And": lambda *ps: all(ps),
    "Or": lambda *ps: any(ps),
    "Not": operator.not_,
    "Equivalent": operator.eq,
    "Indicator": Fraction,
    "integer": lambda x: reals.floor(x) == x,
    "point_mass": lambda outcome: {outcome: Fraction(1)},
    "mixture": chance.mixture,
}
ARITHMETIC = {
    ast.Add: partial(arrays.entrywise, operator.add),
    ast.Sub: partial(arrays.entrywise, operator.sub),
    ast.Mult: arrays.multiply,
    ast.Div: partial(arrays.entrywise, divide),
}
SIGNS = {ast.Lt: {1}, ast.LtE: {0, 1}, ast.Eq: {0}, ast.GtE: {-1, 0}, ast.Gt: {-1}}
FOLDS = {
    "Sum": lambda xs: reduce(ARITHMETIC[ast.Add], xs, Fraction(0)),
    "Product": lambda xs: math.prod(xs, start=Fraction(1)),
    "Maximum": lambda xs: need(xs) or FUNCTIONS["Max"](*xs),
    "Minimum": lambda xs: need(xs) or FUNCTIONS["Min"](*xs),
    "ForAll": all,
    "Exists": any,
}


class Case(NamedTuple):
    goal: str
    assume: tuple[str, ...] = ()
    declare: tuple[str, ...] = ()  # each with one name


class PresumedError(UnsureError):
    """A universal statement held wherever it was tried."""


class Random(NamedTuple):
    """A random variable, or a family of them."""

    function: object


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
        case ast.Call(ast.Name("Abs" | "Min" | "Max" | "Mod"), args):
            return all(is_integer(arg, integers) for arg in args)
        case ast.Call(ast.Name("Sum" | "Product" | "Maximum" | "Minimum"), [body, ast.Tuple([ast.Name(k), _, high])]):
            return getattr(high, "id", "") != "oo" and is_integer(body, {*integers, k})
        case ast.Call(ast.Name("Piecewise"), branches):
            return all(is_integer(branch.elts[0], integers) for branch in branches)
        case ast.Call(ast.Name("floor" | "ceiling" | "factorial" | "binomial" | "sign" | "Indicator")):
            return True
    return False


class Place(NamedTuple):
    """The values of the names, and which of them are integers by sort."""

    at: dict
    integers: frozenset = frozenset()

    def where(self, name, value, integer=False):
        return Place(self.at | {name: value}, self.integers | {name} if integer else self.integers - {name})

    def function(self, body, name, integer=False):
        return lambda x: self.where(name, x, integer).of(body)

    def members(self, index, low, high, any_ends=False):
        """The places that a range runs through."""
        low, high = self.of(low), self.of(high)
        low, high = map(whole, (-reals.floor(-low), reals.floor(high)) if any_ends else (low, high))
        sure(high - low <= reals.MAX_EXACT)
        return [self.where(index, Fraction(k), True) for k in range(low, high + 1)]

    def outcomes(self):
        return [self.where(OUTCOME, outcome) for outcome in self.at[SPACE]]

    def variable(self, node):
        return [place.of(node) for place in self.outcomes()]

    def mean(self, f, given=None):
        """Of a function of the place. Given an event, it need be defined only there."""
        pairs = zip(self.at[SPACE].values(), self.outcomes(), strict=True)
        pairs = [(weight, place) for weight, place in pairs if given is None or place.of(given)]
        total = FOLDS["Sum"]([arrays.multiply(weight, f(place)) for weight, place in pairs])
        return ARITHMETIC[ast.Div](total, sum(weight for weight, _ in pairs))

    def covariance(self, x, y, given=None):
        a, b = (self.mean(lambda place, node=node: place.of(node), given) for node in (x, y))
        return self.mean(lambda place: (place.of(x) - a) * (place.of(y) - b), given)

    def side(self, node):
        """A side of an equation, where a limit may be infinite."""
        match node:
            case ast.Call(ast.Name("Limit"), [body, ast.Name(name), to]):
                to = self.of(to)
                integer = name in self.integers and to in analysis.INFINITIES
                return analysis.limit(self.function(body, name, integer), to, integer)
        return self.of(node)

    def compare(self, left, op, right):
        if isinstance(op, ast.Eq) and ast.unparse(right) in ("oo", "-oo"):
            return self.side(left) == self.of(right)
        if isinstance(op, ast.NotEq):
            return not self.compare(left, ast.Eq(), right)
        gaps = arrays.entries(ARITHMETIC[ast.Sub](self.of(right), self.of(left)))
        try:
            return all(sign(gap) in SIGNS[type(op)] for gap in gaps)
        except UnsureError:
            raise TieError from None

    def quantified(self, name, variable, body):
        """Over all reals or integers: a point may settle it."""
        sure(not re.search(rf"\b{variable}(\.T|\()", ast.unparse(body)))  # a vector
        integer, decided, doubt = variable in self.integers, False, name == "Exists"
        match name, body:
            case "Exists", ast.Call(ast.Name("And"), guards) | ast.BoolOp(ast.And(), guards):
                pass  # each gives the range of those after it
            case _:
                guards = [body]
        integer |= ast.unparse(getattr(guards[0], "body", guards[0])) == f"integer({variable})"
        for x in WHOLE if integer else dict.fromkeys([*VALUES, *WHOLE, *self.numbers()]):
            try:
                decided |= all(map(self.where(variable, x, integer).of, guards)) == (name == "Exists")
            except PresumedError:
                pass
            except UnsureError:
                doubt = True
        if decided:
            return name == "Exists"
        raise UnsureError if doubt else PresumedError

    def numbers(self):
        return [sign * x for x in self.at.values() if isinstance(x, Fraction) for sign in (1, -1)]

    def gradient(self, body, name):
        x = arrays.rows(self.at[name])

        def slope(i, j):
            unit = arrays.tabulated(lambda r, c: Fraction((r, c) == (i, j)), len(x), len(x[0]))
            moved = partial(arrays.entrywise, lambda t, a, e: a + t * e)
            return analysis.derivative(lambda t: self.where(name, moved(t, self.at[name], unit)).of(body), Fraction(0))

        return arrays.tabulated(slope, len(x), len(x[0]))

    def drawn(self, value, *indices):
        if isinstance(value, Random):
            return reduce(lambda f, x: f(x), (*indices, self.at[OUTCOME]), value.function)
        if indices and not callable(value):
            table, (i, j) = arrays.rows(value), (*map(whole, indices), 1)[:2]
            sure(1 <= i <= len(table) and 1 <= j <= len(table[0]))
            return table[i - 1][j - 1]
        return reduce(lambda f, x: f(x), indices, value)

    def of(self, node):
        of = self.of
        match node:
            case ast.Constant(bool(truth)):
                return truth
            case ast.Constant(number):
                return Fraction(repr(number))
            case ast.Name(name) if name in self.at:
                return self.drawn(self.at[name])
            case ast.Name("pi" | "E" | "oo" as name):
                return mp.inf if name == "oo" else Rough(+mp.pi if name == "pi" else +mp.e)
            case ast.UnaryOp(ast.Not(), inner):
                return not of(inner)
            case ast.UnaryOp(ast.USub(), inner):
                return arrays.entrywise(operator.neg, of(inner))
            case ast.IfExp(_, premise, conclusion):  # written with an arrow
                return self.called("Implies", [premise, conclusion])
            case ast.BoolOp(op, parts):
                return (all if isinstance(op, ast.And) else any)(list(map(of, parts)))
            case ast.BinOp(left, ast.Pow(), right):
                base = of(left)
                if isinstance(base, list):
                    return arrays.matrix_power(base, whole(of(right)))
                return reals.power(base, of(right), is_integer(right, self.integers))
            case ast.BinOp(left, op, right):
                return ARITHMETIC[type(op)](of(left), of(right))
            case ast.Compare(left, ops, rest):
                links = [self.compare(a, op, b) for op, (a, b) in zip(ops, pairwise([left, *rest]), strict=True)]
                return all(links)
            case ast.Attribute(inner, "T"):
                return arrays.transpose(of(inner))
            case ast.List(parts):
                return arrays.packed([arrays.entries(of(part)) for part in parts])
            case ast.Subscript(ast.Name("E"), inside):
                body, *given = inside.elts if isinstance(inside, ast.Tuple) else [inside]
                return self.mean(lambda place: place.of(body), *given)
            case ast.Subscript(ast.Name(name), inside):
                return self.drawn(self.at[name], *map(of, inside.elts if isinstance(inside, ast.Tuple) else [inside]))
            case ast.Call(ast.Name(name), args):
                return self.drawn(self.at[name], *map(of, args)) if name in self.at else self.called(name, args)
        raise UnsureError

    def called(self, name, args):
        of = self.of
        match name, args:
            case "Piecewise", branches:
                chosen = next((branch.elts[0] for branch in branches if of(branch.elts[1])), None)
                return need(chosen) or of(chosen)
            case "Implies", [premise, conclusion]:
                return not of(premise) or of(conclusion)
            case "Lambda", [ast.Name(variable), body]:
                return self.function(body, variable)
            case "Sum", [body, ast.Tuple([ast.Name(index), low, ast.Name("oo")])]:
                return analysis.series(self.function(body, index, True), whole(of(low)))
            case _, [body, ast.Tuple([ast.Name(index), low, high])] if name in FOLDS:
                places = self.members(index, low, high, name in ("ForAll", "Exists"))
                return FOLDS[name]([place.of(body) for place in places])
            case "ForAll" | "Exists", [ast.Name(variable), body]:
                return self.quantified(name, variable, body)
            case "Limit", _:
                return analysis.finite(self.side(ast.Call(ast.Name(name), args, [])))
            case "Derivative", [body, ast.Name(variable)]:
                return analysis.derivative(self.function(body, variable), self.at[variable])
            case "Derivative", [body, variable, ast.Constant(2)]:
                return self.called(name, [ast.Call(ast.Name(name), [body, variable], []), variable])
            case "Gradient", [body, ast.Name(variable)]:
                return self.gradient(body, variable)
            case "Integral", [body, ast.Tuple([ast.Name(variable), low, high])]:
                return analysis.integral(self.function(body, variable), of(low), of(high), VALUES + self.numbers())
            case "P", [event, *given]:
                return self.mean(lambda place: Fraction(place.of(event)), *given)
            case "Var", [x, *given]:
                return self.covariance(x, x, *given)
            case "Cov", [x, y]:
                return self.covariance(x, y)
            case _, [body, ast.Tuple([ast.Name(index), low, high])] if name in chance.RELATIONS:
                family = [place.variable(body) for place in self.members(index, low, high)]
                return chance.RELATIONS[name](self.at[SPACE], *family)
            case _ if name in chance.RELATIONS:
                return chance.RELATIONS[name](self.at[SPACE], *map(self.variable, args))
            case _, [x, *parameters] if name in chance.LAWS:
                return chance.LAWS[name](self.at[SPACE], self.variable(x), *map(of, parameters))
            case _ if name in PROPERTIES:
                holds_at = partial(PROPERTIES[name], *map(of, args))
                own = [
                    *self.numbers(),
                    Fraction(10**4),
                    Fraction(-(10**4)),
                    Fraction(9999, 10**4),
                    Fraction(10002, 10**4),
                ]
                if all(holds_at(x, y) for x, y in product([*VALUES[:8], *own], repeat=2) if x != y):
                    raise PresumedError
                return False
        sure(name in FUNCTIONS)
        return FUNCTIONS[name](*map(of, args))

    def holds(self, text, presume=False):
        """Whether a relation is defined and true, at every outcome."""
        node = _parsed(text)
        try:
            with suppress(KeyError):  # it asks for the outcome
                return self.of(node)
            sure(SPACE in self.at)
            return all(self.variable(node))
        except UndefinedError:
            return False
        except PresumedError:
            sure(re.match(rf"(ForAll|{'|'.join(PROPERTIES)})\(", text))
            if presume:
                return True
            raise


@cache
def _parsed(text):
    text = re.sub(r"\d+\.\d{10,}", lambda found: f"({Fraction(found[0])})", text)  # Python would round it
    try:
        return ast.parse(text.replace(" given ", ", ").replace(" -> ", " if ... else "), mode="eval").body
    except SyntaxError:
        raise UnsureError from None


def evaluate(text):
    """Of a formula with no variables, such as a value of a witness."""
    return Place({}).of(_parsed(text))


def declarations(case):
    """The name, the kind and the arguments of each."""
    for line in case.declare:
        name, kind, arguments = re.fullmatch(r"(\w+): ([a-z ]+)(?:\((.*)\))?", line).groups("")
        yield name, kind, arguments.split(", ")


def admitted(case, point):
    """The place of the point, if the declarations and the assumptions hold there."""
    place, implied = Place(dict(point)), []
    for name, kind, arguments in declarations(case):
        implied += [p.format(name, *arguments) for p in KINDS.get(kind, ())]
        if kind in ("integer", "natural"):
            place = place.where(name, point.get(name, Fraction(0)), True)
            if not place.holds(f"integer({name})"):
                return None
        elif name in point and kind in RANDOM + SAMPLES:
            place = place.where(name, Random(point[name]))
        elif name in point and kind.endswith(("vector", "matrix")):
            height, width = (whole(place.of(_parsed(size))) for size in (arguments * 2)[:2])
            if min(height, width) < 1:
                return None
            f, is_vector = point[name], kind.endswith("vector")
            entry = (lambda i, _, f=f: f(i)) if is_vector else (lambda i, j, f=f: f(i)(j))
            place = place.where(name, arrays.tabulated(entry, height, 1 if is_vector else width))
    return place if all(place.holds(p, presume=True) for p in (*implied, *case.assume)) else None


def standing(case, point):
    """One of inadmissible, holds, fails and unsure; or close, for a tie or a universal statement that seems to hold."""
    place = None
    try:
        place = admitted(case, point)
        return "inadmissible" if place is None else "holds" if place.holds(case.goal) else "fails"
    except (UnsureError, OverflowError) as error:
        return "close" if place and isinstance(error, TieError | PresumedError) else "unsure"
