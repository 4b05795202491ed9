"""What speaks against taking a counterexample to a step, as read, for a mistake of the author's.

The step may not be asserted, or may be an equation to be solved, or may lean on something that is said only in words.
A variable is *certain* if the text gives it a sort or a range, and says nothing more of it that could not be
expressed. A case is *closed* if every variable is certain and the wording is plain. `objections.py` has what no witness
can meet; `evidence.py` says what more than a witness is needed otherwise.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from symlt.drafts.checking import ranges
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.places import OVER_RANGE
from symlt.drafts.checking.quoting import Edit
from symlt.drafts.checking.reading import Reading, unknowns
from symlt.drafts.context.facts import definition, head, is_closed, template
from symlt.drafts.context.hedges import (
    Hedge,
    drawn_from,
    has_reason_in_words,
    hedge,
    offers_variant,
    says_derived,
    unrolls,
)
from symlt.drafts.formulas.nodes import Unread, lone, symbols, walk
from symlt.drafts.formulas.randomness import OPERATORS
from symlt.drafts.formulas.relations import MARGIN
from symlt.drafts.formulas.statements import Chain
from symlt.kernel.meaning import defined
from symlt.terms import build
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, length, substitute, subterms, variables

_STALE = 2  # paragraphs, after which a letter may have another value
LONG_STEP = 20  # signs and symbols
_TINY = 7  # subterms


def sides(goal: Term) -> tuple[Term, Term]:
    """Those of the comparison under any quantifiers; of all the comparisons, for a matrix that is written out."""
    if goal.op in ("forall", "lam") or (goal.op == "implies" and goal.args[1] is not build.FALSE):
        return sides(goal.args[-1])
    if goal.op == "and":
        (a, b), (c, d) = map(sides, goal.args)
        are_entries = goal.args[0].op not in ("le", "lt") and a.sort == c.sort == REAL
        return (a + c, b + d) if are_entries else (a, b)
    return (goal.args[0], goal.args[1]) if goal.op in ("le", "lt", "eq") else (goal, goal)


class Case:
    """The case against one step."""

    def __init__(self, context: Context, reading: Reading, oracle: Oracle) -> None:
        self.context, self.link, self.reading, self.oracle = context, context.link, reading, oracle
        goal, bound = reading.goal, (MARGIN, reading.varied)
        self.variables = [v for v in variables(goal, reading.premise or goal) if v in unknowns(v) and v not in bound]
        self.is_equivalence = self.link.premise is not None and reading.premise is None
        self.sides = (reading.premise or goal, goal) if self.link.premise else sides(goal)
        self.is_equation = self.link.sign.text in "=≈≡" or self.is_equivalence
        self.is_root = reading.varied is not None and goal.op in ("eq", "forall")  # a value is put into its equation
        self.in_chain = len(self.link.statement.chain.signs) > 1
        self.length = len(walk(self.link.chain.row))
        self.is_stale = any(fact.paragraph < self.link.paragraph - _STALE for fact in reading.definitions)

    @cached_property
    def hedge(self) -> Hedge:
        return hedge(self.link, self.context.scope.reach(self.link.chain.symbols))

    @cached_property
    def may_be_derived(self) -> bool:
        """Whether an inequality may be a condition, or follow from one, that its words only hint at."""
        return not self.is_equation and has_reason_in_words(self.link)

    @cached_property
    def tainted(self) -> frozenset[str]:
        """The symbols of which something is said that was set aside."""
        return self.context.scope.reach(
            frozenset().union(*(fact.names for fact in self.reading.aside), self._bounded())
        )

    def _bounded(self) -> Iterator[str]:
        """The letters that a recent relation, which is not proved, ties to others that the step lacks.

        No witness has to meet it. That is any of its letters if the step is drawn from it, and else one that it bounds.
        """
        link, own = self.link, self.context.scope.reach(self.link.chain.symbols) | {"e", "pi"}
        sources = drawn_from(link)
        for fact in link.facts:
            is_recent = fact.kind in ("claim", "lapsed") and fact.paragraph >= link.paragraph - _STALE
            verdict = self.context.verdicts.get(fact.link) if is_recent and fact.link else None
            if not (is_recent and fact.chain) or verdict in ("proved", "refuted") or fact.names <= own:
                continue
            if fact.origin in sources:
                yield from fact.names
            elif verdict:
                yield from (node.text for side in fact.chain.sides if (node := lone(side)))

    @cached_property
    def uncertain(self) -> list[Term]:
        return [v for v in self.variables if not self._is_certain(v)]

    @property
    def is_closed(self) -> bool:
        return not (self.uncertain or self.is_stale or self.hedge.grade or self.tainted & self.link.chain.symbols)

    @property
    def is_centred(self) -> bool:
        """Whether it has a variance or a covariance, from which a constant drops out."""
        return any(OPERATORS.get(node.text) in ("Var", "Cov", "SD") for node in walk(self.link.chain.row))

    @property
    def is_tiny(self) -> bool:
        """Whether the step is as short as a condition on its uncertain variables would be."""
        is_short = length(self.reading.goal) < _TINY and self.length < _TINY + 2
        return is_short and bool(self.uncertain) and not self.reading.premise

    @property
    def may_vary(self) -> bool:
        """Whether the text may have gone on to a variant of a definition that the step uses."""
        is_apart = any(fact.paragraph < self.link.paragraph - 1 for fact in self.reading.definitions)
        is_open = not self.in_chain and (is_apart or bool(self.hedge.grade))
        return bool(self.reading.definitions) and (is_open or offers_variant(self.link))

    def is_tied_in_words(self, edit: Edit) -> bool:
        """Whether words that were not understood tie a letter that the edit takes out to another of the step."""
        names = self.link.chain.symbols
        edited = symbols(*((n,) for n in walk(self.link.chain.row) if edit.start <= n.start < edit.end))
        return any(f.key and len(f.names & names) > 1 and f.names & edited for f in self.reading.aside)

    def goal_of(self, step: Chain) -> Term:
        """Another relation, with its symbols read as in this one."""
        return self.context.read(self.reading.reader.choices, step, like=self.reading).goal

    def is_described(self, variable: Term) -> bool:
        return bool(self.reading.reader.origins.get(variable, frozenset()) & self.tainted)

    def _is_unknown(self, variable: Term) -> bool:
        """Whether it has no formula, and is not introduced by a property such as convexity either."""
        facts = [fact.chain for p, fact in self.reading.stated.items() if fact and fact.chain and variable in p.free]
        return variable in self._guesses and not any(stated.signs[0].text == "∼" for stated in facts)

    @cached_property
    def _guesses(self) -> set[Term]:
        """Other than the size of a set that a hypothesis compares with other letters."""
        bounds = [p for p, fact in self.reading.stated.items() if fact and p.op in ("le", "lt")]
        bounded = unknowns(*(p for p in bounds if len(p.free) > 1))
        return {v for v in self.reading.reader.guesses if not (v.name.startswith("|") and v in bounded)}

    def _is_certain(self, variable: Term) -> bool:
        reading = self.reading
        if self.is_described(variable) or (self.link.hidden and variable.sort != REAL):
            return False
        if any(t.op == "expect" and not t.args[1].args[0].loose and variable in t.free for t in subterms(reading.goal)):
            return False  # the mean of a number: E may be a function, or the number may be random
        if self._is_unknown(variable):
            return False
        is_parameter = any(
            f.definition and variable.name in (f.definition.parameters or ()) for f in reading.definitions
        )
        return is_parameter or ranges.is_declared(reading, variable) or (variable.integer and variable.sort == REAL)

    def one_sided(self, candidates: list[Term]) -> list[Term]:
        """The variables that only one side has, and that no hypothesis ties to the other side."""
        left, right = map(unknowns, self.sides)
        candidates = [] if self.is_root else candidates
        ties = [
            unknowns(p) - self._guesses
            for p, fact in self.reading.stated.items()
            if fact and p is not self.reading.premise
        ]
        return [
            v
            for v in candidates
            if (v in left) != (v in right)
            and not any(v in tie and tie & (right if v in left else left) for tie in ties)
        ]

    @cached_property
    def omitted(self) -> Term | None:
        """The only uncertain variable that one side lacks, if that side repeats a letter which may stand for it."""
        loose = self.one_sided(self.uncertain)
        if len(loose) != 1 or self.hedge.grade or self.link.hidden or self.is_described(loose[0]):
            return None
        names = self.reading.reader.origins.get(loose[0], frozenset())
        lacking = [side for side in self.link.chain.sides if not names & symbols(side)]
        letters = Counter(node.text for side in lacking for node in walk(side) if node.kind == "symbol")
        repeats = any(letters[v.name] > 1 for v in self.variables)
        return loose[0] if repeats and loose[0] not in self.reading.reader.guesses else None

    def unshared(self, variable: Term) -> set[Term]:
        """The variable, with each of its arguments that only one side has."""
        left, right = ({*ranges.atoms(variable, side)} for side in self.sides)
        return left ^ right

    @cached_property
    def loose(self) -> list[Term]:
        """The uncertain variables and unknown functions that one side has, and the other does not."""
        functions = [v for v in self.uncertain if v.sort != REAL and self._is_unknown(v) and self.unshared(v)]
        ends = {t.args[2] for t in subterms(self.reading.goal) if t.op in OVER_RANGE}
        found = dict.fromkeys([*self.one_sided(self.uncertain), *functions])
        return [v for v in found if v not in ends and not self.cancels(v)]

    def cancels(self, variable: Term) -> bool:
        """Whether the variable of one side of an equation is written so that it may drop out, and does."""
        goal, names = self.reading.goal, self.reading.reader.origins.get(variable, frozenset())
        written = sum(node.kind == "symbol" and node.text in names for node in walk(self.link.chain.row))
        written += sum(
            not names.isdisjoint(f.names) for f in self.reading.definitions if f.paragraph == self.link.paragraph
        )
        written += self.is_centred and not self.hedge.grade
        if goal.op != "eq" or self.reading.premise or all(variable in side.free for side in goal.args):
            return False
        if (written < 2 or variable in self.reading.reader.guesses) and all(map(unknowns, goal.args)):
            return False
        return self.oracle.holds(self.idleness(variable))

    def idleness(self, variable: Term) -> Claim:
        """That the value of the one side that has the variable does not change with it."""
        goal = self.reading.goal
        side = goal.args[variable in goal.args[1].free]
        other = substitute(side, {variable: fresh(variable.name, goal, sort=variable.sort, integer=variable.integer)})
        return Claim(build.eq(side, other), tuple(p for p in self.reading.stated if p.op == "le"))

    def may_redefine(self) -> bool:
        """Whether the step is an equation for a symbol whose old definition the text may have left behind."""
        found = definition(*self.link.chain.sides) or head(*self.link.chain.sides)
        if found is None or self.link.at or not self.is_equation or self.reading.premise:
            return False
        old = self.context.defined.get(found.key)
        if old is None or old.definition is None or not old.definition.uses.isdisjoint(found.parameters or ()):
            return False  # after L(r) = δ|r|, L(δ) is one of its values
        is_beside = old.origin in self.link.prose[self.link.place].statements and found.clock is not None
        is_explicit = old.definition.clock is None or found.name in found.uses - old.definition.uses
        is_recurrence = found.clock is not None and is_explicit
        is_in_its_letters = is_recurrence and symbols(self.link.chain.sides[1]) <= {
            *old.origin.chain.symbols, *symbols(self.link.chain.sides[0])
        }  # fmt: skip
        is_beside = is_beside or (is_in_its_letters and old.paragraph == self.link.paragraph)
        is_drawn = self.link.cue == "then" or is_beside or unrolls(self.link)
        is_fresh = old.paragraph >= self.link.paragraph - 1 and is_drawn
        said = [s.formula for sentence in self.link.prose[: self.link.place + 1] for s in sentence.statements]
        if all(sum(f is own.formula for f in said) > 1 for own in (old.origin, self.link.statement)):
            is_fresh = is_fresh and says_derived(self.link)  # each may be a case, with its conditions beside it
        if not is_fresh or is_closed(self.link.chain.sides[1], old.definition.body) or offers_variant(self.link):
            return True
        return not (
            says_derived(self.link) or is_recurrence or (self.is_closed and self.link.statement.formula.display)
        )

    def wary_ranges(self) -> list[Term]:
        """The customary ranges of variables that the text ranges but also describes in words."""
        described = [
            v
            for v in self.uncertain
            if ranges.is_declared(self.reading, v) and (ranges.is_small(v) or ranges.is_count(v))
        ]
        return [*(p for v in described for p in ranges.usual(v, self.reading.goal)), *self._of_definitions()]

    def _of_definitions(self) -> Iterator[Term]:
        """To have just defined c = √(1 − a) is to take a ≤ 1 for granted."""
        names = self.context.scope.reach(self.link.chain.symbols) | {"e", "pi"}
        for fact in self.context.defined.values():
            is_near = fact.paragraph >= self.link.paragraph - 1 and fact not in self.reading.definitions
            if is_near and fact.definition and not fact.definition.parameters and fact.definition.uses <= names:
                with suppress(Unread):
                    goal = self.goal_of(template("S = S", S=fact.definition.body))
                    yield from (p for p in build.conjuncts(defined(goal)) if p.op in ("le", "lt") and p.free)
