"""Changes of variable: those that leave fewer variables, that bring infinity to 0, or that name an opaque term."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, collect, monomial_term, operators, size, to_term, total
from symlt.search.context import Context
from symlt.search.derivatives import DIFFERENTIABLE
from symlt.search.hypotheses import bounds, hypotheses
from symlt.search.lemmas import atom_facts
from symlt.search.logic import close, combine, detach, rhs, specialize, symmetric, transport
from symlt.search.normal import normal
from symlt.search.reduction import core_of, from_core, gap, split_signs
from symlt.search.rows import COMPARISONS
from symlt.search.signs import sign_of
from symlt.terms.build import ZERO, eq, exp, log, negated
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, num, replace, substitute, subterms, variables

MAX_TRIES = 2


class Change(NamedTuple):
    """The old variable `x` is `old`, a term in the new variable `u`, which is `new`, a term in `x`."""

    x: Term
    old: Term
    u: Term
    new: Term


def _plain(ctx: Context) -> list[Theorem]:
    """The facts that are comparisons or their negations."""
    return [fact for fact in ctx.facts if (negated(fact.statement) or fact.statement).op in COMPARISONS]


def generalised(
    ctx: Context, goal: Term, names: dict[Term, Term], premises: Sequence[tuple[Term, Theorem]], depth: int
) -> Theorem | None:
    """Prove `goal` for all values of new variables, then put `names` for them.

    Each premise is a proposition about the new variables, with a proof of it at their values.
    """
    propositions = tuple(p for p, _ in premises)
    name = ("generalised", goal, propositions)
    if name not in ctx.passing:
        ctx.passing[name] = ctx.only(map(rules.assume, propositions))
        ctx.passing[name].lasting["changes"] = ctx.lasting.get("changes", 0) + 1
    found = ctx.passing[name].prove(goal, depth)
    if found is None:
        return None
    used = [(p, proof) for p, proof in dict(premises).items() if p in found.hypotheses]
    instance = specialize(close(found, list(names), [p for p, _ in used]), *names.values())
    return detach(instance, *[proof for _, proof in used]) if used else instance


def _changed(ctx: Context, goal: Term, change: Change, depth: int) -> Theorem | None:
    x, old, u, new = change
    back = substitute(old, {u: new})
    same = ctx.quick(eq(x, back))
    if same is None:
        return None
    premises = []
    for fact in _plain(ctx):
        premises.append(
            (substitute(fact.statement, {x: old}), transport(substitute(fact.statement, {x: back}), fact, same))
        )
    if (sign := sign_of(ctx, new)) is not None:
        premises.insert(0, (make(sign.theorem.statement.op, ZERO, u if sign.sign > 0 else -u), sign.of(new)))
    # The goal and the facts go on in their simplest forms, which show that a variable has gone.
    inner = ctx.only(rules.assume(p) for p, _ in premises)
    moved = substitute(goal, {x: old})
    cores = [h.core.theorem for h in hypotheses(inner)]
    cores += [fact for fact in inner.facts if fact.statement.op not in COMPARISONS]
    split = split_signs(inner, gap(moved), strict=goal.op != "le")
    name = ("changed", goal, change)
    if name not in ctx.passing:
        ctx.passing[name] = ctx.only(_about(split.core, cores))
        ctx.passing[name].lasting["changes"] = ctx.lasting.get("changes", 0) + 1
    found = ctx.passing[name].prove(make(goal.op, ZERO, split.core), depth)
    if found is None:
        return None
    unique = dict(premises)
    instance = specialize(close(from_core(moved, split, found), [u], list(unique)), new)
    result = detach(instance, *unique.values())
    return ctx.note(transport(goal, result, symmetric(same)), "substitution", u, new)


def _about(t: Term, facts: list[Theorem]) -> list[Theorem]:
    """The facts that share a variable with `t`, or with such a fact."""
    reached = t.free
    while True:
        near = [fact for fact in facts if not reached.isdisjoint(fact.statement.free)]
        more = reached.union(*[fact.statement.free for fact in near])
        if more == reached:
            return near
        reached = more


def _cofactors(core: Term, x: Term) -> list[Term]:
    """What x is multiplied by, inside the arguments of functions."""
    inner = [polynomial(t.args[0]) for t in subterms(core) if t.op in ("exp", "sin", "cos") and not t.loose]
    found = [
        monomial_term(tuple(a for a in m if a is not x)) for p in inner for m in p if m.count(x) == 1 and len(m) > 1
    ]
    return [t for t in dict.fromkeys(found) if x not in t.free][:2]


def _exponents(core: Term) -> list[Term]:
    """The sums of several variables that the goal has as an exponent, or as the argument of another function."""
    products = collect(polynomial(core), lambda atom: atom.op == "exp")
    found = [total([atom.args[0] for atom in monomial]) for monomial in products]
    found += [atom.args[0] for atom in atoms(polynomial(core)) if atom.op in ("log", "sqrt", "atan")]
    return [t for t in found if len(t.free) > 1 and len(polynomial(t)) > 1][:3]


def _at_infinity(ctx: Context, core: Term, x: Term) -> bool:
    """Whether x is unbounded and the goal may be tight as it grows: it has log(x) beside log(x + c), or 1/x."""
    calls = [t for t in subterms(core) if t.op in ("log", "sin", "cos", "atan") and not t.loose]
    direct = [t for t in calls if not {x, 1 / x}.isdisjoint(atoms(polynomial(t.args[0])))]
    reciprocal = any(1 / x in subterms(t) for t in direct) or sum(t.op == "log" for t in direct) > 1
    return reciprocal and all(side > 0 for side, _ in bounds(ctx, x))


def _candidates(ctx: Context, core: Term, sums: Sequence[Term], u: Term) -> Iterator[tuple[int, Change]]:
    """Each with the number of variables that it must remove to be worth trying."""
    names = [x for x in variables(core) if x.sort == REAL][:5]
    positive = [x for x in names if ctx.quick(x > 0)]
    for x in names:
        for w in _cofactors(core, x):
            if (sign := sign_of(ctx, w)) and sign.strict:
                yield (0 if w.free else -1), Change(x, u / w, u, x * w)
    for inner in sums:
        p = polynomial(inner)
        for x in [x for x in names if (x,) in p and sum(x in monomial_term(m).free for m in p) == 1][:1]:
            yield 1, Change(x, to_term(polynomial(x + (u - inner) / num(p[x,]))), u, inner)
    for x, y in permutations(names, 2):
        if y in positive and (x not in positive or ctx.quick(x <= y) or (x.order < y.order and not ctx.quick(y <= x))):
            yield 1, Change(x, u * y, u, x / y)
        if x.order < y.order and x not in positive:
            yield 1, Change(x, y + u, u, x - y)
    for x in positive:
        powers = [
            w for w in _cofactors(core, log(x)) if w.free and x not in w.free and (s := sign_of(ctx, w)) and s.strict
        ]
        for w in powers:
            yield 0, Change(x, exp(log(u) / w), u, exp(w * log(x)))
        if _at_infinity(ctx, core, x) and "changes" not in ctx.lasting:
            yield -1, Change(x, 1 / u, u, 1 / x)


def _worthwhile(ctx: Context, goal: Term) -> tuple[list[Change], list[Change]]:
    """The change that removes the most variables; or if none does, the others that are worth trying."""
    core = gap(goal)
    u = ctx.fresh("u", goal)
    ranked: list[tuple[int, bool, int, int, Change]] = []
    for wanted, change in _candidates(ctx, core, _exponents(core), u):
        sign = sign_of(ctx, change.new)
        known = [substitute(fact.statement, {change.x: change.old}) for fact in _plain(ctx)]
        if sign:
            known.insert(0, make(sign.theorem.statement.op, ZERO, u if sign.sign > 0 else -u))
        inner = ctx.only(map(rules.assume, known))
        hypotheses(inner)
        after = split_signs(inner, substitute(core, {change.x: change.old}), strict=goal.op != "le").core
        removed = len(core.free) - len(after.free)
        if removed > 0 or wanted < 0 or (wanted == 0 and size(after) < size(core)):
            ranked.append((-removed, wanted < 0, size(after), len(ranked), change))
    ranked.sort()
    if ranked and ranked[0][0] < 0:
        return [ranked[0][-1]], []
    return [], [entry[-1] for entry in ranked[:MAX_TRIES]]


def _changes(ctx: Context, goal: Term) -> tuple[list[Change], list[Change]]:
    if ctx.lasting.get("changes", 0) >= 4 or "lam" in operators(goal):
        return [], []
    if ("changes", goal) not in ctx.passing:
        ctx.passing["changes", goal] = _worthwhile(ctx, goal)
    found: tuple[list[Change], list[Change]] = ctx.passing["changes", goal]
    return found


def by_fewer_variables(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for change in _changes(ctx, goal)[0]:
        ctx.passing.setdefault(("equivalent", core_of(ctx, goal)), "by_fewer_variables")
        return _changed(ctx, goal, change, depth)
    return None


def by_substitution(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for n, change in enumerate(_changes(ctx, goal)[1]):
        if found := _changed(ctx, goal, change, depth - n):
            return found
    return None


def _opaque(t: Term) -> Iterator[Term]:
    """The outermost subterms with variables that cannot be differentiated."""
    if t.op in (*DIFFERENTIABLE, *COMPARISONS, "implies", "min", "max"):
        for arg in t.args:
            yield from _opaque(arg)
    elif t.args and t.free and t.sort == REAL:
        yield t


def by_naming(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Treat a floor, a sum, the value of an unknown function and the like as a variable, with what is known of it."""
    form = normal(ctx, gap(goal))
    terms = list(dict.fromkeys(_opaque(rhs(form))))
    if not 0 < len(terms) <= 4:
        return None
    facts = [h.normal.theorem for h in hypotheses(ctx)]
    facts += [fact for fact in _plain(ctx) if fact.statement.op not in COMPARISONS]
    names: dict[Term, Term] = {}
    for t in terms:
        names[ctx.fresh("w", goal, *names)] = t
        facts += [*atom_facts(t), *([sign.of(t)] if (sign := sign_of(ctx, t)) else [])]
    naming = {t: name for name, t in names.items()}
    premises = [(replace(fact.statement, naming), fact) for fact in facts]
    found = generalised(ctx, make(goal.op, ZERO, replace(rhs(form), naming)), names, premises, depth)
    return found and combine(goal, found, (-1, form))
