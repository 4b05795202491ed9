"""Probability: events, conditioning, independence, identical distribution and the named laws.

A random variable is a real term that mentions `OUTCOME`, and an event is a proposition that does. Everything here is
about the one space `OMEGA`. `build` has `expectation`, `probability`, `variance`, `covariance` and `indicator`.
"""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.build import OMEGA, OUTCOME, conjunction, expectation, implies, indicator, negation, probability
from symlt.terms.sorts import FUNCTION, MATRIX, PREDICATE, PROP, REAL, SPACE
from symlt.terms.term import Operand, Term, fresh, lam, make, spine, substitute, subterms, term, var


class Law(NamedTuple):
    op: str
    parameters: tuple[str, ...]


# To say that X has a law is also to say that the parameters are in range, and that X stays in the support.
LAWS = {
    "Bernoulli": Law("bernoulli_law", ("p",)),
    "Rademacher": Law("rademacher_law", ()),
    "Binomial": Law("binomial_law", ("n", "p")),
    "Geometric": Law("geometric_law", ("p",)),  # the number of trials: 1, 2, …
    "Poisson": Law("poisson_law", ("mean",)),
    "Uniform": Law("uniform_law", ("low", "high")),
    "Exponential": Law("exponential_law", ("rate",)),
    "Gamma": Law("gamma_law", ("shape", "rate")),
    "Normal": Law("normal_law", ("mean", "variance")),
}
LAW_NAMES = {entry.op: name for name, entry in LAWS.items()}
_INDEX = var("i·")


def random_variable(name: str) -> Term:
    return var(name, FUNCTION)(OUTCOME)


def event(name: str) -> Term:
    """An event about which nothing is known."""
    return var(name, PREDICATE)(OUTCOME)


def event_sequence(name: str) -> Term:
    return lam(_INDEX, var(name, (REAL, PREDICATE))(_INDEX, OUTCOME))


def random_sequence(name: str) -> Term:
    return lam(_INDEX, var(name, MATRIX)(_INDEX, OUTCOME))


def random_double_sequence(name: str) -> Term:
    row = var("h·")
    return lam(row, lam(_INDEX, var(name, (REAL, MATRIX))(row, _INDEX, OUTCOME)))


def _function(x: Term) -> Term:
    """A random variable, or the indicator of an event, as a function of the outcome."""
    return lam(OUTCOME, indicator(x) if x.sort == PROP else x)


def _condition(given: Term) -> Term:
    if given.sort != PROP:
        raise SymltError("the condition must be an event, such as 'Y == y'")
    return given


def _is_natural(t: Term) -> bool:
    return t.op == "num" and t.value.q == 1 and t.value >= 0


def _is_partial(t: Term) -> bool:
    """Whether `t` may be undefined at some outcomes only. Given an event, it need be defined only there."""
    powers = [s for s in subterms(t) if s.op == "pow" and not _is_natural(s.args[1])]
    critical = [s.args[-1] for s in subterms(t) if s.op in ("div", "log", "sqrt", "tan", "gamma")]
    return any(OUTCOME in s.free for s in (*critical, *(s.args[0] for s in powers)))


def conditional_probability(happens: Term, given: Term) -> Term:
    """P(A | B), which is defined where P(B) is not 0."""
    if _is_partial(happens):
        return probability(negation(implies(_condition(given), negation(happens)))) / probability(given)
    return probability(make("and", happens, _condition(given))) / probability(given)


def conditional_expectation(x: Term, given: Term) -> Term:
    restricted = make("ite", _condition(given), x, build.ZERO) if _is_partial(x) else x * indicator(_condition(given))
    return expectation(restricted) / probability(given)


def conditional_variance(x: Term, given: Term) -> Term:
    return conditional_expectation((x - conditional_expectation(x, given)) ** 2, given)


def integrable(x: Term) -> Term:
    """E[X] exists."""
    return make("integrable", OMEGA, lam(OUTCOME, x))


def bounded(x: Term) -> Term:
    return make("is_bounded", lam(OUTCOME, x))


def _apart(index: Term, body: Term, *ends: Operand) -> tuple[Term, Term]:
    """The index and the body, renamed if a bound mentions the index: there it is the free variable, as in a sum."""
    if all(index not in term(end).free for end in ends):
        return index, body
    other = fresh(index.name, body, *map(term, ends), integer=index.integer)
    return other, substitute(body, {index: other})


