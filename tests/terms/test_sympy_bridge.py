import pytest
import sympy
from sympy import Eq, Function, IndexedBase, Limit, Sum, Symbol, exp, oo, symbols

from symlt import unevaluated
from symlt.errors import SymltError
from symlt.kernel.facts import base_fact, sources
from symlt.kernel.meaning import defined
from symlt.reading import read_claim
from symlt.terms.declarations import Scope
from symlt.terms.from_sympy import from_sympy
from symlt.terms.latex import latex
from symlt.terms.parser import parse
from symlt.terms.sorts import SIGNATURE
from symlt.terms.term import make, var
from symlt.terms.to_sympy import to_sympy

SCOPE = Scope("n", ["X: random", "Y: random sequence", "a: sequence", "f: function"]).meanings
x, y = symbols("x y")


@pytest.mark.parametrize("op", sorted(set(SIGNATURE) - {"finite"}))
def test_every_operator_survives_the_round_trip(op):
    term = make(op, *(var(f"v{number}", sort) for number, sort in enumerate(SIGNATURE[op][0])))
    shown = to_sympy(term)
    assert from_sympy(shown) == (term, ())
    assert str(shown) and latex(term)


@pytest.mark.parametrize(
    "source",
    [
        "x/x == 1", "sqrt(x)**2 - exp(log(x)) != 0*log(x)", "1/0 + 0**0 - -x", "Max(y, x, x) < Min(2, 1)",
        "y < 1 and x < 1 and x < 1 or not y <= 2", "Sum(k, (k, 5, 1)) == Product(a[k], (k, 1, n))",
        "Sum(1/k**2, (k, 1, oo)) <= Integral(f(t), (t, -oo, 2))", "Limit(Abs(x)/x, x, 0) == 1",
        "Limit(x, x, oo) == oo", "f''(x) == f'(0)", "ForAll(n, n > 0 -> Exists(t, t > 0 and log(t) == n))",
        "P(X > E[X]) <= Var(Y[n])", "Piecewise((x, x < 1), (2, x < 3)) == Indicator(1 < 2)", "E**x <= pi",
        "Maximum(a[i], (i, 1, n)) >= Sum(Sum(i*j, (j, 1, i)), (i, 1, n))", "2 - 3 + (-4) == 1*1", "True -> False",
    ],
)  # fmt: skip
def test_formulas_keep_their_form_and_domain(source):
    term = parse(source, SCOPE)
    shown = to_sympy(term)
    assert from_sympy(shown) == (term, ())
    assert str(shown) and sympy.latex(shown)


def test_base_facts_keep_their_variables_and_domain():
    for name in sources():
        term = base_fact(name)[1]
        back = from_sympy(to_sympy(term))[0]
        assert back.free == term.free, name
        assert from_sympy(to_sympy(back))[0] is back, name


def test_assumptions_of_symbols_become_hypotheses():
    n, k = Symbol("n", integer=True, positive=True), Symbol("k", integer=True, nonnegative=True)
    claim = read_claim(Sum(k, (k, 1, n)) - 9 >= Symbol("c", negative=True), "n <= 5")
    assert claim.assumptions == tuple(parse(source, SCOPE) for source in ("c < 0", "n > 0", "n <= 5"))


def test_assumptions_of_functions_hold_at_every_argument():
    claim = read_claim(Function("f", positive=True)(x) + IndexedBase("a", negative=True)[1] > y)
    assert set(claim.assumptions) == {parse("ForAll(i, f(i) > 0)", SCOPE), parse("ForAll(i, a[i] < 0)", SCOPE)}


def test_a_quantified_symbol_brings_its_range():
    t = Symbol("t", positive=True)
    assert from_sympy(unevaluated.forall(t, unevaluated.lt(0, t))) == (parse("ForAll(t, t > 0 -> 0 < t)"), ())


def test_a_float_means_its_digits():
    assert from_sympy(x <= 0.1)[0] is parse("x <= 1/10")
    assert from_sympy(x <= sympy.Float("0.12345678901234567890123"))[0] is parse("x <= 0.12345678901234567890123")


def test_a_one_sided_limit_stays_one_sided():
    assert from_sympy(Limit(exp(x), x, 1, "-"))[0] is parse("Limit(exp(1 - Abs(h)), h, 0)")
    assert from_sympy(Limit(exp(x), x, oo))[0] is parse("Limit(exp(x), x, oo)")


def test_constructors_evaluate_nothing():
    term = from_sympy(unevaluated.eq(unevaluated.div(x, x), 1))[0]
    assert term is parse("x/x == 1") and defined(term) is parse("x != 0")


@pytest.mark.parametrize(
    "claim",
    [
        True, Eq(x / x, 1), x + 1, Eq(sympy.I * x, y), Eq(sympy.zeta(x), y), None, Eq(x, Symbol("x", real=True)),
        Eq(Symbol("p", prime=True), y), Eq(Symbol("r", rational=True), y), Eq(Symbol("z", complex=True), y),
        Eq(sympy.Integral(x, x), y), Eq(sympy.Derivative(exp(x), (x, y)), 1), Eq(x * oo, y),
    ],
    ids=str,
)  # fmt: skip
def test_what_cannot_be_expressed_is_refused(claim):
    with pytest.raises(SymltError):
        read_claim(claim)


def test_a_function_may_be_named_like_an_operator():
    x = sympy.Symbol("x")
    assert read_claim(sympy.Eq(sympy.Function("add")(x, 1), x + 1)).goal.args[0].op == "app"


def test_one_name_is_one_variable():
    with pytest.raises(SymltError, match="two kinds"):
        read_claim(sympy.Symbol("n", integer=True) > 0, declare="n: positive")
