"""Functions of which only a property is known: instances of convexity, and of facts about any two points.

A convex function lies below its chords and above its tangents, it has a supporting line at each inner point, and it
satisfies Jensen's inequality. A concave function is taken as the convex −f. Its argument is a number or a vector.
"""

from collections.abc import Iterator
from itertools import combinations, islice, permutations
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, divide, leading, product, tidy, to_term
from symlt.search.context import Context, load
from symlt.search.instances import instance
from symlt.search.logic import (
    cases,
    choose,
    close,
    conjoin,
    detach,
    lhs,
    restate,
    rewrite,
    rhs,
    specialize,
    split,
    symmetric,
    transport,
    use,
)
from symlt.search.naming import with_names
from symlt.search.normal import normal
from symlt.search.sums.indices import index
from symlt.search.sums.ranges import occurring, over
from symlt.terms.build import OMEGA, ONE, OUTCOME, ZERO, conjunction, eq
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, lam, replace, subterms, var

MAX_POINTS = 6
_T, _K = var("weight·"), var("entry·")


class Property(NamedTuple):
    """A fact about the values of f at any two points x and y, and perhaps a weight."""

    fact: Theorem
    f: Term
    x: Term
    y: Term
    guards: list[Term]
    conclusion: Term
    weighted: bool

    @property
    def signed(self) -> Term:
        """The convex one of f and −f."""
        value = self.f(self.x)
        return lam(self.x, -value if value in subterms(self.conclusion.args[0]) else value)

    @property
    def domain(self) -> Term:
        return lam(self.x, conjunction(p for p in self.guards if self.x in p.free and self.y not in p.free))

    def mixed(self, x: Term, y: Term) -> Term:
        return _T * x + (1 - _T) * y if x.sort == REAL else lam(_K, _T * x(_K) + (1 - _T) * y(_K))

    def chord(self, ctx: Context, x: Term, y: Term) -> Theorem | None:
        """Convexity on the segment from x to y, with the weight between 0 and 1 by hypothesis."""
        f = self.signed
        inner = ctx.assuming(_T >= 0, _T <= 1)
        found = instance(inner, self.fact, (x, y, _T), 0)
        wanted = f(self.mixed(x, y)) <= _T * f(x) + (1 - _T) * f(y)
        if found is None or difference(found.statement) == difference(wanted):
            return found and restate(wanted, found)
        return inner.knowing(found).prove(wanted, 1)

    def segment(self, ctx: Context, x: Term, y: Term) -> Theorem | None:
        found = self.chord(ctx, x, y)
        return found and close(found, [_T], [_T >= 0, _T <= 1])

    def everywhere(self, ctx: Context) -> Theorem | None:
        """The domain is convex, and so is the function on it."""
        x, y, inside = self.x, self.y, self.domain
        guards = [*([inside(x), inside(y)] if x.sort == REAL else []), _T >= 0, _T <= 1]
        inner = ctx.assuming(*guards)
        found = self.chord(inner, x, y)
        if found and x.sort == REAL:
            closed = inner.prove(inside(self.mixed(x, y)), 1)
            found = closed and conjoin(closed, found)
        return found and close(found, [x, y, _T], guards)


def _property(fact: Theorem) -> Property | None:
    p = fact.statement
    bound: list[Term] = []
    guards: list[Term] = []
    while p.op == "forall" and len(bound) < 3:
        sort = p.args[0].sort[0]
        bound.append(_T if len(bound) == 2 and sort == REAL else var(f"point·{len(bound)}", sort))
        p = p.args[0](bound[-1])
    while p.op == "implies":
        guards, p = [*guards, p.args[0]], p.args[1]
    if len(bound) < 2 or bound[0].sort != bound[1].sort or p.op not in ("le", "lt") or bound[2:] not in ([], [_T]):
        return None
    x, y = bound[:2]
    values = [t for t in subterms(p) if t.op == "app" and t.sort == REAL and t.args[0].op == "var"]
    f = next((t.args[0] for t in values if t.args[1] in (x, lam(_K, x(_K)) if x.sort == FUNCTION else x)), None)
    if f is None or f in bound or (x.sort == FUNCTION and len(bound) == 2):
        return None
    f = f if x.sort == REAL else lam(x, f(lam(_K, x(_K))))
    return Property(fact, f, x, y, guards, p, len(bound) == 3)