def for_each(index: Term, low: Operand, high: Operand, body: Term) -> Term:
    """The body holds for each integer from `low` to `high`."""
    index, body = _apart(index, body, low, high)
    inner = implies(term(low) <= index, implies(index <= high, body))
    return make("forall", lam(index, implies(build.integer(index), inner)))


def for_some(index: Term, low: Operand, high: Operand, body: Term) -> Term:
    index, body = _apart(index, body, low, high)
    return make("exists", lam(index, conjunction([build.integer(index), term(low) <= index, index <= high, body])))


def quantified_range(p: Term, index: Term) -> tuple[Term, Term, Term] | None:
    """The two ends, and the body at `index`, of what `for_each` or `for_some` made."""
    if p.op not in ("forall", "exists") or p.args[0].sort[0] != REAL:
        return None
    guards, body = list[Term](), p.args[0](index)
    while len(guards) < 3 and body.op == ("implies" if p.op == "forall" else "and"):
        guards, body = [*guards, body.args[0]], body.args[1]
    if len(guards) < 3 or guards[0] is not build.integer(index) or not guards[1].op == guards[2].op == "le":
        return None
    (low, above), (below, high) = guards[1].args, guards[2].args
    return (low, high, body) if above is below is index and index not in low.free | high.free else None


def independent_family(member: Term, index: Term, low: Operand, high: Operand) -> Term:
    """The random variables or events `member`, for the integers `index` from `low` to `high`, are independent."""
    return make("mutually_independent", OMEGA, lam(index, _function(member)), term(low), term(high))


def independent(*members: Term) -> Term:
    """Two or more random variables or events are mutually independent."""
    if len(members) < 2:
        raise SymltError("write independence as Independent(X, Y, ...) or Independent(X[i], (i, 1, n))")
    functions = [_function(member) for member in members]
    if len(members) == 2:
        return make("independent", OMEGA, *functions)
    table = functions[-1](OUTCOME)
    for place in reversed(range(1, len(members))):
        table = make("ite", build.eq(_INDEX, place), functions[place - 1](OUTCOME), table)
    return independent_family(table, _INDEX, 1, len(members))


def listed(family: Term) -> list[Term] | None:
    """The members, as functions of the outcome, of a family that `independent` made from a list."""
    index, outcome = fresh("i·", family), fresh("w·", family)
    table, members = family.args[1](index, outcome), list[Term]()
    while table.op == "ite" and table.args[0] is build.eq(index, len(members) + 1):
        members, table = [*members, table.args[1]], table.args[2]
    members.append(table)
    whole = family.args[2:] == (term(1), term(len(members))) and all(index not in x.free for x in members)
    return [lam(outcome, x) for x in members] if whole and len(members) > 1 else None


def same_law(first: Term, *others: Term) -> Term:
    """The random variables are identically distributed."""
    if not others:
        raise SymltError("write identical distribution as SameLaw(X, Y, ...) or SameLaw(X[i], (i, 1, n))")
    return conjunction(make("same_law", OMEGA, _function(x), _function(first)) for x in others)


def same_law_family(member: Term, index: Term, low: Operand, high: Operand) -> Term:
    index, member = _apart(index, member, low, high)
    return for_each(index, low, high, same_law(lam(index, member)(low), member))


def iid(*members: Term) -> Term:
    return make("and", independent(*members), same_law(*members))


def iid_family(member: Term, index: Term, low: Operand, high: Operand) -> Term:
    return make("and", independent_family(member, index, low, high), same_law_family(member, index, low, high))


def law(name: str, x: Term, *parameters: Operand) -> Term:
    """X has a law of LAWS."""
    op, wanted = LAWS[name]
    values = [term(parameter) for parameter in parameters]
    if len(values) != len(wanted):
        raise SymltError(f"write this law as {name}({', '.join(wanted)})")
    if any(OUTCOME in value.free for value in values):
        raise SymltError(f"the parameters of {name} must not be random")
    return make(op, OMEGA, lam(OUTCOME, x), *values)


