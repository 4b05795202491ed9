"""That an expectation exists: the spaces Lᵖ are vector spaces, grow as p falls, and multiply by Hölder's exponents."""

from itertools import product
from typing import NamedTuple

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, monomial_term, operators, primitive, size, tidy, to_term, total
from symlt.search.context import Context, load
from symlt.search.logic import combine, lhs, reflexive, rhs, symmetric, use
from symlt.search.normal import normal
from symlt.search.probability.boundedness import among, bounded, cached, members, squeezed
from symlt.search.probability.equations import focused
from symlt.search.probability.events import form
from symlt.search.probability.outcomes import (
    W,
    always,
    body_of,
    function,
    indices,
    is_indicator,
    is_random,
    pick,
    random_parts,
    stated,
)
from symlt.search.sums.ranges import EXTREMES, plainly
from symlt.terms.build import ONE, eq, integer, ne
from symlt.terms.random import random_heads
from symlt.terms.term import Term, make, num

MAX_ORDER = 64


def integrable(ctx: Context, space: Term, body: Term) -> Theorem | None:
    goal = make("integrable", space, function(body))
    if goal in ctx.known:
        return ctx.known[goal]
    if space.op in ("mixture", "point_mass"):
        found: Theorem = load("probability.finite:integrable")(ctx, space, function(body))
        return found
    if space.op.endswith("_space"):
        settled: Theorem | None = load("probability.countable:settled")(ctx, goal)
        return settled
    if not is_random(body):
        return use("and_left", use("expect_constant", S=space, c=body))
    first = moment(focused(ctx, body), space, body, ONE)
    if first and first.arguments[0] == "moment_of_integrable":
        return first.premises[0]
    return first and use("integrable_of_moment", first)


def moment(ctx: Context, space: Term, t: Term, p: Term) -> Theorem | None:
    """|t|ᵖ is integrable."""
    if p.op == "num" and not 0 < p.value <= MAX_ORDER:
        return None
    known = _known(ctx, space)
    # While the facts are being read, a failure may be mended by one that is still to come.
    place = ("moment", space, t, p, -1 if known.complete else len(known.moments))
    return cached(ctx, place, lambda: _Moment(ctx, space, p).find(t, known))


class Known:
    """The moments that the facts state, and those that follow by taking their random variables apart."""

    def __init__(self) -> None:
        self.moments: dict[Term, list[Theorem]] = {}
        self.read: set[Theorem] = set()
        self.returned: set[Theorem] = set()  # read also for the first variable with the same law
        self.complete = False


def _known(ctx: Context, space: Term) -> Known:
    place = ("moments", space)
    known: Known | None = ctx.passing.get(place) or ctx.search.shared.get(("reading", ctx, space))
    if known is not None:
        return known
    known, inherited = Known(), ctx.lasting.get(place)
    if inherited:
        known.moments, known.read = {t: list(found) for t, found in inherited.moments.items()}, set(inherited.read)
        known.returned = set(inherited.returned)
    ctx.search.shared["reading", ctx, space] = ctx.lasting[place] = known
    try:
        facts = [fact for fact in stated(ctx, space, "integrable", "has_moment") if fact not in known.read]
        for fact in sorted(facts, key=lambda fact: size(fact.statement)):
            known.read.add(fact)
            _record(ctx, known, fact if fact.statement.op == "has_moment" else use("moment_of_integrable", fact))
        for law, fact in product(stated(ctx, space, "same_law"), stated(ctx, space, "integrable")):
            if fact not in known.returned and (found := load("probability.independence:returned")(law, fact)):
                _record(ctx, known, use("moment_of_integrable", found))
                known.returned.add(fact)
    finally:
        del ctx.search.shared["reading", ctx, space]
    known.complete = True
    ctx.passing[place] = ctx.lasting[place] = known
    return known


def _is_of_members(p: Term, t: Term) -> bool:
    """Whether `p` says that something exists for each member of a family in `t`."""
    return p.op == "forall" and "integrable" in operators(p) and not random_heads(p).isdisjoint(t.free)


def _record(ctx: Context, known: Known, theorem: Theorem) -> None:
    space, _, p = theorem.statement.args
    t = body_of(theorem.statement)
    if is_indicator(t) or any(other.statement is theorem.statement for other in known.moments.get(t, ())):
        return
    known.moments.setdefault(t, []).append(theorem)
    if t.op == "abs":
        _record(ctx, known, use("moment_of_abs", theorem, f=function(t.args[0])))
    elif t.op == "pow" and not is_random(y := t.args[1]) and (positive := ctx.quick(y > 0)):
        whole, signed = ctx.quick(integer(y)), make("forall", function(t.args[0] >= 0))
        above = None if whole else ctx.quick(t.args[0] >= 0)
        either = use("or_left", whole, Q=signed) if whole else above and use("or_right", always(above), P=integer(y))
        if either:
            order = combine(eq(tidy(p * y), p * y))
            _record(ctx, known, use("moment_of_power", theorem, positive, either, order, f=function(t.args[0])))
    if "sum" in operators(t) and any(_is_of_members(fact.statement, t) for fact in ctx.facts):
        return  # the parts of a sum would add nothing, and are dear to take apart
    if t.op == "pow" and t.args[0].op in ("add", "sub") and _Moment(ctx, space, p).by_shape(t):
        return
    rest = _Moment(ctx, space, p).remainder(theorem)
    if rest:
        _record(ctx, known, rest)


