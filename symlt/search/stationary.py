"""The best value of a parameter, as in Chernoff's method or the choice of a step size. It is only a guess."""

from symlt.kernel.polynomial import polynomial
from symlt.numeric.differentiate import differentiate
from symlt.search.algebra import atoms, coefficients, to_term
from symlt.search.context import Context
from symlt.search.logic import rhs
from symlt.search.normal import normal
from symlt.search.reduction import split_signs
from symlt.terms.build import exp, log, sqrt
from symlt.terms.term import Term, replace, subterms


def stationary_point(ctx: Context, t: Term, s: Term) -> Term | None:
    """Where the derivative vanishes, if that is an equation of the first degree in s, s² or exp(s)."""
    plain = rhs(normal(ctx, t))
    constants = {
        part: ctx.fresh(f"c·{n}", plain)
        for n, part in enumerate(subterms(plain))
        if part.op in ("sum", "expect") and not part.loose and s not in part.free
    }
    slope = differentiate(replace(plain, constants), s)
    if slope is None:
        return None
    core = polynomial(split_signs(ctx, replace(slope, {c: part for part, c in constants.items()}), strict=True).core)
    unknowns = [atom for atom in atoms(core) if s in atom.free]
    parts = coefficients(core, unknowns[0]) if len(unknowns) == 1 else []
    if len(parts) == 3 and unknowns[0] is s and not parts[1]:
        return sqrt(rhs(normal(ctx, -to_term(parts[0]) / to_term(parts[2]))))
    if len(parts) != 2:
        return None
    root = -to_term(parts[0]) / to_term(parts[1])
    return rhs(normal(ctx, root if unknowns[0] is s else log(root))) if unknowns[0] in (s, exp(s)) else None
