"""Verdicts from the engine, and the numeric checks on their own."""

import subprocess
import sys

import pytest

import symlt
from symlt.engine import NO_ADMISSIBLE_POINT, decide, verify_numeric, verify_random
from symlt.errors import SymltError
from symlt.reading import read_claim
from symlt.search.prover import Effort
from symlt.terms.claim import Claim
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import var

NO_SEARCH = Effort(0, 0)
CHECKS = pytest.mark.parametrize("check", [verify_numeric, verify_random])


def about_sequences(goal, *assumptions):
    scope = {"f": var("f", FUNCTION), "n": var("n", integer=True), "i": var("i", integer=True)}
    return Claim(parse(goal, scope), tuple(parse(p, scope) for p in assumptions))


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ("exp(x) >= 1 + x", [], "proved"),
        ("exp(x) > 1 + x", [], "refuted"),
        ("x/x == 1", [], "refuted"),
        ("x**x >= 0.6922006276", ["x > 0"], "refuted"),
        ("x + y < sqrt(2)", ["x**2 + y**2 == 1"], "refuted"),
        ("exp(10**(-50)) == 1 + 10**(-50)", [], "refuted"),
        ("Exists(x, x**2 == a)", [], "refuted"),
    ],
)
def test_verdicts(claim, assume, verdict):
    result = decide(read_claim(claim, assume))
    assert (result.verdict, result.notes) == (verdict, [])


def test_a_claim_without_a_proof_is_tested_and_names_its_open_goal():
    claim = read_claim("cosh(s) <= exp(s**2/2)")
    result = decide(claim, effort=NO_SEARCH)
    assert (result.verdict, result.open_goal) == ("tested", claim.goal)
    assert result.points > 100
    assert decide(claim, effort=NO_SEARCH, fallback=False).verdict == "unknown"


@pytest.mark.parametrize("assume", [["x > 1", "x < 0"], ["x <= 1", "x >= 1 + 10**(-40)"], ["log(x) > 0", "x < 0"]])
def test_contradictory_assumptions_are_an_error(assume):
    with pytest.raises(SymltError, match="contradict"):
        decide(read_claim("x == x", assume))


def test_a_proof_without_an_admissible_point_says_so():
    result = decide(read_claim("a == a", ["a**3 + b**3 == c**3", "a > 0", "b > 0"], integers=["a", "b", "c"]))
    assert (result.verdict, result.notes) == ("proved", [NO_ADMISSIBLE_POINT])


def test_an_uncertified_counterexample_is_a_warning():
    result = decide(read_claim("x <= 1/2", ["x*exp(x) == 1"]), effort=NO_SEARCH)
    assert result.verdict == "unknown"
    assert "near x = 0.567143" in result.notes[0]


def test_running_out_of_time_is_said():
    result = decide(read_claim("cosh(s) <= exp(s**2/2)"), timeout=0)
    assert (result.verdict, result.notes) == ("unknown", ["the time ran out"])


@CHECKS
def test_checks_never_prove(check):
    result = check(read_claim("-p*u + log(1 - p + p*exp(u)) <= u**2/8", ["0 <= p <= 1"]))
    assert result.verdict == "tested"
    assert result.points >= 100


@CHECKS
def test_checks_catch_a_wrong_constant(check):
    assert check(read_claim("-p*u + log(1 - p + p*exp(u)) <= u**2/10", ["0 <= p <= 1"])).verdict == "refuted"


@CHECKS
def test_checks_count_distinct_points(check):
    assert check(read_claim("n**2 <= 9", ["1 <= n <= 3"], integers=["n"])).points == 3


@CHECKS
def test_no_admissible_point_is_never_tested(check):
    assert check(read_claim("x == x", ["x > 1", "x < 0"])).verdict == "unknown"


@CHECKS
def test_checks_range_over_sequences(check):
    within = ("n >= 1", "ForAll(i, Implies(And(1 <= i, i <= n), And(0 <= f(i), f(i) <= 1)))")
    assert check(about_sequences("Sum(f(k)**2, (k, 1, n)) <= Sum(f(k), (k, 1, n))", *within)).verdict == "tested"
    wrong = check(about_sequences("Sum(f(k), (k, 1, n)) <= Sum(f(k)**2, (k, 1, n))", *within))
    assert wrong.verdict == "refuted" or (wrong.verdict == "unknown" and wrong.suspect)


@pytest.mark.parametrize("options", [{"dps": 15}, {"dps": "many"}, {"examples": 0}, {"seed": -1}])
def test_bad_options(options):
    with pytest.raises(SymltError, match="must be a whole number"):
        (verify_numeric if "dps" in options else verify_random)(read_claim("x <= x + 1"), **options)


def test_random_checks_are_seeded_and_write_no_files(tmp_path):
    program = (
        "from symlt.engine import verify_random; from symlt.reading import read_claim;"
        "print(verify_random(read_claim('x*y <= x**2 + y**2'), seed=3).points)"
    )
    shown = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert int(shown.stdout) == verify_random(read_claim("x*y <= x**2 + y**2"), seed=3).points
    assert not list(tmp_path.iterdir())


def test_the_floor_of_a_tiny_ball_does_not_abort_the_process():
    assert symlt.prove("floor(exp(-exp(100))*sin(pi)) == 1").verdict == "refuted"


def test_a_witness_is_shown_where_a_sum_ends_at_a_bound_variable():
    every = "ForAll(m, integer(m) -> Sum(x(j), (j, 1, m)) <= m^2)"
    result = symlt.prove("x(1) > 0", assume=[every], declare="x: sequence")
    assert result.verdict == "refuted"
    assert "x" in result.witness
