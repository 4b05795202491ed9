"""Expectations of a variable with a named law: powers, exponentials and the probabilities of rays and points."""

from collections.abc import Iterator

from symlt.kernel.facts import sources
from symlt.kernel.polynomial import Monomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, tidy
from symlt.search.context import Context, load
from symlt.search.logic import chain, combine, detach, lhs, rhs, split, use
from symlt.search.normal import equal, normal
from symlt.search.probability.independence import Both, expressed, restated
from symlt.search.probability.instances import informed
from symlt.search.probability.outcomes import body_of, chance, exponent, is_indicator, random_parts, rewritten, stated
from symlt.terms.build import FALSE, ONE, ZERO, eq, exp, indicator
from symlt.terms.random import LAW_NAMES
from symlt.terms.term import Operand, Term, num

TWO_VALUED = ("bernoulli", "rademacher")
DISCRETE = ("binomial", "geometric", "poisson")
MAX_SUMMED = 40  # point probabilities that are added up for a ray


def _laws(ctx: Context, space: Term) -> Iterator[tuple[str, Term, Theorem]]:
    for fact in stated(ctx, space, *LAW_NAMES):
        yield fact.statement.op.removesuffix("_law"), body_of(fact.statement), fact


def _fact(ctx: Context, name: str, law: Theorem, **given: Operand) -> Theorem | None:
    """A fact about the law, if there is one and its conditions hold."""
    if name not in sources():
        return None
    found = use(name, law, **given)
    while found.statement.op == "implies" and found.statement.args[1] is not FALSE:
        condition = ctx.quick(found.statement.args[0])
        if condition is None:
            return None
        found = detach(found, condition)
    return found


def two_valued(ctx: Context, t: Term) -> tuple[Theorem, Theorem] | None:
    """If t is h(X) for a Bernoulli or Rademacher X: the fact about h(X), and that equation."""
    for fact in ctx.facts:
        name = fact.statement.op.removesuffix("_law")
        if name in TWO_VALUED and (found := expressed(ctx, t, body_of(fact.statement))):
            return use(f"{name}_expect", fact, h=found[0]), found[1]
    return None


def moment(ctx: Context, space: Term, t: Term, p: Term) -> Theorem | None:
    found = (_fact(ctx, f"{name}_finite", law, q=p) for name, x, law in _laws(ctx, space) if x is t)
    return next(filter(None, found), None)


def slope(t: Term | None, x: Term) -> tuple[Term, Term] | None:
    """a and b, if t is a·x + b."""
    parts = dict(random_parts(polynomial(t))) if t is not None else {}
    return (parts[x,], parts.get((), ZERO)) if set(parts) - {()} == {(x,)} else None


def generating(ctx: Context, space: Term, monomial: Monomial) -> Both | None:
    t = monomial_term(monomial)
    for name, x, law in _laws(ctx, space):
        line = slope(exponent(monomial), x)
        found = line and _fact(ctx, f"{name}_generating", law, s=line[0])
        if line and found and (same := equal(ctx, t, exp(line[0] * x))):
            exists, value = split(found)
            return restated(space, t, (exists, value), same)
    return None


def value(ctx: Context, space: Term, monomial: Monomial) -> Theorem | None:
    t = monomial_term(monomial)
    for name, x, law in _laws(ctx, space):
        found = None
        if name not in TWO_VALUED and set(monomial) == {x}:
            found = _power(ctx, name, law, len(monomial))
        elif name not in TWO_VALUED and is_indicator(t) and t.args[0].op in ("le", "eq"):
            found = _event(ctx, name, law, t.args[0])
        summed = name in TWO_VALUED or (name == "binomial" and not exponent(monomial))
        if found is None and summed and (written := expressed(ctx, t, x)):
            found = chain(rewritten(space, written[1]), split(use(f"{name}_expect", law, h=written[0]))[0])
        if found:
            return found
    return None


def _power(ctx: Context, name: str, law: Theorem, degree: int) -> Theorem | None:
    if name == "uniform":
        found = _fact(ctx, "uniform_power", law, n=degree)
        if found is None or degree > 1:
            return found
        x = body_of(law.statement)
        return chain(rewritten(law.statement.args[0], combine(eq(x, x**1))), found)
    table = _fact(ctx, f"{name}_moments", law)
    return split(table)[degree - 1] if table and degree <= 4 else None


def _event(ctx: Context, name: str, law: Theorem, event: Term) -> Theorem | None:
    """P(0 ≤ a·X + b) or P(0 = a·X + b), from P(X ≤ t) and P(X = t)."""
    space, x = law.statement.args[0], body_of(law.statement)
    line = slope(event.args[1], x)
    falling = line and ctx.quick(line[0] < 0)
    if not line or not (falling or ctx.quick(line[0] > 0)):
        return None
    t = rhs(normal(ctx, -line[1] / line[0]))
    if event.op == "eq":
        mass = _mass(ctx, name, law, t)
        parts = None if mass is None else [(ONE, mass)]
    elif name in DISCRETE:
        parts = _discrete_ray(ctx, name, law, t, bool(falling))
    else:
        below, mass = _cdf(ctx, name, law, t), _mass(ctx, name, law, t)
        if below is None or mass is None:
            return None
        parts = [(ONE, below)] if falling else [(num(-1), below), (ONE, mass)]
    if parts is None:
        return None
    constant = num(0 if falling or event.op == "eq" else 1)
    same: Theorem | None = load("probability.pointwise:combination")(
        ctx, space, indicator(event), [(constant, ONE), *[(c, body_of(lhs(known))) for c, known in parts]]
    )
    total = sum([c * rhs(known) for c, known in parts], constant)
    return same and combine(eq(chance(space, event), total), same, *parts)


def _mass(ctx: Context, name: str, law: Theorem, t: Term) -> Theorem | None:
    return _fact(ctx, f"{name}_mass", law, k=t)


def _cdf(ctx: Context, name: str, law: Theorem, t: Term) -> Theorem | None:
    """P(X ≤ t). Of the gamma laws, only the exponential has a formula."""
    if name != "gamma":
        return _fact(ctx, f"{name}_cdf", law, t=t)
    alike = stated(ctx, law.statement.args[0], "exponential_law")
    special = next((other for other in alike if body_of(other.statement) is body_of(law.statement)), None)
    return special and _fact(ctx, "exponential_cdf", special, t=t)


def _discrete_ray(ctx: Context, name: str, law: Theorem, t: Term, below: bool) -> list[tuple[Term, Theorem]] | None:
    """P(X ≤ t), or P(X ≥ t) − 1, as a combination of known probabilities."""
    whole = num(int(t.value.floor() if below else t.value.ceil())) if t.op == "num" else t
    last = whole if below else tidy(whole - 1)
    sign = num(1 if below else -1)
    if found := _cdf(ctx, name, law, last):
        return [(sign, found)]
    if last.op != "num" or last.value > (3 if name == "binomial" else MAX_SUMMED):
        return None
    masses = [_mass(ctx, name, law, num(k)) for k in range(int(last.value) + 1)]
    return [(sign, mass) for mass in masses if mass]


def by_law(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Goals that a variable has a named law."""
    if found := informed(ctx, goal).known.get(goal):
        return found
    found = load("probability.finite:introduction")(goal)
    while found and found.statement is not goal:
        found = (premise := ctx.prove(found.statement.args[0], depth)) and detach(found, premise)
    return found
