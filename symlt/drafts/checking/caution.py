"""Whether a counterexample to a step, as read, shows that the author is wrong.

It need not: the step may be an equation to be solved, or lean on something that is said only in words. So a witness
counts only if the step stands on its own. A variable is *certain* if the text gives it a sort or a range, and says
nothing more about it that could not be expressed. With only certain variables, a step stands on its own unless it
looks like a condition. With others, each must occur on both sides, the failure must not go away when one is small or
large, and a single slip must separate the step from a proved one.
"""

import re
from itertools import combinations

from flint import fmpq

from symlt.drafts.checking import ranges
from symlt.drafts.checking.fixes import Fix, estimate
from symlt.drafts.checking.missing import size
from symlt.drafts.checking.oracle import ROUTINE, Oracle
from symlt.drafts.checking.reading import Context, Reading, unknowns
from symlt.drafts.context.facts import head, is_closed, is_range
from symlt.drafts.formulas.nodes import lone, walk
from symlt.drafts.formulas.spelling import words
from symlt.terms import build
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, subterms, variables

_FAR = 5  # paragraphs, after which a letter may have been given to something else
_ELEMENTARY = words("eq var num add sub mul div neg pow sqrt exp log sin cos abs pi")
_SOLVING = re.compile(
    r"\b(solv\w+|set(ting)? \w+( \w+)? (equal )?to|equat(e|ing)|to zero|vanish\w*|stationary|critical|first.order|"
    r"fixed.point|"
    r"optimal\w*|m(in|ax)imi[sz]\w+|attain\w*|equality|choice|chosen|choos\w+|balanc\w+|recurrence|recursion|"
    r"iterat\w+|steady)\b"
    r"|を解|解く|停留|等号|最[小大]|選[ぶべん]|漸化式|求解|驻点|为零|为 ?0|等于 ?0|递推|迭代|选取",
    re.I,
)
_SMALL_SLIPS = words("sign constant factor exponent index number")


def _sides(goal: Term) -> tuple[Term, Term]:
    """Those of the comparison under any quantifiers; of all the comparisons, for a matrix that is written out."""
    if goal.op in ("forall", "lam") or (goal.op == "implies" and goal.args[1] is not build.FALSE):
        return _sides(goal.args[-1])
    if goal.op == "and":
        (a, b), (c, d) = map(_sides, goal.args)
        return (a + c, b + d) if goal.args[0].op not in ("le", "lt") else (a, b)
    return (goal.args[0], goal.args[1]) if goal.op in ("le", "lt", "eq") else (goal, goal)


def _orders(claim: Claim, a: Term, b: Term) -> list[Term]:
    """The orders that the text may have meant; none if it has given one."""
    both = [a <= b, b <= a]
    return [] if any(p in claim.assumptions for p in both) else both


