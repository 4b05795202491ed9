"""A claim about variables with endlessly many values, as the claim about numbers that their known moments make of it.

The kernel's spaces give every bounded function a mean, so none of them can carry a density, and no witness has one.
The claim about numbers can be refuted all the same. That such variables exist is all that the kernel does not check.
"""

from symlt.errors import SymltError
from symlt.kernel import rules
from symlt.kernel.meaning import holds, sequent
from symlt.kernel.theorem import KernelError
from symlt.search.context import Context, OutOfWorkError, Search
from symlt.search.logic import rhs
from symlt.search.normal import normal
from symlt.search.probability.outcomes import W, expectations, is_random, opened
from symlt.search.samples import has_space
from symlt.terms.build import conjuncts
from symlt.terms.claim import Claim
from symlt.terms.random import LAW_NAMES, listed, random_heads
from symlt.terms.term import Term, replace, spine, var

_WORK = 20_000
_ENDLESS = ("uniform_law", "exponential_law", "gamma_law", "normal_law", "geometric_law", "poisson_law")
_I = var("i·")


def _is_source(t: Term, *indices: Term) -> bool:
    """Whether `t` is a random variable that the claim names, or the member of such a family."""
    head, args = spine(t)
    return head.op == "var" and list(args) == [*indices, W]


def _law_of(p: Term) -> Term | None:
    """The variable or family to which an assumption gives one law."""
    holes, _, law = opened(p)
    if law.op not in LAW_NAMES or any(not t.free.isdisjoint(holes) for t in law.args[2:]):
        return None
    return spine(law.args[1](W))[0] if _is_source(law.args[1](W), *holes) else None


def _is_independence(p: Term) -> bool:
    """Whether `p` says that distinct sources are independent, which any laws allow."""
    if p.op == "mutually_independent" and not listed(p):
        return _is_source(p.args[1](_I, W), _I)
    members = p.args[1:] if p.op == "independent" else (listed(p) or ()) if p.op == "mutually_independent" else ()
    return len(set(members)) == len(members) > 0 and all(_is_source(f(W)) for f in members)


def without_laws(claim: Claim) -> Claim | None:
    """None unless the assumptions say no more of the variables than their laws and their independence."""
    parts = [part for p in claim.assumptions for part in conjuncts(p)]
    laws = {p: head for p in parts if (head := _law_of(p))}
    if all(opened(p)[2].op not in _ENDLESS for p in laws):
        return None
    if len(set(laws.values())) < len(laws) or not random_heads(claim.goal) <= set(laws.values()):
        return None
    plain = [p for p in parts if not has_space(p) and not is_random(p)]
    alike = [p for p in parts if opened(p)[2].op == "same_law" and any(random_heads(p) == {x} for x in laws.values())]
    given = (*plain, *laws, *alike, *filter(_is_independence, parts))
    ctx = Context(Search(_WORK))
    try:
        ctx.learn(*map(rules.assume, sequent(Claim(claim.goal, given)).hypotheses))
        if ctx.prove_all([holds(p) for p in parts if p not in given], 1) is None:
            return None
        goal = replace(claim.goal, {t: rhs(normal(ctx, t)) for t in expectations(claim.goal)})
    except (OutOfWorkError, KernelError, SymltError):
        return None
    ranges = [p for law in laws for p in _ranges(ctx, opened(law)[2])]
    return None if has_space(goal) or is_random(goal) else Claim(goal, tuple(dict.fromkeys([*plain, *ranges])))


def _ranges(ctx: Context, law: Term) -> list[Term]:
    """What a law says of its parameters."""
    stated = [fact.statement for fact in ctx.only([rules.assume(law)]).facts]
    return [p for p in stated if p.op in ("le", "lt", "integer") and p.free]
