"""A goal about sums, sequences or unknown functions as a question about numbers: give each of those a name."""

from collections.abc import Sequence

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import close, detach, specialize
from symlt.terms.term import Term, replace, var

SCALAR_WORK = 2500  # for one question about numbers, times 2 to the depth
_NAMED = ("sum", "inverse", "expect", "product", "maximum", "minimum", "derivative", "app")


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
    place = ("numbers", *assumed)
    if place not in ctx.search.shared:
        ctx.search.shared[place] = ctx.only(map(rules.assume, assumed))
    inner: Context = ctx.search.shared[place]
    target = replace(goal, names)
    found = ctx.search.within(SCALAR_WORK * 2 ** max(depth, 0), lambda: inner.prove(target, depth))
    if found is None:
        return None
    used = [p for p in assumed if p in found.hypotheses]
    names = {t: name for t, name in names.items() if any(name in p.free for p in (target, *used))}
    general = specialize(close(found, list(names.values()), used), *names)
    return detach(general, *[assumed[p] for p in used])
