"""Coq checks the kernel's proofs again. `statement` and `theories/Def*.v` say what is proved; `replay` says how."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symlt.coq.batch import Answer, check_shipped, confirm, recheck
    from symlt.coq.exporting import export

__all__ = ["Answer", "check_shipped", "confirm", "export", "recheck"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `python -m symlt.coq.library` loads nothing that it does not need."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("symlt.coq.exporting" if name == "export" else "symlt.coq.batch"), name)
