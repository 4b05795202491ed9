"""Time `symlt check` on drafts of your own: with an empty cache, and again after one line has been changed.

python benchmarks/chapters.py PATH...

Each file's folder is copied first. The edit adds 0 to a side of the middle one of the proved steps; a notebook is left
as it is. Times are by the clock, on every core, and memory is the peak of the largest process.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any


def checked(path: Path, cache: Path) -> tuple[float, float, list[dict[str, Any]]]:
    """Seconds, megabytes and steps."""
    command, start = [sys.executable, "-m", "symlt", "check", str(path), "--json"], time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"SYMLT_CACHE": str(cache)})
    steps = [json.loads(line) for line in process.stdout or ()]
    usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss / 1024, steps


def edit(steps: list[dict[str, Any]]) -> None:
    proved = [step for step in steps if step["verdict"] == "proved" and step["cell"] is None]
    for step in proved[len(proved) // 2 :][:1]:
        path, at = Path(step["file"]), step["column"] - 1
        lines = path.read_text(encoding="utf-8").split("\n")
        before, after = lines[step["line"] - 1][:at], lines[step["line"] - 1][at:]
        left = before.rstrip(" &")
        lines[step["line"] - 1] = f"{left} + 0 {before[len(left) :]}{after}"
        path.write_text("\n".join(lines), encoding="utf-8")


def main(paths: list[Path]) -> None:
    print("| Draft | kB | Steps | Cold | After an edit | MB |\n|---|---|---|---|---|---|")
    for path in paths:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(shutil.copytree(path if path.is_dir() else path.parent, Path(scratch, "draft")))
            copy, cache = folder if path.is_dir() else folder / path.name, Path(scratch, "cache")
            cold, megabytes, steps = checked(copy, cache)
            edit(steps)
            warm = checked(copy, cache)[0]
            size = sum(os.path.getsize(file) for file in {step["file"] for step in steps}) / 1000
        print(
            f"| {path.name} | {size:.0f} | {len(steps)} | {cold:.1f} s | {warm:.2f} s | {megabytes:.0f} |", flush=True
        )


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
