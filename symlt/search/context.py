"""What the search knows at one place in a proof, and how much work it has left."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from importlib import import_module
from operator import call
from typing import Any, NamedTuple, TypeVar
from weakref import ref

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.consequences import consequences, definition
from symlt.search.logic import lhs
from symlt.search.rows import COMPARISONS, Row, limits
from symlt.search.samples import Samples, has_space
from symlt.terms.random import random_heads
from symlt.terms.sorts import REAL, Sort
from symlt.terms.term import Term, fresh

T = TypeVar("T")
_LOOK_UP = 20  # work between two looks at the clock


@cache
def load(path: str) -> Any:
    """The function `module:name` of this package. Methods are loaded when first needed, to keep the start quick."""
    module, name = path.split(":")
    return getattr(import_module(f"symlt.search.{module}"), name)


def memo(table: dict[Hashable, Any], name: Hashable, compute: Callable[[], T]) -> T:
    """The entry of a table such as `Context.passing`, which is computed if it is missing."""
    if name not in table:
        table[name] = compute()
    found: T = table[name]
    return found


class OutOfWorkError(Exception):
    """The search, or a part of it that was given a limit, has used up its work."""


class Note(NamedTuple):
    """Why a theorem holds, for explanations: the method's name and the terms that it chose."""

    method: str
    terms: tuple[Term, ...] = ()


class Pause(NamedTuple):
    """A question that the search asks once, after so much work. It gives up if the answer is yes."""

    after: int
    hopeless: Callable[[], bool]


