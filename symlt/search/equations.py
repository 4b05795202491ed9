"""Solve an equation among the facts for a variable, so that normal forms put the solution in."""

from functools import partial

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, coefficients, is_inverse, operators, real_variables, size, to_term
from symlt.search.context import Context, memo
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import combine, use
from symlt.search.naming import generalised
from symlt.search.rows import Row
from symlt.search.signs import sign_of
from symlt.terms.build import eq, ne
from symlt.terms.term import Term, replace


def _numerator(ctx: Context, row: Row) -> Row:
    """q = 0, from q/d = 0 with d ≠ 0."""
    for atom in atoms(row.p):
        parts = coefficients(row.p, atom)
        if is_inverse(atom) and len(parts) == 2 and not parts[0] and (nonzero := ctx.quick(ne(atom.args[1], 0))):
            q = to_term(parts[1])
            return _numerator(ctx, Row.of(combine(eq(0, q), (atom.args[1], row.theorem), (q, use("inverse", nonzero)))))
    return row


def by_solving(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """From a·x + b = 0 with a ≠ 0: x = −b/a."""
    for row in [_numerator(ctx, h.core) for h in hypotheses(ctx) if h.core.op == "eq"]:
        present, options = atoms(row.p), []
        if any(not operators(atom).isdisjoint(("floor", "ceiling")) for atom in present):
            continue
        for x in present:
            parts = coefficients(row.p, x)
            if x.op == "var" and x in goal.free and len(parts) == 2 and sum(x in atom.free for atom in present) == 1:
                b, a = map(to_term, parts)
                bounded = sum(x in fact.statement.free for fact in ctx.facts if fact.statement.op in ("le", "lt"))
                options.append(((x.integer, size(a), sign_of(ctx, a) is None, bounded, -x.order), x, b, a))
        for _, x, b, a in sorted(options, key=lambda option: option[0]):
            if x not in ctx.definitions and (nonzero := ctx.quick(ne(a, 0))):
                solved = combine(eq(x, -b / a), (-1 / a, row.theorem), (-x, use("inverse", nonzero)))
                inner = memo(ctx.passing, ("solved", x, row.theorem), partial(ctx.knowing, solved))
                return inner.prove(goal, depth) if x in inner.definitions else None
    return None


def by_solving_for_square(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Where a letter is known only by its square, as in 1/σ² = 1/a + 1/b, that square is the unknown."""
    equations = [fact.statement for fact in ctx.facts if fact.statement.op == "eq"]
    for x in real_variables(goal) if any("pow" in operators(p) for p in equations) else ():
        u = ctx.fresh("u", goal)
        named = {x**2: u}
        own = [replace(p, named) for p in equations if x in p.free]
        if own and not x.integer and all(x not in p.free for p in (*own, replace(goal, named))):
            facts = [*ctx.facts, *filter(None, [ctx.quick(x**2 > 0) or ctx.quick(x**2 >= 0)])]
            premises = [(p, fact) for fact in facts if x not in (p := replace(fact.statement, named)).free]
            return generalised(ctx, replace(goal, named), {u: x**2}, premises, depth)
    return None
