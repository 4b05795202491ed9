"""Products of matrices and vectors as words, with proofs that they associate, transpose and rotate under a trace.

The word A·B·x at the index i is the term Σₖ A(i, k)·Σₗ B(k, l)·x(l), always nested to the right. Where a word ends in a
vector it has no size, and the index there is a dummy.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import chain, close, combine, lhs, reflexive, rhs, symmetric, transport, use
from symlt.terms.build import ONE, eq, integer
from symlt.terms.term import Term, lam, make, substitute, var

_ROW, _COLUMN = var("i···"), var("j···")


class Letter(NamedTuple):
    entries: Term
    rows: Term | None
    columns: Term | None

    @property
    def transposed(self) -> "Letter":
        return Letter(lam(_ROW, lam(_COLUMN, self.entries(_COLUMN, _ROW))), self.columns, self.rows)


Word = tuple[Letter, ...]


class Entry(NamedTuple):
    """A word at two indices."""

    word: Word
    i: Term
    j: Term

    @property
    def transposed(self) -> "Entry":
        return Entry(transposed(self.word), self.j, self.i)


def transposed(word: Word) -> Word:
    return tuple(letter.transposed for letter in reversed(word))


def guards(k: Term, size: Term) -> tuple[Term, ...]:
    return integer(k), k >= ONE, k <= size


class Words:
    """The indices in use, each with its size. They are numbered so that an inner one comes after those around it."""

    def __init__(self, ctx: Context, outer: Iterable[tuple[Term, Term]]) -> None:
        self.ctx = ctx
        self.sizes = dict(outer)
        self.outer = list(self.sizes)
        self.levels = {k: n - len(self.outer) - 2 for n, k in enumerate(self.outer)}
        self.entries: dict[Term, Entry] = {}  # the sums that are known to be words
        self._indices: dict[tuple[Term, int], Term] = {}
        self._terms: dict[Entry, Term] = {}
        self._joined: dict[tuple[Word, Entry], Theorem] = {}
        self._flipped: dict[Entry, Theorem] = {}
        self._summed: dict[tuple[Term, frozenset[Term], Term], Theorem] = {}

    def index(self, size: Term, *around: Term) -> Term:
        """One to sum over."""
        return self.index_at(size, 1 + max([self.levels.get(v, -1) for t in around for v in t.free] + [-1]))

    def index_at(self, size: Term, level: int) -> Term:
        """Those that are summed over have the levels from 0."""
        if (size, level) not in self._indices:
            k = self._indices[size, level] = var("k" + "·" * (3 + len(self._indices)), integer=True)
            self.sizes[k], self.levels[k] = size, level
        return self._indices[size, level]

    def in_range(self, k: Term, size: Term) -> list[Theorem] | None:
        if self.sizes.get(k) is size and k not in self.outer:
            return [rules.assume(p) for p in guards(k, size)]
        return self.ctx.prove_all(guards(k, size), -1)

    def always(self, theorem: Theorem, *indices: Term) -> Theorem:
        for k in reversed(indices):
            theorem = close(theorem, [k], guards(k, self.sizes[k]))
        return theorem

    def total(self, body: Term, *indices: Term) -> Term:
        for k in reversed(indices):
            body = make("sum", lam(k, body), ONE, self.sizes[k])
        return body

    def summed(self, equation: Theorem, k: Term) -> Theorem:
        """From a = b: Σₖ a = Σₖ b."""
        if lhs(equation) is rhs(equation):
            return reflexive(self.total(lhs(equation), k))
        if (place := (equation.statement, equation.hypotheses, k)) not in self._summed:
            self.ctx.spend(12)
            f, g = lam(k, lhs(equation)), lam(k, rhs(equation))
            self._summed[place] = use("sum_equal", self.always(equation, k), f=f, g=g, a=ONE, b=self.sizes[k])
        return self._summed[place]

    def between(self, left: Word, right: Word, *ends: Term) -> Term:
        """An index at which to join two words."""
        assert left[-1].columns
        return self.index(left[-1].columns, *ends, *[letter.entries for letter in left + right])

    def term(self, word: Word, i: Term, j: Term) -> Term:
        at = Entry(word, i, j)
        if at not in self._terms:
            if len(word) == 1:
                self._terms[at] = word[0].entries(i, j)
            else:
                self.ctx.spend(3)
                k = self.between(word[:1], word[1:], i, j)
                self._terms[at] = self.total(word[0].entries(i, k) * self.term(word[1:], k, j), k)
        if len(word) > 1:
            self.entries.setdefault(self._terms[at], at)
        return self._terms[at]

    def letter(self, atom: Term) -> Entry | None:
        """Any term as the entry of one letter: in its last two arguments, or else in its innermost indices."""
        if atom.op == "inverse" or (atom.op == "app" and atom.args[0].op == "app"):
            head = atom.args[:2] if atom.op == "inverse" else atom.args[0].args[:1]
            i, j = atom.args[2:] if atom.op == "inverse" else (atom.args[0].args[1], atom.args[1])
            if i in self.sizes and j in self.sizes and all(t.free.isdisjoint((i, j)) for t in head):
                body = make("inverse", *head, _ROW, _COLUMN) if atom.op == "inverse" else head[0](_ROW, _COLUMN)
                return Entry((Letter(lam(_ROW, lam(_COLUMN, body)), self.sizes[i], self.sizes[j]),), i, j)
        return self._innermost(atom)

    def _innermost(self, atom: Term) -> Entry | None:
        present = sorted(atom.free.intersection(self.sizes), key=lambda k: (self.levels[k], k.name))[-2:]
        if not present:
            return None
        i, j = (*present, ONE)[:2]
        body = substitute(atom, dict(zip(present, (_ROW, _COLUMN), strict=False)))
        return Entry((Letter(lam(_ROW, lam(_COLUMN, body)), self.sizes[i], self.sizes.get(j)),), i, j)

    def read(self, atom: Term) -> Entry | None:
        return self.entries.get(atom) or self.letter(atom)

    def ending_in(self, atom: Term, k: Term) -> tuple[Entry, Theorem]:
        """An atom in which the innermost index k occurs, as a word that ends in k and has no other k. 1 is a vector."""
        if atom is ONE:
            return Entry((Letter(lam(_ROW, lam(_COLUMN, ONE)), None, self.sizes[k]),), ONE, k), reflexive(ONE)
        at = self.read(atom)
        if at is None or (at.i is k) == (at.j is k) or any(k in letter.entries.free for letter in at.word):
            at = self._innermost(atom)
            assert at
        return (at, reflexive(atom)) if at.j is k else (at.transposed, self.flip(*at))

    def inside(self, word: Word, i: Term, j: Term, rest: Callable[[Term], Theorem]) -> Theorem:
        """Rewrite what follows the first letter, by the equation that `rest` gives at each index."""
        k = self.between(word[:1], word[1:], i, j)
        first, equation = word[0].entries(i, k), rest(k)
        return self.summed(rules.congruence(first * lhs(equation), first * rhs(equation), (equation,)), k)

    def join(self, left: Word, right: Word, i: Term, j: Term) -> Theorem:
        """Σₖ left(i, k)·right(k, j) = (left·right)(i, j)"""
        whole = self.term(left + right, i, j)
        if len(left) == 1:
            return reflexive(whole)
        if (place := (left, Entry(right, i, j))) not in self._joined:
            self._joined[place] = self._join(left, right, i, j)
        return self._joined[place]

    def _join(self, left: Word, right: Word, i: Term, j: Term) -> Theorem:
        k = self.between(left, right, i, j)
        m = self.between(left[:1], left[1:] + right, i, j, k)
        f, g = lam(m, left[0].entries(i, m)), lam(k, self.term(right, k, j))
        middle = lam(m, lam(k, self.term(left[1:], m, k)))
        self.ctx.spend(15)
        moved = use("sum_associate", f=f, F=middle, g=g, m=self.sizes[m], n=self.sizes[k])
        return chain(moved, self.inside(left + right, i, j, lambda at: self.join(left[1:], right, at, j)))

    def flip(self, word: Word, i: Term, j: Term) -> Theorem:
        """word(i, j) = wordᵀ(j, i)"""
        if len(word) == 1:
            return reflexive(self.term(word, i, j))
        self.term(transposed(word), j, i)  # which makes it known as a word
        if (at := Entry(word, i, j)) not in self._flipped:
            self._flipped[at] = self._flip(word, i, j)
        return self._flipped[at]

    def _flip(self, word: Word, i: Term, j: Term) -> Theorem:
        k = self.between(word[:1], word[1:], i, j)
        first, rest = word[0].entries(i, k), self.flip(word[1:], k, j)
        swapped = self.summed(combine(eq(first * lhs(rest), rhs(rest) * first), (first, rest)), k)
        return chain(swapped, self.join(transposed(word[1:]), transposed(word[:1]), j, i))

    def rotate(self, left: Word, right: Word) -> Theorem:
        """tr(left·right) = tr(right·left)"""
        i = self.between(right, left)
        k = self.between(left, right, i)
        first, second = lam(i, lam(k, self.term(left, i, k))), lam(k, lam(i, self.term(right, k, i)))
        turned = use("sum_rotate", F=first, G=second, m=self.sizes[i], n=self.sizes[k])
        before, after = self.summed(self.join(left, right, i, i), i), self.summed(self.join(right, left, k, k), k)
        return chain(symmetric(before), turned, after)

    def rewrite(self, at: Entry, start: int, length: int, equation: Callable[[Term, Term], Theorem]) -> Theorem:
        """Replace some letters of a word, by the equation for their entries."""
        word, i, j = at
        if start:
            return self.inside(word, i, j, lambda k: self.rewrite(Entry(word[1:], k, j), start - 1, length, equation))
        if length == len(word):
            return equation(i, j)
        k = self.between(word[:length], word[length:], i, j)
        first, rest = equation(i, k), self.term(word[length:], k, j)
        replaced = self.summed(rules.congruence(lhs(first) * rest, rhs(first) * rest, (first,)), k)
        joined = self.join(word[:length], word[length:], i, j)
        return transport(eq(rhs(joined), rhs(replaced)), replaced, joined)
