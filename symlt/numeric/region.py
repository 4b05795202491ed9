"""The points that satisfy some hypotheses, in coordinates that range freely.

The variables are put in order, and each hypothesis is solved for its last variable. An equation then fixes that
variable, and inequalities leave it an interval. Its coordinate s places it: at s if it has no bound, at distance |s|
from a single bound, and at the share |s|/(1 + |s|) of the way between two. So 0 and ∞ are the boundary.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from symlt.numeric.numbers import NO_VALUE, UNDEFINED, Compiled, Number, Numbers, Point, UnknownError, UnrefutedError
from symlt.numeric.semantics import compiled
from symlt.numeric.shapes import shapes
from symlt.numeric.solve import Root, roots
from symlt.terms.build import ONE, conjuncts, eq, negated
from symlt.terms.linear import resolved
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, replace, substitute, subterms, variables

Pinned = Mapping[Term, Term]  # exact values that some variables take, whatever their coordinates
NOTHING_PINNED: Pinned = {}
Interval = tuple[Number | None, Number | None]
End = tuple[Compiled, bool | Compiled, bool]  # a bound: its value, whether it is upper (or its slope), and if strict
Placer = Callable[[Point, float], Number]  # from the variables before it and its coordinate, to a variable's value


class Bound(NamedTuple):
    root: Root  # an upper bound if its slope is positive
    strict: bool
    alone: bool  # the variable is a whole side of the inequality, and not in the other


class Layout(NamedTuple):
    """How a region is spanned."""

    size: int = 3  # the cells of the table that stands for a function
    first: int = 1  # the index of the first
    focus: tuple[Term, ...] = ()  # equations that steer the points, but need not hold at them
    loose: bool = False  # leave to chance the inequalities that had to be solved, as they may have other branches
    written: bool = False  # the sums in equations run through the whole table, and are solved for a cell


USUAL = Layout()


class Axis(NamedTuple):
    """What the hypotheses say of one variable, given those before it."""

    variable: Term
    whole: bool
    bounds: list[Bound]
    solutions: list[Term]  # of an equation that fixes it
    equation: Term | None  # one that fixes it and has to be solved numerically


def _comparisons(p: Term, cells: range) -> Iterator[Term]:
    """Comparisons that `p` asks for; for a universal statement, those that it asks of each cell."""
    opposite = negated(p)
    if p.op in ("le", "lt", "eq", "integer"):
        yield p
    elif p.op == "and":
        for part in p.args:
            yield from _comparisons(part, cells)
    elif opposite is not None and opposite.op in ("le", "lt"):
        yield make("lt" if opposite.op == "le" else "le", *reversed(opposite.args))
    elif p.op == "forall" and p.args[0].sort[0] == REAL and len(cells) > 0:
        for k in cells:
            body = p.args[0](k)
            while body.op == "implies" and negated(body) is None and _settled(body.args[0]) is not False:
                body = body.args[1]
            yield from _comparisons(resolved(body), cells)


def _settled(p: Term) -> bool | None:
    """The truth of an inequality between numerals."""
    if p.op in ("le", "lt") and p.args[0].op == p.args[1].op == "num":
        a, b = (side.value for side in p.args)
        return bool(a <= b if p.op == "le" else a < b)
    return None


def _totals(stated: list[Term]) -> list[Term]:
    """The sums from 1 to a letter in the equations."""
    parts = subterms(*(p for p in stated if p.op == "eq"))
    return [t for t in parts if t.op == "sum" and not t.loose and t.args[1] is ONE and t.args[2].op == "var"]


def _implied(axis: Axis, comparisons: list[Term]) -> list[Term]:
    """What the variables before it must satisfy, for the axis to have a value."""
    if len(axis.solutions) == 1:
        found = [substitute(p, {axis.variable: axis.solutions[0]}) for p in comparisons if p.op != "eq"]
    else:
        ends = [bound.root for bound in axis.bounds if bound.alone]
        found = [a.value <= b.value for a in ends for b in ends if a.slope.value < 0 < b.slope.value]
    return [p for p in found if p.depth < 12][:4]


def _arrange(unknowns: list[Term], comparisons: list[Term], whole: set[Term]) -> list[Axis]:
    """Choose the last variable first: one for which the comparisons that are left can be solved."""

    def axis(v: Term) -> tuple[float, Axis]:
        """With its merit as the last: high if equations are solved for it, and low if any would be left to chance."""
        bounds: list[Bound] = []
        solutions: list[Term] = []
        equation, merit = None, -0.5 * (v in whole)
        for p in about[v]:
            found, alone = roots(p.args[0], p.args[1], v), v in p.args
            if p.op != "eq":
                bounds += [Bound(root, p.op == "lt", alone and root.value in p.args) for root in found]
                plainly = len(found) == 1 and found[0].slope.op == "num"  # as when v is a term of a side
                merit += 0 if len(p.free) == 1 else 2 if alone and found else 1 + plainly / 2 if found else -2
            elif found and not solutions and equation is None:
                solutions = [root.value for root in found]
                merit += 12 if alone else 2 if v in whole else 10 - len(found)
            elif not solutions and equation is None and v not in whole:
                equation, merit = p, merit + 3
            else:
                merit -= 20
        if solutions:
            merit -= 3 * len(bounds)  # they would be left to chance
        elif len(bounds) == len(about[v]) and all(b.alone and b.root.slope is bounds[0].root.slope for b in bounds):
            merit += 15 * any(p.op == "eq" for p in comparisons)  # it has a value whatever the equations give
        return merit, Axis(v, v in whole, bounds, solutions, equation)

    about = {v: [p for p in comparisons if v in p.free] for v in unknowns}
    rated = {v: axis(v) for v in reversed(unknowns)}
    axes: list[Axis] = []
    tied = {v for p in comparisons if len(p.free) > 1 for v in p.free}
    while tied and rated:
        linked = [v for v in rated if v in tied and any(len(p.free) > 1 for p in about[v])]
        last = max(linked, key=lambda v: rated[v][0]) if linked else next(iter(rated))
        axes.append(rated.pop(last)[1])
        implied = _implied(axes[-1], about[last])
        for v in linked:
            if v is not last and any(last in p.free for p in about[v]):
                about[v] = [p for p in about[v] if last not in p.free] + [p for p in implied if v in p.free]
                rated[v] = axis(v)
    return [*axes, *[found for _, found in rated.values()]][::-1]


class Region:
    """Functions among the variables become tables, so every axis is a number."""

    def __init__(self, hypotheses: Sequence[Term], unknowns: Sequence[Term], layout: Layout = USUAL) -> None:
        size, first, focus, loose, written = layout
        everything = variables(*hypotheses, *unknowns)
        values: dict[Term, Term] = {}
        if any(isinstance(v.sort, tuple) for v in everything):
            from symlt.numeric.models import modelled

            if model := modelled(hypotheses, everything, size):
                values, hypotheses, size, first = *model, 1
                everything = [v for v in everything if v not in values]
        self.tables = shapes(everything, size, first) | values
        self.hypotheses = [c for p in hypotheses for c in conjuncts(self.tabulate(p))]
        cells = range(first, first + size) if self.tables else range(0)
        named = variables(*everything, *self.tables.values()) if self.tables else everything
        scalars = [v for v in named if v.sort == REAL]
        stated = [c for p in self.hypotheses for c in _comparisons(p, cells) if c.free.issubset(scalars)]
        self.has_totals = bool(self.tables and _totals(stated))
        while written and self.tables and (totals := _totals(stated)):  # the outer sums first
            values = {t: resolved(reduce(Term.__add__, map(t.args[0], cells))) for t in totals}
            stated = [replace(p, values) for p in stated] + [eq(t.args[2], cells[-1]) for t in totals]
        stated = list(dict.fromkeys([*stated, *focus]))
        whole = {v for v in scalars if v.integer} | {p.args[0] for p in stated if p.op == "integer"}
        self.axes = _arrange(scalars, [p for p in stated if p.op != "integer"], whole)
        self.exact = all(bound.alone for axis in self.axes for bound in axis.bounds)  # no bound cuts off too much
        if loose:
            self.axes = [axis._replace(bounds=[bound for bound in axis.bounds if bound.alone]) for axis in self.axes]
        self._placers: dict[Numbers, list[tuple[Term, Placer]]] = {}
        self._checks: dict[Numbers, list[Compiled]] = {}

    def tabulate(self, t: Term) -> Term:
        return resolved(substitute(t, self.tables)) if self.tables else t

    def place(self, numbers: Numbers, coordinates: Sequence[float], pinned: Pinned = NOTHING_PINNED) -> dict[Term, Any]:
        """The point with these coordinates. It is often admissible, but `admits` has the last word."""
        if numbers not in self._placers:
            self._placers[numbers] = [(axis.variable, _placer(axis, numbers)) for axis in self.axes]
        at: dict[Term, Any] = {}
        for n, (x, placer) in enumerate(self._placers[numbers]):
            at[x] = compiled(pinned[x], numbers)(at) if x in pinned else placer(at, coordinates[n])
        return at

    def admits(self, numbers: Numbers, at: Point, lenient: bool = False) -> bool:
        """Whether the hypotheses hold. If `lenient`, those whose truth cannot be found are passed over."""
        if numbers not in self._checks:
            self._checks[numbers] = [compiled(p, numbers) for p in self.hypotheses]
        for check in self._checks[numbers]:
            try:
                if not check(at):
                    return False
            except UnrefutedError:
                continue
            except UNDEFINED:
                return False
            except NO_VALUE:
                if not lenient:
                    raise
        return True


@lru_cache(maxsize=256)
def region_of(hypotheses: tuple[Term, ...], unknowns: tuple[Term, ...], layout: Layout = USUAL) -> Region:
    """The steps of one proof have the same hypotheses, and so do the subgoals of one search."""
    return Region(hypotheses, unknowns, layout)


def _interval(ends: Sequence[End], whole: bool, numbers: Numbers, at: Point) -> Interval:
    """The least and greatest value that the bounds allow, where there is one."""
    found: list[Number | None] = [None, None]
    for value, slope, strict in ends:
        try:
            end = value(at)
            upper = slope if isinstance(slope, bool) else slope(at) > 0
        except UNDEFINED:
            continue
        if whole:
            side = 1 if upper else -1
            end = numbers.of(side * (-numbers.floor(-side * end) - 1 if strict else numbers.floor(side * end)))
        best = found[upper]
        if best is None or (end < best if upper else end > best):
            found[upper] = end
    return found[0], found[1]


def _placer(axis: Axis, numbers: Numbers) -> Placer:
    of, whole, equation = numbers.of, axis.whole, axis.equation
    ends: list[End] = []
    for (value, slope), strict, _ in axis.bounds:
        upper = bool(slope.value.p > 0) if slope.op == "num" else compiled(slope, numbers)
        ends.append((compiled(value, numbers), upper, strict))
    is_fixed = all(t.op == "num" and t.value.height_bits() < 50 for bound in axis.bounds for t in bound.root)
    fixed = _interval(ends, whole, numbers, {}) if is_fixed else None
    is_open = not whole and all(bound.strict for bound in axis.bounds)

    def solved(at: Point, s: float) -> Number:
        solution = compiled(axis.solutions[-(s < 0)], numbers)(at)
        return of(numbers.floor(solution + 0.5)) if whole else solution

    def within(at: Point, s: float) -> Number:
        low, high = fixed or _interval(ends, whole, numbers, at)
        if low is not None and high is not None and (not low < high if is_open else low > high):  # as for |x| ≥ 1
            low, high = (low, None) if s >= 0 else (None, high)
        if math.isinf(s):
            return high if high is not None else low if low is not None else of(0)
        if low is None or high is None:
            offset = of(round(s) if whole else s)
            value = low + abs(offset) if low is not None else high - abs(offset) if high is not None else offset
        else:
            size = of(abs(s))
            offset = (high - low) * size / (1 + size)
            value = low + (of(numbers.floor(offset + 0.5)) if whole else offset)
        return value if equation is None else _secant(equation, axis.variable, numbers, at, value)

    return solved if axis.solutions else within


def _secant(equation: Term, x: Term, numbers: Numbers, at: Point, start: Number) -> Number:
    """A solution of the equation near `start`."""
    gap = compiled(equation.args[0] - equation.args[1], numbers)
    a, b = start, start + (abs(start) + 1) / 1024
    fa = gap({**at, x: a})
    for _ in range(60):
        numbers.spend(2)
        try:
            fb = gap({**at, x: b})
        except UNDEFINED:
            b = (a + b) / 2
            continue
        if abs(float(b - a)) <= numbers.tolerance * abs(float(b)) or not float(fb):
            return numbers.blur(b, abs(b - a) if float(fb) else numbers.of(0))
        a, fa, b = b, fb, numbers.centre(b - fb * (b - a) / (fb - fa))
    raise UnknownError
