"""What is known about symbols before a formula is read.

A symbol's key is its name with any label (`x`, `x_max`, `delta'`); the key of an indexed family ends in `_`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from symlt.drafts.formulas.nodes import Row, symbols
from symlt.terms.term import Term


class Definition(NamedTuple):
    """`key_indices(parameters) = body`. `parameters` is None for a quantity that is not a function."""

    key: str
    indices: tuple[str, ...]
    parameters: tuple[str, ...] | None
    body: Row


@dataclass
class Scope:
    """`traits` holds pairs of a trait (real, integer, random, event, function, set, foreign) and a symbol's name."""

    traits: set[tuple[str, str]] = field(default_factory=set)
    definitions: dict[str, Definition] = field(default_factory=dict)
    shapes: dict[str, tuple[Row, ...]] = field(default_factory=dict)  # of vectors and matrices; () is a size not given
    ranges: dict[str, tuple[Row, Row]] = field(default_factory=dict)  # of a family's index, by the family's name
    meanings: Mapping[str, Term] = field(default_factory=dict)  # given outright, for a claim outside a draft
    strict: bool = False  # no guesses, and no quantities that stand for what cannot be expressed

    def reach(self, names: frozenset[str]) -> frozenset[str]:
        """The names, and those that their definitions use."""
        found = set(names)
        while True:
            bodies = [
                d
                for d in self.definitions.values()
                if any(d.key == n or d.key.startswith((n + "_", n + "'")) for n in found)
            ]
            more = {name for d in bodies for name in symbols(d.body) - {*d.indices, *(d.parameters or ())}} - found
            if not more:
                return frozenset(found)
            found |= more
