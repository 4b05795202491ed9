"""High powers of sums are not multiplied out: each base gets a name, of which only comparisons are kept."""

from itertools import permutations

from symlt.kernel import rules
from symlt.kernel.polynomial import MAX_EXPONENT
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import absurd, close, detach, specialize
from symlt.search.splitting import by_sign_of
from symlt.terms.build import FALSE, ONE, ZERO
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, replace, subterms, variables

MAX_BASES = 6


def by_naming_bases(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    powers = [t for t in subterms(goal) if t.op == "pow" and t.args[1].op == "num" and not t.loose]
    bases = list(dict.fromkeys(t.args[0] for t in powers if t.args[0].args and abs(t.args[1].value) > 2))
    if not 0 < len(bases) <= MAX_BASES:
        return None
    names = {base: ctx.fresh(f"b·{n}", goal) for n, base in enumerate(bases)}
    named = replace(goal, names)
    others = [x for x in variables(named) if x not in names.values() and x.sort == REAL]
    facts = []
    for a, b in permutations([ZERO, ONE, -ONE, *bases, *others], 2):
        if (a in names or b in names) and (found := ctx.prove(a < b, 0) or ctx.prove(a <= b, 0)):
            facts.append(found)
    supposed = [make(f.statement.op, *[names.get(side, side) for side in f.statement.args]) for f in facts]
    kept = [fact for fact in ctx.facts if not fact.statement.free.isdisjoint(others)]
    found = ctx.only([*kept, *map(rules.assume, supposed)]).prove(named, depth)
    if found is None:
        return None
    instance = specialize(close(found, list(names.values()), supposed), *bases)
    return detach(instance, *facts) if facts else instance


def by_sign_of_base(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """A power that is too high to multiply out is understood once its base has a sign."""
    for t in subterms(goal):
        if t.op == "pow" and not t.loose and t.args[1].op == "num" and t.args[1].value > MAX_EXPONENT:
            base = t.args[0]
            if not ctx.quick(base >= 0) and not ctx.quick(base <= 0):
                for case in (base >= 0, base < 0):  # a fact may have such a power too, which floats cannot judge
                    if contradiction := ctx.assuming(case).prove(FALSE, 1):
                        ctx.assuming(case).known[goal] = absurd(goal, contradiction)
                return by_sign_of(ctx, base, goal, depth)
    return None
