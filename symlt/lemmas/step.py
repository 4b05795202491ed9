"""The parts of a lemma, as its author writes them."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from functools import cached_property
from types import FrameType
from typing import TYPE_CHECKING, Any

from symlt import engine
from symlt.errors import SymltError
from symlt.lemmas.instances import quantified
from symlt.reading import Formula, listed, read_relations
from symlt.result import Answer
from symlt.terms import build
from symlt.terms.claim import Claim
from symlt.terms.declarations import names
from symlt.terms.term import Term, var, variables

if TYPE_CHECKING:
    from symlt.lemmas.lemma import Lemma


def authors_frame() -> FrameType:
    """The nearest caller outside this package."""
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return frame


def as_sympy(t: Term) -> Any:
    from symlt.terms.to_sympy import to_sympy

    return to_sympy(t)


class Use:
    """An instance of an earlier step, a lemma or a base fact: `Use("markov", X="exp(s*S)", a="exp(s*t)")`.

    A variable without a value gets whatever has its name here. The instance holds for all values of `every`.
    """

    def __init__(self, source: str | Lemma, /, *, every: str | Iterable[str] = (), **values: Formula) -> None:
        if not isinstance(source, str) and not hasattr(source, "conclusion"):
            raise SymltError(f"a step uses the name of a step, lemma or fact, or a Lemma; not {source!r:.80}")
        self.source, self.every, self.values = source, names(every), values
        self.name = source if isinstance(source, str) else source.name


class Step:
    """A formula that follows from the lemma's assumptions, its own (`assume`) and what it is `using`.

    Later steps get it for all values of the variables in `every`. It is proved by `induction` on a variable, upward
    from the bound that is assumed, if one is named; and separately where each of `cases` holds and fails.
    """

    lemma: Lemma
    cited = False

    def __init__(
        self,
        name: str,
        statement: Formula | Iterable[Formula],
        reason: str = "",
        *,
        assume: Formula | Iterable[Formula] = (),
        every: str | Iterable[str] = (),
        using: str | Use | Lemma | Iterable[str | Use | Lemma] = (),
        induction: str | None = None,
        cases: Formula | Iterable[Formula] = (),
    ) -> None:
        if not isinstance(name, str) or not name:
            raise SymltError("a step begins with its name")
        self.name, self.reason, self.induction = name, reason, induction
        self.formulas, self.assume, self.cases = listed(statement), listed(assume), listed(cases)
        if not self.formulas:
            raise SymltError(f"'{name}' has no formula")
        self.every = list(dict.fromkeys(names([*names(every), induction or ""])))
        self.using = [use if isinstance(use, Use) else Use(use) for use in listed(using)]
        frame = authors_frame()
        self.place = f"{frame.f_code.co_filename}:{frame.f_lineno}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    def error(self, cause: object) -> SymltError:
        return SymltError(f"{self.place}: {self.lemma.name}, {self.name}: {cause}")

    def relations(self, formulas: list[Formula], folded: bool = False) -> list[Term]:
        meanings = self.lemma.meanings | (self.lemma.scope.folded() if folded else {})
        try:
            return read_relations(formulas, meanings)[0]
        except SymltError as error:
            raise self.error(error) from None

    @cached_property
    def local(self) -> tuple[Term, ...]:
        """The assumptions that the lemma does not make."""
        carried = self.lemma.carried([*self.formulas, *self.assume])
        return tuple(p for p in (*carried, *self.relations(self.assume)) if p not in self.lemma.given)

    @cached_property
    def claim(self) -> Claim:
        """With every local definition written out."""
        return Claim(build.conjunction(self.relations(self.formulas)), (*self.lemma.given, *self.local))

    @property
    def written(self) -> Claim:
        """The formula and its own assumptions, with the names of local definitions kept: for display only."""
        return Claim(build.conjunction(self.relations(self.formulas, True)), tuple(self.relations(self.assume, True)))

    @cached_property
    def general(self) -> list[Term]:
        """The variables of `every`."""
        found = {v.name: v for v in self.claim.variables}
        for name in self.every:
            if name not in found:
                raise self.error(f"'{name}' does not occur in the step")
            if name != self.induction and found[name] in variables(*self.lemma.given):
                raise self.error(f"the lemma's assumptions fix '{name}': assume its range in the step instead")
        if self.induction and found[self.induction] is not var(self.induction, integer=True):
            raise self.error(f"induction needs '{self.induction}' to be declared an integer")
        return [found[name] for name in self.every]

    @property
    def closed(self) -> Term:
        """The step as one formula, which takes only the lemma's assumptions for granted."""
        return quantified(self.claim.goal, self.local, self.general)

    @property
    def testable(self) -> Claim:
        """The claim, given what the lemma cites. A counterexample has to respect that too."""
        return Claim(self.claim.goal, (*self.claim.assumptions, *(s.closed for s in self.lemma.steps if s.cited)))

    @property
    def statement(self) -> Any:
        return as_sympy(self.claim.goal)

    @property
    def assumptions(self) -> tuple[Any, ...]:
        return tuple(map(as_sympy, self.claim.assumptions))

    def verify(self) -> Answer:
        """A proof, with Hypothesis as a cross-check. Failing that, a counterexample or else mpmath's check."""
        return Answer.of(self.lemma.argument.checked(self))

    def verify_symbolic(self) -> Answer:
        return Answer.of(self.lemma.argument.symbolic(self))

    def verify_numeric(self, *, dps: int = 50) -> Answer:
        return Answer.of(engine.verify_numeric(self.testable, dps=dps))

    def verify_random(self, *, examples: int = 200, seed: int = 0) -> Answer:
        return Answer.of(engine.verify_random(self.testable, examples=examples, seed=seed))


class Cited(Step):
    """A result that is cited and not proved. It becomes a hypothesis, which the lemma lists in `needs`."""

    cited = True
