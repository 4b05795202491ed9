"""A comparison of means that all depend on one large random term, such as a norm, as one about a single variable."""

from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators, size
from symlt.search.context import Context
from symlt.search.logic import close, detach, specialize
from symlt.search.probability.instances import informed
from symlt.search.probability.integrability import integrable
from symlt.search.probability.moments import second_moments
from symlt.search.probability.outcomes import W, always, body_of, expectations, function, is_random, mean
from symlt.search.probability.scalars import as_scalars
from symlt.terms.build import forall
from symlt.terms.sorts import FUNCTION
from symlt.terms.term import Term, make, replace, subterms


def by_one_variable(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """E‖v‖ ≤ √E‖v‖² is E√Z ≤ √E[Z], which is lost once the square is multiplied out."""
    means, x = expectations(goal), ctx.fresh("Z·", goal, sort=FUNCTION)
    bodies = list(map(body_of, means))
    shared = [t for t in subterms(*bodies[:1]) if is_random(t) and not t.loose and "sum" in operators(t)]
    z = max((t for t in shared if all(t in subterms(body) for body in bodies)), key=size, default=None)
    if z is None or len(means) < 2:
        return None
    plain = [replace(body, {z: x(W)}) for body in bodies]
    if any(t.op == "app" and t is not x(W) and is_random(t) for t in subterms(*plain)):
        return None
    space, sign = means[0].args[0], informed(ctx, z).quick(z >= 0)
    hypotheses = [make("integrable", space, function(body)) for body in plain] + [forall(W, x(W) >= 0)] * bool(sign)
    general = replace(goal, {m: mean(space, body) for m, body in zip(means, plain, strict=True)})
    inner = informed(ctx.only(()).assuming(*hypotheses), general)
    hints = second_moments(inner, space, expectations(general))
    found = as_scalars(inner, general, depth, hints)
    exist = [known for body in bodies if found and (known := integrable(ctx, space, body))]
    if found is None or len(exist) < len(bodies):
        return None
    return detach(specialize(close(found, [x], hypotheses), function(z)), *exist, *([always(sign)] if sign else []))
