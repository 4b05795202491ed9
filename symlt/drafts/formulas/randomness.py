"""Which letters inside an expectation are random, where the text has not said."""

import re
from collections.abc import Iterator

from symlt.drafts.formulas.nodes import Row, lone, rows_in, show, split, symbols, walk
from symlt.drafts.formulas.reader import Reader
from symlt.drafts.formulas.spelling import words
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, variables

OPERATORS = {
    **dict.fromkeys(words("E bb_E bf_E Exp"), "E"),
    **dict.fromkeys(words("P bb_P bf_P Pr Prob prob"), "P"),
    **dict.fromkeys(words("V bb_V Var var bb_Var D"), "Var"),
    **dict.fromkeys(words("Cov cov"), "Cov"),
    **dict.fromkeys(words("SD Std"), "SD"),
    **dict.fromkeys(words("Corr corr Cor"), "Corr"),
}
USUALLY_RANDOM = re.compile(r"((hat|bar|tilde|bf|rm|check)_)?[XYZUW]|(hat|bar)_.+")
_DATA = re.compile("(bf_)?(x|y|z|xi)")
_ITERATES = re.compile("(bf_)?(g|w|v|r|ell|theta|zeta)")
OUTSIDE = "perhaps fixed"
_NOISE = re.compile("(bf_)?([euvwxyz]|epsilon|xi|nu|eta|zeta|[XYZ]_star)")
_VARIABLE = re.compile("[D-JLMNQ-Z]")  # of two arguments of a covariance
_MAY_VARY = {("function", letter) for letter in "XYZ"}  # a random variable is a function too


def outside_means(row: Row) -> Iterator[str]:
    """The letters that could be noise, but that a step has outside its means and probabilities."""
    for before, node in zip((None, *row), row, strict=False):
        if not (before and before.text in OPERATORS):
            yield from [node.text] * bool(_NOISE.fullmatch(node.text) and node.plain)
            yield from (name for part in (*node.parts, node.sup) for name in outside_means(part))


def _noises(reader: Reader, row: Row, names: list[str]) -> Iterator[str]:
    """The ε of y = f(x) + ε, and the u or N of Cov(X, u). One that the step has outside its means is a constant."""
    alone = [node.text for part in split(row, (",",)) if (node := lone(part)) and not node.sup]
    last = [
        found.body[-1].text
        for found in reader.scope.definitions.values()
        if found.name in names and (USUALLY_RANDOM.fullmatch(found.name) or _DATA.fullmatch(found.name))
        if show(found.body[-2:-1]) == "+" and not found.body[-1].sup
    ]
    starred = [name for name in names if name.endswith("_star")]
    yield from (name for name in (*last, *alone, *starred) if _NOISE.fullmatch(name) and not reader.has(OUTSIDE, name))
    yield from (name for name in alone if len(alone) > 1 and _VARIABLE.fullmatch(name))


def _operators(reader: Reader, row: Row) -> set[str]:
    """A D or V that nothing follows, or only a sign, is no variance."""
    last = [a for part in rows_in(row) for a, b in zip(part, (*part[1:], None), strict=False) if not b or b.sign]
    nodes = [node for node in walk(row) if node.text in ("V", "D")]
    letters = {node.text for node in nodes if node.sub or node in last or reader.has("random", node.text)}
    return OPERATORS.keys() - letters


def guess_random(reader: Reader, row: Row) -> None:
    """Inside an expectation, something is random. Unless the text has said what, the letters tell."""
    scope = reader.scope
    names = sorted(scope.reach(symbols(row)) - _operators(reader, row) - scope.meanings.keys())
    fixed = {
        name
        for trait, name in scope.traits
        if trait not in ("random", "placed", "ranged", "finite", "bound") and (trait, name[:1]) not in _MAY_VARY
        if not trait.startswith("perhaps ")
    } | {key.rstrip("_") for key in scope.definitions}
    unsaid = [name for name in names if name not in reader.bound and name not in fixed]
    free = [name for name in unsaid if name not in ("e", "pi")]
    noises = [] if scope.strict else [name for name in _noises(reader, row, names) if name in unsaid]
    reader.learn("random", *filter(USUALLY_RANDOM.fullmatch, free))
    reader.learn("random", *(name for name in noises if ("ranged", name) not in scope.traits))
    bodies = [d.body for d in scope.definitions.values() if d.name in names]
    indexed = {node.text for part in (row, *bodies) for node in walk(part) if node.sub or show(node.sup)[:1] == "("}
    ruled = [d.name for d in scope.definitions.values() if d.name in names and d.clock is not None]
    data = [name for name in free if _DATA.fullmatch(name) or (name in indexed and _ITERATES.fullmatch(name))] + ruled
    capitals = [name for name in free if name.isupper() and not reader.has("function", name)]
    tiers = [
        [name for name in capitals if name in indexed or not data] + [name for name in data if name in indexed],
        data,
        [name for name in free if name in indexed],
    ]
    is_told = any(("random", name) in scope.traits or USUALLY_RANDOM.fullmatch(name) for name in free + names)
    for at, tier in enumerate(tiers if not scope.strict else [free if len(free) == 1 else []]):
        if not (at == 0 and not is_told and not scope.strict) and any(reader.has("random", name) for name in names):
            return
        reader.learn("random", *tier)


def look_further(reader: Reader, parts: list[Term]) -> None:
    """Nothing in an expectation was random after all. Then its data are, or else its unknown functions."""
    free = [v for part in parts for v in variables(part) if v.sort != REAL and v in reader.origins]
    data = [name for v in free for name in reader.origins[v] if _DATA.fullmatch(name)]
    reader.learn("random", *(data or [name for v in free if v in reader.functions for name in reader.origins[v]]))
