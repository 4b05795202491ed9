"""What a proof supposes only by the way that its step was read: that a matrix is square, or a letter a fixed number."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import pairwise

from symlt.drafts.checking import ranges
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.reading import Reading
from symlt.drafts.context.facts import Fact
from symlt.drafts.context.natures import COMPLEX, DEPENDENT, INFINITE, OPERATOR, RANDOM
from symlt.drafts.formulas import arrays
from symlt.drafts.formulas.nodes import Unread, rows_in, show, symbols, walk
from symlt.drafts.formulas.sizes import APART, sizes
from symlt.kernel.verdict import Proof
from symlt.terms.linear import DIMENSION
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms, variables

_IMAGINARY = re.compile(r"(?:e\^\{|exp\()-?(?:2 ?pi )?([ij]) [a-z]|\w[+-]([ij]) [by](?![\w^(])")
_OF_MATRICES = {"Sigma", "Lambda"}
_ACTIVATION = re.compile("(?i)softmax|sigma|sigmoid|(var)?phi|relu")
_NO_VALUE = re.compile(r"((cal_|tilde_)?[Oo](_[pP])?|Theta|poly|Bern|Lap|Pois)\(.*\)|(cal_)?N\((0|mu),[^,]*\)")
_OF_ORDER = ("le", "lt", "abs", "sqrt", "max", "min")


def tacit(context: Context, reading: Reading, proof: Proof, oracle: Oracle) -> list[str]:
    found = *_squares(context, reading, proof, oracle), *_natures(context, reading), *dependences(context, reading)
    return [*found, *_repeated(context)]


def _shown(name: str) -> str:
    return re.sub(r"frac\((.*), (.*)\)", r"\1/\2", name).replace("bf_", "").rstrip("_")


def _as_numbers(goal: Term, operators: set[Term]) -> Iterator[Term]:
    """The products of two different operators, and the bars around a multiple of one, which may be a determinant."""
    for t in subterms(goal) if operators else ():
        factors = [{atom for v in operators for atom in ranges.atoms(v, arg)} for arg in t.args if t.op == "mul"]
        is_scaled = t.op == "abs" and t.args[0].op == "mul" and not operators.isdisjoint(t.free)
        if is_scaled or (factors and all(factors) and len(factors[0] | factors[1]) > 1):
            yield t


def _may_be_an_array(unknown: Term) -> bool:
    """A derivative with bold letters, or an activation of an array."""
    is_of_array = not isinstance(unknown.sort, str) and unknown.sort[0] != REAL
    return bool(re.search("∂bf_", unknown.name) or (is_of_array and _ACTIVATION.fullmatch(unknown.name)))


def _repeated(context: Context) -> Iterator[str]:
    """A law or an order of growth that one side has twice, as N(0, 1) + N(0, 1) has."""
    for side in context.link.chain.sides:
        pairs = [(f, x) for row in rows_in(side) for f, x in pairwise(row) if f.text not in context.scope.definitions]
        terms = filter(_NO_VALUE.fullmatch, map(show, pairs))
        yield from (f"{term} is the same each time" for term, count in Counter(terms).items() if count > 1)


def _natures(context: Context, reading: Reading) -> Iterator[str]:
    """Each only where it could matter: inside a mean, beside another operator, or where sizes are compared."""
    reader, goal = reading.reader, reading.goal

    def letters(nature: str, *terms: Term) -> list[str]:
        names = {name for t in terms for v in t.free for name in reader.origins.get(v, ())}
        return sorted(name for name in names if (nature, name) in context.scope.traits)

    means = [t for t in subterms(goal) if t.op == "expect"]
    yield from (f"{_shown(name)} is not random" for name in letters(RANDOM, *means) if not reader.has("random", name))
    numbers = [v for v in variables(goal) if v not in reader.arrays]
    operators = {v for v in numbers if letters(OPERATOR, v) or v.name in _OF_MATRICES - {*letters("real", v)}}
    valued = {*filter(_may_be_an_array, numbers)}
    products = [*_as_numbers(goal, operators), *_as_numbers(goal, valued | reader.arrays if valued else valued)]
    yield from (f"{_shown(v.name)} is a number" for v in variables(*products) if v in operators | valued)
    sets = [v.name[1:-1] for v in numbers if v.name.startswith("|") and letters(INFINITE, v)]
    yield from (f"{name.removeprefix('cal_')} is finite" for name in sets)
    if any(t.op == "sub" for t in subterms(goal)):
        plain = [v for v in numbers if not v.name.startswith("|")]
        yield from (f"{_shown(name)} is finite" for name in letters(INFINITE, *plain))
    if any(t.op in _OF_ORDER and not all(v.integer for v in t.free) for t in subterms(goal)):
        rows = [context.link.chain.row, *(fact.definition.body for fact in reading.definitions if fact.definition)]
        units = {"".join(found) for row in rows for found in _IMAGINARY.findall(show(row))}
        unit = [v.name for v in numbers if v.name in units and not ranges.is_declared(reading, v) and not v.integer]
        yield from (f"{_shown(name)} is real" for name in (*letters(COMPLEX, goal), *unit))


def dependences(context: Context, reading: Reading) -> Iterator[str]:
    """Of a letter that is held fixed in a derivative, limit, sum or mean. For d/dx, an equation may tie it to x too."""
    reader, nodes = reading.reader, walk(context.link.chain.row)
    totals = {show(n.parts[1][1:]) for n in nodes if n.kind == "frac" and show(n.parts[1][:1]) == "d"}
    running = symbols(*(n.sub[:1] for n in nodes if n.kind == "name"))
    running |= {x.text for d, x in pairwise(nodes) if d.text in ("d", "∂")}
    equations = [{v.name for v in p.free} for p, fact in reading.stated.items() if fact and p.op == "eq"]
    for v in variables(*(t for t in subterms(reading.goal) if t.op == "lam")):
        own = reader.origins.get(v, frozenset()) if v.sort == REAL else frozenset()
        said = {key.split()[1] for trait, key in context.scope.traits if trait == DEPENDENT and key.split()[0] in own}
        moving = {name for name in said if name in running or reader.has("random", name)}
        moving |= {name for name in totals - {v.name} if own and any({name, v.name} <= names for names in equations)}
        yield from (f"{_shown(v.name)} does not depend on {name}" for name in sorted(moving))


def _squares(context: Context, reading: Reading, proof: Proof, oracle: Oracle) -> list[str]:
    """The matrices that need not be square, if the step seems to fail where they are not, as UUᵀ = I does.

    Zeros would make them square, unless a hypothesis bears on their rank: an identity, an inverse, definiteness.
    """
    reader = reading.reader
    matrices = {key.rstrip("_") for key in reader.traits.names("has two sizes") - reader.traits.names("square")}
    of_rank = [p for p in proof.used if any(t.op in ("ite", "invertible", "inverse", "lt") for t in subterms(p))]
    is_unsaid = DIMENSION in proof.claim.variables or reader.has("one size", "")
    if not is_unsaid or matrices.isdisjoint(v.name for v in variables(*of_rank)):
        return []
    used = {fact for p in proof.used if (fact := reading.stated.get(p) or reading.earlier.get(p))}
    narrow = copy(context)  # it is quicker to read, and mostly enough
    narrow.hypotheses = [fact for fact in context.hypotheses if fact in used]
    narrow.earlier = [fact for fact in context.earlier if fact in used]
    oblong = _oblong(narrow, reading, used, oracle) and _oblong(context, reading, used, oracle)
    return [f"{_shown(key)} is square" for key in oblong]


def _oblong(context: Context, reading: Reading, used: set[Fact], oracle: Oracle) -> list[str]:
    try:
        apart = context.read({**reading.reader.choices, APART: 1})
        shapes = {key: arrays.shape(apart.reader, key) for key in sorted(apart.reader.traits.names("has two sizes"))}
        found = [key for key, rows in shapes.items() if rows and len({*sizes(apart.reader, rows, key)}) > 1]
    except Unread:
        return []
    claim = apart.claim(*(p for p, fact in apart.earlier.items() if fact in used))
    return found if found and len(apart.aside) <= len(reading.aside) and oracle.fails_somewhere(claim) else []
