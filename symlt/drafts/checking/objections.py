"""Why no witness could show a step to be a mistake, whatever the fix."""

from functools import cache

from flint import fmpq

from symlt.drafts.checking import ranges
from symlt.drafts.checking.abuses import Abuses
from symlt.drafts.checking.caution import LONG_STEP, Case, sides
from symlt.drafts.checking.increments import marks
from symlt.drafts.checking.numerals import Numerals
from symlt.drafts.checking.places import OVER_RANGE
from symlt.drafts.checking.reading import BOUND, unknowns, without_chance
from symlt.drafts.checking.recomputing import estimate
from symlt.drafts.context.denials import failed_test
from symlt.drafts.context.facts import REVALUED, Fact, Objective, is_closed, is_range
from symlt.drafts.context.hedges import (
    Grade,
    changes_law,
    other_definition,
)
from symlt.drafts.context.provisos import SHORT_STEP
from symlt.drafts.formulas.binders import EXTREMES
from symlt.drafts.formulas.densities import masses
from symlt.drafts.formulas.nodes import Row, has_sign, lone, show, symbols, walk
from symlt.drafts.formulas.statements import ORDER, RELATIONS
from symlt.terms import build, linear
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms, variables

_FAR = 5  # paragraphs, after which a letter may have another meaning
_MANY_LETTERS = 3  # which do not come together again by chance
_NEAREST = "it may be the nearest whole number"
_NEARLY = fmpq(1, 30)


def _occurrences(part: Term, whole: Term) -> int:
    @cache
    def count(t: Term) -> int:
        return 1 if t is part else sum(map(count, t.args)) if part.free <= t.free else 0

    return count(whole)


def _is_quadratic(t: Term) -> bool:
    """Roughly: whether it is made of sums, products and squares."""
    parts = subterms(t)
    return not any(
        u.op in ("exp", "log", "sin", "cos", "sqrt") or (u.op == "pow" and u.args[1] is not build.TWO) for u in parts
    )


def _is_numeral(side: Row) -> bool:
    return (node := lone(side, "number")) is not None and not node.sup