def existence(t: Term) -> list[Term]:
    """That each expectation in `t` exists, for every index of a sum, product or extreme around it. Inner ones first."""
    if OMEGA not in t.free:
        return []
    if t.op in ("sum", "product", "maximum", "minimum"):
        index = fresh("i", t, integer=True)
        function, low, high = t.args
        found = [for_each(index, low, high, p) if index in p.free else p for p in existence(function(index))]
    elif t.op == "lam":
        x = fresh("x·", t, sort=t.sort[0])
        found = [p for p in existence(t(x)) if x not in p.free]
    else:
        found = [p for arg in t.args for p in existence(arg)]
    if t.op == "expect" and not _is_indicator(t.args[1](OUTCOME)):
        found.append(make("integrable", *t.args))
    return list(dict.fromkeys(found))


def _is_indicator(t: Term) -> bool:
    return t.op == "ite" and t.args[1].op == t.args[2].op == "num"


@lru_cache(maxsize=4096)
def random_heads(t: Term) -> frozenset[Term]:
    """The variables that `t` uses as functions of the outcome."""
    about_space = t.op == "is_bounded" or any(arg.sort == SPACE for arg in t.args[:1])
    functions = [f for f in t.args if f.op == "lam" and about_space]
    parts = [f(OUTCOME) if isinstance(f.sort[1], str) else f(0, OUTCOME) for f in functions] or t.args
    found = frozenset().union(*map(random_heads, parts))
    return found | {head} if t.op == "app" and t.args[1] is OUTCOME and (head := spine(t)[0]).op == "var" else found


def over_outcomes(p: Term, heads: Container[Term]) -> bool:
    """Whether a universal statement is about every outcome of one of these random variables."""
    if p.args[0].sort[0] != REAL or OUTCOME in p.free:
        return False
    calls = [t for t in subterms(p.args[0](OUTCOME)) if t.op == "app" and t.args[1] is OUTCOME]
    return any(isinstance(t.sort, str) and spine(t)[0] in heads for t in calls)


def _variadic(of_list: Callable[..., Term], of_family: Callable[..., Term], *args: Term | tuple[Term, ...]) -> Term:
    if all(isinstance(arg, Term) for arg in args):
        return of_list(*args)
    if len(args) != 2 or not isinstance(args[1], tuple) or len(args[1]) != 3:
        raise SymltError("write a family as X[i], (i, 1, n)")
    return of_family(args[0], *args[1])


def _quantifier(plain: Callable[[Term, Term], Term], ranged: Callable[..., Term], first: Term, second: Term) -> Term:
    """ForAll(x, body), or ForAll(body, (i, 1, n)). That x is an integer is said once."""
    if isinstance(second, Term):
        is_said = second.op == ("implies" if plain is build.forall else "and") and first.integer
        return plain(first, second.args[1] if is_said and second.args[0] is build.integer(first) else second)
    if len(second) != 3:
        raise SymltError("write each range as (variable, from, to)")
    return ranged(*second, first)


# The claim language's names for these notions. Those of FAMILY_CALLS may take a range (i, 1, n).
FAMILY_CALLS: dict[str, Callable[..., Term]] = {
    "Independent": partial(_variadic, independent, independent_family),
    "SameLaw": partial(_variadic, same_law, same_law_family),
    "IID": partial(_variadic, iid, iid_family),
    "ForAll": partial(_quantifier, build.forall, for_each),
    "Exists": partial(_quantifier, build.exists, for_some),
}
CALLS: dict[str, Callable[..., Term]] = {
    **FAMILY_CALLS,
    **{name: partial(law, name) for name in LAWS},
    "Integrable": integrable,
    "Bounded": bounded,
}
CONDITIONALS = {"P": conditional_probability, "E": conditional_expectation, "Var": conditional_variance}


def spelling(t: Term) -> tuple[str, Sequence[Term | tuple[Term, ...]]] | None:
    """The name and arguments of the call that builds a statement about random variables, for printers."""
    if OUTCOME in t.free or (t.op != "is_bounded" and t.args[:1] != (OMEGA,)):
        return None
    if t.op == "mutually_independent":
        if members := listed(t):
            return "Independent", [member(OUTCOME) for member in members]
        index = fresh(t.args[1].name.rstrip("·") or "i", t)
        return "Independent", [t.args[1](index, OUTCOME), (index, *t.args[2:])]
    names = {"independent": "Independent", "same_law": "SameLaw", "integrable": "Integrable"}
    name = "Bounded" if t.op == "is_bounded" else names.get(t.op) or LAW_NAMES.get(t.op)
    args = [arg(OUTCOME) if arg.sort == FUNCTION else arg for arg in t.args if arg is not OMEGA]
    return (name, args[::-1] if t.op == "same_law" else args) if name else None
