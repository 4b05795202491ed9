"""The cache of drafts: answers by key, in one SQLite file. Nothing that is read from it is trusted."""

import os
import sqlite3
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

import symlt

MAX_ENTRIES = 200_000


@cache
def version() -> bytes:
    """Part of every key, since another symlt may find what this one did not."""
    files = sorted(path for pattern in ("*.py", "*.facts") for path in Path(symlt.__file__).parent.rglob(pattern))
    return blake2b(repr([(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in files]).encode()).digest()


def cache_file() -> Path:
    base = os.environ.get("SYMLT_CACHE") or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "symlt")
    return Path(base, "drafts.sqlite")


class Store:
    """Answers by key. A cache that cannot be read or written only costs time."""

    def __init__(self, path: Path | None = None) -> None:
        self.path, self.known, self.new = path, dict[bytes, bytes](), dict[bytes, bytes]()
        self._connection: tuple[int, sqlite3.Connection] | None = None

    def _database(self) -> sqlite3.Connection:
        assert self.path is not None
        if self._connection is None or self._connection[0] != os.getpid():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self.path, timeout=5)
            connection.execute("create table if not exists answers (key blob unique, answer blob)")
            self._connection = os.getpid(), connection
        return self._connection[1]

    def get(self, key: bytes) -> bytes | None:
        if key not in self.known and self.path:
            with suppress(sqlite3.Error, OSError):
                row = self._database().execute("select answer from answers where key = ?", (key,)).fetchone()
                if row and isinstance(row[0], bytes):
                    self.known[key] = row[0]
        return self.known.get(key)

    def put(self, answers: dict[bytes, bytes]) -> None:
        self.known |= answers
        self.new |= answers

    def save(self) -> None:
        if not (self.path and self.new):
            return
        with suppress(sqlite3.OperationalError, OSError):
            try:
                with self._database() as database:
                    database.executemany("insert or replace into answers values (?, ?)", self.new.items())
                    database.execute(
                        "delete from answers where rowid < (select max(rowid) from answers) - ?", (MAX_ENTRIES,)
                    )
            except sqlite3.OperationalError:
                raise
            except sqlite3.DatabaseError:  # damaged: the next run starts a new one
                self.path.unlink()
        self.new = {}
