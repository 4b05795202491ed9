"""Every command, the Python API and the pytest plugin, on a generated input and on one ten times its size.

python benchmarks/scaling.py [WORD]...     only the runs whose names hold one of the words

Time is processor time, with that of workers; memory is the peak of the largest process. Work that is linear shows a
ratio of 10 or less.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

Files = dict[str, str]
WORDS = "The bound below is the one that the rest of the chapter leans on, so we derive it with some care. "


def claims(count: int) -> list[tuple[str, str]]:
    """A true claim and a false one for x > 0, in LaTeX. No two are the same, so that no cache helps."""
    forms = [
        (r"(x+{k})^2 \ge {four}x", r"(x+{k})^2 \ge {five}x"),
        (r"e^{{{k}x}} \ge 1+{k}x", r"e^{{{k}x}} \ge 1+{five}x"),
        (r"\log(1+{k}x) \le {k}x", r"\log(1+{four}x) \le {k}x"),
        (r"\frac{{x}}{{{k}}}+\frac{{{k}}}{{x}} \ge 2", r"\frac{{x}}{{{k}}}+\frac{{{k}}}{{x}} \ge 3"),
    ]
    pairs = [[form.format(k=k, four=4 * k, five=5 * k) for form in forms[k % 4]] for k in range(2, count + 2)]
    return [(true, false) for true, false in pairs]


def draft(count: int, heading: str = "\\section{Bounds}", every: int = 10, words: int = 1) -> str:
    steps = [f"{WORDS * words}\n$$ {true} $$\n\n" for true, _ in claims(count)]
    return "".join(f"{heading}\nLet $x>0$.\n\n{''.join(steps[at : at + every])}" for at in range(0, count, every))


def latex(count: int, **options: int) -> Files:
    return {"a.tex": draft(count, **options) + "So $1+1=3$.\n"}


def notebook(count: int) -> Files:
    cells = [{"cell_type": "markdown", "source": text} for text in draft(count, "# Bounds").split("\n\n")]
    return {"a.ipynb": json.dumps({"cells": cells})}


def book(chapters: int) -> Files:
    """Of 25 kB each. The last is short."""
    files = {f"ch{k}.tex": draft(110, words=2) for k in range(chapters)} | {"last.tex": draft(1)}
    root = "".join(f"\\include{{{name}}}\n" for name in files)
    return files | {"main.tex": f"\\documentclass{{book}}\n\\newcommand{{\\R}}{{\\mathbb{{R}}}}\n{root}"}


def batch(count: int) -> Files:
    return {"a.jsonl": "".join(json.dumps({"claim": true, "assume": ["x > 0"]}) + "\n" for true, _ in claims(count))}


def ledger(count: int) -> Files:
    entry = "[[erratum]]\nid = 'e{}'\ncorrected = '{}'\nprinted = '{}'\nassume = ['x > 0']\nfile = 'a.tex'\n"
    entries = "".join(entry.format(k, *pair) for k, pair in enumerate(claims(count)))
    return {"errata.toml": f"format = 1\n{entries}", "a.tex": draft(count), "b.tex": "So $1+1=3$.\n"}


def lemmas(count: int) -> Files:
    lines = [f"l{k} = Lemma('l{k}', assume='x > 0', statement={p!r})\n" for k, (p, _) in enumerate(claims(count))]
    return {"a.py": "from symlt import Lemma\n" + "".join(lines)}


def long_lemma(count: int) -> Files:
    steps = [f"Step('s{k}', '(x + {k + 1})^2 <= (x + {k + 2})^2', 'Add one.')" for k in range(count)]
    lemma = f"Lemma('a', assume='x > 0', statement='(x + 1)^2 <= (x + {count + 1})^2', steps=[{', '.join(steps)}])"
    return {"a.py": f"from symlt import Lemma, Step\na = {lemma}\n"}


def long_claim(count: int) -> Files:
    terms = [(f"exp(x{k})", f"x{k}") for k in range(count)]
    return {"claim": " >= ".join(" + ".join(side) for side in zip(*terms, strict=True))}


class Run(NamedTuple):
    name: str
    size: int
    files: Callable[[int], Files]
    command: str  # {name} stands for the text of that file
    before: str = ""


def python(code: str) -> str:
    return f"python -c {shlex.quote(code)}"


CHECK = "symlt check --jobs 1"
BASELINE = f"{CHECK} a.tex --baseline b"
READ = python("from symlt.drafts.run import sections; sections('main.tex')")
PROVE_EACH = "import json, symlt; [symlt.prove(**json.loads(line)) for line in open('a.jsonl')]"
RUNS = [
    Run("prove: terms", 4, long_claim, "symlt prove {claim}"),
    Run("prove --batch: claims", 50, batch, "symlt prove --batch a.jsonl"),
    Run("replay: terms", 4, long_claim, "symlt replay c.json", "symlt prove {claim} --save c.json"),
    Run("export: terms", 4, long_claim, "symlt export {claim}"),
    Run("verify: lemmas", 10, lemmas, "symlt verify a.py --jobs 1"),
    Run("verify: steps", 4, long_lemma, "symlt verify a.py --jobs 1"),
    Run("explain: steps", 4, long_lemma, "symlt explain a.py"),
    Run("quiz: steps", 4, long_lemma, "symlt quiz a.py --worksheet w.txt"),
    Run("list", 0, lambda _: {}, "symlt list"),
    Run("check: steps", 50, latex, f"{CHECK} a.tex"),
    Run("check, warm: steps", 50, latex, f"{CHECK} a.tex", f"{CHECK} a.tex"),
    Run("check, one section: steps", 50, partial(latex, every=10**6), f"{CHECK} a.tex"),
    Run("check, notebook: steps", 50, notebook, f"{CHECK} a.ipynb"),
    Run("check --html --sarif: steps", 50, latex, f"{CHECK} a.tex --html a.html --sarif a.sarif"),
    Run("check --baseline: steps", 50, latex, BASELINE, f"{BASELINE} --update-baseline"),
    Run("check, last chapter: chapters", 4, book, f"{CHECK} last.tex"),
    Run("reading a book: chapters", 4, book, READ),
    Run("errata check: entries", 50, ledger, "symlt errata check --jobs 1"),
    Run("errata check, warm: entries", 50, ledger, "symlt errata check --jobs 1", "symlt errata check"),
    Run("errata report: entries", 50, ledger, "symlt errata report --jobs 1"),
    Run("errata add: entries", 50, ledger, "symlt errata add b.tex:1"),
    Run("symlt.prove: claims", 50, batch, python(PROVE_EACH)),
    Run("symlt.check: steps", 50, latex, python("import symlt; symlt.check('a.tex')")),
    Run("pytest --symlt: entries", 50, ledger, "pytest -q --symlt"),
]  # fmt: skip


def measured(command: str, files: Files, folder: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    program, *words = (files.get(word.strip("{}"), word) if word[0] == "{" else word for word in shlex.split(command))
    words = [sys.executable, *(["-m", program] if program != "python" else []), *words]
    environment = os.environ | {"SYMLT_CACHE": f"{folder}/.cache"}
    with subprocess.Popen(words, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        print(f"{command} exited with {os.waitstatus_to_exitcode(status)}", file=sys.stderr)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def cost(run: Run, size: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        files = run.files(size)
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        return [measured(command, files, folder) for command in (run.before, run.command) if command][-1]


if __name__ == "__main__":
    print("| Run | Size | Time | Memory | Time at ×10 | Memory at ×10 | Ratio |\n|---|---|---|---|---|---|---|")
    for run in RUNS:
        if any(word in run.name for word in sys.argv[1:] or [""]):
            small, large = cost(run, run.size), cost(run, 10 * run.size)
            cells = [f"{seconds:.2f} s | {megabytes:.0f} MB" for seconds, megabytes in (small, large)]
            print(f"| {run.name} | {run.size} | {' | '.join(cells)} | {large[0] / small[0]:.1f} |", flush=True)
