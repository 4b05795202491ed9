"""Give names to parts of a goal, prove it for all values of the names, and put the parts back.

The parts are floors, sums and values of unknown functions, of which the methods for numbers know nothing; or the bases
of high powers, which would be dear to multiply out.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import permutations

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import real_variables
from symlt.search.context import Context, memo
from symlt.search.derivatives import DIFFERENTIABLE
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import at_values, combine, rhs
from symlt.search.normal import normal
from symlt.search.order import atom_facts
from symlt.search.reduction import gap
from symlt.search.rows import COMPARISONS
from symlt.search.signs import sign_of
from symlt.terms.build import ONE, ZERO, negated
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, replace, subterms, var

MAX_BASES = 6
SCALAR_WORK = 2500  # for one question about numbers, times 2 to the depth
_NAMED = ("sum", "inverse", "expect", "product", "maximum", "minimum", "derivative", "app")


def comparisons(ctx: Context) -> list[Theorem]:
    """The facts that are comparisons or their negations."""
    return [fact for fact in ctx.facts if (negated(fact.statement) or fact.statement).op in COMPARISONS]


def in_new_variables(ctx: Context, name: Hashable, facts: Iterable[Theorem]) -> Context:
    """A context with these facts alone, made once for each name. It counts the changes of variable that led to it."""

    def changed() -> Context:
        inner = ctx.only(facts)
        inner.lasting["changes"] = ctx.lasting.get("changes", 0) + 1
        return inner

    return memo(ctx.passing, name, changed)


def generalised(
    ctx: Context, goal: Term, names: dict[Term, Term], premises: Sequence[tuple[Term, Theorem]], depth: int
) -> Theorem | None:
    """Prove `goal` for all values of new variables, then put `names` for them.

    Each premise is a proposition about the new variables, with a proof of it at their values.
    """
    propositions = tuple(p for p, _ in premises)
    inner = in_new_variables(ctx, ("generalised", goal, propositions), map(rules.assume, propositions))
    found = inner.prove(goal, depth)
    return found and at_values(found, names, premises)


def with_names(ctx: Context, goal: Term, facts: Sequence[Theorem], depth: int, *also: str) -> Theorem | None:
    """Prove a goal from these facts alone, with a variable for each sum, value of an unknown function, and `also`."""
    facts = list({fact.statement: fact for fact in facts}.values())
    names: dict[Term, Term] = {}
    stack = [goal, *(fact.statement for fact in reversed(facts))]
    while stack:
        t = stack.pop()
        if t.op in _NAMED or t.op in also:
            names.setdefault(t, var(f"word·{len(names)}"))
        elif t.op != "lam":
            stack += t.args
    assumed = {replace(fact.statement, names): fact for fact in facts}
    inner = memo(ctx.search.shared, ("numbers", *assumed), lambda: ctx.only(map(rules.assume, assumed)))
    target = replace(goal, names)
    found = ctx.search.within(SCALAR_WORK * 2 ** max(depth, 0), lambda: inner.prove(target, depth))
    if found is None:
        return None
    mentioned = target.free.union(*[p.free for p in found.hypotheses])
    return at_values(found, {name: t for t, name in names.items() if name in mentioned}, assumed.items())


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
    facts += [fact for fact in comparisons(ctx) if fact.statement.op not in COMPARISONS]
    names: dict[Term, Term] = {}
    for t in terms:
        names[ctx.fresh("w", goal, *names)] = t
        facts += [*atom_facts(t), *([sign.of(t)] if (sign := sign_of(ctx, t)) else [])]
    naming = {t: name for name, t in names.items()}
    premises = [(replace(fact.statement, naming), fact) for fact in facts]
    found = generalised(ctx, make(goal.op, ZERO, replace(rhs(form), naming)), names, premises, depth)
    return found and combine(goal, found, (-1, form))


def by_naming_bases(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Of each base, only its comparisons with 0, ±1, the variables and the other bases are kept."""
    powers = [t for t in subterms(goal) if t.op == "pow" and t.args[1].op == "num" and not t.loose]
    bases = list(dict.fromkeys(t.args[0] for t in powers if t.args[0].args and abs(t.args[1].value) > 2))
    if not 0 < len(bases) <= MAX_BASES:
        return None
    names = {base: ctx.fresh(f"b·{n}", goal) for n, base in enumerate(bases)}
    named = replace(goal, names)
    others = [x for x in real_variables(named) if x not in names.values()]
    facts = []
    for a, b in permutations([ZERO, ONE, -ONE, *bases, *others], 2):
        if (a in names or b in names) and (found := ctx.prove(a < b, 0) or ctx.prove(a <= b, 0)):
            facts.append(found)
    supposed = [make(f.statement.op, *[names.get(side, side) for side in f.statement.args]) for f in facts]
    kept = [fact for fact in ctx.facts if not fact.statement.free.isdisjoint(others)]
    found = ctx.only([*kept, *map(rules.assume, supposed)]).prove(named, depth)
    return found and at_values(found, {name: base for base, name in names.items()}, zip(supposed, facts, strict=True))
