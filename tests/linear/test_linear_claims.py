"""Claims about vectors, matrices and functions with stated properties, from text to the kernel's verdict."""

import pytest

import symlt
from symlt.engine import decide, verify_numeric, verify_random
from symlt.numeric.values import witness_text
from symlt.reading import read_claim
from symlt.search import goals
from symlt.search.prover import find_proof

# claim | assumptions | declarations
TRUE = [
    "f(1)+f(4) >= f(2)+f(3) |  | f: convex function",
    "Norm(x+y)**2 == Norm(x)**2 + 2*Inner(x,y) + Norm(y)**2 |  | x,y: vector",
    "Inner(x,y)**2 <= Norm(x)**2*Norm(y)**2 |  | x,y: vector",
    "Norm(x+y) <= Norm(x)+Norm(y) |  | x,y: vector",
    "Norm(x-z) <= Norm(x-y)+Norm(y-z) |  | x,y,z: vector",
    "Norm(t*x+(1-t)*y) <= t*Norm(x)+(1-t)*Norm(y) | 0<=t<=1 | x,y: vector",
    "Norm(w+y*x)**2 <= Norm(w)**2 + R**2 | y*Inner(w,x) <= 0; y**2==1; Norm(x)<=R | w,x: vector(d)",
    "Inner(v,u) >= Inner(w,u) + gamma | v == w+y*x; y*Inner(u,x) >= gamma | u,v,w,x: vector(d)",
    "(A*B).T == B.T*A.T |  | A: matrix(m,n); B: matrix(n,p)",
    "Trace(A*B*C) == Trace(C*A*B) |  | A,B,C: matrix",
    "(A+B)**2 == A**2+A*B+B*A+B**2 |  | A,B: matrix",
    "Trace(I*A + Identity(n)) == Trace(A) + n |  | A: matrix(n)",
    "x.T*A*y == y.T*A*x |  | A: symmetric matrix; x,y: vector",
    "PositiveDefinite(X.T*X + c*I) | c>0 | X: matrix(m,n)",
    "(x.T*A*y)**2 <= (x.T*A*x)*(y.T*A*y) |  | A: positive semidefinite matrix; x,y: vector",
    "Norm(Q*x) == Norm(x) |  | Q: orthogonal matrix; x: vector",
    "Inverse(A)*A*x == x |  | A: invertible matrix; x: vector",
    "Inverse(A*B) == Inverse(B)*Inverse(A) |  | A,B: invertible matrix",
    "Inverse(A.T) == Inverse(A).T |  | A: invertible matrix",
    "Inverse(Inverse(A)) == A |  | A: invertible matrix",
    "x == Inverse(A)*b | A*x == b | A: invertible matrix; x,b: vector",
    "H.T == H | Invertible(X.T*X) | X: matrix(n,p); H := X*Inverse(X.T*X)*X.T",
    "Trace(H) == p | Invertible(X.T*X) | X: matrix(n,p); H := X*Inverse(X.T*X)*X.T",
    "Inverse(X.T*X+c*I)*X.T == X.T*Inverse(X*X.T+c*I) | c>0 | X: matrix(n,p)",
    "x.T*Inverse(A)*x >= 0 |  | A: positive definite matrix; x: vector",
    "Norm(P*x) <= Norm(x) | P*P == P | P: symmetric matrix; x: vector",
    "Gradient(x.T*A*x, x) == 2*A*x |  | A: symmetric matrix; x: vector",
    "Gradient(Frobenius(Y-A*B)**2, B) == -2*A.T*(Y-A*B) |  | Y: matrix(n,m); A: matrix(n,k); B: matrix(k,m)",
    "Det(A*B) == Det(A)*Det(B) |  | A,B: matrix(3)",
    "Norm(A*x) <= Frobenius(A)*Norm(x) |  | A: matrix(m,n); x: vector(n)",
    "x == 0 | Norm(x) == 0 | x: vector",
    "Norm(Sum(x[i],(i,1,n))) <= Sum(Norm(x[i]),(i,1,n)) |  | n: natural; x: vector sequence",
    "f((x+y)/2) <= (f(x)+f(y))/2 |  | f: convex function",
    "f((x+y+z)/3) <= (f(x)+f(y)+f(z))/3 |  | f: convex function",
    "(f(y)-f(x))/(y-x) <= (f(z)-f(y))/(z-y) | x<y<z | f: convex function",
    "f(x) <= Max(f(a),f(b)) | a<=x<=b | f: convex function",
    "f(Sum(x[i],(i,1,n))/n) >= Sum(f(x[i]),(i,1,n))/n | n>=1 | n: natural; f: concave function; x: sequence",
    "f(y) >= f(x) + f'(x)*(y-x) | has_derivative(f,x,g) | f: convex function",
    "f(x+y) <= f(x)+f(y) | x>=0; y>=0; f(0)>=0 | f: concave function(0,oo)",
    "x < y | f(x) < f(y) | f: increasing function",
    "Abs(f(g(x))-f(g(y))) <= L*M*Abs(x-y) |  | f: lipschitz function(L); g: lipschitz function(M)",
    "Convex(Lambda(x, f(a*x+b))) |  | f: convex function",
    "f((x+y)/2) <= (f(x)+f(y))/2 | Convex(f) | x,y: vector; f: vector function",
    "Norm(p-q) <= Norm(x-y) | Inner(x-p,q-p) <= 0; Inner(y-q,p-q) <= 0 | x,y,p,q: vector(d)",
    "a - b <= Norm(g)**2/(2*mu) | mu>0; b >= a + Inner(g,y-x) + mu/2*Norm(y-x)**2 | x,y,g: vector(d)",
    "Frobenius(A+B) <= Frobenius(A)+Frobenius(B) |  | A,B: matrix(m,n)",
    "Frobenius(A*B) <= Frobenius(A)*Frobenius(B) |  | A: matrix(m,n); B: matrix(n,p)",
    "Trace(A) >= 0 |  | A: positive semidefinite matrix",
    "A[i,i] > 0 | 1<=i<=n | i: integer; A: positive definite matrix(n)",
    "Inner(u,v) == 0 | A*u == a*u; A*v == b*v; a != b | A: symmetric matrix; u,v: vector",
    "c >= 0 | A*u == c*u; u != 0 | A: positive semidefinite matrix; u: vector",
    "x.T*A*x == 0 | A.T == -A | A: matrix; x: vector",
    "(x.T*y)**2 <= (x.T*A*x)*(y.T*Inverse(A)*y) |  | A: positive definite matrix; x,y: vector",
    "Inverse(Q) == Q.T |  | Q: orthogonal matrix",
    "f(x+h)-f(x) <= f(y+h)-f(y) | x<y; h>0 | f: convex function",
    "Det(A) >= 0 |  | A: positive semidefinite matrix(2)",
]
FALSE = [
    "PositiveDefinite(X.T*X) |  | X: matrix(m,n)",
    "A*B == B*A |  | A,B: matrix",
    "Norm(x+y)**2 <= Norm(x)**2+Norm(y)**2 |  | x,y: vector",
    "Trace(A*B*C) == Trace(A*C*B) |  | A,B,C: matrix",
    "Symmetric(A*B) |  | A,B: symmetric matrix",
    "Inverse(A*B) == Inverse(A)*Inverse(B) |  | A,B: invertible matrix",
    "Inverse(A)*A == I |  | A: matrix",
    "Inverse(A+B) == Inverse(A)+Inverse(B) |  | A,B: positive definite matrix",
    "Gradient(x.T*A*x, x) == 2*A*x |  | A: matrix; x: vector",
    "A[1,2] >= 0 | n >= 2 | A: positive definite matrix(n)",
    "Q*Q == I |  | Q: orthogonal matrix",
    "PositiveSemidefinite(A*A - B*B) | PositiveSemidefinite(A-B) | A,B: positive semidefinite matrix",
    "X*Inverse(X.T*X)*X.T == I | Invertible(X.T*X) | X: matrix(n,p)",
    "Norm(w+y*x)**2 <= Norm(w)**2 + R**2 | y**2==1; Norm(x)<=R | w,x: vector(d)",
    "f((x+y)/2) >= (f(x)+f(y))/2 |  | f: convex function",
    "f(x+y) <= f(x)+f(y) | f(0)==0 | f: convex function",
    "f(x)*f(x) <= f(y)*f(y) | x<y | f: increasing function",
    "Convex(Lambda(x, f(x)*g(x))) |  | f,g: convex function",
    "f((x+y)/2) >= (f(x)+f(y))/2 | Convex(f) | x,y: vector; f: vector function",
    "Norm(x-eta*g-u)**2 <= Norm(x-u)**2 | L>0; 0<eta<=3/L; Inner(g,x-u) >= Norm(g)**2/L | x,u,g: vector(d)",
    "Inner(u,v) == 0 | A*u == a*u; A*v == b*v; a != b | A: matrix; u,v: vector",
    "Norm(P*x) <= Norm(x) | P*P == P | P: matrix; x: vector",
    "B*A == I | A*B == I | A: matrix(m,n); B: matrix(n,m)",
    "Inner(v,u) >= 0 |  | u,v: unit vector",
    "f(Sum(x[i],(i,1,n))/n) >= Sum(f(x[i]),(i,1,n))/n | n>=1 | n: natural; f: convex function; x: sequence",
]


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setattr(goals, "STRICT_ERRORS", True)