def _calls(about: Property, *terms: Term) -> list[Term]:
    head = about.f(about.x).args[0]
    return [t for t in occurring(("app",), *terms) if t.args[0] is head]


def _weight(z: Term, x: Term, y: Term) -> Term | None:
    """The t of z = t·x + (1 − t)·y, if it is a polynomial."""
    z, x, y = (p if p.sort == REAL else p(_K) for p in (z, x, y))
    if not (span := polynomial(x - y)):
        return None
    if constant(span):
        return tidy((z - y) / (x - y)) if _K not in z.free else None
    (t,), rest = divide(polynomial(z - y), [(leading(span), span)])
    return None if rest or _K in to_term(t).free else to_term(t)


def _between(ctx: Context, about: Property, points: list[Term]) -> Iterator[Theorem | None]:
    for x, y in combinations(points, 2):
        for z in (z for z in points if z not in (x, y)):
            ctx.spend(10)
            t = _weight(z, x, y)
            is_weight = t and not any(ctx.samples.refute(p) for p in (t >= 0, t <= 1))
            if t and is_weight and (found := instance(ctx, about.fact, (x, y, t), 0)):
                yield found
                continue
            for low, high in ((x, y), (y, x)) if z.sort == REAL else ():
                order = ctx.prove_all([low <= z, z <= high], -1)
                if order and (segment := about.segment(ctx, low, high)):
                    yield use("convex_chord", segment, *order, f=about.signed, x=low, y=high)


def _tangents(ctx: Context, about: Property, points: list[Term], terms: list[Term]) -> Iterator[Theorem | None]:
    x, f = about.x, about.signed
    slopes = occurring(("derivative", "has_derivative"), *terms)
    for at in dict.fromkeys(t.args[1] for t in slopes if x.sort == REAL and t.args[0](x) is about.f(x)):
        derivative = load("calculus.slopes:derivative_of")(ctx, f, at, 0)
        for y in (y for y in points if y is not at and derivative):
            segment = about.segment(ctx, y, at)
            yield segment and use("convex_tangent", segment, derivative, f=f, y=y)


def _averages(ctx: Context, about: Property, goal: Term) -> Iterator[Theorem | None]:
    """Jensen's inequality for each sum Σ w(k)·f(x(k))."""
    for t in atoms(polynomial(rhs(normal(ctx, goal.args[1] - goal.args[0])))):
        at = index(ctx, t, goal) if t.op == "sum" else None
        factors = list(next(iter(polynomial(t.args[0](at.k))))) if at else []
        call = next((factor for factor in factors if factor in _calls(about, factor)), None)
        if at and call:
            factors.remove(call)
            weight, point = product(factors), call.args[1]
            inside = [about.domain(point)] if point.sort == REAL else []
            each = at.throughout(conjunction([weight >= 0, *inside]), 0)
            positive = each and ctx.prove(over(t, at.k, weight) > 0, 0)
            if each and positive and (convex := about.everywhere(ctx)):
                given = {"g": lam(at.k, weight), "a": t.args[1], "b": t.args[2]}
                if point.sort == REAL:
                    given |= {"A": about.domain, "f": about.signed, "h": lam(at.k, point)}
                else:
                    given |= {"L": about.signed, "F": lam(at.k, point)}
                found = use("jensen_sum" if point.sort == REAL else "jensen_vectors", convex, each, positive, **given)
                whole = ctx.quick(eq(rhs(positive), ONE)) or normal(ctx, rhs(positive))
                yield rewrite(found, whole)


def _support(ctx: Context, about: Property, z: Term) -> Theorem | None:
    """∃s. ∀y in the domain. f(z) + s·(y − z) ≤ f(y)"""
    ends = [p.args for p in about.guards if about.x in p.args]
    low = next((a for a, b in ends if b is about.x), z - 1)
    high = next((b for a, b in ends if a is about.x), z + 1)
    found = ctx.prove_all([about.domain(low), about.domain(high), low < z, z < high], 0)
    convex = found and about.everywhere(ctx)
    given = {"A": about.domain, "f": about.signed, "u": low, "v": high}
    return use("convex_support", convex, *found, **given) if found and convex else None


