"""Each rule accepts a correct use, and each of its checks refuses a corrupted one."""

import pytest

from symlt.errors import SymltError
from symlt.kernel import facts, polynomial, rules
from symlt.kernel.meaning import counterexample
from symlt.kernel.theorem import KernelError, Theorem
from symlt.kernel.verdict import Proof, Refutation
from symlt.terms.build import FALSE
from symlt.terms.claim import Claim
from symlt.terms.parser import parse as p
from symlt.terms.term import num

x, y = p("x"), p("y")
LOOSE = p("ForAll(t, t <= 1)").args[0].args[0]


def given(*texts):
    return tuple(rules.assume(p(text)) for text in texts)


def linear(goal, *weighted):
    return rules.linear(p(goal), tuple(map(p, weighted[::2])), given(*weighted[1::2]))


def enclose(goal, *bounds, precision=64):
    return rules.enclose(p(goal), given(*bounds), precision)


def congruence(left, right, *equations):
    return rules.congruence(p(left), p(right), given(*equations))


ACCEPTED = [
    (lambda: rules.discharge(p("x < 1"), *given("x < 1")), [], "x < 1 -> x < 1"),
    (lambda: rules.discharge(p("y < 1"), *given("x < 1")), ["x < 1"], "y < 1 -> x < 1"),
    (lambda: rules.detach(*given("x < 1 -> y < 1"), given("x < 1")), ["x < 1 -> y < 1", "x < 1"], "y < 1"),
    (lambda: rules.generalize(x, linear("x <= x", "0", "y == 1")), ["y == 1"], "ForAll(t, t <= t)"),
    (
        lambda: rules.specialize(*given("ForAll(t, Exists(y, t < y))"), y),
        ["ForAll(t, Exists(y, t < y))"],
        "Exists(z, y < z)",
    ),
    (lambda: rules.fact("mul_pos", (y, x), given("0 < y")), ["0 < y"], "0 < x -> 0 < y*x"),
    (lambda: congruence("exp(x) + x", "exp(y) + x", "x == y"), ["x == y"], "exp(x) + x == exp(y) + x"),
    (lambda: congruence("x < 1", "y < 1", "x == y"), ["x == y"], "x < 1 -> y < 1"),
    (lambda: linear("x < 2", "1/2", "2*x <= 3"), ["2*x <= 3"], "x < 2"),
    (lambda: linear("x*x == x*y", "x", "x == y"), ["x == y"], "x*x == x*y"),
    (lambda: linear("False", "1", "x < 0", "1", "0 <= x"), ["x < 0", "0 <= x"], "False"),
    (lambda: linear("exp(-1)*exp(-2) == exp(-2)*exp(-1)"), [], "exp(-1)*exp(-2) == exp(-2)*exp(-1)"),
    (lambda: enclose("exp(x) < 3", "0 <= x", "x <= 1"), ["0 <= x", "x <= 1"], "exp(x) < 3"),
    (lambda: rules.literal(p("binomial(5, 7) == 0")), [], "binomial(5, 7) == 0"),
]