def read(line):
    claim, *lists = line.split("|")
    assume, declare = ([part for part in parts.split(";") if part.strip()] for parts in lists)
    return read_claim(claim, assume, (), declare)


@pytest.mark.parametrize("line", TRUE)
def test_proved(line):
    assert find_proof(read(line)).proof


@pytest.mark.parametrize("line", FALSE)
def test_refuted(line):
    assert decide(read(line)).verdict == "refuted"


def test_witness_is_a_pair_of_small_matrices_that_do_not_commute():
    claim = read("A*B == B*A | | A,B: symmetric matrix")
    shown = witness_text(decide(claim).evidence.witness, claim)
    assert shown["dim"] == "2"
    assert symlt.prove(f"{shown['A']}*{shown['B']} != {shown['B']}*{shown['A']}").verdict == "proved"
    assert symlt.prove(f"Symmetric({shown['A']}) and Symmetric({shown['B']})").verdict == "proved"


def test_witness_is_a_sequence_of_two_terms():
    claim = read("Sum(a[i],(i,1,n))**2 <= Sum(a[i]**2,(i,1,n)) | | n: natural; a: sequence")
    assert witness_text(decide(claim).evidence.witness, claim) == {"a": "[1, 1]", "n": "2"}


def test_the_argument_of_a_function_must_be_defined():
    assert decide(read("f(x/c) == f(x/c) | | f: vector function; x: vector")).verdict == "refuted"


