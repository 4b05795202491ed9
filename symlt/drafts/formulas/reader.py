"""The state of one reading of a step and its hypotheses.

Notation is ambiguous. Where it is, the reader asks `choose`, and the caller may read again with other choices.
Notation also states things (a limit of a sum is an integer), which `learn` records; `settled` reads until
nothing learnt changes an earlier answer, so that a symbol has one meaning throughout.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from flint import fmpq

from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.nodes import Node, Row, Unread, rewritten, show, symbols, walk
from symlt.drafts.formulas.scope import Scope
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.traits import Log, Traits
from symlt.errors import SymltError
from symlt.terms.build import OUTCOME, eq
from symlt.terms.linear import COLUMN, ROW, entry, is_array
from symlt.terms.sorts import PROP, REAL, Sort
from symlt.terms.term import Term, num, var

if TYPE_CHECKING:
    from symlt.drafts.formulas.rounding import Printed

MAX_WORK = 50_000  # rows read for one step, which bounds the unfolding of definitions
_PASSES = 6
NECESSARY = "what it needs"  # a reading that only follows from a step: enough to refute it, but not to prove it
INSTANCE = "instance"  # likewise: each size, and the index of a sequence with a rule, has this value

_REMEMBERED = 4  # readings of one statement
_FINDINGS = words(
    """asked origins guesses unfolded arrays ruled functions labelled members squares counts named implied
    customary pinned"""
)

Answer = TypeVar("Answer")


class Memo(NamedTuple):
    """A statement as it was read, and all that this depended on and added to the reader."""

    value: Term | SymltError
    log: Log
    findings: dict[str, Any]
    variables: dict[tuple[str, Sort], Term]
    choices: dict[str, int]


def applied(t: Term) -> tuple[Term, list[Term]]:
    """A function and its arguments."""
    arguments: list[Term] = []
    while t.op == "app":
        t, arguments = t.args[0], [t.args[1], *arguments]
    return t, arguments


def unwritable(letter: str) -> str:
    """A name for a variable that the text does not bind. It cannot capture the letter in a definition."""
    return f"·{letter}"


class Cursor:
    """A place in a row."""

    def __init__(self, row: Row) -> None:
        self.row, self.at = row, 0

    @property
    def next(self) -> Node | None:
        return self.row[self.at] if self.at < len(self.row) else None

    @property
    def sign(self) -> str:
        return self.row[self.at].sign if self.at < len(self.row) else ""

    @property
    def rest(self) -> Row:
        return self.row[self.at :]

    def take(self, count: int = 1) -> Row:
        if self.at + count > len(self.row) or count < 1:
            raise Unread("an expression is missing", self.row[-1].end if self.row else None)
        self.at += count
        return self.row[self.at - count : self.at]

    def group(self, *brackets: str) -> Node | None:
        """The next node, if it is in one of these brackets."""
        return self.next if self.next and self.next.kind == "group" and self.next.text in brackets else None


class Reader:
    def __init__(self, scope: Scope, choices: Mapping[str, int] | None = None) -> None:
        self.scope, self.choices = scope, choices or {}
        self.traits = Traits(scope.traits)
        self.has, self.learn = self.traits.has, self.traits.learn
        self.bound: dict[str, Term] = {}
        self.near: dict[Term, Term] = {}  # the variable of each derivative around this place, with its point
        self.ends: dict[Term, list[Term]] = {}  # those of the range of each bound variable that are known and finite
        self.unfolding: list[str] = []
        self.asserting = False  # whether a step is being read, and not a hypothesis
        self.doubting = False  # whether a condition that has lapsed is being read, which makes no letter an integer
        self.generalising = False  # whether a hypothesis about every index is being read
        self.form = ""  # abstract: defined functions stay unknown ones; worked: they take their last proved forms
        self.slack = fmpq(0)  # the error that rounded inputs carry
        self.averaging = 0  # how many expectations enclose this place
        self._restart()

    def _restart(self) -> None:
        self.traits.forget_questions()
        self.asked: dict[str, int] = {}  # each ambiguity met, with its number of readings
        self.origins: dict[Term, frozenset[str]] = {}  # each variable, with the symbols that it was written with
        self.guesses: set[Term] = set()  # variables that stand for more than the formula says
        self.unfolded: dict[str, None] = {}
        self.arrays: set[Term] = set()  # variables that hold the entries of a vector or matrix
        self.ruled: dict[str, None] = {}  # the families met that have a rule, as x_{t+1} = … is
        self.functions: dict[Term, list[Term]] = {}  # those with no formula, each with its first arguments
        self.labelled: dict[tuple[Term, int], str] = {}  # the set whose members stand at a function's argument
        self.members: dict[Term, str] = {}  # of sets whose members are labels
        self.squares: set[Term] = set()  # of weighted norms
        self.counts: dict[Term, None] = {}  # each n of a sum over x_1, …, x_n
        self.norms: list[tuple[Term, bool]] = []  # the vectors under an open norm, or under its dual
        self.named: dict[Term, Term] = {}  # the body of each definition, with a variable of its name
        self.implied: dict[Term, None] = {}  # what the notation itself assumes
        self.confined: dict[Term, None] = {}  # that the step's defined functions are used within their ranges
        self.provisos: dict[str, None] = {}  # what else its reading supposes, in words
        self.pinned: dict[Term, None] = {}  # the value of each size, in a reading of one instance
        self.customary: dict[Term, None] = {}  # what it suggests
        self.entries: dict[Term, dict[Term, None]] = {}  # the places at which the step reads each array
        self.extents: dict[Term, None] = {}  # the sizes of those whose entries it runs through
        self.inexact = ""  # why no single point could refute what was read
        self._variables: dict[tuple[str, Sort], Term] = {}
        self.rounded: tuple[Term, Printed] | None = None  # a value, and the number that it is said to round to
        self._work = 0

    def settled(self, read: Callable[[], Answer]) -> Answer:
        for _ in range(_PASSES):
            try:
                answer = read()
                if not self.traits.is_revised:
                    return answer
            except Unread:
                if not self.traits.is_revised:
                    raise
            self._restart()
        return read()

    def remembered(self, memory: list[Memo], read: Callable[[], Term]) -> Term:
        """Read, unless `memory` has a reading that asked the same and got the same answers."""
        memo = next((memo for memo in memory if self._fits(memo)), None)
        if memo is None:
            memo = self._recorded(read)
            memory[:] = [memo, *memory[: _REMEMBERED - 1]]
        self.traits.repeat(memo.log)
        for (name, sort), variable in memo.variables.items():
            self._variables[name, sort] = variable
        for place, name in memo.findings["labelled"].items():
            self.label(place, name)
        for name, found in memo.findings.items():
            own = getattr(self, name)
            own.update(found if isinstance(own, set) else {key: own.get(key, value) for key, value in found.items()})
        if isinstance(memo.value, SymltError):
            raise memo.value.with_traceback(None)
        return memo.value

    def _fits(self, memo: Memo) -> bool:
        if not self.traits.fits(memo.log) or any(self.choices.get(key, 0) != to for key, to in memo.choices.items()):
            return False
        taken = {v.name for v in self._variables.values()}
        return all(
            self._variables[key] is v if key in self._variables else v.name == key[0] and v.name not in taken
            for key, v in memo.variables.items()
        )

    def _recorded(self, read: Callable[[], Term]) -> Memo:
        outer = {name: getattr(self, name) for name in _FINDINGS}
        vars(self).update({name: type(found)() for name, found in outer.items()})
        self.traits.log = log = Log()
        try:
            value: Term | SymltError = read()
        except SymltError as error:
            value = error
        finally:
            findings, self.traits.log = {name: getattr(self, name) for name in _FINDINGS}, None
            vars(self).update(outer)
        variables = {key: v for key, v in self._variables.items() if v in findings["origins"]}
        return Memo(value, log, findings, variables, {key: self.choices.get(key, 0) for key in findings["asked"]})

    @contextmanager
    def varying(self, name: str, at: Term) -> Iterator[Term]:
        """Bind the variable of a derivative."""
        outer = self.near
        with self.binding(name, ends=[outer.get(at, at)]) as x:
            self.near = outer | {x: outer.get(at, at)}
            try:
                yield x
            finally:
                self.near = outer

    def instance(self, letter: Term) -> Term:
        """Its value in a reading of one instance; in any other, the letter."""
        for value in self.traits.names(INSTANCE) if letter.op == "var" else ():
            self.pinned[eq(letter, int(value))] = None
            return num(int(value))
        return letter

    def label(self, place: tuple[Term, int], name: str) -> None:
        """Note the set whose members stand at an argument. If there are two, their members are no mere labels."""
        other = self.labelled.setdefault(place, name)
        self.learn("valued", *filter(None, (other, name) if other != name else ()))

    def choose(self, ambiguity: str, count: int = 2) -> int:
        self.asked[ambiguity] = count
        return self.choices.get(ambiguity, 0)

    def value(self, row: Row) -> Term:
        from symlt.drafts.formulas.expressions import expression

        self._work += 1
        if self._work > MAX_WORK:
            raise Unread("the formula is too large once its definitions are put in", row)
        return expression(self, row)

    def number(self, row: Row) -> Term:
        return scalar(self.value(row), row)

    def whole(self, row: Row) -> Term:
        """A number in a place where only integers stand."""
        if not self.scope.strict and all(node.kind != "frac" and node.sign != "/" for node in row):
            self.learn("integer", *(node.text for node in row if node.kind == "symbol" and not node.sub))
            for node in row:
                if node.kind == "symbol" and node.sub:
                    self.learn("integer", show((node._replace(sup=()),)), node.text + "_")
                elif node.text in ("()", "{}") and node.kind == "group":
                    self.whole(node.inside)
        return self.number(row)

    def proposition(self, row: Row) -> Term:
        from symlt.drafts.formulas.relations import proposition

        return proposition(self, row)

    @contextmanager
    def given(self, values: Mapping[str, Term]) -> Iterator[None]:
        outer, self.bound = self.bound, {**self.bound, **values}
        try:
            yield
        finally:
            self.bound = outer

    @contextmanager
    def binding(self, name: str, integer: bool = False, ends: Iterable[Term] = ()) -> Iterator[Term]:
        """A variable for the caller to bind, with the ends of its range."""
        taken = {v.name for value in self.bound.values() for v in value.free}
        label = name + "·"
        while label in taken:
            label = label[:-1] + "′·"  # with two dots, it would be an index of `terms.linear`
        variable = var(label, integer=integer)
        self.ends[variable] = [end for end in ends if end.sort == REAL]
        with self.given({name: variable, label: variable}):
            yield variable

    @contextmanager
    def unfolded_as(self, key: str) -> Iterator[None]:
        """While the body of a definition is read."""
        self.unfolding.append(key)
        try:
            yield
            self.unfolded[key] = None
        finally:
            self.unfolding.pop()

    def variable(
        self, name: str, written: frozenset[str], arity: int = 0, integer: bool = False, sort: Sort = REAL
    ) -> Term:
        for _ in range(arity):
            sort = (REAL, sort)
        if (name, sort) not in self._variables:
            taken, label = {v.name for v in self._variables.values()}, name
            while label in taken:
                label += "_"
            self._variables[name, sort] = var(label, sort, integer)
        self.origins.setdefault(self._variables[name, sort], written)
        return self._variables[name, sort]

    def function(self, name: str, written: frozenset[str], arguments: list[Term]) -> Term:
        """An unknown function, at its arguments."""
        sort: Sort = REAL
        for argument in reversed(arguments):
            sort = (argument.sort, sort)
        return self.variable(name, written, sort=sort)(*arguments)

    def key_of(self, variable: Term) -> str:
        return next((name for (name, _), own in self._variables.items() if own is variable), variable.name)

    def opaque(
        self,
        row: Row,
        cause: str,
        random: bool = False,
        fixed: bool = False,
        sort: Sort = REAL,
        at: tuple[Term, ...] = (),
        own: Container[str] = (),
    ) -> Term:
        """A quantity that is known only by how it is written: a function of its bound variables, but its `own`."""
        if self.scope.strict:
            raise Unread(cause, row)
        written = symbols(row)
        inner = [node.text for node in walk(row) if node.kind == "symbol"] + sorted(self.scope.reach(written))
        names = [name for name in dict.fromkeys(inner) if name in self.bound and not self._is_itself(name)]
        names = [name for name in names if name not in own]
        values = [self.bound[name] for name in names]
        arguments = [*(value for value in values if not is_array(value)), *at]
        if any(map(is_array, values)):
            raise Unread("a function of a vector is not known", row)
        random = random or (not fixed and any(self.has("random", name) for name in written))
        places = {name: f"#{number}" for number, name in enumerate(names, 1)}
        name = show(rewritten(row, lambda node: (node._replace(text=places.get(node.text, node.text)),)))
        variable = self.variable(name, written - set(names), len(arguments) + random, sort=sort)
        self.guesses.add(variable)
        return variable(*arguments, *[OUTCOME] * random)

    def _is_itself(self, name: str) -> bool:
        """Whether a parameter was given the variable of the same name."""
        value = self.bound[name]
        if not is_array(value):
            return value is self._variables.get((name, REAL))
        return (
            entry(value, ROW, COLUMN).op == "app"
            and {v.name for v in value.free & self.arrays} == {name}
            and value.depth < 10
        )

    def event(self, row: Row, random: bool = True) -> Term:
        """An event, or a statement, that is known only by its name."""
        node = row[0]
        if (
            len(row) == 1
            and node.kind == "symbol"
            and not node.sup
            and (node.plain or symbols(node.sub) & self.bound.keys() or show(node.sub) in ("i", "j", "k", "t"))
        ):
            indices = [self.whole(node.sub)] if node.sub else []
            variable = self.variable(node.text, symbols((node.bare(),)), len(indices) + 1, sort=PROP)
            return self.scope.meanings.get(node.text) or variable(*indices, OUTCOME)
        return self.opaque(row, "this event is not read", random, fixed=True, sort=PROP)
