import runpy

import pytest
import sympy

import symlt
from symlt import Cited, Lemma, Step, SymltError, Use
from symlt.kernel.verdict import Proof

HARD = "x^4 + 3 >= 4*x"  # true, and beyond routine arithmetic
SQUARES = Step("squares", "x^4 + 3 - 4*x == (x^2 - 1)^2 + 2*(x - 1)^2", "Expand.")


def verdicts(result):
    return {name: step.verdict for name, step in result.steps.items()}


def test_a_list_of_true_steps_is_not_a_proof():
    claim = "log(1 + x) >= x - x^2/2"
    result = Lemma("gap", assume="x >= 0", statement=claim, steps=[Step("true", "x^2 >= 0")]).verify()
    assert (result.verdict, verdicts(result)) == ("tested", {"true": "proved"})
    assert "does not follow" in result.notes[0]
    assert Lemma("whole", assume="x >= 0", statement=claim).verify().verdict == "proved"


def test_the_proof_is_of_the_statement_alone_and_unused_steps_are_named():
    steps = [SQUARES, Step("idle", "exp(x) > 0"), Step("sign", HARD, using="squares")]
    lemma = Lemma("quartic", statement=HARD, steps=steps)
    result = lemma.verify()
    assert isinstance(result.evidence, Proof) and result.evidence.claim == lemma.claim
    assert result.unused == ("idle",)


def test_a_mistake_shows_at_its_own_step_only():
    steps = [Step("slip", "x^2 >= x"), Step("double", "2*x^2 >= 2*x", using="slip")]
    result = Lemma("slip", statement="2*x^2 + 1 >= 2*x", steps=steps).verify()
    assert verdicts(result) == {"slip": "refuted", "double": "conditional"}
    assert (result.verdict, result.needs, result.refuted_steps) == ("tested", (), ["slip"])
    assert Lemma("false", statement="2*x^2 >= 2*x", steps=steps).verify_symbolic().verdict == "refuted"


def test_a_false_step_spoils_a_lemma_that_does_not_need_it():
    lemma = Lemma("spoilt", statement="x^2 >= 0", steps=[Step("slip", "x >= 0")])
    assert lemma.verify_symbolic().verdict == "unknown"
    user = Lemma("user", statement="x^2 + 1 >= 0", steps=[Step("a", "x^2 + 1 >= 0", using=lemma)])
    assert user.verify().verdict in ("proved", "conditional")


def test_a_local_assumption_does_not_escape():
    result = Lemma("escape", statement="x^3 >= 0", steps=[Step("cube", "x^3 >= 0", assume="x >= 0")]).verify()
    assert (result.verdict, verdicts(result)) == ("refuted", {"cube": "proved"})


def test_cases():
    steps = [Step("up", "f(x) >= 0", assume="x >= 0"), Step("down", "f(x) >= 0", assume="x < 0")]
    given = ["ForAll(t, t >= 0 -> f(t) >= t)", "ForAll(t, t <= 0 -> f(t) >= -t)"]
    result = Lemma("v", declare="f: function", assume=given, statement="f(x) >= 0", steps=steps, cases="x < 0").verify()
    assert (result.verdict, result.unused) == ("proved", ())


@pytest.mark.parametrize(("bound", "verdict"), [("n", "proved"), ("n + 1", "other"), ("2*n", "other")])
def test_induction_over_an_unknown_sequence(bound, verdict):
    given = ["a[0] == 0", "ForAll(n, n >= 0 -> a[n + 1] >= a[n] + 1)"]
    step = Step("climb", f"a[n] >= {bound}", assume="n >= 0", induction="n")
    options = {"integers": "n", "declare": "a: sequence", "assume": given}
    result = Lemma("climb", **options, statement="a[7] >= 7", steps=[step], using=Use("climb", n=7)).verify_symbolic()
    assert (result.verdict == "proved") == (verdict == "proved")


def test_induction_keeps_its_other_assumptions_and_variables():
    given = ["ForAll(y, a[0, y] == y)", "ForAll(n, ForAll(y, 0 <= n < m -> a[n + 1, y] == a[n, y + 1]))"]
    step = Step("shift", "a[n, y] == y + n", assume="0 <= n <= m", induction="n", every="y")
    lemma = Lemma("shift", integers="n m", declare="a: double sequence", assume=given, statement="1 < 2", steps=[step])
    assert lemma["shift"].verify_symbolic().verdict == "proved"


def test_instances_of_lemmas_and_base_facts():
    quartic = Lemma("quartic", statement=HARD, steps=[SQUARES, Step("sign", HARD, using="squares")])
    goal = "f(1)^4 + 3 >= 4*f(1) and sin(y) <= 1"
    using = [Use(quartic, x="f(1)"), Use("sin_bounds", x="y")]
    lemma = Lemma("at", declare="f: function", statement=goal, steps=[Step("idle", "1 < 2")], using=using)
    assert lemma.verify_symbolic().verdict == "proved"


