"""Declarations such as `n: integer` and `X, Y: random`, and definitions such as `q(u) := exp(u)/(1 + exp(u))`.

To add a kind, add a function to KINDS. It gets the name, and any arguments written in brackets after the kind.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from symlt.errors import SymltError
from symlt.terms import linear, properties, random
from symlt.terms.build import ONE
from symlt.terms.characters import usual_name
from symlt.terms.parser import NAME, parse, parse_list
from symlt.terms.sorts import FUNCTION, MATRIX, PROP, REAL, Sort
from symlt.terms.term import Term, fresh, lam, own_names, var, variables

_DECLARATION = re.compile(r"([^:]+):\s*([\w -]+?)\s*(?:\((.*)\))?\s*", re.DOTALL)
_HEAD = re.compile(r"\s*([^([]*?)\s*(?:[([](.*)[)\]])?\s*", re.DOTALL)


class Declared(NamedTuple):
    meaning: Term  # what the name stands for in a formula
    assumptions: tuple[Term, ...] = ()


def _plain(sort: Sort, integer: bool = False) -> Callable[[str], Declared]:
    return lambda name: Declared(var(name, sort, integer))


def _natural(name: str) -> Declared:
    n = var(name, integer=True)
    return Declared(n, (n >= 0,))


def _random(assumption: Callable[..., Term]) -> Callable[..., Declared]:
    """A random variable, of which something is assumed."""
    return lambda name, *args: Declared(x := random.random_variable(name), (assumption(x, *args),))


def _sample(relation: Callable[..., Term], law: str | None = None) -> Callable[..., Declared]:
    """X[1], …, X[n], independent or i.i.d., and perhaps of a named law."""

    def declared(name: str, n: Term, *parameters: Term) -> Declared:
        x, i = random.random_sequence(name), fresh("i", n, *parameters)
        if law is None and parameters:
            raise TypeError
        laws = [random.for_each(i, 1, n, random.law(law, x(i), *parameters))] if law else []
        return Declared(x, (relation(x(i), i, 1, n), *laws))

    return declared


def _array(build: Callable[..., Term], *assumed: Callable[[Term], Term], axes: int = 1) -> Callable[..., Declared]:
    """A vector or a matrix, or something made of them. A matrix with one size is square."""

    def declared(name: str, *sizes: Term) -> Declared:
        if len(sizes) > axes:
            raise TypeError
        sizes = tuple(map(linear.checked_size, sizes)) or (linear.DIMENSION,)
        meaning = build(name, *(sizes * axes)[:axes])
        return Declared(meaning, (*(n >= 1 for n in dict.fromkeys(sizes) if n.free), *(p(meaning) for p in assumed)))

    return declared


def _family(member: Callable[..., Term]) -> Callable[..., Term]:
    label = var("t·")
    return lambda name, *sizes: lam(label, member(name, *sizes, label))


def _of_vector(name: str, size: Term, field: bool = False) -> Term:
    x = linear.vector("x·", size)
    value = var(name, (FUNCTION, FUNCTION if field else REAL))(linear.as_function(x))
    return linear.abstracted(x, linear.array(size, ONE, lambda i, _: value(i)) if field else value)


def _function(holds: Callable[..., Term]) -> Callable[..., Declared]:
    return lambda name, *args: Declared(f := var(name, FUNCTION), (holds(f, *args),))


# Kinds whose arguments are sizes. A name in a size is an integer.
ARRAYS: dict[str, Callable[..., Declared]] = {
    "vector": _array(linear.vector),
    "unit vector": _array(linear.vector, lambda x: linear.equal(linear.inner(x, x), ONE)),
    "vector sequence": _array(_family(linear.vector)),
    "random vector": _array(lambda name, n: linear.array(n, ONE, lambda i, _: random.random_sequence(name)(i))),
    "vector function": _array(_of_vector),
    "vector field": _array(partial(_of_vector, field=True)),
    "matrix": _array(linear.matrix, axes=2),
    "matrix sequence": _array(_family(linear.matrix), axes=2),
    "symmetric matrix": _array(linear.matrix, linear.symmetric, axes=2),
    "orthogonal matrix": _array(linear.matrix, linear.orthogonal, axes=2),
    "invertible matrix": _array(linear.matrix, linear.invertible, axes=2),
    "positive semidefinite matrix": _array(linear.matrix, linear.semidefinite, axes=2),
    "positive definite matrix": _array(linear.matrix, linear.definite, axes=2),
}
KINDS: dict[str, Callable[..., Declared]] = {
    "real": lambda name: Declared(var(name)),
    "integer": lambda name: Declared(var(name, integer=True)),
    "natural": _natural,
    "positive": lambda name: Declared(var(name), (var(name) > 0,)),
    "function": _plain(FUNCTION),
    "sequence": _plain(FUNCTION),
    "integer sequence": _plain(FUNCTION, integer=True),
    "double sequence": _plain(MATRIX),
    **{
        f"{name.lower().replace('ly', 'ly ')} function": _function(holds)
        for name, holds in properties.CALLS.items()
        if holds is not properties.subgradient
    },
    **ARRAYS,
    "random": lambda name: Declared(random.random_variable(name)),
    "random sequence": lambda name: Declared(random.random_sequence(name)),
    "random double sequence": lambda name: Declared(random.random_double_sequence(name)),
    "event": lambda name: Declared(random.event(name)),
    "event sequence": lambda name: Declared(random.event_sequence(name)),
    "integrable": _random(random.integrable),
    "square integrable": _random(lambda x: random.integrable(x**2)),
    "bounded": _random(random.bounded),
    "independent": _sample(random.independent_family),
    "iid": _sample(random.iid_family),
    **{law.lower(): _random(partial(random.law, law)) for law in random.LAWS},
    **{f"iid {law.lower()}": _sample(random.independent_family, law) for law in random.LAWS},
}


def names(listed: str | Iterable[str]) -> list[str]:
    """The names in "m, n", "m n" or ["m", "n"]."""
    found = []
    for part in listed if isinstance(listed, Iterable) and not isinstance(listed, str) else [listed or ""]:
        found += usual_name(str(part)).replace(",", " ").split()
    for name in found:
        if not NAME.fullmatch(name):
            raise SymltError(f"{name!r} is not a name")
    return found


class Scope:
    """What each declared name means, and the assumptions that come with the declarations."""

    def __init__(self, integers: str | Iterable[str] = (), declare: str | Iterable[str] = ()) -> None:
        self.meanings: dict[str, Term] = {}
        self.assumptions: list[Term] = []
        self.definitions: list[str] = []
        for name in names(integers):
            self._bind(name, KINDS["integer"](name))
        for line in [declare] if isinstance(declare, str) else declare:
            if not isinstance(line, str):
                raise SymltError(f"a declaration is text such as 'x: positive', not {line!r:.80}")
            try:
                self._define(line) if ":=" in line else self._declare(line)
            except SymltError as error:
                raise SymltError(f"{error}, in {line[:80]!r}") from None

    def _bind(self, name: str, declared: Declared) -> None:
        if self.meanings.get(name, declared.meaning) is not declared.meaning:
            raise SymltError(f"'{name}' is declared twice")
        earlier = {v for t in (*self.meanings.values(), *self.assumptions) for v in t.free}
        if name not in self.meanings and var(name) in earlier and declared.meaning is not var(name):
            raise SymltError(f"'{name}' is used before it is declared")
        self.meanings[name] = declared.meaning
        self.assumptions += [p for p in declared.assumptions if p not in self.assumptions]

    def _declare(self, line: str) -> None:
        parts = _DECLARATION.fullmatch(line)
        if parts is None:
            raise SymltError("write a declaration as 'name: kind'")
        kind = " ".join(parts[2].split())
        if kind not in KINDS:
            raise SymltError(f"unknown kind '{kind}' (the kinds are {', '.join(KINDS)})")
        if kind in ARRAYS:
            for size in variables(*parse_list(parts[3] or "", self.meanings) or [linear.DIMENSION]):
                self._bind(size.name, KINDS["integer"](size.name))
        arguments = parse_list(parts[3] or "", self.meanings)
        for name in names(parts[1]):
            try:
                with own_names():
                    declared = KINDS[kind](name, *arguments)
            except TypeError:
                raise SymltError(f"'{kind}' does not take {len(arguments)} arguments") from None
            self._bind(name, declared)

    def _define(self, line: str) -> None:
        head, _, body = line.partition(":=")
        parts = _HEAD.fullmatch(head)
        if parts is None or not NAME.fullmatch(parts[1]):
            raise SymltError("write a definition as 'name := value' or 'name(x) := value'")
        parameters = {name: var(name) for name in names(parts[2] or "")}
        parameters |= {name: a for name, a in self.meanings.items() if name in parameters and linear.is_array(a)}
        value = parse(body, self.meanings | parameters)
        for parameter in reversed(parameters.values()):
            value = linear.abstracted(parameter, value)
        if var(parts[1]) in value.free:
            raise SymltError(f"'{parts[1]}' is defined in terms of itself")
        self._bind(parts[1], Declared(value))
        self.definitions.append(parts[1])

    def folded(self) -> dict[str, Term]:
        """The meanings with each defined name standing for itself: for showing a formula as it was written."""
        sorts = {name: self.meanings[name].sort for name in self.definitions}
        return self.meanings | {name: var(name, s) for name, s in sorts.items() if not linear.involves_arrays(s)}


def require_relation(t: Term) -> Term:
    if t.sort != PROP:
        raise SymltError("expected a relation such as 'a <= b', found an expression")
    return t
