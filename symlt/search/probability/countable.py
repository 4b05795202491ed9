"""The spaces in which a witness with a geometric or a Poisson law lives.

A question about such a space is answered for every variable with the law, and the witness is then put in.
"""

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context
from symlt.search.logic import close, detach, rhs, specialize, use
from symlt.search.normal import normal
from symlt.search.probability.outcomes import W, body_of, expectations
from symlt.terms.build import OMEGA
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, lam, make, replace, var

_X = var("X·", FUNCTION)


def law_of(ctx: Context, space: Term) -> Theorem | None:
    """That the space's own variable has the law."""
    p, name = space.args[0], space.op.replace("space", "intro")
    inside = ctx.prove_all([p > 0, p <= 1] if space.op == "geometric_space" else [p > 0], 0)
    return use(name, *inside) if inside else None


def _general(t: Term, space: Term, x: Term) -> Term:
    if t.op in ("expect", "integrable"):
        return make(t.op, OMEGA, lam(W, _general(body_of(t), space, x)))
    return replace(t, {x: _X(W)} | {m: _general(m, space, x) for m in expectations(t)})


def settled(ctx: Context, t: Term) -> Theorem | None:
    """The value of an expectation, or that it exists."""
    law = law_of(ctx, t.args[0])
    if law is None:
        return None
    general = make(law.statement.op, OMEGA, lam(W, _X(W)), law.statement.args[2])
    inner, question = ctx.only([rules.assume(general)]), _general(t, t.args[0], body_of(law.statement))
    found = inner.quick(question) if t.op == "integrable" else normal(inner, question)
    if found is None or (t.op == "expect" and expectations(rhs(found))):
        return None
    return detach(specialize(close(found, [OMEGA, _X], [general]), t.args[0], law.statement.args[1]), law)
