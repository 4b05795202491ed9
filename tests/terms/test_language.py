import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symlt.errors import SymltError
from symlt.reading import read_claim
from symlt.terms import build
from symlt.terms.declarations import Scope
from symlt.terms.latex import latex, name
from symlt.terms.parser import divide, parse
from symlt.terms.sorts import FUNCTION, POINT, PREDICATE, PROP, REAL, SIGNATURE
from symlt.terms.term import lam, make, num, var
from symlt.terms.text import text

SCOPE = Scope("n", ["X: random", "Y: random sequence", "a: sequence", "f: function"]).meanings
_VARIABLES = st.sampled_from([var("x"), var("y"), var("θ")])


@st.composite
def terms(draw, sort=REAL, depth=3):
    if sort in (FUNCTION, PREDICATE):
        return lam(draw(_VARIABLES), draw(terms(sort[1], depth)))
    if sort == REAL and (depth <= 0 or draw(st.integers(0, 4)) == 0):
        return draw(_VARIABLES | st.builds(lambda p, q: num(num(p).value / q), st.integers(-9, 99), st.integers(1, 40)))
    usable = (REAL, POINT) if depth <= 0 else (REAL, POINT, PROP, FUNCTION, PREDICATE)
    ops = [op for op, (args, result) in SIGNATURE.items() if result == sort and all(s in usable for s in args)]
    op = draw(st.sampled_from(ops))
    args = [draw(terms(s, depth - 1)) for s in SIGNATURE[op][0]]
    # In text, -2 and 1/2 are numerals.
    return -args[0] if op == "neg" else divide(*args) if op == "div" else make(op, *args)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(terms() | terms(PROP))
def test_printing_and_parsing_gives_the_same_term(t):
    assert parse(text(t)) is t
    shown = latex(t)
    assert shown.count(r"\left") == shown.count(r"\right") and shown.count("{") == shown.count("}")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"xf1.e()[],+-*/^<=!'²₁ ", "Sum", "Limit", "oo", "E", "Derivative", "Y", "and"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        t = parse("".join(pieces), SCOPE)
    except SymltError as error:
        assert "column" in str(error)
    else:
        assert text(t)


@pytest.mark.parametrize(
    ("fancy", "plain"),
    [
        ("x² − 1 ⩽ 2⋅x⁻¹⁰", "x**2 - 1 <= 2*x**-10"),
        ("\ufeff（ｘ＋１）＜＝２", "(x + 1) <= 2"),
        ("2ˣ + x²ᵏ + x⁽ᵏ⁺¹⁾ > \u00b5 + ϵ", "2**x + x**(2*k) + x**(k + 1) > μ + ε"),
        ("𝑥₁₂ ≧ 0 ∧ f′(𝜃) ≠ π", "x_12 >= 0 and f'(θ) != pi"),
    ],
)
def test_unicode_reads_as_plain_text(fancy, plain):
    assert parse(fancy, SCOPE) is parse(plain, SCOPE)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x² + )", "column 6"), ("2x", "operator"), ("(" * 9000 + "x", "nested"), ("x+" * 9000 + "x", "nested"),
        ("x" * 30000, "characters"), ("1e99999", "digits"), ("g(x)", "unknown function"), ("b[1]", "declare"),
        ("__import__('os')", "column"), ("(x < 1) + 1", "cannot be applied"), ("x½ > 0", "not understood"),
        ("5!! == 15", "double"), ("x²**3", "ambiguous"), ("x²!", "ambiguous"), ("EulerGamma < 1", "constant"),
        ("Derivative(exp(x), (x, n))", "order"), ("Derivative(exp(x), x, 2, 3)", "write a derivative"),
    ],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_bad_text_gets_its_cause(source, cause):
    with pytest.raises(SymltError, match=cause):
        parse(source)


def test_declarations_and_definitions():
    claim = read_claim("g'(c) <= E[m(2)]", declare=["c: positive", "Y: random sequence", "g(t) := c*t", "m(i) := Y[i]"])
    assert claim.assumptions == (var("c") > 0,)
    assert claim.goal is parse("derivative(Lambda(t, c*t), c) <= E[Y[2]]", SCOPE)
    assert build.OUTCOME not in claim.goal.free


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (["X"], "name: kind"), (["X: blue"], "unknown kind"), (["X: random", "X: integer"], "twice"),
        (["X: random(1)"], "arguments"), (["q := q + 1"], "itself"), (["q := n", "n: integer"], "before"),
        (["1x: real"], "not a name"),
    ],
)  # fmt: skip
def test_bad_declarations_are_refused(declare, cause):
    with pytest.raises(SymltError, match=cause):
        Scope(declare=declare)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("x - (y + 1) <= -x*(-2)", r"x - (y + 1) \le -x (-2)"),
        ("(-x)**2*3*(1/2)", r"(-x)^{2} \cdot 3 \cdot \frac{1}{2}"),
        ("(x**2)**3 + (x/y)**2", r"(x^{2})^{3} + \left(\frac{x}{y}\right)^{2}"),
        ("Sum(a[k] + 1, (k, 1, n))*x", r"\left(\sum_{k=1}^{n} (a(k) + 1)\right) x"),
        ("Product(a[k]*x, (k, 1, n))", r"\prod_{k=1}^{n} (a(k) x)"),
        ("0 < delta_1 <= eps", r"0 < \delta_{1} \le \varepsilon"),
        ("P(Y[n] > E[X]) != f''(0)", r"\mathbb{P}(Y_{n} > \mathbb{E}[X]) \ne f''(0)"),
        ("ForAll(n, exp(n) > 0)", r"\forall n \in \mathbb{Z},\ 0 < e^{n}"),
    ],
)
def test_latex(source, shown):
    assert latex(parse(source, SCOPE)) == shown


def test_a_name_stays_text_in_latex():
    assert name(r"\input{x}$") == r"\mathrm{\backslash input\{x\}\$}"


def test_a_transposed_number_is_not_taken_for_a_power():
    with pytest.raises(SymltError, match="ambiguous"):
        read_claim("(x^T*y)^T == y^T*x", declare="x, y: vector")
    assert var("T") in read_claim("Inner(x, y)^T >= 0", declare=["x, y: vector", "T: real"]).goal.free


def test_a_claim_keeps_its_own_bound_names():
    first = read_claim("Sum(u**7, (u, 1, 3)) > 0")
    assert text(first.goal) == "0 < Sum(u**7, (u, 1, 3))"
    assert text(read_claim("Sum(w**7, (w, 1, 3)) > 0").goal) == "0 < Sum(w**7, (w, 1, 3))"


def test_a_formula_that_is_huge_when_written_out_is_refused():
    with pytest.raises(SymltError, match="written out"):
        read_claim("sign(" * 40 + "x" + ")" * 40 + " <= 2")
