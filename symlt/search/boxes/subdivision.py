"""Goals whose variables range over intervals: find the box, spell the functions out, and treat the unbounded ends."""

from collections.abc import Callable, Iterator
from functools import partial
from math import floor

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, to_term
from symlt.search.boxes.box import Bounds, Evaluator, box_of, enclosed, flipped
from symlt.search.boxes.line import Line, landmarks
from symlt.search.boxes.volume import Volume
from symlt.search.context import Context
from symlt.search.hypotheses import bounds as stated_bounds
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import (
    cases,
    close,
    combine,
    detach,
    restate,
    rhs,
    specialize,
    split,
    transport,
    use,
)
from symlt.search.polynomial.ranges import atom_range, comparison
from symlt.search.reduction import from_core, gap, split_signs
from symlt.terms.build import PI, ZERO, absolute, eq, integer
from symlt.terms.term import Term, make, num, replace, substitute, subterms, variables

MAX_VARIABLES = 10
_DEFINED = ("tan", "sinh", "cosh", "tanh")
_KNOWN = {*"var num pi add sub mul div neg pow abs sqrt exp log sin cos atan min max le lt".split(), *_DEFINED}
_ORDERS = ((2, 10), (5, 60), (9, 400))  # of the Taylor form, each with the most cuts that it may make
_CURVES = ("exp", "log", "sin", "cos", "atan", "sqrt", *_DEFINED)
# What the depth allows: only what is not tight; tight points too; from then on, pieces left to the other methods.
_PLAIN, _TIGHT, _DELEGATING = 0, 1, 2
_BUSY = "subdividing"


def _definition(ctx: Context, t: Term) -> Theorem | None:
    if t.op in _DEFINED:
        return use(f"{t.op}_def", x=t.args[0])
    if t.op in ("min", "max"):
        x, y = t.args
        return ctx.prove(eq(t, (x + y + absolute(x - y)) / 2 if t.op == "max" else (x + y - absolute(x - y)) / 2), 0)
    if t.op != "pow":
        return None
    base, exponent = t.args
    value = constant(polynomial(exponent))
    if value is not None and exponent.op != "num":
        return rules.congruence(t, base ** num(value), (combine(eq(exponent, value)),))
    if value is not None and value.q == 1:
        if value < 0:
            opposite = use("pow_neg", rules.literal(integer(num(-value))), x=base)
            return transport(eq(t, rhs(opposite)), opposite, combine(eq(opposite.statement.args[0].args[1], exponent)))
        return None if value else combine(eq(t, 1))
    positive = ctx.quick(base > 0)
    return positive and use("pow_exp", positive, y=exponent)


def _spelled(ctx: Context, goal: Term) -> tuple[Term, Theorem | None]:
    """The goal in the functions that can be enclosed, and that it implies the goal."""
    equations: list[Theorem] = []
    done: dict[Term, Term] = {}

    def walk(t: Term) -> Term:
        if t not in done:
            step = _definition(ctx, t)
            if step:
                after = walk(rhs(step))
                inner = rules.congruence(after, rhs(step), tuple(equations))
                equations.append(transport(eq(after, t), inner, flipped(step)))
                done[t] = after
            else:
                done[t] = make(t.op, *map(walk, t.args)) if t.args else t
        return done[t]

    after = walk(goal)
    return after, None if after is goal else rules.congruence(after, goal, tuple(equations))


def _implied_end(ctx: Context, x: Term, side: int) -> Theorem | None:
    """A bound that a polynomial hypothesis such as x² + y² ≤ 1 implies, guessed from the samples."""
    if x.op != "var" or not any(
        m.count(x) > 1 and (c < 0 or h.core.op == "eq") for h in hypotheses(ctx) for m, c in h.core.p.items()
    ):
        return None
    values = [side * point[x] for point in ctx.samples.points(x)]
    if not values or not -1000 < min(values) < 1000:
        return None
    guesses = (floor(min(values) - share * (max(values) - min(values))) for share in (0, 0.5))
    return next(filter(None, (ctx.prove(comparison(x, side, fmpq(side * n)), 0) for n in guesses)), None)


def _ends(ctx: Context, t: Term) -> list[Theorem | None]:
    return [
        restate(comparison(t, side, end.value), end.row.theorem) if end else _implied_end(ctx, t, side)
        for side, end in zip((1, -1), atom_range(ctx, t), strict=True)
    ]


def _box(ctx: Context, t: Term) -> Bounds:
    """The bounds of those variables that have both."""
    return {x: (ends[0], ends[1]) for x in variables(t) if (ends := _ends(ctx, x))[0] and ends[1]}


def _bounded_parts(ctx: Context, t: Term, found: dict[Term, tuple[Theorem, Theorem]]) -> bool:
    """Bounds on enough subterms to enclose `t`, although its variables may be unbounded."""
    if not t.free or t in found:
        return True
    if t.op != "var" and all([_bounded_parts(ctx, arg, found) for arg in t.args]):
        return True
    if t.op in ("sin", "cos"):
        low, high = split(use(f"{t.op}_bounds", x=t.args[0]))
    elif polynomial(t) == {(t,): 1}:
        low, high = _ends(ctx, t)  # type: ignore[assignment]
    else:
        return False
    if low and high:
        found[t] = low, high
    return t in found


def _by_parts(ctx: Context, goal: Term) -> Theorem | None:
    found: dict[Term, tuple[Theorem, Theorem]] = {}
    if _bounded_parts(ctx, goal.args[1], found) and Evaluator(ctx).sign(goal.args[1], box_of(found)) > 0:
        return enclosed(goal, found)
    return None


