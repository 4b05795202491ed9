"""Indexed sums back in the notation of vectors and matrices, for printing. What does not fit stays a sum.

Only the sums and quantifiers that `linear` made are taken back: their indices have names that end in two dots. Factors
keep their order and their brackets, so that the text stands for the very same term.
"""

from collections.abc import Callable

from symlt.terms import linear
from symlt.terms.build import ONE, TWO, ZERO, eq, indicator
from symlt.terms.sorts import FUNCTION, MATRIX, REAL
from symlt.terms.term import Term, fresh, lam, replace, spine, subterms

Shown = tuple[str, int]  # a text, and how tightly it binds
Index = Term | None
_RELATION, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = 6, 7, 8, 9, 10, 11


def at_least(part: Shown, least: int) -> str:
    return part[0] if part[1] >= least else f"({part[0]})"


def _over_entries(function: Term) -> bool:
    return function.op == "lam" and function.name.endswith("··") and function.sort[0] == REAL


def _is_ours(t: Term) -> bool:
    return t.op in ("sum", "forall") and _over_entries(t.args[0]) and not t.loose


def _times(a: Shown | None, b: Shown | None) -> Shown | None:
    return a and b and (f"{at_least(a, _PRODUCT)}*{at_least(b, _POWER)}", _PRODUCT)


def _turned(a: Shown | None) -> Shown | None:
    return a and (f"{at_least(a, _ATOM)}.T", _ATOM)


def _called(name: str, a: Shown | None) -> Shown | None:
    return a and (f"{name}({a[0]})", _ATOM)


def sizes_of(variable: Term, body: Term) -> list[Term] | None:
    """The shape of an unknown vector or matrix, if the sums of `body` show it."""
    sizes: dict[int, Term] = {}
    k = fresh("k·", body)
    for t in subterms(body):
        if t.op == "sum" and _over_entries(t.args[0]) and variable in t.free and not t.args[2].loose:
            for head, indices in map(spine, subterms(t.args[0](k))):
                if head is variable and k in indices:
                    sizes[indices.index(k)] = t.args[2]
    axes = {FUNCTION: 1, MATRIX: 2}.get(variable.sort)
    return [sizes[axis] for axis in sorted(sizes)] if len(sizes) == axes else None


