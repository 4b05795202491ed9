import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from symlt.errata import ledger

ROOT = Path(__file__).parents[2]
VARIANCE = """format = 1
[[erratum]]
id = "variance"
printed = 'p(1-p) \\le \\frac{1}{8}'
corrected = 'p(1-p) \\le \\frac{1}{4}'
assume = ["p >= 0", "p <= 1"]
"""
IN_FILE = VARIANCE + 'file = "ch.tex"\n'


def chapter(*formulas, condition="0 \\le p \\le 1"):
    return f"Let ${condition}$.\nThen\n" + "".join(f"\\[ {formula} \\]\n" for formula in formulas)


def test_the_whole_story_in_a_repository(book):
    def run(*words):
        program = Path(sys.executable).with_name("symlt") if words[0] == "symlt" else words[0]
        return subprocess.run([program, *words[1:]], capture_output=True, text=True, check=words[0] == "git")

    def commit(formula):
        (book / "ch.tex").write_text(chapter(formula))
        run("git", "add", ".")
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Edit")

    run("git", "init")
    commit("p(1-p) \\le \\frac{1}{8}")
    found = run("symlt", "check", "ch.tex")
    assert found.returncode == 1 and "ch.tex:3" in found.stdout
    assert run("symlt", "errata", "add", "ch.tex:3").returncode == 0
    assert run("symlt", "errata", "check").returncode == 1
    commit(ledger.load(book / "errata.toml")[0].corrected)
    assert run("symlt", "errata", "check").returncode == 0
    commit("\\tfrac18 \\geq p \\cdot \\left( 1 - p \\right)")
    again = run("symlt", "errata", "check")
    assert again.returncode == 1 and "the mistake is at ch.tex:3" in again.stdout


def test_the_projects_own_ledger(symlt):
    assert symlt("errata", "check", ROOT / "errata.toml") == (
        0,
        "4 errata: 0 regressed, 0 wrong, 0 undecided, 4 fixed\n",
    )


def test_format_1_opens_whole():
    (entry,) = ledger.load(Path(__file__).with_name("formats") / "ledger-1.toml")
    assert (entry.id, entry.file, entry.integers, entry.corrected_assume) == ("mean", "ch.tex", ("n",), ("n >= 1",))
    assert entry.details == {"page": "12", "edition": "2", "date": "2026-03-01", "reporter": "a reader", "note": "0/0"}


@pytest.mark.parametrize(
    ("formulas", "status"),
    [
        (["p (1 - p) \\leq {1 \\over 4}"], 0),
        (["0 \\le (p)(1-p) \\le 0.25 < 1"], 0),
        (["p(1-p) \\le 1/4", "0 \\le p(1-p) \\le 1/8"], 1),
        (["p - p^2 \\le 1/4"], 1),  # equivalent, but not the correction
        (["p \\le 1"], 1),
    ],
)
def test_formulas_are_compared_by_structure(book, symlt, formulas, status):
    (book / "errata.toml").write_text(IN_FILE)
    (book / "ch.tex").write_text(chapter(*formulas))
    assert symlt("errata", "check")[0] == status


def test_a_true_link_of_a_wrong_chain_may_stay(book, symlt):
    entry = IN_FILE.replace("'p(1-p) \\le \\frac{1}{8}'", "'-1 <= p*(1-p) <= 1/8'")
    (book / "errata.toml").write_text(entry)
    (book / "ch.tex").write_text(chapter("-1 \\le p(1-p) \\le 1/4"))
    assert symlt("errata", "check")[0] == 0


@pytest.mark.parametrize(("condition", "status"), [("0 < p \\le 1", 0), ("p \\in [1/2, 1]", 0), ("0 \\le p \\le 1", 1)])
def test_the_draft_must_state_a_condition_that_was_missing(book, symlt, condition, status):
    (book / "errata.toml").write_text(
        "format = 1\n[[erratum]]\nid = 'log'\nprinted = 'log(p) <= 0'\ncorrected = 'log(p) <= 0'\n"
        "assume = ['0 <= p <= 1']\ncorrected_assume = ['p > 0']\nfile = 'ch.tex'\n"
    )
    (book / "ch.tex").write_text(chapter("\\log p \\le 0", condition=condition))
    assert symlt("errata", "check")[0] == status