REFUSED = {
    "constructor": Theorem,
    "assume a number": lambda: rules.assume(x),
    "assume an open term": lambda: rules.assume(LOOSE),
    "discharge a number": lambda: rules.discharge(x, *given("x < 1")),
    "discharge an open term": lambda: rules.discharge(LOOSE, *given("x < 1")),
    "detach the wrong premise": lambda: rules.detach(*given("x < 1 -> y < 1"), given("y < 1")),
    "detach from a conjunction": lambda: rules.detach(*given("x < 1 and y < 1"), given("x < 1")),
    "detach an iterator": lambda: rules.detach(*given("x < 1 -> y < 1"), iter(given("x < 1"))),
    "generalize an assumed variable": lambda: rules.generalize(x, *given("x < 1")),
    "generalize a compound": lambda: rules.generalize(x + 1, linear("x + 1 <= x + 1")),
    "specialize an existential": lambda: rules.specialize(*given("Exists(t, t < 0)"), x),
    "specialize to an open term": lambda: rules.specialize(*given("ForAll(t, 0 < 1)"), LOOSE.args[0]),
    "specialize to another sort": lambda: rules.specialize(*given("ForAll(t, t < 1)"), FALSE),
    "unknown fact": lambda: rules.fact("riemann", (), ()),
    "fact without values": lambda: rules.fact("mul_pos", (x,), ()),
    "fact at another sort": lambda: rules.fact("exp_pos", (FALSE,), ()),
    "fact at an open term": lambda: rules.fact("d_const", (LOOSE.args[0], x), ()),
    "fact with the wrong premise": lambda: rules.fact("mul_pos", (x, y), given("0 <= x")),
    "fact with a premise too many": lambda: rules.fact("exp_pos", (x,), given("0 < x")),
    "congruence by an inequality": lambda: congruence("x", "y", "x <= y"),
    "congruence without the equation": lambda: congruence("exp(x)", "exp(y)"),
    "congruence of two operators": lambda: congruence("exp(x)", "log(y)", "x == y"),
    "congruence of two numbers": lambda: congruence("1", "2"),
    "congruence at a bound variable": lambda: congruence("Sum(x, (x, 1, 2))", "Sum(y, (x, 1, 2))", "x == y"),
    "linear without a weight": lambda: rules.linear(p("x <= x"), (), given("x <= 1")),
    "linear for a conjunction": lambda: linear("x <= x and x <= x"),
    "linear with a negative weight": lambda: linear("1 <= x", "-1", "x <= 1"),
    "linear with weight zero": lambda: linear("0 < 0", "0", "x < 1"),
    "linear with a variable weight": lambda: linear("0 <= y*x", "y", "0 <= x"),
    "linear with a relation as weight": lambda: linear("0 == 0", "x < 1", "x == x"),
    "linear equation from an inequality": lambda: linear("x == 1", "1", "x <= 1"),
    "linear from a negation": lambda: linear("x <= 1", "1", "x != 1"),
    "linear with a remainder": lambda: linear("0 <= x**2"),
    "linear with a negative constant": lambda: linear("x <= 0", "1", "x <= 1"),
    "linear equation with a constant": lambda: linear("0 == 1"),
    "linear strict from weak": lambda: linear("x < 1", "1", "x <= 1"),
    "linear false from weak": lambda: linear("False", "1", "x <= 0", "1", "0 <= x"),
    "linear cancels a quotient": lambda: linear("x/x == 1"),
    "linear divides by zero": lambda: linear("(x - x)/(x - x) == 1"),
    "linear multiplies out a root": lambda: linear("(x**2)**(1/2) == x"),
    "enclose an equation": lambda: enclose("1 == 2"),
    "enclose something false": lambda: enclose("pi < 3.14"),
    "enclose a tie": lambda: enclose("sqrt(4) < 2"),
    "enclose too coarsely": lambda: enclose("pi < 3.14159266", precision=10),
    "enclose too finely": lambda: enclose("pi < 4", precision=10**6),
    "enclose an unbounded variable": lambda: enclose("sin(x) < 2"),
    "enclose with one bound": lambda: enclose("x < 2", "x <= 1"),
    "enclose with bounds on two terms": lambda: enclose("x < 2", "0 <= x", "y <= 1"),
    "enclose with a variable bound": lambda: enclose("x < 2", "0 <= x", "x <= y"),
    "enclose with a negation as bound": lambda: enclose("x < 2", "0 <= x", "x != 1"),
    "enclose across a pole": lambda: enclose("1/x < 2", "-1 <= x", "x <= 1"),
    "literal fraction": lambda: rules.literal(p("integer(1/2)")),
    "literal variable": lambda: rules.literal(p("integer(x)")),
    "literal wrong count": lambda: rules.literal(p("factorial(4) == 25")),
    "literal variable count": lambda: rules.literal(p("binomial(2, 3) == x")),
    "literal negative": lambda: rules.literal(p("factorial(-1) == 1")),
    "literal huge": lambda: rules.literal(p("factorial(1000000000) == 1")),
    "literal of a variable": lambda: rules.literal(p("factorial(x) == 1")),
    "literal inequality": lambda: rules.literal(p("factorial(3) < 6")),
    "literal other function": lambda: rules.literal(p("exp(0) == 1")),
    "proof of something else": lambda: Proof(Claim(p("x < x")), linear("x <= x")),
    "proof that assumes more": lambda: Proof(Claim(p("x < 1")), *given("x < 1")),
    "proof without definedness": lambda: Proof(Claim(p("1/x == 1/x")), linear("1/x == 1/x")),
}


@pytest.mark.parametrize(("step", "hypotheses", "statement"), ACCEPTED)
def test_accepted(step, hypotheses, statement):
    theorem = step()
    assert (theorem.hypotheses, theorem.statement) == (set(map(p, hypotheses)), p(statement))


@pytest.mark.parametrize("name", REFUSED)
def test_refused(name):
    with pytest.raises((KernelError, SymltError)) as refusal:
        REFUSED[name]()
    assert all(entry.name != "parse" for entry in refusal.traceback)


def test_a_fact_is_taken_apart_only_at_an_implication():
    with pytest.raises(KernelError, match="fewer premises"):
        rules.fact("le_or_lt", (x, y), given("x <= y"))  # else x <= y would give y < x


def test_linear_proves_only_comparisons():
    with pytest.raises(KernelError, match="not a comparison"):
        linear("1 < 0 and 2 < 0")


@pytest.mark.parametrize(
    "large", ["(x + y + 1)**40*(z + w + 1)**40", "(a + b + c + d + x + y)**30", "(x + 7e3000)**64", "((x**64)**64)**2"]
)
def test_a_product_too_large_to_multiply_out_is_refused(large):
    with pytest.raises(KernelError, match="too large"):
        polynomial.polynomial(p(large))


def test_two_facts_cannot_share_a_name(tmp_path, monkeypatch):
    (tmp_path / "twice.facts").write_text("same: True\nsame: False\n")
    monkeypatch.setattr(facts, "__file__", str(tmp_path / "__init__.py"))
    with pytest.raises(KernelError, match="two facts"):
        facts.sources.__wrapped__()


def test_a_refutation_needs_a_closed_witness_and_its_own_theorem():
    claim, witness = Claim(p("x < 0")), {x: num(1)}
    failure = rules.discharge(p("1 < 0"), linear("False", "1", "1 < 0"))
    wanted = counterexample(claim, witness)
    theorem = rules.fact("and_intro", wanted.args, (rules.fact("true_intro", (), ()), failure))
    assert Refutation(claim, witness, theorem).verdict == "refuted"
    for values, evidence, reason in [
        ({}, theorem, "each variable"),
        ({x: y}, theorem, "has variables"),
        ({x: num(2)}, theorem, "not about this witness"),
        (witness, rules.assume(wanted), "has hypotheses"),
    ]:
        with pytest.raises(KernelError, match=reason):
            Refutation(claim, values, evidence)
