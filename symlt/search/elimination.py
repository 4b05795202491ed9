"""Remove an atom from the goal by a bound on it: 0 ≤ p because 0 ≤ p − w·b, where w ≥ 0 and the bound says b ≥ 0.

The bound is a fact of the context, a tangent line of exp or log, or a Padé bound on log.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, multiply, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, collect, monomial_term, scale, subtract, to_term, total
from symlt.search.context import Context, memo
from symlt.search.descent import by_descent
from symlt.search.hypotheses import bounds, hypotheses
from symlt.search.logarithms import merged_logarithms
from symlt.search.logic import at_values, combine, restate, rhs, use
from symlt.search.normal import normal, normal_polynomial
from symlt.search.order import atom_facts, cancel, times
from symlt.search.reduction import gap
from symlt.search.signs import sign_of
from symlt.search.written import seen_sign
from symlt.terms.build import ZERO, exp, log, sqrt
from symlt.terms.term import Term, make, num, substitute

MAX_TRIES = 4


class Bound(NamedTuple):
    """`theorem` gives a comparison whose sides differ by `slack`."""

    weight: Term
    slack: Term
    theorem: Callable[[], Theorem | None]

    def rest(self, goal: Term) -> Term:
        """What is left of the goal's gap."""
        return gap(goal) - self.weight * self.slack


def log_tangent(ctx: Context, x: Term, weight: Term) -> Iterator[Bound]:
    sign = seen_sign(ctx, weight)
    name = "log_tangent_below" if sign > 0 else "log_tangent"
    slack = log(x) - (1 - 1 / x) if sign > 0 else x - 1 - log(x)
    if sign:
        yield Bound(sign * weight, slack, lambda: (positive := ctx.prove(x > 0, 1)) and use(name, positive))


def _pade(ctx: Context, x: Term, side: int) -> Theorem | None:
    """log(x) is beyond 2·(x − 1)/(x + 1), on either side of 1."""
    u = ctx.fresh("u", x)
    ranges = [u >= 1] if side > 0 else [u > 0, u <= 1]
    given = ctx.prove_all([substitute(p, {u: x}) for p in ranges], 1)
    found = given and by_descent(ctx.only(map(rules.assume, ranges)), side * (log(u) - 2 * (u - 1) / (u + 1)) >= 0, 1)
    return at_values(found, {u: x}, zip(ranges, given, strict=True)) if given and found else None


def _closer_bounds(ctx: Context, p: Polynomial) -> Iterator[Bound]:
    """For the only logarithm of a goal."""
    moving = [
        (weight, logarithms) for weight, logarithms in merged_logarithms(p) if any(a.free for a in atoms(logarithms))
    ]
    for weight, logarithms in moving if len(moving) == 1 else ():
        if max(map(abs, logarithms.values())) == 1 and len(logarithms) <= 2:
            side = seen_sign(ctx, to_term(weight))
            if side and seen_sign(ctx, to_term(logarithms)) == side:
                x = rhs(normal(ctx, exp(to_term(logarithms))))
                slack = side * (log(x) - 2 * (x - 1) / (x + 1))
                yield Bound(side * to_term(weight), slack, partial(_pade, ctx, x, side))


def _exp_tangent(ctx: Context, x: Term, weight: Term) -> Iterator[Bound]:
    if seen_sign(ctx, weight) > 0:
        yield Bound(weight, exp(x) - (1 + x), partial(use, "exp_tangent", x=x))


def _written_tangents(ctx: Context, p: Polynomial) -> Iterator[Bound]:
    has_roots = any(atom.op == "sqrt" and atom.free for atom in atoms(p))
    for atom in reversed(atoms(p)):
        parts = coefficients(p, atom)
        if atom.op in ("exp", "log") and atom.free and len(parts) == 2:
            yield from (_exp_tangent if atom.op == "exp" else log_tangent)(ctx, atom.args[0], to_term(parts[1]))
            if atom.op == "log" and has_roots:  # log x = 2·log √x gives a closer bound, in the goal's own terms
                yield from log_tangent(ctx, sqrt(atom.args[0]), 2 * to_term(parts[1]))


def _merged_tangents(ctx: Context, p: Polynomial) -> Iterator[Bound]:
    for weight, logarithms in merged_logarithms(p):
        if max(map(abs, logarithms.values())) <= 4:
            for sign in (1, -1) if len(logarithms) == 1 and not any(weight) else (1,):
                x = rhs(normal(ctx, exp(to_term(scale(logarithms, sign)))))
                yield from log_tangent(ctx, x, to_term(scale(weight, sign)))
    groups = collect(p, lambda atom: atom.op == "exp")
    for top in groups if len(groups) <= 4 else ():
        for other in groups:
            if other is not top:
                x = total([atom.args[0] for atom in top]) - total([atom.args[0] for atom in other])
                yield from _exp_tangent(ctx, x, to_term(groups[top]) * monomial_term(other))


def _crude_bounds(ctx: Context, p: Polynomial) -> Iterator[Bound]:
    """Among three or more exponential parts, drop a positive one, or shrink it to a negative one that it exceeds."""
    groups = collect(p, lambda atom: atom.op == "exp" and bool(atom.free))
    signs = {group: seen_sign(ctx, to_term(part)) for group, part in groups.items()} if 2 < len(groups) <= 5 else {}
    for top in [group for group, sign in signs.items() if sign > 0]:
        for low in [ZERO, *[monomial_term(group) for group, sign in signs.items() if sign < 0]]:
            slack = monomial_term(top) - low
            if not ctx.samples.refute(slack >= 0):
                yield Bound(to_term(groups[top]), slack, partial(ctx.prove, slack >= 0, 1))


