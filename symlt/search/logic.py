"""Derived rules of logic and equality: short ways to call the kernel."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from symlt.kernel import rules
from symlt.kernel.facts import base_fact
from symlt.kernel.theorem import KernelError, Theorem
from symlt.terms.build import FALSE, ONE, ZERO, eq, negation
from symlt.terms.term import Operand, Term, replace, term

Weighted = tuple[Operand, Theorem]


@cache
def _places(name: str, count: int) -> list[tuple[str, int, tuple[int, ...] | None]]:
    """For each variable of a fact, the first premise and path at which it can be read off."""
    variables, formula = base_fact(name)
    places: dict[Term, tuple[int, tuple[int, ...]]] = {}

    def visit(t: Term, premise: int, path: tuple[int, ...]) -> None:
        if t.op == "lam" and t.args[0].op == "app" and t.args[0].args[1].op == "bound":
            t = t.args[0].args[0]
        if t.op == "var":
            places.setdefault(t, (premise, path))
        elif t.op not in ("app", "lam"):
            for index, arg in enumerate(t.args):
                visit(arg, premise, (*path, index))

    for premise in range(count):
        visit(formula.args[0], premise, ())
        formula = formula.args[1]
    return [(v.name, places[v][0], places[v][1]) if v in places else (v.name, 0, None) for v in variables]


def use(name: str, /, *premises: Theorem, **given: Operand) -> Theorem:
    """A base fact applied to premises. Variables that the premises do not show are given by name."""
    values = []
    for variable, premise, path in _places(name, len(premises)):
        if variable in given:
            values.append(term(given[variable]))
            continue
        if path is None:
            raise KernelError(f"{name} needs a value for {variable}")
        t = premises[premise].statement
        for index in path:
            if index >= len(t.args):
                raise KernelError(f"premise {premise + 1} does not fit {name}")
            t = t.args[index]
        values.append(t)
    return rules.fact(name, tuple(values), premises)


def detach(implication: Theorem, *premises: Theorem) -> Theorem:
    return rules.detach(implication, premises) if premises else implication


def specialize(theorem: Theorem, *values: Term) -> Theorem:
    for value in values:
        theorem = rules.specialize(theorem, value)
    return theorem


def close(theorem: Theorem, variables: Sequence[Term] = (), hypotheses: Sequence[Term] = ()) -> Theorem:
    """∀ variables. hypotheses → theorem"""
    for p in reversed(hypotheses):
        theorem = rules.discharge(p, theorem)
    for variable in reversed(variables):
        theorem = rules.generalize(variable, theorem)
    return theorem


def at_values(theorem: Theorem, values: Mapping[Term, Term], premises: Iterable[tuple[Term, Theorem]]) -> Theorem:
    """A theorem about some variables, with values put for them.

    Each premise is a hypothesis about the variables that the theorem may have, and a proof of it at the values.
    """
    used = {p: proof for p, proof in premises if p in theorem.hypotheses}
    return detach(specialize(close(theorem, list(values), list(used)), *values.values()), *used.values())


def combine(goal: Term, *parts: Weighted | Theorem) -> Theorem:
    """The `linear` rule. A theorem without a weight has weight 1. With no parts, the goal is true by expansion."""
    weights, theorems = [], []
    for part in parts:
        weight, theorem = (ONE, part) if isinstance(part, Theorem) else (term(part[0]), part[1])
        if weight is not ZERO:
            weights.append(weight)
            theorems.append(theorem)
    return rules.linear(goal, tuple(weights), tuple(theorems))


def restate(goal: Term, theorem: Theorem) -> Theorem:
    """A comparison from one that has the same difference of sides, or a smaller one by a constant."""
    return theorem if theorem.statement is goal else combine(goal, theorem)


def lhs(theorem: Theorem) -> Term:
    return theorem.statement.args[0]


def rhs(theorem: Theorem) -> Term:
    return theorem.statement.args[1]


def reflexive(t: Term) -> Theorem:
    return rules.congruence(t, t, ())


def symmetric(equation: Theorem) -> Theorem:
    return combine(eq(rhs(equation), lhs(equation)), (-1, equation))


def flipped(equation: Theorem) -> Theorem:
    """Symmetry by congruence, which multiplies nothing out."""
    a, b = equation.statement.args
    return transport(eq(b, a), reflexive(a), equation)


def chain(first: Theorem, *rest: Theorem) -> Theorem:
    """From a ~ b, b ~ c, …: a ~ z."""
    links = [link for link in (first, *rest) if lhs(link) is not rhs(link)] or [first]
    if len(links) == 1:
        return links[0]
    signs, a, z = {link.statement.op for link in links}, lhs(links[0]), rhs(links[-1])
    if signs != {"eq"}:
        return combine(a < z if "lt" in signs else a <= z, *links)
    result = links[0]
    for link in links[1:]:
        result = transport(eq(a, rhs(link)), result, link)
    return result


def transport(goal: Term, theorem: Theorem, *equations: Theorem) -> Theorem:
    """`goal`, which is the theorem with some left sides of the equations replaced by their right sides."""
    if goal is theorem.statement:
        return theorem
    return detach(rules.congruence(theorem.statement, goal, equations), theorem)


def rewrite(theorem: Theorem, *equations: Theorem) -> Theorem:
    """Replace every left side of the equations by its right side."""
    return transport(replace(theorem.statement, {lhs(e): rhs(e) for e in equations}), theorem, *equations)


def continued(equation: Theorem, *steps: Theorem) -> Theorem:
    """The equation with its right side rewritten by more equations."""
    after = replace(rhs(equation), {lhs(step): rhs(step) for step in steps})
    return transport(eq(lhs(equation), after), equation, *steps)


def applied(t: Term, equation: Theorem) -> Theorem:
    """t = y, from t′ = y, where the arguments of t and t′ are the same as polynomials."""
    pairs = [eq(a, b) for a, b in zip(lhs(equation).args, t.args, strict=True) if a is not b]
    return transport(eq(t, rhs(equation)), equation, *map(combine, pairs))


def conjoin(*parts: Theorem) -> Theorem:
    """The theorems joined as `build.conjunction` joins their statements."""
    *rest, result = parts or (use("true_intro"),)
    for part in reversed(rest):
        result = use("and_intro", part, result)
    return result


def split(theorem: Theorem) -> list[Theorem]:
    """Each conjunct."""
    if theorem.statement.op != "and":
        return [theorem]
    return split(use("and_left", theorem)) + split(use("and_right", theorem))


def cases(either: Theorem, left: Theorem, right: Theorem) -> Theorem:
    """From p ∨ q, and one statement proved both from p and from q: that statement."""
    p, q = either.statement.args
    if p not in left.hypotheses or q not in right.hypotheses:
        return left if p not in left.hypotheses else right
    return use("or_elim", either, rules.discharge(p, left), rules.discharge(q, right))


def absurd(goal: Term, contradiction: Theorem) -> Theorem:
    return contradiction if goal is FALSE else use("false_elim", contradiction, P=goal)


def by_contradiction(goal: Term, contradiction: Theorem) -> Theorem:
    """From False, proved with the hypothesis `not goal`."""
    return use("by_contradiction", rules.discharge(negation(goal), contradiction))


def choose(existence: Theorem, variable: Term, theorem: Theorem) -> Theorem:
    """From ∃x. p(x), and a theorem proved from p(variable) for a fresh variable: that theorem."""
    body = existence.statement.args[0]
    return use("exists_elim", existence, close(theorem, [variable], [body(variable)]), A=body, P=theorem.statement)
