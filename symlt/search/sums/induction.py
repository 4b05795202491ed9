"""Induction on an integer variable, from the least value that it can have.

The goal 0 ≤ G(n) is proved for every m from there up to n, so that the facts about n stay true. In the step, sums lose
their last term, counts become factorials and recurrences are taken at m. Then a multiple λ·G(m) with λ ≥ 0 is taken
from G(m + 1), so as to cancel a sum, a count, a power or a term of a sequence. Where what is left fails for the first
few m, the induction starts later.
"""

from collections.abc import Iterator
from functools import cached_property, partial

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, collect, monomial_term, operators, tidy, to_term
from symlt.search.connectives import by_either
from symlt.search.context import Context
from symlt.search.factors import joined
from symlt.search.hypotheses import prepared
from symlt.search.logic import close, combine, detach, restate, rhs, use
from symlt.search.normal import normal
from symlt.search.rows import Row
from symlt.search.sums.alignment import cuts
from symlt.search.sums.bounding import Form, coefficient, normal_form
from symlt.search.sums.cases import after_first, failures, least
from symlt.search.sums.differences import cancelled
from symlt.search.sums.indices import instances_at
from symlt.search.sums.ranges import (
    EXTREMES,
    RANGED,
    arguments,
    defining,
    integer_cases,
    occurring,
    offset,
    plainly,
    tidied,
)
from symlt.terms.build import ONE, ZERO, implies, integer
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, make, substitute, subterms, variables

MAX_NESTING = 2
# Where a variable must occur for induction to be of use, the most promising first: operators, and which arguments.
_PLACES = ((RANGED, 2), (("app", "binomial", "factorial"), -1), (("binomial",), 0), (("pow",), 1), (("sin", "cos"), 0))
_UNPLANNED = ("app", "sin", "cos", "abs", "min", "max", "sum", "product")  # where no multiple may cancel anything
_OPAQUE = ("product", "sum", *EXTREMES, "app", "factorial", "binomial")
_HARD = (*_OPAQUE, "pow", "exp")  # what a multiple should cancel, the most urgent first


def candidates(ctx: Context, goal: Term) -> list[Term]:
    """The integer variables to try: first the indices of sequences that have a recurrence."""
    stepped = {v for fact, _ in recurrences_of(ctx, goal) for v in fact.statement.free if v.sort != REAL}
    places = [t.args[1] for t in subterms(goal) if t.op == "app" and t.args[0] in stepped]
    places += [t.args[place] for ops, place in _PLACES for t in subterms(goal) if t.op in ops]
    found = dict.fromkeys(v for place in places for v in variables(place))
    return [v for v in found if v.sort == REAL and v not in ctx.definitions and ctx.quick(integer(v))]