def test_the_entries_of_an_inverted_matrix_must_be_defined():
    assert decide(read("Inverse(A/c) == c*Inverse(A) | | A: invertible matrix")).verdict == "refuted"
    assert decide(read("Inverse(A/c) == c*Inverse(A) | c > 0 | A: invertible matrix")).verdict == "proved"


@pytest.mark.parametrize("check", [verify_numeric, lambda claim: verify_random(claim, examples=40)])
@pytest.mark.parametrize(
    "line",
    [
        "x.T*A*x >= {} | | A: positive semidefinite matrix; x: vector",
        "f(x) + f(-x) >= 2*f(0) + {} | | f: convex function",
    ],
)
def test_numeric_checks_respect_the_assumptions(check, line):
    assert check(read(line.format(0))).verdict == "tested"
    assert check(read(line.format(1))).verdict == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "Norm(A*x - y)**2 <= x.T*A*y",
        "Inverse(A.T)*x == y/2",
        "Trace(A*B) <= Frobenius(A + Identity(dim))",
        "Gradient(y.T*x, x) == y",
    ],
)
def test_printed_as_written(text):
    assert repr(read(f"{text} | | A, B: matrix; x, y: vector").goal) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A*A == A", "cannot multiply a m×n matrix by a m×n matrix"),
        ("x + 1 == x", "cannot add a vector of size n and a number"),
        ("Trace(A) > 0", "needs a square matrix"),
        ("Det(A.T*A) >= 0", "whose size is a number"),
        ("A >= 0", "PositiveSemidefinite"),
        ("Norm(A) >= 0", "Frobenius"),
        ("x[0] > 0", "the index 0"),
        ("exp(x) > 0", "cannot be applied"),
        ("Gradient(x.T*x, 2*x) == x", "expected the name"),
        ("Convex(x)", "expected a function"),
        ("[[1, 2], [3]] == 0", "same length"),
    ],
)
def test_bad_input_is_named(text, cause):
    with pytest.raises(symlt.SymltError, match=cause):
        read(f"{text} | | A: matrix(m, n); x: vector(n)")


def test_a_literal_has_no_entry_outside_its_range():
    assert symlt.prove("[1, 2][i] <= 2", integers="i").verdict == "refuted"
    assert symlt.prove("[1, 2][i] <= 2", integers="i", assume="1 <= i <= 2").verdict == "proved"


def test_a_witness_is_shown_when_an_index_bounds_itself():
    assumption = "ForAll(k, integer(k) -> (1 <= k and k <= k**2) -> x(k) >= 0)"
    result = symlt.prove("x(1) >= 1", assume=[assumption], declare="x: sequence")
    assert witness_text(result.evidence.witness, result.claim) == {"x": "Lambda(x, 0)"}
