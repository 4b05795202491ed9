"""Drafts: files → formulas → steps with their context → verdicts. Each name is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symlt.drafts.run import check as check
    from symlt.drafts.run import check_text as check_text
    from symlt.drafts.step import Step as Step

__all__ = ["Step", "check", "check_text"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'symlt.drafts' has no attribute '{name}'")
    return getattr(import_module("symlt.drafts.run"), name)
