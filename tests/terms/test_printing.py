import json
from pathlib import Path

import pytest

from symlt.errors import SymltError
from symlt.reading import read_claim
from symlt.terms.declarations import Scope
from symlt.terms.parser import parse
from symlt.terms.term import own_names
from symlt.terms.text import text

CLAIMS = sorted(Path(__file__).parents[2].glob("benchmarks/claims/*.jsonl"))
DECLARED = ["m: integer", "A, B: matrix(n)", "S: matrix(2)", "u, w: vector(n)", "g: vector function(n)", "X: random"]


def read(source, declare=DECLARED):
    scope = Scope((), declare).meanings
    with own_names():
        return parse(source, scope), scope


@pytest.mark.parametrize(
    "source",
    [
        "PositiveDefinite(A + c*Identity(n))", "PositiveSemidefinite(B.T*A*B)", "Inverse(Identity(n)) == Identity(n)",
        "(A*B).T == B.T*A.T", "A*(B*u) == A*B*u", "-(A*u) == -A*u", "(u*w.T).T == Identity(n).T", "u.T*Ones(n) == 1",
        "g((u + w)/2) <= g(0)", "ForAll(v: vector(n), 0 <= v.T*(A*v))", "Exists(M: matrix(n, n), Trace(M*A) == 1)",
        "ForAll(a: sequence, a(1) <= a(m))", "ForAll(0 < k, (k, 1, m))", "Exists(k == x, (k, 1, m))",
        "ForAll(m, integer(m) -> m <= m**2)", "Limit(1/floor(m), m, oo) == 0", "1e-4000 < -25e3000",
    ],
)  # fmt: skip
def test_text_is_printed_as_it_is_written(source):
    assert text(read(source)[0]) == source


@pytest.mark.parametrize(
    ("source", "declare"),
    [
        ("PositiveDefinite(S)", DECLARED), ("Convex(g)", DECLARED), ("Convex(Lambda(w, w.T*A*w))", DECLARED),
        ("ForAll(Outcome, X >= 0)", DECLARED), ("Convex(f)", ["f: function", "x: sequence", "y: integer", "t := 2"]),
        ("q(1) < r(2)", ["q(t) := t/2", "r(t) := -t"]), ("q(Norm(u)) > 0", ["u: vector", "q(t) := t^2"]),
        ("exp(1) > Trace(E)", ["E: matrix"]), ("B*w[t] > 0", ["B: matrix(1)", "w: vector sequence(1)"]),
    ],
)  # fmt: skip
def test_text_for_a_scope_is_the_same_term_there(source, declare):
    t, scope = read(source, declare)
    assert parse(text(t, scope), scope) is t


def test_text_does_not_depend_on_the_formulas_read_before():
    read("ForAll(v: sequence, Sum(v(i), (i, 1, n)) > 0)")
    assert text(read("g(u + w) <= g(0)")[0]) == "g(u + w) <= g(0)"


def test_text_for_a_scope_without_vectors_has_sums():
    t, scope = read("0 <= u.T*w")[0], Scope("n", "u, w: sequence").meanings
    assert text(t, scope) == "0 <= Sum(u(k)*w(k), (k, 1, n))"


@pytest.mark.parametrize("file", CLAIMS, ids=lambda p: p.stem)
def test_each_claim_of_the_benchmarks_is_read_back(file):
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        declared = row.get("integers", ()), row.get("declare", ())
        claim, scope = read_claim(row["claim"], row.get("assume", ()), *declared), Scope(*declared).meanings
        for p in (claim.goal, *claim.assumptions):
            assert parse(text(p, scope), scope) is p, row["id"]


@pytest.mark.parametrize(
    "source",
    ["ForAll(v: vector, v == v)", "ForAll(v: blue, 0 < 1)", "ForAll(1: sequence, 0 < 1)", "ForAll(v:"],
)
def test_a_bad_kind_of_bound_variable_is_refused(source):
    with pytest.raises(SymltError, match="column"):
        parse(source)
