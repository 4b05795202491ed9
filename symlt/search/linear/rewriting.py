"""The normal form of a term that holds vectors and matrices: a polynomial in words that no rule reduces.

Sums are multiplied out and contracted to words. A word is read from its outer index to its inner one. Where that does
not tell its direction, as in xᵀAy or under a trace, its least transposition or rotation is taken. Words are ordered by
weight, then by their letters in any order, and last by their spelling. Every rule leads to lesser words.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, collect, monomial_rank, monomial_term, product, tidy, to_term
from symlt.search.context import Context, load
from symlt.search.linear.words import Entry, Letter, Word, Words, transposed
from symlt.search.logic import chain, combine, detach, lhs, reflexive, rhs, specialize, use
from symlt.search.normal import normal
from symlt.search.sums.normal import linear
from symlt.terms.build import ONE, ZERO, eq, indicator
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, fresh, lam, make, rebuild, replace

Key = tuple[int, list[int], list[int], list[int]]


class Rule(NamedTuple):
    """`theorem` says what each entry of the word equals."""

    word: Word
    theorem: Theorem
    firm: bool  # it leads to lesser words whichever way they are read


def is_delta(t: Term) -> bool:
    return t.op == "ite" and t.args[0].op == "eq" and t.args[1:] == (ONE, ZERO)


class Rewriting(Words):
    def __init__(self, ctx: Context, outer: Iterable[tuple[Term, Term]]) -> None:
        super().__init__(ctx, outer)
        self.rules: list[Rule] = []
        self.weights: dict[int, int] = {}  # by a letter's name; 1 for the rest
        self._names: dict[Letter, int] = {}
        self._normal: dict[Term, Theorem] = {}
        self._atoms: dict[Term, Theorem | None] = {}
        self._active: set[tuple[Term, bool]] = set()

    def forget(self) -> None:
        """Called when the rules change."""
        self._normal, self._atoms = {}, {}
        self.entries.clear()

    def name(self, letter: Letter) -> int:
        """A number that a letter shares with its transpose."""
        if letter not in self._names:
            self._names[letter] = min(letter.entries.order, letter.transposed.entries.order)
        return self._names[letter]

    def key(self, word: Word) -> Key:
        names = [self.name(letter) for letter in word]
        weight = sum(self.weights.get(name, 1) for name in names)
        return weight, [len(word), *sorted(names, reverse=True)], names, [letter.entries.order for letter in word]

    def polynomial(self, t: Term) -> Polynomial:
        return polynomial(rhs(self.normal(t)))

    def normal(self, t: Term) -> Theorem:
        """t = its normal form"""
        if t not in self._normal:
            p = polynomial(t)
            self.ctx.spend(3 + len(p))
            equations = [found for atom in atoms(p) if (found := self._atom(atom))]
            flat = to_term(p)
            if not equations:
                self._normal[t] = reflexive(t) if flat is t else combine(eq(t, flat))
            elif lhs(equations[0]) is t:
                self._normal[t] = equations[0]
            else:
                after = replace(flat, {lhs(e): rhs(e) for e in equations})
                self.ctx.spend(5 + 2 * len(polynomial(after)))
                inside = rules.congruence(flat, after, tuple(equations))
                self._normal[t] = combine(eq(t, tidy(after)), inside)
            if moved := self._along_diagonal(rhs(self._normal[t])):
                self._normal[t] = chain(self._normal[t], moved, self.normal(rhs(moved)))
        return self._normal[t]

    def _along_diagonal(self, t: Term) -> Theorem | None:
        """δᵢⱼ·f(j) = δᵢⱼ·f(i), where neither index is summed over."""
        for delta in filter(is_delta, atoms(polynomial(t))):
            i, j = delta.args[0].args
            factor = to_term(coefficients(polynomial(t), delta)[1])
            if all(self.levels.get(k, 0) < 0 for k in (i, j)) and j in factor.free and self.sizes[i] is self.sizes[j]:
                moved = use("delta_move", f=lam(j, factor), i=i, j=j)
                return combine(eq(t, t - lhs(moved) + rhs(moved)), moved)
        return None

    def _atom(self, atom: Term) -> Theorem | None:
        stage = atom, atom in self.entries  # contracting a sum may give that very sum, which is then known as a word
        if atom.args and atom not in self._atoms and stage not in self._active:
            self._active.add(stage)
            try:
                step = self._step(atom)
                self._atoms[atom] = step and chain(step, self.normal(rhs(step)))
            finally:
                self._active.discard(stage)
        found = self._atoms.get(atom)
        return found if found and rhs(found) is not atom else None

    def _step(self, atom: Term) -> Theorem | None:
        if is_delta(atom):
            i, j = atom.args[0].args
            if i is j:
                return use("ite_true", reflexive(i), x=ONE, y=ZERO)
            if i.op == j.op == "num":
                return normal(self.ctx, atom)
            return use("delta_swap", i=i, j=j) if self._place(j) < self._place(i) else None
        slope: Theorem | None = load("calculus.slopes:value")(self.ctx, atom, 0) if atom.op == "derivative" else None
        if slope:
            return slope
        if atom not in self.entries:
            step = self._sum(atom) if atom.op == "sum" and atom.args[1] is ONE else self._arguments(atom)
            if step and rhs(step) is not atom:
                return step
        at = self.read(atom)
        return at and self._word(at)

    def _place(self, index: Term) -> tuple[int, int]:
        return self.levels.get(index, 10**6), index.order

    def _arguments(self, t: Term) -> Theorem | None:
        """Put one argument in normal form. A function of a vector depends only on the vector's values."""
        spine = [t]
        while spine[-1].op == "app" and spine[-1].args[0].op == "app":
            spine.append(spine[-1].args[0])
        for depth, part in enumerate(spine) if t.op != "ite" else ():
            for place, arg in enumerate(part.args):
                k = fresh("entry·", t)
                is_vector = part.op == "app" and place == 1 and arg.sort == FUNCTION
                same = self.normal(arg(k) if is_vector else arg) if is_vector or arg.sort == REAL else None
                if same and rhs(same) is not lhs(same):
                    hole = fresh("hole·", t, sort=arg.sort)
                    around = rebuild(part, [*part.args[:place], hole, *part.args[place + 1 :]])
                    around = lam(hole, around(*[outer.args[1] for outer in reversed(spine[:depth])]))
                    if not is_vector:
                        return rules.congruence(t, around(rhs(same)), (same,))
                    return use("same_values", rules.generalize(k, same), L=around, f=arg, g=lam(k, rhs(same)))
        return None

    def _sum(self, t: Term) -> Theorem | None:
        k = self.index(t.args[2], t)
        form = self.normal(t.args[0](k))
        groups = collect(polynomial(rhs(form)), lambda atom: k in atom.free)
        if len(groups) == 1 and polynomial(lhs(form)) == {(monomial := next(iter(groups))): 1}:
            return self._contracted(t, k, monomial) or self._sorted(t, k, monomial)
        parts = [(to_term(groups[m]), monomial_term(m)) for m in sorted(groups, key=monomial_rank)]
        self.ctx.spend(15 * len(parts))
        body, spread = linear(t, k, parts)
        return chain(self.summed(combine(eq(lhs(form), body), form), k), spread)

    def _sorted(self, t: Term, k: Term, factors: Monomial) -> Theorem:
        return self.summed(combine(eq(t.args[0](k), monomial_term(factors))), k)

    def _contracted(self, t: Term, k: Term, factors: Monomial) -> Theorem | None:
        """The sum of a monomial, all of whose factors have the index."""
        if not factors:
            return normal(self.ctx, t)
        body = t.args[0](k)
        for place, factor in enumerate(factors):
            others = [end for end in factor.args[0].args if end is not k] if is_delta(factor) else []
            if len(others) == 1 and k not in others[0].free and (inside := self.in_range(others[0], t.args[2])):
                rest, swap = product(factors[:place] + factors[place + 1 :]), use("delta_swap", i=others[0], j=k)
                turned = [(rest, swap)] * (factor is lhs(swap))
                same = combine(eq(body, rest * indicator(eq(k, others[0]))), *turned)
                return chain(self.summed(same, k), use("sum_delta", *inside, f=lam(k, rest)))
        at = self.read(factors[0]) if len(factors) == 1 else None
        if at and at.i is at.j is k and all(k not in letter.entries.free for letter in at.word):
            return self._trace(at.word, k) if body is factors[0] else None
        if len(factors) > 2:
            return None
        (left, first), (right, second) = (self.ending_in(factor, k) for factor in (*factors, ONE)[:2])
        if (self._place(right.i), len(right.word)) < (self._place(left.i), len(left.word)):
            left, first, right, second = right, second, left, first
        second = chain(second, self.flip(*right)) if len(right.word) > 1 else second
        same = combine(eq(body, rhs(first) * rhs(second)), (lhs(second), first), (rhs(first), second))
        return chain(self.summed(same, k), self.join(left.word, transposed(right.word), left.i, right.i))

    def _matches(self, word: Word, firm: bool = False) -> Iterator[tuple[int, Rule]]:
        for start in range(len(word)):
            for rule in self.rules:
                if word[start : start + len(rule.word)] == rule.word and (rule.firm or not firm):
                    yield start, rule

    def applied(self, at: Entry, start: int, rule: Rule) -> Theorem:
        def equation(*ends: Term) -> Theorem:
            theorem = rule.theorem
            for end, size in zip(ends, (rule.word[0].rows, rule.word[-1].columns), strict=True):
                if size is not None:
                    theorem = detach(specialize(theorem, end), *(self.in_range(end, size) or ()))
            return theorem

        self.ctx.spend(20)
        return self.rewrite(at, start, len(rule.word), equation)

    def _word(self, at: Entry) -> Theorem | None:
        other = at.transposed
        backwards = (self._place(other.i), self.key(other.word)) < (self._place(at.i), self.key(at.word))
        ahead, behind = (other, at) if backwards else (at, other)
        # Under a sum, the direction is that of the whole word, which is not known yet.
        inner = any(self.levels.get(k, -1) >= 0 for k in (at.i, at.j))
        for reading in (ahead, behind)[: 1 + (at.i is at.j)]:
            for start, rule in self._matches(reading.word, firm=inner or reading is behind):
                step = self.applied(reading, start, rule)
                return step if reading is at else chain(self.flip(*at), step)
        return self.flip(*at) if backwards and len(at.word) > 1 else None

    def other_readings(self, at: Entry) -> Iterator[Theorem]:
        """What the rules say of a word such as xᵀAx when it is read backwards. That matters if Aᵀ = −A."""
        for match in self._matches(transposed(at.word)) if at.i is at.j else ():
            found = self.restated(chain(self.flip(*at), self.applied(at.transposed, *match)))
            if lhs(found) is not rhs(found):
                yield found

    def _trace(self, word: Word, k: Term) -> Theorem | None:
        def merit(cut: int) -> tuple[bool, Key]:
            turned = word[cut:] + word[:cut]
            both = turned, transposed(turned)
            return not any(any(self._matches(w, firm=True)) for w in both), min(map(self.key, both))

        if cut := min(range(len(word)), key=merit):
            return self.rotate(word[:cut], word[cut:])
        return next((self.summed(self.applied(Entry(word, k, k), *match), k) for match in self._matches(word)), None)

    def restated(self, theorem: Theorem) -> Theorem:
        """A comparison with both sides in normal form."""
        left, right = map(self.normal, theorem.statement.args)
        goal = make(theorem.statement.op, rhs(left), rhs(right))
        return theorem if goal is theorem.statement else combine(goal, theorem, (-1, left), right)
