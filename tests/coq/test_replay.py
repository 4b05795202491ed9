"""Coq accepts what the kernel accepts, and nothing that was tampered with."""

import copy
import math
import subprocess

import pytest

from symlt.coq import check_shipped, compiler, confirm, export, recheck
from symlt.errors import SymltError
from symlt.kernel import certificate, rules
from symlt.kernel.meaning import sequent
from symlt.kernel.theorem import derivation
from symlt.kernel.verdict import Proof, Refutation
from symlt.result import Result
from symlt.search.logic import close, combine, conjoin, detach, specialize, use
from symlt.search.prover import find_proof
from symlt.terms.build import FALSE, ONE
from symlt.terms.claim import Claim
from symlt.terms.parser import parse as p
from symlt.terms.sorts import FUNCTION, POINT, PROP, SPACE
from symlt.terms.term import make, num, var

x, y = p("x"), p("y")


def given(text):
    return rules.assume(p(text))


def proof_of(theorem):
    """A proof of 0 <= 1 that passes through the theorem, so that its terms need not be defined."""
    closed = close(theorem, (), sorted(theorem.hypotheses, key=repr))
    return Proof(Claim(p("0 <= 1")), use("and_left", conjoin(combine(p("0 <= 1")), closed)))


def searched(goal, *assumptions):
    return find_proof(Claim(p(goal), tuple(map(p, assumptions)))).proof


def refutation():
    n = var("n", integer=True)
    claim = Claim(n < x, (x > 0,))
    failure = rules.discharge(ONE < ONE, combine(FALSE, given("1 < 1")))
    admissible = conjoin(rules.literal(p("integer(1)")), combine(p("0 < 1")))
    return Refutation(claim, {n: ONE, x: ONE}, conjoin(admissible, failure))


def examples():
    shared = use("exp_le", given("x <= y"))
    everywhere = rules.generalize(x, use("exp_pos", x=x + y))
    long = given("x <= 0")
    for _ in range(1500):
        long = use("and_left", conjoin(long, long))
    of_each_sort = [
        make("integrable", var("S", SPACE), var("f", FUNCTION)),
        make("before", var("U", POINT), var("U", POINT)),
        var("P", PROP),
    ]
    theorems = [
        conjoin(shared, rules.discharge(p("x <= y"), shared), close(shared, [y, x], [p("x <= y")])),
        conjoin(use("exp_pos", x=x + y), everywhere, specialize(everywhere, x * x)),
        detach(given("x < 1 -> y < 1"), given("x < 1")),
        long,
        conjoin(*map(rules.assume, of_each_sort)),
        rules.congruence(
            p("Sum(k*x + y, (k, x, y))"), p("Sum(k*y + 1, (k, x, 1))"), (given("x == y"), given("y == 1"))
        ),
        rules.congruence(p("ForAll(t, t < x)"), p("ForAll(t, t < y)"), (given("x == y"),)),
        rules.congruence(x, x, ()),
        combine(p("x/(y - y) + x/y + x/(2 + y - y) + x**0 == x*(1/(y - y)) + (1/y)*x + 0.5*x + 0**0")),
        combine(p("(x + y/3 + z + 1)**8 + x**100 == x**100 + ((3*x + y + 3*z + 3)**2/9)**4")),
        combine(p("x*y/z < y*y/z + w"), (p("y/z"), given("x == y")), (2, given("0 < w/2"))),
        combine(p("0.99**1000 < 0.001")),
        rules.literal(p("integer(-3)")),
        rules.literal(make("eq", p("factorial(500)"), num(math.factorial(500)))),
        *(rules.literal(p(text)) for text in ("binomial(10, 3) == 120", "binomial(3, 10) == 0", "factorial(0) == 1")),
        rules.enclose(p("sin(10**22) + cos(355) + atan(-5)**3 < -pi - sqrt(Abs(-1))/log(4)"), (), 128),
        rules.enclose(p("exp(erf(x))*sin(erf(x) - 20) <= 0"), (given("1/3 <= erf(x)"), given("erf(x) <= 1")), 20),
        rules.enclose(num(-(3**3000)) / p("pi") < num(-(3**2999)) * p("0.95"), (), 64),
        rules.enclose(p("x < 2"), (given("1 <= x"), given("x <= 0")), 20),
    ]
    hostile = [var(name) for name in ("fun", "exp", "ε", "*) x", "step_1", "h1", "p0", "claim_0_statement")]
    total = make("exp", sum([*hostile[1:], *(var(f"x{index}") for index in range(285))], hostile[0]))
    return [
        *map(proof_of, theorems),
        Proof(Claim(total > 0), use("exp_pos", x=total.args[0])),
        refutation(),
        searched("cosh(s) <= exp(s**2/2)"),
        searched("log(1 + x) >= x/(1 + x)", "x > -1"),
    ]


