"""Certificates survive a round trip, and no corruption gets past the kernel or out as a stray exception."""

import json
import random
from pathlib import Path

import pytest

from symlt.errors import SymltError
from symlt.kernel import certificate, rules
from symlt.kernel.meaning import counterexample
from symlt.kernel.theorem import KernelError
from symlt.kernel.verdict import Refutation
from symlt.search.logic import combine, conjoin
from symlt.search.prover import find_proof
from symlt.terms.build import FALSE
from symlt.terms.claim import Claim
from symlt.terms.parser import parse
from symlt.terms.term import num, var


@pytest.fixture(scope="module")
def proof():
    return find_proof(Claim(parse("sin(x) <= x"), (parse("x >= 0"),))).proof


@pytest.fixture(scope="module")
def refutation():
    claim, witness = Claim(parse("x < 0")), {var("x"): num(7**6000)}
    (_, failure) = counterexample(claim, witness).args
    absurd = combine(FALSE, rules.assume(failure.args[0]))
    return Refutation(claim, witness, conjoin(conjoin(), rules.discharge(failure.args[0], absurd)))


def test_every_rule_has_a_layout():
    assert {name: len(kinds) for name, kinds in certificate.LAYOUT.items()} == {
        name: rule.__code__.co_argcount for name, rule in rules.RULES.items()
    }


def test_round_trip(proof, refutation):
    for evidence in (proof, refutation):
        text = certificate.dumps(evidence)
        loaded = certificate.loads(text)
        assert (type(loaded), loaded.claim) == (type(evidence), evidence.claim)
        assert certificate.dumps(loaded) == text
    assert loaded.witness == refutation.witness


def changed(evidence, **fields):
    return json.dumps(json.loads(certificate.dumps(evidence)) | fields)


def test_a_newer_version_is_refused(proof):
    with pytest.raises(SymltError, match=r"version 2.*upgrade symlt"):
        certificate.loads(changed(proof, version=2))


def test_a_claim_is_a_proposition_and_a_verdict_is_one_of_two(refutation):
    with pytest.raises(KernelError, match="not a proposition"):
        certificate.loads(changed(refutation, goal=0))
    with pytest.raises(KernelError, match="unknown verdict"):
        certificate.loads(changed(refutation, verdict="tested"))


def test_a_certificate_of_version_1_still_opens():
    loaded = certificate.loads(Path(__file__).with_name("certificate-1.json").read_bytes())
    assert (loaded.verdict, loaded.claim.goal) == ("proved", parse("cosh(s) <= exp(s**2/2)"))


def test_a_step_has_the_arguments_of_its_rule(proof):
    steps = json.loads(certificate.dumps(proof))["steps"]
    with pytest.raises(KernelError, match="wrong number"):
        certificate.loads(changed(proof, steps=[*steps[:-1], [*steps[-1], 0]]))


def test_dropping_an_assumption_is_refused(proof):
    with pytest.raises(KernelError, match="assumes more"):
        certificate.loads(changed(proof, assumptions=[]))


@pytest.mark.parametrize("text", ["", "[]", "{}", "[" * 100_000, b"\xff", '{"format": "symlt certificate"}'], ids=len)
def test_other_files_are_refused(text):
    with pytest.raises(SymltError):
        certificate.loads(text)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ([["bound", 0, "prop"], ["lam", "t", "real", 0]], "wrong sort"),
        ([["bound", 1, "prop"], ["lam", "t", "prop", 0], ["lam", "u", "real", 1]], "wrong sort"),
        ([["bound", 0, "prop"], ["bound", 0, "real"], ["ite", 0, 1, 1]], "two sorts"),
        ([["bound", 0, "prop"]], "no binder"),
        ([["bound", -1, "prop"]], "no binder"),
        ([["var", "x", "complex", False]], "unknown sort"),
        ([["true"], ["and", 0, -1]], "does not come before"),
        ([["true"], ["neg", 0]], "cannot be applied"),
        ([["num", "1/0"]], "malformed"),
        ([["bound", 0, "real"], ["lam", "t", "real", 0], ["num", "1"], ["app", 1, 2]], "normal form"),
    ],
)
def test_ill_formed_terms_are_refused(proof, terms, reason):
    with pytest.raises((KernelError, SymltError), match=reason):
        certificate.loads(changed(proof, terms=terms, steps=[["assume", 0]]))


def test_random_corruption_is_refused_or_harmless(proof, refutation):
    rng, refused = random.Random(0), 0
    junk = [None, True, -1, 0, 1, 2, 5, 10**30, 0.5, "", "le", "lam", "app", "real", "assume", [], [0], [[0, 0]], {}]
    for evidence in [proof, refutation] * 300:
        holder = data = json.loads(certificate.dumps(evidence))
        key = rng.choice([*data, *["terms", "steps"] * 5])
        while isinstance(holder[key], list) and holder[key] and rng.random() < 0.9:
            holder, key = holder[key], rng.randrange(len(holder[key]))
        holder[key] = rng.choice(junk)
        try:
            loaded = certificate.loads(json.dumps(data))
        except (KernelError, SymltError):
            refused += 1
        else:
            assert loaded.verdict == evidence.verdict
    assert refused > 500
