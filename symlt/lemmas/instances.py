"""What a step may use: earlier steps, lemmas and base facts, each a kernel theorem with values put in."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from symlt.errors import SymltError
from symlt.kernel import rules
from symlt.kernel.facts import base_fact
from symlt.kernel.meaning import sequent
from symlt.kernel.theorem import Theorem
from symlt.kernel.verdict import Proof
from symlt.search.logic import close, detach, specialize, split
from symlt.terms import build, linear
from symlt.terms.build import FALSE, OUTCOME
from symlt.terms.sorts import POINT, REAL, Sort
from symlt.terms.term import Term, fresh, lam, substitute, var


class Known(NamedTuple):
    """`theorem` holds for all `variables` that satisfy its hypotheses, which are among `hypotheses`."""

    theorem: Theorem
    variables: tuple[Term, ...]
    hypotheses: tuple[Term, ...]
    needs: Mapping[Term, str]  # assumptions that stand for what is cited, or not proved, with their names
    general: Sequence[Term] = ()

    @classmethod
    def of_proof(cls, proof: Proof, needs: Mapping[Term, str], general: Sequence[Term]) -> "Known":
        wanted = sequent(proof.claim)
        return cls(proof.theorem, wanted.variables, wanted.hypotheses, needs, general)

    @classmethod
    def of_fact(cls, name: str) -> "Known":
        variables, formula = base_fact(name)
        conditions = []
        while formula.op == "implies" and formula.args[1] is not FALSE:
            conditions.append(formula.args[0])
            formula = formula.args[1]
        return cls(rules.fact(name, variables, tuple(map(rules.assume, conditions))), variables, tuple(conditions), {})

    def at(self, values: Mapping[Term, Term], every: Sequence[Term]) -> Theorem:
        """conditions → ∀ every. further conditions → conclusion. The theorem has no hypotheses."""
        used = [p for p in self.hypotheses if p in self.theorem.hypotheses]
        closed = close(self.theorem, self.variables, used)
        conditions = [substitute(p, values) for p in used]
        body = detach(specialize(closed, *(values.get(v, v) for v in self.variables)), *map(rules.assume, conditions))
        if any(OUTCOME in value.free for value in values.values()):  # conditions and conclusion hold at every outcome
            pointwise = [p for p in conditions if OUTCOME in p.free]
            always = {p: build.forall(OUTCOME, p) for p in pointwise}
            there = [specialize(rules.assume(always[p]), OUTCOME) for p in pointwise]
            body = rules.generalize(OUTCOME, detach(close(body, (), pointwise), *there))
            conditions = [always.get(p, p) for p in conditions]
        inner = [p for p in conditions if not p.free.isdisjoint(every)]
        return close(close(body, every, inner), (), [p for p in conditions if p not in inner])


def fitted(value: Term, sort: Sort) -> Term:
    """The value as a term of the sort. A random quantity is a function of the outcome, which it takes last."""
    if value.sort == sort:  # if it is random, the use is at each outcome
        return value
    value = linear.unpacked(value)
    if sort == POINT:
        return build.point(value)
    if OUTCOME in value.free and value.sort == REAL and sort != REAL:
        value = lam(OUTCOME, value)
    elif isinstance(sort, tuple) and value.sort != sort:
        index = fresh(value.name or "i", value)
        value = lam(index, fitted(value(index) if isinstance(value.sort, tuple) else value, sort[1]))
    if value.sort != sort or OUTCOME in value.free:
        raise SymltError(f"{value} is not of the kind that the variable stands for")
    return value


def namesake(variable: Term, meanings: Mapping[str, Term]) -> Term:
    """What has the variable's name in another scope."""
    if variable.name in meanings:
        return fitted(meanings[variable.name], variable.sort)
    return var(variable.name) if variable.sort == REAL else variable


def opened(theorem: Theorem, values: Sequence[Term]) -> Iterator[Theorem]:
    """Each conjunct, with the values put for its first quantified variables."""
    for part in split(theorem):
        p = part.statement
        if values and p.op == "forall" and p.args[0].sort[0] == values[0].sort:
            yield from opened(specialize(part, values[0]), values[1:])
        elif values and p.op == "implies":
            for found in opened(detach(part, rules.assume(p.args[0])), values):
                yield rules.discharge(p.args[0], found)
        else:
            yield part


def quantified(goal: Term, conditions: Sequence[Term], every: Sequence[Term]) -> Term:
    """The formula: for all of `every`, the conditions imply the goal."""

    def surely(p: Term) -> Term:
        return build.forall(OUTCOME, p) if OUTCOME in p.free and (conditions or every) else p

    result = surely(goal)
    for p in reversed(conditions):
        result = build.implies(surely(p), result)
    for variable in reversed(every):
        result = build.forall(variable, result) if variable in result.free else result
    return result
