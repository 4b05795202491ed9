"""The proof of one step: its facts are put to use, its cases and induction are laid out, and search does the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from symlt.errors import SymltError
from symlt.kernel import rules
from symlt.kernel.meaning import sequent
from symlt.kernel.theorem import KernelError, Theorem
from symlt.kernel.verdict import Proof
from symlt.search import logic
from symlt.search.context import Context, OutOfWorkError, Search
from symlt.search.prover import BRIEF, Attempt, Effort, deepen
from symlt.terms.build import FALSE, conjuncts, implies, integer, negation
from symlt.terms.claim import Claim
from symlt.terms.term import Term, lam, make, substitute


class Plan(NamedTuple):
    facts: Sequence[Theorem]
    cases: Sequence[Term]
    effort: Effort
    induction: Term | None = None
    general: Sequence[Term] = ()  # the induction hypothesis holds for all values of these


class _Prover:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.search = plan, Search(plan.effort.work)
        self.open_goal: Term | None = None

    def applied(self, ctx: Context, fact: Theorem, goal: Term) -> Theorem:
        """The fact without those of its conditions that hold here."""
        left, depth = [], min(self.plan.effort.depth, BRIEF.depth)
        own = [[p.args[0]] for p in conjuncts(goal) if p.op == "implies" and ctx.random]
        while fact.statement.op == "implies" and fact.statement.args[1] is not FALSE:
            condition = fact.statement.args[0]
            self.search.limit = self.search.work + BRIEF.work
            # It fails in this case, or the goal has it as a condition of its own.
            denied = negation(condition) in ctx.known or (
                condition not in ctx.known and conjuncts(condition)[-1:] in own
            )
            found = None if denied else deepen(ctx, condition, 0) or (deepen(ctx, condition, depth) if depth else None)
            left += [] if found else [condition]
            fact = logic.detach(fact, found or rules.assume(condition))
        return logic.close(fact, (), left)

    def prove(self, ctx: Context, goal: Term, facts: Sequence[Theorem], cases: Sequence[Term]) -> Theorem | None:
        self.search.limit = self.search.work + self.plan.effort.work
        if cases:
            yes = self.prove(ctx.assuming(cases[0]), goal, facts, cases[1:])
            no = yes and self.prove(ctx.assuming(negation(cases[0])), goal, facts, cases[1:])
            both = yes and no and logic.cases(logic.use("excluded_middle", P=cases[0]), yes, no)
            return both and ctx.note(both, "cases", cases[0], negation(cases[0]))
        ctx = ctx.knowing()
        for fact in facts:
            ctx.learn(fact := self.applied(ctx, fact, goal))
            ctx.known.update({part.statement: part for part in logic.split(fact) if part.statement not in ctx.known})
        for depth in dict.fromkeys((0, self.plan.effort.depth)):  # routine arithmetic first, which leans on the facts
            self.search.limit = self.search.work + (BRIEF if depth < self.plan.effort.depth else self.plan.effort).work
            if found := deepen(ctx, goal, depth):
                return found
        self.open_goal = next((p for p in conjuncts(goal) if p not in ctx.known), goal)
        return None

    def context(self, hypotheses: Sequence[Term]) -> Context:
        ctx = Context(self.search)
        ctx.learn(*map(rules.assume, hypotheses))
        return ctx

    def by_induction(self, hypotheses: Sequence[Term], conclusion: Term, k: Term) -> Theorem | None:
        """A(a) and A(k) → A(k + 1) give A(k), where A(k) says that the hypotheses about k imply the conclusion."""
        others = [v for v in self.plan.general if v is not k]
        parts = {part.statement: part for p in hypotheses for part in logic.split(rules.assume(p))}
        bound = next((p for p in parts if p.op == "le" and p.args[1] is k and _fixed(p.args[0], [k, *others])), None)
        if bound is None:
            raise SymltError(f"induction needs an assumption such as '{k} >= 0'")
        start, outer = bound.args[0], [p for p in parts if _fixed(p, [k, *others])]
        inner = [p for p in parts if p not in (*outer, bound, integer(k))]
        predicate = conclusion
        for p in reversed(inner):
            predicate = implies(p, predicate)
        for v in reversed(others):
            predicate = make("forall", lam(v, predicate))

        def at(value: Term, known: list[Term], facts: list[Theorem]) -> Theorem | None:
            conditions = [substitute(p, {k: value}) for p in inner]
            moved = [logic.specialize(logic.close(f, [k]), value) for f in self.plan.facts if k in f.statement.free]
            ctx = self.context([*outer, *known, *conditions])
            cases = [substitute(p, {k: value}) for p in self.plan.cases]
            found = self.prove(ctx, substitute(conclusion, {k: value}), [*self.plan.facts, *moved, *facts], cases)
            return found and logic.close(found, others, conditions)

        range_and_hypothesis = [integer(k), bound, predicate]
        whole = deepen(self.context(outer), integer(start), 0)
        base = whole and at(start, [], [])
        step = base and at(k + 1, range_and_hypothesis, [logic.specialize(rules.assume(predicate), *others)])
        if not (whole and base and step):
            return None
        step = logic.close(step, [k], range_and_hypothesis)
        premises = (whole, base, step, parts[integer(k)], parts[bound])
        found = logic.specialize(logic.use("induction", *premises, A=lam(k, predicate), a=start, n=k), *others)
        found = logic.detach(found, *(parts[p] for p in inner))
        return logic.detach(logic.close(found, (), outer), *(parts[p] for p in outer))


def _fixed(t: Term, varying: Sequence[Term]) -> bool:
    return t.free.isdisjoint(varying)


def carry_out(claim: Claim, plan: Plan) -> Attempt:
    prover, (_, hypotheses, conclusion) = _Prover(plan), sequent(claim)
    try:
        if plan.induction is not None:
            theorem = prover.by_induction(hypotheses, conclusion, plan.induction)
        else:
            theorem = prover.prove(prover.context(hypotheses), conclusion, plan.facts, plan.cases)
    except (KernelError, OutOfWorkError):  # a formula is too large to multiply out
        theorem = None
    proof = Proof(claim, theorem) if theorem else None
    return Attempt(proof, None if proof else prover.open_goal, prover.search.notes, prover.search.work)
