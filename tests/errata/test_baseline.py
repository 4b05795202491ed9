import json
import shutil
from pathlib import Path

import pytest
from sarif_pydantic import Sarif

WRONG = "Let $0 \\le p \\le 1$. Then\n$$p(1-p) \\le 1/8.$$\n\n"
RIGHT = "Let $x > 0$. Then\n$$x + 1/x \\ge 2.$$\n\n"
SAMPLE = Path(__file__).with_name("formats") / "baseline-1.json"


@pytest.mark.parametrize(
    ("draft", "status"),
    [
        (WRONG + RIGHT, 0),
        ("# Moved\n\n" + RIGHT + WRONG.replace("\\le 1/8", "\\leq \\frac{1}{8}"), 0),
        (WRONG, 0),
        (WRONG + RIGHT + "# Again\n\n" + WRONG, 1),
        (WRONG + RIGHT.replace("ge 2", "ge 3"), 1),
        (WRONG + RIGHT.replace("Let $x > 0$. ", ""), 1),
    ],
)
def test_only_what_gets_worse_fails(book, symlt, draft, status):
    shutil.copy(SAMPLE, book / "known.json")
    (book / "ch.md").write_text(draft)
    assert symlt("check", "ch.md", "--baseline", "known.json")[0] == status


def test_updating_one_file_keeps_the_others(book, symlt):
    (book / "a.md").write_text(WRONG)
    (book / "b.md").write_text(RIGHT)
    for name in ("a.md", "b.md"):
        assert symlt("check", name, "--baseline", "known.json", "--update-baseline")[0] == 0
    assert symlt("check", ".", "--baseline", "known.json")[0] == 0
    assert symlt("check", ".")[0] == 1


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{"format": 2}', "upgrade symlt"),
        ("{", "not a baseline"),
        ("[]", "not a baseline"),
        ("# Notes", "not a baseline"),
    ],
)
def test_a_file_that_is_no_baseline_is_refused_and_kept(book, symlt, content, said):
    (book / "ch.md").write_text(RIGHT)
    (book / "known.json").write_text(content)
    status, output = symlt("check", "ch.md", "--baseline", "known.json", "--update-baseline")
    assert status == 2 and said in output and (book / "known.json").read_text() == content


def test_sarif_and_annotations(book, symlt):
    (book / "ch 1,a.md").write_text(RIGHT + WRONG)
    status, output = symlt("check", ".", "--sarif", "out.sarif", "--github")
    assert status == 1 and output.startswith(
        "::error file=ch 1%2Ca.md,line=5,col=10,title=symlt::this step is false%0A"
    )
    (result,) = Sarif.model_validate(json.loads((book / "out.sarif").read_text())).runs[0].results
    place = result.locations[0].physical_location
    assert (place.artifact_location.uri, place.region.start_line) == ("ch%201%2Ca.md", 5)
