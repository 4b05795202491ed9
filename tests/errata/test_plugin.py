import subprocess
import sys

import pytest

from symlt import assert_proved, assert_refuted

LEMMAS = """from symlt import Lemma

square = Lemma("square", statement="x**2 + 1 >= 2*x")
wrong = Lemma("wrong", statement="x**2 >= x")
"""


def run_pytest(*words):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def test_drafts_ledgers_and_lemma_files_become_tests(book):
    (book / "right.md").write_text("Let $x > 0$. Then\n$$x + 1/x \\ge 2.$$\n")
    (book / "wrong.tex").write_text("Let $0 \\le p \\le 1$. Then\n\\[p(1-p) \\le 1/8.\\]\n")
    (book / "errata.toml").write_text("format = 1\n[[erratum]]\nid = 'e'\nprinted = 'E < 2'\ncorrected = 'E < 3'\n")
    (book / "mine.py").write_text(LEMMAS)
    (book / "script.py").write_text("raise SystemExit('not a lemma file')\n")
    (book / "requirements.txt").write_text("symlt>=0.1\n")
    (book / "notes.txt").write_text("So $1 + 1 = 2$.\n")
    (book / "_build").mkdir()
    (book / "_build/copy.md").write_text("$1 + 1 = 3$\n")
    (book.parent / "outside.md").write_text("$1 + 1 = 3$\n")
    (book / "link.md").symlink_to(book.parent / "outside.md")
    output = run_pytest("--symlt")
    assert "2 failed, 4 passed" in output and "error: this step is false" in output and "wrong.tex:2:10" in output


def test_unused_it_loads_nothing(book):
    (book / "wrong.md").write_text("$$1 + 1 = 3$$\n")
    (book / "test_it.py").write_text("import sys\ndef test_it():\n    assert 'symlt.terms' not in sys.modules\n")
    assert "1 passed" in run_pytest()


def test_assertions():
    assert assert_proved("log(x) <= x - 1", assume="x > 0").verdict == "proved"
    assert assert_refuted("x/x == 1").verdict == "refuted"
    with pytest.raises(AssertionError, match="expected proved, but got refuted"):
        assert_proved("x**2 >= x")
    with pytest.raises(AssertionError, match="expected refuted, but got proved"):
        assert_refuted("x**2 >= 0")
