"""What inner products satisfy, taken as numbers: squares are not negative, Cauchy–Schwarz, the triangle inequality.

All of it follows from 0 ≤ Q(v) for a quadratic form Q: the squared norm of a vector or a matrix, or vᵀAv where a fact
says that A is positive semidefinite. As 0 ≤ Q(u + t·v) for all t, its discriminant is not positive.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, add_to, constant, difference, multiply, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, collect, primitive, scale, tidy, to_term
from symlt.search.linear.completion import Completion
from symlt.search.linear.words import Word, transposed
from symlt.search.logic import cases, combine, detach, lhs, restate, rhs, specialize, transport, use
from symlt.terms.build import ONE, TWO, ZERO, eq, sqrt
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, fresh, lam, subterms, var

MAX_VECTORS = 8
MAX_IMAGES = 4
_T = var("along·")
_Row = dict[object, Polynomial]  # the coefficient of each word, and of each array that has been subtracted


class Form(NamedTuple):
    """On the arrays whose entries are terms in these indices. Without a `fact`, it is the squared norm."""

    indices: tuple[Term, ...]
    fact: Theorem | None = None


def size_of(p: Term) -> Term | None:
    """The n of a statement about all vectors v, if v occurs only at the indices of sums up to n."""
    if p.op != "forall" or p.args[0].sort[0] != FUNCTION:
        return None
    v = fresh("v·", p, sort=FUNCTION)
    body = p.args[0](v)
    if any(t.op == "app" and t.args[1].sort == FUNCTION and v in t.args[1].free for t in subterms(body)):
        return None
    direct = [t for t in subterms(body) if t.op == "sum" and any(s.op == "app" and s.args[0] is v for s in _level(t))]
    used = [t.args[1] for t in subterms(body) if t.op == "app" and t.args[0] is v]
    if used and all(index.op == "num" for index in used):
        return max(used, key=lambda index: index.value)
    return direct[0].args[2] if direct and not direct[0].args[2].loose else None


def _level(t: Term) -> Iterator[Term]:
    """The parts of a sum's body that are under no other binder."""
    stack = list(t.args[0].args)
    while stack:
        yield (part := stack.pop())
        stack += [arg for arg in part.args if arg.op != "lam"]


