"""The base facts. The `.facts` files beside this one list them all, and the Coq library proves each under its name.

A fact is a line `name: formula`, which may continue on indented lines. It holds for all values of its variables, with
every operator total. A variable is real unless SORTS lists its name.
"""

import os
import re
from functools import cache

from symlt.kernel.theorem import require
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION, MATRIX, POINT, PREDICATE, PROP, REAL, SPACE, Sort
from symlt.terms.term import Term, var, variables

SORTS: dict[str, Sort] = {"fgh": FUNCTION, "FGH": MATRIX, "PQR": PROP, "AB": PREDICATE, "UVWY": POINT, "ST": SPACE}
SORTS["Z"] = (REAL, PREDICATE)
SORTS["L"] = (FUNCTION, REAL)
_SCOPE = {name: var(name, sort) for names, sort in SORTS.items() for name in names}
_ENTRY = re.compile(r"^(\w+):(.*(?:\n +.*)*)", re.MULTILINE)


@cache
def sources() -> dict[str, tuple[str, str]]:
    """The topic and text of each fact."""
    found: dict[str, tuple[str, str]] = {}
    folder = os.path.dirname(__file__)
    for file in sorted(os.listdir(folder)):
        topic, extension = os.path.splitext(file)
        if extension == ".facts":
            with open(os.path.join(folder, file), encoding="utf-8") as stream:
                for name, formula in _ENTRY.findall(stream.read()):
                    require(name not in found, f"two facts are named {name}")
                    found[name] = topic, formula
    return found


@cache
def base_fact(name: str) -> tuple[tuple[Term, ...], Term]:
    """A fact's variables, in order of name, and its formula."""
    require(name in sources(), f"no fact is named {name}")
    formula = parse(sources()[name][1], _SCOPE)
    return tuple(variables(formula)), formula
