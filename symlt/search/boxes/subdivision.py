"""Goals whose variables range over intervals, half-lines or a period: the choice of a form, and the unbounded ends."""

from functools import partial

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, tidy
from symlt.search.boxes.box import Bounds, box_of
from symlt.search.boxes.domain import bounds_of, by_bounded_parts, ends_of, is_boxed
from symlt.search.boxes.line import Line, landmarks
from symlt.search.boxes.spelling import CURVES, KNOWN, cleared_of_quotients, spelled_out
from symlt.search.boxes.volume import Volume
from symlt.search.context import Context
from symlt.search.hypotheses import bounds as stated_bounds
from symlt.search.logic import at_values, cases, combine, flipped, rhs, transport, use
from symlt.search.reduction import gap
from symlt.terms.build import PI, ZERO, eq, integer
from symlt.terms.term import Term, make, num, replace, substitute, subterms

MAX_VARIABLES = 10
_ORDERS = ((2, 10), (5, 40), (9, 100), (15, 200))  # of the Taylor form, each with the most cuts that it may make
# What the depth allows: only what is not tight; tight points too; from then on, pieces left to the other methods.
_PLAIN, _TIGHT, _DELEGATING = 0, 1, 2
_BUSY = "subdividing"


def _elsewhere(goal: Term, depth: int, ctx: Context) -> Theorem | None:
    """The goal on one piece, by the other methods."""
    ctx.lasting[_BUSY] = True
    return by_bounded_parts(ctx, goal) or ctx.search.within(
        3000 * depth, partial(ctx.deepening, goal, range(1, depth + 1))
    )


def _tail(ctx: Context, goal: Term, x: Term, side: int, start: fmpq, depth: int) -> tuple[Term, Theorem] | None:
    """A point, and the goal beyond it: above if `side` is 1."""
    points = [num(side * (max(int((side * start).ceil()), 0) + 2**n)) for n in range(14)]

    def beyond(point: Term) -> Context:
        return ctx.assuming(point < x if side > 0 else x <= point)

    for point in points if by_bounded_parts(beyond(points[-1]), goal) else ():
        if found := by_bounded_parts(beyond(point), goal):
            return point, found
    for point in (points[1], points[4], points[8]) if depth >= _DELEGATING else ():
        if found := _elsewhere(goal, depth, beyond(point)):
            return point, found
    return None


def _by_period(ctx: Context, goal: Term, x: Term, depth: int) -> Theorem | None:
    """If x occurs only in sin(n·x + c) and cos(n·x + c), one period is enough."""
    y, turns = ctx.fresh("y", goal), make("floor", x / (2 * PI))
    shifted = x - 2 * PI * turns
    waves = [t for t in subterms(goal) if t.op in ("sin", "cos") and x in t.free]
    speeds = {t: p[x,] for t in waves if (x,) in (p := polynomial(t.args[0])) and p[x,].q == 1}
    speeds = {t: n for t, n in speeds.items() if x not in tidy(t.args[0] - num(n) * x).free}
    if x in replace(goal, dict.fromkeys(speeds, ZERO)).free:
        return None
    ranges = [y >= ZERO, y <= 2 * PI]
    found = by_pieces(ctx.only(map(rules.assume, ranges)), substitute(goal, {x: y}), depth)
    inside = found and ctx.prove_all([substitute(p, {y: shifted}) for p in ranges], 0)
    if not found or not inside:
        return None
    equations = []
    for wave, n in speeds.items():
        whole = use("integer_mul", rules.literal(integer(num(n))), use("integer_floor", x=turns.args[0]))
        period = flipped(use(f"{wave.op}_period", whole, x=substitute(wave.args[0], {x: shifted})))
        same = combine(eq(rhs(period).args[0], wave.args[0]))
        equations.append(transport(eq(period.statement.args[0], wave), period, same))
    return transport(goal, at_values(found, {y: shifted}, zip(ranges, inside, strict=True)), *equations)


def _on_interval(ctx: Context, goal: Term, x: Term, bounds: Bounds, depth: int) -> Theorem | None:
    low, high = box_of(bounds)[x]
    line = Line(ctx, goal, x, partial(_elsewhere, goal, depth))
    ends = [bound for _, bound in stated_bounds(ctx, x) if not bound.free]
    line.survey([*ends, *landmarks(goal)], low, high)
    if (line.singular and depth < _DELEGATING) or (line.zeros and depth == _PLAIN):
        return None
    for order, pieces in _ORDERS:
        if plan := line.plan(low, high, order, pieces):
            return plan(bounds)
    return None


def _unbounded(ctx: Context, depth: int, goal: Term) -> Theorem | None:
    (x,) = goal.free
    low, high = ends_of(ctx, x)
    if found := by_bounded_parts(ctx, goal) or _by_period(ctx, goal, x, depth):
        return found
    side = -1 if high or not low else 1
    start = low.statement.args[0].value if low else high.statement.args[1].value if high else fmpq(0)
    tail = _tail(ctx, goal, x, side, start, depth)
    if tail is None:
        return None
    point, far = tail
    near = by_pieces(ctx.assuming(x <= point if side > 0 else point < x), goal, depth)
    return near and cases(use("le_or_lt", x=x, y=point), *((near, far) if side > 0 else (far, near)))


def _on_box(ctx: Context, depth: int, goal: Term) -> Theorem | None:
    """The goal is 0 ~ f."""
    bounds = bounds_of(ctx, goal)
    if len(bounds) < 2:
        return _on_interval(ctx, goal, next(iter(bounds)), bounds, depth) if bounds else ctx.quick(goal)
    volume = Volume(ctx, goal, box_of(bounds), 20 if depth == _PLAIN else 3000)
    if volume.constraints and depth == _TIGHT:  # the edge of the domain takes many boxes: algebra goes first
        volume.pieces = 60
    plan = volume.plan(box_of(bounds), {})
    return plan and plan(bounds)


def by_pieces(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if _BUSY in ctx.lasting or not operators(goal) <= KNOWN or not 0 < len(goal.free) <= MAX_VARIABLES:
        return None
    if depth == _PLAIN and operators(goal).isdisjoint(CURVES):
        return None
    boxed = is_boxed(ctx, goal)
    if len(goal.free) > 1 and not boxed:
        return None
    small, large = goal.args
    if small.op == "abs" and small.free:
        sides = []
        for side in (small.args[0], -small.args[0]):
            if not (found := by_pieces(ctx, make(goal.op, side, large), depth)):
                return None
            sides.append(found)
        return use(f"abs_{goal.op}_of_sides", *sides)
    plain = make(goal.op, ZERO, gap(goal))
    if boxed:  # spelling out a tangent brings in a new denominator
        found = cleared_of_quotients(
            ctx, partial(spelled_out, ctx, partial(cleared_of_quotients, ctx, partial(_on_box, ctx, depth))), plain
        )
    else:
        found = spelled_out(ctx, partial(_unbounded, ctx, depth), plain)
    return found and (found if plain is goal else use(f"{goal.op}_of_gap", found))


def by_margin(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    return by_pieces(ctx, goal, _PLAIN)


def by_subdivision(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    return by_pieces(ctx, goal, _TIGHT)
