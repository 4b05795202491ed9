"""Tell, by experiment, when algebra cannot prove a goal.

Algebra knows of exp, log and their like only signs and the order of values. Those survive when exp(x) is replaced by
exp(k·x) and log(x) by k·log(x). So a goal that fails after that change, where the facts still hold, needs analysis.
"""

from flint import fmpq

from symlt.kernel.polynomial import polynomial
from symlt.numeric.floats import evaluator
from symlt.search.algebra import atoms, to_term
from symlt.search.context import Context, memo
from symlt.search.hypotheses import hypotheses
from symlt.search.samples import sign_at
from symlt.terms.term import Term, make, num, replace


def _distorted(atom: Term, k: fmpq) -> Term | None:
    if not atom.free or not atom.args:
        return None
    if atom.op == "log":
        return num(k) * atom
    if atom.op == "exp":
        root = all(len(m) == 1 and m[0].op == "log" for m in polynomial(atom.args[0]))
        return None if root else make("exp", num(k) * atom.args[0])
    if atom.op in ("sin", "cos", "atan", "erf") and k < 1:
        return make(atom.op, num(2 * k) * atom.args[0])
    return None


def is_transcendental(core: Term) -> bool:
    return any(
        _distorted(atom, fmpq(1, 3)) or (atom.op == "sqrt" and is_transcendental(atom.args[0]))
        for atom in atoms(polynomial(core))
    )


def needs_analysis(ctx: Context, core: Term) -> bool:
    """Whether 0 ≤ core fails when the transcendental functions are distorted."""
    return memo(ctx.passing, ("analysis", core), lambda: any(_fails(ctx, core, k) for k in (fmpq(1, 3), fmpq(5))))


def _fails(ctx: Context, core: Term, k: fmpq) -> bool:
    rows = [h.core for h in hypotheses(ctx)]
    changes = {a: new for a in atoms(polynomial(core), *[row.p for row in rows]) if (new := _distorted(a, k))}
    touched = [row for row in rows if any(atom in changes for atom in atoms(row.p))]
    if any(row.op == "eq" for row in touched):
        return False
    goal, facts = replace(core, changes), [evaluator(replace(to_term(row.p), changes)) for row in touched]
    value, points = evaluator(goal), ctx.samples.points(core)
    ctx.spend(10 + len(points))
    return any(value(at) < 0 and all(fact(at) > 0 for fact in facts) and sign_at(goal, at) for at in points)
