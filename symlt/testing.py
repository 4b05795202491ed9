"""Assertions for ordinary tests. They take what `symlt.prove` takes, and fail with its report."""

from typing import Any

from symlt.api import prove
from symlt.result import Answer


def _expect(verdict: str, result: Answer) -> Answer:
    __tracebackhide__ = True
    if result.verdict != verdict:
        raise AssertionError(f"expected {verdict}, but got {result}")
    return result


def assert_proved(claim: Any, **options: Any) -> Answer:
    __tracebackhide__ = True
    return _expect("proved", prove(claim, **options))


def assert_refuted(claim: Any, **options: Any) -> Answer:
    __tracebackhide__ = True
    return _expect("refuted", prove(claim, **options))
