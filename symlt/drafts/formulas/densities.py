"""Densities, and the reading in which each mean of a variable that has one is the integral against it."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from symlt.drafts.formulas.nodes import Row, Unread, show, split
from symlt.drafts.formulas.reader import Reader
from symlt.terms import build
from symlt.terms.build import INFINITY, MINUS_INFINITY, OMEGA, ONE, OUTCOME, PI, ZERO, exp, sqrt
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, replace, substitute, subterms, var

INTEGRATED = "by its density"  # a reading
WRITTEN = "density"  # the name of a law that comes with its formula
_X, _T, _K = var("x··"), var("t··"), var("k··", integer=True)


class Density(NamedTuple):
    """`value` is a term in _X, and `needs` what the law says of its parameters."""

    value: Term
    low: Term = MINUS_INFINITY
    high: Term = INFINITY
    needs: tuple[Term, ...] = ()
    is_mass: bool = False  # whether it gives the probability of each integer, or of each atom
    atoms: tuple[tuple[Term, Term], ...] = ()  # values with their probabilities, in place of a formula

    def mean(self, body: Term) -> Term:
        if self.atoms:
            return reduce(Term.__add__, (mass * substitute(body, {_X: value}) for value, mass in self.atoms))
        if self.is_mass:
            return build.summation(substitute(body * self.value, {_X: _K}), _K, self.low, self.high)
        return build.integral(body * self.value, _X, self.low, self.high)

    def of(self, x: Term) -> Term:
        """That the variable has it."""
        below = build.eq(build.probability(x <= _T), self.mean(build.indicator(_X <= _T)))
        return build.conjunction([*self.needs, build.forall(_T, below)])


def _gamma(a: Term) -> Term:
    return make("gamma", a)


def _bell(x: Term, mean: Term, variance: Term) -> Term:
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * PI * variance)


_OF_KERNEL: dict[str, Callable[..., Density]] = {
    "uniform_law": lambda a, b: Density(1 / (b - a), a, b, (a < b,)),
    "exponential_law": lambda r: Density(r * exp(-r * _X), ZERO, needs=(r > 0,)),
    "gamma_law": lambda a, r: Density(r**a / _gamma(a) * _X ** (a - 1) * exp(-r * _X), ZERO, needs=(a > 0, r > 0)),
    "normal_law": lambda m, v: Density(_bell(_X, m, v), needs=(v > 0,)),
}
_NAMED: dict[tuple[str, int], Callable[..., Density]] = {  # by name and number of parameters
    ("beta", 2): lambda a, b: Density(
        _gamma(a + b) / (_gamma(a) * _gamma(b)) * _X ** (a - 1) * (1 - _X) ** (b - 1), ZERO, ONE, (a > 0, b > 0)
    ),
    ("laplace", 2): lambda m, b: Density(exp(-build.absolute(_X - m) / b) / (2 * b), needs=(b > 0,)),
    ("laplace", 1): lambda b: _NAMED["laplace", 2](ZERO, b),
    ("cauchy", 2): lambda m, g: Density(g / (PI * (g**2 + (_X - m) ** 2)), needs=(g > 0,)),
    ("rayleigh", 1): lambda s: Density(_X / s**2 * exp(-(_X**2) / (2 * s**2)), ZERO, needs=(s > 0,)),
}


def _ends(bounds: list[Term], x: Term) -> tuple[Term, Term] | None:
    """Those of the interval that the bounds describe. An integer must be able to reach them."""
    signs = ("le",) if x.integer else ("le", "lt")
    low, high = ([p.args[at] for p in bounds if p.op in signs and p.args[1 - at] is x] for at in (0, 1))
    if len(low) + len(high) != len(bounds) or any(len(end) > 1 or x in end[0].free for end in (low, high) if end):
        return None
    return next(iter(low), MINUS_INFINITY), next(iter(high), INFINITY)


def _written(reader: Reader, rows: list[Row]) -> Density:
    """From its letter, its formula and the range of that letter, if there is one."""
    letter, formula, *domain = rows
    with reader.given({show(letter): _X}):
        value, bounds = reader.number(formula), [p for row in domain for p in build.conjuncts(reader.proposition(row))]
    if (ends := _ends(bounds, _X)) is None:
        raise Unread("the range of this density is not an interval", formula)
    return Density(value, *ends)


def stated(reader: Reader, name: str, arguments: Row) -> Density | None:
    """That of a law which the kernel does not know. Such a law is read only where means are integrals."""
    rows = split(arguments, (";" if name == WRITTEN else ",",))
    named = _NAMED.get(("laplace" if name == "lap" else name, len(rows)))
    if not (named or name == WRITTEN) or not reader.has(INTEGRATED, ""):
        return None
    return named(*map(reader.number, rows)) if named else _written(reader, rows)


def masses(p: Term) -> tuple[Term, Density] | None:
    """From P(X = k) = … for each integer k from one end on, or between two."""
    if p.op != "forall" or p.args[0].sort[0] != REAL:
        return None
    body, guards = p.args[0](_K), list[Term]()
    while body.op == "implies":
        body, guards = body.args[1], [*guards, *build.conjuncts(body.args[0])]
    ends = _ends([q for q in guards if q is not build.integer(_K)], _K)
    if build.integer(_K) not in guards or ends is None or (atom := _atom(body)) is None:
        return None
    x, value, mass = atom
    is_whole = all(end is INFINITY or end.integer or (end.op == "num" and end.value.q == 1) for end in ends)
    is_mass = value is _K and _K not in x.free and is_whole
    return (x, Density(substitute(mass, {_K: _X}), *ends, is_mass=True)) if is_mass else None


def _atom(p: Term) -> tuple[Term, Term, Term] | None:
    """The X, a and q of P(X = a) = q."""
    body = p.args[0].args[1](OUTCOME) if p.op == "eq" and p.args[0].op == "expect" else p
    if body.op != "ite" or body.args[0].op != "eq" or p.args[0] is not build.probability(body.args[0]):
        return None
    (x, value), mass = body.args[0].args, p.args[1]
    return (x, value, mass) if (value.free | mass.free).isdisjoint((OMEGA, OUTCOME)) else None


def tables(hypotheses: Iterable[Term]) -> dict[Term, tuple[Term, Density]]:
    """From several P(X = a) = q, where an a is no numeral: the kernel could not tell the values apart."""
    rows: dict[Term, dict[Term, tuple[Term, Term]]] = {}
    for p in hypotheses:
        if atom := _atom(p):
            rows.setdefault(atom[0], {})[p] = atom[1:]
    return {
        next(iter(own)): (x, Density(ZERO, needs=needs, is_mass=True, atoms=(*own.values(),)))
        for x, own in rows.items()
        if len(own) > 1 and any(value.free for value, _ in own.values())
        for needs in [tuple(mass >= 0 for _, mass in own.values() if mass.free)]
    }


def _given_by(p: Term) -> tuple[Term, Density] | None:
    """The variable to which a hypothesis gives a density."""
    if p.op in _OF_KERNEL:
        return p.args[1](OUTCOME), _OF_KERNEL[p.op](*p.args[2:])
    sides = p.args[0](_T).args if p.op == "forall" and p.args[0].sort[0] == REAL else ()
    if [side.op for side in sides] != ["expect", "integral"]:
        return masses(p)
    event, body = sides[0].args[1](OUTCOME), sides[1].args[0](_X)
    if event.op != "ite" or event.args[0].op != "le" or body.op != "mul":
        return None
    low, high = (end.args[0] if end.args else end for end in sides[1].args[1:])
    x, found = event.args[0].args[0], Density(body.args[1], low, high)
    return (x, found) if found.of(x) is p else None


def _inverted(subject: Term) -> tuple[Term, Term]:
    """The variable, and its value where the subject of the law is _X."""
    return (subject.args[0], exp(_X)) if subject.op == "log" else (subject, _X)


class Integration:
    """By the one density that the hypotheses give to the random variable of a goal. `source` is that hypothesis."""

    def __init__(self, goal: Term, hypotheses: Sequence[Term]) -> None:
        laws = {p: given for p in hypotheses if (given := _given_by(p))} | tables(hypotheses)
        found = {p: given for p, given in laws.items() if _inverted(given[0])[0].op == "app"}
        own = [p for p, (x, _) in found.items() if x.free - {OUTCOME} <= goal.free]
        if len(own) != 1:
            raise Unread("no one density is known")
        self.source, (subject, self.density) = own[0], found[own[0]]
        self.values = dict([_inverted(subject)])

    def is_given_by(self, p: Term) -> bool:
        atom = _atom(p)
        return p is self.source or (atom is not None and atom[0] in self.values and atom[1:] in self.density.atoms)

    def of(self, t: Term) -> Term | None:
        """None if anything else about chance is left in it."""
        for mean in [s for s in subterms(t) if s.op == "expect"][:1]:
            body = None if mean.loose else self.of(replace(mean.args[1](OUTCOME), self.values))
            return None if body is None else self.of(replace(t, {mean: self.density.mean(body)}))
        return t if t.free.isdisjoint((OMEGA, OUTCOME)) else None
