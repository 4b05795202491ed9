"""A step with the facts that bear on it, as terms."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field

from symlt.drafts.context.facts import Fact
from symlt.drafts.formulas.reader import Reader
from symlt.terms.build import OMEGA, OUTCOME, conjunction, iff
from symlt.terms.claim import Claim
from symlt.terms.term import Term, lam, rebuild

BOUND = "bound "  # starts the name of the variable of a supremum or an infimum


@dataclass
class Reading:
    """`stated` and `earlier` give the fact behind each term; a term that only the notation implies has none."""

    reader: Reader
    goal: Term
    own: dict[str, int]  # the ambiguities of the step itself
    inexact: str
    stated: dict[Term, Fact | None] = field(default_factory=dict)
    earlier: dict[Term, Fact] = field(default_factory=dict)  # earlier steps, and conditions that have lapsed
    proved: frozenset[Fact] = frozenset()
    aside: list[Fact] = field(default_factory=list)
    spare: frozenset[Term] = frozenset()  # hypotheses about every index, of which the step's own case is stated too
    inside: dict[Fact, list[Term]] = field(default_factory=dict)  # what puts the step within a hypothesis's domain
    premise: Term | None = None
    rest: tuple[Term, ...] = ()  # the other bounds of a range that is said to be equivalent to the premise
    varied: Term | None = None  # the letter of the step's objective
    definitions: list[Fact] = field(default_factory=list)
    laws: tuple[Term, ...] = ()  # the hypotheses on chance, in a reading that has put them into the goal's means
    law: Fact | None = None  # the one that gave a density
    simpler: Callable[[], list["Reading"]] = list  # forms with its defined functions unknown, or worked out

    @property
    def established(self) -> list[Term]:
        """The earlier steps that are proved, from hypotheses that still hold."""
        return [p for p, fact in self.earlier.items() if fact in self.proved]

    @property
    def put_in(self) -> list[Fact]:
        """What the goal rests on without being a hypothesis."""
        return [*self.definitions, *filter(None, [self.law])]

    def claim(self, *extra: Term) -> Claim:
        return Claim(self.goal, tuple(dict.fromkeys([*self.stated, *extra])))

    def without_rules(self, assumptions: tuple[Term, ...]) -> tuple[Term, ...]:
        """Those that might clash. A rule and its first value always have a sequence, if no more is said of that."""
        rules = [p for p in assumptions if (fact := self.stated.get(p)) and fact.definition]
        others = tuple(p for p in assumptions if p not in rules)
        names = {key.rstrip("_") for key in self.reader.ruled}
        return others if all(v.name not in names for v in unknowns(*others)) else assumptions

    def as_equivalence(self) -> "Reading":
        """The step and the statement before it hold together or not at all."""
        if self.premise is None:
            return self
        stated = {p: fact for p, fact in self.stated.items() if p is not self.premise}
        whole = conjunction([self.goal, *self.rest])
        return dataclasses.replace(self, goal=iff(self.premise, whole), stated=stated, premise=None)

    def narrowed(self, fold: bool) -> "Reading":
        """With only the facts about the step's own variables; if `fold`, with defined letters left as letters."""
        names = self.reader.named if fold else {}
        goal = _folded(self.goal, names)
        own = unknowns(goal, *(_folded(p, names) for p in [self.premise] if p))
        stated = {
            q: fact
            for p, fact in self.stated.items()
            if not (fold and p in self.spare) and unknowns(q := _folded(p, names)) <= own
        }
        earlier = {q: fact for p, fact in self.earlier.items() if unknowns(q := _folded(p, names)) <= own}
        premise = self.premise and _folded(self.premise, names)
        rest = tuple(_folded(p, names) for p in self.rest)
        return dataclasses.replace(self, goal=goal, stated=stated, earlier=earlier, premise=premise, rest=rest)


def _folded(t: Term, names: dict[Term, Term]) -> Term:
    """`t` with a name for each body, inside expectations too."""
    if t in names or not names or not t.args:
        return names.get(t, t)
    if t.op in ("expect", "integrable") and OUTCOME not in t.free and not t.loose:
        return rebuild(t, [t.args[0], lam(OUTCOME, _folded(t.args[1](OUTCOME), names))])
    return rebuild(t, [_folded(arg, names) for arg in t.args])


def unknowns(*terms: Term) -> frozenset[Term]:
    return frozenset().union(*(t.free for t in terms)) - {OMEGA, OUTCOME}


def without_chance(claim: Claim) -> Claim:
    """A claim about numbers alone keeps only the hypotheses about numbers."""
    chance = (OMEGA, OUTCOME)
    if not claim.goal.free.isdisjoint(chance):
        return claim
    return Claim(claim.goal, tuple(p for p in claim.assumptions if p.free.isdisjoint(chance)))
