"""The examples of the README and the manual run, and print what they show."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from symlt.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[name].read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "python")])
def test_python_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples.py").write_text("\n".join(["import symlt", *blocks(name, "python")]), encoding="utf-8")
    assert runpy.run_path("examples.py")


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_commands_print_what_is_shown(name, capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("SYMLT_CACHE", str(tmp_path))
    for session in blocks(name, "console"):
        for command, shown in re.findall(r"^\$ symlt (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            main(shlex.split(command, comments=True))
            assert capfd.readouterr().out == shown


def test_the_ledger_of_the_manual_holds(tmp_path):
    (tmp_path / "errata.toml").write_text(blocks("errata.md", "toml")[0], encoding="utf-8")
    assert main(["errata", "check", str(tmp_path / "errata.toml")]) == 0


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\(([\w./-]+\.(?:md|png|ipynb|tex))(?:#[\w-]+)?\)", PAGES[name].read_text(encoding="utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []
