"""Take a goal apart by its logic, and hand what is left to each method in turn.

A goal that has failed at some depth is not tried again at that depth with the same facts, nor is a goal that the
samples refute, or one that the methods have led back to.
"""

from functools import lru_cache, partial

from symlt.kernel import rules
from symlt.kernel.theorem import KernelError, Theorem
from symlt.search.algebra import operators
from symlt.search.context import Context, OutOfWorkError, load
from symlt.search.distortion import is_transcendental, needs_analysis
from symlt.search.logic import conjoin
from symlt.search.methods.method import GIVEN_APP, LATE, NEVER, Method
from symlt.search.methods.scalar import SCALAR
from symlt.search.methods.structural import SHORTCUTS, STRUCTURAL
from symlt.search.reduction import core_of, from_core, gap, split_signs
from symlt.search.rows import COMPARISONS
from symlt.search.samples import has_space
from symlt.terms.build import OUTCOME, ZERO, negated
from symlt.terms.random import over_outcomes
from symlt.terms.term import Term, make

METHODS = [*STRUCTURAL, *SCALAR]
RATION = 2000  # the work that a rationed method may spend at depth d is RATION·3ᵈ
GLANCE = 250  # algebra may spend GLANCE·2ᵈ on a goal with transcendental atoms
_INEXACT = ("integral", "limit")  # floats cannot be trusted to rule out a goal with these
STRICT_ERRORS = False  # for development: let a method's faulty use of the kernel surface


def prove(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if depth < 0:
        return ctx.quick(goal)
    if ctx.passing.get(("depth", goal), -1) >= depth or ("goal", goal) in ctx.active:
        return None
    ctx.spend(3)
    ctx.active.add(("goal", goal))
    try:
        found = _by_logic(ctx, goal, depth)
    finally:
        ctx.active.discard(("goal", goal))
    if found is None:
        ctx.passing["depth", goal] = depth
        return None
    if found.statement is not goal:
        raise KernelError(f"a method proved {found.statement} when asked for {goal}")
    ctx.known[goal] = found
    return found


def _by_logic(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    if goal.op in _INTRODUCTIONS and negated(goal) is None:
        return _INTRODUCTIONS[goal.op](ctx, goal, depth)
    for applies, method in SHORTCUTS if goal.op in COMPARISONS else ():
        if applies(ctx, goal) and (found := _attempt(ctx, method, goal, depth)):
            return ctx.note(found, method.path)
    try:
        found = ctx.quick(goal)
    except KernelError:  # too large to multiply out; a method may still see its shape
        if STRICT_ERRORS:
            raise
        found = None
    return found or _by_methods(ctx, goal, depth)


def _conjunction(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    left = ctx.prove(goal.args[0], depth)
    if left is None:
        return None
    _keep(ctx, left)
    right = ctx.prove(goal.args[1], depth)
    return right and conjoin(left, right)


def _keep(ctx: Context, theorem: Theorem) -> None:
    """Make a proved conjunct a fact, unless that would only clutter the context."""
    if theorem.statement.op == "and":
        if theorem.rule == "fact" and theorem.arguments[0] == "and_intro":
            for part in theorem.premises:
                _keep(ctx, part)
            return
    elif ("searched", theorem.statement) not in ctx.lasting and theorem.statement.op != "forall":
        return
    if operators(theorem.statement).isdisjoint(("before", "has_integral", "tends")):
        ctx.learn(theorem)


def _universal(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    function = goal.args[0]
    body = function.args[0]
    whole = body.op == "implies" and body.args[0].op == "integer" and body.args[0].args[0].op == "bound"
    if ctx.heads and over_outcomes(goal, ctx.heads) and not any(OUTCOME in p.free for p in ctx.assumed()):
        x = OUTCOME
    else:
        x = ctx.fresh("k" if whole else "z", goal, sort=function.sort[0], integer=whole)
    found = ctx.prove(function(x), depth)
    return found and rules.generalize(x, found)


def _implication(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    premise, conclusion = goal.args
    if premise.op == "or" and "before" in operators(premise):  # a point between the ends of an integral
        found: Theorem | None = load("calculus.points:between")(ctx, goal, depth)
        return found
    found = ctx.assuming(premise).prove(conclusion, depth)
    return found and rules.discharge(premise, found)


_INTRODUCTIONS = {"and": _conjunction, "forall": _universal, "implies": _implication}


def _by_methods(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    kind = goal.op if goal.op != "implies" else "not"
    doubtful = kind in COMPARISONS and goal.free and goal not in ctx.search.plausible
    if doubtful and operators(goal).isdisjoint(_INEXACT) and ctx.samples.refute(goal):
        ctx.passing["depth", goal] = NEVER
        return None
    core = core_of(ctx, goal) if kind in ("le", "lt") and depth > 0 else goal
    outer = ctx.depths.get(core)
    if outer is not None and outer > depth:  # the methods have led back to a goal that they started from
        return None
    place = (goal, frozenset([fact.statement for fact in ctx.facts]))
    if ctx.search.failures.get(place, -1) >= depth > 0:
        return None
    ctx.depths[core] = depth
    try:
        found = _first_method(ctx, goal, core, kind, depth)
        if found is None and not ctx.lasting.get("rounds of instances"):
            ctx.search.failures[place] = depth
        return found
    finally:
        if outer is None:
            del ctx.depths[core]


@lru_cache(maxsize=1024)
def _methods_for(kind: str, present: frozenset[str], depth: int, random: bool) -> list[Method]:
    return [method for method in METHODS if method.suits(kind, present, depth, random)]


def _first_method(ctx: Context, goal: Term, core: Term, kind: str, depth: int) -> Theorem | None:
    present = operators(goal) | {GIVEN_APP for fact in ctx.facts if "app" in operators(fact.statement)}
    for method in _methods_for(kind, present, depth, ctx.random or has_space(goal)):
        superseded = not method.path.endswith(ctx.passing.get(("equivalent", core), ""))  # see `supersede`
        share = depth - 2 if superseded and ((method.rationed and depth > 1) or method.splits) else depth
        if share < method.depth:
            continue
        if method.probed and goal not in ctx.search.plausible and load("probing:fails_somewhere")(ctx, goal):
            return None
        found = _attempt(ctx, method, goal, share)
        if found:
            ctx.lasting["searched", goal] = True
            return ctx.note(found, method.path)
    return None


def _attempt(ctx: Context, method: Method, goal: Term, depth: int) -> Theorem | None:
    try:
        target, split = goal, None
        if method.reduced:
            split = split_signs(ctx, gap(goal), strict=goal.op != "le")
            target = make(goal.op, ZERO, split.core)
        tried = ("tried", method.path, target)
        if ctx.passing.get(tried, -1) >= depth:
            return None
        work = min(RATION * 3**depth, ctx.search.share) if method.rationed and depth else method.work
        if method.algebraic and depth < LATE and is_transcendental(gap(target)):
            if needs_analysis(ctx, gap(target)):
                return None
            work = min(work, GLANCE * 2**depth)
        found = ctx.known.get(target) or ctx.search.within(work, partial(load(method.path), ctx, target, depth))
        if found is None:
            ctx.passing[tried] = depth if method.recursive or work < method.work else NEVER
            return None
        return from_core(goal, split, ctx.note(found, method.path)) if split else found
    except OutOfWorkError:
        raise
    except Exception:  # a size limit was met, or a guess went astray: methods are untrusted, and may only fail
        if STRICT_ERRORS:
            raise
        return None
