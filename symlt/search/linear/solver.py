"""The methods for goals about vectors and matrices.

The goal and the facts are put in normal form, each word gets a name, and the rest of the search is asked. If that fails
it is told more, in stages: what follows from the equations, and what holds of inner products.
"""

from functools import lru_cache

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, size
from symlt.search.context import Context, load
from symlt.search.instances import instance
from symlt.search.linear.hints import Hints
from symlt.search.linear.problem import Problem, at_hand, unconditional
from symlt.search.logic import absurd, cases, combine, rewrite, rhs, split, use
from symlt.search.naming import with_names
from symlt.search.rows import COMPARISONS
from symlt.terms.build import FALSE, OMEGA, ONE, TWO
from symlt.terms.linear import COLUMN, ROW
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, lam, make, subterms

OVERLAPS, HINTS_WORK = 16, 4000  # at depth 0
NOTHING, VECTORS, MATRICES = range(3)


@lru_cache(maxsize=4096)
def _subject(p: Term) -> int:
    """Norms and functions of vectors count with matrices, as the methods for sums do little with them."""
    found, random = NOTHING, OMEGA in p.free
    for t in subterms(p):
        of_vector = t.args[1].sort == FUNCTION if t.op == "app" else t.op == "lam" and t.sort[0] == FUNCTION
        if of_vector or t.op in ("inverse", "invertible"):
            return MATRICES
        if t.op == "sum" and t.args[1] is ONE and t.args[0].op == "lam" and not (random and t.loose):
            body = t.args[0].args[0]
            if body.op == "mul" or (body.op == "pow" and body.args[1] is TWO):
                parts = [s for s in subterms(body) if s.op == "app" and s.args[1].op == "bound"]
                if not random and any(s.args[0].op == "app" and s.args[0].args[1].op == "bound" for s in parts):
                    return MATRICES
                found = VECTORS if parts else found
    return MATRICES if found and any(t.op == "sqrt" and t.args[0].op == "sum" for t in subterms(p)) else found


def _concern(ctx: Context, goal: Term) -> int:
    if all(v.integer for v in goal.free):
        return NOTHING
    arrays = {v for v in goal.free if not isinstance(v.sort, str)} or goal.free
    return max(
        _subject(p) for p in (goal, *(f.statement for f in ctx.facts if not arrays.isdisjoint(f.statement.free)))
    )


def _as_written(ctx: Context, goal: Term) -> Theorem | None:
    """Where each sum of the goal is in a fact, as in the last step of a chain, it need not be multiplied out."""
    if stated := next((fact for fact in at_hand(ctx, goal) if fact.statement is goal), None):
        return stated
    plain = [fact for fact in unconditional(ctx) if fact.statement.op in COMPARISONS]
    known = set(subterms(*[fact.statement for fact in plain]))
    is_chain = all(t in known for t in subterms(goal) if t.op == "sum" and not t.loose)
    if not is_chain or "sum" not in operators(goal):
        return None
    return with_names(ctx, goal, plain, 0, "sqrt", "max") or with_names(ctx, goal, plain, 0)


