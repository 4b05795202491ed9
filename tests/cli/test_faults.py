"""Interruptions, rival runs and broken caches, through the real command."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

PROVE = ["prove", "--batch", "claims.jsonl", "--json"]
CHECK = ["check", "a.tex", "--json", "--all"]
ERRATA = ["errata", "check", "--json"]
STEPS = [r"\sum_{i=1}^{3} i K x = 6Kx", r"(x+K1)^2 \ge 4Kx", r"e^{Kx} \ge 1+2Kx", r"\log(1+Kx) \le Kx"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SYMLT_CACHE", "cache")
    monkeypatch.delenv("SYMLT_DEBUG", raising=False)


def write(count):
    steps = [STEPS[k % 4].replace("K", rf"{k + 100}\cdot ") for k in range(count)]
    steps[0] += "+0" * 20  # the longest section is started first
    Path("a.tex").write_text("".join(f"\\section{{A}} Let $x>0$. Then $${step}$$\n" for step in steps))
    Path("claims.jsonl").write_text("".join(json.dumps({"claim": step, "assume": "x > 0"}) + "\n" for step in steps))
    entry = "[[erratum]]\nid = 'e{0}'\nprinted = 'exp(x) >= {0} + x'\ncorrected = 'exp(x) + {0} >= x'\n"
    Path("errata.toml").write_text("format = 1\n" + "".join(map(entry.format, range(2, count + 2))))


def start(*words, seed=0, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True, **options}
    environment = os.environ | {"PYTHONHASHSEED": str(seed)}
    return subprocess.Popen([sys.executable, "-m", "symlt", *words], env=environment, text=True, **options)


def records(process):
    out, err = process.communicate(timeout=120)
    assert err == "" and process.returncode in (0, 1, 3)
    return [json.loads(line, object_hook=lambda record: record | {"seconds": 0}) for line in out.splitlines()]


@pytest.mark.parametrize("words", [PROVE, CHECK, ERRATA], ids=lambda words: words[0])
@pytest.mark.parametrize(("fault", "status"), [("ctrl-c", 130), ("terminate", 143), ("pipe", 141), ("kill", -9)])
def test_a_fault_leaves_no_traceback_no_worker_and_no_damage(words, fault, status):
    write(600)
    with start(*words, "--jobs", "2") as process:
        assert process.stdout.readline().startswith("{")
        if fault == "pipe":
            process.stdout.close()
        elif fault == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            getattr(process, fault)()
        _, err = process.communicate(timeout=60)  # ends only when every worker has let go of the pipe
    assert (process.returncode, err) == (status, "error: interrupted\n" if fault == "ctrl-c" else "")
    for cache in Path().glob("cache/*.sqlite"):
        assert sqlite3.connect(cache).execute("pragma integrity_check").fetchall() == [("ok",)]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_check_that_loses_a_worker_gives_the_same_report():
    write(60)
    with start(*CHECK, "--no-cache", "--jobs", "2") as process:
        os.read(process.stdout.fileno(), 1)  # the first brace
        worker, *_ = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(worker), signal.SIGKILL)
        out, err = process.communicate(timeout=120)
    assert ("{" + out, err) == start(*CHECK, "--no-cache", "--jobs", "1").communicate()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full, start("prove", "1 < 2", stdout=full) as process:
        assert (process.communicate()[1].count("\n"), process.returncode) == (1, 2)


@pytest.mark.parametrize("words", [PROVE, CHECK, ERRATA], ids=lambda words: words[0])
def test_runs_at_once_agree_for_any_jobs_and_hash_seed(words):
    write(8)
    runs = [start(*words, "--jobs", str(jobs), seed=jobs) for jobs in (1, 2, 3)]
    first, *others = map(records, runs)
    assert len(first) >= 8 and others == [first, first] and records(start(*words)) == first


@pytest.mark.parametrize("words", [CHECK, ERRATA], ids=lambda words: words[0])
def test_a_broken_cache_changes_no_verdict(words):
    write(4)
    first, cache = records(start(*words)), Path("cache/drafts.sqlite")
    whole = cache.read_bytes()
    for content in (whole[: len(whole) // 2], whole[:200] + bytes(len(whole) - 200), b"junk" * 99):
        cache.write_bytes(content)
        assert records(start(*words)) == first
    cache.write_bytes(whole[:18] + b"\x09" + whole[19:])  # SQLite may only read a file with this mark, even as root
    Path("a.tex").write_text(Path("a.tex").read_text() + "\\section{B} $1 < 2$")
    assert records(start(*words))[: len(first)] == first


def test_swapped_certificates_establish_nothing():
    write(2)
    first = records(start(*ERRATA))
    with sqlite3.connect("cache/drafts.sqlite") as database:
        keys, answers = zip(*database.execute("select key, answer from answers"), strict=True)
    for turn in (1, 2):
        with sqlite3.connect("cache/drafts.sqlite") as database:
            swapped = zip(answers[turn:] + answers[:turn], keys, strict=True)
            database.executemany("update answers set answer = ? where key = ?", swapped)
        assert records(start(*ERRATA)) == first


def test_two_additions_at_once_both_reach_the_ledger():
    Path("a.tex").write_text("So $1+1=3$.\nAnd $2+2=5$.\n")
    runs = [start("errata", "add", f"a.tex:{line}") for line in (1, 2)]
    assert [run.communicate()[1] for run in runs] == ["", ""]
    assert Path("errata.toml").read_text().count("[[erratum]]") == 2
