"""The words in which the methods speak of a sum, a product, an extreme or a series.

Such a term has the arguments f, a and b: a function of the index, and the ends of its range.
"""

from collections.abc import Container, Iterable

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import tidy
from symlt.search.context import Context
from symlt.search.logic import cases, combine, lhs, rewrite, use
from symlt.search.rows import COMPARISONS
from symlt.terms.build import eq, integer
from symlt.terms.term import Operand, Term, lam, make, subterms, term

RANGED = ("sum", "product", "maximum", "minimum")
EXTREMES = ("maximum", "minimum")


def plainly(ctx: Context, *goals: Term) -> list[Theorem] | None:
    return ctx.prove_all(goals, -1)


def offset(a: Term, b: Term) -> int | None:
    """a − b, if that is a whole number."""
    value = constant(polynomial(a - b))
    return int(value) if value is not None and value.q == 1 else None


def over(t: Term, k: Term, body: Term) -> Term:
    """A sum like `t`, with another body."""
    return make(t.op, lam(k, body), *t.args[1:])


def between(t: Term, low: Operand, high: Operand) -> Term:
    """A sum like `t`, over another range."""
    return make(t.op, t.args[0], term(low), term(high))


def apply(name: str, t: Term, *premises: Theorem, **given: Operand) -> Theorem:
    """A fact whose f, a and b are the function and the bounds of `t`."""
    return use(name, *premises, **{**dict(zip("fab", t.args, strict=False)), **given})


def guards_of(t: Term, k: Term) -> tuple[Term, ...]:
    """That k is an integer of the range. A series has no upper end."""
    return integer(k), t.args[1] <= k, *(k <= high for high in t.args[2:])


def contained(ctx: Context, t: Term, k: Term) -> list[Theorem] | None:
    return plainly(ctx, *guards_of(t, k))


def nonempty(ctx: Context, t: Term) -> list[Theorem] | None:
    """That the range begins at an integer, and has it."""
    return plainly(ctx, integer(t.args[1]), t.args[1] <= t.args[2])


def regular_ends(ctx: Context, t: Term) -> list[Theorem] | None:
    """That the ends a and b are integers with a ≤ b + 1, so that there are b + 1 − a terms."""
    low, high = t.args[1:]
    return plainly(ctx, integer(low), integer(high), low <= high + 1)


def attainment(ctx: Context, t: Term) -> Theorem | None:
    """∃k. k is an integer of the range, and the maximum or minimum `t` is its term at k."""
    filled = nonempty(ctx, t)
    return apply(f"{t.op}_attained", t, *filled) if filled else None


def defining(ctx: Context, equations: Iterable[Theorem] = (), **settings: object) -> Context:
    """An inner context with other normal forms: they use the equations from left to right, and heed the settings."""
    inner = ctx.knowing()
    inner.definitions.update({lhs(equation): equation for equation in equations})
    inner.lasting = {
        name: value for name, value in [*inner.lasting.items(), *settings.items()] if isinstance(name, str)
    }
    return inner


def occurring(operators: Container[str], *terms: Term) -> list[Term]:
    """The subterms with these operators that are under no binder of theirs."""
    return [t for t in subterms(*terms) if t.op in operators and not t.loose]


def arguments(*terms: Term) -> list[Term]:
    """The places at which the terms take a sequence or an unknown function, other than bound ones."""
    return list(dict.fromkeys(t.args[1] for t in subterms(*terms) if t.op == "app" and not t.args[1].loose))


def stated_comparisons(ctx: Context) -> list[Term]:
    return [fact.statement for fact in ctx.facts if fact.statement.op in COMPARISONS]


def tidied(theorem: Theorem, *terms: Term) -> Theorem:
    """The theorem with these terms multiplied out."""
    return rewrite(theorem, *tidyings(*terms))


def tidyings(*terms: Term) -> list[Theorem]:
    return [combine(eq(t, tidy(t))) for t in terms if tidy(t) is not t]


def integer_cases(ctx: Context, a: Term, b: Term) -> Theorem | None:
    """a ≤ b or b + 1 ≤ a"""
    whole = plainly(ctx, integer(b), integer(a))
    if whole is None:
        return None
    above = use("integer_gap", *whole, rules.assume(b < a))
    ways = use("or_left", rules.assume(a <= b), Q=above.statement), use("or_right", above, P=a <= b)
    return cases(use("le_or_lt", x=a, y=b), *ways)