def subtracted(ctx: Context, goal: Term, bound: Bound, depth: int) -> Theorem | None:
    rest = make(goal.op, ZERO, bound.rest(goal))
    known = bound.theorem()
    found = ctx.prove_all([bound.weight >= 0, rest], depth - 1) if known else None
    if not known or not found:
        return None
    whole = combine(goal, found[1], use("mul_nonneg", found[0], restate(bound.slack >= 0, known)))
    return ctx.note(whole, "bound", known.statement)


def _tangents(ctx: Context, goal: Term) -> list[Bound]:
    found: dict[Term, Bound] = {}
    p = normal_polynomial(ctx, gap(goal))
    for bound in (
        *_written_tangents(ctx, polynomial(gap(goal))),
        *_merged_tangents(ctx, p),
        *_crude_bounds(ctx, p),
    ):
        rest = bound.rest(goal)
        if not ctx.samples.refute(rest >= 0):
            found.setdefault(rhs(normal(ctx, rest)), bound)
    return list(found.values())


def by_tangents(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    tries = 0
    for bound in memo(ctx.passing, ("tangents", goal), lambda: _tangents(ctx, goal)):
        rest = bound.rest(goal) >= 0
        if tries < MAX_TRIES and not ctx.samples.refute(rest):
            if found := subtracted(ctx, goal, bound, depth):
                return found
            tries += not ctx.samples.refute(rest)  # the attempt may have added a sample
    return None


def by_pade(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for bound in _closer_bounds(ctx, polynomial(gap(goal))):
        if not ctx.samples.refute(bound.rest(goal) >= 0):
            return subtracted(ctx, goal, bound, depth)
    return None


def by_facts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """With p = a·x + … and a fact q = h·x + … ≥ 0, where a and h have one sign: |h|·p − |a|·q has no x."""
    p = polynomial(gap(goal))
    tried: set[Term] = set()
    for atom in reversed(atoms(p)):
        ours = coefficients(p, atom)
        for row in [h.core for h in hypotheses(ctx) if h.core.op != "eq"] if len(ours) == 2 and atom.free else ():
            theirs = coefficients(row.p, atom)
            h = sign_of(ctx, to_term(theirs[1])) if len(theirs) == 2 else None
            if not h or not h.strict or seen_sign(ctx, to_term(ours[1])) != h.sign:
                continue
            multiplier, weight = scale(theirs[1], h.sign), scale(ours[1], h.sign)
            rest = to_term(subtract(multiply(multiplier, p), multiply(weight, row.p)))
            strict_fact = goal.op == row.op == "lt" and ctx.quick(to_term(weight) > 0)
            subgoal = make("le" if strict_fact else goal.op, ZERO, rest)
            if rest in tried or len(tried) >= MAX_TRIES or ctx.samples.refute(subgoal):
                continue
            tried.add(rest)
            if found := ctx.prove_all([to_term(weight) >= 0, subgoal], depth - 1):
                taken = times(strict_fact or found[0], row.from_zero("lt" if strict_fact else "le"))
                whole = combine(make(goal.op, ZERO, rhs(h.theorem) * gap(goal)), found[1], taken)
                return ctx.note(restate(goal, cancel(h.theorem, whole)), "bound", row.theorem.statement)
    return None


def by_endpoints(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A goal that is linear in x holds between two bounds on x if it holds at both."""
    p = polynomial(gap(goal))
    for x in atoms(p):
        parts = coefficients(p, x)
        if x.op != "var" or len(parts) != 2 or sum(x in atom.free for atom in atoms(p)) > 1:
            continue
        d, c = map(to_term, parts)
        ends = [(side, end) for side, end in bounds(ctx, x) if not ctx.samples.refute(make(goal.op, ZERO, c * end + d))]
        low, high = (next((end for side, end in ends if side == wanted), None) for wanted in (1, -1))
        if low and high:
            at_ends = [make(goal.op, ZERO, c * end + d) for end in (low, high)]
            placed = ctx.prove_all([low <= x, x <= high], 0)
            found = placed and ctx.prove_all(at_ends, depth - bool(low.free or high.free))
            if not placed or not found:
                return None
            return ctx.note(restate(goal, use(f"{goal.op}_between", *placed, *found)), "endpoints", x)
    return None


def by_worst_phase(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A goal that is linear in a sine or cosine, with a variable that it has nowhere else, must hold at −1 and 1."""
    p = polynomial(gap(goal))
    for wave in [atom for atom in atoms(p) if atom.op in ("sin", "cos")]:
        parts = [to_term(part) for part in coefficients(p, wave)]
        if len(parts) != 2 or wave.free <= parts[0].free | parts[1].free:
            continue
        at_ends = [make(goal.op, ZERO, parts[1] * end + parts[0]) for end in (num(-1), num(1))]
        if not any(map(ctx.samples.refute, at_ends)) and (found := ctx.prove_all(at_ends, depth)):
            return restate(goal, use(f"{goal.op}_between", *atom_facts(wave), *found))
    return None
