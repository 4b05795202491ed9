import io
import json
import sqlite3

import pytest

from symlt.cli import main
from symlt.drafts import check
from symlt.drafts.checking.store import cache_file

WRONG = "Let $C>0$, $t>0$ and $s=4t/C$. Then\n\\[\n  -st+\\frac{s^2C}{8} = -\\frac{t^2}{C}\n\\]\n"


@pytest.fixture
def draft(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ch.tex").write_text(WRONG + "\\section{Next} So $(x+1)^2\\ge 2x$ and $a\\otimes b+1=2$.")
    return "ch.tex"


def test_the_diagnostic(draft, capsys):
    assert main(["check", draft]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "error: this step is false",
        " --> ch.tex:3:22",
        "  |",
        "3 |   -st+\\frac{s^2C}{8} = -\\frac{t^2}{C}",
        "  |                      ^ at C = 1, t = 1 the left side is -2 and the right side is -1",
        "  = using: s=4t/C (line 1), C>0 (line 1), t>0 (line 1)",
        "  = fix: -st+\\frac{s^2C}{8} = -\\frac{2t^2}{C} is proved",
        "",
        "6 steps: 1 refuted, 1 proved, 0 conditional, 0 tested, 0 unknown, 1 unread, 3 given",
    ]


def test_json_is_the_same_for_any_number_of_jobs(draft, capsys):
    outputs = []
    for jobs in "12":
        main(["check", draft, "--json", "--no-cache", "--jobs", jobs])
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1]
    record = json.loads(outputs[0].splitlines()[3])
    assert (record["line"], record["column"], record["witness"]) == (3, 22, {"C": "1", "t": "1"})
    assert not cache_file().exists()


@pytest.mark.parametrize(("text", "options", "status"), [("$1+1=2$", ["--strict"], 0), ("So $f(x)\\le g(x)+x$", [], 0),
                                                         ("So $f(x)\\le g(x)+x$", ["--strict"], 3)])  # fmt: skip
def test_standard_input_and_statuses(text, options, status, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["check", "-", *options]) == status


def test_a_second_run_does_not_search(draft, monkeypatch):
    first = [step.record() for step in check(draft)]
    monkeypatch.setattr("symlt.search.prover.find_proof", None)
    assert [step.record() for step in check(draft)] == first


def test_an_edited_cache_proves_nothing(draft):
    check(draft)
    with sqlite3.connect(cache_file()) as database:
        certificates = [row[0] for row in database.execute("select answer from answers where length(answer) > 20")]
    for answer in [*certificates, b"0", b"1", b"junk"]:
        with sqlite3.connect(cache_file()) as database:
            database.execute("update answers set answer = ?", (answer,))
        assert check(draft)[3].verdict != "proved"


def test_a_damaged_or_unwritable_cache_changes_nothing(draft, monkeypatch):
    first = [step.verdict for step in check(draft)]
    cache_file().write_bytes(b"not a database" * 99)
    assert [step.verdict for step in check(draft)] == first
    monkeypatch.setenv("SYMLT_CACHE", f"{draft}/below a file")
    assert [step.verdict for step in check(draft)] == first


@pytest.mark.parametrize("option", ["--html", "--sarif"])
def test_a_report_does_not_replace_a_draft(draft, option, tmp_path):
    before = (tmp_path / draft).read_text()
    assert main(["check", ".", option, draft]) == 2
    assert (tmp_path / draft).read_text() == before
