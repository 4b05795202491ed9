"""Compare sums term by term.

The sums over one range are gathered into 0 ≤ Σ F(k) + R. Either F and R are each non-negative, or R is shared out among
the terms: evenly, or by subtracting a multiple of a fact such as Σ p(k) = 1, which turns R into a sum too.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, operators, tidy, to_term
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import Weighted, chain, combine, lhs, restate, rhs, symmetric, use
from symlt.search.methods.method import COUNTS
from symlt.search.normal import normal
from symlt.search.reduction import from_core, split_signs
from symlt.search.rows import Row
from symlt.search.samples import Samples
from symlt.search.signs import Sign
from symlt.search.sums.bounding import forms, normal_form
from symlt.search.sums.indices import index
from symlt.search.sums.normal import linear
from symlt.search.sums.ranges import RANGED, apply, integer_cases, occurring, offset, over
from symlt.search.sums.rewriting import termwise
from symlt.search.sums.signs import sum_sign
from symlt.search.sums.terms import of_terms
from symlt.terms.build import ONE, ZERO, eq
from symlt.terms.term import Term, make, num


class Gathered(NamedTuple):
    """The polynomial is `whole` + `rest`, and `theorem` says what `whole` is in the polynomial's own sums."""

    whole: Term
    rest: Term
    theorem: Theorem


def same_range(s: Term, t: Term) -> bool:
    return s.args[1:] == t.args[1:]


def sums_in(p: Polynomial) -> list[Term]:
    """One of the polynomial's sums for each range."""
    return list({t.args[1:]: t for t in atoms(p) if t.op == "sum"}.values())


def gather(p: Polynomial, like: Term, k: Term) -> Gathered:
    """Take the sums over the range of `like` into one. In a product, the most complex sum takes in the rest."""
    parts = []
    for t in reversed(atoms(p)):
        if t.op == "sum" and same_range(t, like):
            first, *higher = coefficients(p, t)
            if higher:
                factor = to_term(polynomial(sum((to_term(c) * t**n for n, c in enumerate(higher)), ZERO)))
                p = first
                parts.append((factor, t.args[0](k)))
    _, theorem = linear(like, k, parts)
    return Gathered(lhs(theorem), to_term(p), theorem)


def nonnegative(ctx: Context, t: Term, op: str, depth: int) -> Theorem | None:
    """0 ~ t for a sum t, from the same of each term."""
    at = index(ctx, t)
    body = t.args[0](at.k)
    if "app" not in operators(body) and ctx.quick(t.args[1] <= t.args[2]):
        if any(ctx.samples.refute(make(op, ZERO, t.args[0](end))) for end in t.args[1:]):
            return None
    elif not occurring(RANGED, body):
        _sample_freely(at.ctx)
    each = _without_counts(at.ctx, make(op, ZERO, body), depth) or of_terms(at.ctx, _sides(op, body), at.k, depth)
    if each is None:
        return None
    if op == "eq":
        same = termwise(ctx, t, at, combine(eq(body, ZERO), (-1, each)))
        return same and symmetric(chain(same, apply("sum_zero", t)))
    found = sum_sign(ctx, t, at, Sign(1, restate(make(op, ZERO, body), each)))
    return found if found.statement.op == op else None


