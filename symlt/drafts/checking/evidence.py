"""Whether a step that has a witness is a mistake, or leans on a condition that was not understood.

In a closed case, a witness is enough for a step that is asserted. Otherwise something must show a slip, for which no
condition would account:

- the chain holds without the side in question;
- one edit makes the equation an identity, other than by making its sides the same, or by what would change nothing
  if a letter or a side were normalised to 1;
- one side lacks a variable of the other, and the step is proved once it is put for a letter that is repeated there;
- the inequality holds when it is turned round;
- the inequality fails for small and large values alike, and one edit mends it. Any inequality comes true if it is
  loosened enough, so where a condition may be given in words, the mended one must be sharp.
"""

import re
from contextlib import suppress
from itertools import combinations

from symlt.drafts.checking import ranges
from symlt.drafts.checking.caution import Case, sides
from symlt.drafts.checking.fixes import Fix, Mender, without_chance
from symlt.drafts.checking.missing import is_rearranged
from symlt.drafts.checking.oracle import BRIEF, ROUTINE
from symlt.drafts.checking.reading import unknowns
from symlt.drafts.context.facts import is_closed, is_range, template
from symlt.drafts.context.hedges import Grade, may_exclude_equality
from symlt.drafts.formulas.nodes import Unread, show, symbols, walk
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import Chain
from symlt.terms import build
from symlt.terms.build import OUTCOME
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, replace, subterms

_ELEMENTARY = words("eq var num add sub mul div neg pow sqrt exp log sin cos abs pi")
_SOLVING = re.compile(
    r"\b(solv\w+|set(ting)? \w+( \w+)? (equal )?to|equat(e|ing)|to zero|vanish\w*|stationary|critical|first.order|"
    r"fixed.point|meets?|cross(es)?|intersect\w*|optimal\w*|m(in|ax)imi[sz]\w+|attain\w*|equality|choice|chosen|"
    r"choos\w+|balanc\w+|recurrence|recursion|iterat\w+|steady)\b"
    r"|を解|解く|停留|等号|最[小大]|選[ぶべん]|漸化式|交点|求解|驻点|为零|为 ?0|等于 ?0|递推|迭代|选取",
    re.I,
)
_SMALL_SLIPS = words("sign constant factor exponent scale index number")
_GROSS_SLIPS = words("sign exponent symbol")  # which no approximation explains
_SHORT_STEP, _LONG_STEP = 11, 20  # signs and symbols; conditions are mostly short
_FEW_TERMS, _MANY_TERMS = 3, 12  # the most that a first look can add up, of random variables and of numbers
_MAX_NUMBERS = 4  # whose regimes are tried


def _orders(claim: Claim, a: Term, b: Term) -> list[Term]:
    """The orders that the text may have meant; none if it has given one. A count is not the lesser of two."""
    both = [a <= b, b <= a]
    likely = [p for p in both if ranges.is_count(p.args[1]) or not ranges.is_count(p.args[0])]
    return [] if any(p in claim.assumptions for p in both) else likely


def _says_something(fix: Fix) -> bool:
    return not fix.is_trivial


