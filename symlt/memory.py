"""Two settings of CPython's memory that are worth a third of the time of a long search."""

import gc
from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_one_at_a_time = RLock()  # these settings, and the precision and fuel of numbers, belong to the whole process
_SELDOM = (2_000_000, 4, 2)  # terms live long, so frequent collections find nothing
_FRAME = (1 << 17) + 100  # words; CPython rounds the chunk up to a power of two, which leaves as many again


def _in_large_frame(task: Callable[[], Answer]) -> Answer:
    """CPython maps and unmaps a small chunk of its frame stack each time that a recursion crosses the chunk's end.

    This frame is so large that it gets a chunk of its own, in which all the inner frames fit.
    """
    return task()


_in_large_frame.__code__ = _in_large_frame.__code__.replace(co_stacksize=_FRAME)


def roomy(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """For an entry point: run it with room on the stack and few collections, and then restore the caller's settings."""

    @wraps(function)
    def run(*args: Arguments.args, **options: Arguments.kwargs) -> Answer:
        with _one_at_a_time:
            usual = gc.get_threshold()
            if usual == _SELDOM:  # inside another entry point
                return function(*args, **options)
            gc.set_threshold(*_SELDOM)
            try:
                return _in_large_frame(lambda: function(*args, **options))
            finally:
                gc.set_threshold(*usual)

    return run
