"""Ctrl-C in a notebook, or the backstop of a search, may raise anywhere. No half-made term may be left behind."""

import sys
from contextlib import suppress
from itertools import count
from linecache import getline

from symlt.terms import term
from symlt.terms.term import lam, num, var


def interrupted(action, at, lines=None):
    """Whether the action reached its line number `at` within term.py, where it was interrupted."""
    lines = lines or count()

    def trace(frame, event, _):
        # A real signal never comes between the end of a `with` and the release of its lock.
        counts = frame.f_code.co_filename == term.__file__ and "with " not in getline(term.__file__, frame.f_lineno)
        if counts and event == "line" and next(lines) == at:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    with suppress(KeyboardInterrupt):
        sys.settrace(trace)
        try:
            action()
        finally:
            sys.settrace(before)
    return next(lines) > at


def test_an_interrupt_leaves_no_half_made_term():
    for at in count():
        name, value = f"interrupted{at}", 987_654_321 + at

        def made(name=name, value=value):
            return lam(var(name), lam(var(f"{name}'"), var(name) + var(f"{name}'") * num(value)))

        if not interrupted(made, at):
            break
        assert (num(value).value, var(name).name, var(name).free) == (value, name, {var(name)})
        assert made().args[0].loose == 1 and made()(1, 2) is num(1) + num(2) * num(value)
    assert at > 50


def test_an_interrupted_sweep_loses_no_term():
    kept = var("kept") + 1
    term._sweep()
    lines = count()
    interrupted(term._sweep, -1, lines)
    total = next(lines)
    for at in (total // 4, total // 2, 3 * total // 4):
        assert interrupted(term._sweep, at)
        assert var("kept") + 1 is kept
