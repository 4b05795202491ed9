"""Time `symlt check` on drafts of your own: with an empty cache, and again after one line has been changed.

python benchmarks/chapters.py PATH...

Each file's folder is copied first. An edit adds 0 to a side of a proved step; there are five in turn, evenly spaced,
and their median and worst are given. Times are by the clock, on every core. Memory is that of the largest process.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any


def checked(path: Path, cache: Path) -> tuple[float, float, list[dict[str, Any]]]:
    """Seconds, megabytes and steps."""
    command, start = [sys.executable, "-m", "symlt", "check", str(path), "--json"], time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"SYMLT_CACHE": str(cache)})
    steps = [json.loads(line) for line in process.stdout or ()]
    usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss / 1024, steps


def watched(path: Path, cache: Path, steps: list[dict[str, Any]]) -> list[float]:
    """Seconds from each save to the summary line of `--watch`."""
    command = [sys.executable, "-m", "symlt", "check", str(path), "--watch"]
    times = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"SYMLT_CACHE": str(cache)}) as process:
        summaries = (line for line in process.stdout or () if re.match(rb"\d+ steps?", line))
        next(summaries)
        for share in (0.2, 0.4, 0.6, 0.8, 0.95):
            start = time.perf_counter()
            edit(steps, share)
            next(summaries)
            times.append(time.perf_counter() - start)
        process.kill()
    return times


def edit(steps: list[dict[str, Any]], share: float) -> None:
    proved = [step for step in steps if step["verdict"] == "proved" and step["cell"] is None]
    if not proved:
        sys.exit("nothing to edit: the draft has no proved step outside a notebook")
    step = proved[int(share * len(proved))]
    path, at = Path(step["file"]), step["column"] - 1
    lines = path.read_text(encoding="utf-8").split("\n")
    before, after = lines[step["line"] - 1][:at], lines[step["line"] - 1][at:]
    left = before.rstrip(" &")
    lines[step["line"] - 1] = f"{left} + 0 {before[len(left) :]}{after}"
    path.write_text("\n".join(lines), encoding="utf-8")


def main(paths: list[Path]) -> None:
    print("| Draft | kB | Steps | Cold | After an edit | With `--watch` | MB |\n|---|---|---|---|---|---|---|")
    for path in paths:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(shutil.copytree(path if path.is_dir() else path.parent, Path(scratch, "draft")))
            copy, cache = folder if path.is_dir() else folder / path.name, Path(scratch, "cache")
            cold, megabytes, steps = checked(copy, cache)
            warm = []
            for share in (0.1, 0.3, 0.5, 0.7, 0.9):
                edit(steps, share)
                seconds, _, steps = checked(copy, cache)
                warm.append(seconds)
            size = sum(os.path.getsize(file) for file in {step["file"] for step in steps}) / 1000
            again = [warm, watched(copy, cache, steps)]
        times = " | ".join([f"{cold:.1f} s", *(f"{median(each):.2f} s ({max(each):.2f})" for each in again)])
        print(f"| {path.name} | {size:.0f} | {len(steps)} | {times} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
