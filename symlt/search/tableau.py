"""Comparisons joined by and, or, not and ∃: either values that satisfy them all, or a proof that none do.

Each monomial counts as an unknown of its own, so this decides facts that are piecewise linear, and relaxes the others.
The search keeps values that satisfy the comparisons taken up so far, and takes up only a fact that those values
violate. By Farkas's lemma, comparisons without a solution have a combination that reads 0 < 0.
"""

from collections.abc import Callable, Sequence

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, difference
from symlt.kernel.theorem import Theorem
from symlt.search.consequences import neither
from symlt.search.context import Context
from symlt.search.logic import by_contradiction, cases, choose, combine, detach, split, use
from symlt.search.order import from_opposite, opposite
from symlt.search.rows import COMPARISONS, UNIT_ROW, Row, contradiction, satisfies
from symlt.search.simplex import nonnegative_solution
from symlt.terms.build import FALSE, TRUE, negated, negation
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, num, subterms

Model = dict[Monomial, fmpq]  # a monomial that is missing is 0
_ZERO, _ONE = fmpq(0), fmpq(1)
_AT_ONCE = 6  # violated comparisons that are taken up before the values are chosen again
_PIECES = {  # operator: the facts that give its value, and their names for its arguments
    "ite": (("ite_true", "ite_false"), "Pxy"),
    "abs": (("abs_of_nonneg", "abs_of_nonpos"), "x"),
    "min": (("min_left", "min_right"), "xy"),
    "max": (("max_left", "max_right"), "xy"),
}


def _pieces(*statements: Term) -> list[Theorem]:
    """The value of each case distinction in each of its cases."""
    found = []
    for t in subterms(*statements):
        if t.op in _PIECES and not t.loose:
            facts, names = _PIECES[t.op]
            found += [use(fact, **dict(zip(names, t.args, strict=True))) for fact in facts]
    return found


def _violated(p: Term, model: Model, wanted: bool = True) -> bool:
    """Whether p fails to have the wanted truth value. An ∃ fails until it is opened; what is not understood passes."""
    if p.op in COMPARISONS:
        gap = sum((c * model.get(monomial, _ZERO) if monomial else c for monomial, c in difference(p).items()), _ZERO)
        return satisfies(gap, p.op) != wanted
    if p.op in ("and", "or", "implies"):
        first = _violated(p.args[0], model, wanted != (p.op == "implies"))
        if (p.op == "and") == wanted:
            return first or _violated(p.args[1], model, wanted)
        return first and _violated(p.args[1], model, wanted)
    return p is FALSE or (p.op == "exists" and p.args[0].sort[0] == REAL) if wanted else p is TRUE


def _rewritten(fact: Theorem) -> list[Theorem]:
    """A conjunction, a negation or an implication, as facts with the negations one step further in."""
    p, denied = fact.statement, negated(fact.statement)
    if p.op == "and":
        return split(fact)
    if denied is None:
        a, b = p.args
        yes = use("or_right", detach(fact, rules.assume(a)), P=negation(a))
        return [cases(use("excluded_middle", P=a), yes, use("or_left", rules.assume(negation(a)), Q=b))]
    if denied is TRUE:
        return [detach(fact, use("true_intro"))]
    if denied.op in ("le", "lt"):
        return [from_opposite(opposite(denied), detach(fact, rules.assume(denied)))]
    if denied.op == "or":
        return neither(fact)
    return [use({"eq": "ne_cases", "and": "not_and", "implies": "not_implies"}[denied.op], fact)]


def _values(rows: Sequence[Theorem], spend: Callable[[int], None]) -> Model | None:
    """Scaled by some s ≥ 1, each strict comparison holds with a gap of 1. Each unknown is a difference of two."""
    by_monomial: dict[Monomial, dict[int, fmpq]] = {(): {}}
    for n, row in enumerate(rows):
        for monomial, c in difference(row.statement).items():
            by_monomial.setdefault(monomial, {})[n] = c
    constants = by_monomial.pop(())
    gaps = {n: int(row.statement.op == "lt") - constants.get(n, _ZERO) for n, row in enumerate(rows)}
    slacks = [{n: -_ONE} for n, row in enumerate(rows) if row.statement.op != "eq"]
    signed = [{n: sign * c for n, c in column.items()} for column in by_monomial.values() for sign in (1, -1)]
    found = nonnegative_solution([*signed, *slacks, constants], {n: gap for n, gap in gaps.items() if gap}, spend)
    if found is None:
        return None
    scale = 1 + found.get(len(signed) + len(slacks), _ZERO)
    return {m: (found.get(2 * n, _ZERO) - found.get(2 * n + 1, _ZERO)) / scale for n, m in enumerate(by_monomial)}