def _by_support(ctx: Context, about: Property, z: Term, points: list[Term], goal: Term, depth: int) -> Theorem | None:
    existence = _support(ctx, about, z)
    if existence is None:
        return None
    slope = ctx.fresh("slope", goal, existence.statement)
    line = rules.assume(existence.statement.args[0](slope))
    below = []
    for y in points:
        if y is not z and (inside := ctx.prove(about.domain(y), 0)):
            here = detach(specialize(line, y), inside)
            below.append(rules.generalize(OUTCOME, here) if OUTCOME in y.free and OUTCOME not in goal.free else here)
    found = _from(ctx, below, goal, depth)
    return found and choose(existence, slope, found)


def _from(ctx: Context, instances: list[Theorem], goal: Term, depth: int) -> Theorem | None:
    """Prove the goal with these instances in place of the properties: as a matter of numbers alone, if it is one."""
    facts = [*(fact for fact in ctx.facts if not _property(fact)), *instances]
    statements = [goal, *(fact.statement for fact in facts)]
    if OMEGA not in goal.free and all(t.op != "app" or t.args[1].sort == REAL for t in subterms(*statements)):
        forms = [normal(ctx, t) for t in occurring(("app", "sum"), *statements) if t.sort == REAL]
        forms = [form for form in forms if lhs(form) is not rhs(form)]
        plain = [rewrite(fact, *forms) for fact in facts if fact.statement.op != "forall"]
        target = replace(goal, {lhs(form): rhs(form) for form in forms})
        if found := with_names(ctx, target, plain, depth):
            return transport(goal, found, *map(symmetric, forms))
    return ctx.only(facts).prove(goal, depth)


def by_properties(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    properties = [*filter(None, (_property(fact) for fact in ctx.facts if fact.statement.op == "forall"))]
    terms = [goal, *(fact.statement for fact in ctx.facts if fact.statement.op != "forall")]
    properties = [about for about in properties if any(about.f.free & t.free for t in terms)]
    found: list[Theorem | None] = []
    places = []
    for about in properties:
        random = [t.args[1](OUTCOME) for t in occurring(("expect",), goal)]
        calls = _calls(about, *terms, *random)
        points = list({_key(ctx, t.args[1]): t.args[1] for t in calls}.values())[:MAX_POINTS]
        if about.weighted:
            found += _between(ctx, about, points)
            found += _tangents(ctx, about, points, terms)
            found += _averages(ctx, about, goal)
            fixed = [z for z in points if z.sort == REAL and OUTCOME not in z.free]
            places += [(about, z, points) for z in fixed if len(points) > 1]
        else:
            pairs = [*permutations(points, 2), *[(ZERO, ONE)] * any(t.op == "abs" for t in about.conclusion.args)]
            found += [instance(ctx, about.fact, pair, 0) or _either(about, *pair) for pair in pairs]
    known = [part for theorem in found if theorem for part in split(theorem)]
    if known and (proved := _from(ctx, known, goal, depth)):
        return proved
    places.sort(key=lambda place: -len(polynomial(place[1])) - place[1].depth)
    return next(filter(None, (_by_support(ctx, *place, goal, depth) for place in islice(places, 2))), None)


def _either(about: Property, x: Term, y: Term) -> Theorem | None:
    """For a monotone function, at two points whose order is not known: they are not in order, or the values are."""
    if about.guards not in ([about.x < about.y], [about.x <= about.y]):
        return None
    fact = specialize(about.fact, x, y)
    ordered, unordered = lhs(fact), y <= x if lhs(fact).op == "lt" else y < x
    ways = [
        use("or_left", rules.assume(unordered), Q=rhs(fact)),
        use("or_right", detach(fact, rules.assume(ordered)), P=unordered),
    ]
    if ordered.op == "lt":
        return cases(use("le_or_lt", x=y, y=x), *ways)
    return cases(use("le_or_lt", x=x, y=y), *reversed(ways))


def _key(ctx: Context, point: Term) -> Term:
    return rhs(normal(ctx, point)) if point.sort == REAL else tidy(point(_K))
