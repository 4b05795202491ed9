"""A claim about random variables as a claim about numbers: the probabilities of a few outcomes, and the values there.

Variables that are assumed independent live on different factors of a product space, and those of one law share their
values and probabilities. So those assumptions hold by construction, and the rest are equations and inequalities.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple

from flint import fmpq

from symlt.kernel.meaning import defined
from symlt.kernel.polynomial import polynomial
from symlt.numeric.distributions.expansion import (
    NoModelError,
    at_rates,
    claim_heads,
    decided,
    settings,
    span,
    truth,
    written_out,
)
from symlt.numeric.exact import folded
from symlt.terms.build import OMEGA, ONE, OUTCOME, ZERO, conjunction, conjuncts
from symlt.terms.claim import Claim
from symlt.terms.random import LAW_NAMES
from symlt.terms.sorts import PROP, REAL, Sort
from symlt.terms.term import Term, lam, make, num, rebuild, replace, spine, substitute, subterms, var, variables

MAX_OUTCOMES = 16
_BY_CONSTRUCTION = ("independent", "mutually_independent", "same_law", *LAW_NAMES)


class Shape(NamedTuple):
    """What each factor of the space is like."""

    size: int
    odds: tuple[int, ...] = ()  # if there are none, the probabilities are variables
    symmetric: bool = False  # the values are c − d, c and c + d: the case of equality in Chebyshev's inequality


PLAIN = (Shape(2, (1, 1)), Shape(2))
OTHERS = (Shape(3, (1, 1, 1)), Shape(3), Shape(4), Shape(1, (1,)), *[Shape(3, (1, n, 1), True) for n in (2, 6, 16)])


class Factor(NamedTuple):
    weights: list[Term]
    values: dict[Term, list[Term]]  # of each random variable that lives on it


def _stick(name: str, shape: Shape) -> tuple[list[Term], list[Term]]:
    """Probabilities that add up to 1, and the assumptions on the variables in them."""
    if shape.odds:
        return [num(ONE.value * n / sum(shape.odds)) for n in shape.odds], []
    shares = [var(f"{name}·{n}") for n in range(shape.size - 1)]
    if shape.size > 3:  # this is the shape for events, whose assumptions are linear in the probabilities
        last = reduce(Term.__sub__, shares, ONE)
        return [*shares, last], [weight > 0 for weight in (*shares, last)]
    left, weights = ONE, list[Term]()
    for share in shares:
        weights, left = [*weights, folded(left * share)], folded(left * (1 - share))
    return [*weights, left], [p for share in shares for p in (share > 0, share < 1)]


def _law_factor(law: Term, x: Term) -> tuple[Factor, list[Term]]:
    if law.op == "rademacher_law":
        return Factor([num(ONE.value / 2)] * 2, {x: [num(-1), ONE]}), []
    if law.op not in ("bernoulli_law", "binomial_law"):
        raise NoModelError
    p, values = law.args[-1], span(ZERO, law.args[2] if law.op == "binomial_law" else ONE)
    n = len(values) - 1
    if n < 0:
        raise NoModelError
    weights = [comb(n, k) * prod([p] * k + [1 - p] * (n - k), start=ONE) for k in range(n + 1)]
    return Factor(list(map(folded, weights)), {x: values}), [p >= 0, p <= 1]


def _masses(heads: frozenset[Term], assumptions: Sequence[Term]) -> dict[Term, dict[Term, Term]]:
    """For each variable with several, the numbers a and the p of each P(X = a) = p."""
    found: dict[Term, dict[Term, Term]] = {}
    for p in assumptions:
        body = p.args[0].args[1](OUTCOME) if p.op == "eq" and p.args[0].op == "expect" else ONE
        if body.op == "ite" and body.args[0].op == "eq" and OMEGA not in p.args[1].free:
            x, a = body.args[0].args
            if _is_source(x, heads) and (a := folded(a)).op == "num":
                found.setdefault(_source(x), {})[a] = folded(p.args[1])
    return {x: masses for x, masses in found.items() if len(masses) > 1}


def _table_factor(masses: Mapping[Term, Term], x: Term) -> tuple[Factor, list[Term]]:
    """Any probability that is left over goes to one more value."""
    weights, values = [*masses.values()], [*masses]
    if polynomial(left := reduce(Term.__sub__, weights, ONE)):
        weights, values = [*weights, folded(left)], [*values, num(max(a.value for a in masses) + 1)]
    return Factor(weights, {x: values}), [weight >= 0 for weight in weights]


def _table(index: Term, keys: Sequence[Term], values: Sequence[Term]) -> Term:
    result = values[-1]
    for key, value in zip(keys[-2::-1], values[-2::-1], strict=True):
        result = make("ite", index <= key, value, result)
    return result


def _is_source(t: Term, heads: frozenset[Term]) -> bool:
    return t.op == "app" and isinstance(t.sort, str) and spine(t)[0] in heads


@lru_cache(maxsize=4096)
def _source(t: Term) -> Term:
    """A random variable or an event, as a variable at numerals and at the outcome."""
    head, args = spine(t)
    indices = [folded(i) for i in args[:-1]]
    if any(i.op != "num" for i in indices):
        raise NoModelError
    return head(*indices, OUTCOME)


def _sources(heads: frozenset[Term], *terms: Term) -> list[Term]:
    return list(dict.fromkeys(_source(t) for t in subterms(*terms) if _is_source(t, heads)))


class Model:
    """`scalar` is the claim about numbers. `witness` turns a point of it into values for the claim's own variables."""

    def __init__(self, claim: Claim, setting: Mapping[Term, Term], shape: Shape) -> None:
        self.claim, self.setting, self.heads, self.shape = claim, setting, claim_heads(claim), shape
        reach = max((int(value.value) for value in setting.values()), default=2) or 1
        goal, *assumptions = [
            decided(written_out(substitute(p, setting), self.heads, reach)) for p in (claim.goal, *claim.assumptions)
        ]
        assumptions = [c for p in assumptions for part in conjuncts(p) for c in at_rates(part)]
        built = [p for p in assumptions if p.op in _BY_CONSTRUCTION]
        assumptions = [p for p in assumptions if p.op not in _BY_CONSTRUCTION]
        if any(truth(p) is False for p in assumptions):
            raise NoModelError
        self.reach, self.conditions, self.events = reach, list[Term](), dict[Term, int]()
        self._done: dict[tuple[Term, int], Term] = {}
        self.masses = _masses(self.heads, assumptions) if shape.odds else {}
        self._lay_out(built, _sources(self.heads, goal, *assumptions))
        stated = [self._at_each(p) for p in assumptions if truth(p) is None]
        self.scalar = Claim(self._at_each(goal), tuple(dict.fromkeys([*self.conditions, *stated])))

    def _members(self, p: Term) -> list[Term]:
        if p.op != "mutually_independent":
            return [f(OUTCOME) for f in p.args[1:3] if f.op == "lam"]
        return [decided(written_out(p.args[1](k, OUTCOME), self.heads, self.reach)) for k in span(*p.args[2:])]

    def _lay_out(self, built: list[Term], sources: list[Term]) -> None:
        apart: set[tuple[Term, Term]] = set()
        laws: dict[Term, Term] = {}
        copies: dict[Term, Term] = {}
        for p in built:
            members = self._members(p)
            groups = [_sources(self.heads, member) for member in members]
            sources = list(dict.fromkeys([*sources, *[x for group in groups for x in group]]))
            if p.op in LAW_NAMES:
                if groups[0] != members or laws.setdefault(members[0], p) is not p:
                    raise NoModelError
            elif p.op != "same_law" or members[0] is not members[1]:
                apart.update(
                    (x, y) for a, b in combinations(groups, 2) for s, t in product(a, b) for x, y in ((s, t), (t, s))
                )
                if p.op == "same_law":
                    pairs = dict(zip(*groups, strict=False))
                    if replace(members[0], pairs) is not members[1]:
                        raise NoModelError
                    copies |= pairs
        if any(x is y for x, y in apart):
            raise NoModelError
        factors = self._factors(sources, apart, laws, copies)
        if prod(len(factor.weights) for factor in factors) > MAX_OUTCOMES:
            raise NoModelError
        cells = list(product(*[range(len(factor.weights)) for factor in factors]))
        self.weights = [
            folded(prod([f.weights[n] for f, n in zip(factors, cell, strict=True)], start=ONE)) for cell in cells
        ]
        self.values = {
            x: [values[cell[n]] for cell in cells] for n, f in enumerate(factors) for x, values in f.values.items()
        }
        for x in sources:  # the others may depend on every factor
            self.values.setdefault(x, self._cells(x, len(cells)))

    def _cells(self, x: Term, count: int) -> list[Term]:
        head, args = spine(x)
        if x.sort == PROP and not self.shape.odds:  # every overlap that there is room for; the probabilities vary
            place = self.events.setdefault(x, len(self.events)) % max((count - 1).bit_length(), 1)
            return [num(n >> place & 1) for n in range(count)]
        cells = [var(f"{head.name}·{args[:-1]}·{n}", integer=head.integer) for n in range(count)]
        return [2 * cells[1] - cells[2], *cells[1:]] if self.shape.symmetric and count == 3 else cells

    def _factors(
        self,
        sources: list[Term],
        apart: set[tuple[Term, Term]],
        laws: Mapping[Term, Term],
        copies: Mapping[Term, Term],
    ) -> list[Factor]:
        def original(x: Term) -> Term:
            for _ in copies:
                x = copies.get(x, x)
            return x

        if len({(original(x), law.op, law.args[2:]) for x, law in laws.items()}) > len(set(map(original, laws))):
            raise NoModelError
        named = {original(x): law for x, law in laws.items()}
        free: list[Factor] = []
        fixed: list[Factor] = []
        for x in sources:
            if (first := original(x)) in named or first in self.masses:
                is_named = first in named
                factor, conditions = _law_factor(named[first], x) if is_named else _table_factor(self.masses[first], x)
                fixed.append(factor)
                self.conditions += conditions
            elif any(x in pair for pair in apart):
                home = next((f for f in free if all((x, y) not in apart for y in f.values)), None)
                if home is None:
                    weights, conditions = _stick("p" if copies else f"p{len(free)}", self.shape)
                    free.append(home := Factor(weights, {}))
                    self.conditions += conditions
                home.values[x] = self._cells(original(x), self.shape.size)
        if not free and not (fixed and self.shape.odds):
            weights, conditions = _stick("p", self.shape)
            free.append(Factor(weights, {}))
            self.conditions += conditions
        return fixed + free

    def _at_each(self, p: Term) -> Term:
        outcomes = range(len(self.weights)) if OUTCOME in p.free else [0]
        return conjunction(dict.fromkeys(self._at(p, n) for n in outcomes))

    def _at(self, t: Term, n: int) -> Term:
        """`t` at the outcome n, as a term about numbers."""
        if not t.args or (self.heads.isdisjoint(t.free) and OMEGA not in t.free):
            return t
        if (t, n) not in self._done:
            self._done[t, n] = self._worked_out(t, n)
        return self._done[t, n]

    def _worked_out(self, t: Term, n: int) -> Term:
        if _is_source(t, self.heads):
            value = self.values[_source(t)][n]
            return value > 0 if t.sort == PROP else value
        if t.op in ("expect", "integrable", "has_moment", "is_bounded"):
            bodies = [self._at(t.args[t.op != "is_bounded"](OUTCOME), k) for k in range(len(self.weights))]
            if t.op != "expect":
                return conjunction(dict.fromkeys(c for body in bodies for c in conjuncts(defined(body))))
            return _average(self.weights, bodies)
        if t.op in _BY_CONSTRUCTION or t.op in ("determined", "built_from"):
            raise NoModelError
        if t.op == "lam":
            x = var(f"x·{t.depth}", t.sort[0])
            return lam(x, self._at(t(x), n))
        args = [self._at(arg, n) for arg in t.args]
        holds = truth(args[0]) if t.op == "ite" else None
        return rebuild(t, args) if holds is None else args[2 - holds]

    def witness(self, point: Mapping[Term, Term]) -> dict[Term, Term]:
        chances = variables(*self.weights)

        def at(t: Term) -> Term:
            open_ = {v: num(fmpq(1, 2)) if v in chances else ZERO for v in t.free if v.sort == REAL}
            return decided(folded(decided(substitute(t, open_ | {v: point[v] for v in t.free if v in point}))))

        kept = [n for n, weight in enumerate(self.weights) if at(weight) is not ZERO]
        weights = [at(self.weights[n]) for n in kept]
        space, mass = make("point_mass", num(len(kept))), weights[-1]
        for n in reversed(range(len(kept) - 1)):
            mass = folded(weights[n] + mass)
            space = make("mixture", folded(weights[n] / mass), make("point_mass", num(n + 1)), space)
        outcomes = [num(n + 1) for n in range(len(kept))]
        tables = {x: _table(OUTCOME, outcomes, [at(values[n]) for n in kept]) for x, values in self.values.items()}
        found = {v: point[v] for v in self.claim.variables if v in point} | dict(self.setting) | {OMEGA: space}
        for head in variables(*self.heads):
            members = {tuple(spine(x)[1][:-1]): table for x, table in tables.items() if spine(x)[0] is head}
            found[head] = _family(head.sort, members)
        return found


