import pytest

from symlt import Lemma, SymltError, prove

DECLARED = ["i, j: integer", "x: vector(n)", "A: matrix(n, p)", "w: vector sequence(n)", "last := x[n + 1]"]


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("x[n + 1]**2 >= 0", []), ("x[2]**2 >= 0", []), ("x[i]**2 >= 0", ["i >= 1"]), ("last**2 >= 0", []),
        ("x[t]**2 >= 0", ["1 <= t <= n"]), ("A[1, n]**2 >= 0", []), ("w[0][n + 1]**2 >= 0", []),
        ("Sum(x[k]**2, (k, 0, n)) >= 0", []), ("Sum((x[k + 1] - x[k])**2, (k, 1, n)) >= 0", []),
        ("Ones(n)[n + 1] == 1", []), ("(A.T*x)[n]**2 >= 0", []), ("ForAll(x, x[n + 1]**2 >= 0)", []),
        ("x[1] >= 0", ["ForAll(i, x[i] >= 0)"]), ("Norm(A[n + 1]) >= 0", []),
        ("E[x[n + 1]**2] >= 0", []), ("Limit(0*x[i], i, oo) == 0", []),
    ],
)  # fmt: skip
def test_an_index_that_may_be_out_of_range_is_refused(claim, assume):
    with pytest.raises(SymltError, match=r"the index .* (may not be|is not)"):
        prove(claim, assume=assume, declare=DECLARED)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("x[1]**2 + x[n]**2 >= 0", []), ("x[2]**2 >= 0", ["n >= 2"]), ("A[i, j]**2 >= 0", ["1 <= i <= j <= n <= p"]),
        ("Sum((x[k + 1] - x[k])**2, (k, 1, n - 1)) >= 0", []), ("Sum(x[n + 1 - k]**2, (k, 1, n)) >= 0", []),
        ("1 <= i <= n -> x[i]**2 >= 0", []), ("Piecewise((x[2]**2, n > 1), (0, True)) >= 0", []),
        ("x[1] >= 0", ["ForAll(x[k] >= 0, (k, 1, n))"]), ("Norm(w[n + 1]) >= 0", []),
    ],
)  # fmt: skip
def test_an_index_is_in_range_by_what_is_known_where_it_stands(claim, assume):
    assert prove(claim, assume=assume, declare=DECLARED).verdict == "proved"


def test_a_lemma_is_held_to_the_same():
    with pytest.raises(SymltError, match=r"the index .* (may not be|is not)"):
        Lemma("beyond", statement="x[n + 1]**2 >= 0", declare="x: vector(n)").verify()
