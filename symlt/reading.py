"""From what a user writes (claim text, LaTeX or a SymPy object) to a claim."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, TypeAlias

from flint import fmpq

from symlt.errors import SymltError
from symlt.search.algebra import size
from symlt.terms import linear
from symlt.terms.claim import Claim
from symlt.terms.declarations import Scope, names, require_relation
from symlt.terms.parser import parse
from symlt.terms.term import Term, num, own_names

Formula: TypeAlias = Any  # claim text, LaTeX, a number or a SymPy object
MAX_SIZE = 1_000_000
_LATEX = frozenset("\\{$")
# What Python and JSON make of \frac, \theta, \right and the like.
_ESCAPED = re.compile(r"[\a\b\f\v][a-z]+|\t(heta|au|imes|anh?|ext|frac|op?|ilde)\b|\r(ight|ho|angle|floor|ceil)\b")


def listed(formulas: Formula | Iterable[Formula]) -> list[Formula]:
    if isinstance(formulas, Set):
        return sorted(formulas, key=str)
    return list(formulas) if isinstance(formulas, list | tuple | Iterator) else [] if formulas is None else [formulas]


def read(formula: Formula, meanings: Mapping[str, Term]) -> tuple[Term, tuple[Term, ...]]:
    """A formula's term, and the assumptions that its SymPy symbols carry."""
    if isinstance(formula, Term):
        return formula, ()
    if isinstance(formula, bool) or type(formula).__name__ in ("BooleanTrue", "BooleanFalse"):
        raise SymltError(f"the formula has already been evaluated to {formula}: pass it as text")
    if isinstance(formula, int | fmpq):
        return num(formula), ()
    if isinstance(formula, float):
        if not math.isfinite(formula):
            raise SymltError(f"{formula} is not a number")
        return parse(repr(formula)), ()
    if not isinstance(formula, str):
        from symlt.terms.from_sympy import from_sympy

        return from_sympy(formula, meanings)
    try:
        if lost := _ESCAPED.search(formula):
            raise SymltError(f"{lost[0]!r} lacks a backslash (in Python, write r'...'), at column {lost.start() + 1}")
        if not _LATEX.isdisjoint(formula):
            from symlt.drafts.formulas import read_latex

            return read_latex(formula.strip().strip("$"), meanings), ()
        return parse(formula, meanings), ()
    except SymltError as error:
        raise SymltError(f"{error} of {_excerpt(formula)}") from None


def _excerpt(formula: Formula) -> str:
    shown = " ".join(str(formula).split())
    return repr(shown if len(shown) <= 80 else shown[:77] + "...")


def read_relations(formulas: Iterable[Formula], meanings: Mapping[str, Term]) -> tuple[list[Term], list[Term]]:
    """The relations, and the assumptions that their symbols carry."""
    relations: list[Term] = []
    carried: list[Term] = []
    formulas = list(formulas)
    with own_names():
        found = [read(formula, meanings) for formula in formulas]
    for formula, (relation, implied) in zip(formulas, found, strict=True):
        try:
            relations.append(require_relation(relation))
            if relation.depth > 9 and size(relation) > MAX_SIZE:
                raise SymltError(f"written out, the formula has more than {MAX_SIZE} parts")
        except SymltError as error:
            raise SymltError(f"{error}: {_excerpt(formula)}") from None
        carried += implied
    return relations, carried


def read_claim(
    claim: Formula,
    assume: Formula | Iterable[Formula] = (),
    integers: str | Iterable[str] = (),
    declare: str | Iterable[str] = (),
) -> Claim:
    written = [claim, *listed(assume)], names(integers), listed(declare)
    with linear.marking():
        marked = _claim(*written)
    if all(linear.MARK not in p.free for p in (marked.goal, *marked.assumptions)):
        return marked
    from symlt.indices import require_in_range

    require_in_range(marked, plain := _claim(*written))
    return plain


def _claim(formulas: list[Formula], integers: list[str], declare: list[str]) -> Claim:
    scope = Scope(integers, declare)
    (goal, *assumptions), carried = read_relations(formulas, with_symbols(scope.meanings, formulas))
    found = Claim(goal, tuple(dict.fromkeys([*scope.assumptions, *carried, *assumptions])))
    used = [v.name for v in found.variables]
    if len(set(used)) < len(used):
        raise SymltError(f"'{max(used, key=used.count)}' is of two kinds, such as an integer and a real: declare one")
    return found


def with_symbols(meanings: Mapping[str, Term], formulas: Iterable[Formula]) -> dict[str, Term]:
    """`meanings`, and those of the formulas' SymPy symbols, so that text beside them means the same variables."""
    objects = [formula for formula in formulas if hasattr(formula, "free_symbols")]
    if not objects:
        return dict(meanings)
    from symlt.terms.from_sympy import symbol_meanings

    return symbol_meanings(objects) | dict(meanings)
