"""Constants, and constructors for the notions that are written with other operators."""

from collections.abc import Callable, Iterable

from symlt.terms.sorts import POINT, SPACE
from symlt.terms.term import Operand, Term, lam, make, num, replace, term, var

ZERO, ONE, TWO = num(0), num(1), num(2)
TRUE, FALSE = make("true"), make("false")
PI, E = make("pi"), make("exp", ONE)
INFINITY, MINUS_INFINITY = make("infinity"), make("minus_infinity")

# A random variable X is a function, and appears in formulas as X(OUTCOME). `expectation` binds the outcome.
OUTCOME = var("ω·")
OMEGA = var("Ω·", SPACE)


def _unary(op: str) -> Callable[[Operand], Term]:
    return lambda x: make(op, term(x))


exp, log, sqrt, sin, cos, absolute, integer = map(_unary, ("exp", "log", "sqrt", "sin", "cos", "abs", "integer"))


def eq(a: Operand, b: Operand) -> Term:
    return make("eq", term(a), term(b))


def ne(a: Operand, b: Operand) -> Term:
    return negation(eq(a, b))


def implies(p: Term, q: Term) -> Term:
    return make("implies", p, q)


def negation(p: Term) -> Term:
    return make("implies", p, FALSE)


def negated(p: Term) -> Term | None:
    """The q of `not q`."""
    return p.args[0] if p.op == "implies" and p.args[1] is FALSE else None


def iff(p: Term, q: Term) -> Term:
    return make("and", implies(p, q), implies(q, p))


def _nest(op: str, parts: Iterable[Term], empty: Term) -> Term:
    *rest, result = list(parts) or [empty]
    for part in reversed(rest):
        result = make(op, part, result)
    return result


def conjunction(parts: Iterable[Term]) -> Term:
    return _nest("and", parts, TRUE)


def disjunction(parts: Iterable[Term]) -> Term:
    return _nest("or", parts, FALSE)


def conjuncts(p: Term) -> list[Term]:
    return [c for arg in p.args for c in conjuncts(arg)] if p.op == "and" else [] if p is TRUE else [p]


def forall(variable: Term, body: Term) -> Term:
    """Over the integers, if the variable is declared integer."""
    return make("forall", lam(variable, implies(integer(variable), body) if variable.integer else body))


def exists(variable: Term, body: Term) -> Term:
    return make("exists", lam(variable, make("and", integer(variable), body) if variable.integer else body))


def point(t: Term) -> Term:
    return t if t.sort == POINT else make("finite", t)


def summation(body: Term, index: Term, low: Operand, high: Operand) -> Term:
    """A finite sum, or a series if `high` is INFINITY."""
    if high is INFINITY:
        return make("series", lam(index, body), term(low))
    return make("sum", lam(index, body), term(low), term(high))


def integral(body: Term, variable: Term, low: Term, high: Term) -> Term:
    return make("integral", lam(variable, body), point(low), point(high))


def limit(body: Term, variable: Term, to: Term) -> Term:
    """An integer variable runs through the integers: the limit is that of the body at ⌊x⌋."""
    if variable.integer and to.sort == POINT:
        body = replace(body, dict.fromkeys((variable, whole := make("floor", variable)), whole))
    return make("limit", lam(variable, body), point(to))


def derivative(body: Term, variable: Term, order: int = 1) -> Term:
    for _ in range(order):
        body = make("derivative", lam(variable, body), variable)
    return body


def indicator(event: Term) -> Term:
    return make("ite", event, ONE, ZERO)


def expectation(body: Term) -> Term:
    return make("expect", OMEGA, lam(OUTCOME, body))


def probability(event: Term) -> Term:
    return expectation(indicator(event))


def covariance(x: Term, y: Term) -> Term:
    return expectation((x - expectation(x)) * (y - expectation(y)))


def variance(x: Term) -> Term:
    return expectation((x - expectation(x)) ** 2)