def _elsewhere(goal: Term, depth: int, ctx: Context) -> Theorem | None:
    ctx.lasting[_BUSY] = True
    return _by_parts(ctx, goal) or ctx.search.within(
        3000 * depth, lambda: next(filter(None, (ctx.prove(goal, n) for n in range(1, depth + 1))), None)
    )


def _tail(ctx: Context, goal: Term, x: Term, side: int, start: fmpq, depth: int) -> tuple[Term, Theorem] | None:
    """A point, and the goal beyond it: above if `side` is 1."""
    points = [num(side * (max(int((side * start).ceil()), 0) + 2**n)) for n in range(14)]
    beyond = [ctx.assuming(point < x if side > 0 else x <= point) for point in points[-1:]]
    attempts = [(point, _by_parts) for point in points] if _by_parts(beyond[0], goal) else []
    attempts += (
        [(points[n], lambda inner, p: _elsewhere(p, depth, inner)) for n in (1, 4, 8)] if depth >= _DELEGATING else []
    )
    for point, prove in attempts:
        if found := prove(ctx.assuming(point < x if side > 0 else x <= point), goal):
            return point, found
    return None


def _by_period(ctx: Context, goal: Term, x: Term, depth: int) -> Theorem | None:
    """If x occurs only in sin(n·x + c) and cos(n·x + c), one period is enough."""
    y, turns = ctx.fresh("y", goal), make("floor", x / (2 * PI))
    shifted = x - 2 * PI * turns
    waves = [t for t in subterms(goal) if t.op in ("sin", "cos") and x in t.free]
    speeds = {t: p[x,] for t in waves if (x,) in (p := polynomial(t.args[0])) and p[x,].q == 1}
    speeds = {t: n for t, n in speeds.items() if x not in to_term(polynomial(t.args[0] - num(n) * x)).free}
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
    return transport(goal, detach(specialize(close(found, [y], ranges), shifted), *inside), *equations)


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


def _in_one_variable(ctx: Context, goal: Term, x: Term, depth: int) -> Theorem | None:
    low, high = _ends(ctx, x)
    if low and high:
        return _on_interval(ctx, goal, x, {x: (low, high)}, depth)
    if found := _by_parts(ctx, goal) or _by_period(ctx, goal, x, depth):
        return found
    side = -1 if high or not low else 1
    start = low.statement.args[0].value if low else high.statement.args[1].value if high else fmpq(0)
    tail = _tail(ctx, goal, x, side, start, depth)
    if tail is None:
        return None
    point, far = tail
    near = _in_one_variable(ctx.assuming(x <= point if side > 0 else point < x), goal, x, depth)
    return near and cases(use("le_or_lt", x=x, y=point), *((near, far) if side > 0 else (far, near)))


def _positive(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The goal is 0 ~ f."""
    names = variables(goal)
    if len(names) == 1:
        return _in_one_variable(ctx, goal, names[0], depth)
    bounds = _box(ctx, goal)
    if len(bounds) < len(names):
        return None
    volume = Volume(ctx, goal, box_of(bounds), 20 if depth == _PLAIN else 3000)
    if volume.constraints and depth == _TIGHT:  # the edge of the domain takes many boxes: algebra goes first
        volume.pieces = 60
    plan = volume.plan(box_of(bounds), {})
    return plan and plan(bounds)


def _forms(ctx: Context, goal: Term) -> Iterator[tuple[Term, Callable[[Theorem], Theorem]]]:
    """The goal as written, which suits intervals best; and without denominators, which may vanish at an end."""
    plain = make(goal.op, ZERO, gap(goal))
    quotients = [t.args[1] for t in subterms(goal) if t.op == "div" and t.args[1].free]
    if not any(_may_vanish(ctx, t) for t in quotients):
        yield plain, lambda found: found if plain is goal else use(f"{goal.op}_of_gap", found)
        return
    cleared = split_signs(ctx, gap(goal), strict=goal.op == "lt")
    yield make(goal.op, ZERO, cleared.core), partial(from_core, goal, cleared)
    yield plain, lambda found: found if plain is goal else use(f"{goal.op}_of_gap", found)


def _may_vanish(ctx: Context, t: Term) -> bool:
    """Or come close to it."""
    found = Evaluator(ctx)(t, box_of(_box(ctx, t)))
    return found is None or not (16 * found[0] > found[1] or 16 * found[1] < found[0])


def by_pieces(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if _BUSY in ctx.lasting or not operators(goal) <= _KNOWN or not 0 < len(goal.free) <= MAX_VARIABLES:
        return None
    if len(goal.free) > 1 and not all(all(_ends(ctx, x)) for x in variables(goal)):
        return None
    if depth == _PLAIN and operators(goal).isdisjoint(_CURVES):
        return None
    small, large = goal.args
    if small.op == "abs":
        sides = []
        for side in (small.args[0], -small.args[0]):
            if not (found := by_pieces(ctx, make(goal.op, side, large), depth)):
                return None
            sides.append(found)
        return use(f"abs_{goal.op}_of_sides", *sides) if small.args[0].op != "num" else None
    spelled, back = _spelled(ctx, goal)
    for form, restore in _forms(ctx, spelled):
        if operators(form) <= _KNOWN and form.free and (found := _positive(ctx, form, depth)):
            return detach(back, restore(found)) if back else restore(found)
    return None


def by_margin(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    return by_pieces(ctx, goal, _PLAIN)


def by_subdivision(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    return by_pieces(ctx, goal, _TIGHT)