def test_a_random_quantity_stands_for_a_random_variable():
    general = Lemma("general", declare="X: random", assume="X >= 1", statement="X^2 >= 1")
    using = Use(general, X="Y^2 + 1")
    steps = [Step("a", "(Y^2 + 1)^2 >= 1", using=using)]
    result = Lemma("special", declare="Y: random", statement="(Y^2 + 1)^2 >= 1", steps=steps).verify_symbolic()
    assert result.verdict == "proved"


def test_what_is_cited_is_needed_and_inherited():
    steps = [Cited("growth", "f(t) >= t", assume="t > 0", every="t"), Step("a", "f(x) > 0", using=Use("growth", t="x"))]
    lemma = Lemma("cites", declare="f: function", assume="x > 0", statement="f(x) > 0", steps=steps)
    user = Lemma("user", declare="g: function", statement="g(2) > 0", using=Use(lemma, f="g", x=2))
    for each in (lemma, user):
        result = each.verify()
        assert (result.verdict, result.needs, each.expected) == ("conditional", ("growth",), "conditional")
        assert len(result.evidence.claim.assumptions) == len(each.claim.assumptions) + 1


def test_a_need_is_inherited_for_each_member_of_a_family():
    one = Lemma("one", declare="X: random", needs={"mean": "E[X] <= b"}, statement="E[X] <= b + 1")
    options = {"integers": "i", "declare": "X: random sequence", "statement": "E[X[1]] <= 2"}
    many = Lemma("many", **options, using=Use(one, every="i", X="X[i]", b="i"))
    for result in (one.verify_symbolic(), many.verify_symbolic()):
        assert (result.verdict, result.needs, result.unused) == ("conditional", ("mean",), ())


def test_a_counterexample_respects_what_is_cited():
    lemma = Lemma("cites", needs={"large": "x >= 2"}, statement="x >= 1", steps=[Step("forgot", "x >= 1")])
    assert "refuted" not in {check().verdict for check in (lemma.verify, lemma.verify_numeric, lemma.verify_random)}
    assert not lemma.verify().refuted_steps


def test_sympy_objects_go_in_and_come_out():
    x, n = sympy.Symbol("x", positive=True), sympy.Symbol("n", integer=True)
    lemma = Lemma(
        "objects", statement=x + 1 / x + n**2 >= 2 + n, steps=[Step("a", x + 1 / x >= 2), Step("b", "n^2 >= n")]
    )
    assert lemma.verify().verdict == "proved"
    assert [str(p) for p in lemma.assumptions] == ["0 < x"]
    assert isinstance(lemma.statement, sympy.Le) and lemma["b"].statement == (n <= n**2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"statement": "x +"}, "column 4"),
        ({"statement": "x"}, "expected a relation"),
        ({"steps": [Step("a", "x >= x"), Step("a", "x >= x")]}, "two steps"),
        ({"steps": [Step("a", "x >= x", using="b"), Step("b", "x >= x")]}, "no earlier step"),
        ({"steps": [Step("a", "x >= x"), Step("b", "x >= x", using=Use("a", y=1))]}, "no variable 'y'"),
        ({"steps": [Step("a", "x >= x", every="y")]}, "does not occur"),
        ({"steps": [Step("a", "x >= x", every="x")], "assume": "x > 0"}, "fix 'x'"),
        ({"steps": [Step("a", "x >= x", induction="x")]}, "declared an integer"),
        ({"steps": [Step("a", "x >= x", induction="x")], "integers": "x"}, "an assumption such as"),
        ({"assume": ["x > 1", "x < 0"]}, "contradict"),
        ({"assume": "x > 1", "example": {"x": 0}}, "does not satisfy"),
        ({"assume": "x > 1", "example": {}}, "no value"),
        ({"declare": "x: blue"}, "unknown kind"),
    ],
)
def test_a_faulty_lemma_is_an_error_with_its_place(options, cause):
    with pytest.raises(SymltError, match=rf"test_lemma\.py:\d+: faulty, .*{cause}"):
        Lemma("faulty", **{"statement": "x >= x", **options}).verify()


def test_a_circle_of_lemmas_is_an_error(tmp_path):
    lines = [f"{a} = Lemma('{a}', statement='x > 0', using='{b}')" for a, b in ("ab", "ba")]
    (tmp_path / "circle.py").write_text("\n".join(["from symlt import Lemma", *lines]))
    lemma = runpy.run_path(str(tmp_path / "circle.py"))["a"]
    with pytest.raises(SymltError, match="its own proof"):
        lemma.verify()
    assert lemma.expected == "proved"


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(SymltError, match="did you mean 'cosh-bound'"):
        symlt.lemma("cosh-bond")
