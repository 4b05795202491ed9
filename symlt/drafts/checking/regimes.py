"""Whether a step fails in each regime that a text may mean without saying so: large counts, small numbers, an order."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import combinations

from symlt.drafts.checking import ranges
from symlt.drafts.checking.caution import Case
from symlt.drafts.checking.reading import unknowns, without_chance
from symlt.drafts.context.facts import template
from symlt.drafts.formulas.nodes import Unread, letter, show, walk
from symlt.drafts.formulas.spelling import words
from symlt.kernel.verdict import Refutation
from symlt.terms import build, linear, random
from symlt.terms.build import OUTCOME, negated
from symlt.terms.claim import Claim
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, fresh, lam, num, substitute, subterms, var

_FEW_TERMS, _MANY_TERMS = 3, 12  # the most that a first look can add up, of random variables and of numbers
_SYMMETRIC = re.compile(r"(\w+_)?(Sigma|Lambda|Omega|[CGHKQS])")  # by custom
_WEIGHTS, _FACTORS = words("D L M P R W"), words("Q U V")
_SIGNS = ("t", "s", "sigma")  # with an index
_MAX_NUMBERS = 4  # whose regimes are tried


def _orders(claim: Claim, a: Term, b: Term) -> list[Term]:
    """The orders that the text may have meant; none if it has given one. A count is not the lesser of two."""
    both = [a <= b, b <= a]
    likely = [p for p in both if ranges.is_count(p.args[1]) or not ranges.is_count(p.args[0])]
    return [] if any(p in claim.assumptions for p in both) else likely


def _opposite(p: Term) -> Term:
    """Without the boundary: no step is meant for a = b alone because a < b is mentioned."""
    return p.args[1] < p.args[0] if p.op == "lt" else build.negation(p)


def _is_total(t: Term) -> bool:
    """Whether it is Σ xᵢ."""
    return t.op == "sum" and not t.loose and t.args[0].args[0].op == "app" and t.args[0].args[0].args[0].op == "var"


def _quadratic(function: Term, arguments: list[Term], c: Term) -> Term | None:
    """c‖x‖²/2 for a function of one number or vector, and cx for its gradient."""
    x = var("x··", function.sort[0])
    point = linear.vector(x.name, linear.shape(arguments[0])[0]) if x.sort == FUNCTION else x
    if function.sort == (FUNCTION, FUNCTION) and function.name.startswith("∇"):
        return lam(x, lam(linear.ROW, c * x(linear.ROW)))
    if function.sort in (FUNCTION, (FUNCTION, REAL)):
        return lam(x, c * (x**2 if point is x else linear.inner(point, point)) / 2)
    return None


class Regimes:
    """`claim` is the step with all that its witness had to meet."""

    def __init__(self, case: Case, claim: Claim) -> None:
        self.case, self.claim = case, claim
        self.link, self.reading, self.oracle = case.link, case.reading, case.oracle
        self.long_sum = _FEW_TERMS if case.is_equation or build.OMEGA in claim.goal.free else _MANY_TERMS
        doubtful = case.variables if case.hedge.grade or case.may_be_derived else case.uncertain
        self.numbers = [v for v in doubtful if v.sort == REAL][:_MAX_NUMBERS]

    def fails_in(self, regimes: list[Term]) -> bool:
        """In each that the hypotheses allow. One that only an unproved step excludes is tried without such steps.

        An equation that only the customary ranges exclude, as x_i > 0 does Σ x_i = 0, is tried without those.
        """
        unproved = self.reading.earlier.keys() - {*self.reading.established, *self.reading.stated}
        bare = tuple(p for p in self.claim.assumptions if p not in unproved)

        def fails(regime: Term) -> bool:
            ways = [
                self.claim.assumptions,
                bare,
                *[tuple(self.reading.stated)] * (regime.op in ("eq", *random.LAW_NAMES)),
            ]
            for assumptions in dict.fromkeys((*way, regime) for way in ways):
                claim = without_chance(Claim(self.claim.goal, assumptions))
                if self.oracle.fails(claim) or self.oracle.holds(claim) or self.oracle.admits(claim.assumptions):
                    return self.oracle.fails_somewhere(claim)
            return True

        return all(regime in bare or fails(regime) for regime in regimes)

    def fails_in_either_case(self) -> bool:
        """A condition that is mentioned nearby may be meant, as in "This needs x ≥ 1", or else its opposite may.

        So it is after "the case x < 1 is trivial".
        """
        link, stated = self.link, {fact.origin for fact in self.reading.stated.values() if fact}
        names, cases = self.case.context.scope.reach(link.chain.symbols) | {"e", "pi"}, []
        for case in [s.chain for s in link.provisos if s not in stated and s.chain.symbols <= names]:
            with suppress(Unread):
                p = build.conjunction([self.case.goal_of(part) for part in case.links()])
                is_open = not {*build.conjuncts(p)} <= {*self.reading.stated, *self.reading.established}
                cases += [p, _opposite(p)] * (is_open and bool(p.free) and p.free == unknowns(p))
        return self.fails_in(cases)

    def fails_for_any_counts(self) -> bool:
        """Notation makes the limits of a sum integers, but says neither how large they are nor in what order."""
        if self.claim.goal.free & self.reading.reader.arrays:  # the counts are sizes
            return self.fails_in(self._symmetric(lambda v: bool(_SYMMETRIC.fullmatch(v.name))))
        apart = {p: q for p in self.reading.reader.customary if p not in self.reading.stated and (q := negated(p))}
        if apart and not self.oracle.fails(
            Claim(self.claim.goal, tuple(apart.get(p, p) for p in self.claim.assumptions))
        ):
            return False  # two indices may be meant to agree
        if self._rests_on_other_members():
            return False
        counts = [v for v in self.case.variables if v.integer and v.sort == REAL][:_MAX_NUMBERS]
        ranged = [unknowns(p) for p, fact in self.reading.stated.items() if fact and p not in self._of_lists]
        large = [v >= self.long_sum for v in counts if not any(v in names for names in ranged)]
        pairs = [(a, b) for a, b in combinations(counts, 2) if not any({a, b} <= names for names in ranged)]
        return self.fails_in(
            [p for a, b in pairs for q in (a < b, b < a) if not self._is_void(p := build.conjunction([*large, q]))]
            or [build.conjunction(large)] * bool(large)
        )

    def _is_void(self, regime: Term) -> bool:
        """Whether an equation between binomial coefficients says only 0 = 0 there."""
        goal = self.claim.goal
        if goal.op != "eq" or not any(t.op == "binomial" for t in subterms(goal)):
            return False
        vanishes = build.conjunction([build.eq(side, 0) for side in goal.args])
        return self.oracle.holds(Claim(vanishes, (*self.claim.assumptions, regime)))

    @cached_property
    def _of_lists(self) -> list[Term]:
        """The hypotheses about each of x_1, …, x_n."""
        listed = self.reading.reader.scope.ranges
        general = [p for p in self.reading.stated if p.op in ("forall", "mutually_independent")]
        return [p for p in general if any(v.name in listed and v.sort != REAL for v in p.free)]

    def _rests_on_other_members(self) -> bool:
        """Whether the step reaches outside a list, and holds if what is said of the list goes for those members too."""
        listed, nodes = self.reading.reader.scope.ranges, walk(self.link.chain.row)
        ends = {show(row) for pair in listed.values() for row in pair}
        places = [node.sub for node in nodes if node.text in listed]
        places += [row for node in nodes if node.text in ("sum", "prod") for row in (node.sub[2:], node.sup)]
        inner = {node.sub[0].text for node in nodes if node.text in ("sum", "prod") and node.sub}
        if not self._of_lists or {*map(show, places)} <= ends | inner | {"", *"123456789"}:
            return False
        names, i = unknowns(*self._of_lists), var("i··", integer=True)
        lengths = [v for v in names if v.name in ends and v.sort == REAL]
        others = [
            v <= n for n in lengths for v in self.case.variables if v.integer and v.sort == REAL and v not in lengths
        ]
        wider = {v: lam(i, v(i - 1)) for v in names if v.name in listed and v.sort != REAL}

        def widened(times: int, more: int) -> Claim:
            extra = [substitute(p, wider | {n: times * n + more for n in lengths}) for p in self._of_lists]
            return Claim(self.claim.goal, (*self.claim.assumptions, *extra, *others))

        is_far = any(re.match(r"\d\w", show(place)) for place in places)  # as 2n and 10 are
        return not self.oracle.fails_somewhere(widened(2, 10) if is_far else widened(1, 2))

    def is_robust(self) -> bool:
        """Whether the step fails in each regime that a text may mean: counts large, other numbers small, any order.

        An equation that fails at all fails nearly everywhere, unless it has cases.
        """
        if not self.case.is_equation:
            ends = unknowns(*(t.args[2] for t in subterms(self.claim.goal) if t.op in ("sum", "product")))
            regimes = [v <= num(1) / 20 for v in self.numbers if not ranges.is_count(v)]
            members = [build.forall(i, v(i) <= num(1) / 20) for v in self._sequences for i in [fresh("i", v)]]
            regimes += [build.conjunction([*regimes, *members])] if members else []
            counts = [v for v in self.numbers if ranges.is_count(v)]
            regimes += [v >= least for v in counts for least in ((self.long_sum,) if v in ends else (20, 1000))]
            regimes += [p for a, b in combinations(self.numbers, 2) for p in _orders(self.claim, a, b)]
            return self.fails_in(regimes) and not (self.case.hedge.grade and self._is_a_matter_of_sign())
        cases = [t for t in subterms(self.claim.goal) if t.op in ("abs", "max", "min") and OUTCOME not in t.free]
        pairs = [(*t.args, build.ZERO)[:2] for t in cases if t.free.intersection(self.numbers) and not t.loose]
        pairs += [(v, build.ZERO) for v in self.numbers if any(t.loose for t in cases) and not v.integer]
        orders = [p for a, b in pairs[:_MAX_NUMBERS] for p in (a < b, b < a)]
        return self.fails_in(orders) and self.fails_for_special_kinds() and self._fails_for_symmetric_tables()

    @property
    def _sequences(self) -> list[Term]:
        """The undeclared sequences of numbers."""
        others = self.reading.reader.arrays | self.reading.reader.guesses
        sequences = [v for v in self.case.uncertain if v.sort == FUNCTION and v not in others and not v.integer]
        return sequences[:_MAX_NUMBERS] * (build.OMEGA not in self.claim.goal.free)

    def _starts_at_zero(self) -> list[Term]:
        """That S_0 is 0, where a sum from 1 has S_{k−1} of an undeclared S, and the step does not write S_0."""
        written = {node.text for node in walk(self.link.chain.row) if show(node.sub) == "0"}
        sums = [t for t in subterms(self.claim.goal) if t.op == "sum" and t.args[1] is build.ONE and not t.loose]
        firsts = {t for total in sums for t in subterms(total.args[0](build.ONE))}
        sequences = [v for v in self.case.uncertain if v.sort == FUNCTION and v.name not in written]
        return [build.eq(v(0), 0) for v in sequences if v(build.ONE - build.ONE) in firsts]

    def fails_for_special_kinds(self) -> bool:
        return self.fails_in(self._special_kinds()) and not self._holds_for_usual_matrices()

    def _holds_for_usual_matrices(self) -> bool:
        """Of undeclared ones, the factors Q, U and V may be orthogonal, and those that are never transposed symmetric.

        In plain words the latter must have a letter that is often used so. No hunt meets so many equations.
        """
        arrays, nodes = self.reading.reader.arrays, walk(self.link.chain.row)
        names = [v.name for v in self.case.uncertain if v in arrays and v.sort[1] != REAL]
        transposed = {node.text for node in nodes if show(node.sup) in ("T", "⊤")}
        plain = [name for name in names if name not in transposed | _FACTORS]
        plain = [name for name in plain if self.case.hedge.grade or name in _WEIGHTS or _SYMMETRIC.fullmatch(name)]
        kinds = dict.fromkeys(plain, "symmetric") | {name: "orthogonal" for name in names if name in _FACTORS}
        with suppress(Unread):
            usual = [
                self.case.goal_of(template(rf"S \sim \mathrm{{{kind}}}", S=letter(n))) for n, kind in kinds.items()
            ]
            claim = self.reading.claim(*ranges.domain(self.reading), *usual)
            return bool(usual) and self.oracle.prove(claim) is not None
        return False

    def _fails_for_symmetric_tables(self) -> bool:
        """Of an undeclared w_ij, the text may have said in words that it is w_ji."""
        arrays, i, j = self.reading.reader.arrays, var("i··"), var("j··")
        tables = [v for v in self.case.uncertain if v.sort == (REAL, FUNCTION) and v not in arrays]
        if not tables or build.OMEGA in self.claim.goal.free:
            return True
        goal = substitute(self.claim.goal, {v: lam(i, lam(j, v(i, j) + v(j, i))) for v in tables})
        return self.oracle.fails_somewhere(Claim(goal, self.claim.assumptions))

    def _is_a_matter_of_sign(self) -> bool:
        """Whether it holds at x or else at −x, as ‖w + x‖² ≤ ‖w‖² + ‖x‖² does. Words may well say which is meant."""
        claim, arrays = without_chance(self.claim), self.reading.reader.arrays
        letters = [v for v in self.case.variables if (v.sort == FUNCTION and v in arrays) or v.sort == REAL]
        for v in [v for v in letters if not (v.integer or v in unknowns(*self.claim.assumptions))][:_MAX_NUMBERS]:
            opposite = {v: -v if v.sort == REAL else lam(linear.ROW, -v(linear.ROW))}
            either = Claim(build.disjunction([claim.goal, substitute(claim.goal, opposite)]), claim.assumptions)
            if self.oracle.holds(either) and not self.oracle.fails_somewhere(either):
                return True
        return False

    def _special_kinds(self) -> list[Term]:
        """What texts leave unsaid most: y is a label, data are centred, a lone untransposed matrix is symmetric."""
        listed = unknowns(*(p for p in self.reading.stated if p.op == "or"))
        named = [v for v in self.case.uncertain if v.name == "y" or (v.name in _SIGNS and v.sort != REAL)]
        labels = [t for v in named for t in ranges.atoms(v, self.claim.goal)]
        labels = [t for t in labels if not t.free <= listed]
        found = [
            build.conjunction([build.disjunction([build.eq(t, low), build.eq(t, 1)]) for t in labels])
            for low in (0, -1)
            if labels and not any(t.loose for t in labels)
        ]
        totals = [{t for t in subterms(side) if _is_total(t)} for side in self.case.sides]
        if (self.case.hedge.grade or self.link.hidden) and not all(totals):
            found += [build.eq(t, 0) for t in sorted(totals[0] | totals[1], key=lambda t: t.order)[:1]]
        return found + self._plain_laws() + self._starts_at_zero() + self._symmetric(self.case.uncertain.__contains__)

    def _plain_laws(self) -> list[Term]:
        """Words may have said of the only random variable that it is symmetric, or that it is 0 or 1."""
        heads = random.random_heads(self.claim.goal)
        is_open = len(heads) == 1 and heads <= {*self.case.uncertain} and not self.reading.laws
        values = [v(OUTCOME) for v in heads if is_open and self.case.hedge.grade and v.sort == FUNCTION]
        return [p for x in values for p in (random.law("Rademacher", x), build.eq(x * x, x))]

    def _symmetric(self, is_likely: Callable[[Term], bool]) -> list[Term]:
        """That the step's only matrix is, if it is never transposed; and that a Σ or K is semidefinite."""
        matrices = [v for v in self.case.variables if v in self.reading.reader.arrays and v.sort[1] != REAL]
        written = [node for node in walk(self.link.chain.row) if matrices and node.text == matrices[0].name]
        is_transposed = any(show(node.sup) in ("T", "⊤") for node in written)
        if len(matrices) == 1 and is_likely(matrices[0]) and written and not is_transposed:
            with suppress(Unread):
                kinds = [r"S^\top = S", *[r"S \succeq 0"] * matrices[0].name.endswith(("Sigma", "K"))]
                return [self.case.goal_of(template(kind, S=(written[0]._replace(sup=()),))) for kind in kinds]
        return []

    def at_a_quadratic(self) -> Refutation | None:
        """c‖x‖²/2, least at each starred letter, has nearly any property that a text may give its function."""
        reader, c = self.reading.reader, fresh("c", self.claim.goal, *self.claim.assumptions)
        functions = {f: _quadratic(f, values, c) for f, values in reader.functions.items() if f in self.claim.variables}
        values = {f: value for f, value in functions.items() if value is not None}
        if not values or values.keys() != functions.keys() or len({f.name.lstrip("∇") for f in values}) > 1:
            return None
        starred = [v for v in self.claim.variables if v.name.endswith("_star") and v.sort in (REAL, FUNCTION)]
        values |= {v: build.ZERO if v.sort == REAL else lam(linear.ROW, build.ZERO) for v in starred}
        usual = [p for p in ranges.customary(self.reading) if not p.free.isdisjoint(values)]
        claim = Claim(self.claim.goal, tuple(p for p in self.claim.assumptions if p not in usual))
        goal, *assumptions = (substitute(p, values) for p in (claim.goal, *claim.assumptions))
        if (found := self.oracle.refute(Claim(goal, (*assumptions, c > 0)), 1)) is None:
            return None
        return self.oracle.refute_at(
            claim, found.witness | {v: substitute(t, found.witness) for v, t in values.items()}
        )

    def fails_for_large_numbers(self) -> bool:
        return self.fails_in([v >= 1000 for v in self.numbers if not (ranges.is_small(v) or ranges.is_count(v))])
