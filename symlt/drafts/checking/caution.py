"""What speaks against taking a counterexample to a step, as read, for a mistake of the author's.

The step may not be asserted, or may be an equation to be solved, or may lean on something that is said only in words.
A variable is *certain* if the text gives it a sort or a range, and says nothing more of it that could not be
expressed. A case is *closed* if every variable is certain and the wording is plain. Here are the objections that no
witness can meet; `evidence.py` says what more than a witness is needed when there is none.
"""

import re
from collections import Counter
from functools import cache, cached_property
from itertools import zip_longest

from flint import fmpq

from symlt.drafts.checking import ranges
from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.places import OVER_RANGE
from symlt.drafts.checking.quoting import Edit
from symlt.drafts.checking.reading import BOUND, Context, Reading, unknowns
from symlt.drafts.checking.recomputing import carried_error, estimate
from symlt.drafts.context.denials import failed_test
from symlt.drafts.context.facts import head, is_closed, is_range
from symlt.drafts.context.hedges import (
    Grade,
    Hedge,
    changes_law,
    hedge,
    offers_variant,
    says_derived,
    speaks_of_constants,
)
from symlt.drafts.formulas.binders import EXTREMES
from symlt.drafts.formulas.nodes import Row, lone, rows_in, show, symbols, walk
from symlt.drafts.formulas.relations import MARGIN
from symlt.drafts.formulas.statements import ORDER, Chain
from symlt.terms import build
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, length, substitute, subterms, variables

_STALE, _FAR = 2, 5  # paragraphs, after which a letter may have another value, and another meaning
_MANY_LETTERS = 3  # which do not come together again by chance
_NEARLY = fmpq(1, 30)
SHORT_STEP, LONG_STEP = 11, 20  # signs and symbols; conditions are mostly short
_SHAPES = re.compile("shape|dimension|matri|kernel|image|tensor|行列|矩阵|形状")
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


def _occurrences(part: Term, whole: Term) -> int:
    @cache
    def count(t: Term) -> int:
        return 1 if t is part else sum(map(count, t.args)) if part.free <= t.free else 0

    return count(whole)


def _is_numeral(side: Row) -> bool:
    return (node := lone(side, "number")) is not None and not node.sup


