"""Indexed sums back in the notation of vectors and matrices, for printing. What does not fit stays a sum.

Only the sums and quantifiers that `linear` made are taken back: their indices have names that end in two dots.
"""

from symlt.terms import linear
from symlt.terms.build import ONE, TWO, ZERO, eq, indicator
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, fresh, lam, replace, subterms
from symlt.terms.text import show, spine

Shown = tuple[str, int]  # a text, and how tightly it binds
Index = Term | None
_SUM, _PRODUCT, _ATOM = 7, 8, 11


def _at(part: Shown, least: int) -> str:
    return part[0] if part[1] >= least else f"({part[0]})"


def _is_ours(t: Term) -> bool:
    return t.op in ("sum", "forall") and t.args[0].op == "lam" and t.args[0].name.endswith("··") and not t.loose


def _times(a: Shown | None, b: Shown | None) -> Shown | None:
    return a and b and (f"{_at(a, _PRODUCT)}*{_at(b, _PRODUCT + b[0].startswith('-') * 2)}", _PRODUCT)


def _named(t: Term, indices: tuple[Term, ...]) -> Shown | None:
    """A variable, or a member of a family, whose last arguments are the indices."""
    if t.op == "inverse" and t.args[2:] == indices:
        inner = _array(t.args[0](*indices), *indices)
        return inner and (f"Inverse({inner[0]})", _ATOM)
    for index in reversed(indices):
        if t.op != "app" or t.args[1] is not index:
            return None
        t = t.args[0]
    if not t.free.isdisjoint(indices):
        return None
    return (f"{t.args[0]}[{t.args[1]}]", _ATOM) if t.op == "app" and t.args[1].sort == REAL else show(t)


def _array(t: Term, i: Index, j: Index) -> Shown | None:
    """The array whose entry is `t` in row i and column j. A column has no j, and a row no i."""
    indices = tuple(k for k in (i, j) if k)
    if t is ZERO or (i and j and t in (indicator(eq(i, j)), indicator(eq(j, i)))):
        return "0" if t is ZERO else "I", _ATOM
    if t.op in ("add", "sub"):
        a, b = (_array(arg, i, j) for arg in t.args)
        return a and b and (f"{_at(a, _SUM)} {'+' if t.op == 'add' else '-'} {_at(b, _PRODUCT)}", _SUM)
    if t.op == "neg":
        return (a := _array(t.args[0], i, j)) and (f"-{_at(a, _PRODUCT)}", _PRODUCT)
    if t.op == "div" and t.args[1].free.isdisjoint(indices):
        return (a := _array(t.args[0], i, j)) and (f"{_at(a, _PRODUCT)}/{_at(show(t.args[1]), 10)}", _PRODUCT)
    if t.op == "mul":
        left, right = t.args
        if left.free.isdisjoint(indices):
            return _times(show(left), _array(right, i, j))
        if right.free.isdisjoint(indices):
            return _times(_array(left, i, j), show(right))
        return _times(_array(left, i, None), _array(right, None, j)) if i and j else None
    if t.op == "sum":
        return _product(t, i, j)
    if t.op == "derivative":
        return _gradient(t, indices) if i else None
    if i and (plain := _named(t, indices)):
        return plain
    turned = _named(t, indices[::-1]) if j else None
    return turned and (f"{turned[0]}.T", _ATOM)


def _product(t: Term, i: Index, j: Index) -> Shown | None:
    k = fresh(t.args[0].name.rstrip("·") or "k", t, *filter(None, (i, j)))
    body = t.args[0](k)
    if not _is_ours(t):
        each = _array(body, i, j) if all(end.free.isdisjoint((i, j)) for end in t.args[1:]) else None
        return each and (f"Sum({each[0]}, ({k}, {t.args[1]}, {t.args[2]}))", _ATOM)
    if body.op != "mul":
        return None
    left, right = body.args
    if (i and i in right.free) or (j and j in left.free):
        left, right = right, left
    return _times(_array(left, i, k), _array(right, k, j))


def _closed(t: Term) -> Shown | None:
    if linear.is_squared_norm(t):
        return (norm := _norm(t)) and (f"{norm[0]}**2", 10)
    return _trace(t) or _product(t, None, None)


def _trace(t: Term) -> Shown | None:
    i, j, k = (fresh(name, t) for name in ("i·", "j·", "k·"))
    body = t.args[0](i)
    if body.op == "app" and body.args[0].op == "app" and body.args[1] is body.args[0].args[1] is i:
        inner = _array(body.args[0](j), i, j)
    elif _is_ours(body) and (both := body.args[0](k)).op == "mul" and all(i in side.free for side in both.args):
        inner = _times(_array(both.args[0], i, k), _array(lam(i, both.args[1])(j), k, j))
    else:
        return None
    return inner and (f"Trace({inner[0]})", _ATOM)


def _gradient(t: Term, indices: tuple[Term, ...]) -> Shown | None:
    """The derivative at 0 along a unit vector or matrix, which `linear.gradient` makes."""
    step = fresh("t·", t)
    moved = [s for s in subterms(t.args[0](step)) if s.op == "add" and s.args[0].op == "app" and step in s.args[1].free]
    moved = [s for s in moved if step not in s.args[0].free and s.args[1].op == "mul"]
    value, names = replace(t.args[0](step), {s: s.args[0] for s in moved}), {spine(s.args[0])[0] for s in moved}
    if len(names) != 1 or not value.free.isdisjoint((step, *indices)):
        return None
    (name,) = names
    shaped = (linear.vector if name.sort == FUNCTION else linear.matrix)(name.name)
    is_gradient = (
        len(indices) == 1 + (name.sort != FUNCTION) and linear.entry(linear.gradient(value, shaped), *indices) is t
    )
    return (f"Gradient({value}, {name})", _ATOM) if is_gradient else None


def _norm(t: Term) -> Shown | None:
    i = fresh("i·", t)
    body, j = t.args[0](i), None
    if body.op == "sum":
        body = body.args[0](j := fresh("j·", t))
    inner = _array(body.args[0], i, j) if body.op == "pow" and body.args[1] is TWO else None
    return inner and (f"{'Frobenius' if j else 'Norm'}({inner[0]})", _ATOM)


def _equation(p: Term) -> Shown | None:
    indices = [fresh(name, p) for name in ("i·", "j·")][: len(linear.ranges(p))]
    for k in indices:
        p = p.args[0](k).args[1].args[1].args[1]
    sides = [_array(side, indices[0], indices[1] if indices[1:] else None) for side in p.args] if indices else [None]
    return (" == ".join(side[0] for side in sides if side), 6) if all(sides) else None


def notation(t: Term) -> Shown | None:
    """The text of a number or a relation that is about arrays, if it has one."""
    if t.op == "sqrt":
        return _norm(t.args[0]) if _is_ours(t.args[0]) and linear.is_squared_norm(t.args[0]) else None
    if t.op == "invertible" and not t.loose:
        i, j = fresh("i·", t), fresh("j·", t)
        return (inner := _array(t.args[0](i, j), i, j)) and (f"Invertible({inner[0]})", _ATOM)
    if not _is_ours(t) or not any(v.sort != REAL for v in t.free) or t.args[0].sort[0] == FUNCTION:
        return None
    return _equation(t) if t.op == "forall" else _closed(t) if t.args[1] is ONE else None
