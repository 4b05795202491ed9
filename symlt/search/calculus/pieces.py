"""Functions given by cases, and answers that depend on the sign of a constant."""

from collections.abc import Iterator

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import product
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.logic import rhs, use
from symlt.search.normal import normal, normal_polynomial
from symlt.search.rows import COMPARISONS
from symlt.search.solving import roots
from symlt.terms.build import ZERO, negation
from symlt.terms.term import Term, subterms


def conditions(body: Term, x: Term) -> Iterator[Term]:
    """The conditions on x that select a case of an |·|, min, max or distinction, innermost first."""
    for t in sorted(subterms(body), key=lambda t: t.depth):
        if x in t.free and not t.loose:
            if t.op == "ite":
                parts = [p for p in subterms(t.args[0]) if p.op in COMPARISONS and not p.loose]
                yield from (q for p in dict.fromkeys([*parts, t.args[0]]) for q in (p, negation(p)))
            elif t.op in ("abs", "min", "max"):
                a, b = (ZERO, t.args[0]) if t.op == "abs" else t.args
                yield from (a < b, b < a)


def breaks(ctx: Context, body: Term, x: Term) -> Iterator[Term]:
    """Guesses at the points where the case changes."""
    seen = set()
    for condition in conditions(body, x):
        for comparison in subterms(condition):
            if comparison.op in COMPARISONS and x in comparison.free:
                for root in roots(ctx, comparison.args[1] - comparison.args[0], x):
                    plain = rhs(normal(ctx, root))
                    if plain not in seen and x not in plain.free:
                        seen.add(plain)
                        yield plain


def leave_open(ctx: Context, c: Term) -> None:
    """Record that an answer turned on the sign of `c`, so that the goal may be taken by cases."""
    p = normal_polynomial(ctx, c)
    if p and all(len(m) == 1 and m[0].op == "log" for m in p) and len({abs(weight) for weight in p.values()}) == 1:
        c = product(m[0].args[0] for m in p if p[m] > 0) - product(m[0].args[0] for m in p if p[m] < 0)
    if c.free:
        ctx.passing.setdefault("open sign", c)


def by_open_sign(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Take the cases of the sign that was left open."""
    if "open sign" in ctx.passing:  # kept for a deeper attempt, which finds the answer cached
        ctx.passing["open sign", goal] = ctx.passing.pop("open sign")
    c = ctx.passing.get(("open sign", goal))
    if c is None or depth < 0:
        return None
    weak = ctx.quick(c >= 0) or ctx.quick(c <= 0)
    either = use("le_cases", weak) if weak else use("le_or_lt", x=ZERO, y=c)
    return None if any(map(ctx.quick, either.statement.args)) else by_either(ctx, either, goal, depth)
