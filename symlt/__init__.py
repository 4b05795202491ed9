"""symlt checks the mathematics of learning theory.

Each public name is imported when it is first used, so that `import symlt` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symlt.api import prove as prove
    from symlt.errors import SymltError as SymltError
    from symlt.result import Result as Result

__version__ = "0.1.0"

# public name: its module
_PUBLIC = {
    "Result": "result",
    "SymltError": "errors",
    "prove": "api",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'symlt' has no attribute '{name}'")
    return getattr(import_module(f"symlt.{_PUBLIC[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_PUBLIC})
