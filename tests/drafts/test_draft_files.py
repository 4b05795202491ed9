import json
import os
import re
from pathlib import Path

import pytest

from symlt.drafts import check, check_text
from symlt.errors import SymltError, SymltWarning


def write(folder, **files):
    for name, text in files.items():
        path = folder / name.replace("__", "/").replace("_", ".")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def places(steps):
    return [(step.line, step.column, step.verdict) for step in steps]


def test_chains_split_at_each_sign():
    text = "So\n\\begin{align}\n  (x+1)^2 &= x^2+2x+1 \\\\\n  &\\ge 2x \\\\ &\\quad + 1 && \\text{(ok)}\\end{align}"
    assert places(check_text(text, "a.tex")) == [(3, 12, "proved"), (4, 4, "proved")]


def test_macros_keep_positions_and_may_hide_environments():
    text = "\\newcommand{\\sq}[1]{\\left(#1\\right)^2}\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\n"
    (step,) = check_text(text + "\\be \\sq{2+3} = 26 \\ee", "a.tex")
    assert (step.line, step.column, step.verdict, step.fix) == (2, 14, "refuted", r"\sq{2+3} = 25")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", "% $1+1=3$\n\\begin{verbatim}$1+1=3$\\end{verbatim}\\verb|$1+1=3$| \\iffalse $1+1=3$ \\fi $1+1=2$"),
        ("a.md", "`$1+1=3$`\n\n```python\n$1+1=3$\n```\n\n<!-- $1+1=3$ -->\nIt costs $5 or $6.\n\n$1+1=2$"),
        ("a.md", "```{math}\n:label: two\n1+1=2\n```"),
        ("a.Rmd", "```{r}\nx$a = y$b\n```\n\n```{theorem, name='x'}\n$1+1=2$\n```"),
        ("a.md", "> $$\n> 1+1\n> =2\n> $$"),
        ("a.txt", "A line of words.\n\\frac{1}{2}+\\frac{1}{2} = 1\n"),
    ],
)
def test_comments_and_code_are_skipped(name, text):
    assert [step.verdict for step in check_text(text, name)] == ["proved"]


def test_a_chapter_takes_macros_from_its_root(tmp_path):
    write(
        tmp_path,
        main_tex="\\documentclass{book}\\usepackage{own}\\begin{document}$1+1=2$\\include{parts/one}\\end{document}",
        own_sty="\\newcommand{\\half}{\\frac12}",
        parts__one_tex="$\\half+\\half=1$",
    )
    (tmp_path / ".git").mkdir()
    assert places(check(tmp_path / "parts/one.tex")) == [(1, 13, "proved")]
    assert [(Path(step.file).name, step.verdict) for step in check(tmp_path)] == [
        ("main.tex", "proved"),
        ("one.tex", "proved"),
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"myst_yml": "project:\n  math:\n    '\\half': '\\frac{1}{2}'\n"},
        {"symlt_toml": "[macros]\nhalf = '\\frac{1}{2}'\n"},
        {"symlt_toml": "preamble = ['defs.tex']", "defs_tex": "\\def\\half{1/2}"},
    ],
)
def test_macros_from_configuration(tmp_path, files):
    write(tmp_path, a_md="$\\half+\\half=1$", **files)
    assert [step.verdict for step in check(tmp_path / "a.md")] == ["proved"]


def test_notebook_cells(tmp_path):
    cells = [("code", ["x = '$1=2$'"]), ("markdown", ["Let $x>0$."]), ("markdown", ["Then\n", "$x+x^2>0$"])]
    write(tmp_path, a_ipynb=json.dumps({"cells": [{"cell_type": kind, "source": lines} for kind, lines in cells]}))
    found = [(step.cell, step.line, step.verdict) for step in check(tmp_path / "a.ipynb")]
    assert found == [(2, 1, "given"), (3, 2, "proved")]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(
            (e, "実数 $x>0$ とする。このとき、次の式が成り立つ。\r\n$$x+x^2>0$$")
            for e in ("cp932", "euc_jp", "utf-16", "utf-8-sig")
        ),
        ("gbk", "设 $x>0$ 是一个实数，则我们可以得到下面的结论。\r\n$$x+x^2>0$$"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*is read as")
def test_encodings(tmp_path, encoding, text):
    (tmp_path / "a draft.md").write_bytes(text.encode(encoding))
    assert places(check(tmp_path / "a draft.md")) == places(check_text(text.replace("\r", "")))
    assert check(tmp_path / "a draft.md")[-1].verdict == "proved"


@pytest.mark.parametrize(
    "bad",
    [
        "\\def\\a{\\a\\a}$\\a=1$",
        "\\def\\a{x\\a}$\\a=1$",
        "$" + "(" * 20_000 + "=1$",
        "$1=" + "9" * 5000 + "$",
        "\\[ 1=2",
    ],
)
def test_past_a_limit_only_that_step_is_skipped(bad):
    steps = check_text("$2+2=4$\n\n" + bad + "\n\n$1+1=2$", "a.tex")
    assert steps[0].verdict == steps[-1].verdict == "proved"
    assert {step.verdict for step in steps[1:-1]} <= {"unread"}


def test_includes_stay_in_the_project_and_end(tmp_path):
    write(tmp_path, outside_tex="$1+1=3$", book__a_tex="\\input{a}\\input{../outside}\\input{link}$1+1=2$")
    (tmp_path / "book/link.tex").symlink_to(tmp_path / "outside.tex")
    (tmp_path / "book/.git").mkdir()
    with pytest.warns(SymltWarning, match="the project has no file"):
        assert [step.verdict for step in check(tmp_path / "book")] == ["proved"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tex", bytes(range(256)) * 9, "not a text file"),
        ("a.ipynb", b"{", "not a notebook"),
        ("a.md", None, "no such"),
    ],
)
def test_bad_files(tmp_path, name, data, cause):
    if data:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(SymltError, match=cause):
        check(tmp_path / name)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [('assume = ["\\theta > 0"]', "single quotes"), ('[macros]\nd = "\\delta"', "single quotes"), ("a =\xa01", "xa0")],
)
def test_a_slip_in_the_settings_is_named(tmp_path, settings, cause):
    write(tmp_path, symlt_toml=settings, a_md="$1<2$")
    with pytest.raises(SymltError, match=cause):
        check(tmp_path / "a.md")


