"""symlt checks the mathematics of learning theory.

Each public name is imported when it is first used, so that `import symlt` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symlt.api import prove as prove
    from symlt.drafts.run import check as check
    from symlt.errors import SymltError as SymltError
    from symlt.errors import SymltWarning as SymltWarning
    from symlt.lemmas.lemma import Lemma as Lemma
    from symlt.lemmas.library import all_lemmas as all_lemmas
    from symlt.lemmas.library import lemma as lemma
    from symlt.lemmas.shipped import ShippedLemma as ShippedLemma
    from symlt.lemmas.step import Cited as Cited
    from symlt.lemmas.step import Step as Step
    from symlt.lemmas.step import Use as Use
    from symlt.result import Result as Result
    from symlt.shattering import HypothesisClass as HypothesisClass
    from symlt.testing import assert_proved as assert_proved
    from symlt.testing import assert_refuted as assert_refuted
    from symlt.unevaluated import formula as formula

__version__ = "0.1.0"

# public name: its module
_PUBLIC = {
    "Cited": "lemmas.step",
    "HypothesisClass": "shattering",
    "Lemma": "lemmas.lemma",
    "Result": "result",
    "ShippedLemma": "lemmas.shipped",
    "Step": "lemmas.step",
    "SymltError": "errors",
    "SymltWarning": "errors",
    "Use": "lemmas.step",
    "all_lemmas": "lemmas.library",
    "assert_proved": "testing",
    "assert_refuted": "testing",
    "check": "drafts.run",
    "formula": "unevaluated",
    "lemma": "lemmas.library",
    "prove": "api",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'symlt' has no attribute '{name}'")
    return getattr(import_module(f"symlt.{_PUBLIC[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_PUBLIC})
