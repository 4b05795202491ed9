"""Running Coq, and compiling the files of `theories/` into the user's cache.

Each file is compiled into a folder of its own, named by a hash of Coq's installation, the file and all that it
requires. The folder appears by one atomic rename, so runs that start together need no lock.
"""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from symlt.errors import SymltError

THEORIES = Path(__file__).parent / "theories"
TIMEOUT = 900  # seconds for one run of Coq
INSTALL = "on Debian or Ubuntu, run: sudo apt install coq libcoq-coquelicot libcoq-interval"
MORE_STACK = "ulimit -s 1000000 2>/dev/null || :"  # Coq recurses over long numerals and deep proofs
_REQUIRE = re.compile(r"^From Symlt Require (?:Import |Export )?([\w\s]+)\.", re.MULTILINE)


class CoqError(SymltError):
    """Coq refused a file, at `line`, or 0 if it named none. `output` is all that it said."""

    def __init__(self, file: str, output: str) -> None:
        place = re.search(r"line (\d+), characters [-\d]+:\s*Error", output)
        self.line = int(place[1]) if place else 0
        self.file, self.output = file, output
        self.reason = " ".join(output.rpartition("Error:")[2].split())
        if len(self.reason) > 400:
            self.reason = f"{self.reason[:100]} … {self.reason[-300:]}"
        super().__init__(f"Coq refused {file}{f':{self.line}' if place else ''}: {self.reason}")


def _coqc(*arguments: str, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    program = shutil.which("coqc")
    if program is None:
        raise SymltError(f"Coq is not installed (no coqc on the PATH); {INSTALL}")
    shell = ["/bin/sh", "-c", f'{MORE_STACK}; exec "$@"', "sh"] if os.name == "posix" else []
    return subprocess.run(
        [*shell, program, *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT,
    )


@cache
def installation() -> str:
    """Changes whenever compiled files would go stale."""
    root = Path(_coqc("-where").stdout.strip())
    libraries = ("theories/Reals/Reals.vo", "user-contrib/Coquelicot/Coquelicot.vo", "user-contrib/Interval/Tactic.vo")
    marks = [hashlib.sha256(file.read_bytes()).hexdigest() for name in libraries if (file := root / name).exists()]
    return " ".join([_coqc("--version").stdout, *marks])


def _cache() -> Path:
    return user_cache_path("symlt") / "coq"


def _compile(name: str, source: str, folder: Path, libraries: Iterable[Path]) -> str:
    (folder / f"{name}.v").write_text(source, encoding="utf-8")
    paths = [word for path in (*libraries, folder) for word in ("-Q", str(path), "Symlt")]
    try:
        done = _coqc("-q", "-noglob", "-w", "-all", *paths, f"{name}.v", folder=folder)
    except subprocess.TimeoutExpired:
        raise CoqError(f"{name}.v", f"no answer in {TIMEOUT} seconds") from None
    if re.search(r"Cannot find a physical path[^.]*\b(Coquelicot|Interval|Bignums)\b", done.stderr):
        raise SymltError(f"Coq's libraries Coquelicot and Interval are not both installed; {INSTALL}")
    if done.returncode:
        error = CoqError(f"{name}.v", done.stderr or f"it stopped with status {done.returncode}")
        if error.line and _REQUIRE.match(source.split("\n")[error.line - 1]):
            raise SymltError(f"Coq cannot load its compiled library; delete {_cache()} and run again ({error.reason})")
        raise error
    return done.stdout


def required(source: str) -> list[str]:
    """The files of the library that a source names."""
    return [name for names in _REQUIRE.findall(source) for name in names.split()]


def sources(names: Iterable[str]) -> dict[str, str]:
    """The text of these files of the library and of all that they require, each after what it requires."""
    found: dict[str, str] = {}

    def visit(name: str, path: Sequence[str]) -> None:
        file = THEORIES / f"{name}.v"
        if name in path or not file.exists():
            raise CoqError(file.name, "it requires itself" if name in path else "the library has no such file")
        if name not in found:
            source = file.read_text(encoding="utf-8")
            for other in required(source):
                visit(other, [*path, name])
            found[name] = source

    for name in names:
        visit(name, [])
    return found


def build(names: Iterable[str]) -> list[Path]:
    """The folders that hold these files and all that they require, compiled."""
    root = _cache()
    folders: dict[str, Path] = {}
    for name, source in sources(names).items():
        key = "\n".join([installation(), *(folders[other].name for other in required(source)), source])
        folder = root / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:20]}"
        try:
            if not folder.exists():
                _install(name, source, folder, list(folders.values()))
        except OSError as error:
            raise SymltError(f"cannot write Coq's library to {root}: {error.strerror}") from None
        folders[name] = folder
    return list(folders.values())


def _install(name: str, source: str, folder: Path, libraries: Sequence[Path]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        _compile(name, source, draft, libraries)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # otherwise another run was first
                raise


def run(source: str) -> str:
    """What Coq prints for a source that may require files of the library. Raises CoqError if Coq refuses it."""
    libraries = build(required(source))
    with tempfile.TemporaryDirectory() as scratch:
        return _compile("Checked", source, Path(scratch), libraries)