class Evidence:
    """`claim` is the step with all that its witness had to meet."""

    def __init__(self, case: Case, claim: Claim) -> None:
        self.case, self.claim = case, claim
        self.link, self.reading, self.oracle = case.link, case.reading, case.oracle
        self.may_solve = bool(_SOLVING.search(self.link.words))
        self.long_sum = _FEW_TERMS if case.is_equation or build.OMEGA in claim.goal.free else _MANY_TERMS
        self.length = len(walk(self.link.chain.row))
        self.is_qualified = bool(case.hedge.grade)
        self.is_guarded = (
            self.is_qualified
            or bool(self.link.hidden)
            or any(v in self.reading.reader.guesses or case.is_described(v) for v in case.variables)
        )
        doubtful = case.variables if self.is_qualified else case.uncertain
        self.numbers = [v for v in doubtful if v.sort == REAL][:_MAX_NUMBERS]

    def _fails_in(self, regimes: list[Term]) -> bool:
        """In each that the hypotheses allow. One that only an unproved step excludes is tried without such steps."""
        unproved = self.reading.earlier.keys() - {*self.reading.established, *self.reading.stated}
        bare = tuple(p for p in self.claim.assumptions if p not in unproved)

        def fails(regime: Term) -> bool:
            for assumptions in dict.fromkeys([(*self.claim.assumptions, regime), (*bare, regime)]):
                claim = without_chance(Claim(self.claim.goal, assumptions))
                if self.oracle.fails(claim) or self.oracle.holds(claim) or self.oracle.admits(claim.assumptions):
                    return self.oracle.fails_somewhere(claim)
            return True

        return all(regime in bare or fails(regime) for regime in regimes)

    def _fails_for_any_counts(self) -> bool:
        """Notation makes the limits of a sum integers, but says neither how large they are nor in what order."""
        if self.claim.goal.free & self.reading.reader.arrays:  # the counts are sizes
            return True
        counts = [v for v in self.case.variables if v.integer and v.sort == REAL][:_MAX_NUMBERS]
        ranged = [unknowns(p) for p, fact in self.reading.stated.items() if fact]
        large = [v >= self.long_sum for v in counts if not any(v in names for names in ranged)]
        pairs = [(a, b) for a, b in combinations(counts, 2) if not any({a, b} <= names for names in ranged)]
        return self._fails_in(
            [build.conjunction([*large, p]) for a, b in pairs for p in (a < b, b < a)]
            or [build.conjunction(large)] * bool(large)
        )

    def _is_robust(self) -> bool:
        """Whether the step fails in each regime that a text may mean: counts large, other numbers small, any order.

        An equation that fails at all fails nearly everywhere, unless it has cases.
        """
        if not self.case.is_equation:
            ends = unknowns(*(t.args[2] for t in subterms(self.claim.goal) if t.op in ("sum", "product")))
            regimes = [v <= num(1) / 20 for v in self.numbers if not ranges.is_count(v)]
            counts = [v for v in self.numbers if ranges.is_count(v)]
            regimes += [v >= least for v in counts for least in ((self.long_sum,) if v in ends else (20, 1000))]
            return self._fails_in(
                regimes + [p for a, b in combinations(self.numbers, 2) for p in _orders(self.claim, a, b)]
            )
        cases = [t for t in subterms(self.claim.goal) if t.op in ("abs", "max", "min") and OUTCOME not in t.free]
        pairs = [(*t.args, build.ZERO)[:2] for t in cases if t.free.intersection(self.numbers) and not t.loose]
        pairs += [(v, build.ZERO) for v in self.numbers if any(t.loose for t in cases) and not v.integer]
        return self._fails_in([*(p for a, b in pairs[:_MAX_NUMBERS] for p in (a < b, b < a)), *self._special_kinds()])

    def _special_kinds(self) -> list[Term]:
        """What texts leave unsaid most: that y is a label, and that a lone matrix, never transposed, is symmetric."""
        listed = unknowns(*(p for p in self.reading.stated if p.op == "or"))
        labels = [t for v in self.case.uncertain if v.name == "y" for t in ranges.atoms(v, self.claim.goal)]
        labels = [t for t in labels if not t.free <= listed]
        found = [
            build.conjunction([build.disjunction([build.eq(t, low), build.eq(t, 1)]) for t in labels])
            for low in (0, -1)
            if labels and not any(t.loose for t in labels)
        ]
        matrices = [v for v in self.case.variables if v in self.reading.reader.arrays and v.sort[1] != REAL]
        written = [node for node in walk(self.link.chain.row) if matrices and node.text == matrices[0].name]
        is_transposed = any(show(node.sup) in ("T", "⊤") for node in written)
        if len(matrices) == 1 and matrices[0] in self.case.uncertain and written and not is_transposed:
            with suppress(Unread):
                found.append(self._goal(template(r"S^\top = S", S=(written[0]._replace(sup=()),))))
        return found

    def _goal(self, step: Chain) -> Term:
        return self.case.context.read(self.reading.reader.choices, step, like=self.reading).goal

    def shows_mistake(self, mender: Mender) -> bool:
        case = self.case
        if not case.variables:
            return self._are_values_current()
        if case.omitted:
            return mender.choose("symbol", self._restores) is not None
        if self.link.sign.text in "<>" and not self.link.premise and mender.choose("strictness", _says_something):
            return self._excludes_no_tie() and self._fails_for_any_counts()
        if case.loose:
            is_plain = self._fails_for_any_counts() and self._is_robust() and not mender.has_like_sides()
            return is_plain and mender.best(self._accounts_for_all) is not None
        if self._fails_for_any_counts():
            if case.is_closed and not case.is_equivalence and self._is_asserted():
                return True
            if case.hedge.grade < Grade.LIMITING and self._is_bypassed():
                return True
            if self._is_robust() and (case.is_closed or not mender.has_like_sides()) and mender.best(self._is_slip):
                return True
        return self._may_turn() and mender.choose("direction", _says_something) is not None

    def _excludes_no_tie(self) -> bool:
        """For a strict inequality that fails only where its sides are equal: almost any words could rule that out."""
        origins = self.reading.reader.origins
        unranged = frozenset().union(*(origins.get(v, ()) for v in self.case.uncertain))
        return not (self.is_guarded or may_exclude_equality(self.link, unranged))

    def _accounts_for_all(self, fix: Fix) -> bool:
        """Whether the step is proved after a small edit, so that nothing more need be known of its loose variables."""
        is_turned = fix.edit.kind == "direction" and all(map(unknowns, self.case.sides))
        is_small = fix.edit.kind in _SMALL_SLIPS - {"scale"} and (self.case.is_equation or fix.is_sharp)
        return fix.proof is not None and (is_turned or is_small) and not self.case.may_vary and self._is_slip(fix)

    def _may_turn(self) -> bool:
        """With the best value of a parameter, a bound holds the other way round too: a/η + ηb ≤ 2√(ab)."""
        parameters = [v for v in self.case.one_sided(self.case.variables) if v.sort == REAL and not v.integer]
        is_tuned = bool(parameters) and (self.may_solve or self.is_qualified) and self.link.sign.text in "≤≥"
        return not (self.case.is_equation or is_tuned)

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
        is_elementary = all(t.op in _ELEMENTARY for t in subterms(self.reading.goal)) and not self.reading.definitions
        is_doubtful = not is_stated or self.may_solve or (case.is_equation and is_elementary)
        if (is_doubtful and not case.in_chain) or (self.may_solve and case.is_equation):
            return self._never_holds()
        is_derived = any(node.primes or node.sign in ("∂", "∇") for node in walk(link.chain.sides[0]))
        few, many = sorted(map(unknowns, case.sides), key=len)
        is_expansion = case.is_equation and not is_elementary and few <= many and self.length > _LONG_STEP
        is_worked = bool(few) and (is_derived or is_expansion)
        return is_worked or not case.one_sided(case.variables) or self._is_plain_bound() or self._never_holds()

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
        """Whether, in a = b = c, the ends are written differently and agree."""
        whole, at = self.link.statement.chain, self.link.at
        for first in (at, at - 1):
            signs = whole.signs[first : first + 2] if first >= 0 else []
            if [sign.text for sign in signs] != ["=", "="] or self.link.premise:
                continue
            ends = [whole.sides[first], whole.sides[first + 2]]
            try:
                goal = self._goal(Chain(ends, signs[:1]))
            except Unread:
                continue
            is_same = show(ends[0]) == show(ends[1]) or (goal.op == "eq" and is_rearranged(*goal.args))
            if not is_same and unknowns(goal) and self.oracle.prove(Claim(goal, self.claim.assumptions), BRIEF):
                return True
        return False

    def _is_slip(self, fix: Fix) -> bool:
        case, kind = self.case, fix.edit.kind
        has_constant_side = not all(map(unknowns, case.sides))
        if kind == "relation" or (kind == "strictness" and case.is_equivalence):
            return (
                not case.is_equivalence and case.in_chain and not self.is_guarded and not case.one_sided(case.variables)
            )
        if fix.is_trivial:  # a condition that made a multiple of a term equal to it would have the term left out
            has_binder = any(t.op == "lam" for t in subterms(self.reading.goal))
            is_symmetry = kind == "sign" and (self.is_qualified or has_binder or self.length < _LONG_STEP)
            is_multiple = case.is_equation and kind in ("constant", "factor", "sign") and not is_symmetry
            is_multiple = is_multiple and case.hedge.grade <= Grade.QUALIFIED
            is_plain = is_multiple or (case.is_closed and not self.is_guarded)
            return is_plain and (not self.may_solve or (is_multiple and case.in_chain)) and self.length > _SHORT_STEP
        if case.may_vary and fix.claim.goal.op == "eq" and is_rearranged(*fix.claim.goal.args):
            return False
        if kind == "direction" and not case.is_equivalence and (fix.proof or not self._may_turn()):
            return self._may_turn()
        is_unworked = case.one_sided(case.variables) and not self.reading.definitions
        if self.may_solve and not case.in_chain and (has_constant_side or is_unworked):
            return False
        if kind == "scale" and not case.is_closed:
            return False
        if case.is_equation:
            return kind in _GROSS_SLIPS if case.hedge.grade == Grade.LIMITING else kind != "term"
        if kind in ("direction", "strictness"):
            return kind == "direction" or not self.is_qualified
        if has_constant_side and (kind == "sign" or self.length < _SHORT_STEP):
            return False
        return kind in _SMALL_SLIPS and self._mends_a_bound(fix)

    def _rests_on_a_bound(self, fix: Fix, abstract: list[Term]) -> bool:
        """Whether the fix takes its constant from an inequality that the text writes for the very functions."""
        if fix.proof is None or not fix.is_sharp or self.is_qualified or self.link.hidden:
            return False
        facts = [(p, self.reading.stated.get(p)) for p in fix.proof.used]
        written = [p for p, fact in facts if fact and fact.chain and set(fact.chain.row) <= set(fact.origin.chain.row)]
        bounds = [p for p in written if all(map(unknowns, sides(p)))]
        return unknowns(*bounds).issuperset(abstract)

    def _has_no_level(self, fix: Fix, abstract: list[Term]) -> bool:
        """Whether adding 1 to a function changes the step but not the fix, and the step fails for positive ones."""

        def is_invariant(goal: Term, f: Term) -> bool:
            gap = sides(goal)[1] - sides(goal)[0]
            raised = replace(gap, {t: t + 1 for t in ranges.atoms(f, gap)})
            return self.oracle.holds(Claim(build.eq(gap, raised), ()))

        goal = self.reading.goal
        for f in (f for f in abstract if f in self.reading.reader.functions and fix.is_sharp and not self.is_qualified):
            values = [t for t in ranges.atoms(f, goal) if not t.loose]
            if values and is_invariant(fix.claim.goal, f) and not is_invariant(goal, f):
                return self._fails_in([build.conjunction([t > 0 for t in values])])
        return False

    def _mends_a_bound(self, fix: Fix) -> bool:
        """What is unsaid of a function or a random variable may improve any constant, but not mend a number."""
        abstract = [v for v in self.case.uncertain if v.sort != REAL]
        if abstract and self.is_guarded:
            names = frozenset().union(*(self.reading.reader.origins.get(v, ()) for v in abstract))
            edited = [(n,) for n in walk(self.link.chain.row) if fix.edit.start <= n.start < fix.edit.end]
            is_about_numbers = fix.edit.kind not in ("constant", "factor") and names.isdisjoint(symbols(*edited))
            is_explained = (
                is_about_numbers or self._rests_on_a_bound(fix, abstract) or self._has_no_level(fix, abstract)
            )
            if not (fix.proof and is_explained):
                return False
        large = [v >= 1000 for v in self.numbers if not (ranges.is_small(v) or ranges.is_count(v))]
        if self.is_qualified or self.case.is_tiny:
            return fix.is_sharp and self._fails_in(large)
        return fix.is_sharp or self._fails_in(large)