def _without_counts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Divide by the factorials and binomial coefficients, where they are a common factor."""
    if operators(goal).isdisjoint(COUNTS):
        return None
    split = split_signs(ctx, goal.args[1], strict=goal.op != "le")
    found = ctx.prove(make(goal.op, ZERO, split.core), depth) if operators(split.core).isdisjoint(COUNTS) else None
    return found and from_core(goal, split, found)


def _sample_freely(ctx: Context) -> None:
    """Equations about whole sums say little of one term, and leave the sampler few points: do without them."""
    kept = [fact for fact in ctx.facts if fact.statement.op != "eq" or not occurring(RANGED, fact.statement)]
    if len(kept) < len(ctx.facts) and "sampled freely" not in ctx.passing:
        ctx.samples, ctx.passing["sampled freely"] = Samples(kept, None, ctx.spend), True


def _sides(op: str, body: Term) -> Term:
    """0 ~ body, as a comparison of the two terms whose difference it is, if it is one."""
    if body.op == "add":
        for a, b in (body.args, reversed(body.args)):
            if a.op == "mul" and a.args[0] is num(-1):
                return make(op, a.args[1], b)
    return make(op, ZERO, body)


def _balanced(ctx: Context, op: str, p: Polynomial, like: Term, depth: int) -> Theorem | None:
    """0 ~ p"""
    k = ctx.fresh("k", to_term(p), like, integer=True)
    whole, rest, theorem = gather(p, like, k)
    goal = make(op, ZERO, to_term(p))
    for each, other in (("lt", "le"), ("le", "lt")) if op == "lt" else ((op, op),):
        if ctx.samples.refute(make(other, ZERO, rest)) or (rest is ZERO and other == "lt"):
            continue
        terms = nonnegative(ctx, whole, each, depth)
        if terms and (left := ctx.prove(make(other, ZERO, rest), depth)):
            return combine(goal, terms, left, theorem)
    count = like.args[2] + 1 - like.args[1]
    if rest is ZERO or any("app" in operators(t) for t in occurring(("sum",), rest)) or not ctx.quick(count > 0):
        return None
    share = rhs(normal(ctx, rest / count))
    body, shared = linear(like, k, [(ONE, whole.args[0](k)), (share, ONE)])
    terms = nonnegative(ctx, over(like, k, body), op, depth)
    back = terms and ctx.quick(eq(share * over(like, k, ONE), rest))
    return combine(goal, terms, shared, back, theorem) if terms and back else None


def _constraints(ctx: Context, like: Term) -> list[tuple[Row, Term]]:
    """The facts that are linear in sums over the range, each with its part outside them."""
    found = []
    for hypothesis in hypotheses(ctx):
        row = hypothesis.normal
        inside = [t for t in atoms(row.p) if t.op == "sum" and same_range(t, like)]
        if inside and all(sum(map(m.count, inside)) <= 1 for m in row.p):
            found.append((row, to_term({m: c for m, c in row.p.items() if not any(t in m for t in inside)})))
    return found[:4]


def _multiples(ctx: Context, p: Polynomial, like: Term) -> Iterator[list[tuple[Term, Row]]]:
    """Multiples of facts, whose subtraction leaves nothing outside the sums."""
    rest = gather(p, like, ctx.fresh("k", to_term(p), integer=True)).rest
    known = _constraints(ctx, like)
    has_weights = rest is not ZERO and any(row.op == "eq" and part is not ZERO for row, part in known)
    if not has_weights:
        yield []
    for row, outside in known:
        if outside is ZERO or rest is ZERO:
            yield from ([(sign, row)] for sign in (ONE, -ONE)[: 1 + (row.op == "eq")])
        else:
            yield [(rhs(normal(ctx, rest / outside)), row)]
    for (first, a), (second, b) in permutations(known, 2):
        if rest is ZERO and a is not ZERO and a is tidy(-b) and first.op == "eq":
            yield [(ONE, first), (ONE, second)]
        if rest is ZERO and a is b and first.op == "eq" and second.op != "eq":
            yield [(-ONE, first), (ONE, second)]
        if rest is ZERO and a is b and first.op == second.op == "eq":
            sizes = dict.fromkeys([ONE, *(num(abs(c)) for c in p.values())])
            yield from ([(size, first), (-size, second)] for size in list(sizes)[:3])
    if rest is not ZERO and len(known) == 2 and all(row.op == "eq" and part is not ZERO for row, part in known):
        yield [(rhs(normal(ctx, rest / part / 2)), row) for row, part in known]
    if has_weights:  # then sharing the rest out evenly is the less likely way
        yield []


def _signs_of(ctx: Context, op: str, multiples: Sequence[tuple[Term, Row]]) -> list[Weighted] | None:
    """That each multiple of a fact is non-negative, or 0."""
    parts: list[Weighted] = []
    for factor, row in multiples:
        if row.op == "eq":
            parts.append((factor, row.theorem))
        elif op != "eq" and (sign := ctx.quick(factor >= 0)):
            parts.append((1, use("mul_nonneg", sign, row.from_zero("le"))))
        else:
            return None
    return parts


def by_terms(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for form in forms(ctx, goal):
        p = polynomial(form.term)
        is_hidden = any(t.op == "expect" and "sum" in operators(t) for t in atoms(p))  # the normal form will show it
        for like in sums_in(p) if not is_hidden or form.goal is normal_form(ctx, goal).goal else ():
            for multiples in _multiples(ctx, p, like):
                parts = _signs_of(ctx, goal.op, multiples)
                q = polynomial(sum((-factor * to_term(row.p) for factor, row in multiples), form.term))
                if parts is not None and (found := _balanced(ctx, goal.op, q, like, depth)):
                    return form.back(combine(form.goal, found, *parts))
    return _by_emptiness(ctx, goal, depth)


def _by_emptiness(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Take apart the case that a range is empty."""
    for t in occurring(("sum", "product"), goal):
        low, high = t.args[1:]
        if offset(high, low) is None and not ctx.quick(make("or", low <= high, high < low)):
            almost = ctx.quick(low <= high + 1)
            either = use("le_cases", almost) if almost else integer_cases(ctx, low, high)
            if either and any(case in ctx.known for case in either.statement.args):
                continue
            return either and by_either(ctx, either, goal, depth)
    return None
