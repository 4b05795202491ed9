"""Small facts from which a step might follow: what is left when both sides lose what they share, and signs."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import reduce
from itertools import product

from symlt.terms import build
from symlt.terms.random import LAW_NAMES
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, fresh, length, make, subterms, variables

MAX_CANDIDATES = 10


def _parts(t: Term, op: str) -> list[Term]:
    if op == "add" and t.op == "sub":
        return [*_parts(t.args[0], op), -t.args[1]]
    return [part for arg in t.args for part in _parts(arg, op)] if t.op == op else [t]


def _signed(t: Term, sign: int = 1) -> Iterator[tuple[Hashable, int]]:
    """The terms of a sum, each as its factors in any order and its sign."""
    if t.op in ("add", "sub", "neg"):
        signs = {"add": (1, 1), "sub": (1, -1), "neg": (-1,)}[t.op]
        yield from (pair for arg, own in zip(t.args, signs, strict=True) for pair in _signed(arg, sign * own))
    elif t.op in ("div", "pow") and t.args[1] is build.ONE:
        yield from _signed(t.args[0], sign)
    elif t is not build.ZERO:
        factors = [f for f in _parts(t, "mul") if f is not build.ONE]
        yield frozenset(Counter((f.op, *map(_outline, f.args)) if f.args else f for f in factors).items()), sign


def _outline(t: Term) -> Hashable:
    t = t.args[0].args[0] ** 2 if t.op == "pow" and t.args[0].op == "abs" and t.args[1] is build.TWO else t
    total = Counter[Hashable]()
    for term, sign in _signed(t):
        total[term] += sign
    return frozenset(item for item in total.items() if item[1])


def is_rearranged(a: Term, b: Term) -> bool:
    """Whether two terms differ only by order, by factors of 1, and by terms that cancel as they stand."""
    return _outline(a) == _outline(b)


def is_multiple(a: Term, b: Term) -> bool:
    """Whether two terms differ only by factors that are numbers."""
    return Counter(f for f in _parts(a, "mul") if f.free) == Counter(f for f in _parts(b, "mul") if f.free)


def _peeled(a: Term, b: Term) -> Iterator[tuple[Term, Term]]:
    """Ever smaller pairs in which the two terms differ."""
    for op, empty in (("add", build.ZERO), ("mul", build.ONE)):
        left, right = Counter(_parts(a, op)), Counter(_parts(b, op))
        if left & right and left != right:
            rests = [list(rest.elements()) or [empty] for rest in (left - right, right - left)]
            a, b = (reduce(lambda x, y, op=op: make(op, x, y), rest) for rest in rests)  # type: ignore[misc]
            yield a, b
            yield from _peeled(a, b)
            return
    if a.op == b.op and len(a.args) == len(b.args):
        differing = [(x, y) for x, y in zip(a.args, b.args, strict=True) if x is not y]
        if len(differing) == 1 and differing[0][0].sort == REAL:
            yield differing[0]
            yield from _peeled(*differing[0])


def difference(a: Term, b: Term) -> tuple[Term, Term]:
    """The smallest pair with letters in which two terms differ."""
    return [(a, b), *(pair for pair in _peeled(a, b) if variables(*pair))][-1]


def candidates(goal: Term, guesses: set[Term]) -> list[Term]:
    """Each is smaller than the goal. The smallest come first."""
    if goal.op not in ("le", "lt", "eq"):
        return []
    found: list[Term] = []
    for a, b in _peeled(*goal.args):
        found += [build.eq(a, b)] if goal.op == "eq" else [make(goal.op, a, b), make(goal.op, b, a)]
    if goal.op != "eq" or any(t.op in ("abs", "sqrt", "max", "min", "ite") for t in subterms(goal)):
        letters = [
            t for t in subterms(goal) if t.op == "var" and t.sort == REAL and t not in {*guesses, build.OUTCOME}
        ][:3]
        found += [p for x in letters for p in (x >= 0, x >= 1, x <= 1)]
    smaller = [
        p
        for p in dict.fromkeys(found)
        if length(p) < length(goal) and all(side.free for side in p.args[: 2 * (p.op == "eq")]) and p.free
    ]
    return sorted(smaller, key=length)[:MAX_CANDIDATES]


def unit_ranges(goal: Term, guesses: set[Term]) -> list[list[Term]]:
    """For each sequence in a sum of an inequality, that its entries lie in [0, 1], as labels and weights do."""
    if goal.op not in ("le", "lt"):
        return []
    i = fresh("i", goal)
    summed = [v for t in subterms(goal) if t.op == "sum" for v in variables(t) if v.sort == FUNCTION]
    return [
        [build.forall(i, v(i) >= 0), build.forall(i, v(i) <= 1)]
        for v in list(dict.fromkeys(summed))[:2]
        if v not in guesses and build.OMEGA not in goal.free
    ]


def nearest(goal: Term, facts: list[Term]) -> list[Term]:
    """The fact that has the most compound subterms in common with the goal, if it has several."""
    parts = {t for t in subterms(goal) if t.args}
    shared = {p: len(parts.intersection(subterms(p))) for p in reversed(facts)}
    return [p for p in sorted(shared, key=lambda p: -shared[p])[:1] if shared[p] > 2]


def ends_of_chain(facts: list[Term]) -> tuple[Term, list[Term]] | None:
    """a ≤ c, from the last facts if they run a ≤ b = … ≤ c in either direction; and those facts."""
    run = [p for p in facts[-1:] if p.op in ("le", "lt", "eq")]
    low, high = run[0].args if run else (build.ZERO, build.ZERO)
    for p in reversed(facts[:-1]) if run else ():
        ways = [p.args, p.args[::-1]] if p.op == "eq" else [p.args] if p.op in ("le", "lt") else []
        if all(q.op == "eq" for q in run) and any(a is low or b is high for a, b in ways):
            low, high = high, low
        if not (joined := [(a, high) if b is low else (low, b) for a, b in ways if b is low or a is high]):
            break
        (low, high), run = joined[0], [p, *run]
    op = max((p.op for p in run), key=("eq", "le", "lt").index, default="")
    return (make(op, low, high), run) if len(run) > 1 else None


def bounds_from_chance(facts: tuple[Term, ...]) -> Iterator[tuple[Term, Term]]:
    """The range of a law's parameter; a ≤ μ from a ≤ X and E[X] = μ, and the like. Each comes with its fact."""
    for law in (p for p in facts if p.op in LAW_NAMES):
        parameters = [t for t in law.args if t.sort == REAL and t.free]
        yield from ((p, law) for t in parameters for p in (t > 0, t >= 0, t <= 1))
    means = [p for p in facts if p.op == "eq" and p.args[0].op == "expect"]
    for mean, bound in product(means, (p for p in facts if p.op == "le")):
        value = mean.args[0].args[1](build.OUTCOME)
        moved = make("le", *(mean.args[1] if side is value else side for side in bound.args))
        if value in bound.args and moved.free and moved.free.isdisjoint((build.OMEGA, build.OUTCOME)):
            yield moved, mean
