"""Input past every limit, through the command, the Python API and the pytest plugin, under a cap on memory."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from symlt.cli import main

resource = pytest.importorskip("resource")

BRACKETS = "(" * 20_000 + "1" + ")" * 20_000 + " < 2"
HUGE = ["9**9**9**9 > 0", "Sum(1/k, (k, 1, 10**12)) > 1", "factorial(10**9) > 10**(10**9)", "x**(10**100) >= 0"]
BOMB = "\\def\\a{xx}" + "".join(f"\\def\\{chr(98 + k)}{{\\{chr(97 + k)}\\{chr(97 + k)}}}" for k in range(25))
PAST_LIMITS = [
    "So $9^{9^{9^9}} > 1$.",
    r"So $\sum_{k=1}^{10^{12}} \sin k \le 5$.",
    f"So ${BRACKETS}$.",
    "So $" + "{" * 9000 + "1" + "}" * 9000 + " < 2$.",
    "So $1 < " + "9" * 5000 + "$.",
    "\\def\\loop{\\loop\\loop}" + "$\\loop = 1$ " * 300,
    "\\input{a}",
    BOMB + "$\\z = 1$ " * 300,
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SYMLT_CACHE", ".cache")
    monkeypatch.setenv("SYMLT_DEBUG", "1")


def _cap():
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def capped(*words):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, *words]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=_cap, env=environment, check=False)
    assert "Traceback" not in done.stderr and done.returncode >= 0
    return done.stdout + done.stderr


def test_huge_true_claims_end_without_a_false_alarm():
    Path("a.jsonl").write_text("".join(json.dumps({"claim": claim}) + "\n" for claim in [*HUGE, BRACKETS]))
    *huge, deep = map(json.loads, capped("-m", "symlt", "prove", "--batch", "a.jsonl", "--json").splitlines())
    assert deep["verdict"] == "error" and {row["verdict"] for row in huge} <= {"proved", "tested", "unknown"}
    in_python = capped("-c", f"import symlt\nfor claim in {HUGE}: print(symlt.prove(claim).verdict)")
    assert in_python.split() == [row["verdict"] for row in huge]
    entry = "[[erratum]]\nid = 'e{}'\nprinted = '1 > 2'\ncorrected = '{}'\n"
    Path("errata.toml").write_text("format = 1\n" + "".join(entry.format(*e) for e in enumerate([*HUGE, BRACKETS])))
    assert f"{in_python.count('proved')} passed" in capped("-m", "pytest", "-q", "--symlt")


def test_in_a_draft_only_the_step_past_a_limit_is_skipped():
    Path("a.tex").write_text("".join(f"\\section{{A}} {text}\n\n$1+1=2$\n" for text in PAST_LIMITS) + "$1+1=3$")
    steps = [json.loads(line) for line in capped("-m", "symlt", "check", "a.tex", "--json").splitlines()]
    assert [step["verdict"] for step in steps if step["step"] == "1+1 = 2"] == ["proved"] * len(PAST_LIMITS)
    assert [step["step"] for step in steps if step["verdict"] == "refuted"] == ["1+1 = 3"]
    in_python = capped("-c", "import symlt; print(*[step.verdict for step in symlt.check('a.tex')])")
    assert in_python.split() == [step["verdict"] for step in steps]
    assert "1 refuted" in capped("-m", "pytest", "-q", "--symlt")


def test_random_bytes_and_huge_files_are_refused_in_one_line(capsys):
    Path("junk.tex").write_bytes(random.Random(0).randbytes(100_000))
    with Path("huge.tex").open("wb") as file:
        file.truncate(300_000_000)
    for name, cause in (("junk.tex", "not a text file"), ("huge.tex", "larger than")):
        for words in (["check", name], ["errata", "check", name]):
            assert main(words) == 2 and cause in capsys.readouterr().err
    assert main(["prove", "--batch", "huge.tex"]) == main(["replay", "junk.tex"]) == 2


def _stuck(*_, **__):
    """As in a call into C, no signal handler runs."""
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    time.sleep(600)


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must inherit the patch")
@pytest.mark.parametrize(
    "words",
    [
        ["prove", "x < x + 1"], ["explain", "x < x + 1"], ["export", "x < x + 1"], ["verify", "mine.py"],
        ["errata", "check"], ["errata", "report"], ["errata", "add", "a.tex:1"],
    ],
    ids=" ".join,
)  # fmt: skip
def test_the_timeout_holds_inside_a_library_call(words, monkeypatch, capsys):
    Path("errata.toml").write_text("format = 1\n[[erratum]]\nid = 'e'\nprinted = '1 > 2'\ncorrected = '1 < 2'\n")
    Path("a.tex").write_text("$1+1=3$")
    Path("mine.py").write_text("import symlt\nmine = symlt.Lemma('mine', statement='x < x + 1')")
    monkeypatch.setattr("symlt.cli.explain._WRITING", 0)
    monkeypatch.setattr("symlt.kernel.rules._conclude", _stuck)
    assert main([*words, "--timeout", "0.1"]) == 3
    assert "time limit" in "".join(capsys.readouterr())
