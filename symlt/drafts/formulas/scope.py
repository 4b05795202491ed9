"""What is known about symbols before a formula is read.

A symbol's key is its name with any label (`x`, `x_max`, `delta'`); the key of an indexed family ends in `_`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from symlt.drafts.formulas.nodes import Row
from symlt.terms.term import Term

VARIANCE = "sigma^2"  # the one power that may be a parameter, as in ℓ(μ, σ²)


class Definition(NamedTuple):
    """`key_indices(parameters) = body`. `parameters` is None for a quantity that is not a function.

    In a rule such as x_{t+1} = x_t − g_t, `clock` is the place of t among the indices, and `shift` is 1.
    """

    name: str
    key: str
    indices: tuple[str, ...]
    parameters: tuple[str, ...] | None
    body: Row = ()
    uses: frozenset[str] = frozenset()  # the free symbols of the body
    clock: int | None = None
    shift: int = 0
    is_real: bool = False  # whether its index is any number, as in f_a(x) = x^a
    domain: Row = ()  # the range of its parameter, if the text gives one
    conditions: tuple[Row, ...] = ()  # all that its sentence asks of its parameters and indices alone
    proviso: str = ""  # the words that confine it, such as "near the origin"


class Worked(NamedTuple):
    """The last form that a defined quantity was proved to have, with its parameters as the text's own letters."""

    body: Row
    ranged: frozenset[str]  # the letters of which something was assumed
    pinned: frozenset[str]  # those of them whose range may have an end point


@dataclass
class Scope:
    """`traits` holds pairs of a trait (real, integer, random, event, function, set, and so on) and a symbol's name."""

    traits: set[tuple[str, str]] = field(default_factory=set)
    definitions: dict[str, Definition] = field(default_factory=dict)
    shapes: dict[str, tuple[Row, ...]] = field(default_factory=dict)  # of vectors and matrices; () is a size not given
    ranges: dict[str, tuple[Row, Row]] = field(default_factory=dict)  # of a family's index, by the family's name
    spans: dict[str, tuple[Row, ...]] = field(default_factory=dict)  # a letter's last range: two ends, or a set
    worked: dict[str, Worked] = field(default_factory=dict)
    meanings: Mapping[str, Term] = field(default_factory=dict)  # given outright, for a claim outside a draft
    strict: bool = False  # no guesses, and no quantities that stand for what cannot be expressed

    @cached_property
    def _uses(self) -> dict[str, frozenset[str]]:
        uses: dict[str, frozenset[str]] = {}
        for definition in self.definitions.values():
            uses[definition.name] = uses.get(definition.name, frozenset()) | definition.uses
        return {**{f"bar_{name}": frozenset([name]) for name in self.ranges}, **uses}

    def reach(self, names: frozenset[str]) -> frozenset[str]:
        """The names, and those that their definitions use. Ask only once all the definitions are in."""
        new = names
        while new := frozenset().union(*(self._uses[name] for name in new if name in self._uses)) - names:
            names |= new
        return names
