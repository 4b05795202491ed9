"""Theorems. Only `rules` makes them."""

from typing import Any

from symlt.terms.term import Term


class KernelError(Exception):
    """A rule was applied to something that it does not accept."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise KernelError(reason)


class Theorem:
    """The sequent `hypotheses ⊢ statement`, made by calling `rule` with `arguments`."""

    __slots__ = ("arguments", "hypotheses", "rule", "statement")

    hypotheses: frozenset[Term]
    statement: Term
    rule: str
    arguments: tuple[Any, ...]  # strings, integers, terms, theorems and tuples of them

    def __init__(self) -> None:
        raise KernelError("theorems come from the kernel's rules")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hypotheses)))} ⊢ {self.statement}"

    @property
    def premises(self) -> list["Theorem"]:
        flat = [part for argument in self.arguments for part in (argument if type(argument) is tuple else (argument,))]
        return [part for part in flat if type(part) is Theorem]


def derivation(*roots: Theorem) -> list[Theorem]:
    """Every theorem that the roots rest on, each once, premises first."""
    done: dict[Theorem, None] = {}
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        theorem, ready = stack.pop()
        if ready:
            done[theorem] = None
        elif theorem not in done:
            stack.append((theorem, True))
            stack.extend((premise, False) for premise in reversed(theorem.premises))
    return list(done)