def _clash(rows: Sequence[Theorem], spend: Callable[[int], None]) -> Theorem:
    """False, from comparisons without a solution."""
    weights = contradiction([UNIT_ROW, *map(Row.of, rows)], spend)
    assert weights is not None
    return combine(FALSE, *[(w, row.theorem) for w, row in weights if row is not UNIT_ROW])


def _explore(
    rows: list[Theorem], pending: list[Theorem], model: Model, spend: Callable[[int], None]
) -> Model | Theorem:
    while True:
        spend(2 + len(pending) // 2)
        wrong = [fact for fact in pending if _violated(fact.statement, model)]
        if not wrong:
            return model
        if absurdity := next((fact for fact in wrong if fact.statement is FALSE), None):
            return absurdity
        if compound := [fact for fact in wrong if fact.statement.op in ("and", "implies")]:
            pending = [part for fact in pending for part in (_rewritten(fact) if fact in compound else [fact])]
        elif taken := [fact for fact in wrong if fact.statement.op in COMPARISONS][:_AT_ONCE]:
            rows, pending = [*rows, *taken], [fact for fact in pending if fact not in taken]
            better = _values(rows, spend)
            if better is None:
                return _clash(rows, spend)
            model = better
        else:
            several = sum(fact.statement.op == "exists" for fact in wrong) > 1  # then most will not be needed
            fact = min(wrong, key=lambda fact: (fact.statement.op == "exists") == several)
            return _branch(fact, rows, [other for other in pending if other is not fact], model, spend)


def _branch(
    fact: Theorem, rows: list[Theorem], pending: list[Theorem], model: Model, spend: Callable[[int], None]
) -> Model | Theorem:
    """Name what is said to exist, or try both sides of a disjunction."""
    p = fact.statement
    if p.op == "exists":
        in_use = [q for other in (fact, *rows, *pending) for q in (other.statement, *other.hypotheses)]
        x = fresh("c", *in_use)
        body = p.args[0](x)
        found = _explore(rows, [rules.assume(body), *pending, *_pieces(body)], model, spend)
        return choose(fact, x, found) if isinstance(found, Theorem) and body in found.hypotheses else found
    closed = []
    for case in p.args:
        found = _explore(rows, [rules.assume(case), *pending], model, spend)
        if not isinstance(found, Theorem) or case not in found.hypotheses:
            return found
        closed.append(found)
    return cases(fact, *closed)


def satisfy(facts: Sequence[Theorem], spend: Callable[[int], None]) -> Model | Theorem:
    """Values of the monomials that satisfy the facts, or False as a theorem."""
    return _explore([], [*facts, *_pieces(*(fact.statement for fact in facts))], {}, spend)


def by_solving(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """∃ x, y, …. A(x, y, …) with no other variables, at the values that the tableau finds."""
    unknowns: list[Term] = []
    body = goal
    while not goal.free and body.op == "exists" and body.args[0].sort[0] == REAL:
        unknowns.append(fresh("z", *unknowns))
        body = body.args[0](unknowns[-1])
    model = satisfy([rules.assume(body)], ctx.spend) if unknowns else None
    if not isinstance(model, dict) or any(
        len(m) > 1 or (m[0] not in unknowns and m[0].op not in _PIECES) for m in model
    ):
        return None
    values, stages = [num(model.get((x,), _ZERO)) for x in unknowns], [goal]
    for value in values:
        stages.append(stages[-1].args[0](value))
    found = ctx.prove(stages.pop(), depth)
    for stage, value in zip(reversed(stages), reversed(values), strict=True):
        found = found and use("exists_intro", found, A=stage.args[0], x=value)
    return found


def _refuted(ctx: Context, p: Term) -> Theorem | None:
    """False, from p and the facts. An implication whose premise is a part of p gives its conclusion at once."""
    parts = {part.statement: part for part in split(rules.assume(p))}
    rules_of_p = [fact for fact in ctx.facts if fact.statement.op == "implies" and fact.statement.args[0] in parts]
    drawn = [detach(fact, parts[fact.statement.args[0]]) for fact in rules_of_p]
    found = satisfy([*drawn, *parts.values(), *ctx.facts], ctx.spend)
    return found if isinstance(found, Theorem) else None


def by_exhausting(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """not A, where A says that something exists: no values satisfy both A and the facts."""
    found = _refuted(ctx, goal.args[0])
    return found and rules.discharge(goal.args[0], found)


def by_denying(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A comparison with a case distinction on a compound condition: no values violate it."""
    if all(t.op != "ite" or t.args[0].op not in ("and", "or") for t in subterms(goal)):
        return None
    found = _refuted(ctx, negation(goal))
    return found and by_contradiction(goal, found)
