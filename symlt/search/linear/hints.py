"""Which vectors matter to a problem, and which facts about their inner products are worth a try."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, islice, product

from symlt.kernel.polynomial import Polynomial, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, to_term
from symlt.search.algebra import product as product_term
from symlt.search.linear import families
from symlt.search.linear.gram import MAX_VECTORS, Form, Gram, combinations_of, size_of
from symlt.search.linear.problem import Problem
from symlt.search.linear.words import Entry
from symlt.search.logic import Weighted, combine, lhs, rhs, use
from symlt.search.normal import reduced
from symlt.search.rows import COMPARISONS
from symlt.terms.build import ONE, ZERO, eq, indicator, negated, sqrt
from symlt.terms.linear import places, ranges
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, lam, make, subterms, variables

MAX_PAIRS = 10
MAX_MULTIPLES = 6


def _short_vectors(k: Term, size: Term, goal: Term) -> list[Term]:
    """Sums of a short length are written out, so they show no vectors: take the unit vectors and the variables."""
    units = [indicator(eq(k, i)) for i in places(size) or ()]
    return [*units, *(v(k) for v in variables(goal) if units and v.sort == FUNCTION)]


class Hints:
    """`known` holds the facts in normal form, and `squares` the signs of the vectors' squares."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.algebra, self.gram = problem, problem.algebra, Gram(problem.algebra)
        self.target, self.known = problem.target(), problem.facts()
        self.vanishing: tuple[Theorem, Theorem] | None = None  # for a goal vᵢ = 0: 0 ≤ ‖v‖², and |vᵢ| ≤ ‖v‖
        self.known += list(self._entries())
        self.gram.read([problem.goal, *(fact.statement for fact in problem.plain)])
        for more in (families.triangles, families.totals, families.telescopes):
            self.known += more(problem, self.gram)
        self._split()
        self.known += list(self._multiples())
        self.present = set(self._subterms())
        self.inner = {t for t in self.present if t.op == "sum" and not t.loose}
        self.vectors: dict[Form, list[Term]] = {}
        self.squares: list[Theorem] = []
        for indices in self.gram.stated | self.gram.parts:
            self._add(Form(indices))
        for fact in reversed(problem.given):  # the strict half of definiteness comes first, and needs the other
            if size := size_of(fact.statement):
                (k,) = self.gram.indices(size)
                for v in _short_vectors(k, size, problem.goal):
                    self.gram.keep((k,), v)
                self._add(Form((k,), fact))
        self.known += list(self._without_roots())

    def squared(self, p: Term) -> tuple[Polynomial, list[Weighted]] | None:
        """For a ≤ b with roots: b² − a² without them, and the equations that take them away."""
        signs = {rhs(theorem): theorem for theorem in self.squares if theorem.statement.op == "le"}
        roots = [x for x in atoms(difference(p)) if x.op == "sqrt"] if p.op in COMPARISONS else []
        if not roots or any(x.args[0] not in signs for x in roots):
            return None
        parts: list[Weighted] = []
        relations = [((x, x), use("sqrt_square", signs[x.args[0]])) for x in roots]
        rest = reduced(self.algebra.ctx, polynomial(p.args[1] ** 2 - p.args[0] ** 2), relations, parts)
        return (rest, parts) if set(roots).isdisjoint(atoms(rest)) else None

    def _without_roots(self) -> Iterator[Theorem]:
        """The facts that compare norms, squared."""
        for fact in self.known:
            a, b = fact.statement.args
            if (squared := self.squared(fact.statement)) and (low := self.algebra.ctx.quick(a >= 0)):
                if fact.statement.op == "eq":
                    whole = combine(eq(a**2, b**2), (a + b, fact))
                else:
                    whole = use("mul_nonneg", combine(b - a >= 0, fact), combine(a + b >= 0, fact, (2, low)))
                yield combine(make(whole.statement.op, ZERO, to_term(squared[0])), whole, *squared[1])

    def _sums(self) -> Iterator[Theorem]:
        """‖u ± v‖² ≥ 0"""
        for form, found in self.vectors.items():
            for u, v in combinations(found, 2):
                if self._is_mixed(form, u, v) or {u, v} <= self.gram.stated.get(form.indices, {}).keys():
                    yield from (self.gram.square(form, w) for w in (u - v, u + v))

    def _is_mixed(self, form: Form, u: Term, v: Term) -> bool:
        """Whether the inner product of two vectors is spoken of."""
        mixed = [t for t in atoms(self.gram.quadratic(form, u, v)[1]) if t.args]
        return not self.present.isdisjoint(mixed)

    def _subterms(self) -> list[Term]:
        return list(subterms(self.target, *(fact.statement for fact in self.known)))

    def _entries(self) -> Iterator[Theorem]:
        """vᵢ² ≤ ‖v‖², where the goal or a fact compares vᵢ with 0."""
        statements = [self.target, *(negated(fact.statement) or fact.statement for fact in self.known)]
        for p in statements:
            outer = [i for i in self.algebra.outer if i in p.free]
            if p.op == "eq" and 1 <= len(outer) <= 2:
                indices = self.gram.indices(*[self.algebra.sizes[i] for i in outer])
                v, unit = p.args[0] - p.args[1], ONE
                for i, k in zip(outer, indices, strict=True):
                    v, unit = lam(i, v)(k), unit * indicator(eq(k, i))
                self.gram.read([self.algebra.total(v**2, *indices)])
                form = Form(indices)
                yield self.gram.cauchy_schwarz(form, v, unit, roots=False)
                if p is self.target:
                    self.vanishing = self.gram.square(form, v), self.gram.cauchy_schwarz(form, v, unit, roots=True)

    def _split(self) -> None:
        algebra = self.algebra
        for t in (t for t in self._subterms() if t.op == "sum" and t.args[1] is ONE and not t.loose):
            at = algebra.entries.get(t)
            if at:
                self.gram.split(*at)
                self.known += algebra.other_readings(at)
            else:
                self.gram.split_trace(t)
            if not at or any(not letter.entries.free for letter in at.word):
                self.known += filter(None, [algebra.ctx.quick(t >= 0)])
        for rule in algebra.rules:
            if rule.word[-1].columns is None:
                self.gram.split(rule.word, ZERO, ONE)
        images = [rule.word for rule in algebra.rules if rule.word[-1].columns is None and len(rule.word) == 2]
        for first, second in combinations(images, 2):  # uᵀAv can be worked out from either end
            if first[1].rows is second[0].rows and algebra.name(first[0]) == algebra.name(second[0]):
                self.known += algebra.other_readings(Entry((first[1].transposed, *second), ONE, ONE))
        for i in algebra.outer:
            (k,) = self.gram.indices(algebra.sizes[i])
            self.gram.keep((k,), indicator(eq(k, i)))

    def _multiples(self) -> Iterator[Theorem]:
        """Equations between arrays as equations between numbers: times vectors, or at the goal's own indices."""
        algebra, present = self.algebra, set(self._subterms())
        for equation in algebra.spare[:MAX_MULTIPLES]:
            indices = self.gram.indices(*ranges(equation.statement))
            each = algebra.at(equation, *indices)
            for factors in product(*map(self._factors, indices)):
                v = product_term(factors)
                times = combine(eq(lhs(each) * v, rhs(each) * v), (v, each))
                found = algebra.restated(reduce(algebra.summed, reversed(indices), times))
                if not present.isdisjoint(x for x in atoms(difference(found.statement)) if x.args):
                    yield found

    def _factors(self, k: Term) -> list[Term]:
        size = self.algebra.sizes[k]
        (first,) = self.gram.indices(size)
        vectors = sorted(self.gram.parts.get((first,), ()), key=lambda v: v.depth)
        return [lam(first, v)(k) for v in vectors[:MAX_MULTIPLES]]

    def _add(self, form: Form) -> None:
        body = form.fact.statement.args[0].args[0] if form.fact else None
        if body is None or body.op == "le":
            among = self.gram.stated.get(form.indices, {}) | self.gram.parts.get(form.indices, {})
            if found := self.gram.relevant(form, self.present, among):
                self.vectors[form] = found
                self.squares += [self.gram.square(form, v) for v in found]
        elif form.fact and body.op == "implies" and body.args[0].op == body.args[1].op == "lt":
            found = [v for other, some in self.vectors.items() if other.indices == form.indices for v in some]
            self.squares += [self.gram.strictly(form.fact, form.indices[0], v) for v in dict.fromkeys(found)]

    def _is_about_present(self, fact: Theorem) -> bool:
        return self.present.issuperset(t for t in atoms(difference(fact.statement)) if t.op == "sum")

    def _has_root(self, form: Form, v: Term) -> bool:
        return sqrt(rhs(self.gram.square(form, v))) in self.present

    def _triangles(self) -> Iterator[Theorem]:
        for form, found in self.vectors.items():
            normed = [v for v in found if self._has_root(form, v)]
            for v in normed:
                for parts in islice(combinations_of(v, [u for u in normed if u is not v], form.indices), 2):
                    yield self.gram.triangle(form, parts)

    def _pairs(self) -> Iterator[Theorem]:
        for form, found in self.vectors.items():
            for u, v in sorted(combinations(found, 2), key=lambda pair: -sum(self._has_root(form, v) for v in pair)):
                if self._is_mixed(form, u, v):
                    yield self.gram.cauchy_schwarz(form, u, v, self._has_root(form, u) or self._has_root(form, v))

    def _partners(self) -> Iterator[Theorem]:
        """Cauchy–Schwarz with a vector whose square is not spoken of. It still shows when a product is 0."""
        for form, found in self.vectors.items():
            for u, v in product(found, islice(self.gram.parts.get(form.indices, ()), MAX_VECTORS)):
                if v not in found and self._is_mixed(form, u, v):
                    yield self.gram.cauchy_schwarz(form, u, v, roots=False)

    def __iter__(self) -> Iterator[list[Theorem]]:
        """Facts to add, the likeliest first."""
        yield []
        if triangles := list(self._triangles()):
            yield triangles
        if products := [fact for fact in self.gram.products() if self._is_about_present(fact)]:
            yield products
        has_roots = any(t.op == "sqrt" for t in self.present)
        if not has_roots and (sums := list(islice(self._sums(), 2 * MAX_PAIRS))):
            yield sums
        pairs = list(islice(self._pairs(), MAX_PAIRS))
        yield from ([pair] for pair in pairs)
        if has_roots and (sums := list(islice(self._sums(), 2 * MAX_PAIRS))):
            yield sums
        if len(pairs) > 1:
            yield pairs
        if partners := list(islice(self._partners(), MAX_PAIRS)):
            yield partners

    @property
    def bases(self) -> list[tuple[Form, list[Term]]]:
        """For each form, vectors that span the others."""
        found = []
        for form, vectors in self.vectors.items():
            basis: list[Term] = []
            for v in sorted(vectors, key=lambda v: len(polynomial(v))):
                if not any(combinations_of(v, basis, form.indices)):
                    basis.append(v)
            found.append((form, basis))
        return found