class Search:
    """One attempt at one claim. A unit of work is about ten microseconds."""

    def __init__(self, limit: int, deadline: float | None = None) -> None:
        self.work, self.limit, self.deadline = 0, limit, deadline
        self.pauses: list[Pause] = []  # in order
        self.plausible: list[Term] = []  # goals in which a hunt has already seen nothing wrong
        self._looked = -_LOOK_UP
        self.notes: dict[Theorem, Note] = {}
        self.failures: dict[tuple[Term, frozenset[Term]], int] = {}  # a goal and its facts: the depth that failed
        self.shared: dict[Hashable, Any] = {}  # what methods keep for all contexts alike
        self.evaluating: set[Term] = set()  # the derivatives, limits and integrals being worked out, in any context
        self.misses = 0  # side conditions that failed: what was worked out meanwhile may improve with more facts
        self.contexts: list[ref[Context]] = []

    def close(self) -> None:
        """What methods keep in a context refers back to it, and would wait for a collection."""
        for ctx in filter(None, map(call, self.contexts)):
            ctx.passing.clear()
            ctx.lasting.clear()
        self.shared.clear()

    @property
    def share(self) -> int:
        """The most that one of several methods should have of the work that is left."""
        return max((self.limit - self.work) * 3 // 5, 20_000)

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self._looked + _LOOK_UP:
            self._looked = self.work
            while self.limit and self.pauses and self.work > self.pauses[0].after:
                if self.pauses.pop(0).hopeless():
                    self.limit = 0
            if self.deadline is not None and time.monotonic() > self.deadline:
                self.limit = 0
        if self.work > self.limit:
            raise OutOfWorkError

    def within(self, work: int, attempt: Callable[[], T | None]) -> T | None:
        """Give up on one attempt after `work`, and go on."""
        outer = self.limit
        self.limit = min(outer, self.work + work)
        try:
            return attempt()
        except OutOfWorkError:
            if self.work > outer or not self.limit:
                raise
            return None
        finally:
            self.limit = outer if self.limit else 0


def _support(p: Polynomial) -> frozenset[Monomial]:
    return frozenset(filter(None, p))


class Context:
    """Facts, each a theorem, with what has been worked out from them."""

    def __init__(self, search: Search, parent: Context | None = None) -> None:
        self.search = search
        self.spend = search.spend
        search.contexts.append(ref(self))
        self.facts: list[Theorem] = list(parent.facts) if parent else []
        self.known: dict[Term, Theorem] = dict(parent.known) if parent else {}  # facts, and goals proved so far
        self.rows: list[Row] = list(parent.rows) if parent else []  # facts as stated, and in normal form
        self.by_support: dict[frozenset[Monomial], tuple[Row, ...]] = dict(parent.by_support) if parent else {}
        self.definitions: dict[Term, Theorem] = dict(parent.definitions) if parent else {}
        self.lasting: dict[Hashable, Any] = dict(parent.lasting) if parent else {}  # no new fact would improve these
        self.passing: dict[Hashable, Any] = {}  # forgotten when a fact is added
        self.samples: Samples = Samples(self.facts, parent.samples if parent else None, search.spend)
        self.random: bool = parent.random if parent else False  # a fact speaks of a probability space
        self.heads: frozenset[Term] = parent.heads if parent else frozenset()  # the random variables of such facts
        self.floored: frozenset[Term] = parent.floored if parent else frozenset()  # see `limits`
        self.capped: frozenset[Term] = parent.capped if parent else frozenset()
        self.active: set[Hashable] = set()  # being worked out now
        self.depths: dict[Term, int] = {}  # the goals being worked on now, in their simplest form

    def learn(self, *theorems: Theorem) -> None:
        """Add facts that follow from those here."""
        for theorem in (found for given in theorems for found in consequences(given)):
            statement = theorem.statement
            if statement in self.known and self.known[statement] in self.facts:
                continue
            self.known[statement] = theorem
            self.facts.append(theorem)
            self.passing.clear()
            floored, capped = limits(statement)
            self.floored, self.capped = self.floored | floored, self.capped | capped
            if has_space(statement):
                self.random, self.heads = True, self.heads | random_heads(statement)
            if statement.op.endswith("_law") and statement.op != "same_law":
                self.learn(load("probability.outcomes:law_range")(theorem))
            if statement.op in COMPARISONS:
                self.add_row(Row.of(theorem))
            if statement.op == "eq" and (solved := definition(theorem, self.definitions)):
                self.definitions[lhs(solved)] = solved
                self.lasting.clear()
        for given in theorems:  # as they stand, too
            self.known.setdefault(given.statement, given)

    def add_row(self, row: Row) -> None:
        if support := _support(row.p):
            alike = self.by_support.get(support, ())
            for other in alike:
                if other.p == row.p and other.op in (row.op, "lt" if row.op == "le" else ""):
                    return
            self.by_support[support] = (*alike, row)
        self.rows.append(row)

    def parallel(self, p: Polynomial) -> list[tuple[fmpq, Row]]:
        """The rows q for which p = c·q + d with numbers c and d, each with its c."""
        support, found = _support(p), []
        for row in self.by_support.get(support, ()):
            first, *others = [p[monomial] / row.p[monomial] for monomial in support]
            if others.count(first) == len(others):
                found.append((first, row))
        return found

    def escapes(self, inequality: Term) -> bool:
        """Whether it fails as one variable runs off in a direction that no fact bars, so that it cannot follow."""
        floored, capped = limits(inequality)
        return not (floored - capped <= self.floored and capped - floored <= self.capped)

    def knowing(self, *theorems: Theorem) -> Context:
        """An inner context with more facts."""
        inner = Context(self.search, self)
        self.spend(5)
        inner.learn(*theorems)
        return inner

    def assuming(self, *propositions: Term) -> Context:
        """An inner context, whose theorems may have these hypotheses."""
        return memo(self.passing, ("assuming", *propositions), lambda: self.knowing(*map(rules.assume, propositions)))

    def only(self, theorems: Iterable[Theorem]) -> Context:
        """A context with these facts and no others."""
        other = Context(self.search)
        self.spend(5)
        other.learn(*theorems)
        return other

    def without(self, fact: Theorem, *propositions: Term) -> Context:
        """A context that lacks one fact, and assumes the propositions instead."""
        others = (other for other in self.facts if other is not fact)
        name = ("without", fact, *propositions)
        return memo(self.passing, name, lambda: self.only([*others, *map(rules.assume, propositions)]))

    def assumed(self) -> set[Term]:
        """The hypotheses on which the facts rest."""
        return {p for fact in self.facts for p in fact.hypotheses}

    def fresh(self, name: str, *avoid: Term, sort: Sort = REAL, integer: bool = False) -> Term:
        """A variable that no fact here mentions or rests on."""
        stated = [fact.statement for fact in self.facts]
        return fresh(name, *avoid, *self.assumed(), *stated, sort=sort, integer=integer)

    def remember(self, name: Hashable, compute: Callable[[], T]) -> T:
        """Cache a result: for inner contexts too, unless a side condition failed on the way."""
        result: T
        if name in self.lasting:
            result = self.lasting[name]
        elif name in self.passing:
            self.search.misses += 1
            result = self.passing[name]
        else:
            before = self.search.misses
            result = compute()
            (self.lasting if self.search.misses == before else self.passing)[name] = result
        return result

    def quick(self, goal: Term) -> Theorem | None:
        """Prove a side condition by signs, normal forms and linear arithmetic, with no search."""
        found: Theorem | None = self.known.get(goal) or load("quick:quick")(self, goal)
        return found

    def prove(self, goal: Term, depth: int) -> Theorem | None:
        """Prove any proposition, nesting methods at most `depth` deep. Definedness is not part of the goal."""
        found: Theorem | None = self.known.get(goal) or load("goals:prove")(self, goal, depth)
        return found

    def prove_all(self, goals: Iterable[Term], depth: int) -> list[Theorem] | None:
        found = []
        for goal in goals:
            theorem = self.prove(goal, depth)
            if theorem is None:
                return None
            found.append(theorem)
        return found

    def deepening(self, goal: Term, depths: Iterable[int]) -> Theorem | None:
        """Prove a goal at the first of the depths that will do."""
        for depth in depths:
            if found := self.prove(goal, depth):
                return found
        return None

    def note(self, theorem: Theorem, method: str, *terms: Term) -> Theorem:
        self.search.notes.setdefault(theorem, Note(method, terms))
        return theorem
