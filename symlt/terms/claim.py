"""A claim, as its author states it."""

from typing import NamedTuple

from symlt.terms.term import Term, variables


class Claim(NamedTuple):
    """`goal` is defined and true wherever all `assumptions` are. `kernel.meaning` makes that precise."""

    goal: Term
    assumptions: tuple[Term, ...] = ()

    @property
    def variables(self) -> list[Term]:
        return variables(self.goal, *self.assumptions)