class Notation:
    """`show` prints the parts that are numbers."""

    def __init__(self, show: Callable[[Term], Shown]) -> None:
        self.show = show
        self.sizes: dict[Index, Term] = {}  # of each index

    def _index(self, size: Term | None) -> Term:
        """A new index."""
        index = fresh("k·", *filter(None, self.sizes))
        self.sizes[index] = size or index
        return index

    def _named(self, t: Term, indices: tuple[Term, ...]) -> Shown | None:
        """A variable, or a member of a family, whose last arguments are the indices."""
        if t.op == "inverse" and t.args[2:] == indices and t.args[0].free.isdisjoint(indices):
            return _called("Inverse", self._square(*t.args[:2]))
        for index in reversed(indices):
            if t.op != "app" or t.args[1] is not index:
                return None
            t = t.args[0]
        if not t.free.isdisjoint(indices):
            return None
        if t.op == "app" and t.args[1].sort == REAL:
            return f"{self.show(t.args[0])[0]}[{self.show(t.args[1])[0]}]", _ATOM
        return self.show(t)

    def _square(self, entries: Term, size: Term) -> Shown | None:
        i, j = self._index(size), self._index(size)
        return self._array(entries(i, j), i, j)

    def _constant(self, t: Term, i: Index, j: Index) -> Shown | None:
        sizes = [self.show(self.sizes[k])[0] for k in (i, j) if k and self.sizes[k] is not k]
        if t is ONE and i and len(sizes) == 1 + bool(j):
            return f"Ones({', '.join(sizes)})", _ATOM
        return (f"Identity({sizes[0]})", _ATOM) if i and j and sizes and t is indicator(eq(i, j)) else None

    def _array(self, t: Term, i: Index, j: Index) -> Shown | None:
        """The array whose entry is `t` in row i and column j. A column has no j, and a row no i."""
        indices = tuple(k for k in (i, j) if k)
        if t is ZERO:
            return "0", _ATOM
        if t.op in ("add", "sub"):
            a, b = (self._array(arg, i, j) for arg in t.args)
            return a and b and (f"{at_least(a, _SUM)} {'+' if t.op == 'add' else '-'} {at_least(b, _PRODUCT)}", _SUM)
        if t.op == "neg":
            return (a := self._array(t.args[0], i, j)) and (f"-{at_least(a, _POWER)}", _SIGN)
        if t.op == "div" and t.args[1].free.isdisjoint(indices):
            a, b = self._array(t.args[0], i, j), self.show(t.args[1])
            return a and (f"{at_least(a, _PRODUCT)}/{at_least(b, _POWER)}", _PRODUCT)
        if t.op == "mul":
            left, right = t.args
            if left.free.isdisjoint(indices):
                return _times(self.show(left), self._array(right, i, j))
            if right.free.isdisjoint(indices):
                return _times(self._array(left, i, j), self.show(right))
            return self._product(t, i, None, j) if i and j else None
        if t.op == "sum":
            return self._sum(t, i, j)
        return (self._entry(t, i, j) if i else None) or (_turned(self._entry(t, j, i)) if j else None)

    def _entry(self, t: Term, i: Term, j: Index) -> Shown | None:
        indices = (i, j) if j else (i,)
        if t.op == "derivative":
            return self._gradient(t, indices)
        return self._constant(t, i, j) or self._named(t, indices)

    def _product(self, t: Term, i: Index, k: Index, j: Index) -> Shown | None:
        """`t` is aᵢₖ·bₖⱼ, or else aⱼₖ·bₖᵢ."""
        left, right = t.args
        if i not in right.free and j not in left.free:
            return _times(self._array(left, i, k), self._array(right, k, j))
        if j not in right.free and i not in left.free:
            return _turned(self._product(t, j, k, i))
        return None

    def _sum(self, t: Term, i: Index, j: Index) -> Shown | None:
        if _is_ours(t):
            body = t.args[0](k := self._index(t.args[2]))
            return self._product(body, i, k, j) if body.op == "mul" and t.args[1] is ONE else None
        k = fresh(t.args[0].name.rstrip("·") or "k", t)
        each = self._array(t.args[0](k), i, j) if all(end.free.isdisjoint((i, j)) for end in t.args[1:]) else None
        return each and (f"Sum({each[0]}, ({', '.join(self.show(part)[0] for part in (k, *t.args[1:]))}))", _ATOM)

    def _trace(self, t: Term) -> Shown | None:
        i, j = self._index(t.args[2]), self._index(t.args[2])
        body = t.args[0](i)
        if body.op == "app" and body.args[0].op == "app" and body.args[1] is body.args[0].args[1] is i:
            return _called("Trace", self._array(body.args[0](j), i, j))
        if body.op == "sum" and _is_ours(body):
            both = body.args[0](k := self._index(body.args[2]))
            if both.op == "mul" and all(i in side.free for side in both.args):
                return _called("Trace", self._product(both.args[0] * lam(i, both.args[1])(j), i, k, j))
        return None

    def _gradient(self, t: Term, indices: tuple[Term, ...]) -> Shown | None:
        """The derivative at 0 along a unit vector or matrix, which `linear.gradient` makes."""
        along = t.args[0](step := fresh("t·", t))
        moved = [s for s in subterms(along) if s.op == "add" and s.args[0].op == "app" and step in s.args[1].free]
        moved = [s for s in moved if step not in s.args[0].free and s.args[1].op == "mul"]
        value, names = replace(along, {s: s.args[0] for s in moved}), {spine(s.args[0])[0] for s in moved}
        if len(names) != 1 or not value.free.isdisjoint((step, *indices)):
            return None
        (name,) = names
        if name.op != "var" or name.sort != (FUNCTION, MATRIX)[len(indices) - 1]:
            return None
        shaped = (linear.vector if name.sort == FUNCTION else linear.matrix)(name.name)
        is_gradient = linear.entry(linear.gradient(value, shaped), *indices) is t
        return (f"Gradient({self.show(value)[0]}, {name.name})", _ATOM) if is_gradient else None

    def _norm(self, t: Term) -> Shown | None:
        body, j = t.args[0](i := self._index(t.args[2])), None
        if body.op == "sum":
            body = body.args[0](j := self._index(body.args[2]))
        inner = self._array(body.args[0], i, j) if body.op == "pow" and body.args[1] is TWO else None
        return _called("Frobenius" if j else "Norm", inner)

    def _sides(self, p: Term) -> tuple[list[Term], tuple[Term, ...]]:
        """The indices of an equation between arrays, and the entries of its sides."""
        indices = [self._index(size) for size in linear.ranges(p)]
        for k in indices:
            p = p.args[0](k).args[1].args[1].args[1]
        return indices, p.args

    def _equation(self, p: Term) -> Shown | None:
        indices, sides = self._sides(p)
        if not indices:
            return None
        a, b = (self._array(side, indices[0], indices[1] if indices[1:] else None) for side in sides)
        return a and b and (f"{a[0]} == {b[0]}", _RELATION)

    def _definite(self, p: Term) -> Shown | None:
        indices, sides = self._sides(p.args[0])
        if len(indices) != 2:
            return None
        size, entries = self.sizes[indices[0]], lam(indices[0], lam(indices[1], sides[1]))
        whole = linear.array(size, size, entries)
        names = {linear.semidefinite(whole): "PositiveSemidefinite", linear.definite(whole): "PositiveDefinite"}
        return _called(names[p], self._array(sides[1], *indices)) if p in names else None

    def of(self, t: Term) -> Shown | None:
        """The text of a number, a relation or a function's argument that is about arrays, if it has one."""
        if t.loose:
            return None
        self.sizes |= {v: v for v in t.free}  # so that no index is one of them
        if t.op == "lam":
            i = self._index(None)
            return self._array(t(i), i, None) if _over_entries(t) and t.sort == FUNCTION else None
        if t.op == "sqrt":
            return self._norm(t.args[0]) if _is_ours(t.args[0]) and linear.is_squared_norm(t.args[0]) else None
        if t.op == "invertible":
            return _called("Invertible", self._square(*t.args))
        if t.op == "and":
            return self._definite(t) if _is_ours(t.args[0]) and t.args[1].op in ("and", "forall") else None
        if not _is_ours(t):
            return None
        if t.op == "forall":
            return self._equation(t)
        if linear.is_squared_norm(t):
            return (norm := self._norm(t)) and (f"{norm[0]}**2", _POWER)
        return self._trace(t) or self._sum(t, None, None)