class Objections:
    def __init__(self, case: Case) -> None:
        self.case, self.link, self.reading, self.oracle = case, case.link, case.reading, case.oracle

    def first(self) -> str:
        link, reading, step = self.link, self.reading, self.link.chain
        if link.role != "claim" and not self._is_computation():
            return "it is a condition"
        if reading.inexact or (link.caution and not self._has_one_value()):
            return reading.inexact or link.caution
        if link.indirect and not (self.case.variables and self.case.length > LONG_STEP):
            return f"the text speaks of '{link.indirect}'"
        if reading.laws and (doubt := self._of_the_law()):
            return doubt
        if build.OMEGA in reading.goal.free and any(map(masses, reading.stated)):
            return "the probabilities that are given may be all that there are"
        if link.objective and reading.varied and (doubt := self._of_the_best_value(link.objective, reading.varied)):
            return doubt
        if link.is_worded and link.premise and (doubt := self._of_the_solution()):
            return doubt
        if link.some:
            return f"it is claimed only for some {min(link.some)}"
        is_arithmetic = is_closed(*step.sides) and not self.case.variables
        if self.case.hedge.grade > self._bearable(is_arithmetic):
            return (
                "it is asked, not asserted"
                if self.case.hedge.words == "?"
                else f"the text speaks of '{self.case.hedge.words}'"
            )
        if not self.case.variables and not self._works_out() and (words := failed_test(link)):
            return f"it may be a test that fails: the text says '{words}'"
        if is_arithmetic:
            is_bare = all(map(_is_numeral, step.sides)) and not self._is_a_comparison()
            return "it compares two bare numbers" if is_bare else Numerals(self.case).loosely()
        if (
            not self.case.variables
            and link.sign.text == "="
            and lone(step.sides[0])
            and step.sides[0][0].text in symbols(step.sides[1])
        ):
            return "it may be an update"
        if self._is_a_fixed_point():
            return "it may be an equation for its letter"
        if link.sign.text in "≠≈" and self.case.variables:
            return "a single point cannot refute it"
        is_inferred = reading.premise or (link.premise and not self.case.in_chain)
        if is_range(step) and not is_inferred and not (link.cue == "then" and self._is_concluded()):
            return "it may state a range"
        if any(side[0].text in EXTREMES and lone(side[0].sub) for side in step.sides) and self._has_bound_variable():
            return "the text gives no range for the extreme value"
        if any(fact.has_unit for fact in reading.definitions) and Numerals(self.case).is_in_other_units():
            return "a value may be given in another unit"
        if any(not p.free and self.oracle.fails(Claim(p)) for p in reading.reader.confined):
            return "it uses a formula outside the range that is given for it"
        if self._leaves_an_array():
            return "a sum may be meant to stay within its array"
        if abuse := Abuses(self.case).first():
            return abuse
        if fact := next(filter(self._has_refuted_form, reading.definitions), None):
            return f"it rests on a definition in which a step is refuted (line {fact.line})"
        if reading.definitions and (words := other_definition(link)):
            return f"the text speaks of '{words}'"
        if self._is_far() and not self._fails_folded():
            return "it fails only with a definition from far above"
        return self._unsaid()

    def _has_one_value(self) -> bool:
        """Whether an expression that has had another number is worked out from formulas, with no values put in."""
        reading, scope = self.reading, self.case.context.scope
        has_values = any(fact.is_condition for fact in reading.definitions) or not reading.definitions
        is_formula = symbols(self.link.chain.sides[0]) <= {d.name for d in scope.definitions.values()}
        return self.link.caution == REVALUED and self.link.at > 0 and is_formula and not has_values

    def _is_a_fixed_point(self) -> bool:
        """As in q = G(q), with no other letter."""
        goal, (left, right) = self.reading.goal, self.link.chain.sides
        is_alone = goal.op == "eq" and self.case.variables == [goal.args[0]] and symbols(left) <= symbols(right)
        return is_alone and not (self.link.at or self.link.premise)

    def _has_refuted_form(self, definition: Fact) -> bool:
        """In L = a = b with a ≠ b, either may be the one that is meant."""
        steps = [f.link for f in self.link.facts if f.link and f.origin is definition.origin]
        is_own = definition.origin is self.link.statement
        return not is_own and any(self.case.context.verdicts.get(step) == "refuted" for step in steps)

    def _is_concluded(self) -> bool:
        """Whether a short bound is drawn from definitions, or from a hypothesis beside it that has its letters."""
        near = self.link.prose[max(self.link.place - self.link.statement.formula.display, 0) : self.link.place + 1]
        own, names = [s for sentence in near for s in sentence.statements], self.link.chain.symbols
        premises = [f.chain for f in self.reading.stated.values() if f and f.chain and f.origin in own]
        bounds = [p for p in premises if p.signs[0].text in ORDER and not is_range(p)]
        is_solved = any(names - {"e", "pi"} <= p.symbols for p in bounds)
        is_solved = self.case.is_closed and (is_solved or all(symbols(side) == names for side in self.link.chain.sides))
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
        return link.sign.text in "<>≤≥" and is_drawn and "." in show(link.chain.row) and not self.case.hedge.grade

    def _of_the_solution(self) -> str:
        """Why a value that is given for a letter may be the one that is meant."""
        reading, letters = self.reading, unknowns(self.reading.goal)
        if len(letters) == 1 and any(map(ranges.is_count, letters)):
            return _NEAREST
        if reading.premise is None or reading.goal.op != "eq" or self.link.both_ways:
            return ""
        given = (*(p for p in reading.stated if p is not reading.premise), reading.goal)
        plain = without_chance(Claim(reading.premise, given))
        usual = Claim(plain.goal, (*plain.assumptions, *ranges.customary(reading)))
        solves = self.oracle.holds(usual) or not any(map(self.oracle.fails, (usual, plain)))
        return "it may be one solution of several" * solves

    def _of_the_best_value(self, objective: Objective, varied: Term) -> str:
        reading, written = self.reading, self.link.chain.sides[1]
        value, formula = reading.reader.value(written), reading.reader.number(objective.formula)
        parts = {t.op for t in subterms(value)}
        is_unrounded = value.free and parts & {"log", "sqrt"} and not parts & {"floor", "ceiling"}
        if ranges.is_count(varied) and not is_unrounded:
            return _NEAREST
        if "." in show(written):
            return "its number may be rounded"
        if symbols(objective.formula if objective.aim == "flat" else objective.letter) & self.case.tainted:
            return "words may restrict what is varied"
        if foreign := variables(*unknowns(linear.as_function(value)) - unknowns(formula, *reading.stated)):
            return f"the formula may depend on {foreign[0].name}"
        if varied.sort != REAL:
            return "it may be best only nearby" * (not (self.case.is_root or _is_quadratic(formula)))
        if self.case.is_root or has_sign(objective.within, RELATIONS):
            return ""
        usual = [*ranges.customary(reading), *ranges.domain(reading), *build.conjuncts(reading.goal)[1:]]
        is_beaten = self.oracle.fails(
            reading.claim(*usual, build.absolute(varied - value) <= build.absolute(value) / 4)
        )
        return "it may be best only nearby, or with no regard to the range" * (not is_beaten)

    def _of_the_law(self) -> str:
        """Why a law's moments may not apply. A variable keeps its letter when it is conditioned or updated."""
        goal = self.reading.goal
        laws = [fact for fact in self.link.facts if fact.trait == "random" and fact.key in self.link.chain.symbols]
        is_near = all(fact.paragraph >= self.link.paragraph - 1 for fact in laws)
        if not is_near or self.case.tainted & self.link.chain.symbols or changes_law(self.link, self.case.hedge):
            return "the text may have changed the law in words"
        thresholds = unknowns(*(t.args[0] for t in subterms(goal) if t.op == "ite"))
        if not thresholds <= unknowns(*self.reading.stated):
            return "its threshold may be meant to lie among the variable's values"
        ratio = estimate(goal.args[0] / goal.args[1]) if goal.op == "eq" else None
        return "it may be a rule of thumb" * (ratio is not None and abs(ratio - 1) < _NEARLY)

    def _leaves_an_array(self) -> bool:
        """Whether a sum numbers entries from 0, or fails only where its own limit passes their number."""
        sizes = self.reading.reader.extents
        limits = [t.args[1:] for t in subterms(self.reading.goal) if t.op in OVER_RANGE and sizes]
        own = [end for pair in limits for end in pair if not (end.loose or end.free <= unknowns(*sizes))]
        within = [p for end in own for size in sizes for p in (end >= 1, end <= size)]
        is_inside = within and not self.oracle.fails(self.reading.claim(*within))
        return bool(is_inside) or any(low is build.ZERO for low, _ in limits)

    def _has_bound_variable(self) -> bool:
        return any(v.name.startswith(BOUND) for v in self.case.variables)

    def _is_computation(self) -> bool:
        """Whether an equation that the text only mentions has a sum, a derivative or the like to work out."""
        nodes = walk(self.link.chain.sides[0])
        is_worked = any(n.kind == "binom" or n.primes or n.text in ("sum", "prod", "int", "∂", "∇") for n in nodes)
        return is_worked and self.link.cue == "mention" and self.link.sign.text == "=" and bool(self.case.variables)

    def _bearable(self, is_arithmetic: bool) -> Grade:
        """The strongest hedge in spite of which the step could be a mistake."""
        if is_arithmetic:
            return Grade.LIMITING if self.reading.reader.rounded or self.link.sign.text in "<>≤≥" else Grade.RESTRICTED
        if (
            self.case.is_equation
            and self.case.variables
            and (self.case.in_chain or self.case.hedge.grade == Grade.LIMITING)
        ):
            return Grade.LIMITING
        return Grade.QUALIFIED

    def _unsaid(self) -> str:
        """Why the step may be all that the text knows of an uncertain variable."""
        reading = self.reading
        if any(t.op == "pow" and t.args[0].name == "e" and t.args[1].free for t in subterms(reading.goal)):
            return "e may be Euler's number here"
        if any(v.name in "ij" and not v.integer for v in self.case.uncertain):
            return "i may be the imaginary unit"
        if found := [mark for mark, after in marks(self.link, reading).items() if mark != "d" or len(after) > 1]:
            return f"{found[0]} may mark an increment"
        if variant := self._variant():
            return f"what is said of a like letter may go for {variant.name}"
        unexplained = [v for v in self.case.loose if not self._may_cancel(v)]
        if unexplained and self.case.loose != [self.case.omitted]:
            return f"the text does not say enough about {', '.join(v.name for v in unexplained[:3])}"
        is_algebraic = not any(t.op in ("exp", "log") for t in subterms(reading.goal))
        if self.case.is_tiny and is_algebraic:
            return "it may hold for the values that are meant"
        return ""

    def _variant(self) -> Term | None:
        """A vector x′ or x_t of which nothing is said, though x is bounded."""
        reader, stated = self.reading.reader, [p for p, fact in self.reading.stated.items() if fact]
        arrays = [unknowns(p) & reader.arrays for p in stated if p.op in ("le", "lt")]
        bounded = {name for some in arrays if len(some) == 1 for v in some for name in reader.origins.get(v, ())}
        free = [v for v in self.case.variables if v in reader.arrays - unknowns(*stated)]
        return next((v for v in free if not bounded.isdisjoint(reader.origins.get(v, ()))), None)

    def _may_cancel(self, variable: Term) -> bool:
        """Whether a step like this one could be proved all the same: the variable recurs, or a hypothesis ties it."""
        stated = [p for p, fact in self.reading.stated.items() if fact and variable in p.free]
        if any(t.op == "eq" or (t.op in ("le", "lt") and all(map(unknowns, t.args))) for t in subterms(*stated)):
            return True
        atoms = self.case.unshared(variable)
        parts = {variable} if any(atom.loose for atom in atoms) else atoms  # a term of a sum may be any of them
        is_long = self.case.length > SHORT_STEP or (self.case.is_equation and bool(self.reading.definitions))
        return is_long and all(_occurrences(part, self.reading.goal) > 1 for part in parts)

    def _is_far(self) -> bool:
        """Whether it uses a definition from far above, without showing that it means it by writing its letters."""
        written = self.link.chain.symbols
        bodies = [
            symbols(fact.definition.body)
            for fact in self.reading.definitions
            if fact.definition and fact.definition.parameters is None and fact.paragraph < self.link.paragraph - _FAR
            if not (fact.is_lasting and self.case.in_chain)
        ]
        return any(len(body) < _MANY_LETTERS or not body <= written for body in bodies)

    def _fails_folded(self) -> bool:
        """Whether the step does not rest on its definitions: the defined letters stand on both sides, and it fails."""
        folded = self.reading.narrowed(fold=True)
        left, right = sides(folded.goal)
        return unknowns(left) == unknowns(right) and self.oracle.fails(folded.claim())
