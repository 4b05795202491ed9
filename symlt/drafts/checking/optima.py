"""The meaning of "F is least at x = a": a lies in the range of x, and no x there does better.

Where F is said to be flat or zero, only its derivative or its value at a counts.
"""

from collections.abc import Iterable
from typing import NamedTuple

from symlt.drafts.context.facts import Objective
from symlt.drafts.formulas import arrays
from symlt.drafts.formulas.nodes import Unread
from symlt.drafts.formulas.reader import Reader
from symlt.drafts.formulas.sizes import fitted
from symlt.drafts.formulas.statements import Chain
from symlt.terms import linear
from symlt.terms.build import ZERO, conjunction, eq
from symlt.terms.term import Term, lam, make, substitute, subterms


class Optimum(NamedTuple):
    variable: Term
    value: Term
    bound: Term

    @staticmethod
    def read(reader: Reader, objective: Objective, step: Chain) -> "Optimum":
        """A letter that is divided by, or is under a root or a logarithm, is positive."""
        formula = reader.number(objective.formula)
        if linear.is_vector(x := reader.value(objective.letter)):
            return Optimum._of_vector(reader, objective, step, x, formula)
        value = reader.number(step.sides[1])
        if x.op != "var" or x.integer or x in value.free or x not in formula.free or step.signs[0].text != "=":
            raise Unread("it is not clear what is varied", objective.letter)
        best = substitute(formula, {x: value})
        if objective.aim == "flat":
            return Optimum(x, value, eq(make("derivative", lam(x, formula), value), 0))
        if objective.aim == "zero":
            return Optimum(x, value, eq(*best.args))
        inner = [t.args[-1] for t in subterms(formula) if t.op in ("div", "log", "sqrt") and x in t.args[-1].free]
        if any(all(part.op not in ("add", "sub", "exp", "cos") for part in subterms(t)) for t in inner):
            reader.implied[x > 0] = None
        return Optimum(x, value, best <= formula if objective.aim == "min" else formula <= best)

    @staticmethod
    def _of_vector(reader: Reader, objective: Objective, step: Chain, x: Term, formula: Term) -> "Optimum":
        arrays.match(reader, step.sides[1])
        name = fitted(reader, objective.letter, linear.unknown, x)
        best = reader.value(step.sides[1])
        fitted(reader, step.sides[1], linear.equal, x, best)
        if name in best.free or name not in formula.free or objective.aim == "zero" or step.signs[0].text != "=":
            raise Unread("it is not clear what is varied", objective.letter)
        there = {name: linear.as_function(best)}
        if objective.aim == "flat":
            return Optimum(name, there[name], substitute(linear.equal(linear.gradient(formula, x), ZERO), there))
        value = substitute(formula, there)
        return Optimum(name, there[name], value <= formula if objective.aim == "min" else formula <= value)

    def within(self, hypotheses: Iterable[Term]) -> Term:
        ranges = [substitute(p, {self.variable: self.value}) for p in hypotheses if self.variable in p.free]
        return self.bound if self.bound.op != "le" else conjunction([self.bound, *ranges])
