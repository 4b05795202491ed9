"""A comparison and the facts around it in the normal form of `rewriting`, to be taken as a question about numbers."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from symlt.kernel.polynomial import difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import Context, memo
from symlt.search.instances import instance
from symlt.search.linear.completion import Completion
from symlt.search.linear.gram import size_of
from symlt.search.linear.words import guards
from symlt.search.logic import combine, conjoin, detach, lhs, rhs, split, transport, use
from symlt.search.rows import COMPARISONS
from symlt.search.sums.ranges import arguments, stated_comparisons
from symlt.terms.build import ONE, ZERO, eq, negated, negation
from symlt.terms.linear import COLUMN, over_range, ranges
from symlt.terms.sorts import FUNCTION, REAL, Sort
from symlt.terms.term import Term, make, subterms, variables

MAX_INSTANCES = 16


def _outer_indices(ctx: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """The variables that the facts put in the range of a sum or of an equation between arrays."""
    statements = [fact.statement for fact in ctx.facts]
    sizes = {t.args[2] for t in subterms(goal, *statements) if t.op == "sum"}
    sizes |= {t.args[1] for t in subterms(goal, *statements) if t.op in ("inverse", "invertible")}
    sizes |= {size for p in statements for size in ranges(p)}
    for p in statements:
        is_bound = p.op == "le" and p.args[0].op == "var" and p.args[0] not in sizes and p.args[1] in sizes
        if is_bound and all(guard in ctx.known for guard in guards(*p.args)):
            yield p.args[0], p.args[1]


def _of_numbers(ctx: Context) -> Context:
    """Without the facts about arrays, which a question about an index would put in normal form in vain."""
    numbers = (fact for fact in ctx.facts if operators(fact.statement).isdisjoint(("lam", "app")))
    return memo(ctx.passing, "of numbers", lambda: ctx.only(numbers))


def _is_beyond(p: Term, present: set[Term]) -> bool:
    """Whether `p` is a step of a recurrence that leads to a vector of which nothing is asked."""
    found = over_range(p, COLUMN)
    value = found[1].args[0] if found and found[1].op == "eq" else ONE
    member = value.args[0] if value.op == "app" else ONE
    labels = [polynomial(t.args[1]) for t in present if t.op == "app" and t.args[:1] == member.args[:1] and not t.loose]
    return member.op == "app" and member.args[1].sort == REAL and polynomial(member.args[1]) not in labels


def _instances(ctx: Context, facts: Sequence[Theorem], goal: Term) -> Iterator[Theorem]:
    """Universal facts at the vectors and the labels that the goal has as arguments."""
    plain = [goal, *stated_comparisons(ctx)]
    labels = [t.args[1] for t in subterms(*plain) if t.op == "app" and t.sort != REAL and t.args[1].sort == REAL]
    labels = [t for t in labels if not t.loose]
    values = {FUNCTION: [t for t in arguments(*plain) if t.sort == FUNCTION], REAL: [*variables(*labels), *labels]}
    values[REAL] += [ONE] * all(v.sort == REAL for v in goal.free)
    present = set(subterms(*plain, *(fact.statement for fact in ctx.facts if ranges(fact.statement))))
    for fact in facts:
        p = fact.statement
        sorts: list[Sort] = []
        while p.op == "forall" and (not sorts or p.args[0].sort[0] == FUNCTION):
            sorts.append(p.args[0].sort[0])
            p = p.args[0].args[0]
        if sorts and not size_of(fact.statement) and not operators(fact.statement).isdisjoint(("sum", "forall")):
            for chosen in islice(product(*[dict.fromkeys(values.get(sort, ())) for sort in sorts]), MAX_INSTANCES):
                ctx.spend(10)
                if found := instance(_of_numbers(ctx) if sorts[0] == REAL else ctx, fact, chosen):
                    yield from (part for part in split(found) if not _is_beyond(part.statement, present))


def unconditional(ctx: Context) -> list[Theorem]:
    """The facts, and what the conditional ones give where their conditions are known or plain."""
    found = {fact.statement: fact for fact in ctx.facts}

    def met(p: Term) -> Theorem | None:
        if p.op == "and" and p not in found:
            right = met(p.args[1])
            left = right and met(p.args[0])
            return conjoin(left, right) if left and right else None
        is_sign = p.op == "le" and p.args[0] is ZERO and p.args[1].op in ("sqrt", "sum")
        is_plain = is_sign or all(v.integer for v in p.free)
        return found.get(p) or ctx.known.get(p) or (_of_numbers(ctx).quick(p) if is_plain else None)

    count = 0
    while count < len(found):
        count = len(found)
        for p, fact in list(found.items()):
            while p.op == "implies" and negated(p) is None and (given := met(p.args[0])):
                fact = detach(fact, given)
                p = fact.statement
            found |= {part.statement: part for part in split(fact) if part.statement not in found}
    return list(found.values())


def at_hand(ctx: Context, goal: Term) -> list[Theorem]:
    """The facts, with the consequences and instances that may bear on the goal."""

    def gathered() -> list[Theorem]:
        facts = unconditional(ctx)
        return [*facts, *_instances(ctx, facts, goal)]

    return memo(ctx.passing, ("at hand", goal), gathered)


def _inverses(ctx: Context, statements: Sequence[Term], depth: int) -> Iterator[Theorem]:
    found = [t.args[:2] for t in subterms(*statements) if t.op in ("inverse", "invertible")]
    for entries, size in dict.fromkeys(found):
        goal = make("invertible", entries, size)
        if not goal.loose and ("inverting", goal) not in ctx.lasting and (given := ctx.prove(goal, depth)):
            yield from (use("inverse_left", given), use("inverse_right", given))


class Problem:
    def __init__(self, ctx: Context, goal: Term, depth: int) -> None:
        self.ctx, self.goal = ctx, goal
        self.given = at_hand(ctx, goal)
        equations = [fact for fact in self.given if ranges(fact.statement)]
        equations += _inverses(ctx, [goal, *(fact.statement for fact in self.given)], depth)
        self.algebra = Completion(ctx, _outer_indices(ctx, goal), equations)
        self.plain = [fact for fact in self.given if (negated(fact.statement) or fact.statement).op in COMPARISONS]

    def target(self) -> Term:
        return make(self.goal.op, *[rhs(self.algebra.normal(side)) for side in self.goal.args])

    def back(self, theorem: Theorem) -> Theorem:
        left, right = map(self.algebra.normal, self.goal.args)
        return combine(self.goal, theorem, left, (-1, right))

    def facts(self) -> list[Theorem]:
        """The comparisons and the denied equations in normal form, without those that say nothing."""
        found = []
        for fact in self.plain:
            if fact.statement.op in COMPARISONS:
                found.append(self.algebra.restated(fact))
            elif (denied := lhs(fact)).op == "eq":
                left, right = map(self.algebra.normal, denied.args)
                found.append(transport(negation(eq(rhs(left), rhs(right))), fact, left, right))
        return [fact for fact in found if fact.statement.op in ("implies", "lt") or difference(fact.statement)]

    def is_identity(self) -> bool:
        return self.goal.op != "lt" and not difference(self.target())

    def by_completion(self, overlaps: int) -> bool:
        for _ in range(overlaps):
            if self.is_identity() or not self.algebra.complete():
                break
        return self.is_identity()