def _form(ctx: Context, t: Term) -> Theorem:
    """The normal form; but a plain polynomial is left alone, since the expectations in it are mere constants here."""
    random = [atom for atom in atoms(polynomial(t)) if is_random(atom)]
    plain = all(atom.op == "app" and atom.args[1] is W and atom not in ctx.definitions for atom in random)
    return reflexive(t) if plain and not any(i.args for i in indices(t)) else form(ctx, t)


def _degree(t: Term) -> int:
    return max((sum(map(is_random, monomial)) for monomial in polynomial(t)), default=1) or 1


class _Moment(NamedTuple):
    """The search for moments of one order."""

    ctx: Context
    space: Term
    p: Term

    def of(self, t: Term, p: Term | None = None) -> Theorem | None:
        """The moment of this order, or of the order p."""
        if p is not None:
            p = rhs(normal(self.ctx, p)) if p.free else tidy(p)
        return moment(self.ctx, self.space, t, p or self.p)

    def goal(self, t: Term) -> Term:
        return make("has_moment", self.space, function(t), self.p)

    def lowered(self, theorem: Theorem) -> Theorem | None:
        q = _order(theorem)
        if q is self.p:
            return theorem
        found = plainly(self.ctx, self.p > 0, self.p <= q)
        return use("moment_lower", theorem, *found) if found else None

    def same(self, theorem: Theorem | None, equation: Theorem) -> Theorem | None:
        """From t = u and the moment of u."""
        if theorem is None or lhs(equation) is rhs(equation):
            return theorem
        return use("moment_equal", theorem, always(symmetric(equation)), g=function(lhs(equation)))

    def find(self, t: Term, known: Known) -> Theorem | None:
        ctx = self.ctx
        found = next((low for theorem in known.moments.get(t, ()) if (low := self.lowered(theorem))), None)
        if found is None and (limit := bounded(ctx, t)) and (positive := ctx.quick(self.p > 0)):
            return use("moment_of_bounded", limit, positive, S=self.space)
        return found or self.by_shape(t) or self.by_parts(t) or self.by_bounds(t)

    def by_bounds(self, t: Term) -> Theorem | None:
        found = squeezed(self.ctx, t, lambda _, bound: self.of(bound)) if t.op in ("app", "exp") else None
        return found and use("moment_between", *found, f=function(t))

    def by_shape(self, t: Term) -> Theorem | None:
        ctx, p, op, args = self.ctx, self.p, t.op, t.args
        if op in ("neg", "abs"):
            return (inner := self.of(args[0])) and pick(use("moment_unary", inner), self.goal(t))
        if op in ("add", "sub", "min", "max", "ite"):
            left = self.of(args[-2])
            right = left and self.of(args[-1])
            event = function(args[0] if op == "ite" else ONE > 0)
            return pick(use("moment_binary", left, right, A=event), self.goal(t)) if left and right else None
        if op == "mul" or (op == "div" and args[0] is not ONE):
            return self.product(t, args[0], args[1] if op == "mul" else 1 / args[1])
        if op == "sqrt" and (inner := self.of(args[0], p / 2)):
            return (order := ctx.quick(eq(p, 2 * _order(inner)))) and use("moment_root", inner, order)
        if op == "pow" and not is_random(y := args[1]) and (positive := ctx.quick(y > 0)):
            inner = self.of(args[0], p * y)
            order = inner and ctx.quick(eq(p * y, _order(inner)))
            return use("moment_power", inner, positive, order) if inner and order else None
        if op in ("sum", *EXTREMES) and (family := members(ctx, t, lambda at, u: moment(at, self.space, u, p))):
            last = ctx.quick(p > 0) if op == "sum" else among(ctx, t)
            name = "moment_sum" if op == "sum" else "moment_among"
            return last and use(name, family[0], last, S=self.space, f=function(t), p=p, **family[1])
        return None

    def product(self, t: Term, a: Term, b: Term) -> Theorem | None:
        for small, other in ((a, b), (b, a)):
            if limit := bounded(self.ctx, small):
                inner = self.of(other)
                return inner and self.same(use("moment_scale", limit, inner), combine(eq(t, small * other)))
        both = _degree(a) + _degree(b)
        left = self.of(a, self.p * fmpq(both, _degree(a)))
        right = left and self.of(b, self.p * fmpq(both, _degree(b)))
        if not (left and right):
            return None
        q, r = _order(left), _order(right)
        order = self.ctx.quick(eq(self.p * (q + r), q * r))
        return order and self.same(use("moment_product", left, right, order), combine(eq(t, a * b)))

    def by_parts(self, t: Term) -> Theorem | None:
        """By the monomials of the normal form. Those that have no moment of their own may have one together."""
        same = _form(self.ctx, t)
        parts = random_parts(polynomial(rhs(same)))
        if len(parts) == 1 and monomial_term(parts[0][0]) is t:
            return self.of_monomial(parts[0][0])
        good, content, rest = self.sifted(parts)
        if rest is t or (rest is not None and not self.of(rest)):
            return None
        whole = total([c * u for c, u in good] + ([content * rest] if rest else []))
        return self.same(self.linear(whole), combine(eq(t, whole), same))

    def sifted(self, parts: list[tuple[Monomial, Term]]) -> tuple[list[tuple[Term, Term]], Term, Term | None]:
        """The monomials that have a moment, with their coefficients; and c and q, where the others add up to c·q."""
        good = [(c, monomial_term(m)) for m, c in parts if self.of(monomial_term(m))]
        others = [(c, monomial_term(m)) for m, c in parts if (c, monomial_term(m)) not in good]
        if len(others) <= 1:
            return (good, others[0][0], others[0][1]) if others else (good, ONE, None)
        content, q = primitive(polynomial(total([c * u for c, u in others])))
        return good, num(content), to_term(q)

    def linear(self, t: Term) -> Theorem | None:
        """A sum of constants times variables whose moments have been found."""
        if t.op == "mul":
            return (inner := self.of(t.args[1])) and use("moment_scale", use("bounded_constant", c=t.args[0]), inner)
        if t.op != "add":
            return self.of(t)
        left, right = map(self.linear, t.args)
        return pick(use("moment_binary", left, right, A=function(ONE > 0)), self.goal(t)) if left and right else None

    def remainder(self, theorem: Theorem) -> Theorem | None:
        """From the moment of a variable: that of the part of its normal form that has none otherwise."""
        t = body_of(theorem.statement)
        same = _form(self.ctx, t)
        parts = random_parts(polynomial(rhs(same)))
        if len(parts) == 1 and parts[0][1] is ONE:
            return self.same(theorem, combine(eq(monomial_term(parts[0][0]), t), (-1, same)))
        good, content, rest = self.sifted(parts)
        nonzero = self.ctx.quick(ne(content, 0))
        if rest is None or nonzero is None:
            return None
        others = total([c * u for c, u in good])
        if (subtracted := self.linear(others)) is None:
            return None
        left = pick(use("moment_binary", theorem, subtracted, A=function(ONE > 0)), self.goal(t - others))
        scaled = left and use("moment_scale", use("bounded_constant", c=1 / content), left)
        cancelled = (-rest, use("inverse", nonzero))
        return self.same(scaled, combine(eq(rest, 1 / content * (t - others)), (-1 / content, same), cancelled))

    def of_monomial(self, monomial: Monomial) -> Theorem | None:
        t = monomial_term(monomial)
        small = tuple([atom for atom in monomial if bounded(self.ctx, atom)])
        rest = monomial_term(tuple([atom for atom in monomial if atom not in small]))
        if small and (found := self.product(t, monomial_term(small), rest)):
            return found
        finite: Theorem | None = load("probability.laws:moment")(self.ctx, self.space, t, self.p)
        if finite or self.p.op != "num":
            return finite
        if self.p.value.q != 1:
            return (higher := self.of(t, num(int(self.p.value.ceil())))) and self.lowered(higher)
        if self.p is ONE:
            exists: Theorem | None = load("probability.expectation:exists")(self.ctx, self.space, monomial)
            return exists and use("moment_of_integrable", exists)
        power = _Moment(self.ctx, self.space, ONE).by_parts(t**self.p) if len(monomial) == 1 else None
        if power is None:
            return None
        whole = use("or_left", rules.literal(integer(self.p)), Q=make("forall", function(t >= 0)))
        order = combine(eq(self.p, ONE * self.p))
        return use("moment_of_power", power, combine(self.p > 0), whole, order, f=function(t))


def _order(theorem: Theorem) -> Term:
    return theorem.statement.args[2]


def split_integrable(ctx: Context, space: Term, t: Term) -> tuple[list[tuple[Term, Term]], Term, Term | None]:
    """A normal form by its integrable monomials, with their coefficients; and c and q, where the rest is c·q."""
    return _Moment(ctx, space, ONE).sifted(random_parts(polynomial(t)))
