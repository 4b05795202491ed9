"""Equations between vectors or matrices as rules for rewriting words, and Buchberger's completion of them.

Where the left sides of two rules overlap, as in A⁻¹·A·x with A⁻¹·A = I and A·x = b, the two ways to reduce the word
give a new equation: x = A⁻¹·b. That may go on for ever, so only the shortest overlaps are taken.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from symlt.kernel.polynomial import Monomial, Polynomial, add_to, constant, difference, multiply
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import UNIT, collect, monomial_term, scale, to_term
from symlt.search.context import Context
from symlt.search.linear.rewriting import Key, Rewriting, Rule, is_delta
from symlt.search.linear.words import Entry, Word, transposed
from symlt.search.logic import chain, combine, detach, specialize, symmetric, use
from symlt.terms.build import ONE, eq, ne
from symlt.terms.linear import ranges
from symlt.terms.term import Term, subterms

MAX_RULES = 60
MAX_OVERLAP = 7  # letters
MAX_STEPS = 40  # of a reduction without proofs
Combination = list[tuple[Word, Polynomial]]  # the empty word is the identity
Overlap = tuple[Word, int, Rule, Rule]  # a word, a place in it, a rule that applies there, and one for its start


def _contains(word: Word, part: Word) -> bool:
    return any(word[start : start + len(part)] == part for start in range(len(word)))


class Completion(Rewriting):
    """`spare` keeps the equations that may say more than the rules: those stated of vectors, and any that gave none."""

    def __init__(self, ctx: Context, outer: Iterable[tuple[Term, Term]], equations: list[Theorem]) -> None:
        super().__init__(ctx, outer)
        self.spare = [equation for equation in equations if len(ranges(equation.statement)) == 1]
        self._values: dict[Word, Combination | None] = {}  # the right side of each rule
        self._taken: set[tuple[Word, int, Word]] = set()
        for equation in equations:
            self._add(equation, stated=True)

    def at(self, equation: Theorem, *indices: Term) -> Theorem:
        for k in indices:
            equation = detach(specialize(equation, k), *(self.in_range(k, self.sizes[k]) or ()))
        return equation

    def _ends(self, rows: Term, columns: Term | None = None) -> list[Term]:
        return [self.index_at(size, level) for size, level in ((rows, -2), (columns, -1)) if size]

    def _add(self, equation: Theorem, stated: bool = False) -> None:
        """An equation between matrices counts with its transpose."""
        sizes = ranges(equation.statement)
        ends = self._ends(*sizes)
        self._orient(self.at(equation, *ends), ends, stated)
        if len(sizes) == 2:
            ends = self._ends(*reversed(sizes))
            self._orient(self.at(equation, *reversed(ends)), ends, False)

    def _spelling(self, monomial: Monomial, ends: list[Term]) -> Word | None:
        """The word from the first end to the last, if the monomial is one."""
        at = self.read(monomial[0]) if len(monomial) == 1 and not is_delta(monomial[0]) else None
        at = at.transposed if at and at.i is not ends[0] else at
        if not at or (at.i, at.j) != (*ends, ONE)[:2] or any(not x.entries.free.isdisjoint(ends) for x in at.word):
            return None
        return at.word

    def _rank(self, monomial: Monomial, ends: list[Term]) -> tuple[int, bool, Key]:
        word = self._spelling(monomial, ends)
        parts = [word] if word else [at.word for atom in monomial if not is_delta(atom) and (at := self.read(atom))]
        key = max(map(self.key, parts or [()]))
        return key[0], word is not None, key

    def _orient(self, equation: Theorem, ends: list[Term], stated: bool) -> None:
        equation = self.restated(equation)
        groups = collect(difference(equation.statement), lambda atom: not atom.free.isdisjoint(ends))
        if not groups or len(self.rules) >= MAX_RULES:
            return
        if stated:
            self._weigh(equation, list(groups), ends)
        lead = max(groups, key=lambda m: self._rank(m, ends))
        word, c, atom = self._spelling(lead, ends), to_term(groups[lead]), monomial_term(lead)
        others = to_term(difference(eq(c * atom, equation.statement.args[1] - equation.statement.args[0])))
        inside = [self.entries[t].word for t in subterms(c, others) if t in self.entries and t.free.isdisjoint(ends)]
        usable = word and not any(_contains(w, word) or _contains(w, transposed(word)) for w in inside)
        if word and usable and constant(groups[lead]) is not None:
            solved = combine(eq(atom, -others / c), (-1 / c, equation))
        elif word and usable and (nonzero := self.ctx.quick(ne(c, 0))):
            solved = combine(eq(atom, -others / c), (-1 / c, equation), (-atom, use("inverse", nonzero)))
        else:
            self.spare.append(self.always(equation, *ends))
            return
        firm = all(self._rank(m, ends)[2][:2] < self.key(word)[:2] for m in groups if m is not lead)
        stale = [rule for rule in self.rules if _contains(rule.word, word)]
        self.rules = [*(rule for rule in self.rules if rule not in stale), Rule(word, self.always(solved, *ends), firm)]
        self._values[word] = self._by_words(groups, lead, ends)
        self.forget()
        for rule in stale:
            self._add(rule.theorem)

    def _by_words(self, groups: dict[Monomial, Polynomial], lead: Monomial, ends: list[Term]) -> Combination | None:
        """What the leading word equals, if that is a combination of words."""
        c, found = constant(groups[lead]), []
        for monomial in (m for m in groups if m is not lead):
            word = () if len(monomial) == 1 and is_delta(monomial[0]) else self._spelling(monomial, ends)
            if word is None or c is None:
                return None
            found.append((word, scale(groups[monomial], -1 / c)))
        return found

    def _is_trivial(self, word: Word, start: int, rule: Rule, first: Rule) -> bool:
        """Whether both ways to reduce an overlap plainly meet. Most do, and it is far cheaper to see than to prove."""
        left: dict[Word, Polynomial] = {}
        waiting: list[tuple[Word, Polynomial, tuple[int, Rule] | None]] = [
            (word, UNIT, (start, rule)),
            (word, scale(UNIT, -1), (0, first)),
        ]
        for _ in range(MAX_STEPS):
            if not waiting:
                return not any(left.values())
            self.ctx.spend(1)
            word, c, match = waiting.pop()
            if match := match or next(self._matches(word), None):
                value, before, after = self._values[match[1].word], word[: match[0]], word[match[0] :]
                if value is None:
                    return False
                waiting += [(before + w + after[len(match[1].word) :], multiply(c, d), None) for w, d in value]
            else:
                add_to(left.setdefault(word, {}), c)
        return False

    def _weigh(self, equation: Theorem, monomials: list[Monomial], ends: list[Term]) -> None:
        """Take v = … for a definition of v, by making v heavier than the rest."""
        for side in equation.statement.args:
            word = self._spelling((side,), ends) if side.op == "app" and (side,) in monomials else None
            other = equation.statement.args[side is equation.statement.args[0]]
            head = side.args[0].args[0] if word and len(ends) == 2 else side.args[0] if word else side
            if word and head not in subterms(other, *(rule.theorem.statement for rule in self.rules)):
                rest = [self._rank(m, ends)[0] for m in monomials if m != (side,)]
                self.weights[self.name(word[0])] = 1 + max(rest, default=0)
                return

    def _overlaps(self) -> Iterator[Overlap]:
        for first, second in product(self.rules, repeat=2):
            for start in range(max(1, len(first.word) - len(second.word) + 1), len(first.word)):
                word = first.word[:start] + second.word
                is_new = len(word) <= MAX_OVERLAP and (word, start, first.word) not in self._taken
                if word[: len(first.word)] == first.word and is_new:
                    yield word, start, second, first

    def complete(self) -> bool:
        """Take the least overlap that is left, if any."""
        self.ctx.spend(len(self.rules) ** 2 // 4)
        for word, start, rule, first in sorted(self._overlaps(), key=lambda overlap: self.key(overlap[0])):
            self._taken.add((word, start, first.word))
            if not self._is_trivial(word, start, rule, first):
                break
        else:
            return False
        assert word[0].rows
        ends = self._ends(word[0].rows, word[-1].columns)
        at = Entry(word, *(*ends, ONE)[:2])
        equation = chain(symmetric(self.applied(at, 0, first)), self.applied(at, start, rule))
        if difference(self.restated(equation).statement):
            self._add(self.always(equation, *ends))
        return True
