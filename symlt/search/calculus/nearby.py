"""What holds near a point.

A strict comparison that holds at a point holds near it, by continuity, and so does whatever follows from such
comparisons. Any other neighbourhood is reduced to large t, where the leading term decides a sign.
"""

from collections.abc import Iterable

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import Context, load
from symlt.search.derivatives import conditions_of
from symlt.search.logic import close, combine, conjoin, detach, restate, use
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS
from symlt.terms.build import FALSE, ONE, eq, integer, negated, negation, point
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, make, substitute, subterms


def near(t: Term, p: Term, where: Term) -> Term:
    return make("near", lam(t, p), where)


def eventually(t: Term, theorem: Theorem, where: Term, supports: Iterable[Theorem] = ()) -> Theorem:
    """That a theorem about t holds near a point, given that those of its hypotheses that mention t do."""
    used = {p: s for s in supports if (p := s.statement.args[0](t)) in theorem.hypotheses}
    whole = close(theorem, [t], list(used))
    found = use("near_all", whole, U=where)
    for support in used.values():
        found = use("near_detach", found, support, B=lam(t, found.statement.args[0](t).args[1]))
    return found


class Nearby:
    """A variable `t` close to a point. `ctx` assumes of it what has been shown to hold there."""

    def __init__(self, outer: Context, where: Term, *avoid: Term) -> None:
        self.outer = self.ctx = outer
        self.where, self.t = where, outer.fresh("t", where, *avoid)
        self.supports: list[Theorem] = []
        self.add(*[f for f in outer.facts if f.statement.op == "near" and f.statement.args[1] is where])

    def add(self, *supports: Theorem) -> None:
        new = [s for s in supports if s.statement.args[0](self.t) not in self.ctx.known]
        if new:
            self.supports += new
            self.ctx = self.ctx.assuming(*[s.statement.args[0](self.t) for s in new])

    def leave(self, theorem: Theorem) -> Theorem:
        """From a theorem of `ctx`: that it holds near the point."""
        return eventually(self.t, theorem, self.where, self.supports)


def surroundings(ctx: Context, where: Term, *avoid: Term) -> Nearby:
    """Near a real x, whatever the facts say strictly of x holds of t too."""
    nearby = Nearby(ctx, where, *avoid)
    x = where.args[0]
    nearby.add(use("near_apart", x=x))
    for p in [fact.statement for fact in ctx.facts] if x.op == "var" else ():
        strict = p.op == "lt" or ((denied := negated(p)) is not None and denied.op == "eq")
        if strict and x in p.free and (found := _by_continuity(ctx, lam(x, p), x, -1)):
            nearby.add(found)
    return nearby