class Case:
    """The case against one step."""

    def __init__(self, context: Context, reading: Reading, oracle: Oracle) -> None:
        self.context, self.link, self.reading, self.oracle = context, context.link, reading, oracle
        goal, reader = reading.goal, reading.reader
        self.tainted = context.scope.reach(frozenset().union(*(fact.names for fact in reading.aside)))
        self.variables = [v for v in variables(goal, reading.premise or goal) if v in unknowns(v)]
        self.uncertain = [
            v
            for v in self.variables
            if (v in reader.guesses and not self._is_characterised(v))
            or reader.origins.get(v, frozenset()) & self.tainted
            or not self._is_known(v)
            or self._is_hinted(v)
        ]
        self.sides = (reading.premise, goal) if reading.premise else _sides(goal)
        self.is_equation = self.link.sign.text in "=≈≡"
        self.is_stale = any(fact.paragraph < self.link.paragraph - 2 for fact in reading.definitions)
        self.is_far = any(
            fact.definition and fact.definition.parameters is None and fact.paragraph < self.link.paragraph - _FAR
            for fact in reading.definitions
        )

    def _is_characterised(self, function: Term) -> bool:
        """Whether the text introduces an unknown function by a property, such as convexity."""
        facts = [fact for p, fact in self.reading.stated.items() if fact and fact.chain and function in p.free]
        return any(fact.chain and fact.chain.signs[0].text == "∼" for fact in facts)

    def _is_hinted(self, variable: Term) -> bool:
        """Whether words of the passage may be about this variable, which is more than a plain number."""
        return bool(self.link.hidden) and variable.sort != REAL

    def _is_known(self, variable: Term) -> bool:
        is_parameter = any(
            f.definition and variable.name in (f.definition.parameters or ()) for f in self.reading.definitions
        )
        return (
            is_parameter or ranges.is_declared(self.reading, variable) or (variable.integer and variable.sort == REAL)
        )

    def _one_sided(self, candidates: list[Term]) -> list[Term]:
        """The variables that only one side has, and that no hypothesis ties to the other side."""
        left, right = (unknowns(side) for side in self.sides)
        ties = [
            unknowns(p) - self.reading.reader.guesses
            for p, fact in self.reading.stated.items()
            if fact and p is not self.reading.premise
        ]
        return [
            v
            for v in candidates
            if (v in left) != (v in right)
            and not (
                (v.sort == REAL or v not in self.uncertain)
                and any(v in tie and tie & (right if v in left else left) for tie in ties)
            )
        ]

    def objection(self) -> str:
        """Why no witness could count, whatever the fix."""
        link, reading, step = self.link, self.reading, self.link.chain
        is_numeric = is_closed(*step.sides) and not self.variables
        if link.role != "claim":
            return "it is a condition"
        if reading.inexact:
            return reading.inexact
        if link.some:
            return f"it is claimed only for some {min(link.some)}"
        if link.caution and not (
            is_numeric
            and re.search(
                "probab|確率|概率|some|exist|存在|enough|sufficient|十分|large|small|update|would|might", link.caution
            )
        ):
            return link.caution
        if is_numeric:
            is_tiny = all(lone(side, "number") for side in step.sides)
            return (
                "it compares two bare numbers"
                if is_tiny
                else "it may be rounded to a whole number" * self._is_rounded()
            )
        if link.sign.text in "≠≈" and self.variables:
            return "a single point cannot refute it"
        if any(v.name in "ij" and not v.integer and v in self.uncertain for v in self.variables):
            return "i may be the imaginary unit"
        if is_range(step) and not reading.premise and not (reading.definitions and link.cue == "then"):
            return "it may state a range"
        if self.is_far and not (len(link.statement.chain.signs) > 1 and self._fails_folded()):
            return "it fails only with a definition from far above"
        if loose := self._one_sided(self.uncertain):
            return f"the text does not say enough about {', '.join(v.name for v in loose[:3])}"
        guessed = [v for v in self.uncertain if v in reading.reader.guesses and v.sort != REAL]
        if any(len({frozenset(ranges.atoms(v, side)) for side in self.sides}) > 1 for v in guessed):
            return f"the text does not say enough about {guessed[0].name}"
        if self.uncertain and size(reading.goal) < 7 and not reading.premise:
            return "it may hold for the values that are meant"
        return ""

    def _is_rounded(self) -> bool:
        goal = self.reading.goal
        if goal.op != "eq" or goal.args[1].op != "num" or goal.args[1].value.q != 1 or abs(goal.args[1].value) < 3:
            return False
        value = estimate(goal.args[0])
        return value is not None and abs(value - goal.args[1].value) < 1 - fmpq(1, 10**9)

    def _fails_folded(self) -> bool:
        """Whether the defined letters stand on both sides, so that the step may not rest on their definitions."""
        left, right = _sides(self.reading.narrowed(fold=True).goal)
        return unknowns(left) == unknowns(right)

    def may_redefine(self) -> bool:
        """Whether the step is an equation for a symbol whose old definition the text may have left behind."""
        found = head(self.link.chain.sides[0])
        if found is None or self.link.at or not self.is_equation or self.reading.premise:
            return False
        old = self.context.defined.get(found.key)
        is_fresh = old is not None and old.paragraph >= self.link.paragraph - 1 and self.link.cue == "then"
        return old is not None and not (
            is_fresh and not is_closed(self.link.chain.sides[1], old.definition.body if old.definition else ())
        )

    def stands_alone(self) -> bool:
        """Whether a witness counts even if no fix is found."""
        link = self.link
        if self.uncertain or self.is_stale or self.tainted & link.chain.symbols:
            return False
        if not self.variables:
            return True
        in_chain = len(link.statement.chain.signs) > 1
        is_asserted = link.cue == "then" or (link.statement.formula.display and link.cue in ("", "since"))
        if not (is_asserted or in_chain) or (_SOLVING.search(link.words) and not in_chain):
            return self._never_holds()
        is_elementary = all(t.op in _ELEMENTARY for t in subterms(self.reading.goal)) and not self.reading.definitions
        if self.is_equation and is_elementary and not in_chain:  # as likely to be solved as asserted
            return self._never_holds()
        is_derived = any(node.primes or node.sign in ("∂", "∇") for node in walk(link.chain.sides[0]))
        is_worked = is_derived and all(map(unknowns, self.sides))
        return is_worked or not self._one_sided(self.variables) or self._is_plain_bound() or self._never_holds()

    def _is_plain_bound(self) -> bool:
        """Whether an inequality is drawn straight from ranges in its own paragraph, with nothing else said there."""
        facts = [fact for fact in self.reading.stated.values() if fact]
        is_near = all(f.paragraph == self.link.paragraph and f.chain and is_range(f.chain) for f in facts)
        others = [p for p in self.reading.earlier if p not in self.reading.established]
        is_alone = not (self.link.hidden or self.reading.aside or others)
        return not self.is_equation and self.link.cue == "then" and is_near and is_alone

    def _never_holds(self) -> bool:
        claim = self.reading.claim(*ranges.domain(self.reading))
        return self.oracle.prove(Claim(build.negation(claim.goal), claim.assumptions), ROUTINE) is not None

    def is_slip(self, fix: Fix | None) -> bool:
        """Whether the fix shows the step to be a slip."""
        if fix is None or (self.is_stale and not self.variables):
            return False
        link, kind = self.link, fix.edit.kind
        in_chain = len(link.statement.chain.signs) > 1
        is_guarded = (
            bool(link.hidden) or any(v in self.reading.reader.guesses for v in self.variables) or self._is_described()
        )
        if kind == "relation":
            return in_chain and not is_guarded and not self._one_sided(self.variables)
        if kind == "direction" and fix.proof and not fix.is_trivial:
            return True
        if fix.is_trivial:
            return not (self.uncertain or self.is_stale or is_guarded) and len(list(walk(link.chain.row))) > 11
        if (
            _SOLVING.search(link.words)
            and not in_chain
            and (
                not all(map(unknowns, self.sides)) or (self._one_sided(self.variables) and not self.reading.definitions)
            )
        ):
            return self.stands_alone()
        if self.is_equation or kind in ("direction", "strictness"):
            return kind != "term"
        # Any inequality comes true if it is loosened enough, so here a fix says less.
        if not all(map(unknowns, self.sides)) and (kind == "sign" or len(list(walk(link.chain.row))) < 10):
            return False
        is_abstract = any(v.sort != REAL for v in self.uncertain)
        return kind in _SMALL_SLIPS and not (is_guarded and is_abstract)

    def _is_described(self) -> bool:
        return any(self.reading.reader.origins.get(v, frozenset()) & self.tainted for v in self.variables)

    def is_robust(self, claim: Claim) -> bool:
        """Whether an inequality fails however small or large its uncertain numbers are, and in whatever order."""
        numbers = [v for v in self.uncertain if v.sort == REAL][:4]
        regimes = [v >= 20 if ranges.is_count(v) else v <= num(1) / 20 for v in numbers]
        regimes += [v >= 1000 for v in numbers if not ranges.is_small(v)]
        regimes += [p for a, b in combinations(numbers, 2) for p in _orders(claim, a, b)]
        tries = [Claim(claim.goal, (*claim.assumptions, p)) for p in regimes] if not self.is_equation else []
        return all(self.oracle.fails(c) or not self.oracle.admits(c.assumptions) for c in tries)

    def wary_ranges(self) -> list[Term]:
        """The customary ranges of variables that the text ranges but also describes in words."""
        described = [
            v
            for v in self.uncertain
            if ranges.is_declared(self.reading, v) and (ranges.is_small(v) or ranges.is_count(v))
        ]
        return [p for v in described for p in ranges.usual(v, self.reading.goal)]
