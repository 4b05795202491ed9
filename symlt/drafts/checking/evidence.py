"""Whether a step that has a witness is a mistake, or leans on a condition that was not understood.

In a closed case, a witness is enough for a step that is asserted. Otherwise something must show a slip, for which no
condition would account:

- the chain holds without the side in question, or one edit of that side mends both of its steps;
- one edit makes the equation an identity, other than by making its sides the same, or by what would change nothing
  if a letter or a side were normalised to 1;
- one side lacks a variable of the other, and the step is proved once it is put for a letter that is repeated there;
- one edit of a definition makes the equation an identity;
- the inequality holds when it is turned round;
- the inequality fails for small and large values alike, and one edit mends it. Any inequality comes true if it is
  loosened enough, so where a condition may be given in words, the mended one must be sharp.

A strict inequality that fails only where its sides are equal needs a text that says nothing in words of its symbols.
"""

import re
from collections.abc import Callable
from functools import cached_property

from symlt.drafts.checking import ranges
from symlt.drafts.checking.caution import LONG_STEP, Case, sides
from symlt.drafts.checking.culprits import culprit
from symlt.drafts.checking.fixes import Fix, Mender
from symlt.drafts.checking.missing import difference, is_multiple, is_rearranged
from symlt.drafts.checking.oracle import BRIEF, ROUTINE
from symlt.drafts.checking.reading import unknowns
from symlt.drafts.checking.regimes import Regimes
from symlt.drafts.context.facts import is_closed, is_range
from symlt.drafts.context.hedges import Grade, has_usual_functions, may_exclude_equality
from symlt.drafts.context.provisos import SHORT_STEP
from symlt.drafts.formulas.nodes import Unread, show, symbols, walk
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import Chain
from symlt.kernel.verdict import Refutation
from symlt.terms import build
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms

_ELEMENTARY = words("eq var num add sub mul div neg pow sqrt exp log sin cos abs pi")
_SOLVING = re.compile(
    r"\b(solv\w+|set(ting)? \w+( \w+)? (equal )?to|equat(e|ing)|to zero|vanish\w*|stationary|critical|first.order|"
    r"fixed.points?|meets?|cross(es)?|intersect\w*|optimal\w*|m(in|ax)imi[sz]\w+|attain\w*|equality|choice|chosen|"
    r"choos\w+|balanc\w+|recurrence|recursion|iterat\w+|steady)\b"
    r"|を解|解く|停留|等号|最[小大]|選[ぶべん]|漸化式|交点|求解|驻点|为零|为 ?0|等于 ?0|递推|迭代|选取",
    re.I,
)
_SMALL_SLIPS = words("sign constant factor exponent scale index number")
_GROSS_SLIPS = words("sign exponent symbol")  # which no approximation explains


def _says_something(fix: Fix) -> bool:
    return not fix.is_trivial