@pytest.mark.parametrize(
    ("old", "new", "status", "said"),
    [
        ("{8}", "{2}", 1, "'printed' is proved"),
        ("{4}", "{5}", 1, "'corrected' is refuted"),
        ("assume", "asume", 2, "errata.toml:6: unknown key 'asume'"),
        ('id = "variance"\n', "", 2, "errata.toml:2: this entry has no 'id'"),
        ("format = 1", "format = 2", 2, "upgrade symlt"),
        ("format = 1", "", 2, "format = 1"),
        ("[[erratum]]", "[erratum]", 2, "[[erratum]]"),
        ('["p >= 0", "p <= 1"]', "3", 2, "errata.toml:6: 'assume' must be"),
        ('"p >= 0"', '"p >="', 2, "errata.toml:2: expected"),
        ("'p(1-p) \\le \\frac{1}{8}'", '"p(1-p) < \\frac{1}{8}"', 2, "single quotes"),
        ("assume", "file = '../../elsewhere.tex'\nassume", 2, "outside the project"),
        ("assume", "file = 'gone.tex'\nassume", 2, "gone.tex"),
        ("assume", "note = '''\n[[erratum]]\nid = 1\n'''\nbad = 1\nassume", 2, "errata.toml:10: unknown key 'bad'"),
    ],
)
def test_wrong_entries_and_bad_ledgers(book, symlt, old, new, status, said):
    (book / "errata.toml").write_text(VARIANCE.replace(old, new))
    found, output = symlt("errata", "check")
    assert found == status and said in output


def test_a_repeated_id_names_both_lines(book, symlt):
    (book / "errata.toml").write_text(VARIANCE + VARIANCE.removeprefix("format = 1\n"))
    assert symlt("errata", "check") == (2, "error: errata.toml:8: the id 'variance' is also used on line 2\n")


def test_an_entry_that_cannot_be_decided(book, symlt):
    hard = "Sum(sin(k**2)/k**2, (k, 1, oo)) != sqrt(2)*Sum(cos(k**3)/k**2, (k, 1, oo))"
    (book / "errata.toml").write_text(VARIANCE.replace("p(1-p) \\le \\frac{1}{4}", hard))
    status, output = symlt("errata", "check", "--json", "--timeout", 1)
    assert (status, json.loads(output)["status"]) == (3, "undecided")


def test_adding_keeps_comments_order_and_line_ends(book, symlt):
    before = f"# Ours.\n{VARIANCE}# The end.\n".replace("\n", "\r\n").encode()
    (book / "errata.toml").write_bytes(before)
    (book / "ch.md").write_text("Let $C > 0$, and put $s = 4t/C$. Then\n$$-st + s^2 C/8 = -t^2/C.$$\n")
    assert symlt("errata", "add", "ch.md:2", "--id", "exponent")[0] == 0
    assert (book / "errata.toml").read_bytes().startswith(before)
    assert "already has" in symlt("errata", "add", "ch.md:2")[1]
    assert "the mistake is at ch.md:2" in symlt("errata", "check")[1]
    (book / "ch.md").write_text("Let $C > 0$, and put $s = 4t/C$. Then\n$$-st + s^2 C/8 = -2t^2/C.$$\n")
    assert symlt("errata", "check")[0] == 0


def test_adding_a_step_about_random_variables(book, symlt):
    draft = "Let $X$ be a random variable. Then\n$$\\mathrm{Var}(X) = E[X^2] SIGN (E[X])^2.$$\n"
    (book / "ch.md").write_text(draft.replace("SIGN", "+"))
    assert symlt("errata", "add", "ch.md:2")[0] == 0
    (book / "ch.md").write_text(draft.replace("SIGN", "-"))
    assert symlt("errata", "check")[0] == 0


def test_adding_refuses_a_sound_step_and_a_wrong_correction(book, symlt):
    (book / "ch.tex").write_text(chapter("p(1-p) \\le 1/4", "p(1-p) \\le 1/8"))
    assert "no step there is refuted" in symlt("errata", "add", "ch.tex:3")[1]
    assert "'corrected' is refuted" in symlt("errata", "add", "ch.tex:4", "--corrected", "p*(1-p) <= 1/5")[1]
    assert not (book / "errata.toml").exists()


def test_a_full_disk_leaves_the_ledger_whole(book, symlt, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (book / "errata.toml").write_text(VARIANCE)
    (book / "ch.tex").write_text(chapter("p(1-p) \\le 1/8"))
    monkeypatch.setattr(os, "fsync", full)
    assert symlt("errata", "add", "ch.tex:3") == (2, "error: errata.toml: No space left on device\n")
    assert (book / "errata.toml").read_text() == VARIANCE and len(list(book.iterdir())) == 2


@pytest.mark.parametrize(
    ("kind", "escaped"), [("markdown", r"\<b\>"), ("latex", r"\textbackslash{}input"), ("html", "&lt;b&gt;")]
)
def test_a_report_has_a_counterexample_and_keeps_text_as_text(book, symlt, kind, escaped):
    (book / "errata.toml").write_text(VARIANCE + "note = '<b> \\input{x}'\n")
    status, output = symlt("errata", "report", "--format", kind)
    assert status == 0 and "at p = 1/2" in output and escaped in output and "<b>" not in output