class Gram:
    def __init__(self, algebra: Completion) -> None:
        self.algebra = algebra
        self.stated: dict[tuple[Term, ...], dict[Term, None]] = {}  # arrays whose squared norms are written
        self.parts: dict[tuple[Term, ...], dict[Term, None]] = {}  # the halves of words, and the factors written
        self._products: list[tuple[tuple[Term, ...], Term, Term]] = []
        self._squares: dict[tuple[Form, Term], Theorem] = {}

    def indices(self, *sizes: Term) -> tuple[Term, ...]:
        found: list[Term] = []
        for size in sizes:
            found.append(self.algebra.index(size, *found))
        return tuple(found)

    def keep(self, indices: tuple[Term, ...], body: Term, stated: bool = False) -> None:
        if p := self.algebra.polynomial(body):
            among = self.stated if stated else self.parts
            among.setdefault(indices, {})[to_term(p if stated else primitive(p)[1])] = None

    def read(self, statements: Iterable[Term]) -> None:
        """Find the arrays in formulas as they were written."""
        for t in subterms(*statements):
            indices: tuple[Term, ...] = ()
            while t.op == "sum" and not t.loose and t.args[1] is ONE and len(indices) < 2:
                indices += (self.algebra.index(t.args[2], *indices),)
                t = t.args[0](indices[-1])
            squared = (t.op == "pow" and t.args[1] is TWO) or (t.op == "mul" and t.args[0] is t.args[1])
            if indices and squared:
                self.keep(indices, t.args[0], stated=True)
                self._bound(indices, t.args[0])
            elif indices and t.op == "mul":
                for factor in t.args:
                    self.keep(indices, factor)

    def _bound(self, indices: tuple[Term, ...], body: Term) -> None:
        if body.op == "sum" and body.args[1] is ONE:
            k = self.algebra.index(body.args[2], *indices)
            if (inner := body.args[0](k)).op == "mul":
                self._products.append((indices, k, inner))

    def _images(self) -> Iterator[tuple[tuple[Term, ...], Term, Term]]:
        """The products of a matrix and a vector whose norms are both written."""
        for (i, k), matrices in [(indices, found) for indices, found in self.stated.items() if len(indices) == 2]:
            (first,) = self.indices(self.algebra.sizes[k])
            for matrix, v in product(matrices, self.stated.get((first,), ())):
                yield (i,), k, matrix * lam(first, v)(k)

    def products(self) -> Iterator[Theorem]:
        """‖AB‖ ≤ ‖A‖·‖B‖ for each such norm that is written or else may be meant, by Cauchy–Schwarz in each entry."""
        for indices, k, inner in self._products or islice(self._images(), MAX_IMAGES):
            each = self.cauchy_schwarz(Form((k,)), inner.args[0], inner.args[1], roots=False)
            yield self.total(restate(rhs(each) - lhs(each) >= ZERO, each), indices)

    def split(self, word: Word, i: Term, j: Term) -> None:
        """Keep the vectors whose inner product is a word."""
        for cut in range(1, len(word)):
            size = word[cut].rows
            assert size
            k = self.indices(size)
            for half, end in ((transposed(word[:cut]), i), (word[cut:], j)):
                if end is ONE or end in self.algebra.outer:
                    self.keep(k, self.algebra.term(half, k[0], end))

    def split_trace(self, t: Term) -> None:
        """Keep the matrices whose inner product is the trace of a word."""
        i = self.algebra.index(t.args[2], t)
        at = self.algebra.entries.get(t.args[0](i))
        if not (at and at.i is at.j is i):
            return
        for cut in range(1, len(at.word)):
            size = at.word[cut].rows
            assert size
            indices = self.indices(t.args[2], size)
            for half in (at.word[:cut], transposed(at.word[cut:])):
                self.keep(indices, self.algebra.term(half, *indices))

    def total(self, nonnegative: Theorem, indices: tuple[Term, ...]) -> Theorem:
        """From 0 ≤ a: 0 ≤ Σ a, in normal form."""
        for k in reversed(indices):
            each, size = self.algebra.always(nonnegative, k), self.algebra.sizes[k]
            nonnegative = use("sum_nonneg", each, f=lam(k, rhs(nonnegative)), a=ONE, b=size)
        return self.algebra.restated(nonnegative)

    def square(self, form: Form, v: Term) -> Theorem:
        """0 ≤ Q(v), in normal form."""
        if (form, v) not in self._squares:
            if form.fact is None:
                found = self.total(use("square_nonneg", x=v), form.indices)
            else:
                found = self.algebra.restated(specialize(form.fact, lam(form.indices[0], v)))
            self._squares[form, v] = restate(to_term(difference(found.statement)) >= ZERO, found)
        return self._squares[form, v]

    def strictly(self, fact: Theorem, k: Term, v: Term) -> Theorem:
        """From a < b → c < d for all vectors: b ≤ a, or c < d, at this one."""
        instance = specialize(fact, lam(k, v))
        premise = lhs(instance)
        either = use("le_or_lt", x=premise.args[1], y=premise.args[0])
        left = self.algebra.restated(rules.assume(lhs(either)))
        right = self.algebra.restated(detach(instance, rules.assume(premise)))
        return cases(either, use("or_left", left, Q=right.statement), use("or_right", right, P=left.statement))

    def quadratic(self, form: Form, u: Term, v: Term) -> list[Polynomial]:
        """The a, b and c of Q(u + t·v) = a + 2bt + ct²."""
        a, b, c = (*coefficients(polynomial(rhs(self.square(form, u + _T * v))), _T), {}, {}, {})[:3]
        return [a, scale(b, ONE.value / 2), c]

    def _discriminant(self, fact: str, form: Form, u: Term, v: Term, **given: Term) -> Theorem:
        a, b, c = map(to_term, self.quadratic(form, u, v))
        line = restate(a + 2 * b * _T + c * _T**2 >= ZERO, self.square(form, u + _T * v))
        return use(fact, rules.generalize(_T, line), a=a, b=b, c=c, **given)

    def cauchy_schwarz(self, form: Form, u: Term, v: Term, roots: bool) -> Theorem:
        return self._discriminant("discriminant_roots" if roots else "discriminant_square", form, u, v)

    def triangle(self, form: Form, parts: list[tuple[Term, Term]]) -> Theorem:
        """‖Σ sᵢ·vᵢ‖ ≤ Σ |sᵢ|·‖vᵢ‖"""
        whole, bound, steps = ZERO, sqrt(ZERO), []
        for s, v in parts:
            step = self._discriminant("discriminant_triangle", form, whole, v, s=s)
            whole, inner = whole + s * v, lhs(step).args[0]
            flat = tidy(inner)
            steps.append(transport(sqrt(flat) <= rhs(step), step, combine(eq(inner, flat))))
            bound += rhs(step).args[1]
        return combine(lhs(steps[-1]) <= bound, *steps)

    def _length(self, t: Term, unknown: int = 1) -> int:
        """The most letters of a word in `t`. A sum that is not known as a word may be of any length."""
        words = [self.algebra.entries.get(atom) for atom in atoms(polynomial(t)) if atom.op == "sum"]
        return max((len(at.word) if at else unknown for at in words), default=1)

    def relevant(self, form: Form, known: set[Term], among: Iterable[Term]) -> list[Term]:
        """Those whose squares speak of nothing new."""
        if not self.algebra.weights and all(len(rule.word) == 1 for rule in self.algebra.rules):  # no word can shrink
            longest = max((self._length(t, 100) for t in known if t.op == "sum" and not t.loose), default=0)
            among = [v for v in among if 2 * self._length(v) + bool(form.fact) <= max(longest, 3)]
        found = [
            v for v in among if all(x in known or not x.args for x in atoms(polynomial(rhs(self.square(form, v)))))
        ]
        return list(dict.fromkeys(found))[:MAX_VECTORS]


def combinations_of(target: Term, others: list[Term], indices: tuple[Term, ...]) -> Iterator[list[tuple[Term, Term]]]:
    """Ways to write an array as a linear combination of a few others, by elimination with numbers for pivots."""

    def split(v: Term) -> _Row:
        return dict(collect(polynomial(v), lambda atom: not atom.free.isdisjoint(indices)).items())

    def reduced(row: _Row, pivots: list[tuple[object, _Row]]) -> _Row:
        for name, pivot in pivots:
            factor = scale(row.get(name, {}), -1 / pivot[name][()])
            row = {m: q for m in row | pivot if (q := add_to(dict(row.get(m, {})), multiply(factor, pivot.get(m, {}))))}
        return row

    for some in (some for count in range(1, 5) for some in combinations(others, count)):
        pivots: list[tuple[object, _Row]] = []
        for v in some:
            row = reduced(split(v) | {v: polynomial(-ONE)}, pivots)
            pivots += [(m, row) for m, q in row.items() if isinstance(m, tuple) and constant(q)][:1]
        row = reduced(split(target), pivots)
        if set(row) == set(some):
            yield [(to_term(row[v]), v) for v in some]
