"""Work done in other processes, so that a time limit holds even inside a library call and a crash costs one item."""

import gc
import mmap
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, NamedTuple, TypeVar

from symlt.errors import SymltError, UnfinishedError

MAX_MEMORY = 4 << 30  # bytes, for each worker
DEFAULT_TIMEOUT = 60.0  # seconds, for each item
ROOM = 250 << 20  # bytes that a worker may hold between two items
GRACE = 0.5  # seconds past the limit, in which a worker may still stop by itself and say how far it came

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Forking keeps what is already imported. It is safe on Linux only.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


class Failure(NamedTuple):
    """Stands for the answer that an item did not get."""

    message: str
    seconds: float
    bad_input: bool = False  # the function raised SymltError


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, hard))


def _answer(function: Callable[[Any], Any], item: Any) -> Any:
    start = time.perf_counter()
    try:
        return function(item)
    except SymltError as error:
        return Failure(str(error), time.perf_counter() - start, bad_input=True)
    except (MemoryError, RecursionError) as error:
        lack = "memory" if isinstance(error, MemoryError) else "stack"
        return Failure(f"the work ran out of {lack}", time.perf_counter() - start)
    except Exception as error:
        if os.environ.get("SYMLT_DEBUG"):
            raise
        return Failure(describe_bug(error), time.perf_counter() - start)


def describe_bug(error: Exception) -> str:
    cause = " ".join(str(error).split())[:200]
    return f"internal error ({type(error).__name__}: {cause}); SYMLT_DEBUG=1 shows where"


def _follow_parent() -> None:
    _CONTEXT.parent_process().join()
    os._exit(1)


def _serve(function: Callable[[Any], Any], items: Sequence[Any], pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()
    gc.freeze()  # a collection would go through all that was inherited, and so copy its pages
    # If the parent is killed outright, nobody else would stop a worker that is busy.
    threading.Thread(target=_follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.dup2(2, 1)  # what a library prints must not mix with the report
    _limit_memory()
    with suppress(EOFError, ConnectionError):
        while True:
            index = pipe.recv()
            pipe.send(None)  # the item is taken up: start its clock
            pipe.send(_answer(function, items[index]))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Worker:
    def __init__(self, function: Callable[[Any], Any], items: Sequence[Any]) -> None:
        self.pipe, other_end = _CONTEXT.Pipe()
        self.process = _CONTEXT.Process(target=_serve, args=(function, items, other_end, self.pipe), daemon=True)
        with _interrupts_held():  # until the worker has come to ignore them
            self.process.start()
        other_end.close()
        self.index, self.since = -1, 0.0

    def begin(self, index: int) -> None:
        self.index = index
        with suppress(EOFError, ConnectionError):  # `finish` reports a dead worker
            self.pipe.send(index)
            self.pipe.recv()
        self.since = time.monotonic()

    def finish(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            return Failure(f"the worker process died (status {self.process.exitcode})", self.elapsed)

    @property
    def is_bloated(self) -> bool:
        """Whether it should give way to a new one: Python seldom returns memory to the system."""
        with suppress(OSError), open(f"/proc/{self.process.pid}/statm") as status:  # Linux only
            return int(status.read().split()[1]) * mmap.PAGESIZE > ROOM
        return False

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.since

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def run(
    function: Callable[[Item], Answer], items: Sequence[Item], *, jobs: int = 1, timeout: float | None = None
) -> Iterator[Answer | Failure]:
    """`function` of each item, in order, from up to `jobs` processes. An item gets `timeout` seconds.

    Answers are pickled, so they should be plain data: send a proof as its certificate. Away from Linux, the function
    and the items are pickled too.
    """
    workers: list[_Worker] = []
    done: dict[int, Answer | Failure] = {}
    started = 0
    try:
        for wanted in range(len(items)):
            while wanted not in done:
                for worker in workers:
                    if worker.index < 0 and (not worker.process.is_alive() or worker.is_bloated):
                        worker.stop()
                workers = [worker for worker in workers if not worker.pipe.closed]
                while len(workers) < min(jobs, len(items) - wanted):
                    workers.append(_Worker(function, items))
                for worker in workers:
                    if worker.index < 0 and started < len(items):
                        worker.begin(started)
                        started += 1
                _collect([worker for worker in workers if worker.index >= 0], timeout, done)
            yield done.pop(wanted)
    finally:
        for worker in workers:
            worker.stop()


class Standby(Generic[Item, Answer]):
    """One process that answers for the items in any order, and is replaced if it dies or runs out of time."""

    def __init__(self, function: Callable[[Item], Answer], items: Sequence[Item], timeout: float | None) -> None:
        self.function, self.items, self.timeout = function, items, timeout
        self.worker: _Worker | None = None

    def answer(self, index: int) -> Answer:
        """A failure is raised."""
        if self.worker is None or self.worker.index >= 0 or not self.worker.process.is_alive():
            self.close()
            self.worker = _Worker(self.function, self.items)
        self.worker.begin(index)
        done: dict[int, Answer | Failure] = {}
        while not done:
            _collect([self.worker], self.timeout, done)
        if isinstance(answer := done[index], Failure):
            raise (SymltError if answer.bad_input else UnfinishedError)(answer.message)
        return answer

    def close(self) -> None:
        if self.worker:
            self.worker.stop()


def alone(function: Callable[[Item], Answer], item: Item, timeout: float | None) -> Answer:
    """`function(item)`, from another process. A failure is raised."""
    with closing(Standby(function, [item], timeout)) as standby:
        return standby.answer(0)


def _collect(busy: list[_Worker], timeout: float | None, done: dict[int, Any]) -> None:
    """Wait until a worker answers, dies or runs out of time."""
    left = None if timeout is None else max(0, timeout + GRACE - max(worker.elapsed for worker in busy))
    ready = wait([worker.pipe for worker in busy], left)
    for worker in busy:
        if worker.pipe in ready:
            done[worker.index] = worker.finish()
        elif timeout is not None and worker.elapsed >= timeout + GRACE and not worker.pipe.poll():
            worker.stop()
            done[worker.index] = Failure(f"stopped at the time limit of {timeout:g} s", worker.elapsed)
        else:
            continue
        worker.index = -1
