"""Facts about a family of vectors v₁, …, vₙ as a whole: sums of bounds, telescoping sums, and ‖Σ vᵢ‖ ≤ Σ ‖vᵢ‖."""

from collections.abc import Iterator

from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms
from symlt.search.linear.gram import Gram
from symlt.search.linear.problem import Problem
from symlt.search.logic import combine, lhs, use
from symlt.terms.build import ONE, eq, integer
from symlt.terms.linear import is_squared_norm, over_range, ranges
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, fresh, lam, replace, subterms


def _norms(p: Term) -> list[Term]:
    """The squared norms of vectors."""
    found = [t for t in subterms(p) if not t.loose and is_squared_norm(t)]
    return [t for t in found if t.args[0].args[0].op == "pow"]


def triangles(problem: Problem, gram: Gram) -> Iterator[Theorem]:
    parts = subterms(problem.goal, *(fact.statement for fact in problem.given))
    for t in _norms(problem.goal) if any(s.op == "sqrt" and s.loose for s in parts) else ():
        (k,) = gram.indices(t.args[2])
        for part in atoms(polynomial(t.args[0](k).args[0])):
            if part.op == "sum" and k not in (part.args[1] + part.args[2]).free:
                i = fresh("i", part)
                members = lam(i, lam(k, part.args[0](i)))
                yield gram.algebra.restated(use("norm_sum", F=members, a=part.args[1], b=part.args[2], n=t.args[2]))


def totals(problem: Problem, gram: Gram) -> Iterator[Theorem]:
    """The sum of each inequality that holds for all members; and of its square, if it bounds a norm."""
    algebra, sizes = problem.algebra, {t.args[2] for t in subterms(problem.goal) if t.op == "sum"}
    for fact in problem.given:
        found = over_range(fact.statement, fresh("i·", fact.statement))
        if found and found[0] in sizes and found[1].op == "le":
            (k,) = gram.indices(found[0])
            each = algebra.at(fact, k)
            a, b = each.statement.args
            yield gram.total(combine(b - a >= 0, each), (k,))
            if a.op == "sqrt" and is_squared_norm(a.args[0]) and (sign := algebra.ctx.quick(a.args[0] >= 0)):
                both = combine(a + b >= 0, each, (2, use("sqrt_nonneg", x=a.args[0])))
                product = use("mul_nonneg", combine(b - a >= 0, each), both)
                yield gram.total(combine(b**2 - a.args[0] >= 0, product, (-1, use("sqrt_square", sign))), (k,))


def telescopes(problem: Problem, gram: Gram) -> Iterator[Theorem]:
    """Σ (G(t + 1) − G(t)) = G(n + 1) − G(1), for a squared norm G(1) of the goal and a recurrence of length n."""
    algebra = problem.algebra
    for size in dict.fromkeys(found[0] for fact in problem.given if len(found := ranges(fact.statement)) == 2):
        for norm in _norms(problem.goal):
            (t,) = gram.indices(size)
            firsts = [s for s in subterms(norm) if s.op == "app" and s.sort == FUNCTION and s.args[1] is ONE]
            g = lam(t, replace(norm, {s: s.args[0](t) for s in firsts}))
            ends = algebra.ctx.prove_all([integer(ONE), integer(size), size + 1 >= ONE], -1) if firsts else None
            if ends:
                step = combine(eq(g(t + 1) - g(t), g(t + 1) - g(t)))
                gram.read([g(size + 1)])
                yield algebra.restated(use("sum_telescope", *ends, algebra.always(step, t), f=lam(t, lhs(step)), g=g))
