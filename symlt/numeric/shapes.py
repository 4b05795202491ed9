"""Functions with finitely many values, so that a search over numbers can range over sequences and matrices too.

A sequence of size 3 is i ↦ x₁ if i ≤ 1, x₂ if i ≤ 2, and x₃ otherwise; the cells x₁, x₂, x₃ are real variables.
"""

from collections.abc import Iterable

from symlt.terms.sorts import REAL, Sort
from symlt.terms.term import Term, lam, make, rebuild, var


def _table(name: str, sort: Sort, size: int, integer: bool, first: int) -> Term | None:
    if sort == REAL:
        return var(name, integer=integer)
    if isinstance(sort, str) or sort[0] != REAL:
        return None
    index, body = var("i"), None
    for k in reversed(range(first, first + size)):
        cell = _table(f"{name}[{k}]", sort[1], size, integer, first)
        if cell is None:
            return None
        body = cell if body is None else _choice(index <= k, cell, body)
    return None if body is None else lam(index, body)


def _choice(condition: Term, yes: Term, no: Term) -> Term:
    if yes.sort == REAL:
        return make("ite", condition, yes, no)
    index = var(f"j{'′' * yes.depth}" if yes.sort[1] != REAL else "j")
    return lam(index, _choice(condition, yes(index), no(index)))


def shapes(variables: Iterable[Term], size: int, first: int = 1) -> dict[Term, Term]:
    """A table for each variable that is a function. Its cells have the indices from `first` on."""
    tables = {v: _table(v.name, v.sort, size, v.integer, first) for v in variables if v.sort != REAL}
    return {v: table for v, table in tables.items() if table is not None}


def trimmed(table: Term) -> Term:
    """A filled table without the case distinctions that distinguish nothing."""
    if table.op not in ("lam", "ite"):
        return table
    args = [trimmed(arg) for arg in table.args]
    if table.op == "ite" and (args[1] is args[2] or (args[2].op == "ite" and _continues(args[0], args[1], args[2]))):
        return args[2]
    return rebuild(table, args)


def _continues(condition: Term, value: Term, rest: Term) -> bool:
    return rest.args[1] is value and rest.args[0].args[0] is condition.args[0]
