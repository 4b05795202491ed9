"""Random variables as terms in one outcome, which is always the variable `W`; and the plainest rules about them."""

from functools import lru_cache

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, is_inverse, monomial_rank, tidy, to_term, total
from symlt.search.context import Context, memo
from symlt.search.logic import combine, lhs, rhs, use
from symlt.search.sums.ranges import occurring
from symlt.terms.build import FALSE, ONE, OUTCOME, ZERO, eq, indicator
from symlt.terms.term import Operand, Term, lam, make, spine, subterms, var

W = OUTCOME


def function(body: Term) -> Term:
    return lam(W, body)


def mean(space: Term, body: Term) -> Term:
    return make("expect", space, lam(W, body))


def chance(space: Term, event: Term) -> Term:
    return mean(space, indicator(event))


def body_of(t: Term) -> Term:
    """The random variable of an expectation, or of a statement about one."""
    return t.args[1](W)


def is_random(t: Term) -> bool:
    return W in t.free


def is_indicator(t: Term) -> bool:
    return t.op == "ite" and t.args[1:] == (ONE, ZERO)


def expectations(*terms: Term) -> list[Term]:
    return occurring(("expect",), *terms)


def always(theorem: Theorem) -> Theorem:
    return rules.generalize(W, theorem)


def identity(a: Term, b: Term) -> Theorem:
    """a = b at every outcome, as polynomials."""
    return always(combine(eq(a, b)))


def rewritten(space: Term, equation: Theorem) -> Theorem:
    """E[X] = E[Y], from X = Y at the outcome."""
    return use("expect_equal", always(equation), S=space, f=function(lhs(equation)), g=function(rhs(equation)))


def mean_of_constant(space: Term, c: Operand) -> Theorem:
    """E[c] = c"""
    return use("and_right", use("expect_constant", S=space, c=c))


def at_least_zero(event: Term) -> Theorem:
    """0 ≤ the indicator"""
    return use("and_left", use("indicator_bounds", P=event))


def at_most_one(event: Term) -> Theorem:
    """the indicator ≤ 1"""
    return use("and_right", use("indicator_bounds", P=event))


def is_about_outcome(fact: Theorem) -> bool:
    """Whether it rests on something that was assumed of the outcome at hand, and so need not hold at the others."""
    return any(map(is_random, fact.hypotheses))


def pick(theorem: Theorem, wanted: Term) -> Theorem | None:
    """The conjunct that states `wanted`."""
    while theorem.statement is not wanted and theorem.statement.op == "and":
        theorem = use("and_left" if theorem.statement.args[0] is wanted else "and_right", theorem)
    return theorem if theorem.statement is wanted else None


def random_parts(p: Polynomial) -> list[tuple[Monomial, Term]]:
    """The products of random atoms in a polynomial, simplest first, with their coefficients."""
    groups = collect(p, is_random)
    return [(monomial, to_term(groups[monomial])) for monomial in sorted(groups, key=monomial_rank)]


def exponent(monomial: Monomial) -> Term | None:
    """The e for which a product of exponentials and their inverses is exp(e)."""
    bases = [atom.args[1] if is_inverse(atom) else atom for atom in monomial]
    if not bases or any(base.op != "exp" for base in bases):
        return None
    signed = [base.args[0] if base is atom else -base.args[0] for base, atom in zip(bases, monomial, strict=True)]
    return tidy(total(signed))


def apart(ctx: Context) -> Context:
    """The context without what was assumed of the outcome at hand."""
    if not any(map(is_about_outcome, ctx.facts)):
        return ctx
    kept = [fact for fact in ctx.facts if not is_about_outcome(fact)]
    return memo(ctx.search.shared, ("apart", *kept), lambda: ctx.only(kept))


@lru_cache(maxsize=1024)
def opened(p: Term) -> tuple[tuple[Term, ...], tuple[Term, ...], Term]:
    """The variables of a universal statement, its conditions and its conclusion."""
    holes: list[Term] = []
    guards = []
    while p.op == "forall" or (p.op == "implies" and p.args[1] is not FALSE):
        if p.op == "forall":
            holes.append(var(f"·{len(holes)}", p.args[0].sort[0]))
            p = p.args[0](holes[-1])
        else:
            guards.append(p.args[0])
            p = p.args[1]
    return tuple(holes), tuple(guards), p


@lru_cache(maxsize=4096)
def applications(t: Term) -> tuple[tuple[Term, tuple[Term, ...]], ...]:
    """Each unknown function in `t`, with its arguments."""
    calls = [spine(s) for s in subterms(t) if s.op == "app" and isinstance(s.sort, str)]
    return tuple([(head, tuple(args)) for head, args in calls if head.op == "var"])


def indices(t: Term) -> list[Term]:
    """The indices at which `t` has members of random families."""
    calls = [args for _, args in applications(t) if args[-1] is W]
    return list(dict.fromkeys(i for args in calls for i in args[:-1] if not i.loose and not is_random(i)))


def stated(ctx: Context, space: Term, *ops: str) -> list[Theorem]:
    """The facts about the space that have one of these operators."""
    about = [fact for fact in ctx.facts if fact.statement.op in ops and fact.statement.args[0] is space]
    return [fact for fact in about if not is_random(fact.statement)]


def law_range(law: Theorem) -> Theorem:
    """What a named law says of its parameters and values."""
    name = law.statement.op.removesuffix("_law")
    return use("exponential_is_gamma" if name == "exponential" else f"{name}_range", law)