class Case:
    """The case against one step."""

    def __init__(self, context: Context, reading: Reading, oracle: Oracle) -> None:
        self.context, self.link, self.reading, self.oracle = context, context.link, reading, oracle
        goal, objective = reading.goal, context.link.objective
        self.bound = [MARGIN, *([reading.reader.number(objective.letter)] if objective else [])]
        self.variables = [
            v for v in variables(goal, reading.premise or goal) if v in unknowns(v) and v not in self.bound
        ]
        self.is_equivalence = self.link.premise is not None and reading.premise is None
        self.sides = (reading.premise or goal, goal) if self.link.premise else sides(goal)
        self.is_equation = self.link.sign.text in "=≈≡" or self.is_equivalence
        self.in_chain = len(self.link.statement.chain.signs) > 1
        self.length = len(walk(self.link.chain.row))
        self.is_stale = any(fact.paragraph < self.link.paragraph - _STALE for fact in reading.definitions)

    @cached_property
    def hedge(self) -> Hedge:
        return hedge(self.link, self.context.scope.reach(self.link.chain.symbols))

    @cached_property
    def tainted(self) -> frozenset[str]:
        """The symbols of which something is said that was set aside."""
        return self.context.scope.reach(frozenset().union(*(fact.names for fact in self.reading.aside)))

    @cached_property
    def uncertain(self) -> list[Term]:
        return [v for v in self.variables if not self._is_certain(v)]

    @property
    def is_closed(self) -> bool:
        return not (self.uncertain or self.is_stale or self.hedge.grade or self.tainted & self.link.chain.symbols)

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
        return variable in self.reading.reader.guesses and not any(stated.signs[0].text == "∼" for stated in facts)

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
        ties = [
            unknowns(p) - self.reading.reader.guesses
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

    def objection(self) -> str:
        """Why no witness could count, whatever the fix."""
        link, reading, step = self.link, self.reading, self.link.chain
        if link.role != "claim" and not self._is_computation():
            return "it is a condition"
        if reading.inexact or link.caution:
            return reading.inexact or link.caution
        if reading.laws and (doubt := self._of_the_law()):
            return doubt
        if link.is_worded and (doubt := self._of_the_solution()):
            return doubt
        if link.some:
            return f"it is claimed only for some {min(link.some)}"
        is_arithmetic = is_closed(*step.sides) and not self.variables
        if self.hedge.grade > self._bearable(is_arithmetic):
            return (
                "it is asked, not asserted" if self.hedge.words == "?" else f"the text speaks of '{self.hedge.words}'"
            )
        if not self.variables and not self._works_out() and (words := failed_test(link)):
            return f"it may be a test that fails: the text says '{words}'"
        if is_arithmetic:
            is_bare = all(map(_is_numeral, step.sides)) and not self._is_a_comparison()
            return "it compares two bare numbers" if is_bare else self._loosely()
        if (
            not self.variables
            and link.sign.text == "="
            and lone(step.sides[0])
            and step.sides[0][0].text in symbols(step.sides[1])
        ):
            return "it may be an update"
        if link.sign.text in "≠≈" and self.variables:
            return "a single point cannot refute it"
        if is_range(step) and not reading.premise and not (link.cue == "then" and self._is_concluded()):
            return "it may state a range"
        if any(side[0].text in EXTREMES and lone(side[0].sub) for side in step.sides) and self._has_bound_variable():
            return "the text gives no range for the extreme value"
        if constant := self._generic_constant():
            return f"{constant.name} may be a constant that changes from line to line"
        if self._is_far() and not self._fails_folded():
            return "it fails only with a definition from far above"
        return self._unsaid()

    def _is_concluded(self) -> bool:
        """Whether a short bound is drawn from definitions, or from a hypothesis beside it that has its letters."""
        own, names = self.link.prose[self.link.place].statements, self.link.chain.symbols
        premises = [f.chain for f in self.reading.stated.values() if f and f.chain and f.origin in own]
        bounds = [p for p in premises if p.signs[0].text in ORDER and not is_range(p)]
        is_solved = any(names - {"e", "pi"} <= p.symbols for p in bounds)
        is_solved = self.is_closed and (is_solved or all(symbols(side) == names for side in self.link.chain.sides))
        return bool(self.reading.definitions) or is_solved

    def _works_out(self) -> bool:
        """Whether an equation gives the value of a calculation: as a decimal, or at the end of a chain."""
        link = self.link
        is_value = bool(link.at) and link.sign.text == "=" and lone(link.chain.sides[1]) is not None
        return is_value or bool(self.reading.reader.rounded)

    def _is_a_comparison(self) -> bool:
        """Whether a value is set against a threshold, as in p = 0.07 < 0.05. An absurdity mostly has integers."""
        link = self.link
        is_drawn = link.statement.chain.signs[link.at - 1].text in "=≈" if link.at else link.cue == "since"
        return link.sign.text in "<>≤≥" and is_drawn and "." in show(link.chain.row) and not self.hedge.grade

    def _of_the_solution(self) -> str:
        """Why a value that is given for a letter may be the one that is meant."""
        reading, objective = self.reading, self.link.objective
        letters = self.bound[1:] if objective else [*unknowns(reading.goal)] * (len(unknowns(reading.goal)) == 1)
        if any(map(ranges.is_count, letters)):
            return "it may be the nearest whole number"
        if objective and symbols(objective.letter) & self.tainted:
            return "words may restrict what is varied"
        if objective:
            value, inside = reading.reader.number(self.link.chain.sides[1]), build.conjuncts(reading.goal)[1:]
            near = build.absolute(self.bound[1] - value) <= build.absolute(value) / 4
            is_beaten = self.oracle.fails(
                reading.claim(*ranges.customary(reading), *ranges.domain(reading), *inside, near)
            )
            return "it may be best only nearby, or with no regard to the range" * (not is_beaten)
        if reading.premise is None or reading.goal.op != "eq" or self.link.both_ways:
            return ""
        others = [p for p in (*reading.stated, *ranges.customary(reading)) if p is not reading.premise]
        return "it may be one solution of several" * (
            not self.oracle.fails(Claim(reading.premise, (*others, reading.goal)))
        )

    def _of_the_law(self) -> str:
        """Why a law's moments may not apply. A variable keeps its letter when it is conditioned or updated."""
        goal = self.reading.goal
        laws = [fact for fact in self.link.facts if fact.trait == "random" and fact.key in self.link.chain.symbols]
        is_near = all(fact.paragraph >= self.link.paragraph - 1 for fact in laws)
        if not is_near or self.tainted & self.link.chain.symbols or changes_law(self.link, self.hedge):
            return "the text may have changed the law in words"
        ratio = estimate(goal.args[0] / goal.args[1]) if goal.op == "eq" else None
        return "it may be a rule of thumb" * (ratio is not None and abs(ratio - 1) < _NEARLY)

    def _has_bound_variable(self) -> bool:
        return any(v.name.startswith(BOUND) for v in self.variables)

    def _is_computation(self) -> bool:
        """Whether an equation that the text only mentions has a sum, a derivative or the like to work out."""
        nodes = walk(self.link.chain.sides[0])
        is_worked = any(n.kind == "binom" or n.primes or n.text in ("sum", "prod", "int", "∂", "∇") for n in nodes)
        return is_worked and self.link.cue == "mention" and self.link.sign.text == "=" and bool(self.variables)

    def _bearable(self, is_arithmetic: bool) -> Grade:
        """The strongest hedge in spite of which the step could be a mistake."""
        if is_arithmetic:
            return Grade.LIMITING if self.reading.reader.rounded or self.link.sign.text in "<>≤≥" else Grade.RESTRICTED
        if self.is_equation and self.variables and (self.in_chain or self.hedge.grade == Grade.LIMITING):
            return Grade.LIMITING
        return Grade.QUALIFIED

    def _unsaid(self) -> str:
        """Why the step may be all that the text knows of an uncertain variable."""
        reading = self.reading
        if any(v.name in "ij" and not v.integer for v in self.uncertain):
            return "i may be the imaginary unit"
        if prefix := next(
            (v for v in self.uncertain if v.name in ("Delta", "delta") and self._is_prefix(v.name)), None
        ):
            return f"{prefix.name} may mark an increment"
        unexplained = [v for v in self.loose if not self._may_cancel(v)]
        if unexplained and self.loose != [self.omitted]:
            return f"the text does not say enough about {', '.join(v.name for v in unexplained[:3])}"
        is_algebraic = not any(t.op in ("exp", "log") for t in subterms(reading.goal))
        if self.is_tiny and is_algebraic:
            return "it may hold for the values that are meant"
        return ""

    def _is_prefix(self, name: str) -> bool:
        """Whether a letter stands only right before other letters."""
        pairs = [pair for row in rows_in(self.link.chain.row) for pair in zip_longest(row, row[1:])]
        return all(after and after.kind == "symbol" and node.plain for node, after in pairs if node.text == name)

    def _unshared(self, variable: Term) -> set[Term]:
        """The variable, with each of its arguments that only one side has."""
        left, right = ({*ranges.atoms(variable, side)} for side in self.sides)
        return left ^ right

    @cached_property
    def loose(self) -> list[Term]:
        """The uncertain variables and unknown functions that one side has, and the other does not."""
        functions = [v for v in self.uncertain if v.sort != REAL and self._is_unknown(v) and self._unshared(v)]
        ends = {t.args[2] for t in subterms(self.reading.goal) if t.op in OVER_RANGE}
        found = dict.fromkeys([*self.one_sided(self.uncertain), *functions])
        return [v for v in found if v not in ends and not self._cancels(v)]

    def _may_cancel(self, variable: Term) -> bool:
        """Whether a step like this one could be proved all the same: the variable recurs, or a hypothesis ties it."""
        stated = [p for p, fact in self.reading.stated.items() if fact and variable in p.free]
        if any(t.op == "eq" or (t.op in ("le", "lt") and all(map(unknowns, t.args))) for t in subterms(*stated)):
            return True
        atoms = self._unshared(variable)
        parts = {variable} if any(atom.loose for atom in atoms) else atoms  # a term of a sum may be any of them
        return self.length > SHORT_STEP and all(_occurrences(part, self.reading.goal) > 1 for part in parts)

    def _cancels(self, variable: Term) -> bool:
        """Whether the side of an equation that has the variable does not depend on it."""
        goal, names = self.reading.goal, self.reading.reader.origins.get(variable, frozenset())
        written = sum(node.kind == "symbol" and node.text in names for node in walk(self.link.chain.row))
        written += sum(
            not names.isdisjoint(f.names) for f in self.reading.definitions if f.paragraph == self.link.paragraph
        )
        if goal.op != "eq" or self.reading.premise or all(variable in side.free for side in goal.args):
            return False
        if (written < 2 or variable in self.reading.reader.guesses) and all(map(unknowns, goal.args)):
            return False
        side = goal.args[variable in goal.args[1].free]
        other = substitute(side, {variable: fresh(variable.name, goal, sort=variable.sort, integer=variable.integer)})
        return self.oracle.holds(Claim(build.eq(side, other), tuple(p for p in self.reading.stated if p.op == "le")))

    def _loosely(self) -> str:
        """How a whole number may be meant as the value of a calculation that does not come to it."""
        goal = self.reading.goal
        if any(re.fullmatch(r"[1-9]\d{0,2}\.\d00", node.text) for node in walk(self.link.chain.row)):
            return "a point may mark the thousands"
        if re.fullmatch(r"([()·]*\d+(×\d+)+[()·]*=?)+", show(self.link.chain.row)) and _SHAPES.search(self.link.words):
            return "it may be about the shapes of arrays"
        if goal.op != "eq" or goal.args[1].op != "num" or goal.args[1].value.q != 1 or abs(goal.args[1].value) < 3:
            return ""
        value, whole, nearly_one = estimate(goal.args[0]), goal.args[1].value, 1 - fmpq(1, 10**9)
        slack = carried_error(goal.args[0], self.reading, self.link)
        if value is not None and abs(value - whole) < nearly_one + slack:
            return "it may be rounded to a whole number"
        return "it may be a percentage" * (
            value is not None and 0 < value < 1 and abs(100 * value - whole) < nearly_one
        )

    def _generic_constant(self) -> Term | None:
        """A letter such as C on both sides of an inequality, which is given no range or is called a constant."""
        shared = frozenset.intersection(*map(unknowns, self.sides))
        for v in self.variables if not self.is_equation else ():
            is_named_so = v in shared and v.sort == REAL and not v.integer and v.name in ("c", "C", "K")
            if is_named_so and ((v in self.uncertain and v.name != "K") or speaks_of_constants(self.link)):
                return v
        return None

    def _is_far(self) -> bool:
        """Whether it uses a definition from far above, without showing that it means it by writing its letters."""
        written = self.link.chain.symbols
        bodies = [
            symbols(fact.definition.body)
            for fact in self.reading.definitions
            if fact.definition and fact.definition.parameters is None and fact.paragraph < self.link.paragraph - _FAR
        ]
        return any(len(body) < _MANY_LETTERS or not body <= written for body in bodies)

    def _fails_folded(self) -> bool:
        """Whether the step does not rest on its definitions: the defined letters stand on both sides, and it fails."""
        folded = self.reading.narrowed(fold=True)
        left, right = sides(folded.goal)
        return unknowns(left) == unknowns(right) and self.oracle.fails(folded.claim())

    def may_redefine(self) -> bool:
        """Whether the step is an equation for a symbol whose old definition the text may have left behind."""
        found = head(self.link.chain.sides[0])
        if found is None or self.link.at or not self.is_equation or self.reading.premise:
            return False
        old = self.context.defined.get(found.key)
        if old is None or old.definition is None:
            return False
        is_beside = old.origin in self.link.prose[self.link.place].statements and found.clock is not None
        is_fresh = old.paragraph >= self.link.paragraph - 1 and (self.link.cue == "then" or is_beside)
        if not is_fresh or is_closed(self.link.chain.sides[1], old.definition.body) or offers_variant(self.link):
            return True
        is_recurrence = found.clock is not None and old.definition.clock is None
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
        return [p for v in described for p in ranges.usual(v, self.reading.goal)]