def by_induction(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if ctx.lasting.get("inductions", 0) >= MAX_NESTING or not _recurrent(ctx, goal):
        return None
    if depth < 2 and goal.op != "eq" and "app" in operators(goal) and not any(recurrences_of(ctx, goal)):
        return None  # an inequality that holds of any sequence mostly has a direct proof
    for n in candidates(ctx, goal)[:2]:
        low = least(ctx, n)
        if low is None:
            either = integer_cases(ctx, ZERO, n)
            if either and not ctx.quick(n < 0) and (found := by_either(ctx, either, goal, depth)):
                return found
        elif found := _from(ctx, goal, n, low, depth):
            return ctx.note(found, "induction", n)
    return None


def _recurrent(ctx: Context, goal: Term) -> bool:
    """Whether the goal has a range, or no sequence, or a sequence with a recurrence."""
    sequences = {v for v in goal.free if v.sort != REAL}
    return not sequences or "lam" in operators(goal) or any(recurrences_of(ctx, goal))


def recurrences_of(ctx: Context, goal: Term) -> Iterator[tuple[Theorem, int]]:
    """Universal facts that take a sequence of the goal at several places k + c, each with the largest c."""
    k = ctx.fresh("k", goal, integer=True)
    for fact in ctx.facts:
        if fact.statement.op == "forall" and fact.statement.args[0].sort[0] == REAL:
            terms = [t for t in occurring(("app",), fact.statement.args[0](k)) if t.args[0] in goal.free]
            places = {c for t in terms if (c := offset(t.args[1], k)) is not None}
            if len(places) > 1:
                yield fact, max(places)


def _lead(goal: Term, n: Term, recurrence: Theorem) -> int:
    """The largest c for which the goal takes a sequence of the recurrence at n + c."""
    terms = [t for t in occurring(("app",), goal) if t.args[0] in recurrence.statement.free and t.args[1].sort == REAL]
    return max((c for t in terms if (c := offset(t.args[1], n)) is not None), default=0)


def _from(ctx: Context, goal: Term, n: Term, low: Term, depth: int) -> Theorem | None:
    step = Step(ctx, goal, n, low)
    if "lam" in operators(goal) and step.ctx.samples.refute(step.before):
        return None
    options = [(count, place) for place, plan in enumerate(step.plans) if (count := step.delay(plan)) is not None]
    unplanned = [(0, None)] if not operators(goal).isdisjoint(_UNPLANNED) else []
    attempts = [*sorted(options)[:3], *unplanned]
    for left, (count, place) in zip(range(len(attempts), 0, -1), attempts, strict=True):
        start = tidy(low + count)
        rest = partial(induct, step if not count else None, goal, n, start, place, depth)
        share = (ctx.search.limit - ctx.search.work) * (2 if left > 1 else 3) // 3
        if found := ctx.search.within(share, partial(after_first, ctx, goal, n, low, count, rest, depth)):
            return found
    return None


def induct(
    step: "Step | None", goal: Term, n: Term, start: Term, place: int | None, depth: int, ctx: Context
) -> Theorem | None:
    step = step or Step(ctx, goal, n, start)
    known = plainly(ctx, integer(start), integer(n), start <= n)
    following = known and step.prove(place, depth)
    base = following and step.outer.prove(substitute(goal, {n: start}), depth)
    if not (known and following and base):
        return None
    m, claim = step.m, step.before
    if step.bounded:
        earlier = detach(rules.assume(implies(m <= n, claim)), restate(m <= n, rules.assume(m + 1 <= n)))
        following = rules.discharge(m + 1 <= n, detach(rules.discharge(claim, following), earlier))
        claim, base = implies(m <= n, claim), rules.discharge(start <= n, base)
    always = close(following, [m], [integer(m), start <= m, claim])
    found = use("induction", known[0], base, always, known[1], known[2], A=lam(m, claim))
    return detach(found, combine(n <= n)) if step.bounded else found


Plan = list[tuple[Term, Row]]  # multiples of known comparisons, to be taken from the goal of the step


class Step:
    """From the goal at m to the goal at m + 1."""

    def __init__(self, ctx: Context, goal: Term, n: Term, start: Term) -> None:
        m = self.m = ctx.fresh("m", goal, integer=True)
        self.start, self.before, self.after = start, substitute(goal, {n: m}), substitute(goal, {n: m + 1})
        about = [fact.statement for fact in ctx.facts if n in fact.statement.free]
        self.bounded = any(p.op != "integer" and not _lower_bound(p, n) for p in about)
        self.outer = ctx.knowing()
        self.outer.lasting["inductions"] = ctx.lasting.get("inductions", 0) + 1
        inner = self.outer.assuming(integer(m), start <= m, *([m + 1 <= n] if self.bounded else []))
        self.recurrences = [
            with_tidy_places(found)
            for fact, top in recurrences_of(ctx, goal)
            for found in instances_at(inner, [fact], [tidy(m + 1 + _lead(goal, n, fact) - top)])
        ]
        self.inner = inner.knowing(*self.recurrences, *instances_at(inner, _others(ctx, goal), [m, m + 1]))

    @cached_property
    def ctx(self) -> Context:
        return defining(self.inner, cuts=cuts(self.before), factorials=True)

    @cached_property
    def form(self) -> Form:
        return normal_form(self.ctx, self.after)

    @cached_property
    def plans(self) -> list[Plan]:
        return list(self._plans())

    def _plans(self) -> Iterator[Plan]:
        p: Polynomial = polynomial(self.form.term)
        first: Plan = []
        for fact in self.recurrences:
            row = prepared(self.ctx, fact).normal if fact.statement.op in ("le", "lt") else None
            if row and (factor := next(self._factors(p, row, self.m + 1), None)):
                first.append((factor, row))
                p = polynomial(to_term(p) - factor * to_term(row.p))
        row = prepared(self.ctx, rules.assume(self.before)).normal
        for factor in dict.fromkeys(self._factors(p, row)):
            yield [*first, (factor, row)]

    def _factors(self, p: Polynomial, row: Row, only: Term | None = None) -> Iterator[Term]:
        """Each λ such that p − λ·row lacks one of the hard parts. With `only`, that is a sequence's term there."""

        def hard(atom: Term) -> bool:
            if only is not None:
                return atom.op == "app" and offset(atom.args[1], only) == 0
            return (self.m in atom.free and not operators(atom).isdisjoint(_OPAQUE)) or _power(atom, self.m)

        def rank(monomial: Monomial) -> int:
            return min(_HARD.index(op) for atom in monomial for op in operators(atom) if op in _HARD)

        for t in [t for t in atoms(row.p) if t.op == "product"] if only is None else ():
            if (gained := coefficient(to_term(p), t)) and (had := coefficient(to_term(row.p), t)):
                yield joined(*cancelled(self.ctx, gained, had))
        ours, theirs = collect(p, hard), collect(row.p, hard)
        for monomial in sorted((part for part in ours if part and part in theirs), key=rank):
            yield joined(*cancelled(self.ctx, to_term(ours[monomial]), to_term(theirs[monomial])))
        if only is None:
            for monomial, other in [(a, b) for a in ours for b in theirs if a and b and a not in theirs][:2]:
                above, below = (
                    monomial_term(monomial) * to_term(ours[monomial]),
                    monomial_term(other) * to_term(theirs[other]),
                )
                yield joined(*cancelled(self.ctx, above, below))
            yield ONE

    def remainder(self, plan: Plan) -> Term:
        return sum((-factor * to_term(row.p) for factor, row in plan), self.form.term)

    def delay(self, plan: Plan) -> int | None:
        """How many values the induction should leave out, if it follows the plan."""
        rest = rhs(normal(self.ctx, self.remainder(plan)))
        wanted = [make(self.after.op, ZERO, rest), *(factor >= 0 for factor, row in plan if row.op != "eq")]
        counts = [failures(self.ctx, goal, self.m, self.start) for goal in wanted]
        return None if None in counts else max(count or 0 for count in counts)

    def prove(self, place: int | None, depth: int) -> Theorem | None:
        """By one of the plans, or else with the hypothesis as a fact like any other."""
        if place is None or place >= len(self.plans):
            found = self.ctx.assuming(self.before).prove(self.form.goal, depth - 1)
            return found and self.form.back(found)
        plan, ctx = self.plans[place], self.ctx
        parts: list[Theorem | tuple[Term, Theorem]] = []
        strict = False
        for factor, row in plan:
            if row.op == "eq":
                parts.append((factor, row.theorem))
            elif row.op == "lt" and (positive := ctx.quick(factor > 0)):
                strict = True
                parts.append(use("mul_pos", positive, row.from_zero("lt")))
            elif nonnegative := ctx.prove(factor >= 0, depth):
                parts.append(use("mul_nonneg", nonnegative, row.from_zero("le")))
            else:
                return None
        rest = normal_form(ctx, make("le" if strict else self.after.op, ZERO, self.remainder(plan)))
        found = ctx.prove(rest.goal, depth)
        return found and self.form.back(combine(self.form.goal, rest.back(found), *parts))


def _power(atom: Term, m: Term) -> bool:
    """Whether the atom is a power, or the inverse of one, with m in its exponent."""
    atom = atom.args[1] if atom.op == "div" else atom
    return atom.op in ("pow", "exp") and m in atom.args[-1].free


def _lower_bound(p: Term, n: Term) -> bool:
    return p.op in ("le", "lt") and p.args[1] is n and not p.args[0].free


def _others(ctx: Context, goal: Term) -> list[Theorem]:
    """The universal facts about the goal's sequences that are no recurrences."""
    recurrences = [fact for fact, _ in recurrences_of(ctx, goal)]
    sequences = {v for v in goal.free if v.sort != REAL}
    return [fact for fact in ctx.facts if fact not in recurrences and not sequences.isdisjoint(fact.statement.free)]


def places_in(p: Term) -> list[Term]:
    """The arguments of sequences and the upper ends of ranges."""
    ends = [t.args[2] for t in subterms(p) if t.op in RANGED]
    return [t for t in dict.fromkeys([*arguments(p), *ends]) if t.sort == REAL and not t.loose]


def with_tidy_places(fact: Theorem) -> Theorem:
    """With the arguments of sequences multiplied out, so that an equation can serve as a definition."""
    return tidied(fact, *places_in(fact.statement))
