"""Immutable, sorted terms.

Equal terms are one object, so `is`, `==` and hashing cost nothing. Bound variables are de Bruijn indices, so
substitution cannot capture and terms that differ only in bound names are equal. Terms are always beta-normal.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import repeat
from threading import Lock
from typing import Any, TypeAlias
from weakref import ref
from zlib import crc32

from flint import fmpq

from symlt.errors import SymltError
from symlt.terms.sorts import PROP, REAL, SIGNATURE, Sort

MAX_DEPTH = 300
ZERO_VALUE = fmpq(0)

Operand: TypeAlias = "Term | int | fmpq"


class Term:
    """`op` is a key of SIGNATURE, or one of num, var, bound, lam, app, forall, exists.

    Arithmetic and the order signs build terms, and evaluate nothing; `a >= b` is `b <= a`.
    """

    __slots__ = (
        "__weakref__", "args", "depth", "free", "integer", "loose", "name", "op", "order", "poly", "sort", "value",
    )  # fmt: skip

    op: str
    args: tuple[Term, ...]
    sort: Sort
    name: str  # of a variable; for a lam, the name to print
    value: fmpq  # of a number
    integer: bool  # a variable declared integer, or integer-valued
    free: frozenset[Term]  # unordered: use `variables` wherever order could matter
    loose: int  # how many enclosing binders it needs
    depth: int
    order: int  # a structural hash that is the same in every run
    poly: Any  # the cache of `kernel.polynomial`

    def __add__(self, other: Operand) -> Term:
        return make("add", self, other if isinstance(other, Term) else num(other))

    def __radd__(self, other: Operand) -> Term:
        return make("add", term(other), self)

    def __sub__(self, other: Operand) -> Term:
        return make("sub", self, other if isinstance(other, Term) else num(other))

    def __rsub__(self, other: Operand) -> Term:
        return make("sub", term(other), self)

    def __mul__(self, other: Operand) -> Term:
        return make("mul", self, other if isinstance(other, Term) else num(other))

    def __rmul__(self, other: Operand) -> Term:
        return make("mul", term(other), self)

    def __truediv__(self, other: Operand) -> Term:
        return make("div", self, other if isinstance(other, Term) else num(other))

    def __rtruediv__(self, other: Operand) -> Term:
        return make("div", term(other), self)

    def __pow__(self, other: Operand) -> Term:
        return make("pow", self, other if isinstance(other, Term) else num(other))

    def __rpow__(self, other: Operand) -> Term:
        return make("pow", term(other), self)

    def __neg__(self) -> Term:
        return num(-self.value) if self.op == "num" else make("neg", self)

    def __le__(self, other: Operand) -> Term:
        return make("le", self, other if isinstance(other, Term) else num(other))

    def __lt__(self, other: Operand) -> Term:
        return make("lt", self, other if isinstance(other, Term) else num(other))

    def __ge__(self, other: Operand) -> Term:
        return make("le", other if isinstance(other, Term) else num(other), self)

    def __gt__(self, other: Operand) -> Term:
        return make("lt", other if isinstance(other, Term) else num(other), self)

    def __call__(self, *arguments: Operand) -> Term:
        result = self
        for argument in arguments:
            result = make("app", result, term(argument))
        return result

    def __repr__(self) -> str:
        from symlt.terms.text import text

        return text(self)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.op == "num":
            return num, (self.value,)
        if self.op == "var":
            return var, (self.name, self.sort, self.integer)
        if self.op == "bound":
            return _bound, (self.loose - 1, self.sort)
        if self.op == "lam":
            return _lam, (self.sort[0], self.args[0], self.name)
        return make, (self.op, *self.args)


# Every term, by its key; and the result of each call and each application of `lam`. The search makes the same terms
# again and again, so those that are no longer used stay here too, with their polynomials, until the table is swept.
_table: dict[tuple[Any, ...], Term] = {}
_sweep_at = _LEAST_SWEEP = 120_000
_entering = Lock()  # held to add to the table and to sweep it, so that no thread makes the twin of a term
_renaming = False
_NO_VARIABLES: frozenset[Term] = frozenset()
_OP_ORDER = {op: crc32(op.encode()) for op in (*SIGNATURE, "num", "var", "bound", "lam", "app", "forall", "exists")}


def _key(t: Term) -> tuple[Any, ...]:
    if t.op == "num":
        return "num", int(t.value.p), int(t.value.q)
    if t.op == "var":
        return "var", t.name, t.sort, t.integer
    if t.op == "bound":
        return "bound", t.loose - 1, t.sort
    return ("lam", t.sort[0], *t.args) if t.op == "lam" else (t.op, *t.args)


def _let_go(t: Term) -> ref[Term]:
    t.poly = None  # an atom's polynomial would keep the atom alive
    return ref(t)


def _take_back(terms: list[ref[Term]]) -> None:
    _table.update({_key(t): t for weak in terms if (t := weak())})


def _sweep() -> None:
    """Let go of every term, and take back those that something else keeps alive."""
    global _sweep_at
    terms = list(map(_let_go, _table.values()))
    try:
        _table.clear()
        _take_back(terms)
    except BaseException:  # an interrupt must not lose a live term, which would then get a twin
        _take_back(terms)
        raise
    _sweep_at = len(_table) + max(_LEAST_SWEEP, len(_table) // 2)


def _new(op: str, sort: Sort, args: tuple[Term, ...] = (), order: int = 0) -> Term:
    """A term that is not yet in the table."""
    free, loose, depth = _NO_VARIABLES, 0, 0
    for arg in args:
        if not free:
            free = arg.free
        elif not arg.free <= free:
            free = free | arg.free
        if arg.loose > loose:
            loose = arg.loose
        if arg.depth > depth:
            depth = arg.depth
        order = hash((order, arg.order))
    if depth >= MAX_DEPTH:
        raise SymltError(f"the formula is nested more than {MAX_DEPTH} deep")
    t = Term()
    t.op, t.args, t.sort = op, args, sort
    t.free, t.loose, t.depth = free, loose, depth + 1
    t.name, t.value, t.integer = "", ZERO_VALUE, False
    t.order, t.poly = order ^ _OP_ORDER[op], None
    return t


def _entered(key: tuple[Any, ...], t: Term) -> Term:
    with _entering:
        if len(_table) > _sweep_at:
            _sweep()
        return _table.setdefault(key, t)


def make(op: str, *args: Term) -> Term:
    """Apply an operator, checking the sorts."""
    key = (op,) + args  # noqa: RUF005 (unpacking takes twice as long)
    found = _table.get(key)
    if found is not None:
        return found
    sorts = (args[0].sort, args[1].sort) if len(args) == 2 else tuple([arg.sort for arg in args])
    signature = SIGNATURE.get(op)
    if signature and sorts == signature[0]:
        return _entered(key, _new(op, signature[1], args))
    if op == "app" and len(args) == 2 and isinstance(sorts[0], tuple) and sorts[0][0] == sorts[1]:
        if args[0].op != "lam":
            return _entered(key, _new(op, sorts[0][1], args))
        if args[1].op == "bound" and args[1].loose == 1 and not args[0].loose:
            return args[0].args[0]
        return _entered(key, _fill(args[0].args[0], args[1], 0, {}))
    if op in ("forall", "exists") and len(args) == 1 and args[0].op == "lam" and sorts[0][1] == PROP:
        return _entered(key, _new(op, PROP, args))
    raise SymltError(f"'{op}' cannot be applied to {' and '.join(map(_describe, sorts)) or 'nothing'}")


def _describe(sort: Sort) -> str:
    return {REAL: "a number", PROP: "a relation"}.get(sort, f"a {sort}") if isinstance(sort, str) else "a function"


def num(value: int | fmpq) -> Term:
    key = ("num", value, 1) if isinstance(value, int) else ("num", int(value.p), int(value.q))
    found = _table.get(key)
    if found is None:
        found = _new("num", REAL, order=hash((2 * key[1], key[2])))  # doubled, as hash(-1) == hash(-2)
        found.value = fmpq(value)
        return _entered(key, found)
    return found


def term(operand: Operand) -> Term:
    return operand if isinstance(operand, Term) else num(operand)


def var(name: str, sort: Sort = REAL, integer: bool = False) -> Term:
    key = ("var", name, sort, integer)
    found = _table.get(key)
    if found is None:
        found = _new("var", sort, order=hash((crc32(name.encode(errors="replace")), integer)))
        found.name, found.integer, found.free = name, integer, frozenset([found])
        return _entered(key, found)
    return found


def _bound(index: int, sort: Sort) -> Term:
    key = ("bound", index, sort)
    found = _table.get(key)
    if found is None:
        found = _new("bound", sort, order=index)
        found.loose = index + 1
        return _entered(key, found)
    return found


def _lam(sort: Sort, body: Term, name: str) -> Term:
    key = ("lam", sort, body)
    found = _table.get(key)
    if found is None:
        found = _new("lam", (sort, body.sort), (body,))
        found.name, found.loose = name, max(body.loose - 1, 0)
        return _entered(key, found)
    if _renaming:
        found.name = name
    return found


@contextmanager
def own_names() -> Iterator[None]:
    """For reading a formula: its binders take the names that it gives them, though equal terms had others before."""
    global _renaming
    before, _renaming = _renaming, True
    try:
        yield
    finally:
        _renaming = before


def rebuild(t: Term, args: list[Term]) -> Term:
    """`t` with other arguments."""
    return _lam(t.sort[0], args[0], t.name) if t.op == "lam" else make(t.op, *args)


def lam(variable: Term, body: Term) -> Term:
    """The function `variable ↦ body`. Call it to open it again."""
    if variable.op != "var":
        raise SymltError("only a variable can be bound")
    key = variable, body
    found = None if _renaming else _table.get(key)
    return found or _entered(key, _lam(variable.sort, _close(body, variable, 0, {}), variable.name))


def _close(t: Term, variable: Term, index: int, done: dict[tuple[Term, int], Term]) -> Term:
    if variable not in t.free:
        return t
    if t is variable:
        return _bound(index, t.sort)
    found = done.get((t, index))
    if found is None:
        inner = index + (t.op == "lam")
        found = done[t, index] = rebuild(t, [_close(arg, variable, inner, done) for arg in t.args])
    return found


def _shift(t: Term, by: int, above: int) -> Term:
    if t.loose <= above or not by:
        return t
    if t.op == "bound":
        return _bound(t.loose - 1 + by, t.sort)
    return rebuild(t, [_shift(arg, by, above + (t.op == "lam")) for arg in t.args])


def _fill(t: Term, value: Term, index: int, done: dict[tuple[Term, int], Term]) -> Term:
    """Put `value` for the bound variable `index`, whose binder is removed."""
    if t.loose <= index:
        return t
    if t.op == "bound":
        return _shift(value, index, 0) if t.loose == index + 1 else _bound(t.loose - 2, t.sort)
    found = done.get((t, index))
    if found is None:
        inner = index + (t.op == "lam")
        found = done[t, index] = rebuild(t, [_fill(arg, value, inner, done) for arg in t.args])
    return found


def rewritten(t: Term, done: dict[Term, Term], variables: frozenset[Term] | None = None) -> Term:
    """Put the values of `done` for its keys, outermost first; it gains the subterms that have been rewritten.

    If the keys are `variables`, the parts without them are passed over.
    """
    found = done.get(t)
    if found is not None:
        return found
    args = t.args
    if not args or (variables is not None and variables.isdisjoint(t.free)):
        return t
    if len(args) == 2:
        found = make(t.op, rewritten(args[0], done, variables), rewritten(args[1], done, variables))
    else:
        found = rebuild(t, list(map(rewritten, args, repeat(done), repeat(variables))))
    done[t] = found
    return found


def substitute(t: Term, values: Mapping[Term, Term]) -> Term:
    """Put values for variables, all at once."""
    for variable, value in values.items():
        if variable.op != "var" or variable.sort != value.sort or value.loose:
            raise SymltError(f"{value} cannot stand for {variable}")
    return rewritten(t, dict(values), frozenset(values))


def replace(t: Term, values: Mapping[Term, Term]) -> Term:
    """Put values for whole subterms, outermost first."""
    return rewritten(t, dict(values))


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct subterm once, parents first. Under a binder, those with `loose` set are not terms on their own."""
    seen, stack = set(), list(reversed(roots))
    while stack:
        t = stack.pop()
        if t not in seen:
            seen.add(t)
            yield t
            stack += t.args[::-1]


def spine(t: Term) -> tuple[Term, list[Term]]:
    """The f and [a, b] of f(a, b)."""
    args: list[Term] = []
    while t.op == "app":
        t, args = t.args[0], [t.args[1], *args]
    return t, args


def length(t: Term) -> int:
    """The number of distinct subterms."""
    return sum(1 for _ in subterms(t))


def variables(*terms: Term) -> list[Term]:
    """The free variables, by name."""
    return sorted(_NO_VARIABLES.union(*[t.free for t in terms]), key=lambda v: (v.name, v.integer, str(v.sort)))


def fresh(name: str, *avoid: Term, sort: Sort = REAL, integer: bool = False) -> Term:
    """A variable named like `name` that occurs in none of `avoid`."""
    taken = {v.name for t in avoid for v in t.free}
    candidate, count = name, 0
    while candidate in taken:
        count += 1
        candidate = f"{name}{count}"
    return var(candidate, sort, integer)
