"""A claim's exact truth value in small cases. This is a test, and nothing rests on it but the verdict `tested`.

A quantifier over a range of integers is counted through. Under an ∃ over the reals or over sequences, what is left
once the numbers are put in is a formula in the unknowns, which the tableau decides if it is linear.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import fmpq

from symlt.errors import SymltError
from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search import tableau
from symlt.search.context import OutOfWorkError, Search
from symlt.terms.build import FALSE, TRUE, ZERO, eq
from symlt.terms.random import quantified_range
from symlt.terms.sorts import REAL, Sort
from symlt.terms.term import Term, fresh, lam, make, num, variables

Value = Any  # a truth value, an int or a Fraction, a Table, or a Term in the unknowns
_WORK = 100_000  # of the tableau, on one ∃
_EXACT: dict[str, Callable[..., Value]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "abs", "le", "lt", "eq")},
    "div": Fraction,
    "pow": lambda base, exponent: Fraction(base) ** operator.index(exponent),
    "floor": math.floor,
    "ceiling": math.ceil,
    "min": min,
    "max": max,
    "factorial": math.factorial,
    "binomial": lambda n, k: math.comb(n, k) if k >= 0 else 0,
    "integer": lambda x: x.denominator == 1,
    "true": lambda: True,
    "false": lambda: False,
}
_FOLDS = {"sum": ("add", 0), "product": ("mul", 1)}


class Table:
    """A sequence, given by a mapping of indices or by a list that starts at index 1."""

    def __init__(self, entries: Any) -> None:
        pairs = entries.items() if isinstance(entries, Mapping) else enumerate(entries, 1)
        self.entries = {index: _given(entry) for index, entry in pairs}
        self._hash = hash(tuple(self.entries.items()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.entries == other.entries


def _given(value: Any) -> Value:
    if isinstance(value, Mapping | list | tuple | range):
        return Table(value)
    if not isinstance(value, int | Fraction):
        raise SymltError(f"a value in a small case is an int, a Fraction, or a list or a mapping of them: {value!r}")
    return value if isinstance(value, Fraction) else int(value)


def case_values(wanted: list[Term], case: Mapping[str, Any]) -> dict[Term, Value]:
    if not isinstance(case, Mapping) or case.keys() != {v.name for v in wanted}:
        raise SymltError(f"a small case must give values to exactly: {', '.join(v.name for v in wanted)}")
    return {v: _given(case[v.name]) for v in wanted}


def as_term(value: Value, sort: Sort = REAL) -> Term:
    """A table is 0 where it has no entry."""
    if isinstance(value, Term):
        return value
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(sort, str):
        return num(fmpq(value.numerator, value.denominator))
    indices: list[Term] = []
    rest: Sort = sort
    while isinstance(rest, tuple):
        indices.append(fresh("i", *indices))
        rest = rest[1]
    return reduce(lambda body, index: lam(index, body), reversed(indices), _looked_up(value, indices))


def _looked_up(value: Value, indices: list[Term]) -> Term:
    if not indices:
        return as_term(value)
    result = ZERO
    for index, entry in reversed(value.entries.items()):
        result = make("ite", eq(indices[0], index), _looked_up(entry, indices[1:]), result)
    return result


def _apply(op: str, *values: Value) -> Value:
    if any(isinstance(value, Term) for value in values):
        return make(op, *map(as_term, values))
    result = _EXACT[op](*values)
    return result.numerator if isinstance(result, Fraction) and result.denominator == 1 else result


def _join(op: str, left: Value, right: Callable[[], Value]) -> Value:
    if isinstance(left, Term):
        return make(op, left, as_term(right()))
    return right() if left == (op != "or") else op != "and"


class Evaluator:
    """Remembers the value of each binder, by the values of the variables that it mentions."""

    def __init__(self) -> None:
        self._binders: dict[Term, tuple[list[Term], Term, Term]] = {}
        self._values: dict[tuple[Value, ...], Value] = {}

    def truth(self, p: Term, point: dict[Term, Value]) -> bool:
        try:
            return bool(self._value(p, point))
        except (KeyError, TypeError, ValueError, ZeroDivisionError, AttributeError, OutOfWorkError) as error:
            raise SymltError(f"a small case cannot be evaluated exactly ({type(error).__name__}: {error})") from None

    def _value(self, t: Term, at: dict[Term, Value]) -> Value:
        op, args = t.op, t.args
        if op == "var":
            return at[t]
        if op == "num":
            return int(t.value.p) if t.value.q == 1 else Fraction(int(t.value.p), int(t.value.q))
        if op in ("and", "or", "implies"):
            return _join(op, self._value(args[0], at), lambda: self._value(args[1], at))
        if op in ("forall", "exists", *_FOLDS):
            return self._remembered(t, at)
        if op == "ite" and isinstance(condition := self._value(args[0], at), bool):
            return self._value(args[1 if condition else 2], at)
        values = [self._value(arg, at) for arg in args]
        if op == "app":
            return values[0].entries[values[1]] if isinstance(values[0], Table) else values[0](as_term(values[1]))
        return _apply(op, *values)

    def _remembered(self, t: Term, at: dict[Term, Value]) -> Value:
        if t not in self._binders:
            x = fresh(f"x·{len(self._binders)}", t, sort=t.args[0].sort[0])
            self._binders[t] = variables(t), x, t.args[0](x)
        mentioned, x, body = self._binders[t]
        key = (t, *[at[v] for v in mentioned])
        if key not in self._values:
            self._values[key] = self._bound(t, x, body, at)
        return self._values[key]

    def _bound(self, t: Term, x: Term, body: Term, at: dict[Term, Value]) -> Value:
        ranged = (*t.args[1:], body) if t.op in _FOLDS else quantified_range(t, x)
        if ranged is None:
            return self._solved(t, self._value(body, at | {x: x}), x)
        low, high, body = ranged
        indices = range(math.ceil(self._value(low, at)), math.floor(self._value(high, at)) + 1)
        values = (self._value(body, at | {x: index}) for index in indices)
        if t.op in _FOLDS:
            op, unit = _FOLDS[t.op]
            return reduce(lambda total, value: _apply(op, total, value), values, unit)
        decisive, undecided = t.op == "exists", []
        for value in values:
            if value is decisive:
                return decisive
            undecided += [value] if isinstance(value, Term) else []
        return reduce(lambda p, q: make("or" if decisive else "and", p, q), undecided) if undecided else not decisive

    def _solved(self, t: Term, formula: Value, x: Term) -> Value:
        """An inner ∃ is kept as a formula, and the outermost is decided."""
        if t.op == "forall":
            raise ValueError("a ∀ needs a range of integers")
        if isinstance(formula, bool):
            return formula
        whole = make("exists", lam(x, formula))
        if whole.free:
            return whole
        while whole.op == "exists":
            whole = whole.args[0](fresh("x", whole, sort=whole.args[0].sort[0]))
        if not _is_linear(whole):
            raise ValueError("an ∃ over the reals must be linear")
        return not isinstance(tableau.satisfy([rules.assume(whole)], Search(_WORK).spend), Theorem)


def _is_linear(p: Term, positive: bool = True) -> bool:
    """Whether the tableau decides p: no ∃ in it is denied, and each comparison is linear in the unknowns."""
    if p.op == "exists":
        return positive and p.args[0].sort[0] == REAL and _is_linear(p.args[0](fresh("x", p)))
    if p.op in ("and", "or", "implies"):
        return _is_linear(p.args[0], positive != (p.op == "implies")) and _is_linear(p.args[1], positive)
    if p.op in ("le", "lt", "eq"):
        return all(len(m) <= 1 and all(atom.op in ("var", "app") for atom in m) for m in difference(p))
    return p in (TRUE, FALSE)