class Evidence:
    """`claim` is the step with all that its witness had to meet."""

    def __init__(self, case: Case, claim: Claim) -> None:
        self.case, self.claim = case, claim
        self.link, self.reading, self.oracle = case.link, case.reading, case.oracle
        self.regimes = Regimes(case, claim)
        self.better: Refutation | None = None  # a witness to show in place of the first
        self.note = ""  # that the slip may be in a definition
        self.may_solve = bool(_SOLVING.search(self.link.words)) and not case.is_root
        self.is_qualified = bool(case.hedge.grade)
        self.is_guarded = (
            self.is_qualified
            or bool(self.link.hidden)
            or any(v in self.reading.reader.guesses or case.is_described(v) for v in case.variables)
        )

    def shows_mistake(self, mender: Mender) -> bool:
        if not self.case.variables:
            return self._are_values_current()
        return self._shows_slip(mender) and self.regimes.fails_in_either_case()

    def _shows_slip(self, mender: Mender) -> bool:
        case = self.case
        if case.omitted and mender.choose("symbol", self._restores):
            return True
        if self.link.sign.text in "<>" and not self.link.premise and mender.choose("strictness", _says_something):
            return self._excludes_no_tie() and self.regimes.fails_for_any_counts()
        if case.loose:
            return self.regimes.fails_for_any_counts() and self._is_mended(mender, self._accounts_for_all)
        if self.regimes.fails_for_any_counts() and (
            (case.is_closed and not case.is_equivalence and self._is_asserted() and self._is_no_condition())
            or (case.hedge.grade < Grade.LIMITING and self._is_bypassed() and self.regimes.fails_for_special_kinds())
            or self._is_mended(mender, self._is_slip)
            or (not self.is_qualified and mender.best_for_both() is not None)
        ):
            return True
        if self._may_turn() and mender.choose("direction", _says_something):
            return True
        is_stated = self.link.cue in ("then", "since") and not (self.may_solve or case.hedge.grade or case.may_vary)
        self.note = culprit(mender) if case.is_equation and is_stated and not case.uncertain else ""
        return bool(self.note)

    def _is_mended(self, mender: Mender, is_telling: Callable[[Fix], bool]) -> bool:
        is_plain = self.regimes.is_robust() and (self.case.is_closed or not mender.has_like_sides())
        return is_plain and mender.best(is_telling, self._may_tell) is not None

    def _may_tell(self, kind: str) -> bool:
        """Whether an edit of this kind is worth trying: in an open case, the loose ones mend too much by chance."""
        if self.case.is_closed:
            return True
        is_small = kind in _SMALL_SLIPS or kind in ("direction", "strictness")
        if kind == "scale":
            return self._cannot_be_normalised
        is_letter = kind == "symbol" and not self.is_guarded
        is_other = (self.case.is_equation or is_letter) and not self.case.loose and kind not in ("term", "bars")
        return is_small or is_other

    @cached_property
    def _cannot_be_normalised(self) -> bool:
        """Whether a plain equation fails also where any one of its uncertain letters is 1."""
        case = self.case
        is_plain = case.is_equation and not (self.is_guarded or case.loose or self.may_solve)
        is_plain = is_plain and all(v.sort == REAL for v in case.uncertain) and not case.is_equivalence
        return is_plain and self.regimes.fails_in([build.eq(v, 1) for v in case.uncertain])

    def _is_sharp(self, fix: Fix) -> bool:
        return fix.slackness is not None and self.oracle.fails_somewhere(fix.slackness)

    def _excludes_no_tie(self) -> bool:
        """For a strict inequality that fails only where its sides are equal: almost any words could rule that out."""
        origins = self.reading.reader.origins
        unranged = frozenset().union(*(origins.get(v, ()) for v in self.case.uncertain))
        if not (self.is_guarded or may_exclude_equality(self.link, unranged)):
            return True
        is_silent = not may_exclude_equality(self.link, frozenset())
        return is_silent and (self._has_tie_by_hypothesis() or self._has_tie_in_stated_range())

    def _has_tie_in_stated_range(self) -> bool:
        """Whether the sides meet where a letter that the text ranges is 0, whatever may be unsaid of the others."""
        ranged = [v for v in self.case.variables if v.sort == REAL and v not in self.case.uncertain]
        for zero in (build.eq(v, 0) for v in ranged if not self.is_qualified):
            assumptions = (*self.claim.assumptions, zero)
            if self.oracle.admits(assumptions) and self.oracle.prove(
                Claim(build.eq(*self.case.sides), assumptions), BRIEF
            ):
                return True
        return False

    def _has_tie_by_hypothesis(self) -> bool:
        """Whether the sides meet only where those of a worked hypothesis do, to which the author has given a ≤."""
        written = {p: fact.chain for p, fact in self.reading.stated.items() if fact and fact.chain and p.op == "le"}
        strict = [
            p.args[0] < p.args[1] for p, stated in written.items() if not is_range(stated) and p.free == unknowns(p)
        ]
        claim = Claim(self.claim.goal, (*self.claim.assumptions, *strict))
        is_plain = bool(strict) and not self.is_qualified and self.reading.reader.guesses.isdisjoint(claim.goal.free)
        return is_plain and self.oracle.holds(claim) and not self.oracle.fails_somewhere(claim)

    def _accounts_for_all(self, fix: Fix) -> bool:
        """Whether the step is proved after a small edit, so that nothing more need be known of its loose variables."""
        is_turned = fix.edit.kind == "direction" and all(map(unknowns, self.case.sides))
        is_small = fix.edit.kind in _SMALL_SLIPS and (self.case.is_equation or self._is_sharp(fix))
        return fix.proof is not None and (is_turned or is_small) and not self.case.may_vary and self._is_slip(fix)

    def _may_turn(self) -> bool:
        """With the best value of a parameter, a bound holds the other way round too: a/η + ηb ≤ 2√(ab)."""
        parameters = [v for v in self.case.one_sided(self.case.variables) if v.sort == REAL and not v.integer]
        is_tuned = bool(parameters) and (self.may_solve or self.is_qualified) and self.link.sign.text in "≤≥"
        if self.is_qualified and is_multiple(*self.case.sides):  # the same letters may stand for new values
            return False
        return not (self.case.is_equation or (is_tuned and build.OMEGA not in self.reading.goal.free))

    def _restores(self, fix: Fix) -> bool:
        """Whether the fix gives each side the omitted variable, and takes none away."""
        pairs = zip(self.case.sides, sides(fix.claim.goal), strict=True)
        return not fix.is_trivial and all({*unknowns(old), self.case.omitted} <= unknowns(new) for old, new in pairs)

    def _are_values_current(self) -> bool:
        """For a step with no variable, whether its letters still have the values that were put in."""
        own = self.link.prose[self.link.place].statements
        is_own = all(f.origin in own for f in self.reading.definitions if f.definition and not f.definition.parameters)
        return (
            is_closed(*self.link.chain.sides)
            or self.case.is_closed
            or (not self.case.is_stale and (is_own or not self.is_qualified) and self.link.sign.text in "=≈")
        )

    def _is_asserted(self) -> bool:
        """Whether the step is no condition, and no equation to be solved."""
        case, link = self.case, self.link
        is_stated = link.cue == "then" or (link.statement.formula.display and link.cue in ("", "since"))
        is_elementary = all(t.op in _ELEMENTARY for t in subterms(self.reading.goal))
        is_elementary = is_elementary and not (self.reading.definitions or self.reading.laws or case.is_root)
        is_doubtful = not is_stated or self.may_solve or (case.is_equation and is_elementary)
        if (is_doubtful and not case.in_chain) or (self.may_solve and case.is_equation):
            return self._never_holds()
        is_derived = any(node.primes or node.sign in ("∂", "∇") for node in walk(link.chain.sides[0]))
        is_derived = is_derived and any(t.op == "derivative" for t in subterms(self.reading.goal))
        few, many = sorted(map(unknowns, case.sides), key=len)
        is_expansion = case.is_equation and not is_elementary and few <= many and case.length > LONG_STEP
        is_worked = bool(few) and (is_derived or is_expansion or bool(self.reading.laws))
        is_even = not (lone := case.one_sided(case.variables)) or (bool(few) and all(map(case.cancels, lone)))
        return is_worked or is_even or self._is_plain_bound() or self._never_holds()

    def _is_no_condition(self) -> bool:
        return not self.case.may_be_derived or (self.regimes.is_robust() and self.regimes.fails_for_large_numbers())

    def _is_plain_bound(self) -> bool:
        """Whether an inequality is drawn straight from its own paragraph, with nothing else said there."""
        link, reading = self.link, self.reading
        facts = [fact for fact in reading.stated.values() if fact]
        is_near = all(f.paragraph == link.paragraph and f.chain for f in facts)
        is_drawn = link.cue == "then" and all(f.chain and is_range(f.chain) for f in facts)
        is_alone = not (link.hidden or reading.aside or set(reading.earlier) - {*reading.established})
        is_about_chance = build.OMEGA in reading.goal.free and not all(map(unknowns, self.case.sides))
        return not self.case.is_equation and is_near and is_alone and (is_drawn or is_about_chance)

    def _never_holds(self) -> bool:
        claim = self.reading.claim(*ranges.domain(self.reading))
        return self.oracle.prove(Claim(build.negation(claim.goal), claim.assumptions), ROUTINE) is not None

    def _is_bypassed(self) -> bool:
        """Whether, in a = b = c or a = b ≤ c, the ends differ in form and are so related, but b and c are not."""
        whole, at = self.link.statement.chain, self.link.at
        for first in (at, at - 1):
            signs = whole.signs[first : first + 2] if first >= 0 else []
            if len(signs) != 2 or self.link.sign.text != "=" or self.link.premise:
                continue
            other = first + (first == at)
            ends = [whole.sides[first], whole.sides[first + 2]]
            try:
                goal, beside = map(self.case.goal_of, (Chain(ends, [whole.signs[other]]), whole.link(other)))
            except Unread:
                continue
            if whole.signs[other].text != "=" and not self.oracle.fails(Claim(beside, self.claim.assumptions)):
                continue
            is_same = show(ends[0]) == show(ends[1]) or (goal.op in ("eq", "le", "lt") and is_rearranged(*goal.args))
            if not is_same and unknowns(goal) and self.oracle.prove(Claim(goal, self.claim.assumptions), BRIEF):
                return True
        return False

    def _differs_in_known_letters(self) -> bool:
        """Whether all that is uncertain in an equation is shared by its sides."""
        return self.case.is_equation and unknowns(*difference(*self.case.sides)).isdisjoint(self.case.uncertain)

    def _is_slip(self, fix: Fix) -> bool:
        case, kind = self.case, fix.edit.kind
        has_constant_side = not all(map(unknowns, case.sides))
        if kind == "relation" or (kind == "strictness" and case.is_equivalence):
            return (
                not case.is_equivalence and case.in_chain and not self.is_guarded and not case.one_sided(case.variables)
            )
        if fix.is_trivial:  # a condition that made a multiple of a term equal to it would have the term left out
            has_mean = any(t.op in ("expect", "integral") for t in subterms(self.reading.goal))
            is_symmetry = kind == "sign" and (self.is_qualified or has_mean or case.length < LONG_STEP)
            is_scaled = case.is_equation and kind in ("constant", "factor", "sign") and not is_symmetry
            is_scaled = is_scaled and case.hedge.grade <= Grade.QUALIFIED
            is_apart = (
                kind == "exponent" and not (case.is_stale or case.hedge.grade) and self._differs_in_known_letters()
            )
            is_plain = is_scaled or ((case.is_closed or is_apart) and not self.is_guarded)
            return is_plain and (not self.may_solve or (is_scaled and case.in_chain)) and case.length > SHORT_STEP
        if case.may_vary and fix.claim.goal.op == "eq" and is_rearranged(*fix.claim.goal.args):
            return False
        if kind == "direction" and not case.is_equivalence and (fix.proof or not self._may_turn()):
            return self._may_turn()
        is_unworked = case.one_sided(case.variables) and not self.reading.definitions
        if self.may_solve and not case.in_chain and (has_constant_side or is_unworked):
            return False
        has_shift = case.is_centred and any(v.sort == REAL for v in case.one_sided(case.variables))  # Cov(b, Y) is 0
        if kind in ("symbol", "order") and has_shift and self.is_qualified:
            return False
        if kind == "symbol" and case.is_tied_in_words(fix.edit):
            return False
        if case.is_equation:
            return kind in _GROSS_SLIPS if case.hedge.grade == Grade.LIMITING else kind != "term"
        if kind in ("direction", "strictness"):
            return kind == "direction" or not self.is_qualified
        if kind == "sign" and fix.proof and not case.uncertain and case.length > SHORT_STEP and self._is_sharp(fix):
            return True  # no bound is loosened by changing a sign in it
        if has_constant_side and (kind == "sign" or case.length < SHORT_STEP):
            return False
        if kind == "symbol":  # with fewer letters it would be a special case, which words may have singled out
            is_wider = unknowns(self.reading.goal) <= unknowns(fix.claim.goal) and case.length > SHORT_STEP
            return is_wider and fix.proof is not None and not self.is_guarded and self._is_sharp(fix)
        return kind in _SMALL_SLIPS and self._mends_a_bound(fix)

    def _rests_on_a_bound(self, fix: Fix, abstract: list[Term]) -> bool:
        """Whether the fix takes its constant from an inequality that the text writes for the very functions."""
        if fix.proof is None or self.is_qualified or self.link.hidden or not self._is_sharp(fix):
            return False
        facts = [(p, self.reading.stated.get(p)) for p in fix.proof.used]
        written = [p for p, fact in facts if fact and fact.chain and set(fact.chain.row) <= set(fact.origin.chain.row)]
        bounds = [p for p in written if all(map(unknowns, sides(p)))]
        return unknowns(*bounds).issuperset(abstract)

    def _has_a_true_function(self, fix: Fix) -> bool:
        """Whether there is a witness that has all of a property, and not just the part of it that was stated."""
        if not self.is_qualified and has_usual_functions(self.link) and self._is_sharp(fix):
            self.better = self.regimes.at_a_quadratic()
        return self.better is not None

    def _mends_a_bound(self, fix: Fix) -> bool:
        """What is unsaid of a function or a random variable may improve any constant, but not mend a number."""
        abstract = [v for v in self.case.uncertain if v.sort != REAL]
        if abstract and self.is_guarded:
            names = frozenset().union(*(self.reading.reader.origins.get(v, ()) for v in abstract))
            edited = [(n,) for n in walk(self.link.chain.row) if fix.edit.start <= n.start < fix.edit.end]
            is_about_numbers = fix.edit.kind not in ("constant", "factor") and names.isdisjoint(symbols(*edited))
            is_explained = is_about_numbers or self._rests_on_a_bound(fix, abstract)
            if not (fix.proof and (is_explained or self._has_a_true_function(fix))):
                return False
        if self.is_qualified or self.case.is_tiny:
            return self.regimes.fails_for_large_numbers() and self._is_sharp(fix)
        return self.regimes.fails_for_large_numbers() or self._is_sharp(fix)