def _by_words(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    earlier: Hints | None = ctx.passing.get(("hints", goal))
    if earlier is None and (found := _as_written(ctx, goal)):
        return found
    problem = earlier.problem if earlier else Problem(ctx, goal, depth)
    rules_before = list(problem.algebra.rules)
    has_products = any(len(rule.word) > 1 and rule.word[-1].columns for rule in rules_before)
    is_definite = any(map(_is_mark, ctx.lasting)) and not has_products  # it is to be inverted by a quadratic form
    is_identity_likely = (goal.op == "eq" and not is_definite) or depth > 1
    overlaps = OVERLAPS * 2**depth if is_identity_likely else 0 if is_definite else OVERLAPS // 2
    if problem.by_completion(overlaps):
        return problem.back(combine(problem.target()))
    hints = earlier if earlier and problem.algebra.rules == rules_before else Hints(problem)
    ctx.passing["hints", goal] = hints
    return ctx.search.within(HINTS_WORK * 3**depth, lambda: _by_hints(ctx, hints, depth))


def _resolved(facts: list[Theorem]) -> list[Theorem]:
    """Where b < a is among the facts, "a ≤ b or q" gives way to q."""
    stated = {fact.statement: fact for fact in facts}

    def resolved(fact: Theorem) -> Theorem:
        left, right = fact.statement.args if fact.statement.op == "or" else (FALSE, FALSE)
        denial = stated.get(left.args[1] < left.args[0]) if left.op == "le" else None
        if denial is None:
            return fact
        return cases(fact, absurd(right, combine(FALSE, denial, rules.assume(left))), rules.assume(right))

    return list(map(resolved, facts))


def _vanishes(ctx: Context, hints: Hints, norm: Term, depth: int) -> Theorem | None:
    """‖v‖² ≤ 0. A definite form says nothing unless v is supposed not to be 0."""
    facts = [*hints.known, *hints.squares]
    if any(fact.statement.op == "or" for fact in facts):
        firm = [fact for fact in _resolved([rules.assume(norm > 0), *facts]) if fact.statement.op != "or"]
        if found := with_names(ctx, FALSE, firm, 0):
            return cases(use("le_or_lt", x=norm, y=0), rules.assume(norm <= 0), absurd(norm <= 0, found))
    return with_names(ctx, norm <= 0, facts, depth)


def _by_hints(ctx: Context, hints: Hints, depth: int) -> Theorem | None:
    if hints.vanishing:
        square, entry = hints.vanishing
        if found := _vanishes(ctx, hints, rhs(square), depth):
            zero = rewrite(entry, use("le_antisymmetric", found, square))
            return (found := with_names(ctx, hints.target, [zero], 0)) and hints.problem.back(found)
    wanted = hints.inner.intersection(subterms(hints.target))
    for more in hints:
        facts = _resolved([*hints.known, *hints.squares, *more])
        is_blind = not wanted.issubset(subterms(*[fact.statement for fact in facts]))  # to one of the inner products
        if found := with_names(ctx, hints.target, facts, -1 if is_blind and depth < 2 else depth):
            return ctx.note(hints.problem.back(found), "inner products", *[fact.statement for fact in more])
    return None


def by_matrices(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    return _by_words(ctx, goal, depth) if _concern(ctx, goal) == MATRICES else None


def by_vectors(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    return _by_words(ctx, goal, depth) if _concern(ctx, goal) == VECTORS else None


def by_gram(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    hints: Hints | None = ctx.passing.get(("hints", goal))
    found = hints and hints.vectors and load("linear.definite:by_squares")(hints)
    return hints.problem.back(found) if hints and found else None


def _is_mark(name: object) -> bool:
    """Whether an entry of `lasting` says that a matrix is being shown to be invertible."""
    return isinstance(name, tuple) and name[0] == "inverting"


def by_injectivity(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A matrix is invertible if it sends no vector to 0 but 0. A fact may also say so at each index."""
    if not goal.free:
        literal: list[Theorem] | None = load("linear.literal:inverted")(ctx, *goal.args)
        return literal[0] if literal else None
    for fact in ctx.facts:
        if fact.statement.op == "forall" and goal in subterms(fact.statement):
            found = instance(ctx, fact, (ONE,) * 10)
            for part in split(found) if found else ():
                if part.statement is goal:
                    return part
    turned = lam(ROW, lam(COLUMN, goal.args[0](COLUMN, ROW)))
    if make("invertible", turned, goal.args[1]) in ctx.known:
        inverse = lam(ROW, lam(COLUMN, make("inverse", turned, goal.args[1], COLUMN, ROW)))
        unique = use("inverse_unique", F=goal.args[0], G=inverse, n=goal.args[1])
        if cancels := ctx.prove(unique.statement.args[0], depth):
            return use("and_left", rules.detach(unique, (cancels,)))
    introduction = rules.fact("invertible_intro", goal.args, ())
    beside = [f for f in ctx.facts if f.statement.op == "invertible" and size(f.statement) >= size(goal) and depth < 2]
    inner = ctx.only([fact for fact in ctx.facts if fact not in beside]) if beside else ctx.knowing()
    inner.lasting |= {name: True for name in (*ctx.lasting, ("inverting", goal)) if _is_mark(name)}
    injective = inner.prove(introduction.statement.args[0], depth)
    return injective and rules.detach(introduction, (injective,))
