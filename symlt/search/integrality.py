"""That a term is an integer, by its shape."""

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search.context import Context, load
from symlt.search.logic import rhs, symmetric, transport, use
from symlt.search.normal import normal
from symlt.terms.build import integer
from symlt.terms.term import Term

_CLOSED_UNDER = ("add", "sub", "mul", "neg", "abs", "min", "max")
# operator: a function of a context and a term with that operator, which shows that it is an integer
RULES = {
    "exp": "sums.signs:integer_power",
    "app": "instances:integer_value",
    **dict.fromkeys(("sum", "product", "maximum", "minimum", "factorial", "binomial"), "sums.signs:integrality"),
}


def integrality(ctx: Context, t: Term) -> Theorem | None:
    found = _by_shape(ctx, t)
    if found or t.op == "num":
        return found
    form = normal(ctx, t)
    whole = ctx.quick(integer(rhs(form))) if rhs(form) is not t else None
    return whole and transport(integer(t), whole, symmetric(form))


def _by_shape(ctx: Context, t: Term) -> Theorem | None:
    if t.op == "num":
        return rules.literal(integer(t)) if t.value.q == 1 else None
    if t.op in ("floor", "ceiling"):
        return use(f"integer_{t.op}", x=t.args[0])
    if t.op in RULES:
        found: Theorem | None = load(RULES[t.op])(ctx, t)
        return found
    if t.op not in (*_CLOSED_UNDER, "pow", "ite"):
        return None
    conditions = [integer(arg) for arg in t.args[t.op == "ite" :]] + ([t.args[1] >= 0] if t.op == "pow" else [])
    premises = ctx.prove_all(conditions, -1)
    return use(f"integer_{t.op}", *premises, P=t.args[0]) if premises else None
