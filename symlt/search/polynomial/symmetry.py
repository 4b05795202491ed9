"""Without loss of generality: if swapping atoms changes neither the goal nor the rows, suppose them in order.

The goal is proved once for ordered variables. The order is then dropped one variable at a time, as in insertion sort.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise

from flint import fmpq

from symlt.kernel.polynomial import Polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import key, monomial_of
from symlt.search.logic import close, detach, restate, specialize
from symlt.search.polynomial.cone import by_sign, relation, supposed
from symlt.search.polynomial.pivots import Prover
from symlt.search.polynomial.system import System
from symlt.search.rows import Row
from symlt.terms.term import Term, var

MAX_GROUP = 8


def renamed(p: Polynomial, names: Mapping[Term, Term]) -> Polynomial:
    return {monomial_of(names.get(x, x) for x in m): c for m, c in p.items()}


def _name(p: Polynomial, op: str) -> Hashable:
    return key(p), op


def _excess(a: Term, b: Term) -> Polynomial:
    return {(a,): fmpq(1), (b,): fmpq(-1)}


def symmetric_atoms(system: System, p: Polynomial) -> list[Term]:
    """The largest set of atoms that may be permuted freely."""
    rows = {_name(row.p, row.op) for row in system.rows}
    groups: list[list[Term]] = []
    for x in (x for x in system.atoms if x.free):
        for group in groups:
            swap = {x: group[0], group[0]: x}
            system.spend(1 + len(p) // 3)
            if renamed(p, swap) == p and all(_name(renamed(row.p, swap), row.op) in rows for row in system.rows):
                group.append(x)
                break
        else:
            groups.append([x])
    return max(groups, key=len, default=[])[:MAX_GROUP]


class _Lemma:
    """For all values of the variables that satisfy the premises: the conclusion."""

    def __init__(self, variables: Sequence[Term], premises: Sequence[Row], conclusion: Row) -> None:
        self.variables, self.premises, self.conclusion = variables, premises, conclusion
        self._theorem: Theorem | None = None

    def at(self, values: Sequence[Term], known: Sequence[Row]) -> Row:
        names = dict(zip(self.variables, values, strict=True))
        rows = {_name(row.p, op): row for row in known for op in (row.op, "le" if row.op == "lt" else row.op)}

        def prove() -> Theorem:
            if self._theorem is None:
                stated = [row.theorem.statement for row in self.premises]
                self._theorem = close(self.conclusion.theorem, self.variables, stated)
            theorem = specialize(self._theorem, *values)
            for row in self.premises:
                theorem = detach(
                    theorem, restate(theorem.statement.args[0], rows[_name(renamed(row.p, names), row.op)].theorem)
                )
            return theorem

        return Row(renamed(self.conclusion.p, names), self.conclusion.op, prove)


def _inserted(lemma: _Lemma, place: int, last: int, known: list[Row], op: str) -> Row | None:
    """The variables before `last` are in order, and that one is known to exceed those from `place` on."""
    v = list(lemma.variables)
    order = [*v[:place], v[last], *v[place:last], *v[last + 1 :]]
    if place == 0:
        return lemma.at(order, known)

    def case(row: Row) -> Row | None:
        return (
            lemma.at(order, [*known, row]) if row.op == "le" else _inserted(lemma, place - 1, last, [*known, row], op)
        )

    return by_sign(_excess(v[place - 1], v[last]), op, case)


def by_symmetry(system: System, p: Polynomial, strict: bool, prove: Prover) -> Row | None:
    group = symmetric_atoms(system, p)
    if len(group) < 2:
        return None
    atoms = [*group, *[x for x in system.atoms if x not in group and x.free]]
    variables = [var(f"s·{n}") for n in range(len(atoms))]
    names = dict(zip(atoms, variables, strict=True))
    given = [supposed(renamed(row.p, names), row.op) for row in system.rows]
    ordered = [supposed(_excess(a, b), "le") for a, b in pairwise(variables[: len(group)])]
    found = prove(
        System(system.search, [*given, *ordered], [names.get(x, x) for x in system.atoms]), renamed(p, names), strict
    )
    for last in reversed(range(1, len(group))):
        if found:
            lemma = _Lemma(variables, [*given, *ordered[:last]], found)
            found = _inserted(lemma, last, last, [*given, *ordered[: last - 1]], relation(strict))
    return found and _Lemma(variables, given, found).at(atoms, system.rows)
