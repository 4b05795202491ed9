"""The Coq library proves every fact, defines every operator, and builds safely into the cache."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from symlt.coq import compiler, library
from symlt.coq.statement import INFIX, NAMES, sort_text
from symlt.errors import SymltError
from symlt.kernel import facts
from symlt.terms.sorts import SIGNATURE


def test_every_fact_has_its_lemma():
    assert [name for topic in library.topics() for name in library.missing(topic)] == []
    library.check_facts(list(facts.sources()))


def test_every_operator_is_defined_at_its_sorts():
    text = "".join(
        f"Check ({NAMES.get(op, op)} : {' -> '.join(f'({sort_text(sort)})' for sort in (*arguments, result))}).\n"
        for op, (arguments, result) in SIGNATURE.items()
        if op not in INFIX and op != "neg"
    )
    assert "has_integral" in compiler.run(library.header(text) + text)


def test_the_library_assumes_nothing():
    for file in compiler.THEORIES.glob("*.v"):
        code = re.sub(r"\(\*.*?\*\)", "", file.read_text("utf-8"), flags=re.DOTALL)
        assert not re.search(r"\b(Admitted|admit|Axioms?|Parameters?|Conjecture|Unset \w+ Checking)\b", code), file.name


@pytest.mark.parametrize(
    "source",
    [
        "Lemma wrong : False. Admitted.",
        "Axiom classic : False. Definition wrong := classic.",
        "Module PrimInt63. Axiom int : False. End PrimInt63. Import PrimInt63. Definition wrong := int.",
        "Module PrimInt63. Axiom int : False. End PrimInt63. Definition wrong := PrimInt63.int.",
        "Module Classical_Prop. Axiom classic : False. End Classical_Prop. Definition wrong := Classical_Prop.classic.",
        "Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n. Definition wrong := loop 0.",
    ],
)
def test_the_audit_refuses_other_axioms(source):
    with pytest.raises(compiler.CoqError, match="not one of the listed axioms"):
        library.audit(source, ["wrong"])


@pytest.fixture
def theories(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "THEORIES", tmp_path)
    monkeypatch.setattr(compiler, "user_cache_path", lambda _: tmp_path / "a cache")
    (tmp_path / "Low.v").write_text("Definition one := 1.")
    (tmp_path / "High.v").write_text("From Symlt Require Import Low.\nDefinition two := S one.")
    (tmp_path / "Broken.v").write_text("\nDefinition three := four.")
    return tmp_path


def test_builds_that_start_together_agree(theories):
    with ThreadPoolExecutor(3) as pool:
        outputs = list(pool.map(compiler.run, ["From Symlt Require Import High.\nCompute two."] * 3))
    assert all("= 2" in output for output in outputs)
    assert len(list((theories / "a cache" / "coq").iterdir())) == 2


def test_a_change_rebuilds_the_file_and_what_requires_it(theories):
    low, high = compiler.build(["High"])
    (theories / "High.v").write_text("From Symlt Require Import Low.")
    second = compiler.build(["High"])
    assert second[0] == low and second[1] != high
    (theories / "Low.v").write_text("")
    assert set(compiler.build(["High"])).isdisjoint(second)


def test_a_broken_file_is_named_and_leaves_nothing_behind(theories):
    with pytest.raises(SymltError, match=r"Broken\.v:2: The reference four"):
        compiler.build(["Broken"])
    assert not list((theories / "a cache" / "coq").iterdir())


def test_a_cache_that_cannot_be_written(theories):
    (theories / "a cache").write_text("")
    with pytest.raises(SymltError, match="cannot write"):
        compiler.build(["Low"])


def test_a_damaged_cache_is_named(theories):
    (folder,) = compiler.build(["Low"])
    (folder / "Low.vo").write_bytes(b"junk")
    with pytest.raises(SymltError, match=r"delete .*a cache"):
        compiler.run("From Symlt Require Low.")
