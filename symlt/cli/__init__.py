"""The `symlt` command.

A subcommand is a line of COMMANDS and a module of that name with `configure(parser)` and `run(arguments) -> status`.
Only the module that is asked for is imported.
"""

import argparse
import gc
import io
import os
import re
import signal
import sys
import warnings
from collections.abc import MutableSequence, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from symlt import __version__
from symlt.errors import SymltError, SymltWarning, UnfinishedError
from symlt.memory import roomy

COMMANDS = {
    "prove": "prove or refute a claim",
    "check": "check the steps of LaTeX, Markdown, notebook or text drafts",
    "verify": "verify lemmas of the library, or of your own files",
    "list": "list the library's lemmas",
    "explain": "say why a lemma, a claim or a step of a draft holds",
    "quiz": "ask questions on a lemma, or write a worksheet",
    "errata": "check a ledger of errata, add to it, or publish it",
    "export": "write a proof as a folder that Coq compiles",
    "replay": "check saved certificates again, without search",
}
WELL, REFUTED, BAD_INPUT, UNDECIDED = 0, 1, 2, 3

_OPTION = re.compile(r"-[A-Za-z]?|--([a-z][a-z-]*(=.*)?)?", re.DOTALL)
_SHIELD = "\0"  # no argument can hold it; it keeps argparse from taking "-x<=1" for an option


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = message.replace(_SHIELD, "").replace("\\x00", "")
        raise SymltError(f"{message} (see '{self.prog} --help')")


def _unshielded(value: Any) -> Any:
    if isinstance(value, MutableSequence):  # here `list` is the name of a subcommand's module
        return [_unshielded(part) for part in value]
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


@roomy
def _dispatch(words: Sequence[str]) -> int:
    if words and words[0] == "help":
        words = [*words[1:], "--help"]
    parser = _Parser(prog="symlt", description="Checks the mathematics of learning theory.", allow_abbrev=False)
    parser.epilog = "Exit status: 0 all is well, 1 something is refuted, 2 bad input, 3 undecided."
    parser.add_argument("--version", action="version", version=f"symlt {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if words and words[0] == name:
            module = import_module(f"symlt.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    shielded = [_SHIELD * (word.startswith("-") and not _OPTION.fullmatch(word)) + word for word in words]
    arguments, extra = parser.parse_known_args(shielded)
    if extra:
        hint = "; put a formula in quotes" * (hasattr(arguments, "assume") and not _OPTION.fullmatch(extra[0]))
        commands.choices.get(words[0], parser).error(f"unrecognized arguments: {' '.join(extra)}{hint}")
    vars(arguments).update({name: _unshielded(value) for name, value in vars(arguments).items()})
    status: int = arguments.run(arguments)
    print(end="", flush=True)  # a closed pipe must show here, not at exit
    return status


def _fail(message: str, status: int) -> int:
    print(f"error: {' '.join(message.splitlines())}", file=sys.stderr)
    return status


def _warn(shown: set[str], message: Warning | str, *_: object) -> None:
    if str(message) not in shown:
        shown.add(str(message))
        print(f"warning: {message}", file=sys.stderr)


def main(words: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if words is None:
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwinds, so workers are stopped
    try:
        with warnings.catch_warnings(action="always", category=SymltWarning):
            warnings.showwarning = partial(_warn, set())
            return _dispatch(sys.argv[1:] if words is None else words)
    except UnfinishedError as error:
        return _fail(str(error), UNDECIDED)
    except SymltError as error:
        return _fail(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit would fail again
        return 141
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), BAD_INPUT)
    except Exception as error:
        if os.environ.get("SYMLT_DEBUG"):
            raise
        from symlt.workers import describe_bug

        return _fail(describe_bug(error), BAD_INPUT)
    finally:
        if words is None:
            gc.freeze()  # the process ends, and a last collection would take a fifth of a short run
