"""Customary abuses of notation, under which a step may be sound although it fails as it is read."""

import re

from symlt.drafts.checking.caution import Case
from symlt.drafts.checking.ranges import customary
from symlt.drafts.checking.reading import unknowns
from symlt.drafts.checking.tacit import dependences
from symlt.drafts.context.facts import bounds_call, is_range
from symlt.drafts.context.hedges import speaks_of_constants, varies
from symlt.drafts.formulas.binders import term_length
from symlt.drafts.formulas.expansions import has_remainder
from symlt.drafts.formulas.nodes import calls, lone, show, symbols, walk
from symlt.kernel.meaning import defined
from symlt.terms import build
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms, variables

_ENTRYWISE = re.compile(r"(entry|element|component)-?wise|(each|every) entry|(成分|要素)ごと|逐元素|按元素")


class Abuses:
    def __init__(self, case: Case) -> None:
        self.case, self.link, self.reading, self.oracle = case, case.link, case.reading, case.oracle

    def first(self) -> str:
        if self._may_be_entrywise():
            return "the operation may be meant entry by entry"
        if self._may_iterate():
            return "a power of a map may be its iterate"
        if self._may_change_variables():
            return "a function may keep its name when its variable is changed"
        if constant := self._generic_constant():
            return f"{constant.name} may be a constant that changes from line to line"
        if self.reading.reader.has("may be a sequence", ""):
            return "the limit may be taken along the integers"
        if moving := self._moving():
            return f"{moving.name} may change as the limit is taken"
        if spare := self._unquantified():
            return f"what was said may be meant for every {spare.name}"
        if fixed := next(dependences(self.case.context, self.reading), ""):
            return f"it fails only if {fixed}"
        if name := self._unexplained_condition():
            return f"its condition is on {name}, which may depend on its letters"
        return ""

    def _unexplained_condition(self) -> str:
        """As in "when S ≤ 1, …", where only words tie S to the step."""
        own, context = self.link.prose[self.link.place].statements, self.case.context
        described = frozenset().union(*(fact.names for fact in self.link.facts if fact.kind == "aside"))
        for fact in self.link.facts if self.case.variables else ():
            is_apart = fact.kind == "hypothesis" and context.scope.reach(fact.names).isdisjoint(context.names)
            is_telling = fact.cue == "if" and "0" not in map(show, fact.origin.chain.sides)  # more than a sign
            if is_apart and fact.names and fact.origin in own and (is_telling or fact.names & described):
                return min(fact.names)
        return ""

    def _unquantified(self) -> Term | None:
        """A letter that an inequality about the step's own has besides, unless the text has fixed it."""
        reading, own = self.reading, {*self.case.variables}
        bounds = [p for p in reading.stated if len(unknowns(p)) == 1]
        ranged, usual = unknowns(*bounds), (*customary(reading), *(p for p in bounds if p.free <= own))
        known = {p: f for p, f in (reading.stated | reading.earlier).items() if p.op in ("le", "lt") and own <= p.free}
        for p, fact in known.items() if own and not self.case.is_equation else ():
            if not (fact and fact.chain) or p in (reading.premise, *reading.established):
                continue
            for v in variables(p) if bounds_call(fact.chain) or not is_range(fact.chain) else ():
                is_fixed = v in ranged or v.integer or v in reading.reader.guesses or reading.reader.has("real", v.name)
                is_open = p in reading.stated and not is_fixed
                if v.sort == REAL and v in unknowns(p) - own and (is_open or varies(self.link, fact, v.name)):
                    return v if self.oracle.admits((*usual, reading.goal)) else None
        return None

    def _may_change_variables(self) -> bool:
        """As in L(u), where the text has given L(w) and w = 2u."""
        known = self.reading.reader.scope.definitions
        return any(
            parameter in known and lone(group.inside) and symbols(group.inside) <= known[parameter].uses
            for f, group in calls(self.link.chain.row)
            for parameter in (known[f.text].parameters or () if f.text in known else ())
        )

    def _may_be_entrywise(self) -> bool:
        shapes, row = self.reading.reader.scope.shapes, walk(self.link.chain.row)
        has_array = bool(self.reading.goal.free & self.reading.reader.arrays) or any(n.kind == "table" for n in row)
        is_starred = any(node.sign == "*" for side in self.link.chain.sides for node in side)
        has_array = has_array or not shapes.keys().isdisjoint(self.link.chain.symbols)
        is_product = any(show(node.sup) not in ("", "T", "⊤") for node in row)
        return has_array and (is_starred or (is_product and bool(_ENTRYWISE.search(self.link.words))))

    def _may_iterate(self) -> bool:
        """Whether the step has both f²(x) and f(f(x))."""
        applied = list(calls(self.link.chain.row))
        nested = {f.text for f, group in applied if any(g.text == f.text for g, _ in calls(group.inside))}
        return any(f.sup and f.text in nested for f, _ in applied)

    def _generic_constant(self) -> Term | None:
        """A letter such as C on both sides, which is given no range or is called a constant."""
        shared = frozenset.intersection(*map(unknowns, self.case.sides))
        for v in self.case.variables:
            is_named_so = v in shared and v.sort == REAL and not v.integer and v.name in ("c", "C", "K")
            is_named_so = is_named_so and (not self.case.is_equation or self._stands_apart(v.name))
            if is_named_so and ((v in self.case.uncertain and v.name != "K") or speaks_of_constants(self.link)):
                return v
        return None

    def _stands_apart(self, name: str) -> bool:
        """Whether a letter is written once on each side, as the last term or the first factor."""
        rows = self.link.chain.sides
        is_added = all(show(row[-2:]) == f"+{name}" for row in rows)
        is_factor = name == "C" and all(show(row[:1]) == name and term_length(row) == len(row) for row in rows)
        return (is_added or is_factor) and sum(node.text == name for node in walk(self.link.chain.row)) == 2

    def _moving(self) -> Term | None:
        """A letter that would drop out of a limit if it were fixed, as the d of lim d/n = 1 would."""
        goal = self.reading.goal
        limits = [t for t in subterms(goal) if t.op == "limit" and goal.op in ("eq", "le", "lt")]
        inside = [v for v in self.case.variables if any(v in t.args[0].free for t in limits)]
        alone = [v for v in inside if sum(v in side.free for side in goal.args) == 1]
        is_a_rate = build.ZERO in goal.args and not has_remainder(self.link.chain.row)  # as in h² + 1/(nh) → 0
        return next((v for v in alone if is_a_rate or not self._moves_the_limit(v)), None)

    def _moves_the_limit(self, variable: Term) -> bool:
        claim = self.case.idleness(variable)
        exists = build.conjuncts(defined(claim.goal))
        return self.oracle.refute(Claim(claim.goal, (*claim.assumptions, *exists)), 2) is not None
