"""Small models of hypotheses that a table of free cells would almost never meet, or that no probing can check.

Sizes are fixed, so that equations between arrays can be solved and a definite matrix is one whose minors have signs. An
orthogonal matrix is a reflection, or one times another. A function with a stated property is a quadratic or has one
kink, and the property is asked of it on a grid. Only the kernel's check of a witness makes any of this certain.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, pairwise, product
from typing import NamedTuple

from flint import fmpq

from symlt.kernel.polynomial import difference
from symlt.numeric import exact
from symlt.numeric.floats import evaluator
from symlt.terms import linear
from symlt.terms.build import ONE, ZERO, absolute, conjuncts, negated
from symlt.terms.linear import COLUMN, ROW, table
from symlt.terms.sorts import FUNCTION, MATRIX, REAL, SPACE
from symlt.terms.term import Term, fresh, lam, make, num, rebuild, substitute, subterms, var, variables

PATTERNS = {2: (2, 2), 3: (2, 1), 4: (1, 2), 5: (3, 3)}  # by a layout's size: what the sizes are near, in turn
MAX_SIZES = 4
_GRID = tuple(map(num, (-1000, -1, 0, 1, 1000)))


class Model(NamedTuple):
    values: dict[Term, Term]  # of sizes, and of the variables that are not plain tables
    hypotheses: list[Term]
    size: int  # of the plain tables


def _bound(p: Term) -> tuple[list[Term], list[Term], Term]:
    """The variables, the guards and the conclusion of a statement about all numbers or all vectors."""
    names: list[Term] = []
    guards: list[Term] = []
    while p.op == "forall":
        names.append(fresh("any·", p, *names, sort=p.args[0].sort[0]))
        p = p.args[0](names[-1])
    while p.op == "implies" and negated(p) is None:
        guards, p = [*guards, p.args[0]], p.args[1]
    return names, guards, p


@lru_cache(maxsize=1024)
def _is_property(p: Term) -> bool:
    """Whether `p` is about all vectors, or about an unknown function at any two numbers."""
    names, guards, body = _bound(p)
    if any(x.sort == FUNCTION for x in names):
        return True
    called = {t.args[1] for t in subterms(body) if t.op == "app" and t.args[0].op == "var" and t.sort == REAL}
    return len(called.intersection(names)) > 1 and all(guard.op != "integer" for guard in guards)


@lru_cache(maxsize=1024)
def is_intricate(p: Term) -> bool:
    """Whether `p` is about all vectors or about an inverse, or equates sums at every index."""
    return any(t.op == "invertible" or (t.op == "forall" and t.args[0].sort[0] == FUNCTION) for t in subterms(p)) or (
        bool(linear.ranges(p)) and any(t.op == "sum" and t.loose for t in subterms(p))
    )


def written(t: Term) -> Term:
    """`t` with its short sums written out."""
    if t.op == "sum" and t.args[1] is ONE and (places := linear.places(t.args[2])) and not t.loose:
        return reduce(Term.__add__, [written(linear.resolved(t.args[0](k))) for k in places])
    return rebuild(t, [written(arg) for arg in t.args]) if t.args and t.op != "lam" else t


def tidy(t: Term) -> Term:
    """With arithmetic on numerals done, and without terms that are 0 and factors that are 1."""
    t = rebuild(t, [tidy(arg) for arg in t.args]) if t.args else t
    if t.sort == REAL and t.args and all(arg.op == "num" for arg in t.args):
        return exact.folded(t)
    if t.op == "mul" and ZERO in t.args:
        return ZERO
    if t.op == "mul" and t.args[0] in (ONE, -ONE):
        return t.args[1] if t.args[0] is ONE else -t.args[1]
    if t.op == "add" and ZERO in t.args:
        return t.args[t.args[0] is ZERO]
    is_negative = t.op == "add" and (t.args[1].op == "neg" or t.args[1].value < 0)
    return t.args[0] - exact.folded(-t.args[1]) if is_negative else t


def _collected(p: Term) -> Term:
    """A comparison, without the terms that cancel."""
    if p.op not in ("le", "lt", "eq"):
        return p
    terms = [reduce(Term.__mul__, monomial, num(c)) for monomial, c in difference(p).items()]
    return make(p.op, ZERO, tidy(reduce(Term.__add__, terms, ZERO)))


def _entrywise(p: Term) -> Iterator[Term]:
    sizes = [linear.places(size) for size in linear.ranges(p)]
    if not sizes or None in sizes:
        if p.op != "eq" or p.args[0] is not p.args[1]:
            yield written(p if p.op != "eq" else make("eq", *sorted(p.args, key=lambda side: side.order)))
        return
    for k in sizes[0] or ():
        yield from _entrywise(linear.resolved(p.args[0](k).args[1].args[1].args[1]))


def _sizes(hypotheses: Sequence[Term], pattern: tuple[int, ...]) -> dict[Term, Term]:
    names = [p.args[1] for p in hypotheses if p.op == "le" and p.args[0] is ONE and p.args[1].integer]
    names = variables(*names[:MAX_SIZES])
    about = [evaluator(p) for p in hypotheses if p.free and p.free <= set(names)]
    wanted = (pattern * MAX_SIZES)[: len(names)]
    choices = sorted(product(range(1, 5), repeat=len(names)), key=lambda c: sum(map(abs, map(int.__sub__, c, wanted))))
    for choice in choices:
        if all(holds(dict(zip(names, map(float, choice), strict=True))) is True for holds in about):
            return dict(zip(names, map(num, choice), strict=True))
    return {}


def _orthogonal(name: str, size: int) -> Term:
    normal = [ONE, *(var(f"{name}[{k}]") for k in range(2, size + 1))]
    length, sign = reduce(Term.__add__, [u**2 for u in normal]), make("ite", var(f"{name}[1]") > 0, -ONE, ONE)
    rows = [[int(u is v) - 2 * u * v / length for v in normal] for u in normal]
    return lam(ROW, lam(COLUMN, table(ROW, [table(COLUMN, [sign * row[0], *row[1:]]) for row in rows])))


@lru_cache(maxsize=1024)
def _orthogonality(name: str, rows: Term, columns: Term) -> Term:
    return conjuncts(linear.orthogonal(linear.matrix(name, rows, columns)))[-1]


def _reflections(hypotheses: Sequence[Term], sizes: dict[Term, Term]) -> Iterator[tuple[Term, Term]]:
    known = {**sizes, **{num(n): num(n) for n in (2, 3)}}
    for q in (v for v in variables(*hypotheses) if v.sort == MATRIX):
        mentioned = set(subterms(*[p for p in hypotheses if p.op == "forall" and q in p.free]))
        for rows, columns in product([size for size in known if size in mentioned], repeat=2):
            if _orthogonality(q.name, rows, columns) in hypotheses:
                yield q, _orthogonal(q.name, int(known[rows].value))
                break


def _template(f: Term, size: int, kinked: bool) -> Term | None:
    def cell(*place: object) -> Term:
        return var(f"{f.name}[{','.join(map(str, place))}]")

    x, v = var("x"), var("v", FUNCTION)
    if f.sort == FUNCTION:
        return lam(x, cell(2) * (absolute(x) if kinked else x**2) + cell(1) * x + cell(0))
    places = range(1, size + 1)
    if f.sort == (FUNCTION, REAL):
        return lam(v, reduce(Term.__add__, [cell(2) * v(k) ** 2 + cell(1, k) * v(k) for k in places]) + cell(0))
    if f.sort == (FUNCTION, FUNCTION):
        return lam(v, lam(ROW, cell(1) * v(ROW) + table(ROW, [cell(0, k) for k in places])))
    return None


def _vector(values: Sequence[Term]) -> Term:
    return lam(ROW, table(ROW, values))


def _minors(v: Term, form: Term, size: int, strict: bool) -> Iterator[Term]:
    """The form is positive, or not negative."""

    def at(*places: int) -> Term:
        unit = _vector([num(places.count(k)) for k in range(size)])
        return linear.resolved(substitute(form, {v: unit}))

    rows = [[at(i) if i == j else (at(i, j) - at(i) - at(j)) / 2 for j in range(size)] for i in range(size)]
    for some in (some for count in range(1, size + 1) for some in combinations(range(size), count)):
        minor = linear.determinant(linear.literal([[rows[i][j] for j in some] for i in some]))
        yield minor > 0 if strict else minor >= 0


def _on_grid(p: Term, size: int, known: dict[Term, Term]) -> Iterator[Term]:
    """A property at a few points, with no regard to its domain."""
    names, guards, body = _bound(p)
    units = [[num(int(k == place)) for k in range(size)] for place in range(size)]
    if names[0].sort == REAL:
        pairs = [*pairwise(_GRID), (_GRID[1], _GRID[3]), (_GRID[3], _GRID[1])]
    else:
        given = [t for t in subterms(body) if t.op == "lam" and t.sort == FUNCTION and t.free.isdisjoint(names)]
        centre = next((t for t in given if not t.loose), _vector([ZERO]))
        steps = [_vector([far * u for u in unit]) for unit in units for far in (_GRID[0], 1 / _GRID[0], 1 / _GRID[4])]
        pairs = [(lam(ROW, centre(ROW) + step(ROW)), centre) for step in steps]
    for pair in pairs:
        values = {x: num(fmpq(1, 2)) if x.sort == REAL else _vector([ONE]) for x in names}
        values |= {x: t for x, t in zip(names, pair, strict=False) if t.sort == x.sort}
        if all(evaluator(substitute(guard, values))({}) is not False for guard in guards if guard.free <= set(names)):
            yield _collected(tidy(written(linear.resolved(substitute(substitute(body, known), values)))))


def _finite(p: Term, size: int, known: dict[Term, Term]) -> Iterator[Term]:
    if not _is_property(p):
        return map(tidy, _entrywise(substitute(p, known)))
    names, guards, body = _bound(p)
    if len(names) == 1 and body.op in ("le", "lt") and body.args[0] is ZERO and len(guards) == (body.op == "lt"):
        form = written(body.args[1])
        used = [t.args[1] for t in subterms(form) if t.op == "app" and t.args[0] is names[0]]
        if used and all(t.op == "num" and 1 <= t.value <= 4 for t in used):
            return _minors(names[0], form, max(int(t.value) for t in used), body.op == "lt")
    return _on_grid(p, size, known)


def modelled(hypotheses: Sequence[Term], unknowns: Sequence[Term], layout: int) -> Model | None:
    """None where plain tables will do."""
    parts = [c for p in hypotheses for c in conjuncts(p)]
    properties = [p for p in parts if p.op == "forall" and _is_property(p)]
    of_vectors = [f for f in unknowns if f.sort[0] == FUNCTION]
    arrays = all(v.sort != SPACE for v in unknowns) and (of_vectors or any(map(is_intricate, parts)))
    sizes = _sizes(parts, PATTERNS.get(layout, (layout,))) if arrays else {}
    values = sizes | dict(_reflections(parts, sizes) if any(v.sort == MATRIX for v in unknowns) else ())
    if not (arrays or properties or values):
        return None
    size = max([int(n.value) for n in sizes.values()], default=layout)
    functions = [f for p in properties if p.args[0].sort[0] == REAL for f in variables(p) if f.sort == FUNCTION]
    for f in (*functions, *of_vectors):
        about = [p for p in properties if f in p.free]
        squares = [any(t.op == "pow" for t in subterms(p)) for p in about]
        straight = any(len(_bound(p)[0]) == 2 and not square for p, square in zip(about, squares, strict=True))
        if template := _template(f, size, straight or (layout % 2 == 0 and not any(squares))):
            values[f] = template
    finite = dict.fromkeys(c for p in parts for c in _finite(substitute(p, sizes), size, values))
    return Model(values, list(finite), size)
