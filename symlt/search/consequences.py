"""What is read off a fact as soon as it is known: its conjuncts, its negations pushed inward, a definition."""

from collections.abc import Iterator, Mapping

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, subtract, to_term
from symlt.search.logic import close, combine, conjoin, detach, lhs, rewrite, rhs, symmetric, use
from symlt.search.order import atom_facts
from symlt.terms.build import ONE, OUTCOME, TRUE, conjunction, conjuncts, eq, negated
from symlt.terms.term import Term, fresh, make, subterms

_DEFINABLE = ("var", "app")


def consequences(theorem: Theorem) -> Iterator[Theorem]:
    p = theorem.statement
    if p.op == "and":
        yield from consequences(use("and_left", theorem))
        yield from consequences(use("and_right", theorem))
    elif (inner := negated(p)) is not None and (pushed := _pushed(theorem, inner)):
        for part in pushed:
            yield from consequences(part)
    elif p is not TRUE:
        yield theorem
        if p.op == "before":
            yield from _on_reals(theorem)
        if p.op == "eq":
            yield from _bounds_on_rounded(theorem)
        if p.op in ("le", "lt"):
            for weaker in _bounds_on_parts(theorem):
                yield from consequences(weaker)


def _on_reals(order: Theorem) -> list[Theorem]:
    """What before(U, V) says of reals: a < b, False, or nothing."""
    low, high = order.statement.args
    if low.op == "infinity":
        return [detach(use("nothing_after_infinity", U=high), order)]
    if high.op == "minus_infinity":
        return [detach(use("nothing_before_minus_infinity", U=low), order)]
    return [use("lt_of_before", order)] if low.op == high.op == "finite" else []


def neither(denial: Theorem) -> list[Theorem]:
    """From not (p ∨ q): not p, and not q."""
    p, q = denial.statement.args[0].args
    ways = (p, use("or_left", rules.assume(p), Q=q)), (q, use("or_right", rules.assume(q), P=p))
    return [rules.discharge(part, detach(denial, way)) for part, way in ways]


def _pushed(denial: Theorem, p: Term) -> list[Theorem]:
    if p.op == "exists":
        x = fresh("x", p, *denial.hypotheses, sort=p.args[0].sort[0])
        parts = conjuncts(p.args[0](x))
        if len(parts) > 1 and conjunction(parts) is p.args[0](x):  # the last is denied wherever the others hold
            example = use("exists_intro", conjoin(*map(rules.assume, parts)), A=p.args[0], x=x)
            return [close(detach(denial, example), [x], parts)]
    if p.op in ("le", "lt", "and", "implies", "forall", "exists"):
        return [use(f"not_{p.op}", denial)]
    return neither(denial) if p.op == "or" else []


def _bounds_on_parts(theorem: Theorem) -> list[Theorem]:
    """From |x| ≤ c, max(x, y) ≤ c or c ≤ min(x, y): the same of each part."""
    low, high = theorem.statement.args
    op = theorem.statement.op
    if low.op in ("abs", "max"):
        return [combine(make(op, lhs(part), high), theorem, part) for part in atom_facts(low)]
    if high.op == "min":
        return [combine(make(op, low, rhs(part)), theorem, part) for part in atom_facts(high)]
    return []


def _bounds_on_rounded(equation: Theorem) -> Iterator[Theorem]:
    """From n = ⌈x⌉: x ≤ n < x + 1, and likewise for ⌊x⌋."""
    for rounded, other in (equation.statement.args, reversed(equation.statement.args)):
        if rounded.op in ("floor", "ceiling") and other.op == "var":
            oriented = equation if rounded is lhs(equation) else symmetric(equation)
            yield from (rewrite(bound, oriented) for bound in atom_facts(rounded))


def definition(equation: Theorem, earlier: Mapping[Term, Theorem]) -> Theorem | None:
    """The equation solved for a variable or an unknown quantity, so that putting it in always ends."""
    if not operators(equation.statement).isdisjoint(("floor", "ceiling")):
        return None  # the bounds on a rounded term serve better than the term
    gap = difference(equation.statement)
    if any(atom.op == "expect" for atom in atoms(gap)) and OUTCOME not in equation.statement.free:
        return None  # `probability.equations` solves for the expectation
    left, right = equation.statement.args
    for atom in (left, right, *reversed(atoms(gap))):
        if atom.op in _DEFINABLE and (atom,) in gap and atom not in earlier:
            if atom is left and gap[atom,] == -1:
                value = right
            else:
                value = to_term(subtract({(atom,): ONE.value}, {m: c / gap[atom,] for m, c in gap.items()}))
            if not _reaches(value, atom, earlier):
                goal = eq(atom, value)
                return equation if goal is equation.statement else combine(goal, (-1 / gap[atom,], equation))
    return None


def _reaches(t: Term, atom: Term, definitions: Mapping[Term, Theorem]) -> bool:
    seen, waiting = set[Term](), [t]
    while waiting:
        new = [s for s in subterms(waiting.pop()) if s not in seen]
        seen.update(new)
        waiting += [rhs(definitions[s]) for s in new if s in definitions]
    return atom in seen
