"""Equal terms stay one object when the table of terms is swept."""

import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.terms import term
from symlt.terms.build import exp, summation
from symlt.terms.term import num, var


def built():
    k = var("k", integer=True)
    return summation(summation(k * var("x") + num(fmpq(-7, 3)), var("j"), 0, k), k, 1, var("n"))


def test_a_sweep_keeps_the_living_and_frees_the_rest():
    kept, opened = built(), built().args[0](num(5))
    dropped = exp(var("dropped") + 1)
    assert polynomial(dropped)  # which refers back to the term
    dropped = weakref.ref(dropped)
    term._sweep()
    assert dropped() is None
    assert built() is kept
    assert kept.args[0](num(5)) is opened


def test_no_thread_makes_a_twin_during_a_sweep(monkeypatch):
    kept = [var(f"kept{n}") + n for n in range(200)]

    def are_same(task):
        if task % 2:
            monkeypatch.setattr(term, "_sweep_at", 0)
        return var(f"new{task}") and all(var(f"kept{n}") + n is t for _ in range(5) for n, t in enumerate(kept))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(are_same, range(24)))
    finally:
        sys.setswitchinterval(usual)