def by_neighbourhood(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for near(A, U)."""
    predicate, where = goal.args
    t = ctx.fresh("t", goal)
    p = predicate(t)
    if predicate.op != "lam":
        return None
    if t not in p.free:
        found = ctx.prove(p, depth)
        return found and eventually(t, found, where)
    if found := _by_shape(ctx, t, p, where, depth):
        return found
    if where.op == "finite":
        if found := _by_continuity(ctx, predicate, where.args[0], depth):
            return found
        nearby = surroundings(ctx, where, goal)
        if found := nearby.ctx.prove(predicate(nearby.t), depth):
            return nearby.leave(found)
    elif where.op == "infinity" and not operators(p).isdisjoint(("app", "before", "integral")):
        nearby = Nearby(ctx, where, goal)
        starts = [u.args[0] for u in subterms(p) if u.op == "finite" and not u.loose and t not in u.free]
        nearby.add(*[use("near_beyond", a=start) for start in (ONE, *starts)])
        if found := nearby.ctx.prove(predicate(nearby.t), depth):
            return nearby.leave(found)
    elif found := ctx.quick(p):
        return eventually(t, found, where)
    comparison = (negated(p) or p).op in COMPARISONS or (negated(negated(p) or p) or p).op == "eq"
    return load("calculus.limits:by_leading_term")(ctx, goal, depth) if comparison and where.op != "var" else None


def _from_parts(ctx: Context, t: Term, theorem: Theorem, parts: list[Term], where: Term, depth: int) -> Theorem | None:
    supports = ctx.prove_all([near(t, part, where) for part in parts], depth)
    return None if supports is None else eventually(t, theorem, where, supports)


def _by_shape(ctx: Context, t: Term, p: Term, where: Term, depth: int) -> Theorem | None:
    ways: list[tuple[Theorem, list[Term]]] = []
    if p.op == "and":
        ways = [(conjoin(*map(rules.assume, p.args)), list(p.args))]
    elif p.op == "or":
        left, right = p.args
        ways = [(use("or_left", rules.assume(left), Q=right), [left])]
        ways += [(use("or_right", rules.assume(right), P=left), [right])]
    elif p.op == "implies" and p.args[1] is not FALSE:
        premise, then = p.args
        never = detach(rules.assume(negation(premise)), rules.assume(premise))
        ways = [(rules.discharge(premise, rules.assume(then)), [then])]
        ways += [(rules.discharge(premise, use("false_elim", never, P=then)), [negation(premise)])]
    elif p.op == "has_derivative" and p.args[2] is make("derivative", *p.args[:2]):
        exists = load("calculus.slopes:existence")(*p.args[:2])
        if p not in exists.hypotheses:
            ways = [(exists, conditions_of(exists))]
    elif p.op == "near" and p.args[1] is point(t) and where.op == "finite" and t not in p.args[0].free:
        inner = ctx.prove(make("near", p.args[0], where), depth)
        return inner and use("near_open", inner)
    elif p.op == "forall":
        return _each(ctx, t, p, where, depth)
    return next((found for way, parts in ways if (found := _from_parts(ctx, t, way, parts, where, depth))), None)


def _each(ctx: Context, t: Term, p: Term, where: Term, depth: int) -> Theorem | None:
    """A statement about the integers of a range holds near a point if each case of it does."""
    if p.args[0].sort[0] != REAL:
        return None
    k = ctx.fresh("k", p, t, where, integer=True)
    guards: list[Term] = []
    body = p.args[0](k)
    while body.op == "implies" and len(guards) < 3:
        guards, body = [*guards, body.args[0]], body.args[1]
    if len(guards) < 3 or any(guard.op != "le" or t in guard.free for guard in guards[1:]):
        return None
    low, high = guards[1].args[0], guards[2].args[1]
    if guards != [integer(k), low <= k, k <= high] or k in (low + high).free:
        return None
    found = ctx.assuming(*guards).prove(near(t, body, where), max(depth, 0))
    return found and use("near_each", close(found, [k], guards), Z=lam(k, lam(t, body)), U=where, a=low, b=high)


def _by_continuity(ctx: Context, predicate: Term, x: Term, depth: int) -> Theorem | None:
    """A comparison or its negation holds near x, as it follows from 0 < g(t) for a continuous g with 0 < g(x)."""
    t = ctx.fresh("t", predicate, x)
    p = predicate(t)
    denied, weight = negated(p), ONE  # with which the denied comparison contradicts 0 < g
    if p.op in ("le", "lt"):
        g = gap(p)
    elif denied and denied.op in COMPARISONS:
        g = denied.args[0] - denied.args[1] if denied.op == "eq" else -gap(denied)
    else:
        return None
    there = substitute(g, {t: x})
    if denied and denied.op == "eq" and not ctx.quick(there > 0):
        g, weight, apart = g**2, g, ctx.prove(predicate(x), depth)
        zero = combine(predicate(x).args[0], rules.assume(eq(there, 0)))
        positive = apart and use("square_pos", rules.discharge(eq(there, 0), detach(apart, zero)))
    else:
        positive = ctx.prove(there > 0, depth)
    smooth = positive and load("calculus.slopes:continuous_at")(ctx, g, t, x, depth)
    if not positive or not smooth:
        return None
    given = rules.assume(g > 0)
    then = (
        rules.discharge(denied, combine(FALSE, given, (weight, rules.assume(denied)))) if denied else restate(p, given)
    )
    return eventually(t, then, point(x), [use("near_positive", smooth, positive)])