def test_settings(tmp_path):
    write(tmp_path, symlt_toml="assume = ['x > 0']\nexclude = ['old']", a_md="So $x+x^2>0$.", old__b_md="$1+1=3$")
    (tmp_path / ".git").mkdir()
    assert [step.verdict for step in check(tmp_path)] == ["proved"]
    write(tmp_path, symlt_toml="asume = []")
    with pytest.raises(SymltError, match="unknown setting 'asume'"):
        check(tmp_path)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((e, t) for e in ("cp932", "euc_jp") for t in ("$x>0$ とする。$x+x^2>0$", "$x=2$ とおく。$x^2=4$")),
        *(("gbk", t) for t in ("设 $x>0$，则 $x+x^2>0$。", "令 $x=2$，$x^2=4$", "若 $x>1$ 则 $x^2>x$")),
        ("cp1252", "By Hölder, let $x=2$. So $x²=4$."),
    ],
)
def test_a_short_file_in_an_old_encoding_is_read_and_the_guess_is_named(tmp_path, encoding, text):
    (tmp_path / "a.md").write_bytes(text.encode(encoding))
    with pytest.warns(SymltWarning, match="a.md: this is not UTF-8, and is read as"):
        steps = check(tmp_path / "a.md")
    assert places(steps) == places(check_text(text)) and steps[-1].verdict == "proved"


def test_dots_after_a_link_do_not_lead_out_of_the_project(tmp_path):
    write(tmp_path, b_tex="$1+1=3$", book__b_tex="$1+1=2$", book__a_tex="\\input{link/../../b}", book__c__d__e_tex="")
    (tmp_path / "book/link").symlink_to(tmp_path / "book/c/d")
    (tmp_path / "book/.git").mkdir()
    assert [step.verdict for step in check(tmp_path / "book/a.tex")] == ["proved"]


def test_what_is_left_out_is_named(tmp_path):
    chain = {f"part{n}_tex": f"\\input{{part{n + 1}}}" for n in range(40)}
    write(
        tmp_path,
        a_tex="\\documentclass{a}\\usepackage{amsmath}\\input{gone}\n\\input{junk}\\input{part0}$1<2$",
        **chain,
    )
    (tmp_path / "junk.tex").write_bytes(bytes(range(256)))
    with pytest.warns(SymltWarning) as said:
        assert [step.verdict for step in check(tmp_path / "a.tex")] == ["proved"]
    for warning, cause in zip(said, ("a.tex:1: .* no file 'gone'", "a.tex:2: .* not a text", "32 deep"), strict=True):
        assert re.search(cause, str(warning.message))


def test_pipes_and_looping_links_beside_a_chapter_are_passed_over(tmp_path):
    write(tmp_path, a_tex="$1+1=2$")
    os.mkfifo(tmp_path / "pipe.tex")
    (tmp_path / "loop.tex").symlink_to("loop.tex")
    assert [step.verdict for step in check(tmp_path)] == ["proved"]


def test_macros_come_from_earlier_chapters_however_those_are_included(tmp_path):
    root = "\\documentclass{book}\\def\\dir{parts}\\def\\chap#1{\\input{\\dir/#1}}\\chap{one}\\chap{two}\\input last"
    write(
        tmp_path, main_tex=root, parts__one_tex="$x$ \\def\\a{1}", parts__two_tex="$\\def\\b{2}$", last_tex="$\\a<\\b$"
    )
    assert [step.verdict for step in check(tmp_path / "last.tex")] == ["proved"]


def test_a_recursive_macro_is_named():
    (step,) = check_text("\\def\\E{\\mathbb{\\F}}\\def\\F{\\E}$\\E + 1 = 2$", "a.tex")
    assert step.verdict == "unread" and "calls itself" in step.notes[0]


def test_a_text_file_in_a_folder_is_a_draft_only_with_a_formula(tmp_path):
    write(tmp_path, notes_txt="So $1+1=2$.", bare_txt="2^2 = 4", requirements_txt="a_b>=1", words_txt="None here.")
    (tmp_path / "data.txt").write_bytes(bytes(range(256)))
    assert [Path(step.file).name for step in check(tmp_path)] == ["bare.txt", "notes.txt"]


def test_a_text_given_directly_may_have_any_line_ends():
    assert places(check_text("\ufeffa\r\r\r    code\r\n\r$1+1=2$")) == [(6, 5, "proved")]