def _average(weights: Sequence[Term], bodies: Sequence[Term]) -> Term:
    """Outcomes with the same value count as one."""
    if all(body.op == "num" for body in bodies):  # multiplied out, so that an equation can be solved for a probability
        p = polynomial(reduce(Term.__add__, [weight * body for weight, body in zip(weights, bodies, strict=True)]))
        parts = [folded(prod(m, start=num(p[m]))) for m in sorted(p, key=lambda m: [atom.order for atom in m])]
        return reduce(Term.__add__, parts or [ZERO])
    shares: dict[Term, Term] = {}
    for weight, body in zip(weights, bodies, strict=True):
        shares[body] = folded(shares[body] + weight) if body in shares else weight
    return bodies[0] if len(shares) == 1 else reduce(Term.__add__, [weight * body for body, weight in shares.items()])


def _family(sort: Sort, members: Mapping[tuple[Term, ...], Term]) -> Term:
    """A function of the indices and the outcome. At other indices it repeats a member."""
    indices: list[Term] = []
    while not isinstance(sort[1], str):
        indices, sort = [*indices, var(f"i{len(indices)}·")], sort[1]

    def nested(chosen: Mapping[tuple[Term, ...], Term], level: int) -> Term:
        if level == len(indices) or not chosen:
            return next(iter(chosen.values()), ZERO)
        keys = sorted({key[level] for key in chosen}, key=lambda key: key.value)
        rows = [nested({k: v for k, v in chosen.items() if k[level] is key}, level + 1) for key in keys]
        return _table(indices[level], keys, rows)

    body = nested(members, 0)
    return reduce(lambda inner, x: lam(x, inner), [OUTCOME, *reversed(indices)], body > 0 if sort[1] == PROP else body)


def models(claim: Claim) -> Iterator[Model]:
    """Those with the plainest witnesses first."""
    seen = set()
    choices = list(settings(claim, claim_heads(claim)))
    for shapes in (PLAIN, OTHERS):
        for setting, shape in product(choices, shapes):
            try:
                model = Model(claim, setting, shape)
            except NoModelError:
                continue
            if model.scalar not in seen:
                seen.add(model.scalar)
                yield model