def test_coq_replays_every_rule():
    evidence = examples()
    assert {step.rule for item in evidence for step in derivation(item.theorem)} == set(rules.RULES)
    assert [(index, answer) for index, answer in enumerate(recheck(evidence)) if not answer.accepted] == []


def forged(goal, rule, *arguments):
    """What a kernel with a bug in one rule might accept."""
    claim = Claim(p(goal))
    return Proof(claim, rules._conclude(sequent(claim).conclusion, (), rule, *arguments))


def test_a_refused_proof_is_withdrawn_and_spares_the_others(caplog):
    good = Proof(Claim(p("0 < exp(x)")), use("exp_pos", x=x))
    bad = [
        forged("x < x", "linear", p("x < x"), (), ()),
        forged("x/x == 1", "linear", p("x*(1/x) == x/x"), (), ()),
        forged("x < 0", "assume", p("x < 0")),
        forged("pi < 3", "enclose", p("pi < 3"), (), 64),
    ]
    wrong_witness = copy.copy(refutation())
    wrong_witness.witness = dict.fromkeys(wrong_witness.witness, num(2))
    results = [Result(item.claim, item) for item in (good, *bad, wrong_witness, refutation())] + [Result(good.claim)]
    confirm(results)
    assert [r.verdict for r in results] == ["proved", *["unknown"] * 5, "refuted", "unknown"]
    assert [r.coq for r in results] == [True, *[False] * 5, True, False]
    assert all("Coq refused" in r.notes[0] for r in results[1:6])
    assert [record.levelname for record in caplog.records] == ["ERROR"] * 5


def test_without_coq(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    compiler.installation.cache_clear()
    with pytest.raises(SymltError, match="apt install coq"):
        recheck([refutation()])
    assert export("still works", refutation(), tmp_path / "out").exists()


def test_an_export_compiles_alone_unless_tampered_with(tmp_path):
    proof = Proof(Claim(p("x < 2"), (p("2*x <= 3"),)), combine(p("x < 2"), (p("1/2"), given("2*x <= 3"))))
    main = export("a *) name. Admitted.", proof, tmp_path / "out")
    assert certificate.loads((main.parent / "certificate.json").read_text()).claim == proof.claim
    assert (
        "Axioms:" in subprocess.run(["sh", main.parent / "check.sh"], capture_output=True, text=True, check=True).stdout
    )
    text = main.read_text("utf-8")
    for old, new in [("\n  x < 2.", "\n  x < 1."), ("(Div (Num 1) (Num 2))", "(Num 1)")]:
        assert old in text
        main.write_text(text.replace(old, new), "utf-8")
        done = subprocess.run(["coqc", "-Q", ".", "Symlt", main.name], cwd=main.parent, capture_output=True, text=True)
        assert done.returncode and "expected to have type" in " ".join(done.stderr.split())


def test_an_export_leaves_other_files_alone(tmp_path):
    (tmp_path / "Logic.v").write_text("mine")
    with pytest.raises(SymltError, match="holds other files"):
        export("name", refutation(), tmp_path)
    with pytest.raises(SymltError, match="cannot write"):
        export("name", refutation(), tmp_path / "Logic.v")


def test_a_shipped_proof_must_prove_the_printed_statement():
    stated = "From Symlt Require Import Tools.\nLemma square x : 0 <= x ** 2.\n"
    text = f"{stated}Proof. powers; apply pow2_ge_0. Qed."
    assert check_shipped(Claim(p("0 <= x**2")), text, "square").accepted
    assert not check_shipped(Claim(p("0 < x**2")), text, "square").accepted
    assert "listed axioms" in check_shipped(Claim(p("0 <= x**2")), f"{stated}Admitted.", "square").message
