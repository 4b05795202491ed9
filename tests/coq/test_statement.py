"""Coq reads the trusted printer's text as the term that was meant."""

import operator
import random

import mpmath
import pytest
from flint import fmpq

from symlt.coq import compiler, library
from symlt.coq.statement import Printer, claim_text, identifier
from symlt.terms.build import FALSE, PI, TRUE
from symlt.terms.claim import Claim
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION, PROP, REAL, SIGNATURE
from symlt.terms.term import lam, make, num, var

PREFIX = {
    "add": "Rplus", "sub": "Rminus", "mul": "Rmult", "div": "Rdiv", "pow": "power", "neg": "Ropp", "abs": "Rabs",
    "log": "ln", "min": "Rmin", "ite": "ite", "le": "Rle", "lt": "Rlt", "eq": "@eq R", "and": "and", "or": "or",
    "implies": "(fun p q : Prop => p -> q)", "sum": "sum", "true": "True", "false": "False", "pi": "PI",
}  # fmt: skip
HOSTILE = [
    "fun", "exp", "ε", "x*)", "(*", "R", "PI", "ln", "power", "S", "forall", "exists", "x", "x'", "x_", "_", "", "1",
    "True", "λ", "mod", "is", "of", "by", "Type", "x. Admitted.", '"', "x\n",
    "日本", "x₁", "Ω·", "Symlt.Logic.a", "\ud800",
]  # fmt: skip


def random_term(rng, sort, depth, names):
    if sort == FUNCTION:
        bound = var(rng.choice(HOSTILE))
        return lam(bound, random_term(rng, REAL, depth, [*names, bound]))
    if depth <= 0:
        numbers = [num(fmpq(rng.randint(-3, 3), rng.randint(1, 2))), num(-(3**300))]
        return rng.choice([TRUE, FALSE] if sort == PROP else [*numbers, *rng.sample(names, 2), names[-1]])
    if sort == PROP and rng.random() < 0.3:
        bound = var(rng.choice(HOSTILE))
        body = random_term(rng, PROP, depth - 1, [*names, bound])
        return rng.choice(
            [make("forall", lam(bound, body)), make("exists", lam(bound, body)), make("implies", body, FALSE)]
        )
    op = rng.choice([op for op in PREFIX if SIGNATURE[op][1] == sort and SIGNATURE[op][0]])
    return make(op, *[random_term(rng, s, depth - rng.randint(1, 2), names) for s in SIGNATURE[op][0]])


def prefix(t, names, depth=0):
    """With every bracket, no notation and none of the user's names."""
    if t.op == "var":
        return f"v{names.index(t)}"
    if t.op == "bound":
        return f"b{depth - t.loose}"
    if t.op == "num":
        return f"(IZR ({t.value}))" if t.value.q == 1 else f"(Rdiv (IZR ({t.value.p})) (IZR {t.value.q}))"
    if t.op == "lam":
        return f"(fun b{depth} : R => {prefix(t.args[0], names, depth + 1)})"
    head = {"forall": "@all R", "exists": "@ex R", **PREFIX}[t.op]
    return f"({head} {' '.join(prefix(arg, names, depth) for arg in t.args)})"


def test_brackets_binders_and_hostile_names():
    rng, names, chosen = random.Random(0), [var(name) for name in HOSTILE], {}
    for variable in names:
        chosen[variable] = identifier(variable.name, list(chosen.values()))
    plain = " ".join(f"v{index}" for index in range(len(names)))
    text = ""
    for t in [random_term(rng, PROP, 5, names) for _ in range(150)]:
        printed = f"fun {' '.join(chosen.values())} : R => {Printer(chosen).text(t)}"
        text += f"Goal ({printed}) = (fun {plain} : R => {prefix(t, names)}). reflexivity. Qed.\n"
    assert compiler.run(library.header(text) + text) == ""


VALUES = {name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs")}
VALUES |= {name: getattr(mpmath, name) for name in ("exp", "log", "sqrt", "sin", "cos", "atan", "sinh", "cosh", "tanh")}
VALUES |= {"div": operator.truediv, "pow": operator.pow, "pi": lambda: +mpmath.pi}


def test_values_agree_with_mpmath():
    rng = random.Random(1)

    def sample(op, depth):
        if depth == 0:
            p, q = rng.randint(-5, 5) or 7, rng.randint(1, 3)
            return rng.choice([(num(fmpq(p, q)), mpmath.mpf(p) / q)] * 5 + [(PI, +mpmath.pi)])
        while True:
            parts = [sample(rng.choice(list(VALUES)), depth - 1) for _ in SIGNATURE[op][0]]
            if op not in ("log", "sqrt", "pow") or parts[0][1] > 0:
                found = VALUES[op](*[number for _, number in parts])
                if 0.01 < abs(found) < 6:
                    return make(op, *[t for t, _ in parts]), found

    text = ""
    for t, found in [sample(op, 2) for op in [*VALUES] * 2]:
        close = f"{int(found * 10**6) - 2} < 1000000 * ({Printer({}).text(t)}) < {int(found * 10**6) + 2}"
        text += f"Goal {close}. rewrite ?Symlt.Tools.power_positive; unfold tanh, sinh, cosh; repeat split; interval."
        text += " Qed.\n"
    assert compiler.run(f"{library.header(text)}From Interval Require Import Tactic.\n{text}") == ""


def test_a_statement_has_the_users_names_and_the_conditions_of_definedness():
    scope = {"n": var("n", integer=True)}
    claim = Claim(parse("log(ε)/n <= ε**2", scope), (parse("n >= 1", scope),))
    body = "forall (n ε : R),\n  integer n ->\n  1 <= n ->\n  (0 < ε /\\ n <> 0) /\\ ln ε / n <= ε ** 2"
    assert claim_text(claim) == body
    assert claim_text(claim, refuted=True) == f"~ ({body})"


@pytest.mark.parametrize(
    ("name", "printed"), [("ε", "ε"), ("x_1", "x_1"), ("fun", "fun'"), ("exp", "exp'"), ("*)", "v")]
)
def test_identifier(name, printed):
    assert identifier(name) == printed
